//! The module tree, with each module's state.

use engine_core::ModuleState;
use engine_core::prelude::*;
use engine_spatial::Rect;

use super::List;
use crate::brush::{AMBER, BLUE, BODY, Brush, GREEN, HOVER, MUTED, NOTE, ROW, Scroll, cut};
use crate::overlay::Action;

const INDENT: f32 = 14.0;

#[derive(Default)]
pub(crate) struct ModulesPage {
    /// Each module with its depth, parents before their children.
    rows: Vec<(ModuleId, usize)>,
    pub(crate) scroll: Scroll,
}

impl ModulesPage {
    /// The game's own modules come last in the loop, and first here.
    pub(crate) fn refresh(&mut self, cx: &Cx) {
        self.rows.clear();
        cx.children(ModuleId::ROOT).iter().rev().for_each(|&id| self.add(cx, id, 0));
    }

    fn add(&mut self, cx: &Cx, id: ModuleId, depth: usize) {
        self.rows.push((id, depth));
        cx.children(id).iter().for_each(|&child| self.add(cx, child, depth + 1));
    }

    pub(crate) fn draw(&self, cx: &Cx, b: &mut Brush, mut rest: Rect) {
        let head = cut(&mut rest, ROW + 4.0);
        let [rank_x, side_x, state_x] = [184.0, 168.0, 72.0].map(|inset| head.max.x - inset);
        b.text(format_args!("{} modules", self.rows.len()), head.min, NOTE);
        b.text("order", vec2(rank_x, head.min.y), NOTE.top_right());
        b.text("state", vec2(state_x, head.min.y), NOTE);
        let scroll = (&self.scroll, Action::Scroll(List::Modules));
        b.list(rest, scroll, self.rows.len(), |b, index, row| {
            let ((id, depth), y) = (self.rows[index], row.min.y);
            let depth = depth.min(10);
            for level in 0..depth {
                b.fill(Rect::new(row.min.x + 4.0 + level as f32 * INDENT, y, 1.0, ROW), HOVER);
            }
            let x = row.min.x + depth as f32 * INDENT;
            let style = if cx.is_active(id) { BODY } else { NOTE };
            b.fitted(cx.module_name(id).unwrap_or_default(), vec2(x, y), rank_x - 34.0 - x, style);
            if let Some((rank, owner)) = cx.rank(id).zip(cx.owner_of(id)) {
                b.text(rank + 1, vec2(rank_x, y), NOTE.top_right());
                if owner.is_presentation() {
                    b.text("presentation", vec2(side_x, y), NOTE);
                }
            }
            let (state, color) = match cx.module_state(id) {
                ModuleState::Shown | ModuleState::Active if cx.is_frozen(id) => ("frozen", BLUE),
                ModuleState::Shown => ("shown", GREEN),
                ModuleState::Active => ("hidden", AMBER),
                ModuleState::Loaded => ("loaded", MUTED),
                _ => ("unloaded", MUTED),
            };
            b.plate(Rect::new(state_x, y + 6.0, 6.0, 6.0), color);
            b.text(state, vec2(state_x + 11.0, y), BODY.color(color));
        });
    }
}
