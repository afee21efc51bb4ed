//! What a game declares: its input, and which components and events replicate.

use std::any::{TypeId, type_name};
use std::fmt;
use std::sync::Arc;

use engine_core::{Setup, Time};
use engine_ecs::{Component, Entity, Transform, Velocity, World};
use engine_events::{Events, EventsSetup};
use glam::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::Input;
use crate::record::Line;
use crate::value::{
    EXACT, FRACTION, Precision, Rebuilder, Rule, Sample, Source, Unfit, field_names, flatten,
};
use crate::wire::{MAX_KINDS, MAX_NUMBERS, MAX_SEATS, MAX_SLOT};
use crate::{Controlled, ReplicationCx, ReplicationError, ServerModule, Step};

type Flatten = fn(&World, Entity, &Precision, &mut Vec<Sample>) -> Result<bool, Unfit>;
type StepFn = Arc<dyn Fn(&mut Step, &Input) + Send + Sync>;
type Positions = fn(&World, &mut Vec<(Entity, Vec2)>);

/// A replicated type, with the functions `F` that handle it.
#[derive(Clone)]
pub(crate) struct Kind<F> {
    pub(crate) name: &'static str,
    pub(crate) id: TypeId,
    pub(crate) precision: Precision,
    pub(crate) with: F,
}

#[derive(Clone)]
pub(crate) struct ComponentFns {
    pub(crate) singleton: bool,
    /// False if the entity lacks it.
    flatten: Flatten,
    pub(crate) write: fn(&mut World, Entity, &mut Rebuilder),
    pub(crate) remove: fn(&mut World, Entity),
    pub(crate) reserve: fn(&mut World, usize),
}

#[derive(Clone)]
pub(crate) struct EventFns {
    pub(crate) fire: fn(&mut Events, &mut Rebuilder),
    pub(crate) reserve: fn(&mut Events),
    pub(crate) forward: fn(&mut Setup<ServerModule>),
}

