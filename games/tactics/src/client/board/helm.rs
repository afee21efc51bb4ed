//! The player's hand on the board: a cursor that mouse, keys and pad move alike.

use std::fmt::{self, Display};

use engine::prelude::*;

use super::{HEX, View, follow_view, marks};
use crate::client::actions::{DESELECT, DETAILS, NEXT_SHIP, SELECT};
use crate::client::windows::Inspect;
use crate::client::words;
use crate::rules::{Battle, COLUMNS, Engagement, Happening, Map, Order, ROWS, Ship, ShipId, Side};

/// Seconds until a held direction repeats, between repeats, and until a hex's tooltip shows.
const REPEAT_DELAY: f32 = 0.3;
const REPEAT: f32 = 0.08;
const TOOLTIP_DELAY: f32 = 0.45;

/// The event for a press that gives no order.
pub(in crate::client) enum Feedback {
    Selected,
    Refused,
}

pub(in crate::client) struct Helm {
    finder: Pathfinder,
    /// Seconds until the cursor takes its next step.
    repeat: f32,
    /// Seconds since the cursor moved.
    rest: f32,
    /// The cursor, the selection and the readiness that the marks were made for.
    marked: Option<(IVec2, Option<ShipId>, bool)>,
    /// A copy, so that it can be read while the working set is written.
    battle: Option<Battle>,
}

impl Default for Helm {
    fn default() -> Self {
        Self { finder: Map::pathfinder(), repeat: 0.0, rest: 0.0, marked: None, battle: None }
    }
}

impl Module for Helm {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let (view, engagement) = cx.services::<(&mut View, &Engagement)>()?;
        let first = engagement.battle().side(Side::Fleet).next();
        view.cursor = first.map_or(IVec2::ZERO, |(_, ship)| ship.cell);
        self.battle = Some(engagement.battle().clone());
        cx.add_ui(Self::tooltip);
        cx.on(|helm, cx, happening: &Happening| {
            let (view, engagement) = cx.services::<(&mut View, &Engagement)>()?;
            let battle = engagement.battle();
            view.selected = match *happening {
                Happening::Undone(ship) => Some(ship),
                _ => view.selected.filter(|&ship| battle.can_act(ship)),
            };
            if let Some(copy) = &mut helm.battle {
                copy.ships.clone_from(&battle.ships);
                (copy.round, copy.turn) = (battle.round, battle.turn);
            }
            helm.marked = None;
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        follow_view(cx);
        self.rest += cx.dt();
        if !cx.ui().is_modal() {
            self.steer(cx)?;
        }
        let View { cursor, selected, .. } = *cx.service()?;
        let ready = cx.service::<Engagement>()?.awaits_orders();
        let state = Some((cursor, selected, ready));
        if std::mem::replace(&mut self.marked, state) != state
            && let Some(battle) = &self.battle
        {
            self.rest = 0.0;
            let set = cx.working_set();
            marks::warnings(set, battle);
            match (selected, battle.ship_at(cursor)) {
                _ if !ready => {}
                (Some(ship), _) => marks::choices(set, battle, ship, cursor, &mut self.finder),
                (_, Some(ship)) if battle.ships[ship].side == Side::Raiders => {
                    marks::threat(set, battle, &battle.ships[ship], &mut self.finder);
                }
                _ => {}
            }
            marks::cursor(set, cursor);
            set.commit_and_clear();
        }
        Ok(())
    }
}

impl Helm {
    fn steer(&mut self, cx: &mut Cx) -> Result {
        let (dt, pointer_is_free) = (cx.dt(), !cx.ui().has_pointer());
        let (view, input, engagement) = cx.services::<(&mut View, &Input, &Engagement)>()?;
        let battle = engagement.battle();

        let (click, right_click) =
            (input.pressed(MouseButton::Left), input.pressed(MouseButton::Right));
        let pointed = view.cell_at(input.pointer());
        let on_board = pointer_is_free && Map::contains(pointed);
        if on_board && (click || right_click || input.pointer_delta() != Vec2::ZERO) {
            view.cursor = pointed;
        }
        let last = ivec2(COLUMNS, ROWS) - 1;
        view.cursor = (view.cursor + self.step(input, dt)).clamp(IVec2::ZERO, last);

        let under = battle.ship_at(view.cursor);
        let inspects = input.pressed(DETAILS) || (right_click && on_board);
        let (mut order, mut feedback) = (None, None);
        if input.pressed(DESELECT) || (right_click && under.is_none()) {
            view.selected = None;
        } else if input.pressed(NEXT_SHIP) && battle.turn == Side::Fleet {
            let (count, start) = (battle.ships.len(), view.selected.map_or(0, |ship| ship + 1));
            view.selected =
                (start..start + count).map(|id| id % count).find(|&id| battle.can_act(id));
            view.cursor = view.selected.map_or(view.cursor, |ship| battle.ships[ship].cell);
            feedback = Some(view.selected.map_or(Feedback::Refused, |_| Feedback::Selected));
        } else if (input.pressed(SELECT) || (click && on_board)) && battle.turn == Side::Fleet {
            order = view.selected.and_then(|ship| self.order_at(battle, ship, view.cursor));
            let own = under.filter(|&ship| battle.can_act(ship));
            if order.is_none() {
                feedback = Some(own.map_or(Feedback::Refused, |_| Feedback::Selected));
                view.selected = match (own, under) {
                    (Some(_), _) if own != view.selected => own,
                    (None, Some(_)) => view.selected,
                    _ => None,
                };
            }
        }
        order.inspect(|order| cx.submit(order));
        feedback.into_iter().for_each(|feedback| cx.fire(feedback));
        under.filter(|_| inspects).inspect(|&ship| cx.fire(Inspect(ship)));
        Ok(())
    }

