//! Themes, and their YAML form.

use engine_audio::Sound;
use engine_core::codec::Node;
use engine_core::{Color, Result};
use engine_render::Insets;
use engine_render::text::Font;
use engine_resource::{Asset, Handle, Source};
use engine_sprite::Image;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_SIZE: f32 = 200.0;

pub(crate) const STOCK: [(&str, &str); 3] = [
    ("dark", include_str!("../themes/dark.yaml")),
    ("light", include_str!("../themes/light.yaml")),
    ("high_contrast", include_str!("../themes/high_contrast.yaml")),
];

/// How the interface looks and sounds. It is an asset: see the manual's page on themes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// What an options screen calls it.
    pub name: String,
    /// Its colours.
    pub colors: ThemeColors,
    /// Its sizes, in points.
    pub sizes: ThemeSizes,
    /// The font of all text; [`Handle::NONE`] for the game's default.
    pub font: Handle<Font>,
    /// The font of titles and headings; [`Handle::NONE`] for the same as the rest.
    pub title_font: Handle<Font>,
    /// Pictures in place of plain boxes.
    pub skins: ThemeSkins,
    /// Its sounds.
    pub sounds: ThemeSounds,
}

/// A theme's colours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThemeColors {
    /// Over what lies behind a modal.
    pub backdrop: Color,
    /// Under windows and popups.
    pub shadow: Color,
    /// Windows, menus and panels.
    pub surface: Color,
    /// Title bars, cards, table headers and popups.
    pub raised: Color,
    /// Their outlines, and separators.
    pub border: Color,
    /// Buttons and dropdowns.
    pub control: Color,
    /// The outlines of controls.
    pub control_border: Color,
    /// Text fields and tables.
    pub field: Color,
    /// The empty part of sliders, switches and progress bars; scroll bars.
    pub track: Color,
    /// Laid thinly over what is hovered or pressed.
    pub highlight: Color,
    /// Text.
    pub text: Color,
    /// Secondary text.
    pub muted: Color,
    /// Primary buttons, and what is on.
    pub accent: Color,
    /// Text and marks on the accent.
    pub on_accent: Color,
    /// Behind selected text and rows.
    pub selection: Color,
    /// The ring around the focus.
    pub focus: Color,
    /// Buttons that destroy something, and errors.
    pub danger: Color,
    /// Text on that.
    pub on_danger: Color,
    /// For a game's warnings.
    pub warning: Color,
    /// For a game's good news.
    pub success: Color,
}

/// A theme's sizes, in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThemeSizes {
    /// Ordinary text.
    pub text: f32,
    /// Notes and tooltips.
    pub small: f32,
    /// Headings.
    pub heading: f32,
    /// The title of a menu.
    pub title: f32,
    /// The height of a button.
    pub control: f32,
    /// Between controls.
    pub gap: f32,
    /// Inside a window.
    pub padding: f32,
    /// Of corners.
    pub radius: f32,
    /// Of outlines.
    pub border: f32,
    /// Of the ring around the focus.
    pub focus: f32,
    /// How far shadows reach.
    pub shadow: f32,
}

/// A nine-slice picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// The picture.
    pub image: Handle<Image>,
    /// The borders that do not stretch, in its pixels.
    pub insets: Insets,
    /// Points for each of its pixels.
    pub scale: f32,
}

/// The boxes that a theme may draw from pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ThemeSkins {
    /// Windows, menus, panels and popups.
    pub panel: Option<Skin>,
    /// Cards.
    pub card: Option<Skin>,
    /// Buttons and dropdowns.
    pub button: Option<Skin>,
    /// One that is hovered or has the focus.
    pub button_hover: Option<Skin>,
    /// One that is pressed or selected.
    pub button_pressed: Option<Skin>,
    /// Text fields and tables.
    pub field: Option<Skin>,
}

/// The sounds of a theme; each may be [`Handle::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ThemeSounds {
    /// The focus moved.
    pub focus: Handle<Sound>,
    /// A control was pressed.
    pub click: Handle<Sound>,
    /// A slider was stepped, or a tab changed.
    pub change: Handle<Sound>,
    /// The player went back.
    pub back: Handle<Sound>,
}

#[derive(Deserialize)]
struct ThemeFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "extends")]
    _extends: Option<String>,
    name: String,
    colors: ThemeColors,
    sizes: ThemeSizes,
    font: Option<String>,
    title_font: Option<String>,
    #[serde(default)]
    skins: SkinFiles,
    #[serde(default)]
    sounds: SoundFiles,
}

#[derive(Default, Deserialize)]
struct SkinFiles {
    panel: Option<SkinFile>,
    card: Option<SkinFile>,
    button: Option<SkinFile>,
    button_hover: Option<SkinFile>,
    button_pressed: Option<SkinFile>,
    field: Option<SkinFile>,
}

