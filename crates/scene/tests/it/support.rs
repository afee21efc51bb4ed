use std::path::Path;

use engine_core::{Cx, Launch, Module, Result, Runtime, Setup};
use engine_ecs::{EcsModule, Entity, Transform, World, WorldCx};
use engine_events::{EventsModule, EventsSetup};
use engine_input::{Feed, InputCx, InputModule};
use engine_physics::PhysicsModule;
use engine_resource::ResourceModule;
use engine_scene::{SceneCx, SceneModule, SceneWorld, Scenes, Signal};
use glam::Vec2;
use tempfile::TempDir;

pub(crate) struct Root {
    register: fn(&mut Scenes),
    signals: Vec<Signal>,
}

impl Module for Root {
    fn load(&mut self, cx: &mut Cx) -> Result {
        (self.register)(cx.scenes_mut().set_default("main"));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|root, cx, signal: &Signal| {
            assert!(signal.entity == Entity::NONE || cx.world().contains(signal.entity));
            root.signals.push(signal.clone());
            Ok(())
        });
        Ok(())
    }
}

pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    pub(crate) data: TempDir,
}

/// Writes a file; YAML gets its version.
pub(crate) fn write(folder: &Path, path: &str, text: &str) {
    let header =
        if path.ends_with(".yaml") && !text.contains("version") { "version: 1\n" } else { "" };
    std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
    std::fs::write(folder.join(path), format!("{header}{text}")).unwrap();
}

impl Game {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, |_| {}, |launch| launch).unwrap()
    }

    pub(crate) fn with(
        files: &[(&str, &str)],
        register: fn(&mut Scenes),
        launch: impl FnOnce(Launch) -> Launch,
    ) -> Result<Self> {
        let data = TempDir::new()?;
        files.iter().for_each(|(path, text)| write(data.path(), path, text));
        let usual = Launch::new("test").headless(true).set("ecs.capacity", "256");
        let mut runtime =
            Runtime::new(launch(usual.set("resource.dir", data.path().to_str().unwrap())));
        runtime.add(EventsModule::default());
        runtime.add(ResourceModule::default());
        runtime.add(InputModule::default());
        runtime.add(EcsModule::default());
        runtime.add(PhysicsModule::default());
        runtime.add(SceneModule::default());
        runtime.add(Root { register, signals: Vec::with_capacity(1024) });
        runtime.start()?;
        Ok(Self { runtime, data })
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.runtime.step().unwrap());
    }

    pub(crate) fn cx(&mut self) -> &mut Cx {
        self.runtime.cx_mut()
    }

    pub(crate) fn input(&mut self) -> Feed<'_> {
        self.cx().input_mut().feed()
    }

    pub(crate) fn world(&self) -> &World {
        self.runtime.cx().world()
    }

    pub(crate) fn entity(&self, name: &str) -> Entity {
        self.world().named(name).unwrap()
    }

    pub(crate) fn at(&self, name: &str) -> Vec2 {
        self.world().get::<Transform>(self.entity(name)).unwrap().position
    }

    pub(crate) fn stack(&self) -> Vec<&str> {
        self.runtime.cx().scenes().stack().iter().map(|scene| scene.name()).collect()
    }

    pub(crate) fn signals(&self) -> Vec<&str> {
        self.runtime.module::<Root>().unwrap().signals.iter().map(|it| &*it.name).collect()
    }
}
