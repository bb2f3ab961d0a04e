//! Tiled keeps a class's default properties in its project, and saves in a map only those that were changed.

use hotarubi_assets::{Map, Properties};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// A warning for each class whose defaults the editor shows, and the game will not have.
pub fn missing_defaults(map: &Map, path: &Path) -> Vec<String> {
    let Some(project) = nearest_project(path) else { return Vec::new() };
    let objects = map.objects().iter().map(|object| (&object.class, &object.properties));
    let tiles =
        map.layers().flat_map(|layer| map.tiles(layer)).map(|(_, tile)| (&tile.class, &tile.properties));
    let mut warnings = Vec::new();
    for (class, properties) in objects.chain(tiles).filter(|(class, _)| !class.is_empty()) {
        let types = project["propertyTypes"].as_array().into_iter().flatten();
        let members =
            types.filter(|kind| kind["name"] == **class).filter_map(|kind| kind["members"].as_array());
        for member in members.flatten().filter_map(|member| member["name"].as_str()) {
            if has(properties, member) {
                continue;
            }
            let warning = format!(
                "the class {class:?} has a default for {member:?} that is only in Tiled's project: export the map \
                 with \"Resolve object types and properties\""
            );
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

fn has(properties: &Properties, member: &str) -> bool {
    properties.iter().any(|(name, _)| name.split('.').next() == Some(member))
}

fn nearest_project(map: &Path) -> Option<Value> {
    let map = std::path::absolute(map).ok()?;
    let files = map.ancestors().skip(1).filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let project =
        files.map(|file| file.path()).find(|file| file.extension() == Some("tiled-project".as_ref()))?;
    serde_json::from_slice(&fs::read(project).ok()?).ok()
}
