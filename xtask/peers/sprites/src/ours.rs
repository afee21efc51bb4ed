//! The engine, as a game uses it: a module that draws each sprite in its `draw` hook.

use std::time::Duration;

use engine_core::{Canvas, Cx, Launch, Module, Result, Runtime, Setup};
use engine_input::InputModule;
use engine_platform::PlatformModule;
use engine_render::{Draw, RenderCx, RenderModule};
use engine_resource::{Handle, ResourceCx, ResourceModule};
use engine_sprite::Image;

use crate::scene::{self, HEIGHT, SIDE, Scene, WIDTH};

struct Sprites {
    scene: Scene,
    images: Vec<Handle<Image>>,
}

impl Module for Sprites {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        for (index, handle) in self.images.iter_mut().enumerate() {
            let image = Image::from_rgba(SIDE, SIDE, scene::image(index))?;
            *handle = cx.assets_mut().insert(format!("sprite{index}").as_str(), image);
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        for positions in self.scene.positions.chunks(self.images.len()) {
            for (position, image) in positions.iter().zip(&self.images) {
                g.sprite(*image, *position).top_left();
            }
        }
    }
}

pub struct Ours(Runtime);

impl Ours {
    pub fn new(sprites: usize, images: usize, backend: &str, headless: bool, filter: &str) -> Self {
        let launch = Launch::new("sprites")
            .headless(headless)
            .set("resource.enabled", "false")
            .set("window.size", &format!("[{WIDTH}, {HEIGHT}]"))
            .set("window.vsync", "false")
            .set("render.width", &WIDTH.to_string())
            .set("render.height", &HEIGHT.to_string())
            .set("render.backend", backend)
            .set("render.filter", filter);
        let mut runtime = Runtime::new(launch);
        runtime.add(ResourceModule::default());
        runtime.add(InputModule::default());
        runtime.add(PlatformModule::default());
        runtime.add(RenderModule::default());
        runtime.add(Sprites { scene: Scene::new(sprites), images: vec![Handle::NONE; images] });
        runtime.start().expect("the engine starts");
        assert_eq!(runtime.cx().capabilities().backend, backend);
        Self(runtime)
    }

    /// One whole turn of the loop. With no window it ends at the finished batch.
    pub fn frame(&mut self) -> Duration {
        self.0.module_mut::<Sprites>().expect("it was added").scene.advance();
        harness::time(|| self.0.step().expect("the frame runs"))
    }

    /// Draws the last frame in memory.
    pub fn rasterise(&mut self) -> Duration {
        harness::time(|| {
            self.0.cx_mut().renderer_mut().present(|_, _| {}).expect("the frame is drawn")
        })
    }

    pub fn picture(&mut self) -> Vec<u8> {
        self.0.cx_mut().renderer_mut().screenshot().expect("there is a frame").into_pixels()
    }
}
