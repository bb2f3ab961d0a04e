// Seeded random input, focus changes and resizes, for a minute of each game's play or HOTARUBI_SOAK_MINUTES.
// The page's clock is turned by hand, six ticks a frame, and one frame in fifty is rasterised.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, assertFlat, memoryOf, turn, useSite, watchMemory } from "./harness.mjs";

const open = useSite();
const MINUTES = Number(process.env.HOTARUBI_SOAK_MINUTES ?? 1);

/** The engine draws its seeds from `Math.random`. */
const init = `(${watchMemory})(); Math.random = () => 0.25;`;

/** Plays until the game has been in play for a minute. Gives the frames that were spent on each screen. */
async function monkey([game, seed]) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const USUAL = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "KeyZ", "KeyX", "KeyC", "KeyQ", "KeyE", "ShiftLeft"];
  const RARE = ["Enter", "Escape", "KeyP", "KeyR", "KeyM", "KeyF", "Backspace", "Tab", "MetaLeft", "Digit1"];
  const [canvas, screens] = [document.querySelector("canvas"), {}];
  const key = (type, code) => canvas.dispatchEvent(new KeyboardEvent(type, { code, repeat: random() < 0.05, bubbles: true }));
  const tap = (code) => ["keydown", "keyup"].forEach((type) => canvas.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true })));
  const point = () => {
    const [pointerType, { width, height }] = [pick(["mouse", "touch"]), canvas.getBoundingClientRect()];
    const facts = { pointerType, pointerId: pick([1, 2, 3]), buttons: pick([0, 1, 1, 2]), clientX: random() * width, clientY: random() * height };
    canvas.dispatchEvent(new PointerEvent(`pointer${pick(["down", "move", "move", "move", "up", "up", "cancel"])}`, facts));
  };
  const plug = () => {
    const pad = { connected: true, axes: [2 * random() - 1, 2 * random() - 1], buttons: Array.from({ length: 16 }, () => ({ pressed: random() < 0.05 })) };
    navigator.getGamepads = pick([() => [], () => [pad], () => [null, pad]]);
  };
  const SIZES = [[160, 90], [90, 160], [201, 67], [128, 128], [1, 1], [0, 0]];
  const ACTS = [
    [1.5, () => key(pick(["keydown", "keyup"]), pick(USUAL))],
    [1.5, point],
    [0.1, plug],
    [0.05, () => canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 400 * random() - 200 }))],
    [0.03, () => tap(pick(RARE))],
    [0.01, () => dispatchEvent(new Event("blur"))],
    [0.005, () => document.dispatchEvent(new Event("visibilitychange"))],
    [0.02, () => ([canvas.style.width, canvas.style.height] = pick(SIZES).map((side) => `${side}px`))],
  ];
  for (let frame = 0; (screens.playing ?? 0) < 600; frame++) {
    const { screen, game: shown } = canvas.dataset;
    if (frame > 30_000 || !document.querySelector("#hotarubi-error").hidden) break;
    screens[screen] = (screens[screen] ?? 0) + 1;
    for (const [rate, act] of ACTS) for (let left = rate; left > 0; left--) if (random() < left) act();
    // Left to chance, it would spend its hour in the menus.
    if (shown !== game) {
      history.replaceState(null, "", `?game=${game}`);
      dispatchEvent(new PopStateEvent("popstate"));
    } else if (screen !== "playing" && random() < 0.3) {
      tap(["title", "finished"].includes(screen) ? "Enter" : "Escape");
    }
    window.gpu.skipsDraws = frame % 50 > 0;
    window.crank.turn(100);
    await (frame % 10 === 0 ? window.gpu.drain() : undefined);
  }
  return screens;
}

for (const game of GAMES) {
  test(`${game} takes ${MINUTES} min of random play with no panic and flat memory`, async (t) => {
    // The site has no game server, and says so.
    const page = await open(t, `?game=${game}`, { crank: true, init, viewport: { width: 202, height: 160 }, expects: /403/ });
    const frames = {};
    const play = async (first, count) => {
      for (let minute = first; minute < first + count; minute++) {
        const screens = await page.evaluate(monkey, [game, 1 + minute]);
        assert.deepEqual([await page.textContent("#hotarubi-error"), screens.playing], ["", 600]);
        for (const [screen, count] of Object.entries(screens)) frames[screen] = (frames[screen] ?? 0) + count;
      }
      return memoryOf(page);
    };
    // Memory is a high-water mark, so it is first given time to settle. It peaks as one scene replaces another.
    for (const query of Array(3).fill(["?", `?game=${game}`]).flat()) {
      await page.evaluate((query) => (history.replaceState(null, "", query), dispatchEvent(new PopStateEvent("popstate"))), query);
      await turn(page, 2);
    }
    const warming = Math.max(5, Math.ceil(MINUTES / 6));
    const [warm, last] = [await play(0, warming), await play(warming, MINUTES)];
    t.diagnostic(`frames: ${JSON.stringify(frames)}`);
    assertFlat(t, warm, last);
  });
}
