//! Reads and checks the YAML of a script.

use engine_core::codec::{CodecError, Node};
use serde::Deserialize;

use super::Entry;
use crate::{Binding, Control, InputError, MAX_PLAYERS};

pub(super) const VERSION: u32 = 1;
/// Presses, moves and characters in one script, repeats counted.
const MAX_EVENTS: u64 = 1_000_000;

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Deserialize)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    events: Vec<Node>,
}

#[derive(Deserialize)]
struct Line {
    tick: Option<u32>,
    after: Option<u32>,
    action: Option<Node>,
    key: Option<Node>,
    mouse: Option<Node>,
    pad: Option<Node>,
    left_stick: Option<[f32; 2]>,
    right_stick: Option<[f32; 2]>,
    pointer: Option<[f32; 2]>,
    wheel: Option<Node>,
    text: Option<Node>,
    hold: Option<u32>,
    every: Option<u32>,
    times: Option<u32>,
    value: Option<f32>,
    player: Option<usize>,
}

pub(super) fn entries(bytes: &[u8], file: &str) -> Result<Vec<Entry>, CodecError> {
    let root = Node::parse(bytes, file)?;
    if root.as_list().is_some() {
        return Err(root.error("a script's list goes under `events:`"));
    }
    match root.read::<Header>()?.version.unwrap_or(VERSION) {
        VERSION => {}
        other => {
            return Err(
                root.error(format!("this game reads scripts of version {VERSION}, not {other}"))
            );
        }
    }
    let mut entries = Vec::<Entry>::new();
    let mut events: u64 = 0;
    for node in root.read_strict::<File>()?.events {
        let entry = entry(&node, entries.last().map_or(0, |before| before.tick))?;
        events = events.saturating_add(weight(&entry).saturating_mul(entry.times.unwrap_or(1)));
        if events > MAX_EVENTS {
            return Err(node.error(format!("a script may hold at most {MAX_EVENTS} events")));
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn weight(entry: &Entry) -> u64 {
    let vectors = [entry.left_stick, entry.right_stick, entry.pointer, entry.wheel];
    let presses = entry.action.len() + entry.key.len() + entry.mouse.len() + entry.pad.len();
    (presses + entry.text.chars().count() + vectors.iter().flatten().count()) as u64
}

fn entry(node: &Node, tick_before: u64) -> Result<Entry, CodecError> {
    let line: Line = node.read_strict()?;
    if let Some((field, value)) = node.entries()?.iter().find(|(_, value)| value.is_null()) {
        let field = field.as_str().unwrap_or_default();
        return Err(
            value.error(format!("`{field}` has no value; to mean the word, put it in quotes"))
        );
    }
    let require =
        |holds: bool, message: &str| if holds { Ok(()) } else { Err(node.error(message)) };
    let tick = match (line.tick, line.after) {
        (Some(tick), None) => tick.into(),
        (None, Some(after)) => tick_before + u64::from(after),
        _ => return Err(node.error("an entry needs either `tick` or `after`")),
    };
    let entry = Entry {
        tick,
        action: each(line.action, |name| Ok(name.to_owned()))?,
        key: each(line.key, |name| {
            binding(name, "", |c| matches!(c, Control::Key(_) | Control::Symbol(_)))
        })?,
        mouse: each(line.mouse, |name| binding(name, "Mouse", |c| matches!(c, Control::Mouse(_))))?,
        pad: each(line.pad, |name| binding(name, "Pad", |c| matches!(c, Control::Pad(_))))?,
        left_stick: line.left_stick,
        right_stick: line.right_stick,
        pointer: line.pointer,
        wheel: line.wheel.as_ref().map(wheel).transpose()?,
        text: line.text.map(|text| text.read()).transpose()?.unwrap_or_default(),
        hold: line.hold.unwrap_or(1).into(),
        every: line.every.map(u64::from),
        times: line.times.map(u64::from),
        value: line.value,
        player: line.player,
    };
    let within = |v: &Option<[f32; 2]>, max: f32| v.iter().flatten().all(|n| n.abs() <= max);
    require(
        weight(&entry) > 0,
        "this entry does nothing: give it `action`, `key`, `mouse`, `pad`, `left_stick`, \
         `right_stick`, `pointer`, `wheel` or `text`",
    )?;
    require(entry.hold > 0, "`hold` must be at least 1")?;
    require(entry.every.is_some() == entry.times.is_some(), "`every` and `times` go together")?;
    require(entry.times != Some(0), "`times` must be at least 1")?;
    require(
        entry.every.is_none_or(|every| every >= entry.hold),
        "`every` must be at least `hold`",
    )?;
    require(entry.value.is_none() || !entry.action.is_empty(), "`value` needs an `action`")?;
    require(
        entry.value.is_none_or(|v| v > 0.0 && v <= 1.0),
        "`value` must be above 0 and at most 1",
    )?;
    require(entry.player.is_none_or(|p| p < MAX_PLAYERS), "`player` must be from 0 to 7")?;
    require(
        within(&entry.left_stick, 1.0) && within(&entry.right_stick, 1.0),
        "a stick's x and y must be from -1 to 1",
    )?;
    require(
        within(&entry.pointer, f32::MAX) && within(&entry.wheel, f32::MAX),
        "`pointer` and `wheel` must be finite",
    )?;
    Ok(entry)
}

/// Reads one name, or a list of them.
fn each<T>(
    node: Option<Node>,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, CodecError> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let names = node.as_list().unwrap_or(std::slice::from_ref(&node));
    let read = |name: &Node| read(name.read::<String>()?.trim()).map_err(|why| name.error(why));
    names.iter().map(read).collect()
}

/// Reads a control of one kind. Its prefix may be left out: `mouse: left` is `MouseLeft`.
fn binding(name: &str, prefix: &str, fits: fn(Control) -> bool) -> Result<Binding, String> {
    let (modifiers, last) = name.split_at(name.rfind('+').map_or(0, |at| at + 1));
    let plain = name.parse::<Binding>().ok().filter(|binding| fits(binding.control()));
    match plain.map_or_else(|| format!("{modifiers}{prefix}{last}").parse(), Ok) {
        Ok(binding) if fits(binding.control()) => Ok(binding),
        Ok(_) => Err(format!(
            "`{name}` is not of this kind: use `key`, `mouse`, `pad`, `wheel` or a stick"
        )),
        Err(InputError::UnknownControl { nearest, .. }) => {
            Err(InputError::UnknownControl { name: name.into(), nearest }.to_string())
        }
        Err(other) => Err(other.to_string()),
    }
}

/// A lone number scrolls up or down.
fn wheel(node: &Node) -> Result<[f32; 2], CodecError> {
    if node.as_list().is_some() { node.read() } else { node.read().map(|y| [0.0, y]) }
}
