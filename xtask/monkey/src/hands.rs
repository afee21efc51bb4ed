//! Random events, as a window would report them.

use std::collections::BTreeMap;

use engine::input::{MAX_PADS, Modifiers, PadAxis, PadId, PadKind};
use engine::platform::{ManualEvents, PlatformEvent};
use engine::prelude::*;

/// Frames within which all that is held, or of an odd size, is put back.
pub(crate) const LONGEST_DEED: u64 = 90;

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const MENU_KEYS: [Key; 8] =
    [Key::Enter, Key::Enter, Key::Tab, Key::Tab, Key::Down, Key::Down, Key::Backspace, Key::Escape];
const MODIFIERS: [Key; 4] = [Key::LeftCtrl, Key::LeftShift, Key::LeftAlt, Key::RightSuper];
const EDITING: [Key; 8] = [Key::A, Key::C, Key::V, Key::X, Key::Z, Key::Left, Key::End, Key::Enter];
const TEXTS: [&str; 10] = [
    "a",
    "Ada ",
    "127.0.0.1:",
    "日本語",
    "مرحبا",
    "e\u{301}\u{301}",
    "👩\u{200d}🚀",
    "\u{202e}\u{feff}",
    "\0\t\r\n",
    "{n}[b]<b>%s\\\": #",
];
const USUAL_SIZES: [(u32, u32); 5] =
    [(1280, 720), (1280, 800), (1920, 1080), (800, 600), (600, 900)];
const ODD_SIZES: [(u32, u32); 7] =
    [(0, 0), (800, 0), (0, 600), (1, 1), (7, 5), (4000, 3), (3840, 2160)];

type Deed = fn(&mut Hands);

/// What a wild spell adds to playing, and how likely each is in a frame.
const MISCHIEF: [(&str, f32, Deed); 11] = [
    ("menu keys", 0.04, Hands::press_menu_key),
    ("other keys", 0.03, Hands::press_any_key),
    ("chords", 0.01, Hands::press_chord),
    ("texts", 0.02, Hands::type_text),
    ("pointer moves", 0.1, Hands::point),
    ("clicks", 0.05, Hands::click),
    ("wheel turns", 0.01, Hands::turn_wheel),
    ("pad changes", 0.015, Hands::plug),
    ("pad moves", 0.1, Hands::work_pad),
    ("resizes", 0.01, Hands::resize),
    ("focus changes", 0.008, Hands::look_away),
];

pub(crate) struct Hands {
    rng: Rng,
    events: ManualEvents,
    keys: &'static [Key],
    frame: u64,
    /// Events that end what was begun, with the frames in which they are due.
    later: Vec<(u64, PlatformEvent<'static>)>,
    /// Calm spells leave the game time to get somewhere.
    is_wild: bool,
    spell_end: u64,
    pads: [bool; MAX_PADS],
    pointer: Vec2,
    /// The window's usual size, in the desktop's units.
    desktop: Vec2,
    pub(crate) deeds: BTreeMap<&'static str, u64>,
}

impl Hands {
    pub(crate) fn new(rng: Rng, events: ManualEvents, keys: &'static [Key]) -> Self {
        Self {
            rng,
            events,
            keys,
            frame: 0,
            later: Vec::with_capacity(256),
            // A long one first, so that even a short run has every kind of input.
            is_wild: true,
            spell_end: 600,
            pads: [false; MAX_PADS],
            pointer: Vec2::ZERO,
            desktop: vec2(1280.0, 720.0),
            deeds: MISCHIEF.iter().map(|(name, ..)| (*name, 0)).collect(),
        }
    }

    /// A frame in which nothing new is begun.
    pub(crate) fn rest(&mut self) {
        self.frame += 1;
        for (_, event) in self.later.extract_if(.., |(due, _)| *due <= self.frame) {
            self.events.push(event);
        }
    }

    /// A frame of play. In a menu it is always wild, since there is nothing to play.
    pub(crate) fn act(&mut self, is_in_menu: bool) {
        self.rest();
        if self.frame >= self.spell_end {
            self.is_wild = !self.is_wild;
            let longest: u64 = if self.is_wild { 600 } else { 2400 };
            self.spell_end = self.frame + self.rng.range(120..longest);
        }
        for keys in [&ARROWS[..], self.keys] {
            if self.rng.chance(0.07) {
                let key = self.pick(keys);
                self.press(key, 40);
            }
        }
        for (name, chance, deed) in MISCHIEF {
            if (self.is_wild || is_in_menu) && self.rng.chance(chance) {
                *self.deeds.entry(name).or_default() += 1;
                deed(self);
            }
        }
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.send(InputEvent::key(key, true));
        self.send(InputEvent::key(key, false));
    }

    pub(crate) fn restore_size(&mut self) {
        let size = UVec2::from(USUAL_SIZES[0]);
        self.desktop = size.as_vec2();
        self.events.push(PlatformEvent::resized(size, 1.0, 1.0));
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.rng.pick(items).unwrap()
    }

