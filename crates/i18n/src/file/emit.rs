//! Writes new scalars and tables as YAML, in the manner of their neighbours.

use engine_core::codec::{Node, Style};

use super::tree::{Entry, TableId, Tree, Value};

/// How new entries are written.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) key: Style,
    pub(super) value: Style,
    /// Spaces for each level.
    pub(super) step: usize,
}

impl Manner {
    pub(super) const PLAIN: Self = Self { key: Style::Plain, value: Style::Plain, step: 2 };
}

fn is_integer(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether every YAML reader, also one of version 1.1, takes this for the same text.
fn is_safe_bare(text: &str, in_flow: bool) -> bool {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit() || "+.".contains(c))
        && (!text.contains(' ') || text.contains(':'));
    let is_unsafe = text.is_empty()
        || text.trim() != text
        || text.starts_with(|c| "-?:,[]{}#&*!|>'\"%@`~<=".contains(c))
        || text.ends_with(':')
        || text.contains(": ")
        || text.contains(" #")
        || text.contains(|c| needs_escape(c) || (in_flow && ",[]{}:?".contains(c)))
        || text.starts_with("...")
        || is_numeric
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    !is_unsafe || is_integer(text)
}

/// `text` on one line, in `style` if that can hold it and otherwise in double quotes.
pub(super) fn scalar(text: &str, style: Style, in_flow: bool) -> String {
    match style {
        Style::SingleQuoted if !text.contains(needs_escape) => {
            format!("'{}'", text.replace('\'', "''"))
        }
        Style::Plain if is_safe_bare(text, in_flow) => text.to_owned(),
        _ => {
            let mut quoted = String::from('"');
            for c in text.chars() {
                match c {
                    '"' | '\\' => quoted.extend(['\\', c]),
                    '\n' => quoted.push_str("\\n"),
                    '\t' => quoted.push_str("\\t"),
                    _ if needs_escape(c) => quoted.push_str(&format!("\\u{:04x}", c as u32)),
                    _ => quoted.push(c),
                }
            }
            quoted + "\""
        }
    }
}

/// The header and the lines of `text` as a literal block, if it can be one.
pub(super) fn literal(text: &str, indent: usize) -> Option<(&'static str, String)> {
    let (header, body) = text.strip_suffix('\n').map_or(("|-", text), |body| ("|", body));
    if body.is_empty() || body.trim() != body || body.contains(|c| c != '\n' && needs_escape(c)) {
        return None;
    }
    let line = |line: &str| {
        format!("\n{:indent$}{line}", "", indent = if line.is_empty() { 0 } else { indent })
    };
    Some((header, body.split('\n').map(line).collect()))
}

/// What follows the colon of a key at `indent`: a space and a scalar, or the lines of a table.
pub(super) fn block_value(tree: &Tree, value: &Value, indent: usize, manner: Manner) -> String {
    match value {
        Value::Table(table) if tree.entries(Some(*table)).next().is_some() => {
            let lines =
                block_entries(tree, tree.entries(Some(*table)), indent + manner.step, manner);
            format!("\n{}", lines.trim_end_matches('\n'))
        }
        Value::Text(text) => format!(" {}", new_scalar(text, manner, false)),
        _ => format!(" {}", flow_value(tree, value, manner)),
    }
}

/// Whole lines.
pub(super) fn block_entries<'a>(
    tree: &Tree,
    entries: impl Iterator<Item = &'a Entry>,
    indent: usize,
    manner: Manner,
) -> String {
    let line = |entry: &Entry| {
        let value = block_value(tree, &entry.value, indent, manner);
        format!("{:indent$}{}:{value}\n", "", scalar(&entry.key, manner.key, false))
    };
    entries.map(line).collect()
}

fn new_scalar(text: &str, manner: Manner, in_flow: bool) -> String {
    // `curId` is a number to other readers of this layout.
    scalar(text, if is_integer(text) { Style::Plain } else { manner.value }, in_flow)
}

pub(super) fn flow_entry(tree: &Tree, entry: &Entry, manner: Manner) -> String {
    format!("{}: {}", scalar(&entry.key, manner.key, true), flow_value(tree, &entry.value, manner))
}

pub(super) fn flow_value(tree: &Tree, value: &Value, manner: Manner) -> String {
    match value {
        Value::Text(text) => new_scalar(text, manner, true),
        Value::Table(table) => flow_table(tree, *table, manner),
        Value::Kept(node) => flow_node(node),
    }
}

fn flow_table(tree: &Tree, table: TableId, manner: Manner) -> String {
    let entries: Vec<_> =
        tree.entries(Some(table)).map(|entry| flow_entry(tree, entry, manner)).collect();
    format!("{{{}}}", entries.join(", "))
}

fn flow_node(node: &Node) -> String {
    if let Some(items) = node.as_list() {
        format!("[{}]", items.iter().map(flow_node).collect::<Vec<_>>().join(", "))
    } else if let Some(entries) = node.as_map() {
        let entry =
            |(key, value): &(Node, Node)| format!("{}: {}", flow_node(key), flow_node(value));
        format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
    } else if node.is_null() {
        "null".to_owned()
    } else {
        scalar(node.as_str().unwrap_or_default(), node.style(), true)
    }
}
