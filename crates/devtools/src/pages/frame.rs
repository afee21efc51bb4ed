//! Frame times as a graph, the frame's counts, and what each module costs.

use std::fmt::Display;
use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{Cost, is_counting_allocations};
use engine_ecs::WorldCx;
use engine_render::{RenderStats, Renderer};
use engine_spatial::Rect;

use super::List;
use crate::brush::{
    AMBER, BLUE, BODY, Brush, GREEN, HOVER, MUTED, NOTE, RAISED, ROW, Scroll, VIOLET, WELL, cut,
};
use crate::host;
use crate::overlay::Action;

const FRAMES: usize = 140;
/// Figures are means over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);
const PARTS: [(&str, Color); 3] = [("tick", BLUE), ("update", GREEN), ("draw", VIOLET)];

fn ms(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}

fn parts(cost: Cost) -> [f32; 3] {
    [cost.tick, cost.update, cost.draw].map(ms)
}

/// Sums over some frames.
#[derive(Default)]
struct Period {
    frames: u32,
    length: Duration,
    all: Cost,
    /// With each one's place in the profile.
    modules: Vec<(usize, Cost)>,
}

pub(crate) struct FramePage {
    /// Each frame's length, and its work.
    history: RingBuffer<(Duration, Cost)>,
    gathering: Period,
    shown: Period,
    /// The loop's clock at the last sample.
    sampled_at: Option<Duration>,
    stats: RenderStats,
    counts_allocations: bool,
    pub(crate) scroll: Scroll,
}

impl FramePage {
    pub(crate) fn new() -> Self {
        Self {
            history: RingBuffer::new(FRAMES),
            gathering: Period::default(),
            shown: Period::default(),
            sampled_at: None,
            stats: RenderStats::default(),
            counts_allocations: is_counting_allocations(),
            scroll: Scroll::default(),
        }
    }

    /// Says that frames go by unsampled.
    pub(crate) fn interrupt(&mut self) {
        self.sampled_at = None;
    }

    pub(crate) fn sample(&mut self, cx: &Cx) {
        self.stats = cx.try_service::<Renderer>().map(Renderer::stats).unwrap_or_default();
        let now = cx.time().elapsed();
        let Some(before) = self.sampled_at.replace(now).filter(|_| cx.profile().frames() > 0)
        else {
            return;
        };
        let (period, mut all) = (&mut self.gathering, Cost::default());
        for (place, module) in cx.profile().modules().iter().enumerate() {
            if place == period.modules.len() {
                period.modules.push((place, Cost::default()));
            }
            period.modules[place].1 += module.last();
            all += module.last();
        }
        period.all += all;
        period.frames += 1;
        period.length += now - before;
        self.history.push((now - before, all));
        if period.length >= PERIOD || self.shown.frames == 0 {
            std::mem::swap(period, &mut self.shown);
            period.modules.clear();
            *period = Period { modules: std::mem::take(&mut period.modules), ..Period::default() };
            let modules = &mut self.shown.modules;
            modules.retain(|(_, cost)| !cost.time().is_zero());
            modules.sort_unstable_by_key(|(_, cost)| std::cmp::Reverse(cost.time()));
        }
    }

    fn per_frame(&self, sum: f32) -> f32 {
        sum / self.shown.frames.max(1) as f32
    }

    pub(crate) fn draw(&self, cx: &Cx, b: &mut Brush, mut rest: Rect) {
        self.draw_headline(b, cut(&mut rest, 34.0));
        self.draw_graph(b, cut(&mut rest, 96.0));
        cut(&mut rest, 8.0);
        self.draw_counts(cx, b, cut(&mut rest, 44.0));
        cut(&mut rest, 8.0);
        self.draw_costs(cx, b, rest);
    }

    fn draw_headline(&self, b: &mut Brush, row: Rect) {
        let length = self.per_frame(ms(self.shown.length));
        let rate = if length > 0.0 { 1e3 / length } else { 0.0 };
        let work = self.per_frame(ms(self.shown.all.time()));
        let worst = self.history.iter().map(|(length, _)| ms(*length)).fold(0.0, f32::max);
        let figures = [
            (rate, 0, "fps", 0.0),
            (work, 2, "ms of work", 110.0),
            (worst, 1, "ms at worst", 270.0),
        ];
        for (figure, decimals, unit, x) in figures {
            let (at, large) = (row.min + vec2(x, -2.0), BODY.size(20.0).bold());
            let width = b.fitted(format_args!("{figure:.decimals$}"), at, 90.0, large);
            b.text(unit, at + vec2(width + 5.0, 9.0), NOTE);
        }
    }

