// `hotarubi new` and `hotarubi run`, with a game that is edited while it is played.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { find, onScreen, picture, playFor, useSite } from "./harness.mjs";

const open = useSite();
/** The game builds in the repository's own folder, where most of its dependencies are compiled already. */
const TARGET = resolve(process.env.HOTARUBI_SITE, "..");
const HOME = join(TARGET, "editing");
const GAME = join(HOME, "my game");
const FIRST_BUILD_MS = 20 * 60_000;
const isCyan = (red, green, blue) => red < 120 && green > 200 && blue > 220;
const isLime = (red, green, blue) => red > 130 && red < 200 && green > 200 && blue < 110;

/** In one step, however long this process is kept waiting. */
function save(file, text) {
  writeFileSync(join(GAME, ".saving"), text);
  renameSync(join(GAME, ".saving"), join(GAME, file));
}

function edit(file, from, to) {
  const text = readFileSync(join(GAME, file), "utf8");
  assert.ok(text.includes(from), from);
  save(file, text.replace(from, to));
}

const tick = async (page) => JSON.parse(await page.getAttribute('#hotarubi[data-report^="{"]', "data-report")).ticks;
const news = (page) => page.getAttribute('#hotarubi[data-news^="Back"]', "data-news");

/** Saves, and returns the seconds until the game is on screen again. */
async function reloadAfter(page, save) {
  const began = Date.now();
  await Promise.all([page.waitForEvent("domcontentloaded"), save()]);
  await page.waitForSelector("#hotarubi[data-ready], #hotarubi-error:not([hidden])");
  return (Date.now() - began) / 1000;
}

