//! What a level buys.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Upgrade {
    Blade,
    Reach,
    Dagger,
    Pierce,
    Lightning,
    Shockwave,
    Comet,
    Might,
    Haste,
    Wings,
    Magnet,
    Heart,
    /// Offered when too few others are left. It has no last rank.
    Nectar,
}

pub struct Card {
    pub upgrade: Upgrade,
    pub name: Phrase,
    pub effect: Phrase,
    pub color: Color,
    pub ranks: u8,
}

const fn card(
    upgrade: Upgrade,
    name: [&'static str; 2],
    effect: [&'static str; 2],
    color: Color,
    ranks: u8,
) -> Card {
    Card {
        upgrade,
        name: Phrase::new(name[0], name[1]),
        effect: Phrase::new(effect[0], effect[1]),
        color,
        ranks,
    }
}

/// In the order of [`Upgrade`].
#[rustfmt::skip]
pub const CARDS: [Card; 13] = [
    card(Upgrade::Blade, ["BLADE", "刃"], ["One more blade circles you", "回る刃が1枚ふえる"], GOLD, 5),
    card(Upgrade::Reach, ["REACH", "大輪"], ["Blades grow and swing wider", "刃が大きく、広く回る"], GOLD, 4),
    card(Upgrade::Dagger, ["DAGGER", "短剣"], ["Two more daggers in each throw", "一度に投げる短剣が2本ふえる"], SKY, 4),
    card(Upgrade::Pierce, ["PIERCE", "貫通"], ["Daggers pass through two more enemies", "短剣がさらに2体をつらぬく"], SKY, 4),
    card(Upgrade::Lightning, ["LIGHTNING", "連鎖雷"], ["A bolt leaps through the crowd", "稲妻が群れを駆けぬける"], VIOLET, 5),
    card(Upgrade::Shockwave, ["SHOCKWAVE", "衝撃波"], ["A ring throws the crowd back", "光の輪が群れを吹きとばす"], CYAN, 5),
    card(Upgrade::Comet, ["COMET", "流星"], ["Comets blast craters in the crowd", "流星が群れに大穴をあける"], ORANGE, 5),
    card(Upgrade::Might, ["MIGHT", "剛力"], ["All damage +25%", "すべてのダメージ +25%"], RED, 5),
    card(Upgrade::Haste, ["HASTE", "連撃"], ["Weapons fire 15% more often", "武器の発射が15%はやくなる"], PINK, 4),
    card(Upgrade::Wings, ["WINGS", "翅"], ["Fly 10% faster", "移動が10%はやくなる"], LIME, 3),
    card(Upgrade::Magnet, ["MAGNET", "磁石"], ["Gems come from further away", "遠くの宝石も引きよせる"], GREEN, 3),
    card(Upgrade::Heart, ["HEART", "命の灯"], ["Health +20, and heal 40", "最大体力 +20、体力を40回復"], GREEN, 4),
    card(Upgrade::Nectar, ["NECTAR", "蜜"], ["Heal 40", "体力を40回復"], LIME, 0),
];

impl Upgrade {
    pub fn card(self) -> &'static Card {
        &CARDS[self as usize]
    }
}

/// How many times each upgrade has been taken.
#[derive(Clone, Copy, Debug, Default, Checksum, Restore)]
pub struct Ranks([u8; CARDS.len()]);

impl Ranks {
    pub fn of(&self, upgrade: Upgrade) -> u32 {
        self.0[upgrade as usize].into()
    }

    /// 1, plus `step` for each rank of `upgrade`.
    pub fn factor(&self, upgrade: Upgrade, step: f32) -> f32 {
        1.0 + step * self.of(upgrade) as f32
    }

    pub fn raise(&mut self, upgrade: Upgrade) {
        let rank = &mut self.0[upgrade as usize];
        *rank = (*rank + 1).min(upgrade.card().ranks);
    }

    /// Three different upgrades that have a rank left, as far as there are any.
    pub fn offer(&self, rng: &mut Rng) -> [Upgrade; 3] {
        let mut all = CARDS.each_ref().map(|card| card.upgrade);
        rng.shuffle(&mut all);
        let mut open = all.into_iter().filter(|&upgrade| self.of(upgrade) < upgrade.card().ranks.into());
        std::array::from_fn(|_| open.next().unwrap_or(Upgrade::Nectar))
    }
}

/// The pause for a choice.
#[derive(Clone, Copy, Checksum, Restore)]
pub struct Choice {
    pub offers: [Upgrade; 3],
    pub menu: Menu,
    /// The player is steering when the cards appear, so these ignore input for a moment.
    pub opening: Timer,
}

impl Choice {
    pub fn new(offers: [Upgrade; 3]) -> Self {
        Self { offers, menu: Menu::default(), opening: Timer::after(0.4) }
    }

    pub fn areas(screen: Vec2) -> [Rect; 3] {
        [-1.0, 0.0, 1.0].map(|place| match screen.y > screen.x {
            true => Rect::new(screen / 2.0 + vec2(0.0, 20.0 + 176.0 * place), vec2(460.0, 156.0)),
            false => Rect::new(screen / 2.0 + vec2(262.0 * place, 34.0), vec2(240.0, 270.0)),
        })
    }

    pub fn update(&mut self, tick: &mut Tick) -> Option<Upgrade> {
        self.opening.step();
        if self.opening.is_running() {
            return None;
        }
        self.menu.update(tick, &Self::areas(tick.screen())).map(|index| self.offers[index])
    }
}
