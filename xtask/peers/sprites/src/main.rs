//! Moving, translucent 16x16 sprites at 1280x720, beside macroquad and SDL3's software renderer.
//! Each row ends by checking that both sides and the floor drew the same picture.

mod bare_gl;
mod floor;
mod ours;
mod quad;
mod scene;
mod sdl;

use std::cell::RefCell;

use harness::Row;

use crate::floor::Blitter;
use crate::ours::Ours;
use crate::quad::{By, Macroquad, Until};
use crate::sdl::Sdl;

const MANY: usize = 100_000;

fn main() {
    if let [_, flag, sprites, images] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == quad::FLAG
    {
        return quad::serve(sprites.parse().expect("a count"), images.parse().expect("a count"));
    }
    beside_macroquad("sprites.build", 15, MANY, 1, Until::Batched);
    beside_macroquad("sprites.gl", 11, MANY, 1, Until::Shown);
    beside_macroquad("sprites.mixed", 61, 10_000, 8, Until::Shown);
    software("sprites.software");
}

fn beside_macroquad(name: &str, rounds: usize, sprites: usize, images: usize, until: Until) {
    if !harness::wanted(name) {
        return;
    }
    // Its window opens first, so that if one is covered and cheaper to show, it is not ours.
    let peer = RefCell::new(Macroquad::new(sprites, images));
    let headless = until == Until::Batched;
    let mut engine =
        Ours::new(sprites, images, if headless { "software" } else { "gl" }, headless, "linear");
    let frame = |by| peer.borrow_mut().frame(by, until);
    let [ours, theirs, floor] = harness::alternate(
        rounds,
        [&mut || engine.frame(), &mut || frame(By::Macroquad), &mut || frame(By::Floor)],
    );
    let picture = engine.picture();
    for by in [By::Macroquad, By::Floor] {
        scene::check_same(name, &picture, &peer.borrow_mut().picture(by));
    }
    Row { name, unit: "ms", ours, peer: Some(("macroquad", theirs)), floor: Some(floor) }.print();
}

/// SDL draws at whole pixels, so the engine samples the nearest texel too.
fn software(name: &str) {
    if !harness::wanted(name) {
        return;
    }
    let (mut engine, mut peer) = (Ours::new(MANY, 1, "software", true, "nearest"), Sdl::new(MANY));
    let mut bare = Blitter::new(MANY);
    let [ours, theirs, floor] = harness::alternate(
        41,
        [&mut || engine.frame() + engine.rasterise(), &mut || peer.frame(), &mut || bare.frame()],
    );
    for other in [peer.picture(), bare.picture()] {
        scene::check_same(name, &engine.picture(), &other);
    }
    let peer = Some(("SDL3 software renderer", theirs));
    Row { name, unit: "ms", ours, peer, floor: Some(floor) }.print();
}
