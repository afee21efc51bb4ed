//! What stands about in a level. Their collision masks see to it that only the fox touches most.

use engine::physics::Contact;
use engine::prelude::*;
use engine::scene::{Label, List, Reaction};
use serde::{Deserialize, Serialize};

use crate::{Attempt, Progress, hero::launch, position, react};

const TILE: f32 = 16.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Item {
    Coin,
    Berry,
    Key,
    Gem,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pickup {
    item: Item,
    /// Which of its level's gems it is, from 0.
    #[serde(default)]
    gem: usize,
}

impl Behaviour for Pickup {
    fn touched(&mut self, _: Entity, _: Entity, _: &Contact, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        match self.item {
            Item::Coin => world.singleton_or_default::<Progress>().coins += 1,
            Item::Berry => world.singleton_or_default::<Progress>().berries += 1,
            Item::Key => world.singleton_or_default::<Attempt>().keys += 1,
            Item::Gem => {
                let found = world.singleton_or_default::<Attempt>().gems.get_mut(self.gem);
                *found.ok_or_else(|| Error::msg("`pickup.gem` must be 0, 1 or 2"))? = true;
            }
        }
        Ok(())
    }
}

/// Throws up what falls on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spring {
    speed: f32,
    on_bounce: List<Reaction>,
}

impl Behaviour for Spring {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world();
        let falls = |it: &Entity| world.get::<Velocity>(*it).is_some_and(|it| it.linear.y > 0.0);
        let Some(faller) = world.contacts_of(me).filter_map(|it| it.other(me)).find(falls) else {
            return Ok(());
        };
        launch(cx.world_mut(), faller, None, -self.speed);
        react(&self.on_bounce, cx, me)
    }
}

/// Opens for the fox, at the cost of a key.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lock {
    on_open: List<Reaction>,
}

impl Behaviour for Lock {
    fn touched(&mut self, me: Entity, other: Entity, _: &Contact, cx: &mut Cx) -> Result {
        let is_player = cx.world().has_tag(other, "player");
        let attempt = cx.world_mut().singleton_or_default::<Attempt>();
        if !is_player || attempt.keys == 0 {
            return Ok(());
        }
        attempt.keys -= 1;
        react(&self.on_open, cx, me)
    }
}

/// Returns to where it began once the fox is far from both places, so that a crate in a corner
/// does not end the level.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Homing {
    beyond: f32,
    home: Option<Vec2>,
}

impl Behaviour for Homing {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let world = cx.world_mut();
        let at = position(world, me);
        let home = *self.home.get_or_insert(at);
        let Some(fox) = world.named("fox").map(|fox| position(world, fox)) else { return Ok(()) };
        if at.distance(home) > 1.0 && fox.distance(at).min(fox.distance(home)) > self.beyond {
            world.teleport(me, home);
            world.insert(me, Velocity::default());
        }
        Ok(())
    }
}

/// Clears the tiles that it covers from a layer, when it is touched.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FalseWall {
    layer: Label,
}

impl Behaviour for FalseWall {
    fn touched(&mut self, me: Entity, _: Entity, _: &Contact, cx: &mut Cx) -> Result {
        let Some(collider) = cx.world().get::<Collider>(me) else { return Ok(()) };
        let area = collider.bounds(position(cx.world(), me));
        let [min, max] = [area.min, area.max].map(|corner| (corner / TILE).round().as_ivec2());
        let mut cells = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| ivec2(x, y)));
        cells.try_for_each(|cell| cx.set_tile(&self.layer, cell, Tile::EMPTY))
    }
}
