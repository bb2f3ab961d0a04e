import assert from "node:assert/strict";
import { test } from "node:test";
import {
  GAMES, PHONE, assertFlat, find, memoryOf, onScreen, picture, playFor, ready, rest, tapMenu, useSite, watchMemory,
} from "./harness.mjs";

const open = useSite();

/** Siege has its own title, and a pause with no RETRY. Heights are in the portrait menus. */
const menusOf = (game) => (game === "siege" ? { playY: 572, pauseRows: 4, leaveY: 600 } : { playY: 410, pauseRows: 5, leaveY: 640 });

async function assertAllFits(page) {
  for (const element of await page.locator("#log .game, #log .warning, #command").all()) {
    const { y, height } = await element.boundingBox();
    assert.ok(y > 0 && y + height < page.viewportSize().height);
  }
  assert.ok(await page.evaluate(() => ((screen) => screen.scrollHeight <= screen.clientHeight)(document.getElementById("screen"))));
}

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
    for (let row = 1; row < menusOf(game).pauseRows; row++) await page.keyboard.press("ArrowDown");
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
    await rest(page);
    await page.tap(`a[href="?game=${game}"]`);
    await onScreen(page, "title", game);
    await tapMenu(page, 270, menusOf(game).playY);
    await onScreen(page, "playing", game);
    await assertLit(page);
    await tapMenu(page, 28, 28);
    await onScreen(page, "paused");
    await tapMenu(page, 270, menusOf(game).leaveY);
    await onScreen(page, "lobby");
    await page.waitForURL((url) => url.search === "");
  }
});

test("commands, completion and history work, and what is typed stays text", async (t) => {
  const page = await open(t, "");
  const log = () => page.textContent("#log");
  await enter(page, "clear");
  assert.equal(await log(), "helplsscoressettingslangclear");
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
  await enter(page, "settings");
  await onScreen(page, "settings");
  await page.goBack();
  await enter(page, "\u3000ＳＮＡＫＥ\u3000");
  await onScreen(page, "title", "snake");
  await page.goBack();
  await onScreen(page, "lobby");
});

test("a wrong address leads to the games, which fit a phone on its side", async (t) => {
  const viewport = { width: 750, height: 340 };
  const page = await open(t, `?game=${encodeURIComponent("<b>snak</b>")}`, { ...PHONE, viewport, locale: "ja-JP" });
  assert.equal(await page.textContent("#log .warning"), "この名前のゲームはありません： <b>snak</b>");
  await assertAllFits(page);
  await page.tap('a[href="?game=snake"]');
  await onScreen(page, "title", "snake");
});

test("the games and the prompt fit a laptop and an upright phone", async (t) => {
  await assertAllFits(await open(t, "", { viewport: { width: 1280, height: 720 } }));
  await assertAllFits(await open(t, "", PHONE));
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

test("with storage full, it runs and says that saving is off", async (t) => {
  const init = () => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // The next is half as large.
      }
    }
  };
  const page = await open(t, "", { init });
  await enter(page, "lang en");
  assert.match(await page.textContent("#log .warning"), /Saving is off/);
  await enter(page, "snake");
  await onScreen(page, "title", "snake");
});

test("on AZERTY, text goes by the character", async (t) => {
  const page = await open(t, "");
  await page.waitForSelector("#command:focus");
  const session = await page.context().newCDPSession(page);
  for (const [code, key] of [["KeyS", "s"], ["KeyN", "n"], ["KeyQ", "a"], ["KeyK", "k"], ["KeyE", "e"]]) {
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
  }
  await page.keyboard.press("Enter");
  await onScreen(page, "title", "snake");
});

test("composed text arrives once, and the Enter that confirms it submits nothing", async (t) => {
  const page = await open(t, "");
  await page.waitForSelector("#command:focus");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "ｓｔｇ", selectionStart: 3, selectionEnd: 3 });
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "ｓｔｇ" });
  await ime.send("Input.dispatchKeyEvent", { type: "keyUp", key: "Enter", code: "Enter" });
  await playFor(page, 0.3);
  assert.deepEqual([await page.inputValue("#command"), await page.getAttribute("#hotarubi", "data-screen")], ["ｓｔｇ", "lobby"]);
  await page.keyboard.press("Enter");
  await onScreen(page, "title", "stg");
});

test("a damaged save is reported and left as it is", async (t) => {
  const page = await open(t, "", { init: () => (localStorage["hotarubi/settings"] ??= "junk!") });
  assert.match(await page.textContent("#log .warning"), /damaged.*settings/);
  await enter(page, "lang ja");
  assert.equal(await page.evaluate(() => localStorage["hotarubi/settings"]), "junk!");
});

test("fifty switches between games leave memory flat", async (t) => {
  const page = await open(t, "", { init: watchMemory, viewport: { width: 320, height: 180 } });
  const measureAfter = async (switches) => {
    for (let turn = 0; turn < switches; turn++) {
      await enter(page, GAMES[turn % GAMES.length]);
      await onScreen(page, "title");
      await page.keyboard.press("Escape");
      await page.waitForURL((url) => url.search === "");
    }
    return memoryOf(page);
  };
  // Wasm memory is a high-water mark, which takes several rounds of the games to settle. A leak never would.
  assertFlat(t, await measureAfter(8 * GAMES.length), await measureAfter(50));
});
