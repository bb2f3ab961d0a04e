// Writes on a page with a finger, through real touch events.
import { playFor, touchScreen } from "./harness.mjs";

const ring = (x, y, radius) =>
  Array.from({ length: 13 }, (_, step) => [x + radius * Math.sin(step * Math.PI / 6), y - radius * Math.cos(step * Math.PI / 6)]);

// Strokes in a square of 100. They are none of the game's templates.
export const PA = [[[36, 28], [30, 52], [19, 73], [8, 84]], [[55, 30], [69, 50], [84, 84]], ring(86, 22, 12)];
export const DO = [[[30, 6], [29, 50], [31, 94]], [[31, 42], [52, 49], [72, 62]], [[57, 16], [66, 30]], [[73, 10], [82, 24]]];
export const SCRIBBLE = [[[5, 10], [95, 15], [8, 50], [92, 55], [10, 90], [95, 92]]];

/**
 * Returns a function that writes strokes in the middle of the page, and resolves once the game has read them.
 * The page needs `hasTouch`. `wait` lets that many seconds of the game pass.
 */
export async function pen(page, wait = playFor) {
  const finger = await touchScreen(page);
  const { width, height } = page.viewportSize();
  const scale = Math.min(width, height) / 200;
  const place = ([x, y]) => [width / 2 + (x - 50) * scale, height / 2 + (y - 50) * scale];
  return async function write(strokes) {
    // Waiting for each event would take a slow frame, and a pause of 0.4 s ends the character.
    const sent = strokes.flatMap(([first, ...rest]) => [
      finger.down(place(first)),
      ...rest.map((point) => finger.move(place(point))),
      finger.up(),
    ]);
    await Promise.all(sent);
    await wait(page, 0.6);
  };
}
