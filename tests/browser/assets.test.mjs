// A game with its own map, sheet and sound file: the platformer, as `hotarubi build` ships it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { BACKENDS, difference, listen, nativeShot, onScreen, picture, playFor, turn, turnUntil, useSite } from "./harness.mjs";

const [COMMAND, CAVE] = [process.env.HOTARUBI_COMMAND, resolve("examples/cave")];
execFileSync(COMMAND, process.env.HOTARUBI_QUICK ? ["build", "--quick"] : ["build"], { cwd: CAVE });
const open = useSite(join(CAVE, "dist"));

for (const backend of BACKENDS) {
  test(`${backend} draws the map and sprites that native draws`, async (t) => {
    const { report, shot } = nativeShot(process.env.HOTARUBI_CAVE, [], 1500, { ...process.env, CARGO_MANIFEST_DIR: CAVE });
    const page = await open(t, `?seed=1&bot&ticks=1500&shot&backend=${backend}`, { viewport: { width: shot.width, height: shot.height } });
    assert.equal(await page.getAttribute('#hotarubi[data-report^="{"]', "data-report"), report);
    const apart = difference(await picture(page), shot);
    t.diagnostic(`${backend} is ${apart.toFixed(3)} of 255 from native`);
    assert.ok(apart < 0.6);
  });
}

test("the browser's language picks Arabic, which both backends draw alike", async (t) => {
  const settings = async (query, locale) => {
    const page = await open(t, `?seed=1&${query}`, { crank: true, locale, viewport: { width: 640, height: 360 } });
    await turnUntil(page, "title");
    await turn(page, 30);
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await turn(page, 30);
    await onScreen(page, "settings");
    return [await page.getAttribute("html", "lang"), await picture(page)];
  };
  const [lang, arabic] = await settings("backend=webgpu", "ar-EG");
  const [, asked] = await settings("backend=webgl2&language=ar", "en-US");
  const [, english] = await settings("backend=webgl2", "en-US");
  assert.equal(lang, "ar");
  assert.ok(difference(arabic, asked) < 0.6 && difference(arabic, english) > 3);
});

test("a sound file is heard from the worklet", async (t) => {
  const page = await open(t, "", { init: listen });
  await onScreen(page, "title");
  // The music goes down to nothing, on the settings screen, so that only the jump can be heard.
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowDown", ...Array(10).fill("ArrowLeft"), "Escape", "Enter"]) await page.keyboard.press(key);
  await onScreen(page, "playing");
  await playFor(page, 1);
  await page.waitForFunction(() => window.peak?.() < 1e-3);
  await page.evaluate(() => setInterval(() => (window.wasHeard ||= window.peak() > 0.01), 20));
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.wasHeard);
});

test("a file that the host lacks, or answers with a page, is named, and keeps the game on its loading screen", async (t) => {
  const page = await open(t, "", { expects: /404|tiles.png/ });
  for (const [answer, cause] of [[{ status: 404 }, /tiles.png: .*404/], [{ body: "<!doctype html>" }, /tiles.png: .*an HTML page/]]) {
    await page.route("**/tiles.png", (route) => route.fulfill(answer));
    await Promise.all([page.waitForEvent("console", (message) => cause.test(message.text())), page.reload()]);
    await playFor(page, 1);
    await onScreen(page, "loading");
  }
});
