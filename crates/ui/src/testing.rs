//! Driving a screen from a test, through the same events as a player.

use engine_core::{Result, Runtime};
use engine_input::{InputCx, InputEvent, Key, MouseButton, PadButton, Signal, Way};
use engine_render::{RenderCx, Renderer};
use engine_spatial::Rect;
use engine_sprite::ScreenFit;
use glam::{Vec2, uvec2, vec2};

use crate::node::{Id, Kind, Role, Slot};
use crate::{Interface, Ui, UiCx, UiError, UiProblem};

/// Presses after which a way by pad is taken to lead nowhere.
const MAX_PRESSES: usize = 1000;

/// A control as a test sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ControlInfo {
    /// Where it is, in reference units; for a table's text, where that cell is.
    pub rect: Rect,
    /// What a field holds, a dropdown shows or a slider's caption says; else its own text.
    pub value: String,
    /// How full a slider or progress bar is.
    pub fraction: f32,
    /// Whether it is ticked, switched on or the current one.
    pub selected: bool,
    /// Whether it takes input.
    pub enabled: bool,
    /// Whether it has the focus.
    pub focused: bool,
}

#[derive(Clone, Copy)]
struct Found {
    id: Id,
    rect: Rect,
    /// In a table.
    line: Option<usize>,
}

impl Ui {
    /// Calls back with every text in a layer, and what a click on it would work.
    fn each_text(&self, layer: Id, each: &mut impl FnMut(&str, Found)) {
        self.visit(layer, &mut |id, node| {
            let named = match self.nodes[node.parent].kind {
                Kind::FormRow => self.contents(node.parent).next_back().unwrap_or(id),
                _ => id,
            };
            let whole = Found { id: named, rect: self.nodes[named].rect, line: None };
            let mut offer = |text: &str, found| {
                if !text.is_empty() {
                    each(text, found)
                }
            };
            offer(node.text(Slot::Main), whole);
            let typed = node.editor().and_then(|it| it.layout()).map_or("", |it| it.text());
            offer(typed, whole);
            if node.applied.shape.has_caption && typed.is_empty() {
                offer(node.text(Slot::Caption), whole);
            }
            let Some(rows) = node.rows() else { return };
            for (column, (start, width)) in rows.columns.iter().zip(rows.spans(node.rect.width())) {
                let strip = node.strip(start, width);
                let cell = |top: f32, line| {
                    let rect = Rect::new(strip.min.x, top, width, self.metrics.row_height());
                    Found { id, rect, line }
                };
                offer(&column.title.text, cell(strip.min.y, None));
                for (line, kept) in (rows.first..rows.first + rows.filled).zip(&column.cells) {
                    let rect = node.line_rect(line, &self.metrics);
                    if rect.center().y < node.rect.max.y {
                        offer(&kept.text, cell(rect.min.y, Some(line)));
                    }
                }
            }
        });
    }

    fn texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for &layer in &self.stack {
            self.each_text(layer, &mut |text, _| texts.push(text.to_owned()));
        }
        let tip =
            self.tips.shown.and_then(|id| self.nodes.get(id)).map(|it| it.text(Slot::Tooltip));
        texts.extend(tip.or(self.tips.free.map(|_| &*self.tips.free_text)).map(str::to_owned));
        texts
    }

    /// In the top layer that has it; a control before a mere text, and else by its tooltip.
    fn find(&self, text: &str) -> Result<Found, UiError> {
        let in_layer = |&layer: &Id| {
            let mut all = Vec::new();
            self.each_text(layer, &mut |shown, found| all.extend((shown == text).then_some(found)));
            let works =
                |found: &&Found| self.lineage(found.id).any(|id| self.nodes[id].is_interactive());
            let is_body = |found: &&Found| self.nodes[found.id].applied.shape.role == Role::Body;
            let by_tip = || {
                let id = self.first_in(layer, &|id| self.nodes[id].text(Slot::Tooltip) == text)?;
                Some(Found { id, rect: self.nodes[id].rect, line: None })
                    .filter(|_| !text.is_empty())
            };
            all.iter()
                .find(works)
                .or(all.iter().find(is_body))
                .or(all.first())
                .copied()
                .or_else(by_tip)
        };
        let found = self.stack.iter().rev().find_map(in_layer);
        found.ok_or_else(|| UiError::NoControl { text: text.to_owned(), shown: self.texts() })
    }

    /// The control that the focus goes to for a text.
    fn stop_for(&self, found: Found) -> Option<Id> {
        let node = &self.nodes[found.id];
        let tab = (node.kind == Kind::Tab).then(|| self.current_tab(node.parent)).flatten();
        let inner = || self.first_in(found.id, &|id| self.takes_focus(id));
        tab.or_else(inner).or_else(|| self.lineage(found.id).find(|&id| self.takes_focus(id)))
    }
}

