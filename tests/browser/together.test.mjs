// Co-op and boards in the arcade, against both hosts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { onScreen, playFor, ready, useSite } from "./harness.mjs";
import { areBothIn, assertHasPress, choose, click, download } from "./party.mjs";
import { SMALL, says, serve, shows } from "./server.mjs";

const open = useSite();
const [LEFT, RIGHT] = [1, 3];
/** Each game, and how far down its title the mode is. */
const GAMES = [["survivor", 2], ["siege", 5]];

const replayed = (game, file, ...flags) =>
  JSON.parse(execFileSync(process.env.HOTARUBI_ARCADE, [game, "--headless", "--replay", file, ...flags], { encoding: "utf8" }));

async function hold(page, key) {
  await page.keyboard.down(key);
  await playFor(page, 0.4);
  await page.keyboard.up(key);
}

for (const host of ["native", "worker"]) {
  for (const [game, place] of GAMES) {
    test(`two play ${game} together through a reload, on the ${host} host`, async (t) => {
      const { site } = await serve(t, host);
      const first = await open(t, `${site}?game=${game}`);
      await onScreen(first, "title", game);
      await choose(first, place);
      await click(first, "create");
      await shows(first, "party", "alone");
      const link = (await first.inputValue("#online-invitation")).split(" ").at(-1);
      // Another shape of screen, and another language.
      const second = await open(t, link, { viewport: SMALL.viewport, locale: "ja-JP" });
      await second.locator("#online-join").click();
      await click(first, "start");
      await areBothIn([first, second]);
      await Promise.all([first, second].map((page) => hold(page, "ArrowRight")));

      await second.reload();
      await ready(second);
      await areBothIn([second]);
      await Promise.all([first, second].map((page) => hold(page, "ArrowLeft")));
      await playFor(second, 1.5);

      const files = [await download(first), await download(second)];
      for (const player of [0, 1]) [LEFT, RIGHT].forEach((action) => assertHasPress(files[1], player, action));
      const earlier = replayed(game, files[0]);
      assert.deepEqual(replayed(game, files[1], "--ticks", String(earlier.ticks)), earlier);
    });
  }
}

test("a run waits for a name and for the server, is listed, and is watched by its link", async (t) => {
  const server = await serve(t);
  const page = await open(t, `${server.site}?game=blocks`, { expects: /ERR_/ });
  await onScreen(page, "title", "blocks");
  await choose(page, 0);
  await onScreen(page, "playing");
  while (await page.$('#hotarubi[data-screen="playing"]')) {
    await page.keyboard.press("Space");
    await playFor(page, 0.1);
  }
  await page.reload();
  await onScreen(page, "title", "blocks");
  await choose(page, 2);
  await shows(page, "board", "listed", "unsent");

  await page.route("**/api/boards", (route) => route.abort(), { times: 1 });
  await page.fill("#online-board-name", "<i>Ao");
  await page.press("#online-board-name", "Enter");
  await page.waitForEvent("requestfailed");
  const row = page.locator("#online-runs tr.own");
  await row.waitFor();
  const { runs } = await (await fetch(`${server.site}api/boards/blocks/marathon`)).json();
  assert.deepEqual((await row.locator("td").allTextContents()).slice(0, 3), ["1", "<i>Ao", runs[0].score.toLocaleString("en-US")]);

  await click(page, "link 1");
  await shows(page, "linked");
  const watcher = await open(t, (await page.inputValue("#online-link")).split(" ").at(-1));
  await onScreen(watcher, "playing", "blocks");
  await onScreen(watcher, "finished");

  await click(page, "daily");
  await click(page, "play-daily");
  await onScreen(page, "playing");
  await watcher.close();
  await server.stop();
  await page.keyboard.press("Escape");
  await choose(page, 3);
  await onScreen(page, "title");
  await choose(page, 3);
  await says(page, "cannot be reached");
});
