// The melds on the table, as large as the room allows.

import { fill } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { drawMeld } from "../../cards/cards.js";
import { contractWords, meldName } from "./words.js";

const SCALES = [1, 0.88, 0.77, 0.68, 0.6, 0.53, 0.47, 0.39];

function outline({ kind, size }) {
  return el(
    "span",
    { class: "contract-part" },
    el(
      "span",
      { class: "card-row" },
      ...Array.from({ length: size }, () => el("span", { class: "card-slot" })),
    ),
    contractWords([{ kind, size }]),
  );
}

/** An empty table shows the shape of the contract. */
function contractOutline(contract) {
  const label = fill(gettext("No melds yet. It takes %(contract)s to open."), {
    contract: contractWords(contract),
  });
  return el("div", { class: "contract-outline", role: "img", "aria-label": label }, ...contract.map(outline));
}

export const meldNode = (meld) =>
  el("div", { class: "meld", role: "group", "aria-label": meldName(meld) }, drawMeld(meld));

export function drawMelds(node, view) {
  const melds = (view?.melds ?? []).map((meld, index) => {
    const drawn = meldNode(meld);
    drawn.dataset.meld = index;
    return drawn;
  });
  node.replaceChildren(...(melds.length || !view ? melds : [contractOutline(view.contract)]));
  fitMelds(node);
}

/** The style sheet stops the cards at a readable size; past that the area scrolls. */
export function fitMelds(node) {
  const scrolled = node.scrollTop;
  node.removeAttribute("data-overflows");
  for (const scale of SCALES) {
    node.style.setProperty("--meld-scale", scale);
    if (node.scrollHeight <= node.clientHeight) break;
  }
  node.toggleAttribute("data-overflows", node.scrollHeight > node.clientHeight);
  node.scrollTop = scrolled;
}

/** A phone hides its scroll bars, so this shows that there are more melds, and pages through them. */
export function moreButton(node) {
  const atEnd = () => node.scrollTop + node.clientHeight > node.scrollHeight - 4;
  const turnPage = () => node.scrollTo({ top: atEnd() ? 0 : node.scrollTop + node.clientHeight * 0.7 });
  const button = el("button", {
    type: "button",
    class: "melds-more",
    "aria-label": gettext("More melds"),
    onclick: turnPage,
  });
  node.addEventListener("scroll", () => button.toggleAttribute("data-at-end", node.scrollTop > 0 && atEnd()));
  return button;
}
