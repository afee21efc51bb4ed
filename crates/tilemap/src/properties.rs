//! Custom properties, as both editors attach them to nearly everything.

use engine_core::Color;
use engine_core::codec::Node;
use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

/// The value of a custom property, or of an LDtk field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A path from the data folder.
    File(String),
    /// The id of an object: see [`TileMap::object_by_id`](crate::TileMap::object_by_id).
    Object(u32),
    /// A place in the map: the middle of the cell that an LDtk point names.
    Point(Vec2),
    /// Several values.
    List(Vec<Property>),
    /// A value with members of its own.
    Class(Properties),
}

/// Named values, in the file's order. One that was left unset in the editor is absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(String, Property)>);

impl Properties {
    /// The value with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Adds or replaces a value.
    pub fn set(&mut self, name: &str, value: Property) {
        match self.0.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name.to_owned(), value)),
        }
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this property is there and true.
    pub fn flag(&self, name: &str) -> bool {
        self.bool(name) == Some(true)
    }

    /// A boolean.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A whole number, or an object's id.
    pub fn int(&self, name: &str) -> Option<i64> {
        match *self.get(name)? {
            Property::Int(value) => Some(value),
            Property::Object(id) => Some(id.into()),
            _ => None,
        }
    }

    /// Any number.
    pub fn float(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Property::Float(value) => Some(value as f32),
            Property::Int(value) => Some(value as f32),
            _ => None,
        }
    }

    /// Text, or a file's path.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::File(text) => Some(text),
            _ => None,
        }
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// Reads them as the fields of a type of the game's own. Those that it lacks are skipped.
    pub fn read<T: DeserializeOwned>(&self) -> engine_core::Result<T> {
        Ok(Node::from_value(self)?.read()?)
    }

    /// Lays `over` on top, member by member.
    pub(crate) fn merge(&mut self, over: Self) {
        for (name, value) in over.0 {
            match (self.0.iter_mut().find(|(other, _)| *other == name), value) {
                (Some((_, Property::Class(old))), Property::Class(new)) => old.merge(new),
                (_, value) => self.set(&name, value),
            }
        }
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
