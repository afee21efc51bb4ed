//! Pause, step, speed and a replay's timeline.

use std::fmt;

use engine_core::prelude::*;
use engine_render::Draw;
use engine_spatial::Rect;

use crate::brush::{AMBER, BLUE, BODY, Brush, HOVER, MUTED, NOTE, RED, TEXT};
use crate::overlay::Action;

const SPEEDS: [f32; 9] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Control {
    Hold,
    Step,
    Back,
    Slower,
    Faster,
    NormalSpeed,
}

impl Control {
    pub(crate) fn apply(self, cx: &mut Cx) {
        let (speed, held) = (cx.time().speed(), cx.time().is_held());
        let mut speeds = SPEEDS.into_iter();
        match self {
            _ if !self.is_possible(cx) => {}
            Self::Hold => cx.time_mut().set_held(!held),
            Self::Step => cx.time_mut().step(1),
            Self::Back => seek(cx, cx.tick() - 1),
            Self::Slower => {
                cx.time_mut().set_speed(speeds.rfind(|&it| it < speed).unwrap_or(speed))
            }
            Self::Faster => cx.time_mut().set_speed(speeds.find(|&it| it > speed).unwrap_or(speed)),
            Self::NormalSpeed => cx.time_mut().set_speed(1.0),
        }
    }

    pub(crate) fn is_possible(self, cx: &Cx) -> bool {
        match self {
            Self::Hold | Self::Step => {
                !is_at_end(cx) || cx.replay().is_some_and(|it| it.ends_in_failure())
            }
            Self::Back => cx.launch().is_replay() && cx.tick() > 0,
            Self::Slower | Self::Faster | Self::NormalSpeed => true,
        }
    }
}

fn is_at_end(cx: &Cx) -> bool {
    cx.time().is_held() && cx.replay().is_some_and(|replay| replay.ticks() == cx.tick())
}

pub(crate) fn seek(cx: &mut Cx, tick: u64) {
    if let Err(error) = cx.seek(tick) {
        cx.console_mut().print(error);
    }
}

/// Why the game does not run as usual.
fn status(cx: &Cx) -> Option<(&'static str, Color)> {
    let time = cx.time();
    if time.seek_target().is_some() {
        Some(("seeking", BLUE))
    } else if is_at_end(cx) && cx.replay().is_some_and(|replay| replay.ends_in_failure()) {
        Some(("the next tick failed", RED))
    } else if is_at_end(cx) {
        Some(("end of the replay", AMBER))
    } else if time.is_held() {
        Some(("paused", AMBER))
    } else {
        time.is_paused().then_some(("paused by the game", MUTED))
    }
}

pub(crate) fn draw_controls(cx: &Cx, b: &mut Brush, row: Rect) {
    let at = vec2(row.min.x, row.center().y - 9.0);
    b.text("Tick", at, NOTE);
    let width = b.fitted(cx.tick(), at + vec2(28.0, 0.0), 90.0, BODY.bold());
    if let Some((status, color)) = status(cx) {
        b.text(status, at + vec2(38.0 + width, 0.0), BODY.color(color));
    }
    let mut right = row.max.x;
    let buttons = [
        (Control::Faster, 26.0, 2.0),
        (Control::NormalSpeed, 48.0, 2.0),
        (Control::Slower, 26.0, 10.0),
        (Control::Step, 28.0, 2.0),
        (Control::Hold, 28.0, 2.0),
        (Control::Back, 28.0, 0.0),
    ];
    let shown = buttons.len() - usize::from(!cx.launch().is_replay());
    for &(control, width, gap) in &buttons[..shown] {
        let rect = Rect::new(right - width, row.min.y, width, row.height());
        b.button(rect, Action::Control(control));
        draw_icon(cx, b, control, rect.center());
        right -= width + gap;
    }
}

