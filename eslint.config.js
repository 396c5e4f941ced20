import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

export default [
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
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
    files: ["framework/page/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      // The variables are in theme.css, and each file is read alone.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // A browser that lacks these only looks plainer.
      "css/use-baseline": [
        "error",
        { allowProperties: ["accent-color", "font-family"], allowSelectors: ["marker"] },
      ],
    },
  },
  {
    files: ["framework/page/*.html"],
    ...html.configs["flat/recommended"],
    rules: {
      ...html.configs["flat/recommended"].rules,
      // Layout only, and white space inside <code> would show.
      "@html-eslint/attrs-newline": "off",
      "@html-eslint/element-newline": "off",
      "@html-eslint/indent": "off",
    },
  },
  { files: ["tests/cli/minizinc/*.js"], languageOptions: { globals: globals.node } },
  {
    // The tests run in Node, and hand some of their functions to the browser.
    files: ["tests/page/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
