// A game made of an isometric map as Tiled's JSON, an LDtk project, a drawing of Aseprite's and an MP3.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BACKENDS, find, listen, onScreen, picture, playFor, useSite } from "./harness.mjs";
import { PNG } from "pngjs";

const open = useSite(process.env.HOTARUBI_PROBE);
const grass = new PNG({ width: 32, height: 16 });
grass.data.fill(Buffer.from([0, 255, 0, 255]));
const FILES = {
  "world.ldtk": readFileSync("tests/browser/files/world.ldtk"),
  "dot.aseprite": readFileSync("tests/browser/files/dot.aseprite"),
  "grass.png": PNG.sync.write(grass),
  "grass.tsj": Buffer.from(JSON.stringify({ name: "grass", tilewidth: 32, tileheight: 16, image: "grass.png" })),
  "town.tmj": Buffer.from(JSON.stringify({
    orientation: "isometric", width: 3, height: 3, tilewidth: 32, tileheight: 16, tilesets: [{ firstgid: 1, source: "grass.tsj" }],
    layers: [{ type: "tilelayer", name: "ground", width: 3, height: 3, data: [0, 0, 0, 0, 0, 0, 0, 0, 1] }],
  })),
  // Long enough to be decoded as it plays.
  "tune.mp3": execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=440:d=20", "-f", "mp3", "-"]),
};

const serving = (files) => (page) => page.route("**/files/*", (route) => route.fulfill({ body: files[route.request().url().split("/").at(-1)] }));

for (const backend of BACKENDS) {
  test(`${backend} draws each in its own colour and place`, async (t) => {
    const page = await open(t, `?game=imports&bot&ticks=5&shot&backend=${backend}`, { prepare: serving(FILES) });
    await page.waitForSelector('#hotarubi[data-report^="{"]');
    const shot = await picture(page);
    // A pixel of the picture is one of the world, whose origin is at (140, 85).
    const found = [0, 1, 2].map((own) => find(shot, (...color) => color.every((part, channel) => (channel === own ? part > 200 : part < 60))));
    const places = found.map(({ count, x, y }) => [count, Math.round(x * 480 + 0.5) - 140, Math.round(y * 270 + 0.5) - 85]);
    assert.deepEqual(places, [[40 * 20, 200, 50], [32 * 16, 48, 40], [20 * 20, 30, 10]]);
  });
}

test("the worklet decodes the MP3 as it plays", async (t) => {
  const page = await open(t, "?game=imports", { prepare: serving(FILES), init: listen });
  await onScreen(page, "title");
  await page.keyboard.press("Enter");
  await onScreen(page, "playing");
  await playFor(page, 1);
  await page.waitForFunction(() => window.peak?.() < 1e-3);
  await page.keyboard.press("ArrowUp");
  await playFor(page, 1);
  await page.waitForFunction(() => window.peak() > 0.01);
});

test("each is refused by name when it is cut off", async (t) => {
  const files = { ...FILES };
  const page = await open(t, "?game=imports", { prepare: serving(files), expects: /cut off/ });
  for (const name of ["world.ldtk", "dot.aseprite", "town.tmj", "grass.tsj", "tune.mp3"]) {
    Object.assign(files, FILES, { [name]: FILES[name].subarray(0, 40) });
    await Promise.all([page.waitForEvent("console", (message) => new RegExp(`${name}: .*cut off`).test(message.text())), page.reload()]);
    await onScreen(page, "loading");
  }
});
