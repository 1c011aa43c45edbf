import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(globalIgnores(["types", "wasm"]), js.configs.recommended, {
  languageOptions: { globals: { ...globals.browser, ...globals.node } },
  rules: {
    eqeqeq: "error",
    "max-len": ["error", 120],
    "no-shadow": "error",
    "no-var": "error",
    "prefer-const": "error",
  },
});
