//! Typed commands. The console's window is in `engine-devtools`; the commands live here, so that a
//! recording which holds some plays in any build.

mod arguments;
mod dispatch;

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

pub use arguments::Arguments;
pub(crate) use dispatch::{run_journalled, run_typed};

use crate::{ConfigSection, Cx, Module, Owner, Result, RingBuffer, Setup};

const KEPT_LINES: usize = 512;
const STOCK: [(&str, &str); 3] = [
    ("help", "lists the commands"),
    ("get [KEY]", "shows the configuration keys that contain KEY"),
    ("set KEY VALUE...", "changes a configuration key"),
];

type Run = Rc<RefCell<dyn FnMut(&mut dyn Any, &mut Cx, &mut Arguments) -> Result>>;
type Hear = Rc<RefCell<dyn FnMut(&mut dyn Any, &mut Cx) -> Result>>;

struct Handler {
    owner: Owner,
    usage: &'static str,
    help: &'static str,
    run: Run,
}

#[derive(Clone)]
struct Listener {
    owner: Owner,
    section: &'static str,
    hear: Hear,
}

/// One line of what the console said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Reply {
    /// The line.
    pub text: String,
    /// Whether it says why a command failed.
    pub is_error: bool,
}

/// The commands that modules offer, and their replies; from [`Cx::console`].
pub struct Console {
    handlers: Vec<Handler>,
    listeners: Vec<Listener>,
    typed: Vec<String>,
    replies: RingBuffer<Reply>,
}

crate::opaque_debug!(Console);

impl Console {
    pub(crate) fn new() -> Self {
        let replies = RingBuffer::new(KEPT_LINES);
        Self { handlers: Vec::new(), listeners: Vec::new(), typed: Vec::new(), replies }
    }

    /// Runs a line as if it were typed, once `begin_frame` is over. One that can change the
    /// simulation goes through the journal, and so waits for a tick.
    pub fn run(&mut self, line: impl Into<String>) {
        self.typed.push(line.into());
    }

    /// Answers a command.
    pub fn print(&mut self, text: impl Display) {
        self.reply(text, false);
    }

    /// Takes the oldest reply that nobody has taken; the latest 512 are kept.
    #[doc(hidden)]
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.replies.pop()
    }

    /// Each command's usage and help.
    pub fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        STOCK.into_iter().chain(self.handlers.iter().map(|handler| (handler.usage, handler.help)))
    }

    fn reply(&mut self, text: impl Display, is_error: bool) {
        for line in text.to_string().lines() {
            self.replies.push(Reply { text: line.into(), is_error });
        }
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.handlers.retain(|handler| handler.owner != owner);
        self.listeners.retain(|listener| listener.owner != owner);
    }

    pub(crate) fn registrations(&self) -> usize {
        self.handlers.len() + self.listeners.len()
    }
}

impl Cx {
    /// The console's commands.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The same, to run one or to answer.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }
}

/// # The console
impl<M: Module> Setup<'_, M> {
    /// Offers a console command until this module is deactivated. In a `usage` such as
    /// `"give ITEM [COUNT]"`, brackets mark what may be left out, and `...` any number of words.
    ///
    /// It runs before the hooks of the next tick, and is recorded; that of a presentation module
    /// runs at once, and is not. An error is shown in the console, and the game goes on.
    pub fn on_console(
        &mut self,
        usage: &'static str,
        help: &'static str,
        mut run: impl FnMut(&mut M, &mut Cx, &mut Arguments) -> Result + 'static,
    ) {
        let run = move |module: &mut dyn Any, cx: &mut Cx, words: &mut Arguments| {
            module.downcast_mut().map_or(Ok(()), |module| run(module, cx, words))
        };
        let handler = Handler { owner: self.owner(), usage, help, run: Rc::new(RefCell::new(run)) };
        self.console.handlers.push(handler);
    }

    /// Hears that the console's `set` changed a section, until this module is deactivated. An error
    /// refuses the change.
    pub fn on_config<T: ConfigSection>(
        &mut self,
        mut hear: impl FnMut(&mut M, &mut Cx, T) -> Result + 'static,
    ) {
        let hear = move |module: &mut dyn Any, cx: &mut Cx| {
            let section = cx.config()?;
            module.downcast_mut().map_or(Ok(()), |module| hear(module, cx, section))
        };
        let (owner, hear) = (self.owner(), Rc::new(RefCell::new(hear)));
        self.console.listeners.push(Listener { owner, section: T::NAME, hear });
    }
}
