// @ts-check
// Runs the horde's wasm build for hotarubi-bench, which takes turns with it.
// Usage: node horde-wasm.mjs MODULE AGENTS
// Answers each line of its input with one line: a number runs that many steps and gives the milliseconds
// that each took, and "hash" gives the hash of the positions.
import { readFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { argv, stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

/**
 * @typedef {object} Exports
 * @property {(agents: number) => number} horde_new
 * @property {(horde: number) => void} horde_step
 * @property {(horde: number) => bigint} horde_hash
 */

const [path, agents] = argv.slice(-2);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
const horde = wasm.horde_new(Number(agents));

/** @returns {number} milliseconds */
function timeStep() {
  const start = performance.now();
  wasm.horde_step(horde);
  return performance.now() - start;
}

for await (const line of createInterface({ input: stdin })) {
  const answer =
    line === "hash"
      ? BigInt.asUintN(64, wasm.horde_hash(horde))
      : Array.from({ length: Number(line) }, timeStep).join(" ");
  stdout.write(`${answer}\n`);
}
