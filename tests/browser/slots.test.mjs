// Slots of the largest size, in IndexedDB. The probe saves one at each press of up, and tells what its set-up found.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { anotherTab, find, isNotice, largeKeys, onScreen, picture, playFor, ready, rest, useSite } from "./harness.mjs";

const open = useSite(process.env.HOTARUBI_PROBE);
const PLAY = "?game=diary&mode=normal";

async function seen(page) {
  await onScreen(page, "playing");
  await playFor(page, 0.1);
  return page.evaluate(() => window.seen);
}

/** A pause writes whatever is waiting, and IndexedDB answers in order. */
async function save(page) {
  await onScreen(page, "playing");
  await page.keyboard.press("ArrowUp");
  await playFor(page, 0.1);
  await page.keyboard.press("Escape");
  await onScreen(page, "paused");
  return largeKeys(page);
}

async function visit(page, query) {
  await page.goto(new URL(query, page.url()).href);
  await ready(page);
}

test("a slot is there before set-up, after a reload and in a tab that was open already", async (t) => {
  const page = await open(t, PLAY);
  assert.deepEqual(await seen(page), { number: 0, slots: 0 });
  const tab = await anotherTab(page, page.url());
  await seen(tab);
  await tab.keyboard.press("Escape");
  assert.ok((await save(page)).includes("diary/slot-entry"));
  await tab.keyboard.press("KeyR");
  assert.deepEqual(await seen(tab), { number: 1, slots: 1 });
  await visit(page, PLAY);
  assert.deepEqual(await seen(page), { number: 1, slots: 1 });
});

test("with IndexedDB full, the player is told and the older slot survives", async (t) => {
  const page = await open(t, "?game=stick");
  const notice = async () => find(await picture(page, { clip: { x: 0, y: 4, width: 200, height: 14 } }), isNotice).count;
  // Room for one, and not for its successor beside it.
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 24 << 20 });
  await visit(page, PLAY);
  await save(page);
  assert.equal(await notice(), 0);
  await page.keyboard.press("Escape");
  await save(page);
  await rest(page);
  assert.ok((await notice()) > 50);
  await visit(page, PLAY);
  assert.deepEqual(await seen(page), { number: 1, slots: 1 });
});

test("a player exports a slot, and imports it in another browser", async (t) => {
  const toSaves = async (page) => {
    await visit(page, "?game=diary");
    for (const [screen, names] of [["settings", ["ArrowUp", "ArrowUp", "Enter"]], ["saves", ["ArrowUp", "ArrowRight", "Enter"]]]) {
      for (const name of names) await page.keyboard.press(name);
      await onScreen(page, screen);
    }
    await largeKeys(page);
    await rest(page);
  };
  const page = await open(t, PLAY);
  await save(page);
  await toSaves(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  assert.equal(download.suggestedFilename(), "diary-entry.hotarubi-save");
  assert.ok(statSync(await download.path()).size > 16_000_000);

  const other = await open(t, "?game=diary");
  // Well before the key, since Playwright takes a moment to start intercepting the dialog.
  const choosing = other.waitForEvent("filechooser");
  await toSaves(other);
  await other.keyboard.press("Enter");
  const chooser = await choosing;
  await chooser.setFiles(await download.path());
  await other.waitForFunction(() => localStorage["hotarubi/diary/slots"]);
  assert.deepEqual(await largeKeys(other), ["diary/slot-entry"]);
  await visit(other, PLAY);
  assert.deepEqual(await seen(other), { number: 1, slots: 1 });
});
