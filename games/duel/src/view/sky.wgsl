// A red sun in a nebula, over a floor of neon. The params are where the sun stands on the horizon, then the
// surge of the last impact.

const SUN_RADIUS = 138.0;

fn speck(cell: vec2f) -> f32 {
    let grain = fract(cell.xyx * vec3f(0.1031, 0.1137, 0.0973));
    let stirred = grain + dot(grain, grain.yzx + 19.19);
    return fract((stirred.x + stirred.y) * stirred.z);
}

fn haze(at: vec2f) -> f32 {
    let cell = floor(at);
    let near = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let above = mix(speck(cell), speck(cell + vec2f(1.0, 0.0)), near.x);
    return mix(above, mix(speck(cell + vec2f(0.0, 1.0)), speck(cell + 1.0), near.x), near.y);
}

// `at` is from the foot of the sun, with y up.
fn heavens(at: vec2f, time: f32, surge: f32, soft: f32) -> vec3f {
    let drift = at * vec2f(0.0042, 0.0085) + vec2f(time * 0.02, 7.0);
    let swirl = haze(drift * 1.3 - time * 0.03);
    let cloud = 0.58 * haze(drift + swirl) + 0.29 * haze(drift * 2.7 - swirl) + 0.13 * haze(drift * 7.1 + swirl);
    let hue = mix(vec3f(0.005, 0.06, 0.2), vec3f(0.17, 0.008, 0.17), smoothstep(-380.0, 380.0, at.x + 500.0 * (swirl - 0.5)));
    var light = vec3f(0.002, 0.001, 0.012) + hue * cloud * cloud * cloud * (2.2 + 3.0 * surge);

    let cell = floor(at / 23.0);
    let star = length(at - 23.0 * (cell + 0.2 + 0.6 * vec2f(speck(cell + 3.0), speck(cell + 9.0))));
    light += step(0.8, speck(cell)) * saturate((1.0 - star) / soft + 0.3) * (0.4 + 0.3 * sin(time * 1.7 + cell.x * cell.y));

    let spoke = at - vec2f(0.0, 88.0);
    let rim = length(spoke) - SUN_RADIUS;
    light += vec3f(0.3, 0.015, 0.03) * exp(-max(rim, 0.0) / 42.0) * (0.6 + surge);
    let face = mix(vec3f(0.8, 0.1, 0.015), vec3f(0.36, 0.003, 0.03), smoothstep(-20.0, 170.0, at.y));
    // Bars of mist slide across its lower half.
    let mist = haze(vec2f(at.x / 150.0 + time * 0.12, at.y / 9.0)) - 0.45 - at.y / 260.0;
    light = mix(light, face * (1.0 + 0.6 * surge) * mix(vec3f(1.0), vec3f(0.2, 0.05, 2.0), smoothstep(0.0, 0.06, mist)), saturate(0.5 - rim / soft));

    // Two cones like Fuji's, one on each side.
    let aside = abs(abs(at.x + 20.0) - 330.0);
    let peak = min(118.0 * exp(-aside / 105.0), 92.0) * select(0.62, 1.0, at.x < -20.0) - 6.0;
    let under = peak + 5.0 * haze(vec2f(at.x / 13.0, 0.0)) - at.y;
    let rock = vec3f(0.003, 0.002, 0.014) + hue * (0.35 * exp(-abs(under) / 12.0) + 1.6 * saturate((1.3 - under) / soft));
    return mix(light, rock, saturate(0.5 + under / soft));
}

fn stage(at: vec2f, time: f32, surge: f32, soft: f32) -> vec3f {
    let depth = 16.0 - at.y;
    let tile = vec2f(2.4 * at.x, 760.0) / depth + vec2f(0.5, time * 0.7);
    let pixels = vec2f(depth * depth / 2.4 / length(vec2f(depth, at.x)), depth * depth / 760.0);
    let gaps = abs(fract(tile) - 0.5) * pixels;
    let gap = min(gaps.x, gaps.y);
    let wire = saturate((0.35 + depth / 500.0 - gap) / soft + 0.5) + 0.12 * exp(-gap / 6.0);
    let neon = mix(vec3f(0.01, 0.3, 0.55), vec3f(0.55, 0.02, 0.3), smoothstep(-1.4, 1.4, at.x / (depth + 120.0)));
    let sheen = exp(-at.x * at.x / 11000.0 - depth / 75.0) * (0.6 + 0.4 * sin(900.0 / depth + time * 2.0));
    let lines = wire * smoothstep(16.0, 130.0, depth) * (0.38 + 0.9 * surge);
    return vec3f(0.002, 0.001, 0.01) + neon * (lines + 0.5 * exp(-depth / 16.0)) + vec3f(0.3, 0.02, 0.012) * sheen;
}

fn background(pixel: Pixel) -> vec3f {
    let at = (pixel.position - pixel.params.xy) * vec2f(1.0, -1.0);
    if at.y > 0.0 {
        return heavens(at, pixel.time, pixel.params.z, pixel.size);
    }
    return stage(at, pixel.time, pixel.params.z, pixel.size);
}
