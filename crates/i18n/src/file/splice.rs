//! Saves edits by changing only those bytes of the original text that differ from the tree.

use std::ops::Range;

use engine_core::codec::{Node, Style};

use super::{
    emit::{self, Manner},
    tree::{Entry, ROOT, TableId, Tree, Value},
};

type Pair = (Node, Node);

/// The text that says what `tree` says, staying as close to `source` as it can. Every result is
/// read back and compared first, so an unforeseen layout costs formatting, never content.
pub(super) fn write(source: &str, original: &Node, tree: &Tree) -> Option<String> {
    let spliced = |expand_aliases| {
        let padded = format!(
            "{source}{}",
            if source.ends_with('\n') || source.is_empty() { "" } else { "\n" }
        );
        let mut splicer = Splicer { source: &padded, tree, expand_aliases, splices: Vec::new() };
        splicer.root(original);
        let mut text = splicer.finish()?;
        if padded.len() > source.len() && text.ends_with('\n') {
            text.pop();
        }
        Some(text)
    };
    let checked = |text: Option<String>| {
        text.filter(|text| {
            Node::parse(text.as_bytes(), "").is_ok_and(|node| tree.agrees_with(ROOT, &node))
        })
    };
    let afresh = || emit::block_entries(tree, tree.entries(Some(ROOT)), 0, Manner::PLAIN);
    checked(spliced(false)).or_else(|| checked(spliced(true))).or_else(|| checked(Some(afresh())))
}

struct Splicer<'a> {
    source: &'a str,
    tree: &'a Tree,
    /// Write out what aliases and `<<` stand for: needed once the two sides have come to differ.
    expand_aliases: bool,
    splices: Vec<(Range<usize>, String)>,
}

fn is_block_scalar(node: &Node) -> bool {
    matches!(node.style(), Style::Literal | Style::Folded)
}

/// Whether the entry came into `map` through `<<`.
fn is_inherited(map: &Node, (key, _): &Pair) -> bool {
    key.span().start < map.span().start
}

fn is_alias((key, value): &Pair) -> bool {
    value.span().start < key.span().start
}

