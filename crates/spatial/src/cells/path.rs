//! Shortest paths and movement ranges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use glam::IVec2;

use crate::{Bounded, IRect, Matrix, Topology};

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that wrote this, so that nothing has to be cleared.
    search: u64,
    cost: f32,
    from: IVec2,
    settled: bool,
}

/// The bits of the estimated total and of the estimated rest, which order as the floats do, and
/// the cell.
type Candidate = Reverse<(u32, u32, [i32; 2])>;

/// A* and movement ranges on a map of a fixed size. It takes its memory once, so keep it.
///
/// A search asks `cost(from, to)` what a step between neighbours costs: `None` if it is barred,
/// otherwise 1 or more (less counts as 1). With [`Topology::Eight`], a diagonal step costs √2
/// times that, and may not cut the corner of a barred cell.
///
/// ```
/// use engine_spatial::{IRect, Pathfinder, Topology};
/// use glam::ivec2;
///
/// let mut finder = Pathfinder::new(IRect::new(0, 0, 3, 3), Topology::Four);
/// let wall = IRect::new(1, 0, 1, 2);
/// let path = finder.find(ivec2(0, 0), ivec2(2, 0), |_, to| (!wall.contains(to)).then_some(1.0));
/// assert_eq!(path.map(|cells| cells.len()), Some(7));
/// ```
#[derive(Clone, Debug)]
pub struct Pathfinder {
    bounds: IRect,
    topology: Topology,
    search: u64,
    visits: Matrix<Visit>,
    open: BinaryHeap<Candidate>,
    reached: Vec<(IVec2, f32)>,
    path: Vec<IVec2>,
}

impl Pathfinder {
    /// For a map with these cells.
    pub fn new(bounds: IRect, topology: Topology) -> Self {
        let cells = bounds.area() as usize;
        Self {
            bounds,
            topology,
            search: 0,
            visits: Matrix::new(bounds.size(), Visit::default()),
            // Each join between two cells adds at most one candidate.
            open: BinaryHeap::with_capacity(
                cells * topology.neighbors(IVec2::ZERO).count() / 2 + 1,
            ),
            reached: Vec::with_capacity(cells),
            path: Vec::with_capacity(cells),
        }
    }

    /// A cheapest path, both ends included; `None` if there is none.
    pub fn find(
        &mut self,
        start: IVec2,
        goal: IVec2,
        cost: impl FnMut(IVec2, IVec2) -> Option<f32>,
    ) -> Option<&[IVec2]> {
        self.explore(start, Some(goal), f32::MAX, cost);
        self.path_to(goal)
    }

    /// Every cell that `budget` pays for, with its cost, cheapest first and so `start` first.
    pub fn range(
        &mut self,
        start: IVec2,
        budget: f32,
        cost: impl FnMut(IVec2, IVec2) -> Option<f32>,
    ) -> &[(IVec2, f32)] {
        self.explore(start, None, budget, cost);
        &self.reached
    }

    /// What it costs to get to a cell that the last search reached.
    pub fn cost_to(&self, cell: IVec2) -> Option<f32> {
        self.visit(cell).filter(|visit| visit.settled).map(|visit| visit.cost)
    }

    /// The path to a cell that the last search reached, both ends included.
    pub fn path_to(&mut self, mut cell: IVec2) -> Option<&[IVec2]> {
        self.cost_to(cell)?;
        self.path.clear();
        while self.path.last() != Some(&cell) {
            self.path.push(cell);
            cell = self.visit(cell)?.from;
        }
        self.path.reverse();
        Some(&self.path)
    }

    fn visit(&self, cell: IVec2) -> Option<&Visit> {
        let visit = self.visits.get(cell.saturating_sub(self.bounds.min))?;
        (visit.search == self.search).then_some(visit)
    }

    fn estimate(&self, cell: IVec2, goal: IVec2) -> f32 {
        let steps = self.topology.distance(cell, goal) as f32;
        let diagonals = cell.x.abs_diff(goal.x).min(cell.y.abs_diff(goal.y)) as f32;
        if self.topology == Topology::Eight { steps + (SQRT_2 - 1.0) * diagonals } else { steps }
    }

    fn offer(&mut self, cell: IVec2, from: IVec2, cost: f32, goal: Option<IVec2>) {
        let rest = goal.map_or(0.0, |goal| self.estimate(cell, goal));
        self.visits[cell - self.bounds.min] =
            Visit { search: self.search, cost, from, settled: false };
        self.open.push(Reverse(((cost + rest).to_bits(), rest.to_bits(), cell.to_array())));
    }

    fn explore(
        &mut self,
        start: IVec2,
        goal: Option<IVec2>,
        budget: f32,
        mut step_cost: impl FnMut(IVec2, IVec2) -> Option<f32>,
    ) {
        self.search += 1;
        self.open.clear();
        self.reached.clear();
        if !self.bounds.contains(start) || goal.is_some_and(|goal| !self.bounds.contains(goal)) {
            return;
        }
        self.offer(start, start, 0.0, goal);
        while let Some(Reverse((_, _, cell))) = self.open.pop() {
            let cell = IVec2::from(cell);
            let visit = &mut self.visits[cell - self.bounds.min];
            if std::mem::replace(&mut visit.settled, true) {
                continue;
            }
            let spent = visit.cost;
            self.reached.push((cell, spent));
            if goal == Some(cell) {
                return;
            }
            for next in self.topology.neighbors(cell) {
                if !self.bounds.contains(next) || self.cost_to(next).is_some() {
                    continue;
                }
                let Some(step) = step_cost(cell, next) else { continue };
                let diagonal = self.topology == Topology::Eight && next.cmpne(cell).all();
                let corners = [cell.with_x(next.x), cell.with_y(next.y)];
                if diagonal && corners.iter().any(|&corner| step_cost(cell, corner).is_none()) {
                    continue;
                }
                let cost = spent + step.at_least(1.0) * if diagonal { SQRT_2 } else { 1.0 };
                if cost <= budget && self.visit(next).is_none_or(|known| cost < known.cost) {
                    self.offer(next, cell, cost, goal);
                }
            }
        }
    }
}
