//! What each event of the rules looks and sounds like.

use super::{Arena, Since, View, sounds};
use crate::rules::{Duel, Event, LANE, Move, Side, Verdict};
use hotarubi_core::prelude::*;

impl View {
    /// `before` is the state of the tick before, which still has any beam that the event ended.
    pub fn react(&mut self, event: Event, before: &Duel, tick: &mut Tick) {
        let (arena, me, now) = (Arena::new(tick.screen(), self.me), self.me, Since::now(tick));
        let from = |side, sound: Sound| sound.pan(if side == me { -0.45 } else { 0.45 });
        let returns_of = |side| {
            before.fighter(side).beams().max_by_key(|beam| beam.distance).map_or(0, |beam| beam.returns)
        };
        if let Some(owner) = event.landed_on().map(Side::other) {
            self.afterglows[owner.index()] = Some((now, LANE, returns_of(owner)));
        }
        match event {
            Event::Cast(cast) => {
                let (sound, call) = match cast.kind {
                    Move::Fire => (sounds::CHARGE, sounds::SAY_PA),
                    Move::Guard => (sounds::SHIELD, sounds::SAY_DO),
                };
                tick.play(from(cast.side, sound));
                tick.play(from(cast.side, call.pitch(if cast.side == me { 1.0 } else { 0.7 })));
                let spot = arena.spot(cast.side);
                tick.ripple(spot.muzzle(), 90.0 * spot.scale, spot.color);
            }
            Event::Refused(cast, refusal) => {
                if let Some(feedback) = self.feedback.as_mut().filter(|_| cast.side == me) {
                    feedback.refusal = Some(refusal);
                    tick.play(sounds::REFUSED);
                }
            }
            Event::Launched(side) => {
                let spot = arena.spot(side);
                tick.play(from(side, sounds::LAUNCH));
                tick.burst(
                    spot.muzzle(),
                    Burst::sparks(30, spot.color).speed(600.0).toward(arena.aim(side), 1.4),
                );
                tick.ripple(spot.muzzle(), 130.0, spot.color);
                tick.shake(0.3);
            }
            Event::Wasted(side) => {
                let spot = arena.spot(side);
                tick.play(from(side, sounds::WASTED));
                tick.burst(spot.muzzle(), Burst::embers(24, GREY).speed(150.0).gravity(300.0));
            }
            Event::Recovered(side) => tick.play(from(side, Sound::GEM)),
            Event::Clashed { distances } => {
                tick.play(sounds::CLASH);
                self.impact(arena.along(Side::First, distances[0] as f32).0, WHITE, 0.4, tick);
            }
            Event::Reinforced(side) => tick.play(from(side, Sound::POWER_UP)),
            Event::ClashEnded { winner, distances } => {
                for loser in Side::BOTH.into_iter().filter(|&side| winner != Some(side)) {
                    self.afterglows[loser.index()] = Some((now, distances[loser.index()], returns_of(loser)));
                }
                let at = arena.along(Side::First, distances[0] as f32).0;
                let (words, color) = match winner {
                    Some(side) => (Phrase::new("BREAKTHROUGH", "押し勝ち！"), arena.spot(side).color),
                    None => (Phrase::new("CANCELLED", "相殺！"), VIOLET),
                };
                tick.play(Sound::EXPLOSION);
                tick.float_text(at - vec2(0.0, 44.0), words, color);
                self.impact(at, color, 0.55, tick);
            }
            Event::Guarded(side) => {
                let spot = arena.spot(side);
                let spray = Burst::sparks(60, arena.spot(side.other()).color).speed(700.0);
                tick.play(from(side, sounds::GUARD));
                tick.burst(spot.muzzle(), spray.toward(arena.aim(side), 3.4));
                tick.float_text(spot.overhead(), Phrase::new("GUARD", "ガード"), spot.color);
                self.impact(spot.muzzle(), spot.color, 0.4, tick);
            }
            Event::Reflected { side, returns } => {
                self.perfect = Some((now, side, returns));
                tick.play(from(side, sounds::REFLECT.pitch(1.0 + 0.12 * f32::from(returns.min(6)))));
                tick.play(sounds::SAY_PERFECT);
                tick.flash_screen(GOLD.alpha(0.5));
                self.impact(arena.spot(side).muzzle(), GOLD, 0.7, tick);
            }
            Event::Hit { side, power } => {
                let (spot, color) =
                    (arena.spot(side), arena.beam_color(side.other(), returns_of(side.other())));
                self.figures[side.index()].hurt(tick);
                tick.play(from(side, Sound::EXPLOSION));
                tick.play(from(side, if side == me { Sound::HURT } else { Sound::THUD }));
                tick.float_number(spot.overhead(), power.into(), color);
                if side == me {
                    tick.flash_screen(RED.alpha(0.6));
                }
                self.impact(spot.at(vec2(20.0, -100.0)), color, 0.5 + f32::from(power) / 120.0, tick);
            }
            Event::Ended(verdict) => {
                self.ended = Some((now, verdict));
                tick.music(None, 0.4);
                tick.play(if verdict.knockout { sounds::SAY_KO } else { sounds::SAY_TIME });
                for loser in
                    Side::BOTH.into_iter().filter(|&side| verdict.knockout && verdict.winner != Some(side))
                {
                    let spot = arena.spot(loser);
                    tick.play(Sound::BOOM.volume(0.6));
                    tick.ripple(spot.muzzle(), 900.0, WHITE);
                    self.impact(spot.at(vec2(0.0, -90.0)), spot.color, 1.0, tick);
                }
            }
        }
    }

    pub(super) fn name_winner(&mut self, verdict: Verdict, arena: &Arena, tick: &mut Tick) {
        if verdict.winner == Some(self.me) {
            tick.play(sounds::SAY_WIN);
            let confetti = Burst::embers(90, GOLD).speed(420.0).life(1.8).gravity(220.0);
            tick.burst(arena.spot(self.me).overhead(), confetti);
        }
    }

    /// `force` is from 0 to 1.
    fn impact(&mut self, at: Vec2, color: Color, force: f32, tick: &mut Tick) {
        tick.burst(
            at,
            Burst::sparks((90.0 * force) as u32, color).speed(300.0 + 700.0 * force).size(2.4).life(0.6),
        );
        tick.burst(at, Burst::embers((40.0 * force) as u32, color).speed(260.0 * force).life(1.1));
        tick.ripple(at, 380.0 * force, color);
        tick.shake(force);
        // Short, since the player may be in mid-stroke and the rules go on.
        tick.hit_stop(0.12 * force);
        self.surge = Tween::new(force, 0.0, 0.8, Ease::OutCubic, tick);
    }
}
