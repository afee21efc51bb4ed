//! What a game lets its mods do.

use std::fmt;
use std::rc::Rc;

use engine_core::{Cx, Result, Setup};
use engine_events::EventsSetup;

use crate::error::{ModError, advice};
use crate::package::ModPackage;
use crate::running::Mod;
use crate::signature::{Signature, Type};
use crate::value::{Answer, Arguments, MAX_WORDS, Parameter, Payload, Reply, Words};

/// The fuel that calling a function costs, unless the game says otherwise.
pub(crate) const CALL_COST: u64 = 100;

/// The functions and events that a game grants its mods. They get nothing else but a log.
///
/// Printed, it is the list of imports and exports in WebAssembly's text format.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_sandbox::ModApi;
/// struct Died { points: u32 }
///
/// let api = ModApi::new("caves", 1)
///     .function("roll", |cx: &mut Cx, sides: u32| cx.rng("mods").range(0..=sides))
///     .event("died", |died: &Died| Some(died.points));
/// assert!(api.to_string().contains(r#"(import "game" "roll" (func $roll (param i32) (result i32)))"#));
/// ```
#[derive(Clone)]
#[must_use]
pub struct ModApi {
    game: String,
    version: u32,
    oldest: u32,
    pub(crate) functions: Vec<Function>,
    pub(crate) events: Vec<Event>,
}

type Run = dyn Fn(&mut Cx, &mut Arguments) -> Result<Answer>;
/// Takes the event's place in the list.
type Subscribe = dyn Fn(&mut Setup<Mod>, usize);

#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) signature: Signature,
    pub(crate) cost: u64,
    pub(crate) run: Rc<Run>,
}

#[derive(Clone)]
pub(crate) struct Event {
    /// With `on_` in front.
    pub(crate) export: String,
    pub(crate) signature: Signature,
    pub(crate) subscribe: Rc<Subscribe>,
}

impl ModApi {
    /// Grants nothing yet. Raise `version` with each addition: a mod whose manifest asks for a later
    /// `api`, or for another `game`, is refused.
    pub fn new(game: impl Into<String>, version: u32) -> Self {
        Self { game: game.into(), version, oldest: 0, functions: Vec::new(), events: Vec::new() }
    }

    /// Refuses mods that were written for an earlier version than this.
    pub fn oldest(self, version: u32) -> Self {
        Self { oldest: version, ..self }
    }

    /// Lets mods import `name` from `game`. It runs as the calling mod, which owns what it spawns
    /// or registers. An error stops that mod, and nothing else.
    ///
    /// A mod may pass any value, so refuse those that the game cannot bear.
    pub fn function<T, F: GameFunction<T>>(mut self, name: &'static str, function: F) -> Self {
        const { assert!(F::WORDS <= MAX_WORDS, "a granted function has at most 12 values") };
        let run: Rc<Run> = Rc::new(move |cx, arguments| function.run(cx, arguments));
        self.functions.retain(|known| known.name != name);
        self.functions.push(Function { name, signature: F::signature(), cost: CALL_COST, run });
        self
    }

    /// Sets the fuel that a call of the function granted last costs, in place of 100. A unit is
    /// about one instruction.
    pub fn cost(mut self, fuel: u64) -> Self {
        if let Some(function) = self.functions.last_mut() {
            function.cost = fuel;
        }
        self
    }

    /// Lets mods hear an event, by exporting `on_` and `name`. `tell` picks what they learn of it,
    /// or nothing at all. Events that are fired outside the simulation do not reach them.
    pub fn event<E: 'static, P: Payload>(mut self, name: &str, tell: fn(&E) -> Option<P>) -> Self {
        const { assert!(P::LEN <= MAX_WORDS, "a granted event has at most 12 values") };
        let subscribe: Rc<Subscribe> = Rc::new(move |cx, index| {
            cx.on(move |running: &mut Mod, cx, event: &E| {
                if let Some(payload) = tell(event) {
                    let mut words = Words::default();
                    payload.write(&mut words);
                    running.hear(cx, index, &words);
                }
                Ok(())
            });
        });
        let export = format!("on_{name}");
        self.events.retain(|known| known.export != export);
        self.events.push(Event { export, signature: Signature::taking(P::types()), subscribe });
        self
    }

    /// Whether a mod fits: its manifest, and the name and type of each import and export.
    pub fn check(&self, package: &ModPackage) -> Result<(), ModError> {
        self.check_manifest(package).map_err(|why| ModError::refused(package.location(), why))?;
        let Some(code) = package.code() else { return Ok(()) };
        let refused = |why: String| ModError::refused(&code.file, why);

        let log = ("engine.log".to_owned(), Signature::taking(vec![Type::I32; 2]));
        let granted =
            self.functions.iter().map(|it| (format!("game.{}", it.name), it.signature.clone()));
        let granted: Vec<(String, Signature)> = granted.chain([log]).collect();
        for import in code.imports.iter() {
            fits("imports", import, &granted).map_err(refused)?;
        }

        let hooks = ["start", "tick"].map(|name| (name.to_owned(), Signature::default()));
        let events = self.events.iter().map(|it| (it.export.clone(), it.signature.clone()));
        let called: Vec<(String, Signature)> = hooks.into_iter().chain(events).collect();
        for export @ (name, _) in code.exports.iter() {
            if name.starts_with("on_") || called.iter().any(|(known, _)| known == name) {
                fits("exports", export, &called).map_err(refused)?;
            }
        }
        Ok(())
    }

    fn check_manifest(&self, package: &ModPackage) -> Result<(), String> {
        let Self { game, version, oldest, .. } = self;
        let manifest = package.manifest();
        let needs = format!("it is written for version {} of the game's interface", manifest.api);
        match &manifest.game {
            Some(other) if !other.eq_ignore_ascii_case(game) => {
                Err(format!("it is a mod for `{other}`, and this is `{game}`"))
            }
            _ if manifest.api > *version => {
                Err(format!("{needs}, and this game has {version}; update the game"))
            }
            _ if manifest.api < *oldest => {
                Err(format!("{needs}, and this game needs {oldest} or later; update the mod"))
            }
            _ => Ok(()),
        }
    }
}