    /// The cursor's step in this frame. Up and down keep the column, and so zigzag.
    fn step(&mut self, input: &Input, dt: f32) -> IVec2 {
        let along = |is_on: &dyn Fn(Action) -> bool| {
            let axis = |back, on| i32::from(is_on(on)) - i32::from(is_on(back));
            ivec2(axis(Action::LEFT, Action::RIGHT), axis(Action::UP, Action::DOWN))
        };
        let (pressed, held) = (along(&|way| input.pressed(way)), along(&|way| input.held(way)));
        self.repeat -= dt;
        if pressed != IVec2::ZERO || held == IVec2::ZERO {
            self.repeat = REPEAT_DELAY;
        } else if self.repeat <= 0.0 {
            self.repeat = REPEAT;
            return held;
        }
        pressed
    }

    fn order_at(&mut self, battle: &Battle, id: ShipId, cell: IVec2) -> Option<Order> {
        let ship = &battle.ships[id];
        match battle.ship_at(cell) {
            Some(target) => battle.shot(id, ship.cell, target).map(|_| Order::Fire(id, target)),
            None => {
                let reachable = battle.reach(ship, &mut self.finder).any(|(to, _)| to == cell);
                reachable.then_some(Order::Move(id, cell))
            }
        }
    }

    fn tooltip(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let (view, engagement) = (cx.service::<View>()?, cx.service::<Engagement>()?);
        let (battle, interface) = (engagement.battle(), cx.ui());
        let elsewhere = interface.is_modal() || interface.has_focus() || interface.has_pointer();
        if elsewhere || self.rest < TOOLTIP_DELAY || !engagement.awaits_orders() {
            return Ok(());
        }
        let aside = vec2(if words::is_right_to_left(cx) { -0.3 } else { 0.3 }, 0.3);
        let at = view.to_screen(view.cursor) + HEX * aside * view.camera.zoom;
        let due = |ship: &Ship| ship.cell == view.cursor && ship.is_due(battle.round + 1);
        match battle.ship_at(view.cursor) {
            under @ Some(_) if under == view.selected => {}
            Some(ship) => ui.tooltip_at(at, ship_tip(cx, battle, ship, view.selected)),
            None if battle.ships.iter().any(due) => ui.tooltip_at(at, cx.tr("warning")),
            None => {
                if let Some([name, about]) = words::terrain(cx, battle.map.at(view.cursor)) {
                    ui.tooltip_at(at, format_args!("{name}\n{about}"));
                }
            }
        }
        Ok(())
    }
}

fn ship_tip(cx: &Cx, battle: &Battle, id: ShipId, selected: Option<ShipId>) -> impl Display {
    fmt::from_fn(move |f| {
        let ship = &battle.ships[id];
        let (name, [class, about]) = (words::ship(cx, ship), words::class(cx, ship.class));
        let text = cx.tr(if ship.side == Side::Fleet { "tip.own" } else { "tip.raider" });
        let text = text.with("ship", &name).with("class", &class);
        writeln!(f, "{}", text.with("hull", ship.hull).with("full", ship.full_hull))?;
        let shooter = selected.map(|own| (own, &battle.ships[own]));
        match shooter.and_then(|(own, shooter)| battle.shot(own, shooter.cell, id)) {
            Some(shot) => words::shot(cx, shot, ship.side == Side::Fleet).fmt(f),
            None => about.fmt(f),
        }
    })
}
