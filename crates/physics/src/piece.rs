//! A collider or a tile as one step sees it.

use engine_ecs::{Entity, Transform, Velocity, Without, World};
use engine_spatial::Rect;
use glam::{IVec2, Vec2};

use crate::body::Frozen;
use crate::clearance::{Clearance, Impact, SLOP, Separation};
use crate::{Body, BodyKind, Character, Collider, GridCollider, Shape, Suspended};

/// The part of a query that leaves out what is suspended or frozen.
pub(crate) type Awake = (Without<Suspended>, Without<Frozen>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Static,
    Kinematic,
    Dynamic,
    Character { solid: bool },
}

impl Role {
    pub(crate) fn of(
        body: Option<&Body>,
        character: Option<&Character>,
        has_velocity: bool,
    ) -> Self {
        match (character, body.map(|body| body.kind)) {
            (Some(character), _) => Self::Character { solid: character.solid },
            (None, Some(BodyKind::Dynamic)) => Self::Dynamic,
            (None, Some(BodyKind::Kinematic)) => Self::Kinematic,
            (None, None) if has_velocity => Self::Kinematic,
            (None, _) => Self::Static,
        }
    }

    /// Whether other things stop it.
    pub(crate) fn yields(self) -> bool {
        matches!(self, Self::Dynamic | Self::Character { .. })
    }

    /// Whether its shape is unturned when its transform has this rotation.
    pub(crate) fn is_upright(self, rotation: f32) -> bool {
        rotation == 0.0 || self.yields()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) cell: IVec2,
    pub(crate) shape: u16,
}

/// The parameters let a [`Slim`](crate::slim::Slim) piece do without the two bulky fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<S = Shape, T = Option<Tile>> {
    pub(crate) entity: Entity,
    pub(crate) tile: T,
    pub(crate) role: Role,
    /// Rapier moves it, and to the rest of the step it is kinematic.
    pub(crate) rigid: bool,
    pub(crate) shape: S,
    /// Where the shape's origin is.
    pub(crate) position: Vec2,
    /// Whether that is not where its entity is.
    pub(crate) has_offset: bool,
    /// How far it has moved in this step.
    pub(crate) moved: Vec2,
    pub(crate) velocity: Vec2,
    /// Whether it has yet to move as its velocity says. Characters move by other rules.
    pub(crate) coasting: bool,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) sensor: bool,
    pub(crate) one_way: bool,
    pub(crate) ladder: bool,
    pub(crate) friction: f32,
    pub(crate) bounce: f32,
}

/// Whether a one-way floor holds what meets it like this.
fn lands(normal: Vec2, gap: f32) -> bool {
    normal.y < -0.5 && gap > -3.0 * SLOP
}

impl<S, T> Piece<S, T> {
    /// At rest, with all of `collider` but its shape and offset.
    #[inline]
    pub(crate) fn shaped(
        (entity, role, collider): (Entity, Role, &Collider),
        (shape, tile): (S, T),
        position: Vec2,
    ) -> Self {
        Self {
            entity,
            tile,
            role,
            rigid: false,
            shape,
            position,
            has_offset: collider.offset != Vec2::ZERO,
            moved: Vec2::ZERO,
            velocity: Vec2::ZERO,
            coasting: matches!(role, Role::Kinematic | Role::Dynamic),
            layers: collider.layers,
            mask: collider.mask,
            sensor: collider.sensor,
            one_way: collider.one_way || collider.ladder,
            ladder: collider.ladder,
            friction: collider.friction,
            bounce: collider.bounce,
        }
    }

    #[inline]
    pub(crate) fn reshaped<S2, T2>(&self, shape: S2, tile: T2) -> Piece<S2, T2> {
        let Self { entity, role, rigid, position, has_offset, moved, velocity, .. } = *self;
        let Self { coasting, layers, mask, sensor, one_way, ladder, friction, bounce, .. } = *self;
        Piece {
            entity,
            tile,
            role,
            rigid,
            shape,
            position,
            has_offset,
            moved,
            velocity,
            coasting,
            layers,
            mask,
            sensor,
            one_way,
            ladder,
            friction,
            bounce,
        }
    }

    #[inline]
    pub(crate) fn advance(&mut self, motion: Vec2) {
        self.position += motion;
        self.moved += motion;
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask & other.layers != 0
            && other.mask & self.layers != 0
            && self.entity != other.entity
    }

    #[inline]
    pub(crate) fn is_stopped_by(&self, other: &Self) -> bool {
        let passes = matches!(
            (self.role, other.role),
            (Role::Character { .. }, Role::Character { solid: false })
        );
        self.role.yields() && !self.sensor && !other.sensor && !passes && self.meets(other)
    }

    /// The motion that it still has ahead of it.
    #[inline]
    pub(crate) fn course(&self, dt: f32) -> Vec2 {
        if self.coasting { self.velocity * dt } else { Vec2::ZERO }
    }

    /// Follows its course to the end.
    #[inline]
    pub(crate) fn coast(&mut self, dt: f32) {
        self.advance(self.course(dt));
        self.coasting = false;
    }

    /// Two of these have no contact.
    #[inline]
    pub(crate) fn is_scenery(&self) -> bool {
        self.role == Role::Static && !self.sensor
    }
}

impl Piece {
    #[inline]
    pub(crate) fn new(
        entity: Entity,
        role: Role,
        collider: &Collider,
        at: Vec2,
        rotation: f32,
    ) -> Self {
        let (shape, offset) = if role.is_upright(rotation) {
            (collider.shape, collider.offset)
        } else {
            (collider.shape.rotated(rotation), Vec2::from_angle(rotation).rotate(collider.offset))
        };
        Self::shaped((entity, role, collider), (shape, None), at + offset)
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        self.shape.bounds().translate(self.position)
    }

