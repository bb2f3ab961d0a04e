// @ts-check
// The main thread's time for a frame of 100,000 moving sprites, in turns. Draw calls are dropped while it is timed.
// Then a few are drawn for real: they give the raster time, and show that all drew the same scene.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { FRAME, backend, percentile, print, site, withBrowser } from "./session.mjs";

/** @typedef {import("./session.mjs").Page} Page */

const [TURNS, WARM_TURNS, FRAMES_A_TURN, REAL_FRAMES] = [14, 4, 20, 5];

/**
 * The milliseconds that each of some frames took on the main thread, and until the GPU had finished it.
 * @param {Page} page
 * @param {number} count
 * @param {boolean} skipsDraws
 */
function timeFrames(page, count, skipsDraws) {
  return page.evaluate(async ({ count, skipsDraws, length }) => {
    const { crank, gpu } = /** @type {import("./session.mjs").Rigged} */ (/** @type {unknown} */ (window));
    const times = [];
    gpu.skipsDraws = skipsDraws;
    while (times.length < count) {
      const [start, main] = [performance.now(), crank.turn(length)];
      await gpu.drain();
      times.push({ main, whole: performance.now() - start });
    }
    return times;
  }, { count, skipsDraws, length: FRAME });
}

copyFileSync("node_modules/pixi.js/dist/pixi.min.mjs", join(site, "pixi.min.mjs"));
copyFileSync("bench/web/pixi.mjs", join(site, "pixi.mjs"));
writeFileSync(join(site, "pixi.html"), `<!doctype html><body style="margin: 0; overflow: hidden">
<script type="importmap">{ "imports": { "pixi.js": "./pixi.min.mjs" } }</script><script type="module" src="pixi.mjs"></script>`);

await withBrowser(async (open) => {
  const pages = [await open("?mode=copies"), await open(`pixi.html?${backend}`), await open("?mode=one-by-one")];
  const samples = pages.map(() => /** @type {number[]} */ ([]));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, page] of pages.entries()) {
      const times = await timeFrames(page, FRAMES_A_TURN, true);
      if (turn >= WARM_TURNS) samples[index].push(...times.map((time) => time.main));
    }
  }

  const rasters = pages.map(() => /** @type {number[]} */ ([]));
  for (let frame = 0; frame <= REAL_FRAMES; frame++) {
    for (const [index, page] of pages.entries()) {
      const [{ main, whole }] = await timeFrames(page, 1, false);
      // The first compiles the shaders.
      if (frame > 0) rasters[index].push(whole - main);
    }
  }

  const [rows, pictures] = [/** @type {{ ms: number, software_raster_ms: number }[]} */ ([]), /** @type {Buffer[]} */ ([])];
  for (const [index, page] of pages.entries()) {
    const figures = { ms: percentile(samples[index], 50), p99_ms: percentile(samples[index], 99), software_raster_ms: Math.round(percentile(rasters[index], 50)) };
    rows.push(figures);
    pictures.push(PNG.sync.read(await page.screenshot()).data);
  }
  for (const picture of pictures) {
    const share = (/** @type {(at: number) => boolean} */ holds) => picture.filter((_, at) => at % 4 === 0 && holds(at)).length / (picture.length / 4);
    const [lit, alike] = [share((at) => picture[at] > 128), share((at) => picture[at] > 128 === pictures[1][at] > 128)];
    assert.ok(lit > 0.45 && lit < 0.65 && alike > 0.95, `${lit} of a picture is lit, and ${alike} is as PixiJS's`);
  }
  print([{ name: "hotarubi", backend, ...rows[0], one_by_one_ms: rows[2].ms, one_by_one_raster_ms: rows[2].software_raster_ms }, { name: "pixi", backend, ...rows[1] }]);
});
