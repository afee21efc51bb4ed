//! Events on their way from frames to ticks.

use crate::map::ActionMap;
use crate::state::Code;
use crate::track::Track;
use crate::{InputEvent, InputState};

/// Ticks fall this far behind only when time is slowed almost to a stop.
const CAPACITY: usize = 1024;

/// Hands each event to exactly one tick, in order.
#[derive(Debug)]
pub(crate) struct TickQueue {
    waiting: Vec<InputEvent>,
    track: Track,
    trial: Track,
}

impl TickQueue {
    pub(crate) fn new() -> Self {
        Self {
            waiting: Vec::with_capacity(CAPACITY),
            track: Track::new(true),
            trial: Track::new(true),
        }
    }

    pub(crate) fn push(&mut self, event: InputEvent, map: &ActionMap) {
        match (self.waiting.last_mut(), event) {
            (_, InputEvent::Key { repeat: true, .. }) => {}
            (Some(InputEvent::Pointer(last)), InputEvent::Pointer(position)) => *last = position,
            (Some(InputEvent::Wheel(last)), InputEvent::Wheel(turn))
                if last.signum() == turn.signum() =>
            {
                *last += turn;
            }
            _ => {
                if self.waiting.len() == CAPACITY {
                    self.skip(map);
                }
                self.waiting.push(event);
            }
        }
    }

    /// Keeps track of what is held, but lets no tick see the presses that are waiting.
    pub(crate) fn skip(&mut self, map: &ActionMap) {
        self.track.advance(map);
        for event in self.waiting.drain(..) {
            self.track.handle(event, map);
        }
    }

    /// The state for the next tick. An event that the tick could not tell apart from an earlier
    /// one waits for the tick after, and so does all that follows it.
    pub(crate) fn next(&mut self, map: &ActionMap) -> &InputState {
        self.track.advance(map);
        let mut taken = 0;
        for (at, &event) in self.waiting.iter().enumerate() {
            if at > 0 {
                self.trial.copy_from(&self.track);
                self.trial.state.advance();
                self.trial.handle(event, map);
                if hides(&self.track.state, &self.trial.state, event) {
                    break;
                }
            }
            self.track.handle(event, map);
            taken += 1;
        }
        self.waiting.drain(..taken);
        &self.track.state
    }
}

/// Whether `effect` repeats a press or release of `so_far`, or moves the pointer off a click.
fn hides(so_far: &InputState, effect: &InputState, event: InputEvent) -> bool {
    let clicked =
        |l: &&crate::state::Level| matches!(l.code, Code::Mouse(_)) && (l.pressed || l.released);
    if effect.pointer != so_far.pointer && so_far.levels.iter().find(clicked).is_some() {
        return true;
    }
    // A spun wheel would hold up the keys behind it for as long as it has notches.
    !matches!(event, InputEvent::Wheel(_))
        && effect.levels.iter().any(|new| {
            let old = so_far.level(new.player.into(), new.code);
            old.is_some_and(|old| (old.pressed && new.pressed) || (old.released && new.released))
        })
}
