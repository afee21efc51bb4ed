//! The only file that knows the YAML library: its events become `Node`s, and it writes text.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::Serialize;
use serde_saphyr::granit_parser::{
    self, Event, Parser, ScalarStyle, ScanError, Span, StructureStyle, Tag,
};

use super::{CodecError, CodecErrorKind, Limits, Node, Style, error::excerpt, node::Value};

type Result<T> = std::result::Result<T, CodecError>;

/// Spaces that look like indentation but are text to YAML. They come with pasting and input methods.
const FALSE_INDENTS: [char; 2] = ['\u{a0}', '\u{3000}'];

pub(super) fn write<T: Serialize>(value: &T) -> Result<String> {
    // Quoted text survives editors that trim lines or change their endings; blocks do not.
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    let text = serde_saphyr::to_string_with_options(value, options).map_err(|error| {
        CodecError::new(CodecErrorKind::Write, format!("cannot write this value as YAML: {error}"))
    })?;
    if !text.contains(FALSE_INDENTS) {
        return Ok(text);
    }
    // A tag shows the reader that a key really starts with such a space.
    let tag = |line: &str| if line.starts_with(FALSE_INDENTS) { "!!str " } else { "" };
    Ok(text.split_inclusive('\n').flat_map(|line| [tag(line), line]).collect())
}

pub(super) fn parse(text: &str, file: &str, limits: &Limits) -> Result<Node> {
    // Flow nesting keeps the library's own limit, since it looks ahead before we see an event.
    let options = granit_parser::options! { emit_comments: false };
    let mut tree = Tree {
        text,
        file: file.into(),
        limits,
        open: Vec::new(),
        anchors: HashMap::new(),
        nodes: 0,
        aliased: 0,
        root: None,
    };
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| syntax_error(&error, text, file))?;
        tree.take(event, span)?;
    }
    Ok(tree.root.unwrap_or_else(|| Node { file: tree.file, ..Node::default() }))
}

fn syntax_error(error: &ScanError, text: &str, file: &str) -> CodecError {
    let (line, info) = (error.marker().line(), error.info());
    let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let indent = &source[..source.len() - source.trim_start().len()];
    let value = source.split_once(": ").map_or("", |(_, value)| value.trim());
    let is_limit = info.contains("limit");
    let hint = if is_limit {
        "; lists and maps are nested too deeply"
    } else if indent.contains('\t') {
        "; indent with ordinary spaces, not tabs"
    } else if indent.contains(|c| c != ' ') {
        "; indent with ordinary spaces"
    } else if value.starts_with('"') && value.contains('\\') {
        "; in double quotes write a backslash twice, or use single quotes"
    } else if value.starts_with(['{', '[', '%', '@', '*', '&', '!', '`']) || value.contains(": ") {
        "; if the value is text, put it in quotes"
    } else {
        ""
    };
    let kind = if is_limit { CodecErrorKind::Limit } else { CodecErrorKind::Syntax };
    let spaces = super::odd_space_hint(text, line);
    CodecError::new(kind, format!("{info}{hint}{spaces}")).at(
        file,
        line as u32,
        error.marker().col() as u32 + 1,
    )
}

/// What a node would cost if its aliases were written out.
#[derive(Clone, Copy)]
struct Extent {
    weight: usize,
    depth: usize,
}

struct Collection {
    start: Node,
    is_map: bool,
    anchor: usize,
    children: Vec<Node>,
    extent: Extent,
}

struct Tree<'a> {
    text: &'a str,
    file: Arc<str>,
    limits: &'a Limits,
    open: Vec<Collection>,
    anchors: HashMap<usize, (Node, Extent)>,
    nodes: usize,
    aliased: usize,
    root: Option<Node>,
}

