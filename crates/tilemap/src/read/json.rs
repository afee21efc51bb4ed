//! JSON, read into the tree.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Value;

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

type Visited<E> = Result<Value, E>;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Visited<E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Visited<E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Visited<A::Error> {
        let mut ids = Vec::new();
        while let Some(value) = source.next_element()? {
            match value {
                Value::Number(number) if f64::from(number as u32) == number => {
                    ids.push(number as u32)
                }
                other => {
                    let mut items: Vec<_> =
                        ids.iter().map(|id| Value::Number((*id).into())).collect();
                    items.push(other);
                    while let Some(item) = source.next_element()? {
                        items.push(item);
                    }
                    return Ok(Value::List(items));
                }
            }
        }
        Ok(Value::Ids(ids))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Visited<A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = source.next_entry()? {
            pairs.push(pair);
        }
        Ok(Value::Map(pairs, None))
    }
}
