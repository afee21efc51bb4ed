//! From numbers to a value, between two snapshots if need be.

use engine_ecs::Entity;
use serde::de::value::SeqDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::{EXACT, FRACTION, Precision, Rule, TOO_LARGE, Unfit};
use crate::record::Line;
use crate::wire::MAX_NUMBERS;

const MAX_DEPTH: u32 = 64;
/// Bounds the work on nested sequences of things that take no numbers.
const MAX_ELEMENTS: usize = 16 * MAX_NUMBERS;

/// The numbers of one value at one moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source<'a> {
    pub(crate) lines: &'a [Line],
    pub(crate) tick: u64,
    /// Ticks after `tick` for which floats follow their lines, when there is no `blend`.
    pub(crate) ahead: f64,
    pub(crate) blend: Option<Blend<'a>>,
}

/// A later state, and how far floats have come towards it.
#[derive(Clone, Copy)]
pub(crate) struct Blend<'a> {
    pub(crate) lines: &'a [Line],
    pub(crate) tick: u64,
    pub(crate) share: f64,
}

pub(crate) struct Rebuilder<'a> {
    source: Source<'a>,
    precision: &'a Precision,
    /// From the server's entity to the client's. `None` for input, whose floats are made finite.
    resolve: Option<&'a dyn Fn(Entity) -> Entity>,
    pub(crate) met_entity: bool,
    at: usize,
    rule: Rule,
    structs: u32,
    depth: u32,
    elements: usize,
    outermost: &'static [&'static str],
}

/// The fields of `T`'s outermost struct.
pub(crate) fn field_names<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut probe = Rebuilder::new(Source::default(), &EXACT, None);
    let _ = probe.value::<T>();
    probe.outermost
}

impl<'a> Rebuilder<'a> {
    pub(crate) fn new(
        source: Source<'a>,
        precision: &'a Precision,
        resolve: Option<&'a dyn Fn(Entity) -> Entity>,
    ) -> Self {
        Self {
            source,
            precision,
            resolve,
            met_entity: false,
            at: 0,
            rule: precision.all,
            structs: 0,
            depth: 0,
            elements: 0,
            outermost: &[],
        }
    }

    pub(crate) fn value<T: DeserializeOwned>(&mut self) -> Result<T, Unfit> {
        T::deserialize(self)
    }

    fn line(&mut self) -> Result<Line, Unfit> {
        if self.rule == Rule::Omit {
            return Ok(Line::default());
        }
        self.at += 1;
        self.source.lines.get(self.at - 1).copied().ok_or(Unfit("it has too few numbers"))
    }

    /// The later state of the number that was just read.
    fn later(&self) -> Option<(i32, f64)> {
        let blend = self.source.blend.filter(|_| self.rule != Rule::Omit)?;
        Some((blend.lines.get(self.at - 1)?.at(blend.tick), blend.share))
    }

    fn whole(&mut self) -> Result<i32, Unfit> {
        Ok(self.line()?.at(self.source.tick))
    }

    fn wide(&mut self) -> Result<u64, Unfit> {
        Ok(u64::from(self.whole()? as u32) | u64::from(self.whole()? as u32) << 32)
    }

    /// After a length or variant that differs, the two states' numbers no longer correspond.
    fn shape(&mut self) -> Result<u32, Unfit> {
        let value = self.whole()?;
        if self.later().is_some_and(|(later, _)| later != value) {
            self.source.blend = None;
        }
        Ok(value as u32)
    }

    fn length(&mut self) -> Result<usize, Unfit> {
        Some(self.shape()? as usize).filter(|&len| len <= MAX_NUMBERS).ok_or(TOO_LARGE)
    }

    fn real(&mut self, step: f32) -> Result<f64, Unfit> {
        let line = self.line()?;
        let value = f64::from(line.at(self.source.tick));
        let change = match self.later() {
            Some((later, share)) if self.rule == Rule::Angle => {
                ((f64::from(later) - value + 2048.0).rem_euclid(4096.0) - 2048.0) * share
            }
            Some((later, share)) => (f64::from(later) - value) * share,
            None => f64::from(line.slope) / f64::from(1 << FRACTION) * self.source.ahead,
        };
        Ok((value + change) * f64::from(step))
    }

