// Lamps, their shadows, and fog of war. `night.rs` says how, and lays out the records.

// The directions in a lamp's row of the shadow map, and the rows.
const SHADOWS = vec2f(512.0, 256.0);
const TURN = 6.2831853;

@group(2) @binding(1) var picture: texture_2d<f32>; // the shadow map for lamps, and their light for the darkness
@group(2) @binding(2) var smooth_sampler: sampler;

struct Patch {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f, // from -1 to 1
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) cone: vec4f,  // a lamp's heading, the cosine of its spread, and its row or -1
    @location(3) @interpolate(flat) cells: vec4u, // the first texel of walls or fog, then their count, or its columns and rows
}

fn floats(at: u32) -> vec4f {
    return bitcast<vec4f>(hb_texel(at));
}

fn patch_at(vertex: HbVertex, clip: vec4f) -> Patch {
    let color = bitcast<vec4f>(hb_fetch(vertex, 4u, 1u));
    return Patch(clip, hb_corner(vertex), color, bitcast<vec4f>(hb_fetch(vertex, 4u, 2u)), hb_fetch(vertex, 4u, 3u));
}

fn corner_of(vertex: HbVertex) -> vec2f {
    let bounds = bitcast<vec4f>(hb_fetch(vertex, 4u, 0u));
    return bounds.xy + hb_corner(vertex) * bounds.zw;
}

@vertex
fn place_row(vertex: HbVertex) -> Patch {
    // A lamp with no row lies above the map.
    let row = bitcast<f32>(hb_fetch(vertex, 4u, 2u).w) + 0.5 + 0.5 * hb_corner(vertex).y;
    return patch_at(vertex, vec4f(hb_corner(vertex).x, 1.0 - 2.0 * row / SHADOWS.y, 0.0, 1.0));
}

// How far light gets from a lamp at the origin, in its radii, where one wall may stop it.
fn reach(direction: vec2f, bounds: vec4f, shape: vec4f) -> f32 {
    let back = vec2f(shape.x, -shape.y);
    let start = hb_turn(-bounds.xy, back);
    let way = hb_turn(direction, back);
    let side = select(vec2f(-1.0), vec2f(1.0), way >= vec2f(0.0));
    let pace = side / max(abs(way), vec2f(1e-6));
    let entries = (-side * bounds.zw - start) * pace;
    let exits = (side * bounds.zw - start) * pace;
    var entry = max(entries.x, entries.y);
    let exit = min(exits.x, exits.y);
    var hits = entry < exit && exit > 0.0;
    // Beside a rounded corner, it must hit that corner's circle.
    let touch = start + way * max(entry, 0.0);
    let inner = bounds.zw - shape.z;
    if all(abs(touch) > inner) {
        let offset = sign(touch) * inner - start;
        let along = dot(offset, way);
        let depth = shape.z * shape.z - dot(offset, offset) + along * along;
        hits = hits && depth > 0.0 && along > 0.0;
        entry = along - sqrt(max(depth, 0.0));
    }
    return select(1.0, min(entry + shape.w, exit), hits);
}

@fragment
fn cast_rays(lamp: Patch) -> @location(0) vec4f {
    let angle = lamp.at.x * 0.5 * TURN;
    var nearest = 1.0;
    for (var wall = 0u; wall < lamp.cells.y; wall++) {
        let at = lamp.cells.x + 2u * wall;
        nearest = min(nearest, reach(vec2f(cos(angle), sin(angle)), floats(at), floats(at + 1u)));
    }
    return vec4f(nearest);
}

@vertex
fn place_lamp(vertex: HbVertex) -> Patch {
    return patch_at(vertex, vec4f(corner_of(vertex), 0.0, 1.0));
}

@fragment
fn shine(lamp: Patch) -> @location(0) vec4f {
    let distance = length(lamp.at);
    let near = 1.0 - saturate(distance * distance);
    let cone = smoothstep(lamp.cone.z - 0.06, lamp.cone.z + 0.06, dot(lamp.at, lamp.cone.xy) / max(distance, 1e-4));
    // Five directions, for an edge that softens with distance.
    let turns = atan2(lamp.at.y, lamp.at.x + 1e-6) / TURN + 0.5;
    var lit = 0.0;
    for (var tap = -2; tap <= 2; tap++) {
        let at = vec2f(fract(turns + 1.3 * f32(tap) / SHADOWS.x), (lamp.cone.w + 0.5) / SHADOWS.y);
        lit += 0.2 * saturate(1.0 + (textureSampleLevel(picture, smooth_sampler, at, 0.0).r - distance) * 50.0);
    }
    return vec4f(saturate(lamp.color.rgb * (lamp.color.a * near * near * cone * select(lit, 1.0, lamp.cone.w < 0.0))), 0.0);
}

@vertex
fn place_cover(vertex: HbVertex) -> Patch {
    return patch_at(vertex, hb_clip(corner_of(vertex)));
}

fn for_target(srgb: vec3f) -> vec3f {
    return select(hb_linear(srgb), srgb, HB_IS_HUD);
}

@fragment
fn darken(night: Patch) -> @location(0) vec4f {
    // A pixel-perfect game has one texel for each of its pixels, and reads its middle.
    let size = vec2f(textureDimensions(picture));
    let at = (night.at * 0.5 + 0.5) * size;
    let uv = select(at, floor(at) + 0.5, hb_view.crowd.z > 0.5) / size;
    return vec4f(for_target(textureSampleLevel(picture, smooth_sampler, uv, 0.0).rgb), 1.0);
}

fn clearness(fog: Patch, cell: vec2f) -> f32 {
    let inside = vec2u(clamp(cell, vec2f(0.0), vec2f(fog.cells.yz) - 1.0));
    let index = inside.y * fog.cells.y + inside.x;
    return f32((hb_texel(fog.cells.x + (index >> 4u))[(index >> 2u) & 3u] >> (8u * (index & 3u))) & 255u) / 255.0;
}

@fragment
fn shroud(fog: Patch) -> @location(0) vec4f {
    let at = (fog.at * 0.5 + 0.5) * vec2f(fog.cells.yz) - 0.5;
    let cell = floor(at);
    let share = at - cell;
    let upper = mix(clearness(fog, cell), clearness(fog, cell + vec2f(1.0, 0.0)), share.x);
    let lower = mix(clearness(fog, cell + vec2f(0.0, 1.0)), clearness(fog, cell + 1.0), share.x);
    // In sRGB, as the eye has it: 128 looks half hidden.
    let cover = 1.0 - for_target(vec3f(1.0 - (1.0 - mix(upper, lower, share.y)) * fog.color.a)).x;
    return vec4f(for_target(fog.color.rgb), 1.0) * cover;
}
