//! The nodes of a quadtree, over slots whose bounds the caller keeps.
//!
//! An item lives in the leaf that holds its centre, and each node knows a rectangle around all
//! that is below it. Searches trust only those rectangles, so an item that is large, or outside
//! the tree's region, costs time but is never missed.

use glam::Vec2;

use super::items::reserve_total;
use crate::Rect;

const NONE: u32 = u32::MAX;
const LEAF_ITEMS: u32 = 12;
const MAX_DEPTH: u32 = 24;
/// Centres are clamped to this, so that one far item cannot use up the depth.
const REACH: f32 = 16_777_216.0;

#[derive(Clone, Copy, Debug)]
struct Node {
    content: Rect,
    region: Rect,
    parent: u32,
    /// The first of four in a row, or `NONE` in a leaf.
    children: u32,
    /// The head of a leaf's list of slots.
    first: u32,
    count: u32,
}

impl Node {
    fn leaf(region: Rect, parent: u32) -> Self {
        Self { content: Rect::NOTHING, region, parent, children: NONE, first: NONE, count: 0 }
    }

    fn child_at(&self, point: Vec2) -> u32 {
        self.children + point.cmpge(self.region.center()).bitmask()
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    leaf: u32,
    previous: u32,
    next: u32,
}

const UNLINKED: Link = Link { leaf: NONE, previous: NONE, next: NONE };

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// Unused groups of four nodes.
    spare: Vec<u32>,
    links: Vec<Link>,
    /// Insertions outside the region since it was chosen.
    misfits: u32,
}

fn anchor(bounds: Rect) -> Vec2 {
    let reach = Vec2::splat(REACH);
    (bounds.min.clamp(-reach, reach) + bounds.max.clamp(-reach, reach)) * 0.5
}

/// Leaves stop splitting at this many nodes, so that the memory needed is known in advance.
fn node_limit(slots: usize) -> usize {
    slots + 4 * MAX_DEPTH as usize + 1
}

