//! What can go wrong.

/// An error of the interface, or of a test that drives it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UiError {
    /// No theme has this id.
    #[error("there is no theme `{id}`; the themes are {known}")]
    #[non_exhaustive]
    UnknownTheme {
        /// What was asked for.
        id: String,
        /// The ids that exist.
        known: String,
    },
    /// No control on the screen has this text.
    #[error("no control shows {text:?}; the screen shows {shown:?}")]
    #[non_exhaustive]
    NoControl {
        /// What was asked for.
        text: String,
        /// Every text that is there.
        shown: Vec<String>,
    },
    /// A player could not do to this control what the test asked.
    #[error("{text:?} {reason}")]
    #[non_exhaustive]
    Unusable {
        /// The control's text.
        text: String,
        /// Why not.
        reason: &'static str,
    },
}
