import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, PHONE, find, picture, touchScreen, turn, useSite } from "./harness.mjs";

const open = useSite();
const isEye = (red, green, blue) => red > 130 && green < 0.5 * red && blue < 0.7 * red;
const isTrail = (red, green, blue) => red > 190 && green < 95 && blue < 75;
const isStake = (red, green, blue) => red > 140 && green > 0.6 * red && green < 0.78 * red && blue < 0.45 * red;

/** The pixels that match in a part of the page, given as shares of its height. */
async function count(page, matches, [top, bottom]) {
  const { width, height } = page.viewportSize();
  return find(await picture(page, { clip: { x: 0, y: top * height, width, height: (bottom - top) * height } }), matches).count;
}

for (const backend of BACKENDS) {
  test(`the last night is full of eyes on ${backend}`, async (t) => {
    const page = await open(t, `?game=siege&mode=last-small&seed=1&ticks=60&shot&backend=${backend}`);
    assert.ok((await count(page, isEye, [0.3, 0.8])) > 300);
  });
}

test("a finger lays a wall across the trail", async (t) => {
  const page = await open(t, "?game=siege&mode=small&seed=3", { ...PHONE, crank: true });
  await turn(page, 40);
  const field = [0.3, 0.7];
  const [trail, stakes] = [await count(page, isTrail, field), await count(page, isStake, field)];
  await page.touchscreen.tap(33, 557);
  await turn(page, 3);
  const fingers = await touchScreen(page);
  await fingers.down([130, 230]);
  for (const place of [[120, 270], [110, 310], [100, 350]]) {
    await turn(page, 2);
    await fingers.move(place);
  }
  await turn(page, 2);
  await fingers.up();
  await turn(page, 60);
  assert.ok((await count(page, isTrail, field)) < 0.8 * trail, `the trail had ${trail} pixels`);
  assert.ok((await count(page, isStake, field)) > stakes + 300);
});
