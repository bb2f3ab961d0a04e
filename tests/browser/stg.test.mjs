import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BACKENDS, PHONE, find, onScreen, picture, playFor, tapMenu, touchScreen, useSite } from "./harness.mjs";
import { data } from "./skips.mjs";

const open = useSite();
const AVATAR = "assets/vrm/cool_loops.vrm";
const isMagic = (red, green, blue) => red < 190 && green > 225 && blue > 225;
/** Her pink hair, and the avatar's red box. */
const RIDERS = {
  witch: (red, green, blue) => red > 190 && green > 120 && green < 0.85 * red && blue > 1.1 * green,
  avatar: (red, green, blue) => red > 150 && green < 0.45 * red && blue < 0.4 * red,
};

/** Does something that hands the game a file, and returns what the game then tells the player. */
async function bring(page, action) {
  const told = await page.evaluateHandle(() => ({
    message: new Promise((resolve) => {
      for (const name of ["hotarubi:loaded", "hotarubi:refused"]) {
        document.querySelector("#hotarubi").addEventListener(name, (event) => resolve(event.detail));
      }
    }),
  }));
  await action();
  return told.evaluate(({ message }) => message);
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, base64]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    return data;
  }, [name, bytes.toString("base64")]);
  return bring(page, () => page.dispatchEvent("#hotarubi", "drop", { dataTransfer }));
}

test("typing stg leads to a run that is lost and retried", async (t) => {
  const page = await open(t, "", { viewport: { width: 320, height: 180 } });
  await page.waitForSelector("#command:focus");
  await page.keyboard.type("stg\n");
  await onScreen(page, "title", "stg");
  await page.keyboard.press("Enter");
  await onScreen(page, "playing");
  await playFor(page, 0.5);
  const plain = find(await picture(page), isMagic).count;
  await page.keyboard.down("Shift");
  await playFor(page, 0.2);
  assert.ok(find(await picture(page), isMagic).count > plain + 60);
  await page.keyboard.up("Shift");
  await onScreen(page, "finished");
  assert.equal(JSON.parse(await page.getAttribute("#hotarubi", "data-report")).outcome, "lost");
  await playFor(page, 1);
  await page.keyboard.press("Enter");
  await onScreen(page, "playing");
});

for (const backend of BACKENDS) {
  test(`a dropped avatar rides in her place on ${backend}, until a cut-off one is refused`, async (t) => {
    const avatar = data(t, AVATAR);
    if (!avatar) return;
    const [page, bytes] = [await open(t, `?game=stg&backend=${backend}`), readFileSync(avatar)];
    const riders = async () => {
      await playFor(page, 0.5);
      const shown = await picture(page, { clip: { x: 0, y: 80, width: 160, height: 160 } });
      return Object.keys(RIDERS).filter((name) => find(shown, RIDERS[name]).count > 200);
    };
    assert.deepEqual(await riders(), ["witch"]);
    assert.equal(await drop(page, "mine.vrm", bytes), "Loaded mine.vrm");
    assert.deepEqual(await riders(), ["avatar"]);
    assert.match(await drop(page, "cut.vrm", bytes.subarray(0, 9000)), /^Could not load cut\.vrm: it is cut off/);
    assert.deepEqual(await riders(), ["witch"]);
  });
}

test("a phone picks an avatar, and flies as it with the shield button down", async (t) => {
  const avatar = data(t, AVATAR);
  if (!avatar) return;
  const page = await open(t, "?game=stg&seed=1", PHONE);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tapMenu(page, 270, 560)]);
  assert.equal(await bring(page, () => chooser.setFiles(avatar)), "Loaded cool_loops.vrm");
  await tapMenu(page, 270, 410);
  await onScreen(page, "playing");
  const plain = find(await picture(page), isMagic).count;
  await (await touchScreen(page)).down([303, 490]);
  await playFor(page, 0.2);
  assert.ok(find(await picture(page), isMagic).count > plain + 60);
});
