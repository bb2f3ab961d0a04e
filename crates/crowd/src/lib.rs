//! Hundreds of thousands of circles that chase a target and jostle each other.
//!
//! In order, the goals are: the same bits on x86-64, AArch64 and wasm; speed; and no allocation after
//! [`Crowd::new`]. Lengths are called pixels here, but any unit works with [`Crowd::with_radius`].
//!
//! ```
//! use hotarubi_crowd::{Agent, Crowd};
//!
//! // Each agent carries the game's own data: here, its health.
//! let mut crowd = Crowd::<i32>::new(1_000);
//! let ogre = crowd.spawn(Agent::at([300.0, 0.0]).radius(20.0).mass(8.0), 500)?;
//! crowd.spawn(Agent::at([0.0, 40.0]).speed(120.0), 10)?;
//!
//! let player = [0.0, 0.0];
//! crowd.step(player, 1.0 / 60.0);
//! crowd.in_circle_mut(player, 50.0, |mut enemy| {
//!     *enemy.data_mut() -= 30;
//!     if *enemy.data() <= 0 {
//!         enemy.despawn();
//!     }
//! });
//! assert_eq!(crowd.nearest(player, 500.0).map(|enemy| enemy.handle()), Some(ogre));
//! # Ok::<(), hotarubi_crowd::SpawnError>(())
//! ```

mod agent;
mod contacts;
mod crew;
mod crowd;
mod flow;
mod gather;
mod giants;
mod grid;
mod index;
mod lanes;
mod motion;
mod neighbours;
mod overlaps;
mod query;
mod slots;
mod sort;
mod store;
mod view;
mod walls;

pub use agent::{Agent, Handle, SpawnError};
pub use crowd::Crowd;
pub use flow::FlowField;
pub use view::{AgentMut, AgentRef};
pub use walls::Wall;