impl Splicer<'_> {
    fn finish(mut self) -> Option<String> {
        self.splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied) = (String::with_capacity(self.source.len()), 0);
        for (range, replacement) in &self.splices {
            text.extend([self.source.get(copied..range.start)?, replacement]);
            copied = range.end;
        }
        Some(text + self.source.get(copied..)?)
    }

    fn root(&mut self, original: &Node) {
        let tree = self.tree;
        match original.as_map() {
            Some([_, ..]) => self.table(original, ROOT, Manner::PLAIN),
            _ => {
                let lines = emit::block_entries(tree, tree.entries(Some(ROOT)), 0, Manner::PLAIN);
                self.splices.push((original.span(), String::new()));
                self.splices.push((self.source.len()..self.source.len(), lines));
            }
        }
    }

    fn table(&mut self, map: &Node, table: TableId, outer: Manner) {
        let tree = self.tree;
        let written = map.as_map().unwrap_or_default();
        let own = &written[..written.partition_point(|pair| !is_inherited(map, pair))];
        let slots = tree.slots(table);
        let manner = manner_of(own, outer);
        let in_flow = map.style() == Style::Flow;
        for (pair, slot) in own.iter().zip(slots) {
            if let Some(entry) = slot {
                self.entry(pair, entry, in_flow, manner);
            }
        }
        let overridden = written.iter().zip(slots).skip(own.len()).filter_map(|((_, value), slot)| {
            slot.as_ref().filter(|entry| matches!(&entry.value, Value::Text(text) if value.as_str() != Some(text)))
        });
        let added: Vec<&Entry> =
            overridden.chain(slots[written.len()..].iter().flatten()).collect();
        if in_flow {
            self.flow_members(own, slots, &added, manner);
        } else {
            self.block_members(map, own, slots, &added, manner);
        }
    }

    fn entry(&mut self, pair: &Pair, entry: &Entry, in_flow: bool, manner: Manner) {
        let (key, node) = pair;
        if key.as_str().is_some_and(|name| name != &*entry.key) {
            self.splices.push((key.span(), emit::scalar(&entry.key, key.style(), in_flow)));
        }
        let is_borrowed = is_alias(pair)
            || node.as_map().and_then(<[_]>::last).is_some_and(|last| is_inherited(node, last));
        let must_expand = self.expand_aliases && is_borrowed;
        match (&entry.value, node.as_map()) {
            (Value::Text(text), None) if node.as_str() == Some(text) && !must_expand => {}
            (Value::Kept(_), _) if !must_expand => {}
            (Value::Table(_), Some(_)) if is_alias(pair) && !must_expand => {}
            (Value::Table(table), Some(written)) if !must_expand => {
                let slots = self.tree.slots(*table);
                let survives = slots[..written.len()].iter().any(Option::is_some);
                if survives || node.style() == Style::Block {
                    self.table(node, *table, manner);
                } else if !written.is_empty() || slots.iter().any(Option::is_some) {
                    self.replace_value(pair, &entry.value, in_flow, manner);
                }
            }
            (Value::Text(text), None) if !is_alias(pair) && !is_absent(node) => {
                self.replace_text(pair, text, in_flow)
            }
            _ => self.replace_value(pair, &entry.value, in_flow, manner),
        }
    }

    fn replace_text(&mut self, pair: &Pair, text: &str, in_flow: bool) {
        let (key, node) = pair;
        if !is_block_scalar(node) {
            self.splices.push((node.span(), emit::scalar(text, node.style(), in_flow)));
            return;
        }
        let start = self.after_colon(key);
        let (header_end, end) = (self.line_end(start), self.line_end(self.end_of(pair)));
        let header = &self.source[start..header_end];
        let comment = header.find(" #").map_or("", |at| &header[at..]);
        let first_line = self.source[header_end..end].lines().find(|line| !line.trim().is_empty());
        let indent = first_line
            .map_or(key.column() as usize + 1, |line| line.len() - line.trim_start().len());
        let replacement = match emit::literal(text, indent) {
            Some((header, lines)) => format!(" {header}{comment}{lines}"),
            None => format!(" {}{comment}", emit::scalar(text, Style::DoubleQuoted, false)),
        };
        self.splices.push((start..end, replacement));
    }

    fn replace_value(&mut self, pair: &Pair, value: &Value, in_flow: bool, manner: Manner) {
        let range = self.after_colon(&pair.0)..self.end_of(pair);
        let text = match in_flow {
            true => format!(" {}", emit::flow_value(self.tree, value, manner)),
            false => emit::block_value(self.tree, value, pair.0.column() as usize - 1, manner),
        };
        if text.starts_with('\n') {
            // A comment after the key stays on the key's line.
            let line_end = self.line_end(range.end);
            self.splices.extend([(range, String::new()), (line_end..line_end, text)]);
        } else {
            self.splices.push((range, text));
        }
    }

    fn block_members(
        &mut self,
        map: &Node,
        own: &[Pair],
        slots: &[Option<Entry>],
        added: &[&Entry],
        manner: Manner,
    ) {
        for (pair, _) in own.iter().zip(slots).filter(|(_, slot)| slot.is_none()) {
            let lines = self.line_start(pair.0.span().start)..self.line_end(self.end_of(pair)) + 1;
            self.splices.push((lines, String::new()));
        }
        if !added.is_empty() {
            let at = self.line_end(self.end_of_block(map)) + 1;
            let start = self.line_start(own.first().map_or(map, |(key, _)| key).span().start);
            let indent = self.source[start..].bytes().take_while(|byte| *byte == b' ').count();
            self.splices.push((
                at..at,
                emit::block_entries(self.tree, added.iter().copied(), indent, manner),
            ));
        }
    }

    fn flow_members(
        &mut self,
        own: &[Pair],
        slots: &[Option<Entry>],
        added: &[&Entry],
        manner: Manner,
    ) {
        let Some(last_kept) = slots[..own.len()].iter().rposition(Option::is_some) else {
            return;
        };
        for index in (0..last_kept).filter(|index| slots[*index].is_none()) {
            self.splices
                .push((own[index].0.span().start..own[index + 1].0.span().start, String::new()));
        }
        let last = &own[own.len() - 1];
        let before_last = &self.source[self.line_start(last.0.span().start)..last.0.span().start];
        let separator = match before_last.trim() {
            "" => format!(",\n{before_last}"),
            _ => ", ".to_owned(),
        };
        let new = added
            .iter()
            .map(|entry| format!("{separator}{}", emit::flow_entry(self.tree, entry, manner)));
        self.splices.push((self.end_of(&own[last_kept])..self.end_of(last), new.collect()));
    }

    fn after_colon(&self, key: &Node) -> usize {
        let rest = self.source[key.span().end..].trim_start();
        rest.strip_prefix(':').map_or(key.span().end, |after| self.source.len() - after.len())
    }

    /// Just past the last character of an entry.
    fn end_of(&self, pair: &Pair) -> usize {
        let (key, node) = pair;
        let start = self.after_colon(key);
        if is_alias(pair) {
            let alias = self.source[start..].trim_start();
            let length = alias.find([' ', '\t', '\n', ',', '}']).unwrap_or(alias.len());
            self.source.len() - alias.len() + length
        } else if is_absent(node) {
            start
        } else if node.style() == Style::Block && node.as_map().is_some() {
            self.end_of_block(node)
        } else {
            self.source[..node.span().end].trim_end_matches([' ', '\n']).len().max(start)
        }
    }

    fn end_of_block(&self, map: &Node) -> usize {
        let last = map.as_map().unwrap_or_default().iter().rfind(|pair| !is_inherited(map, pair));
        let end = last.map_or(map.span().start, |pair| self.end_of(pair));
        // A `<<` line is no entry, yet belongs to the map.
        let line_end = self.line_end(end);
        let next = self.source.get(line_end + 1..).unwrap_or_default();
        let indent = next.len() - next.trim_start_matches(' ').len();
        if last.is_none() {
            line_end
        } else if next[indent..].starts_with("<<") && indent + 1 == map.column() as usize {
            self.line_end(line_end + 1)
        } else {
            end
        }
    }

    fn line_start(&self, at: usize) -> usize {
        self.source[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.source[at..].find('\n').map_or(self.source.len(), |length| at + length)
    }
}

