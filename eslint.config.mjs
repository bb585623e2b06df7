import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist", "target", "**/.venv", "examples/**/{kubereel,book,site,cache}/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  // Tests hand functions to the page, which runs them with the browser's globals.
  { files: ["web/tests/**", "bench/{page,loading}.mjs"], languageOptions: { globals: globals.browser } },
);
