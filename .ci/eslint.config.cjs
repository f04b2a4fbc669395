const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["**/tests/**"] },
  js.configs.recommended,
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
];
