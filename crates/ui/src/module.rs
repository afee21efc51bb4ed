//! The interface in the game loop.

use std::time::Duration;

use engine_audio::{Audio, Bus, Play};
use engine_core::{
    Canvas, ConfigSection, Cx, Error, Module, ModuleId, ModuleInfo, Result, Setup, Time, order,
};
use engine_input::{Input, InputContext, InputCx};
use engine_platform::{Cursor, Window};
use engine_render::{Draw, Renderer};
use engine_resource::{Assets, ResourceCx};
use engine_spatial::Rect;
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

use crate::interface::{OPTIONS_VERSION, Options, Screen};
use crate::node::Kind;
use crate::screens::texts::{self, ControlNames};
use crate::tree::Cue;
use crate::{Interface, Theme, Ui, pass};

const SETTINGS_PATH: &[&str] = &["gameEngine", "uiOptions"];
const THEMES_FOLDER: &str = "themes";
/// Masks the game's actions while a modal is open.
const MODAL: InputContext = InputContext::new("ui.modal");
/// Above what a game draws on the overlay at ordinary layers.
const LAYER: i32 = 1_000_000;

#[derive(Serialize, Deserialize)]
struct UiConfig {
    /// Off, no screen runs.
    enabled: bool,
    theme: String,
    text_size: f32,
    reduced_motion: bool,
    /// A point is a unit of the desktop, whatever the window's size.
    fixed_size: bool,
}

impl Default for UiConfig {
    fn default() -> Self {
        let theme = "dark".to_owned();
        Self { enabled: true, theme, text_size: 1.0, reduced_motion: false, fixed_size: false }
    }
}

impl ConfigSection for UiConfig {
    const NAME: &'static str = "ui";
}

/// Provides the [`Interface`], and runs and draws the modules' screens. Add it after the input, the
/// renderer and any translations; it uses resources, the window and audio where they exist.
#[derive(Debug, Default)]
pub struct UiModule {
    control_names: ControlNames,
}

impl UiModule {
    fn load_themes(cx: &mut Cx, interface: &mut Interface) -> Result {
        let Some(assets) = cx.try_service::<Assets>() else { return Ok(()) };
        for file in assets.resources().list(THEMES_FOLDER).unwrap_or_default() {
            let name = file.name().to_lowercase();
            if !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml")) {
                let handle = cx.load_now::<Theme>(file.path())?;
                if let Some(theme) = cx.assets().get(handle) {
                    interface.add_theme(file.path(), handle, theme.clone());
                }
            }
        }
        Ok(())
    }

    fn restore(&mut self, cx: &mut Cx, interface: &mut Interface) {
        let saved: Options =
            cx.settings_mut().get_versioned(SETTINGS_PATH, OPTIONS_VERSION).unwrap_or_default();
        if let Some(Err(error)) = saved.theme.as_ref().map(|id| interface.set_theme(id)) {
            tracing::warn!("using the default theme: {error}");
        }
        saved.text_size.inspect(|&size| interface.set_text_size(size));
        saved.reduced_motion.inspect(|&reduced| interface.set_reduced_motion(reduced));
        (interface.options, interface.unsaved) = (saved, false);
    }

    fn save(&self, cx: &mut Cx) -> Result {
        if std::mem::take(&mut cx.ui_mut().unsaved) {
            let options = Options { version: OPTIONS_VERSION, ..cx.ui().options.clone() };
            cx.settings_mut().set(SETTINGS_PATH, &options)?;
        }
        Ok(())
    }
}

