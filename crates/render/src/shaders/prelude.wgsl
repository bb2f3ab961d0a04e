// Version 1 of what a game's own WGSL can see. Fields may be added; none will change.

struct Pixel {
    // On the logical screen.
    position: vec2f,
    // In the world, through the frame's camera.
    world: vec2f,
    // From -1 to 1 across the sprite.
    local: vec2f,
    // The size of the logical screen.
    screen: vec2f,
    // The width of one drawn pixel in logical pixels, for anti-aliasing.
    size: f32,
    zoom: f32,
    time: f32,
    // The sprite's colour, as linear light, and its opacity.
    color: vec4f,
    params: vec4f,
}

fn hb_pixel(quad: HbQuad) -> Pixel {
    let view = hb_view.camera;
    let world = (quad.at.zw - hb_view.screen * 0.5) / view.z + view.xy;
    let color = vec4f(select(quad.color.rgb, hb_linear(quad.color.rgb), HB_IS_HUD), quad.color.a);
    return Pixel(
        quad.at.zw, world, quad.at.xy / quad.size.xy, hb_view.screen, hb_view.pixel, view.z, hb_view.time, color, quad.params,
    );
}

fn hb_finish(quad: HbQuad, color: vec4f) -> vec4f {
    // Bloom would spread one infinite or negative pixel over the whole screen.
    let light = clamp(color.rgb * (1.0 + quad.glow), vec3f(0.0), vec3f(1000.0));
    let cover = saturate(color.a);
    return hb_output(quad, select(light, hb_srgb(light), HB_IS_HUD) * cover, cover);
}