fn draw_icon(cx: &Cx, b: &mut Brush, control: Control, at: Vec2) {
    let color = if control.is_possible(cx) { TEXT } else { MUTED.with_alpha(0.4) };
    let arrow = |b: &mut Brush, base: f32, tip: f32, color| {
        b.g.polygon(&[at + vec2(base, -5.0), at + vec2(tip, 0.0), at + vec2(base, 5.0)], color);
    };
    let bar = |b: &mut Brush, x: f32, size: Vec2| {
        b.fill(Rect::from_center(at + Vec2::X * x, size), color)
    };
    let (upright, flat) = (vec2(2.0, 10.0), vec2(10.0, 2.0));
    match control {
        Control::Hold if cx.time().is_held() => arrow(b, -4.0, 5.0, color),
        Control::Hold => [-3.0, 3.0].into_iter().for_each(|x| bar(b, x, upright)),
        Control::Step | Control::Back => {
            let way = if control == Control::Step { 1.0 } else { -1.0 };
            arrow(b, -5.0 * way, 3.0 * way, color);
            bar(b, 4.0 * way, upright);
        }
        Control::Slower => bar(b, 0.0, flat),
        Control::Faster => [flat, upright].into_iter().for_each(|size| bar(b, 0.0, size)),
        Control::NormalSpeed => {
            let speed = cx.time().speed();
            let style = BODY.centered().color(if speed == 1.0 { TEXT } else { AMBER });
            b.text(format_args!("{speed}×"), at, style);
        }
    }
}

/// Ticks as minutes and seconds.
struct Clock(u64);

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / u64::from(Time::RATE);
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// The timeline's area reaches this far past the ends of its track.
const SLACK: f32 = 12.0;

pub(crate) fn tick_at(cx: &Cx, area: Rect, x: f32) -> u64 {
    let part = ((x - area.min.x - SLACK) / (area.width() - 2.0 * SLACK)).clamp(0.0, 1.0);
    (f64::from(part) * cx.replay().map_or(0, |replay| replay.ticks()) as f64).round() as u64
}

pub(crate) fn draw_timeline(cx: &Cx, b: &mut Brush, rect: Rect) {
    let Some(replay) = cx.replay() else { return };
    b.panel(rect, Action::Nothing);
    let (middle, length) = (rect.center().y, replay.ticks());
    b.text(Clock(cx.tick()), vec2(rect.min.x + 12.0, middle - 9.0), BODY);
    let total = format_args!("{}  ·  {length} ticks", Clock(length));
    let label = b.measure(total, NOTE).x;
    b.text(total, vec2(rect.max.x - 12.0, middle - 9.0), NOTE.top_right());

    let track = Rect::new(rect.min.x + 64.0, middle - 2.0, rect.width() - 92.0 - label, 4.0);
    let x_of = |tick: u64| track.min.x + track.width() * tick as f32 / length.max(1) as f32;
    let area = track.expand(SLACK);
    b.plate(track, HOVER);
    b.plate(Rect::from_min_max(track.min, vec2(x_of(cx.tick()), track.max.y)), BLUE);
    if replay.ends_in_failure() {
        b.plate(Rect::new(track.max.x - 1.0, middle - 8.0, 3.0, 16.0), RED);
    }
    if let Some(target) = cx.time().seek_target() {
        b.g.circle(vec2(x_of(target), middle), 6.0, BLUE).outline(1.5);
    }
    b.g.circle(vec2(x_of(cx.tick()), middle), 6.0, TEXT);
    if b.area(area, Action::Timeline)
        && let Some(pointer) = b.pointer
    {
        let tick = tick_at(cx, area, pointer.x);
        let tip = vec2(x_of(tick), middle);
        b.fill(Rect::from_center(tip, vec2(1.0, 16.0)), TEXT);
        let at = tip + vec2(if tip.x < track.center().x { 40.0 } else { -40.0 }, 0.0);
        b.plate(Rect::from_center(at, vec2(64.0, 20.0)), HOVER);
        b.text(tick, at, BODY.centered());
    }
}
