use std::fmt;

use engine_spatial::IRect;
use glam::{IVec2, UVec2};

use crate::SpriteError;

/// A picture in memory: 8-bit sRGB with straight alpha, in rows from the top.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<u8>,
}

impl Image {
    /// The longest side that a file may have.
    pub const MAX_SIDE: u32 = 32_768;
    /// The most pixels that a file may have: 16,384 squared, a gibibyte in memory.
    pub const MAX_PIXELS: u64 = 16_384 * 16_384;

    /// A transparent image.
    pub fn new(width: u32, height: u32) -> Self {
        let pixels = vec![0; width as usize * height as usize * 4];
        Self { size: UVec2::new(width, height), pixels }
    }

    /// An image of one colour.
    pub fn filled(width: u32, height: u32, color: impl Into<[u8; 4]>) -> Self {
        let pixels = color.into().repeat(width as usize * height as usize);
        Self { size: UVec2::new(width, height), pixels }
    }

    /// An image whose colour at each column and row comes from `color`.
    pub fn from_fn<C: Into<[u8; 4]>>(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> C,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            for x in 0..width {
                pixels.extend(color(x, y).into());
            }
        }
        Self { size: UVec2::new(width, height), pixels }
    }

    /// Takes over a buffer of four bytes a pixel.
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, SpriteError> {
        if u128::from(width) * u128::from(height) * 4 != pixels.len() as u128 {
            return Err(SpriteError::WrongLength { width, height, bytes: pixels.len() });
        }
        Ok(Self { size: UVec2::new(width, height), pixels })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Red, green, blue and alpha of every pixel.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The same bytes, to change.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// Gives up the buffer.
    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }

    /// One pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let inside = x < self.size.x && y < self.size.y;
        inside.then(|| self.pixels.as_chunks().0[self.index(x, y)])
    }

    /// Replaces one pixel. Outside the image it does nothing.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: impl Into<[u8; 4]>) {
        if x < self.size.x && y < self.size.y {
            let index = self.index(x, y);
            self.pixels.as_chunks_mut().0[index] = color.into();
        }
    }

    /// A copy of `area`. What lies outside the image is transparent.
    pub fn crop(&self, area: IRect) -> Self {
        let size = area.size().max(IVec2::ZERO).as_uvec2();
        let mut part = Self::new(size.x, size.y);
        part.paste(self, IVec2::ZERO.saturating_sub(area.min));
        part
    }

    /// Replaces pixels with those of `source`, whose top left corner lands on `at`.
    pub fn paste(&mut self, source: &Self, at: IVec2) {
        let at = at.as_i64vec2();
        let min = at.max(glam::I64Vec2::ZERO);
        let max = (at + source.size.as_i64vec2()).min(self.size.as_i64vec2());
        if min.x >= max.x {
            return;
        }
        let length = (max.x - min.x) as usize * 4;
        for y in min.y..max.y {
            let from = source.index((min.x - at.x) as u32, (y - at.y) as u32) * 4;
            let to = self.index(min.x as u32, y as u32) * 4;
            self.pixels[to..to + length].copy_from_slice(&source.pixels[from..from + length]);
        }
    }

    /// Refuses a size from a file before any memory is taken for it.
    pub(crate) fn check_size(width: u32, height: u32, file: &str) -> Result<(), SpriteError> {
        if width.max(height) > Self::MAX_SIDE
            || u64::from(width) * u64::from(height) > Self::MAX_PIXELS
        {
            return Err(SpriteError::TooLarge { file: file.to_owned(), width, height });
        }
        Ok(())
    }

    fn index(&self, x: u32, y: u32) -> usize {
        y as usize * self.size.x as usize + x as usize
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}
