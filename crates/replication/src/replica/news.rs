//! Events that have arrived, and wait for the picture to reach their tick.

use std::collections::VecDeque;

use engine_ecs::Entity;
use engine_events::Events;

use crate::bits::BitReader;
use crate::record::Line;
use crate::roster::Change;
use crate::value::{Rebuilder, Source};
use crate::wire::{MAX_NAME, MAX_NUMBERS, MAX_SEATS, expand};
use crate::{Protocol, ReplicationError, Roster};

const MAX_EVENTS: usize = 1 << 16;
const MAX_WAITING_NUMBERS: usize = 1 << 20;

pub(super) struct News {
    /// Tick, kind and count of numbers.
    events: VecDeque<(u64, usize, usize)>,
    numbers: VecDeque<i32>,
    lines: Vec<Line>,
}

impl News {
    pub(super) fn new() -> Self {
        Self {
            events: VecDeque::with_capacity(512),
            numbers: VecDeque::with_capacity(4096),
            lines: Vec::with_capacity(MAX_NUMBERS),
        }
    }

    pub(super) fn read(
        &mut self,
        protocol: &Protocol,
        near: u64,
        from: &mut BitReader,
    ) -> Result<(), ReplicationError> {
        let mut tick = expand(from.bits(16)?, near);
        while from.flag()? {
            if self.events.len() >= MAX_EVENTS || self.numbers.len() >= MAX_WAITING_NUMBERS {
                return Err(ReplicationError::Malformed);
            }
            tick += u64::from(from.number()?);
            let (kind, count) = (from.up_to(protocol.events.len())?, from.up_to(MAX_NUMBERS)?);
            for _ in 0..count {
                self.numbers.push_back(from.signed()?);
            }
            self.events.push_back((tick, kind, count));
        }
        Ok(())
    }

    pub(super) fn fire(
        &mut self,
        protocol: &Protocol,
        view: f64,
        (roster, events): (&mut Roster, &mut Events),
        resolve: &dyn Fn(Entity) -> Entity,
    ) {
        while let Some((_, kind, count)) = self.events.pop_front_if(|event| event.0 as f64 <= view)
        {
            let mut numbers = self.numbers.drain(..count);
            if let Some(kind) = kind.checked_sub(1).map(|index| &protocol.events[index]) {
                self.lines.clear();
                self.lines.extend(numbers.map(Line::flat));
                let source = Source { lines: &self.lines, ..Source::default() };
                (kind.with.fire)(
                    events,
                    &mut Rebuilder::new(source, &kind.precision, Some(resolve)),
                );
            } else if let Some(seat) = numbers.next().map(|seat| seat as u8 % MAX_SEATS)
                && let Some(&change) =
                    numbers.next().and_then(|code| Change::ALL.get(code as usize))
            {
                let name: Vec<u8> = numbers.take(MAX_NAME).map(|byte| byte as u8).collect();
                let name = String::from_utf8_lossy(&name).replace(char::is_control, " ");
                roster.apply(seat, change, name, events);
            }
        }
    }
}
