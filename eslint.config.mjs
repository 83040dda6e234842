// Lint rules for every script in the repository. Scripts that a page loads are classic scripts;
// the built-in widgets are modules until they are bundled; `.mjs` files run in Node.
import js from "@eslint/js";
import globals from "globals";

const page = { ...globals.browser, proofpress: "readonly" };

export default [
  { ignores: ["tests/released/output/", "**/target/", "**/public/", "**/.proofpress/", "widgets/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: page } },
  { files: ["widgets/*/script/**/*.js"], languageOptions: { sourceType: "module" } },
  // Tests hand functions to the browser, so they see both sets of names.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...page } } },
];
