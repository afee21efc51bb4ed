//! One screen with every control, in each theme, direction, text size and reference size.
//! `UI_PICTURES=folder` saves what it looks like.

use engine_core::{Color, Cx};
use engine_input::{Key, PadButton};
use engine_render::RenderCx;
use engine_ui::UiProblemKind;
use engine_ui::prelude::*;

use crate::support::Game;

pub(crate) struct Gallery {
    arabic: bool,
    tab: u8,
    on: bool,
    volume: f32,
    level: u8,
    name: String,
    notes: String,
    color: Color,
    ship: Option<usize>,
}

impl Gallery {
    pub(crate) fn new(arabic: bool) -> Self {
        let (name, notes) =
            (if arabic { "نجمة الصباح" } else { "Morning Star" }.into(), String::new());
        let (color, ship) = (Color::hex(0xe0603a), Some(1));
        Self { arabic, tab: 0, on: true, volume: 0.7, level: 1, name, notes, color, ship }
    }

    pub(crate) fn show(&mut self, _: &mut Cx, ui: &mut Ui) {
        let arabic = self.arabic;
        let t =
            move |english: &'static str, other: &'static str| if arabic { other } else { english };
        let levels = [(0, t("Easy", "سهل")), (1, t("Normal", "عادي")), (2, t("Hard", "صعب"))];
        ui.panel(Anchor::BottomEnd).show(|ui| {
            ui.row(|ui| {
                ui.prompt(Prompt::Accept, t("Select", "اختيار"));
                ui.prompt(Prompt::Back, t("Back", "رجوع"));
            });
        });
        ui.window(t("Fleet", "الأسطول")).anchor(Anchor::TopEnd).closable().show(|ui| {
            let names = [t("Aurora", "الشفق"), t("Bastion", "الحصن"), t("Comet", "المذنب")];
            let table =
                ui.table(&mut self.ship, 40).column(t("Ship", "السفينة"), |i| names[i % 3]);
            table
                .column(t("Hull", "الهيكل"), |i| 100 + i * 37)
                .align_end()
                .sorted_by(1, false)
                .show()
                .rows(5);
            ui.progress(t("Repairs", "الإصلاح"), 0.4).caption("40%");
            ui.card(|ui| {
                ui.heading(t("Orders", "الأوامر"));
                ui.label(t(
                    "Hold the [color=ui.accent]gate[/color] until [b]dawn[/b].",
                    "احمِ [color=ui.accent]البوابة[/color] حتى الفجر.",
                ))
                .rich();
                ui.note(t("Sent two days ago", "أُرسلت قبل يومين"));
            });
            ui.text_area("", &mut self.notes).rows(2).placeholder(t("Notes", "ملاحظات"));
        });
        ui.window(t("Options", "الخيارات")).anchor(Anchor::TopStart).width(560.0).show(|ui| {
            ui.tabs(
                &mut self.tab,
                [(0, t("Game", "اللعبة")), (1, t("Video", "الصورة")), (2, t("Audio", "الصوت"))],
            );
            let percent = (self.volume * 100.0).round();
            ui.slider(t("Volume", "مستوى الصوت"), &mut self.volume, 0.0..=1.0)
                .caption(format_args!("{percent}%"));
            ui.switch(t("Subtitles", "الترجمة"), &mut self.on);
            ui.switch(t("Camera shake", "اهتزاز الكاميرا"), &mut false);
            ui.dropdown(t("Difficulty", "الصعوبة"), &mut self.level, levels);
            ui.field(t("Name", "الاسم"), &mut self.name);
            ui.color_picker(t("Colour", "اللون"), &mut self.color);
            ui.separator();
            ui.radios(&mut self.level, levels).horizontal();
            ui.toggle(t("Show hints", "إظهار التلميحات"), &mut self.on);
            ui.buttons(|ui| {
                ui.button(t("Delete", "حذف")).danger();
                ui.button(t("Reset", "إعادة")).enabled(false);
                ui.button(t("Cancel", "إلغاء"))
                    .tooltip(t("Keeps the old options", "يبقي الخيارات"));
                ui.button(t("Apply", "تطبيق")).primary();
            });
        });
    }
}