fn tree(runtime: &Runtime) -> Result<&Ui> {
    let ui = runtime.cx().service::<Interface>()?.ui.as_deref();
    ui.ok_or_else(|| engine_core::Error::msg("the interface is in use"))
}

fn unusable(text: &str, reason: &'static str) -> engine_core::Error {
    UiError::Unusable { text: text.to_owned(), reason }.into()
}

/// Scrolls a text into view, and gives a point on it that no other layer covers.
fn aim(runtime: &mut Runtime, text: &str) -> Result<Vec2> {
    if tree(runtime)?.find(text).is_err() {
        runtime.settle()?;
    }
    let id = tree(runtime)?.find(text)?.id;
    runtime.cx_mut().ui_mut().ui.as_mut().into_iter().for_each(|ui| ui.reveal(id));
    let ui = tree(runtime)?;
    let found = ui.find(text)?;
    let id = ui.stop_for(found).filter(|_| ui.nodes[id].kind.is_container()).unwrap_or(id);
    let rect = if id == found.id { found.rect } else { ui.nodes[id].rect };
    let is_on_it =
        |at: &Vec2| ui.node_at(*at).is_some_and(|over| ui.lineage(over).any(|it| it == id));
    let mut places = [0.5, 0.1, 0.9].map(|x| rect.point_at(vec2(x, 0.5))).into_iter();
    let at = places.find(is_on_it).filter(|_| ui.is_usable(ui.nodes[id].layer));
    let at = at.ok_or_else(|| unusable(text, "is covered, or takes no input"))?;
    Ok(ui.metrics.in_reference(Rect::from_min_max(at, at)).min)
}

fn pad_button(way: Way) -> PadButton {
    match way {
        Way::Left => PadButton::Left,
        Way::Right => PadButton::Right,
        Way::Up => PadButton::Up,
        _ => PadButton::Down,
    }
}

/// The next press towards a text, or none once the focus is on it.
fn next_press(ui: &Ui, text: &str) -> Result<Option<PadButton>> {
    let found = ui.find(text)?;
    let lost = || unusable(text, "cannot be reached with a gamepad");
    let stop =
        ui.stop_for(found).filter(|&id| ui.is_usable(ui.nodes[id].layer)).ok_or_else(lost)?;
    let Some(focus) = ui.focus.filter(|&id| ui.nodes[id].layer == ui.nodes[stop].layer) else {
        return Ok(Some(PadButton::Back));
    };
    if focus != stop {
        let route = ui.routes(focus).into_iter().find(|(id, _)| *id == stop).ok_or_else(lost)?;
        return Ok(route.1.map(pad_button));
    }
    let node = &ui.nodes[found.id];
    let selected = node.rows().and_then(|rows| rows.selected_line);
    Ok(match found.line {
        Some(line) if selected.is_none_or(|it| it < line) => Some(PadButton::Down),
        Some(line) if selected != Some(line) => Some(PadButton::Up),
        _ => (node.kind == Kind::Tab && found.id != stop).then_some(PadButton::Right),
    })
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Runtime {}
}

/// Works a running game's screens by their texts, as a player would. A labelled control is found
/// by its label, and one with no text by its tooltip or placeholder.
///
/// Each action runs two frames: one that takes it, and one that shows what came of it.
pub trait UiTest: sealed::Sealed {
    /// Runs two frames.
    fn settle(&mut self) -> Result;

    /// Every text on the screen, from the bottom layer up.
    fn texts(&self) -> Vec<String>;

    /// Whether some text on the screen is exactly this.
    fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    /// The control with this text. The error lists the texts that there are.
    fn control(&self, text: &str) -> Result<ControlInfo>;

    /// The name of the control that has the focus.
    fn focused(&self) -> Option<String>;

    /// Scrolls to a control and moves the pointer onto it.
    fn hover(&mut self, text: &str) -> Result;

    /// Scrolls to a control and clicks it. It fails if that is disabled or covered.
    fn click(&mut self, text: &str) -> Result;

    /// The same with the right button.
    fn right_click(&mut self, text: &str) -> Result;

    /// Drags from one text to another.
    fn drag(&mut self, from: &str, to: &str) -> Result;

    /// Presses and releases a key, a button or an action.
    fn tap(&mut self, signal: impl Into<Signal>) -> Result;

    /// Taps a key while another, such as `Key::LeftCtrl`, is held.
    fn chord(&mut self, modifier: Key, key: Key) -> Result;

    /// Types into the field that has the focus.
    fn type_text(&mut self, text: &str) -> Result;

