//! A controls screen: "press a key", conflicts and reset. The changes are still there after a
//! restart.
use engine::input::Rebinding;
use engine::prelude::*;

// The menu has actions of its own, so that no rebinding can lock the player out of it.
const MENU: InputContext = InputContext::new("menu");
const PREVIOUS: Action = Action::new("menu_previous");
const NEXT: Action = Action::new("menu_next");
const CHANGE: Action = Action::new("menu_change");
const RESET: Action = Action::new("menu_reset");

#[derive(Default)]
struct Controls {
    actions: Vec<Action>,
    row: usize,
    warning: String,
}

impl Module for Controls {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let input = cx.input_mut();
        input.register(Action::new("fire"), "Fire").bind(Key::Space).bind(PadButton::South);
        input.register(Action::new("save"), "Quick save").bind(Binding::symbol('s').ctrl());
        for (action, key, button) in [
            (PREVIOUS, Key::Up, PadButton::Up),
            (NEXT, Key::Down, PadButton::Down),
            (CHANGE, Key::Enter, PadButton::South),
            (RESET, Key::Backspace, PadButton::North),
        ] {
            input.register(action, action.name()).bind(key).bind(button).context(MENU).fixed();
        }
        input.push_context(MENU);
        self.actions = input.actions().filter(|a| a.is_rebindable()).map(|a| a.action()).collect();
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input_mut();
        let rows = self.actions.len();
        self.row += usize::from(input.consume_action(NEXT));
        self.row += usize::from(input.consume_action(PREVIOUS)) * (rows - 1);
        self.row %= rows;
        if input.consume_action(CHANGE) {
            let action = self.actions[self.row];
            input.listen(0, action, input.bindings(0, action).first().copied());
        }
        if input.consume_action(RESET) {
            input.reset_bindings();
            self.warning.clear();
        }
        if let Rebinding::Bound { binding, conflicts, .. } = input.rebinding() {
            let label = input.label(*binding);
            let also = conflicts.iter().map(|c| format!("{label} is also {}. ", c.action.name()));
            self.warning = also.collect();
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let input = cx.input();
        g.clear(Color::hex(0x161a26));
        let (change, reset) = (input.prompt(CHANGE), input.prompt(RESET));
        g.text(format_args!("{change} rebinds, {reset} resets"), vec2(160.0, 100.0)).size(56.0);
        for (row, info) in input.actions().filter(|info| info.is_rebindable()).enumerate() {
            let y = 240.0 + 100.0 * row as f32;
            if row == self.row {
                let bar = Rect::from_min_size(vec2(130.0, y - 14.0), vec2(1660.0, 84.0));
                g.rect(bar, Color::hex(0x2c3550)).rounded(16.0);
            }
            g.text(info.text(), vec2(160.0, y)).size(40.0).color(Color::GOLD);
            if row == self.row && matches!(input.rebinding(), Rebinding::Waiting { .. }) {
                g.text("Press a key, or Escape", vec2(480.0, y)).size(40.0);
                continue;
            }
            for (column, binding) in info.bindings(0).iter().enumerate() {
                g.text(input.label(*binding), vec2(480.0 + 330.0 * column as f32, y)).size(40.0);
            }
        }
        g.text(&self.warning, vec2(160.0, 900.0)).size(40.0).color(Color::hex(0xff7a6b));
    }
}

fn main() -> Result {
    App::new("Input rebinding").run(Controls::default())
}
