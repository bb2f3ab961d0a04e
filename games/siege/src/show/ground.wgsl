// Grass, with a road from the keep through each pass.
// params: the passes' bearings, a byte each, two to a number (x is negative for open ground); how plain the grid is.

fn speck(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell)) * vec2u(1597334673u, 3812015801u);
    return f32(((bits.x ^ bits.y) * 1597334673u) >> 8u) / 16777216.0;
}

fn patches(point: vec2f) -> f32 {
    let cell = floor(point);
    let along = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let upper = mix(speck(cell), speck(cell + vec2f(1.0, 0.0)), along.x);
    return mix(upper, mix(speck(cell + vec2f(0.0, 1.0)), speck(cell + 1.0), along.x), along.y);
}

fn from_road(world: vec2f, bearing: f32) -> f32 {
    let angle = bearing * 6.2831853 / 256.0;
    let way = vec2f(cos(angle), sin(angle));
    let along = max(dot(world, way), 0.0);
    let bend = sin((along - 520.0) * 0.008 + bearing) * min(abs(along - 520.0) * 0.08, 30.0);
    return length(world - way * along - vec2f(-way.y, way.x) * bend);
}

fn background(pixel: Pixel) -> vec3f {
    let world = pixel.world;
    let broad = patches(world / 230.0);
    let fine = patches(world / vec2f(34.0, 22.0));
    var color = mix(vec3f(0.075, 0.17, 0.06), vec3f(0.17, 0.25, 0.07), 0.75 * broad + 0.25 * fine);

    // Tufts and flowers, which fade out before they would shimmer.
    let plot = floor(world / 26.0);
    let luck = speck(plot);
    let offset = world - (plot + 0.25 + 0.5 * vec2f(fract(luck * 37.0), fract(luck * 91.0))) * 26.0;
    let detail = saturate(pixel.zoom * 3.0 - 0.6);
    let tuft = saturate((3.2 - length(offset * vec2f(0.8, 1.5))) * pixel.zoom) * detail;
    color = mix(color, select(color * 0.68, vec3f(0.75, 0.62, 0.5), luck > 0.975), tuft * step(0.6, luck));

    let radius = length(world);
    if pixel.params.x >= 0.0 {
        color *= mix(vec3f(1.12, 1.1, 0.9), vec3f(0.72, 0.8, 0.95), smoothstep(480.0, 900.0, radius));
        let high = floor(pixel.params.xy / 256.0);
        let low = pixel.params.xy - high * 256.0;
        var road = min(from_road(world, pixel.params.z), radius - 110.0);
        road = min(road, min(from_road(world, low.x), from_road(world, low.y)));
        road = min(road, min(from_road(world, high.x), from_road(world, high.y)));
        let earth = vec3f(0.36, 0.26, 0.13) * (0.85 + 0.25 * fine);
        color = mix(color, earth, 0.85 * (1.0 - smoothstep(14.0, 24.0, road + 14.0 * (fine - 0.5))));

        let to_line = abs(fract(world / 40.0) - 0.5) * 40.0 * pixel.zoom;
        let grid = saturate(1.0 - min(to_line.x, to_line.y)) * step(radius, 730.0);
        color += grid * pixel.params.w * 0.07;
    }
    return color;
}