    /// Clicks a field, and types over what it holds.
    fn fill(&mut self, field: &str, text: &str) -> Result {
        self.click(field)?;
        self.chord(Key::LeftCtrl, Key::A)?;
        if text.is_empty() { self.tap(Key::Delete) } else { self.type_text(text) }
    }

    /// Opens a dropdown or a menu, and clicks an entry.
    fn choose(&mut self, dropdown: &str, option: &str) -> Result {
        self.click(dropdown)?;
        self.click(option)
    }

    /// Takes the focus to a control, a tab or a table's row by the gamepad alone.
    fn navigate_to(&mut self, text: &str) -> Result;

    /// What is wrong with the screen as it is now.
    fn problems(&mut self) -> Vec<UiProblem>;
}

impl UiTest for Runtime {
    fn settle(&mut self) -> Result {
        self.step()?;
        if self.is_running() { self.step() } else { Ok(()) }
    }

    fn texts(&self) -> Vec<String> {
        tree(self).map(Ui::texts).unwrap_or_default()
    }

    fn control(&self, text: &str) -> Result<ControlInfo> {
        let ui = tree(self)?;
        let Found { id, rect, line } = ui.find(text)?;
        let node = &ui.nodes[id];
        let shown = node.text(if node.kind.has_text() { Slot::Main } else { Slot::Caption });
        let selected_line = node.rows().and_then(|rows| rows.selected_line);
        Ok(ControlInfo {
            rect: ui.metrics.in_reference(rect),
            value: node.editor().map_or(shown, |editor| editor.text()).to_owned(),
            fraction: node.applied.look.value,
            selected: node.applied.look.selected || (line.is_some() && line == selected_line),
            enabled: node.enabled,
            focused: ui.focus == Some(id),
        })
    }

    fn focused(&self) -> Option<String> {
        let ui = tree(self).ok()?;
        Some(ui.name_of(ui.focus?).to_owned())
    }

    fn hover(&mut self, text: &str) -> Result {
        let at = aim(self, text)?;
        // Two moves, since a pointer that only appears has not been used yet.
        let nearby = at + tree(self)?.metrics.unit * 2.0;
        self.cx_mut().input_mut().feed().point(nearby).point(at);
        self.settle()
    }

    fn click(&mut self, text: &str) -> Result {
        let at = aim(self, text)?;
        if !self.control(text)?.enabled {
            return Err(unusable(text, "is disabled"));
        }
        self.cx_mut().input_mut().feed().click(at);
        self.settle()
    }

    fn right_click(&mut self, text: &str) -> Result {
        let at = aim(self, text)?;
        self.cx_mut().input_mut().feed().point(at);
        self.tap(MouseButton::Right)
    }

    fn drag(&mut self, from: &str, to: &str) -> Result {
        let at = aim(self, from)?;
        self.cx_mut().input_mut().feed().point(at).press(MouseButton::Left);
        self.step()?;
        let at = aim(self, to)?;
        self.cx_mut().input_mut().feed().point(at).release(MouseButton::Left);
        self.settle()
    }

    fn tap(&mut self, signal: impl Into<Signal>) -> Result {
        self.cx_mut().input_mut().feed().tap(signal);
        self.settle()
    }

    fn chord(&mut self, modifier: Key, key: Key) -> Result {
        let mut feed = self.cx_mut().input_mut().feed();
        feed.press(modifier).tap(key).event(InputEvent::key(modifier, false));
        self.settle()
    }

    fn type_text(&mut self, text: &str) -> Result {
        self.cx_mut().input_mut().feed().text(text);
        self.settle()
    }

    fn navigate_to(&mut self, text: &str) -> Result {
        if tree(self)?.find(text).is_err() {
            self.settle()?;
        }
        for _ in 0..MAX_PRESSES {
            match next_press(tree(self)?, text)? {
                Some(button) => self.tap(button)?,
                None => return Ok(()),
            }
        }
        Err(unusable(text, "cannot be reached with a gamepad"))
    }

    fn problems(&mut self) -> Vec<UiProblem> {
        let (cx, handheld) = (self.cx_mut(), uvec2(1280, 800));
        let fit = cx.renderer().fit();
        let Ok((interface, renderer)) = cx.services::<(&Interface, &mut Renderer)>() else {
            return Vec::new();
        };
        let Some(ui) = &interface.ui else { return Vec::new() };
        let scale = match interface.fixed_size {
            true => fit.scale(),
            false => ScreenFit::new(fit.scaling(), fit.reference(), handheld).scale(),
        };
        ui.problems(renderer.typesetter(), ui.metrics.unit * scale)
    }
}
