// The guided first deal. It teaches whatever the coach would do next, so it copes with a learner who strays.

const LESSONS = () => ({
  take: gettext("Every turn starts with a draw. If the face-up card helps you, press Take."),
  push: gettext(
    "If the face-up card is no use, press Push. It goes to your left with a hidden card, and you draw a new one.",
  ),
  open: gettext("Your first play must be the whole contract: two sets of three. Press Open."),
  meld: gettext("Once open, you may lay any new set or run. Tap the marked cards, then Meld."),
  layoff: gettext("Once open, you may add to anyone's meld. Tap the marked card, then the marked meld."),
  swap: gettext("You may swap the real card for a wild on the table. Tap the marked card, then Swap."),
  discard: gettext("Every turn ends with a discard. Tap the marked card, then Discard."),
});

export function guide(table, player) {
  const node = document.getElementById("table-guide");
  let taught = null;

  function show(text, action = null) {
    node.textContent = text;
    player.teach(action);
  }

  async function teach() {
    const { turn } = player;
    const position = JSON.stringify([table.state.seq, turn.phase, turn.answer?.actions, turn.swap]);
    if (position === taught) return undefined;
    taught = position;
    delete node.dataset.teaches;
    node.hidden = Boolean(turn.swap);
    if (turn.swap) return undefined; // the prompt asks for the wild's new place
    if (table.state.result) return show("");
    if (!turn.phase) return show(gettext("Now the others play. Cards pushed to you are marked as new."));
    if (turn.phase === "play" && !turn.answer) return show(node.textContent);
    try {
      const { actions, reason } = await table.post("hint/", { staged: turn.answer?.actions ?? [] });
      if (position !== taught) return undefined;
      node.dataset.teaches = actions[0].type;
      return show(`${LESSONS()[actions[0].type]} ${reason}`, actions[0]);
    } catch {
      // The position moved on, or the line is down. The next drawing asks again.
      taught = null;
      return undefined;
    }
  }

  document.addEventListener("table-drawn", teach);
}
