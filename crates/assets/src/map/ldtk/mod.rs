//! LDtk's projects. Each level is a map, with its top left at the origin.

mod fields;
mod file;
mod level;
mod pictures;

use super::{MAX_CELLS, MAX_TILES, Map};
use crate::json::{self, Members};
use crate::{AssetError, Decode, Files};
use file::{Layer, Level, Project};
use hotarubi_core::{Checksum, Rect, Vec2, vec2};
use level::{Builder, Room};
use pictures::Pictures;
use std::collections::BTreeMap;
use std::rc::Rc;

const PROJECT: &str = "an LDtk project";

/// Every level of an LDtk project, in the editor's order. For only the first, load the project as a [`Map`].
#[derive(Debug)]
pub struct Levels {
    levels: Vec<(String, Rect, Rc<Map>)>,
    warnings: Vec<String>,
}

impl Levels {
    /// Their names. One that two worlds share is `World/Level`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().map(|level| level.0.as_str())
    }

    /// A level, with its top left at the origin.
    ///
    /// # Panics
    /// If there is none of that name. The message lists some that there are.
    pub fn map(&self, name: &str) -> &Rc<Map> {
        &self.find(name).2
    }

    /// Where a level lies in its world, which tells its neighbours. It panics as [`map`](Self::map) does.
    pub fn area(&self, name: &str) -> Rect {
        self.find(name).1
    }

    fn find(&self, name: &str) -> &(String, Rect, Rc<Map>) {
        let missing = || {
            panic!("the project has no level {name:?}. It has {:?}", Vec::from_iter(self.names().take(20)))
        };
        self.levels.iter().find(|level| level.0 == name).unwrap_or_else(missing)
    }
}

impl Decode for Levels {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let bytes = files.read(path)?;
        let read = || {
            let project = project(bytes)?;
            let (listed, mut levels, mut warnings) = (list(&project), Vec::new(), Vec::new());
            for (map, Listed { name, area, .. }) in
                build(path, &project, &listed, &listed, files)?.into_iter().zip(&listed)
            {
                let new = Vec::from_iter(
                    map.warnings.iter().filter(|warning| !warnings.contains(*warning)).cloned(),
                );
                warnings.extend(new.into_iter().take(100_usize.saturating_sub(warnings.len())));
                levels.push((name.clone(), *area, Rc::new(map)));
            }
            Ok(Self { levels, warnings })
        };
        read().map_err(|cause: String| AssetError::new(path, cause))
    }

    fn rules_hash(&self) -> Option<u64> {
        Some(self.levels.iter().fold(0, |sum, (name, area, map)| (name, area, map.hash()).checksum(sum)))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// A project's first level, or the one that has this file to itself.
pub fn read_map(path: &str, files: &Files) -> Result<Map, String> {
    let bytes = files.read(path).map_err(|fault| fault.to_string())?;
    if !json::parse_map::<Members>(bytes, PROJECT)?.contains_key("layerInstances") {
        return read_level(path, &project(bytes)?, files, |_| true);
    }
    let own: Level = json::parse_map(bytes, "an LDtk level")?;
    // The editor keeps levels in a folder of the project's name.
    let folder =
        path.rsplit_once('/').ok_or("it is one level: name it with its folder, or open its project")?.0;
    let [usual, other] = ["ldtk", "json"].map(|ending| format!("{folder}.{ending}"));
    let home =
        if files.is_there(&usual) == Some(false) && files.read(&other).is_ok() { other } else { usual };
    let bytes = files.read(&home).map_err(|fault| format!("it needs its project, {fault}"))?;
    let is_it = |level: &Level| (&level.iid, &level.identifier) == (&own.iid, &own.identifier);
    read_level(&home, &project(bytes).map_err(|cause| format!("it needs {home}: {cause}"))?, files, is_it)
}

fn read_level(
    path: &str,
    project: &Project,
    files: &Files,
    is_it: impl Fn(&Level) -> bool,
) -> Result<Map, String> {
    let listed = list(project);
    let place =
        listed.iter().position(|listed| is_it(listed.level)).ok_or("the project has no such level")?;
    let map = build(path, project, &listed, &listed[place..=place], files)?.remove(0);
    Ok(Map { level_names: listed.into_iter().map(|listed| listed.name).collect(), ..map })
}

fn project(bytes: &[u8]) -> Result<Project<'_>, String> {
    let members: Members = json::parse_map(bytes, PROJECT)?;
    let version = members.get("jsonVersion").ok_or("it is not an LDtk project")?.get().trim_matches('"');
    if (0..8).any(|minor| version.starts_with(&format!("0.{minor}."))) {
        return Err(format!("it is from LDtk {version}: open it in LDtk 1, and save it"));
    }
    json::parse_map(bytes, PROJECT)
}

