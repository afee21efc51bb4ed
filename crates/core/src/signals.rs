//! Ending in order on Ctrl+C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::{Cx, Module, ModuleInfo, Result};

/// Turns Ctrl+C, SIGTERM and a closed terminal into an orderly shut-down.
/// A second Ctrl+C or SIGTERM ends the process at once.
///
/// Signals belong to the whole process, so only a program's main runtime should have this.
#[derive(Default)]
pub struct SignalsModule(Arc<AtomicBool>);

crate::opaque_debug!(SignalsModule);

impl Module for SignalsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("signals")
    }

    fn load(&mut self, _: &mut Cx) -> Result {
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, self.0.clone())?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, self.0.clone())?;
            signal_hook::flag::register(signal, self.0.clone())?;
        }
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        if self.0.load(Ordering::Relaxed) {
            cx.quit();
        }
        Ok(())
    }
}
