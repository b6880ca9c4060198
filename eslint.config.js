const js = require("@eslint/js");
const globals = require("globals");

// A page holds several of these scripts as one, so each names the globals that it shares.
module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
];
