//! The map itself.

use std::sync::Arc;

use engine_core::Color;
use engine_resource::Handle;
use engine_spatial::{IRect, Rect};
use glam::{IVec2, UVec2, Vec2};

use crate::error::{MAX_COORDINATE, MAX_SIDE, Result};
use crate::layout::Layout;
use crate::tile_layer::unique_stamp;
use crate::tileset::Catalog;
use crate::{
    Layer, LayerContent, MapImage, MapObject, Orientation, PlacedTile, Properties, Stagger, Tile,
    TileData, TileLayer, TileMapError, Tileset,
};

/// A level of an LDtk project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier.
    pub name: String,
    /// Where it lies in its world.
    pub bounds: Rect,
    /// Whether the project's own map shows it: levels of other worlds and depths would overlap.
    pub in_world: bool,
    /// The colour behind it.
    pub background: Option<Color>,
    /// Its fields.
    pub properties: Properties,
    /// The level alone, with its top left corner at the origin. It is loaded with the project.
    pub map: Handle<TileMap>,
}

/// A Tiled map, an LDtk world or level, or a map made in code. Lengths are the map's pixels.
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(crate) layout: Layout,
    pub(crate) cells: IRect,
    /// Where the cells alone do not tell.
    pub(crate) bounds: Option<Rect>,
    pub(crate) infinite: bool,
    pub(crate) class: String,
    pub(crate) background: Option<Color>,
    pub(crate) parallax_origin: Vec2,
    pub(crate) properties: Properties,
    pub(crate) layers: Vec<Layer>,
    pub(crate) levels: Vec<Level>,
    pub(crate) warnings: Vec<String>,
    pub(crate) catalog: Arc<Catalog>,
    /// For each tileset, a tile as wide as its widest and as tall as its tallest.
    pub(crate) extremes: Vec<TileData>,
    pub(crate) identity: u64,
}

