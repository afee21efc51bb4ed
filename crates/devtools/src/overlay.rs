//! The overlay's state, and its place in the loop.

use std::cell::RefCell;

use engine_core::prelude::*;
use engine_input::{Binding, InputEvent};
use engine_render::Draw;

use crate::brush::{Brush, Layout};
use crate::config::DevtoolsConfig;
use crate::pages::{ConsolePage, EntitiesPage, FramePage, List, ModulesPage, Page};
use crate::transport::Control;
use crate::{commands, host, panel};

/// What an area of the overlay does for the pointer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Nothing,
    Move,
    Open(Page),
    Control(Control),
    Scroll(List),
    Select(Option<engine_ecs::Entity>),
    Filter,
    Timeline,
}

pub(crate) struct Overlay {
    pub(crate) key: Binding,
    scale: f32,
    pub(crate) open: bool,
    pub(crate) page: Page,
    pub(crate) frame: FramePage,
    pub(crate) modules: ModulesPage,
    pub(crate) entities: EntitiesPage,
    pub(crate) console: ConsolePage,
    pub(crate) layout: RefCell<Layout>,
    /// In the screen's units.
    pub(crate) pointer: Option<Vec2>,
    /// Where the panel was dragged to, in points.
    pub(crate) place: Vec2,
    /// What the button went down on, and how far from its corner.
    pub(crate) grip: Option<(Action, Vec2)>,
    /// This frame's events, and whether each was taken.
    pub(crate) events: Vec<(InputEvent, bool)>,
    /// Whether the overlay is the reason that the profile is on.
    profiles: bool,
    /// Whether the window has been asked for text and for a pointer.
    claims: bool,
    stopped_at_end: bool,
}

impl Overlay {
    pub(crate) fn new(config: &DevtoolsConfig) -> Self {
        Self {
            key: config.key,
            scale: config.scale,
            open: config.open,
            page: config.page,
            frame: FramePage::new(),
            modules: ModulesPage::default(),
            entities: EntitiesPage::new(config.entity),
            console: ConsolePage::new(),
            layout: RefCell::default(),
            pointer: None,
            place: Vec2::ZERO,
            grip: None,
            events: Vec::with_capacity(1024),
            profiles: false,
            claims: false,
            stopped_at_end: false,
        }
    }

    /// Whether the keyboard belongs to one of its fields.
    pub(crate) fn is_typing(&self) -> bool {
        let filters = self.page == Page::Entities && self.entities.is_filtering;
        self.open && (self.page == Page::Console || filters)
    }

    /// Whether it shows at all: closed, it still says why the game stands still.
    pub(crate) fn is_visible(&self, cx: &Cx) -> bool {
        let time = cx.time();
        self.open || time.is_held() || time.speed() != 1.0
    }

    /// Somebody who is looking into a replay wants to stay in it.
    fn end_to_stay_at(&self, cx: &Cx) -> Option<u64> {
        let stays = self.is_visible(cx) && !self.stopped_at_end && !cx.launch().is_headless();
        cx.replay().filter(|_| stays).map(|replay| replay.ticks())
    }

    fn stay_at_end(&mut self, cx: &mut Cx) {
        if self.end_to_stay_at(cx) == Some(cx.tick()) {
            self.stopped_at_end = true;
            cx.time_mut().set_held(true);
        }
    }
}

impl Module for Overlay {
    fn info(&self) -> ModuleInfo {
        // After the input's frame has begun, and before the game's interface takes its share.
        ModuleInfo::subsystem("devtools.overlay").order(order::INPUT).presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if cx.launch().start_tick().is_some() && !cx.launch().is_headless() {
            self.open = true;
            cx.time_mut().set_held(true);
        }
        cx.on_config(|overlay, _, config: DevtoolsConfig| {
            config.check()?;
            (overlay.key, overlay.scale) = (config.key, config.scale);
            Ok(())
        });
        commands::offer(cx);
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.take_input(cx);
        self.stay_at_end(cx);
        if let Some(end) = self.end_to_stay_at(cx) {
            let left = end.saturating_sub(cx.tick());
            cx.time_mut().limit_steps(u32::try_from(left).unwrap_or(u32::MAX));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        self.stay_at_end(cx);
        if self.open && !cx.profile().is_enabled() || !self.open && self.profiles {
            self.profiles = self.open;
            cx.profile_mut().set_enabled(self.open);
        }
        if self.open || self.claims {
            let layout = self.layout.borrow();
            let over = |pointer| layout.under(layout.to_points(pointer)).next().is_some();
            let is_over = self.open && self.pointer.is_some_and(over);
            host::claim(cx, self.is_typing().then_some(layout.caret), is_over);
            self.claims = self.open;
        }
        if self.is_visible(cx) {
            host::keep_drawing(cx);
        }
        if !self.open || cx.time().seek_target().is_some() {
            self.frame.interrupt();
            return Ok(());
        }
        self.frame.sample(cx);
        self.console.collect(cx);
        match self.page {
            Page::Modules => self.modules.refresh(cx),
            Page::Entities => self.entities.refresh(cx),
            Page::Frame | Page::Console => {}
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let mut layout = self.layout.borrow_mut();
        layout.clear();
        let Some(g) = g.renderer().filter(|g| self.is_visible(cx) && !g.fit().is_empty()) else {
            return;
        };
        panel::draw(self, cx, &mut Brush::new(g, &mut layout, self.scale, self.pointer));
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        if let Some(rewind) = cx.rewind_mut() {
            rewind.set("devtools.page", self.page.name());
            if let Some(index) = self.entities.selected_index() {
                rewind.set("devtools.entity", index);
            }
        }
        Ok(())
    }
}
