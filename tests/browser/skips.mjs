// As `tests/support` does for Rust: a test that cannot run here says so, and `cargo xtask test` counts it.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

function skip(t, reason) {
  t.skip(reason);
  if (process.env.HOTARUBI_SKIPS) appendFileSync(process.env.HOTARUBI_SKIPS, `${t.name}: ${reason}\n`);
}

/** The path of a file of the public data sets. Without them, the test is skipped and must return. */
export function data(t, name) {
  const folder = process.env.HOTARUBI_TEST_DATA;
  return folder ? join(folder, name) : skip(t, "HOTARUBI_TEST_DATA is not set");
}

/** Skips the test, which must then return. Under CI it fails instead, since the set-up should have installed that. */
export function skipForProgram(t, name) {
  assert.equal(process.env.CI, undefined, `${name} is not installed, and under CI that fails`);
  skip(t, `${name} is not installed`);
}
