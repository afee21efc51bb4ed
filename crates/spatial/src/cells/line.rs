//! Straight lines through square cells.

use glam::{I64Vec2, IVec2};

use crate::{Segment, SquareLayout};

/// The cells of a line one cell thin, both ends included, with diagonal steps. The way back has
/// the same cells, so a line of sight made from it is fair to both sides.
pub fn raster_line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    let delta: I64Vec2 = to.as_i64vec2() - from.as_i64vec2();
    let steps = delta.abs().max_element();
    // Halves round up whichever end the line starts from.
    let along = move |delta: i64, step: i64| {
        let twice = 2 * i128::from(delta) * i128::from(step) + i128::from(steps);
        twice.div_euclid(2 * i128::from(steps.max(1))) as i64
    };
    (0..=steps)
        .map(move |step| (from.as_i64vec2() + delta.map(|delta| along(delta, step))).as_ivec2())
}

/// Every cell that a segment passes through, in order, with no diagonal step.
pub fn cells_along(segment: Segment, layout: SquareLayout) -> impl Iterator<Item = IVec2> + Clone {
    let (first, last) = (layout.cell_at(segment.start), layout.cell_at(segment.end));
    let step = IVec2::select(last.cmpgt(first), IVec2::ONE, IVec2::NEG_ONE);
    let finite = segment.start.is_finite() && segment.end.is_finite();
    std::iter::successors(finite.then_some(first), move |&cell| {
        let far_corner = layout.rect(cell).point_at(step.max(IVec2::ZERO).as_vec2());
        let exit = (far_corner - segment.start) / segment.delta();
        let sideways = cell.y == last.y || (cell.x != last.x && exit.x <= exit.y);
        (cell != last).then(|| cell + step * if sideways { IVec2::X } else { IVec2::Y })
    })
}
