// ESLint looks no higher than where it is started, and the benchmarks are in another folder. So
// `npm run lint` starts it from the root of the repository.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist", "**/generated"]),
  js.configs.recommended,
  typescript.configs.strict,
  // tsc knows the globals of each file, and checks them.
  { rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
