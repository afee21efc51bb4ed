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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) cell: IVec2,
    pub(crate) shape: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) entity: Entity,
    pub(crate) tile: Option<Tile>,
    pub(crate) role: Role,
    /// Rapier moves it, and to the rest of the step it is kinematic.
    pub(crate) rigid: bool,
    pub(crate) shape: Shape,
    /// Where the shape's origin is.
    pub(crate) position: Vec2,
    /// How far it has moved in this step.
    pub(crate) moved: Vec2,
    pub(crate) velocity: Vec2,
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

impl Piece {
    #[inline]
    pub(crate) fn new(
        entity: Entity,
        role: Role,
        collider: &Collider,
        at: Vec2,
        rotation: f32,
    ) -> Self {
        let (shape, offset) = if rotation == 0.0 || role.yields() {
            (collider.shape, collider.offset)
        } else {
            (collider.shape.rotated(rotation), Vec2::from_angle(rotation).rotate(collider.offset))
        };
        Self {
            entity,
            tile: None,
            role,
            rigid: false,
            shape,
            position: at + offset,
            moved: Vec2::ZERO,
            velocity: Vec2::ZERO,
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
    pub(crate) fn bounds(&self) -> Rect {
        self.shape.bounds().translate(self.position)
    }

    /// All that it covers on its way through `motion`, and what touches that.
    #[inline]
    pub(crate) fn swept_bounds(&self, motion: Vec2) -> Rect {
        let bounds = self.bounds();
        bounds.union(bounds.translate(motion)).expand(2.0 * SLOP)
    }

    #[inline]
    pub(crate) fn advance(&mut self, motion: Vec2) {
        self.position += motion;
        self.moved += motion;
    }

    pub(crate) fn cell(&self) -> Option<IVec2> {
        self.tile.map(|tile| tile.cell)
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

    /// Whether rapier keeps the two apart.
    pub(crate) fn is_rigid_with(&self, other: &Self) -> bool {
        (self.rigid || other.rigid) && !self.sensor && !other.sensor
    }

    /// Whether a character can push it.
    pub(crate) fn is_pushable(&self) -> bool {
        self.role == Role::Dynamic || self.rigid
    }

    pub(crate) fn clearance(&self, other: &Self) -> Clearance {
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

/// Visits the collider of every entity that takes part, by index.
pub(crate) fn each_collider(world: &World, mut visit: impl FnMut(Piece, Option<&Body>)) {
    type Motion<'a> = (Option<&'a Velocity>, Option<&'a Body>, Option<&'a Character>);
    world.read::<(Entity, &Transform, &Collider, Motion, Awake)>().for_each(
        |(entity, transform, collider, (velocity, body, character), _)| {
            let role = Role::of(body, character, velocity.is_some());
            let mut piece =
                Piece::new(entity, role, collider, transform.position, transform.rotation);
            if let Some(velocity) =
                velocity.filter(|v| role != Role::Static && v.linear.is_finite())
            {
                piece.velocity = velocity.linear;
            }
            if piece.position.is_finite() {
                visit(piece, body);
            }
        },
    );
}

/// A grid at its place in the world.
#[derive(Clone, Debug)]
pub(crate) struct PlacedGrid {
    entity: Entity,
    origin: Vec2,
    grid: GridCollider,
}

impl PlacedGrid {
    pub(crate) fn all(world: &World) -> impl Iterator<Item = Self> {
        world.read::<(Entity, &GridCollider, Option<&Transform>, Awake)>().map(
            |(entity, grid, at, _)| Self {
                entity,
                origin: at.map_or(Vec2::ZERO, |at| at.position),
                grid: grid.clone(),
            },
        )
    }

    pub(crate) fn extent(&self) -> Rect {
        self.grid.extent(self.origin)
    }

    pub(crate) fn cell_size(&self) -> Vec2 {
        self.grid.cell_size()
    }

    pub(crate) fn each_in(&self, area: Rect, visit: &mut impl FnMut(&Piece)) {
        self.grid.each_in(self.origin, area, |cell, corner, collider| {
            let mut piece = Piece::new(self.entity, Role::Static, collider, corner, 0.0);
            piece.tile = Some(Tile { cell, shape: self.grid.get(cell).0 });
            visit(&piece);
        });
    }
}
