//! Tells a map's editor by the file's contents.

use super::Map;
use crate::files::without_bom;
use crate::json::Members;
use crate::{AssetError, Decode, Files};

impl Decode for Map {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let read = match is_of_ldtk(path, files.read(path)?) {
            #[cfg(feature = "ldtk")]
            true => super::ldtk::read_map(path, files),
            #[cfg(not(feature = "ldtk"))]
            true => Err("it is LDtk's, and the game was built without the feature \"ldtk\"".into()),
            #[cfg(feature = "tiled")]
            false => super::tiled::read(path, files),
            #[cfg(not(feature = "tiled"))]
            false => Err("it is not LDtk's, and the game was built without the feature \"tiled\"".into()),
        };
        read.map_err(|cause| AssetError::new(path, cause))
    }

    fn rules_hash(&self) -> Option<u64> {
        Some(self.hash())
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// LDtk can also save under the ending `.json`.
fn is_of_ldtk(path: &str, bytes: &[u8]) -> bool {
    let ending = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let has_its_keys = || {
        let has =
            |members: Members| ["jsonVersion", "layerInstances"].iter().any(|key| members.contains_key(*key));
        crate::json::parse_map(bytes, "a map").is_ok_and(has)
    };
    let is_xml = without_bom(bytes).trim_ascii_start().starts_with(b"<");
    matches!(&*ending, "ldtk" | "ldtkl") || (!is_xml && has_its_keys())
}
