//! What a search notes about the tiles that it has seen, on pages that are made as it gets to them.
//!
//! A page has its own copy of the costs. So a step reads memory that lies close together whatever
//! form the map has, and a search takes time and room only for where it goes.
#![expect(clippy::disallowed_types, reason = "the table has fixed seeds, and is never iterated")]

use alloc::vec::Vec;

#[cfg(not(target_arch = "wasm32"))]
use ahash::RandomState as Seeds;
#[cfg(target_arch = "wasm32")]
use foldhash::fast::FixedState as Seeds;
use grid::{Corners, Pos, Rect};
use hashbrown::HashMap;

use super::ground::Ground;
use super::lattice::past_corners;
use super::survey::Survey;

const SIDE: i32 = 16;
const PAGE: usize = (SIDE * SIDE) as usize;
const NO_PAGE: u32 = u32::MAX;

/// A tile's place on the sheet.
pub(crate) type Node = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flag {
    /// Its cost is final.
    Settled = 1,
    /// The search has begun here.
    Source = 2,
    /// The search may end here.
    Target = 4,
    Traced = 8,
    Probed = 16,
    /// It has labels.
    Labelled = 32,
}

#[derive(Clone, Copy, Debug)]
struct Page {
    origin: Pos,
    /// The first nodes of the three by three pages around it, once they have been looked up.
    around: [Node; 9],
}

/// The neighbours of a node. Where there is none, the node stands in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Around {
    pub(crate) nodes: [Node; 8],
    /// A bit for each direction that has one.
    pub(crate) on_map: u8,
}

impl Around {
    /// A bit for each direction whose node `passes`, found without a branch.
    #[inline]
    pub(crate) fn sift(&self, passes: impl Fn(Node) -> bool) -> u8 {
        (0..8).fold(0, |ways, way| ways | u8::from(passes(self.nodes[way])) << way)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// The least cost found. It begins as [`Self::UNSEEN`], or as 0 where the unit does not fit,
    /// so that no way there is a gain.
    pub(crate) marks: Vec<u32>,
    /// The entry cost, or 0 where the unit does not fit.
    pub(crate) costs: Vec<u16>,
    /// For the search's own use, and not cleared.
    pub(crate) parents: Vec<u32>,
    flags: Vec<u8>,
    pages: Vec<Page>,
    firsts: HashMap<u64, Node, Seeds>,
    survey: Survey,
}

impl Default for Sheet {
    fn default() -> Self {
        let firsts = HashMap::with_hasher(cfg_select! {
            target_arch = "wasm32" => Seeds::with_seed(1),
            _ => Seeds::with_seeds(1, 2, 3, 4),
        });
        let (marks, costs, parents, flags, pages, survey) = Default::default();
        Self { marks, costs, parents, flags, pages, firsts, survey }
    }
}

impl Sheet {
    pub(crate) const UNSEEN: u32 = u32::MAX;

    pub(crate) fn clear(&mut self) {
        self.pages.clear();
        self.firsts.clear();
    }

    #[inline]
    pub(crate) fn node(&mut self, ground: &impl Ground, pos: Pos) -> Node {
        self.first_node(ground, pos) + place(pos)
    }

    /// The node of `pos`, if its page has been made.
    #[inline]
    pub(crate) fn find(&self, pos: Pos) -> Option<Node> {
        self.firsts.get(&key(pos)).map(|first| first + place(pos))
    }

    #[inline]
    pub(crate) fn pos(&self, node: Node) -> Pos {
        let (origin, place) = (self.pages[node as usize / PAGE].origin, node as i32 & 0xFF);
        Pos::new(origin.x + place % SIDE, origin.y + place / SIDE)
    }

    #[inline]
    pub(crate) fn fits(&self, node: Node) -> bool {
        self.costs[node as usize] != 0
    }

    /// Whether the search has found a way there.
    #[inline]
    pub(crate) fn is_seen(&self, node: Node) -> bool {
        self.fits(node) && self.marks[node as usize] != Self::UNSEEN
            || self.has(node, Flag::Labelled)
    }

    #[inline]
    pub(crate) fn has(&self, node: Node, flag: Flag) -> bool {
        self.flags[node as usize] & flag as u8 != 0
    }

