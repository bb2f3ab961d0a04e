// A night marsh: a hex lattice that the firefly lights, mist, and far-off fireflies.
// params: the player's place in the world, the reach of its light, and how near the Titan is (0 to 1).

fn hash(cell: vec2f) -> vec3f {
    var bits = bitcast<vec2u>(vec2i(cell)).xyx * vec3u(1597334673u, 3812015801u, 2798796415u);
    bits = (bits.x ^ bits.y ^ (bits.z >> 15u)) * vec3u(1597334673u, 3812015801u, 2798796415u);
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

// The distance to the nearest edge of a lattice of hexagons one unit wide.
fn hex_edge(point: vec2f) -> f32 {
    let span = vec2f(1.0, 1.7320508);
    let first = (fract(point / span) - 0.5) * span;
    let second = (fract(point / span + 0.5) - 0.5) * span;
    let inside = abs(select(second, first, dot(first, first) < dot(second, second)));
    return 0.5 - max(inside.x, dot(inside, span * 0.5));
}

fn background(pixel: Pixel) -> vec3f {
    let world = pixel.world;
    let reach = length(world - pixel.params.xy) / pixel.params.z;
    let lamp = 1.0 / (1.0 + 3.0 * reach * reach);
    let drift = world * 0.0023 + pixel.time * 0.04;
    let mist = 0.5 + 0.25 * (sin(drift.x + 1.7 * sin(drift.y * 1.3)) + sin(drift.y * 0.8 + 1.3 * sin(drift.x * 1.9)));
    let night = mix(vec3f(0.002, 0.003, 0.013), vec3f(0.009, 0.005, 0.03), mist);
    var light = mix(night, night.brg * vec3f(0.8, 0.3, 2.0), pixel.params.w) + vec3f(0.004, 0.022, 0.02) * lamp * lamp;

    let cell = select(84.0, 336.0, pixel.zoom < 0.3);
    let line = saturate(1.0 - hex_edge(world / cell) * cell * pixel.zoom / (0.5 + pixel.size));
    light += line * (vec3f(0.006, 0.01, 0.036) + vec3f(0.015, 0.11, 0.085) * lamp * lamp);

    // Further off than the ground, so they slide by more slowly.
    let far = (pixel.position + (world * pixel.zoom - pixel.position) * 0.45) / 110.0;
    let seed = hash(floor(far));
    let beat = pixel.time * (0.6 + seed.z) + seed.x * 40.0;
    let spot = fract(far) - 0.25 - 0.5 * seed.xy - 0.1 * vec2f(sin(beat * 0.7), cos(beat * 0.5));
    let near = saturate(1.0 - length(spot) * 11.0);
    return light + vec3f(0.1, 0.2, 0.05) * near * near * near * near * saturate(sin(beat));
}
