//! The overlay's share of the keyboard and the pointer. What it takes, the game never sees.

use engine_core::prelude::*;
use engine_input::{InputCx, InputEvent, Key, Modifiers, MouseButton};

use crate::overlay::{Action, Overlay};
use crate::pages::{List, Page};
use crate::transport::{self, Control};

const LINES_PER_NOTCH: f32 = 3.0;

impl Overlay {
    pub(crate) fn take_input(&mut self, cx: &mut Cx) {
        let mut events = std::mem::take(&mut self.events);
        events.clear();
        events.extend(cx.input().events().map(|event| (event, false)));
        // In order, since one may open the field that the next is typed into.
        events.iter_mut().for_each(|(event, taken)| *taken = self.take(cx, *event));
        if events.iter().any(|(_, taken)| *taken) {
            let mut taken = events.iter().map(|(_, taken)| *taken);
            cx.input_mut().consume(|_| taken.next().unwrap_or(false));
        }
        self.events = events;
    }

    fn take(&mut self, cx: &mut Cx, event: InputEvent) -> bool {
        match event {
            InputEvent::Key { key, down: true, repeat, modifiers, .. } => {
                self.press(cx, key, modifiers, repeat)
            }
            InputEvent::Key { .. } | InputEvent::Composition => self.is_typing(),
            InputEvent::Text(character) if self.is_typing() => {
                match self.page {
                    Page::Console => self.console.field.insert(character),
                    _ => self.entities.filter.insert(character),
                }
                true
            }
            InputEvent::Pointer(position) => {
                self.pointer = Some(position);
                if let Some((Action::Move, offset)) = self.grip {
                    self.place = self.layout.get_mut().to_points(position) - offset;
                }
                false
            }
            InputEvent::PointerLeft => {
                self.pointer = None;
                false
            }
            InputEvent::Focus(false) => {
                self.grip = None;
                false
            }
            InputEvent::Mouse { button, down, position, .. } => {
                self.pointer = Some(position);
                self.click(cx, button == MouseButton::Left, down, position)
            }
            InputEvent::Wheel(turn) => self.scroll((turn.y * LINES_PER_NOTCH).round() as isize),
            _ => false,
        }
    }

    fn press(&mut self, cx: &mut Cx, key: Key, modifiers: Modifiers, repeat: bool) -> bool {
        let is_own_key = self.key.control() == engine_input::Control::Key(key);
        if is_own_key && modifiers.contains(self.key.modifiers()) {
            self.open ^= !repeat;
            return true;
        }
        if !self.is_visible(cx) {
            return false;
        }
        let back = modifiers.contains(Modifiers::SHIFT);
        match key {
            Key::F4 if self.open && !modifiers.contains(Modifiers::ALT) => {
                self.page = self.page.beside(back);
            }
            Key::F5 if repeat => {}
            Key::F5 => Control::Hold.apply(cx),
            Key::F6 => if back { Control::Back } else { Control::Step }.apply(cx),
            Key::F7 => Control::Slower.apply(cx),
            Key::F8 => Control::Faster.apply(cx),
            _ if !self.is_typing() => return false,
            Key::Escape if self.page == Page::Console => self.open = false,
            _ if self.page == Page::Console => self.console.press(cx, key, modifiers),
            Key::Escape | Key::Enter | Key::NumpadEnter => self.entities.is_filtering = false,
            _ => self.entities.filter.press(cx, key, modifiers),
        }
        true
    }

    fn click(&mut self, cx: &mut Cx, is_main: bool, down: bool, position: Vec2) -> bool {
        let layout = self.layout.get_mut();
        let point = layout.to_points(position);
        let under = layout.under(point).next();
        if !is_main {
            return under.is_some();
        }
        if !down {
            // Letting go elsewhere changes one's mind.
            if let Some((Action::Timeline, _)) = self.grip.take()
                && let Some((area, Action::Timeline)) = under
            {
                transport::seek(cx, transport::tick_at(cx, area, point.x));
            }
            return under.is_some();
        }
        self.grip = under.map(|(area, action)| (action, point - area.min));
        let action = under.map(|(_, action)| action);
        self.entities.is_filtering = action == Some(Action::Filter);
        match action {
            Some(Action::Open(page)) => self.page = page,
            Some(Action::Control(control)) => control.apply(cx),
            Some(Action::Select(entity)) => self.entities.select(entity),
            _ => {}
        }
        action.is_some()
    }

    fn scroll(&mut self, lines: isize) -> bool {
        let layout = self.layout.borrow();
        let Some(point) = self.pointer.map(|pointer| layout.to_points(pointer)) else {
            return false;
        };
        for (_, action) in layout.under(point) {
            match action {
                Action::Scroll(List::Costs) => self.frame.scroll.by(lines),
                Action::Scroll(List::Modules) => self.modules.scroll.by(lines),
                Action::Scroll(List::Entities) => self.entities.list_scroll.by(lines),
                Action::Scroll(List::Components) => self.entities.detail_scroll.by(lines),
                Action::Scroll(List::Console) => self.console.scroll.by(-lines),
                _ => {}
            }
        }
        layout.under(point).next().is_some()
    }
}
