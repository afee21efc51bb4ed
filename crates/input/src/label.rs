//! Names of controls as the player's own devices print them.

use std::fmt;
use std::sync::Arc;

use crate::{Binding, Control, Key, Modifiers, PadButton, PadKind, Stick};

/// What each key types in the player's keyboard layout.
#[derive(Clone, Debug)]
pub(crate) struct Layout([Option<char>; 256]);

impl Layout {
    pub(crate) fn us() -> Self {
        Self(std::array::from_fn(|code| Key::from_code(code as u8).and_then(Key::us_symbol)))
    }

    pub(crate) fn set(&mut self, key: Key, symbol: Option<char>) {
        self.0[usize::from(key.code())] = symbol.and_then(|symbol| symbol.to_lowercase().next());
    }

    pub(crate) fn symbol(&self, key: Key) -> Option<char> {
        self.0[usize::from(key.code())]
    }

    pub(crate) fn key_for(&self, symbol: char) -> Option<Key> {
        let code = self.0.iter().position(|typed| *typed == Some(symbol));
        code.and_then(|code| Key::from_code(code as u8)).or_else(|| Key::from_us_symbol(symbol))
    }

    /// The control with any symbol replaced by its key.
    pub(crate) fn locate(&self, control: Control) -> Control {
        match control {
            Control::Symbol(symbol) => self.key_for(symbol).map_or(control, Control::Key),
            _ => control,
        }
    }
}

/// The shapes on a PlayStation pad are described, where other buttons are spelled as printed.
const SHAPES: [&str; 4] = ["Cross", "Circle", "Square", "Triangle"];

/// What labels say in place of English.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Wording {
    controls: Vec<(Control, String)>,
    words: Vec<(&'static str, String)>,
}

impl Wording {
    pub(crate) fn new(mut translate: impl FnMut(&str) -> Option<String>) -> Self {
        let controls = Control::all()
            .filter_map(|control| Some((control, translate(&control.to_string())?)))
            .collect();
        let words = Modifiers::KEYS.map(|(_, name)| name).into_iter().chain(SHAPES);
        Self { controls, words: words.filter_map(|word| Some((word, translate(word)?))).collect() }
    }

    fn control(&self, control: Control) -> Option<&str> {
        self.controls.iter().find(|known| known.0 == control).map(|known| &*known.1)
    }

    fn word<'a>(&'a self, word: &'a str) -> &'a str {
        self.words.iter().find(|known| known.0 == word).map_or(word, |known| &known.1)
    }
}

/// A binding as the player knows it: `Z` for the W position on an AZERTY keyboard, `Cross` on a
/// PlayStation pad, `Leertaste` in German. Making and formatting one allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindingLabel {
    binding: Option<Binding>,
    symbol: Option<char>,
    pad: PadKind,
    wording: Arc<Wording>,
}

impl BindingLabel {
    pub(crate) fn new(
        binding: Option<Binding>,
        layout: &Layout,
        pad: PadKind,
        wording: Arc<Wording>,
    ) -> Self {
        let symbol = binding.and_then(|binding| match binding.control() {
            Control::Key(key) => layout.symbol(key),
            Control::Symbol(symbol) => Some(symbol),
            _ => None,
        });
        Self { binding, symbol, pad, wording }
    }

    /// What it names, for choosing an icon. The prompt of an unbound action has none, and is empty.
    pub fn binding(&self) -> Option<Binding> {
        self.binding
    }
}

impl fmt::Display for BindingLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { binding: Some(binding), wording, .. } = self else { return Ok(()) };
        binding
            .modifiers()
            .keys()
            .try_for_each(|(_, name)| write!(f, "{}+", wording.word(name)))?;
        if let Some(symbol) = self.symbol {
            // ß would become SS, which no key shows.
            let mut upper = symbol.to_uppercase();
            let shown = upper.next().filter(|_| upper.len() == 0).unwrap_or(symbol);
            return write!(f, "{shown}");
        }
        if let Some(name) = wording.control(binding.control()) {
            return f.write_str(name);
        }
        match binding.control() {
            Control::Key(key) => words(f, key.name()),
            Control::Mouse(button) => write!(f, "{} Mouse", button.name()),
            Control::Wheel(way) => write!(f, "Wheel {}", way.name()),
            Control::Stick(Stick::Left, way) => write!(f, "Left Stick {}", way.name()),
            Control::Stick(Stick::Right, way) => write!(f, "Right Stick {}", way.name()),
            Control::Pad(button) => match printed(button, self.pad) {
                Some(printed) => f.write_str(wording.word(printed)),
                None => words(f, button.name()),
            },
            Control::Symbol(symbol) => write!(f, "{symbol}"),
        }
    }
}

/// Writes `PageUp` as `Page Up`.
fn words(f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    let mut in_word = false;
    for letter in name.chars() {
        if in_word && !letter.is_ascii_lowercase() {
            f.write_str(" ")?;
        }
        in_word = letter.is_ascii_lowercase();
        write!(f, "{letter}")?;
    }
    Ok(())
}

fn printed(button: PadButton, kind: PadKind) -> Option<&'static str> {
    let [xbox, play_station, nintendo] = match button {
        PadButton::South => ["A", "Cross", "B"],
        PadButton::East => ["B", "Circle", "A"],
        PadButton::West => ["X", "Square", "Y"],
        PadButton::North => ["Y", "Triangle", "X"],
        PadButton::Back => ["View", "Share", "Minus"],
        PadButton::Guide => ["Guide", "PS", "Home"],
        PadButton::Start => ["Menu", "Options", "Plus"],
        PadButton::LeftStick => ["LS", "L3", "L Stick"],
        PadButton::RightStick => ["RS", "R3", "R Stick"],
        PadButton::LeftShoulder => ["LB", "L1", "L"],
        PadButton::RightShoulder => ["RB", "R1", "R"],
        PadButton::LeftTrigger => ["LT", "L2", "ZL"],
        PadButton::RightTrigger => ["RT", "R2", "ZR"],
        PadButton::Misc => ["Share", "Mute", "Capture"],
        PadButton::Up => ["D-pad Up"; 3],
        PadButton::Down => ["D-pad Down"; 3],
        PadButton::Left => ["D-pad Left"; 3],
        PadButton::Right => ["D-pad Right"; 3],
        _ => return None,
    };
    Some(match kind {
        PadKind::Xbox => xbox,
        PadKind::PlayStation => play_station,
        PadKind::Nintendo => nintendo,
    })
}
