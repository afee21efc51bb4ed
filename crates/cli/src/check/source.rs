//! What a game's Rust code says in so many words: its string literals, and the calls that take one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::names::Sort;
use super::project::{is_named, subfolders};

#[derive(Default)]
pub(super) struct Source {
    /// How many of the game's own files were read.
    pub(super) files: usize,
    pub(super) calls: Vec<Call>,
    /// Every other literal. Any of them may be a name that the game registers.
    pub(super) literals: BTreeSet<String>,
    /// Whether the game makes or loads translations by itself.
    pub(super) adds_texts: bool,
}

pub(super) struct Call {
    pub(super) what: Use,
    pub(super) text: String,
    pub(super) file: PathBuf,
    pub(super) line: u32,
}

#[derive(PartialEq)]
pub(super) enum Use {
    Asset,
    /// An asset that is made in code, and so needs no file.
    MadeAsset,
    Name(Sort),
    /// The value of this configuration key.
    Setting(String),
}

impl Source {
    /// The code of a package. Its neighbours that it depends on by path add only literals.
    pub(super) fn of(home: &Path) -> Self {
        let mut source = Self::default();
        let Ok(manifest) = std::fs::read_to_string(home.join("Cargo.toml")) else { return source };
        let by_path = manifest.lines().filter(|line| !line.trim_start().starts_with("engine"));
        for path in by_path.filter_map(|line| line.split_once("path")?.1.split('"').nth(1)) {
            source.read_folder(&home.join(path).join("src"));
        }
        (source.files, source.calls) = (0, Vec::new());
        source.read_folder(&home.join("src"));
        source
    }

    fn read_folder(&mut self, folder: &Path) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| is_named(file, "rs") && !file.ends_with("tests.rs"));
        files.sort();
        for file in files {
            // The compiler has the last word on a file that is not Rust.
            let text = std::fs::read_to_string(&file).unwrap_or_default();
            self.read(text.parse().unwrap_or_default(), &file);
            self.files += 1;
        }
        let below = subfolders(folder).into_iter().filter(|it| !it.ends_with("tests"));
        below.for_each(|folder| self.read_folder(&folder));
    }

    fn read(&mut self, code: TokenStream, file: &Path) {
        // Not by recursion, since brackets nest without limit.
        let mut unread = vec![code];
        while let Some(code) = unread.pop() {
            let tokens = without_tests(code);
            for (at, token) in tokens.iter().enumerate() {
                match token {
                    TokenTree::Group(group) => match self.call(&tokens[..at], &tokens[at..]) {
                        Some((what, text)) => {
                            // To use a name is not to register it.
                            if !matches!(what, Use::Setting(_)) {
                                unread.push(group.stream().into_iter().skip(1).collect());
                            }
                            let line = first_line(group.stream());
                            self.calls.push(Call { what, text, file: file.to_owned(), line });
                        }
                        None => unread.push(group.stream()),
                    },
                    _ => self.literals.extend(string(token)),
                }
            }
        }
    }

    /// What a method's arguments, which `rest` starts with, are known to mean.
    fn call(&mut self, before: &[TokenTree], rest: &[TokenTree]) -> Option<(Use, String)> {
        let arguments = inside(rest.first()?, Delimiter::Parenthesis)?;
        let (receiver, method) = method_of(before)?;
        self.adds_texts |= receiver == "i18n_mut" && matches!(&*method, "load" | "merge");
        let arguments: Vec<_> = arguments.split(|token| is_mark(token, ',')).collect();
        let count = arguments.iter().filter(|tokens| !tokens.is_empty()).count();
        let first = literal(arguments.first()?)?;
        let on_assets = matches!(&*receiver, "cx" | "assets" | "assets_mut");
        Some(match (&*method, count) {
            ("load" | "load_now" | "load_prefabs", 1) if on_assets => (Use::Asset, first),
            ("insert", 2..) if on_assets => (Use::MadeAsset, first),
            ("tr", 1) if !has_default(&rest[1..]) => (Use::Name(Sort::Text), first),
            ("switch_scene" | "push_scene", 1) => (Use::Name(Sort::Scene), first),
            ("spawn", 2) if receiver == "cx" => (Use::Name(Sort::Prefab), first),
            ("prefab", 1) if receiver == "cx" => (Use::Name(Sort::Prefab), first),
            ("data_dir", 1) => (Use::Setting("resource.dir".to_owned()), first),
            ("set", 2) if first.contains('.') => (Use::Setting(first), literal(arguments[1])?),
            _ => return None,
        })
    }
}

/// The tokens, less each item that is marked `#[cfg(test)]` or `#[test]`, and less attributes,
/// which is what doc comments are.
fn without_tests(code: TokenStream) -> Vec<TokenTree> {
    let (mut kept, mut is_test) = (Vec::<TokenTree>::new(), false);
    for token in code {
        let follows_hash = kept.last().is_some_and(|last| is_mark(last, '#'));
        match inside(&token, Delimiter::Bracket).filter(|_| follows_hash) {
            _ if is_test => {
                is_test = !is_mark(&token, ';') && inside(&token, Delimiter::Brace).is_none();
            }
            Some(_) => {
                kept.pop();
                is_test = matches!(&*token.to_string().replace(' ', ""), "[cfg(test)]" | "[test]");
            }
            None => kept.push(token),
        }
    }
    kept
}

/// In `a.b`, `a().b` or `a.b::<T>`: `a` and `b`.
fn method_of(mut before: &[TokenTree]) -> Option<(String, String)> {
    if is_mark(before.last()?, '>') {
        let is_turbofish = |it: &[TokenTree]| is_mark(&it[1], ':') && is_mark(&it[2], '<');
        before = &before[..before.windows(3).rposition(is_turbofish)?];
    }
    let [start @ .., dot, TokenTree::Ident(method)] = before else { return None };
    let receiver = match start {
        [.., TokenTree::Ident(name)] | [.., TokenTree::Ident(name), TokenTree::Group(_)] => {
            name.to_string()
        }
        _ => String::new(),
    };
    is_mark(dot, '.').then(|| (receiver, method.to_string()))
}

/// Whether the calls that follow include `.or(..)`, which gives a text for a missing key.
fn has_default(after: &[TokenTree]) -> bool {
    let calls = after.chunks_exact(3).take_while(|call| is_mark(&call[0], '.'));
    calls.into_iter().any(|call| matches!(&call[1], TokenTree::Ident(name) if name == "or"))
}

/// `"a/b"` or `["a", "b"]`.
fn literal(argument: &[TokenTree]) -> Option<String> {
    let [token] = argument else { return None };
    let Some(segments) = inside(token, Delimiter::Bracket) else { return string(token) };
    let segments = segments.iter().filter(|token| !is_mark(token, ','));
    Some(segments.map(string).collect::<Option<Vec<_>>>()?.join("/"))
}

/// A string literal's text, unless it has an escape that JSON lacks.
fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    let written = literal.to_string();
    match written.strip_prefix('r') {
        Some(raw) => Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned()),
        None => serde_json::from_str(&written).ok(),
    }
}

fn inside(token: &TokenTree, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => {
            Some(group.stream().into_iter().collect())
        }
        _ => None,
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

fn first_line(code: TokenStream) -> u32 {
    code.into_iter().next().map_or(0, |token| token.span().start().line as u32)
}
