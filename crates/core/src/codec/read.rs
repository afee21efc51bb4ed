//! Reads a `Node` as the type that serde asks for.

use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::{
    CodecError, Node, Style, from_base64,
    node::Value,
    node_serde::{NODE_NAME, hand_over},
    scalar::{self, Inferred, match_name},
};

type Result<T> = std::result::Result<T, CodecError>;
type Names = &'static [&'static str];

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    node: &'a Node,
    strict: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(node: &'a Node, strict: bool) -> Self {
        Self { node, strict }
    }

    /// Errors that serde raises have no place; the innermost node gives them its own.
    pub(super) fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| self.node.locate(error))
    }

    fn on<'b>(self, node: &'b Node) -> Reader<'b> {
        Reader::new(node, self.strict)
    }

    fn parsed<T>(self, expected: &str, parse: fn(&str) -> Option<T>) -> Result<T> {
        self.node.as_str().and_then(parse).ok_or_else(|| self.node.mismatch(expected))
    }

    fn text(self) -> Result<&'a str> {
        self.node.as_str().ok_or_else(|| self.node.mismatch("text"))
    }

    fn visit_entries<'de, V: Visitor<'de>>(
        self,
        fields: Option<Names>,
        visitor: V,
    ) -> Result<V::Value> {
        if let Some(parsed) = self.node.bracketed_argument() {
            return self.on(&parsed?).visit_entries(fields, visitor);
        }
        let entries = self.node.entries()?.iter();
        visitor.visit_map(Entries { reader: self, entries, fields, current: None })
    }

    fn binary(self) -> Option<Result<Vec<u8>>> {
        let text = self.node.as_str().filter(|_| self.node.tag.as_deref() == Some("!!binary"))?;
        Some(from_base64(text.as_bytes(), "").map_err(|error| self.node.error(error.message())))
    }
}

