// Meshes, as faces or as wires. View space is right, up and forward. The flags are those of `MeshInstance`.

const LIT = 1u;
const ADDITIVE = 2u;
const BLENDED = 4u;
const SOFT = 8u;
const ONE_SIDED = 16u;
const SKINNED = 32u;
const MIRRORED = 128u;
const JOINTS_ACROSS = 256u;

struct Scene {
    right: vec4f,
    up: vec4f,
    forward: vec4f,
    projection: vec4f, // scale, and where straight ahead is, in clip space
    depths: vec4f,     // the near plane, where fog starts, and its length
    screen: vec4f,     // half the logical screen, and one pixel of the target in logical pixels
    sun: vec4f,
    light: vec4f,
    ambient: vec4f,
    rim: vec4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var joints: texture_2d<f32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Instance {
    @location(6) x: vec4f,
    @location(7) y: vec4f,
    @location(8) z: vec4f,
    @location(9) color: vec4f,
    @location(10) uv_axes: vec4f,
    @location(11) style: vec4f,    // uv offset, cutoff, wire width
    @location(12) emission: vec4f, // and glow
    @location(13) bits: vec2u,     // flags, first joint
}

fn to_linear(srgb: vec4f) -> vec4f {
    let color = max(srgb.rgb, vec3f(0.0));
    return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), srgb.a);
}

fn to_view(point: vec4f) -> vec3f {
    return point * mat3x4f(scene.right, scene.up, scene.forward);
}

fn to_clip(seen: vec3f) -> vec4f {
    return vec4f(seen.xy * scene.projection.xy + scene.projection.zw * seen.z, scene.depths.x, seen.z);
}

// Premultiplied. Bloom would spread one infinite pixel over the whole screen.
fn finish(light: vec3f, opacity: f32, depth: f32, flags: u32) -> vec4f {
    let clear = 1.0 - saturate((depth - scene.depths.y) / scene.depths.z);
    let cover = saturate(opacity) * clear;
    return vec4f(clamp(light, vec3f(0.0), vec3f(1000.0)) * cover * clear, select(cover, 0.0, (flags & ADDITIVE) != 0u));
}

struct Face {
    @builtin(position) clip: vec4f,
    @location(0) seen: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // At the centroid, because multisampling would otherwise read a thin face's colour from far outside it.
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat) emission: vec4f,
    @location(5) @interpolate(flat) opacity: vec2f, // the instance's own, and the cutoff
    @location(6) @interpolate(flat) flags: u32,
}

fn joint(index: u32) -> mat3x4f {
    let at = vec2u(index % JOINTS_ACROSS * 3u, index / JOINTS_ACROSS);
    return mat3x4f(textureLoad(joints, at, 0), textureLoad(joints, at + vec2u(1u, 0u), 0), textureLoad(joints, at + vec2u(2u, 0u), 0));
}

// By cofactors, which suit any scale and need no inverse.
fn turn_normal(normal: vec3f, rows: mat3x4f) -> vec3f {
    let across = cross(rows[1].xyz, rows[2].xyz);
    let turned = normal * mat3x3f(across, cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    return turned * sign(dot(across, rows[0].xyz)) / max(length(turned), 1e-18);
}

@vertex
fn place_face(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
    instance: Instance,
) -> Face {
    var point = position;
    var facing = normal;
    let total = dot(weights, vec4f(1.0));
    if (instance.bits.x & SKINNED) != 0u && total > 0.0 {
        let at = bones + instance.bits.y;
        let share = weights / total;
        let skin = joint(at.x) * share.x + joint(at.y) * share.y + joint(at.z) * share.z + joint(at.w) * share.w;
        point = vec4f(point, 1.0) * skin;
        facing = turn_normal(facing, skin);
    }
    let rows = mat3x4f(instance.x, instance.y, instance.z);
    let seen = to_view(vec4f(vec4f(point, 1.0) * rows, 1.0));
    return Face(
        to_clip(seen),
        seen,
        to_view(vec4f(turn_normal(facing, rows), 0.0)),
        uv.x * instance.uv_axes.xy + uv.y * instance.uv_axes.zw + instance.style.xy,
        to_linear(color) * to_linear(instance.color),
        instance.emission,
        vec2f(instance.color.a, instance.style.z),
        instance.bits.x,
    );
}

@fragment
fn paint_face(face: Face, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    var color = face.color * textureSample(picture, picture_sampler, face.uv);
    let plane = cross(normalize(dpdx(face.seen)), normalize(dpdy(face.seen)));
    let is_front = is_anticlockwise != ((face.flags & MIRRORED) != 0u);
    if color.a < face.opacity.y || (!is_front && (face.flags & ONE_SIDED) != 0u) {
        discard;
    }
    if (face.flags & LIT) != 0u {
        let to_eye = normalize(-face.seen);
        let is_flat = dot(face.normal, face.normal) < 1e-4;
        let way = select(face.normal * select(-1.0, 1.0, is_front), plane * sign(dot(plane, to_eye)), is_flat);
        let normal = way / max(length(way), 1e-9);
        let light = to_linear(scene.ambient).rgb + to_linear(scene.light).rgb * saturate(dot(normal, scene.sun.xyz));
        let edge = 1.0 - saturate(abs(dot(normal, to_eye)));
        color = vec4f(color.rgb * light + to_linear(scene.rim).rgb * edge * edge * edge * edge, color.a);
    }
    var opacity = select(face.opacity.x, color.a, (face.flags & BLENDED) != 0u);
    if (face.flags & SOFT) != 0u {
        let near = 1.0 - saturate(4.0 * dot(face.uv - 0.5, face.uv - 0.5));
        opacity *= near * near * select(1.0, near * near, (face.flags & ADDITIVE) != 0u);
    }
    return finish(color.rgb * (1.0 + face.emission.w) + face.emission.rgb, opacity, face.seen.z, face.flags);
}

// Placed with w = 1, so that everything is interpolated across the screen: WebGL2 has no other way.
struct Wire {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f, // along and across in logical pixels, and one over the depth
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) size: vec2f, // length and half width
    @location(3) @interpolate(flat) flags: u32,
}

