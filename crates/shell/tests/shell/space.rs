use crate::probe::{self, picture, stage, start};
use crate::rig::{Rig, assert_near};
use hotarubi_core::prelude::*;
use hotarubi_shell::Screen;

const SCREEN: Vec2 = vec2(960.0, 540.0);

#[test]
fn each_generator_has_its_size_its_edges_and_faces_that_look_outward() {
    let bar = Mesh::voxels(&[&["##", ".."]], 1.0, &[('#', RED)])
        .transformed(Mat4::from_translation(Vec3::Y * -0.5));
    for (name, mesh, top, edges) in [
        ("box", Mesh::cuboid(vec3(2.0, 4.0, 6.0)), 2.0, 12),
        ("cylinder", Mesh::cylinder(1.0, 6.0, 8), 3.0, 24),
        ("icosahedron", Mesh::icosahedron(2.0), 2.0, 30),
        ("sphere", Mesh::sphere(2.0, 8), 2.0, 56),
        ("voxels", bar, 0.5, 16),
        ("mirrored", Mesh::cuboid(Vec3::ONE).transformed(Mat4::from_scale(vec3(-1.0, 1.0, 1.0))), 0.5, 12),
    ] {
        let (geometry, (min, max)) = (mesh.geometry(), mesh.bounds());
        assert_eq!((min.y, max.y, geometry.wireframe().len()), (-top, top, edges), "{name}");
        for corners in &geometry.triangles {
            let [a, b, c] = corners.map(|corner| Vec3::from(geometry.vertices[corner as usize].position));
            assert!((b - a).cross(c - a).dot(a) > 0.0, "{name}");
        }
    }
    assert_eq!(Mesh::ring(2.0, 1.0, 12).geometry().wireframe().len(), 24);
    assert_eq!(Mesh::grid(vec2(4.0, 6.0), 4, 3).geometry().wireframe().len(), 9);
}

#[test]
fn the_camera_spans_its_angle_on_the_shorter_side() {
    let camera = Camera3d::new(Vec3::Z * 5.0, Vec3::ZERO).field_of_view(PI / 2.0);
    let seen = |camera: Camera3d, point, screen| camera.to_screen(point, screen).map(Vec2::round);
    assert_eq!(seen(camera, Vec3::Y * 5.0, SCREEN), Some(vec2(480.0, 0.0)));
    assert_eq!(seen(camera, Vec3::X * 5.0, vec2(540.0, 960.0)), Some(vec2(540.0, 480.0)));
    assert_eq!(seen(camera.target_at(vec2(0.25, 0.5)), Vec3::ZERO, SCREEN), Some(vec2(240.0, 270.0)));
    assert_eq!(seen(camera.roll(PI / 2.0), Vec3::X * 5.0, SCREEN), Some(vec2(480.0, 0.0)));
    assert_eq!(seen(camera, Vec3::Z * 6.0, SCREEN), None);
}

#[test]
fn particles_drift_and_die_and_a_full_frame_drops_the_rest() {
    let update = |(): &mut (), tick: &mut Tick| {
        if tick.count() == 1 {
            tick.burst3d(Vec3::ZERO, Vec3::X * 10.0, Burst::embers(50, GOLD).speed(0.0).life(1.0));
        }
    };
    let draw = |(): &(), frame: &mut Frame| frame.camera3d(Camera3d::new(Vec3::Z, Vec3::ZERO));
    let mut run = start(&stage(Config::new("sparks").max_meshes(20), update, draw));
    run.steps(7);
    let frame = picture(&run, 0.0);
    assert_eq!(frame.list().space.solids.len(), 20);
    frame.list().space.solids.iter().for_each(|solid| assert_near(solid.instance.rows[0][3], 0.93, 0.03));
    run.steps(60);
    assert!(picture(&run, 0.0).list().space.solids.is_empty());
}

#[test]
fn enter_goes_on_from_a_stage_that_was_won_and_retries_any_other() {
    const STAGES: &[Mode] =
        &[Mode::new("one", Phrase::plain("1")).leads_on(), Mode::new("two", Phrase::plain("2")).leads_on()];
    let mut rig = Rig::probing(probe::config().modes(STAGES).victory("WELL DONE"));
    for (ending, offers_next) in [(Key::L, false), (Key::V, true), (Key::V, false)] {
        rig.tap(ending);
        rig.frames(60);
        assert_eq!((rig.shows("WELL DONE"), rig.shows("NEXT STAGE")), (ending == Key::V, offers_next));
        rig.tap(Key::Enter);
        assert_eq!(rig.shell.screen(), Screen::Playing);
    }
}
