// @ts-check
// A whole frame of Survivor's horde mode on the main thread, by stage, with one tick a frame and draw calls dropped.
import { FRAME, backend, percentile, print, withBrowser } from "./session.mjs";

/** By then the horde has reached the player. */
const WARM_FRAMES = 600;
const TIMED_FRAMES = 900;

/** The game says where its stages begin. All else is the engine's: effects, the checksum and drawing calls. */
function installStopwatch() {
  const global = /** @type {any} */ (window);
  let [stage, since] = ["engine", 0];
  global.stages = {};
  global.beginStage = (/** @type {string} */ name) => {
    const [ended, now] = [stage, performance.now()];
    global.stages[ended] = (global.stages[ended] ?? 0) + now - since;
    [stage, since] = [name, now];
    return ended;
  };
  for (const [type, method] of [["GPUQueue", "writeBuffer"], ["WebGL2RenderingContext", "bufferSubData"]]) {
    const original = global[type].prototype[method];
    global[type].prototype[method] = function (/** @type {unknown[]} */ ...input) {
      const interrupted = global.beginStage("upload");
      original.apply(this, input);
      global.beginStage(interrupted);
    };
  }
}

await withBrowser(async (open) => {
  const page = await open("?game=survivor&mode=horde&seed=1&bot", installStopwatch);
  /** @type {Record<string, number>[]} */
  const frames = await page.evaluate(async ({ count, length }) => {
    const [global, frames] = [/** @type {any} */ (window), /** @type {Record<string, number>[]} */ ([])];
    while (frames.length < count) {
      global.beginStage("engine");
      global.stages = {};
      const frame = global.crank.turn(length);
      global.beginStage("engine");
      frames.push({ ...global.stages, "all but the solver": frame - global.stages.solver, frame });
      await global.gpu.drain();
    }
    return frames;
  }, { count: WARM_FRAMES + TIMED_FRAMES, length: FRAME });
  print(Object.keys(frames[WARM_FRAMES]).map((name) => {
    const samples = frames.slice(WARM_FRAMES).map((frame) => frame[name]);
    return { name, backend, ms: percentile(samples, 50), p99_ms: percentile(samples, 99) };
  }));
});
