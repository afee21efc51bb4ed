//! `cargo engine i18n edit`: the translation editor.

mod catalog;
mod dialog;
mod entry;
mod plural;
mod screen;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use engine::i18n::TranslationFile;
use engine::prelude::*;

use self::catalog::Catalog;
use self::dialog::{Answer, Dialog, Question};
use self::entry::Entry;

pub(crate) fn run(path: Option<&Path>) -> Result {
    app().run(Editor::open(path)?)
}

fn app() -> App {
    App::new("Translations")
        .args([""; 0])
        .set("audio.enabled", false)
        .set("storage.enabled", false)
        .set("i18n.language", "en")
        .set("render.scaling", "expand")
        .set("ui.fixed_size", true)
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Search,
    Next,
    AddEntry,
    CloneEntry,
    RenameEntry,
    RemoveEntry,
    AddLanguage,
    RemoveLanguage,
}

/// A task, its label and its shortcut.
type Item = (Task, &'static str, &'static str);

const MENUS: [(&str, &[Item]); 4] = [
    (
        "File",
        &[
            (Task::New, "New", "Ctrl+N"),
            (Task::Open, "Open…", "Ctrl+O"),
            (Task::Save, "Save", "Ctrl+S"),
            (Task::SaveAs, "Save as…", "Ctrl+Shift+S"),
            (Task::Quit, "Quit", "Ctrl+Q"),
        ],
    ),
    (
        "Edit",
        &[
            (Task::Undo, "Undo", "Ctrl+Z"),
            (Task::Redo, "Redo", "Ctrl+Y"),
            (Task::Search, "Find", "Ctrl+F"),
            (Task::Next, "Next entry", "Ctrl+G"),
        ],
    ),
    (
        "Entry",
        &[
            (Task::AddEntry, "Add entry…", "Ctrl+E"),
            (Task::CloneEntry, "Clone entry…", "Ctrl+D"),
            (Task::RenameEntry, "Rename entry…", "F2"),
            (Task::RemoveEntry, "Remove entry", ""),
        ],
    ),
    (
        "Language",
        &[
            (Task::AddLanguage, "Add language…", "Ctrl+L"),
            (Task::RemoveLanguage, "Remove language…", ""),
        ],
    ),
];

fn shortcuts() -> impl Iterator<Item = Item> {
    MENUS
        .into_iter()
        .flat_map(|(_, items)| items)
        .copied()
        .filter(|(_, _, shortcut)| !shortcut.is_empty())
}

#[derive(Default)]
struct Editor {
    catalog: Catalog,
    row: Option<usize>,
    entry: Option<Entry>,
    dialog: Option<Dialog>,
    /// What waits for "save as" to finish.
    after_saving: Option<Task>,
    /// The value of every argument in the preview.
    sample: String,
    message: String,
    focus_text: bool,
    focus_search: bool,
}

impl Editor {
    /// A path that does not exist yet is where a new file will be saved.
    fn open(path: Option<&Path>) -> Result<Self> {
        let file = match path {
            Some(path) if path.is_dir() => return Self::open(Some(&path.join("i18n.yaml"))),
            Some(path) if path.exists() => TranslationFile::open(path)?,
            _ => TranslationFile::parse(
                b"version: 1\nlanguagesInfo:\n  en: {name: English}\nlanguages:\n  en: {}\n",
                "new",
            )?,
        };
        let catalog = Catalog::new(file, path.map(std::path::absolute).transpose()?);
        let mut editor = Self { catalog, sample: "2".into(), ..Self::default() };
        editor.reselect(None);
        Ok(editor)
    }

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let pressed = shortcuts().find(|(_, label, _)| cx.input().pressed(Action::new(label)));
        let closing = cx.window().close_requested().then_some(Task::Quit);
        let picked = self.screen(cx, ui).or(pressed.map(|(task, ..)| task)).or(closing);
        if let Some(task) = picked.filter(|&task| self.can(task)) {
            let begun = self.begin(cx, task);
            self.tell(begun);
        }
        if let Some(mut dialog) = self.dialog.take() {
            match dialog.show(cx, ui).map(|answer| self.answer(cx, &dialog, answer)) {
                Some(Ok(())) => {}
                Some(Err(error)) => {
                    dialog.error = error.to_string();
                    self.dialog = Some(dialog);
                }
                None => self.dialog = Some(dialog),
            }
        }

