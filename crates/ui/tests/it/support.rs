use std::ops::{Deref, DerefMut};

use engine_core::{Cx, Launch, Module, ModuleInfo, Result, Runtime, Setup};
use engine_input::{Feed, InputCx};
use engine_ui::prelude::*;
use tempfile::TempDir;

type Show<S> = fn(&mut S, &mut Cx, &mut Ui);

pub(crate) struct Screen<S> {
    pub(crate) state: S,
    pub(crate) show: Show<S>,
}

impl<S: 'static> Module for Screen<S> {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|screen, cx, ui| {
            (screen.show)(&mut screen.state, cx, ui);
            Ok(())
        });
        Ok(())
    }
}

/// A data folder with English and Arabic.
pub(crate) fn data() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("i18n")).unwrap();
    std::fs::write(dir.path().join("i18n/en.yaml"), "play: Play\nquit: Quit\n").unwrap();
    std::fs::write(dir.path().join("i18n/ar.yaml"), "play: العب\nquit: خروج\n").unwrap();
    dir
}

/// The subsystems, not started yet. Nothing is drawn unless `render.enabled` is set.
pub(crate) fn runtime(launch: Launch, data: &TempDir, settings: &[(&str, &str)]) -> Runtime {
    let defaults = [
        ("resource.dir", data.path().to_str().unwrap()),
        ("storage.enabled", "false"),
        ("audio.enabled", "false"),
        ("render.enabled", "false"),
        ("i18n.language", "en"),
    ];
    let launch =
        defaults.iter().chain(settings).fold(launch, |it, (key, value)| it.set(key, value));
    let mut runtime = Runtime::new(launch.headless(true));
    runtime.add(engine_events::EventsModule::default());
    runtime.add(engine_storage::StorageModule::default());
    runtime.add(engine_resource::ResourceModule::default());
    runtime.add(engine_input::InputModule::default());
    runtime.add(engine_i18n::I18nModule::default());
    runtime.add(engine_platform::PlatformModule::default());
    runtime.add(engine_audio::AudioModule::default());
    runtime.add(engine_render::RenderModule::default());
    runtime.add(engine_ui::UiModule::default());
    runtime
}

pub(crate) struct Game<S> {
    runtime: Runtime,
    state: std::marker::PhantomData<S>,
    _data: TempDir,
}

impl<S: 'static> Game<S> {
    pub(crate) fn new(state: S, show: Show<S>) -> Self {
        Self::with(&[], state, show)
    }

    pub(crate) fn with(settings: &[(&str, &str)], state: S, show: Show<S>) -> Self {
        Self::in_folder(data(), settings, state, show)
    }

    pub(crate) fn in_folder(
        data: TempDir,
        settings: &[(&str, &str)],
        state: S,
        show: Show<S>,
    ) -> Self {
        let mut runtime = runtime(Launch::new("test"), &data, settings);
        runtime.add(Screen { state, show });
        runtime.settle().unwrap();
        Self { runtime, state: std::marker::PhantomData, _data: data }
    }

    pub(crate) fn state(&mut self) -> &mut S {
        &mut self.runtime.module_mut::<Screen<S>>().unwrap().state
    }

    pub(crate) fn feed(&mut self) -> Feed<'_> {
        self.runtime.cx_mut().input_mut().feed()
    }

    pub(crate) fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.runtime.step().unwrap());
    }

    pub(crate) fn rect(&self, text: &str) -> engine_spatial::Rect {
        self.control(text).unwrap().rect
    }

    /// Taps, and gives the name of what has the focus then.
    pub(crate) fn go(&mut self, signal: impl Into<engine_input::Signal>) -> String {
        self.tap(signal).unwrap();
        self.focused().unwrap_or_default()
    }
}

impl<S> Deref for Game<S> {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}

impl<S> DerefMut for Game<S> {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }
}
