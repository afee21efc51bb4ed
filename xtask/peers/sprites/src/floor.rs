//! The floors that need no OpenGL: a list of places, and a blitter for one size of image.

use std::time::Duration;

use engine_core::glam::Vec2;

use crate::scene::{self, HEIGHT, SIDE, Scene, WIDTH};

/// A sprite's top left corner, and the number of its image.
pub type Instance = [f32; 3];

pub fn batch(positions: &[Vec2], images: usize, instances: &mut Vec<Instance>) {
    let mut image = images - 1;
    instances.clear();
    instances.extend(positions.iter().map(|at| {
        image = if image + 1 == images { 0 } else { image + 1 };
        [at.x, at.y, image as u8 as f32]
    }));
}

/// A pixel is two words, so that blending vectorises with no unpacking.
const ROW: usize = SIDE as usize * 2;
const STRIDE: usize = WIDTH as usize * 2;
const BAND: usize = 48;

/// Each row's premultiplied words, and the share of what is behind them that is left.
type Rows = Vec<([u16; ROW], [u16; ROW])>;

pub struct Blitter {
    scene: Scene,
    rows: Rows,
    /// The corners of the sprites that touch each band of rows.
    bands: Vec<Vec<[u16; 2]>>,
    pixels: Vec<u16>,
}

impl Blitter {
    pub fn new(sprites: usize) -> Self {
        let row = |bytes: &[u8]| {
            let alpha = |word: usize| u16::from(bytes[word / 2 * 4 + 3]);
            let channel = |at: usize| match at % 4 {
                3 => bytes[at],
                _ => ((u16::from(bytes[at]) * alpha(at / 2) + 127) / 255) as u8,
            };
            let word = |word| u16::from_le_bytes([channel(word * 2), channel(word * 2 + 1)]);
            (std::array::from_fn(word), std::array::from_fn(|word| 255 - alpha(word)))
        };
        Self {
            scene: Scene::new(sprites),
            rows: scene::image(0).chunks(ROW * 2).map(row).collect(),
            bands: vec![Vec::new(); (HEIGHT as usize).div_ceil(BAND)],
            pixels: vec![0; STRIDE * HEIGHT as usize],
        }
    }

    pub fn frame(&mut self) -> Duration {
        self.scene.advance();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        harness::time(|| {
            self.bands.iter_mut().for_each(Vec::clear);
            for at in &self.scene.positions {
                let corner = [at.x, at.y].map(|value| (value + 0.487) as u16);
                let top = usize::from(corner[1]);
                let bands = &mut self.bands[top / BAND..=(top + SIDE as usize - 1) / BAND];
                bands.iter_mut().for_each(|band| band.push(corner));
            }
            let bands = self.pixels.chunks_mut(STRIDE * BAND).zip(&self.bands).enumerate();
            let (bands, rows) = (std::sync::Mutex::new(bands), &self.rows);
            let next = || bands.lock().expect("no thread panics").next();
            let work = || {
                while let Some((index, (pixels, corners))) = next() {
                    #[cfg(target_arch = "x86_64")]
                    if is_x86_feature_detected!("avx2") {
                        // SAFETY: the processor has it.
                        unsafe { draw_band_avx2(pixels, index * BAND, corners, rows) };
                        continue;
                    }
                    draw_band(pixels, index * BAND, corners, rows);
                }
            };
            std::thread::scope(|scope| {
                (1..cores).for_each(|_| drop(scope.spawn(work)));
                work();
            });
        })
    }

    pub fn picture(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|word| word.to_le_bytes()).collect()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn draw_band_avx2(pixels: &mut [u16], top: usize, corners: &[[u16; 2]], rows: &Rows) {
    draw_band(pixels, top, corners, rows);
}

#[inline(always)]
fn draw_band(pixels: &mut [u16], top: usize, corners: &[[u16; 2]], rows: &Rows) {
    let scale = |channel: u16, by: u16| ((u32::from(channel * by + 128) * 257) >> 16) as u16;
    pixels.fill(0);
    for [x, y] in corners.iter().map(|corner| corner.map(usize::from)) {
        let (first, end) = (y.max(top), (y + rows.len()).min(top + BAND));
        for (row, (over, left)) in (first - top..).zip(&rows[first - y..end - y]) {
            let under = &mut pixels[row * STRIDE + x * 2..][..ROW];
            let mut words = [0; ROW];
            words.copy_from_slice(under);
            for at in 0..ROW {
                let (low, high) =
                    (scale(words[at] & 255, left[at]), scale(words[at] >> 8, left[at]));
                words[at] = over[at] + (low | high << 8);
            }
            under.copy_from_slice(&words);
        }
    }
}
