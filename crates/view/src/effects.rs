//! The particles of all scenes.

use engine_core::{Cx, ModuleId, Rng};
use engine_ecs::{Entity, Transform, Without, WorldCx};
use engine_resource::{AssetTracker, Assets, Change, Handle, ResourceCx};
use engine_scene::{Burst, Emitter, Frozen, OnScreen, ParticleEffect, SceneCx};

use crate::{Particles, motion::Motion, pass::Membership};

/// Where particles belong: a scene's module, and whether they are in screen coordinates.
pub(crate) type Home = (Option<ModuleId>, bool);

struct Pool {
    effect: Handle<ParticleEffect>,
    home: Home,
    particles: Particles,
}

pub(crate) struct Effects {
    pools: Vec<Pool>,
    tracker: AssetTracker<ParticleEffect>,
    rng: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self { pools: Vec::new(), tracker: AssetTracker::default(), rng: Rng::new(0) }
    }
}

impl Effects {
    pub(crate) fn at(&self, home: Home) -> impl Iterator<Item = &Particles> {
        self.pools.iter().filter(move |pool| pool.home == home).map(|pool| &pool.particles)
    }

    pub(crate) fn count(&self) -> usize {
        self.pools.iter().map(|pool| pool.particles.len()).sum()
    }

    /// Makes a pool as soon as an effect is loaded, so that its first burst allocates nothing.
    fn follow(&mut self, assets: &Assets) {
        self.tracker.poll(assets, |change| {
            let (Change::Added(effect, _) | Change::Changed(effect, _) | Change::Freed(effect, _)) =
                change;
            self.pools.retain(|pool| pool.effect != effect);
            self.pools.extend(Pool::new(assets, effect, (None, false)));
        });
    }

    pub(crate) fn burst(&mut self, assets: &Assets, burst: &Burst, home: Home) {
        self.follow(assets);
        let find = |fits: &dyn Fn(&Pool) -> bool| {
            self.pools.iter().position(|pool| pool.effect == burst.effect && fits(pool))
        };
        let found =
            find(&|pool| pool.home == home).or_else(|| find(&|pool| pool.particles.is_empty()));
        let index = found.unwrap_or_else(|| {
            let end = self.pools.len();
            self.pools.extend(Pool::new(assets, burst.effect, home));
            end
        });
        if let Some(pool) = self.pools.get_mut(index) {
            pool.home = home;
            pool.particles.fit_to(assets);
            pool.particles.burst(burst);
        }
    }

    pub(crate) fn update(&mut self, cx: &Cx, motion: &Motion, dt: f32) {
        self.follow(cx.assets());
        for pool in &mut self.pools {
            match pool.home.0 {
                Some(scene) if cx.owner_of(scene).is_none() => pool.particles.clear(),
                Some(scene) if cx.is_frozen(scene) => {}
                _ => pool.particles.update(dt),
            }
        }
        let (world, mut membership) = (cx.world(), Membership::new(cx));
        for (entity, emitter, place, ()) in
            world.read::<(Entity, &Emitter, &Transform, Without<Frozen>)>()
        {
            let (Some(effect), Some(depth)) =
                (cx.assets().get(emitter.effect), membership.of(entity))
            else {
                continue;
            };
            // Rounding at random gives the right rate on average, with no state for each emitter.
            let count = (effect.rate * emitter.intensity * dt + self.rng.f32()) as u32;
            if count > 0 {
                let place = motion.between(entity, place, world.get(entity), cx.alpha());
                let burst = Burst::new(emitter.effect, place.transform_point(emitter.offset));
                let burst = burst.count(count).angle(place.rotation).tint(emitter.tint);
                let scene = cx.scenes().stack().get(depth).map(|scene| scene.module());
                self.burst(cx.assets(), &burst, (scene, world.has::<OnScreen>(entity)));
            }
        }
    }
}

impl Pool {
    fn new(assets: &Assets, effect: Handle<ParticleEffect>, home: Home) -> Option<Self> {
        Some(Self { effect, home, particles: Particles::new(assets.get(effect)?) })
    }
}