        let title = format!(
            "{}{} - Translations",
            if self.catalog.file.is_modified() { "*" } else { "" },
            self.file_name()
        );
        if cx.window().title() != title {
            cx.window_mut().set_title(&title);
        }
        // Japanese and Chinese want different shapes for the same characters.
        cx.typesetter().set_language(&self.catalog.target);
        Ok(())
    }

    fn file_name(&self) -> String {
        self.catalog.path.as_ref().map_or("new file".into(), |path| path.display().to_string())
    }

    fn tell(&mut self, result: Result) {
        if let Err(error) = result {
            self.message = error.to_string();
        }
    }

    fn can(&self, task: Task) -> bool {
        match task {
            Task::Undo => self.catalog.file.can_undo(),
            Task::Redo => self.catalog.file.can_redo(),
            Task::Next | Task::CloneEntry | Task::RenameEntry | Task::RemoveEntry => {
                self.entry.is_some()
            }
            Task::RemoveLanguage => self.catalog.languages.len() > 1,
            _ => true,
        }
    }

    fn select(&mut self, row: Option<usize>) {
        (self.row, self.entry) = (row.filter(|&row| row < self.catalog.rows.len()), None);
        if let Some(row) = self.row {
            let made = Entry::new(&self.catalog, self.catalog.key(row));
            let made = made.map(|entry| self.entry = Some(entry));
            self.tell(made);
        }
    }

    /// Selects this key, or the one that was selected, or else what took its place.
    fn reselect(&mut self, key: Option<&str>) {
        let (key, count) =
            (key.or(self.entry.as_ref().map(|entry| &*entry.key)), self.catalog.rows.len());
        let found = (0..count).find(|&row| Some(self.catalog.key(row)) == key);
        self.select(found.or(Some(self.row.unwrap_or(0).min(count.saturating_sub(1)))));
    }

    fn changed(&mut self, key: Option<&str>) {
        if key.is_some() {
            (self.catalog.search, self.catalog.filter) = Default::default();
        }
        self.catalog.refresh();
        self.reselect(key);
    }

    fn begin(&mut self, cx: &mut Cx, task: Task) -> Result {
        self.message.clear();
        if matches!(task, Task::New | Task::Open | Task::Quit) && self.catalog.file.is_modified() {
            self.dialog = Some(Dialog::new(task, Question::Unsaved, self.file_name()));
            return Ok(());
        }
        self.proceed(cx, task)
    }

    /// Does a task, or asks for what it needs.
    fn proceed(&mut self, cx: &mut Cx, task: Task) -> Result {
        let key = self.entry.as_ref().map(|entry| entry.key.clone()).unwrap_or_default();
        let mut ask = |text: String| self.dialog = Some(Dialog::new(task, Question::Details, text));
        match (task, self.catalog.path.clone()) {
            (Task::Save, Some(path)) => self.save(cx, path)?,
            (Task::Open | Task::Save | Task::SaveAs, path) => {
                ask(path
                    .map_or_else(|| std::path::absolute("i18n.yaml"), Ok)?
                    .display()
                    .to_string());
            }
            (Task::AddEntry | Task::CloneEntry, _) => ask(self.catalog.file.next_key()),
            (Task::RenameEntry, _) => ask(key),
            (Task::AddLanguage, _) => ask(String::new()),
            (Task::RemoveLanguage, _) => ask(self.catalog.target.clone()),
            (Task::New, _) => *self = Self::open(None)?,
            (Task::Quit, _) => cx.quit(),
            (Task::Search, _) => self.focus_search = true,
            (Task::Next, _) => {
                self.select(self.row.map(|row| (row + 1) % self.catalog.rows.len()));
                self.focus_text = true;
            }
            (Task::Undo | Task::Redo | Task::RemoveEntry, _) => {
                match task {
                    Task::Undo => drop(self.catalog.file.undo()),
                    Task::Redo => drop(self.catalog.file.redo()),
                    _ => self.catalog.file.remove_key(&key)?,
                }
                self.changed(None);
            }
        }
        Ok(())
    }

    fn save(&mut self, cx: &mut Cx, path: PathBuf) -> Result {
        self.catalog.save_as(path)?;
        self.message = format!("Saved {}", self.file_name());
        self.after_saving.take().map_or(Ok(()), |task| self.proceed(cx, task))
    }

    /// An error leaves the dialog open, with all that was typed.
    fn answer(&mut self, cx: &mut Cx, dialog: &Dialog, answer: Answer) -> Result {
        let (text, file) = (dialog.text.trim(), &mut self.catalog.file);
        let key = self.entry.as_ref().map_or("", |entry| &entry.key);
        match (answer, dialog.question, dialog.task) {
            (Answer::Cancel, ..) => self.after_saving = None,
            (Answer::Discard, _, task) => self.proceed(cx, task)?,
            (_, Question::Unsaved, task) => {
                self.after_saving = Some(task);
                self.proceed(cx, Task::Save).inspect_err(|_| self.after_saving = None)?;
            }
            (_, question, Task::Save | Task::SaveAs) => {
                let path = std::path::absolute(text)?;
                if question == Question::Details
                    && path.is_file()
                    && self.catalog.path.as_ref() != Some(&path)
                {
                    self.dialog = Some(Dialog::new(dialog.task, Question::Overwrite, text));
                } else {
                    self.save(cx, path)?;
                }
            }
            (_, _, Task::Open) if !Path::new(text).exists() => {
                return Err(Error::msg(format!("there is no {text}")));
            }
            (_, _, Task::Open) => *self = Self::open(Some(Path::new(text)))?,
            (_, _, Task::AddLanguage) => {
                let name = dialog.name.trim();
                file.add_language(text, if name.is_empty() { text } else { name })?;
                (self.catalog.target, self.focus_text) = (text.to_owned(), true);
                self.changed(None);
            }
            (_, _, Task::RemoveLanguage) => {
                file.remove_language(text)?;
                self.changed(None);
            }
            (_, _, task) => {
                match task {
                    Task::CloneEntry => file.clone_key(key, text)?,
                    Task::RenameEntry => file.rename_key(key, text)?,
                    _ if text == file.next_key() => drop(file.add_next_key()?),
                    _ => file.add_key(text)?,
                }
                self.changed(Some(text));
            }
        }
        Ok(())
    }
}

impl Module for Editor {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        for (_, label, shortcut) in shortcuts() {
            // By letter, so that Ctrl+Z is where the keyboard has its Z.
            let binding = match shortcut.rsplit_once('+') {
                Some((modifiers, letter)) => {
                    format!("{modifiers}+Symbol:{}", letter.to_lowercase())
                }
                None => shortcut.to_owned(),
            };
            cx.input_mut().register(Action::new(label), label).bind(binding.parse::<Binding>()?);
        }
        cx.window_mut().intercept_close(true);
        cx.window_mut().set_redraw_on_change(true);
        cx.add_ui(Self::ui);
        Ok(())
    }
}
