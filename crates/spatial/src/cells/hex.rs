//! Hexagonal coordinates.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, IVec2, Vec2, Vec2Swizzles, dvec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

/// A hexagon in axial coordinates, in which directions can be added and turned.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Hex {
    /// Grows to the right.
    pub q: i32,
    /// Grows downwards.
    pub r: i32,
}

/// Which rows or columns of a rectangular map of hexagons are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stagger {
    /// Pointed tops; odd rows are shifted right.
    OddRows,
    /// Pointed tops; even rows are shifted right.
    EvenRows,
    /// Flat tops; odd columns are shifted down.
    OddColumns,
    /// Flat tops; even columns are shifted down.
    EvenColumns,
}

impl Stagger {
    fn is_pointed(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// What turns axial coordinates into a column and a row.
    fn shift(self, x: i32, y: i32) -> IVec2 {
        match self {
            Self::OddRows => ivec2(y >> 1, 0),
            Self::EvenRows => ivec2((y >> 1) + (y & 1), 0),
            Self::OddColumns => ivec2(0, x >> 1),
            Self::EvenColumns => ivec2(0, (x >> 1) + (x & 1)),
        }
    }
}

impl Hex {
    /// The steps to the six neighbours, clockwise on screen from the right.
    pub const DIRECTIONS: [Self; 6] = [
        Self::new(1, 0),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(0, -1),
        Self::new(1, -1),
    ];

    /// From axial coordinates.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// From a column and a row of a staggered map.
    pub fn from_cell(cell: IVec2, stagger: Stagger) -> Self {
        let axial = cell.wrapping_sub(stagger.shift(cell.x, cell.y));
        Self::new(axial.x, axial.y)
    }

    /// Its column and row in a staggered map.
    pub fn cell(self, stagger: Stagger) -> IVec2 {
        ivec2(self.q, self.r).wrapping_add(stagger.shift(self.q, self.r))
    }

    /// The six hexagons around it.
    pub fn neighbors(self) -> [Self; 6] {
        Self::DIRECTIONS.map(|step| self + step)
    }

    /// The number of steps to another.
    pub fn distance(self, other: Self) -> u32 {
        let (q, r) =
            (i64::from(self.q) - i64::from(other.q), i64::from(self.r) - i64::from(other.r));
        u32::try_from(q.abs().max(r.abs()).max((q + r).abs())).unwrap_or(u32::MAX)
    }

    /// Turned clockwise about (0, 0) by sixths of a turn.
    #[must_use]
    pub fn rotated(self, sixths: i32) -> Self {
        let direction = |at: i32| Self::DIRECTIONS[(sixths.rem_euclid(6) + at) as usize % 6];
        direction(0) * self.q + direction(1) * self.r
    }

    /// The hexagons at exactly this distance, clockwise.
    pub fn ring(self, radius: u16) -> impl Iterator<Item = Self> + Clone {
        let radius = i32::from(radius);
        (0..(6 * radius).max(1)).map(move |at| {
            let (side, along) = (at / radius.max(1), at % radius.max(1));
            self + Self::new(radius - along, along).rotated(side)
        })
    }

    /// The hexagons within this distance, nearest first.
    pub fn range(self, radius: u16) -> impl Iterator<Item = Self> + Clone {
        (0..=radius).flat_map(move |radius| self.ring(radius))
    }

    /// The hexagons on the straight line to another, both ends included.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let steps = self.distance(other);
        // The nudge sends a line that runs along edges to one side throughout.
        let point = |hex: Self| dvec2(f64::from(hex.q) + 1e-6, f64::from(hex.r) + 2e-6);
        (0..=steps).map(move |step| {
            Self::round(point(self).lerp(point(other), f64::from(step) / f64::from(steps.max(1))))
        })
    }

    fn round(axial: DVec2) -> Self {
        let exact = axial.extend(-axial.x - axial.y);
        let mut near = exact.round();
        // The three coordinates must sum to zero: correct the one that rounding moved most.
        let worst = (near - exact).abs().max_position();
        near[worst] -= near.element_sum();
        Self::new(near.x as i32, near.y as i32)
    }
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.q.wrapping_add(other.q), self.r.wrapping_add(other.r))
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.q.wrapping_sub(other.q), self.r.wrapping_sub(other.r))
    }
}

impl Mul<i32> for Hex {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.q.wrapping_mul(times), self.r.wrapping_mul(times))
    }
}

/// Where hexagons lie in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexLayout {
    /// The middle of hexagon (0, 0).
    pub origin: Vec2,
    /// The width and height of a hexagon, which need not be regular.
    pub size: Vec2,
    /// Decides between pointed and flat tops.
    pub stagger: Stagger,
}

impl HexLayout {
    /// With hexagon (0, 0) centred on the world's origin.
    pub const fn new(size: Vec2, stagger: Stagger) -> Self {
        Self { origin: Vec2::ZERO, size, stagger }
    }

    /// Flat tops are pointed tops with the axes swapped.
    fn orient(self, point: Vec2) -> Vec2 {
        if self.stagger.is_pointed() { point } else { point.yx() }
    }

    /// The middle of a hexagon.
    pub fn center(self, hex: Hex) -> Vec2 {
        let axial = self.orient(vec2(hex.q as f32, hex.r as f32));
        self.origin + self.orient(vec2(axial.x + axial.y * 0.5, axial.y * 0.75)) * self.size
    }

    /// The hexagon that holds a point.
    pub fn hex_at(self, point: Vec2) -> Hex {
        let scaled = self.orient((point - self.origin) / self.size);
        let row = scaled.y / 0.75;
        Hex::round(self.orient(vec2(scaled.x - row * 0.5, row)).as_dvec2())
    }

    /// The corners of a hexagon, in order around it.
    pub fn corners(self, hex: Hex) -> [Vec2; 6] {
        [(0.5, -0.25), (0.5, 0.25), (0.0, 0.5), (-0.5, 0.25), (-0.5, -0.25), (0.0, -0.5)]
            .map(|(x, y)| self.center(hex) + self.orient(vec2(x, y)) * self.size)
    }
}
