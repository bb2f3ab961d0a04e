import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, find, picture, turn, turnUntil, useSite } from "./harness.mjs";
import { DO, PA, SCRIBBLE, pen } from "./kana.mjs";

const open = useSite();
/** The clock is turned by hand, or on a slow machine the shield would be down before its picture. */
const wait = (page, seconds) => turn(page, Math.round(60 * seconds));
const isMine = (red, green, blue) => red < 70 && green > 200 && blue > 220;
const isTheirs = (red, green, blue) => red > 220 && green < 90 && blue > 130 && blue < 190;
const isShield = (red, green, blue) => green > 190 && Math.abs(red - blue) > 40;

/** The rows of the portrait screen from `top` to `bottom`, in logical pixels. */
async function band(page, top, bottom) {
  const { data, width, height } = await picture(page);
  const [from, to] = [top, bottom].map((y) => Math.round((y * height) / 960));
  return { data: data.subarray(4 * width * from, 4 * width * to), width, height: to - from };
}

/** The lengths of the player's and the opponent's HP bars. */
async function bars(page) {
  const row = await band(page, 81, 82.5);
  return [isMine, isTheirs].map((color) => find(row, color).count);
}

test("a finger wins an exchange with the CPU by writing パ", async (t) => {
  const page = await open(t, "?game=duel&mode=easy&seed=1", { ...PHONE, crank: true });
  await turnUntil(page, "playing");
  const write = await pen(page, wait);
  await wait(page, 0.5);
  const [mine, theirs] = await bars(page);
  assert.ok(mine > 100 && theirs > 100, `${mine} and ${theirs} pixels`);
  // The CPU may guard, or cancel a beam with its own. It fires every few seconds, so these must come faster.
  let after = [mine, theirs];
  for (let tries = 0; tries < 20 && after[1] === theirs; tries++) {
    await write(PA);
    await wait(page, 0.8);
    after = await bars(page);
  }
  assert.ok(after[1] < 0.95 * theirs && after[1] < after[0], `${after} pixels`);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);
});

test("a scribble casts nothing, and ド raises the shield", async (t) => {
  const page = await open(t, "?game=duel&mode=tutorial&seed=1", { ...PHONE, crank: true });
  await turnUntil(page, "playing");
  const write = await pen(page, wait);
  const light = async () => find(await band(page, 625, 680), isShield).count;
  await wait(page, 2);
  const bare = await light();
  await write(SCRIBBLE);
  assert.ok((await light()) < bare + 150);
  await write(DO);
  assert.ok((await light()) > bare + 150);
});
