//! Audio in the loop.

use std::time::Duration;

use engine_core::{Cx, Module, ModuleInfo, Result};
use engine_events::Events;
use engine_resource::{Asset, Assets, Source};

use crate::control::buses::OPTIONS_VERSION;
use crate::{
    Audio, AudioConfig, DeviceOutput, Mixer, Music, Output, Play, SilentOutput, Sound, WavOutput,
};

const OPTIONS_PATH: &[&str] = &["gameEngine", "audioOptions"];
/// Volumes are saved once they have been still this long, so that a slider's drag is one save.
const SAVE_AFTER: Duration = Duration::from_millis(500);

type MakeOutput = Box<dyn FnOnce(Mixer) -> Result<Box<dyn Output>>>;

/// Provides [`Audio`], and sends its sound to the [`Output`] that the config section `audio` asks
/// for.
#[derive(Default)]
pub struct AudioModule {
    make_output: Option<MakeOutput>,
    output: Option<Box<dyn Output>>,
    /// How far the output has been advanced.
    time: Duration,
    seen_changes: u64,
    /// How long the changed volumes have been still.
    unsaved_for: Option<Duration>,
}

engine_core::opaque_debug!(AudioModule);

impl AudioModule {
    /// Uses an output of the game's own in place of the device, in a headless run too.
    pub fn with_output<O: Output>(make: impl FnOnce(Mixer) -> Result<O> + 'static) -> Self {
        let make: MakeOutput = Box::new(|mixer| Ok(Box::new(make(mixer)?)));
        Self { make_output: Some(make), ..Self::default() }
    }

    fn open(&mut self, cx: &Cx, config: &AudioConfig, mixer: Mixer) -> Result<Box<dyn Output>> {
        Ok(match (&config.wav, self.make_output.take()) {
            _ if !config.enabled => Box::new(SilentOutput::new(mixer)),
            (Some(path), _) => Box::new(WavOutput::create(path, mixer)?),
            (None, Some(make)) => make(mixer)?,
            (None, None) if cx.launch().is_headless() => Box::new(SilentOutput::new(mixer)),
            (None, None) => Box::new(DeviceOutput::start(mixer, config.buffer)?),
        })
    }

    fn save_options(&mut self, cx: &mut Cx, elapsed: Duration) -> Result {
        let changes = cx.stock::<Audio>().option_changes;
        if std::mem::replace(&mut self.seen_changes, changes) != changes {
            self.unsaved_for = Some(Duration::ZERO);
        }
        self.unsaved_for = self.unsaved_for.map(|time| time + elapsed);
        if self.unsaved_for.take_if(|time| *time >= SAVE_AFTER).is_some() {
            let options = cx.audio().options();
            cx.settings_mut().set(OPTIONS_PATH, &options)?;
        }
        Ok(())
    }
}

impl Module for AudioModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("audio")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config = cx.config::<AudioConfig>()?;
        let (mut audio, mixer) = Audio::new(&config)?;
        audio.seed_shuffle(cx.launch().seed());
        let saved = cx.settings_mut().get_versioned(OPTIONS_PATH, OPTIONS_VERSION);
        audio.restore_options(saved.unwrap_or_default());
        audio.update();
        self.time = cx.time().elapsed();
        self.output = Some(self.open(cx, &config, mixer)?);
        cx.provide(audio)
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        cx.audio().skipping = cx.time().seek_target().is_some();
        Ok(())
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        match cx.try_service::<Assets>() {
            Some(_) => {
                let (audio, assets) = cx.services::<(&mut Audio, &Assets)>()?;
                audio.update_with(Some(assets));
            }
            None => cx.audio().update(),
        }
        let now = cx.time().elapsed();
        let elapsed = now - std::mem::replace(&mut self.time, now);
        if let Some(output) = &mut self.output {
            output.advance(elapsed)?;
            cx.capabilities_mut().sound = output.is_audible();
        }
        self.save_options(cx, elapsed)
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        cx.audio().hush();
        cx.capabilities_mut().sound = false;
        let finished = self.output.take().map_or(Ok(()), |mut output| output.finish());
        self.save_options(cx, SAVE_AFTER).and(finished)
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Sound, from the context. Bindings end with the module that made them.
pub trait AudioCx: sealed::Sealed {
    /// Plays sounds and music.
    fn audio(&mut self) -> &mut Audio;

    /// Plays a sound on every event of this type: `cx.sound_on::<Explosion>(boom)`.
    fn sound_on<E: 'static>(&mut self, sound: impl Into<Play>);

    /// Plays what `choose` makes of each event: a [`Play`], or an `Option` of one.
    fn sound_on_with<E: 'static, P: Into<Option<Play>>>(
        &mut self,
        choose: impl FnMut(&E) -> P + 'static,
    );
}

impl AudioCx for Cx {
    fn audio(&mut self) -> &mut Audio {
        self.stock_mut()
    }

    fn sound_on<E: 'static>(&mut self, sound: impl Into<Play>) {
        let play = sound.into();
        self.sound_on_with(move |_: &E| play.clone());
    }

    fn sound_on_with<E: 'static, P: Into<Option<Play>>>(
        &mut self,
        mut choose: impl FnMut(&E) -> P + 'static,
    ) {
        self.stock_mut::<Events>().listen(move |cx: &mut Cx, event: &E| {
            if let Some(play) = choose(event).into() {
                cx.audio().play(play);
            }
            Ok(())
        });
    }
}

impl Asset for Sound {
    fn load(file: &mut Source) -> Result<Self> {
        Ok(Self::decode(&file.bytes()?, file.path())?)
    }
}

impl Asset for Music {
    fn load(file: &mut Source) -> Result<Self> {
        Ok(Self::decode(&file.bytes()?, file.path())?)
    }
}
