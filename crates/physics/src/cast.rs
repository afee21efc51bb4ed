//! Asking the world what is where: rays, shape casts and overlaps.

use engine_ecs::{Entity, World};
use engine_spatial::{Bounded, Ray, Rect, SpatialIndex};
use glam::{IVec2, Vec2};

use crate::clearance::{Clearance, SLOP};
use crate::contact::Contacts;
use crate::piece::{Piece, PlacedGrid, Role, each_awake_or_not, each_collider};
use crate::space::Space;
use crate::{BodyKind, Contact, Shape};

/// Which colliders a cast sees: by default, all but sensors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastFilter {
    mask: u32,
    ignored: Option<Entity>,
    sensors: bool,
}

impl CastFilter {
    /// Sees all but sensors.
    pub const fn new() -> Self {
        Self { mask: u32::MAX, ignored: None, sensors: false }
    }

    /// Sees only what is in one of these layers.
    #[must_use]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Does not see this entity, which is usually the one that looks.
    #[must_use]
    pub const fn ignore(self, entity: Entity) -> Self {
        Self { ignored: Some(entity), ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub const fn sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    fn sees(&self, piece: &Piece) -> bool {
        self.mask & piece.layers != 0
            && self.ignored != Some(piece.entity)
            && (self.sensors || !piece.sensor)
    }
}

impl Default for CastFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// What a cast met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// Whose collider it is.
    pub entity: Entity,
    /// The cell, if the entity is a grid.
    pub cell: Option<IVec2>,
    /// Where the ray, or the origin of the shape, stops.
    pub point: Vec2,
    /// The way that the surface faces.
    pub normal: Vec2,
    /// How far the cast went: 0 if it began inside.
    pub distance: f32,
}

/// A collider or a tile at its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderView {
    /// Whose it is.
    pub entity: Entity,
    /// The cell, if the entity is a grid.
    pub cell: Option<IVec2>,
    /// Its shape, turned as it is in the world.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: Vec2,
    /// What moves it; a character counts as dynamic.
    pub kind: BodyKind,
    /// Whether it stops nothing.
    pub sensor: bool,
    /// Whether it stops only what lands on it.
    pub one_way: bool,
    /// Whether it can be climbed.
    pub ladder: bool,
}

impl ColliderView {
    fn of(piece: &Piece) -> Self {
        let Piece { entity, shape, position, sensor, one_way, ladder, .. } = *piece;
        let kind = match piece.role {
            Role::Static => BodyKind::Static,
            Role::Kinematic => BodyKind::Kinematic,
            _ => BodyKind::Dynamic,
        };
        Self { entity, cell: piece.cell(), shape, position, kind, sensor, one_way, ladder }
    }
}

/// The casts of [`PhysicsWorld`] with an index behind them; from
/// [`Physics::caster`](crate::Physics::caster).
#[derive(Clone, Copy, Debug)]
pub struct Caster<'a> {
    world: &'a World,
    space: Option<&'a Space>,
}

impl<'a> Caster<'a> {
    pub(crate) fn indexed(world: &'a World, space: &'a Space) -> Self {
        Self { world, space: Some(space) }
    }

    fn plain(world: &'a World) -> Self {
        Self { world, space: None }
    }

    fn each_entity_in(&self, area: Rect, mut visit: impl FnMut(&Piece)) {
        match self.space {
            Some(space) => {
                space.index.query_rect(area, |item| visit(&space.pieces.whole(item.value as usize)))
            }
            None => each_collider(self.world, visit),
        }
    }

    fn each_in(&self, area: Rect, mut visit: impl FnMut(&Piece)) {
        let mut visit = |piece: &Piece| {
            if piece.bounds().touches(area) {
                visit(piece);
            }
        };
        PlacedGrid::all(self.world).for_each(|grid| grid.each_in(area, &mut visit));
        self.each_entity_in(area, visit);
    }

    /// See [`PhysicsWorld::cast_ray`].
    pub fn cast_ray(&self, ray: Ray, filter: CastFilter) -> Option<CastHit> {
        let mut cast = Cast { shape: Shape::Circle(0.0), ray, filter, slop: 0.0, first: None };
        match self.space {
            Some(space) => space
                .index
                .query_ray(ray, |found| cast.offer(&space.pieces.whole(found.item.value as usize))),
            None => each_collider(self.world, |piece| cast.offer(piece)),
        }
        cast.finish(self.world)
    }

    /// See [`PhysicsWorld::cast_shape`].
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        filter: CastFilter,
    ) -> Option<CastHit> {
        let ray = Ray::new(from, motion).with_length(motion.length());
        let mut cast = Cast { shape: *shape, ray, filter, slop: SLOP, first: None };
        self.each_entity_in(cast.area(0.0, ray.length()), |piece| cast.offer(piece));
        cast.finish(self.world)
    }

    /// See [`PhysicsWorld::overlaps`].
    pub fn overlaps(
        &self,
        shape: &Shape,
        at: Vec2,
        filter: CastFilter,
        mut visit: impl FnMut(ColliderView),
    ) {
        self.each_in(shape.bounds().translate(at), |piece| {
            if filter.sees(piece)
                && Clearance::new(shape, &piece.shape, piece.position - at).separation().gap < -SLOP
            {
                visit(ColliderView::of(piece));
            }
        });
    }
}

