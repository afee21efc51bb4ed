//! What can go wrong on the bus.

/// A fault in how events are fired or declared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EventsError {
    /// Handlers keep firing events within one stage.
    #[error(
        "handlers keep firing `{event}` and never finish; let one of them stop, or wait a tick \
         with `fire_after`"
    )]
    #[non_exhaustive]
    Endless {
        /// The event's type.
        event: String,
    },
    /// Two types of command have one name.
    #[error("the commands `{first}` and `{second}` share the name \"{name}\"; rename one")]
    #[non_exhaustive]
    CommandName {
        /// The name that they share.
        name: &'static str,
        /// One type.
        first: String,
        /// The other.
        second: String,
    },
}
