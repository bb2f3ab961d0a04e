// Real device events, and what of them reaches a game. The probe counts [presses, releases, held].
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, onScreen, ready, setHidden, touchScreen, turn, useSite } from "./harness.mjs";

const open = useSite(process.env.HOTARUBI_PROBE);
const TINY = { viewport: { width: 160, height: 90 }, crank: true };

const LEAVINGS = {
  focus: (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  visibility: async (page) => (await setHidden(page, true), setHidden(page, false)),
};

for (const [what, leave] of Object.entries(LEAVINGS)) {
  test(`a key and a pointer that are down when ${what} goes are released, once`, async (t) => {
    const page = await open(t, "?mode=input", TINY);
    await page.keyboard.down("ArrowUp");
    await page.mouse.move(150, 80);
    await page.mouse.down();
    let { up, pointers } = await turn(page, 2);
    assert.deepEqual([up, pointers], [[1, 0, 1], [1, 0, 1]]);
    await leave(page);
    await turn(page, 2);
    await onScreen(page, "paused");
    await page.keyboard.press("Escape");
    ({ up, pointers } = await turn(page, 3));
    // A pointer that was taken away is no click, so it is let go with no release.
    assert.deepEqual([up, pointers], [[1, 1, 0], [1, 0, 0]]);
    await page.keyboard.up("ArrowUp");
    await page.mouse.up();
    await turn(page, 2);
    await page.mouse.click(150, 80);
    ({ up, pointers } = await turn(page, 3));
    assert.deepEqual([up, pointers], [[1, 1, 0], [2, 1, 0]]);
  });
}

test("a key that is let go under Cmd, which sends no keyup, is released", async (t) => {
  const page = await open(t, "?mode=input", TINY);
  await page.keyboard.down("ArrowUp");
  await turn(page, 2);
  await page.keyboard.press("Meta");
  assert.deepEqual((await turn(page, 3)).up, [1, 1, 0]);
});

for (const hertz of [30, 60, 144, 240]) {
  test(`100 short taps at ${hertz} Hz are 100 presses, and auto-repeat adds none`, async (t) => {
    const page = await open(t, "?mode=input", TINY);
    const frame = () => page.evaluate((length) => window.crank.turn(length), 1000 / hertz);
    for (let tap = 0; tap < 100; tap++) {
      await page.keyboard.down("Space");
      // Some last over a frame and repeat, and up to three others share one.
      if (tap % 5 === 0) await frame().then(() => page.keyboard.down("Space"));
      await page.keyboard.up("Space");
      if (tap % 3 === 0) await frame();
    }
    const { confirm } = await turn(page, 100);
    assert.deepEqual([confirm[0], confirm[2]], [100, 0]);
  });
}

test("on AZERTY, movement goes by the physical key", async (t) => {
  const page = await open(t, "?mode=input", TINY);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w", text: "w" });
  assert.deepEqual((await turn(page, 2)).stick, [0, 0]);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z", text: "z" });
  assert.deepEqual((await turn(page, 2)).stick, [0, -1]);
});

test("the Enter that confirms composed text fires no action", async (t) => {
  const page = await open(t, "?mode=input", TINY);
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => document.body.appendChild(Object.assign(document.createElement("div"), { contentEditable: true })).focus());
  await session.send("Input.imeSetComposition", { text: "ほたる", selectionStart: 3, selectionEnd: 3 });
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
  await session.send("Input.insertText", { text: "蛍" });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", key: "Enter", code: "Enter" });
  assert.deepEqual([(await turn(page, 2)).confirm, await page.textContent("[contenteditable]")], [[0, 0, 0], "蛍"]);
});

test("a 200 px drag is one stroke, and the page neither scrolls nor zooms", async (t) => {
  const page = await open(t, "?game=pen&mode=input", { ...PHONE, crank: true });
  const fingers = await touchScreen(page);
  await fingers.down([180, 420]);
  for (let y = 400; y >= 220; y -= 20) await fingers.move([180, y]).then(() => turn(page));
  await fingers.up();
  const { strokes, pointers } = await turn(page, 2);
  assert.deepEqual([strokes, pointers], [1, [1, 1, 0]]);
  await fingers.down([170, 300], [190, 320]);
  await fingers.move([60, 150], [300, 500]);
  await fingers.up();
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.offsetTop, visualViewport.scale]), [0, 0, 1]);
});

