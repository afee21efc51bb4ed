//! The keyboard and the gamepad.

use engine_input::{Action, Key, Modifiers, PadAxis, PadButton, Way};
use glam::Vec2;

use crate::Ui;
use crate::keyboard::{Keyboard, Stroke};
use crate::node::{Id, Kind};
use crate::stack::LayerKind;
use crate::tree::Cue;

/// Seconds until a held direction repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT: f64 = 0.08;
/// How far a stick goes to press a direction, and comes back to release it.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.4;

/// What is held on the pads.
#[derive(Default)]
pub(crate) struct Pad {
    stick: Vec2,
    stick_way: Option<Way>,
    /// A direction, and when it repeats.
    held: Option<(Way, f64)>,
    /// The right stick's tilt, and when it scrolls again.
    scrolling: Option<(f32, f64)>,
}

impl Pad {
    pub(crate) fn is_held(&self) -> bool {
        self.held.is_some() || self.scrolling.is_some()
    }
}

#[derive(Clone, Copy)]
enum Intent {
    Go(Way),
    Accept,
    /// Picks up what can be carried, sorts a table, and otherwise may accept.
    Other {
        accepts: bool,
    },
    Context,
    Back,
    Next {
        backwards: bool,
    },
    Tab(i32),
    Page(f32),
    NextLayer,
}

impl Ui {
    pub(super) fn key(&mut self, key: Key, repeat: bool, modifiers: Modifiers) -> bool {
        let held = |modifier| modifiers.contains(modifier);
        let (shift, ctrl) = (held(Modifiers::SHIFT), held(Modifiers::CTRL));
        let walks = self.is_modal() && self.focused_field().is_none();
        let intent = match key {
            _ if held(Modifiers::ALT) || held(Modifiers::SUPER) => return false,
            Key::Tab if ctrl => Intent::Tab(if shift { -1 } else { 1 }),
            Key::PageUp if ctrl => Intent::Tab(-1),
            Key::PageDown if ctrl => Intent::Tab(1),
            _ if ctrl => return false,
            Key::Tab => Intent::Next { backwards: shift },
            Key::Left => Intent::Go(Way::Left),
            Key::Right => Intent::Go(Way::Right),
            Key::Up => Intent::Go(Way::Up),
            Key::Down => Intent::Go(Way::Down),
            Key::A if walks => Intent::Go(Way::Left),
            Key::D if walks => Intent::Go(Way::Right),
            Key::W if walks => Intent::Go(Way::Up),
            Key::S if walks => Intent::Go(Way::Down),
            Key::PageUp => Intent::Page(-1.0),
            Key::PageDown => Intent::Page(1.0),
            Key::Home => Intent::Page(-1e9),
            Key::End => Intent::Page(1e9),
            // A held Enter must not run through one dialog after another.
            Key::Enter | Key::NumpadEnter | Key::Space | Key::Escape if repeat => {
                return self.active.is_some();
            }
            Key::Enter | Key::NumpadEnter => Intent::Accept,
            Key::Space => Intent::Other { accepts: true },
            Key::Escape => Intent::Back,
            Key::Menu => Intent::Context,
            Key::F10 if shift => Intent::Context,
            Key::F6 => Intent::NextLayer,
            _ => return false,
        };
        self.act(intent)
    }

    pub(super) fn pad_button(&mut self, button: PadButton, down: bool) -> bool {
        let typing = self.keyboard.target.is_some();
        let intent = match button {
            PadButton::Left => return self.hold(Way::Left, down),
            PadButton::Right => return self.hold(Way::Right, down),
            PadButton::Up => return self.hold(Way::Up, down),
            PadButton::Down => return self.hold(Way::Down, down),
            _ if !down => return false,
            PadButton::West | PadButton::North | PadButton::Start if typing => {
                self.strike(match button {
                    PadButton::West => Stroke::Delete,
                    PadButton::North => Stroke::Type(' '),
                    _ => Stroke::Done,
                });
                return true;
            }
            PadButton::South => Intent::Accept,
            PadButton::East => Intent::Back,
            PadButton::West => Intent::Other { accepts: false },
            PadButton::North => Intent::Context,
            PadButton::LeftShoulder => Intent::Tab(-1),
            PadButton::RightShoulder => Intent::Tab(1),
            PadButton::Back => Intent::NextLayer,
            _ => return false,
        };
        self.act(intent)
    }

