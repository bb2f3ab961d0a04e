// From the HDR scene to the screen: bloom, colour fringes, tone mapping, vignette and scanlines.

struct Look {
    flash: vec4f,
    bloom: f32,
    tone_mapping: f32,
    aberration: f32,
    vignette: f32,
    scanlines: f32,
    // The height of the picture, in pixels.
    height: f32,
    unused: vec2f,
}

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(1) @binding(1) var bloom: texture_2d<f32>;

// Light starts to bloom at the first level, and does so fully from the second.
const KNEE = vec2f(0.25, 1.4);
// Each layer of bloom is mixed with this much of all the wider ones.
const SPREAD = 0.6;
// A pile of lights can pass what a half float holds, and infinity would come out black.
const BRIGHTEST = 60000.0;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Point {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Point(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn tap(uv: vec2f) -> vec3f {
    return min(textureSampleLevel(source, smooth_sampler, uv, 0.0).rgb, vec3f(BRIGHTEST));
}

// The mean of four taps on the diagonals, `texels` away on each axis.
fn around(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return (tap(uv + step) + tap(uv - step) + tap(uv + other) + tap(uv - other)) * 0.25;
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

@fragment
fn extract(point: Point) -> @location(0) vec4f {
    // The cap keeps a pile of sparks from flooding the screen.
    let light = clamp(tap(point.uv), vec3f(0.0), vec3f(12.0));
    return vec4f(light * smoothstep(KNEE.x, KNEE.y, peak(light)), 1.0);
}

@fragment
fn shrink(point: Point) -> @location(0) vec4f {
    return vec4f(around(point.uv, 0.9), 1.0);
}

@fragment
fn grow(point: Point) -> @location(0) vec4f {
    return vec4f(around(point.uv, 0.7), 1.0) * SPREAD;
}

@fragment
fn compose(point: Point) -> @location(0) vec4f {
    let outward = point.uv - 0.5;
    let edge = dot(outward, outward) * 2.0;
    let fringe = outward * edge * look.aberration * 0.003;
    var light = tap(point.uv);
    if look.aberration != 0.0 {
        light = vec3f(tap(point.uv - fringe).r, light.g, tap(point.uv + fringe).b);
    }
    if look.bloom != 0.0 {
        light += textureSampleLevel(bloom, smooth_sampler, point.uv, 0.0).rgb * look.bloom * 0.8;
    }
    light += look.flash.rgb * look.flash.rgb * look.flash.a;

    // Colours that the screen can show are left alone. Brighter ones keep their hue, and burn toward white.
    let excess = max(peak(light), 1.0);
    let burn = (excess - 1.0) * 0.16 * look.tone_mapping;
    light = mix(max(light, vec3f(0.0)) / excess, vec3f(1.0), burn / (1.0 + burn));

    light *= saturate(1.0 - 0.62 * look.vignette * edge * sqrt(edge));
    // About 270 lines, each a whole number of pixels high, so that they cannot beat against the display's.
    let pitch = max(round(look.height / 270.0), 2.0);
    let line = 0.5 + 0.5 * cos(floor(point.uv.y * look.height) / pitch * 6.2831853);
    light *= saturate(1.0 - 0.45 * look.scanlines * line);

    let encoded = select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
    // Half a step of dither hides the bands in dark gradients.
    let dither = fract(dot(floor(point.uv * look.height * vec2f(1.7, 1.0)), vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(encoded + dither * (0.9 / 255.0), 1.0);
}
