//! Nested tables of text with a history. Entries never move, so the n-th slot of a table that came
//! from a file still stands for the n-th entry there, whatever was edited.

use std::sync::Arc;

use engine_core::codec::Node;
use foldhash::HashMap;

pub(super) type TableId = usize;

pub(super) const ROOT: TableId = 0;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Text(Arc<str>),
    Table(TableId),
    /// A list, which means nothing to us and is kept.
    Kept(Box<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) key: Arc<str>,
    pub(super) value: Value,
}

#[derive(Clone, Debug, Default)]
struct Table {
    slots: Vec<Option<Entry>>,
    index: HashMap<Arc<str>, usize>,
}

/// What a slot held on the other side of an edit.
#[derive(Clone, Debug)]
struct Change {
    table: TableId,
    slot: usize,
    entry: Option<Entry>,
}

/// One undoable edit, and the number of the state on its other side.
#[derive(Clone, Debug)]
struct Step {
    changes: Vec<Change>,
    state: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    tables: Vec<Table>,
    pending: Vec<Change>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Names the content: undoing brings an earlier number back.
    pub(super) state: u64,
    /// Grows with every change.
    pub(super) revision: u64,
}

impl Tree {
    pub(super) fn of(root: &Node) -> Self {
        let mut tree = Self::default();
        tree.read(root.as_map().unwrap_or_default());
        tree
    }

    fn read(&mut self, entries: &[(Node, Node)]) -> TableId {
        let table = self.new_table();
        self.tables[table].index.reserve(entries.len());
        for (slot, (key, node)) in entries.iter().enumerate() {
            let value = match (node.as_str(), node.as_map()) {
                (Some(text), _) => Value::Text(text.into()),
                (_, Some(entries)) => Value::Table(self.read(entries)),
                _ => Value::Kept(Box::new(node.clone())),
            };
            let key = key.as_str().map_or_else(|| key.to_string().into(), Arc::from);
            self.swap(&mut Change { table, slot, entry: Some(Entry { key, value }) });
        }
        table
    }

    fn new_table(&mut self) -> TableId {
        self.tables.push(Table::default());
        self.tables.len() - 1
    }

    pub(super) fn slots(&self, table: TableId) -> &[Option<Entry>] {
        &self.tables[table].slots
    }

    /// The entries of a table; none of one that does not exist.
    pub(super) fn entries(&self, table: Option<TableId>) -> impl Iterator<Item = &Entry> {
        table.map_or(&[][..], |table| self.slots(table)).iter().flatten()
    }

    pub(super) fn get(&self, table: TableId, key: &str) -> Option<&Value> {
        let table = &self.tables[table];
        table.slots[*table.index.get(key)?].as_ref().map(|entry| &entry.value)
    }

    pub(super) fn text(&self, table: TableId, key: &str) -> Option<&str> {
        match self.get(table, key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn table(&self, table: TableId, key: &str) -> Option<TableId> {
        match self.get(table, key)? {
            Value::Table(id) => Some(*id),
            _ => None,
        }
    }

    /// How a table spells `key`, given a looser way to compare.
    pub(super) fn spelling(
        &self,
        table: TableId,
        key: &str,
        same: fn(&str, &str) -> bool,
    ) -> Option<&Arc<str>> {
        let exact = self.tables[table].index.get_key_value(key).map(|(key, _)| key);
        exact.or_else(|| {
            self.entries(Some(table)).map(|entry| &entry.key).find(|known| same(known, key))
        })
    }

    /// The table under `key`, made if there is none.
    pub(super) fn make_table(&mut self, parent: TableId, key: &str) -> TableId {
        self.table(parent, key).unwrap_or_else(|| {
            let table = self.new_table();
            self.set(parent, key, Value::Table(table));
            table
        })
    }

    pub(super) fn set_text(&mut self, table: TableId, key: &str, text: &str) {
        self.set(table, key, Value::Text(text.into()));
    }

    fn set(&mut self, table: TableId, key: &str, value: Value) {
        if self.get(table, key) != Some(&value) {
            let slot =
                self.tables[table].index.get(key).copied().unwrap_or(self.slots(table).len());
            self.change(table, slot, Some(Entry { key: key.into(), value }));
        }
    }

    pub(super) fn remove(&mut self, table: TableId, key: &str) {
        if let Some(&slot) = self.tables[table].index.get(key) {
            self.change(table, slot, None);
        }
    }

    pub(super) fn rename(&mut self, table: TableId, from: &str, to: &str) {
        if let (Some(&slot), Some(value)) =
            (self.tables[table].index.get(from), self.get(table, from))
            && from != to
        {
            self.change(table, slot, Some(Entry { key: to.into(), value: value.clone() }));
        }
    }

    fn change(&mut self, table: TableId, slot: usize, entry: Option<Entry>) {
        let mut change = Change { table, slot, entry };
        self.swap(&mut change);
        self.pending.push(change);
    }

    fn swap(&mut self, change: &mut Change) {
        let Table { slots, index } = &mut self.tables[change.table];
        if change.slot == slots.len() {
            slots.push(None);
        }
        std::mem::swap(&mut slots[change.slot], &mut change.entry);
        if let Some(old) = &change.entry {
            index.remove(&old.key);
        }
        if let Some(new) = &slots[change.slot] {
            index.insert(new.key.clone(), change.slot);
        }
        self.revision += 1;
    }

    /// Makes the changes since the last call one step of the history.
    pub(super) fn commit(&mut self) {
        if !self.pending.is_empty() {
            self.undo.push(Step { changes: std::mem::take(&mut self.pending), state: self.state });
            self.redo.clear();
            self.state = self.revision;
        }
    }

    /// Makes the present content the start of the history.
    pub(super) fn forget_history(&mut self) {
        self.commit();
        self.undo.clear();
    }

    pub(super) fn undo(&mut self) -> bool {
        let step = self.undo.pop().map(|step| self.reverse(step));
        step.map(|step| self.redo.push(step)).is_some()
    }

    pub(super) fn redo(&mut self) -> bool {
        let step = self.redo.pop().map(|step| self.reverse(step));
        step.map(|step| self.undo.push(step)).is_some()
    }

    pub(super) fn history(&self) -> (usize, usize) {
        (self.undo.len(), self.redo.len())
    }

    fn reverse(&mut self, mut step: Step) -> Step {
        step.changes.reverse();
        step.changes.iter_mut().for_each(|change| self.swap(change));
        std::mem::swap(&mut self.state, &mut step.state);
        step
    }

    /// Whether `node` says what the table says, in any order.
    pub(super) fn agrees_with(&self, table: TableId, node: &Node) -> bool {
        let agrees = |(key, node): &(Node, Node)| match key.as_str().map(|key| self.get(table, key))
        {
            Some(Some(Value::Text(text))) => node.as_str() == Some(text),
            Some(Some(Value::Table(inner))) => self.agrees_with(*inner, node),
            Some(Some(Value::Kept(kept))) => **kept == *node,
            Some(None) => false,
            None => true,
        };
        let count = self.tables[table].index.len();
        node.entries().is_ok_and(|entries| entries.len() == count && entries.iter().all(agrees))
    }
}
