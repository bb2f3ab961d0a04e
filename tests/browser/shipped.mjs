// Plays a new game's zip from a nested folder. `cargo xtask shipping` runs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, find, onScreen, picture, playFor, useSite } from "./harness.mjs";

const open = useSite();

for (const backend of BACKENDS) {
  test(`a new game plays on ${backend}`, async (t) => {
    const page = await open(t, `?backend=${backend}`);
    await page.keyboard.press("Enter");
    await onScreen(page, "playing");
    await page.keyboard.down("ArrowLeft");
    await playFor(page, 0.6);
    const paddle = find(await picture(page), (red, green, blue) => red < 150 && green > 200 && blue > 220);
    assert.ok(paddle.count > 100 && paddle.x < 0.3 && paddle.y > 0.85, JSON.stringify(paddle));
    await onScreen(page, "finished");
  });
}