    /// Sets `flag`, and says whether that is new.
    #[inline]
    pub(crate) fn raise(&mut self, node: Node, flag: Flag) -> bool {
        let flags = &mut self.flags[node as usize];
        core::mem::replace(flags, *flags | flag as u8) & flag as u8 == 0
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call passes the neighbours through memory")]
    pub(crate) fn around(&mut self, ground: &impl Ground, node: Node, pos: Pos) -> Around {
        let lattice = ground.lattice();
        if !lattice.is_inland(pos) {
            return self.around_the_rim(ground, node, pos);
        }
        let (offsets, on_map) = (lattice.offsets(pos), lattice.all_directions());
        let is_within =
            |at: i32, margin| ((at % SIDE - margin) as u32) < (SIDE - 2 * margin) as u32;
        if is_within(pos.x, 1) && is_within(pos.y, lattice.rise) {
            let strides = &lattice.page_strides[pos.y as usize % 2];
            return Around { nodes: strides.map(|it| node.wrapping_add_signed(it)), on_map };
        }
        let (page, mut nodes) = (node as usize / PAGE, [0; 8]);
        for (node, &(dx, dy)) in nodes.iter_mut().zip(offsets) {
            let (x, y) = ((pos.x & 15) + dx, (pos.y & 15) + dy);
            let which = (3 * (y >> 4) + (x >> 4) + 4) as usize;
            let mut first = self.pages[page].around[which];
            if first == NO_PAGE {
                first = self.first_node(ground, Pos::new(pos.x + dx, pos.y + dy));
                self.pages[page].around[which] = first;
            }
            *node = first + place(Pos::new(x, y));
        }
        Around { nodes, on_map }
    }

    /// The directions that the corner rule allows.
    #[inline]
    pub(crate) fn past_corners(&self, ground: &impl Ground, around: &Around) -> u8 {
        if ground.lattice().corners == Corners::Cut {
            return around.on_map;
        }
        let open =
            (0..4).fold(0, |open, side| open | u8::from(self.fits(around.nodes[side])) << side);
        past_corners(ground.lattice().corners, open | !around.on_map) & around.on_map
    }

    #[inline(never)]
    fn around_the_rim(&mut self, ground: &impl Ground, node: Node, pos: Pos) -> Around {
        let mut around = Around { nodes: [node; 8], on_map: 0 };
        for (direction, next) in ground.lattice().around(pos) {
            let is_near = key(next) == key(pos);
            around.nodes[direction] =
                if is_near { node - place(pos) + place(next) } else { self.node(ground, next) };
            around.on_map |= 1 << direction;
        }
        around
    }

    #[inline(never)]
    fn first_node(&mut self, ground: &impl Ground, pos: Pos) -> Node {
        let fresh = (self.pages.len() * PAGE) as Node;
        let first = *self.firsts.entry(key(pos)).or_insert(fresh);
        if first == fresh {
            self.add_page(ground, Pos::new(pos.x & -SIDE, pos.y & -SIDE));
        }
        first
    }

    fn add_page(&mut self, ground: &impl Ground, origin: Pos) {
        /// Room for a short trip, so that it allocates once.
        const FEWEST: usize = 8 * PAGE;
        let (first, grid) = (self.pages.len() * PAGE, ground.lattice().grid);
        if self.marks.len() == first {
            let more = if first == 0 { FEWEST } else { PAGE };
            self.marks.resize(first + more, 0);
            self.costs.resize(first + more, 0);
            self.parents.resize(first + more, 0);
            self.flags.resize(first + more, 0);
        }
        let mut around = [NO_PAGE; 9];
        around[4] = first as Node;
        self.pages.push(Page { origin, around });
        let side = |from: i32, length: u32| (length - from as u32).min(SIDE as u32);
        let area = Rect::new(origin, side(origin.x, grid.width()), side(origin.y, grid.height()));
        let costs = &mut self.costs[first..][..PAGE];
        costs[area.height as usize * SIDE as usize..].fill(0);
        ground.read_page(area, &mut self.survey, costs.as_chunks_mut().0);
        for (mark, &cost) in self.marks[first..][..PAGE].iter_mut().zip(&*costs) {
            *mark = if cost == 0 { 0 } else { Self::UNSEEN };
        }
        self.flags[first..][..PAGE].fill(0);
    }
}

#[inline]
const fn key(pos: Pos) -> u64 {
    ((pos.y >> 4) as u64) << 32 | (pos.x >> 4) as u64
}

#[inline]
const fn place(pos: Pos) -> Node {
    ((pos.y & 15) * SIDE + (pos.x & 15)) as Node
}
