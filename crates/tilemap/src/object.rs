//! Things that are placed freely: Tiled's objects and LDtk's entities.

use std::f32::consts::{FRAC_PI_4, PI};

use engine_core::Color;
use engine_spatial::Rect;
use glam::{Affine2, Vec2, vec2};

use crate::{Properties, Tile};

/// The form of an object.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its whole box. Tile objects have this one.
    #[default]
    Rect,
    /// The ellipse in its box.
    Ellipse,
    /// Its box, with half circles for the short sides.
    Capsule,
    /// Only its position.
    Point,
    /// A closed outline, from its position.
    Polygon(Vec<Vec2>),
    /// An open path, from its position.
    Polyline(Vec<Vec2>),
    /// Words in its box.
    Text(Box<MapText>),
}

/// The words of a text object, and how the editor shows them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapText {
    /// The words.
    pub text: String,
    /// The font's family.
    pub font: String,
    /// The font's size in pixels.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Where it sits in the box: (0, 0) is the top left, (1, 1) the bottom right.
    pub align: Vec2,
    /// Whether lines break at the box's edge.
    pub wrap: bool,
    /// Bold.
    pub bold: bool,
    /// Italic.
    pub italic: bool,
    /// Underlined.
    pub underline: bool,
    /// Struck out.
    pub strikeout: bool,
}

/// An object of a map, or a collision shape of a tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number, unique in the map.
    pub id: u32,
    /// Its name; for an LDtk entity, its `iid`.
    pub name: String,
    /// Its class or type, or else its tile's; for an LDtk entity, its identifier.
    pub class: String,
    /// An LDtk entity's tags.
    pub tags: Vec<String>,
    /// Where its pivot is in the map, with its layer's offset and any isometric projection.
    pub position: Vec2,
    /// The point of its box that is at the position, in fractions of its size.
    pub pivot: Vec2,
    /// The size of its box.
    pub size: Vec2,
    /// Clockwise about its position, in radians.
    pub rotation: f32,
    /// Whether the editor shows it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// The tile that it shows, if any.
    pub tile: Tile,
    /// Its form.
    pub shape: ObjectShape,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
}

impl Default for MapObject {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            position: Vec2::ZERO,
            pivot: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            visible: true,
            opacity: 1.0,
            tile: Tile::EMPTY,
            shape: ObjectShape::Rect,
            properties: Properties::default(),
        }
    }
}

impl MapObject {
    /// The middle of its bounds.
    pub fn center(&self) -> Vec2 {
        self.bounds().center()
    }

    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) if !points.is_empty() => {
                Rect::around(points.iter().map(|point| self.to_map(*point)))
            }
            _ => Rect::around(self.own_box().corners().map(|corner| self.to_map(corner))),
        }
    }

    /// Its outline or path, in the map. An ellipse gives 8 points and a capsule 10.
    pub fn points(&self) -> Vec<Vec2> {
        let area = self.own_box();
        let half = area.size() * 0.5;
        let around = |step: u8| Vec2::from_angle(f32::from(step) * FRAC_PI_4);
        let points = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Rect | ObjectShape::Text(_) => area.corners().to_vec(),
            ObjectShape::Ellipse => (0..8).map(|it| area.center() + around(it) * half).collect(),
            ObjectShape::Capsule => {
                let radius = half.min_element();
                let start = Vec2::from_angle(if half.x > half.y { -0.5 * PI } else { 0.0 });
                let cap = |step| half - radius + start.rotate(around(step)) * radius;
                let caps = (0..5).map(cap).chain((0..5).map(|step| -cap(step)));
                caps.map(|point| area.center() + point).collect()
            }
        };
        points.into_iter().map(|point| self.to_map(point)).collect()
    }

    /// Its box before it is turned, from its position.
    pub(crate) fn own_box(&self) -> Rect {
        Rect::from_min_size(-self.size * self.pivot, self.size)
    }

    pub(crate) fn to_map(&self, point: Vec2) -> Vec2 {
        if self.rotation == 0.0 {
            return self.position + point;
        }
        self.position + Vec2::from_angle(self.rotation).rotate(point)
    }

    /// The same shape after `transform`. One that no longer has an upright box becomes a polygon.
    pub(crate) fn transformed(&self, transform: Affine2) -> Self {
        let [a, b, c, d] = transform.matrix2.to_cols_array();
        let upright =
            self.rotation == 0.0 && (vec2(b, c) == Vec2::ZERO || vec2(a, d) == Vec2::ZERO);
        let position = transform.transform_point2(self.position);
        let moved = |point| transform.transform_point2(point);
        let points = || self.points().into_iter().map(|point| moved(point) - position).collect();
        let shape = match self.shape {
            ObjectShape::Polyline(_) => ObjectShape::Polyline(points()),
            ObjectShape::Polygon(_) => ObjectShape::Polygon(points()),
            ObjectShape::Point | ObjectShape::Text(_) => self.shape.clone(),
            _ if upright || self.size == Vec2::ZERO => {
                let area = Rect::around(self.bounds().corners().map(moved));
                let (position, size) = (area.min, area.size());
                return Self { position, size, pivot: Vec2::ZERO, ..self.clone() };
            }
            _ => ObjectShape::Polygon(points()),
        };
        Self { position, shape, rotation: 0.0, ..self.clone() }
    }
}
