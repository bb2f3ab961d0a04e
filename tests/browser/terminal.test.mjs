import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, find, onScreen, picture, playFor, ready, tapMenu, useSite } from "./harness.mjs";

const open = useSite();
const GAMES = ["survivor", "snake", "blocks", "breakout", "stg", "duel"];

async function enter(page, line) {
  await page.waitForSelector("#command:focus");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
}

async function assertLit(page) {
  await playFor(page, 0.5);
  assert.ok(find(await picture(page), (...channels) => Math.max(...channels) > 180).count > 150);
}

test("the keyboard goes into each game and back, with no page load", async (t) => {
  const page = await open(t, "");
  await page.evaluate(() => (window.isSameLoad = true));
  for (const game of GAMES) {
    await enter(page, game);
    await onScreen(page, "title", game);
    assert.ok(page.url().endsWith(`?game=${game}`));
    await page.keyboard.press("Enter");
    await onScreen(page, "playing", game);
    await assertLit(page);
    await page.keyboard.press("Escape");
    await onScreen(page, "paused");
    for (let row = 0; row < 4; row++) await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await onScreen(page, "lobby");
    await page.waitForURL((url) => url.search === "");
    assert.equal(await page.inputValue("#command"), game);
  }
  assert.ok(await page.evaluate(() => window.isSameLoad));
});

test("a finger goes into each game and back on a phone", async (t) => {
  const page = await open(t, "", PHONE);
  for (const game of GAMES) {
    await page.tap(`a[href="?game=${game}"]`);
    await onScreen(page, "title", game);
    await tapMenu(page, 270, 410);
    await onScreen(page, "playing", game);
    await assertLit(page);
    await tapMenu(page, 28, 28);
    await onScreen(page, "paused");
    await tapMenu(page, 270, 640);
    await onScreen(page, "lobby");
    await page.waitForURL((url) => url.search === "");
  }
});

test("commands, completion and history work, and what is typed stays text", async (t) => {
  const page = await open(t, "");
  const log = () => page.textContent("#log");
  await enter(page, "clear");
  assert.equal(await log(), "");
  await enter(page, "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("#log img").count(), 0);
  assert.match(await log(), /<img src=x/);
  await enter(page, "snkae");
  assert.match(await log(), /The nearest is snake$/);
  await enter(page, " HELP ");
  assert.match(await log(), /list the games/);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#command"), "snkae");
  await page.fill("#command", "bre");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#command"), "breakout");
  await page.fill("#command", "");
  await enter(page, "lang ja");
  assert.match(await log(), /ゲームの名前/);
  await enter(page, "settings");
  await onScreen(page, "settings");
  await page.keyboard.press("Escape");
  await enter(page, "\u3000ＳＮＡＫＥ\u3000");
  await onScreen(page, "title", "snake");
  await page.goBack();
  await onScreen(page, "lobby");
});

test("a best score survives a reload, and Enter restarts the last game", async (t) => {
  const page = await open(t, "?game=blocks&mode=marathon&seed=1");
  while ((await page.getAttribute("#hotarubi", "data-screen")) !== "finished") {
    await page.keyboard.press("Space");
    await playFor(page, 0.2);
  }
  const { score } = JSON.parse(await page.getAttribute("#hotarubi", "data-report"));
  assert.ok(score > 0);
  await page.goto(page.url().split("?")[0]);
  await ready(page);
  await page.waitForSelector("#command:focus");
  await page.keyboard.press("Enter");
  await onScreen(page, "title", "blocks");
  await page.goBack();
  await enter(page, "scores");
  assert.match(await page.textContent('a[data-command="blocks"] .score'), new RegExp(`^${score.toLocaleString("en-US")} `));
});

test("with storage blocked, it runs and says that saving is off", async (t) => {
  const init = () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") });
  const page = await open(t, "", { init });
  assert.match(await page.textContent("#log .warning"), /Saving is off/);
  await enter(page, "snake");
  await onScreen(page, "title", "snake");
});

test("a damaged save is reported and left as it is", async (t) => {
  const page = await open(t, "", { init: () => (localStorage["hotarubi/settings"] ??= "junk!") });
  assert.match(await page.textContent("#log .warning"), /damaged.*settings/);
  await enter(page, "lang ja");
  assert.equal(await page.evaluate(() => localStorage["hotarubi/settings"]), "junk!");
});

test("fifty switches between games leave memory flat", async (t) => {
  const init = () => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...input) => {
      const made = await instantiate(...input);
      window.memory = made.instance.exports.memory;
      return made;
    };
  };
  const page = await open(t, "", { init, viewport: { width: 320, height: 180 } });
  const session = await page.context().newCDPSession(page);
  const measureAfter = async (switches) => {
    for (let turn = 0; turn < switches; turn++) {
      await enter(page, GAMES[turn % GAMES.length]);
      await onScreen(page, "title");
      await page.keyboard.press("Escape");
      await page.waitForURL((url) => url.search === "");
    }
    await session.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [await session.send("Runtime.getHeapUsage"), await session.send("Memory.getDOMCounters")];
    return { wasm: await page.evaluate(() => window.memory.buffer.byteLength), script: usedSize, nodes };
  };
  // Wasm memory is a high-water mark, which takes several rounds of the games to settle. A leak never would.
  const [warm, last] = [await measureAfter(8 * GAMES.length), await measureAfter(50)];
  t.diagnostic(JSON.stringify({ warm, last }));
  assert.ok(last.wasm - warm.wasm <= 1 << 20 && last.script - warm.script <= 1 << 20 && last.nodes - warm.nodes < 50);
});
