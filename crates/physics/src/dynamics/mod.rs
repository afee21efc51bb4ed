//! Moves the dynamic bodies.
//!
//! A step links the bodies that touch and solves their velocities. It then sweeps each body along
//! its solved path and links what it would hit, with the gap that is left, until no path is
//! blocked. A link therefore stands only for a surface that is really met. Last, each body is
//! swept against the scenery, so that no error of the solver can put it through a wall.

mod link;

use engine_spatial::{Rect, SpatialIndex};
use glam::Vec2;

use self::link::{Link, Mover};
use crate::clearance::{SLOP, Separation};
use crate::contact::{Contact, ContactKey};
use crate::piece::{Piece, Role};
use crate::space::{Space, reserve_total};

/// How many impacts in a row one step follows.
const MAX_ROUNDS: usize = 6;
const VELOCITY_PASSES: usize = 8;
const PUSH_PASSES: usize = 4;
const MAX_HOLD_PASSES: usize = 32;
/// Slower than this, in pixels a second, a supported body is at rest.
const REST_SPEED: f32 = 0.02;
const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Solver {
    movers: Vec<Mover>,
    /// For each piece, its mover if it has one.
    mover_of: Vec<u32>,
    links: Vec<Link>,
    /// The links that bear weight, lowest first: the depth, the link and its upper mover.
    bearing: Vec<(f32, u32, u32)>,
    /// The direction of gravity.
    down: Vec2,
}

impl Solver {
    pub(crate) fn reserve(&mut self, bodies: usize, contacts: usize) {
        reserve_total(&mut self.movers, bodies);
        reserve_total(&mut self.mover_of, bodies);
        reserve_total(&mut self.links, contacts);
        reserve_total(&mut self.bearing, contacts);
    }

    pub(crate) fn begin(&mut self, gravity: Vec2) {
        self.down = gravity.normalize_or_zero();
        self.movers.clear();
        self.links.clear();
    }

    /// `fall` is the speed that gravity added in this step.
    pub(crate) fn add(&mut self, piece: usize, inverse_mass: f32, fall: f32) {
        self.movers.push(Mover::new(piece as u32, inverse_mass, fall));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.movers.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.movers.len()
    }

    /// Moves every body. The other pieces must still be where the step began.
    pub(crate) fn step(
        &mut self,
        space: &mut Space,
        impulses: &mut Vec<(ContactKey, Vec2)>,
        found: &mut Vec<Contact>,
        dt: f32,
    ) {
        if self.movers.is_empty() {
            return impulses.clear();
        }
        self.survey(space);
        self.link_touching(space, dt);
        for link in &mut self.links {
            if let Ok(at) = impulses.binary_search_by_key(&link.key, |known| known.0) {
                link.warm_start(&mut self.movers, impulses[at].1);
            }
        }
        self.solve(space);
        for _ in 0..MAX_ROUNDS {
            if !self.link_impacts(space, dt) {
                break;
            }
            self.solve(space);
        }
        impulses.clear();
        impulses.extend(self.links.iter().filter_map(Link::resting_impulse));
        impulses
            .sort_unstable_by_key(|(key, impulse)| (*key, impulse.to_array().map(f32::to_bits)));
        impulses.dedup_by_key(|known| known.0);

        self.plan_motions(dt);
        found.extend(self.links.iter().filter_map(Link::impact));
        self.links.retain_mut(Link::arrive);
        self.solve(space);
        self.finish(space);
    }

    fn survey(&mut self, space: &Space) {
        self.mover_of.clear();
        self.mover_of.resize(space.pieces.len(), NONE);
        for (at, mover) in (0..).zip(&mut self.movers) {
            self.mover_of[mover.piece as usize] = at;
            mover.velocity = space.pieces[mover.piece as usize].velocity;
        }
        space.index.pairs(|a, b| {
            for (piece, other) in
                [(a.value as usize, b.value as usize), (b.value as usize, a.value as usize)]
            {
                if let Some(mover) = self.movers.get_mut(self.mover_of[piece] as usize) {
                    mover.crowded =
                        mover.crowded || space.pieces[piece].is_stopped_by(&space.pieces[other]);
                }
            }
        });
    }

    /// Visits what may stop a body within `area`, each with its mover if it has one.
    fn each_obstacle(
        &self,
        space: &Space,
        mover: &Mover,
        area: Rect,
        mut visit: impl FnMut(&Piece, u32),
    ) {
        let piece = &space.pieces[mover.piece as usize];
        let mut visit = |other: &Piece, at: Option<usize>| {
            if piece.is_stopped_by(other) {
                visit(other, at.map_or(NONE, |at| self.mover_of[at]));
            }
        };
        if mover.crowded || mover.first_link != NONE {
            space.each_in(area, visit);
        } else {
            space.each_tile(area, |tile| visit(tile, None));
        }
    }

    fn add_link(&mut self, mut link: Link) {
        let at = self.links.len() as u32;
        link.next = std::mem::replace(&mut self.movers[link.a as usize].first_link, at);
        self.links.push(link);
    }

    fn links_of(&self, mover: u32) -> impl Iterator<Item = &Link> {
        let first =
            self.movers.get(mover as usize).and_then(|m| self.links.get(m.first_link as usize));
        std::iter::successors(first, |link| self.links.get(link.next as usize))
    }

