//! Moves the dynamic bodies.
//!
//! A step links the bodies that touch and solves their velocities. It then sweeps each body along
//! its solved path and links what it would hit, with the gap that is left, until no path is
//! blocked. A link therefore stands only for a surface that is really met. Last, each linked body
//! is swept against the scenery, so that no error of the solver can put it through a wall.
//!
//! A body with no link costs next to nothing here, and a new link stirs only its own island.

mod islands;
mod link;
mod search;

use engine_spatial::{Bounded, Rect};
use glam::Vec2;

use self::islands::Islands;
use self::link::{Link, Mover, Outcome};
use self::search::Search;
use crate::clearance::SLOP;
use crate::contact::{Contact, ContactKey};
use crate::lists::{BATCH, reserve_total};
use crate::piece::{Piece, Role};
use crate::slim::grown;
use crate::space::Space;

/// How many impacts in a row one step follows.
const MAX_ROUNDS: usize = 6;
const VELOCITY_PASSES: usize = 8;
const PUSH_PASSES: usize = 4;
const MAX_HOLD_PASSES: usize = 32;
/// Slower than this, in pixels a second, a supported body is at rest.
const REST_SPEED: f32 = 0.02;
const NONE: u32 = u32::MAX;

/// The motions that a body may well end up with, if it sets out with this one. A body that is
/// deflected keeps its speed, but not its direction.
#[inline]
pub(crate) fn leeway(motion: Vec2) -> Rect {
    let aside = (motion.abs().max_element() * 1.125).clamp(1.0, 8.0);
    Rect::from_corners(Vec2::ZERO, motion).union(Rect::ZERO.expand(aside))
}

/// How a piece takes a blow.
#[derive(Clone, Copy, Debug)]
struct Load {
    inverse_mass: f32,
    bounce_speed: f32,
    mover: u32,
}

impl Load {
    const FIXED: Self = Self { inverse_mass: 0.0, bounce_speed: 0.0, mover: NONE };

    fn is_body(&self) -> bool {
        self.inverse_mass > 0.0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    bodies: usize,
    /// The direction of gravity.
    down: Vec2,

    /// By piece.
    loads: Vec<Load>,
    movers: Vec<Mover>,
    /// For each mover, the motions that its reach in the index allows for.
    leeways: Vec<Rect>,
    links: Vec<Link>,
    /// By link.
    outcomes: Vec<Outcome>,
    islands: Islands,

    leads: Vec<u64>,
    /// The links to work on, and those of them that share a mover with another.
    active: Vec<u32>,
    tangled: Vec<u32>,
    /// The links that bear weight, lowest first: the depth, the link and its upper mover.
    bearing: Vec<(f32, u32, u32)>,
}

impl Solver {
    pub(crate) fn reserve(&mut self, pieces: usize, contacts: usize, pairs: usize) {
        reserve_total(&mut self.loads, pieces);
        reserve_total(&mut self.movers, pieces);
        reserve_total(&mut self.leeways, pieces);
        reserve_total(&mut self.links, contacts);
        reserve_total(&mut self.outcomes, contacts);
        reserve_total(&mut self.active, contacts);
        reserve_total(&mut self.tangled, contacts);
        reserve_total(&mut self.bearing, contacts);
        reserve_total(&mut self.leads, 2 * pairs + pieces);
        self.islands.reserve(pieces, contacts);
    }

    pub(crate) fn begin(&mut self, gravity: Vec2) {
        (self.bodies, self.down) = (0, gravity.normalize_or_zero());
        self.loads.clear();
        self.movers.clear();
        self.leeways.clear();
        self.links.clear();
        self.outcomes.clear();
        self.islands.clear();
    }

    /// Adds a body, after those with lesser places. `fall` is the speed that gravity just added.
    #[inline]
    pub(crate) fn add(&mut self, piece: usize, inverse_mass: f32, fall: f32) {
        if self.loads.len() < piece {
            self.loads.resize(piece, Load::FIXED);
        }
        self.loads.push(Load { inverse_mass, bounce_speed: 1.0 + 2.5 * fall, mover: NONE });
        self.bodies += 1;
    }

