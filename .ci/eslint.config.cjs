// For all the JavaScript in the repository. .ci/playground runs it.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { "eqeqeq": "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  // Tests have functions that run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.cjs", "bindings/js/bench.js"], languageOptions: { globals: globals.node } },
  { files: ["bindings/js/lib/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["examples/playground/page/**"], languageOptions: { globals: globals.browser } },
];
