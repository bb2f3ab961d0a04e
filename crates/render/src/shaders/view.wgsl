// What every draw knows. A game's own shader is compiled with this file, so its names carry a prefix.

struct HbSkin {
    color: vec4f,
    shape: vec4f,  // points (0 for a circle), inner radius over outer, glow, eyes
    camera: vec4f, // centre, zoom, whether agents turn
    facing: vec4f,
}

struct HbView {
    to_clip: vec4f, // scale and offset, from logical pixels
    screen: vec2f,
    pixel: f32, // one pixel of the target, in logical pixels
    time: f32,
    camera: vec3f, // centre and zoom
    is_hud: f32,   // 1 where the target holds sRGB values, not linear light
    crowd: vec4f,  // the blend between ticks, the strength of hit flashes, and 1 to keep to whole pixels
    skins: array<HbSkin, 32>,
}

@group(0) @binding(0) var<uniform> hb_view: HbView;

fn hb_clip(point: vec2f) -> vec4f {
    return vec4f(point * hb_view.to_clip.xy + hb_view.to_clip.zw, 0.0, 1.0);
}

fn hb_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn hb_turn(point: vec2f, heading: vec2f) -> vec2f {
    return point.x * heading + point.y * vec2f(-heading.y, heading.x);
}

fn hb_linear(srgb: vec3f) -> vec3f {
    let color = max(srgb, vec3f(0.0));
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn hb_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// How white an agent is, this many ticks after a hit. It lasts 80 ms.
fn hb_hit_flash(ticks: u32) -> f32 {
    return saturate(1.0 - max(f32(ticks) - 1.0 + hb_view.crowd.x, 0.0) / 4.8) * hb_view.crowd.y;
}

// The signed distance to a star with a point on the x axis.
fn hb_star(at: vec2f, radius: f32, points: f32, notch: f32) -> f32 {
    let sector = 3.14159265 / points;
    let angle = abs(fract(atan2(at.y, at.x + 1e-6) / (2.0 * sector) + 0.5) - 0.5) * 2.0 * sector;
    let folded = length(at) * vec2f(cos(angle), sin(angle)) - vec2f(radius, 0.0);
    let edge = radius * (notch * vec2f(cos(sector), sin(sector)) - vec2f(1.0, 0.0));
    let offset = folded - edge * saturate(dot(folded, edge) / dot(edge, edge));
    return length(offset) * sign(folded.x * edge.y - folded.y * edge.x);
}
