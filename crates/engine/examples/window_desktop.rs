//! A one-line notepad that sleeps between keys: text input with an input method, the clipboard,
//! dropped files, a cursor, and a window that asks before it closes.
use engine::prelude::*;

const COPY: Action = Action::new("copy");
const PASTE: Action = Action::new("paste");
const ERASE: Action = Action::new("erase");

#[derive(Default)]
struct Notepad {
    text: String,
    warned: bool,
}

fn field() -> Rect {
    Rect::from_center(vec2(960.0, 540.0), vec2(1600.0, 120.0))
}

impl Module for Notepad {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let input = cx.input_mut();
        input.register(COPY, "Copy").bind(Binding::symbol('c').ctrl());
        input.register(PASTE, "Paste").bind(Binding::symbol('v').ctrl());
        input.register(ERASE, "Erase").bind(Key::Backspace);
        let window = cx.window_mut();
        window.set_icon(&[255, 215, 0, 255].repeat(32 * 32), uvec2(32, 32))?;
        window.set_redraw_on_change(true);
        window.start_text_input(field());
        window.intercept_close(true);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        for event in cx.input().events() {
            match event {
                InputEvent::Text(character) => self.text.push(character),
                _ if cx.input().triggers(&event, ERASE) => _ = self.text.pop(),
                _ if cx.input().triggers(&event, PASTE) => self.text += &cx.window().clipboard(),
                _ => continue,
            }
            self.warned = false;
        }
        if cx.input().pressed(COPY) {
            cx.window_mut().set_clipboard(&self.text)?;
        }
        for file in cx.window().dropped_files() {
            self.text += &file.to_string_lossy();
        }
        let over_field = field().contains(cx.input().pointer());
        cx.window_mut().set_cursor(if over_field { Cursor::Text } else { Cursor::Arrow });
        if cx.window().close_requested() {
            if self.text.is_empty() || self.warned {
                cx.quit();
            }
            self.warned = true;
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x161a26));
        g.text("Type, paste, or drop a file", vec2(160.0, 380.0)).size(44.0);
        g.rect(field(), Color::hex(0x2c3550)).rounded(16.0);
        let line = format_args!("{}{}|", self.text, cx.input().composition().text());
        g.text(line, field().min + vec2(30.0, 22.0)).size(56.0);
        if self.warned {
            let warning = "Close the window again to lose this text";
            g.text(warning, vec2(160.0, 640.0)).size(44.0).color(Color::GOLD);
        }
    }
}

fn main() -> Result {
    App::new("Window desktop").run(Notepad::default())
}
