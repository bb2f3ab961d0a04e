// The page's side of `hotarubi run`: it shows how the build stands, and reloads for a new one.

/** @typedef {{ version: string, state: "building" | "ready" | "failed", error: string }} Status */

const POLL_MS = 150;
const { version } = /** @type {HTMLElement} */ (document.getElementById("hotarubi-editing")).dataset;
const note = document.body.appendChild(document.createElement("pre"));
note.id = "hotarubi-build";
note.style.cssText = `position: fixed; top: 0; right: 0; z-index: 2147483647; box-sizing: border-box; max-width: 100%;
  max-height: 100%; margin: 0; overflow: auto; padding: 12px 16px; white-space: pre-wrap;
  font: 14px/1.5 ui-monospace, monospace; color: #fde68a; background: #120d24f2;`;

const { gpu } = /** @type {{ gpu?: { requestAdapter(): Promise<unknown> } }} */ (navigator);
const wantsWebGl2 = new URLSearchParams(location.search).get("backend") === "webgl2" || !(await gpu?.requestAdapter());

for (;;) {
  /** @type {Status | undefined} */
  const status = await fetch(wantsWebGl2 ? "status.json?webgl2" : "status.json")
    .then((response) => response.json())
    .catch(() => undefined);
  if (status?.version && status.version !== version) break;
  if (status) {
    const building = version ? "Building…" : "Building. The first time takes a few minutes: the terminal shows how far it is.";
    const text = status.state === "building" ? building : status.error;
    if (note.textContent !== text) note.textContent = text;
  }
  note.hidden = !note.textContent;
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
dispatchEvent(new Event("hotarubi:carry"));
location.reload();
