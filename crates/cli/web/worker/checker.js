// Plays recordings for the boards, one at a time, in a second instance of the module. A game that panics there leaves
// the rooms' memory alone, and the thread is given back between slices, since rooms may share it.

/**
 * @typedef {object} Checking
 * @property {() => string | undefined} wanted
 * @property {(path: string, bytes: Uint8Array | undefined) => void} give
 * @property {(ticks: number) => string | undefined} advance
 */
/**
 * @typedef {object} Bindings
 * @property {new (games: unknown, recording: Uint8Array) => Checking} Checking
 * @property {() => unknown} hotarubi_games
 * @property {() => void} __wbg_reset_state
 */
/** @typedef {{ fetch: typeof fetch }} Assets */

// A slice aims at this many milliseconds. On Cloudflare the clock may stand still through one, so it is also short in ticks.
const SLICE_MS = 4;
const MAX_SLICE_TICKS = 120;

/**
 * Gives the verdict, or nothing if the game failed.
 * @param {Bindings} bindings @param {Uint8Array} recording @param {Assets} assets
 */
async function play(bindings, recording, assets) {
  try {
    const checking = new bindings.Checking(bindings.hotarubi_games(), recording);
    for (let path = checking.wanted(); path !== undefined; path = checking.wanted()) {
      const file = await assets.fetch(`https://site/${path.split("/").map(encodeURIComponent).join("/")}`).catch(() => undefined);
      checking.give(path, file?.ok ? new Uint8Array(await file.arrayBuffer()) : undefined);
    }
    for (let ticks = 1; ; ) {
      const began = Date.now();
      const verdict = checking.advance(ticks);
      if (verdict !== undefined) return verdict;
      await new Promise((resume) => setTimeout(resume, 1));
      ticks = Date.now() - began > SLICE_MS ? Math.ceil(ticks / 2) : Math.min(2 * ticks, MAX_SLICE_TICKS);
    }
  } catch (error) {
    console.error("a game failed while its recording was played:", error);
    return undefined;
  } finally {
    // A module's memory never shrinks, so each game gets a new one.
    bindings.__wbg_reset_state();
  }
}

/** @param {Bindings} bindings @param {Assets} assets */
export function checker(bindings, assets) {
  /** @type {Promise<string | undefined>} */
  let last = Promise.resolve(undefined);
  return (/** @type {Uint8Array} */ recording) => (last = last.then(() => play(bindings, recording, assets)));
}
