import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // Classic scripts, which the build joins into one file.
    files: ["framework/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      "max-lines": ["error", 300],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A model's text must stay text: use textContent.",
        })),
      ],
    },
  },
  {
    // The tests run in Node, and hand some of their functions to the browser.
    files: ["tests/page/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
