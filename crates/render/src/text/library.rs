//! Which fonts there are, and the order in which they are tried.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use engine_resource::Handle;
use foldhash::HashMap;
use parley::fontique::{Blob, Collection, FontInfoOverride, Script, SourceCache};
use parley::{FontContext, FontData, FontFamily, FontFamilyName, Run};

use super::font::empty_collection;
use super::{Font, pixel_font};

/// Symbols belong to no script, so the system's fallback by script does not find them.
const SYMBOL_FAMILIES: [&str; 5] = [
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Noto Sans Symbols 2",
    "Segoe UI Symbol",
    "Apple Symbols",
];

/// For these scripts the system's first answer may be a historical or decorative hand, so a plain
/// one is preferred where it is installed.
const PLAIN_FAMILIES: [(&[u8; 4], &str); 8] = [
    (b"Arab", "Noto Sans Arabic"),
    (b"Armn", "Noto Sans Armenian"),
    (b"Beng", "Noto Sans Bengali"),
    (b"Deva", "Noto Sans Devanagari"),
    (b"Geor", "Noto Sans Georgian"),
    (b"Hebr", "Noto Sans Hebrew"),
    (b"Taml", "Noto Sans Tamil"),
    (b"Thai", "Noto Sans Thai"),
];

static SANS: LazyLock<[Blob<u8>; 4]> = LazyLock::new(|| {
    use notosans::{BOLD_ITALIC_TTF, BOLD_TTF, ITALIC_TTF, REGULAR_TTF};
    [REGULAR_TTF, BOLD_TTF, ITALIC_TTF, BOLD_ITALIC_TTF].map(without_glyph_classes)
});
static PIXEL: LazyLock<[Blob<u8>; 4]> = LazyLock::new(|| {
    [0, 1, 2, 3].map(|style| pixel_font::truetype(style & 1 > 0, style & 2 > 0).into())
});

/// A font as one run of text uses it: all that the rasteriser needs.
pub(super) struct Face {
    /// Never reused, so the glyph cache cannot mistake a new font for an old one.
    pub(super) id: u32,
    pub(super) font: FontData,
    pub(super) coords: Vec<i16>,
    pub(super) embolden: bool,
    pub(super) skew: Option<f32>,
    pub(super) is_pixel: bool,
}

pub(super) struct Library {
    /// Made when first needed, and again after the fonts change.
    context: Option<FontContext>,
    /// The system's fonts, once a text has needed them: listing them takes a while.
    system: Option<Collection>,
    pub(super) system_allowed: bool,
    fonts: HashMap<Handle<Font>, Font>,
    system_names: HashMap<Handle<Font>, String>,
    /// Fonts to try after the chosen one, each with its language tag; an empty tag is for any.
    pub(super) fallbacks: Vec<(String, Handle<Font>)>,
    pub(super) language: String,
    faces: Vec<Arc<Face>>,
}

