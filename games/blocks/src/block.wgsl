// One cell: a lit rim around coloured glass. The params are its extra shine, then its size in the world.

fn sprite(pixel: Pixel) -> vec4f {
    let at = pixel.local;
    let soft = 2.0 * pixel.size / (pixel.params.y * pixel.zoom);
    let past = abs(at) - 0.74;
    let edge = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - 0.2;
    let rim = saturate((edge + 0.17) / soft + 0.5);
    let shine = pixel.params.x;
    // Pure blue is too dark to see by itself, so the darker a colour is, the more white it is given.
    let dark = 1.0 - saturate(2.5 * dot(pixel.color.rgb, vec3f(0.21, 0.72, 0.07)));
    let vivid = max(pixel.color.r, max(pixel.color.g, pixel.color.b));
    let color = pixel.color.rgb * (0.85 + 0.45 * dark) + vec3f(0.02, 0.05, 0.03) * dark * vivid;
    let glass = 0.27 - 0.1 * at.y + 0.3 * exp(edge * 4.0) + 0.07 * saturate((-0.35 - at.x - at.y) / soft);
    let glint = rim * vivid * 0.22 * smoothstep(0.0, 1.7, -at.x - at.y);
    let light = color * (mix(glass, 0.9, rim) + 0.55 * shine) + glint + 0.1 * shine * shine;
    return vec4f(light, saturate(0.5 - edge / soft));
}