    pub(super) fn pad_axis(&mut self, axis: PadAxis, value: f32) -> bool {
        let pad = &mut self.pad;
        match axis {
            PadAxis::LeftX => pad.stick.x = value,
            PadAxis::LeftY => pad.stick.y = value,
            PadAxis::RightY => {
                let due = pad.scrolling.map_or(self.now, |(_, due)| due);
                let scrolls = value.abs() > 0.3 && self.active.is_some();
                pad.scrolling = scrolls.then_some((value, due));
                return scrolls;
            }
            _ => return false,
        }
        let (stick, before) = (pad.stick, pad.stick_way);
        let kept = before.filter(|way| way.vector().dot(stick) > RELEASED);
        let strongest = |a: &Way, b: &Way| a.vector().dot(stick).total_cmp(&b.vector().dot(stick));
        let pushed = Way::ALL.iter().copied().max_by(strongest);
        let way = kept.or(pushed.filter(|way| way.vector().dot(stick) > PUSHED));
        if way != before {
            pad.stick_way = way;
            before.map(|way| self.hold(way, false));
            way.map(|way| self.hold(way, true));
        }
        // A stick at rest still trembles, which is no use of the interface.
        self.active.is_some() && stick.length() > 0.15
    }

    /// A script's or an on-screen control's stock directions.
    pub(super) fn action(&mut self, action: Action, value: f32) -> bool {
        let ways = [Way::Left, Way::Right, Way::Up, Way::Down];
        let stock = [Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN];
        let found = stock.iter().position(|known| *known == action);
        found.is_some_and(|index| self.hold(ways[index], value >= 0.5))
    }

    fn hold(&mut self, way: Way, down: bool) -> bool {
        if !down {
            self.pad.held.take_if(|(held, _)| *held == way);
            return false;
        }
        self.pad.held = self.active.map(|_| (way, self.now + REPEAT_DELAY));
        self.act(Intent::Go(way))
    }

    /// Repeats what is held on a pad.
    pub(crate) fn repeat(&mut self) {
        let now = self.now;
        if self.active.is_none() {
            (self.pad.held, self.pad.scrolling) = (None, None);
        }
        if let Some((way, _)) = self.pad.held.filter(|(_, due)| now >= *due) {
            self.pad.held = Some((way, now + REPEAT));
            self.go(way, false);
            self.touch();
        }
        if let Some((tilt, _)) = self.pad.scrolling.filter(|(_, due)| now >= *due) {
            self.pad.scrolling = Some((tilt, now + 0.03));
            self.scroll_nearby(tilt * 0.7, None);
            self.touch();
        }
    }

    fn act(&mut self, intent: Intent) -> bool {
        let taken = match (intent, self.active) {
            (Intent::NextLayer, _) | (Intent::Next { .. }, None) => self.next_layer(),
            (_, None) => false,
            (Intent::Next { backwards }, Some(layer)) => {
                if let Some(next) = self.next_in_order(layer, backwards) {
                    self.go_to(next);
                    self.edit(|it| {
                        if it.multiline {
                        } else {
                            it.select(0..usize::MAX)
                        }
                    });
                }
                true
            }
            (Intent::Go(way), _) => self.go(way, true),
            (Intent::Back, Some(layer)) => self.go_back(layer),
            (Intent::Tab(step), Some(layer)) => {
                let is_bar = |id| self.nodes[id].kind == Kind::TabBar && self.nodes[id].enabled;
                let bar = self.first_in(layer, &is_bar);
                bar.inspect(|&bar| self.turn_tab(bar, step)).is_some()
            }
            (Intent::Page(pages), _) => self.page(pages),
            (Intent::Accept, _) => self.focus.is_some_and(|id| self.accept(id)),
            (Intent::Other { accepts }, _) => self.focus.is_some_and(|id| self.other(id, accepts)),
            (Intent::Context, _) => self.focus.is_some_and(|id| {
                let node = &self.nodes[id];
                let line = node.rows().and_then(|rows| rows.selected_line);
                let rect = line.map_or(node.rect, |line| node.line_rect(line, &self.metrics));
                self.open_context_menu(id, node.rect.closest_point(rect.center()))
            }),
        };
        if taken {
            self.show_focus(true);
        }
        let blocked = self.active.is_some_and(|layer| self.layer_spec(layer).blocks());
        // Under a modal that does not want it, Back is left for the game's global pause key.
        taken || (blocked && !matches!(intent, Intent::Back | Intent::NextLayer))
    }