    fn link_touching(&mut self, space: &Space, dt: f32) {
        let mut links = std::mem::take(&mut self.links);
        for at in 0..self.movers.len() as u32 {
            let mover = &self.movers[at as usize];
            let (piece, first) = (&space.pieces[mover.piece as usize], links.len());
            self.each_obstacle(space, mover, piece.swept_bounds(Vec2::ZERO), |other, other_at| {
                if other_at < at {
                    return;
                }
                let Some(near) = piece.touch(other) else { return };
                let new = Link::new(&self.movers, (at, piece), (other_at, other), near, None, dt);
                // The next tile's corner is no surface: of two alike, only the nearer counts.
                match links[first..].iter_mut().find(|known| known.is_like(&new)) {
                    Some(known) if new.gap < known.gap => *known = new,
                    Some(_) => {}
                    None => links.push(new),
                }
            });
            for (place, link) in (first as u32..).zip(&mut links[first..]) {
                link.next = std::mem::replace(&mut self.movers[at as usize].first_link, place);
            }
        }
        self.links = links;
    }

    /// Links each body to the first new thing on its path; false if there is none.
    fn link_impacts(&mut self, space: &Space, dt: f32) -> bool {
        let known = self.links.len();
        for at in 0..self.movers.len() as u32 {
            let mover = &self.movers[at as usize];
            if !mover.crowded && mover.swept_at == Some(mover.velocity) {
                continue;
            }
            let piece = &space.pieces[mover.piece as usize];
            let mut first: Option<(f32, Link)> = None;
            self.each_obstacle(
                space,
                mover,
                piece.swept_bounds(mover.velocity * dt),
                |other, other_at| {
                    let velocity = link::velocity_of(&self.movers, other_at, other);
                    // Of two bodies the faster looks ahead, since something else may stop it first.
                    if other_at != NONE
                        && velocity.length_squared() > mover.velocity.length_squared()
                    {
                        return;
                    }
                    if let Some(hit) = piece.sweep((mover.velocity - velocity) * dt, other)
                        && first.as_ref().is_none_or(|(order, _)| hit.order < *order)
                        && !self.links_of(at).any(|link| link.holds_off(other, hit.normal))
                        && !self.links_of(other_at).any(|link| link.b == at)
                    {
                        let near = Separation { normal: hit.normal, gap: hit.gap };
                        let link = Link::new(
                            &self.movers,
                            (at, piece),
                            (other_at, other),
                            near,
                            Some(hit.time),
                            dt,
                        );
                        first = Some((hit.order, link));
                    }
                },
            );
            self.movers[at as usize].swept_at = Some(mover.velocity);
            if let Some((_, link)) = first {
                self.add_link(link);
            }
        }
        self.links.len() > known
    }

    fn solve(&mut self, space: &Space) {
        for pass in 0..VELOCITY_PASSES {
            // Both ways in turn, so that a stack settles alike in whatever order it was made.
            if pass % 2 == 0 {
                self.links.iter_mut().rev().for_each(|link| link.solve(&mut self.movers));
            } else {
                self.links.iter_mut().for_each(|link| link.solve(&mut self.movers));
            }
        }
        // A tall stack needs far more passes, and would bob on the error. So it is swept out from
        // the ground up, while the impulses catch up over the next steps.
        self.bearing.clear();
        self.bearing.extend((0..).zip(&self.links).filter_map(|(at, link)| {
            let upper = link.upper(self.down)?;
            let piece = &space.pieces[self.movers[upper as usize].piece as usize];
            Some((piece.position.dot(self.down), at, upper))
        }));
        self.bearing.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, at, upper) in &self.bearing {
            self.links[at as usize].steady(&mut self.movers, upper);
        }
    }

    /// Turns velocities into motions that part what overlaps and sink into nothing.
    fn plan_motions(&mut self, dt: f32) {
        for mover in &mut self.movers {
            mover.motion = mover.velocity * dt;
        }
        for _ in 0..PUSH_PASSES {
            self.links.iter().for_each(|link| link.push_apart(&mut self.movers, dt));
        }
        for _ in 0..MAX_HOLD_PASSES {
            let held = self.links.iter().map(|link| link.hold_back(&mut self.movers, dt));
            if held.fold(0.0, f32::max) < SLOP / 16.0 {
                break;
            }
        }
    }

    fn finish(&mut self, space: &mut Space) {
        for link in &self.links {
            for end in [link.a, link.b] {
                if let Some(mover) = self.movers.get_mut(end as usize) {
                    mover.crowded = true;
                    if mover.velocity.length() < REST_SPEED {
                        mover.velocity = Vec2::ZERO;
                        if mover.motion.length() < SLOP / 16.0 {
                            mover.motion = Vec2::ZERO;
                        }
                    }
                }
            }
        }
        for mover in &self.movers {
            let mut piece = space.pieces[mover.piece as usize];
            piece.velocity = mover.velocity;
            if mover.crowded || mover.first_link != NONE {
                let is_scenery = |other: &Piece| other.role == Role::Static;
                space.slide(&mut piece, mover.motion, is_scenery, |piece, blocked| {
                    piece.velocity -=
                        blocked.hit.normal * piece.velocity.dot(blocked.hit.normal).min(0.0);
                });
            } else {
                piece.advance(mover.motion);
            }
            space.pieces[mover.piece as usize] = piece;
        }
    }
}
