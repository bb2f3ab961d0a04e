// A flight down a square shaft of lit panels. The params are its colour in sRGB, then a surge from 0 to 1.

fn chance(cell: vec2i) -> f32 {
    var bits = u32(cell.x) * 0x9e3779b1u + u32(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

fn background(pixel: Pixel) -> vec3f {
    let tint = pixel.params.rgb * pixel.params.rgb;
    let surge = pixel.params.w;
    let roll = 0.785 + 0.25 * sin(pixel.time * 0.11);
    let offset = (pixel.position - pixel.screen * 0.5) / 300.0;
    let at = vec2f(offset.x * cos(roll) - offset.y * sin(roll), offset.x * sin(roll) + offset.y * cos(roll));
    let near = max(max(abs(at.x), abs(at.y)), 0.02);
    let is_side = abs(at.x) > abs(at.y);
    let wall = select(select(0, 1, at.y > 0.0), select(2, 3, at.x > 0.0), is_side);

    // Across the wall, and along the shaft, in panels.
    let panel = vec2f(select(at.x, at.y, is_side) / near * 4.0, 5.0 / near + pixel.time * 0.8);
    let pixels = (0.5 - abs(fract(panel) - 0.5)) * vec2f(near / 4.0, near * near / 5.0) * 300.0;
    let edge = min(pixels.x, pixels.y);
    let luck = chance(vec2i(floor(panel)) + vec2i(8 + 16 * wall, 0));
    let lit = smoothstep(0.72 - 0.4 * surge, 1.0, luck) * (0.6 + 0.4 * sin(pixel.time * 1.3 + luck * 90.0));
    let color = mix(tint, tint.brg * 0.7 + tint * 0.3, step(0.6, fract(luck * 17.0)));

    let seam = saturate((0.7 - edge) / pixel.size + 0.5);
    let face = saturate((edge - 3.0 * near) / pixel.size) * (0.35 + exp(-(edge - 3.0 * near) * 0.25) * step(3.0 * near, edge));
    let ring = pow(0.5 + 0.5 * sin(2.2 / near + pixel.time * 1.6), 8.0);
    let light = tint * (0.006 + seam * (0.05 + 0.2 * ring + 0.3 * surge)) + color * face * lit * (0.24 + 0.4 * surge);
    // The far end is dark, which keeps the figures beside the well readable.
    return vec3f(0.002, 0.0015, 0.007) + light * (0.06 + 0.94 * smoothstep(0.55, 1.5, length(offset))) * smoothstep(0.1, 0.5, near);
}
