// Lint rules for the extension.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // Content scripts share one scope, which only the type checker sees whole.
    files: ["extension/content/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
