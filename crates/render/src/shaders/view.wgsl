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
    crowd: vec4f,  // the blend between ticks, the strength of hit flashes, and 1 to keep to whole pixels
    skins: array<HbSkin, 128>,
}

// One corner of one quad. `quads.rs` says how they are drawn.
struct HbVertex {
    @builtin(vertex_index) index: u32,
    @location(0) draw: vec3u, // its first quad's record and slot, and the costume of copies or the shift of skins
}

// An `AgentInstance` of the core crate.
struct HbAgent {
    position: vec2f, // in the world, between the last two ticks
    stride: vec2f,   // back to where it was a tick ago
    radius: f32,
    skin: u32,
    flash: f32,
}

// Whether the target holds sRGB values, not linear light. A software renderer would run both sides of a uniform's test.
override HB_IS_HUD: bool = false;

@group(0) @binding(0) var<uniform> hb_view: HbView;
@group(1) @binding(0) var hb_table: texture_2d<u32>;

// One of the `texels` that make up a quad's record. The table is 2,048 wide.
fn hb_fetch(vertex: HbVertex, texels: u32, texel: u32) -> vec4u {
    return hb_texel((vertex.draw.x + (vertex.index >> 2u)) * texels + texel);
}

fn hb_texel(at: u32) -> vec4u {
    return textureLoad(hb_table, vec2u(at & 2047u, at >> 11u), 0);
}

fn hb_agent(vertex: HbVertex) -> HbAgent {
    let record = hb_fetch(vertex, 1u, 0u);
    // Shifts that keep the sign.
    let stride = vec2f(bitcast<vec2i>(vec2u(record.z << 16u, record.z)) >> vec2u(16u)) / 32.0;
    let position = bitcast<vec2f>(record.xy) + stride * (1.0 - hb_view.crowd.x);
    return HbAgent(position, stride, f32(record.w & 65535u) / 16.0, ((record.w >> 16u) + vertex.draw.z) & 127u, hb_hit_flash(record.w >> 24u));
}

fn hb_clip(point: vec2f) -> vec4f {
    return vec4f(point * hb_view.to_clip.xy + hb_view.to_clip.zw, 0.0, 1.0);
}

fn hb_corner(vertex: HbVertex) -> vec2f {
    return vec2f(f32(vertex.index & 1u), f32((vertex.index >> 1u) & 1u)) * 2.0 - 1.0;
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
