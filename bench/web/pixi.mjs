// @ts-check
// The scene of `src/sprites.rs` in PixiJS, by its quickest way: a ParticleContainer in which only positions change.
import { Application, BufferImageSource, Particle, ParticleContainer, Rectangle, Texture } from "pixi.js";

const [COUNT, WIDTH, HEIGHT] = [100_000, 960, 540];

let state = 1;
/** @param {number} range */
function random(range) {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return ((state >>> 8) % (range * 256)) / 256;
}

const app = new Application();
const preference = location.search.includes("webgpu") ? "webgpu" : "webgl";
await app.init({ width: WIDTH, height: HEIGHT, preference, antialias: false, autoStart: false, eventMode: "none" });
if (app.renderer.name !== preference) throw new Error(`PixiJS chose ${app.renderer.name}`);

const resource = new Uint8Array(16).fill(255);
const texture = new Texture({ source: new BufferImageSource({ resource, width: 2, height: 2, scaleMode: "nearest" }) });
const velocities = new Float32Array(2 * COUNT);
const particles = Array.from({ length: COUNT }, (_, index) => {
  const particle = new Particle({ texture, x: random(WIDTH), y: random(HEIGHT), anchorX: 0.5, anchorY: 0.5 });
  velocities.set([random(6) - 3, random(6) - 3], 2 * index);
  return particle;
});
const dynamicProperties = { position: true, vertex: false, rotation: false, uvs: false, color: false };
const container = new ParticleContainer({ texture, particles, dynamicProperties, boundsArea: new Rectangle(0, 0, WIDTH, HEIGHT) });
container.update();
app.stage.addChild(container);

function move() {
  for (let index = 0; index < COUNT; index++) {
    const particle = particles[index];
    const x = (particle.x += velocities[2 * index]);
    const y = (particle.y += velocities[2 * index + 1]);
    if (x < 0 || x > WIDTH) velocities[2 * index] *= -1;
    if (y < 0 || y > HEIGHT) velocities[2 * index + 1] *= -1;
  }
}

let last = 0;
/** @param {number} now */
function frame(now) {
  if (now > last) move();
  last = now;
  app.render();
  app.canvas.dataset.ready ??= "";
  requestAnimationFrame(frame);
}
document.body.append(app.canvas);
requestAnimationFrame(frame);
