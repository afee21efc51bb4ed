//! `Node` as a field of a serde type.

use std::{cell::Cell, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, SeqAccess, Visitor},
    ser::SerializeMap,
};

use super::{
    Node, Style,
    node::Value,
    scalar::{Inferred, infer},
};

/// The newtype name by which our reader knows that a `Node` is wanted.
pub(super) const NODE_NAME: &str = "$engine_core::Node";

thread_local! {
    /// Serde's visitors take only primitive values, so the reader passes the node around them.
    static HANDED_OVER: Cell<Option<Node>> = const { Cell::new(None) };
}

pub(super) fn hand_over<'de, V: Visitor<'de>, E: serde::de::Error>(
    node: &Node,
    visitor: V,
) -> Result<V::Value, E> {
    HANDED_OVER.set(Some(node.clone()));
    let result = visitor.visit_unit();
    HANDED_OVER.set(None);
    result
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NODE_NAME, NodeVisitor)
    }
}

struct NodeVisitor;

fn plain<E>(value: impl fmt::Debug) -> Result<Node, E> {
    Ok(Node::scalar(&format!("{value:?}"), Style::Plain))
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(HANDED_OVER.take().unwrap_or_default())
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::default())
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Node, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Node, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        plain(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        plain(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        plain(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        match value {
            f64::INFINITY => plain(format_args!(".inf")),
            f64::NEG_INFINITY => plain(format_args!("-.inf")),
            _ if value.is_nan() => plain(format_args!(".nan")),
            _ => plain(value),
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| access.next_element().transpose());
        items.collect::<Result<Vec<Node>, _>>().map(Node::list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let entries = std::iter::from_fn(|| access.next_entry().transpose());
        entries.collect::<Result<Vec<(Node, Node)>, _>>().map(Node::map)
    }
}

/// A scalar that a number would respell, such as `1.10` or `007`, is written as text, which still
/// reads back as either.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(variant) = self.tag() {
            let mut map = serializer.serialize_map(Some(1))?;
            map.serialize_entry(variant, &Self { tag: None, ..self.clone() })?;
            return map.end();
        }
        match &self.value {
            Value::List(items) => serializer.collect_seq(items.iter()),
            Value::Map(entries) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
            Value::Scalar(text) => match self.bare_text().map(infer) {
                Some(Inferred::Null) => serializer.serialize_unit(),
                Some(Inferred::Bool(v)) if v.to_string() == **text => serializer.serialize_bool(v),
                Some(Inferred::Unsigned(v)) if v.to_string() == **text => {
                    serializer.serialize_u64(v)
                }
                Some(Inferred::Signed(v)) if v.to_string() == **text => serializer.serialize_i64(v),
                Some(Inferred::Float(v)) if format!("{v:?}") == **text => {
                    serializer.serialize_f64(v)
                }
                _ => serializer.serialize_str(text),
            },
        }
    }
}
