//! What the tests share: a few actions, and a game that notes what each tick sees.

use engine_core::prelude::*;
use engine_core::{Launch, Runtime};
use engine_input::prelude::*;
use engine_input::{InputModule, PadAxis, PadId};

pub(crate) const FIRE: Action = Action::new("fire");
pub(crate) const SAVE: Action = Action::new("save");
pub(crate) const ACCEPT: Action = Action::new("accept");
pub(crate) const MENU: InputContext = InputContext::new("menu");

pub(crate) fn register(input: &mut Input) {
    input.register(FIRE, "Fire").bind(Key::Space).bind(PadButton::South);
    input.register(SAVE, "Save").bind(Key::S.ctrl());
    input.register(ACCEPT, "Accept").bind(Key::Space).context(MENU);
}

pub(crate) fn input() -> Input {
    let mut input = Input::new();
    register(&mut input);
    input
}

/// Runs a frame of one tick, and stays in the tick.
pub(crate) fn tick(input: &mut Input) {
    input.begin_frame(false);
    input.begin_tick();
}

pub(crate) fn axis(axis: PadAxis, value: f32) -> InputEvent {
    InputEvent::pad_axis(PadId::FIRST, axis, value)
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Seen {
    pub(crate) fire: [bool; 3],
    pub(crate) save: bool,
    pub(crate) enter: bool,
    pub(crate) click: bool,
    pub(crate) direction: Vec2,
    pub(crate) pointer: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) typed: String,
}

#[derive(Default)]
pub(crate) struct Witness(pub(crate) Vec<Seen>);

impl Module for Witness {
    fn load(&mut self, cx: &mut Cx) -> Result {
        register(cx.input_mut());
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input();
        self.0.push(Seen {
            fire: [input.pressed(FIRE), input.held(FIRE), input.released(FIRE)],
            save: input.pressed(SAVE),
            enter: input.pressed(Key::Enter),
            click: input.pressed(MouseButton::Left),
            direction: input.direction(),
            pointer: input.pointer(),
            wheel: input.wheel(),
            typed: input.typed().to_owned(),
        });
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("seen", &self.0.last());
    }
}

pub(crate) fn launch() -> Launch {
    Launch::new("test").headless(true).with_seed(1)
}

pub(crate) fn game(launch: Launch) -> Runtime {
    let mut runtime = Runtime::new(launch);
    runtime.add(InputModule::default());
    runtime.add(Witness::default());
    runtime.start().unwrap();
    runtime
}

pub(crate) fn seen(runtime: &Runtime) -> &[Seen] {
    &runtime.module::<Witness>().unwrap().0
}
