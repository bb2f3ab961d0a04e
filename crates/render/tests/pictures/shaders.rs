//! A game's own WGSL.

use crate::studio::*;
use hotarubi_core::host::Quality;
use hotarubi_core::prelude::*;
use hotarubi_render::RenderError;

const DIAMOND: Shader = Shader::new(
    "diamond.wgsl",
    "fn sprite(pixel: Pixel) -> vec4f {
        let inside = abs(pixel.local.x) + abs(pixel.local.y) < pixel.params.x;
        return pixel.color * vec4f(1.0, 1.0, 1.0, f32(inside));
    }",
);

#[test]
fn a_background_knows_the_screen_the_camera_the_time_and_its_params_and_lies_behind() {
    const PROBE: Shader = Shader::new(
        "probe.wgsl",
        "fn background(pixel: Pixel) -> vec3f {
            let is_right = pixel.position.x > pixel.screen.x * pixel.params.y;
            return vec3f(f32(is_right), f32(pixel.world.y > 1010.0), f32(pixel.time * pixel.zoom > 1.0));
        }",
    );
    let mut run = still(|frame| {
        frame.circle(vec2(20.0, 20.0), 8.0, WHITE).layer(-100);
        frame.camera(Camera::new(vec2(0.0, 1000.0), 2.0));
        frame.background(PROBE, [0.0, 0.25, 0.0, 0.0]);
    });
    let picture = shot_at(&run, 1.0);
    picture.assert_color(79, 109, [0, 0, 0]);
    picture.assert_color(80, 110, [255, 255, 0]);
    picture.assert_color(20, 20, [255; 3]);
    run.steps(30);
    shot_at(&run, 1.0).assert_color(79, 109, [0, 0, 255]);
}

#[test]
fn a_sprite_has_its_own_shape_and_colour_in_the_scene_and_on_the_hud() {
    for is_hud in [false, true] {
        let picture = shot(move |frame| {
            is_hud.then(|| frame.hud());
            frame.shader(DIAMOND, MIDDLE, vec2(200.0, 100.0), SKY, [0.5, 0.0, 0.0, 0.0]);
        });
        picture.assert_color(160, 90, [0x38, 0xbd, 0xf8]);
        picture.assert_color(200, 110, [0; 3]);
        assert_at(picture.ink().size, vec2(100.0, 50.0), 2.0);
    }
}

#[test]
fn sprites_take_layers_turns_and_additive_blending_among_shapes() {
    let picture = shot(|frame| {
        let (size, params) = (vec2(120.0, 20.0), [1.0; 4]);
        frame.shader(DIAMOND, vec2(100.0, 90.0), size, PURE_BLUE, params).layer(1).rotate(PI / 2.0);
        frame.rect(MIDDLE, SCREEN, PURE_RED);
        frame.shader(DIAMOND, vec2(240.0, 90.0), size, PURE_BLUE, params).additive();
    });
    picture.assert_color(100, 130, [0, 0, 255]);
    picture.assert_color(130, 90, [255, 0, 0]);
    picture.assert_color(240, 90, [255, 0, 255]);
}

fn complaint(source: &'static str) -> String {
    let run = still(move |frame| frame.background(Shader::new("sky.wgsl", source), [0.0; 4]));
    match try_shot(&run, 1.0, Quality::FULL, [32, 18]).err() {
        Some(RenderError::Game(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_error_names_the_game_s_file_and_line_and_the_device_lives_on() {
    for (source, line, word) in [
        ("// Sky\n\nfn background(pixel: Pixel) -> vec3f {\n  return vec3f(glow);\n}\n", 4, "glow"),
        ("\u{feff}// 空\r\nfn background(pixel: Pixel) -> vec3f {\r\n  let a = ;\r\n}\r\n", 3, ";"),
        ("fn background(pixel: Pixel) -> vec3f {\n  return vec3f(pixel.depth);\n}", 2, "depth"),
        ("fn background(pixel: Pixel) -> vec3f {\n\n  return pixel.local;\n}", 3, "return"),
        (
            "fn background(pixel: Pixel) -> vec3f {\n  let a = pixel.local + vec3f(pixel.time);\n  return vec3f(0.0);\n}",
            2,
            "Add",
        ),
        ("fn background(pixel: Pixel) -> vec3f {\n  return vec3f(1.0);\n", 2, "close its braces"),
        (
            "fn sky(pixel: Pixel) -> vec3f {\n  return vec3f(1.0);\n}",
            3,
            "fn background(pixel: Pixel) -> vec3f",
        ),
        ("fn background(pixel: Pixel) -> vec4f {\n  return vec4f(1.0);\n}", 3, "-> vec3f"),
        ("", 1, "fn background"),
    ] {
        let message = complaint(source);
        assert!(message.starts_with(&format!("sky.wgsl:{line}: ")) && message.contains(word), "{message}");
        assert!(![" wgsl:", "''", "@fragment"].iter().any(|noise| message.contains(noise)), "{message}");
    }
    shot(|frame| _ = frame.circle(MIDDLE, 9.0, WHITE)).assert_color(160, 90, [255; 3]);
}

#[test]
fn a_file_saved_on_windows_works() {
    const SAVED: &str = "\u{feff}fn background(pixel: Pixel) -> vec3f {\r\n  return vec3f(1.0);\r\n} // 空";
    shot(|frame| frame.background(Shader::new("sky.wgsl", SAVED), [0.0; 4])).assert_color(9, 9, [255; 3]);
}
