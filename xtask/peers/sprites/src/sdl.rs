//! SDL3's software renderer, drawing into a surface in memory.

use std::ptr::null;
use std::time::Duration;

use sdl3_sys::everything::*;

use crate::scene::{self, HEIGHT, SIDE, Scene, WIDTH};

pub struct Sdl {
    scene: Scene,
    surface: *mut SDL_Surface,
    renderer: *mut SDL_Renderer,
    texture: *mut SDL_Texture,
}

impl Sdl {
    pub fn new(sprites: usize) -> Self {
        let (side, pixels) = (SIDE as i32, scene::image(0));
        // SAFETY: each object is checked before use, and lives until the process ends.
        unsafe {
            // The same format on both sides takes SDL's SIMD blitter. A static texture would be
            // run-length encoded, which for translucent pixels is several times slower.
            let surface = SDL_CreateSurface(WIDTH as i32, HEIGHT as i32, SDL_PIXELFORMAT_ARGB8888);
            let renderer = SDL_CreateSoftwareRenderer(surface);
            let texture = SDL_CreateTexture(
                renderer,
                SDL_PIXELFORMAT_ARGB8888,
                SDL_TEXTUREACCESS_STREAMING,
                side,
                side,
            );
            assert!(
                !surface.is_null() && !texture.is_null(),
                "SDL's software renderer does not start"
            );
            SDL_UpdateTexture(
                texture,
                null(),
                swap_red_and_blue(&pixels).as_ptr().cast(),
                side * 4,
            );
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
            SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
            SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
            Self { scene: Scene::new(sprites), surface, renderer, texture }
        }
    }

    pub fn frame(&mut self) -> Duration {
        self.scene.advance();
        // SAFETY: the renderer and its texture are alive.
        harness::time(|| unsafe {
            SDL_RenderClear(self.renderer);
            for position in &self.scene.positions {
                // SDL cuts positions off, where the engine takes the nearest pixel.
                let to = SDL_FRect {
                    x: position.x + 0.487,
                    y: position.y + 0.487,
                    w: SIDE as f32,
                    h: SIDE as f32,
                };
                SDL_RenderTexture(self.renderer, self.texture, null(), &to);
            }
            SDL_RenderPresent(self.renderer);
        })
    }

    pub fn picture(&self) -> Vec<u8> {
        // SAFETY: the surface is alive, and holds `pitch` bytes for each row.
        swap_red_and_blue(unsafe {
            let surface = &*self.surface;
            std::slice::from_raw_parts(surface.pixels.cast(), (surface.pitch * surface.h) as usize)
        })
    }
}

fn swap_red_and_blue(pixels: &[u8]) -> Vec<u8> {
    pixels.as_chunks().0.iter().flat_map(|&[a, b, c, d]| [c, b, a, d]).collect()
}
