// Time, pixels and text, on displays of every kind.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFlat, find, listen, memoryOf, onScreen, picture, setHidden, turn, useSite, watchMemory } from "./harness.mjs";

const open = useSite(process.env.HOTARUBI_PROBE);
const TINY = { viewport: { width: 160, height: 90 }, crank: true };

test("60, 75, 144 and 240 Hz give the same state, and draw steady motion in even steps", async (t) => {
  const reports = new Set();
  for (const hertz of [60, 75, 144, 240]) {
    const page = await open(t, "?mode=input&seed=1&ticks=70", TINY);
    await turn(page, 3);
    const places = await page.evaluate((hertz) => {
      return Array.from({ length: hertz }, () => (window.crank.turn(1000 / hertz), window.seen.marker));
    }, hertz);
    places.slice(1).forEach((place, frame) => assert.ok(Math.abs(place - places[frame] - 600 / hertz) < 0.01, `${hertz} Hz: ${places}`));
    assert.equal((await turn(page)).ticks, 64);
    await turn(page, 10);
    reports.add(await page.getAttribute('#hotarubi[data-report^="{"]', "data-report"));
    await page.close();
  }
  assert.equal(reports.size, 1);
});

test("a tab that is hidden for ten minutes pauses, and catches up no time", async (t) => {
  const page = await open(t, "?mode=input", TINY);
  await turn(page, 5);
  await setHidden(page, true);
  await setHidden(page, false);
  assert.equal((await turn(page, 1, 600_000)).ticks, 5);
  await onScreen(page, "paused");
  await page.keyboard.press("Escape");
  assert.equal((await turn(page, 2)).ticks, 7);
});

for (const ratio of [1, 1.25, 2, 3]) {
  test(`at a pixel ratio of ${ratio}, a letterboxed picture is sharp and a click lands within a pixel`, async (t) => {
    // The screen is shown at half size, between margins of 45.
    const page = await open(t, "?mode=input", { viewport: { width: 480, height: 360 }, deviceScaleFactor: ratio, crank: true });
    for (const [x, y] of [[100, 100], [470.5, 310.25], [240, 10]]) {
      await page.mouse.click(x, y);
      const { pointer } = await turn(page, 2);
      assert.ok(Math.hypot(pointer[0] - 2 * x, pointer[1] - 2 * (y - 45)) <= 1, `${pointer} for ${[x, y]}`);
    }
    await turn(page, 60);
    const shown = await picture(page, { clip: { x: 160, y: 140, width: 160, height: 80 } });
    const [white, grey] = [find(shown, (red) => red > 235).count, find(shown, (red) => red > 20 && red <= 235).count];
    assert.equal(await page.getAttribute("#hotarubi", "width"), String(480 * ratio));
    assert.ok(Math.abs(white + grey / 2 - 100 * 50 * ratio * ratio) < 150 * ratio && grey <= 300 * ratio, `${white} and ${grey}`);
  });
}

test("a tile that is ringed with magenta in its atlas shows none as the camera sweeps by sixteenths", async (t) => {
  const page = await open(t, "?mode=tile", { crank: true });
  await turn(page, 60);
  // The screen is shown at half size, so a pixel takes 32 ticks.
  for (let step = 0; step < 16; step++) {
    await turn(page, 2);
    const shown = await picture(page, { clip: { x: 180, y: 75, width: 120, height: 120 } });
    assert.equal(find(shown, (red, green, blue) => red < 30 && blue < 30 && green > 100).count, 120 * 120);
  }
});

test("10,000 numbers of changing size and 2,000 kanji leave memory flat, and a missing glyph shows a box", async (t) => {
  const countTextures = () => {
    const { createTexture } = window.GPUDevice.prototype;
    window.textures = 0;
    window.GPUDevice.prototype.createTexture = function (settings) {
      window.textures++;
      return createTexture.call(this, settings);
    };
  };
  const page = await open(t, "?mode=text", { crank: true, init: `(${watchMemory})(); (${countTextures})();` });
  const measure = async () => {
    for (let batch = 0; batch < 5; batch++) await turn(page, 10);
    return [await memoryOf(page), await page.evaluate(() => window.textures)];
  };
  const [[warm, textures], [last, later]] = [await measure(), await measure()];
  assertFlat(t, warm, last);
  assert.equal(later, textures);
  const lit = async (y, height) => find(await picture(page, { clip: { x: 0, y, width: 480, height } }), (red) => red > 90);
  const [kanji, box] = [await lit(122, 16), await lit(180, 80)];
  assert.ok(kanji.count > 800 && box.count > 100 && Math.abs(box.x - 0.5) < 0.02, JSON.stringify([kanji, box]));
});

test("interrupted audio resumes at the next gesture, and drops the sounds of the meantime", async (t) => {
  const keepContext = () => {
    const Context = AudioContext;
    window.AudioContext = class extends Context {
      constructor() {
        window.context = super();
      }
    };
  };
  // The probe plays a long tone on every tenth tick.
  const page = await open(t, "?mode=tones", { ...TINY, init: `(${listen})(); (${keepContext})();` });
  const until = (condition) => page.waitForFunction(condition, undefined, { polling: 50 });
  const staysSilent = async () => {
    await page.keyboard.press("KeyX");
    await until(() => window.peak && window.context.state === "running");
    await turn(page, 2);
    const from = await page.evaluate(() => window.context.currentTime);
    await until(`window.context.currentTime > ${from + 0.5}`);
    assert.ok((await page.evaluate(() => window.peak())) < 1e-4);
  };
  await turn(page, 10);
  await staysSilent();
  await page.evaluate(() => window.context.suspend());
  await turn(page, 8);
  await staysSilent();
  await turn(page, 8);
  await until(() => window.peak() > 0.02);
});

test("a panic shows its own message, as text, and not the trap that follows", async (t) => {
  const page = await open(t, "?mode=panic", { expects: /told to fail|unreachable/ });
  await page.keyboard.press("ArrowUp");
  await page.waitForSelector("#hotarubi-error a[download]");
  const message = await page.textContent("#hotarubi-error");
  assert.ok(message.includes("the <b>probe</b> was told to fail") && !message.includes("unreachable"), message);
});
