//! The `events` row: one frame in which a million events are fired one by one, and handled.

use std::hint::black_box;

use bevy_ecs::message::{Message, MessageReader, MessageWriter, Messages};
use bevy_ecs::prelude::{IntoScheduleConfigs, ResMut, Resource, Schedule, World};
use engine_core::{Cx, Launch, Module, Result, Runtime, Setup};
use engine_events::prelude::*;
use engine_events::{Events, EventsModule};
use harness::{alternate, time};

const COUNT: u64 = 1_000_000;

#[derive(Message)]
struct Hit {
    target: u64,
    damage: u64,
}

fn hits() -> impl Iterator<Item = Hit> {
    (0..black_box(COUNT)).map(|target| Hit { target, damage: target % 8 })
}

#[derive(Default, Resource)]
struct Tally(u64);

impl Tally {
    fn add(&mut self, hit: &Hit) {
        self.0 = self.0.wrapping_add(hit.target ^ hit.damage);
    }
}

impl Module for Tally {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|tally, _, hit: &Hit| {
            tally.add(hit);
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let mut writer = cx.service_mut::<Events>()?.writer();
        hits().for_each(|hit| writer.fire(hit));
        Ok(())
    }
}

fn write(mut writer: MessageWriter<Hit>) {
    hits().for_each(|hit| _ = writer.write(hit));
}

fn read(mut reader: MessageReader<Hit>, mut tally: ResMut<Tally>) {
    let tally = &mut *tally;
    reader.read().for_each(|hit| tally.add(hit));
}

pub fn fire_and_handle() -> [f64; 3] {
    let mut ours = Runtime::new(Launch::new("bench").headless(true));
    ours.add(EventsModule::default());
    ours.add(Tally::default());
    ours.start().unwrap();

    let mut peer = World::new();
    peer.init_resource::<Messages<Hit>>();
    peer.init_resource::<Tally>();
    let mut schedule = Schedule::default();
    schedule.add_systems((write, read).chain());

    let (mut bare, mut bare_tally) = (Vec::new(), Tally::default());
    let times = alternate(
        41,
        [
            &mut || time(|| ours.step().unwrap()),
            &mut || {
                time(|| {
                    schedule.run(&mut peer);
                    peer.resource_mut::<Messages<Hit>>().update();
                })
            },
            &mut || {
                time(|| {
                    bare.clear();
                    hits().for_each(|hit| bare.push(hit));
                    black_box(&bare).iter().for_each(|hit| bare_tally.add(hit));
                })
            },
        ],
    );
    assert_eq!(ours.module::<Tally>().unwrap().0, bare_tally.0);
    assert_eq!(peer.resource::<Tally>().0, bare_tally.0);
    times
}
