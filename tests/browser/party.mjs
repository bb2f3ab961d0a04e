// Two players in one run, each in a page or a frame.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { rest } from "./harness.mjs";
import { button, shows } from "./server.mjs";

export async function click(frame, action) {
  await button(frame, action).waitFor();
  await rest(frame);
  await button(frame, action).click();
}

/** Chooses the item so many below the first of the menu on show. */
export async function choose(page, steps, frame = page) {
  await rest(frame);
  for (let step = 0; step < steps; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
}

/** Waits until each is in the run, and sees that the other is. */
export function areBothIn(frames) {
  const facts = '[data-facts~="closed"][data-facts~="underway"][data-facts~="connected"][data-facts~="seat-2"]';
  return Promise.all(frames.map((frame) => frame.waitForSelector(`#online-panel${facts}:not([data-facts*="away"])`, { state: "attached" })));
}

/** The file of the run so far. */
export async function download(page, frame = page) {
  await rest(frame);
  await page.keyboard.press("Escape");
  await shows(frame, "open", "party");
  const [file] = await Promise.all([page.waitForEvent("download"), click(frame, "download")]);
  await click(frame, "close");
  return file.path();
}

/** Whether a recording has this player's press of the action at this index, as docs/formats.md lays that out. */
export function assertHasPress(file, player, action) {
  assert.ok(readFileSync(file).includes(Buffer.from([1, 0, player, action])), `no press of ${action} by player ${player}`);
}
