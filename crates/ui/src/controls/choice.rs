//! Controls that pick one of several values.

use std::fmt::Display;

use crate::node::{Id, Kind, Slot};
use crate::{Element, Ui};

/// # Choices
///
/// `options` pairs each value with its text: `[(Mode::Easy, "Easy"), (Mode::Hard, "Hard")]`.
impl Ui {
    /// A group of radio buttons.
    #[track_caller]
    pub fn radios<T: PartialEq>(
        &mut self,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display)>,
    ) -> Element<'_> {
        let group = self.add(Kind::Radios);
        self.options(group, Kind::Radio, value, options);
        Element::new(self, group)
    }

    /// A row of tabs; show the page for `value` after it. The first row in a layer also follows
    /// the shoulder buttons and Ctrl+Tab.
    #[track_caller]
    pub fn tabs<T: PartialEq>(
        &mut self,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display)>,
    ) -> Element<'_> {
        let bar = self.add(Kind::TabBar);
        self.options(bar, Kind::Tab, value, options);
        Element::new(self, bar).wrap()
    }

    /// A button that shows the value, and opens a list of the others.
    #[track_caller]
    pub fn dropdown<T: PartialEq>(
        &mut self,
        label: impl Display,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display)>,
    ) -> Element<'_> {
        let id = self.add_labelled(label, Kind::Dropdown);
        let node = &self.nodes[id];
        if node.menu_open || node.signals.clicked {
            self.nodes[id].menu_open = self.popup_under(id, (), None, |ui| {
                let list = ui.parent;
                let current = ui.options(list, Kind::Item, value, options);
                let chosen = ui.contents(list).any(|item| ui.nodes[item].signals.clicked);
                ui.item_chosen = chosen;
                ui.nodes[id].signals.changed = ui.nodes[list].signals.changed;
                ui.scratch.clear();
                if let Some(item) = current {
                    ui.scratch.push_str(ui.nodes[item].text(Slot::Main));
                    Element::new(ui, item).autofocus();
                }
                ui.keep(id, Slot::Main);
            });
        } else {
            match options.into_iter().find(|(option, _)| option == value) {
                Some((_, text)) => self.set_text(id, Slot::Main, text),
                None => self.set_text(id, Slot::Main, ""),
            }
        }
        Element::new(self, id)
    }

    /// One child for each option. Gives the one that is current.
    fn options<T: PartialEq>(
        &mut self,
        group: Id,
        kind: Kind,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl Display)>,
    ) -> Option<Id> {
        let mut current = None;
        for (option, text) in options {
            let id = self.add_under(group, kind, ());
            self.set_text(id, Slot::Main, text);
            if option == *value {
                current = current.or(Some(id));
            } else if self.nodes[id].signals.clicked {
                (*value, current) = (option, Some(id));
                self.nodes[group].signals.changed = true;
            }
        }
        current.inspect(|&id| self.nodes[id].spec.look.selected = true)
    }
}
