//! Drawing the visible part of a map.

use std::ops::{Bound, RangeBounds};

use engine_core::Color;
use engine_render::{Blend, Draw, Picture, Renderer};
use engine_resource::Handle;
use engine_spatial::Rect;
use engine_sprite::Image;
use engine_tilemap::{
    ImageLayer, Layer, LayerBlend, LayerContent, MapObject, PlacedTile, TileEdits, TileMap,
};
use glam::Vec2;

/// Adds maps to everything that can [`Draw`].
pub trait DrawMap: Draw {
    /// A map's visible layers, from the bottom up. Only what is in view costs anything.
    fn tilemap<'a>(&'a mut self, map: &'a TileMap) -> MapDraw<'a> {
        let options = Options {
            map,
            position: Vec2::ZERO,
            seconds: 0.0,
            edits: None,
            layers: (Bound::Unbounded, Bound::Unbounded),
            only: None,
            layer: None,
            tint: Color::WHITE,
            sorted: false,
            parallax: true,
            grid_values: false,
        };
        MapDraw { renderer: self.renderer(), options, shows: |_| true }
    }
}

impl<G: Draw> DrawMap for G {}

#[derive(Clone, Copy)]
struct Options<'a> {
    map: &'a TileMap,
    position: Vec2,
    seconds: f64,
    edits: Option<&'a TileEdits>,
    layers: (Bound<usize>, Bound<usize>),
    only: Option<&'a str>,
    layer: Option<i32>,
    tint: Color,
    sorted: bool,
    parallax: bool,
    grid_values: bool,
}

/// A map that is drawn at the end of the statement: see [`DrawMap::tilemap`].
pub struct MapDraw<'a, F: Fn(&MapObject) -> bool = fn(&MapObject) -> bool> {
    renderer: Option<&'a mut Renderer>,
    options: Options<'a>,
    shows: F,
}

engine_core::opaque_debug!([F: Fn(&MapObject) -> bool] MapDraw<'_, F>);

impl<'a, F: Fn(&MapObject) -> bool> MapDraw<'a, F> {
    /// Puts the map's origin here.
    pub fn at(mut self, position: Vec2) -> Self {
        self.options.position = position;
        self
    }

    /// Shows animated tiles as they are after this many seconds.
    pub fn time(mut self, seconds: f64) -> Self {
        self.options.seconds = seconds;
        self
    }

    /// Lays these changes over the map.
    pub fn edits(mut self, edits: &'a TileEdits) -> Self {
        self.options.edits = Some(edits);
        self
    }

    /// Draws only the map's layers with these indexes, so that sprites can go between two calls.
    pub fn layers(mut self, layers: impl RangeBounds<usize>) -> Self {
        self.options.layers = (layers.start_bound().cloned(), layers.end_bound().cloned());
        self
    }

    /// Draws only the map's layers that have this name, or are in a group that has.
    pub fn only(mut self, name: &'a str) -> Self {
        self.options.only = Some(name);
        self
    }

    /// Draws on this layer of the renderer, whatever the current one is.
    pub fn layer(mut self, layer: i32) -> Self {
        self.options.layer = Some(layer);
        self
    }

    /// Multiplies its colours.
    pub fn tint(mut self, tint: Color) -> Self {
        self.options.tint = tint;
        self
    }

    /// Sorts each tile and tile object by the y of its feet, among sprites that have a `sort_y`.
    pub fn sorted(mut self, sorted: bool) -> Self {
        self.options.sorted = sorted;
        self
    }

    /// With false, every layer stays in its place, wherever the camera is.
    pub fn parallax(mut self, parallax: bool) -> Self {
        self.options.parallax = parallax;
        self
    }

    /// Shows the cells of an LDtk IntGrid that has no pictures in their colours, as the editor does.
    pub fn grid_values(mut self, shown: bool) -> Self {
        self.options.grid_values = shown;
        self
    }

    /// Draws only the tile objects that pass this test: those that did not become entities, say.
    pub fn objects<G: Fn(&MapObject) -> bool>(mut self, shows: G) -> MapDraw<'a, G> {
        MapDraw { renderer: self.renderer.take(), options: self.options, shows }
    }
}

impl<F: Fn(&MapObject) -> bool> Drop for MapDraw<'_, F> {
    fn drop(&mut self) {
        if let Some(renderer) = self.renderer.take() {
            renderer.scope(|g| self.options.draw(g, &self.shows));
        }
    }
}

