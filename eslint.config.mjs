// The ESLint settings of scripts/lint.

import { createRequire } from "node:module";

const require = createRequire(new URL("./.deps/", import.meta.url));
const js = require("@eslint/js");
const globals = require("globals");
const typescript = require("typescript-eslint");

export default [
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.mts"] })),
];
