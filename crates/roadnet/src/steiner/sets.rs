//! Union-find. `petgraph` has one, but is optional here.

pub(crate) struct DisjointSets {
    parent: Vec<u32>,
    size: Vec<u32>,
}

impl DisjointSets {
    pub(crate) fn new(items: usize) -> Self {
        Self { parent: (0..items as u32).collect(), size: vec![1; items] }
    }

    pub(crate) fn find(&mut self, mut item: u32) -> u32 {
        while self.parent[item as usize] != item {
            let grandparent = self.parent[self.parent[item as usize] as usize];
            self.parent[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// The number of items in the set of `item`.
    pub(crate) fn size(&mut self, item: u32) -> u32 {
        let root = self.find(item);
        self.size[root as usize]
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart.
    pub(crate) fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a) as usize, self.find(b) as usize);
        if a != b {
            let (large, small) = if self.size[a] >= self.size[b] { (a, b) } else { (b, a) };
            self.parent[small] = large as u32;
            self.size[large] += self.size[small];
        }
        a != b
    }
}
