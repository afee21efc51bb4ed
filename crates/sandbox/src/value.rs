//! The Rust types that cross into and out of a mod.

use engine_core::glam::{Vec2, vec2};
use engine_core::{Error, Result};
use engine_ecs::Entity;

pub(crate) use self::sealed::{Answer, Arguments, Words};
use crate::signature::Type;

/// The most WebAssembly values that a function or an event has.
pub(crate) const MAX_WORDS: usize = 12;
const MAX_TEXT: usize = 64 << 10;

/// What a granted function can take: `bool`, `i32`, `u32`, `i64`, `u64`, `f32`, `f64`, [`Vec2`],
/// [`Entity`] and `&str`. Floats are always finite.
pub trait Parameter: sealed::Parameter {}
impl<T: sealed::Parameter> Parameter for T {}

/// What a granted function can give: `()`, `bool`, the numbers of [`Parameter`], [`Vec2`],
/// [`Entity`], an `Option` of the last two, and a `Result` of any of these.
pub trait Reply: sealed::Reply {}
impl<T: sealed::Reply> Reply for T {}

/// What an event can tell: any [`Parameter`] but text, or a tuple of up to six.
pub trait Payload: sealed::Payload {}
impl<T: sealed::Payload> Payload for T {}

#[allow(unreachable_pub, reason = "supertraits of public ones")]
pub(crate) mod sealed {
    use super::{MAX_WORDS, Result, Type, Vec2};

    /// What a mod has passed, and the memory that its pointers refer to.
    pub struct Arguments<'a> {
        pub(crate) words: std::slice::Iter<'a, u64>,
        pub(crate) memory: &'a [u8],
        /// The bytes of text read so far.
        pub(crate) text: usize,
    }

    #[derive(Default)]
    pub struct Answer {
        pub(crate) word: u64,
        /// Goes to the address that is the last argument.
        pub(crate) vector: Option<Vec2>,
    }

    #[derive(Default)]
    pub struct Words {
        pub(crate) words: [u64; MAX_WORDS],
        pub(crate) len: usize,
    }

    pub trait Parameter: 'static {
        const TYPES: &'static [Type];
        type Value<'a>;
        fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Value<'a>>;
    }

    pub trait Reply: 'static {
        const ADDRESS: &'static [Type] = &[];
        const RESULTS: &'static [Type];
        fn answer(self) -> Result<Answer>;
    }

    pub trait Payload: 'static {
        const LEN: usize;
        fn types() -> Vec<Type>;
        fn write(self, words: &mut Words);
    }
}

impl Arguments<'_> {
    pub(crate) fn word(&mut self) -> u64 {
        self.words.next().copied().unwrap_or_default()
    }
}

/// The bytes at a mod's pointer, if they all lie in its memory of this size.
pub(crate) fn span(address: u64, length: u64, size: usize) -> Result<std::ops::Range<usize>> {
    if address + length > size as u64 {
        let bytes = format!("{length} bytes at address {address}");
        return Err(Error::msg(format!("{bytes} lie outside its memory of {size} bytes")));
    }
    Ok(address as usize..(address + length) as usize)
}

/// One NaN in a position would spread through the game's physics.
fn finite<T: Copy + Into<f64>>(number: T) -> Result<T> {
    match number.into() {
        wide if wide.is_finite() => Ok(number),
        wide => Err(Error::msg(format!("{wide} is not a finite number"))),
    }
}

macro_rules! scalars {
    ($($rust:ty: $wasm:ident, |$word:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        impl sealed::Parameter for $rust {
            const TYPES: &'static [Type] = &[Type::$wasm];
            type Value<'a> = Self;

            fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Value<'a>> {
                let $word = arguments.word();
                $read
            }
        }

        impl sealed::Reply for $rust {
            const RESULTS: &'static [Type] = &[Type::$wasm];

            fn answer(self) -> Result<Answer> {
                let $value = self;
                Ok(Answer { word: $write, vector: None })
            }
        }

        impl sealed::Payload for $rust {
            const LEN: usize = 1;

            fn types() -> Vec<Type> {
                vec![Type::$wasm]
            }

            fn write(self, words: &mut Words) {
                let $value = self;
                words.words[words.len] = $write;
                words.len += 1;
            }
        }
    )*};
}

