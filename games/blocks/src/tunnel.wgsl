// A flight down a square shaft of neon frames and lit panels.
// The params are its colour in sRGB, then a surge from 0 to 1.

const SCALE = 300.0;

fn chance(cell: vec2i) -> f32 {
    var bits = u32(cell.x) * 0x9e3779b1u + u32(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

fn background(pixel: Pixel) -> vec3f {
    let tint = pow(pixel.params.rgb, vec3f(3.0));
    let other = mix(tint, tint.gbr, 0.55);
    let surge = pixel.params.w;
    let roll = 0.785 + 0.2 * sin(pixel.time * 0.11);
    let offset = (pixel.position - pixel.screen * 0.5) / SCALE;
    let at = vec2f(offset.x * cos(roll) - offset.y * sin(roll), offset.x * sin(roll) + offset.y * cos(roll));
    let near = max(max(abs(at.x), abs(at.y)), 0.02);
    let is_side = abs(at.x) > abs(at.y);
    let wall = select(select(0, 1, at.y > 0.0), select(2, 3, at.x > 0.0), is_side);

    // Across the wall and along the shaft, in panels; then how far the nearest seams are, in pixels.
    let panel = vec2f(select(at.x, at.y, is_side) / near * 6.0, 9.0 / near + pixel.time * 1.1);
    let pixels_a_panel = vec2f(near / 6.0, near * near / 9.0) * SCALE;
    let seams = (0.5 - abs(fract(panel) - 0.5)) * pixels_a_panel;
    let edge = min(seams.x, seams.y);
    var light = tint * (0.012 + 0.06 * saturate((0.5 - edge) / pixel.size + 0.5));

    let luck = chance(vec2i(floor(panel)) + vec2i(8 + 16 * wall, 0));
    let lit = smoothstep(0.8 - 0.45 * surge, 0.95, luck) * (0.65 + 0.35 * sin(pixel.time * 1.3 + luck * 90.0));
    let inset = edge - 3.5 * near;
    let face = saturate(inset / pixel.size + 0.5) * (0.07 + 0.75 * exp(-abs(inset) * 0.55));
    light += mix(tint, other, step(0.55, fract(luck * 17.0))) * face * lit;

    // Every third seam is a tube.
    let tube = abs(fract(panel.y / 3.0 + 0.5) - 0.5) * 3.0 * pixels_a_panel.y;
    let glow = saturate((1.1 * near - tube) / pixel.size + 0.5) + 0.22 * exp(-tube / (7.0 * near));
    light += mix(tint, other, 0.5 + 0.5 * sin(round(panel.y / 3.0) * 2.0)) * glow * 0.6;

    // The far end is dark, so that nothing moves behind the well.
    let fog = smoothstep(0.25, 1.2, near) * smoothstep(0.3, 1.3, length(offset));
    return vec3f(0.002, 0.0015, 0.007) + light * fog * (1.0 + 1.5 * surge);
}
