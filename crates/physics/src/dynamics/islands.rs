//! Groups of movers that links join. Each is solved as if the others were not there.

use super::NONE;
use crate::lists::reserve_total;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Another mover of its island, or itself if it is the one that stands for them all.
    parent: u32,
    links: u32,
    /// The last turn in which the island was woken.
    woken: u32,
}

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// By mover.
    nodes: Vec<Node>,
    /// For each link, a mover of its island.
    members: Vec<u32>,
    turn: u32,
}

impl Islands {
    pub(super) fn reserve(&mut self, movers: usize, links: usize) {
        reserve_total(&mut self.nodes, movers);
        reserve_total(&mut self.members, links);
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.members.clear();
        self.turn = 0;
    }

    pub(super) fn add_mover(&mut self) {
        self.nodes.push(Node { parent: self.nodes.len() as u32, links: 0, woken: NONE });
    }

    /// Joins the islands of a new link's movers, and wakes the whole.
    pub(super) fn add_link(&mut self, a: u32, b: u32) {
        let root = self.root(a);
        let other = if b == NONE { root } else { self.root(b) };
        let (root, other) = (root.min(other), root.max(other));
        let joined = if other == root { 0 } else { self.nodes[other as usize].links };
        self.nodes[other as usize].parent = root;
        let node = &mut self.nodes[root as usize];
        (node.links, node.woken) = (node.links + joined + 1, self.turn);
        self.members.push(root);
    }

    #[inline]
    fn root(&mut self, mut mover: u32) -> u32 {
        loop {
            let parent = self.nodes[mover as usize].parent;
            let grandparent = self.nodes[parent as usize].parent;
            if grandparent == parent {
                return parent;
            }
            self.nodes[mover as usize].parent = grandparent;
            mover = grandparent;
        }
    }

    #[inline]
    fn of_link(&mut self, link: u32) -> &mut Node {
        let root = self.root(self.members[link as usize]);
        &mut self.nodes[root as usize]
    }

    /// Whether no other link shares a mover with this one.
    #[inline]
    pub(super) fn is_alone(&mut self, link: u32) -> bool {
        self.of_link(link).links == 1
    }

    #[inline]
    pub(super) fn wake(&mut self, link: u32) {
        self.of_link(link).woken = self.turn;
    }

    /// Keeps the links whose islands were woken since the last call.
    pub(super) fn keep_woken(&mut self, links: &mut Vec<u32>) {
        let (turn, mut count) = (self.turn, 0);
        for at in 0..links.len() {
            links[count] = links[at];
            count += usize::from(self.of_link(links[at]).woken == turn);
        }
        links.truncate(count);
        self.turn += 1;
    }
}
