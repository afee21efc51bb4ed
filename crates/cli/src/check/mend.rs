//! A loader stops at a file's first fault. To reach the next, the value at fault is blanked out in
//! a copy of the file, in which everything else keeps its line and column.

use std::collections::BTreeMap;
use std::ops::Range;

use engine::core::Result;
use engine::core::codec::{Limits, Node};
use engine::resource::Resources;

use super::scratch::Scratch;
use super::trail::ANY_COLUMN;
use super::walk::{self, Spot};

pub(super) struct Mender {
    copies: Scratch,
    /// The game's files with the copies on top.
    pub(super) files: Resources,
    /// For each file, the routes to the values that have lost a part.
    scars: BTreeMap<String, Vec<Vec<String>>>,
}

/// A value that can be taken out of its file.
pub(super) struct Cut {
    pub(super) file: String,
    pub(super) line: Option<u32>,
    pub(super) route: Vec<String>,
    /// With its key, dash or comma.
    whole: Range<usize>,
    value: Range<usize>,
}

impl Mender {
    pub(super) fn over(files: &Resources) -> Result<Self> {
        let copies = Scratch::new()?;
        let files = files.clone().with_layer(copies.path())?;
        Ok(Self { copies, files, scars: BTreeMap::new() })
    }

    fn parse(&self, file: &str) -> Option<(Node, String)> {
        let bytes = self.files.read(file).ok()?;
        let (root, text) = Node::parse_with_text(&bytes, file, &Limits::default()).ok()?;
        Some((root, text.into_owned()))
    }

    /// The values of a file, as it is now, that `wanted` picks.
    pub(super) fn find(&self, file: &str, wanted: impl Fn(&Spot) -> bool) -> Vec<Cut> {
        let Some((root, text)) = self.parse(file) else { return Vec::new() };
        let mut found = Vec::new();
        walk::each(&root, &mut |spot| {
            if wanted(spot) {
                let (line, route) = (walk::line(spot.value), spot.route.to_vec());
                let (whole, value) = (extent(spot, &text), spot.value.span());
                found.push(Cut { file: file.to_owned(), line, route, whole, value });
            }
        });
        found
    }

    /// The value that an error points at. A map starts where its first key does, so the message has
    /// to tell which is meant.
    pub(super) fn at(&self, file: &str, place: (u32, u32), message: &str) -> Option<Cut> {
        let (line, column) = place;
        if column == ANY_COLUMN {
            return self.find(file, |spot| spot.value.line() == line).into_iter().next();
        }
        let is_there = |node: &Node| (node.line(), node.column()) == place;
        let is_named = |key: &Node| {
            let name = key.as_str().unwrap_or_default();
            [format!("`{name}`"), format!("{name}: ")].iter().any(|it| message.contains(it))
        };
        let first = |wanted: &dyn Fn(&Spot) -> bool| self.find(file, wanted).into_iter().next();
        first(&|spot| spot.key.is_some_and(|key| is_there(key) && is_named(key)))
            .or_else(|| first(&|spot| is_there(spot.value)))
            .or_else(|| first(&|spot| spot.key.is_some_and(is_there)))
    }

    /// Whether a complaint about this value may be the doing of an earlier cut.
    pub(super) fn has_harmed(&self, cut: &Cut) -> bool {
        self.scars.get(&cut.file).into_iter().flatten().any(|scar| scar.starts_with(&cut.route))
    }

    /// Takes a value out. False if that cannot be done.
    pub(super) fn remove(&mut self, cut: &Cut) -> bool {
        let Some((_, holder)) = cut.route.split_last() else { return false };
        self.overwrite(cut, cut.whole.clone(), "", holder)
    }

    /// Makes a path empty, which means no asset. Without its key, it would inherit another.
    pub(super) fn empty(&mut self, cut: &Cut) -> bool {
        cut.value.len() > 2 && self.overwrite(cut, cut.value.clone(), "''", &cut.route)
    }

    fn overwrite(&mut self, cut: &Cut, range: Range<usize>, start: &str, scar: &[String]) -> bool {
        let Some((_, mut text)) = self.parse(&cut.file) else { return false };
        let Some(old) = text.get(range.clone()) else { return false };
        let blanks = old.chars().skip(start.len()).map(|c| if c == '\n' { c } else { ' ' });
        let new: String = start.chars().chain(blanks).collect();
        let has_changed = new != old;
        text.replace_range(range, &new);
        if !has_changed || Node::parse(text.as_bytes(), &cut.file).is_err() {
            return false;
        }
        let scars = self.scars.entry(cut.file.clone()).or_default();
        scars.retain(|old| !old.starts_with(&cut.route));
        scars.push(scar.to_vec());
        write_copy(&self.copies, &cut.file, text.as_bytes()).is_ok()
    }
}

pub(super) fn write_copy(folder: &Scratch, path: &str, bytes: &[u8]) -> std::io::Result<()> {
    let copy = folder.path().join(path);
    copy.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(copy, bytes)
}

fn extent(spot: &Spot, text: &str) -> Range<usize> {
    let past = |at: usize, mark: char| {
        let rest = text.get(at..).unwrap_or_default().trim_start().strip_prefix(mark);
        rest.map_or(at, |rest| text.len() - rest.len())
    };
    let value = spot.value.span();
    let (start, end) = match spot.key.map(Node::span) {
        Some(key) if value.is_empty() => (key.start, past(key.end, ':')),
        Some(key) => (key.start, value.end.max(key.end)),
        None => {
            let before = text.get(..value.start).unwrap_or_default().trim_end();
            let dash = before.strip_suffix('-').filter(|_| !spot.in_brackets);
            (dash.map_or(value.start, str::len), value.end)
        }
    };
    start..if spot.in_brackets { past(end, ',') } else { end }
}
