// Textured sprites, alone and as a crowd. The flags are those of `SpriteInstance` in the core crate.

const NEAREST = 16u;
const ADDITIVE = 32u;
const DOT = 64u;
// A figure whose longer side would be under the first of these logical pixels is a dot as wide as the second.
const SMALLEST = vec2f(2.5, 1.5);

struct Costume {
    texels: vec4f,
    tint: vec4f,
    origin: vec2f,
    across: vec2f,
    down: vec2f,
    toward: vec2f,
    camera: vec4f,
    style: vec4u, // flags, how agents turn, and where the sprites of figures start
}

@group(2) @binding(0) var<uniform> costumes: array<Costume, 128>;
@group(2) @binding(1) var sheet: texture_2d<f32>; // premultiplied
@group(2) @binding(2) var smooth_sampler: sampler;
@group(3) @binding(0) var figure_sprites: texture_2d<u32>;

struct Piece {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f, // in texels, from the sprite's own corner
    @location(1) @interpolate(flat) texels: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) style: vec4f, // texels in a pixel each way, flash, glow
    @location(4) @interpolate(flat) flags: u32,
}

// Left, top, right and bottom.
fn trimmed(flags: u32) -> vec4<bool> {
    return (vec4u(flags) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
}

fn place(vertex: HbVertex, origin: vec2f, across: vec2f, down: vec2f, texels: vec4f, tint: vec4f, style: vec2f, flags: u32) -> Piece {
    let size = max(texels.zw, vec2f(1.0));
    let footprint = hb_view.pixel * size / max(vec2f(length(across), length(down)), vec2f(1e-3));
    // Filtering reaches into a border that was trimmed off, so the quad does too.
    let room = select(vec4f(0.0), (min(0.5 + 0.5 * footprint, size) / size).xyxy, trimmed(flags));
    let part = select(-room.xy, 1.0 + room.zw, hb_corner(vertex) > vec2f(0.0));
    let point = origin + part.x * across + part.y * down;
    return Piece(hb_clip(point), part * size, texels, vec4f(hb_linear(tint.rgb), tint.a), vec4f(footprint, style), flags);
}

@vertex
fn place_sprite(vertex: HbVertex) -> Piece {
    let origin = bitcast<vec2f>(hb_fetch(vertex, 5u, 0u).xy);
    let across = bitcast<vec2f>(hb_fetch(vertex, 5u, 1u).xy);
    let down = bitcast<vec2f>(hb_fetch(vertex, 5u, 2u).xy);
    let texels = (hb_fetch(vertex, 5u, 3u).xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u);
    let last = hb_fetch(vertex, 5u, 4u);
    let style = bytes(last.y);
    return place(vertex, origin, across, down, vec4f(texels), vec4f(bytes(last.x)) / 255.0, vec2f(style.yz) / vec2f(255.0, 32.0), style.x);
}

fn bytes(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

// `size` is the world's length of one unit of the costume.
fn wear(vertex: HbVertex, costume: Costume, world: vec2f, size: f32, flash: f32) -> Piece {
    let scale = size * costume.camera.z;
    let toward = costume.toward - world;
    let turns = costume.style.y == 2u && dot(toward, toward) > 1e-6;
    let heading = select(vec2f(1.0, 0.0), toward * inverseSqrt(max(dot(toward, toward), 1e-6)), turns);
    let mirror = select(1.0, -1.0, costume.style.y == 1u && toward.x < 0.0);
    let axes = mat2x2f(heading * mirror * scale, vec2f(-heading.y, heading.x) * scale);
    var origin = (world - costume.camera.xy) * costume.camera.z + hb_view.screen * 0.5 + axes * costume.origin;
    origin = select(origin, floor(origin + 0.5), hb_view.crowd.z > 0.5);
    return place(vertex, origin, axes * costume.across, axes * costume.down, costume.texels, costume.tint, vec2f(flash, 0.0), costume.style.x);
}

@vertex
fn place_agent(vertex: HbVertex) -> Piece {
    let agent = hb_agent(vertex);
    // An empty slot has no radius, so its quad has no area.
    return wear(vertex, costumes[agent.skin], agent.position, agent.radius, agent.flash);
}

@vertex
fn place_copy(vertex: HbVertex) -> Piece {
    return wear(vertex, costumes[vertex.draw.z & 127u], bitcast<vec2f>(hb_fetch(vertex, 1u, 0u).xy), 1.0, 0.0);
}

// Two floats, from the upper half of each.
fn halves(word: u32) -> vec2f {
    return bitcast<vec2f>(vec2u(word << 16u, word & 0xffff0000u));
}

fn figure_sprite(at: u32) -> vec2u {
    return textureLoad(figure_sprites, vec2u(at & 2047u, at >> 11u), 0).xy;
}

@vertex
fn place_figure(vertex: HbVertex) -> Piece {
    let camera = costumes[vertex.draw.z & 127u].camera;
    let motion = hb_fetch(vertex, 3u, 1u).xy;
    let look = hb_fetch(vertex, 3u, 2u).xy;
    let first = (costumes[vertex.draw.z & 127u].style.z + ((look.y >> 16u) & 4095u)) * 5u;
    let world = bitcast<vec2f>(hb_fetch(vertex, 3u, 0u).xy) + halves(motion.x) * (1.0 - hb_view.crowd.x);
    let toward = halves(motion.y);
    let heading = select(vec2f(1.0, 0.0), toward * inverseSqrt(max(dot(toward, toward), 1e-12)), dot(toward, toward) > 1e-12);
    // An empty slot has no scale, so its quad has no area.
    let scale = halves(look.y).x * camera.z;
    let axes = mat2x2f(heading * scale, vec2f(-heading.y, heading.x) * abs(scale));
    let point = (world - camera.xy) * camera.z + hb_view.screen * 0.5;

    var origin = point + axes * bitcast<vec2f>(figure_sprite(first));
    var across = axes * bitcast<vec2f>(figure_sprite(first + 1u));
    var down = axes * bitcast<vec2f>(figure_sprite(first + 2u));
    let texels = (figure_sprite(first + 3u).xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u);
    let last = figure_sprite(first + 4u); // its mean colour, and its flags
    var tint = vec4f(bytes(look.x)) / 255.0;
    var flags = last.y & 255u;
    if scale != 0.0 && max(length(across), length(down)) < SMALLEST.x {
        origin = point - SMALLEST.y * 0.5;
        across = vec2f(SMALLEST.y, 0.0);
        down = across.yx;
        tint *= vec4f(bytes(last.x)) / 255.0;
        flags = DOT;
    }
    origin = select(origin, floor(origin + 0.5), hb_view.crowd.z > 0.5);
    return place(vertex, origin, across, down, vec4f(texels), tint, vec2f(hb_hit_flash(look.y >> 28u), 0.0), flags);
}

fn tap(piece: Piece, point: vec2f) -> vec4f {
    // The nudge settles a pixel that lies on a seam the same way all along it.
    let at = select(point, floor(point + 0.002) + 0.5, (piece.flags & NEAREST) != 0u);
    let sides = select(vec4f(1.0), saturate(vec4f(at, piece.texels.zw - at) + 0.5), trimmed(piece.flags));
    // Held half a texel inside, so that no neighbour in the sheet is ever read.
    let texel = piece.texels.xy + clamp(at, vec2f(0.5), piece.texels.zw - 0.5);
    let color = textureSampleLevel(sheet, smooth_sampler, texel / vec2f(textureDimensions(sheet)), 0.0);
    return color * (sides.x * sides.y * sides.z * sides.w);
}

@fragment
fn paint(piece: Piece) -> @location(0) vec4f {
    // A sheet's mipmaps would mix neighbours, so a sprite that is drawn small takes four taps instead.
    let is_small = max(piece.style.x, piece.style.y) > 1.2;
    let taps = select(1, 4, is_small);
    var offset = select(vec2f(0.0), piece.style.xy * 0.25, is_small);
    var color = vec4f(0.0);
    // A loop, since a software renderer runs both sides of an `if`.
    var taken = 0;
    loop {
        color += tap(piece, piece.at + offset);
        continuing {
            offset *= select(vec2f(-1.0, 1.0), vec2f(1.0, -1.0), (taken & 1) == 0);
            taken++;
            break if taken == taps;
        }
    }
    color = select(color * select(1.0, 0.25, is_small), vec4f(1.0), (piece.flags & DOT) != 0u);
    var light = mix(color.rgb / max(color.a, 1e-4) * piece.tint.rgb, vec3f(1.0), piece.style.z) * (1.0 + piece.style.w);
    if HB_IS_HUD {
        light = hb_srgb(saturate(light));
    }
    let cover = color.a * piece.tint.a;
    return vec4f(light * cover, select(cover, 0.0, (piece.flags & ADDITIVE) != 0u));
}
