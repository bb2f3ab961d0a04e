import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, STILLS, difference, errorOn, find, nativeShot, picture, playFor, useSite } from "./harness.mjs";

const open = useSite();
const STILL = "?game=survivor&seed=1&bot&ticks=600&shot";
/** Out of 255. The next tick's picture is further off than this, as the first test checks. */
const TOLERANCE = 0.6;

const native = (game, ticks) => nativeShot(process.env.HOTARUBI_ARCADE, [game], ticks);

test("the tolerance tells one tick from the next", () => {
  assert.ok(difference(native("survivor", 4320).shot, native("survivor", 4321).shot) > TOLERANCE);
});

for (const [game, ticks] of STILLS) {
  test(`both backends draw what native draws in ${game}`, async (t) => {
    const { report, shot } = native(game, ticks);
    for (const backend of BACKENDS) {
      const viewport = { width: shot.width, height: shot.height };
      const page = await open(t, `?game=${game}&seed=1&bot&ticks=${ticks}&shot&backend=${backend}`, { viewport });
      assert.equal(await page.getAttribute("#hotarubi", "data-report"), report);
      const apart = difference(await picture(page), shot);
      t.diagnostic(`${backend} is ${apart.toFixed(3)} of 255 from native`);
      assert.ok(apart < TOLERANCE, `${backend}: ${apart}`);
      await page.close();
    }
  });
}

const BREAKS = {
  "gives no device": () => (window.GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no device"))),
  "takes the canvas and then throws": () => (window.GPUCanvasContext.prototype.configure = () => JSON.parse("broken")),
  "takes the canvas and then loses every device": () => {
    const { configure } = window.GPUCanvasContext.prototype;
    window.GPUCanvasContext.prototype.configure = function (settings) {
      configure.call(this, settings);
      settings.device.destroy();
    };
  },
};

for (const [how, init] of Object.entries(BREAKS)) {
  test(`WebGL2 takes over when WebGPU ${how}`, async (t) => {
    const page = await open(t, STILL, { init, fails: true });
    await page.waitForSelector('#hotarubi[data-backend="webgl2"][data-ready], #hotarubi-error:not([hidden])');
    assert.deepEqual([await page.textContent("#hotarubi-error"), await page.locator("canvas").count()], ["", 1]);
    assert.ok(find(await picture(page), (_, green) => green > 200).count > 100);
  });
}

test("with no backend at all, the page says so", async (t) => {
  const init = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const page = await open(t, STILL, { init, fails: true });
  assert.match(await errorOn(page), /needs WebGPU or WebGL2/);
});

test("WebGPU starts where the browser does not know a limit, as Firefox before 151 does not", async (t) => {
  const init = () => {
    const { requestDevice } = GPUAdapter.prototype;
    delete GPUSupportedLimits.prototype.maxStorageBuffersInVertexStage;
    GPUAdapter.prototype.requestDevice = function (wanted) {
      if ("maxStorageBuffersInVertexStage" in wanted.requiredLimits) throw new Error("not recognized");
      return requestDevice.call(this, wanted);
    };
  };
  const page = await open(t, "?game=snake", { init });
  assert.equal(await page.getAttribute("#hotarubi", "data-backend"), "webgpu");
});

const LOSE = {
  webgpu: () => window.device.destroy(),
  webgl2: async () => {
    const extension = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    await new Promise((resolve) => setTimeout(resolve, 300));
    extension.restoreContext();
  },
};

for (const backend of BACKENDS) {
  test(`the same picture returns after ${backend} loses its device twice`, async (t) => {
    const init = () => {
      const { requestDevice } = window.GPUAdapter.prototype;
      window.GPUAdapter.prototype.requestDevice = async function (...options) {
        return (window.device = await requestDevice.apply(this, options));
      };
    };
    const page = await open(t, `${STILL}&backend=${backend}`, { init });
    await playFor(page, 1.2);
    const first = await picture(page);
    for (let loss = 0; loss < 2; loss++) {
      await page.evaluate(LOSE[backend]);
      await playFor(page, 3);
      assert.ok(difference(await picture(page), first) < 0.05);
    }
  });
}

for (const backend of BACKENDS) {
  test(`a canvas of no size, of a pixel or past the texture limit makes no error on ${backend}`, async (t) => {
    const page = await open(t, `${STILL}&backend=${backend}`, { deviceScaleFactor: 1.25 });
    const first = await picture(page);
    for (const [width, height] of [["0px", "0px"], ["1px", "1px"], ["40000px", "20px"], ["100%", "100%"]]) {
      await page.evaluate((size) => Object.assign(document.querySelector("canvas").style, size), { width, height });
      await playFor(page, 0.3);
      const pixels = await page.getAttribute("#hotarubi", "width");
      await playFor(page, 0.3);
      assert.ok(pixels === (await page.getAttribute("#hotarubi", "width")) && pixels <= 32_768, `${pixels} for ${width}`);
    }
    assert.equal(await page.getAttribute("#hotarubi", "width"), "600");
    assert.ok(difference(await picture(page), first) < 0.05);
  });
}

test("WebGL2 asks for the fast GPU, and for the first provoking vertex where it is offered, and again after it loses its context", async (t) => {
  const init = () => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    window.asked = [];
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
      return { provokingVertexWEBGL: (convention) => window.asked.push(convention) };
    };
  };
  const page = await open(t, `${STILL}&backend=webgl2`, { init });
  await page.evaluate(LOSE.webgl2);
  await page.waitForFunction(() => window.asked.length > 1);
  assert.deepEqual(await page.evaluate(() => window.asked), [0x8e4d, 0x8e4d]);
  const attributes = await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getContextAttributes());
  assert.deepEqual([attributes.powerPreference, attributes.antialias], ["high-performance", false]);
});