    pub(crate) fn len(&self) -> usize {
        self.bodies
    }

    /// Moves the bodies that meet something. Every piece must still be where the step began.
    pub(crate) fn step(
        &mut self,
        space: &mut Space,
        impulses: &mut Vec<(ContactKey, Vec2)>,
        found: &mut Vec<Contact>,
        dt: f32,
    ) {
        if self.bodies == 0 {
            return impulses.clear();
        }
        self.loads.resize(space.pieces.len(), Load::FIXED);
        self.search(space, Search::Touches, dt);
        self.warm_start(impulses);
        self.solve_woken(space, dt);
        for round in 0..MAX_ROUNDS {
            let search = if round == 0 { Search::Impacts } else { Search::FurtherImpacts };
            if !self.search(space, search, dt) {
                break;
            }
            self.solve_woken(space, dt);
        }
        self.report(impulses, found);
        self.plan_motions(dt);
        self.activate_all();
        self.active.retain(|&link| self.links[link as usize].arrive());
        self.solve(space);
        self.finish(space);
    }

    /// Both lists are in the order of their bodies.
    fn warm_start(&mut self, mut impulses: &[(ContactKey, Vec2)]) {
        let (mut body, mut own) = (None, &impulses[..0]);
        for (link, outcome) in self.links.iter_mut().zip(&self.outcomes) {
            let Outcome::Rest(key) = *outcome else { continue };
            if body.replace(key.0) != Some(key.0) {
                impulses = &impulses[impulses.iter().take_while(|it| it.0.0 < key.0).count()..];
                own = &impulses[..impulses.iter().take_while(|it| it.0.0 == key.0).count()];
            }
            if let Ok(at) = own.binary_search_by_key(&key, |known| known.0) {
                link.warm_start(&mut self.movers, own[at].1);
            }
        }
    }

    fn report(&self, impulses: &mut Vec<(ContactKey, Vec2)>, found: &mut Vec<Contact>) {
        impulses.clear();
        for (link, outcome) in self.links.iter().zip(&self.outcomes) {
            match (link.pressure(), outcome) {
                (Some(impulse), Outcome::Rest(key)) => impulses.push((*key, impulse)),
                (Some(_), Outcome::Blow(contact)) => found.push(*contact),
                (None, _) => {}
            }
        }
        for own in impulses.chunk_by_mut(|one, next| one.0.0 == next.0.0) {
            own.sort_unstable_by_key(|(key, impulse)| (*key, impulse.to_array().map(f32::to_bits)));
        }
        impulses.dedup_by_key(|known| known.0);
    }

    fn activate_all(&mut self) {
        self.active.clear();
        self.active.extend(0..self.links.len() as u32);
    }

    /// Solves the islands that have new links, and tells the next search of their new paths.
    fn solve_woken(&mut self, space: &mut Space, dt: f32) {
        self.activate_all();
        self.islands.keep_woken(&mut self.active);
        self.solve(space);
        for &link in &self.active {
            let Link { a, b, .. } = self.links[link as usize];
            for end in [a, b].into_iter().filter(|&end| end != NONE) {
                let Mover { piece, velocity, .. } = self.movers[end as usize];
                space.pieces[piece as usize].velocity = velocity;
                space.pairs.stir(piece as usize);
                allow(space, piece, &mut self.leeways[end as usize], velocity * dt);
            }
        }
        if !self.active.is_empty() {
            space.pairs.review(&space.pieces);
        }
    }

    /// Calls `once` on each active link that is alone, which one pass satisfies, and lists the rest.
    fn untangle(&mut self, mut once: impl FnMut(&mut Link, &mut [Mover])) {
        self.tangled.clear();
        for &link in &self.active {
            match self.islands.is_alone(link) {
                true => once(&mut self.links[link as usize], &mut self.movers),
                false => self.tangled.push(link),
            }
        }
    }

