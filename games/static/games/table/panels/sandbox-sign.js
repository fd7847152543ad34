// The sign over the felt while a table's uploaded bots wait for a worker to have room for them.

import { el } from "../../../site/dom.js";

/** Whether play stands still for that reason. A person can still finish their own turn. */
export const waitsForSandbox = ({ awaits_sandbox: awaits, view, seats }) =>
  Boolean(awaits && seats[view?.turn]?.bot);

export function sandboxSign() {
  return el(
    "p",
    { class: "notice info pause-sign" },
    el("strong", {}, gettext("Waiting for a free sandbox")),
    el("span", {}, gettext("The site is running as many bots as it can. Play will go on by itself.")),
  );
}