/// All that server and clients must agree on. Build it in one function that both call.
///
/// Names identify types on the wire, so the order of declaring them and their Rust names do not
/// matter. A mistake in it is reported when a server or client is made from it.
#[derive(Clone)]
#[must_use]
pub struct Protocol {
    /// Both sorted by name.
    pub(crate) kinds: Vec<Kind<ComponentFns>>,
    pub(crate) events: Vec<Kind<EventFns>>,
    pub(crate) step: StepFn,
    pub(crate) input: (TypeId, &'static str),
    pub(crate) compensated: Vec<Positions>,
    pub(crate) seats: u8,
    /// Ticks between snapshots.
    pub(crate) interval: u32,
    pub(crate) budget: usize,
    pub(crate) entities: usize,
    pub(crate) numbers: usize,
    pub(crate) interest: Option<f32>,
    pub(crate) teleport: f32,
    pub(crate) hold_ticks: u64,
    mistake: Option<String>,
}

impl Protocol {
    /// `step` applies one tick of a player's input to an entity that the player controls. It runs
    /// on the server and, as a prediction, on that player's client.
    ///
    /// Clients can send any value of `I` but floats that are not finite, so clamp what matters.
    pub fn new<I>(step: impl Fn(&mut Step, &I) + Send + Sync + 'static) -> Self
    where
        I: Default + Serialize + DeserializeOwned + 'static,
    {
        let step = move |on: &mut Step, input: &Input| {
            let read = |lines: &[Line]| {
                Rebuilder::new(Source { lines, ..Source::default() }, &EXACT, None).value()
            };
            step(on, &input.with_lines(read).unwrap_or_default());
        };
        let protocol = Self {
            kinds: Vec::new(),
            events: Vec::new(),
            step: Arc::new(step),
            input: (TypeId::of::<I>(), type_name::<I>()),
            compensated: Vec::new(),
            seats: 4,
            interval: 3,
            budget: 1000,
            entities: 512,
            numbers: 32,
            interest: None,
            teleport: 48.0,
            hold_ticks: 30 * u64::from(Time::RATE),
            mistake: None,
        };
        protocol.component::<Controlled>("")
    }

    /// Replicates `Transform`, with positions in multiples of `step`. Unless `Velocity` is
    /// replicated too, clients set it to how the entity moved on their screen in the last tick.
    pub fn transform(self, step: f32) -> Self {
        let precision = Precision::step(step).angle("rotation").field("scale", 1.0 / 256.0);
        self.component_with::<Transform>("transform", precision)
    }

    /// Replicates a component, with exact floats.
    pub fn component<T: Component + Serialize + DeserializeOwned>(
        self,
        name: &'static str,
    ) -> Self {
        self.component_with::<T>(name, Precision::exact())
    }

    /// Replicates a component. An `Entity` in it names the client's copy of that entity, or
    /// `Entity::NONE` while there is none.
    pub fn component_with<T: Component + Serialize + DeserializeOwned>(
        mut self,
        name: &'static str,
        precision: Precision,
    ) -> Self {
        let with = ComponentFns {
            singleton: false,
            flatten: |world, entity, precision, out| some(world.get::<T>(entity), precision, out),
            write: |world, entity, from| {
                if let Ok(value) = from.value::<T>() {
                    world.insert(entity, value);
                }
            },
            remove: |world, entity| drop(world.remove::<T>(entity)),
            reserve: World::reserve::<(T,)>,
        };
        let result = declare::<T, _>(&mut self.kinds, name, precision, with);
        self.noting(result)
    }

    /// Replicates a singleton of the world, with exact floats.
    pub fn singleton<T: Component + Serialize + DeserializeOwned>(
        self,
        name: &'static str,
    ) -> Self {
        self.singleton_with::<T>(name, Precision::exact())
    }

    /// Replicates a singleton of the world.
    pub fn singleton_with<T: Component + Serialize + DeserializeOwned>(
        mut self,
        name: &'static str,
        precision: Precision,
    ) -> Self {
        let with = ComponentFns {
            singleton: true,
            flatten: |world, _, precision, out| some(world.singleton::<T>(), precision, out),
            write: |world, _, from| {
                if let Ok(value) = from.value::<T>() {
                    world.set_singleton(value);
                }
            },
            remove: |world, _| drop(world.remove_singleton::<T>()),
            reserve: |_, _| {},
        };
        let result = declare::<T, _>(&mut self.kinds, name, precision, with);
        self.noting(result)
    }

    /// Replicates an event, with exact floats.
    pub fn event<E: Serialize + DeserializeOwned + 'static>(self, name: &'static str) -> Self {
        self.event_with::<E>(name, Precision::exact())
    }

    /// Replicates an event: fired on the server, it is fired once on every client, in order, when
    /// that client's picture reaches its tick.
    pub fn event_with<E: Serialize + DeserializeOwned + 'static>(
        mut self,
        name: &'static str,
        precision: Precision,
    ) -> Self {
        let with = EventFns {
            fire: |events, from| {
                if let Ok(event) = from.value::<E>() {
                    events.fire(event);
                }
            },
            reserve: |events| _ = events.writer::<E>(),
            forward: |cx| {
                cx.on(|_, cx, event: &E| Ok(cx.players_mut().authority.broadcast(event)?));
            },
        };
        let result = declare::<E, _>(&mut self.events, name, precision, with);
        self.noting(result)
    }

    /// Has the server remember where entities with a `T` were, for
    /// [`Players::rewind`](crate::Players::rewind).
    pub fn lag_compensated<T: Component>(mut self) -> Self {
        self.compensated.push(|world, out| {
            let found = world.read::<(Entity, &Transform, &T)>();
            found.for_each(|(entity, at, _)| out.push((entity, at.position)));
        });
        self
    }

