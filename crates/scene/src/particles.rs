//! Descriptions of particles. The particles themselves live in the view, outside the simulation.

use std::f32::consts::TAU;

use engine_core::{Color, Result, Rng, codec::Node};
use engine_resource::{Asset, Handle, Source};
use engine_sprite::{Image, SpriteSheet};
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{List, file::check_version};

/// A range from which each particle draws a value. In YAML: `[least, most]`, or one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread(pub f32, pub f32);

impl Spread {
    /// A value between the two.
    pub fn pick(self, rng: &mut Rng) -> f32 {
        if self.0 == self.1 { self.0 } else { self.0 + (self.1 - self.0) * rng.f32() }
    }
}

impl From<f32> for Spread {
    fn from(only: f32) -> Self {
        Self(only, only)
    }
}

impl From<std::ops::Range<f32>> for Spread {
    fn from(range: std::ops::Range<f32>) -> Self {
        Self(range.start, range.end)
    }
}

impl<'de> Deserialize<'de> for Spread {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match *List::<f32>::deserialize(deserializer)? {
            [only] => Ok(Self(only, only)),
            [least, most] => Ok(Self(least, most)),
            _ => Err(D::Error::custom("expected one number, or `[least, most]`")),
        }
    }
}

/// Where particles start, around their source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParticleArea {
    /// At the source.
    #[default]
    Point,
    /// Anywhere within this radius.
    Circle(f32),
    /// At this radius, heading outward.
    Ring(f32),
    /// Anywhere in a box of this size.
    Box(Vec2),
}

/// What a particle is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParticleLook {
    /// A square.
    #[default]
    Square,
    /// A disc.
    Disc,
    /// A disc that fades toward its rim.
    Glow,
    /// An image.
    Image(Handle<Image>),
    /// A sheet, whose frames play once over the particle's life.
    Sheet(Handle<SpriteSheet>),
}

/// A kind of particle: an asset, read from YAML or made in code.
///
/// ```
/// # use engine_scene::ParticleEffect;
/// let sparks = ParticleEffect::new().count(24).speed(80.0..400.0).life(0.5).size([12.0, 2.0]);
/// assert_eq!((sparks.speed.1, sparks.life.0), (400.0, 0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParticleEffect {
    version: u32,
    /// Particles a second from an [`Emitter`].
    pub rate: f32,
    /// Particles in a [`Burst`].
    pub count: u32,
    /// The most that are alive at once; further ones are not born.
    pub capacity: u32,
    /// Where they start.
    pub area: ParticleArea,
    /// Their life, in seconds.
    pub life: Spread,
    /// Their speed at first.
    pub speed: Spread,
    /// The way that they head, added to the source's rotation: 0 is right, and -1.57 is up.
    pub angle: f32,
    /// The width of the fan around that, in radians; all round unless set.
    pub spread: f32,
    /// Their acceleration.
    pub gravity: Vec2,
    /// About the share of their speed that they lose in a second.
    pub drag: f32,
    /// Radians a second.
    pub spin: Spread,
    /// Turns each along its motion, and lengthens it by its travel in this many seconds.
    pub stretch: f32,
    /// Their width in pixels, at even steps over their life.
    pub size: List<f32>,
    /// Multiplies the size of each.
    pub scale: Spread,
    /// Their colour, at even steps over their life.
    pub color: List<Color>,
    /// What they are drawn as.
    pub look: ParticleLook,
    /// Whether they add their light to what is behind them.
    pub additive: bool,
    /// Higher layers are drawn over lower ones; 10 unless set.
    pub layer: i32,
}

