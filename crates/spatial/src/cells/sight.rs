//! Field of view, by symmetric shadow casting.

use glam::{IVec2, ivec2};

/// Sight recurses once for each row.
const MAX_RADIUS: u32 = 1024;

/// Visits, once each, the cells within `radius` (at most 1,024) that can be seen from `origin`,
/// the opaque ones that stop the view included. It allocates nothing.
///
/// If one clear cell sees another, the other sees it too.
pub fn field_of_view(
    origin: IVec2,
    radius: u32,
    is_opaque: impl FnMut(IVec2) -> bool,
    mut visit: impl FnMut(IVec2),
) {
    visit(origin);
    let radius = radius.min(MAX_RADIUS) as i32;
    let mut view =
        View { origin, radius, forward: IVec2::ZERO, is_opaque, visit, seen: [[false; _]; 4] };
    for forward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        view.forward = forward;
        view.scan(1, Slope { across: -1, ahead: 1 }, Slope { across: 1, ahead: 1 });
    }
}

/// An exact fraction: rounding would break the symmetry.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    ahead: i32,
}

struct View<O, V> {
    origin: IVec2,
    radius: i32,
    forward: IVec2,
    is_opaque: O,
    visit: V,
    /// The cells on each diagonal that were visited: two quarters share them.
    seen: [[bool; MAX_RADIUS as usize + 1]; 4],
}

impl<O: FnMut(IVec2) -> bool, V: FnMut(IVec2)> View<O, V> {
    /// Looks along one row of a quarter of the view, between two edges of shadow.
    fn scan(&mut self, depth: i32, mut from: Slope, to: Slope) {
        if depth > self.radius {
            return;
        }
        let first = (2 * depth * from.across + from.ahead).div_euclid(2 * from.ahead);
        let last = -(to.ahead - 2 * depth * to.across).div_euclid(2 * to.ahead);
        let mut was_opaque = None;
        for column in first..=last {
            let offset = self.forward * depth + self.forward.perp() * column;
            let opaque = (self.is_opaque)(self.origin.saturating_add(offset));
            let center_is_lit = column * from.ahead >= depth * from.across
                && column * to.ahead <= depth * to.across;
            if opaque || center_is_lit {
                self.reveal(offset);
            }
            let edge = Slope { across: 2 * column - 1, ahead: 2 * depth };
            match (was_opaque, opaque) {
                (Some(true), false) => from = edge,
                (Some(false), true) => self.scan(depth + 1, from, edge),
                _ => {}
            }
            was_opaque = Some(opaque);
        }
        if was_opaque == Some(false) {
            self.scan(depth + 1, from, to);
        }
    }

    fn reveal(&mut self, offset: IVec2) {
        if offset.length_squared() > self.radius * (self.radius + 1) {
            return;
        }
        if offset.x.abs() == offset.y.abs() {
            let diagonal = offset.cmpgt(ivec2(0, 0)).bitmask() as usize;
            if std::mem::replace(&mut self.seen[diagonal][offset.x.unsigned_abs() as usize], true) {
                return;
            }
        }
        (self.visit)(self.origin.saturating_add(offset));
    }
}