impl Module for UiModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("ui").presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: UiConfig = cx.config()?;
        cx.service::<Input>()?;
        cx.service::<Renderer>()?;
        texts::install(cx)?;
        self.control_names.follow(cx)?;
        let mut interface = Interface::new()?;
        Self::load_themes(cx, &mut interface)?;
        if let Err(error) = interface.set_theme(&config.theme) {
            // With no data at all, it helps more to hear where that was sought.
            let files = cx.try_service::<Assets>().map(Assets::resources);
            let absent = files.filter(|files| files.layers().count() == 0).and_then(|files| {
                files.read(format!("{THEMES_FOLDER}/{}.yaml", config.theme).as_str()).err()
            });
            return Err(absent.map_or_else(|| Error::from(error), Error::from).context("ui.theme"));
        }
        if !(Interface::MIN_TEXT_SIZE..=Interface::MAX_TEXT_SIZE).contains(&config.text_size) {
            let size = config.text_size;
            return Err(Error::msg(format!("ui.text_size is {size}, but must be from 1 to 2")));
        }
        interface.set_text_size(config.text_size);
        interface.set_reduced_motion(config.reduced_motion);
        interface.fixed_size = config.fixed_size;
        self.restore(cx, &mut interface);
        cx.provide(interface)?;
        if config.enabled {
            cx.add_child(Listener::default());
            cx.add_child(Overlay::default());
            cx.add_pump(pass::run);
        }
        Ok(())
    }

    /// Keeps a script in step with the screen. This runs before the input plays the script.
    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.control_names.follow(cx)?;
        let Some(ui) = &mut cx.ui_mut().ui else { return Ok(()) };
        let (stirred, repeats) = (std::mem::take(&mut ui.stirred), ui.pad.is_held());
        if is_playing_script(cx) {
            // What the player did may take a second frame to show. At a high frame rate one comes
            // before the next tick anyway, so make room for it at every rate.
            if stirred {
                cx.time_mut().limit_steps(0);
            } else if repeats {
                cx.time_mut().limit_steps(1);
            }
        }
        Ok(())
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        self.save(cx)
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        self.save(cx)
    }
}

fn is_playing_script(cx: &mut Cx) -> bool {
    cx.launch().is_scripted() && !cx.input_mut().feed().accepts_devices()
}

/// Takes the interface's events before the game sees them.
#[derive(Default)]
struct Listener {
    masking: bool,
}

impl Listener {
    fn mask(&mut self, cx: &mut Cx, modal: bool) {
        match (std::mem::replace(&mut self.masking, modal), modal) {
            (false, true) => cx.input_mut().push_context(MODAL),
            (true, false) => cx.input_mut().pop_context(MODAL),
            _ => {}
        }
    }
}

impl Module for Listener {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("ui.input").order(order::INPUT + 1).presentation()
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let Some(mut ui) = cx.ui_mut().ui.take() else { return Ok(()) };
        // A script's clock is its steps, so that a held button repeats at the same ticks.
        let (time, scripted) = (cx.time(), cx.launch().is_scripted());
        let repeats = !scripted || time.steps_due() > 0;
        ui.now = match scripted {
            true => time.steps() as f64 / f64::from(Time::RATE),
            false => time.elapsed().as_secs_f64(),
        };
        if let Some(window) = cx.try_service::<Window>().filter(|_| ui.wants_clipboard(cx.input()))
        {
            ui.clipboard = window.clipboard();
        }
        self.mask(cx, ui.is_modal());
        ui.pointer.delivered = None;
        if let Ok((input, renderer)) = cx.services::<(&mut Input, &mut Renderer)>() {
            input.consume_with(|input, event| ui.handle(*event, input, renderer.typesetter()));
        }
        if repeats {
            ui.repeat();
        }
        if std::mem::take(&mut ui.copied)
            && let Some(window) = cx.try_service_mut::<Window>()
            && let Err(error) = window.set_clipboard(&ui.clipboard)
        {
            tracing::warn!("could not copy: {error}");
        }
        cx.ui_mut().put_back(ui);
        Ok(())
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        self.mask(cx, cx.ui().is_modal());
        Ok(())
    }
}

/// Draws the interface, and tells the window and the speakers about it.
#[derive(Default)]
struct Overlay {
    caret: Option<Rect>,
    text_cursor: bool,
    revision: u64,
}

