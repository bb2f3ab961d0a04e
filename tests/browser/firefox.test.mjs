// The arcade in the system's own Firefox, driven over WebDriver BiDi. It needs a display for WebGL2.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { firefox } from "playwright-core";
import { onPath } from "./chromium.mjs";
import { GAMES, difference, find, listen, nativeShot, onScreen, picture, playFor, useSite } from "./harness.mjs";

let display;
const open = useSite(process.env.HOTARUBI_SITE, async () => {
  display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, DISPLAY: `:${Number(String(await once(display.stdout, "data")))}` };
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath, headless: false, env });
});
after(() => display?.kill());

test("Firefox goes from the terminal into each game by keys, and back", async (t) => {
  const page = await open(t, "", { init: listen });
  t.diagnostic(`${await page.evaluate(() => navigator.userAgent)}, on ${await page.getAttribute("#hotarubi", "data-backend")}`);
  for (const game of GAMES) {
    await page.waitForSelector("#command:focus");
    await page.keyboard.type(game);
    await page.keyboard.press("Enter");
    await onScreen(page, "title", game);
    await page.keyboard.press("Enter");
    await onScreen(page, "playing", game);
    await playFor(page, 0.5);
    assert.ok(find(await picture(page), (...channels) => Math.max(...channels) > 180).count > 150);
    await page.keyboard.press("Escape");
    await onScreen(page, "paused");
    await page.evaluate(() => history.back());
    await onScreen(page, "lobby");
  }
});

for (const [game, ticks] of [["survivor", 4200], ["snake", 900], ["blocks", 900], ["breakout", 900], ["stg", 900], ["duel", 330]]) {
  test(`Firefox plays ${game} to the same bits as native, and draws the same`, async (t) => {
    const { report, shot } = nativeShot(process.env.HOTARUBI_ARCADE, [game], ticks);
    const page = await open(t, `?game=${game}&seed=1&bot&ticks=${ticks}&shot`, { viewport: { width: shot.width, height: shot.height } });
    assert.equal(await page.getAttribute("#hotarubi", "data-report"), report);
    const apart = difference(await picture(page), shot);
    t.diagnostic(`it is ${apart.toFixed(3)} of 255 from native`);
    assert.ok(apart < 0.6, String(apart));
  });
}
