//! Calls from a mod to the game.
//!
//! wasmi allocates in each call of a host function whose type is only known at run time. So there
//! is one host function, which takes a number and twelve words, and a small generated module gives
//! it the type of each granted function.

use std::any::Any;
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;

use engine_core::{Cx, Error, Result, Time};
use wasmi::{Caller, Func, Instance, Memory, Module, Store, StoreLimits, TrapCode};

use crate::api::{CALL_COST, ModApi};
use crate::signature::{Signature, Type};
use crate::value::sealed::Parameter;
use crate::value::{Arguments, MAX_WORDS, bits_of, span};

const TEXT_BYTES_PER_FUEL: usize = 8;
const LINES_A_SECOND: u32 = 20;
const MAX_LINE: usize = 500;

/// The generated export that calls itself as deep as its argument says.
pub(crate) const DESCEND: &str = "descend";

/// The game's side of one running mod.
pub(crate) struct Host {
    api: Rc<ModApi>,
    log: Log,
    pub(crate) limits: StoreLimits,
    pub(crate) memory: Option<Memory>,
    /// Set only by [`lend`].
    cx: Option<NonNull<Cx>>,
    /// Why a call of the game has ended the mod.
    pub(crate) refusal: Option<String>,
    /// A panic cannot unwind through the interpreter, so it waits here.
    panic: Option<Box<dyn Any + Send>>,
}

impl Host {
    pub(crate) fn new(api: Rc<ModApi>, id: &'static str, limits: StoreLimits) -> Self {
        let log = Log { id, second: 0, lines: 0 };
        Self { api, log, limits, memory: None, cx: None, refusal: None, panic: None }
    }
}

/// Runs a mod's code, whose calls of the game then get `cx`.
pub(crate) fn lend<T>(
    store: &mut Store<Host>,
    cx: &mut Cx,
    run: impl FnOnce(&mut Store<Host>) -> T,
) -> T {
    store.data_mut().cx = Some(NonNull::from(cx));
    let outcome = run(store);
    store.data_mut().cx = None;
    if let Some(panic) = store.data_mut().panic.take() {
        std::panic::resume_unwind(panic);
    }
    outcome
}

/// Makes the module that exports `game.NAME` for each granted function, and `engine.log`.
pub(crate) fn instantiate(store: &mut Store<Host>) -> Result<Instance, wasmi::Error> {
    let mut text = format!(
        r#"(import "host" "call" (func $call (param i32 {}) (result i64)))
           (func $descend (export "{DESCEND}") (param i32)
             (if (local.get 0) (then (call $descend (i32.sub (local.get 0) (i32.const 1))))))"#,
        "i64 ".repeat(MAX_WORDS)
    );
    let functions = &store.data().api.functions;
    for (index, function) in functions.iter().enumerate() {
        write_adapter(&mut text, &format!("game.{}", function.name), index, &function.signature);
    }
    write_adapter(&mut text, "engine.log", functions.len(), &Signature::taking(vec![Type::I32; 2]));
    let module = Module::new(store.engine(), text)?;
    let call = Func::wrap(
        &mut *store,
        |mut caller: Caller<Host>, index: u32, a, b, c, d, e, f, g, h, i, j, k, l| {
            receive(&mut caller, index as usize, &[a, b, c, d, e, f, g, h, i, j, k, l])
        },
    );
    Instance::new(store, &module, &[call.into()])
}

fn write_adapter(text: &mut String, name: &str, index: usize, signature: &Signature) {
    let _ = write!(text, "\n(func (export {name:?}){signature} i32.const {index}");
    for (place, param) in signature.params.iter().enumerate() {
        let widen = match param {
            Type::I32 => "i64.extend_i32_u",
            Type::F32 => "i32.reinterpret_f32 i64.extend_i32_u",
            Type::F64 => "i64.reinterpret_f64",
            Type::I64 | Type::Reference => "",
        };
        let _ = write!(text, " local.get {place} {widen}");
    }
    let narrow = match signature.results.first() {
        None => "drop",
        Some(Type::I32) => "i32.wrap_i64",
        Some(Type::F32) => "i32.wrap_i64 f32.reinterpret_i32",
        Some(Type::F64) => "f64.reinterpret_i64",
        Some(Type::I64 | Type::Reference) => "",
    };
    let padding = " i64.const 0".repeat(MAX_WORDS - signature.params.len());
    let _ = write!(text, "{padding} call $call {narrow})");
}