test("a running game is edited, and carries on", async (t) => {
  const command = process.env.HOTARUBI_COMMAND;
  rmSync(GAME, { recursive: true, force: true });
  mkdirSync(HOME, { recursive: true });
  execFileSync(command, ["new", GAME]);
  copyFileSync("Cargo.lock", join(GAME, "Cargo.lock"));
  // No star is ever missed, however slow the machine.
  edit("src/main.rs", "tick.rng.range(-420.0..420.0)", "*self.paddle");
  edit("src/main.rs", "frame.camera(", 'frame.background(shader!("sky.wgsl"), [0.0; 4]);\nframe.camera(');
  writeFileSync(join(GAME, "src/sky.wgsl"), "fn background(pixel: Pixel) -> vec3f { return vec3f(0.0); }\n");
  edit("Cargo.toml", 'crates/hotarubi"', 'crates/hotarubi", features = ["aseprite"]');
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET };
  const server = spawn(command, ["run", "--port=0", "--no-open"], { cwd: GAME, env, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  t.after(() => server.kill());
  const page = await open(t, String(await once(server.stdout, "data")).trim(), { fails: true });
  await page.waitForFunction(() => document.querySelector("#hotarubi[data-ready]") || /error|could not/.test(document.getElementById("hotarubi-build")?.textContent), null, { timeout: FIRST_BUILD_MS, polling: 500 });
  assert.ok(await page.$("#hotarubi"), log);
  await page.keyboard.press("Enter");
  await onScreen(page, "playing");
  // Down and up between two frames, or how far the paddle moved would depend on the machine.
  await page.evaluate(() => ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, { code: "ArrowRight" }))));
  await playFor(page, 2.5);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  const stopped = await tick(page);

  await t.test("a new colour shows at the same tick", async () => {
    const paddle = async (color) => find(await picture(page), color).count;
    const before = [await paddle(isCyan), await paddle(isLime)];
    t.diagnostic(`an edit took ${await reloadAfter(page, () => edit("src/main.rs", "vec2(110.0, 14.0), CYAN).round(7.0).glow(1.5)", "vec2(220.0, 60.0), LIME)"))} s`);
    assert.deepEqual([await tick(page), await news(page)], [stopped, `Back at tick ${stopped}.`]);
    assert.ok((await paddle(isLime)) > before[1] + 1000, `${before}`);
  });

  await t.test("a compile error shows over the last good build", async () => {
    edit("src/main.rs", "LIME)", "LYME)");
    await page.locator("#hotarubi-build").getByText("cannot find value `LYME`").waitFor();
    assert.equal(await tick(page), stopped);
    await reloadAfter(page, () => edit("src/main.rs", "LYME)", "LIME)"));
  });

  await t.test("a shader needs no rebuild, and a fault in it loses no place", async () => {
    const builds = log.split("Building").length;
    await reloadAfter(page, () => edit("src/sky.wgsl", "vec3f(0.0)", "missing"));
    await page.locator("#hotarubi-error").getByText("sky.wgsl:1").waitFor();
    await reloadAfter(page, () => edit("src/sky.wgsl", "missing", "vec3f(0.5, 0.0, 0.0)"));
    await playFor(page, 0.3);
    assert.ok(find(await picture(page), (red, green) => red > 100 && green < 60).count > 50_000);
    assert.deepEqual([await tick(page), log.split("Building").length], [stopped, builds]);
  });

  await t.test("nor does a file in assets/", async () => {
    const builds = log.split("Building").length;
    mkdirSync(join(GAME, "assets"));
    for (const art of ["first", "second"]) {
      await reloadAfter(page, () => save("assets/絵 1.png", art));
      assert.equal(await page.evaluate(async () => (await fetch("assets/絵 1.png")).text()), art);
    }
    assert.deepEqual([await tick(page), log.split("Building").length], [stopped, builds]);
  });

  await t.test("saving a drawing in Aseprite updates the running game", async () => {
    const red = readFileSync("tests/browser/files/dot.aseprite");
    await reloadAfter(page, () => save("assets/dot.aseprite", red));
    await reloadAfter(page, () => {
      let source = readFileSync(join(GAME, "src/main.rs"), "utf8");
      const dot = 'thread_local!(static DOT: hotarubi::assets::Asset<hotarubi::assets::Sheet> = hotarubi::assets::Asset::new("assets/dot.aseprite"));';
      source = source.replace(/Config::new\("[^"]+"\)/, "$&.load(&DOT.with(Clone::clone))");
      save("src/main.rs", dot + source.replace("frame.camera(", "frame.sprite(&DOT.with(|dot| dot.get()).frames()[0], vec2(100.0, 100.0)).scale(100.0);\nframe.camera(").replace(/^\/\/!.*$/gm, ""));
    });
    const [builds, isBlue] = [log.split("Building").length, (red, green, blue) => blue > 60 && blue > 1.5 * Math.max(red, green)];
    await page.locator('#hotarubi[data-news^="Back"]').waitFor();
    const before = find(await picture(page), isBlue).count;
    // Its two pixels are its last bytes.
    await reloadAfter(page, () => save("assets/dot.aseprite", Buffer.concat([red.subarray(0, -8), Buffer.from([0, 0, 255, 255, 0, 0, 255, 255])])));
    await page.locator('#hotarubi[data-news^="Back"]').waitFor();
    await playFor(page, 0.3);
    const after = find(await picture(page), isBlue).count;
    assert.ok(after > before + 3_000, `${before} to ${after}`);
    assert.deepEqual([await tick(page), log.split("Building").length], [stopped, builds]);
  });

  await t.test("an edit that changes the run says from when, and stops before it would end", async () => {
    await reloadAfter(page, () => edit("src/main.rs", "self.score += 1;", "self.score += 2;"));
    assert.equal(await news(page), `Back at tick ${stopped}. The edit changes the run from tick 40.`);
    await reloadAfter(page, () => edit("src/main.rs", "self.star.y > 300.0", "self.score > 2"));
    assert.match(await news(page), /^Back at tick \d+, since the run ends at/);
  });

  await t.test("a panic shows on the page, and offers its recording", async () => {
    const before = await tick(page);
    const fault = `assert!(tick.count() < ${before + 3}, "too far");\nself.star.move_by(`;
    await reloadAfter(page, () => edit("src/main.rs", "self.star.move_by(", fault));
    // A key is lost while the game is still loading its drawing.
    await news(page);
    await page.keyboard.press("Space");
    await page.locator("#hotarubi-error").getByText("too far").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#hotarubi-error a")]);
    const facts = JSON.parse(execFileSync(command, ["inspect", await download.path()]));
    assert.deepEqual(facts, { kind: "recording", game: readFileSync(join(GAME, "src/main.rs"), "utf8").match(/"(my-game-\w+)"/)[1], ticks: before + 3 });
  });
});
