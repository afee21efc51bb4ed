//! What can be replicated, and what decoders make of damage.

use std::collections::BTreeMap;

use engine_ecs::prelude::*;
use engine_events::EventsCx;
use engine_replication::prelude::*;
use engine_replication::{Authority, Replica, ReplicationError};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arena::bus;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Calm,
    Says(String),
    At(i16, char),
    Counts { big: i64, list: Vec<Option<u8>> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    mood: Mood,
    floats: (f32, f64),
    table: BTreeMap<u32, bool>,
}

fn everything() -> impl Strategy<Value = Everything> {
    let mood = prop_oneof![
        Just(Mood::Calm),
        ".{0,20}".prop_map(Mood::Says),
        any::<(i16, char)>().prop_map(|(a, b)| Mood::At(a, b)),
        any::<(i64, Vec<Option<u8>>)>().prop_map(|(big, list)| Mood::Counts { big, list }),
    ];
    (mood, any::<(f32, f64)>(), prop::collection::btree_map(any::<u32>(), any::<bool>(), 0..5))
        .prop_map(|(mood, floats, table)| Everything { mood, floats, table })
}

fn idle() -> Protocol {
    Protocol::new(|_: &mut Step, (): &()| {}).capacity(4, 8)
}

struct Pair {
    real: World,
    seen: World,
    bus: engine_core::Runtime,
    server: Authority,
    client: Replica,
}

impl Pair {
    fn new(protocol: Protocol) -> Result<Self, ReplicationError> {
        let (mut real, mut seen, mut bus) = (World::new(), World::new(), bus());
        let mut server = Authority::new(protocol.clone(), &mut real, bus.cx_mut().events())?;
        let client = Replica::new(protocol, &mut seen, bus.cx_mut().events())?;
        server.join_direct(0, "Ada");
        Ok(Self { real, seen, bus, server, client })
    }

    fn tick(&mut self) -> Result<(), ReplicationError> {
        if let Some(message) = self.client.send_input(&())? {
            self.server.receive(0, message)?;
        }
        self.server.begin_tick(&mut self.real, self.bus.cx_mut().events())?;
        self.server.end_tick(&self.real, |_, _, message| self.client.receive(message).unwrap())?;
        self.client.tick(&mut self.seen, self.bus.cx_mut().events())
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_values_arrives(run in prop::collection::vec(prop::option::of(everything()), 1..8)) {
        let mut pair = Pair::new(idle().transform(1.0).component::<Everything>("all")).unwrap();
        let entity = pair.real.spawn((Transform::default(),));
        for value in run {
            match value.clone() {
                Some(value) => drop(pair.real.insert(entity, value)),
                None => drop(pair.real.remove::<Everything>(entity)),
            }
            pair.tick().unwrap();
            prop_assert_eq!(pair.seen.iter::<Everything>().next(), value.as_ref());
        }
    }

    #[test]
    fn a_moving_float_is_never_over_a_step_off(pushes in prop::collection::vec(-3..=3_i8, 1..60)) {
        let mut pair = Pair::new(idle().transform(0.25)).unwrap();
        let (entity, mut x, mut speed) = (pair.real.spawn((Transform::default(),)), 0.0, 0.0);
        for push in pushes {
            speed += f32::from(push / 2) * 0.37;
            x += speed;
            pair.real.get_mut::<Transform>(entity).unwrap().position.x = x;
            pair.tick().unwrap();
            prop_assert!((pair.seen.iter::<Transform>().next().unwrap().position.x - x).abs() < 0.252);
        }
    }

    #[test]
    fn noise_is_refused_or_harmless(kind in 0..6_u8, noise in any::<Vec<u8>>()) {
        let mut pair = Pair::new(idle().transform(1.0).component::<Everything>("all")).unwrap();
        pair.tick().unwrap();
        let message = [&[kind, 0][..], &noise].concat();
        let verdicts = (pair.server.receive(0, &message), pair.client.receive(&message));
        prop_assert!(kind == 4 || verdicts.0.is_err());
        prop_assert!(kind == 2 || kind == 3 || verdicts.1.is_err());
        pair.client.tick(&mut pair.seen, pair.bus.cx_mut().events()).unwrap();
    }
}

#[test]
fn damaged_messages_never_panic() {
    assert!((0..40).map(crate::mutation::round).sum::<u64>() > 1000);
}

#[test]
fn mistakes_in_a_protocol_are_named() {
    let complaint = |protocol: Protocol| Pair::new(protocol).err().unwrap().to_string();
    let misspelt = idle().component_with::<Everything>("all", Precision::exact().omit("moood"));
    assert!(
        complaint(misspelt).ends_with("`all` has no field `moood`; it has: mood, floats, table")
    );
    assert!(complaint(idle().component::<u8>("a").component::<u16>("a")).contains("repeats"));
    assert!(complaint(idle().transform(0.0)).contains("the step 0"));

    let mut pair = Pair::new(idle().component::<String>("essay")).unwrap();
    pair.real.spawn(("x".repeat(2000),));
    assert!(pair.tick().unwrap_err().to_string().starts_with("`essay` cannot be replicated"));
    assert!(pair.client.send_input(&1_u8).unwrap_err().to_string().ends_with("not `u8`"));
}

#[test]
fn messages_keep_their_documented_bytes() {
    let (mut world, mut bus) = (World::new(), bus());
    let mut server =
        Authority::new(idle().component::<u8>("hp"), &mut world, bus.cx_mut().events()).unwrap();
    server.join(0, "A", 1);
    world.spawn((5_u8,));
    let mut lines = Vec::new();
    while lines.is_empty() {
        server.begin_tick(&mut world, bus.cx_mut().events()).unwrap();
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>();
        server.end_tick(&world, |_, _, message| lines.push(hex(message).join(" "))).unwrap();
    }
    let page = include_str!("../../../../docs/replication-format.md");
    assert!(lines.len() == 3 && lines.iter().all(|line| page.contains(line)), "{lines:#?}");
}

#[test]
fn a_client_holds_at_most_64_mib_over_its_capacity() {
    let receive = |entities: u32| {
        // Room for 1,024 numbers makes each record 8 KiB, so that 8,192 are 64 MiB.
        let mut pair = Pair::new(idle().transform(1.0).capacity(1, 1024)).unwrap();
        (0..entities).for_each(|_| _ = pair.real.spawn((Transform::default(),)));
        pair.server.begin_tick(&mut pair.real, pair.bus.cx_mut().events()).unwrap();
        let mut verdicts = Vec::new();
        let deliver = |_, _, message: &[u8]| verdicts.push(pair.client.receive(message));
        pair.server.end_tick(&pair.real, deliver).unwrap();
        verdicts.into_iter().collect::<Result<(), _>>()
    };
    assert_eq!([receive(8000), receive(8250)], [Ok(()), Err(ReplicationError::Malformed)]);
}