fn receive(
    caller: &mut Caller<Host>,
    index: usize,
    words: &[u64; MAX_WORDS],
) -> Result<u64, wasmi::Error> {
    let function = caller.data().api.functions.get(index);
    let (name, cost) = function.map_or(("log", CALL_COST), |it| (it.name, it.cost));
    burn(caller, cost)?;
    let (memory, host) = match caller.data().memory {
        Some(memory) => memory.data_and_store_mut(&mut *caller),
        None => (&mut [][..], caller.data_mut()),
    };
    match catch_unwind(AssertUnwindSafe(|| serve(host, memory, index, words))) {
        Ok(Ok((word, text))) => {
            return burn(caller, (text / TEXT_BYTES_PER_FUEL) as u64).map(|()| word);
        }
        Ok(Err(error)) => host.refusal = Some(format!("its call of `{name}` failed: {error}")),
        Err(panic) => host.panic = Some(panic),
    }
    Err(wasmi::Error::new("the game ended the call"))
}

fn burn(caller: &mut Caller<Host>, fuel: u64) -> Result<(), wasmi::Error> {
    let left = caller.get_fuel()?.checked_sub(fuel).ok_or(TrapCode::OutOfFuel)?;
    caller.set_fuel(left)
}

/// Gives the result, and how many bytes of text were passed.
fn serve(host: &mut Host, memory: &mut [u8], index: usize, words: &[u64]) -> Result<(u64, usize)> {
    let mut cx = host.cx.ok_or_else(|| Error::msg("the game is not running"))?;
    // SAFETY: the pointer is set only while `lend` holds the exclusive borrow that it came from and
    // does not use it. The game's functions cannot reach this store, so calls do not nest, and this
    // reference ends with the call.
    #[allow(unsafe_code, reason = "the interpreter cannot pass a borrow through")]
    let cx = unsafe { cx.as_mut() };
    let mut arguments = Arguments { words: words.iter(), memory, text: 0 };
    let Some(function) = host.api.functions.get(index) else {
        host.log.write(cx.tick(), <&str>::read(&mut arguments)?);
        return Ok((0, arguments.text));
    };
    let answer = (function.run)(cx, &mut arguments)?;
    let (address, text) = (arguments.word(), arguments.text);
    if let Some(vector) = answer.vector {
        let bytes = span(address, 8, memory.len())?;
        let numbers = vector.to_array().map(|number| bits_of(number).to_le_bytes());
        memory[bytes].copy_from_slice(numbers.as_flattened());
    }
    Ok((answer.word, text))
}

struct Log {
    id: &'static str,
    second: u64,
    lines: u32,
}

impl Log {
    fn write(&mut self, tick: u64, text: &str) {
        let (id, second) = (self.id, tick / u64::from(Time::RATE));
        if std::mem::replace(&mut self.second, second) != second {
            self.lines = 0;
        }
        self.lines = self.lines.saturating_add(1);
        if self.lines <= LINES_A_SECOND {
            // One line of plain text, which can neither pose as the game's nor steer a terminal.
            let letters =
                || text.chars().take(MAX_LINE).map(|c| if c.is_control() { ' ' } else { c });
            tracing::info!(
                "mod `{id}`: {}",
                fmt::from_fn(|f| letters().try_for_each(|c| f.write_char(c)))
            );
        } else if self.lines == LINES_A_SECOND + 1 {
            tracing::warn!(
                "mod `{id}` logs over {LINES_A_SECOND} lines a second; dropping the rest"
            );
        }
    }
}
