use crate::studio::*;
use hotarubi_core::prelude::*;

/// At the origin's depth, a unit is 10 pixels.
fn scene(draw: impl Fn(&mut Frame) + 'static) -> Picture {
    shot(move |frame| {
        frame.camera3d(Camera3d::new(Vec3::Z * 9.0, Vec3::ZERO).field_of_view(PI / 2.0));
        draw(frame);
    })
}

fn plate(frame: &mut Frame, at: Vec3, color: Color) -> hotarubi_core::MeshStyle<'_> {
    frame.mesh(&Mesh::cuboid(vec3(4.0, 4.0, 0.0)), at, color)
}

#[test]
fn twice_as_far_is_half_as_wide() {
    for (z, side, center) in [(0.0, 40.0, vec2(220.0, 70.0)), (-9.0, 20.0, vec2(190.0, 80.0))] {
        let ink = scene(move |frame| _ = plate(frame, vec3(6.0, 2.0, z), WHITE)).ink();
        assert_at(ink.size, Vec2::splat(side), 1.0);
        assert_at(ink.center, center, 0.6);
    }
}

#[test]
fn the_nearer_wins_in_either_order_and_2d_is_on_top() {
    for order in [[0, 1], [1, 0]] {
        let picture = scene(move |frame| {
            frame.circle(MIDDLE, 4.0, WHITE);
            for (z, color) in order.map(|index| [(0.0, PURE_RED), (-1.0, PURE_BLUE)][index]) {
                plate(frame, vec3(z, 0.0, z), color);
            }
        });
        picture.assert_color(150, 90, [255, 0, 0]);
        picture.assert_color(136, 90, [0, 0, 255]);
        picture.assert_color(160, 90, [255, 255, 255]);
    }
}

#[test]
fn see_through_meshes_blend_from_back_to_front() {
    let picture = scene(|frame| {
        let disc = Mesh::ring(2.0, 0.0, 8);
        frame.mesh(&disc, Vec3::ZERO, PURE_RED.alpha(0.5));
        frame.mesh(&disc, Vec3::NEG_Z, PURE_BLUE.alpha(0.5));
    });
    picture.assert_color(160, 90, [188, 0, 137]);
}

#[test]
fn a_line_keeps_its_width_at_any_depth_and_from_behind_the_camera() {
    for (near, far) in [(0.0, 0.0), (-80.0, -80.0), (30.0, -80.0)] {
        let picture =
            scene(move |frame| _ = frame.line3d(vec3(0.0, -9.0, near), vec3(0.0, 1.0, far), 3.0, WHITE));
        assert_near((150..170).map(|x| picture.light(x, 95)).sum(), 3.0, 0.2);
    }
}

#[test]
fn a_wireframe_has_edges_and_no_diagonal() {
    let picture = scene(|frame| _ = plate(frame, Vec3::ZERO, WHITE).wire(2.0));
    assert_near(picture.area(), 4.0 * 40.0 * 2.0, 20.0);
}

#[test]
fn fog_fades_into_what_is_behind() {
    let lights = [-30.0, -10.0, -5.0, 0.0].map(|z| {
        let picture = scene(move |frame| {
            frame.fog(10.0, 30.0);
            plate(frame, Vec3::Z * z, WHITE);
        });
        picture.light(160, 90)
    });
    assert_rises(&lights, 0.1);
    assert_eq!((lights[0], lights[3]), (0.0, 1.0));
}

#[test]
fn the_sun_shades_only_what_is_lit() {
    let picture = scene(|frame| {
        frame.sun(Sun::new(Vec3::X, WHITE).ambient(BLACK));
        frame.mesh(&Mesh::sphere(3.0, 24), Vec3::ZERO, WHITE).lit();
        plate(frame, Vec3::X * 10.0, WHITE);
    });
    assert_rises(&[150, 168, 185, 260].map(|x| picture.light(x, 90)), 0.15);
}

#[test]
fn a_billboard_shows_its_texture_upright_from_any_side() {
    let texture = Texture::new(1, 2, vec![255, 0, 0, 255, 0, 0, 255, 255]).nearest();
    let picture = shot(move |frame| {
        frame.camera3d(Camera3d::new(vec3(-5.0, 3.0, -5.0), Vec3::ZERO));
        frame.billboard(Vec3::ZERO, Vec2::splat(2.0), WHITE).texture(&texture);
    });
    picture.assert_color(160, 80, [255, 0, 0]);
    picture.assert_color(160, 100, [0, 0, 255]);
    assert_near(picture.ink().size.x, picture.ink().size.y, 1.0);
}

#[test]
fn a_glowing_mesh_blooms() {
    let [plain, glowing] = [0.0, 3.0].map(|glow| {
        let picture = scene(move |frame| {
            *frame.look() = BARE.bloom(1.0);
            plate(frame, Vec3::ZERO, CYAN).glow(glow);
        });
        picture.light(186, 90)
    });
    assert!(glowing > plain + 0.05, "{plain} {glowing}");
}
