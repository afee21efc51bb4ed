//! Running the modules' screens, once a frame.

use engine_core::{Cx, Pump, Result, Stage};
use engine_i18n::{Direction, I18nCx};
use engine_input::Input;
use engine_platform::Window;
use engine_render::text::{Font, TextCx};
use engine_render::{RenderCx, Renderer};
use engine_resource::Assets;
use engine_sprite::Scaling;

use crate::metrics::{Metrics, SCREEN_POINTS};
use crate::node::Id;
use crate::settle::Walk;
use crate::{Interface, Ui, UiCx};

/// Runs the screens that have not run in this frame. The loop calls it again after modules came or
/// went, so a screen that a click opens is there in the same frame.
pub(crate) fn run(pump: &mut Pump) -> Result {
    if pump.stage() != Stage::Update {
        return Ok(());
    }
    let Some(mut ui) = pump.ui_mut().ui.take() else { return Ok(()) };
    let result = run_screens(pump, &mut ui);
    pump.ui_mut().put_back(ui);
    result
}

fn run_screens(pump: &mut Pump, ui: &mut Ui) -> Result {
    let frame = Some(pump.time().frames());
    let before = pump.ui().generation;
    if pump.ui().frame != frame {
        pump.ui_mut().frame = frame;
        follow_surroundings(pump, ui);
        // First, so that a field hears of its keys in this frame.
        let root = pump.ui().keyboard_root;
        ui.begin_screen(root, None);
        ui.show_keyboard(pump.i18n());
        let restyle = pump.ui().generation != before;
        absorb(pump, ui, root, restyle)?;
    }
    for index in 0..pump.ui().screens.len() {
        let module = pump.ui().screens[index].owner.module();
        let shown = pump.is_shown(module);
        let interface = pump.ui_mut();
        let (generation, screen) = (interface.generation, &mut interface.screens[index]);
        let (owner, root) = (screen.owner, *screen.root.get_or_insert_with(|| ui.add_screen()));
        if !shown {
            ui.hide_screen(root);
            continue;
        }
        let restyle = std::mem::replace(&mut screen.generation, generation) != generation;
        if let Some(mut show) = screen.show.take_if(|_| screen.ran != frame) {
            screen.ran = frame;
            ui.begin_screen(root, Some(module));
            let result = pump.enter_named(owner, "its screen", |module, cx| {
                show(module, cx, ui).and(ui.take_failure())
            });
            pump.ui_mut().screens[index].show = Some(show);
            result?;
            if ui.closing {
                pump.unload(module);
            }
        } else if !restyle && !ui.is_off_screen(root) {
            continue;
        }
        absorb(pump, ui, root, restyle)?;
    }
    ui.stack_opened(pump);
    ui.arrange(pump.typesetter());
    Ok(())
}

fn absorb(cx: &mut Cx, ui: &mut Ui, root: Id, restyle: bool) -> Result {
    let (renderer, input) = cx.services::<(&mut Renderer, &Input)>()?;
    ui.absorb(root, &mut Walk { typesetter: renderer.typesetter(), input, restyle });
    Ok(())
}

/// Takes in the theme, the options, the language and the size of the screen.
fn follow_surroundings(cx: &mut Cx, ui: &mut Ui) {
    if let Some(Ok((interface, assets))) =
        cx.try_service::<Assets>().is_some().then(|| cx.services::<(&mut Interface, &Assets)>())
    {
        interface.reload(assets);
    }
    if ui.theme != *cx.ui().theme() || cx.ui().generation == 0 {
        ui.theme = cx.ui().theme().clone();
        ui.revision += 1;
        let colors = ui.theme.colors;
        let named = [
            ("ui.accent", colors.accent),
            ("ui.muted", colors.muted),
            ("ui.danger", colors.danger),
            ("ui.warning", colors.warning),
            ("ui.success", colors.success),
        ];
        named.into_iter().for_each(|(name, color)| cx.typesetter().set_color(name, color));
    }
    ui.reduced_motion = cx.ui().reduced_motion();
    let mut metrics = Metrics::new(&ui.theme);
    let (fit, window) = (cx.renderer().fit(), cx.try_service::<Window>());
    let unit = match cx.ui().fixed_size {
        true => window.map_or(1.0, Window::display_scale) / fit.scale(),
        false => fit.reference().min_element() as f32 / SCREEN_POINTS,
    };
    metrics.unit = unit * window.map_or(1.0, |window| window.options().ui_scale());
    (metrics.origin, metrics.screen) = (fit.visible().min, fit.visible().size() / metrics.unit);
    if fit.is_empty() {
        let old = ui.metrics;
        (metrics.unit, metrics.origin, metrics.screen) = (old.unit, old.origin, old.screen);
    }
    if metrics.font.is_none() && fit.scaling() == Scaling::PixelPerfect {
        // The default there is a bitmap font, which suits the canvas and not the overlay.
        metrics.font = Font::SANS;
    }
    metrics.text_scale = cx.ui().text_size();
    metrics.mirrored = cx.i18n().language().direction() == Direction::RightToLeft;
    metrics.text_revision = cx.typesetter().revision();
    if std::mem::replace(&mut ui.metrics, metrics) != metrics || cx.ui().generation == 0 {
        cx.ui_mut().generation += 1;
    }
}
