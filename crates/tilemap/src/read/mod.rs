//! What the readers of both editors share: files as trees, and images.

mod image_size;
mod json;
mod tree;
mod xml;

use engine_resource::{Asset, Handle, Source};
use glam::IVec2;

pub(crate) use tree::{At, Document, Value};

use crate::error::{MAX_CELLS, Result};
use crate::tileset::Catalog;
use crate::{MapImage, TileMap, ldtk, tiled};

impl Asset for TileMap {
    fn load(file: &mut Source) -> engine_core::Result<Self> {
        let document = Document::parse(file.path(), &file.resources().read(file.path())?)?;
        let root = document.root();
        let mut reader =
            Reader { file, catalog: Catalog::default(), warnings: Vec::new(), cells: 0 };
        let mut map = if root.has("defs") || root.has("layerInstances") {
            ldtk::read(&mut reader, &root)?
        } else {
            tiled::read(&mut reader, &root)?
        };
        reader.warnings.iter().for_each(|warning| engine_core::tracing::warn!("{warning}"));
        map.warnings = reader.warnings;
        Ok(map)
    }
}

/// The state of one load.
pub(crate) struct Reader<'a> {
    pub(crate) file: &'a mut Source,
    pub(crate) catalog: Catalog,
    warnings: Vec<String>,
    cells: u64,
}

impl Reader<'_> {
    pub(crate) fn warn(&mut self, at: &At, problem: impl std::fmt::Display) {
        let warning = at.error(problem).to_string();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Counts cells against the limit, before any memory is spent on them.
    pub(crate) fn spend(&mut self, at: &At, cells: u64) -> Result {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_CELLS {
            return Err(at.error(format!(
                "the tile layers have more than the limit of {MAX_CELLS} cells; split the map"
            )));
        }
        Ok(())
    }

    /// Turns a path that is written at `at` into one that is written in the map's own file.
    fn beside(&self, at: &At, relative: &str) -> String {
        if relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":") {
            return relative.to_owned();
        }
        let folder = at.file().rsplit_once('/').map_or("", |(folder, _)| folder);
        format!("{}{folder}/{relative}", self.to_root()).trim_start_matches('/').to_owned()
    }

    fn to_root(&self) -> String {
        "../".repeat(self.file.path().matches('/').count())
    }

    /// The path from the data folder that a path written at `at` means.
    pub(crate) fn resolve(&self, at: &At, relative: &str) -> Result<String> {
        self.file.resolve(&self.beside(at, relative)).map_err(|_| {
            at.error(format!("`{relative}` leads out of the data folder; move the file into it"))
        })
    }

    /// Reads a tileset, template or level that `at` refers to.
    pub(crate) fn open(&mut self, at: &At, relative: &str) -> Result<Document> {
        let path = self.resolve(at, relative)?;
        let bytes = self.file.read(&self.beside(at, relative)).map_err(|error| at.error(error))?;
        Document::parse(&path, &bytes)
    }

    /// An image's real size, if it is there and a PNG or JPEG. A server may ship without it.
    pub(crate) fn image_size(&mut self, image: usize) -> Option<IVec2> {
        let MapImage { path, embedded, .. } = &self.catalog.images[image];
        match embedded {
            Some(bytes) => image_size::of(bytes),
            None => image_size::of(&self.file.read(&format!("{}{path}", self.to_root())).ok()?),
        }
    }

    pub(crate) fn add_image(&mut self, mut image: MapImage) -> usize {
        if image.color_key.is_some() || image.embedded.is_some() {
            let index = self.catalog.images.len();
            image.id = Handle::<()>::of(format!("{}#image{index}", self.file.path())).id();
        }
        self.catalog.add_image(image)
    }
}
