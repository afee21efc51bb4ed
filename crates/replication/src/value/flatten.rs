//! From a value to its numbers.

use serde::ser::{self, Serialize};

use super::{FRACTION, Nature, Precision, Rule, Sample, TOO_LARGE, Unfit};
use crate::wire::MAX_NUMBERS;

type Done = Result<(), Unfit>;

/// Appends the numbers of `value`.
#[inline]
pub(crate) fn flatten<T: Serialize>(
    value: &T,
    precision: &Precision,
    out: &mut Vec<Sample>,
) -> Done {
    value.serialize(&mut Flattener { out, precision, rule: precision.all, depth: 0 })?;
    if out.len() > MAX_NUMBERS { Err(TOO_LARGE) } else { Ok(()) }
}

struct Flattener<'a> {
    out: &'a mut Vec<Sample>,
    precision: &'a Precision,
    rule: Rule,
    /// Of structs.
    depth: u32,
}

impl Flattener<'_> {
    #[inline]
    fn shape(&mut self, value: i32) -> Done {
        self.out.push(Sample::shape(value));
        Ok(())
    }

    #[inline]
    fn whole(&mut self, value: i32) -> Done {
        self.out.push(Sample { nature: Nature::Whole, ..Sample::shape(value) });
        Ok(())
    }

    #[inline]
    fn real(&mut self, value: f64, step: f32) -> Done {
        const MOST: i64 = (i32::MAX as i64) << FRACTION;
        let fine = (value / f64::from(step) * f64::from(1 << FRACTION)) as i64;
        self.out.push(Sample { fine: fine.clamp(-MOST, MOST), nature: Nature::Real });
        Ok(())
    }

    fn length(&mut self, len: Option<usize>) -> Done {
        match len {
            Some(len @ ..=MAX_NUMBERS) => self.shape(len as i32),
            Some(_) => Err(TOO_LARGE),
            None => Err(Unfit("a sequence or map must know its length; avoid serde's `flatten`")),
        }
    }
}

macro_rules! wholes {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.whole(value as i32)
        }
    )*};
}

impl ser::Serializer for &mut Flattener<'_> {
    type Ok = ();
    type Error = Unfit;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    wholes!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32);
    wholes!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.shape(value.into())
    }

    fn serialize_char(self, value: char) -> Done {
        self.shape(value as i32)
    }

    fn serialize_i64(self, value: i64) -> Done {
        self.serialize_u64(value as u64)
    }

    fn serialize_u64(self, value: u64) -> Done {
        self.whole(value as i32)?;
        self.shape((value >> 32) as i32)
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Done {
        match self.rule.step() {
            Some(step) => self.real(value.into(), step),
            None => self.shape(value.to_bits() as i32),
        }
    }

    fn serialize_f64(self, value: f64) -> Done {
        match self.rule.step() {
            Some(step) => self.real(value, step),
            None => self.serialize_u64(value.to_bits()),
        }
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.length(Some(value.len()))?;
        value.iter().try_for_each(|&byte| self.shape(byte.into()))
    }

    fn serialize_none(self) -> Done {
        self.shape(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.shape(1)?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Done {
        self.shape(index as i32)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        self.shape(index as i32)?;
        value.serialize(self)
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Self, Unfit> {
        self.length(len).map(|()| self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Unfit> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, Unfit> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Unfit> {
        self.shape(index as i32).map(|()| self)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Self, Unfit> {
        self.serialize_seq(len)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Unfit> {
        self.depth += 1;
        Ok(self)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Unfit> {
        self.shape(index as i32).map(|()| self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! in_order {
    ($($trait:ident: $($method:ident($($key:ty)?)),+;)*) => {$(
        impl ser::$trait for &mut Flattener<'_> {
            type Ok = ();
            type Error = Unfit;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Done {
                    value.serialize(&mut **self)
                }
            )+

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

in_order! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStructVariant: serialize_field(&'static str);
}

impl ser::SerializeStruct for &mut Flattener<'_> {
    type Ok = ();
    type Error = Unfit;

    // Inlined, the name is a constant, and comparing it takes no call.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
        let outer = self.rule;
        if self.depth == 1 {
            self.rule = self.precision.rule(name);
        }
        if self.rule != Rule::Omit {
            value.serialize(&mut **self)?;
        }
        self.rule = outer;
        Ok(())
    }

    fn skip_field(&mut self, _: &'static str) -> Done {
        Err(Unfit("avoid serde's `skip_serializing_if`"))
    }

    #[inline]
    fn end(self) -> Done {
        self.depth -= 1;
        Ok(())
    }
}
