//! Finding the surfaces that bodies touch or would hit, and linking them.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::link::{End, Link, Mover, Outcome};
use super::{Load, NONE, Solver};
use crate::clearance::{Impact, Separation};
use crate::lists::{BATCH, halves, joined, sift};
use crate::pairs::{Pair, are_near};
use crate::piece::{Piece, Role};
use crate::slim::Slim;
use crate::space::Space;

/// In a lead, the place of a piece is counted from 1, so that tiles come first.
const TILES: u32 = 0;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    /// What bodies touch where they are.
    Touches,
    /// What is first on each body's path.
    Impacts,
    /// The same, after a search that has dealt with all but the stirred bodies.
    FurtherImpacts,
}

/// Where to look for what may stop one body.
#[derive(Clone, Copy)]
enum Where<'a> {
    Leads(&'a [u64]),
    Index,
}

impl Where<'_> {
    /// Visits the tiles and then the colliders that stop `piece`, in a set order.
    #[inline]
    fn each_obstacle(
        self,
        space: &Space,
        piece: &Piece,
        motion: Vec2,
        mut visit: impl FnMut(&Piece, Option<usize>),
    ) {
        let mut visit = |other: &Piece, at: Option<usize>| {
            if piece.is_stopped_by(other) {
                visit(other, at);
            }
        };
        let area = || piece.swept_bounds(motion);
        let Self::Leads(leads) = self else { return space.each_in(area(), visit) };
        for &lead in leads {
            match halves(lead).1 {
                TILES => space.each_tile(area(), |tile| visit(tile, None)),
                at => visit(&space.pieces.whole(at as usize - 1), Some(at as usize - 1)),
            }
        }
    }
}

/// Which of two pieces may make a link to the other.
#[inline]
fn who_looks(a: &Slim, b: &Slim, search: Search) -> [bool; 2] {
    let is_held = |one: &Slim, other| one.role == Role::Dynamic && one.is_stopped_by(other);
    let (a_held, b_held) = (is_held(a, b), is_held(b, a));
    if search == Search::Touches {
        let near = are_near(a, b, Vec2::ZERO, Vec2::ZERO);
        return [near & a_held, near & b_held & !a_held];
    }
    let (a_speed, b_speed) = (a.velocity.length_squared(), b.velocity.length_squared());
    [a_held & !(b_held & (b_speed > a_speed)), b_held & !(a_held & (a_speed > b_speed))]
}

impl Solver {
    /// Adds links, in the order of their bodies; false if there are none to add.
    pub(super) fn search(&mut self, space: &mut Space, search: Search, dt: f32) -> bool {
        let known = self.links.len();
        self.add_links(space, search, dt);
        space.pairs.calm();
        self.links.len() > known
    }

    fn add_links(&mut self, space: &Space, search: Search, dt: f32) {
        let link = |solver: &mut Self, at: u32, from: Where| match search {
            Search::Touches => solver.link_touching(space, at, from, dt),
            _ => solver.link_impact(space, at, from, dt),
        };
        if let Some(pairs) = space.pairs.close() {
            let mut leads = std::mem::take(&mut self.leads);
            self.find_leads(space, pairs, search, &mut leads);
            let (mut done, mut fetched) = (0, 0);
            for own in leads.chunk_by(|&one, &next| halves(one).0 == halves(next).0) {
                done += own.len();
                if done > fetched {
                    let next = &leads[fetched..leads.len().min(done + BATCH)];
                    self.fetch(space, next);
                    fetched += next.len();
                }
                link(self, halves(own[0]).0, Where::Leads(own));
            }
            self.leads = leads;
        } else {
            for at in 0..self.loads.len() {
                if self.loads[at].is_body() {
                    link(self, at as u32, Where::Index);
                }
            }
        }
    }

    /// Lists each body with each thing that is worth a closer look, sorted.
    fn find_leads(&self, space: &Space, pairs: &[Pair], search: Search, leads: &mut Vec<u64>) {
        leads.clear();
        let is_due = |at: u32| (search != Search::FurtherImpacts) | space.pairs.is_stirred(at);
        sift(
            pairs,
            |&[a, b]| is_due(a) | is_due(b),
            |batch| {
                let batch = batch.iter().map(|&at| pairs[at as usize]);
                space.pieces.fetch(batch.clone().flatten());
                for [a, b] in batch {
                    let [first, second] = [a, b].map(|at| &space.pieces[at as usize]);
                    let [from_a, from_b] = who_looks(first, second, search);
                    if from_a | from_b {
                        leads.push(select_unpredictable(
                            from_a,
                            joined(a, b + 1),
                            joined(b, a + 1),
                        ));
                    }
                    if from_a & from_b {
                        leads.push(joined(b, a + 1));
                    }
                }
            },
        );
        let looks = |&at: &usize| self.loads[at].is_body() && is_due(at as u32);
        leads.extend(space.near_tiles().filter(looks).map(|at| joined(at as u32, TILES)));
        leads.sort_unstable();
    }

