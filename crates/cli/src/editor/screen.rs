//! The editor's window: menus, languages, the table of entries and the selected one.

use engine::prelude::*;

use super::catalog::{Filter, Status};
use super::{Editor, MENUS, Task};

impl Editor {
    /// Describes the window, and gives the task that was picked from a menu.
    pub(super) fn screen(&mut self, cx: &Cx, ui: &mut Ui) -> Option<Task> {
        let mut task = None;
        ui.panel(Anchor::Center).fill().takes_focus(true).show(|ui| {
            ui.row(|ui| {
                task = self.menus(ui);
                ui.spacer();
                ui.note(&self.message).truncate();
            });
            self.choices(ui);
            ui.row(|ui| {
                self.table(cx, ui);
                self.progress(ui);
            })
            .align(Align::Stretch)
            .height(0.0)
            .grow();
            let focus = std::mem::take(&mut self.focus_text);
            if let Some(entry) = &mut self.entry {
                let mut shown = Ok(());
                ui.scroll(|ui| {
                    ui.keyed((&entry.key.clone(), &self.catalog.target.clone()), |ui| {
                        shown = entry.show(cx, ui, &mut self.catalog, &mut self.sample, focus);
                    });
                })
                .height(250.0);
                self.tell(shown);
            }
        });
        task
    }

    fn menus(&self, ui: &mut Ui) -> Option<Task> {
        let mut picked = None;
        for (title, items) in MENUS {
            ui.button(title).flat().menu(|ui| {
                for &(task, label, shortcut) in items {
                    if ui.item(label).caption(shortcut).enabled(self.can(task)).clicked() {
                        picked = Some(task);
                    }
                }
            });
        }
        picked
    }

    fn choices(&mut self, ui: &mut Ui) {
        let catalog = &mut self.catalog;
        let (mut compared, mut narrowed) = (false, false);
        ui.row(|ui| {
            for (label, code) in [("From", &mut catalog.source), ("Into", &mut catalog.target)] {
                let mut chosen = code.as_str();
                let languages = catalog.languages.iter().map(|(it, _)| (it.code(), it.name()));
                if ui.dropdown(label, &mut chosen, languages).width(250.0).changed() {
                    *code = chosen.to_owned();
                    compared = true;
                }
            }
            let search = ui.field("", &mut catalog.search).placeholder("Search").grow();
            narrowed = if std::mem::take(&mut self.focus_search) { search.focus() } else { search }
                .changed();
            let filters =
                [(Filter::All, "All"), (Filter::Missing, "Missing"), (Filter::Faulty, "Faulty")];
            narrowed |= ui.tabs(&mut catalog.filter, filters).changed();
        });
        if compared {
            catalog.refresh();
        } else if narrowed {
            catalog.apply_filter();
        }
        if compared || narrowed {
            self.reselect(None);
        }
    }

    fn table(&mut self, cx: &Cx, ui: &mut Ui) {
        let (catalog, colors) = (&self.catalog, &cx.ui().theme().colors);
        let status = |row: usize| catalog.status(catalog.key(row));
        let word = |row: usize| ["faulty", "missing", ""][status(row) as usize];
        let table = ui
            .table(&mut self.row, catalog.rows.len())
            .column("Key", |row| catalog.key(row))
            .weight(1.5)
            .column("Source", |row| catalog.text(&catalog.source, catalog.key(row)))
            .weight(3.0)
            .column("Translation", |row| catalog.text(&catalog.target, catalog.key(row)))
            .weight(3.0)
            .column_by("State", word, status)
            .row_color(|row| (status(row) == Status::Faulty).then_some(colors.danger))
            .revision(catalog.revision)
            .show()
            .rows(3)
            .grow();
        self.focus_text |= table.clicked();
        if table.changed() {
            self.select(self.row);
        }
    }

    fn progress(&self, ui: &mut Ui) {
        let total = self.catalog.keys.len();
        ui.scroll(|ui| {
            for (language, count) in &self.catalog.languages {
                ui.note(format_args!("{count} of {total}: {}", language.name())).truncate();
                ui.progress("", *count as f32 / total.max(1) as f32);
            }
        })
        .gap(2.0)
        .width(230.0);
    }
}
