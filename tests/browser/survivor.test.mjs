import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, PHONE, find, onScreen, picture, playFor, tapMenu, touchScreen, useSite } from "./harness.mjs";

const open = useSite();
const isEnemy = (red, green, blue) => red > 90 && green < 0.45 * red && blue < 0.55 * red;
const isBlade = (red, green, blue) => red > 220 && green > 170 && green < red && blue < 170;

/**
 * The camera follows the player, so an enemy that comes from all around is met first on the side that the
 * player flies toward. Seed 1 starts with none on screen.
 */
async function sideOfEnemies(page, axis) {
  await playFor(page, 1.8);
  const enemies = find(await picture(page), isEnemy);
  assert.ok(enemies.count > 10, `${enemies.count} red pixels`);
  return enemies[axis];
}

for (const backend of BACKENDS) {
  test(`keys play, pause and retry on ${backend}`, async (t) => {
    const page = await open(t, `?game=survivor&seed=1&backend=${backend}`);
    await onScreen(page, "title");
    assert.equal(await page.getAttribute("#hotarubi", "data-backend"), backend);
    await page.keyboard.press("Enter");
    await onScreen(page, "playing");
    await page.keyboard.down("ArrowRight");
    assert.ok((await sideOfEnemies(page, "x")) > 0.6);
    await page.keyboard.up("ArrowRight");
    assert.ok(find(await picture(page), isBlade).count > 20);

    await page.keyboard.press("Escape");
    await onScreen(page, "paused");
    await page.keyboard.press("KeyR");
    await onScreen(page, "playing");
    await page.keyboard.down("KeyA");
    assert.ok((await sideOfEnemies(page, "x")) < 0.4);
  });

  test(`horde mode fills the view on ${backend}`, async (t) => {
    const page = await open(t, `?game=survivor&mode=horde&seed=1&ticks=2&shot&backend=${backend}`);
    const shown = await picture(page);
    assert.ok(find(shown, (red, green, blue) => red > 50 && red > 1.5 * green && red > 1.2 * blue).count > 10_000);
  });
}

test("a finger is a stick, and the page stays still under it", async (t) => {
  const page = await open(t, "?game=survivor&seed=1", PHONE);
  await tapMenu(page, 270, 410);
  await onScreen(page, "playing");
  const fingers = await touchScreen(page);
  await fingers.down([180, 500]);
  await fingers.move([180, 300]);
  assert.ok((await sideOfEnemies(page, "y")) < 0.4);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);
});

test("a gamepad in the second slot goes from the front page into play, and may be unplugged", async (t) => {
  const init = () => {
    window.pad = { connected: true, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await open(t, "?seed=1", { init });
  const press = async (button) => {
    for (const pressed of [true, false]) {
      await page.evaluate(([button, pressed]) => (window.pad.buttons[button].pressed = pressed), [button, pressed]);
      await playFor(page, 0.05);
    }
  };
  await press(0);
  await page.waitForSelector("#terminal", { state: "hidden" });
  await press(0);
  await onScreen(page, "title", "survivor");
  await press(0);
  await onScreen(page, "playing");
  await page.evaluate(() => (window.pad.axes = [-1, 0]));
  assert.ok((await sideOfEnemies(page, "x")) < 0.4);
  await press(9);
  await onScreen(page, "paused");
  await page.evaluate(() => (window.pad = null));
  await playFor(page, 0.1);
});

test("losing the focus pauses", async (t) => {
  const page = await open(t, "?game=survivor&mode=normal");
  await onScreen(page, "playing");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await onScreen(page, "paused");
});