    fn fetch(&self, space: &Space, leads: &[u64]) {
        let places = leads.iter().map(|&lead| halves(lead));
        let places = places.flat_map(|(at, other)| [at, other.saturating_sub(1)]);
        space.pieces.fetch(places.clone());
        let read = |at: u32| self.loads[at as usize].mover;
        std::hint::black_box(places.fold(0, |all, at| all | read(at)));
    }

    #[inline]
    fn end<'a>(&self, piece: &'a Piece, at: Option<usize>) -> End<'a> {
        let load = at.map_or(Load::FIXED, |at| self.loads[at]);
        // Characters move after the bodies, and stand still for them.
        let velocity = if piece.coasting { piece.velocity } else { Vec2::ZERO };
        let at = at.filter(|_| load.is_body()).map_or(NONE, |at| at as u32);
        End {
            piece,
            at,
            velocity,
            inverse_mass: load.inverse_mass,
            bounce_speed: load.bounce_speed,
        }
    }

    fn link_touching(&mut self, space: &Space, at: u32, from: Where, dt: f32) {
        let (piece, first) = (space.pieces.whole(at as usize), self.links.len());
        let own = self.end(&piece, Some(at as usize));
        from.each_obstacle(space, &piece, Vec2::ZERO, |other, other_at| {
            let other = self.end(other, other_at);
            let Some(near) = (other.at > at).then(|| piece.touch(other.piece)).flatten() else {
                return;
            };
            let (new, outcome) = Link::new(&own, &other, near, None, dt);
            // The next tile's corner is no surface: of two alike, only the nearer counts.
            let known = if new.b == NONE { &self.links[first..] } else { &[] };
            match known.iter().position(|known| known.is_like(&new)).map(|like| first + like) {
                Some(like) if new.gap < self.links[like].gap => {
                    (self.links[like], self.outcomes[like]) = (new, outcome);
                }
                Some(_) => {}
                None => self.push_link((new, outcome)),
            }
        });
        self.join_links(space, first, dt);
    }

    /// Links a body to the first new thing on its path.
    fn link_impact(&mut self, space: &Space, at: u32, from: Where, dt: f32) {
        let piece = space.pieces.whole(at as usize);
        let own = self.end(&piece, Some(at as usize));
        let mut first: Option<(f32, (Link, Outcome))> = None;
        from.each_obstacle(space, &piece, own.velocity * dt, |other, other_at| {
            let end = self.end(other, other_at);
            // Of two bodies the faster looks ahead, since something else may stop it first.
            if end.at != NONE && end.velocity.length_squared() > own.velocity.length_squared() {
                return;
            }
            if let Some(Impact { normal, gap, time, order }) =
                piece.sweep((own.velocity - end.velocity) * dt, other)
                && first.as_ref().is_none_or(|first| order < first.0)
                && !self
                    .links_of(end.at)
                    .any(|link| link.b == self.loads[at as usize].mover && link.b != NONE)
                && !self.links_of(at).any(|link| link.holds_off(other, normal))
            {
                first = Some((
                    order,
                    Link::new(&own, &end, Separation { normal, gap }, Some(time), dt),
                ));
            }
        });
        if let Some((_, link)) = first {
            self.push_link(link);
            self.join_links(space, self.links.len() - 1, dt);
        }
    }

    /// The links that the body at this place made.
    fn links_of(&self, at: u32) -> impl Iterator<Item = &Link> {
        let mover =
            self.loads.get(at as usize).and_then(|load| self.movers.get(load.mover as usize));
        let first = mover.and_then(|mover| self.links.get(mover.first_link as usize));
        std::iter::successors(first, |link| self.links.get(link.next as usize))
    }

    fn push_link(&mut self, (link, outcome): (Link, Outcome)) {
        self.links.push(link);
        self.outcomes.push(outcome);
    }

    /// Turns the ends of the links from `first` on into movers.
    fn join_links(&mut self, space: &Space, first: usize, dt: f32) {
        for at in first..self.links.len() {
            let [a, b] =
                [self.links[at].a, self.links[at].b].map(|end| self.mover_for(space, end, dt));
            let link = &mut self.links[at];
            (link.a, link.b) = (a, b);
            link.next = std::mem::replace(&mut self.movers[a as usize].first_link, at as u32);
            self.islands.add_link(a, b);
        }
    }

    #[inline]
    fn mover_for(&mut self, space: &Space, piece: u32, dt: f32) -> u32 {
        let Some(load) = self.loads.get_mut(piece as usize) else { return NONE };
        if load.mover == NONE {
            load.mover = self.movers.len() as u32;
            let (velocity, inverse_mass) =
                (space.pieces[piece as usize].velocity, load.inverse_mass);
            let (motion, first_link, supported) = (Vec2::ZERO, NONE, false);
            self.movers.push(Mover {
                piece,
                velocity,
                motion,
                inverse_mass,
                first_link,
                supported,
            });
            self.leeways.push(super::leeway(velocity * dt));
            self.islands.add_mover();
        }
        load.mover
    }
}
