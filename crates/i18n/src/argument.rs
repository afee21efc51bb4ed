//! What a game hands over when it asks for a text: the key and the arguments.

use std::fmt;

/// The key of a text: a name or an integer. The integer 7 and the name `"7"` are the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextKey<'a> {
    /// Such as `"menu.start"`.
    Name(&'a str),
    /// Such as `7`.
    Id(i128),
}

impl TextKey<'_> {
    /// Calls `use_name` with the key as text, without allocating.
    pub(crate) fn with_name<R>(self, use_name: impl FnOnce(&str) -> R) -> R {
        use std::io::Write;
        match self {
            Self::Name(name) => use_name(name),
            Self::Id(id) => {
                let mut digits = std::io::Cursor::new([0; 40]);
                let length = write!(digits, "{id}").map_or(0, |()| digits.position() as usize);
                use_name(str::from_utf8(&digits.get_ref()[..length]).unwrap_or_default())
            }
        }
    }
}

impl<'a> From<&'a str> for TextKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for TextKey<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

/// A number as it is shown, which is what plural rules look at: "1 ship", but "1.0 ships".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    scaled: i128,
    pub(crate) decimals: u8,
}

impl Number {
    pub(crate) fn whole(value: i128) -> Self {
        Self { scaled: value, decimals: 0 }
    }

    /// Reads back what `Display` writes.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let decimals = u8::try_from(fraction.len()).ok().filter(|count| *count <= 9)?;
        let sign = if whole.starts_with('-') { -1 } else { 1 };
        let scaled = fraction.chars().try_fold(whole.parse::<i128>().ok()?, |sum, digit| {
            sum.checked_mul(10)?.checked_add(sign * i128::from(digit.to_digit(10)?))
        })?;
        Some(Self { scaled, decimals })
    }

    pub(crate) fn parts(self) -> (u128, u128) {
        let (magnitude, unit) = (self.scaled.unsigned_abs(), 10u128.pow(self.decimals.into()));
        (magnitude / unit, magnitude % unit)
    }

    pub(crate) fn equals(self, whole: i128) -> bool {
        whole.checked_mul(10i128.pow(self.decimals.into())) == Some(self.scaled)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, (whole, fraction)) = (if self.scaled < 0 { "-" } else { "" }, self.parts());
        match usize::from(self.decimals) {
            0 => write!(f, "{sign}{whole}"),
            width => write!(f, "{sign}{whole}.{fraction:0width$}"),
        }
    }
}

/// An argument of a text: a number, a `bool`, or a reference to anything that can be displayed,
/// such as a `String` or another [`Message`](crate::Message). It is never read as a pattern.
#[derive(Clone, Copy)]
pub struct Argument<'a>(pub(crate) Value<'a>);

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a str),
    Number(Number),
    Display(&'a dyn fmt::Display),
}

impl Argument<'_> {
    /// A number with exactly this many decimals, at most 9. A bare float shows up to three.
    pub fn decimal(value: f64, decimals: u8) -> Self {
        let decimals = decimals.min(9);
        let scaled = (value * f64::from(10u32.pow(decimals.into()))).round();
        Self(match scaled {
            _ if scaled.is_nan() => Value::Text("NaN"),
            ..-1e38 => Value::Text("-∞"),
            1e38.. => Value::Text("∞"),
            _ => Value::Number(Number { scaled: scaled as i128, decimals }),
        })
    }
}

impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Text(text) => f.write_str(text),
            Value::Number(number) => number.fmt(f),
            Value::Display(value) => write!(f, "{value}"),
        }
    }
}

impl fmt::Debug for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Argument({self})")
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(text: &'a str) -> Self {
        Self(Value::Text(text))
    }
}

/// A plural or a selection goes by what it displays, up to 64 bytes of it.
impl<'a, T: fmt::Display> From<&'a T> for Argument<'a> {
    fn from(value: &'a T) -> Self {
        Self(Value::Display(value))
    }
}

impl From<bool> for Argument<'_> {
    fn from(value: bool) -> Self {
        Self(Value::Text(if value { "true" } else { "false" }))
    }
}

impl From<f64> for Argument<'_> {
    fn from(value: f64) -> Self {
        let mut argument = Self::decimal(value, 3);
        while let Value::Number(number) = &mut argument.0
            && number.decimals > 0
            && number.scaled % 10 == 0
        {
            *number = Number { scaled: number.scaled / 10, decimals: number.decimals - 1 };
        }
        argument
    }
}

impl From<f32> for Argument<'_> {
    fn from(value: f32) -> Self {
        f64::from(value).into()
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Argument<'_> {
            fn from(value: $integer) -> Self {
                Self(Value::Number(Number::whole(value as i128)))
            }
        }

        impl From<$integer> for TextKey<'_> {
            fn from(id: $integer) -> Self {
                Self::Id(id as i128)
            }
        }
    )*};
}

from_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
