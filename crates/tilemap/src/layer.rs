//! A map's layers.

use engine_core::Color;
use engine_spatial::IRect;
use glam::{BVec2, Vec2};

use crate::{MapObject, Properties, TileLayer};

/// One layer. The offset, opacity, tint, parallax and visibility of the groups around it are
/// already part of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What its colours are multiplied by.
    pub tint: Color,
    /// How it meets what is under it.
    pub blend: LayerBlend,
    /// Where its origin is in the map.
    pub offset: Vec2,
    /// How fast it scrolls: 1 moves with the map, 0 stays on the screen.
    pub parallax: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    /// The index of the group that it is in.
    pub parent: Option<usize>,
    /// What it holds.
    pub content: LayerContent,
}

/// What a layer holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LayerContent {
    /// Tiles in cells.
    Tiles(TileLayer),
    /// Objects, in the order in which they are drawn.
    Objects(Vec<MapObject>),
    /// One image.
    Image(ImageLayer),
    /// Nothing of its own: a group, or an image layer with no image.
    Group,
}

/// How a layer meets what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerBlend {
    /// It covers it.
    #[default]
    Normal,
    /// It brightens it.
    Add,
    /// It darkens it.
    Multiply,
}

/// An image whose top left corner is at its layer's offset.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// An index into [`TileMap::images`](crate::TileMap::images).
    pub image: usize,
    /// The part of the image, if not all of it.
    pub source: Option<IRect>,
    /// How much it is enlarged.
    pub scale: Vec2,
    /// Along which axes it repeats without end.
    pub repeat: BVec2,
}

impl Layer {
    pub(crate) fn new(name: &str, content: LayerContent) -> Self {
        Self {
            name: name.to_owned(),
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: LayerBlend::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            properties: Properties::default(),
            parent: None,
            content,
        }
    }

    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Its objects: none, unless it is an object layer.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerContent::Objects(objects) = &self.content { objects } else { &[] }
    }
}
