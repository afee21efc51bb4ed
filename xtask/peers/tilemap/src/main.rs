//! Scrolling over a 1024x1024 map of three layers at 1280x720, beside macroquad-tiled drawing the
//! visible part: game-thread time for a frame. Ours is the whole frame up to the finished batch, new
//! chunks included; the peer's is its draw calls alone. Both must end on the same picture.

mod level;

use std::time::Duration;

use engine_core::glam::{Vec2, uvec2};
use engine_render::{Draw, Renderer};
use engine_resource::Handle;
use engine_tilemap::TileMap;
use engine_view::DrawMap;
use harness::Row;
use macroquad::miniquad::conf::Platform;
use macroquad::prelude as quad;

use crate::level::{HEIGHT, LAYERS, SHEET, TILE, WIDTH};

const ROUNDS: u32 = 7;
/// Long enough for every round to meet new chunks.
const FRAMES: u32 = 40;

struct Ours {
    renderer: Renderer,
    map: TileMap,
}

impl Ours {
    fn new(json: &str) -> Self {
        let folder = std::env::temp_dir().join(format!("bench-tilemap-{}", std::process::id()));
        std::fs::create_dir_all(&folder).expect("there is a temporary folder");
        std::fs::write(folder.join("map.json"), json).expect("the map is written");
        let map: TileMap = engine_resource::decode_file(folder.join("map.json")).expect("it loads");
        std::fs::remove_dir_all(folder).expect("the folder is removed");
        let sheet = engine_sprite::Image::from_rgba(SHEET, SHEET, level::sheet()).expect("it fits");
        let mut renderer = Renderer::software(uvec2(WIDTH, HEIGHT));
        renderer.set_image(Handle::from_id(map.images()[0].id), &sheet).expect("it fits");
        Self { renderer, map }
    }

    fn frame(&mut self, frame: u32) -> Duration {
        harness::time(|| {
            self.renderer.begin_frame();
            self.renderer.translate(-Vec2::from(level::corner(frame)));
            self.renderer.tilemap(&self.map);
            self.renderer.end_frame().expect("the frame is batched");
        })
    }
}

fn draw_peer(map: &macroquad_tiled::Map, frame: u32) -> Duration {
    let ([x, y], tile) = (level::corner(frame), TILE as f32);
    let (columns, rows) = ((WIDTH / TILE + 1) as f32, (HEIGHT / TILE + 1) as f32);
    let cells = quad::Rect::new((x / tile).floor(), (y / tile).floor(), columns, rows);
    let screen = quad::Rect::new(-(x % tile), -(y % tile), columns * tile, rows * tile);
    harness::time(|| LAYERS.iter().for_each(|layer| map.draw_tiles(layer, screen, cells)))
}

async fn compare() {
    let json = level::json();
    let mut engine = Ours::new(&json);
    let texture = quad::Texture2D::from_rgba8(SHEET as u16, SHEET as u16, &level::sheet());
    texture.set_filter(quad::FilterMode::Nearest);
    let peer = macroquad_tiled::load_map(&json, &[("set.png", texture)], &[]).expect("it loads");

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mean = |total: Duration| total.as_secs_f64() * 1e3 / f64::from(FRAMES);
    // The first round warms up.
    for round in 0..=ROUNDS {
        let frames = round * FRAMES..(round + 1) * FRAMES;
        ours.push(mean(frames.clone().map(|frame| engine.frame(frame)).sum()));
        let mut total = Duration::ZERO;
        for frame in frames {
            total += draw_peer(&peer, frame);
            quad::next_frame().await;
        }
        theirs.push(mean(total));
    }

    draw_peer(&peer, (ROUNDS + 1) * FRAMES - 1);
    let upside_down = quad::get_screen_data().bytes;
    let peer_picture = upside_down.rchunks(WIDTH as usize * 4).flatten();
    let picture = engine.renderer.screenshot().expect("there is a frame");
    let same = picture.pixels().iter().zip(peer_picture).filter(|(a, b)| a.abs_diff(**b) <= 2);
    let share = same.count() as f64 / picture.pixels().len() as f64;
    assert!(share > 0.99, "tilemap: only {share} of the pictures is the same");

    let [ours, theirs] = [ours, theirs].map(|times| harness::median(times[1..].to_vec()));
    let peer = Some(("macroquad-tiled", theirs));
    Row { name: "tilemap", unit: "ms", ours, peer, floor: None }.print();
}

fn main() {
    if !harness::wanted("tilemap") {
        return;
    }
    let window = quad::Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        sample_count: 0,
        platform: Platform { swap_interval: Some(0), ..Platform::default() },
        ..quad::Conf::default()
    };
    // The largest batches that its 16-bit indices allow.
    let conf = macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 65_532,
        draw_call_index_capacity: 98_298,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, compare());
}