impl Options<'_> {
    fn draw(&self, g: &mut Renderer, shows: &dyn Fn(&MapObject) -> bool) {
        g.translate(self.position);
        g.tint(self.tint);
        if let Some(layer) = self.layer {
            g.set_layer(layer);
        }
        // Inside a cached batch the view is endless, and has no middle.
        let from_origin = g.visible_rect().center() - self.map.parallax_origin();
        let travel =
            if self.parallax && from_origin.is_finite() { from_origin } else { Vec2::ZERO };
        for (index, layer) in self.map.layers().iter().enumerate() {
            if layer.visible && layer.opacity > 0.0 && self.wants(index) {
                g.scope(|g| {
                    self.draw_layer(g, index, layer, travel * (1.0 - layer.parallax), shows)
                });
            }
        }
    }

    fn wants(&self, index: usize) -> bool {
        let layers = self.map.layers();
        let parent = |child: &usize| layers[*child].parent.filter(|parent| parent < child);
        let mut family = std::iter::successors(Some(index), parent);
        self.layers.contains(&index)
            && self.only.is_none_or(|name| family.any(|member| layers[member].name == name))
    }

    fn draw_layer(
        &self,
        g: &mut Renderer,
        index: usize,
        layer: &Layer,
        drift: Vec2,
        shows: &dyn Fn(&MapObject) -> bool,
    ) {
        g.tint(layer.tint);
        g.fade(layer.opacity);
        match layer.blend {
            LayerBlend::Add => g.set_blend(Blend::Add),
            LayerBlend::Multiply => g.set_blend(Blend::Multiply),
            _ => {}
        }
        match &layer.content {
            LayerContent::Tiles(_) => self.draw_tiles(g, index, layer.offset + drift),
            LayerContent::Image(image) => self.draw_image(g, image, layer.offset + drift),
            LayerContent::Objects(objects) => {
                let (view, base_y) =
                    (g.visible_rect().translate(-drift), self.position.y + drift.y);
                g.translate(drift);
                let pictures = objects.iter().filter(|it| it.visible && !it.tile.is_empty());
                for object in pictures.filter(|object| shows(object)) {
                    if let Some(placed) = self.map.place_object(object, self.seconds)
                        && view.expand(placed.size.abs().element_sum()).contains(placed.center)
                    {
                        self.draw_tile(g, &placed, base_y);
                    }
                }
            }
            _ => {}
        }
    }

    fn draw_tiles(&self, g: &mut Renderer, layer: usize, offset: Vec2) {
        // Every batch is in the layer's own coordinates, so neighbours get the very same edge.
        let view = g.visible_rect().translate(-offset);
        let base_y = self.position.y;
        let style = (self.sorted.then_some(base_y.to_bits()), self.grid_values);
        self.map.batches(layer, view, self.edits, self.seconds, |batch| {
            g.cached((batch.key(), style), batch.revision(), offset, |g| {
                batch.each(|placed| self.draw_tile(g, &placed, base_y));
            });
        });
    }

    fn picture(&self, image: usize) -> Option<Picture> {
        Some(Handle::<Image>::from_id(self.map.images().get(image)?.id).into())
    }

    fn draw_tile(&self, g: &mut Renderer, placed: &PlacedTile, base_y: f32) {
        let Some(picture) = placed.data.image.and_then(|image| self.picture(image)) else {
            if let Some(color) = placed.data.color.filter(|_| self.grid_values) {
                g.rect(Rect::from_center(placed.center, placed.size), color);
            }
            return;
        };
        let sprite = g
            .sprite(picture.part(placed.data.source), placed.center)
            .size(placed.size)
            .rotation(placed.rotation)
            .flip_x(placed.flip_x)
            .flip_y(placed.flip_y)
            .flip_diagonal(placed.flip_diagonal)
            .opacity(placed.opacity);
        if self.sorted {
            sprite.sort_y(base_y + placed.sort_y);
        }
    }

    fn draw_image(&self, g: &mut Renderer, layer: &ImageLayer, corner: Vec2) {
        let Some(whole) = self.picture(layer.image) else { return };
        let picture = layer.source.map_or(whole, |source| whole.part(source));
        let Some(size) = g.image_size(picture) else { return };
        let (own, view) = (Rect::from_min_size(corner, size * layer.scale), g.visible_rect());
        if layer.repeat.any() {
            let min = Vec2::select(layer.repeat, view.min, own.min);
            let area = Rect::from_min_max(min, Vec2::select(layer.repeat, view.max, own.max));
            g.tiled(picture, area).scroll(min - corner);
        } else if own.overlaps(view) {
            g.sprite(picture, corner).top_left().size(own.size());
        }
    }
}
