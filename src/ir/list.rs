//! Doubly linked lists threaded through a slotmap: of operations, and of blocks.

use slotmap::{Key, SlotMap};

/// The two ends of a list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List<K> {
    pub(super) first: Option<K>,
    pub(super) last: Option<K>,
}

/// A member's neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links<K> {
    pub(super) previous: Option<K>,
    pub(super) next: Option<K>,
}

pub(super) trait Linked<K> {
    fn links(&mut self) -> &mut Links<K>;
}

impl<K: Key> List<K> {
    /// Links `key` in before `next`, or at the end, and gives its node.
    pub(super) fn insert<'a, N: Linked<K>>(
        &mut self,
        nodes: &'a mut SlotMap<K, N>,
        key: K,
        next: Option<K>,
    ) -> &'a mut N {
        let links = self.links_before(nodes, next);
        self.adopt(nodes, key, links);
        let node = &mut nodes[key];
        *node.links() = links;
        node
    }

    /// The neighbours of a member that goes before `next`, or at the end.
    #[inline(always)]
    pub(super) fn links_before(
        &self,
        nodes: &mut SlotMap<K, impl Linked<K>>,
        next: Option<K>,
    ) -> Links<K> {
        Links { previous: next.map_or(self.last, |next| nodes[next].links().previous), next }
    }

    /// Makes the neighbours in `links` lead to `key`.
    #[inline(always)]
    pub(super) fn adopt(
        &mut self,
        nodes: &mut SlotMap<K, impl Linked<K>>,
        key: K,
        links: Links<K>,
    ) {
        match links.previous {
            Some(previous) => nodes[previous].links().next = Some(key),
            None => self.first = Some(key),
        }
        match links.next {
            Some(next) => nodes[next].links().previous = Some(key),
            None => self.last = Some(key),
        }
    }

    pub(super) fn remove(&mut self, nodes: &mut SlotMap<K, impl Linked<K>>, key: K) {
        let Links { previous, next } = std::mem::take(nodes[key].links());
        match previous {
            Some(previous) => nodes[previous].links().next = next,
            None => self.first = next,
        }
        match next {
            Some(next) => nodes[next].links().previous = previous,
            None => self.last = previous,
        }
    }
}
