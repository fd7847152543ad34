// ESLint's rules for what the oldest browsers of .browserslistrc lack.
// Where the code checks for a feature before using it, disable the rule for that line and say so.

import mdn from "@mdn/browser-compat-data/forLegacyNode";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const PAGE_PARTS = /^(Document|Element|HTML\w*Element|Node)$/;

const browsers = browserslist().map((browser) => browser.split(" "));

function isInAll({ support }) {
  return browsers.every(([name, version]) =>
    [support[MDN_NAMES[name] ?? name]]
      .flat()
      .filter((since) => !since.prefix && !since.alternative_name && !since.flags)
      .some((since) => parseFloat(String(since.version_added).replace("≤", "")) <= parseFloat(version)),
  );
}

const members = Object.entries({ ...mdn.api, ...mdn.javascript.builtins })
  .flatMap(([owner, own]) => Object.entries(own).map(([name, { __compat }]) => ({ owner, name, __compat })))
  .filter(({ __compat }) => __compat);
const lacking = members.filter(({ __compat }) => !isInAll(__compat));
const safeNames = new Set(members.filter(({ __compat }) => isInAll(__compat)).map(({ name }) => name));

// The compat plugin misses `AbortSignal.timeout()`, and cannot tell what `form` is in `form.requestSubmit()`.
const statics = lacking
  .filter(({ name }) => name.endsWith("_static"))
  .map(({ owner, name }) => ({ object: owner, property: name.replace("_static", "") }));
const ofPageParts = lacking
  .filter(({ owner, name }) => PAGE_PARTS.test(owner) && !safeNames.has(name))
  .map(({ name }) => name);

/** Entries for the rule no-restricted-properties. */
export const tooNewProperties = [
  ...statics,
  ...[...new Set(ofPageParts)].map((property) => ({ property })),
].map((entry) => ({ ...entry, message: "A browser in .browserslistrc lacks it." }));

const es2022 = es.configs["flat/restrict-to-es2022"];
const ofIterators = Object.keys(es2022.rules).filter((rule) => rule.includes("iterator-prototype"));

export default [
  compat.configs["flat/recommended"],
  es2022,
  {
    // Where a value's type is unknown, judge its method by name. Not for iterators, whose names arrays share.
    settings: { "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(ofIterators.map((rule) => [rule, ["error", { aggressive: false }]])),
      // What Safari 15.4 lacks of ES2022 and earlier.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // What it has of ES2023.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
    },
  },
];
