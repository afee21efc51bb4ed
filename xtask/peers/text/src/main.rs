//! 1,000 labels in Noto Sans, 100 of them counters that change in every frame, beside macroquad.
//!
//! The engine's time is a whole turn of its loop, up to the finished batch. macroquad's is its
//! drawing calls alone. The run ends by checking that both put as much ink in each part of the
//! picture; the pixels differ, since macroquad neither kerns nor hints.

use std::fmt::Write;
use std::time::Duration;

use engine_core::glam::{Vec2, vec2};
use engine_core::{Canvas, Cx, Launch, Module, Runtime};
use engine_render::text::DrawText;
use engine_render::{RenderCx, RenderModule};
use engine_resource::ResourceModule;
use harness::Row;
use macroquad::prelude as quad;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
const SIZE: u16 = 12;
const FRAMES: usize = 100;

const FIRST: &str = "Red Old Big Icy Sly Wet Odd Shy Hot Dim Tan Raw Fat Mad Sad \
                     Apt Coy Dry Fit Low New Wry Top Far Lax Pale Wild Tiny Grim Bold";
const SECOND: &str = "otter raven wolf crab moth toad viper heron lynx mole newt owl pike rat seal \
                      stag swan wasp wren yak bear boar crow deer eel fox goat hare ibis jay";

#[derive(Clone)]
struct Labels {
    /// A label with no text is a counter.
    all: Vec<(Vec2, Option<String>)>,
    frame: usize,
}

impl Labels {
    fn new() -> Self {
        let with = |first| SECOND.split(' ').map(move |second| format!("{first} {second}"));
        let mut names = FIRST.split(' ').flat_map(with);
        let all = (0..1000).map(|index| {
            let position = vec2((index / 50 * 63) as f32, (index % 50 * 14) as f32);
            (position, (index % 10 != 0).then(|| names.next().expect("there are 900 names")))
        });
        Self { all: all.collect(), frame: 0 }
    }

    fn count(&self, index: usize) -> usize {
        (index * 97 + self.frame * 131) % 100_000
    }
}

impl Module for Labels {
    fn draw(&self, _: &Cx, g: &mut Canvas) {
        for (index, (position, name)) in self.all.iter().enumerate() {
            match name {
                Some(name) => g.text(name, *position),
                None => g.text(format_args!("HP {}", self.count(index)), *position),
            }
            .size(SIZE.into());
        }
    }
}

fn draw_with_macroquad(labels: &Labels, font: &quad::Font, buffer: &mut String) {
    for (index, (position, name)) in labels.all.iter().enumerate() {
        let text = name.as_deref().unwrap_or_else(|| {
            buffer.clear();
            write!(buffer, "HP {}", labels.count(index)).expect("a string takes any text");
            buffer
        });
        let params = quad::TextParams { font: Some(font), font_size: SIZE, ..Default::default() };
        quad::draw_text_ex(text, position.x, position.y + f32::from(SIZE), params);
    }
}

fn start_engine(labels: Labels) -> Runtime {
    let launch = Launch::new("text")
        .headless(true)
        .set("resource.enabled", "false")
        .set("render.width", &WIDTH.to_string())
        .set("render.height", &HEIGHT.to_string());
    let mut runtime = Runtime::new(launch);
    runtime.add(ResourceModule::default());
    runtime.add(RenderModule::default());
    runtime.add(labels);
    runtime.start().expect("the engine starts");
    runtime
}

/// The brightness of each sixteenth of a picture, given by rows from the top.
fn ink<'a>(rows: impl Iterator<Item = &'a [u8]>) -> [f64; 16] {
    let mut parts = [0.0; 16];
    for (y, row) in rows.enumerate() {
        for (x, pixel) in row.chunks(4).enumerate() {
            parts[y * 4 / HEIGHT * 4 + x * 4 / WIDTH] += f64::from(pixel[0]);
        }
    }
    parts
}

async fn compare() {
    let mut labels = Labels::new();
    let mut engine = start_engine(labels.clone());
    let font = quad::load_ttf_font_from_bytes(notosans::REGULAR_TTF).expect("the font is whole");
    let (mut buffer, mut ours, mut theirs) = (String::new(), Vec::new(), Vec::new());
    let millis = |time: Duration| time.as_secs_f64() * 1e3;
    for frame in 0..FRAMES {
        // macroquad shows its last frame here, which leaves the caches cold for whoever is next.
        quad::next_frame().await;
        quad::clear_background(quad::BLACK);
        labels.frame = frame;
        engine.module_mut::<Labels>().expect("it was added").frame = frame;
        for turn in [frame, frame + 1] {
            if turn % 2 == 0 {
                ours.push(millis(harness::time(|| engine.step().expect("the frame runs"))));
            } else {
                theirs.push(millis(harness::time(|| {
                    draw_with_macroquad(&labels, &font, &mut buffer)
                })));
            }
        }
    }

    let picture = engine.cx_mut().renderer_mut().screenshot().expect("there is a frame");
    let our_ink = ink(picture.pixels().chunks(WIDTH * 4));
    let their_ink = ink(quad::get_screen_data().bytes.rchunks(WIDTH * 4));
    let alike = our_ink.iter().zip(their_ink).all(|(a, b)| (0.85..1.15).contains(&(a / b)));
    assert!(alike, "the pictures differ: {our_ink:?} and {their_ink:?}");

    let [ours, theirs] = [ours, theirs].map(harness::median);
    Row { name: "text", unit: "ms", ours, peer: Some(("macroquad", theirs)), floor: None }.print();
}

fn main() {
    if !harness::wanted("text") {
        return;
    }
    let window = quad::Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        sample_count: 0,
        ..Default::default()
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
