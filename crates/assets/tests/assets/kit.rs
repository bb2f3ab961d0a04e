//! Writes small glTF files, and reads back what a model draws.

use base64::Engine;
use hotarubi_assets::{Decode, Files, Model, Pose};
use hotarubi_core::host::{Form, Item, MeshInstance, Solid};
use hotarubi_core::prelude::*;
use serde_json::{Value, json};

pub const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node, "corner", with [`TRIANGLE`] and no normals, indices or material.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "buffers": [{}], "bufferViews": [], "accessors": [],
            "nodes": [{"name": "corner", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.floats("VEC3", TRIANGLE.map(|corner| corner.to_array()).as_flattened());
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn float_view(&mut self, numbers: &[f32]) -> usize {
        self.view(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    /// Adds an accessor.
    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let width = kind.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap());
        let (view, count) = (self.float_view(numbers), numbers.len() / width);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": 5126, "type": kind, "count": count}),
        )
    }

    /// Binds each corner wholly to the joint of its own number, among `nodes`.
    pub fn skin(&mut self, nodes: [usize; 3]) {
        let view = self.view(&[0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]);
        let joints = json!({"bufferView": view, "componentType": 5121, "type": "VEC4", "count": 3});
        self.primitive()["attributes"]["JOINTS_0"] = self.push("accessors", joints).into();
        self.primitive()["attributes"]["WEIGHTS_0"] =
            self.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(3)).into();
        (self.json["skins"], self.json["nodes"][0]["skin"]) = (json!([{"joints": nodes}]), 0.into());
    }

    /// A morph target that moves the last corner by 1 in z: sparse, with no buffer view of its own.
    pub fn morph(&mut self) {
        let (indices, values) = (self.view(&[2, 0]), self.float_view(&[0.0, 0.0, 1.0]));
        let indices = json!({"bufferView": indices, "componentType": 5123});
        let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": values}});
        let target = self
            .push("accessors", json!({"componentType": 5126, "type": "VEC3", "count": 3, "sparse": sparse}));
        self.primitive()["targets"] = json!([{"POSITION": target}]);
    }

    /// One animation, "move", from 0 s to 2 s.
    pub fn animate(&mut self, node: usize, path: &str, curve: &str, kind: &str, values: &[f32]) {
        let (input, output) = (self.floats("SCALAR", &[0.0, 2.0]), self.floats(kind, values));
        self.json["animations"] = json!([{
            "name": "move",
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
            "samplers": [{"input": input, "output": output, "interpolation": curve}],
        }]);
    }

    pub fn texture(&mut self, image: Value) {
        (self.json["images"], self.json["textures"]) = (json!([image]), json!([{"source": 0}]));
        self.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        self.primitive()["material"] = 0.into();
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let head = [*b"glTF", word(2), word(28 + text.len() + self.buffer.len()), word(text.len()), *b"JSON"];
        [head.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    /// As a `.gltf` whose buffer is at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string().into()
    }

    pub fn model(&self) -> Model {
        decode(&self.glb()).unwrap()
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

/// From a file called "it".
pub fn decode<T: Decode>(bytes: &[u8]) -> Result<T, String> {
    T::decode("it", &Files::default().with("it", bytes)).map_err(|fault| fault.to_string())
}

pub fn png(width: u32, height: u32, pixel: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((width * height) as usize)).unwrap();
    bytes
}

#[derive(Checksum)]
pub struct Blank;

impl Game for Blank {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        frame.camera3d(Camera3d::new(Vec3::Z, Vec3::ZERO));
    }
}

pub fn frame() -> Frame {
    let run = Run::new(&Cartridge::new(Config::new("blank").max_agents(0), |_| Blank), Start::new(1));
    let mut frame = run.frame();
    run.draw(&mut frame, 1.0);
    frame
}

/// Every vertex that `draw` lists, where the GPU would put it.
pub fn placed(draw: impl FnOnce(&mut Frame)) -> Vec<Vec3> {
    let (mut frame, mut points) = (frame(), Vec::new());
    draw(&mut frame);
    let space = &frame.list().space;
    let through =
        |rows: [[f32; 4]; 3], at: Vec3| Vec3::from(rows.map(|[x, y, z, w]| vec3(x, y, z).dot(at) + w));
    for Solid { form, instance, weights, .. } in &space.solids {
        let Form::Mesh(mesh) = form else { panic!("a model is made of meshes") };
        let geometry = mesh.geometry();
        let mut moved: Vec<Vec3> = geometry.vertices.iter().map(|vertex| vertex.position.into()).collect();
        for &(target, weight) in &space.weights[weights.clone()] {
            for shift in geometry.morphs.get(target as usize).into_iter().flatten() {
                moved[shift.vertex as usize] += shift.position * weight;
            }
        }
        for (vertex, mut at) in geometry.vertices.iter().zip(moved) {
            if instance.flags & MeshInstance::SKINNED != 0 {
                let joint = |bond: usize| {
                    space.joints[instance.first_joint as usize + usize::from(vertex.joints[bond])]
                };
                at = (0..4)
                    .map(|bond| through(joint(bond), at) * f32::from(vertex.weights[bond]) / 65_535.0)
                    .sum();
            }
            points.push(through(instance.rows, at));
        }
    }
    points
}

pub fn posed(model: &Model, pose: impl FnOnce(&mut Pose)) -> Vec<Vec3> {
    placed(|frame| model.draw(frame, Mat4::IDENTITY, pose))
}

pub fn first_solid(model: &Model) -> Solid {
    let mut frame = frame();
    model.draw(&mut frame, Mat4::IDENTITY, |_| {});
    frame.list().space.solids[0].clone()
}

#[track_caller]
pub fn assert_points(actual: &[Vec3], expected: &[Vec3]) {
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff_eq(*expected, 1e-4));
    assert!(is_near && actual.len() == expected.len(), "{actual:?} is not {expected:?}");
}

/// A sprite's pixels, as its texture has them. Those that are clear are all alike.
pub fn pixels(sprite: &Sprite) -> Vec<[u8; 4]> {
    let mut frame = frame();
    frame.sprite(sprite, Vec2::ZERO);
    let list = frame.list();
    let Some(Item::Sprites(texture, _)) = list.entries.last().map(|entry| &entry.item) else {
        panic!("it is not drawn")
    };
    let ([left, top, width, height], across) =
        (list.sprites[0].texels.map(usize::from), texture.size()[0] as usize);
    let rows =
        (top..top + height).flat_map(|y| &texture.rgba().as_chunks::<4>().0[y * across + left..][..width]);
    rows.map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel }).collect()
}