#[derive(Deserialize)]
struct SkinFile {
    image: String,
    insets: Node,
    scale: Option<Node>,
}

#[derive(Default, Deserialize)]
struct SoundFiles {
    focus: Option<String>,
    click: Option<String>,
    change: Option<String>,
    back: Option<String>,
}

impl Theme {
    /// The stock theme at this place in [`STOCK`].
    pub(crate) fn stock(index: usize) -> Result<Self> {
        Ok(Self::plain(&stock_node(index)?.read_strict()?))
    }

    fn plain(file: &ThemeFile) -> Self {
        Self {
            name: file.name.clone(),
            colors: file.colors,
            sizes: file.sizes,
            font: Handle::NONE,
            title_font: Handle::NONE,
            skins: ThemeSkins::default(),
            sounds: ThemeSounds::default(),
        }
    }
}

impl Asset for Theme {
    fn load(source: &mut Source) -> Result<Self> {
        let own = Node::parse(&source.bytes()?, source.path())?;
        check(&own)?;
        let base = match field(&own, "extends") {
            None => 0,
            Some(node) => {
                let id: String = node.read()?;
                STOCK.iter().position(|(known, _)| same_id(known, &id)).ok_or_else(|| {
                    node.error("a theme extends `dark`, `light` or `high_contrast`")
                })?
            }
        };
        let file: ThemeFile = stock_node(base)?.merge(&own).read_strict()?;
        let mut theme = Self::plain(&file);
        if field(&own, "name").is_none() {
            theme.name = id_of(source.path()).to_owned();
        }
        theme.font = font(source, file.font)?;
        theme.title_font = font(source, file.title_font)?;
        let (skins, sounds) = (file.skins, file.sounds);
        theme.skins = ThemeSkins {
            panel: skin(source, skins.panel)?,
            card: skin(source, skins.card)?,
            button: skin(source, skins.button)?,
            button_hover: skin(source, skins.button_hover)?,
            button_pressed: skin(source, skins.button_pressed)?,
            field: skin(source, skins.field)?,
        };
        theme.sounds = ThemeSounds {
            focus: optional(source, sounds.focus)?,
            click: optional(source, sounds.click)?,
            change: optional(source, sounds.change)?,
            back: optional(source, sounds.back)?,
        };
        Ok(theme)
    }
}

/// A theme's id: its file's name without the extension.
pub(crate) fn id_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Letter case, spaces, `_` and `-` do not count.
pub(crate) fn same_id(a: &str, b: &str) -> bool {
    fn letters(id: &str) -> impl Iterator<Item = char> {
        id.chars().filter(|c| !matches!(c, ' ' | '_' | '-')).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

fn field<'a>(map: &'a Node, name: &str) -> Option<&'a Node> {
    let named = |key: &Node| key.as_str().is_some_and(|key| same_id(key, name));
    map.as_map()?.iter().find(|(key, _)| named(key)).map(|(_, value)| value)
}

fn stock_node(index: usize) -> Result<Node> {
    let parse = |(id, text): (&str, &str)| Node::parse(text.as_bytes(), id);
    Ok(parse(STOCK[0])?.merge(&parse(STOCK[index])?))
}

fn check(own: &Node) -> Result {
    own.entries()?;
    if let Some(version) = field(own, "version")
        && !(1..=VERSION).contains(&version.read()?)
    {
        return Err(version.error(format!("this release reads version {VERSION}")).into());
    }
    if let Some(sizes) = field(own, "sizes") {
        for (_, size) in sizes.entries()? {
            bounded(size)?;
        }
    }
    Ok(())
}

fn bounded(node: &Node) -> Result<f32> {
    let size: f32 = node.read()?;
    if !(0.0..=MAX_SIZE).contains(&size) {
        return Err(node.error(format!("this must be from 0 to {MAX_SIZE}")).into());
    }
    Ok(size)
}

fn optional<T: Asset>(source: &mut Source, path: Option<String>) -> Result<Handle<T>> {
    Ok(path.map_or(Ok(Handle::NONE), |path| source.load(&path))?)
}

fn font(source: &mut Source, path: Option<String>) -> Result<Handle<Font>> {
    match path {
        Some(name) if same_id(&name, "sans") => Ok(Font::SANS),
        Some(name) if same_id(&name, "pixel") => Ok(Font::PIXEL),
        path => optional(source, path),
    }
}

fn skin(source: &mut Source, file: Option<SkinFile>) -> Result<Option<Skin>> {
    let Some(SkinFile { image, insets, scale }) = file else { return Ok(None) };
    let insets = match insets.as_map() {
        Some(_) => insets.read_strict()?,
        None => Insets::all(insets.read()?),
    };
    let scale = scale.as_ref().map_or(Ok(1.0), bounded)?;
    Ok(Some(Skin { image: source.load(&image)?, insets, scale }))
}
