//! The on-screen keyboard, for gamepads.

use engine_i18n::Translations;
use unicode_segmentation::UnicodeSegmentation;

use crate::editor::Editor;
use crate::node::Id;
use crate::{Anchor, Ui};

/// The end of a long text that the keyboard shows, in graphemes.
const PREVIEW: usize = 36;

struct Page {
    name: &'static str,
    /// The languages that open on it, and get it at all; none for a page that all get.
    languages: &'static [&'static str],
    columns: u16,
    keys: &'static str,
}

const PAGES: [Page; 6] = [
    Page {
        name: "abc",
        languages: &[],
        columns: 10,
        keys: "1234567890qwertyuiopasdfghjkl:zxcvbnm,.-",
    },
    Page {
        name: "àé?!",
        languages: &[],
        columns: 12,
        keys: "!?'\"()/@#&_+=*%;<>[]$€ßœàáâäãåæçèéêëìíîïñòóôöõøùúûüýłšžč",
    },
    Page {
        name: "абв",
        languages: &["ru", "uk", "be", "bg"],
        columns: 12,
        keys: "йцукенгшщзхъфывапролджэёячсмитьбюіїє",
    },
    Page {
        name: "أبج",
        languages: &["ar"],
        columns: 12,
        keys: "ضصثقفغعهخحجدشسيبلاتنمكطذئءؤرىةوزظأإآ",
    },
    Page {
        name: "あ",
        languages: &["ja"],
        columns: 15,
        keys: "あいうえおはひふへほがぎぐげごかきくけこまみむめもざじずぜぞさしすせそやゆよわんだぢづでど\
               たちつてとらりるれろばびぶべぼなにぬねのゃゅょっーぱぴぷぺぽぁぃぅぇぉを、。",
    },
    Page {
        name: "αβγ", languages: &["el"], columns: 11, keys: "ςερτυθιοπάέασδφγηξκλήίζχψωβνμόύώ"
    },
];

/// What a key, or the pad button that stands for it, does.
#[derive(Clone, Copy)]
pub(crate) enum Stroke {
    Type(char),
    Delete,
    Done,
}

#[derive(Default)]
pub(crate) struct Keyboard {
    /// The field that it types into, while it is open.
    pub(crate) target: Option<Id>,
    /// Unknown until the language has been looked at.
    page: Option<usize>,
    shift: bool,
}

impl Keyboard {
    pub(crate) fn open(target: Id) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

/// Shift gives capitals, and katakana.
fn shifted(key: char) -> char {
    let mut upper = key.to_uppercase();
    match key {
        'ぁ'..='ゖ' => char::from_u32(key as u32 + 0x60).unwrap_or(key),
        _ => upper.next().filter(|_| upper.next().is_none()).unwrap_or(key),
    }
}

impl Ui {
    pub(crate) fn strike(&mut self, stroke: Stroke) {
        let Some(node) = self.keyboard.target.and_then(|id| self.nodes.get_mut(id)) else { return };
        let Some(editor) = node.editor_mut() else { return };
        match stroke {
            Stroke::Type(key) => editor.insert(key.encode_utf8(&mut [0; 4])),
            Stroke::Delete => editor.delete(false, false),
            Stroke::Done => (node.signals.submitted, self.keyboard.target) = (true, None),
        }
    }

    /// Names the keyboard's controls, if it is open.
    pub(crate) fn show_keyboard(&mut self, translations: &Translations) {
        let is_there = |id: &mut Id| {
            self.nodes.get(*id).is_some_and(|it| it.enabled && self.stack.contains(&it.layer))
        };
        let Some(target) = self.keyboard.target.take_if(is_there) else {
            self.keyboard.target = None;
            return;
        };
        self.keyboard.target = Some(target);
        let code = translations.language().code();
        let language = code.split(['-', '_']).next().unwrap_or(code);
        let is_own = |index: &usize| PAGES[*index].languages.contains(&language);
        let index = *self.keyboard.page.get_or_insert((0..PAGES.len()).find(is_own).unwrap_or(0));
        let mut later = (1..PAGES.len()).map(|step| (index + step) % PAGES.len());
        let next = later.find(|it| PAGES[*it].languages.is_empty() || is_own(it)).unwrap_or(0);
        let word = |key: &'static str| translations.text(key);

        let (mut open, mut stroke) = (true, None);
        self.panel(Anchor::Bottom).modal().dim(false).open(&mut open).show(|ui| {
            ui.preview(target);
            let (page, shift) = (&PAGES[index], ui.keyboard.shift);
            let grid = ui.grid(page.columns, |ui| {
                for key in page.keys.chars().map(|key| if shift { shifted(key) } else { key }) {
                    if ui.button(key).padding(2.0).min_width(36.0).clicked() {
                        stroke = Some(Stroke::Type(key));
                    }
                }
            });
            grid.gap(4.0).left_to_right();
            let row = ui.row(|ui| {
                let shift_key = ui.button(word("ui.keyboard.shift"));
                ui.keyboard.shift ^= shift_key.selected(shift).clicked();
                if ui.button(PAGES[next].name).clicked() {
                    ui.keyboard.page = Some(next);
                }
                if ui.button(word("ui.keyboard.space")).grow().clicked() {
                    stroke = Some(Stroke::Type(' '));
                }
                if ui.button(word("ui.keyboard.delete")).clicked() {
                    stroke = Some(Stroke::Delete);
                }
                let multiline = ui.nodes[target].editor().is_some_and(|it| it.multiline);
                if multiline && ui.button(word("ui.keyboard.line")).clicked() {
                    stroke = Some(Stroke::Type('\n'));
                }
                if ui.button(word("ui.keyboard.done")).primary().clicked() {
                    stroke = Some(Stroke::Done);
                }
            });
            row.gap(4.0).left_to_right();
        });
        stroke.into_iter().for_each(|stroke| self.strike(stroke));
        self.keyboard.target.take_if(|_| !open);
    }

    /// The end of the text, since the keyboard may cover its field.
    fn preview(&mut self, target: Id) {
        let mut shown = std::mem::take(&mut self.title);
        let layout = self.nodes[target].editor().and_then(Editor::layout);
        let line = layout.and_then(|it| it.text().rsplit('\n').next()).unwrap_or_default();
        let start = line.grapheme_indices(true).rev().nth(PREVIEW).map_or(0, |(at, _)| at);
        shown.replace_range(.., &line[start..]);
        self.label(format_args!("{shown}_")).centered().truncate();
        self.title = shown;
    }
}