test("a cancelled touch releases the stick", async (t) => {
  const page = await open(t, "?mode=input", { ...PHONE, crank: true });
  const fingers = await touchScreen(page);
  await fingers.down([180, 420]);
  await fingers.move([180, 220]);
  await turn(page);
  assert.deepEqual((await turn(page, 2)).stick, [0, -1]);
  // The browser delivers it some time after it has answered.
  await page.evaluate(() => addEventListener("pointercancel", () => (window.wasCancelled = true), true));
  await fingers.cancel();
  await page.waitForFunction(() => window.wasCancelled, null, { polling: 20 });
  assert.deepEqual((await turn(page, 2)).stick, [0, 0]);
});

test("in a frame of a tall page, keys arrive after a click outside and in, and the page stays still", async (t) => {
  const body = '<body style="height: 5000px; margin: 0"><iframe src="./?mode=input" style="margin-top: 200px; border: 0" width="320" height="180">';
  const prepare = (page) => page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  const page = await open(t, "host.html", { prepare, fails: true });
  const game = await (await page.waitForSelector("iframe")).contentFrame();
  await ready(game);
  await page.mouse.click(310, 260);
  await page.mouse.click(400, 50);
  await onScreen(game, "paused");
  await page.mouse.click(310, 260);
  await page.keyboard.press("Escape");
  await onScreen(game, "playing");
  const { down, confirm } = await game.evaluate(() => window.seen);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await game.waitForFunction(([down, confirm]) => window.seen.down[0] === down + 1 && window.seen.confirm[0] === confirm + 1, [down[0], confirm[0]]);
  // A scroll would be animated.
  await page.waitForTimeout(500);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

const PADS = { absent: () => delete Navigator.prototype.getGamepads, throwing: () => (navigator.getGamepads = () => JSON.parse("forbidden")) };

for (const [how, init] of Object.entries(PADS)) {
  test(`with the gamepad API ${how}, keys still play`, async (t) => {
    const page = await open(t, "?mode=input", { ...TINY, init });
    await page.keyboard.down("ArrowUp");
    assert.deepEqual((await turn(page, 2)).stick, [0, -1]);
  });
}

test("a gamepad in the second slot that is unplugged mid-press returns to neutral", async (t) => {
  const page = await open(t, "?mode=input", { ...TINY, init: () => (navigator.getGamepads = () => [null, window.pad ?? null]) });
  await page.evaluate(() => (window.pad = { connected: true, axes: [1, 0], buttons: [{ pressed: true }] }));
  let { stick, confirm } = await turn(page, 2);
  assert.deepEqual([stick, confirm], [[1, 0], [1, 0, 1]]);
  await page.evaluate(() => delete window.pad);
  ({ stick, confirm } = await turn(page, 2));
  assert.deepEqual([stick, confirm], [[0, 0], [1, 1, 0]]);
});

test("of a gamepad that the browser does not know, no button is taken for the d-pad", async (t) => {
  const page = await open(t, "?mode=input", { ...TINY, init: () => (navigator.getGamepads = () => [window.pad ?? null]) });
  for (const [mapping, expected] of [["", [0, 0]], ["standard", [1, 0]]]) {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 15 }));
    await page.evaluate((pad) => (window.pad = pad), { connected: true, mapping, axes: [0, 0], buttons });
    assert.deepEqual((await turn(page, 2)).stick, expected);
  }
});

test("a refusal of full screen is no error", async (t) => {
  const init = () => (Element.prototype.requestFullscreen = () => ((window.wasAsked = true), Promise.reject(new TypeError("refused"))));
  const page = await open(t, "", { ...TINY, init });
  await page.keyboard.press("KeyF");
  await turn(page, 2);
  assert.deepEqual([await page.evaluate(() => window.wasAsked), await page.textContent("#hotarubi-error")], [true, ""]);
});
