//! What the fox does beyond running and jumping: stomping, getting hurt, and coming back.

use engine::physics::{Contact, Suspended};
use engine::prelude::*;
use engine::scene::{Controls, List, Map, Reaction};
use serde::{Deserialize, Serialize};

use crate::{Attempt, position, progress::HEARTS, react};

const MERCY_TICKS: u32 = 90;
const FAINT_TICKS: u32 = 40;
const KNOCK_BACK: Vec2 = vec2(130.0, -170.0);

/// Hurts the fox, unless it has `on_stomp` reactions and is landed on.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hazard {
    on_stomp: List<Reaction>,
}

/// The fox.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hero {
    stomp_speed: f32,
    on_hurt: List<Reaction>,
    on_faint: List<Reaction>,
    checkpoint: Option<Vec2>,
    /// Where its feet were in the tick before, which tells a stomp from a bump.
    last_y: f32,
    /// Ticks left in which nothing hurts it.
    mercy: u32,
    /// Ticks left until it is back at the checkpoint.
    fainted: u32,
}

impl Behaviour for Hero {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let at = position(world, me);
        let checkpoint = *self.checkpoint.get_or_insert(at);
        let Some(attempt) = world.singleton_mut::<Attempt>().filter(|it| !it.won) else {
            return Ok(());
        };
        attempt.ticks += 1;
        self.mercy = self.mercy.saturating_sub(1);
        if self.fainted > 0 {
            self.fainted -= 1;
            if self.fainted == 0 {
                (attempt.hearts, self.mercy) = (HEARTS, MERCY_TICKS);
                world.remove::<Controls>(me);
                world.remove::<Suspended>(me);
                world.teleport(me, checkpoint);
            }
        } else if world.iter::<Map>().any(|map| at.y > map.bounds.max.y + 12.0) {
            self.faint(me, cx)?;
        } else if let Some(hazard) = touching_hazard(world, me) {
            self.meet(me, hazard, cx)?;
        }
        self.last_y = at.y;
        if let Some(sprite) = cx.world_mut().get_mut::<Sprite>(me) {
            sprite.visible = self.fainted == 0;
            sprite.tint = Color::WHITE.with_alpha(if self.mercy % 12 < 6 { 1.0 } else { 0.4 });
        }
        Ok(())
    }

    fn touched(&mut self, me: Entity, other: Entity, _: &Contact, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        if world.has_tag(other, "checkpoint") {
            self.checkpoint = Some(position(world, other) + Vec2::Y * 14.0);
        } else if world.has_tag(other, "goal") {
            world.singleton_or_default::<Attempt>().won = true;
            world.insert(me, Controls::default());
            if let Some(sprite) = world.get_mut::<Sprite>(me) {
                sprite.tint = Color::WHITE;
            }
        }
        Ok(())
    }
}

impl Hero {
    fn meet(&mut self, me: Entity, other: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let (at, there) = (position(world, me), position(world, other));
        let on_stomp = world.get::<Hazard>(other).map(|it| it.on_stomp.clone()).unwrap_or_default();
        if !on_stomp.is_empty() && self.last_y < there.y + 2.0 {
            launch(world, me, None, -self.stomp_speed);
            return react(&on_stomp, cx, other);
        }
        if self.mercy > 0 {
            return Ok(());
        }
        let attempt = world.singleton_or_default::<Attempt>();
        attempt.hearts = attempt.hearts.saturating_sub(1);
        if attempt.hearts == 0 {
            return self.faint(me, cx);
        }
        self.mercy = MERCY_TICKS;
        launch(world, me, Some(KNOCK_BACK.x * (at.x - there.x).signum()), KNOCK_BACK.y);
        react(&self.on_hurt, cx, me)
    }

    fn faint(&mut self, me: Entity, cx: &mut Cx) -> Result {
        self.fainted = FAINT_TICKS;
        let world = cx.world_mut();
        let attempt = world.singleton_or_default::<Attempt>();
        (attempt.hearts, attempt.falls) = (0, attempt.falls + 1);
        launch(world, me, Some(0.0), 0.0);
        world.insert(me, Controls::default());
        world.insert(me, Suspended);
        react(&self.on_faint, cx, me)
    }
}

fn touching_hazard(world: &World, me: Entity) -> Option<Entity> {
    world
        .contacts_of(me)
        .filter_map(|contact| contact.other(me))
        .find(|&it| world.has::<Hazard>(it))
}

/// Throws a character, off any ladder that it holds.
pub(crate) fn launch(world: &mut World, entity: Entity, x: Option<f32>, y: f32) {
    if let Some((character, velocity)) = world.query_one::<(&mut Character, &mut Velocity)>(entity)
    {
        character.let_go();
        velocity.linear = vec2(x.unwrap_or(velocity.linear.x), y);
    }
}
