// Figures, night, insets and widgets on both backends; and text entry, modifiers and pinches through real events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, difference, nativeShot, picture, touchScreen, turn, useSite } from "./harness.mjs";

const open = useSite(process.env.HOTARUBI_PROBE);
const WIDGETS = ["?game=gallery&mode=widgets", { crank: true, viewport: { width: 960, height: 540 } }];

for (const mode of ["figures", "night", "views", "widgets"]) {
  test(`both backends draw the ${mode} that native draws`, async (t) => {
    const { report, shot } = nativeShot(process.env.HOTARUBI_NATIVE_PROBE, ["--mode", mode], 20);
    for (const backend of BACKENDS) {
      const viewport = { width: shot.width, height: shot.height };
      const page = await open(t, `?game=gallery&mode=${mode}&seed=1&bot&ticks=20&shot&backend=${backend}`, { viewport });
      assert.equal(await page.getAttribute("#hotarubi", "data-report"), report);
      const apart = difference(await picture(page), shot);
      t.diagnostic(`${backend} is ${apart.toFixed(3)} of 255 from native`);
      assert.ok(apart < 0.6, `${backend}: ${apart}`);
      await page.close();
    }
  });
}

test("an entry takes keys, an input method and the caret's moves, and gives the keyboard back", async (t) => {
  const page = await open(t, ...WIDGETS);
  const [session, name] = [await page.context().newCDPSession(page), async () => (await turn(page, 2)).name];
  const focused = () => page.evaluate(() => document.activeElement.id);
  await page.mouse.click(420, 147);
  await turn(page, 2);
  await page.keyboard.type("pad");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  assert.equal(await name(), "pd");
  await session.send("Input.imeSetComposition", { text: "ほたる", selectionStart: 3, selectionEnd: 3 });
  assert.equal(await name(), "pほたるd");
  await session.send("Input.insertText", { text: "蛍" });
  assert.equal(await name(), "p蛍d");
  await page.keyboard.press("End");
  await page.keyboard.insertText("<b>🙂 far too long");
  assert.deepEqual([await name(), await page.inputValue("#hotarubi-entry")], ["p蛍d<b>🙂 ", "p蛍d<b>🙂 "]);
  await page.keyboard.press("Enter");
  await turn(page, 2);
  assert.deepEqual([await focused(), await page.getAttribute("#hotarubi", "data-screen")], ["hotarubi", "playing"]);

  await page.keyboard.press("Enter");
  await turn(page, 2);
  assert.equal(await focused(), "hotarubi-entry");
  await page.mouse.click(800, 100);
  await turn(page, 2);
  assert.equal(await focused(), "hotarubi");
});

test("a game that binds Ctrl gets its combinations, and the middle button and the wheel move its camera", async (t) => {
  const page = await open(t, ...WIDGETS);
  await page.keyboard.down("Control");
  await page.keyboard.press("Digit1");
  assert.equal((await turn(page)).groups, 1);
  await page.keyboard.up("Control");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "hotarubi");
  await page.mouse.move(700, 270);
  await turn(page);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(760, 270);
  assert.equal((await turn(page)).x, -60);
  await page.mouse.up({ button: "middle" });
  await page.evaluate(() => addEventListener("wheel", () => (window.hasTurned = true)));
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(() => window.hasTurned, null, { polling: 20 });
  assert.ok([114, 115].includes((await turn(page)).zoom));
});

test("two fingers pinch", async (t) => {
  const page = await open(t, WIDGETS[0], { ...WIDGETS[1], hasTouch: true });
  const fingers = await touchScreen(page);
  await fingers.down([700, 200], [700, 300]);
  await turn(page);
  await fingers.move([700, 150], [700, 350]);
  await fingers.up();
  await turn(page, 3);
  assert.equal((await turn(page)).zoom, 200);
});
