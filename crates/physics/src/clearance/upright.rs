//! The sum of two shapes that are upright boxes or circles: a box with round corners.

use engine_spatial::Bounded;
use glam::{Vec2, vec2};

use super::edges::{Edge, enter_round};
use super::{Clearance, SLOP, Separation, Sum};
use crate::Shape;

pub(super) struct Upright {
    min: Vec2,
    max: Vec2,
    size: Vec2,
    radius: f32,
}

impl Upright {
    #[inline]
    pub(super) fn new(Clearance { mover, obstacle, offset }: Clearance) -> Option<Self> {
        let size = |shape: &Shape| match shape {
            Shape::Box(size) => Some(size.abs()),
            Shape::Circle(_) => Some(Vec2::ZERO),
            Shape::Polygon(_) => None,
        };
        let (size, radius) = (size(mover)? + size(obstacle)?, mover.radius() + obstacle.radius());
        Some(Self { min: offset - size * 0.5, max: offset + size * 0.5, size, radius })
    }

    fn edges(&self) -> [Edge; 4] {
        let Self { min, max, size, .. } = *self;
        [
            Edge { start: min, normal: Vec2::NEG_Y, length: size.x },
            Edge { start: vec2(max.x, min.y), normal: Vec2::X, length: size.y },
            Edge { start: max, normal: Vec2::Y, length: size.x },
            Edge { start: vec2(min.x, max.y), normal: Vec2::NEG_X, length: size.y },
        ]
    }
}

/// The normal of the side with the greater of two `values`, of the sides that face along `signs`.
/// A tie goes to the first side clockwise from the top.
#[inline]
fn greater_side(values: Vec2, signs: Vec2) -> Vec2 {
    let is_x = (values.x > values.y) | ((values.x == values.y) & (signs.x + signs.y == 2.0));
    // Which side it is cannot be predicted.
    [vec2(0.0, signs.y), vec2(signs.x, 0.0)][usize::from(is_x)]
}

impl Sum for Upright {
    fn radius(&self) -> f32 {
        self.radius
    }

    #[inline]
    fn separation(&self) -> Separation {
        let Self { min, max, radius, .. } = *self;
        let heights = min.max(-max);
        let sign = |positive: bool| f32::from(positive) * 2.0 - 1.0;
        let normal = greater_side(heights, vec2(sign(-max.x >= min.x), sign(-max.y > min.y)));
        if radius > SLOP && heights.min_element() > SLOP {
            let away = -Vec2::ZERO.max(min).min(max);
            return Separation { normal: away.normalize_or(normal), gap: away.length() - radius };
        }
        Separation { normal, gap: heights.max_element() - radius }
    }

    #[inline]
    fn enter_sharp(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
        let axis = |min: f32, max: f32, motion: f32| {
            let (low, high) = (min - margin, max + margin);
            if motion == 0.0 {
                return (low <= 0.0 && high >= 0.0).then_some((f32::NEG_INFINITY, 1.0));
            }
            let (a, b) = (low / motion, high / motion);
            Some([(b, a), (a, b)][usize::from(motion > 0.0)])
        };
        let x = axis(self.min.x, self.max.x, motion.x)?;
        let y = axis(self.min.y, self.max.y, motion.y)?;
        let (enter, leave) =
            (vec2(x.0, y.0).max_element(), vec2(x.1, y.1).min_element().at_most(1.0));
        ((enter <= leave) & (leave > 0.0) & (enter > f32::NEG_INFINITY)).then(|| {
            (enter.at_least(0.0), greater_side(vec2(x.0, y.0), Vec2::ONE.copysign(-motion)))
        })
    }

    #[inline]
    fn enter_round(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
        if self.size != Vec2::ZERO {
            return enter_round(&self.edges(), motion, margin);
        }
        let (direction, distance) = (motion.try_normalize()?, motion.length());
        let (ahead, aside) = (self.min.dot(direction), direction.perp_dot(self.min));
        ((ahead > 0.0) & (aside.abs() < margin)).then_some(())?;
        let short = (margin * margin - aside * aside).sqrt();
        let normal = -(direction * short + direction.perp() * aside) / margin;
        (normal.dot(motion) < 0.0).then_some((((ahead - short) / distance).at_least(0.0), normal))
    }
}

#[cfg(test)]
mod tests {
    use engine_core::Rng;

    use super::super::Impact;
    use super::super::edges::Edges;
    use super::*;

    #[test]
    fn it_answers_as_its_four_edges_do() {
        let (mut rng, mut hits) = (Rng::new(1), 0);
        for case in 0..40_000 {
            // Whole numbers make ties and exact touches.
            let mut number = |most: f32| match rng.range(-most..most) {
                number if case % 8 < 4 => number.round(),
                number => number,
            };
            let [mover, obstacle] = [case & 1, case & 2].map(|round| match round {
                0 => Shape::Box(vec2(number(6.0), number(6.0))),
                _ => Shape::Circle(number(3.0)),
            });
            let [offset, motion] = [6.0, 8.0].map(|most| vec2(number(most), number(most)));
            let quick =
                Upright::new(Clearance::new(&mover, &obstacle, offset)).expect("no polygon");
            let plain = Edges::of(&quick.edges(), quick.radius);
            let near = |it: Separation| vec![it.normal.x, it.normal.y, it.gap];
            let hit = |it: Impact| vec![it.normal.x, it.normal.y, it.gap, it.time, it.order];
            for (quick, plain) in [
                (Some(near(quick.separation())), Some(near(plain.separation()))),
                (quick.touch().map(near), plain.touch().map(near)),
                (quick.sweep(motion).map(hit), plain.sweep(motion).map(hit)),
            ] {
                let error = if case % 4 == 0 { 0.0 } else { 1e-4 };
                let (quick, plain) = (quick.unwrap_or_default(), plain.unwrap_or_default());
                let same = quick.iter().zip(&plain).all(|(a, b)| (a - b).abs() <= error);
                let what = format_args!("{mover:?} {obstacle:?} at {offset} by {motion}");
                assert!(same && quick.len() == plain.len(), "{what}: {quick:?} is not {plain:?}");
                hits += usize::from(quick.len() == 5);
            }
        }
        assert!(hits > 5000, "{hits}");
    }
}
