//! The error that hooks and handlers return.

use std::fmt;

type Boxed = Box<dyn std::error::Error + Send + Sync>;

/// The result of a hook, a handler or `main`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any error, with what was being done when it happened. `?` converts every standard error.
///
/// `Debug` prints the plain message too, since that is what a failing `main` shows.
pub struct Error(Box<Chain>);

struct Chain {
    cause: Boxed,
    /// Innermost first.
    context: Vec<String>,
}

impl Error {
    /// An error that is only a message.
    pub fn msg(message: impl fmt::Display) -> Self {
        Self(Box::new(Chain { cause: message.to_string().into(), context: Vec::new() }))
    }

    /// Says what was being done; it is printed before the cause.
    #[must_use]
    pub fn context(mut self, doing: impl fmt::Display) -> Self {
        self.0.context.push(doing.to_string());
        self
    }

    /// The original error, if it is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.downcast_ref()
    }

    pub(crate) fn downcast_mut<E: std::error::Error + 'static>(&mut self) -> Option<&mut E> {
        self.0.cause.downcast_mut()
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(cause: E) -> Self {
        Self(Box::new(Chain { cause: Box::new(cause), context: Vec::new() }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for doing in self.0.context.iter().rev() {
            write!(f, "{doing}: ")?;
        }
        let mut message = self.0.cause.to_string();
        for source in std::iter::successors(self.0.cause.source(), |error| error.source()) {
            // Many errors already quote their source.
            let text = source.to_string();
            if !message.contains(&text) {
                message = format!("{message}: {text}");
            }
        }
        f.write_str(&message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What can go wrong with modules, services and recordings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CoreError {
    /// No module provides a service that was asked for.
    #[error(
        "there is no service `{name}`; add the module that provides it, with a lower order \
         than its users. These exist: {existing}"
    )]
    #[non_exhaustive]
    MissingService {
        /// The service's type.
        name: String,
        /// The services that there are.
        existing: String,
    },
    /// Two modules provide one service.
    #[error("the service `{name}` is provided twice; add only one module that provides it")]
    #[non_exhaustive]
    DuplicateService {
        /// The service's type.
        name: String,
    },
    /// One call borrows a service twice.
    #[error("a service is named twice in `{names}`; borrow each once")]
    #[non_exhaustive]
    RepeatedBorrow {
        /// The types that were asked for.
        names: String,
    },
    /// Two siblings have one id.
    #[error(
        "two modules have the id `{id}`; give one another with `ModuleInfo::id`, or allow \
         several with `ModuleInfo::numbered`"
    )]
    #[non_exhaustive]
    DuplicateModule {
        /// The module's id.
        id: String,
    },
    /// Lifecycle requests keep causing more.
    #[error("modules keep changing each other's state and never settle; the last was `{id}`")]
    #[non_exhaustive]
    EndlessLifecycle {
        /// The module's id.
        id: String,
    },
    /// A command cannot be written to the journal, or read from it.
    #[error("the command `{name}` cannot go through the journal: {reason}")]
    #[non_exhaustive]
    Command {
        /// The command's name.
        name: &'static str,
        /// What is wrong.
        reason: String,
    },
    /// A job panicked.
    #[error("the job that makes `{name}` panicked")]
    #[non_exhaustive]
    JobPanicked {
        /// The name of its command.
        name: &'static str,
    },
    /// A recording cannot be written or read.
    #[error("{file}: {reason}")]
    #[non_exhaustive]
    Recording {
        /// Its path.
        file: String,
        /// What is wrong.
        reason: String,
    },
    /// A replay differs from its recording.
    #[error("the replay differs from its recording at tick {tick}: {detail}")]
    #[non_exhaustive]
    Diverged {
        /// The first tick that differs.
        tick: u64,
        /// What differs.
        detail: String,
    },
}

impl CoreError {
    /// For a module that finds by itself that a replay has left its recording.
    pub fn diverged(tick: u64, detail: impl Into<String>) -> Self {
        Self::Diverged { tick, detail: detail.into() }
    }
}

/// A type's name without its paths: `a::B<c::D>` becomes `B<D>`.
#[doc(hidden)]
pub fn short_type_name(name: &str) -> String {
    name.split_inclusive(['<', '>', ',', ' ', '(', ')', '[', ']', '&', ';'])
        .map(|piece| piece.rsplit("::").next().unwrap_or(piece))
        .collect()
}
