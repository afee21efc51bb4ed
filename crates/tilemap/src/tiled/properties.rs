//! Custom properties, in the forms that Tiled has had.

use super::Tiled;
use crate::error::Result;
use crate::read::{At, Value};
use crate::{Properties, Property};

impl Tiled<'_, '_> {
    pub(super) fn properties(&self, owner: &At) -> Result<Properties> {
        self.members(owner.get("properties"), owner.get("propertytypes"))
    }

    /// A list of properties; or, in a JSON class and before Tiled 1.2, values by name.
    pub(super) fn members(&self, holder: Option<At>, types: Option<At>) -> Result<Properties> {
        let mut properties = Properties::default();
        let Some(holder) = holder else { return Ok(properties) };
        for item in holder.items() {
            if let Some(value) = self.property(&item, "value", item.text("type")?)? {
                properties.set(&item.string("name")?, value);
            }
        }
        for (name, _) in holder.entries() {
            let kind = types.as_ref().map_or(Ok(None), |types| types.text(name))?;
            if let Some(value) = self.property(&holder, name, kind)? {
                properties.set(name, value);
            }
        }
        Ok(properties)
    }

    fn property(&self, at: &At, key: &str, kind: Option<&str>) -> Result<Option<Property>> {
        let blank = Value::Text(String::new());
        let Some(value) = at.raw(key).or(kind.and(Some(&blank))) else { return Ok(None) };
        let is_blank = matches!(value, Value::Text(text) if text.is_empty());
        Ok(Some(match (kind, value) {
            (None | Some("string"), Value::Text(text)) => Property::Text(text.clone()),
            (Some("class"), _) | (None, Value::Map(..)) => {
                Property::Class(self.members(at.get(key), None)?)
            }
            (Some("list"), _) | (None, Value::List(_) | Value::Ids(_)) => {
                let items = at.get(key).map(|list| list.items()).unwrap_or_default();
                let values =
                    items.iter().map(|item| self.property(item, "value", item.text("type")?));
                Property::List(values.filter_map(Result::transpose).collect::<Result<_>>()?)
            }
            // The format's defaults. A blank colour, file or object is one that was never chosen.
            (Some("bool"), _) if is_blank => Property::Bool(false),
            (Some("int"), _) if is_blank => Property::Int(0),
            (Some("float"), _) if is_blank => Property::Float(0.0),
            _ if is_blank => return Ok(None),
            (Some("bool"), _) | (None | Some("string"), Value::Bool(_)) => {
                Property::Bool(at.flag(key, false)?)
            }
            (None | Some("string"), Value::Number(number)) if number.fract() == 0.0 => {
                Property::Int(*number as i64)
            }
            (Some("int"), _) => Property::Int(at.number(key)?.unwrap_or(0.0) as i64),
            (None | Some("string" | "float"), _) => Property::Float(at.number(key)?.unwrap_or(0.0)),
            (Some("color"), _) => return Ok(at.color(key)?.map(Property::Color)),
            (Some("object"), _) => match at.int(key, 0..=u32::MAX, None)? {
                0 => return Ok(None),
                id => Property::Object(id),
            },
            (Some("file"), _) => {
                // One that lies outside the data folder is the game's to make sense of.
                let path = at.string(key)?;
                Property::File(self.reader.resolve(at, &path).unwrap_or(path))
            }
            (Some(kind), _) => {
                return Err(at.error(format!("properties of the type `{kind}` are not supported")));
            }
        }))
    }
}
