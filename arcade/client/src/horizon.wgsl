// A striped sun on a horizon of hills, over a grid that rolls past. params: where the sun meets the horizon.

fn hash(cell: vec2f) -> vec3f {
    var bits = bitcast<vec2u>(vec2i(cell)).xyx * vec3u(1597334673u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ (bits.z >> 15u)) * vec3u(1597334673u, 3812015801u, 2798796415u);
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

fn ridge(x: f32) -> f32 {
    return mix(hash(vec2f(floor(x), 7.0)).x, hash(vec2f(floor(x) + 1.0, 7.0)).x, fract(x));
}

fn sky(at: vec2f, pixel: Pixel) -> vec3f {
    let height = -at.y / 300.0;
    var light = vec3f(0.002, 0.002, 0.014) + vec3f(0.11, 0.008, 0.13) * exp(-height * 4.5);
    let star = hash(floor(at / 34.0));
    let spark = saturate(1.0 - length(fract(at / 34.0) - 0.1 - 0.8 * star.xy) * 34.0 / (0.5 + star.z));
    light += spark * star.z * star.z * saturate(height) * (0.7 + 0.3 * sin(pixel.time * 2.0 + star.x * 50.0));

    let edge = length(at + vec2f(0.0, 74.0)) - 128.0;
    let stripe = (abs(fract(at.y / 15.0 - pixel.time * 0.25) - 0.5) - 0.3 * (1.0 + at.y / 130.0)) * 15.0;
    let disc = saturate(0.5 - edge / pixel.size) * saturate(0.5 + stripe / pixel.size);
    light += vec3f(0.2, 0.012, 0.09) * exp(-max(edge, 0.0) / 60.0) * 0.6;
    light = mix(light, mix(vec3f(1.0, 0.03, 0.3), vec3f(1.05, 0.72, 0.1), saturate(-at.y / 190.0)), disc);

    let hill = (58.0 * ridge(at.x / 74.0) + 17.0 * ridge(at.x / 23.0)) * smoothstep(40.0, 300.0, abs(at.x)) + at.y;
    light = mix(light, vec3f(0.004, 0.002, 0.02), saturate(0.5 + hill / pixel.size));
    return light + vec3f(0.25, 0.05, 0.7) * saturate(1.0 - abs(hill) / (0.6 + pixel.size));
}

fn floor_grid(at: vec2f, pixel: Pixel) -> vec3f {
    let drop = at.y + 9.0;
    let ground = vec2f(at.x * 1.5, 620.0) / drop + vec2f(0.0, pixel.time * 0.7);
    // How far `ground` moves in a logical pixel.
    let step = vec2f(1.5 * length(vec2f(1.0, at.x / drop)), 620.0 / drop) / drop;
    let lines = saturate(1.0 - abs(fract(ground + 0.5) - 0.5) / step / (0.6 + pixel.size)) * saturate(0.07 / step);
    let shine = exp(-abs(at.x) / (70.0 + 0.5 * at.y) - at.y / 130.0);
    let haze = vec3f(0.2, 0.015, 0.22) * exp(-at.y / 13.0) + vec3f(0.3, 0.02, 0.09) * shine * shine;
    return vec3f(0.002, 0.002, 0.013) + haze + mix(vec3f(0.01, 0.4, 0.62), vec3f(1.1, 0.2, 0.6), shine) * max(lines.x, lines.y);
}

fn background(pixel: Pixel) -> vec3f {
    let at = pixel.position - pixel.params.xy;
    if at.y < 0.0 {
        return sky(at, pixel);
    }
    return floor_grid(at, pixel);
}
