//! Files for a Hotarubi game, loaded the same way on the web and natively.
//!
//! ```no_run
//! use hotarubi_assets::{Asset, Model};
//! use hotarubi_core::prelude::*;
//! use std::rc::Rc;
//!
//! #[derive(Checksum)]
//! struct Viewer(#[checksum(skip)] Rc<Model>);
//!
//! impl Game for Viewer {
//!     fn update(&mut self, _: &mut Tick) {}
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         let time = frame.time();
//!         frame.camera3d(Camera3d::new(vec3(3.0, 2.0, 4.0), Vec3::Y));
//!         self.0.draw(frame, Mat4::IDENTITY, |pose| pose.play("Run", time));
//!     }
//! }
//!
//! let fox = Asset::<Model>::new("assets/fox.glb");
//! let game = Cartridge::new(Config::new("viewer").load(&fox), move |_| Viewer(fox.get()));
//! ```
//!
//! | Feature | Reads | As |
//! |---|---|---|
//! | | any file | `Vec<u8>`, or a type of your own with [`Decode`] |
//! | `png`, `jpeg` | those images, alone or in a model | [`Texture`](hotarubi_core::Texture) |
//! | `sheet` | Aseprite's and TexturePacker's JSON | `Sheet` |
//! | `aseprite` | `.aseprite` and `.ase` | `Sheet`, or its first frame as a `Texture` |
//! | `tiled` | Tiled's XML and JSON | `Map` |
//! | `ldtk` | `.ldtk` and `.ldtkl` | `Map`, or `Levels` |
//! | `wav`, `ogg`, `mp3` | those sounds | [`Clip`](hotarubi_core::Clip) |
//! | `font` | TTF and OTF | [`Font`](hotarubi_core::Font) |
//! | `gltf` | `.gltf` and `.glb` | `Model` |
//! | `vrm` | VRM 0.x and 1.0 | `Avatar` |

#[cfg(feature = "aseprite")]
mod aseprite;
mod asset;
mod audio;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod files;
#[cfg(feature = "font")]
mod font;
#[cfg(feature = "gltf")]
mod gltf;
mod image;
mod in_state;
#[cfg(any(feature = "gltf", feature = "map", feature = "sheet"))]
mod json;
#[cfg(feature = "map")]
mod map;
#[cfg(any(feature = "aseprite", feature = "sheet"))]
mod sheet;
#[cfg(feature = "vrm")]
mod vrm;

pub use asset::{Asset, Picked};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{open, read_file, serve_one};
pub use files::{AssetError, Decode, Files};
#[cfg(feature = "gltf")]
pub use gltf::{Model, Pose};
#[cfg(feature = "ldtk")]
pub use map::Levels;
#[cfg(feature = "map")]
pub use map::{Map, Object, Properties, Shape, Tile};
#[cfg(any(feature = "aseprite", feature = "sheet"))]
pub use sheet::{Sheet, Tag};
#[cfg(feature = "vrm")]
pub use vrm::{Avatar, Body, Bone, Motion};
