//! One client's inputs, waiting for their ticks.
//!
//! An entity moves once for each input and not otherwise, so a late packet delays it on the
//! server, and never makes the client's prediction wrong.

use std::collections::VecDeque;

use crate::ReplicationError;
use crate::bits::BitReader;
use crate::input::Input;
use crate::wire::{FIRST_INPUT, MAX_REPEATED_INPUTS, expand};

const MAX_WAITING: usize = 48;
/// Ticks without input after which the default stands in; also the most that can be made up for.
const PATIENCE: u32 = 20;

#[derive(Clone, Copy, Default)]
pub(super) struct Numbered {
    /// `None` for the default that stands in.
    pub(super) number: Option<u64>,
    /// The server's tick that the player was looking at.
    pub(super) view: u64,
    pub(super) input: Input,
}

pub(super) struct Inputs {
    waiting: VecDeque<Numbered>,
    newest: u64,
    pub(super) applied: u64,
    /// One is earned each tick and spent on each step, so a fast clock gains nothing.
    credit: u32,
    starved: u32,
    /// The fewest that waited at a tick since the last snapshot.
    fewest: usize,
}

impl Inputs {
    pub(super) fn new() -> Self {
        Self {
            waiting: VecDeque::with_capacity(MAX_WAITING + 1),
            newest: FIRST_INPUT,
            applied: FIRST_INPUT,
            credit: 0,
            starved: 0,
            fewest: usize::MAX,
        }
    }

    pub(super) fn read(&mut self, from: &mut BitReader, tick: u64) -> Result<(), ReplicationError> {
        let last = expand(from.bits(16)?, self.newest);
        let view = expand(from.bits(16)?, tick);
        let mut input = Input::default();
        for age in (0..from.up_to(MAX_REPEATED_INPUTS)? as u64).rev() {
            input = Input::read(&input, from)?;
            let (number, view) = (last.saturating_sub(age), view.saturating_sub(age));
            if number > self.newest {
                self.newest = number;
                self.waiting.push_back(Numbered { number: Some(number), view, input });
                if self.waiting.len() > MAX_WAITING {
                    self.waiting.pop_front();
                }
            }
        }
        Ok(())
    }

    /// What to apply in this tick: two inputs, as far as earlier ticks went without.
    pub(super) fn take(&mut self) -> [Option<Numbered>; 2] {
        let has_begun = self.applied > FIRST_INPUT;
        self.credit = if has_begun { (self.credit + 1).min(PATIENCE) } else { 1 };
        self.fewest = self.fewest.min(self.waiting.len());
        self.starved = if self.waiting.is_empty() { self.starved.saturating_add(1) } else { 0 };
        if self.starved > PATIENCE {
            self.credit -= 1;
            return [Some(Numbered::default()), None];
        }
        [(); 2].map(|()| {
            let next = self.waiting.pop_front_if(|_| self.credit > 0)?;
            self.credit -= 1;
            self.applied = next.number?;
            Some(next)
        })
    }

    /// For the client to set its pace by.
    pub(super) fn take_fewest(&mut self) -> u32 {
        std::mem::replace(&mut self.fewest, usize::MAX).min(MAX_WAITING) as u32
    }
}
