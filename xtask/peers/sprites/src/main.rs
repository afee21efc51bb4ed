//! Moving, translucent 16x16 sprites at 1280x720, beside macroquad and SDL3's software renderer.
//! Each row ends by checking that both sides drew the same picture.

mod ours;
mod quad;
mod scene;
mod sdl;

use std::time::Duration;

use harness::Row;

use crate::ours::Ours;
use crate::quad::Macroquad;
use crate::sdl::Sdl;

const MANY: usize = 100_000;

fn main() {
    if let [_, flag, sprites, images] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == quad::FLAG
    {
        return quad::serve(sprites.parse().expect("a count"), images.parse().expect("a count"));
    }
    beside_macroquad("sprites.build", 15, MANY, 1, Macroquad::batch);
    beside_macroquad("sprites.gl", 11, MANY, 1, Macroquad::frame);
    beside_macroquad("sprites.mixed", 61, 10_000, 8, Macroquad::frame);
    software("sprites.software");
}

fn beside_macroquad(
    name: &str,
    rounds: usize,
    sprites: usize,
    images: usize,
    run: fn(&mut Macroquad) -> Duration,
) {
    if !harness::wanted(name) {
        return;
    }
    // Its window opens first, so that if one is covered and cheaper to show, it is not ours.
    let mut peer = Macroquad::new(sprites, images);
    let headless = name == "sprites.build";
    let mut engine =
        Ours::new(sprites, images, if headless { "software" } else { "gl" }, headless, "linear");
    let [ours, theirs] =
        harness::alternate(rounds, [&mut || engine.frame(), &mut || run(&mut peer)]);
    scene::check_same(name, &engine.picture(), &peer.picture());
    Row { name, unit: "ms", ours, peer: Some(("macroquad", theirs)), floor: None }.print();
}

/// SDL draws at whole pixels, so the engine samples the nearest texel too.
fn software(name: &str) {
    if !harness::wanted(name) {
        return;
    }
    let (mut engine, mut peer) = (Ours::new(MANY, 1, "software", true, "nearest"), Sdl::new(MANY));
    let [ours, theirs] =
        harness::alternate(41, [&mut || engine.frame() + engine.rasterise(), &mut || peer.frame()]);
    scene::check_same(name, &engine.picture(), &peer.picture());
    Row { name, unit: "ms", ours, peer: Some(("SDL3 software renderer", theirs)), floor: None }
        .print();
}