    /// All that it covers on its way through `motion`, and what touches that.
    #[inline]
    pub(crate) fn swept_bounds(&self, motion: Vec2) -> Rect {
        let bounds = self.bounds();
        bounds.union(bounds.translate(motion)).expand(2.0 * SLOP)
    }

    pub(crate) fn cell(&self) -> Option<IVec2> {
        self.tile.map(|tile| tile.cell)
    }

    /// Whether rapier keeps the two apart.
    pub(crate) fn is_rigid_with(&self, other: &Self) -> bool {
        (self.rigid || other.rigid) && !self.sensor && !other.sensor
    }

    /// Whether a character can push it.
    pub(crate) fn is_pushable(&self) -> bool {
        self.role == Role::Dynamic || self.rigid
    }

    pub(crate) fn clearance<'a>(&'a self, other: &'a Self) -> Clearance<'a> {
        Clearance::new(&self.shape, &other.shape, other.position - self.position)
    }

    fn is_held_by(&self, other: &Self, normal: Vec2, gap: f32) -> bool {
        // A one-way body still stands on the ground like any other.
        let carries = self.one_way && other.role.yields() && !other.one_way;
        if other.one_way { lands(normal, gap) } else { !carries || lands(-normal, gap) }
    }

    /// How it rests on or sinks into `other`.
    pub(crate) fn touch(&self, other: &Self) -> Option<Separation> {
        self.clearance(other).touch().filter(|near| self.is_held_by(other, near.normal, near.gap))
    }

    /// How `other` stops its `motion`.
    pub(crate) fn sweep(&self, motion: Vec2, other: &Self) -> Option<Impact> {
        self.clearance(other)
            .sweep(motion)
            .filter(|hit| self.is_held_by(other, hit.normal, hit.gap))
    }
}

type Motion<'a> = (Option<&'a Velocity>, Option<&'a Body>, Option<&'a Character>);

/// The components of an entity that takes part.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) entity: Entity,
    pub(crate) role: Role,
    pub(crate) transform: &'a Transform,
    pub(crate) collider: &'a Collider,
    /// Zero for what is static.
    pub(crate) velocity: Vec2,
    pub(crate) body: Option<&'a Body>,
    pub(crate) character: Option<&'a Character>,
}

impl Source<'_> {
    /// Nothing, if its place is no number.
    #[inline]
    pub(crate) fn piece(&self) -> Option<Piece> {
        let Transform { position, rotation, .. } = *self.transform;
        let piece = Piece::new(self.entity, self.role, self.collider, position, rotation);
        piece.position.is_finite().then_some(Piece { velocity: self.velocity, ..piece })
    }
}

/// Visits every entity that takes part, by index.
#[inline]
pub(crate) fn each_source(world: &World, mut visit: impl FnMut(Source)) {
    world.read::<(Entity, &Transform, &Collider, Motion, Awake)>().for_each(
        |(entity, transform, collider, (velocity, body, character), _)| {
            let role = Role::of(body, character, velocity.is_some());
            let velocity = velocity.filter(|v| role != Role::Static && v.linear.is_finite());
            let velocity = velocity.map_or(Vec2::ZERO, |velocity| velocity.linear);
            visit(Source { entity, role, transform, collider, velocity, body, character });
        },
    );
}

/// Visits the collider of every entity that takes part, by index.
pub(crate) fn each_collider(world: &World, mut visit: impl FnMut(&Piece)) {
    each_source(world, |source| source.piece().iter().for_each(&mut visit));
}

/// Visits every collider, and every tile in `area`, whether it takes part or not.
pub(crate) fn each_awake_or_not(world: &World, area: Rect, mut visit: impl FnMut(&Piece)) {
    for (entity, at, collider, (velocity, body, character)) in
        world.read::<(Entity, &Transform, &Collider, Motion)>()
    {
        let role = Role::of(body, character, velocity.is_some());
        visit(&Piece::new(entity, role, collider, at.position, at.rotation));
    }
    for (entity, grid, at) in world.read::<(Entity, &GridCollider, Option<&Transform>)>() {
        PlacedGrid::new(entity, grid, at).each_in(area, &mut visit);
    }
}

/// A grid at its place in the world.
#[derive(Clone, Debug)]
pub(crate) struct PlacedGrid {
    entity: Entity,
    origin: Vec2,
    grid: GridCollider,
}

impl PlacedGrid {
    fn new(entity: Entity, grid: &GridCollider, at: Option<&Transform>) -> Self {
        Self { entity, origin: at.map_or(Vec2::ZERO, |at| at.position), grid: grid.clone() }
    }

    pub(crate) fn all(world: &World) -> impl Iterator<Item = Self> {
        let grids = world.read::<(Entity, &GridCollider, Option<&Transform>, Awake)>();
        grids.map(|(entity, grid, at, _)| Self::new(entity, grid, at))
    }

    pub(crate) fn extent(&self) -> Rect {
        self.grid.extent(self.origin)
    }

    pub(crate) fn cell_size(&self) -> Vec2 {
        self.grid.cell_size()
    }

    #[inline]
    pub(crate) fn has_any_in(&self, area: Rect) -> bool {
        self.grid.has_any_in(self.origin, area)
    }

    pub(crate) fn each_in(&self, area: Rect, visit: &mut impl FnMut(&Piece)) {
        self.grid.each_in(self.origin, area, |cell, corner, collider| {
            let mut piece = Piece::new(self.entity, Role::Static, collider, corner, 0.0);
            piece.tile = Some(Tile { cell, shape: self.grid.get(cell).0 });
            visit(&piece);
        });
    }
}
