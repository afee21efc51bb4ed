//! Steering many enemies at once. Alone, each would look at every collider and every name.

use engine_core::{Cx, Result};
use engine_ecs::{Entity, Transform, Velocity, With, Without, World, WorldCx};
use engine_physics::{Caster, Physics};

use super::enemy::{Plan, Quarry};
use super::{Behaviour, Enemy, Phase, run_all};
use crate::{Frozen, Scenes};

/// For up to this many enemies, an index costs more than it saves.
const FEW: usize = 8;

/// Working memory.
#[derive(Default)]
pub(crate) struct Horde {
    plans: Vec<(Entity, Option<Plan>)>,
    /// From left to right.
    quarry: Vec<Quarry>,
}

impl Horde {
    fn plan(&mut self, world: &World, caster: Caster) {
        let awake = world.read::<(Entity, With<Enemy>, Without<Frozen>)>();
        self.plans.extend(awake.map(|(me, ..)| (me, None)));
        let chased = |me: Entity| world.get::<Enemy>(me).and_then(|enemy| enemy.chase.as_deref());
        self.plans.sort_unstable_by_key(|&(me, _)| chased(me));
        for pack in self.plans.chunk_by_mut(|one, next| chased(one.0) == chased(next.0)) {
            self.quarry.clear();
            self.quarry.extend(Quarry::all(world, chased(pack[0].0)).filter(|it| !it.at.is_nan()));
            self.quarry.sort_unstable_by(|a, b| a.at.x.total_cmp(&b.at.x));
            for (me, plan) in pack {
                let Some((enemy, place)) = world.read_one::<(&Enemy, &Transform)>(*me) else {
                    continue;
                };
                let (x, sight) = (place.position.x, enemy.sight * 1.001);
                let first = self.quarry.partition_point(|it| x - it.at.x > sight);
                let near = self.quarry[first..].iter().take_while(|it| it.at.x - x <= sight);
                *plan = enemy
                    .plan(*me, world, near.copied(), |ray, filter| caster.cast_ray(ray, filter));
            }
        }
    }
}

/// Does what [`Enemy::update`] on each would do.
pub(super) fn run(cx: &mut Cx, phase: Phase, scratch: &mut Vec<Entity>) -> Result {
    if phase != Enemy::PHASE {
        return Ok(());
    }
    let (Scenes { horde, .. }, world) = cx.services::<(&mut Scenes, &World)>()?;
    horde.quarry.clear();
    horde.quarry.reserve(world.capacity() + 1);
    horde.plans.reserve(world.capacity());
    if cx.world().count::<Enemy>() <= FEW || cx.try_service::<Physics>().is_none() {
        return run_all::<Enemy>(cx, phase, scratch);
    }
    let (Scenes { horde, .. }, world, physics) =
        cx.services::<(&mut Scenes, &mut World, &mut Physics)>()?;
    horde.plan(world, physics.caster(world));
    let (mut enemies, mut velocities) = world.columns::<(&mut Enemy, &mut Velocity)>();
    for (me, plan) in horde.plans.drain(..) {
        if let Some((enemy, plan)) = enemies.get_mut(me).zip(plan) {
            enemy.follow(plan, velocities.get_mut(me));
        }
    }
    Ok(())
}
