//! The types of WebAssembly functions.

use std::fmt;

use wasmi::{FuncType, Val, ValType};

/// A WebAssembly value type. Values cross the border as 64-bit words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "named by sealed traits")]
pub enum Type {
    I32,
    I64,
    F32,
    F64,
    /// Which nothing that a game grants has.
    Reference,
}

impl Type {
    fn of(value: &ValType) -> Self {
        match value {
            ValType::I32 => Self::I32,
            ValType::I64 => Self::I64,
            ValType::F32 => Self::F32,
            ValType::F64 => Self::F64,
            _ => Self::Reference,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::Reference => "ref",
        }
    }

    pub(crate) fn value(self, word: u64) -> Val {
        match self {
            Self::I32 => Val::I32(word as i32),
            Self::F32 => Val::F32(wasmi::F32::from_bits(word as u32)),
            Self::F64 => Val::F64(wasmi::F64::from_bits(word)),
            Self::I64 | Self::Reference => Val::I64(word as i64),
        }
    }
}

/// A number's bits; 0 for a reference.
pub(crate) fn word_of(value: &Val) -> u64 {
    match value {
        Val::I32(number) => u64::from(*number as u32),
        Val::I64(number) => *number as u64,
        Val::F32(number) => u64::from(number.to_bits()),
        Val::F64(number) => number.to_bits(),
        _ => 0,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "named by sealed traits")]
pub struct Signature {
    pub(crate) params: Vec<Type>,
    pub(crate) results: Vec<Type>,
}

impl Signature {
    pub(crate) fn of(function: &FuncType) -> Self {
        let types = |values: &[ValType]| values.iter().map(Type::of).collect();
        Self { params: types(function.params()), results: types(function.results()) }
    }

    pub(crate) fn taking(params: Vec<Type>) -> Self {
        Self { params, results: Vec::new() }
    }
}

/// As in the text format after `(func`, with a space before each list.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (keyword, types) in [("param", &self.params), ("result", &self.results)] {
            if !types.is_empty() {
                let names: Vec<&str> = types.iter().map(|it| it.name()).collect();
                write!(f, " ({keyword} {})", names.join(" "))?;
            }
        }
        Ok(())
    }
}
