import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", "bin/", "dist/", "examples/three/weather/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser } }, rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node } } },
];
