// Online play when the server goes, the page is reloaded or left, or one player has two tabs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { anotherTab, doubleTap, onScreen, playFor, ready, rest, useSite } from "./harness.mjs";
import { SMALL, button, goOnline, press, register, says, serve, shows } from "./server.mjs";

const open = useSite();
const FAULTY = { ...SMALL, expects: /WebSocket|Failed to load resource/ };
const UNREACHABLE = "The server cannot be reached";

test("a server that stops at any step is told of, and play goes on when it is back", async (t) => {
  const server = await serve(t);
  const [host, guest] = [await open(t, `${server.site}?game=duel`, FAULTY), await open(t, `${server.site}?game=duel`, FAULTY)];
  const restart = async () => {
    await server.stop();
    await server.start();
  };
  await Promise.all([host, guest].map(goOnline));

  await t.test("before a name, a room or the ranking is asked for", async () => {
    await server.stop();
    for (const ask of [() => register(host, "Ao"), () => press(host, "create"), () => press(host, "ranking")]) {
      await Promise.all([host.waitForEvent("requestfailed"), ask()]);
      await says(host, UNREACHABLE);
      await host.fill("#online-name", "");
    }
  });

  await t.test("before the queue is joined, and behind a proxy", async () => {
    await press(host, "random");
    await shows(host, "off");
    await says(host, UNREACHABLE);
    await host.route("**/api/status", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), { times: 1 });
    await Promise.all([host.waitForResponse("**/api/status"), press(host, "retry")]);
    await shows(host, "off");
    await says(host, UNREACHABLE);
    await server.start();
    await press(host, "retry");
  });

  await t.test("in the queue, and in a match", async () => {
    await press(host, "random");
    await shows(host, "queue", "connected");
    await server.stop();
    await shows(host, "queue", "cut");
    await server.start();
    await press(guest, "random");
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    await restart();
    await Promise.all([host, guest].map((page) => says(page, "The server restarted, and the match is void")));
  });

  await t.test("in a room that waits, and when it hangs", async () => {
    await press(host, "create");
    await shows(host, "inviting");
    await restart();
    await says(host, "The room has closed");
    server.hang();
    await Promise.all([press(host, "random"), press(guest, "create")]);
    await Promise.all([host, guest].map((page) => says(page, UNREACHABLE)));
  });
});

test("a name and a seat outlast a lost reply, a second tab, a reload and Back", async (t) => {
  const { site } = await serve(t);
  const [host, guest] = [await open(t, site, FAULTY), await open(t, `${site}?game=duel`, FAULTY)];
  await host.tap('a[href="?game=duel"]');
  await Promise.all([host, guest].map(goOnline));

  await t.test("a lost reply is asked for again, and the other tab takes the name up", async () => {
    const second = await anotherTab(host, `${site}?game=duel`);
    await goOnline(second);
    await host.route("**/api/players", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await register(host, "Dave");
    await says(host, UNREACHABLE);
    await register(host, "Dave");
    await Promise.all([host, second].map((page) => shows(page, "named")));
    assert.equal(await second.locator('#online [data-text="own"]:visible').textContent(), "Dave");
    await second.close();
  });

  await t.test("a double tap on any button of the panel is one tap", async () => {
    for (const [action, fact] of [["ranking", "ranking"], ["close", "home"], ["random", "queue"], ["leave", "home"], ["create", "inviting"]]) {
      const { x, y, width, height } = await button(host, action).boundingBox();
      await doubleTap(host, x + width / 2, y + height / 2, () => shows(host, "open", fact));
      await shows(host, "open", fact);
    }
  });

  await t.test("a name that is typed on an invitation is played under, and cut short in the banner", async () => {
    await guest.goto((await host.inputValue("#online-share")).split(" ").at(-1));
    await shows(guest, "home");
    await guest.fill("#online-name", "蛍".repeat(24));
    await guest.locator("#online-join").tap();
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    await host.locator("#online .banner:visible").getByText("蛍".repeat(24)).waitFor();
    assert.ok((await host.locator("#online .banner:visible").boundingBox()).height < 40);
  });

  await t.test("Back asks first, and a reload in a random match does not go back to the invitation", async () => {
    await host.evaluate(() => history.back());
    await shows(host, "open", "fighting");
    // A key that is held from the match must not press a button of its result.
    await guest.keyboard.down("Enter");
    await press(host, "leave");
    await shows(guest, "won");
    await guest.keyboard.down("Enter");
    await guest.keyboard.up("Enter");
    await rest(guest);
    assert.equal(await guest.textContent("#online [role=alert]"), "");
    await press(guest, "leave");
    await Promise.all([host, guest].map((page) => press(page, "random")));
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    const asked = guest.waitForEvent("dialog").then((dialog) => dialog.accept());
    await Promise.all([asked, guest.reload()]);
    await ready(guest);
    await shows(guest, "room");
    assert.ok(!guest.url().includes("room="));
    assert.equal(...(await Promise.all([host, guest].map((page) => page.locator('#online [data-text="code"]').first().textContent()))));
  });
});

test("a gamepad steers the panel, and each page of the ranking opens at its top", async (t) => {
  const { site } = await serve(t);
  const init = () => (navigator.getGamepads = () => [window.pad ?? null]);
  const page = await open(t, `${site}?game=duel`, { ...SMALL, init });
  await page.route("**/api/ranking*", (route) => {
    const players = Array.from({ length: 50 }, (_, row) => ({ rank: row + 1, name: route.request().url().at(-1), wins: 1 }));
    return route.fulfill({ json: { more: true, players } });
  });
  const push = async (...buttons) => {
    for (const pushed of buttons.flatMap((button) => [button, -1])) {
      const state = Array.from({ length: 16 }, (_, index) => ({ pressed: index === pushed }));
      await page.evaluate((buttons) => (window.pad = { connected: true, mapping: "standard", axes: [0, 0], buttons }), state);
      await playFor(page, 0.05);
    }
  };
  const [SOUTH, EAST, DOWN] = [0, 1, 13];
  await goOnline(page);
  await push(DOWN, DOWN, DOWN, SOUTH);
  await shows(page, "ranking");
  await page.evaluate(() => ([...document.querySelectorAll("#online .list")].find((list) => list.checkVisibility()).scrollTop = 999));
  await rest(page);
  await push(DOWN, SOUTH);
  await shows(page, "previous");
  assert.equal(await page.evaluate(() => [...document.querySelectorAll("#online .list")].find((list) => list.checkVisibility()).scrollTop), 0);
  await push(EAST);
  await onScreen(page, "title");
});
