//! The overlay's own console commands. They run at once, and none is recorded.

use engine_core::prelude::*;

use crate::overlay::Overlay;
use crate::pages::Page;
use crate::transport::Control;

pub(crate) fn offer(cx: &mut Setup<Overlay>) {
    cx.on_console("pause", "stops the ticks, or lets them go on", |_, cx, _| {
        Control::Hold.apply(cx);
        Ok(())
    });
    cx.on_console("step [TICKS]", "runs one tick or more, and pauses", |_, cx, words| {
        let ticks = words.take_or(1)?;
        if Control::Step.is_possible(cx) {
            cx.time_mut().step(ticks);
        }
        Ok(())
    });
    cx.on_console("speed FACTOR", "slow motion below 1, fast forward above", |_, cx, words| {
        let speed = words.take()?;
        if !(0.001..=1000.0).contains(&speed) {
            return Err(Error::msg("the speed must be from 0.001 to 1000"));
        }
        cx.time_mut().set_speed(speed);
        Ok(())
    });
    cx.on_console("seek TICK", "moves a replay to a tick, or by +N or -N", |_, cx, words| {
        let is_relative = words.rest().starts_with(['+', '-']);
        let from = if is_relative { cx.tick() } else { 0 };
        cx.seek(from.saturating_add_signed(words.take()?))
    });
    cx.on_console("save FILE...", "writes the run so far as a replay", |_, cx, words| {
        let file = std::path::absolute(words.rest())?;
        if file.exists() {
            return Err(Error::msg(format!("{} exists; name another file", file.display())));
        }
        cx.save_replay(&file)?;
        cx.console_mut().print(format_args!("play it with --replay {}", file.display()));
        Ok(())
    });
    cx.on_console("inspect INDEX", "shows an entity", |overlay, cx, words| {
        let index = words.take()?;
        if !overlay.entities.select_index(cx, index) {
            return Err(Error::msg(format!("no entity has the index {index}")));
        }
        (overlay.open, overlay.page) = (true, Page::Entities);
        Ok(())
    });
    cx.on_console("clear", "empties the console", |overlay, _, _| {
        overlay.console.clear();
        Ok(())
    });
    cx.on_console("quit", "ends the game", |_, cx, _| {
        cx.quit();
        Ok(())
    });
}
