//! The pump that takes events to their handlers.

use engine_core::{Journal, Pump, Result, Stage, short_type_name};

use crate::{Events, EventsError};

/// Events that handlers fire wait for the next round. Past either limit they are taken to be
/// endless; the second stops a chain that doubles before it fills the memory.
const MAX_ROUNDS: usize = 1000;
const MAX_CHAINED_EVENTS: usize = 10_000_000;

pub(crate) fn pump(pump: &mut Pump) -> Result {
    let (stage, tick) = (pump.stage(), pump.tick());
    if pump.stock::<Events>().expects_handlers {
        let highest = pump.modules().map(|module| module.index()).max().unwrap_or(0);
        pump.stock_mut::<Events>().timers.make_room_for(highest);
    }
    let events = pump.stock_mut::<Events>();
    events.expects_handlers = false;
    if stage == Stage::BeginFrame {
        for (channel, queue) in events.queues.iter_mut().enumerate() {
            events.log.add(channel, queue.exchange());
        }
    } else if stage == Stage::FixedUpdate && events.last_tick.replace(tick) != Some(tick) {
        fire_commands(pump)?;
        crate::timer::advance(pump);
    }
    deliver(pump)?;
    let changing = pump.has_requests();
    let events = pump.stock_mut::<Events>();
    events.expects_handlers = changing;
    events.failure.take().map_or(Ok(()), |error| Err(error.into()))
}

fn fire_commands(pump: &mut Pump) -> Result {
    let (journal, events) = pump.services::<(&Journal, &mut Events)>()?;
    for entry in journal.iter() {
        if let Some(known) = events.commands.iter().find(|known| known.channel == entry.channel()) {
            (known.fire)(entry, events);
        }
    }
    Ok(())
}

fn deliver(pump: &mut Pump) -> Result {
    let (mut rounds, mut chained) = (0, 0);
    loop {
        let events = pump.stock_mut::<Events>();
        let Some(first) = events.log.0.first() else { return Ok(()) };
        if rounds > 0 {
            chained += events.log.0.iter().map(|run| run.count).sum::<usize>();
        }
        rounds += 1;
        if rounds > MAX_ROUNDS || chained > MAX_CHAINED_EVENTS {
            let event = short_type_name(events.queues[first.channel].event_name());
            return Err(EventsError::Endless { event }.into());
        }

        let mut runs = std::mem::replace(&mut events.log.0, std::mem::take(&mut events.spare_log));
        runs.iter().for_each(|run| events.queues[run.channel].begin_round());
        let result = runs.iter().try_for_each(|run| {
            let deliver = pump.stock::<Events>().queues[run.channel].deliverer();
            deliver(pump, run.channel, run.count)
        });
        let events = pump.stock_mut::<Events>();
        runs.drain(..).for_each(|run| events.queues[run.channel].end_round());
        events.spare_log = runs;
        result?;
    }
}
