//! What can go wrong on the bus.

/// A fault in how events are fired or declared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EventsError {
    #[error(
        "handlers keep firing `{event}` and never finish; let one of them stop, or wait a tick \
         with `fire_after`"
    )]
    #[non_exhaustive]
    Endless { event: String },
    #[error("the commands `{first}` and `{second}` share the name \"{name}\"; rename one")]
    #[non_exhaustive]
    CommandName { name: &'static str, first: String, second: String },
}
