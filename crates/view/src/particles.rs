//! A pool of particles of one kind.

use engine_core::{Color, Rng};
use engine_render::{Blend, Draw, DrawFrame, Filter, Particle};
use engine_resource::{Assets, Handle};
use engine_scene::{Burst, ParticleArea, ParticleEffect, ParticleLook};
use engine_sprite::Image;
use glam::{FloatExt, Vec2};

/// The steps in which size and colour are worked out over a life.
const STEPS: usize = 256;
const SIDE: u32 = 64;
const STOCK_LOOKS: [&str; 3] = ["view#square", "view#disc", "view#glow"];

/// What does not change, or matters only to drawing.
#[derive(Clone, Copy)]
struct Traits {
    scale: f32,
    /// How far it turns in its whole life.
    turn: f32,
    tint: Color,
}

/// The live particles of one effect. All its memory is taken when it is made.
///
/// Each property has an array of its own, so that an update is a few vectorised passes.
pub struct Particles {
    effect: ParticleEffect,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// From 0 at birth to 1.
    ages: Vec<f32>,
    /// Age gained in a second.
    paces: Vec<f32>,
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
            positions: Vec::with_capacity(room),
            velocities: Vec::with_capacity(room),
            ages: Vec::with_capacity(room),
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
    pub fn fit_to(&mut self, assets: &Assets) {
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
        self.ages.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.ages.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.positions.clear();
        self.velocities.clear();
        self.ages.clear();
        self.paces.clear();
        self.traits.clear();
    }

    /// Gives birth to particles, as far as there is room. The burst's own `effect` is not read.
    pub fn burst(&mut self, burst: &Burst) {
        let (effect, rng) = (&self.effect, &mut self.rng);
        let room = effect.capacity - self.ages.len() as u32;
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
            self.positions.push(burst.position + offset * burst.power);
            self.velocities.push(burst.velocity + heading * effect.speed.pick(rng) * burst.power);
            self.ages.push(0.0);
            self.paces.push(1.0 / life);
            let (scale, turn) = (effect.scale.pick(rng), effect.spin.pick(rng) * life);
            self.traits.push(Traits { scale, turn, tint: burst.tint });
        }
    }

    /// Moves and ages them by `dt` seconds, and removes the dead.
    pub fn update(&mut self, dt: f32) {
        let (pull, kept) = (self.effect.gravity * dt, 1.0 / (1.0 + self.effect.drag.max(0.0) * dt));
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            *velocity = (*velocity + pull) * kept;
            *position += *velocity * dt;
        }
        self.ages.iter_mut().zip(&self.paces).for_each(|(age, pace)| *age += pace * dt);
        let mut index = 0;
        while let Some(dead) = self.ages[index..].iter().position(|&age| age >= 1.0) {
            index += dead;
            self.positions.swap_remove(index);
            self.velocities.swap_remove(index);
            self.ages.swap_remove(index);
            self.paces.swap_remove(index);
            self.traits.swap_remove(index);
        }
    }

    /// Draws them, in the current layer.
    pub fn draw(&self, g: &mut impl Draw) {
        if self.is_empty() {
            return;
        }
        let (stretch, shape) = (self.effect.stretch, Vec2::new(1.0, self.aspect));
        let states = self.positions.iter().zip(&self.ages).zip(&self.traits);
        let plain = states.map(|((&position, &age), traits)| {
            let (size, color) = self.over_life[usize::from((age * STEPS as f32) as u8)];
            let color = if self.is_tinted { color * traits.tint } else { color };
            Particle {
                position,
                size: shape * (size * traits.scale),
                rotation: traits.turn * age,
                color,
            }
        });
        let stretched = plain.clone().zip(&self.velocities).map(|(particle, velocity)| {
            if stretch == 0.0 {
                return particle;
            }
            let size = particle.size + Vec2::X * velocity.length() * stretch;
            Particle { size, rotation: velocity.to_angle(), ..particle }
        });
        let stock = |index: usize| Handle::<Image>::of(STOCK_LOOKS[index]);
        g.scope(|g| {
            g.set_blend(if self.effect.additive { Blend::Add } else { Blend::Alpha });
            let image = match self.effect.look {
                ParticleLook::Sheet(sheet) => {
                    for (it, age) in stretched.zip(&self.ages) {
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
            if stretch == 0.0 {
                g.sprites(image, plain);
            } else {
                g.sprites(image, stretched);
            }
        });
    }
}

impl std::fmt::Debug for Particles {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Particles({} of {})", self.len(), self.effect.capacity)
    }
}
