// A run that is left by closing its page goes on from the same tick, with the same bits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { find, isNotice, largeKeys, picture, ready, turn, turnUntil, useSite } from "./harness.mjs";

const open = useSite();

async function keys(page, ...names) {
  for (const name of names) {
    await page.keyboard.press(name);
    await turn(page, 1, 0);
  }
}

/** The run's tick and hash, which it gives while F4 holds it. */
async function moment(page) {
  await keys(page, "F3", "F4");
  const report = JSON.parse(await page.getAttribute("#hotarubi", "data-report"));
  await keys(page, "F4", "F3");
  return report;
}

async function fly(page, key, frames) {
  await page.keyboard.down(key);
  await turn(page, frames);
  await page.keyboard.up(key);
}

/** Closes the page with no pause, and chooses the first button of the title. */
async function comeBack(page, game = "survivor") {
  await page.goto(new URL(`?game=${game}`, page.url()).href);
  await ready(page);
  await turn(page, 1, 500 / 60);
  await keys(page, "Enter");
  await turnUntil(page, "playing");
}

for (const [game, mode, frames] of [["survivor", "normal", 700], ["survivor", "horde", 20], ["siege", "last-small", 700]]) {
  test(`${game}'s ${mode} mode goes on after a reload, from a snapshot and the input since`, async (t) => {
    const page = await open(t, `?game=${game}&mode=${mode}&seed=1`, { crank: true });
    await fly(page, "ArrowRight", frames);
    // The horde is too slow here to wait ten seconds for its snapshot.
    if (mode === "horde") await keys(page, "Escape", "Escape");
    await fly(page, "ArrowUp", 20);
    assert.deepEqual(await largeKeys(page), [`${game}/checkpoint`]);
    const left = await moment(page);
    assert.ok(left.ticks >= frames + 20);

    await comeBack(page, game);
    assert.deepEqual(await moment(page), left);
    await fly(page, "ArrowLeft", 130);
    const later = await moment(page);
    assert.ok(later.ticks > left.ticks && later.outcome === "playing");

    // With no snapshot, it plays all the input again.
    await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
    await comeBack(page, game);
    assert.deepEqual(await moment(page), later);
  });
}

test("with storage full, the player is told and the older run survives", async (t) => {
  const page = await open(t, "?game=survivor&mode=normal&seed=1", { crank: true });
  const notice = async () => find(await picture(page, { clip: { x: 0, y: 4, width: 200, height: 14 } }), isNotice).count;
  await fly(page, "ArrowRight", 30);
  const older = await moment(page);
  await keys(page, "Escape");
  const quiet = await notice();
  assert.deepEqual(await largeKeys(page), ["survivor/checkpoint"]);

  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // The next is half as large.
      }
    }
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
  await page.goto(page.url().replace("seed=1", "seed=2"));
  await ready(page);
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown"]) await fly(page, key, 220);
  await keys(page, "Escape");
  await turn(page, 30);
  assert.ok((await notice()) > quiet + 50);

  await comeBack(page);
  assert.deepEqual(await moment(page), older);
});