macro_rules! read_integers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let value = match self.parsed("a whole number", scalar::integer)? {
                (false, magnitude) => <$type>::try_from(magnitude).ok(),
                negative => scalar::signed(negative).and_then(|value| <$type>::try_from(value).ok()),
            };
            let range = || format!("a whole number from {} to {}", <$type>::MIN, <$type>::MAX);
            visitor.$visit(value.ok_or_else(|| self.node.mismatch(&range()))?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = CodecError;

    read_integers!(
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128
    );

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Some(variant) = self.node.tag() {
            let content = Node { tag: None, ..self.node.clone() };
            return self.on(&Node::map([(Node::text(variant), content)])).deserialize_map(visitor);
        }
        if let Some(Ok(parsed)) = self.node.bracketed_argument() {
            return self.on(&parsed).deserialize_any(visitor);
        }
        if let Some(bytes) = self.binary() {
            return visitor.visit_byte_buf(bytes?);
        }
        match &self.node.value {
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
            Value::Scalar(text) => match self.node.bare_text().map(scalar::infer) {
                Some(Inferred::Null) => visitor.visit_unit(),
                Some(Inferred::Bool(value)) => visitor.visit_bool(value),
                Some(Inferred::Unsigned(value)) => visitor.visit_u64(value),
                Some(Inferred::Signed(value)) => visitor.visit_i64(value),
                Some(Inferred::Float(value)) => visitor.visit_f64(value),
                Some(Inferred::Text) | None => visitor.visit_str(text),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.parsed("true or false", scalar::boolean)?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(self.parsed("a number", scalar::float)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.parsed("a number", scalar::float)?)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_char(self.parsed("one character", |text| text.parse().ok())?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.binary(), self.node.as_str()) {
            (Some(bytes), _) => visitor.visit_byte_buf(bytes?),
            (None, Some(text)) => visitor.visit_bytes(text.as_bytes()),
            (None, None) => visitor.visit_byte_buf(self.node.read()?),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.entries() {
            Ok([]) => visitor.visit_unit(),
            _ => Err(self.node.mismatch("no value")),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name == NODE_NAME {
            hand_over(self.node, visitor)
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Some(text) = self.node.as_str().filter(|_| self.node.style == Style::Argument) {
            let unbracketed = || self.node.parse_again(&format!("[{text}]"));
            let parsed = self.node.bracketed_argument().unwrap_or_else(unbracketed)?;
            return self.on(&parsed).deserialize_seq(visitor);
        }
        let items = self.node.items()?;
        let mut access = Items { reader: self, items, next: 0 };
        let value = visitor.visit_seq(&mut access)?;
        match items.get(access.next) {
            Some(extra) => {
                Err(extra.error(format!("expected {} items, found {}", access.next, items.len())))
            }
            None => Ok(value),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.node.items() {
            _ if self.node.style == Style::Argument => self.deserialize_seq(visitor),
            Ok(items) if items.len() == len => self.deserialize_seq(visitor),
            Ok(items) => {
                Err(self.node.error(format!("expected {len} items, found {}", items.len())))
            }
            Err(_) => Err(self.node.mismatch(&format!("a list of {len} items"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit_entries(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.visit_entries(Some(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value> {
        if let Some(parsed) = self.node.bracketed_argument() {
            return self.on(&parsed?).deserialize_enum(name, variants, visitor);
        }
        let node = self.node;
        let (key, written, content) = match (node.tag(), &node.value, node.as_map()) {
            (Some(tag), ..) => (node, tag, Node { tag: None, ..node.clone() }),
            (None, Value::Scalar(text), _) if !text.is_empty() => {
                (node, &**text, Node::default().placed_at(node))
            }
            (None, _, Some([earlier @ .., (key, content)]))
                if earlier.is_empty() || node.style == Style::Merged =>
            {
                (key, self.on(key).text()?, content.clone())
            }
            _ => return Err(node.mismatch(&format!("one of: {}", variants.join(", ")))),
        };
        let name = match_name(written, variants).unwrap_or(written);
        visitor.visit_enum(Variant { key, name, content: self.on(&content) })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

struct Items<'a> {
    reader: Reader<'a>,
    items: &'a [Node],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = CodecError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        let Some(item) = self.items.get(index) else {
            return Ok(None);
        };
        self.next += 1;
        let value = self.reader.on(item).read(seed);
        value.map(Some).map_err(|error| error.inside(&format!("[{index}]")))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len() - self.next)
    }
}

struct Entries<'a> {
    reader: Reader<'a>,
    entries: std::slice::Iter<'a, (Node, Node)>,
    fields: Option<Names>,
    current: Option<&'a (Node, Node)>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = CodecError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.entries.next();
        let Some((key, _)) = self.current else {
            return Ok(None);
        };
        let (Some(fields), Some(written)) = (self.fields, key.as_str()) else {
            return self.reader.on(key).read(seed).map(Some);
        };
        let field = match match_name(written, fields) {
            None if self.reader.strict => Err(CodecError::unknown_field(written, fields)),
            name => seed.deserialize(name.unwrap_or(written).into_deserializer()),
        };
        field.map(Some).map_err(|error| key.locate(error))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.current.ok_or_else(|| CodecError::custom("a value with no key"))?;
        self.reader.on(value).read(seed).map_err(|error| error.inside(key.as_str().unwrap_or("?")))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.entries.len())
    }
}

struct Variant<'a> {
    key: &'a Node,
    name: &'a str,
    content: Reader<'a>,
}

impl Variant<'_> {
    fn within<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.content.node.locate(error).inside(self.name))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = CodecError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        match seed.deserialize(self.name.into_deserializer()) {
            Ok(variant) => Ok((variant, self)),
            Err(error) => Err(self.key.locate(error)),
        }
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = CodecError;

    fn unit_variant(self) -> Result<()> {
        self.within(self.content.node.read())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.within(self.content.read(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.within(de::Deserializer::deserialize_tuple(self.content, len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value> {
        self.within(self.content.visit_entries(Some(fields), visitor))
    }
}
