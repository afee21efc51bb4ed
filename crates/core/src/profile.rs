//! Where a frame's time and allocations go, module by module.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use crate::module::tree::Tree;
use crate::report::milliseconds;
use crate::{Cx, ModuleId, Report, ReportValue, Stage, allocator};

/// Names past this many share the last row, so that a run of any length takes the same memory.
const MAX_ROWS: usize = 512;
/// The row of the loop itself, with hashing and recording.
const CORE: usize = 0;

/// Time and allocations, of one frame or summed over many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Time in ticks.
    pub tick: Duration,
    /// Time in `begin_frame`, `update` and `end_frame`.
    pub update: Duration,
    /// Time in `draw`.
    pub draw: Duration,
    /// Always 0 without [`CountingAllocator`](crate::CountingAllocator).
    pub allocations: u64,
}

impl Cost {
    /// The three times together.
    pub fn time(&self) -> Duration {
        self.tick + self.update + self.draw
    }
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.tick += other.tick;
        self.update += other.update;
        self.draw += other.draw;
        self.allocations += other.allocations;
    }
}

/// What the modules of one id cost: their hooks, handlers and timers, without what others do in
/// answer.
#[derive(Clone, Debug, Default)]
pub struct ModuleCost {
    name: String,
    running: Cost,
    last: Cost,
    total: Cost,
    longest: Duration,
    steady_allocations: u64,
}

impl ModuleCost {
    /// The id without its number; `core` for the loop itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In the last frame.
    pub fn last(&self) -> Cost {
        self.last
    }

    /// In all frames that were measured.
    pub fn total(&self) -> Cost {
        self.total
    }

    /// The most time in any one frame.
    pub fn longest(&self) -> Duration {
        self.longest
    }

    /// The allocations in steady frames.
    pub fn steady_allocations(&self) -> u64 {
        self.steady_allocations
    }
}

/// The cost of each module; from [`Cx::profile`]. Off, it costs one branch for each hook.
#[derive(Debug)]
pub struct Profile {
    enabled: bool,
    /// In a frame that is being measured.
    measuring: bool,
    rows: Vec<ModuleCost>,
    /// Each module's row, by its index.
    row_of: Vec<Option<(ModuleId, usize)>>,
    /// The row that is being charged, and the clock and the counter when that began.
    charged: (usize, Instant, u64),
    frames: u64,
}

impl Profile {
    pub(crate) fn new() -> Self {
        Self {
            enabled: false,
            measuring: false,
            rows: vec![ModuleCost { name: "core".into(), ..ModuleCost::default() }],
            row_of: vec![Some((ModuleId::ROOT, CORE))],
            charged: (CORE, Instant::now(), 0),
            frames: 0,
        }
    }

    /// Whether frames are measured.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Starts or stops measuring, from the next frame on. The key `loop.profile` does the same.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// How many frames were measured.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Every module that was seen, gone ones too. Each keeps its place in the list.
    pub fn modules(&self) -> &[ModuleCost] {
        &self.rows
    }

    /// The one with this id.
    pub fn module(&self, name: &str) -> Option<&ModuleCost> {
        self.rows.iter().find(|row| row.name == name)
    }

    /// Forgets what was measured, as after a warm-up.
    pub fn reset(&mut self) {
        self.frames = 0;
        for row in &mut self.rows {
            *row = ModuleCost { name: std::mem::take(&mut row.name), ..ModuleCost::default() };
        }
    }

    pub(crate) fn begin_frame(&mut self, tree: &Tree) {
        self.measuring = self.enabled;
        if self.measuring {
            if self.frames == 0 {
                // A module that seldom runs must not get its row in some steady frame.
                tree.ordered.iter().for_each(|&id| _ = self.row(tree, id));
            }
            self.charged = (CORE, Instant::now(), allocator::allocations());
        }
    }

    pub(crate) fn end_frame(&mut self, steady: bool) {
        if !std::mem::take(&mut self.measuring) {
            return;
        }
        self.switch(CORE, Stage::EndFrame);
        self.frames += 1;
        for row in &mut self.rows {
            row.last = std::mem::take(&mut row.running);
            row.total += row.last;
            row.longest = row.longest.max(row.last.time());
            row.steady_allocations += if steady { row.last.allocations } else { 0 };
        }
    }

    fn row(&mut self, tree: &Tree, id: ModuleId) -> usize {
        if let Some(&Some((known, row))) = self.row_of.get(id.index())
            && known == id
        {
            return row;
        }
        let node = &tree[id];
        let unnumbered = node.name.rsplit_once('#').filter(|_| node.info.numbered);
        let name = unnumbered.map_or(node.name.as_str(), |(name, _)| name);
        let row = self.rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            if self.rows.len() <= MAX_ROWS {
                let name = if self.rows.len() == MAX_ROWS { "others" } else { name };
                self.rows.push(ModuleCost { name: name.into(), ..ModuleCost::default() });
            }
            self.rows.len() - 1
        });
        self.row_of.resize(self.row_of.len().max(id.index() + 1), None);
        self.row_of[id.index()] = Some((id, row));
        row
    }

    /// Settles with the row that was being charged, gives it back, and goes on with `row`.
    #[inline(never)]
    fn switch(&mut self, row: usize, stage: Stage) -> usize {
        let (now, count) = (Instant::now(), allocator::allocations());
        let (last, since, count_then) = std::mem::replace(&mut self.charged, (row, now, count));
        let cost = &mut self.rows[last].running;
        cost.allocations += count - count_then;
        *match stage {
            Stage::FixedUpdate => &mut cost.tick,
            Stage::Draw => &mut cost.draw,
            _ => &mut cost.update,
        } += now - since;
        last
    }

    /// Means per frame, the dearest module first.
    pub(crate) fn report(&self) -> Report {
        let mean = |time: Duration| milliseconds(time.as_secs_f64() * 1e3 / self.frames as f64);
        let counting = allocator::is_counting_allocations();
        let mut rows: Vec<_> = self.rows.iter().filter(|row| !row.total.time().is_zero()).collect();
        rows.sort_by_key(|row| Reverse(row.total.time()));
        let mut report = Report::default();
        for row in rows {
            let mut figures = Report::default();
            figures.set("ms", mean(row.total.time()));
            figures.set("tick_ms", mean(row.total.tick));
            figures.set("update_ms", mean(row.total.update));
            figures.set("draw_ms", mean(row.total.draw));
            figures.set("max_ms", milliseconds(row.longest.as_secs_f64() * 1e3));
            let allocations = counting.then_some(row.steady_allocations);
            figures.set("allocations", allocations.map_or(ReportValue::Unknown, Into::into));
            report.set(row.name.clone(), ReportValue::Group(figures));
        }
        report
    }
}

impl Cx {
    /// What each module costs.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The same, to turn it on or reset it.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }

    /// Charges what follows to a module, until [`charge_again`](Self::charge_again) is given the
    /// result.
    #[inline]
    pub(crate) fn charge(&mut self, module: ModuleId) -> Option<usize> {
        self.profile.measuring.then(|| {
            let row = self.profile.row(&self.tree, module);
            self.profile.switch(row, self.stage)
        })
    }

    #[inline]
    pub(crate) fn charge_again(&mut self, earlier: Option<usize>) {
        if let Some(row) = earlier {
            self.profile.switch(row, self.stage);
        }
    }
}