    fn bytes<'b>(&mut self, buffer: &'b mut [u8; MAX_NUMBERS]) -> Result<&'b [u8], Unfit> {
        let bytes = &mut buffer[..self.length()?];
        for byte in &mut *bytes {
            *byte = self.whole()? as u8;
        }
        Ok(bytes)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Unfit>) -> Result<T, Unfit> {
        self.depth += 1;
        self.elements += 1;
        if self.depth > MAX_DEPTH || self.elements > MAX_ELEMENTS {
            return Err(TOO_LARGE);
        }
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn elements(&mut self, left: usize) -> Elements<'_, 'a> {
        Elements { from: self, left, names: &[] }
    }

    fn entity<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Unfit> {
        self.met_entity = true;
        let theirs = Entity::from_bits(self.wide()?).unwrap_or_default();
        let ours = self.resolve.map_or(theirs, |resolve| resolve(theirs));
        visitor.visit_seq(SeqDeserializer::new([ours.index(), ours.generation()].into_iter()))
    }
}

macro_rules! wholes {
    ($($method:ident $visit:ident $read:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
            visitor.$visit(self.$read()? as $type)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Rebuilder<'_> {
    type Error = Unfit;

    wholes!(deserialize_i8 visit_i8 whole i8, deserialize_u8 visit_u8 whole u8);
    wholes!(deserialize_i16 visit_i16 whole i16, deserialize_u16 visit_u16 whole u16);
    wholes!(deserialize_i32 visit_i32 whole i32, deserialize_u32 visit_u32 whole u32);
    wholes!(deserialize_i64 visit_i64 wide i64, deserialize_u64 visit_u64 wide u64);

    serde::forward_to_deserialize_any!(identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Unfit> {
        Err(Unfit("avoid serde's `untagged`, `tag` and `flatten`"))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_bool(self.whole()? != 0)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_char(char::from_u32(self.whole()? as u32).ok_or(Unfit("not a character"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        let value = match self.rule.step() {
            Some(step) => self.real(step)? as f32,
            None => f32::from_bits(self.whole()? as u32),
        };
        visitor.visit_f32(if value.is_finite() || self.resolve.is_some() { value } else { 0.0 })
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        let value = match self.rule.step() {
            Some(step) => self.real(step)?,
            None => f64::from_bits(self.wide()?),
        };
        visitor.visit_f64(if value.is_finite() || self.resolve.is_some() { value } else { 0.0 })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        let mut buffer = [0; MAX_NUMBERS];
        visitor.visit_str(str::from_utf8(self.bytes(&mut buffer)?).map_err(|_| Unfit("not UTF-8"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_bytes(self.bytes(&mut [0; MAX_NUMBERS])?)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        match self.shape()? {
            0 => visitor.visit_none(),
            _ => self.nested(|this| visitor.visit_some(this)),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        self.nested(|this| visitor.visit_newtype_struct(this))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        let len = self.length()?;
        visitor.visit_seq(self.elements(len))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_seq(self.elements(len))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        visitor.visit_seq(self.elements(len))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        let len = self.length()?;
        visitor.visit_map(self.elements(len))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        if name == "Entity" && fields == ["index", "generation"] {
            return self.entity(visitor);
        }
        if self.structs == 0 {
            self.outermost = fields;
        }
        let names = if self.structs == 0 { fields } else { &[] };
        self.structs += 1;
        let value = visitor.visit_seq(Elements { from: self, left: fields.len(), names });
        self.structs -= 1;
        value
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        self.nested(|this| visitor.visit_enum(this))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Elements<'r, 'a> {
    from: &'r mut Rebuilder<'a>,
    left: usize,
    /// The fields to come, if they have rules of their own.
    names: &'static [&'static str],
}

impl<'de> de::SeqAccess<'de> for Elements<'_, '_> {
    type Error = Unfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Unfit> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let outer = self.from.rule;
        if let Some(name) = self.names.split_off_first() {
            self.from.rule = self.from.precision.rule(name);
        }
        let value = self.from.nested(|from| seed.deserialize(from));
        self.from.rule = outer;
        value.map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Elements<'_, '_> {
    type Error = Unfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Unfit> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Unfit> {
        self.from.nested(|from| seed.deserialize(from))
    }
}

impl<'de> de::EnumAccess<'de> for &mut Rebuilder<'_> {
    type Error = Unfit;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Unfit> {
        let index: de::value::U32Deserializer<Unfit> = self.shape()?.into_deserializer();
        Ok((seed.deserialize(index)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Rebuilder<'_> {
    type Error = Unfit;

    fn unit_variant(self) -> Result<(), Unfit> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Unfit> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Unfit> {
        visitor.visit_seq(self.elements(len))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        visitor.visit_seq(self.elements(fields.len()))
    }
}