    fn solve(&mut self, space: &Space) {
        self.untangle(Link::solve);
        let Self { links, movers, tangled, bearing, down, .. } = self;
        for pass in 0..VELOCITY_PASSES {
            let solve = |&link: &u32| links[link as usize].solve(movers);
            // Both ways in turn, so that a stack settles alike in whatever order it was made.
            if pass % 2 == 0 {
                tangled.iter().rev().for_each(solve);
            } else {
                tangled.iter().for_each(solve);
            }
        }
        if *down == Vec2::ZERO {
            return;
        }
        // A tall stack needs far more passes, and would bob on the error. So it is swept out from
        // the ground up, while the impulses catch up over the next steps.
        bearing.clear();
        bearing.extend(tangled.iter().filter_map(|&link| {
            let upper = links[link as usize].upper(*down)?;
            let piece = &space.pieces[movers[upper as usize].piece as usize];
            Some((piece.position.dot(*down), link, upper))
        }));
        bearing.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, link, upper) in &*bearing {
            links[link as usize].steady(movers, upper);
        }
    }

    /// Turns velocities into motions that part what overlaps and sink into nothing.
    fn plan_motions(&mut self, dt: f32) {
        for mover in &mut self.movers {
            mover.motion = mover.velocity * dt;
        }
        self.activate_all();
        self.untangle(|link, movers| {
            link.push_apart(movers, dt);
            link.hold_back(movers, dt);
        });
        let Self { links, movers, tangled, islands, .. } = self;
        for _ in 0..PUSH_PASSES {
            tangled.iter().for_each(|&link| links[link as usize].push_apart(movers, dt));
        }
        for _ in 0..MAX_HOLD_PASSES {
            for &link in &*tangled {
                if links[link as usize].hold_back(movers, dt) >= SLOP / 16.0 {
                    islands.wake(link);
                }
            }
            islands.keep_woken(tangled);
        }
    }

    fn finish(&mut self, space: &mut Space) {
        for &link in &self.active {
            let Link { a, b, .. } = self.links[link as usize];
            for end in [a, b].into_iter().filter(|&end| end != NONE) {
                self.movers[end as usize].supported = true;
            }
        }
        for (movers, leeways) in self.movers.chunks(BATCH).zip(self.leeways.chunks_mut(BATCH)) {
            space.pieces.fetch(movers.iter().map(|mover| mover.piece));
            movers.iter().zip(leeways).for_each(|(mover, leeway)| carry_out(space, mover, leeway));
        }
    }
}

/// Widens the reach of a body that has not moved yet, if `motion` would take it further.
#[inline]
fn allow(space: &mut Space, piece: u32, allowed: &mut Rect, motion: Vec2) {
    if !allowed.contains(motion) {
        *allowed = allowed.union(leeway(motion));
        space.widen(piece as usize, grown(space.pieces.padded_bounds(piece as usize), *allowed));
    }
}

fn carry_out(space: &mut Space, mover: &Mover, allowed: &mut Rect) {
    let (at, mut velocity, mut motion) = (mover.piece as usize, mover.velocity, mover.motion);
    if mover.supported && velocity.length() < REST_SPEED {
        velocity = Vec2::ZERO;
        if motion.length() < SLOP / 16.0 {
            motion = Vec2::ZERO;
        }
    }
    (space.pieces[at].velocity, space.pieces[at].coasting) = (velocity, false);
    space.pairs.stir(at);
    allow(space, mover.piece, allowed, motion);
    if !space.pairs.is_walled(at) && !space.is_near_tiles(at) {
        return space.pieces[at].advance(motion);
    }
    let mut piece = space.pieces.whole(at);
    let is_scenery = |other: &Piece| other.role == Role::Static;
    space.slide(&mut piece, motion, is_scenery, |piece, blocked| {
        piece.velocity -= blocked.hit.normal * piece.velocity.dot(blocked.hit.normal).at_most(0.0);
    });
    space.pieces.set(at, &piece);
    space.widen(at, piece.swept_bounds(-piece.moved));
}
