import js from "@eslint/js";
import globals from "globals";

// Django's JavaScript catalog defines these on every page.
const translation = {
  gettext: "readonly",
  ngettext: "readonly",
  pgettext: "readonly",
  interpolate: "readonly",
};

export default [
  { ignores: [".venv/", "**/node_modules/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...translation } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