impl TileMap {
    /// An empty orthogonal map of `size` cells, to be filled in code.
    pub fn new(size: UVec2, tile_size: UVec2) -> Self {
        let tile_size = tile_size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE as u32)).as_ivec2();
        let size = size.min(UVec2::splat(MAX_COORDINATE as u32)).as_ivec2();
        Self::empty(Layout::orthogonal(tile_size), IRect::from_min_size(IVec2::ZERO, size))
    }

    pub(crate) fn empty(layout: Layout, cells: IRect) -> Self {
        Self {
            layout,
            cells,
            bounds: None,
            infinite: false,
            class: String::new(),
            background: None,
            parallax_origin: Vec2::ZERO,
            properties: Properties::default(),
            layers: Vec::new(),
            levels: Vec::new(),
            warnings: Vec::new(),
            catalog: Arc::default(),
            extremes: Vec::new(),
            identity: unique_stamp(),
        }
    }

    /// How its cells lie.
    pub fn orientation(&self) -> Orientation {
        self.layout.orientation
    }

    /// Which lines are shifted, in a staggered or hexagonal map.
    pub fn stagger(&self) -> Option<Stagger> {
        self.layout.is_staggered().then_some(self.layout.stagger)
    }

    /// Its cells. In an infinite map, those of the chunks in use.
    pub fn cells(&self) -> IRect {
        self.cells
    }

    /// Whether Tiled lets it grow in every direction.
    pub fn is_infinite(&self) -> bool {
        self.infinite
    }

    /// The size of a cell.
    pub fn tile_size(&self) -> Vec2 {
        self.layout.cell.as_vec2()
    }

    /// The rectangle around its cells: what a camera should keep to.
    pub fn bounds(&self) -> Rect {
        self.bounds.unwrap_or_else(|| self.layout.bounds(self.cells))
    }

    /// What its editor's exported picture covers: in Tiled, the bounds grown by the layers' offsets.
    pub fn export_bounds(&self) -> Rect {
        let bounds = self.layout.editor_bounds(self.cells);
        let leaves = (0..self.layers.len())
            .filter(|index| !self.layers.iter().any(|layer| layer.parent == Some(*index)));
        let offsets = leaves.map(|index| self.layers[index].offset).chain([Vec2::ZERO]);
        let spread = Rect::around(offsets);
        let grown =
            Rect::from_min_max(bounds.min + spread.min.floor(), bounds.max + spread.max.ceil());
        self.bounds.unwrap_or(grown)
    }

    /// Its class.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The colour that the editor shows behind it.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// When the middle of the view is here, parallax moves no layer.
    pub fn parallax_origin(&self) -> Vec2 {
        self.parallax_origin
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// What in the file was read but cannot be shown as the editor shows it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// All layers, from the bottom up; a group comes before its members.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layer_index(name).map(|index| &self.layers[index])
    }

    /// The index of the first layer with this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The first object with this name, or failing that, with this class.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        let by_class = || self.objects().find(|object| object.class == name);
        self.objects().find(|object| object.name == name).or_else(by_class)
    }

    /// The object that a property refers to.
    pub fn object_by_id(&self, id: u32) -> Option<&MapObject> {
        self.objects().find(|object| object.id == id)
    }

    /// The levels of an LDtk project.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level of an LDtk project with this identifier.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name)
    }

    /// Its tilesets.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.catalog.tilesets
    }

    /// The images that its tiles and layers show.
    pub fn images(&self) -> &[MapImage] {
        &self.catalog.images
    }

    /// What its tileset says about a tile.
    pub fn tile(&self, tile: Tile) -> Option<&TileData> {
        self.catalog.get(tile)
    }

    /// The first tile of this class.
    pub fn find_tile(&self, class: &str) -> Option<Tile> {
        let mut tiles = self.tilesets().iter().flat_map(Tileset::tiles);
        tiles.find(|(_, data)| data.class == class).map(|(tile, _)| tile)
    }

    /// The tile in a cell of a layer; empty where there is none.
    pub fn tile_at(&self, layer: usize, cell: IVec2) -> Tile {
        self.layers.get(layer).and_then(Layer::tiles).map_or(Tile::EMPTY, |tiles| tiles.get(cell))
    }

    /// The cell of a layer that a point of the map is in.
    pub fn cell_at(&self, layer: usize, point: Vec2) -> IVec2 {
        let (layout, offset) = self.grid_of(layer);
        layout.cell_at(point - offset)
    }

    /// The box around a cell of a layer, in the map.
    pub fn cell_rect(&self, layer: usize, cell: IVec2) -> Rect {
        let (layout, offset) = self.grid_of(layer);
        layout.rect(cell).translate(offset)
    }

    fn grid_of(&self, layer: usize) -> (Layout, Vec2) {
        let layer = self.layers.get(layer);
        let layout = layer.and_then(Layer::tiles).map_or(self.layout, |tiles| tiles.layout);
        (layout, layer.map_or(Vec2::ZERO, |layer| layer.offset))
    }

    /// A tile's collision shapes in a cell of this layer: flipped and moved as its picture is, and
    /// measured from the cell's top left corner.
    pub fn collision(&self, layer: usize, tile: Tile) -> Vec<MapObject> {
        let tiles = self.layers.get(layer).and_then(Layer::tiles);
        shapes(self.tile(tile).zip(tiles).map(|(data, tiles)| tiles.place(data, tile, Vec2::ZERO)))
    }

    /// The collision shapes of a tile object's tile, where the object has them in the map.
    pub fn object_collision(&self, object: &MapObject) -> Vec<MapObject> {
        shapes(self.tile(object.tile).map(|data| self.place(data, object)))
    }

    /// For renderers: the picture of a tile object, `seconds` into its animation.
    pub fn place_object(&self, object: &MapObject, seconds: f64) -> Option<PlacedTile<'_>> {
        Some(self.place(self.catalog.shown(object.tile, seconds)?, object))
    }

    fn place<'a>(&self, data: &'a TileData, object: &MapObject) -> PlacedTile<'a> {
        let area = object.own_box();
        let foot = Vec2::new(area.min.x, area.max.y);
        let own = PlacedTile::new(data, object.tile, foot, object.size, self.layout.is_hexagonal());
        PlacedTile {
            center: object.to_map(own.center),
            rotation: own.rotation + object.rotation,
            opacity: object.opacity,
            sort_y: object.position.y + foot.y,
            ..own
        }
    }

    /// Adds a tileset, and gives its first tile. The others follow it in order.
    pub fn add_tileset(&mut self, mut tileset: Tileset) -> Result<Tile> {
        let catalog = Arc::make_mut(&mut self.catalog);
        if let Some(path) = tileset.image.take() {
            let image = Some(catalog.add_image(MapImage::file(path)));
            tileset.tiles.iter_mut().for_each(|data| data.image = image);
        }
        tileset.first_id = catalog.next_id();
        let first = Tile::new(tileset.first_id);
        catalog.add(tileset)?;
        self.set_catalog(Arc::clone(&self.catalog));
        Ok(first)
    }

    pub(crate) fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        let extreme = |set: &Tileset| {
            let size = set.tiles.iter().map(|data| data.source.size()).reduce(IVec2::max)?;
            let source = IRect::from_min_size(IVec2::ZERO, size);
            Some(TileData { source, style: set.tiles[0].style, ..TileData::default() })
        };
        self.extremes = catalog.tilesets.iter().filter_map(extreme).collect();
        (self.catalog, self.identity) = (catalog, unique_stamp());
    }

    /// Adds an empty tile layer on top, and gives its index.
    pub fn add_tile_layer(&mut self, name: &str) -> usize {
        let tiles = TileLayer::new(self.layout, self.cells);
        self.layers.push(Layer::new(name, LayerContent::Tiles(tiles)));
        self.layers.len() - 1
    }

    /// A layer, to change its visibility, offset, tint or objects.
    pub fn layer_mut(&mut self, layer: usize) -> Option<&mut Layer> {
        self.layers.get_mut(layer)
    }

    /// Changes a cell of the map itself, as a level generator does. For changes during play, which
    /// belong in snapshots and saves, use [`TileEdits`](crate::TileEdits).
    pub fn set_tile(&mut self, layer: usize, cell: IVec2, tile: Tile) -> Result {
        crate::tile_layer::check_reachable(cell)?;
        self.fill(layer, IRect::from_min_size(cell, IVec2::ONE), tile)
    }

    /// Changes many cells, as [`Self::set_tile`] does.
    pub fn fill(&mut self, layer: usize, cells: IRect, tile: Tile) -> Result {
        match self.layers.get_mut(layer).map(|layer| &mut layer.content) {
            Some(LayerContent::Tiles(tiles)) => tiles.fill(cells, tile, &self.catalog),
            _ => Err(TileMapError::NotATileLayer(layer)),
        }
    }
}

fn shapes(placed: Option<PlacedTile>) -> Vec<MapObject> {
    let Some(placed) = placed else { return Vec::new() };
    placed.data.shapes.iter().map(|shape| shape.transformed(placed.transform())).collect()
}
