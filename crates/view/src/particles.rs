//! A pool of particles of one kind.

use engine_core::{Color, Rng};
use engine_render::{Blend, Dot, Draw, DrawFrame, Filter, Particle};
use engine_resource::{Assets, Handle};
use engine_scene::{Burst, ParticleArea, ParticleEffect, ParticleLook, Spread};
use engine_sprite::Image;
use glam::{FloatExt, Vec2, Vec4};

use crate::drift::Drift;

/// The steps in which size and colour are worked out over a life.
const STEPS: usize = 256;
const SIDE: u32 = 64;
const STOCK_LOOKS: [&str; 3] = ["view#square", "view#disc", "view#glow"];

/// What most effects do without.
#[derive(Clone, Copy)]
struct Traits {
    /// How far it turns in its whole life.
    turn: f32,
    tint: Color,
}

/// The live particles of one effect. All its memory is taken when it is made.
///
/// An update writes nothing to them. All fall and slow alike, so the pool follows that once, and
/// each particle's place and age are worked out as it is drawn.
pub struct Particles {
    effect: ParticleEffect,
    drift: Drift,
    /// As the drift's start would have found them.
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// In seconds since the drift's start.
    births: Vec<f32>,
    /// Age gained in a second; it runs from 0 at birth to 1.
    paces: Vec<f32>,
    scales: Vec<f32>,
    traits: Vec<Traits>,
    over_life: Box<[(f32, Color); STEPS]>,
    /// Height over width, and the number of frames, once the picture is known.
    aspect: f32,
    frames: usize,
    is_tinted: bool,
    rng: Rng,
}

/// The value at `time`, from 0 to 1, among stops at even steps.
fn sample<T: Copy>(stops: &[T], time: f32, mix: fn(T, T, f32) -> T) -> Option<T> {
    let place = time * stops.len().checked_sub(1)? as f32;
    let from = *stops.get(place as usize)?;
    Some(stops.get(place as usize + 1).map_or(from, |&to| mix(from, to, place.fract())))
}

/// Which of the [`STEPS`] an age below 1 is in: the top bits of a fraction, read from its float.
#[inline]
fn step_of(age: f32) -> usize {
    let fraction = (age * 0.999_999 + 1.0).to_bits();
    (fraction >> (f32::MANTISSA_DIGITS - 1 - STEPS.ilog2())) as usize % STEPS
}

impl Particles {
    /// An empty pool, with room for the effect's capacity.
    pub fn new(effect: &ParticleEffect) -> Self {
        let mut effect = effect.clone();
        effect.capacity = effect.capacity.min(ParticleEffect::MAX_CAPACITY);
        let room = effect.capacity as usize;
        let over_life = std::array::from_fn(|step| {
            let time = step as f32 / (STEPS - 1) as f32;
            let size = sample(&effect.size, time, FloatExt::lerp).unwrap_or(1.0);
            (size, sample(&effect.color, time, Color::lerp).unwrap_or(Color::WHITE))
        });
        Self {
            effect,
            drift: Drift::START,
            positions: Vec::with_capacity(room),
            velocities: Vec::with_capacity(room),
            births: Vec::with_capacity(room),
            scales: Vec::with_capacity(room),
            paces: Vec::with_capacity(room),
            traits: Vec::with_capacity(room),
            over_life: Box::new(over_life),
            aspect: 1.0,
            frames: 1,
            is_tinted: false,
            rng: Rng::new(0),
        }
    }

    /// Adds the images of the square, disc and glow looks. [`ViewModule`](crate::ViewModule) does.
    pub fn add_stock_looks(assets: &mut Assets) {
        let shapes: [fn(f32) -> f32; 3] = [
            |_| 1.0,
            |distance| (1.0 - distance) * SIDE as f32 / 2.0,
            |distance| (1.0 - distance).max(0.0).powi(2),
        ];
        for (name, coverage) in STOCK_LOOKS.into_iter().zip(shapes) {
            let image = Image::from_fn(SIDE, SIDE, |x, y| {
                let offset = (Vec2::new(x as f32, y as f32) + 0.5) / (SIDE as f32 / 2.0) - 1.0;
                [255, 255, 255, (coverage(offset.length()) * 255.0) as u8]
            });
            assets.insert(name, image);
        }
    }

