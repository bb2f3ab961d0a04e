//! Materials, as far as their base colour, and the textures that give it.

use super::Outcome;
use super::document::{Document, Field};
use crate::image::{self, MAX_PIXELS};
use hotarubi_core::host::{MeshInstance, to_srgb};
use hotarubi_core::math::TAU;
use hotarubi_core::{Texture, Vec2, Wrap};
use serde_json::Value;

const NEAREST: usize = 9728;
const CLAMP_TO_EDGE: usize = 33_071;
const MIRRORED_REPEAT: usize = 33_648;

#[derive(Clone)]
pub struct Material {
    pub instance: MeshInstance,
    /// An index into the file's textures.
    pub texture: Option<usize>,
    pub uv_set: usize,
    /// MToon has no use for vertex colours, so avatars keep masks in them.
    pub takes_vertex_colors: bool,
    /// MToon's moving texture: across, down and in radians, each second.
    pub drift: [f32; 3],
    /// See-through parts at one depth are drawn in rising order of this.
    pub queue: i32,
}

impl Material {
    pub fn read(json: &Value) -> Self {
        let (extensions, base) = (&json["extensions"], &json["pbrMetallicRoughness"]);
        let (texture, toon) = (&base["baseColorTexture"], &extensions["VRMC_materials_mtoon"]);
        let [red, green, blue, alpha] = base["baseColorFactor"].numbers([1.0; 4]);
        let (is_blended, is_masked) = (json["alphaMode"] == "BLEND", json["alphaMode"] == "MASK");
        let writes_depth = is_blended && toon["transparentWithZWrite"] == true;
        let flag = |bit: u32, is_set: bool| if is_set { bit } else { 0 };
        let transform = &texture["extensions"]["KHR_texture_transform"];
        let (turn, scale) =
            (Vec2::from_angle(-transform["rotation"].number(0.0)), transform["scale"].numbers([1.0; 2]));
        let (across, down) = (turn * scale[0], turn.perp() * scale[1]);
        let cutoff = if is_masked { json["alphaCutoff"].number(0.5) } else { 0.0 };
        // A factor without its texture would light the whole surface.
        let strength = match json["emissiveTexture"].is_null() && toon.is_null() {
            true => extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1.0),
            false => 0.0,
        };
        let instance = MeshInstance {
            uv_axes: [across.x, across.y, down.x, down.y],
            uv_offset: transform["offset"].numbers([0.0; 2]),
            // Only a blended instance may be less than opaque, so a mask's opacity moves its cutoff.
            cutoff: if is_blended { 0.004 } else { cutoff / alpha.max(1e-6) },
            emission: json["emissiveFactor"].numbers([0.0; 3]).map(|light| light * strength),
            flags: flag(MeshInstance::LIT, extensions["KHR_materials_unlit"].is_null() && toon.is_null())
                | flag(MeshInstance::BLENDED, is_blended)
                | flag(MeshInstance::WRITES_DEPTH, writes_depth)
                | flag(MeshInstance::ONE_SIDED, json["doubleSided"] != true),
            ..MeshInstance::new([
                to_srgb(red),
                to_srgb(green),
                to_srgb(blue),
                if is_blended { alpha } else { 1.0 },
            ])
        };
        let speeds = [
            "uvAnimationScrollXSpeedFactor",
            "uvAnimationScrollYSpeedFactor",
            "uvAnimationRotationSpeedFactor",
        ];
        Self {
            instance,
            texture: texture["index"].whole(),
            uv_set: transform["texCoord"].whole().or(texture["texCoord"].whole()).unwrap_or(0),
            takes_vertex_colors: toon.is_null(),
            drift: speeds.map(|name| toon[name].number(0.0)),
            queue: (if writes_depth { 2501.0 } else { 3000.0 } + toon["renderQueueOffsetNumber"].number(0.0))
                as i32,
        }
    }

    /// With its texture where it has drifted to.
    pub fn at(&self, seconds: f32) -> MeshInstance {
        let [across, down, spin] = self.drift.map(|speed| speed * seconds);
        let (turn, [a, b, c, d]) = (Vec2::from_angle(-spin % TAU), self.instance.uv_axes);
        let (x, y) = (turn.rotate(Vec2::new(a, b)), turn.rotate(Vec2::new(c, d)));
        let offset =
            turn.rotate(Vec2::from(self.instance.uv_offset) - 0.5) + 0.5 + Vec2::new(across, down) % 2.0;
        MeshInstance { uv_axes: [x.x, x.y, y.x, y.y], uv_offset: offset.into(), ..self.instance }
    }
}

/// The texture of each material. Only these images are decoded, and each of them once.
pub fn textures(document: &Document, materials: &[Material]) -> Outcome<Vec<Option<Texture>>> {
    let source = |texture: usize| {
        let json = document.item("textures", &texture.into())?;
        Ok((
            document.index("images", &json["source"])?,
            &document.json["samplers"][json["sampler"].whole().unwrap_or(usize::MAX)],
        ))
    };
    let sources: Vec<_> =
        materials.iter().map(|material| material.texture.map(source).transpose()).collect::<Outcome<_>>()?;
    let images = document.json["images"].list();
    // All are asked for before any failure counts, so that they are fetched together.
    for uri in sources.iter().flatten().filter_map(|source| images[source.0]["uri"].as_str()) {
        let _ = (!uri.starts_with("data:")).then(|| document.fetch(uri));
    }
    let (mut decoded, mut room, mut textures) = (vec![None::<Texture>; images.len()], MAX_PIXELS, Vec::new());
    for source in sources {
        let Some((index, sampler)) = source else {
            textures.push(None);
            continue;
        };
        let texture = match &mut decoded[index] {
            Some(texture) => texture,
            none => none
                .insert(decode(document, index, &mut room).map_err(|cause| format!("its texture {cause}"))?),
        };
        let [across, down] = ["wrapS", "wrapT"].map(|axis| match sampler[axis].whole() {
            Some(CLAMP_TO_EDGE) => Wrap::Clamp,
            Some(MIRRORED_REPEAT) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let texture = texture.clone().wrap(across, down);
        textures.push(Some(if sampler["magFilter"].whole() == Some(NEAREST) {
            texture.nearest()
        } else {
            texture
        }));
    }
    Ok(textures)
}

fn decode(document: &Document, index: usize, room: &mut usize) -> Outcome<Texture> {
    let json = &document.json["images"][index];
    let name = json["uri"].as_str().filter(|uri| !uri.starts_with("data:")).or(json["name"].as_str());
    let name = name.map_or_else(|| index.to_string(), String::from);
    let bytes = match json["uri"].as_str() {
        Some(uri) => document.fetch(uri)?,
        None => document.view(&json["bufferView"]).map_err(|cause| format!("{name}: {cause}"))?.0.into(),
    };
    image::decode(&bytes, room).map_err(|cause| format!("{name}: {cause}"))
}
