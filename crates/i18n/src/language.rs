//! Languages, and how their codes relate.

use icu_locale_core::LanguageIdentifier;

/// The way in which a language's lines run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Direction {
    /// As in English.
    #[default]
    #[serde(rename = "ltr")]
    LeftToRight,
    /// As in Arabic and Hebrew.
    #[serde(rename = "rtl")]
    RightToLeft,
}

/// A language that a file offers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Language {
    pub(crate) code: String,
    pub(crate) name: Option<String>,
    pub(crate) short_name: Option<String>,
    pub(crate) direction: Option<Direction>,
}

impl Language {
    /// The code of the pseudo-language: the default language, accented, padded and in brackets.
    pub const PSEUDO: &'static str = "pseudo";

    pub(crate) fn new(code: &str) -> Self {
        Self { code: code.to_owned(), ..Self::default() }
    }

    /// Its code as the file spells it, such as `pt-BR`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Its name for a menu, or else its code.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }

    /// Its short name, or else its code.
    pub fn short_name(&self) -> &str {
        self.short_name.as_deref().unwrap_or(&self.code)
    }

    /// As the file says, or else by the script or language in its code.
    pub fn direction(&self) -> Direction {
        const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
        const LANGUAGES: [&str; 14] =
            ["ar", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi"];
        let mut parts = self.code.split(['-', '_']);
        let (language, second) = (parts.next().unwrap_or_default(), parts.next());
        let (part, known) = match second.filter(|script| script.len() == 4) {
            Some(script) => (script, &SCRIPTS[..]),
            None => (language, &LANGUAGES[..]),
        };
        self.direction.unwrap_or(match known.iter().any(|known| known.eq_ignore_ascii_case(part)) {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        })
    }

    /// Takes whatever `later` says.
    pub(crate) fn update(&mut self, later: Self) {
        self.name = later.name.or(self.name.take());
        self.short_name = later.short_name.or(self.short_name.take());
        self.direction = later.direction.or(self.direction);
    }
}

/// `pt_BR.UTF-8` as `pt-br`.
pub(crate) fn normalise(code: &str) -> String {
    code.split(['.', '@']).next().unwrap_or_default().trim().replace('_', "-").to_ascii_lowercase()
}

pub(crate) fn same_code(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// Whether this has the form of a language tag, such as `de` or `zh_Hant`.
pub(crate) fn is_code(text: &str) -> bool {
    text.replace('_', "-").parse::<LanguageIdentifier>().is_ok()
}

/// `PT_br` as `pt-BR`.
pub(crate) fn usual_spelling(code: &str) -> String {
    let parsed = code.replace('_', "-").parse::<LanguageIdentifier>();
    parsed.map_or_else(|_| code.to_owned(), |id| id.to_string())
}

/// Which of `known` can stand in for `code`, the closest first: `pt-BR`, then `pt`.
pub(crate) fn lineage(code: &str, known: &[&str]) -> Vec<usize> {
    let mut code = normalise(code);
    let mut wanted = vec![code.clone()];
    while let Some(end) = code.rfind('-') {
        code.truncate(end);
        wanted.push(code.clone());
    }
    // Systems name these by region or by written standard, and games often the other way.
    let has = |subtags: &[&str]| wanted[0].split('-').any(|subtag| subtags.contains(&subtag));
    let alike: &[&str] = match code.as_str() {
        "zh" if has(&["hant", "tw", "hk", "mo"]) && !has(&["hans"]) => &["zh-hant", "zh-tw", "zh"],
        "zh" if wanted.len() > 1 => &["zh-hans", "zh-cn", "zh"],
        "zh" => &["zh", "zh-hans", "zh-cn"],
        "nb" | "no" | "nn" => &[&code, "no", "nb"],
        _ => &[&code],
    };
    wanted.pop();
    let mut found = Vec::new();
    for code in wanted.iter().map(String::as_str).chain(alike.iter().copied()) {
        let index = known.iter().position(|known| same_code(known, code));
        found.extend(index.filter(|index| !found.contains(index)));
    }
    found
}

/// The best of `known` for a reader of `code`; `pt-BR` is better than nothing for `pt-PT`.
pub(crate) fn best_match(code: &str, known: &[&str]) -> Option<usize> {
    let base = |code: &str| normalise(code).split('-').next().map(str::to_owned);
    let relative = || known.iter().position(|other| base(other) == base(code));
    lineage(code, known).first().copied().or_else(relative)
}

/// The language that others fall back to: the chosen one, else English, else the first.
pub(crate) fn default_among(chosen: &str, known: &[&str]) -> Option<usize> {
    best_match(chosen, known)
        .or_else(|| best_match("en", known))
        .or((!known.is_empty()).then_some(0))
}
