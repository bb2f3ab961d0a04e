// Night over a rolling grid, with a banded sun between two ranges. It is dimmed behind the court.
// The params are the level's colour in sRGB, then a surge.

const HALF_COURT = vec2f(289.0, 303.0);
const HORIZON = 95.0;

fn chance(cell: vec2i) -> f32 {
    var bits = bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

fn ridge(x: f32, range: i32) -> f32 {
    let peak = i32(floor(x));
    return mix(chance(vec2i(peak, range)), chance(vec2i(peak + 1, range)), fract(x));
}

fn sky(at: vec2f, tint: vec3f, time: f32, soft: f32) -> vec3f {
    let height = HORIZON - at.y;
    var light = vec3f(0.002, 0.0015, 0.012) + tint * 0.2 * exp(-height / 60.0) + vec3f(0.012, 0.0, 0.04) * exp(-height / 170.0);

    let cell = floor(at / 30.0);
    let luck = chance(vec2i(cell));
    let star = length(at - (cell + 0.15 + 0.7 * fract(luck * vec2f(37.0, 91.0))) * 30.0);
    light += step(0.6, luck) * saturate((1.1 - star) / soft) * (0.45 + 0.35 * sin(time * 2.0 + luck * 200.0));

    let sun = length(vec2f(at.x, height - 45.0)) - 135.0;
    let band = (abs(fract(height / 17.0 + time * 0.25) - 0.5) - 0.3 + height / 430.0) * 17.0;
    let disc = saturate(0.5 - sun / soft) * saturate(0.5 + band / soft);
    light = mix(light, mix(tint * tint * 1.5, vec3f(0.1, 0.01, 0.55), smoothstep(0.0, 200.0, height)), disc);

    for (var range = 0; range < 2; range++) {
        let size = 1.0 - 0.45 * f32(range);
        let shape = 0.3 + 0.55 * ridge(at.x / 62.0, range) + 0.15 * ridge(at.x / 21.0, range + 2);
        let under = shape * size * 105.0 * smoothstep(60.0, 400.0, abs(at.x)) - height;
        let rock = vec3f(0.003, 0.002, 0.012) + tint * size * (0.05 * exp(-abs(under) / 16.0) + 0.45 * saturate((1.4 - under) / soft));
        light = mix(light, rock, saturate(0.5 + under / soft));
    }
    return light;
}

fn ground(at: vec2f, tint: vec3f, time: f32, soft: f32) -> vec3f {
    let depth = at.y - HORIZON + 14.0;
    let grid = vec2f(at.x / depth * 2.2, 620.0 / depth + time * 1.1);
    let across = depth / 2.2 / length(vec2f(1.0, at.x / depth));
    let away = abs(fract(grid) - 0.5) * vec2f(across, depth * depth / 620.0);
    let edge = min(away.x, away.y);
    let line = saturate((0.4 + depth / 330.0 - edge) / soft + 0.5) + 0.15 * exp(-edge / 5.0);
    let haze = exp(-depth / 26.0);
    return vec3f(0.003, 0.001, 0.012) + tint * (0.3 * haze + line * 0.3 * smoothstep(14.0, 120.0, depth));
}

fn background(pixel: Pixel) -> vec3f {
    let tint = pixel.params.rgb * pixel.params.rgb * (1.0 + 0.8 * pixel.params.w);
    let soft = pixel.size / pixel.zoom;
    var light: vec3f;
    if pixel.world.y < HORIZON {
        light = sky(pixel.world, tint, pixel.time, soft);
    } else {
        light = ground(pixel.world, tint, pixel.time, soft);
    }
    // The court is open at its foot, so its shade fades out there.
    let inside = step(abs(pixel.world.x), HALF_COURT.x) * step(-HALF_COURT.y, pixel.world.y);
    return light * mix(1.0, 0.16, inside * (1.0 - smoothstep(HALF_COURT.y - 10.0, HALF_COURT.y + 170.0, pixel.world.y)));
}
