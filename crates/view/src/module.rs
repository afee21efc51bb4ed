//! The view in the loop.

use engine_core::{
    Canvas, ConfigSection, Cx, Module, ModuleId, ModuleInfo, Result, Service, Setup, order,
};
use engine_ecs::{Entity, Transform, World, WorldCx};
use engine_events::EventsSetup;
use engine_render::{Draw, Renderer, text::Font};
use engine_resource::{Assets, Handle, ResourceCx};
use engine_scene::{Burst, Label, Scene, SceneCx, Scenes, Text};
use engine_spatial::Rect;
use engine_sprite::Camera;
use serde::{Deserialize, Serialize};

use crate::{Particles, add_map_loader, curtain::Curtain, effects::Effects, motion::Motion, pass};

/// The `view` section of the configuration.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ViewConfig {
    /// When false, nothing of the world is drawn.
    pub enabled: bool,
    /// Whether colliders and index cells are shown.
    pub debug: bool,
    /// Whether a bar shows how far a slow load has come.
    pub loading_screen: bool,
    /// A move of more pixels than this in one tick is drawn as a teleport.
    pub teleport_distance: f32,
}

impl Default for ViewConfig {
    fn default() -> Self {
        Self { enabled: true, debug: false, loading_screen: true, teleport_distance: 128.0 }
    }
}

impl ConfigSection for ViewConfig {
    const NAME: &'static str = "view";
}

/// What the view keeps outside the simulation: earlier places, and particles.
#[derive(Default)]
pub struct View {
    pub(crate) motion: Motion,
    pub(crate) effects: Effects,
    /// The seconds for which each scene has run.
    clocks: Vec<(Option<ModuleId>, f64)>,
    fonts: Vec<(Label, Handle<Font>)>,
    screen: Rect,
    debug: bool,
}

impl Service for View {}

impl View {
    /// Whether colliders and index cells are shown.
    pub fn is_debugging(&self) -> bool {
        self.debug
    }

    /// Shows or hides colliders and index cells.
    pub fn set_debugging(&mut self, debug: bool) {
        self.debug = debug;
    }

    /// How many particles are alive.
    pub fn particle_count(&self) -> usize {
        self.effects.count()
    }

    pub(crate) fn time_of(&self, cx: &Cx, depth: usize) -> f64 {
        let scene = cx.scenes().stack().get(depth).map(Scene::module);
        self.clocks.iter().find(|clock| clock.0 == scene).map_or(0.0, |clock| clock.1)
    }

    pub(crate) fn font(&self, path: &Label) -> Handle<Font> {
        self.fonts.iter().find(|font| font.0 == *path).map_or(Handle::NONE, |font| font.1)
    }

    fn advance(&mut self, cx: &mut Cx) {
        let dt = cx.dt().min(0.1) * cx.time().pace();
        self.clocks.retain(|clock| clock.0.is_none_or(|scene| cx.owner_of(scene).is_some()));
        for scene in cx.scenes().stack().iter().map(|scene| Some(scene.module())).chain([None]) {
            match self.clocks.iter_mut().find(|clock| clock.0 == scene) {
                Some(_) if scene.is_some_and(|scene| cx.is_frozen(scene)) => {}
                Some(clock) => clock.1 += f64::from(dt),
                None => self.clocks.push((scene, 0.0)),
            }
        }
        self.effects.update(cx, &self.motion, dt);
        while let Some(path) = self.unknown_font(cx.world()) {
            let font = cx.load_now(&*path).inspect_err(|error| tracing::error!("{error}"));
            self.fonts.push((path, font.unwrap_or_default()));
        }
    }

    fn unknown_font(&self, world: &World) -> Option<Label> {
        let mut paths = world.iter::<Text>().filter_map(|text| text.font.as_ref());
        paths.find(|path| self.fonts.iter().all(|font| font.0 != **path)).cloned()
    }
}

impl std::fmt::Debug for View {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("View")
            .field("particles", &self.particle_count())
            .finish_non_exhaustive()
    }
}

/// Provides [`View`] and draws the world. Add it after the scene and render modules.
#[derive(Debug, Default)]
pub struct ViewModule {
    enabled: bool,
}

impl Module for ViewModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("view").presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: ViewConfig = cx.config()?;
        cx.service::<Scenes>()?;
        let mut view = View { debug: config.debug, ..View::default() };
        view.motion.teleport_distance = config.teleport_distance;
        self.enabled = config.enabled;
        if config.enabled {
            let assets = cx.service_mut::<Assets>()?;
            add_map_loader(assets);
            Particles::add_stock_looks(assets);
            cx.add_child(Painter);
            cx.add_child(Curtain::new(config.loading_screen));
        }
        cx.provide(view)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_config(|_, cx, config: ViewConfig| {
            let view = cx.service_mut::<View>()?;
            (view.debug, view.motion.teleport_distance) = (config.debug, config.teleport_distance);
            Ok(())
        });
        cx.on(|module, cx, burst: &Burst| {
            let (view, assets, scenes) = cx.services::<(&mut View, &Assets, &Scenes)>()?;
            if module.enabled {
                view.effects.burst(
                    assets,
                    burst,
                    (scenes.stack().last().map(Scene::module), false),
                );
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if self.enabled {
            let (view, world) = cx.services::<(&mut View, &World)>()?;
            view.motion.remember(world);
        }
        Ok(())
    }
}

/// Draws just before the modules of the default order, which so draw over it within a layer.
struct Painter;

impl Module for Painter {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("view.world").order(order::PHYSICS - 1)
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let mut view = std::mem::take(cx.view_mut());
        view.advance(cx);
        if let Ok((renderer, scenes)) = cx.services::<(&mut Renderer, &Scenes)>() {
            view.screen = renderer.screen_rect();
            let bases = (0..).step_by(pass::SCENE_LAYERS as usize);
            renderer.set_base_layers(scenes.stack().iter().map(Scene::module).zip(bases));
        }
        *cx.view_mut() = view;
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        pass::draw_scenes(cx, cx.view(), g);
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

/// Reaches the view from a hook. What it gives depends on the window and the frame rate, so it is
/// not for the simulation.
pub trait ViewCx: sealed::Sealed {
    /// The view.
    fn view(&self) -> &View;

    /// The view, to change it.
    fn view_mut(&mut self) -> &mut View;

    /// The first camera of the calling module's scene, or else of the bottom one, as it is drawn:
    /// for `g.set_camera`, and to find what the pointer is over.
    fn camera(&self) -> Option<Camera>;

    /// Where an entity is drawn in this frame.
    fn drawn_at(&self, entity: Entity) -> Option<Transform>;
}

impl ViewCx for Cx {
    fn view(&self) -> &View {
        self.stock()
    }

    fn view_mut(&mut self) -> &mut View {
        self.stock_mut()
    }

    fn camera(&self) -> Option<Camera> {
        let depth = self.scenes().depth_of(self, self.me()).unwrap_or(0);
        pass::cameras(self, self.view(), depth, self.view().screen).next()
    }

    fn drawn_at(&self, entity: Entity) -> Option<Transform> {
        self.view().motion.of(self.world(), entity, self.alpha())
    }
}
