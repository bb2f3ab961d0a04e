// A ringed moon among stars and an aurora, over dark ground. params: the horizon's y, roll, stage and alert.

fn scatter(cell: vec2f) -> vec3f {
    var mixed = fract(cell.xyx * vec3f(0.1371, 0.1193, 0.1087));
    mixed += dot(mixed, mixed.yzx + 27.19);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

fn stars(at: vec2f, time: f32) -> f32 {
    let star = scatter(floor(at / 26.0));
    let away = length(fract(at / 26.0) - 0.15 - 0.7 * star.xy) * 26.0;
    return saturate(1.2 - away) * star.z * star.z * star.z * (1.0 + 0.5 * sin(2.0 * time + 40.0 * star.x));
}

fn moon(behind: vec3f, at: vec2f, tint: vec3f, pixel: f32) -> vec3f {
    let radius = 54.0;
    let edge = length(at) - radius;
    let bulge = vec3f(at / radius, sqrt(saturate(1.0 - dot(at, at) / (radius * radius))));
    let day = saturate(dot(bulge, vec3f(-0.7, -0.5, 0.3)));
    let tilted = vec2f(0.94 * at.x - 0.34 * at.y, 0.34 * at.x + 0.94 * at.y);
    let bands = 0.85 + 0.15 * sin(tilted.y * 0.3 + 3.0 * bulge.z);
    let face = tint * (0.03 + 0.6 * day * bands) + vec3f(0.25) * day * day * day;
    let disc = saturate(0.5 - edge / pixel);
    let lit = mix(behind + tint * 0.09 * exp(-max(edge, 0.0) / 34.0), face, disc);
    let orbit = length(tilted * vec2f(1.0, 4.6)) / radius;
    let ring = smoothstep(1.35, 1.45, orbit) * (1.0 - smoothstep(1.95, 2.1, orbit)) * (0.7 + 0.3 * sin(orbit * 22.0));
    return lit + (tint * 0.12 + vec3f(0.1, 0.09, 0.08)) * ring * select(1.0 - disc, 1.0, tilted.y > 0.0);
}

fn background(pixel: Pixel) -> vec3f {
    let stage = pixel.params.z;
    let own = select(select(vec3f(0.55, 0.05, 0.8), vec3f(0.02, 0.42, 0.6), stage > 0.5), vec3f(0.8, 0.12, 0.2), stage > 1.5);
    let tint = mix(own, vec3f(0.8, 0.02, 0.1), 0.7 * pixel.params.w);
    let offset = pixel.position - vec2f(pixel.screen.x / 2.0, pixel.params.x);
    let at = offset + vec2f(-offset.y, offset.x) * pixel.params.y;
    let focus = exp(-abs(at.x) / 330.0);
    let gleam = (tint + 0.2) * focus * 0.5 * exp(-abs(at.y) / 2.5);
    if at.y > 0.0 {
        return vec3f(0.002, 0.002, 0.011) + tint * (0.11 * exp(-at.y / 22.0) + 0.035 * focus * exp(-at.y / 110.0)) + gleam;
    }
    let height = -at.y;
    var light = vec3f(0.002, 0.002, 0.014) + tint * (0.03 * exp(-height / 150.0) + 0.2 * focus * exp(-height / 40.0));
    light += stars(at, pixel.time) * saturate(height / 90.0);
    let fold = at.x / 130.0 + 0.12 * pixel.time;
    let curtain = height - 120.0 - 26.0 * sin(fold) - 11.0 * sin(2.3 * fold + 1.0);
    let rays = 0.65 + 0.35 * sin(at.x / 9.0 + 3.0 * sin(1.7 * fold));
    light += (tint.gbb * 0.035 + 0.003) * smoothstep(-14.0, 6.0, curtain) * exp(-max(curtain, 0.0) / 45.0) * rays;
    let place = vec2f(0.33 * pixel.screen.x, -0.43 * pixel.params.x);
    return moon(light, at - place, own + 0.15, pixel.size) + gleam;
}
