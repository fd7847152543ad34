// The words for parts of a position.

import { apart, fill } from "../../../site/direction.js";
import { cardName, placeIn, rankName, suitName } from "../../cards/cards.js";

/** "a, b and c". Not by Intl.ListFormat, since most browsers have no Uyghur. */
export function listOf(items) {
  if (items.length < 2) return items.join("");
  const others = items.slice(0, -1).map(apart).join(gettext(", "));
  return interpolate(gettext("%(others)s and %(last)s"), { others, last: apart(items.at(-1)) }, true);
}

export const cardCount = (count) => fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** "2 sets of 3", "a set of 3 and a run of 4". */
export function contractWords(contract) {
  const counts = new Map();
  for (const { kind, size } of contract)
    counts.set(`${kind} ${size}`, (counts.get(`${kind} ${size}`) ?? 0) + 1);
  return listOf(
    [...counts].map(([part, count]) => {
      const [kind, size] = part.split(" ");
      const text =
        kind === "set"
          ? ngettext("a set of %(size)s", "%(count)s sets of %(size)s", count)
          : ngettext("a run of %(size)s", "%(count)s runs of %(size)s", count);
      return fill(text, { count, size });
    }),
  );
}

export function meldName(meld) {
  if (meld.kind === "set") return fill(gettext("Set, rank %(rank)s"), { rank: rankName(meld.rank) });
  return fill(gettext("Run of %(suit)s, %(low)s to %(high)s"), {
    suit: suitName(meld.suit),
    low: rankName(meld.low),
    high: cardName(placeIn(meld, meld.cards.length - 1)[0]),
  });
}

/** Both partners' names, or the one that they share, as in a match between bots. */
export function teamName(seats, team) {
  const [one, other] = [seats[team].name, seats[team + 2].name];
  return one === other ? one : fill(gettext("%(one)s & %(other)s"), { one, other });
}

/** Both teams' short names: "We" and "They" for a player, otherwise who plays. */
export function sideNames(seats, mySeat) {
  if (mySeat === null) return [teamName(seats, 0), teamName(seats, 1)];
  return [0, 1].map((team) => (team === mySeat % 2 ? gettext("We") : gettext("They")));
}