    fn draw_graph(&self, b: &mut Brush, rect: Rect) {
        b.plate(rect, WELL);
        let tick = 1e3 * Time::TICK;
        // A few stalls go off the top, rather than flatten all else.
        let is_over = |top: f32| self.history.iter().filter(|(it, _)| ms(*it) > top).count() > 4;
        let mut line = tick;
        while is_over(line * 1.5) {
            line *= 2.0;
        }
        let (plot, top) = (Rect::from_min_max(rect.min + Vec2::Y * 20.0, rect.max), line * 1.5);
        let y_of = |ms: f32| plot.max.y - plot.height() * (ms / top).min(1.0);
        let width = plot.width() / FRAMES as f32;
        for (age, (length, cost)) in self.history.iter().rev().enumerate() {
            let x = plot.max.x - (age + 1) as f32 * width;
            let mut bar = |from: f32, to: f32, color| {
                b.fill(Rect::new(x, y_of(to), width * 0.67, y_of(from) - y_of(to)), color);
            };
            let is_late = ms(*length) > tick * 1.5;
            bar(0.0, ms(*length), if is_late { AMBER.lerp(WELL, 0.6) } else { RAISED });
            let mut below = 0.0;
            for (time, (_, color)) in parts(*cost).into_iter().zip(PARTS) {
                bar(below, below + time, color);
                below += time;
            }
        }
        b.fill(Rect::new(plot.min.x, y_of(line).round(), plot.width(), 1.0), MUTED.with_alpha(0.5));
        let small = NOTE.size(11.0);
        let mut at = rect.min + vec2(8.0, 3.0);
        for (name, color) in PARTS.into_iter().chain([("whole frame", HOVER)]) {
            b.fill(Rect::new(at.x, at.y + 5.0, 7.0, 7.0), color);
            at.x += b.fitted(name, at + vec2(11.0, 0.0), 90.0, small).round() + 23.0;
        }
        let scale = format_args!("line at {line:.1} ms");
        b.text(scale, vec2(rect.max.x - 8.0, at.y), small.top_right());
    }

    fn draw_counts(&self, cx: &Cx, b: &mut Brush, row: Rect) {
        let allocations = self.per_frame(self.shown.all.allocations as f32);
        let allocations = format_args!("{allocations:.1}");
        let counts: [(&str, &dyn Display); 5] = [
            ("draw calls", &self.stats.draw_calls),
            ("textures", &self.stats.textures),
            ("voices", &host::voices(cx)),
            ("entities", &cx.world().len()),
            ("allocations", if self.counts_allocations { &allocations } else { &"no counter" }),
        ];
        let step = (row.width() + 5.0) / counts.len() as f32;
        for (place, (name, count)) in counts.into_iter().enumerate() {
            let tile =
                Rect::new(row.min.x + place as f32 * step, row.min.y, step - 5.0, row.height());
            b.plate(tile, RAISED);
            b.text(count, tile.center() - Vec2::Y * 8.0, BODY.size(13.0).bold().centered());
            b.text(name, tile.center() + Vec2::Y * 9.0, NOTE.size(11.0).centered());
        }
    }

    fn draw_costs(&self, cx: &Cx, b: &mut Brush, mut rest: Rect) {
        let head = cut(&mut rest, ROW + 4.0);
        let column = |place: usize, y: f32| vec2(head.max.x - 10.0 - (3 - place) as f32 * 52.0, y);
        b.text("Module, ms a frame", head.min, NOTE);
        for (place, (name, color)) in PARTS.into_iter().chain([("allocs", MUTED)]).enumerate() {
            b.text(name, column(place, head.min.y), BODY.color(color).top_right());
        }
        let modules = &self.shown.modules;
        let longest = modules.first().map_or(1.0, |(_, cost)| ms(cost.time()));
        let scroll = (&self.scroll, Action::Scroll(List::Costs));
        b.list(rest, scroll, modules.len(), |b, index, row| {
            let (place, cost) = modules[index];
            let width = row.width() * ms(cost.time()) / longest;
            b.fill(Rect::new(row.min.x, row.min.y + 1.0, width, ROW - 2.0), RAISED);
            let name = cx.profile().modules()[place].name();
            b.fitted(name, row.min + Vec2::X * 4.0, row.width() - 220.0, BODY);
            for (place, time) in parts(cost).into_iter().enumerate().filter(|(_, it)| *it > 0.0) {
                let time = self.per_frame(time);
                let style = if time < 0.005 { NOTE } else { BODY }.top_right();
                b.text(format_args!("{time:.2}"), column(place, row.min.y), style);
            }
            if cost.allocations > 0 {
                let (count, style) = (self.per_frame(cost.allocations as f32), BODY.color(AMBER));
                b.text(format_args!("{count:.1}"), column(3, row.min.y), style.top_right());
            }
        });
    }
}
