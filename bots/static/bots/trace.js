// Keeps the author's log in step with the replay beside it, and writes the command that reruns a decision.

const part = (name) => document.getElementById(`trace-${name}`);
const decisions = [...part("list").querySelectorAll("[data-at]")];
const likelyFiles = JSON.parse(part("files").textContent);
let current = decisions[0];
let shownAt = current.dataset.at;

/** Below zero if the moment `one` comes before `other`. Both are written as "deal.action". */
function compare(one, other) {
  const [first, second] = [one, other].map((at) => at.split(".").map(Number));
  return first[0] - second[0] || first[1] - second[1];
}

const lastOf = (test) => decisions.filter(({ dataset }) => test(dataset.at)).pop();
const earlier = () => lastOf((at) => compare(at, shownAt) < 0);
const later = () => decisions.find(({ dataset }) => compare(dataset.at, shownAt) > 0);
const likelyFile = () => likelyFiles[current.dataset.seat];

function recall(key) {
  try {
    return localStorage.getItem(`rerun:${key}`);
  } catch {
    return null; // a browser may refuse storage
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`rerun:${key}`, value);
  } catch {
    // It then lasts only as long as the page.
  }
}

function writeCommand() {
  const { match, site } = part("rerun").dataset;
  const file = part("file").value.trim() || likelyFile();
  const words = [
    part("program").value,
    "rerun",
    /^[\p{L}\p{N}_./:-]+$/u.test(file) ? file : `"${file}"`,
    `${match} ${current.dataset.at}`,
    `--site ${site.replace(/\/$/, "")}`,
  ];
  if (!/\.wasm$|^exec:/i.test(file)) words.push("--debug");
  part("command").value = words.join(" ");
}

/** Marks the decision that is to be made at this moment, or else the last one before it. */
function follow(at) {
  shownAt = at;
  current.removeAttribute("aria-current");
  current = lastOf((one) => compare(one, at) <= 0) ?? decisions[0];
  current.setAttribute("aria-current", "step");
  const list = part("list");
  const spare = Math.max(list.clientHeight - current.offsetHeight, 0);
  list.scrollTop = current.offsetTop - spare / 2;
  part("earlier").disabled = !earlier();
  part("later").disabled = !later();
  part("file").value = recall(likelyFile()) ?? likelyFile();
  writeCommand();
}

function go(decision) {
  document.dispatchEvent(new CustomEvent("replay:go", { detail: { at: decision.dataset.at } }));
}

part("program").value = recall("program") ?? part("program").value;
part("program").addEventListener("change", ({ target }) => remember("program", target.value));
part("file").addEventListener("input", ({ target }) => remember(likelyFile(), target.value));
for (const name of ["program", "file"]) part(name).addEventListener("input", writeCommand);
part("earlier").addEventListener("click", () => go(earlier()));
part("later").addEventListener("click", () => go(later()));
part("fault")?.addEventListener("click", () => go(decisions.at(-1)));
for (const decision of decisions) {
  decision.querySelector("button").addEventListener("click", () => go(decision));
}
document.addEventListener("replay:shown", ({ detail }) => follow(detail.at));

// The replay's script runs after this one, and opens where the address says.
if (part("fault") && !location.hash) history.replaceState(null, "", `#at=${decisions.at(-1).dataset.at}`);