impl Tree {
    pub(super) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.links, slots);
        reserve_total(&mut self.nodes, node_limit(slots));
        reserve_total(&mut self.spare, node_limit(slots) / 4);
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.first().map_or(0, |root| root.count as usize)
    }

    pub(super) fn bounds(&self) -> Rect {
        self.nodes.first().map_or(Rect::NOTHING, |root| root.content)
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
    }

    /// Starts again with every slot that has valid bounds.
    pub(super) fn fill(&mut self, bounds: &[Rect]) {
        let link =
            |bounds: &Rect| if bounds.is_valid() { Link { leaf: 0, ..UNLINKED } } else { UNLINKED };
        self.links.clear();
        self.links.extend(bounds.iter().map(link));
        self.replant(bounds);
    }

    /// Fits the region to the linked slots, with room to move, and sorts them into it.
    fn replant(&mut self, bounds: &[Rect]) {
        let around = Rect::around(self.slots().map(|slot| anchor(bounds[slot as usize])));
        let size = Vec2::splat(around.size().max_element() * 1.25);
        self.nodes.clear();
        self.spare.clear();
        self.nodes.push(Node::leaf(Rect::from_center(around.center(), size), NONE));
        self.misfits = 0;
        for slot in 0..self.links.len() {
            if self.links[slot].leaf != NONE {
                self.sink(slot as u32, 0, 0, bounds);
            }
        }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.links).filter(|(_, link)| link.leaf != NONE).map(|(slot, _)| slot)
    }

    pub(super) fn insert(&mut self, slot: u32, bounds: &[Rect]) {
        let item = bounds[slot as usize];
        if !item.is_valid() {
            return;
        }
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, UNLINKED);
        }
        let center = Rect::from_min_max(anchor(item), anchor(item));
        let fits = self.nodes.first().is_some_and(|root| root.region.contains_rect(center));
        self.misfits += u32::from(!fits);
        // Waiting for a share of the slots keeps the cost per insertion constant.
        if self.nodes.is_empty() || self.misfits as usize > 16 + self.links.len() / 16 {
            self.links[slot as usize].leaf = 0;
            self.replant(bounds);
        } else {
            self.sink(slot, 0, 0, bounds);
        }
    }

    /// Puts a slot into the right leaf below the node `at`.
    fn sink(&mut self, slot: u32, mut at: u32, mut depth: u32, bounds: &[Rect]) {
        let item = bounds[slot as usize];
        let center = anchor(item);
        loop {
            let full = |node: &Node| node.children == NONE && node.count >= LEAF_ITEMS;
            if depth < MAX_DEPTH && full(&self.nodes[at as usize]) {
                self.split(at, depth, bounds);
            }
            let node = &mut self.nodes[at as usize];
            node.content = node.content.union(item);
            node.count += 1;
            if node.children == NONE {
                return self.link(slot, at);
            }
            at = node.child_at(center);
            depth += 1;
        }
    }

    fn link(&mut self, slot: u32, leaf: u32) {
        let next = std::mem::replace(&mut self.nodes[leaf as usize].first, slot);
        self.links[slot as usize] = Link { leaf, previous: NONE, next };
        if next != NONE {
            self.links[next as usize].previous = slot;
        }
    }

    fn split(&mut self, at: u32, depth: u32, bounds: &[Rect]) {
        let Node { region, first, .. } = self.nodes[at as usize];
        let children = match self.spare.pop() {
            Some(children) => children,
            None if self.nodes.len() + 4 > node_limit(bounds.len()) => return,
            None => {
                self.nodes.extend([Node::leaf(region, at); 4]);
                self.nodes.len() as u32 - 4
            }
        };
        let [top_left, top_right, bottom_right, bottom_left] = region.corners();
        for (child, corner) in (children..).zip([top_left, top_right, bottom_left, bottom_right]) {
            self.nodes[child as usize] =
                Node::leaf(Rect::from_corners(corner, region.center()), at);
        }
        self.nodes[at as usize].children = children;
        self.nodes[at as usize].first = NONE;
        let mut slot = first;
        while slot != NONE {
            let next = self.links[slot as usize].next;
            let child = self.nodes[at as usize].child_at(anchor(bounds[slot as usize]));
            self.sink(slot, child, depth + 1, bounds);
            slot = next;
        }
    }

    /// Takes a slot out, if it is in the tree.
    pub(super) fn remove(&mut self, slot: u32, bounds: &[Rect]) {
        let Some(link) = self.links.get_mut(slot as usize).filter(|link| link.leaf != NONE) else {
            return;
        };
        let Link { leaf, previous, next } = std::mem::replace(link, UNLINKED);
        match previous {
            NONE => self.nodes[leaf as usize].first = next,
            _ => self.links[previous as usize].next = next,
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
        let mut at = leaf;
        while at != NONE {
            self.nodes[at as usize].count -= 1;
            self.shrink(at, bounds);
            at = self.nodes[at as usize].parent;
        }
    }

    /// Fits a node to what is left in it, and takes back children that are nearly empty.
    fn shrink(&mut self, at: u32, bounds: &[Rect]) {
        let Node { children, count, .. } = self.nodes[at as usize];
        let content = if children != NONE {
            let four = &self.nodes[children as usize..][..4];
            four.iter().fold(Rect::NOTHING, |all, child| all.union(child.content))
        } else if count <= 2 * LEAF_ITEMS {
            self.list(at).fold(Rect::NOTHING, |all, slot| all.union(bounds[slot as usize]))
        } else {
            // A heap on one point: a loose fit is cheaper than a walk on each removal.
            return;
        };
        self.nodes[at as usize].content = content;
        // Children this small were merged on the way up, so they are leaves.
        if children != NONE && count <= LEAF_ITEMS / 2 {
            for child in children..children + 4 {
                let mut slot = self.nodes[child as usize].first;
                while slot != NONE {
                    let next = self.links[slot as usize].next;
                    self.link(slot, at);
                    slot = next;
                }
                self.nodes[child as usize].count = 0;
            }
            self.nodes[at as usize].children = NONE;
            self.spare.push(children);
        }
    }

    fn list(&self, leaf: u32) -> impl Iterator<Item = u32> {
        let linked = |slot: u32| (slot != NONE).then_some(slot);
        let first = linked(self.nodes[leaf as usize].first);
        std::iter::successors(first, move |&slot| linked(self.links[slot as usize].next))
    }

    #[inline]
    pub(super) fn search(&self, area: Rect, bounds: &[Rect], visit: &mut impl FnMut(u32)) {
        if !self.nodes.is_empty() && area.is_valid() {
            self.search_below(0, area, bounds, visit);
        }
    }

    fn search_below(&self, at: u32, area: Rect, bounds: &[Rect], visit: &mut impl FnMut(u32)) {
        let children = self.nodes[at as usize].children;
        if children == NONE {
            self.list(at).filter(|&slot| bounds[slot as usize].touches(area)).for_each(visit);
            return;
        }
        for child in children..children + 4 {
            if self.nodes[child as usize].content.touches(area) {
                self.search_below(child, area, bounds, visit);
            }
        }
    }

    pub(super) fn pairs(&self, bounds: &[Rect], visit: &mut impl FnMut(u32, u32)) {
        for slot in self.slots() {
            self.search(bounds[slot as usize], bounds, &mut |other| {
                if slot < other {
                    visit(slot, other);
                }
            });
        }
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = Rect> {
        let used = self.nodes.iter().filter(|node| node.children == NONE && node.count > 0);
        used.map(|node| node.region)
    }
}
