// The real server, and the online panel.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PHONE, onScreen, rest, tapMenu } from "./harness.mjs";

export const SMALL = { ...PHONE, viewport: { width: 252, height: 448 } };

/** The Worker on a local workerd, which says its port in JSON. */
async function startWorker(data) {
  const flags = ["serve", "--control-fd=1", `${process.env.HOTARUBI_WORKER}/config.capnp`, `-dsite=${process.env.HOTARUBI_SITE}`, `-ddata=${data}`];
  const child = spawn(process.env.HOTARUBI_WORKERD, flags, { stdio: ["ignore", "pipe", "inherit"] });
  return [child, `http://127.0.0.1:${JSON.parse(await once(child.stdout, "data")).port}/`];
}

async function startNative(data, port) {
  const child = spawn(process.env.HOTARUBI_SERVER, ["--eager-checks", `--port=${port}`, "--site", process.env.HOTARUBI_SITE, "--data", data], { stdio: ["ignore", "pipe", "inherit"] });
  return [child, String(await once(child.stdout, "data")).trim()];
}

/** The native one can be stopped, and started again on the same port with the same database. */
export async function serve(t, host = "native") {
  const data = mkdtempSync(join(tmpdir(), "hotarubi-"));
  let child;
  const server = {
    async start() {
      const port = server.site ? new URL(server.site).port : 0;
      [child, server.site] = await (host === "native" ? startNative(data, port) : startWorker(data));
    },
    async stop() {
      if (child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
    },
    hang: () => child.kill("SIGSTOP"),
  };
  t.after(async () => {
    await server.stop();
    rmSync(data, { recursive: true });
  });
  await server.start();
  return server;
}

export const button = (page, action) => page.locator(`#online button[data-do="${action}"]:visible`);
export const shows = (page, ...facts) =>
  page.waitForSelector(`#online-panel${facts.map((fact) => `[data-facts~="${fact}"]`).join("")}`, { state: "attached" });
export const says = (page, text) => page.locator("#online [role=alert]").getByText(text).waitFor();

export async function press(page, action) {
  await button(page, action).waitFor();
  await rest(page);
  await button(page, action).tap();
}

export async function goOnline(page) {
  await onScreen(page, "title", "duel");
  assert.equal(await page.locator("#online .banner:visible").count(), 0);
  await page.evaluate(() => addEventListener("click", () => (window.wasClicked = true)));
  await tapMenu(page, 270, 536);
  await shows(page, "open", "home");
  // On a slow phone, it would land on the panel's own button.
  assert.equal(await page.evaluate(() => window.wasClicked), undefined);
}

export async function register(page, name) {
  await page.fill("#online-name", name);
  await page.press("#online-name", "Enter");
}
