//! CLDR plural categories.

use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};

use crate::{argument::Number, language::normalise};

pub(crate) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// The rules of one language. One that CLDR does not know has only `other`.
#[derive(Debug)]
pub(crate) struct Plurals {
    cardinal: Option<PluralRules>,
    ordinal: Option<PluralRules>,
}

impl Plurals {
    pub(crate) fn of(code: &str) -> Self {
        let code = normalise(code);
        let base = code.split('-').next().unwrap_or_default();
        let locale = code.parse().or_else(|_| base.parse()).unwrap_or(Locale::UNKNOWN);
        Self {
            cardinal: PluralRules::try_new_cardinal((&locale).into()).ok(),
            ordinal: PluralRules::try_new_ordinal((&locale).into()).ok(),
        }
    }

    pub(crate) fn category(&self, number: Number, is_ordinal: bool) -> &'static str {
        let rules = if is_ordinal { &self.ordinal } else { &self.cardinal };
        match rules.as_ref().map(|rules| rules.category_for(operands(number))) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }

    /// The numbers that `check` tries. Forms that only millions or fractions reach may be left out.
    pub(crate) fn samples(&self, is_ordinal: bool) -> impl Iterator<Item = (i128, &'static str)> {
        (0..=200).map(move |n| (n, self.category(Number::whole(n), is_ordinal)))
    }
}

fn operands(number: Number) -> PluralOperands {
    let (whole, fraction) = number.parts();
    if number.decimals == 0 {
        return whole.into();
    }
    // A decimal of more than eight digits allocates, and no rule for fractions looks that far.
    let whole = if whole < 1000 { whole } else { 1000 + whole % 1000 };
    let kept = number.decimals.min(4);
    let fraction = fraction / 10u128.pow((number.decimals - kept).into());
    let mut decimal =
        fixed_decimal::UnsignedDecimal::from(whole * 10u128.pow(kept.into()) + fraction);
    decimal.multiply_pow10(-i16::from(kept));
    decimal.pad_end(-i16::from(kept));
    (&decimal).into()
}

/// The plural forms that a text in this language needs, each with a number that takes it; `other`
/// comes last, and has no number where only fractions take it.
#[doc(hidden)]
pub fn plural_forms(language: &str) -> Vec<(&'static str, Option<u32>)> {
    let plurals = Plurals::of(language);
    let sample = |form: &str| plurals.samples(false).find(|(_, category)| *category == form);
    let forms = CATEGORIES.map(|form| (form, sample(form).map(|(number, _)| number as u32)));
    forms.into_iter().filter(|(form, number)| number.is_some() || *form == "other").collect()
}