macro_rules! setters {
    ($($field:ident: $value:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $field: $value) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

impl ParticleEffect {
    /// The greatest [`capacity`](Self::capacity).
    pub const MAX_CAPACITY: u32 = 1 << 22;

    /// Small white squares that fly apart and fade.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        rate: f32,
        count: u32,
        capacity: u32,
        area: ParticleArea,
        life: impl Into<Spread>,
        speed: impl Into<Spread>,
        angle: f32,
        spread: f32,
        gravity: Vec2,
        drag: f32,
        spin: impl Into<Spread>,
        stretch: f32,
        size: impl Into<List<f32>>,
        scale: impl Into<Spread>,
        color: impl Into<List<Color>>,
        look: ParticleLook,
        additive: bool,
        layer: i32,
    }
}

impl Default for ParticleEffect {
    fn default() -> Self {
        Self {
            version: 1,
            rate: 30.0,
            count: 16,
            capacity: 2048,
            area: ParticleArea::Point,
            life: Spread(0.4, 0.8),
            speed: Spread(20.0, 60.0),
            angle: 0.0,
            spread: TAU,
            gravity: Vec2::ZERO,
            drag: 0.0,
            spin: Spread(0.0, 0.0),
            stretch: 0.0,
            size: [2.0].into(),
            scale: Spread(1.0, 1.0),
            color: [Color::WHITE, Color::WHITE.with_alpha(0.0)].into(),
            look: ParticleLook::Square,
            additive: false,
            layer: 10,
        }
    }
}

impl Asset for ParticleEffect {
    fn load(file: &mut Source) -> Result<Self> {
        let node: Node = file.yaml()?;
        check_version(&node)?;
        let effect: Self = node.read_strict()?;
        let Spread(shortest, longest) = effect.life;
        let (key, problem) = if effect.capacity > Self::MAX_CAPACITY {
            ("capacity", format!("`capacity` is at most {}", Self::MAX_CAPACITY))
        } else if !(shortest > 0.0 && longest > 0.0) {
            ("life", "`life` must be more than 0 seconds".to_owned())
        } else if effect.size.is_empty() || effect.color.is_empty() {
            ("color", "`size` and `color` each need a value; write colours in quotes".to_owned())
        } else {
            return Ok(effect);
        };
        Err(node.get(key).unwrap_or(&node).error(problem).into())
    }
}

/// Gives off particles steadily. They stay where they were born when the entity moves or goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Emitter {
    /// What it gives off.
    pub effect: Handle<ParticleEffect>,
    /// Multiplies the effect's rate; 0 stops it.
    pub intensity: f32,
    /// From the entity to the source.
    pub offset: Vec2,
    /// Multiplies the particles' colours.
    pub tint: Color,
}

impl Emitter {
    /// At the effect's own rate.
    pub const fn new(effect: Handle<ParticleEffect>) -> Self {
        Self { effect, intensity: 1.0, offset: Vec2::ZERO, tint: Color::WHITE }
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new(Handle::NONE)
    }
}

/// An event that asks for particles at once. Fire it from anywhere; with no view, nothing happens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// Their kind.
    pub effect: Handle<ParticleEffect>,
    /// Their source.
    pub position: Vec2,
    /// How many, in place of the effect's own count.
    pub count: Option<u32>,
    /// Turns their heading.
    pub angle: f32,
    /// Multiplies their speed and their area.
    pub power: f32,
    /// Is added to their velocity.
    pub velocity: Vec2,
    /// Multiplies their colours.
    pub tint: Color,
}

impl Burst {
    /// As the effect describes it.
    pub const fn new(effect: Handle<ParticleEffect>, position: Vec2) -> Self {
        let (velocity, tint) = (Vec2::ZERO, Color::WHITE);
        Self { effect, position, count: None, angle: 0.0, power: 1.0, velocity, tint }
    }

    /// Sets [`count`](field@Self::count).
    #[must_use]
    pub const fn count(self, count: u32) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets [`angle`](field@Self::angle).
    #[must_use]
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets [`power`](field@Self::power).
    #[must_use]
    pub const fn power(self, power: f32) -> Self {
        Self { power, ..self }
    }

    /// Sets [`velocity`](field@Self::velocity).
    #[must_use]
    pub const fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets [`tint`](field@Self::tint).
    #[must_use]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}
