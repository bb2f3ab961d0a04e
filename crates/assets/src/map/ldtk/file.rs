//! LDtk's JSON, as far as a game needs it. The generated crates refuse every version but their own, over fields that
//! only the editor reads.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project<'a> {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub default_grid_size: u16,
    #[serde(borrow, default)]
    pub levels: Vec<Level<'a>>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World<'a> {
    pub identifier: String,
    pub world_layout: Option<String>,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerKind>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerKind {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<Named>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Group>,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    /// In older files, it is one more than its place.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<Note>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level<'a> {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: Option<f32>,
    pub bg_pivot_y: Option<f32>,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(borrow, default)]
    pub field_instances: Vec<Field<'a>>,
    /// Front to back. They are parsed only for the levels that are wanted.
    #[serde(borrow)]
    pub layer_instances: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Backdrop {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Placed>,
    #[serde(default)]
    pub grid_tiles: Vec<Placed>,
    #[serde(borrow, default)]
    pub entity_instances: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
pub struct Placed {
    pub px: [i32; 2],
    pub src: [Option<i32>; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    /// The editor sometimes saves a tile with none, and does not draw it.
    #[serde(rename = "t")]
    pub id: Option<u32>,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub picture: Option<Picture>,
    pub iid: Option<String>,
    pub px: [f32; 2],
    pub width: f32,
    pub height: f32,
    #[serde(borrow, default)]
    pub field_instances: Vec<Field<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Picture {
    pub tileset_uid: i64,
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
    /// Before LDtk 1.0.
    pub src_rect: Option<[i32; 4]>,
}

#[derive(Deserialize)]
pub struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", borrow)]
    pub value: Option<&'a RawValue>,
}
