use std::collections::BTreeMap;

use engine_core::ConfigSection;
use engine_core::{Cx, Result};
use engine_resource::{Assets, Handle};
use serde::{Deserialize, Serialize};

use super::Font;
use super::atlas::GlyphAtlas;
use crate::Renderer;

/// The `text` section of a game's configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TextConfig {
    /// The default font: a file's path, `sans` or `pixel`.
    pub font: Option<String>,
    /// The default size.
    pub size: Option<f32>,
    /// Font files to fall back on, by language tag; those under `any` serve every language.
    pub fallbacks: BTreeMap<String, Vec<String>>,
    /// Whether the system's fonts are tried last.
    pub system_fonts: bool,
    /// The side of a glyph texture, in pixels.
    pub atlas_size: u32,
    /// How many glyph textures there are before old ones are reused.
    pub atlas_pages: usize,
}

impl Default for TextConfig {
    fn default() -> Self {
        Self {
            font: None,
            size: None,
            fallbacks: BTreeMap::new(),
            system_fonts: true,
            atlas_size: GlyphAtlas::PAGE_SIZE,
            atlas_pages: GlyphAtlas::MAX_PAGES,
        }
    }
}

impl ConfigSection for TextConfig {
    const NAME: &'static str = "text";
}

/// Applies the configuration to the renderer, which must have been provided.
pub(crate) fn configure(cx: &mut Cx) -> Result {
    let config = cx.config::<TextConfig>()?;
    let mut load = |key: &str, path: &str| -> Result<Handle<Font>> {
        Ok(match path {
            "sans" => Font::SANS,
            "pixel" => Font::PIXEL,
            _ => cx.service_mut::<Assets>()?.load_now(path).map_err(|error| {
                engine_core::Error::from(error).context(format!("the font of `text.{key}`"))
            })?,
        })
    };
    let font = config.font.map(|path| load("font", &path)).transpose()?;
    let mut fallbacks = Vec::new();
    for (tag, paths) in &config.fallbacks {
        for path in paths {
            fallbacks.push((if tag == "any" { "" } else { tag }, load("fallbacks", path)?));
        }
    }

    let renderer = cx.service_mut::<Renderer>()?;
    renderer.set_glyph_cache(config.atlas_size, config.atlas_pages);
    let typesetter = renderer.typesetter();
    typesetter.set_system_fonts(config.system_fonts);
    typesetter.set_default_font(font.unwrap_or_default());
    if let Some(size) = config.size {
        typesetter.set_default_size(size);
    }
    fallbacks.into_iter().for_each(|(tag, font)| typesetter.add_fallback(tag, font));
    Ok(())
}