impl Overlay {
    fn serve_window(&mut self, ui: &Ui, wait: Option<f64>, window: &mut Window) {
        let caret = ui.caret_area();
        if std::mem::replace(&mut self.caret, caret) != caret {
            match caret {
                Some(caret) => window.start_text_input(caret),
                None => window.stop_text_input(),
            }
        }
        let over = ui.pointer.over.map(|id| &ui.nodes[id]);
        let on_text = over.is_some_and(|node| node.kind == Kind::Field && node.enabled);
        if std::mem::replace(&mut self.text_cursor, on_text) != on_text {
            if on_text { window.set_cursor(Cursor::Text) } else { window.reset_cursor() }
        }
        if std::mem::replace(&mut self.revision, ui.revision) != ui.revision || ui.pad.is_held() {
            window.request_redraw();
        }
        wait.inspect(|&seconds| window.request_redraw_in(Duration::from_secs_f64(seconds)));
    }
}

impl Module for Overlay {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("ui.overlay").order(order::OVERLAY).presentation()
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(ui) = &cx.ui().ui else { return };
        g.set_overlay(true);
        g.set_layer(LAYER);
        let (scale, corner) = (Vec2::splat(ui.metrics.unit), ui.metrics.origin);
        g.transform(Affine2::from_scale_angle_translation(scale, 0.0, corner));
        g.cached((), ui.revision, Vec2::ZERO, |g| ui.paint(g));
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        let Some(mut ui) = cx.ui_mut().ui.take() else { return Ok(()) };
        let sounds = &ui.theme.sounds;
        let sound = ui.cue.take().map(|cue| match cue {
            Cue::Focus => sounds.focus,
            Cue::Click => sounds.click,
            Cue::Change => sounds.change,
            Cue::Back => sounds.back,
        });
        if let Some(sound) = sound.filter(|sound| !sound.is_none())
            && let Some(audio) = cx.try_service_mut::<Audio>()
        {
            // Not on the effects bus, which a pause holds.
            audio.play(Play::new(sound).bus(Bus::MASTER));
        }
        let wait = ui.animate(cx.dt());
        if let Some(window) = cx.try_service_mut::<Window>() {
            self.serve_window(&ui, wait, window);
        }
        cx.ui_mut().put_back(ui);
        Ok(())
    }
}

/// A module that is nothing but a screen.
struct Closure<F>(F);

impl<F: FnMut(&mut Cx, &mut Ui) -> Result + 'static> Module for Closure<F> {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id("screen").numbered().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|screen, cx, ui| screen.0(cx, ui));
        Ok(())
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
    impl<M> Sealed for engine_core::Setup<'_, M> {}
}

/// The interface, from the context.
pub trait UiCx: sealed::Sealed {
    /// The interface, to ask.
    fn ui(&self) -> &Interface;

    /// The interface, to change its theme and options.
    fn ui_mut(&mut self) -> &mut Interface;

    /// Adds a sub-module that is nothing but this screen.
    fn open_ui(&mut self, show: impl FnMut(&mut Cx, &mut Ui) -> Result + 'static) -> ModuleId;
}

impl UiCx for Cx {
    fn ui(&self) -> &Interface {
        self.stock()
    }

    fn ui_mut(&mut self) -> &mut Interface {
        self.stock_mut()
    }

    fn open_ui(&mut self, show: impl FnMut(&mut Cx, &mut Ui) -> Result + 'static) -> ModuleId {
        self.add_child(Closure(show))
    }
}

/// Giving a module a screen, in `activate`.
pub trait UiSetup<M>: sealed::Sealed {
    /// Calls `show` once a frame, after `update`, while the module is shown; also when the game
    /// is paused. The controls go when the module is deactivated.
    ///
    /// It runs outside the simulation: hand choices to that by `cx.submit`.
    fn add_ui(&mut self, show: impl FnMut(&mut M, &mut Cx, &mut Ui) -> Result + 'static);
}

impl<M: Module> UiSetup<M> for Setup<'_, M> {
    fn add_ui(&mut self, mut show: impl FnMut(&mut M, &mut Cx, &mut Ui) -> Result + 'static) {
        let owner = self.owner();
        self.ui_mut().screens.push(Screen {
            owner,
            show: Some(Box::new(move |module, cx, ui| {
                module.downcast_mut().map_or(Ok(()), |module| show(module, cx, ui))
            })),
            root: None,
            ran: None,
            generation: 0,
        });
    }
}
