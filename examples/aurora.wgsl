fn background(pixel: Pixel) -> vec3f {
    let at = pixel.position / pixel.screen.y;
    var light = vec3f(0.002, 0.003, 0.015);
    for (var curtain = 0.0; curtain < pixel.params.x; curtain += 1.0) {
        let hem = 0.35 + 0.1 * curtain + 0.09 * sin(3.0 * at.x + 0.5 * pixel.time + 1.7 * curtain);
        let folds = 0.7 + 0.3 * sin(40.0 * at.x + 6.0 * sin(5.0 * at.x + pixel.time + curtain));
        let glow = exp(12.0 * min(at.y - hem, 0.0)) * (1.0 - smoothstep(0.0, 0.02, at.y - hem));
        light += mix(vec3f(0.5, 0.05, 0.7), vec3f(0.05, 0.9, 0.4), curtain / pixel.params.x) * folds * glow * 0.6;
    }
    return light;
}