    /// Whether a control uses this direction itself, so that the focus cannot leave that way.
    pub(crate) fn keeps(&self, id: Id, way: Way) -> bool {
        let node = &self.nodes[id];
        way.vector().x != 0.0 && (node.applied.look.adjustable || node.kind == Kind::Tab)
    }

    fn go(&mut self, way: Way, wraps: bool) -> bool {
        let Some(id) = self.focus else { return false };
        let (vector, keeps) = (way.vector(), self.keeps(id, way));
        let popup = self.layer_spec(self.nodes[id].layer).kind == LayerKind::Popup;
        let node = &mut self.nodes[id];
        let (onward, parent, layer) = (vector.x * node.forward(), node.parent, node.layer);
        if keeps {
            match node.kind {
                Kind::Tab => self.turn_tab(parent, onward as i32),
                _ => node.signals.steps += onward as i32,
            }
            self.cue = Some(Cue::Change);
            return true;
        }
        if node.kind == Kind::Item && onward > 0.0 && node.applied.shape.has_menu {
            return self.accept(id);
        }
        if node.kind == Kind::Item && onward < 0.0 && popup {
            let is_sub_menu = self.nodes[self.nodes[layer].parent].kind == Kind::Item;
            return !is_sub_menu || self.go_back(layer);
        }
        if let Some(rows) = node.rows_mut().filter(|_| vector.y != 0.0) {
            let line = match rows.selected_line {
                Some(line) => line.checked_add_signed(vector.y as isize),
                None => (vector.y > 0.0).then_some(rows.first),
            };
            if let Some(line) = line.filter(|&line| line < rows.count) {
                rows.pick(line);
                self.cue = Some(Cue::Focus);
                return true;
            }
        }
        let lines = if node.axis() == 0 { onward } else { vector.y };
        if node.kind == Kind::Scroll && self.scroll_by(id, lines) {
            return true;
        }
        let next = self.neighbour(id, way);
        // What lies beyond the last control is shown before the focus leaves or comes round.
        let area = self.lineage(id).skip(1).find(|&it| self.nodes[it].kind == Kind::Scroll);
        let leaves = |area: &Id| next.is_none_or(|next| self.lineage(next).all(|it| it != *area));
        let unseen = area.filter(leaves).filter(|&area| self.nodes[area].axis() == 1);
        if unseen.is_some_and(|area| self.scroll_by(area, vector.y * 3.0)) {
            return true;
        }
        if let Some(next) = next.or_else(|| self.wrapped_neighbour(id, way).filter(|_| wraps)) {
            self.go_to(next);
        }
        true
    }

    fn accept(&mut self, id: Id) -> bool {
        if self.pointer.carry.is_some() {
            self.drop_on(Some(id));
            return true;
        }
        let node = &mut self.nodes[id];
        match node.kind {
            Kind::Field => self.keyboard = Keyboard::open(id),
            Kind::Scroll | Kind::Slider => return false,
            Kind::Table => match node.rows_mut() {
                Some(rows) if rows.selected.is_none() => rows.pick(rows.first),
                _ => node.signals.clicked = true,
            },
            Kind::Button => node.signals.clicked = true,
            _ if node.applied.look.offers.is_some() && !node.applied.look.clickable => {
                self.pick_up(id, None);
            }
            _ => node.signals.clicked = true,
        }
        self.cue = Some(Cue::Click);
        true
    }