// The bits of a NaN differ between processors, so a mod gets only one of them.
scalars! {
    bool: I32, |word| Ok(word != 0), |value| value.into();
    i32: I32, |word| Ok(word as i32), |value| value as u64;
    u32: I32, |word| Ok(word as u32), |value| value.into();
    i64: I64, |word| Ok(word as i64), |value| value as u64;
    u64: I64, |word| Ok(word), |value| value;
    f32: F32, |word| finite(f32::from_bits(word as u32)), |value| bits_of(value).into();
    f64: F64, |word| finite(f64::from_bits(word)),
        |value| if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() };
    Entity: I64, |word| Ok(Entity::from_bits(word).unwrap_or(Entity::NONE)),
        |value| if value == Entity::NONE { 0 } else { value.to_bits() };
}

pub(crate) fn bits_of(number: f32) -> u32 {
    if number.is_nan() { 0x7fc0_0000 } else { number.to_bits() }
}

impl sealed::Parameter for Vec2 {
    const TYPES: &'static [Type] = &[Type::F32, Type::F32];
    type Value<'a> = Self;

    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Value<'a>> {
        Ok(vec2(f32::read(arguments)?, f32::read(arguments)?))
    }
}

impl sealed::Parameter for &'static str {
    const TYPES: &'static [Type] = &[Type::I32, Type::I32];
    type Value<'a> = &'a str;

    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Value<'a>> {
        let bytes = span(arguments.word(), arguments.word(), arguments.memory.len())?;
        if bytes.len() > MAX_TEXT {
            let length = bytes.len();
            return Err(Error::msg(format!("a text has {length} bytes, over the limit of 64 KiB")));
        }
        arguments.text += bytes.len();
        str::from_utf8(&arguments.memory[bytes]).map_err(|_| Error::msg("a text is not UTF-8"))
    }
}

impl sealed::Reply for () {
    const RESULTS: &'static [Type] = &[];

    fn answer(self) -> Result<Answer> {
        Ok(Answer::default())
    }
}

impl<R: sealed::Reply> sealed::Reply for Result<R> {
    const ADDRESS: &'static [Type] = R::ADDRESS;
    const RESULTS: &'static [Type] = R::RESULTS;

    fn answer(self) -> Result<Answer> {
        self?.answer()
    }
}

// Rust and C cannot import a function with two results.
impl sealed::Reply for Vec2 {
    const ADDRESS: &'static [Type] = &[Type::I32];
    const RESULTS: &'static [Type] = &[];

    fn answer(self) -> Result<Answer> {
        Some(self).answer()
    }
}

impl sealed::Reply for Option<Vec2> {
    const ADDRESS: &'static [Type] = &[Type::I32];
    const RESULTS: &'static [Type] = &[Type::I32];

    fn answer(self) -> Result<Answer> {
        Ok(Answer { word: self.is_some().into(), vector: self })
    }
}

impl sealed::Reply for Option<Entity> {
    const RESULTS: &'static [Type] = &[Type::I64];

    fn answer(self) -> Result<Answer> {
        self.unwrap_or(Entity::NONE).answer()
    }
}

impl sealed::Payload for Vec2 {
    const LEN: usize = 2;

    fn types() -> Vec<Type> {
        vec![Type::F32; 2]
    }

    fn write(self, words: &mut Words) {
        (self.x, self.y).write(words);
    }
}

macro_rules! payloads {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: sealed::Payload),*> sealed::Payload for ($($part,)*) {
            const LEN: usize = 0 $(+ $part::LEN)*;

            fn types() -> Vec<Type> {
                let parts: &[Vec<Type>] = &[$($part::types()),*];
                parts.concat()
            }

            fn write(self, _words: &mut Words) {
                $(self.$index.write(_words);)*
            }
        }
    )*};
}

payloads! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
