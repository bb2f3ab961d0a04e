// A crowd in one draw, interpolated between two ticks.

// Agents moving faster than this, in world units a tick, have been thrown, and run hot.
const THROWN = 2.4;

struct Body {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f, // in radii, with x ahead
    @location(1) @interpolate(flat) color: vec4f, // linear, then the flash
    @location(2) @interpolate(flat) shape: vec4f,
    @location(3) @interpolate(flat) pixel: f32, // in radii
}

@vertex
fn place(vertex: HbVertex) -> Body {
    let agent = hb_agent(vertex);
    let skin = hb_view.skins[agent.skin];
    let world = agent.position;
    let radius = agent.radius * skin.camera.z;
    let pixel = hb_view.pixel / max(radius, 1e-3);
    // An empty slot has no radius, so its quad has no area.
    let at = hb_corner(vertex) * select(0.0, 1.0 + pixel, radius > 0.0);

    let toward = skin.facing.xy - world;
    let turns = skin.camera.w > 0.5 && dot(toward, toward) > 1e-6;
    let heading = select(vec2f(1.0, 0.0), toward * inverseSqrt(max(dot(toward, toward), 1e-6)), turns);
    let point = (world - skin.camera.xy) * skin.camera.z + hb_view.screen * 0.5 + hb_turn(at, heading) * radius;

    // Each agent keeps a shade of its own, which gives a packed crowd its grain.
    let slot = vertex.draw.y + (vertex.index >> 2u);
    let grain = 0.55 + 0.45 * f32((slot * 2654435761u) >> 24u) / 255.0;
    let reach = skin.facing.z * skin.facing.z;
    let shade = grain * select(1.0, 0.16 + 2.1 * reach / (reach + 1.5 * dot(toward, toward)), reach > 0.0);
    let heat = saturate((length(agent.stride) - THROWN) / 5.0);
    let color = hb_linear(skin.color.rgb) * (shade + 1.5 * heat) + vec3f(0.9, 0.45, 0.1) * heat;
    return Body(hb_clip(point), at, vec4f(color, agent.flash), skin.shape, pixel);
}

@fragment
fn paint(body: Body) -> @location(0) vec4f {
    var distance = length(body.at) - 1.0;
    if body.shape.x > 0.5 {
        distance = hb_star(body.at, 1.0, body.shape.x, body.shape.y);
    }
    let cover = saturate(0.5 - distance / body.pixel);
    let rim = saturate(0.5 + (distance + 0.2) / body.pixel);
    let inside = 0.035 + 0.16 * saturate(1.0 + distance * 1.4);
    var light = body.color.rgb * mix(inside, 1.0 + body.shape.z, rim);
    // Eyes fade out before they are too small to be more than noise.
    let eye = length((vec2f(body.at.x, abs(body.at.y)) - vec2f(0.2, 0.27)) * vec2f(0.85, 1.2)) - 0.16;
    let eyes = saturate(0.5 - eye / body.pixel) * body.shape.w * saturate(2.0 - 7.0 * body.pixel);
    light = mix(light, body.color.rgb * 0.8 + vec3f(0.6, 0.5, 0.3), eyes);
    light = mix(light, vec3f(1.0), body.color.a);
    if HB_IS_HUD {
        light = hb_srgb(saturate(light));
    }
    return vec4f(light, 1.0) * cover;
}
