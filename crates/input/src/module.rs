//! Puts the input into the loop.

use std::path::PathBuf;

use engine_core::{
    ConfigSection, Cx, Journal, Module, ModuleInfo, Owner, Pump, Result, Service, Stage, order,
};
use serde::{Deserialize, Serialize};

use crate::map::DEFAULT_DEAD_ZONE;
use crate::rebinding::checked_dead_zone;
use crate::saved::VERSION;
use crate::script::Playback;
use crate::state::Change;
use crate::{Input, Rebinding, Script};

const SETTINGS_PATH: &[&str] = &["gameEngine", "inputBindings"];

#[derive(Serialize, Deserialize)]
struct InputConfig {
    enabled: bool,
    dead_zone: f32,
    script: Option<PathBuf>,
}

impl Default for InputConfig {
    fn default() -> Self {
        Self { enabled: true, dead_zone: DEFAULT_DEAD_ZONE, script: None }
    }
}

impl ConfigSection for InputConfig {
    const NAME: &'static str = "input";
}

/// Provides [`Input`], passes it through the journal, plays `input.script` and keeps the
/// player's bindings in the settings.
#[derive(Debug, Default)]
pub struct InputModule {
    script: Option<Script>,
}

impl InputModule {
    /// Plays this script, whatever `input.script` says.
    pub fn with_script(script: Script) -> Self {
        Self { script: Some(script) }
    }

    fn save(&self, cx: &mut Cx) -> Result {
        if cx.input_mut().map.take_unsaved() {
            let saved = cx.input().saved_bindings().clone();
            cx.settings_mut().set(SETTINGS_PATH, &saved)?;
        }
        Ok(())
    }
}

impl Module for InputModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("input")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: InputConfig = cx.config()?;
        let mut input = Input::new();
        let dead_zone = checked_dead_zone(config.dead_zone);
        input.map.set_default_dead_zone(
            dead_zone.map_err(|e| engine_core::Error::from(e).context("input.dead_zone"))?,
        );
        if let Some(saved) = cx.settings_mut().get_versioned(SETTINGS_PATH, VERSION) {
            input.restore_bindings(saved)?;
        }
        input.map.take_unsaved();

        let script = match self.script.take() {
            Some(script) => Some(script),
            None => config.script.map(Script::open).transpose()?,
        };
        let playback = script.as_ref().filter(|_| config.enabled).map(Playback::new);
        input.ignores_devices = !config.enabled || playback.is_some();
        cx.provide(input)?;
        cx.add_child(FrameStart { playback });
        cx.add_pump(leave_frame_view);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (input, journal) = cx.services::<(&mut Input, &mut Journal)>()?;
        input.work_out_tick();
        input.changes.iter().for_each(|change| journal.admit(change));
        journal.entries::<Change>().for_each(|change| input.tick.apply(change));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().end_ticks();
        Ok(())
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        self.save(cx)
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.save(cx)
    }
}

/// Starts the input's frame, after the devices were polled and before anything reads it.
struct FrameStart {
    playback: Option<Playback>,
}

impl FrameStart {
    fn play(&mut self, cx: &mut Cx) -> Result {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        let Some(next) = playback.next_tick() else {
            cx.input_mut().ignores_devices = false;
            return Ok(());
        };
        let now = cx.time().steps();
        // A step with events gets a frame to itself. So whatever answers them between ticks, a
        // menu or a pause, does so after the same tick at every frame rate.
        if next > now {
            cx.time_mut().limit_steps(u32::try_from(next - now).unwrap_or(u32::MAX));
        } else if cx.time().steps_due() > 0 {
            cx.time_mut().limit_steps(1);
            playback.feed(now, cx.input_mut())?;
        }
        Ok(())
    }
}

impl Module for FrameStart {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("input.frame").order(order::INPUT)
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.play(cx)?;
        let paused = cx.time().is_paused();
        cx.input_mut().begin_frame(paused);
        Ok(())
    }
}

/// Switches to the journalled state once `begin_frame` is over, because the handlers of a tick's
/// commands run before any `fixed_update`, and must not see the frame's.
fn leave_frame_view(pump: &mut Pump) -> Result {
    if pump.stage() == Stage::BeginFrame {
        pump.input_mut().ticking = true;
    }
    Ok(())
}

impl Service for Input {
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        self.map.release(owner);
        if self.listener == Some(owner) && matches!(self.rebinding, Rebinding::Waiting { .. }) {
            self.stop_listening();
        }
    }

    fn registrations(&self) -> usize {
        self.map.registrations()
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the [`Input`] from a hook.
pub trait InputCx: sealed::Sealed {
    /// The input, to ask.
    fn input(&self) -> &Input;

    /// The input, to register actions, consume events and rebind.
    fn input_mut(&mut self) -> &mut Input;
}

impl InputCx for Cx {
    fn input(&self) -> &Input {
        self.stock()
    }

    fn input_mut(&mut self) -> &mut Input {
        self.stock_mut()
    }
}
