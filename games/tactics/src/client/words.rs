//! The game's things in the player's language. None of these allocates.

use std::fmt::{self, Display};

use engine::i18n::Message;
use engine::prelude::*;

use crate::rules::{Campaign, Class, Goal, Ship, Shot, Side, Terrain};

const CREWS: [&str; 6] = ["crew.1", "crew.2", "crew.3", "crew.4", "crew.5", "crew.6"];
const BATTLES: [[&str; 3]; Campaign::LENGTH] = [
    ["battle.1", "battle.1.story", "battle.1.hint"],
    ["battle.2", "battle.2.story", "battle.2.hint"],
    ["battle.3", "battle.3.story", "battle.3.hint"],
];

pub(super) fn is_right_to_left(cx: &Cx) -> bool {
    cx.i18n().language().direction() == engine::i18n::Direction::RightToLeft
}

/// The keys of a battle's name, story and hint.
pub(super) fn battle_keys(index: usize) -> [&'static str; 3] {
    BATTLES[index.min(BATTLES.len() - 1)]
}

pub(super) fn battle(cx: &Cx, index: usize) -> Message<'_> {
    cx.tr(battle_keys(index)[0])
}

pub(super) fn goal(cx: &Cx, goal: Goal) -> Message<'_> {
    cx.tr(match goal {
        Goal::Rout => "goal.rout",
        Goal::Escort => "goal.escort",
        Goal::Flagship => "goal.flagship",
    })
}

pub(super) fn turn(cx: &Cx, side: Side) -> Message<'_> {
    cx.tr(if side == Side::Fleet { "turn.fleet" } else { "turn.raiders" })
}

/// A class's name, and what sets it apart.
pub(super) fn class(cx: &Cx, class: Class) -> [Message<'_>; 2] {
    match class {
        Class::Corvette => ["corvette", "corvette.about"],
        Class::Frigate => ["frigate", "frigate.about"],
        Class::Lancer => ["lancer", "lancer.about"],
        Class::Cruiser => ["cruiser", "cruiser.about"],
        Class::Tender => ["tender", "tender.about"],
        Class::Freighter => ["freighter", "freighter.about"],
        Class::Dreadnought => ["dreadnought", "dreadnought.about"],
    }
    .map(|key| cx.tr(key))
}

/// A terrain's name, and what it does.
pub(super) fn terrain(cx: &Cx, terrain: Terrain) -> Option<[Message<'_>; 2]> {
    let keys = match terrain {
        Terrain::Space => return None,
        Terrain::Asteroid => ["asteroid", "asteroid.about"],
        Terrain::Nebula => ["nebula", "nebula.about"],
        Terrain::Debris => ["debris", "debris.about"],
        Terrain::Gate => ["gate", "gate.about"],
    };
    Some(keys.map(|key| cx.tr(key)))
}

pub(super) fn stock_name(cx: &Cx, crew: usize) -> Message<'_> {
    cx.tr(CREWS[crew % CREWS.len()])
}

pub(super) fn crew(cx: &Cx, number: usize) -> impl Display {
    fmt::from_fn(move |f| match cx.stock::<Campaign>().crews.get(number) {
        Some(crew) if !crew.name.is_empty() => f.write_str(&crew.name),
        _ => stock_name(cx, number).fmt(f),
    })
}

pub(super) fn ship<'a>(cx: &'a Cx, ship: &Ship) -> impl Display + use<'a> {
    let Ship { side, number, class: kind, .. } = *ship;
    fmt::from_fn(move |f| match side {
        Side::Fleet => crew(cx, number).fmt(f),
        Side::Raiders => {
            let [name, _] = class(cx, kind);
            cx.tr("raider").with("class", &name).with("n", number + 1).fmt(f)
        }
    })
}

pub(super) fn range(cx: &Cx, class: Class) -> impl Display {
    fmt::from_fn(move |f| match class.stats().range.into_inner() {
        (_, 0) => f.write_str("–"),
        (from, to) => cx.tr("span").with("from", from).with("to", to).fmt(f),
    })
}

/// What a shot would do, with a line for each reason.
pub(super) fn shot(cx: &Cx, shot: Shot, repairs: bool) -> impl Display {
    fmt::from_fn(move |f| {
        cx.tr(if repairs { "shot.repair" } else { "shot.damage" }).with("n", shot.amount).fmt(f)?;
        let reasons = [
            (shot.braced, "shot.braced"),
            (shot.crossfire, "shot.crossfire"),
            (shot.cover, "shot.cover"),
            (shot.armor > 0, "shot.armor"),
        ];
        let mut given = reasons.iter().filter(|(applies, _)| *applies);
        given.try_for_each(|(_, key)| write!(f, "\n{}", cx.tr(*key)))
    })
}
