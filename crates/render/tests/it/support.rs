use std::sync::{Mutex, MutexGuard, PoisonError};

use engine_core::{Color, Launch, Runtime};
use engine_render::{RenderCx, RenderModule, Renderer};
use engine_resource::{Handle, ResourceModule};
use engine_sprite::{Image, Scaling};
use glam::{UVec2, uvec2};

/// Only one thread may hold SDL, and `cargo test` runs tests as threads.
pub(crate) fn sdl_turn() -> MutexGuard<'static, ()> {
    static SDL: Mutex<()> = Mutex::new(());
    SDL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn headless(backend: &str) -> Launch {
    Launch::new("test").headless(true).set("render.backend", backend)
}

/// A runtime with what the renderer needs, not yet started.
pub(crate) fn runtime(launch: Launch) -> Runtime {
    runtime_with(launch, RenderModule::default())
}

pub(crate) fn runtime_with(launch: Launch, render: RenderModule) -> Runtime {
    let mut runtime = Runtime::new(launch.set("resource.enabled", "false"));
    runtime.add(ResourceModule::default());
    #[cfg(feature = "gl")]
    {
        runtime.add(engine_input::InputModule::default());
        runtime.add(engine_platform::PlatformModule::default());
    }
    runtime.add(render);
    runtime
}

/// Runs `test` on an OpenGL renderer with no window, if the build has one.
pub(crate) fn on_gl<T>(size: UVec2, test: impl FnOnce(&mut Renderer) -> T) -> Option<T> {
    if !cfg!(feature = "gl") {
        return None;
    }
    let _turn = sdl_turn();
    let mut runtime = runtime(headless("gl"));
    runtime.start().unwrap();
    let renderer = runtime.cx_mut().renderer_mut();
    assert_eq!(renderer.backend(), "gl", "OpenGL did not start: is libgl1-mesa-dri installed?");
    renderer.set_scaling(Scaling::Fit, size);
    renderer.resize(size);
    Some(test(renderer))
}

/// Runs `test` on each back end, software first.
pub(crate) fn on_both<T>(width: u32, height: u32, test: impl Fn(&mut Renderer) -> T) -> Vec<T> {
    let size = uvec2(width, height);
    let software = test(&mut Renderer::software(size));
    [software].into_iter().chain(on_gl(size, test)).collect()
}

/// One frame.
pub(crate) fn shot(g: &mut Renderer, draw: impl FnOnce(&mut Renderer)) -> Image {
    g.begin_frame();
    draw(g);
    g.end_frame().unwrap();
    g.screenshot().unwrap()
}

pub(crate) fn add(g: &mut Renderer, name: &str, image: &Image) -> Handle<Image> {
    let handle = Handle::of(name);
    g.set_image(handle, image).unwrap();
    handle
}

/// Every pixel is different.
pub(crate) fn numbered(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        [(x * 31 + 9) as u8, (y * 29 + 7) as u8, (x * y) as u8, 255]
    })
}

pub(crate) fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// Every pixel for which `expected` has a value is within `tolerance` of it.
#[track_caller]
pub(crate) fn check(
    picture: &Image,
    tolerance: u8,
    expected: impl Fn(u32, u32) -> Option<[u8; 4]>,
) {
    let mut checked = 0;
    for y in 0..picture.height() {
        for x in 0..picture.width() {
            let (found, Some(wanted)) = (picture.pixel(x, y).unwrap(), expected(x, y)) else {
                continue;
            };
            checked += 1;
            assert!(
                distance(found, wanted) <= tolerance,
                "({x}, {y}) is {found:?}, not {wanted:?}"
            );
        }
    }
    assert!(checked > 0);
}

#[track_caller]
pub(crate) fn check_at(picture: &Image, x: u32, y: u32, color: Color) {
    let found = picture.pixel(x, y).unwrap();
    assert!(distance(found, color.to_array()) <= 1, "({x}, {y}) is {found:?}, not {color:?}");
}

/// The tolerance that the manual states: 99.9% of pixels within 3 of 255.
#[track_caller]
pub(crate) fn check_agreement(pictures: &[Image]) {
    for pair in pictures.windows(2) {
        assert_eq!(pair[0].size(), pair[1].size());
        let [a, b] = [0, 1].map(|index| pair[index].pixels().as_chunks::<4>().0);
        let apart = a.iter().zip(b).filter(|(a, b)| distance(**a, **b) > 3).count();
        assert!(apart * 1000 <= a.len(), "{apart} of {} pixels differ", a.len());
    }
}
