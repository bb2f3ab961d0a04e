//! Builds a [`Model`] from a document: its hierarchy, skins and parts.

use super::accessor::Accessor;
use super::clip::{Clip, unit};
use super::document::{Document, Field};
use super::material::{self, Material};
use super::model::{Local, Model, Node, Part, Skin};
use super::{Limits, Outcome, primitive};
use crate::{AssetError, Decode, Files};
use hotarubi_core::{Mat4, Mesh};
use serde_json::Value;

impl Decode for Model {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let build = |document: Document| Self::build(&document, document.materials(), Mat4::IDENTITY);
        Document::read(path, files.read(path)?, files)
            .and_then(build)
            .map_err(|cause| AssetError::new(path, cause))
    }
}

impl Document<'_> {
    pub fn materials(&self) -> Vec<Material> {
        self.json["materials"].list().iter().map(Material::read).collect()
    }
}

/// Each primitive of a mesh, with the index of its material.
type Primitives = Vec<(Mesh, usize)>;

impl Model {
    /// `root` is put before every node's transform.
    pub(crate) fn build(document: &Document, mut materials: Vec<Material>, root: Mat4) -> Outcome<Self> {
        let (json, limits) = (&document.json, &mut { Limits::USUAL });
        // The last is for primitives that name none.
        materials.push(Material::read(&Value::Null));
        let (mut nodes, weights) = read_nodes(document, limits)?;
        let order = link(document, &mut nodes)?;
        let skins = json["skins"]
            .list()
            .iter()
            .map(|skin| read_skin(document, skin, limits))
            .collect::<Outcome<Vec<_>>>()?;
        let clips =
            (0..json["animations"].list().len()).map(|index| Clip::read(document, index, &nodes, limits));
        let clips = clips.collect::<Outcome<_>>()?;

        let (mut meshes, mut parts) = (vec![None::<Primitives>; json["meshes"].list().len()], Vec::new());
        for node in shown_nodes(document, &nodes, &order)? {
            let json = &json["nodes"][node];
            let linked = |list, field: &str| {
                json[field].whole().map(|_| document.index(list, &json[field])).transpose()
            };
            let (Some(mesh), skin) = (linked("meshes", "mesh")?, linked("skins", "skin")?) else { continue };
            let is_copy = meshes[mesh].is_some();
            let primitives = match &mut meshes[mesh] {
                Some(primitives) => primitives,
                none => none.insert(read_mesh(document, mesh, &materials, limits)?),
            };
            for (mesh, material) in primitives.iter().cloned() {
                let geometry = mesh.geometry();
                if is_copy {
                    limits.parts.take(1)?;
                    limits.vertices.take(geometry.vertices.len())?;
                    limits.indices.take(3 * geometry.triangles.len() + 2 * geometry.lines.len())?;
                }
                let skin = skin.filter(|_| geometry.vertices.iter().any(|vertex| vertex.weights != [0; 4]));
                let mut joints = geometry.vertices.iter().flat_map(|vertex| vertex.joints);
                if skin.is_some_and(|skin| joints.any(|joint| usize::from(joint) >= skins[skin].len())) {
                    return Err("a vertex refers to a joint that its skin does not have".into());
                }
                let queue = materials[material].queue;
                parts.insert(
                    parts.partition_point(|part: &Part| materials[part.material].queue <= queue),
                    Part { mesh, material, node, skin },
                );
            }
        }
        if parts.is_empty() {
            return Err("it has nothing to draw".into());
        }
        let textures = material::textures(document, &materials)?;
        let materials = materials.into_iter().zip(textures).collect();
        Ok(Self { root, nodes, order, weights, skins, parts, materials, clips, ..Self::default() }.measured())
    }
}