    fn send(&mut self, event: InputEvent) {
        self.events.push(PlatformEvent::Input(event));
    }

    fn within(&mut self, frames: u64, event: PlatformEvent<'static>) {
        match self.rng.range(0..=frames) {
            0 => self.events.push(event),
            delay => self.later.push((self.frame + delay, event)),
        }
    }

    fn hold(&mut self, frames: u64, event: impl Fn(bool) -> InputEvent) {
        self.send(event(true));
        let frames = if self.rng.chance(0.5) { frames } else { 4 };
        self.within(frames, PlatformEvent::Input(event(false)));
    }

    fn press(&mut self, key: Key, frames: u64) {
        self.hold(frames, |down| InputEvent::key(key, down));
    }

    fn press_menu_key(&mut self) {
        let key = self.pick(&MENU_KEYS);
        self.press(key, 10);
    }

    fn press_any_key(&mut self) {
        let key = self.pick(Key::ALL);
        self.press(key, 20);
        if self.rng.chance(0.2) {
            self.send(InputEvent::key_with(key, true, true, Modifiers::NONE));
        }
    }

    fn press_chord(&mut self) {
        let (modifier, key) = (self.pick(&MODIFIERS), self.pick(&EDITING));
        self.send(InputEvent::key(modifier, true));
        self.send(InputEvent::key_with(key, true, false, modifier.modifier()));
        self.send(InputEvent::key(key, false));
        self.send(InputEvent::key(modifier, false));
    }

    fn type_text(&mut self) {
        let text = self.pick(&TEXTS);
        if self.rng.chance(0.2) {
            let start: usize = self.rng.range(0..4);
            self.events.push(PlatformEvent::Composition(text, start..start + 2));
            self.within(30, PlatformEvent::Composition("", 0..0));
        } else {
            text.chars().for_each(|letter| self.send(InputEvent::Text(letter)));
        }
    }

    fn point(&mut self) {
        // Menus are in the middle, and a drag can leave the window.
        let reach = self.pick(&[0.2, 0.5, 0.5, 0.7]);
        let offset = vec2(self.rng.range(-reach..reach), self.rng.range(-reach..reach));
        self.pointer = self.desktop * (offset + 0.5);
        let leaves = self.rng.chance(0.03);
        self.send(if leaves { InputEvent::PointerLeft } else { InputEvent::Pointer(self.pointer) });
    }

    fn click(&mut self) {
        let other = self.pick(MouseButton::ALL);
        let button = if self.rng.chance(0.7) { MouseButton::Left } else { other };
        let (position, clicks) = (self.pointer, self.pick(&[1, 1, 1, 2, 3]));
        self.hold(30, |down| InputEvent::mouse(button, down, position, clicks));
    }

    fn turn_wheel(&mut self) {
        let notches = self.rng.direction() * self.pick(&[0.1, 1.0, 3.0, 500.0]);
        self.send(InputEvent::Wheel(notches));
    }

    fn pad(&mut self) -> PadId {
        let index = if self.rng.chance(0.6) { 0 } else { self.rng.range(0..MAX_PADS) };
        PadId::new(index).unwrap()
    }

    fn plug(&mut self) {
        let pad = self.pad();
        let kind = self.pick(&[PadKind::Xbox, PadKind::PlayStation, PadKind::Nintendo]);
        self.pads[pad.index()] ^= true;
        self.send(match self.pads[pad.index()] {
            true => InputEvent::PadConnected(pad, kind),
            false => InputEvent::PadDisconnected(pad),
        });
    }

    fn work_pad(&mut self) {
        let pad = self.pad();
        if !self.pads[pad.index()] {
            return;
        }
        if self.rng.chance(0.6) {
            let button = self.pick(PadButton::ALL);
            self.hold(30, |down| InputEvent::pad_button(pad, button, down));
        } else {
            let (axis, far) = (self.pick(PadAxis::ALL), self.rng.range(-1.0..1.0));
            self.hold(60, |down| InputEvent::pad_axis(pad, axis, f32::from(down) * far));
        }
    }

    fn resize(&mut self) {
        let (density, display_scale) = self.pick(&[(1.0, 1.0), (1.0, 1.25), (2.0, 2.0)]);
        let to = |size: UVec2| PlatformEvent::resized(size, density, display_scale);
        let any = (self.rng.range(0..2000), self.rng.range(0..1200));
        let odd = if self.rng.chance(0.6) { self.pick(&ODD_SIZES) } else { any };
        let usual = UVec2::from(self.pick(&USUAL_SIZES));
        self.desktop = usual.as_vec2() / density;
        self.events.push(to(odd.into()));
        self.within(LONGEST_DEED, to(usual));
    }

    fn look_away(&mut self) {
        self.hold(60, |away| InputEvent::Focus(!away));
        if self.rng.chance(0.4) {
            self.events.push(PlatformEvent::Minimized(true));
            self.within(60, PlatformEvent::Minimized(false));
        }
    }
}
