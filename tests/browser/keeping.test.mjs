// What a player has earned or set outlasts a reload, a second tab and a double click.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, anotherTab, doubleTap, onScreen, playFor, ready, rest, useSite } from "./harness.mjs";

const open = useSite();
const stored = (page) => page.evaluate(() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => !key.endsWith("last-game"))));

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

test("a best and its recording are kept by a reload in mid-run", async (t) => {
  const page = await open(t, "?game=blocks&mode=marathon&seed=1");
  await playFor(page, 1.5);
  await page.keyboard.press("Space");
  await playFor(page, 0.2);
  assert.deepEqual(await stored(page), {});
  await page.reload();
  await ready(page);
  assert.deepEqual(Object.keys(await stored(page)).sort(), ["hotarubi/blocks/best", "hotarubi/blocks/best-run-marathon", "hotarubi/blocks/continue"]);
});

test("two tabs each change only what they were asked to, and follow the other", async (t) => {
  const first = await open(t, "?game=snake", { locale: "ja-JP" });
  const second = await anotherTab(first, first.url());
  await keys(second, "ArrowDown", "ArrowDown", "Enter", "ArrowDown", ...Array(7).fill("ArrowLeft"), "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await first.waitForSelector("html[lang=en]");
  const before = await stored(second);
  await first.keyboard.press("KeyM");
  await second.waitForFunction((before) => localStorage["hotarubi/settings"] !== before, before["hotarubi/settings"]);
  await playFor(second, 0.2);
  await second.keyboard.press("KeyM");
  assert.deepEqual(await stored(second), before);
});

test("a double click on each menu does what one click does, with a mouse and with a finger", async (t) => {
  const ways = [
    [{}, 0.5, [[480, 383, "settings"], [350, 484, "controls"], [480, 130, "controls"], [610, 460, "controls"], [610, 460, "settings"], [610, 484, "title"], [480, 245, "playing"], [28, 28, "paused"], [480, 353, "title"], [480, 429, "lobby"]]],
    [PHONE, 360 / 540, [[270, 619, "settings"], [270, 780, "title"], [270, 410, "playing"], [28, 28, "paused"], [270, 502, "settings"], [270, 780, "paused"], [270, 640, "lobby"]]],
  ];
  for (const [options, scale, steps] of ways) {
    const page = await open(t, "", options);
    const twice = async (x, y, screen) => {
      await doubleTap(page, x, y, () => onScreen(page, screen));
      assert.equal(await page.getAttribute("#hotarubi", "data-screen"), screen, `after ${x}, ${y}`);
    };
    const { x, y, width, height } = await page.locator('a[href="?game=blocks"]').boundingBox();
    await twice(x + width / 2, y + height / 2, "title");
    for (const [x, y, screen] of steps) await twice(x * scale, y * scale, screen);
    assert.deepEqual(Object.keys(await stored(page)), ["hotarubi/blocks/continue"]);
  }
});

test("a function key binds nothing, and Tab is bound and leaves the focus on the game", async (t) => {
  const page = await open(t, "?game=snake");
  await keys(page, "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter", "Enter");
  await rest(page);
  await keys(page, "F2");
  assert.deepEqual(await stored(page), {});
  await keys(page, "Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "hotarubi");
  assert.deepEqual(Object.keys(await stored(page)), ["hotarubi/snake/controls"]);
});
