// Serves the built site as an unhelpful host would, and drives it in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const BACKENDS = ["webgpu", "webgl2"];
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const FOLDER = "/games/arcade/";
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript" };
/** A software renderer on a busy machine is slow. No test measures time. */
const PATIENCE_MS = 90_000;
const FLAGS = [
  "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader",
  "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
];

/** In a nested folder, with 403 for a miss and a generic type for wasm. */
function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(process.env.HOTARUBI_SITE, pathname.slice(FOLDER.length) || "index.html");
  if (!pathname.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(403).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
}

/** Starts a server and a browser for one file of tests, and returns the function that opens a page. */
export function useSite() {
  const server = createServer(serve);
  let browser;
  before(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const onPath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: FLAGS });
  });
  after(async () => {
    await browser.close();
    server.close();
  });
  return async function open(t, query, { init, expects, fails = false, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 480, height: 270 }, locale: "en-US", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    t.after(async () => {
      await context.close();
      if (!fails) assert.deepEqual(faults.filter((fault) => !expects?.test(fault)), []);
    });
    if (init) await page.addInitScript(init);
    await page.goto(new URL(query, `http://127.0.0.1:${server.address().port}${FOLDER}`).href);
    if (!fails) await ready(page);
    return page;
  };
}

export async function ready(page) {
  await page.waitForSelector("#hotarubi[data-ready], #hotarubi-error:not([hidden])", { state: "attached" });
  assert.equal(await page.textContent("#hotarubi-error"), "");
}

export function onScreen(page, screen, game) {
  return page.waitForSelector(`#hotarubi[data-screen="${screen}"]${game ? `[data-game="${game}"]` : ""}`);
}

/** Waits for this much of the game's time. A frame runs at most six ticks, however long it takes. */
export function playFor(page, seconds) {
  return page.evaluate(async (left) => {
    for (let last = await new Promise(requestAnimationFrame); left > 0; ) {
      const now = await new Promise(requestAnimationFrame);
      left -= Math.min((now - last) / 1000, 0.1);
      last = now;
    }
  }, seconds);
}

export async function picture(page, options) {
  return PNG.sync.read(await page.screenshot(options));
}

/** The number of pixels that `matches` accepts, and their centre as parts of the width and height. */
export function find({ data, width, height }, matches) {
  let [count, x, y] = [0, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!matches(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2])) continue;
    [count, x, y] = [count + 1, x + (pixel % width), y + Math.floor(pixel / width)];
  }
  return { count, x: x / count / width, y: y / count / height };
}

/** The mean difference of a channel, out of 255. */
export function difference(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  return first.data.reduce((sum, value, at) => sum + Math.abs(value - second.data[at]), 0) / (0.75 * first.data.length);
}

/** As a page's `init`, it gives `window.peak()` of whatever the worklet sends to the speakers. */
export function listen() {
  const { connect } = AudioNode.prototype;
  AudioWorkletNode.prototype.connect = function (destination) {
    const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 16384 }));
    window.peak = () => {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return Math.max(...samples.map(Math.abs));
    };
    return connect.call(this, destination);
  };
}

/** A native program's report and picture, after its bot has played seed 1. */
export function nativeShot(program, args, ticks, env = process.env) {
  const dir = mkdtempSync(join(tmpdir(), "hotarubi-"));
  const flags = [...args, "--bot", "--seed", "1", "--ticks", String(ticks), "--shot", join(dir, "shot.png")];
  const report = execFileSync(program, flags, { encoding: "utf8", stdio: "pipe", env }).trim();
  const shot = PNG.sync.read(readFileSync(join(dir, "shot.png")));
  rmSync(dir, { recursive: true });
  return { report, shot };
}

/** Real touch events. Each call gives the places of all the fingers that are down. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type) => (...places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  return { down: send("touchStart"), move: send("touchMove"), up: send("touchEnd") };
}

/** Taps a point of the engine's portrait menus, which are 540 × 960. */
export function tapMenu(page, x, y) {
  const scale = page.viewportSize().width / 540;
  return page.touchscreen.tap(x * scale, y * scale);
}
