//! From a player's input, or the bot's, to deeds.

pub mod actions;
pub mod ballot;
pub mod bot;
pub mod cards;
pub mod hands;
pub mod layout;
pub mod party;
pub mod planner;
pub mod seat;
mod stroke;
pub mod toolbar;
pub mod tools;
pub mod view;