    /// The most players, from 1 to 64. The default is 4.
    pub fn seats(self, seats: u8) -> Self {
        Self { seats, ..self }.require((1..=MAX_SEATS).contains(&seats), "seats must be 1 to 64")
    }

    /// Snapshots a second: 20, the default, 30 or 60.
    pub fn snapshot_rate(self, rate: u32) -> Self {
        Self { interval: Time::RATE / rate.max(1), ..self }
            .require([20, 30, 60].contains(&rate), "snapshot_rate must be 20, 30 or 60")
    }

    /// About how many bytes a snapshot may take, from 32 to 16,000. The default, 1,000, fits one
    /// packet. What does not fit waits, by [`Priority`](crate::Priority).
    pub fn budget(self, bytes: usize) -> Self {
        Self { budget: bytes, ..self }
            .require((32..=16_000).contains(&bytes), "budget must be 32 to 16,000 bytes")
    }

    /// Makes room for so many entities of so many numbers, so that no tick allocates. A component
    /// takes one, and one for each field. The default is 512 of 32.
    pub fn capacity(self, entities: usize, numbers: usize) -> Self {
        Self { entities, numbers, ..self }.require(
            entities <= MAX_SLOT && numbers <= MAX_NUMBERS,
            "capacity is at most 65,536 entities of 1,024 numbers",
        )
    }

    /// Sends a client only the entities within `radius` of one that it controls or of its
    /// [`Viewpoint`](crate::Viewpoint), and those with no `Transform`.
    pub fn interest(self, radius: f32) -> Self {
        Self { interest: Some(radius), ..self }.require(radius > 0.0, "interest must be above 0")
    }

    /// An entity that is this far from where it was heading jumps there, and does not glide. The
    /// default is 48.
    pub fn teleport(self, distance: f32) -> Self {
        Self { teleport: distance, ..self }.require(distance > 0.0, "teleport must be above 0")
    }

    /// For how many seconds a seat waits for a player whose connection broke. The default is 30.
    pub fn hold_seats(self, seconds: u32) -> Self {
        Self { hold_ticks: u64::from(seconds) * u64::from(Time::RATE), ..self }
    }

    /// The most players, as set by [`seats`](Self::seats).
    pub(crate) fn seat_count(&self) -> u8 {
        self.seats
    }

    fn require(self, holds: bool, rule: &str) -> Self {
        self.noting(if holds { Ok(()) } else { Err(rule.to_owned()) })
    }

    fn noting(mut self, result: Result<(), String>) -> Self {
        self.mistake = self.mistake.or(result.err());
        self
    }

    pub(crate) fn check(&self) -> Result<(), ReplicationError> {
        let crowded = self.kinds.len() > MAX_KINDS;
        let mistake = crowded.then(|| "at most 62 components and singletons replicate".to_owned());
        self.mistake.clone().or(mistake).map_or(Ok(()), |it| Err(ReplicationError::Protocol(it)))
    }

    /// FNV-1a of the names and precisions.
    pub(crate) fn fingerprint(&self) -> u32 {
        let mut hash = 0x811c_9dc5_u32;
        let mut add = |name: &str, rule: Rule| {
            let code = match rule {
                Rule::Exact => 0,
                Rule::Angle => 1,
                Rule::Omit => 2,
                Rule::Step(step) => step.to_bits(),
            };
            for byte in name.bytes().chain([0]).chain(code.to_le_bytes()) {
                hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            }
        };
        let components = self.kinds.iter().map(|kind| (kind.name, &kind.precision));
        let events = self.events.iter().map(|kind| (kind.name, &kind.precision));
        for (name, precision) in components.chain(events) {
            add(name, precision.all);
            precision.fields.iter().for_each(|&(field, rule)| add(field, rule));
        }
        hash
    }