/// Whether nothing at all stands after the colon.
fn is_absent(node: &Node) -> bool {
    node.style() == Style::Plain && node.as_str() == Some("")
}

/// The quoting and indentation that these entries show.
fn manner_of(entries: &[Pair], outer: Manner) -> Manner {
    // Quotes that a text needs say nothing about the file's habit; look at the last plain word.
    let habit = |node: &Node| {
        let is_word = |text: &str| {
            emit::scalar(text, Style::Plain, true) == text && text.parse::<i64>().is_err()
        };
        (node.as_str().is_some_and(is_word) && !is_block_scalar(node)).then(|| node.style())
    };
    let nested = entries
        .iter()
        .rev()
        .filter(|pair| !is_alias(pair))
        .find_map(|(key, value)| Some((key, value, value.as_map()?)));
    let inner = nested.map_or(outer, |(key, value, entries)| {
        let step = value
            .column()
            .checked_sub(key.column())
            .filter(|step| *step > 0 && value.style() == Style::Block);
        Manner { step: step.map_or(outer.step, |step| step as usize), ..manner_of(entries, outer) }
    });
    Manner {
        key: entries.iter().rev().find_map(|(key, _)| habit(key)).unwrap_or(inner.key),
        value: entries.iter().rev().find_map(|(_, value)| habit(value)).unwrap_or(inner.value),
        step: inner.step,
    }
}
