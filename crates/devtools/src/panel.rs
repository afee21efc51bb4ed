//! The overlay's panel: its controls, and when it is open, its tabs and the page.

use engine_core::prelude::*;
use engine_spatial::Rect;

use crate::brush::{BLUE, BODY, Brush, NOTE, RAISED, cut};
use crate::overlay::{Action, Overlay};
use crate::pages::Page;
use crate::transport;

const MARGIN: f32 = 10.0;
const WIDTH: f32 = 440.0;
const CONTROLS: f32 = 24.0;
const TIMELINE: f32 = 34.0;

pub(crate) fn draw(overlay: &Overlay, cx: &Cx, b: &mut Brush) {
    let mut room = b.screen.expand(-MARGIN);
    if overlay.open && cx.replay().is_some() {
        let timeline = Rect::new(room.min.x, room.max.y - TIMELINE, room.width(), TIMELINE);
        transport::draw_timeline(cx, b, timeline);
        room.max.y -= TIMELINE + MARGIN;
    }
    let size = room.size().min(match overlay.page {
        _ if !overlay.open => vec2(WIDTH, CONTROLS + 2.0 * MARGIN),
        Page::Console => vec2(600.0, 700.0),
        _ => vec2(WIDTH, 700.0),
    });
    let panel = Rect::from_min_size(overlay.place.min(room.max - size).max(room.min).round(), size);
    b.panel(panel, Action::Move);

    let mut rest = panel.expand(-MARGIN);
    // The controls keep their places on a wider page.
    let mut controls = cut(&mut rest, CONTROLS);
    controls.max.x = controls.max.x.min(panel.min.x + WIDTH - MARGIN);
    transport::draw_controls(cx, b, controls);
    if !overlay.open {
        return;
    }
    cut(&mut rest, 4.0);
    draw_tabs(overlay.page, b, cut(&mut rest, 30.0));
    cut(&mut rest, MARGIN);

    rest.max.y -= 22.0;
    let keys = "F4 page     F5 pause     F6 step     F7 slower     F8 faster";
    let help = format_args!("{} close     {keys}", overlay.key);
    b.fitted(help, vec2(rest.min.x, rest.max.y + 8.0), rest.width(), NOTE.size(11.0));
    match overlay.page {
        Page::Frame => overlay.frame.draw(cx, b, rest),
        Page::Modules => overlay.modules.draw(cx, b, rest),
        Page::Entities => overlay.entities.draw(cx, b, rest),
        Page::Console => overlay.console.draw(b, rest),
    }
}

fn draw_tabs(current: Page, b: &mut Brush, row: Rect) {
    b.fill(Rect::new(row.min.x, row.max.y - 1.0, row.width(), 1.0), RAISED);
    for (place, page) in Page::ALL.into_iter().enumerate() {
        let tab = Rect::new(row.min.x + place as f32 * 84.0, row.min.y, 84.0, row.height());
        let is_lit = b.area(tab, Action::Open(page)) || page == current;
        b.text(page.name(), tab.center(), if is_lit { BODY } else { NOTE }.size(13.0).centered());
        if page == current {
            b.fill(Rect::new(tab.min.x, tab.max.y - 2.0, tab.width(), 2.0), BLUE);
        }
    }
}