    pub(crate) fn kind_of<T: 'static>(&self) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.id == TypeId::of::<T>() && !kind.with.singleton)
    }

    /// `Transform`'s kind and the step of its position, if it has one.
    pub(crate) fn position(&self) -> Option<(usize, f32)> {
        let kind = self.kind_of::<Transform>()?;
        Some((kind, self.kinds[kind].precision.rule("position").step()?))
    }

    pub(crate) fn precision(&self, kind: usize, exact: bool) -> &Precision {
        if exact { &EXACT } else { &self.kinds[kind].precision }
    }

    /// Lays out an entity as in a record, and gives its mask. `Entity::NONE` has the singletons.
    pub(crate) fn sample(
        &self,
        world: &World,
        entity: Entity,
        exact: bool,
        out: &mut Vec<Sample>,
    ) -> Result<u64, ReplicationError> {
        out.clear();
        let mut mask = 0;
        for (index, kind) in self.kinds.iter().enumerate() {
            if kind.with.singleton != (entity == Entity::NONE) {
                continue;
            }
            let start = out.len();
            out.push(Sample::shape(0));
            match (kind.with.flatten)(world, entity, self.precision(index, exact), out) {
                Ok(true) => {
                    out[start] = Sample::shape((out.len() - start - 1) as i32);
                    mask |= 1 << index;
                }
                Ok(false) => out.truncate(start),
                Err(Unfit(reason)) => {
                    return Err(ReplicationError::Value { name: kind.name, reason });
                }
            }
        }
        Ok(mask)
    }

    /// The lines of an entity that has no history: flat, but for a position with a `Velocity`.
    pub(crate) fn first_lines(
        &self,
        (samples, mask): (&[Sample], u64),
        velocity: Option<&Velocity>,
        tick: u64,
        out: &mut Vec<Line>,
    ) {
        out.clear();
        out.extend(samples.iter().map(|sample| Line::flat(sample.rounded())));
        if let Some(velocity) = velocity
            && let Some((kind, step)) = self.position().filter(|(kind, _)| mask >> kind & 1 == 1)
        {
            let before = (mask & ((1 << kind) - 1)).count_ones();
            let header = (0..before).fold(0, |at, _| at + 1 + out[at].at(0) as usize);
            let slopes = velocity.linear * (Time::TICK / step * (1 << FRACTION) as f32);
            for (line, slope) in out[header + 1..].iter_mut().zip(slopes.to_array()) {
                *line = Line::through(line.at(0), tick, slope.round() as i32);
            }
        }
    }
}

impl fmt::Debug for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.kinds.iter().skip(1).map(|kind| kind.name).collect();
        f.debug_struct("Protocol").field("components", &names).finish_non_exhaustive()
    }
}

#[inline]
fn some<T: Serialize>(
    value: Option<&T>,
    precision: &Precision,
    out: &mut Vec<Sample>,
) -> Result<bool, Unfit> {
    value.map_or(Ok(false), |value| flatten(value, precision, out).map(|()| true))
}

fn declare<T: DeserializeOwned + 'static, F>(
    kinds: &mut Vec<Kind<F>>,
    name: &'static str,
    precision: Precision,
    with: F,
) -> Result<(), String> {
    let (id, fields) = (TypeId::of::<T>(), field_names::<T>());
    if let Some(known) = kinds.iter().find(|known| known.name == name || known.id == id) {
        return Err(format!("`{name}` repeats the name or type of `{}`; remove one", known.name));
    }
    if let Some((field, _)) = precision.fields.iter().find(|(field, _)| !fields.contains(field)) {
        return Err(format!("`{name}` has no field `{field}`; it has: {}", fields.join(", ")));
    }
    let rules = precision.fields.iter().map(|&(_, rule)| rule).chain([precision.all]);
    if let Some(step) = rules.filter_map(Rule::step).find(|step| !step.is_normal() || *step < 0.0) {
        return Err(format!("`{name}` has the step {step}; make it a number above 0"));
    }
    kinds.insert(
        kinds.partition_point(|known| known.name < name),
        Kind { name, id, precision, with },
    );
    Ok(())
}
