// Runs Wirecheck's gate on the adapter beside this file.

import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const OPTIONS = ["--known-failures", beside("known-failures.txt")];

test("conformance", () => {
  const adapter = ["node", "--import", "tsx", beside("adapter.mts")];
  const run = spawnSync("wirecheck", ["run", ...OPTIONS, "--", ...adapter]);
  assert.ifError(run.error);
  if (run.status !== 0) assert.fail(`\n${run.stdout}${run.stderr}`);
});
