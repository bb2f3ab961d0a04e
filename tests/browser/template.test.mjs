// `hotarubi new --template together` and `hotarubi run`, played from frames in a page of another origin.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { onScreen, playFor, ready, useSite } from "./harness.mjs";
import { areBothIn, assertHasPress, choose, click, download } from "./party.mjs";
import { shows } from "./server.mjs";

const TARGET = resolve(process.env.HOTARUBI_SITE, "..");
const GAME = join(TARGET, "editing", "camp fire");
const RIGHT = 3;
let address;
const open = useSite(undefined, (_, response) => {
  response.setHeader("content-type", "text/html");
  response.end(`<link rel="icon" href="data:,"><body style="margin: 0"><iframe src="${address}" width="480" height="270" style="border: 0"></iframe>`);
});

async function framed(page) {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await ready(frame);
  await frame.focus("#hotarubi");
  return frame;
}

test("a new co-op game and its own server work from a frame on a second origin, through a reload, to the board", async (t) => {
  const command = process.env.HOTARUBI_COMMAND;
  rmSync(GAME, { recursive: true, force: true });
  rmSync(join(TARGET, "server-data"), { recursive: true, force: true });
  mkdirSync(join(GAME, ".."), { recursive: true });
  execFileSync(command, ["new", "--template", "together", GAME]);
  copyFileSync("Cargo.lock", join(GAME, "Cargo.lock"));
  // The fire lasts, however slow the machine, until somebody presses down; and there is always a score.
  const source = readFileSync(join(GAME, "src/lib.rs"), "utf8");
  const edits = [["self.fire -= 0.01;", ""], ["burnt: 0", "burnt: 1"], ["keeper.is_here = ", "self.fire -= f32::from(player.pressed(Action::DOWN)); keeper.is_here = "]];
  writeFileSync(join(GAME, "src/lib.rs"), edits.reduce((text, [from, to]) => (assert.ok(text.includes(from), from), text.replace(from, to)), source));
  // Unoptimised, the server builds in half the time.
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET, CARGO_PROFILE_DEV_OPT_LEVEL: "0" };
  const running = spawn(command, ["run", "--port=0", "--no-open"], { cwd: GAME, env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => running.kill());
  address = String(await once(running.stdout, "data")).trim();
  const state = async () => (await fetch(`${address}status.json`).then((answer) => answer.json()).catch(() => ({ state: "building" }))).state;
  while (running.exitCode === null && (await state()) === "building") await sleep(500);
  assert.equal(await state(), "ready");

  const pages = [await open(t, "", { fails: true }), await open(t, "", { fails: true })];
  const frames = [await framed(pages[0]), await framed(pages[1])];
  for (const seat of [0, 1]) {
    await onScreen(frames[seat], "title");
    await choose(pages[seat], 1, frames[seat]);
    await shows(frames[seat], "home", "together");
  }
  await frames[0].fill("#online-name", "Ao");
  await click(frames[0], "create");
  await shows(frames[0], "party");
  // A frame's own address is no use to a friend, so the invitation is only the code.
  const [, code] = (await frames[0].inputValue("#online-invitation")).match(/Room (\w{4})$/);
  await frames[1].fill("#online-code", code.toLowerCase());
  await frames[1].press("#online-code", "Enter");
  await click(frames[1], "start");
  await areBothIn(frames);

  await pages[1].reload();
  frames[1] = await framed(pages[1]);
  await areBothIn([frames[1]]);
  for (const page of pages) await page.keyboard.press("ArrowRight");
  await playFor(frames[1], 1.5);
  const file = await download(pages[0], frames[0]);
  [0, 1].forEach((player) => assertHasPress(file, player, RIGHT));

  const listing = pages[0].waitForResponse((response) => response.url().endsWith("/api/boards") && response.request().method() === "POST");
  await pages[1].keyboard.press("ArrowDown");
  await Promise.all(frames.map((frame) => onScreen(frame, "finished")));
  const listed = await listing;
  assert.deepEqual([listed.status(), (await listed.json()).rank], [201, 1]);
  assert.equal(new Set([listed.url(), frames[0].url(), pages[0].url()].map((url) => new URL(url).origin)).size, 3);
});
