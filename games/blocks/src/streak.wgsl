// The wake of a hard drop, which is brightest at its foot.

fn sprite(pixel: Pixel) -> vec4f {
    let down = 0.5 + 0.5 * pixel.local.y;
    return vec4f(pixel.color.rgb + 0.1, pixel.color.a * down * down * down);
}
