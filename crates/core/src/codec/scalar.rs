//! The spellings of booleans, numbers and names.

/// Whether two names differ only in letter case, `_`, `-` and spaces. Fields and enum variants
/// match this way when none matches exactly.
#[doc(hidden)]
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        // A leading dash is a sign, as in `-x`, and so part of the name.
        let sign = name.starts_with('-').then_some('-');
        let rest = name.chars().filter(|c| !matches!(c, '_' | '-' | ' '));
        sign.into_iter().chain(rest.flat_map(char::to_lowercase))
    }
    a == b || (letters(a).next().is_some() && letters(a).eq(letters(b)))
}

/// The one known name that `name` stands for.
pub(super) fn match_name<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    if let Some(exact) = known.iter().find(|known| **known == name) {
        return Some(exact);
    }
    let mut alike = known.iter().filter(|known| same_name(known, name));
    alike.next().filter(|_| alike.next().is_none()).copied()
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    if is_any(["true", "yes", "on", "y", "1"]) {
        Some(true)
    } else {
        is_any(["false", "no", "off", "n", "0"]).then_some(false)
    }
}

/// Sign (true if negative) and magnitude of a decimal, `0x`, `0o` or `0b` integer.
fn integer_literal(text: &str) -> Option<(bool, u128)> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, digits),
    };
    if !digits.starts_with(|c: char| c.is_digit(radix)) {
        return None;
    }
    Some((text.starts_with('-'), u128::from_str_radix(digits, radix).ok()?))
}

fn without_grouping(text: &str) -> std::borrow::Cow<'_, str> {
    let text = text.trim();
    if text.contains('_') && !text.starts_with('_') {
        text.replace('_', "").into()
    } else {
        text.into()
    }
}

/// Also takes `1_000`, `60.0` and `1e3`.
pub(super) fn integer(text: &str) -> Option<(bool, u128)> {
    const EXACT_BELOW: f64 = (1u64 << 53) as f64;
    integer_literal(&without_grouping(text)).or_else(|| {
        let value = float::<f64>(text).filter(|v| v.fract() == 0.0 && v.abs() < EXACT_BELOW)?;
        Some((value < 0.0, value.abs() as u128))
    })
}

pub(super) fn signed((negative, magnitude): (bool, u128)) -> Option<i128> {
    match negative {
        true => 0i128.checked_sub_unsigned(magnitude),
        false => i128::try_from(magnitude).ok(),
    }
}

/// Parses straight into `F`, since going through `f64` can round an `f32` twice.
pub(super) fn float<F: std::str::FromStr + Into<f64> + Copy>(text: &str) -> Option<F> {
    let text = without_grouping(text);
    match text.strip_prefix(['-', '+']).unwrap_or(&text) {
        ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN" => text.replace('.', "").parse().ok(),
        _ => {
            let from_integer = || signed(integer_literal(&text)?)?.to_string().parse().ok();
            text.parse().ok().or_else(from_integer).filter(|value: &F| (*value).into().is_finite())
        }
    }
}

/// What an unquoted scalar is when no type is wanted, by YAML 1.2's core schema.
pub(super) enum Inferred {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text,
}

pub(super) fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

pub(super) fn infer(text: &str) -> Inferred {
    match text {
        "true" | "True" | "TRUE" => return Inferred::Bool(true),
        "false" | "False" | "FALSE" => return Inferred::Bool(false),
        _ if is_null(text) => return Inferred::Null,
        _ if text.contains('_') => return Inferred::Text,
        _ => {}
    }
    if let Some(value) = integer_literal(text).and_then(signed) {
        if let Ok(value) = u64::try_from(value) {
            return Inferred::Unsigned(value);
        }
        if let Ok(value) = i64::try_from(value) {
            return Inferred::Signed(value);
        }
    }
    float(text).map_or(Inferred::Text, Inferred::Float)
}