struct Cast {
    shape: Shape,
    ray: Ray,
    filter: CastFilter,
    slop: f32,
    /// With the distance at which it is more than a graze.
    first: Option<(f32, CastHit)>,
}

impl Cast {
    fn area(&self, from: f32, to: f32) -> Rect {
        let at = |distance: f32| self.shape.bounds().translate(self.ray.point_at(distance));
        at(from).union(at(to)).expand(SLOP)
    }

    /// The stretch of the ray along which the shape may be in `bounds`.
    fn span(&self, bounds: Rect) -> Option<(f32, f32)> {
        let own = self.shape.bounds();
        self.ray.span(Rect::from_min_max(bounds.min - own.max, bounds.max - own.min).expand(1.0))
    }

    fn offer(&mut self, piece: &Piece) {
        if !self.filter.sees(piece) {
            return;
        }
        let Some((from, to)) = self.span(piece.bounds()) else { return };
        let clearance =
            Clearance::new(&self.shape, &piece.shape, piece.position - self.ray.point_at(from));
        let Some(hit) = clearance.enter(self.ray.direction() * (to - from), self.slop) else {
            return;
        };
        let lands = hit.normal.y < -0.5 && hit.gap >= -self.slop;
        let order = from + (to - from) * hit.order;
        let is_first = |(known, first): &(f32, CastHit)| {
            (order, piece.entity.index()) < (*known, first.entity.index())
        };
        if (lands || !piece.one_way || piece.sensor) && self.first.as_ref().is_none_or(is_first) {
            let distance = from + (to - from) * hit.time;
            let (entity, cell, point) = (piece.entity, piece.cell(), self.ray.point_at(distance));
            self.first =
                Some((order, CastHit { entity, cell, point, normal: hit.normal, distance }));
        }
    }

    /// Follows the ray through each grid, a few cells at a time, up to the first hit.
    fn finish(mut self, world: &World) -> Option<CastHit> {
        for grid in PlacedGrid::all(world) {
            let Some((mut from, end)) = self.span(grid.extent()) else { continue };
            while self.first.is_none_or(|(order, _)| order >= from) {
                let next = from + 4.0 * grid.cell_size().min_element();
                let to = if next > from { next.at_most(end) } else { end };
                grid.each_in(self.area(from, to), &mut |tile| self.offer(tile));
                if to >= end {
                    break;
                }
                from = to;
            }
        }
        self.first.map(|(_, hit)| hit)
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_ecs::World {}
}

/// Questions about the colliders of a world as it is now. None allocates. Each cast looks at
/// every entity's collider, so for many use [`Physics::caster`](crate::Physics::caster).
pub trait PhysicsWorld: sealed::Sealed {
    /// The first thing that a ray meets. One-way floors are met only from above.
    fn cast_ray(&self, ray: Ray, filter: CastFilter) -> Option<CastHit>;

    /// The first thing that a shape meets on its way from `from` through `motion`.
    fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        filter: CastFilter,
    ) -> Option<CastHit>;

    /// Visits what overlaps a shape placed at `at`; merely touching is not enough.
    fn overlaps(
        &self,
        shape: &Shape,
        at: Vec2,
        filter: CastFilter,
        visit: impl FnMut(ColliderView),
    );

    /// Visits every collider and tile whose bounds touch `area`, for a debug view.
    fn colliders_in(&self, area: Rect, visit: impl FnMut(ColliderView));

    /// The same with those that are suspended or frozen, which a picture still shows.
    fn all_colliders_in(&self, area: Rect, visit: impl FnMut(ColliderView));

    /// All contacts after the last step.
    fn contacts(&self) -> &[Contact];

    /// One entity's contacts after the last step.
    fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = &Contact>;
}

impl PhysicsWorld for World {
    fn cast_ray(&self, ray: Ray, filter: CastFilter) -> Option<CastHit> {
        Caster::plain(self).cast_ray(ray, filter)
    }

    fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        motion: Vec2,
        filter: CastFilter,
    ) -> Option<CastHit> {
        Caster::plain(self).cast_shape(shape, from, motion, filter)
    }

    fn overlaps(
        &self,
        shape: &Shape,
        at: Vec2,
        filter: CastFilter,
        visit: impl FnMut(ColliderView),
    ) {
        Caster::plain(self).overlaps(shape, at, filter, visit);
    }

    fn colliders_in(&self, area: Rect, mut visit: impl FnMut(ColliderView)) {
        Caster::plain(self).each_in(area, |piece| visit(ColliderView::of(piece)));
    }

    fn all_colliders_in(&self, area: Rect, mut visit: impl FnMut(ColliderView)) {
        each_awake_or_not(self, area, |piece| {
            if piece.position.is_finite() && piece.bounds().touches(area) {
                visit(ColliderView::of(piece));
            }
        });
    }

    fn contacts(&self) -> &[Contact] {
        self.singleton::<Contacts>().map_or(&[], |contacts| &contacts.touching)
    }

    fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = &Contact> {
        self.singleton::<Contacts>().into_iter().flat_map(move |contacts| contacts.of(entity))
    }
}