fn fits(
    verb: &str,
    (name, signature): (&str, &Signature),
    granted: &[(String, Signature)],
) -> Result<(), String> {
    match granted.iter().find(|(known, _)| known == name) {
        Some((_, wanted)) if wanted == signature => Ok(()),
        Some((_, wanted)) => {
            Err(format!("it {verb} `{name}` as (func{signature}), which must be (func{wanted})"))
        }
        None => {
            let advice = advice(name, granted.iter().map(|(known, _)| known.as_str()));
            Err(format!("it {verb} `{name}`, which the game does not grant; {advice}"))
        }
    }
}

impl fmt::Display for ModApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"(import "engine" "log" (func $log (param i32 i32)))"#)?;
        for Function { name, signature, .. } in &self.functions {
            writeln!(f, r#"(import "game" "{name}" (func ${name}{signature}))"#)?;
        }
        for Event { export, signature, .. } in &self.events {
            writeln!(f, r#"(func (export "{export}"){signature})"#)?;
        }
        Ok(())
    }
}

impl fmt::Debug for ModApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ModApi");
        fields.field("game", &self.game).field("version", &self.version).finish_non_exhaustive()
    }
}

/// A function or closure that takes `&mut Cx` and up to eight [`Parameter`]s, and returns a
/// [`Reply`]. A closure must name the types that it takes.
#[diagnostic::on_unimplemented(
    message = "this cannot be granted to mods",
    note = "write `|cx: &mut Cx, at: Vec2, name: &str| ..`, with the types that \
            `Parameter` and `Reply` list"
)]
pub trait GameFunction<T>: sealed::GameFunction<T> {}

mod sealed {
    use super::{Answer, Arguments, Cx, Result, Signature};

    pub trait GameFunction<T>: 'static {
        const WORDS: usize;
        fn signature() -> Signature;
        fn run(&self, cx: &mut Cx, arguments: &mut Arguments) -> Result<Answer>;
    }
}

macro_rules! functions {
    ($(($($part:ident $value:ident)*))*) => {$(
        impl<Run, R: Reply, $($part: Parameter),*> GameFunction<(R, $($part,)*)> for Run
        where
            // The first bound infers the types, and the second lets them borrow from the mod.
            Run: Fn(&mut Cx, $($part),*) -> R + 'static,
            Run: for<'a> Fn(&mut Cx, $($part::Value<'a>),*) -> R,
        {
        }

        impl<Run, R: Reply, $($part: Parameter),*> sealed::GameFunction<(R, $($part,)*)> for Run
        where
            Run: Fn(&mut Cx, $($part),*) -> R + 'static,
            Run: for<'a> Fn(&mut Cx, $($part::Value<'a>),*) -> R,
        {
            const WORDS: usize = R::ADDRESS.len() $(+ $part::TYPES.len())*;

            fn signature() -> Signature {
                Signature { params: [$($part::TYPES,)* R::ADDRESS].concat(), results: R::RESULTS.into() }
            }

            fn run(&self, cx: &mut Cx, _arguments: &mut Arguments) -> Result<Answer> {
                /// Picks the second bound.
                fn narrow<R, $($part),*>(
                    run: impl Fn(&mut Cx, $($part),*) -> R,
                    cx: &mut Cx,
                    ($($value,)*): ($($part,)*),
                ) -> R {
                    run(cx, $($value),*)
                }
                narrow(self, cx, ($($part::read(_arguments)?,)*)).answer()
            }
        }
    )*};
}

functions! {
    () (A a) (A a B b) (A a B b C c) (A a B b C c D d) (A a B b C c D d E e)
    (A a B b C c D d E e F f) (A a B b C c D d E e F f G g) (A a B b C c D d E e F f G g H h)
}
