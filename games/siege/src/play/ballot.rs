//! A shared village's vote on the dawn's boon. The day goes on meanwhile, and whoever has voted can build.

use super::seat::SEATS;
use crate::rules::boons::Boon;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Restore};

#[derive(Checksum, Restore)]
pub struct Ballot {
    pub offers: [Boon; 3],
    pub votes: [Option<Boon>; SEATS],
    pub forms: [Form; SEATS],
}

impl Ballot {
    /// How far into the day it stays open.
    pub const TICKS: u32 = ticks(15.0);

    pub fn new(offers: [Boon; 3]) -> Self {
        Self { offers, votes: [None; SEATS], forms: std::array::from_fn(Form::for_player) }
    }

    /// The one with the most votes. A tie is drawn by lot.
    pub fn winner(&self, rng: &mut Rng) -> Boon {
        let mut offers = self.offers;
        rng.shuffle(&mut offers);
        let votes = |boon: &Boon| self.votes.iter().filter(|&&vote| vote == Some(*boon)).count();
        offers.into_iter().max_by_key(votes).expect("there are three offers")
    }
}
