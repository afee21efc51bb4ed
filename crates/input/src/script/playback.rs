//! Feeds a script's events to the input, each at its tick.

use std::collections::HashMap;

use engine_core::glam::Vec2;

use super::{Entry, Script};
use crate::{Control, Input, InputError, InputEvent, MAX_PADS, PadId, PadKind, Stick};

/// Something that an entry holds for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Grip {
    /// An index into the action names.
    Action(usize),
    Control(Control),
    Stick(Stick),
}

#[derive(Clone, Copy, Debug)]
enum Cue {
    Hold { player: usize, grip: Grip, amount: Vec2 },
    LetGo { player: usize, grip: Grip },
    Event(InputEvent),
}

#[derive(Debug)]
pub(crate) struct Playback {
    file: String,
    actions: Vec<String>,
    cues: Vec<(u64, Cue)>,
    next: usize,
    plugged: [bool; MAX_PADS],
}

impl Playback {
    pub(crate) fn new(script: &Script) -> Self {
        let mut playback = Self {
            file: script.file.clone(),
            actions: Vec::new(),
            cues: Vec::new(),
            next: 0,
            plugged: [false; MAX_PADS],
        };
        script.events.iter().for_each(|entry| playback.add(entry));
        playback.cues.sort_by_key(|(tick, cue)| (*tick, !matches!(cue, Cue::LetGo { .. })));
        // Where holds of one thing overlap, only the last to end lets go.
        let mut depths = HashMap::<_, usize>::new();
        playback.cues.retain(|(_, cue)| match *cue {
            Cue::Hold { player, grip, .. } => {
                *depths.entry((player, grip)).or_default() += 1;
                true
            }
            Cue::LetGo { player, grip } => {
                let depth = depths.entry((player, grip)).or_default();
                *depth -= 1;
                *depth == 0
            }
            Cue::Event(_) => true,
        });
        playback
    }

    fn add(&mut self, entry: &Entry) {
        let player = entry.player.unwrap_or(0);
        let mut grips = Vec::new();
        for binding in entry.key.iter().chain(&entry.mouse).chain(&entry.pad) {
            let modifiers = binding.modifiers().keys().map(|(key, _)| Control::Key(key));
            grips.extend(modifiers.chain([binding.control()]).map(|c| (Grip::Control(c), Vec2::X)));
        }
        for name in &entry.action {
            let index = self.actions.iter().position(|known| known == name).unwrap_or_else(|| {
                self.actions.push(name.clone());
                self.actions.len() - 1
            });
            grips.push((Grip::Action(index), Vec2::X * entry.value.unwrap_or(1.0)));
        }
        for (stick, position) in
            [(Stick::Left, entry.left_stick), (Stick::Right, entry.right_stick)]
        {
            grips.extend(position.map(|position| (Grip::Stick(stick), position.into())));
        }
        for start in entry.starts() {
            let pointer = entry.pointer.map(|at| InputEvent::Pointer(at.into()));
            self.cues.extend(pointer.map(|event| (start, Cue::Event(event))));
            for &(grip, amount) in &grips {
                self.cues.push((start, Cue::Hold { player, grip, amount }));
            }
            let wheel = entry.wheel.map(|turn| InputEvent::Wheel(turn.into()));
            let rest = wheel.into_iter().chain(entry.text.chars().map(InputEvent::Text));
            self.cues.extend(rest.map(|event| (start, Cue::Event(event))));
            for &(grip, _) in grips.iter().rev() {
                self.cues.push((start + entry.hold, Cue::LetGo { player, grip }));
            }
        }
    }

    /// The tick of the next event; none once the script is over.
    pub(crate) fn next_tick(&self) -> Option<u64> {
        self.cues.get(self.next).map(|(tick, _)| *tick)
    }

    /// Feeds the events up to and including those of `now`.
    pub(crate) fn feed(&mut self, now: u64, input: &mut Input) -> Result<(), InputError> {
        while let Some(&(tick, cue)) = self.cues.get(self.next).filter(|(tick, _)| *tick <= now) {
            self.next += 1;
            match cue {
                Cue::Hold { player, grip, amount } => {
                    self.set(tick, player, grip, amount, input)?
                }
                Cue::LetGo { player, grip } => self.set(tick, player, grip, Vec2::ZERO, input)?,
                Cue::Event(event) => _ = input.feed().event(event),
            }
        }
        Ok(())
    }

    fn set(
        &mut self,
        tick: u64,
        player: usize,
        grip: Grip,
        amount: Vec2,
        input: &mut Input,
    ) -> Result<(), InputError> {
        if matches!(grip, Grip::Stick(_) | Grip::Control(Control::Pad(_)))
            && let Some(pad) = PadId::new(player)
            && !std::mem::replace(&mut self.plugged[player], true)
        {
            input.feed().event(InputEvent::PadConnected(pad, PadKind::default()));
        }
        match grip {
            Grip::Action(index) => {
                let name = &self.actions[index];
                let known = input.map.known().iter().find(|action| action.name() == name);
                let action = *known.ok_or_else(|| self.unknown_action(tick, name, input))?;
                input.feed().player(player).set(action, amount.x);
            }
            Grip::Control(control) => {
                let control = input.map.layout().locate(control);
                input.feed().player(player).control(control, amount != Vec2::ZERO);
            }
            Grip::Stick(stick) => _ = input.feed().player(player).stick(stick, amount),
        }
        Ok(())
    }

    fn unknown_action(&self, tick: u64, name: &str, input: &Input) -> InputError {
        let known: Vec<&str> = input.map.known().iter().map(|action| action.name()).collect();
        InputError::UnknownAction {
            file: self.file.clone(),
            tick,
            name: name.to_owned(),
            nearest: engine_core::nearest(name, known.iter().copied()).map(String::from),
            known: known.join(", "),
        }
    }
}
