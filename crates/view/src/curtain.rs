//! Transitions and the loading screen.

use std::f32::consts::TAU;

use engine_core::{Canvas, Color, Cx, Module, ModuleInfo, Result, order};
use engine_render::Draw;
use engine_scene::{SceneCx, TransitionKind};
use engine_spatial::Rect;
use glam::Vec2;

/// The seconds that a load may take before its progress is shown, so that a short one does not flash.
const PATIENCE: f32 = 0.15;
const TOP_LAYER: i32 = 1 << 30;

pub(crate) struct Curtain {
    shows_progress: bool,
    waited: f32,
}

impl Curtain {
    pub(crate) fn new(shows_progress: bool) -> Self {
        Self { shows_progress, waited: 0.0 }
    }
}

impl Module for Curtain {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("view.curtain").order(order::OVERLAY)
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        self.waited = if cx.scenes().progress().is_some() { self.waited + cx.dt() } else { 0.0 };
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some((transition, closed)) = cx.scenes().curtain(cx.alpha()) else { return };
        let (closed, color) = (closed.clamp(0.0, 1.0), transition.color);
        g.set_overlay(true);
        g.set_layer(TOP_LAYER);
        let screen = g.screen_rect();
        match transition.kind {
            TransitionKind::Cut => {}
            TransitionKind::Wipe => {
                g.rect(
                    Rect::from_min_size(screen.min, screen.size() * Vec2::new(closed, 1.0)),
                    color,
                );
            }
            TransitionKind::Iris if closed < 1.0 => {
                let outer = screen.size().length() * 0.505;
                let width = outer * closed;
                g.arc(screen.center(), outer - width / 2.0, 0.0..TAU, width, color);
            }
            _ => drop(g.rect(screen, color * Color::WHITE.with_alpha(closed))),
        }
        let progress =
            cx.scenes().progress().filter(|_| self.shows_progress && self.waited > PATIENCE);
        if let Some(progress) = progress {
            let size = Vec2::new(screen.width() / 3.0, screen.height() / 60.0);
            let bar = Rect::from_center(screen.point_at(Vec2::new(0.5, 0.8)), size);
            g.rect(bar, Color::GRAY.with_alpha(0.5));
            g.rect(Rect::from_min_size(bar.min, size * Vec2::new(progress, 1.0)), Color::WHITE);
        }
    }
}
