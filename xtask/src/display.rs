//! Finding a display, or making one.

// Depending on the tests' crate would make `xtask` wait for that crate's dependencies.
#[path = "../testing/src/xvfb.rs"]
mod xvfb;

pub(crate) use xvfb::Xvfb;

use crate::Result;

pub(crate) fn exists() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub(crate) fn start() -> Result<Xvfb> {
    Ok(Xvfb::start(1920, 1080, None)?)
}
