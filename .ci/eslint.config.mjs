import js from "@eslint/js";
import globals from "globals";

import oldestBrowsers, { tooNewProperties } from "./eslint-browsers.mjs";

// Django's JavaScript catalog defines these on every page.
const translation = {
  gettext: "readonly",
  ngettext: "readonly",
  pgettext: "readonly",
  interpolate: "readonly",
};

// Users' text stays text.
const markup = [{ property: "innerHTML" }, { property: "insertAdjacentHTML" }];

export default [
  { ignores: [".venv/", "**/node_modules/"] },
  js.configs.recommended,
  ...oldestBrowsers,
  {
    languageOptions: { globals: { ...globals.browser, ...translation } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup, ...tooNewProperties],
    },
  },
  {
    files: ["core/static/site/browser-check.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
