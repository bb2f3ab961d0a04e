// Places one `Instance` of the core crate. The kinds are those of its `Kind`.

const HB_BOX = 0u;
const HB_STAR = 1u;
const HB_SPARK = 2u;
const HB_BEAM = 3u;
const HB_SHOCKWAVE = 4u;
const HB_LIGHT = 5u;
const HB_GLYPH = 6u;
const HB_ADDITIVE = 256u;

struct HbQuad {
    @builtin(position) clip: vec4f,
    @location(0) at: vec4f, // from the shape's centre along its own axes, then on the screen
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) params: vec4f,
    @location(3) @interpolate(flat) size: vec4f, // half size, halo, stroke
    @location(4) @interpolate(flat) glow: f32,
    @location(5) @interpolate(flat) kind: u32,
}

@vertex
fn hb_vertex(vertex: HbVertex) -> HbQuad {
    let bounds = bitcast<vec4f>(hb_fetch(vertex, 4u, 0u));
    let color = bitcast<vec4f>(hb_fetch(vertex, 4u, 1u));
    let params = bitcast<vec4f>(hb_fetch(vertex, 4u, 2u));
    let last = hb_fetch(vertex, 4u, 3u);
    let style = bitcast<vec3f>(last.xyz); // angle, glow, stroke
    let kind = last.w;
    let shape = kind & 255u;
    let thickness = select(min(bounds.z, bounds.w), style.z, style.z > 0.0);
    let halo = select(0.0, min(7.0 + 1.3 * thickness, 30.0), style.y > 0.0 && shape <= HB_STAR);
    let room = select(0.0, halo + hb_view.pixel, shape <= HB_SHOCKWAVE);
    let local = hb_corner(vertex) * (bounds.zw + room);
    let point = bounds.xy + hb_turn(local, vec2f(cos(style.x), sin(style.x)));
    let tint = vec4f(select(hb_linear(color.rgb), color.rgb, HB_IS_HUD), color.a);
    return HbQuad(hb_clip(point), vec4f(local, point), tint, params, vec4f(bounds.zw, halo, style.z), style.y, kind);
}

// Premultiplied, so that one blend mode serves both: light that covers nothing is added.
fn hb_output(quad: HbQuad, light: vec3f, cover: f32) -> vec4f {
    return vec4f(light, select(cover, 0.0, (quad.kind & HB_ADDITIVE) != 0u));
}
