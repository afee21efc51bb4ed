//! Tiled's XML, reshaped into the tree that its JSON has, so that one reader serves both.

use roxmltree::{Node, ParsingOptions};

use super::Value;
use crate::error::MAX_DEPTH;

/// A line, and what is wrong there.
type Fault = (usize, String);

pub(super) fn parse(text: &str) -> Result<Value, Fault> {
    let lines = Lines(text.match_indices('\n').map(|(at, _)| at).collect());
    check_nesting(text, &lines)?;
    // Old maps name a DTD, which is never fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let skipped = text.len() - text.trim_start().len();
    let document = roxmltree::Document::parse_with_options(&text[skipped..], options);
    let lines = Lines(lines.0.iter().map(|at| at.saturating_sub(skipped)).collect());
    let document = document.map_err(|error| {
        let line = match error {
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                lines.0.len() + 1
            }
            _ => error.pos().row as usize,
        };
        (line, format!("the XML is damaged ({error}); save it again"))
    })?;
    let root = document.root_element();
    let mut pairs = lines.pairs(root);
    pairs.insert(0, pair("type", root.tag_name().name()));
    Ok(lines.map(root, pairs))
}

/// The parser calls itself for each level, and expands entities.
fn check_nesting(text: &str, lines: &Lines) -> Result<(), Fault> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        let past = |end: &str| tag.find(end).map_or(tag.len(), |found| found + end.len());
        let length = match tag.as_bytes().get(1) {
            _ if tag.starts_with("<!ENTITY") => {
                return Err((lines.at(start), "XML entities are not supported".to_owned()));
            }
            _ if tag.starts_with("<!--") => past("-->"),
            _ if tag.starts_with("<![CDATA[") => past("]]>"),
            Some(b'?') => past("?>"),
            Some(b'!') | None => 1,
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                1
            }
            Some(_) => {
                let length = tag_length(tag);
                depth += usize::from(!tag[..length].ends_with("/>"));
                length
            }
        };
        if depth > MAX_DEPTH {
            return Err((
                lines.at(start),
                format!("elements are nested more than {MAX_DEPTH} deep"),
            ));
        }
        at = start + length;
    }
    Ok(())
}

fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return at + 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    tag.len()
}

type Pairs = Vec<(String, Value)>;

fn pair(key: &str, text: &str) -> (String, Value) {
    (key.to_owned(), Value::Text(text.to_owned()))
}

fn append(pairs: &mut Pairs, key: &str, item: Value) {
    match pairs.iter_mut().find(|(name, _)| name == key) {
        Some((_, Value::List(items))) => items.push(item),
        _ => pairs.push((key.to_owned(), Value::List(vec![item]))),
    }
}

fn content(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
}

/// Where each line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|end| *end < offset) + 1
    }

    fn map(&self, node: Node, pairs: Pairs) -> Value {
        Value::Map(pairs, Some(self.at(node.range().start) as u32))
    }

    fn element(&self, node: Node) -> Value {
        self.map(node, self.pairs(node))
    }

    fn list(&self, node: Node) -> Value {
        Value::List(node.children().filter(Node::is_element).map(|it| self.element(it)).collect())
    }

    fn pairs(&self, node: Node) -> Pairs {
        let mut pairs: Pairs = node.attributes().map(|it| pair(it.name(), it.value())).collect();
        let own = node.tag_name().name();
        for child in node.children().filter(Node::is_element) {
            self.adopt(own, child, &mut pairs);
        }
        match own {
            "text" => pairs.push(pair("text", &content(node))),
            "property" | "item" if !pairs.iter().any(|(key, _)| key == "value") => {
                pairs.push(pair("value", &content(node)));
            }
            "data" | "chunk" if !pairs.iter().any(|(key, _)| key == "chunks" || key == "data") => {
                pairs.push(pair("data", &content(node)));
            }
            _ => {}
        }
        pairs
    }

    /// Files an element under the key that JSON has for it. Unknown ones are skipped, as the
    /// format asks.
    fn adopt(&self, parent: &str, node: Node, pairs: &mut Pairs) {
        let tag = node.tag_name().name();
        let mut set = |key: &str, value| pairs.push((key.to_owned(), value));
        match (parent, tag) {
            ("property" | "item", "properties") => set("value", self.list(node)),
            ("property" | "item", "item") => append(pairs, "value", self.element(node)),
            (_, "properties" | "animation") => set(tag, self.list(node)),
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "text") => {
                set(tag, self.element(node));
            }
            (_, "ellipse" | "point" | "capsule") => set(tag, Value::Bool(true)),
            (_, "polygon" | "polyline") => {
                let points = node.attribute("points").unwrap_or_default().split_whitespace();
                let points = points.map(|point| point.split_once(',').unwrap_or((point, "")));
                let point = |(x, y)| self.map(node, vec![pair("x", x), pair("y", y)]);
                set(tag, Value::List(points.map(point).collect()));
            }
            ("data" | "chunk", "tile") => {
                let gid = node.attribute("gid").unwrap_or("0");
                match pairs.last_mut() {
                    Some((key, Value::Text(list))) if key == "data" => list.extend([",", gid]),
                    _ => pairs.push(pair("data", gid)),
                }
            }
            (_, "data") => pairs.extend(self.pairs(node)),
            (_, "image") => {
                for (key, value) in self.pairs(node) {
                    let key = match &*key {
                        "source" => "image".to_owned(),
                        "trans" => "transparentcolor".to_owned(),
                        _ => format!("image{key}"),
                    };
                    pairs.push((key, value));
                }
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = self.pairs(node);
                layer.insert(0, pair("type", if tag == "layer" { "tilelayer" } else { tag }));
                append(pairs, "layers", self.map(node, layer));
            }
            (_, "tileset" | "tile" | "object" | "chunk") => {
                append(pairs, &format!("{tag}s"), self.element(node));
            }
            _ => {}
        }
    }
}