    fn other(&mut self, id: Id, accepts: bool) -> bool {
        let node = &mut self.nodes[id];
        if self.pointer.carry.is_some() {
            self.drop_on(Some(id));
        } else if node.applied.look.offers.is_some() {
            self.pick_up(id, None);
        } else if let Some(rows) = node.rows_mut().filter(|rows| rows.has_header) {
            let next = rows.sort.map_or(0, |(column, down)| column + usize::from(down));
            rows.sort_by(next % rows.columns.len().max(1));
        } else {
            return accepts && self.accept(id);
        }
        self.cue = Some(Cue::Click);
        true
    }

    fn go_back(&mut self, layer: Id) -> bool {
        let spec = self.layer_spec(layer);
        if self.pointer.carry.is_some() {
            self.drop_on(None);
        } else if spec.asks_back {
            self.nodes[layer].signals.back = true;
        } else if spec.closable || spec.kind == LayerKind::Popup {
            self.nodes[layer].signals.closed = true;
        } else if spec.modal || spec.fill {
            return false;
        } else {
            self.deactivate();
        }
        self.cue = Some(Cue::Back);
        true
    }

    fn turn_tab(&mut self, bar: Id, step: i32) {
        let tabs = &self.nodes[bar].children;
        // A tab that was turned to earlier in this frame counts as the current one.
        let turned = tabs.iter().position(|&tab| self.nodes[tab].signals.clicked);
        let current = || tabs.iter().position(|&tab| Some(tab) == self.current_tab(bar));
        let Some(from) = turned.or_else(current) else { return };
        let (from, to) =
            (tabs[from], tabs[(from as i32 + step).rem_euclid(tabs.len() as i32) as usize]);
        self.nodes[from].signals.clicked = false;
        self.nodes[to].signals.clicked = true;
        self.cue = Some(Cue::Change);
    }

    fn page(&mut self, pages: f32) -> bool {
        if let Some(node) = self.focus.map(|id| &mut self.nodes[id]) {
            let lines = (node.scroll.view * pages) as isize;
            if let Some(rows) = node.rows_mut() {
                rows.pick(rows.selected_line.unwrap_or(0).saturating_add_signed(lines));
                return true;
            }
        }
        self.scroll_nearby(pages, Some(0.9))
    }

    /// Scrolls what holds the focus, or else the first thing in its layer that can: by lines, or by
    /// this part of its view.
    fn scroll_nearby(&mut self, amount: f32, of_view: Option<f32>) -> bool {
        let scrolls = |id: Id| self.nodes[id].scroll.range() > 0.0;
        let around = self.focus.and_then(|id| self.lineage(id).find(|&id| scrolls(id)));
        let Some(id) = around.or_else(|| self.first_in(self.active?, &scrolls)) else {
            return false;
        };
        let page = |part| self.nodes[id].scroll.view * part / self.line_length(id);
        self.scroll_by(id, amount * of_view.map_or(1.0, page));
        true
    }

    fn line_length(&self, id: Id) -> f32 {
        if self.nodes[id].kind == Kind::Table { 1.0 } else { self.metrics.row_height() }
    }

    /// Says whether it moved.
    pub(super) fn scroll_by(&mut self, id: Id, lines: f32) -> bool {
        let offset = self.nodes[id].scroll.offset + lines * self.line_length(id);
        self.scroll_to(id, offset)
    }

    pub(crate) fn scroll_to(&mut self, id: Id, offset: f32) -> bool {
        let moved = self.nodes[id].scroll.go_to(offset);
        if moved {
            self.place_layer(self.nodes[id].layer);
        }
        moved
    }
}
