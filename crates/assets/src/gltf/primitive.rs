//! One primitive of a glTF mesh, as an engine mesh.

use super::accessor::Accessor;
use super::document::{Document, Field};
use super::material::Material;
use super::{Limits, Outcome};
use hotarubi_core::Vec3;
use hotarubi_core::host::{Geometry, Shift, Vertex, to_srgb};
use serde_json::Value;

/// `None` if it has nothing to draw: points are not drawn.
pub(super) fn read(
    document: &Document,
    json: &Value,
    material: &Material,
    limits: &mut Limits,
) -> Outcome<Option<Geometry>> {
    let attributes = &json["attributes"];
    let Some(positions) = Accessor::optional(document, &attributes["POSITION"], 0)? else { return Ok(None) };
    let (corners, rows) =
        used_rows(Accessor::optional(document, &json["indices"], 0)?, positions.count, limits)?;
    let attribute = |name: &str| Accessor::optional(document, &attributes[name], positions.count);
    let (normals, uvs, colors) = (
        attribute("NORMAL")?,
        attribute(&format!("TEXCOORD_{}", material.uv_set))?,
        attribute("COLOR_0")?.filter(|_| material.takes_vertex_colors),
    );
    let skin = attribute("JOINTS_0")?.zip(attribute("WEIGHTS_0")?);

    let mut geometry = Geometry { vertices: Vec::with_capacity(rows.len()), ..Geometry::default() };
    for &row in &rows {
        let mut vertex = Vertex::at(positions.get(row, [0.0; 3]).into());
        normals.inspect(|normals| normals.fill(row, &mut vertex.normal));
        uvs.inspect(|uvs| uvs.fill(row, &mut vertex.uv));
        if let Some([red, green, blue, alpha]) = colors.map(|colors| colors.get(row, [1.0; 4])) {
            vertex.color =
                [to_srgb(red), to_srgb(green), to_srgb(blue), alpha].map(|value| (value * 255.0 + 0.5) as u8);
        }
        if let Some((joints, weights)) = skin {
            let (joints, weights) = (joints.get(row, [0.0; 4]), weights.get(row, [0.0; 4]));
            let total = weights.iter().sum::<f32>().max(1e-9);
            vertex.weights = weights.map(|weight| (weight / total * 65_535.0 + 0.5) as u16);
            // Exporters leave anything in a joint that has no weight.
            vertex.joints =
                std::array::from_fn(|at| if vertex.weights[at] == 0 { 0 } else { joints[at] as u16 });
        }
        geometry.vertices.push(vertex);
    }
    for target in json["targets"].list() {
        limits.morph_reads.take(rows.len())?;
        let moves = Accessor::optional(document, &target["POSITION"], positions.count)?;
        let turns =
            Accessor::optional(document, &target["NORMAL"], positions.count)?.filter(|_| normals.is_some());
        let mut shifts = Vec::new();
        for (vertex, &row) in (0..).zip(&rows) {
            let [position, normal] =
                [moves, turns].map(|rows| rows.map_or(Vec3::ZERO, |rows| rows.get(row, [0.0; 3]).into()));
            // Exporters write a normal's rounding error for every vertex of every target.
            if position != Vec3::ZERO || normal.length_squared() > 1e-4 {
                limits.morph_shifts.take(1)?;
                shifts.push(Shift { vertex, position, normal });
            }
        }
        geometry.morphs.push(shifts);
    }
    connect(&mut geometry, json["mode"].whole().unwrap_or(4), &corners);
    Ok((!geometry.triangles.is_empty() || !geometry.lines.is_empty()).then_some(geometry))
}

/// The corners as new indices, and the row of each. VRM primitives share one list of vertices, and use a part.
fn used_rows(
    indices: Option<Accessor>,
    count: usize,
    limits: &mut Limits,
) -> Outcome<(Vec<u32>, Vec<usize>)> {
    let length = indices.map_or(count, |indices| indices.count);
    // The whole list must fit, though only what is used is charged.
    let mut vertices = Limits::USUAL.vertices;
    vertices.take(count)?;
    limits.indices.take(length)?;
    let (mut renamed, mut corners, mut rows) = (vec![0u32; count], Vec::with_capacity(length), Vec::new());
    for corner in 0..length {
        let row = indices.map_or(corner, |indices| indices.get(corner, [0.0])[0] as usize);
        let name = renamed.get_mut(row).ok_or("a triangle refers to a vertex that is not there")?;
        if *name == 0 {
            limits.vertices.take(1)?;
            rows.push(row);
            *name = rows.len() as u32;
        }
        corners.push(*name - 1);
    }
    Ok((corners, rows))
}

fn connect(geometry: &mut Geometry, mode: usize, corners: &[u32]) {
    let pairs = corners.array_windows().copied();
    match mode {
        1 => geometry.lines = corners.as_chunks().0.into(),
        2 => geometry.lines = pairs.chain(corners.last().map(|&last| [last, corners[0]])).collect(),
        3 => geometry.lines = pairs.collect(),
        4 => geometry.triangles = corners.as_chunks().0.into(),
        5 => {
            let wind =
                |(index, &[a, b, c]): (usize, &[u32; 3])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] };
            geometry.triangles = corners.array_windows().enumerate().map(wind).collect();
        }
        6 => geometry.triangles = pairs.skip(1).map(|[a, b]| [a, b, corners[0]]).collect(),
        _ => {}
    }
}