// Where the line from `end` to `other` comes into a pyramid somewhat wider than the view. Past that, the
// division by depth would lose too many digits.
fn cut(end: vec3f, other: vec3f) -> f32 {
    let here = to_clip(end);
    let there = to_clip(other);
    let inside = 2.0 * here.w + vec4f(here.xy, -here.xy);
    let beyond = 2.0 * there.w + vec4f(there.xy, -there.xy);
    let sides = max(-inside, vec4f(0.0)) / max(beyond - inside, vec4f(1e-20));
    let near = max(1.02 * scene.depths.x - end.z, 0.0) / max(other.z - end.z, 1e-20);
    return min(max(near, max(max(sides.x, sides.y), max(sides.z, sides.w))), 1.0);
}

@vertex
fn place_wire(
    @builtin(vertex_index) vertex: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) color: vec4f,
    instance: Instance,
) -> Wire {
    let rows = mat3x4f(instance.x, instance.y, instance.z);
    let a = to_view(vec4f(vec4f(start, 1.0) * rows, 1.0));
    let b = to_view(vec4f(vec4f(end, 1.0) * rows, 1.0));
    let cuts = vec2f(cut(a, b), cut(b, a));
    if cuts.x + cuts.y >= 1.0 {
        return Wire(vec4f(2.0, 2.0, 0.0, 1.0), vec3f(0.0), vec4f(0.0), vec2f(0.0), 0u);
    }
    let first = to_clip(mix(a, b, cuts.x));
    let last = to_clip(mix(b, a, cuts.y));
    let span = (last.xy / last.w - first.xy / first.w) * scene.screen.xy;
    let long = length(span);
    let along = select(vec2f(1.0, 0.0), span / max(long, 1e-4), long > 1e-4);
    let is_last = (vertex & 1u) == 1u;
    let here = select(first, last, is_last);
    let half = instance.style.w / 2.0;
    let offset = (vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u)) * 2.0 - 1.0) * (half + scene.screen.z);
    let shift = (offset.x * along + offset.y * vec2f(-along.y, along.x)) / scene.screen.xy;
    let tint = to_linear(color) * to_linear(instance.color);
    return Wire(
        // A little nearer than it is, so that it shows whole on the edge of a solid.
        vec4f(here.xy / here.w + shift, 1.006 * here.z / here.w, 1.0),
        vec3f(offset.x + select(0.0, long, is_last), offset.y, 1.0 / here.w),
        vec4f(tint.rgb * (1.0 + instance.emission.w) + instance.emission.rgb, tint.a),
        vec2f(long, half),
        instance.bits.x,
    );
}

@fragment
fn paint_wire(wire: Wire) -> @location(0) vec4f {
    let aside = length(vec2f(wire.at.x - clamp(wire.at.x, 0.0, wire.size.x), wire.at.y));
    // The part of this pixel that the line covers, so that one thinner than a pixel dims.
    let pixel = scene.screen.z;
    let cover = saturate((min(aside + pixel / 2.0, wire.size.y) - max(aside - pixel / 2.0, -wire.size.y)) / pixel);
    return finish(wire.color.rgb, wire.color.a * cover, 1.0 / max(wire.at.z, 1e-20), wire.flags);
}
