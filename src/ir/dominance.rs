//! Dominator trees, by Lengauer and Tarjan's algorithm with path compression.
//!
//! The simpler iterative algorithm is quadratic on a long chain of branches to one exit, which is
//! what a function with many early returns becomes.

const NONE: usize = usize::MAX;

/// The nodes that node 0 reaches, each with its depth in the dominator tree, in that tree's preorder.
///
/// `edges` are pairs of source and target, each less than `count`.
pub(super) fn dominator_preorder(count: usize, edges: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let search = Search::new(count, edges);
    let dominators = immediate_dominators(&search, edges);
    let children = Lists::new(dominators.len(), dominators.iter().copied().zip(0..).skip(1));
    let (mut order, mut pending) = (Vec::with_capacity(dominators.len()), vec![(0, 0)]);
    while let Some((number, depth)) = pending.pop() {
        order.push((search.nodes[number], depth));
        pending.extend(children.of(number).map(|child| (child, depth + 1)));
    }
    order
}

/// A depth-first search, which numbers nodes in the order that it finds them.
struct Search {
    /// The number of each node.
    numbers: Vec<usize>,
    /// The node with each number.
    nodes: Vec<usize>,
    /// For each number, that of the node from which it was found.
    parents: Vec<usize>,
}

impl Search {
    fn new(count: usize, edges: &[(usize, usize)]) -> Self {
        let successors = Lists::new(count, edges.iter().copied());
        let mut search =
            Self { numbers: vec![NONE; count], nodes: Vec::new(), parents: Vec::new() };
        let mut pending = vec![(0, 0)];
        while let Some((node, parent)) = pending.pop() {
            if search.numbers[node] == NONE {
                let number = search.nodes.len();
                search.numbers[node] = number;
                search.nodes.push(node);
                search.parents.push(parent);
                pending.extend(successors.of(node).map(|successor| (successor, number)));
            }
        }
        search
    }
}

/// For each number of the search, that of its immediate dominator.
fn immediate_dominators(search: &Search, edges: &[(usize, usize)]) -> Vec<usize> {
    let count = search.nodes.len();
    let reversed = edges.iter().map(|&(from, to)| (search.numbers[to], search.numbers[from]));
    let predecessors = Lists::new(count, reversed.filter(|&(_, from)| from != NONE));
    let mut forest = Forest {
        semidominators: (0..count).collect(),
        ancestors: vec![NONE; count],
        best: (0..count).collect(),
        path: Vec::new(),
    };
    let mut buckets = Lists::new(count, std::iter::empty());
    let mut dominators = vec![0; count];
    for node in (1..count).rev() {
        for predecessor in predecessors.of(node) {
            let best = forest.evaluate(predecessor);
            forest.semidominators[node] =
                forest.semidominators[node].min(forest.semidominators[best]);
        }
        let parent = search.parents[node];
        buckets.push(forest.semidominators[node], node);
        forest.ancestors[node] = parent;
        for waiting in buckets.of(parent) {
            let best = forest.evaluate(waiting);
            let is_deferred = forest.semidominators[best] < forest.semidominators[waiting];
            dominators[waiting] = if is_deferred { best } else { parent };
        }
        buckets.heads[parent] = NONE;
    }
    for node in 1..count {
        if dominators[node] != forest.semidominators[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

/// The part of the search tree that has been processed.
struct Forest {
    semidominators: Vec<usize>,
    ancestors: Vec<usize>,
    best: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator between `node` and the root of its tree.
    fn evaluate(&mut self, node: usize) -> usize {
        let mut at = node;
        while self.ancestors[at] != NONE && self.ancestors[self.ancestors[at]] != NONE {
            self.path.push(at);
            at = self.ancestors[at];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semidominators[self.best[above]] < self.semidominators[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}

/// A list of numbers for each node, all in two allocations.
struct Lists {
    heads: Vec<usize>,
    /// Each item, with the position of the next in its list.
    items: Vec<(usize, usize)>,
}

impl Lists {
    fn new(count: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut lists = Self { heads: vec![NONE; count], items: Vec::with_capacity(2 * count) };
        pairs.for_each(|(node, item)| lists.push(node, item));
        lists
    }

    fn push(&mut self, node: usize, item: usize) {
        let next = std::mem::replace(&mut self.heads[node], self.items.len());
        self.items.push((item, next));
    }

    fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        let first = self.items.get(self.heads[node]);
        std::iter::successors(first, |&&(_, next)| self.items.get(next)).map(|&(item, _)| item)
    }
}

#[cfg(test)]
mod tests {
    use super::dominator_preorder;

    /// The nodes that node 0 reaches without passing through `avoided`.
    fn reached(count: usize, edges: &[(usize, usize)], avoided: Option<usize>) -> Vec<bool> {
        let mut reached = vec![false; count];
        reached[0] = avoided != Some(0);
        for _ in 0..count {
            for &(from, to) in edges {
                reached[to] |= reached[from] && Some(to) != avoided;
            }
        }
        reached
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let count = random.usize(1..12);
            let edges: Vec<_> = (0..random.usize(..24))
                .map(|_| (random.usize(..count), random.usize(..count)))
                .collect();
            let order = dominator_preorder(count, &edges);
            assert_eq!(order.len(), reached(count, &edges, None).iter().filter(|&&is| is).count());
            let mut path = Vec::new();
            for (node, depth) in order {
                path.truncate(depth);
                path.push(node);
                for other in 0..count {
                    assert_eq!(
                        path.contains(&other),
                        !reached(count, &edges, Some(other))[node],
                        "{edges:?}"
                    );
                }
            }
        }
    }
}
