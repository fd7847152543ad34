// Which cards in hand are marked as new.

function received(event, seat) {
  if (event.type === "take" && event.seat === seat) return [event.card];
  if (event.type !== "push") return [];
  if (event.seat === seat) return [event.drawn];
  return event.to === seat ? [event.card, event.hidden] : [];
}

/** The cards that `seat` has been given since its last discard, from the events of the deal. */
export function newCards(events, seat) {
  const lastDiscard = events.findLastIndex((event) => event.type === "discard" && event.seat === seat);
  return events.slice(lastDiscard + 1).flatMap((event) => received(event, seat));
}
