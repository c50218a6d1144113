// A Jazzer.js target. `wirecheck oracle` makes a request of each input, and judges the reply.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { answer } from "./adapter.mjs";

// Jazzer.js misses most comparisons of bytes. Once bundled, this file has the port's constants.
const options = ["--constants", fileURLToPath(import.meta.url)];
const oracle = spawn("wirecheck", ["oracle", ...options], {
  stdio: ["pipe", "pipe", "inherit"],
});
const lines = createInterface({ input: oracle.stdout })[Symbol.asyncIterator]();

// The oracle keeps Node alive only while a line is due, or a run without a finding would never end.
for (const handle of [oracle, oracle.stdin, oracle.stdout]) handle.unref();

async function exchange(line) {
  oracle.stdout.ref();
  oracle.stdin.write(`${line}\n`);
  const { value } = await lines.next();
  oracle.stdout.unref();
  return value ?? "wirecheck oracle has ended";
}

export async function fuzz(input) {
  let line = await exchange(input.toString("hex"));
  while (/^\d/.test(line)) line = await exchange(await answer(line));
  if (line !== "pass") throw new Error(`\n${line.replaceAll("\t", "\n")}`);
}
