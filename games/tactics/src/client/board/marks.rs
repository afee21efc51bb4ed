//! What the board shows of the player's choices: reach, field of fire, path and targets.

use engine::prelude::*;
use engine::render::WorkingSet;
use engine::spatial::Hex;

use super::{center, hexagon};
use crate::client::art::{CYAN, GOLD, GREEN, INK, RED};
use crate::rules::{Battle, COLUMNS, Class, Map, ROWS, STAGGER, Ship, ShipId, Terrain, distance};

/// Above the ships.
const LABELS: i32 = 1;

/// Some hexes, with a line around them.
#[derive(Clone)]
struct Zone {
    cells: [[bool; COLUMNS as usize]; ROWS as usize],
    fill: Color,
    edge: Color,
}

impl Zone {
    fn new(color: Color, fill: f32, edge: f32) -> Self {
        Self {
            cells: Default::default(),
            fill: color.with_alpha(fill),
            edge: color.with_alpha(edge),
        }
    }

    fn has(&self, cell: IVec2) -> bool {
        Map::contains(cell) && self.cells[cell.y as usize][cell.x as usize]
    }

    fn add(&mut self, cell: IVec2) {
        if Map::contains(cell) {
            self.cells[cell.y as usize][cell.x as usize] = true;
        }
    }

    fn add_field_of_fire(&mut self, battle: &Battle, class: Class, from: IVec2) {
        for cell in Map::cells().filter(|&cell| battle.map.at(cell) != Terrain::Asteroid) {
            if !self.has(cell) && class.stats().power > 0 && battle.covers(class, from, cell) {
                self.add(cell);
            }
        }
    }
}

impl Drawable for Zone {
    fn draw(&self, g: &mut Renderer) {
        for cell in Map::cells().filter(|&cell| self.has(cell)) {
            g.polygon(&hexagon(center(cell), 0.965), self.fill);
            let corners = hexagon(center(cell), 1.0);
            for (side, next) in Hex::from_cell(cell, STAGGER).neighbors().into_iter().enumerate() {
                if !self.has(next.cell(STAGGER)) {
                    g.line(corners[side], corners[(side + 1) % 6], 3.0, self.edge);
                }
            }
        }
    }
}

/// Where a raider could go, and all that it could then fire at.
pub(super) fn threat(set: &mut WorkingSet, battle: &Battle, ship: &Ship, finder: &mut Pathfinder) {
    let (mut reach, mut fire) = (Zone::new(RED, 0.13, 0.0), Zone::new(RED, 0.07, 0.7));
    for (cell, _) in battle.reach(ship, finder) {
        reach.add(cell);
        fire.add(cell);
        if ship.loaded {
            fire.add_field_of_fire(battle, ship.class, cell);
        }
    }
    set.put("fire", fire);
    set.put("reach", reach);
}

/// Where the selected ship can go, and what it could do from the cursor's hex, or else its own.
pub(super) fn choices(
    set: &mut WorkingSet,
    battle: &Battle,
    id: ShipId,
    cursor: IVec2,
    finder: &mut Pathfinder,
) {
    let ship = &battle.ships[id];
    let mut reach = Zone::new(CYAN, 0.17, 0.8);
    battle.reach(ship, finder).for_each(|(cell, _)| reach.add(cell));
    let from = if reach.has(cursor) { cursor } else { ship.cell };
    set.put("reach", reach);
    let home = center(ship.cell);
    set.put("selected", move |g: &mut Renderer| {
        g.polygon(&hexagon(home, 0.93), CYAN.with_alpha(0.12));
        g.polygon(&hexagon(home, 0.93), CYAN).outline(3.0);
    });
    for step in finder.path_to(from).unwrap_or_default().windows(2) {
        let (a, b) = (center(step[0]), center(step[1]));
        set.put(("step", step[1]), move |g: &mut Renderer| {
            g.line(a, b, 5.0, CYAN);
            g.circle(b, 7.0, CYAN);
        });
    }
    if !ship.loaded {
        return;
    }
    let color = if ship.class.is_armed() { GOLD } else { GREEN };
    let mut fire = Zone::new(color, 0.0, 0.0);
    fire.add_field_of_fire(battle, ship.class, from);
    set.put("sight", move |g: &mut Renderer| {
        for cell in Map::cells().filter(|&cell| fire.has(cell)) {
            g.polygon(&hexagon(center(cell), 0.13), color.with_alpha(0.85)).outline(2.0);
        }
    });
    for (target, other) in battle.present() {
        let (start, end) = (center(from), center(other.cell));
        let in_range = ship.class.stats().range.contains(&distance(from, other.cell));
        if let Some(shot) = battle.shot(id, from, target) {
            let lethal = other.side != ship.side && shot.amount >= other.hull;
            set.put(("aim", target), Aim { start, end, amount: shot.amount, color, lethal });
        } else if in_range && other.side != ship.side && ship.class.is_armed() {
            let stop = center(battle.map.obstacle(from, other.cell).unwrap_or(other.cell));
            set.put(("blocked", target), move |g: &mut Renderer| {
                g.line(start, stop, 2.0, RED.with_alpha(0.6));
                for arm in [vec2(11.0, 11.0), vec2(11.0, -11.0)] {
                    g.line(stop - arm, stop + arm, 5.0, RED).layer(LABELS);
                }
            });
        }
    }
}

#[derive(Clone)]
struct Aim {
    start: Vec2,
    end: Vec2,
    amount: u32,
    color: Color,
    lethal: bool,
}

impl Drawable for Aim {
    fn draw(&self, g: &mut Renderer) {
        g.line(self.start, self.end, 2.5, self.color.with_alpha(0.8));
        g.polygon(&hexagon(self.end, 0.93), self.color.with_alpha(0.08));
        g.polygon(&hexagon(self.end, 0.93), self.color).outline(3.0);
        g.set_layer(LABELS);
        let badge = self.end + vec2(33.0, -37.0);
        g.circle(badge, 21.0, INK);
        g.circle(badge, 18.0, if self.lethal { RED } else { self.color });
        g.text(self.amount, badge).size(27.0).bold().color(INK).centered();
    }
}

/// The hexes where raiders will jump in at the start of the next round.
pub(super) fn warnings(set: &mut WorkingSet, battle: &Battle) {
    for ship in battle.ships.iter().filter(|ship| ship.is_due(battle.round + 1)) {
        let at = center(ship.cell);
        set.put(("warning", ship.cell), move |g: &mut Renderer| {
            g.polygon(&hexagon(at, 0.93), RED.with_alpha(0.16));
            g.circle(at, 32.0, RED).outline(3.0);
            g.text("!", at).size(40.0).bold().color(RED).centered();
        });
    }
}

pub(super) fn cursor(set: &mut WorkingSet, cell: IVec2) {
    set.put("cursor", move |g: &mut Renderer| {
        let corners = hexagon(center(cell), 1.0);
        for (index, corner) in corners.into_iter().enumerate() {
            let arm = |turn: usize| corner.lerp(corners[(index + turn) % 6], 0.3);
            g.polyline(&[arm(5), corner, arm(1)], 4.5, Color::WHITE);
        }
    });
}
