//! The selected entry: source and target side by side, plural forms, the note and a preview.

use engine::i18n::{Argument, TranslationFile, plural_forms};
use engine::prelude::*;

use super::catalog::{Catalog, Status};
use super::plural::Plural;

pub(super) struct Entry {
    pub(super) key: String,
    source: String,
    target: String,
    note: String,
    plural: Option<Plural>,
    /// The target language's rules, for the preview.
    rules: Translations,
    /// A number for each plural form.
    examples: Vec<(&'static str, Option<u32>)>,
}

impl Entry {
    pub(super) fn new(catalog: &Catalog, key: &str) -> Result<Self> {
        let (source, target) =
            (catalog.text(&catalog.source, key), catalog.text(&catalog.target, key));
        let (mut rules, mut language) = (Translations::new(), TranslationFile::new());
        language.add_language(&catalog.target, &catalog.target)?;
        rules.merge(&language);
        rules.set_language(&catalog.target)?;
        Ok(Self {
            key: key.to_owned(),
            source: source.to_owned(),
            target: target.to_owned(),
            note: catalog.note(key).to_owned(),
            plural: Plural::of(target, source, &catalog.target),
            rules,
            examples: plural_forms(&catalog.target),
        })
    }

    pub(super) fn show(
        &mut self,
        cx: &Cx,
        ui: &mut Ui,
        catalog: &mut Catalog,
        sample: &mut String,
        focus: bool,
    ) -> Result {
        let (mut source_changed, mut target_changed, mut form_changed, mut note_changed) =
            (false, false, false, false);
        ui.row(|ui| {
            ui.column(|ui| {
                ui.note(format_args!("Source of {}", self.key)).truncate();
                source_changed =
                    ui.text_area("", &mut self.source).rows(2).placeholder("Source text").changed();
                note_changed = ui
                    .text_area("", &mut self.note)
                    .rows(1)
                    .placeholder("Note for translators")
                    .changed();
                ui.field("Preview with", sample);
            })
            .width(0.0)
            .grow();
            ui.column(|ui| {
                ui.note(format_args!("Translation into {}", catalog.target));
                let area =
                    ui.text_area("", &mut self.target).rows(2).placeholder("Translated text");
                target_changed = if focus { area.focus() } else { area }.changed();
                for (name, text) in self.plural.iter_mut().flat_map(|plural| &mut plural.forms) {
                    let example =
                        self.examples.iter().find(|(form, _)| form == name).and_then(|it| it.1);
                    form_changed |= match example {
                        Some(number) => ui.field(format_args!("{name} ({number})"), text).changed(),
                        None => ui.field(&*name, text).changed(),
                    };
                }
                if !self.target.is_empty() {
                    ui.card(|ui| _ = ui.label(self.preview(sample)).size(22.0)).padding(8.0);
                }
                let is_faulty = catalog.status(&self.key) == Status::Faulty;
                for problem in catalog.problems(&self.key).filter(|_| is_faulty) {
                    ui.label(&problem.message).color(cx.ui().theme().colors.danger);
                }
            })
            .width(0.0)
            .grow();
        })
        .gap(24.0)
        .align(Align::Start);

        let (source, target) = (catalog.source.clone(), catalog.target.clone());
        if let Some(plural) = self.plural.as_ref().filter(|_| form_changed) {
            self.target = plural.to_string();
        }
        if note_changed {
            catalog.type_in(&self.key, None, &self.note)?;
        }
        if source_changed {
            catalog.type_in(&self.key, Some(&source), &self.source)?;
        }
        if target_changed || form_changed {
            catalog.type_in(&self.key, Some(&target), &self.target)?;
        }
        if source_changed || target_changed || form_changed {
            // Source and target may be one language. A half-typed form need not parse, so it stays.
            let fresh = Self::new(catalog, &self.key)?;
            let plural = if form_changed { self.plural.take() } else { fresh.plural };
            *self = Self { plural, ..fresh };
        }
        Ok(())
    }

    /// The translation as a game shows it, with the sample for every argument.
    fn preview(&self, sample: &str) -> String {
        let value = || sample.trim().parse::<f64>().map_or(Argument::from(sample), Argument::from);
        let mut names: Vec<&str> = self
            .target
            .split('{')
            .skip(1)
            .filter_map(|it| it.split([',', '}']).next())
            .map(str::trim)
            .collect();
        names.retain(|name| {
            name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
        });
        let positions = names.iter().filter_map(|name| name.parse::<u8>().ok()).max();
        names.retain(|name| name.parse::<u8>().is_err());
        let message = self.rules.preview(&self.target);
        let message =
            positions.into_iter().flat_map(|last| 0..=last).fold(message, |it, _| it.arg(value()));
        names.into_iter().fold(message, |message, name| message.with(name, value())).to_string()
    }
}