impl Tree<'_> {
    fn take(&mut self, event: Event<'_>, span: Span) -> Result<()> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let style = match style {
                    ScalarStyle::SingleQuoted { .. } => Style::SingleQuoted,
                    ScalarStyle::DoubleQuoted { .. } => Style::DoubleQuoted,
                    ScalarStyle::Literal { .. } => Style::Literal,
                    ScalarStyle::Folded { .. } => Style::Folded,
                    _ => Style::Plain,
                };
                let is_absent =
                    style == Style::Plain && span.slice(self.text) != Some("~") && *value == *"~";
                let node =
                    self.node(if is_absent { "" } else { &value }, style, tag.as_deref(), span);
                self.add(node, anchor_id, Extent { weight: 1 + value.len() / 32, depth: 0 })
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                self.start(false, style, anchor_id, tag.as_deref(), span)
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                self.start(true, style, anchor_id, tag.as_deref(), span)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(span),
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span),
            _ => Ok(()),
        }
    }

    fn node(&self, text: &str, style: Style, tag: Option<&Tag>, span: Span) -> Node {
        let bytes = span.byte_range().unwrap_or_default();
        let tag = tag.and_then(|tag| match tag.core_suffix() {
            Some("str") => Some("!!str".into()),
            _ if tag.suffix() == "binary" && tag.handle() != "!" => Some("!!binary".into()),
            _ if tag.handle() == "!" && !tag.suffix().is_empty() => Some(tag.suffix().into()),
            _ => None,
        });
        Node {
            value: Value::Scalar(text.into()),
            style,
            tag,
            file: self.file.clone(),
            line: span.start.line() as u32,
            column: span.start.col() as u32 + 1,
            span: bytes.start as u32..bytes.end as u32,
        }
    }

    fn start(
        &mut self,
        is_map: bool,
        style: StructureStyle,
        anchor: usize,
        tag: Option<&Tag>,
        span: Span,
    ) -> Result<()> {
        let style = if style == StructureStyle::Flow { Style::Flow } else { Style::Block };
        let start = self.node("", style, tag, span);
        self.check_depth(1, &start)?;
        let extent = Extent { weight: 1, depth: 1 };
        self.open.push(Collection { start, is_map, anchor, children: Vec::new(), extent });
        Ok(())
    }

    fn end(&mut self, span: Span) -> Result<()> {
        let Some(Collection { start: mut node, is_map, anchor, children, extent }) =
            self.open.pop()
        else {
            return Ok(());
        };
        let end = match node.style {
            Style::Flow => span.end.byte_offset().map(|end| end as u32),
            _ => children.iter().map(|child| child.span.end).max(),
        };
        node.span.end = end.unwrap_or_default().max(node.span.start);
        node.value = if is_map {
            Value::Map(self.pair_up(children)?.into())
        } else {
            Value::List(children.into())
        };
        self.add(node, anchor, extent)
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<()> {
        let here = self.node("", Style::Plain, None, span);
        let Some((node, extent)) = self.anchors.get(&anchor).cloned() else {
            return Err(fault(
                CodecErrorKind::Syntax,
                &here,
                "an alias cannot stand inside its own anchor",
            ));
        };
        self.check_depth(extent.depth, &here)?;
        self.aliased += extent.weight;
        if self.aliased > self.limits.aliased_nodes {
            let message = format!(
                "aliases stand for more than the limit of {} values",
                self.limits.aliased_nodes
            );
            return Err(fault(CodecErrorKind::Limit, &here, &message));
        }
        self.add(node, 0, extent)
    }

    fn check_depth(&self, more: usize, at: &Node) -> Result<()> {
        if self.open.len() + more <= self.limits.depth {
            return Ok(());
        }
        let message =
            format!("lists and maps are nested deeper than the limit of {}", self.limits.depth);
        Err(fault(CodecErrorKind::Limit, at, &message))
    }

    fn add(&mut self, node: Node, anchor: usize, extent: Extent) -> Result<()> {
        self.nodes += 1;
        if self.nodes > self.limits.nodes {
            let message = format!(
                "the file has more than the limit of {} values; split it",
                self.limits.nodes
            );
            return Err(fault(CodecErrorKind::Limit, &node, &message));
        }
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), extent));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.extent.weight += extent.weight;
            parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
            parent.children.push(node);
        } else if node.tag.is_none() && node.bare_text() == Some("") {
            // A stray `---` makes an empty document, which says nothing.
        } else if self.root.is_some() {
            return Err(fault(
                CodecErrorKind::Syntax,
                &node,
                "a second document starts here; remove the `---` above",
            ));
        } else {
            self.root = Some(node);
        }
        Ok(())
    }

    /// Pairs keys with values, refuses duplicates, and applies `<<` merges.
    fn pair_up(&self, children: Vec<Node>) -> Result<Vec<(Node, Node)>> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut inherited = Vec::new();
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            if value.bare_text() == Some("") {
                self.check_for_bare_colour(&key)?;
                value = value.placed_at(&key);
            }
            match key.bare_text() {
                Some("<<") => inherited.push(value),
                Some(name) if name.starts_with(FALSE_INDENTS) && key.column == 1 => {
                    let message =
                        "this line is indented with a no-break or wide space; use ordinary spaces";
                    return Err(fault(CodecErrorKind::Syntax, &key, message));
                }
                _ => entries.push((key, value)),
            }
        }
        check_duplicates(&entries)?;
        if !inherited.is_empty() {
            let mut seen: HashSet<String> =
                entries.iter().map(|(key, _)| key.to_string()).collect();
            for source in inherited
                .iter()
                .flat_map(|node| node.as_list().unwrap_or(std::slice::from_ref(node)))
            {
                entries.extend(
                    source
                        .entries()?
                        .iter()
                        .filter(|(key, _)| seen.insert(key.to_string()))
                        .cloned(),
                );
            }
        }
        Ok(entries)
    }

    /// `tint: #ff8800` is a key with a comment, which nobody means.
    fn check_for_bare_colour(&self, key: &Node) -> Result<()> {
        let after_key = self.text.get(key.span().end..).unwrap_or_default();
        let after_colon = after_key.strip_prefix(':').unwrap_or_default().trim_start_matches(' ');
        let Some(comment) = after_colon.strip_prefix('#') else {
            return Ok(());
        };
        let word = comment.split([' ', '\n']).next().unwrap_or_default();
        if matches!(word.len(), 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let message = format!("`#` starts a comment; write the colour in quotes: \"#{word}\"");
            return Err(fault(CodecErrorKind::Syntax, key, &message));
        }
        Ok(())
    }
}

fn check_duplicates(entries: &[(Node, Node)]) -> Result<()> {
    const WORTH_HASHING: usize = 12;
    let mut lines = HashMap::new();
    for (index, (key, _)) in entries.iter().enumerate() {
        let Some(name) = key.as_str() else { continue };
        let earlier = if entries.len() < WORTH_HASHING {
            let mut before = entries[..index].iter().map(|(other, _)| other);
            before
                .find(|other| other.as_str() == Some(name) && other.tag() == key.tag())
                .map(Node::line)
        } else {
            lines.insert((name, key.tag()), key.line)
        };
        if let Some(line) = earlier {
            let message =
                format!("the key {} is already on line {line}; remove one", excerpt(name));
            return Err(fault(CodecErrorKind::Syntax, key, &message));
        }
    }
    Ok(())
}

fn fault(kind: CodecErrorKind, at: &Node, message: &str) -> CodecError {
    at.locate(CodecError::new(kind, message))
}
