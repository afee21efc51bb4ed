//! Tests of mods, in a small game with real files.
#![allow(clippy::unwrap_used)]

mod calls;
mod faults;
mod lifecycle;
mod limits;
mod packages;
mod replays;

use std::path::{Path, PathBuf};

use engine_core::prelude::*;
use engine_core::{Launch, Runtime};
use engine_ecs::{EcsModule, Entity, Transform, WorldCx};
use engine_events::{EventsCx, EventsModule, EventsSetup};
use engine_resource::{Handle, ResourceCx, ResourceModule};
use engine_sandbox::prelude::*;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/mod/v1");

/// Every function of [`api`], for the top of a module.
const IMPORTS: &str = r#"
    (import "engine" "log" (func $log (param i32 i32)))
    (import "game" "note" (func $note (param i64)))
    (import "game" "say" (func $say (param i32 i32)))
    (import "game" "spawn" (func $spawn (param f32 f32) (result i64)))
    (import "game" "position" (func $position (param i64 i32) (result i32)))
    (import "game" "ping" (func $ping (param i32)))
    (import "game" "refuse" (func $refuse))"#;

struct Ping(u32);

#[derive(Default)]
struct Seen {
    notes: Vec<i64>,
    said: String,
    stops: Vec<(u64, ModStopped)>,
}

impl Service for Seen {}

fn api() -> ModApi {
    ModApi::new("test", 2)
        .function("note", |cx: &mut Cx, note: i64| cx.stock_mut::<Seen>().notes.push(note))
        .function("say", |cx: &mut Cx, text: &str| cx.stock_mut::<Seen>().said.push_str(text))
        .function("spawn", |cx: &mut Cx, at: Vec2| cx.world_mut().spawn((Transform::at(at),)))
        .function("position", position)
        .function("ping", |cx: &mut Cx, number: u32| cx.fire(Ping(number)))
        .function("refuse", |_: &mut Cx| Result::<()>::Err(Error::msg("not today")))
        .event("ping", |Ping(number)| (*number != 13).then_some(*number))
}

fn position(cx: &mut Cx, entity: Entity) -> Result<Option<Vec2>> {
    Ok(cx.world().get::<Transform>(entity).map(|at| at.position))
}

struct Game;

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.load::<String>("motto.txt")?;
        let (notes, said) = (Vec::with_capacity(4096), String::with_capacity(4096));
        cx.provide(Seen { notes, said, stops: Vec::new() })
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, stop: &ModStopped| {
            let tick = cx.tick();
            cx.stock_mut::<Seen>().stops.push((tick, stop.clone()));
            Ok(())
        });
        Ok(())
    }
}

/// A game's folder, with `data` and `mods`.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("data/motto.txt", "plain");
        home
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), content).unwrap();
        self
    }

    fn manifest(&self, id: &str, more: &str) -> &Self {
        self.write(&format!("mods/{id}/mod.yaml"), format!("format: 1\nid: {id}\n{more}"))
    }

    fn install(&self, id: &str, code: &str) -> &Self {
        self.manifest(id, "");
        self.write(&format!("mods/{id}/mod.wat"), format!("(module {IMPORTS}\n{code})"))
    }

    fn launch(&self) -> Launch {
        Launch::new("test").headless(true).with_project_dir(self.0.path())
    }

    fn start(&self) -> Runtime {
        start(self.launch(), SandboxModule::new(api())).unwrap()
    }
}

fn start(launch: Launch, sandbox: SandboxModule) -> Result<Runtime> {
    let mut runtime = Runtime::new(launch);
    runtime.add(EventsModule::default());
    runtime.add(ResourceModule::default());
    runtime.add(EcsModule::default());
    runtime.add(sandbox);
    runtime.add(Game);
    runtime.start().map(|()| runtime)
}

fn run(game: &mut Runtime, ticks: u32) {
    (0..ticks).for_each(|_| game.step().unwrap());
}

fn seen(game: &Runtime) -> &Seen {
    game.cx().stock()
}

fn state(game: &Runtime, id: &str) -> ModState {
    game.cx().mods().get(id).unwrap().state()
}

fn motto(game: &Runtime) -> &str {
    game.cx().assets().get(Handle::<String>::of("motto.txt")).unwrap().trim()
}

fn refusal(location: &Path) -> String {
    ModPackage::open(location).and_then(|package| api().check(&package)).unwrap_err().to_string()
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
