//! What happens. Nothing here reads input or draws.

pub mod battle;
pub mod boons;
pub mod buildings;
pub mod career;
pub mod deeds;
pub mod kinds;
pub mod land;
pub mod nights;
pub mod sandbox;
pub mod shots;
pub mod siege;
pub mod squads;
pub mod towers;
pub mod village;
