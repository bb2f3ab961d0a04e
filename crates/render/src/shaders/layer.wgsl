// Lays the 3D layer, which is premultiplied, into the scene.

@group(0) @binding(1) var layer: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Point {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Point(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn lay(point: Point) -> @location(0) vec4f {
    return textureSampleLevel(layer, smooth_sampler, point.uv, 0.0);
}
