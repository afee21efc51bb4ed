//! Finding a step's contacts, and those that began and ended.

use std::cmp::Ordering;

use engine_spatial::SpatialIndex;
use glam::Vec2;

use crate::Contact;
use crate::clearance::{Clearance, SLOP};
use crate::contact::Contacts;
use crate::lists::{BATCH, halves, joined, reserve_total};
use crate::piece::Piece;
use crate::space::Space;

/// The contacts found in a step, and how they differ from those before.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) found: Vec<Contact>,
    pub(crate) began: Vec<Contact>,
    pub(crate) ended: Vec<Contact>,
    sorted: Vec<Contact>,
    /// Sorting these is several times faster than sorting contacts.
    keys: Vec<u64>,
}

impl Changes {
    pub(crate) fn reserve(&mut self, contacts: usize) {
        for list in [&mut self.found, &mut self.began, &mut self.ended, &mut self.sorted] {
            reserve_total(list, contacts);
        }
        reserve_total(&mut self.keys, contacts);
    }

    /// Adds what touches after the move, and what sensors passed through on their way.
    pub(crate) fn detect(&mut self, space: &Space, dt: f32) {
        let pieces = &space.pieces;
        let mut test = |a: u32, b: u32| {
            self.found.extend(contact(&pieces.whole(a as usize), &pieces.whole(b as usize), dt));
        };
        if let Some(pairs) = space.pairs.close() {
            for batch in pairs.chunks(BATCH) {
                pieces.fetch(batch.as_flattened().iter().copied());
                batch.iter().for_each(|&[a, b]| test(a, b));
            }
        } else {
            space.index.pairs(|a, b| test(a.value.min(b.value), a.value.max(b.value)));
        }
        for at in space.near_tiles().filter(|&at| !pieces[at].is_scenery()) {
            let piece = &pieces.whole(at);
            let first = self.found.len();
            space.each_tile(piece.swept_bounds(-piece.moved), |tile| {
                let Some(new) = contact(piece, tile, dt) else { return };
                // Merged at once, so that a large body's many tiles take no room.
                let rank = |contact: &Contact| {
                    (contact.time, contact.gap, contact.point.distance(piece.position))
                };
                match self.found[first..].iter_mut().find(|known| known.key() == new.key()) {
                    Some(known) if rank(&new) < rank(known) => *known = new,
                    Some(_) => {}
                    None => self.found.push(new),
                }
            });
        }
    }

    /// Makes the found contacts current. Those for which `waits` holds stay, with no event.
    pub(crate) fn commit(&mut self, contacts: &mut Contacts, waits: impl Fn(&Contact) -> bool) {
        let Contacts { touching, by_b, .. } = contacts;
        self.found.extend(touching.iter().filter(|contact| waits(contact)));
        self.sort_found();
        self.compare(touching);
        std::mem::swap(touching, &mut self.sorted);
        by_b.clear();
        by_b.extend((0..).zip(touching).map(|(at, contact)| joined(contact.b.index(), at)));
        by_b.sort_unstable();
    }

    /// Moves one report of each contact to `sorted`.
    fn sort_found(&mut self) {
        let Self { found, sorted, keys, .. } = self;
        keys.clear();
        keys.extend((0..).zip(&*found).map(|(at, contact)| joined(contact.a.index(), at)));
        keys.sort_unstable();
        sorted.clear();
        sorted.extend(keys.iter().map(|&key| found[halves(key).1 as usize]));
        for same_a in sorted.chunk_by_mut(|one, next| one.a.index() == next.a.index()) {
            same_a.sort_unstable_by(|a, b| a.key().cmp(&b.key()).then_with(|| precedence(a, b)));
        }
        sorted.dedup_by_key(|contact| contact.key());
        found.clear();
    }

    fn compare(&mut self, before: &[Contact]) {
        let Self { sorted, began, ended, keys, .. } = self;
        keys.clear();
        let (mut new, mut old) = (0, 0);
        // Times are not negative, so their bits are in their order.
        let mut begin = |at: usize| keys.push(joined(sorted[at].time.abs().to_bits(), at as u32));
        while let (Some(now), Some(then)) = (sorted.get(new), before.get(old)) {
            let order = now.key().cmp(&then.key());
            match order {
                Ordering::Less => begin(new),
                Ordering::Greater => ended.push(*then),
                Ordering::Equal => {}
            }
            new += usize::from(order.is_le());
            old += usize::from(order.is_ge());
        }
        (new..sorted.len()).for_each(begin);
        ended.extend_from_slice(&before[old..]);
        keys.sort_unstable();
        began.extend(keys.iter().map(|&key| sorted[halves(key).1 as usize]));
    }
}

/// Of several reports of one contact, the hardest impact tells most.
fn precedence(a: &Contact, b: &Contact) -> Ordering {
    let rest = |c: &Contact| {
        let numbers = [c.time, c.point.x, c.point.y, c.normal.x, c.normal.y, c.gap];
        (numbers.map(f32::to_bits), c.cell.map(|cell| cell.to_array()))
    };
    b.speed.total_cmp(&a.speed).then_with(|| rest(a).cmp(&rest(b)))
}

fn contact(a: &Piece, b: &Piece, dt: f32) -> Option<Contact> {
    if !a.meets(b) || (a.is_scenery() && b.is_scenery()) {
        return None;
    }
    if a.is_stopped_by(b) || b.is_stopped_by(a) {
        let (a, b) = if a.is_stopped_by(b) { (a, b) } else { (b, a) };
        let near = a.touch(b)?;
        let speed = near.normal.dot(b.moved - a.moved) / dt;
        return Some(Contact { gap: near.gap, ..Contact::new(a, b, near.normal, speed, 1.0) });
    }
    if a.is_rigid_with(b) {
        return None;
    }
    let motion = a.moved - b.moved;
    let hit =
        Clearance::new(&a.shape, &b.shape, b.position - a.position + motion).enter(motion, SLOP)?;
    let speed = |normal: Vec2| -normal.dot(motion) / dt;
    if hit.order > 0.0 {
        let then = |piece: &Piece| piece.position - piece.moved * (1.0 - hit.time);
        return Some(Contact::at(
            (a, then(a)),
            (b, then(b)),
            hit.normal,
            speed(hit.normal),
            hit.time,
        ));
    }
    let near = a.clearance(b).separation();
    (near.gap < -SLOP).then(|| Contact::new(a, b, near.normal, speed(near.normal), 0.0))
}
