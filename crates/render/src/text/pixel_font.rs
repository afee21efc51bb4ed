//! The built-in pixel font: drawn in `pixel_font.txt`, and made into TrueType so that it is shaped
//! like any other.
//!
//! Each line there is a character and its rows from the top. The last row stands on the baseline,
//! unless a `/` marks where that is.

use std::collections::{BTreeMap, BTreeSet};

/// The size at which a dot of the font is one pixel.
pub(super) const SIZE: f32 = 10.0;
/// Font units for each dot.
const DOT: i32 = 100;

/// Each accent's rows, and pairs of an accented letter and its base.
const ACCENTS: [(&str, &str); 10] = [
    ("..# .#.", "ÁAÉEÍIÓOÚUÝYĆCŃNŚSŹZáaéeíıóoúuýyćcńnśsźz"),
    ("#.. .#.", "ÀAÈEÌIÒOÙUàaèeìıòoùu"),
    (".#. #.#", "ÂAÊEÎIÔOÛUâaêeîıôoûu"),
    ("#.# .#.", "ČCĚEŇNŘRŠSŽZĞGčcěeňnřršsžzğg"),
    (".#.# #.#.", "ÃAÑNÕOãañnõo"),
    ("#.#", "ÄAËEÏIÖOÜUŸYäaëeïıöoüuÿy"),
    (".#. #.# .#.", "ÅAŮUåaůu"),
    ("#", "ŻZİIżz"),
    ("/ .# ##", "ÇCŞSçcşs"),
    ("/ .#. .##", "ĄAĘEąaęe"),
];

/// Dots by row, counted up from the baseline, and column.
#[derive(Clone, Default)]
struct Drawing {
    dots: BTreeSet<(i32, i32)>,
    width: i32,
}

impl Drawing {
    fn parse(rows: &str) -> Self {
        let above = rows.split(' ').take_while(|row| *row != "/").count() as i32;
        let mut drawing = Self::default();
        for (row, y) in rows.split(' ').filter(|row| *row != "/").zip((-9..above).rev()) {
            drawing.width = row.len() as i32;
            drawing.dots.extend(row.match_indices('#').map(|(x, _)| (y, x as i32)));
        }
        drawing
    }

    fn accented(&self, accent: &Self) -> Self {
        let width = self.width.max(accent.width);
        let top = self.dots.last().map_or(0, |dot| dot.0);
        let rows = accent.dots.last().map_or(0, |dot| dot.0 + 1);
        let lift = if rows > 0 { (top + 2).min(10 - rows) } else { 0 };
        let base = self.dots.iter().map(|(y, x)| (*y, x + (width - self.width) / 2));
        // Two dots spread to the sides of an even letter, so that they stay centred.
        let spread = i32::from(accent.dots.len() == 2 && rows == 1 && width == 4);
        let left = (width - accent.width + 1 - spread) / 2;
        let mark = accent.dots.iter().map(|(y, x)| (y + lift, left + x + spread * (x / 2)));
        Self { dots: base.chain(mark).collect(), width }
    }

    /// Every stroke a dot wider, except where that would close a gap.
    fn bold(&self) -> Self {
        let open = self.dots.iter().filter(|(y, x)| !self.dots.contains(&(*y, x + 2)));
        let dots = open.map(|(y, x)| (*y, x + 1)).chain(self.dots.iter().copied()).collect();
        Self { dots, width: self.width + 1 }
    }

    /// Bold for a letter that is too crowded for that: only its outer strokes grow, outward.
    fn widened(&self) -> Self {
        let mut dots: BTreeSet<_> = self.dots.iter().map(|(y, x)| (*y, x + 1)).collect();
        dots.extend(self.dots.iter().filter(|dot| dot.1 == 0));
        dots.extend(
            self.dots.iter().filter(|dot| dot.1 == self.width - 1).map(|(y, x)| (*y, x + 2)),
        );
        Self { dots, width: self.width + 2 }
    }

    fn italic(&self) -> Self {
        let dots = self.dots.iter().map(|(y, x)| (*y, x + i32::from(*y > 2))).collect();
        Self { dots, width: self.width }
    }

