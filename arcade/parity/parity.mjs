// Prints the wasm build's checksums for one case, a line for each tick.
// Usage: node parity.mjs MODULE CASE SEED
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";

/** @typedef {{ memory: WebAssembly.Memory, parity_checksums(index: number, seed: bigint): number }} Exports */

const [path, index, seed] = argv.slice(-3);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const wasm = /** @type {Exports} */ (instance.exports);
const address = wasm.parity_checksums(Number(index), BigInt(seed));
const [count] = new BigUint64Array(wasm.memory.buffer, address, 1);
stdout.write(new BigUint64Array(wasm.memory.buffer, address + 8, Number(count)).join("\n"));