    /// Learns the proportions and frames of an effect that is drawn as an image or a sheet.
    pub(crate) fn fit_to(&mut self, assets: &Assets) {
        let (size, frames) = match self.effect.look {
            ParticleLook::Image(image) => (assets.get(image).map(Image::size), 1),
            ParticleLook::Sheet(sheet) => {
                let frames = assets.get(sheet).map_or(&[][..], |sheet| sheet.frames());
                (frames.first().map(|frame| frame.size), frames.len())
            }
            _ => (None, 1),
        };
        self.aspect = size.map_or(1.0, |size| size.y as f32 / size.x.max(1) as f32);
        self.frames = frames;
    }

    /// The effect.
    pub fn effect(&self) -> &ParticleEffect {
        &self.effect
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.births.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.births.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.positions.clear();
        self.velocities.clear();
        self.births.clear();
        self.scales.clear();
        self.paces.clear();
        self.traits.clear();
    }

    /// Gives birth to particles, as far as there is room. The burst's own `effect` is not read.
    pub fn burst(&mut self, burst: &Burst) {
        let (effect, rng) = (&self.effect, &mut self.rng);
        let room = effect.capacity - self.births.len() as u32;
        self.is_tinted |= burst.tint != Color::WHITE;
        let turn = Vec2::from_angle(burst.angle);
        for _ in 0..burst.count.unwrap_or(effect.count).min(room) {
            let (sin, cos) = (effect.angle + (rng.f32() - 0.5) * effect.spread).sin_cos();
            let heading = turn.rotate(Vec2::new(cos, sin));
            let offset = match effect.area {
                ParticleArea::Circle(radius) => rng.direction() * radius * rng.f32().sqrt(),
                ParticleArea::Ring(radius) => heading * radius,
                ParticleArea::Box(size) => {
                    turn.rotate((Vec2::new(rng.f32(), rng.f32()) - 0.5) * size)
                }
                _ => Vec2::ZERO,
            };
            let life = effect.life.pick(rng).max(1e-3);
            let (position, velocity) = self.drift.start_of(
                burst.position + offset * burst.power,
                burst.velocity + heading * effect.speed.pick(rng) * burst.power,
            );
            self.positions.push(position);
            self.velocities.push(velocity);
            self.births.push(self.drift.time());
            self.paces.push(1.0 / life);
            self.scales.push(effect.scale.pick(rng));
            self.traits.push(Traits { turn: effect.spin.pick(rng) * life, tint: burst.tint });
        }
    }

    /// Moves and ages them by `dt` seconds, and removes the dead.
    pub fn update(&mut self, dt: f32) {
        self.drift.advance(self.effect.gravity, self.effect.drag.max(0.0), dt.max(0.0));
        self.remove_dead();
        self.is_tinted &= !self.is_empty();
        if self.drift.is_long() {
            self.restart_drift();
        }
    }

    /// Goes from the back, so that what is swapped in has been looked at.
    fn remove_dead(&mut self) {
        const GROUP: usize = 16;
        let (now, grouped) = (self.drift.time(), self.len() / GROUP * GROUP);
        for index in (grouped..self.len()).rev() {
            if (now - self.births[index]) * self.paces[index] >= 1.0 {
                self.remove(index);
            }
        }
        for first in (0..grouped).step_by(GROUP).rev() {
            let [births, paces] = [&self.births, &self.paces].map(|all| &all[first..first + GROUP]);
            let mut dead = 0;
            for at in [0, 4, 8, 12] {
                let ages = (now - Vec4::from_slice(&births[at..])) * Vec4::from_slice(&paces[at..]);
                dead |= ages.cmpge(Vec4::ONE).bitmask() << at;
            }
            while let Some(last) = dead.checked_ilog2() {
                self.remove(first + last as usize);
                dead ^= 1 << last;
            }
        }
    }

