import assert from "node:assert/strict";
import { test } from "node:test";
import { listen, playFor, useSite } from "./harness.mjs";

const open = useSite();

test("sound leaves the worklet after the first gesture, and stops when muted", async (t) => {
  const page = await open(t, "?game=snake", { init: listen });
  await playFor(page, 0.5);
  assert.equal(await page.evaluate(() => window.peak), undefined);
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(() => window.peak?.() > 0.02);
  assert.ok((await page.evaluate(() => window.peak())) <= 1);
  await page.keyboard.press("KeyM");
  await page.waitForFunction(() => window.peak() < 1e-4);
});

test("the game runs where there is no audio", async (t) => {
  const page = await open(t, "?game=snake", { init: () => delete window.AudioContext });
  await page.keyboard.press("Enter");
  await page.waitForSelector('#hotarubi[data-screen="playing"]');
});
