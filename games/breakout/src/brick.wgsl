// One brick. The params are its pattern, then its flash. The pattern is 0 for glass, 1 to 3 for a tough brick
// with so many hits left, 4 for a bomb and 5 for steel.

const HALF = vec2f(22.0, 11.0);

fn sprite(pixel: Pixel) -> vec4f {
    let at = pixel.local * HALF;
    let soft = pixel.size / pixel.zoom;
    let past = abs(at) - HALF + 5.0;
    let edge = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - 3.5;
    let rim = saturate((edge + 1.7) / soft + 0.5);
    let pattern = pixel.params.x;
    // A glint crosses the whole wall every few seconds.
    let glint = pow(saturate(0.5 + 0.5 * sin((pixel.world.x + pixel.world.y) * 0.006 - pixel.time * 1.4)), 60.0);

    var light = pixel.color.rgb * mix(0.34 - 0.2 * pixel.local.y + 0.3 * exp(edge * 0.45), 1.25, rim);
    if pattern > 4.5 {
        let stripe = saturate((abs(fract((at.x + at.y) / 11.0) - 0.5) - 0.25) * 8.0 / soft + 0.5);
        light = pixel.color.rgb * mix(0.1 + 0.3 * stripe, 0.8, rim);
    } else if pattern > 3.5 {
        let beat = 0.5 + 0.5 * sin(pixel.time * 7.0);
        let star = sqrt(abs(at.x) * 0.6) + sqrt(abs(at.y)) - 2.7 - 0.3 * beat;
        light = pixel.color.rgb * mix(0.04 + 0.1 * beat, 1.2, rim) + vec3f(2.4, 1.5, 0.5) * saturate(0.5 - 3.0 * star / soft);
    } else if pattern > 0.5 {
        // One stud for each hit left.
        let first = -5.5 * (pattern - 1.0);
        let stud = first + 11.0 * clamp(round((at.x - first) / 11.0), 0.0, pattern - 1.0);
        let is_stud = saturate((3.6 - abs(at.x - stud) - abs(at.y)) / soft + 0.5);
        light = pixel.color.rgb * mix(0.045 * pattern * (1.0 - 0.5 * pixel.local.y), 0.45 + 0.13 * pattern, max(rim, is_stud));
    }
    return vec4f(light * (1.0 + 0.9 * glint) + 1.5 * pixel.params.y, saturate(0.5 - edge / soft));
}