    /// A `glyf` entry with one square for each dot.
    fn outline(&self) -> Vec<u8> {
        let count = self.dots.len() as i32;
        let corners = |&(y, x): &(i32, i32)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]];
        let points: Vec<[i32; 2]> = self.dots.iter().flat_map(corners).collect();
        let Some(&[_, bottom]) = points.first() else { return Vec::new() };
        let top = points.last().map_or(0, |point| point[1] + 1);
        let mut data = words([count, 0, bottom * DOT, (self.width + 1) * DOT, top * DOT]);
        data.extend(words((0..count).map(|square| square * 4 + 3).chain([0])));
        data.extend(points.iter().map(|_| 1));
        for axis in 0..2 {
            let from = [0].into_iter().chain(points.iter().map(|point| point[axis]));
            data.extend(words(points.iter().zip(from).map(|(to, from)| (to[axis] - from) * DOT)));
        }
        data
    }
}

fn drawings() -> BTreeMap<char, Drawing> {
    let lines = include_str!("pixel_font.txt").lines().filter_map(|line| line.split_once(' '));
    let mut glyphs: BTreeMap<char, Drawing> = lines
        .filter_map(|(name, rows)| Some((name.chars().next()?, Drawing::parse(rows))))
        .collect();
    for (space, width) in [(' ', 2), ('\u{A0}', 2), ('\u{202F}', 1)] {
        glyphs.insert(space, Drawing { width, ..Drawing::default() });
    }
    for (rows, pairs) in ACCENTS {
        let (accent, letters) = (Drawing::parse(rows), pairs.chars().collect::<Vec<_>>());
        for [letter, base] in letters.as_chunks().0 {
            glyphs.insert(*letter, glyphs[base].accented(&accent));
        }
    }
    glyphs
}

/// The bytes of the font file.
pub(super) fn truetype(bold: bool, italic: bool) -> Vec<u8> {
    let glyphs = drawings();
    let count = glyphs.len() as i32 + 1;
    // Glyph 0 stands for missing characters; it has a width and no outline.
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), longs([0, 0]), words([6 * DOT, 0]));
    let mut cmap = words([0, 1, 3, 10, 0, 12, 12, 0]);
    cmap.extend(longs([4 + 12 * count, 0, count - 1]));
    for ((character, drawing), id) in glyphs.into_iter().zip(1..) {
        let drawing = match bold {
            true if "MNWmw".contains(character) => drawing.widened(),
            true => drawing.bold(),
            false => drawing,
        };
        let drawing = if italic { drawing.italic() } else { drawing };
        glyf.extend(drawing.outline());
        loca.extend(longs([glyf.len() as i32]));
        hmtx.extend(words([(drawing.width + 1) * DOT, 0]));
        cmap.extend(longs([character as i32, character as i32, id]));
    }
    let (em, descent, wide) = (SIZE as i32 * DOT, -3 * DOT, 9 * DOT);
    let mut head = words([1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 1, em, 0, 0, 0, 0, 0, 0, 0, 0]);
    let style = i32::from(bold) + 2 * i32::from(italic);
    head.extend(words([0, descent, wide, em, style, 8, 2, 1, 0]));
    let hhea = words([1, 0, em, descent, 0, wide, 0, 0, wide, 1, 0, 0, 0, 0, 0, 0, 0, count]);
    let maxp = words([1, 0, count, 400, 100, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut name = words([0, 1, 18, 3, 1, 0x409, 1, 10, 0]);
    name.extend(words("Pixel".bytes().map(i32::from)));
    let tags = [b"cmap", b"glyf", b"head", b"hhea", b"hmtx", b"loca", b"maxp", b"name"];
    let tables = [cmap, glyf, head, hhea, hmtx, loca, maxp, name];

    let (mut file, mut body) = (words([1, 0, 8, 128, 3, 0]), Vec::new());
    for (tag, table) in tags.into_iter().zip(tables) {
        file.extend(tag);
        file.extend(longs([0, 12 + 16 * 8 + body.len() as i32, table.len() as i32]));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [file, body].concat()
}

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_be_bytes).collect()
}
