// Plays a new game's zip from a nested folder. `cargo xtask shipping` runs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, find, onScreen, picture, playFor, useSite } from "./harness.mjs";

const open = useSite();

for (const backend of BACKENDS) {
  test(`a new game plays on ${backend}`, async (t) => {
    const page = await open(t, `?backend=${backend}`);
    // Frozen and stepped, since a slow screenshot would outlast the first star.
    for (const key of ["F3", "F4", "Enter"]) await page.keyboard.press(key);
    await onScreen(page, "playing");
    await page.keyboard.down("ArrowLeft");
    for (let step = 0; step < 25; step++) {
      await page.keyboard.press("F8");
      await playFor(page, 0.01);
    }
    const paddle = find(await picture(page), (red, green, blue) => red < 150 && green > 200 && blue > 220);
    assert.ok(paddle.count > 100 && paddle.x < 0.3 && paddle.y > 0.85, JSON.stringify(paddle));
    await page.keyboard.press("F3");
    await onScreen(page, "finished");
  });
}