    fn remove(&mut self, index: usize) {
        self.positions.swap_remove(index);
        self.velocities.swap_remove(index);
        self.births.swap_remove(index);
        self.paces.swap_remove(index);
        self.scales.swap_remove(index);
        self.traits.swap_remove(index);
    }

    fn restart_drift(&mut self) {
        let drift = std::mem::replace(&mut self.drift, Drift::START);
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            (*position, *velocity) =
                (drift.position(*position, *velocity), drift.velocity(*velocity));
        }
        self.births.iter_mut().for_each(|birth| *birth -= drift.time());
    }

    #[inline]
    fn ages(&self) -> impl Iterator<Item = f32> {
        let now = self.drift.time();
        self.births.iter().zip(&self.paces).map(move |(birth, pace)| (now - birth) * pace)
    }

    /// With no tint, turn or stretch.
    #[inline]
    fn dots(&self) -> impl Iterator<Item = Dot> {
        let (drift, over_life) = (self.drift, &*self.over_life);
        let starts = self.positions.iter().zip(&self.velocities);
        starts.zip(self.ages()).zip(&self.scales).map(move |(((&start, &velocity), age), scale)| {
            let (size, color) = over_life[step_of(age)];
            Dot { position: drift.position(start, velocity), size: size * scale, color }
        })
    }

    #[inline]
    fn tinted_dots(&self) -> impl Iterator<Item = Dot> {
        let tinted = |(dot, traits): (Dot, &Traits)| Dot { color: dot.color * traits.tint, ..dot };
        self.dots().zip(&self.traits).map(tinted)
    }

    #[inline]
    fn sprites(&self) -> impl Iterator<Item = Particle> {
        let (stretch, shape) = (self.effect.stretch, Vec2::new(1.0, self.aspect));
        let states = self.dots().zip(self.ages()).zip(self.traits.iter().zip(&self.velocities));
        states.map(move |((Dot { position, size, color }, age), (traits, &velocity))| {
            let color = if self.is_tinted { color * traits.tint } else { color };
            let size = shape * size;
            if stretch == 0.0 {
                return Particle { position, size, rotation: traits.turn * age, color };
            }
            let velocity = self.drift.velocity(velocity);
            let size = size + Vec2::X * velocity.length() * stretch;
            Particle { position, size, rotation: velocity.to_angle(), color }
        })
    }

    /// Draws them, in the current layer.
    pub fn draw(&self, g: &mut impl Draw) {
        if self.is_empty() {
            return;
        }
        let ParticleEffect { spin, stretch, .. } = self.effect;
        let are_dots = spin == Spread(0.0, 0.0) && stretch == 0.0 && self.aspect == 1.0;
        let stock = |index: usize| Handle::<Image>::of(STOCK_LOOKS[index]);
        g.scope(|g| {
            g.set_blend(if self.effect.additive { Blend::Add } else { Blend::Alpha });
            let image = match self.effect.look {
                ParticleLook::Sheet(sheet) => {
                    for (it, age) in self.sprites().zip(self.ages()) {
                        let frame = (age * self.frames as f32) as usize;
                        g.frame(sheet, frame, it.position)
                            .size(it.size)
                            .rotation(it.rotation)
                            .tint(it.color);
                    }
                    return;
                }
                ParticleLook::Image(image) => image,
                ParticleLook::Disc => stock(1),
                ParticleLook::Glow => {
                    g.set_filter(Filter::Linear);
                    stock(2)
                }
                _ => stock(0),
            };
            match (are_dots, self.is_tinted) {
                (true, false) => g.dots(image, self.dots()),
                (true, true) => g.dots(image, self.tinted_dots()),
                (false, _) => drop(g.sprites(image, self.sprites())),
            }
        });
    }
}

impl std::fmt::Debug for Particles {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Particles({} of {})", self.len(), self.effect.capacity)
    }
}
