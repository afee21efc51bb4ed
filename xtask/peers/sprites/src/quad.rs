//! macroquad, which owns its process's main loop: so it runs as a child, a frame for each request.
//! The floor draws in the same window.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;

use crate::bare_gl::BareGl;
use crate::floor;
use crate::scene::{self, HEIGHT, SIDE, Scene, WIDTH};

pub const FLAG: &str = "--macroquad";

const PICTURE: u8 = 0;

/// Where a frame's time ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Batched = 1,
    Shown = 2,
}

/// Who draws in the child's window.
#[derive(Clone, Copy)]
pub enum By {
    Macroquad,
    Floor,
}

pub struct Macroquad(Child);

impl Macroquad {
    pub fn new(sprites: usize, images: usize) -> Self {
        let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
        command.args([FLAG, &sprites.to_string(), &images.to_string()]);
        let mut child =
            Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts"));
        child.picture(By::Macroquad);
        child
    }

    pub fn frame(&mut self, by: By, until: Until) -> Duration {
        let mut seconds = [0; 8];
        self.ask([by as u8, until as u8], &mut seconds);
        Duration::from_secs_f64(f64::from_le_bytes(seconds))
    }

    /// Draws the last frame again, and reads it.
    pub fn picture(&mut self, by: By) -> Vec<u8> {
        let mut pixels = vec![0; (WIDTH * HEIGHT * 4) as usize];
        self.ask([by as u8, PICTURE], &mut pixels);
        pixels.rchunks(WIDTH as usize * 4).flatten().copied().collect()
    }

    fn ask(&mut self, request: [u8; 2], answer: &mut [u8]) {
        self.0.stdin.as_mut().expect("it is piped").write_all(&request).expect("macroquad listens");
        self.0.stdout.as_mut().expect("it is piped").read_exact(answer).expect("macroquad answers");
    }
}

impl Drop for Macroquad {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.wait();
    }
}

pub fn serve(sprites: usize, images: usize) {
    let window = Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        sample_count: 0,
        platform: Platform { swap_interval: Some(0), ..Platform::default() },
        ..Conf::default()
    };
    // The largest batches that its 16-bit indices allow.
    let conf = macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 65_532,
        draw_call_index_capacity: 98_298,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async move {
        let side = SIDE as u16;
        let textures: Vec<_> =
            (0..images).map(|it| Texture2D::from_rgba8(side, side, &scene::image(it))).collect();
        if images > 1 {
            build_textures_atlas();
        }
        let (bare, mut instances) = (BareGl::new(sprites, images), Vec::new());
        let (mut scenes, mut request) = ([Scene::new(sprites), Scene::new(sprites)], [0; 2]);
        while std::io::stdin().read_exact(&mut request).is_ok() {
            let [by, until] = request;
            let (scene, is_floor) = (&mut scenes[usize::from(by)], by == By::Floor as u8);
            if until != PICTURE {
                scene.advance();
            }
            let start = Instant::now();
            if is_floor {
                floor::batch(&scene.positions, images, &mut instances);
            } else {
                for positions in scene.positions.chunks(images) {
                    for (position, texture) in positions.iter().zip(&textures) {
                        draw_texture(texture, position.x, position.y, WHITE);
                    }
                }
            }
            let batched = start.elapsed();
            if is_floor {
                bare.draw(&instances);
            }
            let picture = (until == PICTURE).then(|| get_screen_data().bytes);
            next_frame().await;
            let time = if until == Until::Batched as u8 { batched } else { start.elapsed() };
            let answer = picture.unwrap_or_else(|| time.as_secs_f64().to_le_bytes().to_vec());
            let mut out = std::io::stdout();
            out.write_all(&answer).and_then(|()| out.flush()).expect("the benchmark listens");
        }
    });
}