fn picture<S: 'static>(game: &mut Game<S>, name: &str) {
    if let Some(folder) = std::env::var_os("UI_PICTURES") {
        game.frames(40);
        let path = std::path::Path::new(&folder).join(name).with_extension("png");
        game.cx_mut().renderer_mut().screenshot().unwrap().save_png(path).unwrap();
    }
}

fn drawn<'a>(settings: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    [("render.enabled", "true"), ("window.size", "[1280, 800]")]
        .iter()
        .chain(settings)
        .copied()
        .collect()
}

#[test]
fn every_control_fits_in_each_theme_direction_and_text_size() {
    for (theme, language, size) in [
        ("dark", "en", "1"),
        ("light", "en", "1"),
        ("high_contrast", "en", "1"),
        ("dark", "ar", "1"),
        ("dark", "en", "2"),
        ("light", "ar", "2"),
    ] {
        let settings =
            drawn(&[("ui.theme", theme), ("i18n.language", language), ("ui.text_size", size)]);
        let mut game = Game::with(&settings, Gallery::new(language == "ar"), Gallery::show);
        game.tap(Key::Down).unwrap();
        picture(&mut game, &format!("{theme}-{language}-{size}"));
        assert_eq!(game.problems(), [], "{theme} {language} {size}");
    }
}

#[test]
fn popups_and_the_on_screen_keyboard_fit() {
    for size in ["1", "2"] {
        let mut game =
            Game::with(&drawn(&[("ui.text_size", size)]), Gallery::new(false), Gallery::show);
        for opener in ["Difficulty", "Colour", "Name"] {
            game.navigate_to(opener).unwrap();
            game.tap(PadButton::South).unwrap();
            picture(&mut game, &format!("{opener}-{size}"));
            assert_eq!(game.problems(), [], "{opener} {size}");
            game.tap(PadButton::East).unwrap();
        }
    }
}

#[test]
fn a_screen_is_the_same_picture_at_any_reference_size() {
    let shot = |width, height, scaling| {
        let settings =
            [("render.width", width), ("render.height", height), ("render.scaling", scaling)];
        let settings = [drawn(&settings), vec![("ui.reduced_motion", "true")]].concat();
        let mut game = Game::with(&settings, (), |(), _, ui| {
            ui.menu("Starfall").show(|ui| {
                ui.button("Play").primary();
                ui.button("Options");
                ui.button("Quit");
            });
        });
        picture(&mut game, &format!("menu-{width}"));
        game.cx_mut().renderer_mut().screenshot().unwrap()
    };
    let large = shot("1920", "1080", "fit");
    assert!(large.pixels().chunks(4).any(|pixel| pixel[2] > 250 && pixel[0] < 160));
    for small in [shot("480", "270", "fit"), shot("320", "180", "pixel_perfect")] {
        let differing =
            large.pixels().iter().zip(small.pixels()).filter(|(a, b)| a.abs_diff(**b) > 8);
        assert!(differing.count() < 2000);
    }
}

#[test]
fn each_kind_of_problem_is_found() {
    let mut game = Game::new((), |(), _, ui| {
        ui.panel(Anchor::Top).passive().show(|ui| {
            ui.button("Ghost");
        });
        ui.window("Faults").show(|ui| {
            ui.label("Tiny").size(8.0);
            ui.label("\u{10fffd}");
            ui.button("Unabbreviated").width(60.0);
            ui.label("Far too many words for one line").width(90.0).height(20.0);
            ui.label("Cut short on purpose, so no fault").width(90.0).truncate();
        });
        ui.panel(Anchor::Bottom).show(|ui| {
            ui.row(|ui| {
                ui.slider("", &mut 0.5, 0.0..=1.0);
                ui.button("Behind the slider");
            });
        });
    });
    let problems = game.problems();
    let found: Vec<_> = problems.iter().map(|it| (it.kind, it.text.as_str())).collect();
    assert_eq!(
        found,
        [
            (UiProblemKind::Unreachable, "Ghost"),
            (UiProblemKind::Unreachable, "Behind the slider"),
            (UiProblemKind::TooSmall, "Tiny"),
            (UiProblemKind::MissingGlyphs, "\u{10fffd}"),
            (UiProblemKind::Clipped, "Unabbreviated"),
            (UiProblemKind::Clipped, "Far too many words for one line"),
        ]
    );
}
