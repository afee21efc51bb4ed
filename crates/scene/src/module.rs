//! Scenes in the loop.

use engine_core::{ConfigSection, Cx, Module, ModuleInfo, Pump, Result, Setup, Stage, order};
use engine_ecs::{World, WorldCx};
use engine_events::{EventsCx, EventsSetup};
use engine_input::{Action, Input, Key, PadButton};
use engine_resource::{Assets, ResourceCx};
use engine_spatial::Bounded;
use engine_sprite::Animation;
use serde::{Deserialize, Serialize};

use crate::{
    Burst, Frozen, Label, Name, OnScreen, Parent, Phase, SceneChange, SceneCx, Scenes, Signal,
    Teleports, behaviours, context, director, family, file, reaction::Despawn, scenes::Request,
};

/// Makes a [`PlatformPlayer`](crate::PlatformPlayer) jump: Space, Z or the pad's south button.
pub const JUMP: Action = Action::new("jump");
/// Chooses in a [`Menu`](crate::Menu): Enter, Space or the pad's south button.
pub const CONFIRM: Action = Action::new("confirm");
/// For a scene's `on`: Escape or the pad's Start.
pub const PAUSE: Action = Action::new("pause");

/// The `scene` section of the configuration.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneConfig {
    /// When false, no scene is entered and no behaviour runs.
    pub enabled: bool,
    /// The scene to start in, in place of the game's own default.
    pub default: Option<String>,
    /// Whether to register `jump`, `confirm` and `pause`. Unless set, they are registered when the
    /// game's data has a folder `scenes`.
    pub actions: Option<bool>,
}

impl Default for SceneConfig {
    fn default() -> Self {
        Self { enabled: true, default: None, actions: None }
    }
}

impl ConfigSection for SceneConfig {
    const NAME: &'static str = "scene";
}

/// Provides [`Scenes`], changes scenes and runs behaviours. It needs events, the world and
/// resources, and uses input and physics where they are.
#[derive(Debug, Default)]
pub struct SceneModule {
    config: SceneConfig,
}

impl Module for SceneModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("scene")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        self.config = cx.config()?;
        let mut scenes = Scenes::default();
        scenes.runners = behaviours::stock();
        scenes.requests.reserve(8);
        file::add_loader(cx.service_mut::<Assets>()?, &scenes.registry, &scenes.reading, false);
        cx.provide(scenes)?;
        if !self.config.enabled {
            return Ok(());
        }
        let world = cx.service_mut::<World>()?;
        world.reserve::<(Name, Parent, Teleports, Frozen, OnScreen, Animation)>(world.capacity());
        let actions = self.config.actions.unwrap_or(!file::names(cx.resources()).is_empty());
        if let Some(input) = cx.try_service_mut::<Input>().filter(|_| actions) {
            input.register(JUMP, "Jump").bind(Key::Space).bind(Key::Z).bind(PadButton::South);
            let south = PadButton::South;
            input.register(CONFIRM, "Confirm").bind(Key::Enter).bind(Key::Space).bind(south);
            input.register(PAUSE, "Pause").bind(Key::Escape).bind(PadButton::Start);
        }
        cx.add_pump(settle);
        for phase in [Phase::Controls, Phase::Gameplay, Phase::Late] {
            cx.add_child(Behaviours(phase));
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.events().reserve::<Signal>(256);
        cx.events().reserve::<Burst>(1024);
        cx.events().reserve::<Despawn>(1024);
        cx.on(|_, cx, Despawn(entity)| {
            cx.world_mut().despawn(*entity);
            Ok(())
        });
        cx.on_command(|_, cx, request: &Request| {
            context::enqueue(cx.scenes_mut(), request.clone());
            Ok(())
        });
        let configured = self.config.default.as_deref().map(Label::copy_of);
        let default = configured.or_else(|| cx.scenes().default.clone());
        match default.filter(|_| self.config.enabled && cx.scenes().requests.is_empty()) {
            Some(name) => cx.change_scene(SceneChange::Switch(name), None),
            None => Ok(()),
        }
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        cx.scenes_mut().ticked = Some(cx.tick());
        cx.scenes_mut().change.tick();
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if let Some(shown) = cx.scenes().progress() {
            let files = cx.assets().progress();
            let done =
                (files.finished as f32 + cx.scenes().reading.get()) / files.total.max(1) as f32;
            cx.scenes_mut().progress = shown.at_least(done.at_most(1.0));
        }
        Ok(())
    }
}

/// Runs after a tick's events, so that what their handlers moved or despawned is taken in.
fn settle(pump: &mut Pump) -> Result {
    // Not before the hooks: a scene that is off the stack must not run once more.
    let hooks_ran = pump.stage() == Stage::Start || pump.scenes().ticked == Some(pump.tick());
    if !pump.journal().is_open() || !hooks_ran {
        return Ok(());
    }
    let mut scratch = std::mem::take(&mut pump.scenes_mut().scratch);
    scratch.reserve(pump.world().capacity());
    family::follow_parents(pump.world_mut(), &mut scratch);
    pump.scenes_mut().scratch = scratch;
    director::advance(pump)
}

/// Runs the behaviours of one phase.
struct Behaviours(Phase);

impl Module for Behaviours {
    fn info(&self) -> ModuleInfo {
        let (id, order) = match self.0 {
            Phase::Controls => ("scene.controls", order::CONTROLS),
            Phase::Gameplay => ("scene.gameplay", order::GAMEPLAY),
            Phase::Late => ("scene.late", order::OVERLAY - 1),
        };
        ModuleInfo::subsystem(id).order(order)
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let mut scratch = std::mem::take(&mut cx.scenes_mut().scratch);
        if self.0 == Phase::Controls {
            family::follow_freezing(cx, &mut scratch);
        }
        let outcome = behaviours::run(cx, self.0, &mut scratch);
        cx.scenes_mut().scratch = scratch;
        outcome
    }
}
