//! The questions that the editor asks before it acts.

use std::path::{Path, PathBuf};

use engine::prelude::*;

use super::Task;

pub(super) struct Dialog {
    pub(super) task: Task,
    /// A path, a key or a language's code.
    pub(super) text: String,
    /// A language's name.
    pub(super) name: String,
    pub(super) error: String,
    pub(super) question: Question,
    /// What the folder in `text` holds, for choosing a file.
    listing: Option<(PathBuf, Vec<String>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// What the task needs to know.
    Details,
    /// Whether to save first.
    Unsaved,
    /// Whether to save over another file.
    Overwrite,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Yes,
    Discard,
    Cancel,
}

impl Dialog {
    pub(super) fn new(task: Task, question: Question, text: impl Into<String>) -> Self {
        Self {
            task,
            text: text.into(),
            name: String::new(),
            error: String::new(),
            question,
            listing: None,
        }
    }

    pub(super) fn show(&mut self, cx: &Cx, ui: &mut Ui) -> Option<Answer> {
        let (title, verb) = match (self.question, self.task) {
            (Question::Unsaved, _) => ("Save the changes first?", "Save changes"),
            (Question::Overwrite, _) => ("Replace the file that is there?", "Replace"),
            (_, Task::Open) => ("Open a file", "Open"),
            (_, Task::Save | Task::SaveAs) => ("Save as", "Save here"),
            (_, Task::AddLanguage) => ("Add a language", "Add"),
            (_, Task::RemoveLanguage) => ("Remove this language and all its texts?", "Remove"),
            (_, Task::CloneEntry) => ("Clone the entry", "Clone"),
            (_, Task::RenameEntry) => ("Rename the entry", "Rename"),
            _ => ("Add an entry", "Add"),
        };
        let (mut answer, mut open) = (None, true);
        ui.window(title).modal().open(&mut open).width(560.0).show(|ui| {
            let submitted = match (self.question, self.task) {
                (Question::Unsaved | Question::Overwrite, _) | (_, Task::RemoveLanguage) => {
                    ui.label(&self.text);
                    false
                }
                (_, Task::Open | Task::Save | Task::SaveAs) => self.choose_file(ui),
                (_, Task::AddLanguage) => {
                    ui.field("Code", &mut self.text).placeholder("pt-BR").autofocus().submitted()
                        | ui.field("Name", &mut self.name).placeholder("Português").submitted()
                }
                _ => ui.field("New key", &mut self.text).autofocus().submitted(),
            };
            if !self.error.is_empty() {
                ui.label(&self.error).color(cx.ui().theme().colors.danger);
            }
            ui.buttons(|ui| {
                if ui.button(verb).primary().clicked() || submitted {
                    answer = Some(Answer::Yes);
                }
                if self.question == Question::Unsaved && ui.button("Discard").danger().clicked() {
                    answer = Some(Answer::Discard);
                }
                if ui.button("Cancel").clicked() {
                    answer = Some(Answer::Cancel);
                }
            });
        });
        if open { answer } else { Some(Answer::Cancel) }
    }

    /// A path to type, over a list of its folder; says whether a file was chosen.
    fn choose_file(&mut self, ui: &mut Ui) -> bool {
        let submitted = ui.field("", &mut self.text).placeholder("Path").autofocus().submitted();
        let is_folder = self.text.ends_with(std::path::is_separator);
        let path = Path::new(&self.text);
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        self.listing.take_if(|(listed, _)| listed != folder);
        let (folder, names) = self.listing.get_or_insert_with(|| (folder.to_owned(), list(folder)));

        let mut chosen = None;
        ui.scroll(|ui| {
            for name in names.iter() {
                if ui.button(name).flat().align_self(Align::Start).clicked() {
                    chosen = Some(name);
                }
            }
        })
        .height(260.0);
        if let Some(name) = chosen {
            let above = folder.parent().filter(|_| name == "../").map(|above| above.join(""));
            self.text = above.unwrap_or_else(|| folder.join(name)).display().to_string();
        }
        submitted
    }
}

/// A folder's YAML files and folders, the latter first and ending in a slash.
fn list(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| {
            format!(
                "{}{}",
                entry.file_name().display(),
                if entry.path().is_dir() { "/" } else { "" }
            )
        })
        .filter(|name| {
            !name.starts_with('.')
                && ["/", ".yaml", ".yml"].iter().any(|end| name.to_lowercase().ends_with(end))
        })
        .take(500)
        .collect();
    names.sort_by_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    names.insert(0, "../".into());
    names
}