struct Listed<'a> {
    name: String,
    area: Rect,
    level: &'a Level<'a>,
}

fn list<'a>(project: &'a Project) -> Vec<Listed<'a>> {
    let others = project.worlds.iter().map(|world| (&*world.identifier, &world.world_layout, &world.levels));
    let worlds = [("World", &project.world_layout, &project.levels)].into_iter().chain(others);
    let (mut listed, mut uses) = (Vec::new(), BTreeMap::new());
    for level in worlds.clone().flat_map(|world| world.2) {
        *uses.entry(&level.identifier).or_insert(0) += 1;
    }
    for (world, layout, levels) in worlds {
        let mut next = Vec2::ZERO;
        for level in levels {
            let size = vec2(level.px_wid as f32, level.px_hei as f32);
            // In a row or a column, the file gives no places.
            let (corner, step) = match layout.as_deref() {
                Some("LinearHorizontal") => (next, Vec2::X),
                Some("LinearVertical") => (next, Vec2::Y),
                _ => (vec2(level.world_x as f32, level.world_y as f32), Vec2::ZERO),
            };
            next += step * size;
            let name = &level.identifier;
            let name = if uses[name] > 1 { format!("{world}/{name}") } else { name.clone() };
            listed.push(Listed { name, area: Rect::new(corner + size / 2.0, size), level });
        }
    }
    listed
}

fn build(
    path: &str,
    project: &Project,
    all: &[Listed],
    wanted: &[Listed],
    files: &Files,
) -> Result<Vec<Map>, String> {
    // All are asked for before any failure counts, so that they are fetched together.
    let mut apart = Vec::new();
    for Listed { level, .. } in wanted {
        let name = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none());
        let own = name.map(|name| Files::named_in(path, name)).transpose()?;
        apart.push(own.map(|own| (files.read(&own), own)));
    }
    let mut read = Vec::new();
    for file in apart {
        read.push(match file {
            None => None,
            Some((Err(fault), _)) => return Err(format!("it needs {fault}")),
            Some((Ok(bytes), own)) => Some(
                json::parse_map::<Level>(bytes, "an LDtk level")
                    .map_err(|cause| format!("it needs {own}: {cause}"))?,
            ),
        });
    }
    let mut levels = Vec::new();
    for (Listed { level, name, .. }, own) in wanted.iter().zip(&read) {
        let level = own.as_ref().unwrap_or(level);
        let layers: Vec<Layer> =
            serde_json::from_str(level.layer_instances.map_or("[]", |layers| layers.get()))
                .map_err(|error| format!("the layers of its level {name:?} are damaged: {error}"))?;
        levels.push((level, layers));
    }
    let pictures = Pictures::fetch(path, &project.defs.tilesets, &levels, files)?;
    let names = all.iter().map(|listed| (&*listed.level.iid, &*listed.name)).collect();
    let mut room = Room { cells: MAX_CELLS, tiles: MAX_TILES, values: fields::MOST };
    levels
        .iter()
        .map(|(level, layers)| Builder::build(project, &pictures, &names, &mut room, level, layers))
        .collect()
}
