// A dark board lit by the snake and its food, among drifting contour lines.
// The params are the head's place, then the food's.

const CELL = 25.0;
const HALF_BOARD = 250.0;

fn land(at: vec2f, time: f32) -> f32 {
    let bent = at + 0.55 * sin(at.yx * 1.3 + vec2f(0.21, -0.17) * time);
    return sin(bent.x * 1.1 + 0.13 * time) + sin(bent.y * 1.4 - 0.11 * time) + 0.6 * sin(bent.x * 1.9 + bent.y * 2.3);
}

fn contours(pixel: Pixel) -> vec3f {
    let at = pixel.world / 170.0;
    let height = land(at, pixel.time);
    let slope = vec2f(land(at + vec2f(0.01, 0.0), pixel.time), land(at + vec2f(0.0, 0.01), pixel.time)) - height;
    let level = height * 3.0 - pixel.time * 0.25;
    // In pixels, so that lines are as thick on a plain as on a cliff.
    let away = abs(fract(level) - 0.5) / (length(slope) * 3.0 / 1.7 + 0.002);
    let line = saturate((0.8 - away) / pixel.size + 0.5) + 0.3 * exp(-away * 0.25);
    let tint = mix(vec3f(0.03, 0.04, 0.42), vec3f(0.0, 0.42, 0.2), smoothstep(-1.6, 1.8, height));
    let surge = pow(saturate(0.5 + 0.5 * sin(length(at) * 2.5 - pixel.time * 1.3)), 4.0);
    return vec3f(0.001, 0.003, 0.008) + tint * (0.025 + line * (0.13 + 0.4 * surge));
}

fn lamp(offset: vec2f, reach: f32) -> f32 {
    let spread = 1.0 + dot(offset, offset) / (reach * reach);
    return 1.0 / (spread * spread);
}

fn background(pixel: Pixel) -> vec3f {
    let outside = max(abs(pixel.world.x), abs(pixel.world.y)) - HALF_BOARD;
    if outside > 3.0 {
        return contours(pixel) * smoothstep(-10.0, 60.0, outside);
    }
    let cell = floor(pixel.world / CELL);
    let middle = (cell + 0.5) * CELL;
    let edge = length(max(abs(pixel.world - middle) - 8.5, vec2f(0.0))) - 3.0;
    let tile = saturate(0.5 - edge / pixel.size) * step(outside, 0.0);
    let checker = 1.0 + 1.1 * fract((cell.x + cell.y) * 0.5);
    // The food's row and column glow faintly, to help in lining up.
    let lane = step(min(abs(middle.x - pixel.params.z), abs(middle.y - pixel.params.w)), 1.0);
    let light = vec3f(0.0022, 0.0055, 0.011) * checker
        + vec3f(0.01, 0.085, 0.035) * lamp(middle - pixel.params.xy, 70.0)
        + vec3f(0.11, 0.006, 0.05) * (lamp(middle - pixel.params.zw, 48.0) + 0.045 * lane);
    return light * (0.25 + 0.75 * tile);
}
