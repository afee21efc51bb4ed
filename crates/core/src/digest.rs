//! A 64-bit digest of any serde value: the same on every platform, and with no allocation.
//!
//! Recordings store these digests, so the algorithm is part of their format.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer, ser};

/// The digest of one value. It guards against accidents, not against attackers.
pub fn digest<T: Serialize + ?Sized>(value: &T) -> u64 {
    let mut digester = Digester::new();
    digester.add(value);
    digester.finish()
}

/// The SplitMix64 finaliser: every input bit reaches every output bit, and 0 stays 0.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Digests a sequence of values; their order matters.
#[derive(Clone, Debug)]
pub struct Digester(Words);

impl Digester {
    /// With nothing added yet.
    pub const fn new() -> Self {
        Self(Words(0x243f_6a88_85a3_08d3))
    }

    /// Adds a value.
    #[inline]
    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) {
        // A value that refuses to serialise counts as far as it got.
        let _ = value.serialize(&mut self.0);
    }

    /// Adds one word.
    #[doc(hidden)]
    #[inline]
    pub fn add_u64(&mut self, word: u64) {
        self.0.word(word);
    }

    /// The digest of all that was added.
    #[inline]
    pub const fn finish(&self) -> u64 {
        mix(self.0.0)
    }
}

impl Default for Digester {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug)]
struct Words(u64);

/// Closes a list, so that `[[1], [2]]` differs from `[[1, 2]]`.
const END: u64 = 0xa409_3822_299f_31d0;

impl Words {
    #[inline]
    fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    #[inline]
    fn put(&mut self, word: u64) -> fmt::Result {
        self.word(word);
        Ok(())
    }

    #[inline]
    fn open(&mut self, word: u64) -> Result<&mut Self, fmt::Error> {
        self.word(word);
        Ok(self)
    }
}

impl Write for Words {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| self.put(byte.into()))
    }
}

macro_rules! scalars {
    ($($method:ident: $ty:ty),*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> fmt::Result {
            self.put(value as u64)
        }
    )*};
}

type Name = &'static str;
type Opened<'a> = Result<&'a mut Words, fmt::Error>;

impl<'a> Serializer for &'a mut Words {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars!(serialize_bool: bool, serialize_char: char);
    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    fn serialize_i128(self, value: i128) -> fmt::Result {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> fmt::Result {
        self.open(value as u64)?.put((value >> 64) as u64)
    }

    // The bits of a NaN depend on the processor, and the zero that `min` or `max` gives on the
    // optimiser. Adding zero makes both zeros positive.
    #[inline]
    fn serialize_f32(self, value: f32) -> fmt::Result {
        self.put(if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits().into() })
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> fmt::Result {
        self.put(if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() })
    }

    fn serialize_str(self, value: &str) -> fmt::Result {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> fmt::Result {
        for chunk in value.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.word(u64::from_le_bytes(word));
        }
        self.put(value.len() as u64)
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> fmt::Result {
        write!(self, "{value}")?;
        self.put(END)
    }

    #[inline]
    fn serialize_none(self) -> fmt::Result {
        self.put(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self.open(1)?)
    }

    #[inline]
    fn serialize_unit(self) -> fmt::Result {
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _: Name) -> fmt::Result {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: Name, index: u32, _: Name) -> fmt::Result {
        self.put(index.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> fmt::Result {
        value.serialize(self.open(index.into())?)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Opened<'a> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Opened<'a> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Opened<'a> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_variant(self, _: Name, index: u32, _: Name, _: usize) -> Opened<'a> {
        self.open(index.into())
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Opened<'a> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Opened<'a> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _: Name, index: u32, _: Name, _: usize) -> Opened<'a> {
        self.open(index.into())
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compound {
    ($trait:ident, $($method:ident($($key:ty)?)),+; $end:expr) => {
        impl ser::$trait for &mut Words {
            type Ok = ();
            type Error = fmt::Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> fmt::Result {
                value.serialize(&mut **self)
            })+

            #[inline]
            fn end(self) -> fmt::Result {
                $end.map_or(Ok(()), |word| self.put(word))
            }
        }
    };
}
compound!(SerializeSeq, serialize_element(); Some(END));
compound!(SerializeMap, serialize_key(), serialize_value(); Some(END));
compound!(SerializeTuple, serialize_element(); None);
compound!(SerializeTupleStruct, serialize_field(); None);
compound!(SerializeTupleVariant, serialize_field(); None);
compound!(SerializeStruct, serialize_field(Name); None);
compound!(SerializeStructVariant, serialize_field(Name); None);
