// Stylesheets may use only what the oldest browsers of .browserslistrc have.
// One plugin reads MDN's data and the other caniuse's, and each misses things that the other finds.

// Nothing breaks without these. The first four have a -webkit- twin, which a test checks.
const HARMLESS_IN_MDN = [
  "properties.mask",
  "properties.print-color-adjust",
  "properties.text-size-adjust",
  "properties.user-select",
  "at-rules.page",
  "at-rules.page.size",
  "properties.forced-color-adjust",
  "properties.resize",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-wrap",
];
const HARMLESS_IN_CANIUSE = [
  "css-color-adjust",
  "css-paged-media",
  "css-resize",
  "css-scrollbar",
  "css-touch-action",
  "css3-cursors",
  "text-size-adjust",
];

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS_IN_MDN, partialImplementation: true } }],
    "plugin/no-unsupported-browser-features": [
      true,
      { ignore: HARMLESS_IN_CANIUSE, ignorePartialSupport: true },
    ],
  },
};
