// Shows a Pad on the page.
import { apart } from "../../site/direction.js";
import { el } from "../../site/dom.js";
import { scoreOf } from "./pad.js";

const byId = (id) => document.getElementById(id);
const button = (act) => document.querySelector(`[data-act=${act}]`);
const say = (words, values) => interpolate(words, values, true);

const playerName = (pad, seat) =>
  apart(pad.match.names[seat] || say(gettext("Player %(number)s"), { number: seat + 1 }));
const sideName = (pad, side) => `${playerName(pad, side)} & ${playerName(pad, side + 2)}`;

function headingOf(pad) {
  if (pad.step === "over") {
    const won = pad.leader !== null && say(gettext("%(side)s win"), { side: sideName(pad, pad.leader) });
    return [gettext("The match is over"), won || gettext("It is a draw"), ""];
  }
  const deal = pad.facts.deals[pad.index];
  const counts = { number: deal.number, planned: pad.facts.planned };
  let words = gettext("Deal %(number)s of %(planned)s");
  if (deal.number > pad.facts.planned) words = gettext("Deal %(number)s, to break the tie");
  if (pad.isCorrecting) words = gettext("Correcting deal %(number)s");
  const dealing = { dealer: playerName(pad, deal.dealer), size: deal.hand_size };
  return [say(words, counts), deal.contract, say(gettext("%(dealer)s deals %(size)s cards each"), dealing)];
}

function drawStanding(pad) {
  const [number, headline, dealer] = headingOf(pad);
  byId("deal-number").textContent = number;
  byId("headline").textContent = headline;
  byId("dealer").textContent = dealer;
  const tiles = pad.totals.map((total, side) =>
    el(
      "p",
      { class: pad.leader === side ? "leading" : null },
      el("b", {}, String(total)),
      el("span", {}, sideName(pad, side)),
      pad.leader === side && el("small", {}, pad.isOver ? gettext("Winners") : gettext("Ahead")),
    ),
  );
  byId("totals").replaceChildren(...tiles);
  for (const side of [0, 1]) {
    document.querySelector(`[data-act=out][data-value="${side}"]`).textContent = sideName(pad, side);
  }
  byId("correcting").hidden = !pad.isCorrecting;
  byId("abandon").hidden = pad.isOver || !pad.played.length;
  button("strike").hidden = pad.index !== pad.played.length - 1;
  button("breakTie").hidden = !pad.canBreakTie;
}

function scoreCell(pad, index, side) {
  const deal = pad.played[index];
  if (!deal) return el("td");
  const score = deal.out === side ? gettext("Out") : String(scoreOf(deal, side));
  const values = { score, number: index + 1, side: sideName(pad, side) };
  const label = say(gettext("%(score)s: correct deal %(number)s, %(side)s"), values);
  return el(
    "td",
    {},
    el("button", { "data-act": "correct", "data-value": index, "aria-label": label }, score),
  );
}

function drawSheet(pad) {
  const count = Math.max(pad.facts.planned, pad.played.length + (pad.isOver ? 0 : 1));
  const rows = pad.facts.deals.slice(0, count).map((deal, index) =>
    el(
      "tr",
      { class: index === pad.index ? "mine" : null },
      el(
        "th",
        { scope: "row" },
        `${deal.number}. ${deal.contract}`,
        el("small", {}, say(gettext("Dealer: %(dealer)s"), { dealer: playerName(pad, deal.dealer) })),
      ),
      [0, 1].map((side) => scoreCell(pad, index, side)),
    ),
  );
  const sheet = document.querySelector(".pad-sheet");
  const names = [gettext("Deal"), sideName(pad, 0), sideName(pad, 1)].map((name) => el("th", {}, name));
  const totals = pad.totals.map((total) => el("td", {}, String(total)));
  sheet.tHead.replaceChildren(el("tr", {}, names));
  sheet.tBodies[0].replaceChildren(...rows);
  sheet.tFoot.replaceChildren(el("tr", {}, el("th", { scope: "row" }, gettext("Total")), totals));
}

function drawCount(pad) {
  const { cards, points } = pad.hand;
  const values = { number: pad.index + 1, side: sideName(pad, pad.match.draft.side) };
  byId("counting").textContent = say(gettext("Deal %(number)s: %(side)s"), values);
  const faceOf = (rank) =>
    document.querySelector(`[data-act=tap][data-value="${rank}"] b`).textContent.trim();
  const words = ngettext("%(count)s card: %(cards)s", "%(count)s cards: %(cards)s", cards.length);
  byId("tapped").textContent = cards.length
    ? say(words, { count: cards.length, cards: cards.map(faceOf).join(" ") })
    : gettext("Or type them here");
  byId("points").value = points || "";
  byId("save").textContent = pad.hasMoreToCount ? gettext("Next side") : gettext("Write it down");
}

export function draw(pad) {
  for (const part of document.querySelectorAll("[data-step]")) {
    part.hidden = !part.dataset.step.split(" ").includes(pad.step);
  }
  // Once play has begun, a phone's screen is all for the pad.
  byId("pad-title").classList.toggle("visually-hidden", pad.step !== "names");
  byId("fault").hidden = true;
  if (pad.step === "names") {
    byId("names").elements.seat.forEach((box, seat) => (box.value = pad.match.names[seat]));
  } else if (pad.step === "count") {
    drawCount(pad);
  } else {
    drawStanding(pad);
    drawSheet(pad);
  }
}

/** Says why the count cannot be written down. */
export function drawFault(pad) {
  const [least, next] = pad.facts.scores;
  const values = { least, step: next - least, most: pad.facts.scores.at(-1) };
  const words = gettext(
    "Count both partners' hands. They come to at least %(least)s, in steps of %(step)s, and the whole pack to %(most)s.",
  );
  byId("fault").textContent = say(words, values);
  byId("fault").hidden = false;
}
