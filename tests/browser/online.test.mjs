// Two players, each in a browser of their own, against the real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onScreen, ready, setHidden, useSite } from "./harness.mjs";
import { PA, pen } from "./kana.mjs";
import { SMALL, goOnline, press, register, says, serve, shows } from "./server.mjs";

const open = useSite();
const NAME = "<i>わかめ&#";

test("two players register, meet, fight by writing, rematch and are ranked", async (t) => {
  const { site } = await serve(t);
  // A refused name is a 409, which the browser logs as an error.
  const [host, guest] = [await open(t, `${site}?game=duel`, SMALL), await open(t, `${site}?game=duel`, { ...SMALL, expects: /409/ })];
  const addresses = [];
  for (const page of [host, guest]) page.on("request", (request) => addresses.push(request.url())).on("websocket", (socket) => addresses.push(socket.url()));
  await goOnline(host);

  await t.test("a name is entered through an IME, and given once", async () => {
    const ime = await host.context().newCDPSession(host);
    await host.fill("#online-name", "<i>");
    await ime.send("Input.imeSetComposition", { text: "わかめ", selectionStart: 3, selectionEnd: 3 });
    await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
    await ime.send("Input.insertText", { text: "わかめ" });
    await host.keyboard.type("&#");
    await host.keyboard.press("Enter");
    await shows(host, "named");
    await goOnline(guest);
    await register(guest, " <I>わかめ＆＃");
    await says(guest, "is taken");
    await register(guest, "Kombu");
    await shows(guest, "named");
  });

  await t.test("an invitation's link leads to a match, which is won by writing", async () => {
    await press(host, "create");
    await shows(host, "inviting");
    const link = new URL(await host.getAttribute("#online-x", "href")).searchParams.get("url");
    assert.ok((await host.inputValue("#online-share")).endsWith(link));
    await guest.goto(link);
    await guest.locator("#online-join").tap();
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    const write = await pen(host);
    while (await host.$('#hotarubi[data-screen="playing"]')) await write(PA);
    await Promise.all([shows(host, "won", "counted"), shows(guest, "lost", "counted")]);
    // Strokes that land on the result press nothing, and do not spoil the next tap.
    await write(PA);
    assert.equal(new URL(await guest.getAttribute("#online-x", "href")).searchParams.get("text"), `I lost a match of DOPAGAKI to ${NAME}.`);
  });

  await t.test("a rematch waits for both, and leaving loses it", async () => {
    await press(host, "ready");
    await shows(guest, "challenged");
    await onScreen(host, "online");
    await press(guest, "ready");
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    await guest.keyboard.press("Escape");
    await press(guest, "leave");
    await shows(host, "won", "forfeit", "counted");
    await press(host, "leave");
  });

  await t.test("a random match interrupts a fight with the CPU, and a reload keeps the seat", async () => {
    await press(host, "random");
    await press(host, "practise");
    await onScreen(host, "playing");
    await press(guest, "random");
    await Promise.all([host, guest].map((page) => shows(page, "fighting")));
    await guest.keyboard.press("Escape");
    await press(guest, "leave");
    await shows(host, "won", "counted");
    const code = await host.locator('#online [data-text="code"]').first().textContent();
    await host.reload();
    await ready(host);
    await shows(host, "room");
    assert.equal(await host.locator('#online [data-text="code"]').first().textContent(), code);
  });

  await t.test("the ranking has the wins, and no address has a key", async () => {
    await press(guest, "ranking");
    await shows(guest, "ranking");
    assert.deepEqual(await guest.locator("#online-rows td").allTextContents(), ["1", NAME, "3"]);
    assert.deepEqual(addresses.filter((address) => /[0-9a-f]{32}/.test(address)), []);
    await press(guest, "close");
    await guest.fill("#online-code", " ａ a a a");
    await guest.press("#online-code", "Enter");
    await says(guest, "no room with that code");
  });
});

test("a player who waits in a hidden tab for ten minutes keeps their place", async (t) => {
  // A hidden tab gets no frames, and its timers run once a minute.
  const init = () => {
    const [clock, frame, timers] = [performance.now.bind(performance), requestAnimationFrame, []];
    let skipped = 0;
    performance.now = () => clock() + skipped;
    window.requestAnimationFrame = (run) => frame(() => (document.hidden ? window.requestAnimationFrame(run) : run(performance.now())));
    const every = setInterval;
    window.setInterval = (run, gap) => (timers.push(run), every(() => document.hidden || run(), gap));
    window.skipMinute = () => ((skipped += 60_000), timers.forEach((run) => run()));
  };
  const [{ site }, sockets] = [await serve(t), []];
  const waiter = await open(t, `${site}?game=duel`, { ...SMALL, init });
  waiter.on("websocket", (socket) => sockets.push(socket));
  await goOnline(waiter);
  await Promise.all([waiter.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived")), press(waiter, "random")]);
  await setHidden(waiter, true);
  for (let minute = 0; minute < 10; minute++) {
    await waiter.waitForTimeout(300);
    await Promise.all([sockets[0].waitForEvent("framereceived"), waiter.evaluate(() => window.skipMinute())]);
  }
  assert.deepEqual(sockets.map((socket) => socket.isClosed()), [false]);
  await setHidden(waiter, false);
  const other = await open(t, `${site}?game=duel`, SMALL);
  await goOnline(other);
  await press(other, "random");
  await Promise.all([waiter, other].map((page) => shows(page, "fighting")));
});

test("on a static host, online play says why it is off and the game still runs", async (t) => {
  const page = await open(t, "?game=duel&room=AC34", { ...SMALL, expects: /403/ });
  await says(page, "this site has no game server");
  await press(page, "close");
  await onScreen(page, "title");
  await page.keyboard.press("Enter");
  await onScreen(page, "playing");
});
