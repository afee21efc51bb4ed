//! Pixel art from text. Each patch of one letter is lit as a rounded shape, from the top left.

use engine_core::glam::{IVec2, ivec2, vec2};
use engine_core::{Error, Result};
use engine_sprite::Image;
use serde::Deserialize;

use crate::palette::Palette;

const EMPTY: char = '.';
const OUTLINE: char = 'k';

#[derive(Deserialize)]
pub(crate) struct Drawing {
    /// Rows of letters; frames stand side by side, with spaces between.
    pixels: String,
    /// The rows are the upper half and the middle row.
    #[serde(default)]
    mirror: bool,
    /// Twice the size, with smoothed diagonals.
    #[serde(default)]
    double: bool,
    /// Adds a dark line around each frame, and a pixel to each side for it.
    #[serde(default)]
    outline: bool,
    /// One row of frames for each of these, in which the letters of each pair are exchanged.
    #[serde(default)]
    variants: Vec<String>,
}

#[derive(Clone)]
struct Grid(Vec<Vec<char>>);

impl Grid {
    fn size(&self) -> IVec2 {
        ivec2(self.0.iter().map(Vec::len).max().unwrap_or(0) as i32, self.0.len() as i32)
    }

    fn at(&self, at: IVec2) -> char {
        let row = self.0.get(at.y as usize);
        row.and_then(|row| row.get(at.x as usize)).copied().unwrap_or(EMPTY)
    }

    fn from_fn(size: IVec2, letter: impl Fn(IVec2) -> char) -> Self {
        Self((0..size.y).map(|y| (0..size.x).map(|x| letter(ivec2(x, y))).collect()).collect())
    }

    fn doubled(&self) -> Self {
        Self::from_fn(self.size() * 2, |at| {
            let (cell, side) = (at / 2, at % 2 * 2 - 1);
            let beside = |x: i32, y: i32| self.at(cell + side * ivec2(x, y));
            let is_corner = beside(1, 0) == beside(0, 1)
                && beside(1, 0) != beside(-1, 0)
                && beside(0, 1) != beside(0, -1);
            if is_corner { beside(1, 0) } else { self.at(cell) }
        })
    }

    fn outlined(&self) -> Self {
        Self::from_fn(self.size() + 2, |at| {
            let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            match self.at(at - 1) {
                EMPTY if sides.iter().any(|side| self.at(at - 1 + side) != EMPTY) => OUTLINE,
                letter => letter,
            }
        })
    }

    /// Bright where the patch ends towards the light, and dark where it ends away from it.
    fn brightness(&self, at: IVec2) -> f32 {
        let light = vec2(-0.35, -0.94);
        let offsets = (-3..=3).flat_map(|y| (-3..=3).map(move |x| ivec2(x, y)));
        let outside = offsets.filter(|offset| self.at(at + offset) != self.at(at));
        let facing: f32 = outside
            .map(|offset| offset.as_vec2().dot(light) / (offset.length_squared() as f32).powf(1.4))
            .sum();
        0.54 + facing * 0.15
    }
}

impl Drawing {
    pub(crate) fn render(&self, palette: &Palette) -> Result<Image> {
        let frames = self.frames()?;
        let cell = frames.iter().fold(IVec2::ONE, |cell, frame| cell.max(frame.size()));
        let plain = [String::new()];
        let variants = if self.variants.is_empty() { &plain[..] } else { &self.variants };
        let size = cell * ivec2(frames.len() as i32, variants.len() as i32);
        let mut image = Image::new(size.x as u32, size.y as u32);
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
            let frame = &frames[(at.x / cell.x) as usize];
            let letter = frame.at(at % cell);
            let mut swaps = variants[(at.y / cell.y) as usize].split(' ');
            let letter =
                swaps.find_map(|pair| pair.strip_prefix(letter)?.chars().next()).unwrap_or(letter);
            if letter != EMPTY {
                let color = palette.ramp(letter)?.shade(frame.brightness(at % cell));
                image.set_pixel(at.x as u32, at.y as u32, color);
            }
        }
        Ok(image)
    }

    fn frames(&self) -> Result<Vec<Grid>> {
        let rows: Vec<Vec<&str>> =
            self.pixels.lines().map(|row| row.split_whitespace().collect()).collect();
        let count = rows.first().map_or(0, Vec::len);
        if count == 0 || rows.iter().any(|row| row.len() != count) {
            return Err(Error::msg("every row needs the same number of frames"));
        }
        let frame = |index: usize| {
            let mut grid = Grid(rows.iter().map(|row| row[index].chars().collect()).collect());
            if self.mirror {
                grid.0.extend(grid.0.clone().into_iter().rev().skip(1));
            }
            let grid = if self.double { grid.doubled() } else { grid };
            if self.outline { grid.outlined() } else { grid }
        };
        Ok((0..count).map(frame).collect())
    }
}
