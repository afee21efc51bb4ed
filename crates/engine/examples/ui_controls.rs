//! Every stock control, in a window that also changes the theme and the text size.
//!
//! A screen is a function of its module's own fields: controls write to them, and say on the spot
//! what the player did. Try it with the mouse, the keyboard and a gamepad.

use engine::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Choices,
    Text,
    Look,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

const PAGES: [(Page, &str); 3] =
    [(Page::Choices, "Choices"), (Page::Text, "Text"), (Page::Look, "Look")];
const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

#[derive(Default)]
struct Controls {
    page: Page,
    difficulty: Difficulty,
    volume: u8,
    subtitles: bool,
    hints: bool,
    name: String,
    password: String,
    diary: String,
    sky: Color,
}

impl Module for Controls {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(self.sky);
    }
}

impl Controls {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        ui.window("Controls").width(560.0).show(|ui| {
            ui.tabs(&mut self.page, PAGES);
            match self.page {
                Page::Choices => self.choices(ui),
                Page::Text => self.text(ui),
                Page::Look => self.look(cx, ui)?,
            }
            ui.separator();
            ui.buttons(|ui| {
                ui.button("More").menu(|ui| {
                    if ui.item("Mute").enabled(self.volume > 0).clicked() {
                        self.volume = 0;
                    }
                    if ui.item("Clear the diary").danger().clicked() {
                        self.diary.clear();
                    }
                });
                if ui.button("Quit").primary().tooltip("Ends the example").clicked() {
                    cx.quit();
                }
            });
            Ok(())
        });
        ui.panel(Anchor::BottomEnd).show(|ui| {
            ui.row(|ui| {
                ui.prompt(Prompt::Accept, "Select");
                ui.prompt(Prompt::NextTab, "Next page");
            });
        });
        Ok(())
    }

    fn choices(&mut self, ui: &mut Ui) {
        ui.slider("Volume", &mut self.volume, 0..=100).caption(format_args!("{}%", self.volume));
        ui.progress("Loudness", f32::from(self.volume) / 100.0);
        ui.switch("Subtitles", &mut self.subtitles);
        ui.dropdown("Difficulty", &mut self.difficulty, DIFFICULTIES);
        ui.radios(&mut self.difficulty, DIFFICULTIES).horizontal();
        ui.toggle("Show hints", &mut self.hints).enabled(self.difficulty != Difficulty::Hard);
    }

    fn text(&mut self, ui: &mut Ui) {
        ui.field("Name", &mut self.name).placeholder("Your pilot").max_length(20);
        ui.field("Password", &mut self.password).password();
        ui.text_area("", &mut self.diary).placeholder("Dear diary");
        let name = Escaped(&self.name);
        ui.label(format_args!("Signed, [color=ui.accent][b]{name}[/b][/color]")).rich();
    }

    fn look(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let mut theme = cx.ui().theme_id();
        if ui.dropdown("Theme", &mut theme, cx.ui().themes()).changed() {
            let theme = theme.to_owned();
            cx.ui_mut().set_theme(&theme)?;
        }
        let mut size = cx.ui().text_size();
        ui.dropdown("Text size", &mut size, [(1.0, "100%"), (1.5, "150%"), (2.0, "200%")]);
        cx.ui_mut().set_text_size(size);
        let mut reduced = cx.ui().reduced_motion();
        ui.switch("Reduce motion", &mut reduced);
        cx.ui_mut().set_reduced_motion(reduced);
        ui.color_picker("Sky", &mut self.sky);
        Ok(())
    }
}

fn main() -> Result {
    App::new("Controls").run(Controls {
        volume: 70,
        sky: Color::hex(0x27415f),
        ..Controls::default()
    })
}
