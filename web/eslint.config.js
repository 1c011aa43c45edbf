import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

const MARKUP = "Text from users must stay text: build elements with dom.js.";

export default defineConfig(
  js.configs.recommended,
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
);
