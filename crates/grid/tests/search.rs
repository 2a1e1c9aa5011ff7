//! The shared parts of searches, beside plain definitions.

use std::collections::BTreeSet;

use grid::search::{Components, Dijkstra, DisjointSets, Graph, Queue};
use proptest::collection::vec;
use proptest::prelude::*;
use testkit::oracle;

const NODES: usize = 16;

#[derive(Default)]
struct Web {
    absent: BTreeSet<usize>,
    edges: BTreeSet<[usize; 2]>,
}

impl Web {
    fn around(&self, node: usize) -> impl Iterator<Item = usize> {
        let touching = self.edges.iter().filter(move |ends| ends.contains(&node));
        touching.map(move |[one, other]| one + other - node).filter(|&next| self.holds(next))
    }

    /// Adds or removes an edge, or a node if both ends are that, and says which and where.
    fn toggle(&mut self, ends: [usize; 2]) -> (bool, Vec<usize>) {
        if ends[0] != ends[1] {
            return (!self.edges.remove(&ends) && self.edges.insert(ends), ends.into());
        }
        let has_come = self.absent.remove(&ends[0]) || !self.absent.insert(ends[0]);
        (has_come, self.around(ends[0]).chain(ends).collect())
    }
}

impl Graph for Web {
    fn holds(&self, node: usize) -> bool {
        !self.absent.contains(&node)
    }

    fn neighbours(&self, node: usize, visit: impl FnMut(usize)) {
        self.around(node).for_each(visit);
    }
}

fn pairs() -> impl Strategy<Value = [usize; 2]> {
    (0..NODES, 0..3_usize).prop_map(|(node, ahead)| [node, (node + ahead * ahead) % NODES])
}

proptest! {
    #![proptest_config(testkit::seeded(200))]

    #[test]
    fn components_keep_up_with_changes(rounds in vec(vec(pairs(), 1..8), 1..20)) {
        let mut web = Web::default();
        let mut kept = Components::new(&web, NODES);
        for round in rounds {
            let [mut gained, mut lost] = [Vec::new(), Vec::new()];
            for ends in round {
                let (is_gain, changed) = web.toggle(ends);
                if is_gain { &mut gained } else { &mut lost }.extend(changed.iter().map(|&node| node as u32));
            }
            kept.update(&web, &gained, &lost);
            let fresh = Components::new(&web, NODES);
            assert_eq!(kept.iter().count(), fresh.iter().count());
            for node in 0..NODES {
                let joined = web.holds(node).then(|| oracle::flood(node, |node| web.around(node)));
                let expected = joined.map(|all| (*all.first().unwrap() as u32, all.len() as u32));
                assert_eq!(kept.of(node).map(|found| (found.first, found.size)), expected);
                assert_eq!(fresh.of(node), kept.of(node));
            }
        }
    }

    #[test]
    fn sets_are_what_their_merges_join(merges in vec((pairs(), any::<bool>()), 0..20)) {
        let (mut web, mut sets) = (Web::default(), DisjointSets::new(NODES));
        for (ends, by_size) in merges {
            let joined = |web: &Web| oracle::flood(ends[0], |node| web.around(node));
            let [one, other] = ends.map(|end| end as u32);
            let root = sets.find(one);
            let were_apart = if by_size { sets.join(one, other) } else { sets.absorb(one, other) };
            assert_eq!(were_apart, !joined(&web).contains(&ends[1]));
            assert!(by_size || sets.find(other) == root);
            web.edges.insert(ends);
            assert_eq!(sets.size(other) as usize, joined(&web).len());
        }
    }

    #[test]
    fn dijkstra_settles_each_node_once_at_its_least_cost(
        arcs in vec((0..NODES, 0..NODES, prop_oneof![0..4_u32, 0..9000_u32]), 0..60),
    ) {
        let from = |node| arcs.iter().filter(move |arc| arc.0 == node).map(|arc| (arc.1, arc.2));
        let (mut queue, mut costs, mut settled) = (Queue::default(), [u32::MAX; NODES], Vec::new());
        let mut search = Dijkstra::new(&mut queue, &mut costs, |cost| cost);
        search.offer(0, 0);
        while let Some((node, cost)) = search.settle() {
            settled.push((node, i64::from(cost)));
            from(node).for_each(|(next, price)| search.offer(next, cost + price));
        }
        settled.sort_unstable();
        let least = oracle::relax([(0, 0)], |node| from(node).map(|(to, price)| (to, price.into())));
        assert_eq!(settled, Vec::from_iter(least));
    }
}