impl Library {
    pub(super) fn new() -> Self {
        Self {
            context: None,
            system: None,
            system_allowed: true,
            fonts: HashMap::default(),
            system_names: HashMap::default(),
            fallbacks: Vec::new(),
            language: String::new(),
            faces: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, handle: Handle<Font>, font: Option<Font>) {
        match font {
            Some(font) => self.fonts.insert(handle, font),
            None => self.fonts.remove(&handle),
        };
        self.reset();
    }

    pub(super) fn reset(&mut self) {
        self.context = None;
        self.faces.clear();
    }

    pub(super) fn has(&self, font: Handle<Font>) -> bool {
        font == Font::SANS
            || font == Font::PIXEL
            || self.fonts.contains_key(&font)
            || self.system_names.contains_key(&font)
    }

    /// Brings in the system's fonts. True if that changed anything.
    pub(super) fn add_system_fonts(&mut self) -> bool {
        let wanted = self.system_allowed && self.system.is_none();
        if wanted {
            let system = self.system.insert(empty_collection());
            system.load_system_fonts();
            for (script, name) in PLAIN_FAMILIES {
                if let Some(family) = system.family_id(name) {
                    system.set_fallbacks(Script::from_bytes(*script), [family].into_iter());
                }
            }
            self.context = None;
        }
        wanted
    }

    pub(super) fn system_font(&mut self, family: &str) -> Option<Handle<Font>> {
        self.add_system_fonts();
        self.system.as_mut().filter(|_| self.system_allowed)?.family_id(family)?;
        let handle = Handle::from_id(engine_core::digest(&("system font", family)));
        self.system_names.insert(handle, family.to_owned());
        Some(handle)
    }

    pub(super) fn context(&mut self) -> &mut FontContext {
        self.context.get_or_insert_with(|| {
            let system = self.system.as_ref().filter(|_| self.system_allowed);
            let mut collection = system.cloned().unwrap_or_else(empty_collection);
            let sans = SANS.iter().map(|data| (Font::SANS, data));
            let pixel = PIXEL.iter().map(|data| (Font::PIXEL, data));
            let loaded = self.fonts.iter().map(|(handle, font)| (*handle, &font.data));
            for (handle, data) in sans.chain(pixel).chain(loaded) {
                let name = family_name(handle);
                let info = FontInfoOverride { family_name: Some(&name), ..Default::default() };
                collection.register_fonts(data.clone(), Some(info));
            }
            FontContext { collection, source_cache: SourceCache::default() }
        })
    }

    /// The chosen font, the game's fallbacks for this language, the built-in font, and then the
    /// fallbacks for other languages: a Japanese name in an English game still needs a font.
    pub(super) fn families(&self, font: Handle<Font>) -> FontFamily<'static> {
        let mut fallbacks: Vec<_> = self.fallbacks.iter().collect();
        fallbacks.sort_by_key(|(tag, _)| std::cmp::Reverse(tag.len()));
        let (near, far): (Vec<_>, Vec<_>) =
            fallbacks.into_iter().partition(|(tag, _)| covers(tag, &self.language));
        let handles = |list: Vec<&(String, Handle<Font>)>| -> Vec<_> {
            list.into_iter().map(|entry| entry.1).collect()
        };
        let order = [vec![font], handles(near), vec![Font::SANS], handles(far)];
        let name =
            |font| self.system_names.get(&font).cloned().unwrap_or_else(|| family_name(font));
        let mut names: Vec<Cow<str>> =
            order.concat().into_iter().map(|it| name(it).into()).collect();
        names.extend(SYMBOL_FAMILIES.map(Cow::from));
        FontFamily::List(names.into_iter().map(FontFamilyName::Named).collect())
    }

    pub(super) fn face(&mut self, run: &Run<u16>) -> Arc<Face> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let (font, synthesis) = (run.font(), run.synthesis());
        let coords = || run.normalized_coords().iter().map(|coord| coord.to_bits());
        let known = self.faces.iter().find(|face| {
            (face.font.data.id(), face.font.index) == (font.data.id(), font.index)
                && (face.embolden, face.skew) == (synthesis.embolden(), synthesis.skew())
                && coords().eq(face.coords.iter().copied())
        });
        known.cloned().unwrap_or_else(|| {
            let face = Arc::new(Face {
                id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
                font: font.clone(),
                coords: coords().collect(),
                embolden: synthesis.embolden(),
                skew: synthesis.skew(),
                is_pixel: PIXEL.iter().any(|data| data.id() == font.data.id()),
            });
            self.faces.push(Arc::clone(&face));
            face
        })
    }
}

/// This edition of Noto Sans classes the backtick and other spacing accents as marks, which get no
/// width. With its `GDEF` table renamed, the shaper takes the classes from Unicode instead.
fn without_glyph_classes(font: &[u8]) -> Blob<u8> {
    let mut font = font.to_vec();
    if let Some(tag) = font.as_chunks_mut().0.iter_mut().find(|tag| *tag == b"GDEF") {
        *tag = *b"GDEE";
    }
    font.into()
}

/// Fonts are filed by handle, since two files may claim the same family.
fn family_name(font: Handle<Font>) -> String {
    format!("engine font {}", font.id())
}

/// Whether `tag` (`zh`) stands for `language` (`zh-tw`). Both are as `normalise` leaves them.
fn covers(tag: &str, language: &str) -> bool {
    let rest = language.strip_prefix(tag);
    tag.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

/// A language tag in lower case, with hyphens.
pub(super) fn normalise(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}
