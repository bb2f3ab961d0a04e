// The arcade on hosts that do it no favours.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { CHROMIUM, FOLDER, host, launch } from "./chromium.mjs";
import { errorOn, onScreen, playFor, ready, useSite } from "./harness.mjs";

const open = useSite();

test("in a nested folder it starts with no failed request, and every file but the page has a hash in its name", async (t) => {
  const answers = [];
  const prepare = (page) => {
    page.on("response", (response) => answers.push(`${response.status()} ${new URL(response.url()).pathname}`));
    page.on("requestfailed", (request) => answers.push(`failed ${request.url()}`));
  };
  const page = await open(t, "?game=snake", { prepare });
  await Promise.all([page.waitForResponse(/synth/), page.keyboard.press("Enter")]);
  await playFor(page, 0.5);
  assert.ok(answers.length >= 4);
  answers.forEach((answer) => assert.match(answer, /^200 \/games\/arcade\/(\w+-[0-9a-f]{16}\.(js|wasm))?$/));
});

const STALE = [
  ["wasm", { status: 404 }, /webgpu-\w+\.wasm: the server answered 404/],
  ["wasm", { contentType: "text/html", body: "<!doctype html>" }, /webgpu-\w+\.wasm: the server sent text\/html/],
  ["js", { status: 404 }, /Could not load webgpu-\w+\.js/],
];

test("a cached page whose files are gone names the file, and says to reload", async (t) => {
  for (const [ending, answer, cause] of STALE) {
    const prepare = (page) => page.route(`**/*.${ending}`, (route) => route.fulfill(answer));
    const message = await errorOn(await open(t, "", { prepare, fails: true }));
    assert.ok(cause.test(message) && message.includes("reload"), message);
  }
});

test("the terminal and a game leave a tall page that frames them where it is", async (t) => {
  const body = '<body style="height: 5000px; margin: 0"><iframe src="./" style="margin-top: 200px" width="400" height="300">';
  const prepare = (page) => page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  const page = await open(t, "host.html", { prepare, fails: true });
  const arcade = await (await page.waitForSelector("iframe")).contentFrame();
  await ready(arcade);
  for (const command of ["help", "snake"]) {
    await arcade.evaluate((command) => document.querySelector(`a[data-command="${command}"]`).click(), command);
  }
  await onScreen(arcade, "title", "snake");
  await playFor(arcade, 0.5);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("after leaving and going Back to a page that is loaded again, the game runs", async (t) => {
  const page = await open(t, "?game=snake");
  await page.goto("about:blank");
  await page.goBack();
  await ready(page);
  await page.keyboard.press("Enter");
  await onScreen(page, "playing", "snake");
});

// Playwright cannot follow a page into that cache, so the page drives itself and reports to the server.
test("after going Back to a page that the browser kept, the game runs", { timeout: 120_000 }, async (t) => {
  const serve = host(process.env.HOTARUBI_SITE);
  const server = createServer((request, response) => {
    if (request.url.startsWith("/report")) server.emit("report", request.url);
    if (request.url.startsWith(FOLDER)) return serve(request, response);
    response.writeHead(200, { "content-type": "text/html" }).end("<script>setTimeout(() => history.back(), 1000)</script>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await launch({ executablePath: CHROMIUM, ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage({ viewport: { width: 240, height: 135 } });
  await page.addInitScript(() => {
    addEventListener("pageshow", async ({ persisted }) => {
      if (!persisted) return sessionStorage.hasLeft && location.search && fetch("/report/reloaded");
      const { dataset } = document.querySelector("canvas");
      while (dataset.screen !== "paused") await new Promise(requestAnimationFrame);
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Escape" }));
      // The snake, left alone, runs into a wall.
      for (let turn = 0; dataset.screen !== "finished"; turn++) {
        if (turn === 5) for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "ArrowUp" }));
        await new Promise(requestAnimationFrame);
      }
      return fetch("/report/played");
    });
  });
  await page.goto(`http://127.0.0.1:${server.address().port}${FOLDER}?game=snake&mode=normal`);
  await onScreen(page, "playing");
  const report = once(server, "report");
  await page.evaluate(() => void setTimeout(() => ((sessionStorage.hasLeft = 1), (location.href = "/away"))));
  assert.deepEqual(await report, ["/report/played"]);
});