/// With the weights that their morph targets rest at.
fn read_nodes(document: &Document, limits: &mut Limits) -> Outcome<(Vec<Node>, Vec<f32>)> {
    let (list, mut nodes, mut weights) = (document.json["nodes"].list(), Vec::new(), Vec::new());
    limits.nodes.take(list.len())?;
    for json in list {
        let (scale, rotation, translation) = match json["matrix"].is_array() {
            true => Mat4::from_cols_array(&json["matrix"].numbers([0.0; 16])).to_scale_rotation_translation(),
            false => (
                json["scale"].numbers([1.0; 3]).into(),
                unit(json["rotation"].numbers([0.0; 4])),
                json["translation"].numbers([0.0; 3]).into(),
            ),
        };
        let mesh = &document.json["meshes"][json["mesh"].whole().unwrap_or(usize::MAX)];
        let (first, targets) = (weights.len(), mesh["primitives"][0]["targets"].list().len());
        limits.morph_targets.take(targets)?;
        weights.extend(
            (0..targets).map(|target| json["weights"][target].number(mesh["weights"][target].number(0.0))),
        );
        nodes.push(Node {
            name: json["name"].as_str().unwrap_or_default().into(),
            parent: None,
            rest: Local { translation, rotation: unit(rotation.into()), scale },
            weights: first..weights.len(),
        });
    }
    Ok((nodes, weights))
}

/// Gives each node its parent, and returns them all with parents first.
fn link(document: &Document, nodes: &mut [Node]) -> Outcome<Vec<usize>> {
    let children = |node: usize| document.json["nodes"][node]["children"].list();
    for parent in 0..nodes.len() {
        for child in children(parent) {
            if nodes[document.index("nodes", child)?].parent.replace(parent).is_some() {
                return Err("a node has two parents".into());
            }
        }
    }
    let mut order: Vec<_> = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    let mut done = 0;
    for _ in 0..Limits::DEPTH {
        for place in std::mem::replace(&mut done, order.len())..order.len() {
            order.extend(children(order[place]).iter().filter_map(Field::whole));
        }
    }
    match order.len() {
        count if count > done => Err(format!("its nodes are nested more than {} deep", Limits::DEPTH)),
        count if count < nodes.len() => Err("a node is its own ancestor".into()),
        _ => Ok(order),
    }
}

/// Those of the default scene, or all if there is no scene.
fn shown_nodes(document: &Document, nodes: &[Node], order: &[usize]) -> Outcome<Vec<usize>> {
    let scene = &document.json["scenes"][document.json["scene"].whole().unwrap_or(0)];
    let mut is_shown = vec![scene.is_null(); nodes.len()];
    for root in scene["nodes"].list() {
        is_shown[document.index("nodes", root)?] = true;
    }
    for &node in order {
        is_shown[node] |= nodes[node].parent.is_some_and(|parent| is_shown[parent]);
    }
    Ok((0..nodes.len()).filter(|&node| is_shown[node]).collect())
}

fn read_skin(document: &Document, json: &Value, limits: &mut Limits) -> Outcome<Skin> {
    let joints = json["joints"].list();
    limits.joints.take(joints.len())?;
    let (binds, identity) = (
        Accessor::optional(document, &json["inverseBindMatrices"], joints.len())?,
        Mat4::IDENTITY.to_cols_array(),
    );
    let bind = |index| Mat4::from_cols_array(&binds.map_or(identity, |binds| binds.get(index, identity)));
    joints.iter().enumerate().map(|(index, node)| Ok((document.index("nodes", node)?, bind(index)))).collect()
}

fn read_mesh(
    document: &Document,
    mesh: usize,
    materials: &[Material],
    limits: &mut Limits,
) -> Outcome<Primitives> {
    let (list, mut primitives) = (document.json["meshes"][mesh]["primitives"].list(), Vec::new());
    limits.parts.take(list.len())?;
    for json in list {
        let material = match json["material"].whole() {
            Some(_) => document.index("materials", &json["material"])?,
            None => materials.len() - 1,
        };
        let geometry = primitive::read(document, json, &materials[material], limits)?;
        primitives.extend(geometry.map(|geometry| (geometry.into(), material)));
    }
    Ok(primitives)
}
