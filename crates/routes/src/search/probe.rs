//! A flood without costs from the end of a trip that a search heads for. It soon runs dry if that
//! end is shut in, where the search would have to cover all that the other end is joined to.

use alloc::vec::Vec;

use grid::Pos;

use super::ends::End;
use crate::map::{Flag, Flow, Ground, Node, Sheet, directions};

#[derive(Clone, Debug, Default)]
pub(super) struct Probe {
    flood: Vec<Node>,
    next: usize,
    /// The flooded tiles from which some direction is closed.
    pub(super) shore: Vec<Pos>,
    /// Whether it has come upon the search, so that the two ends are joined.
    pub(super) has_met: bool,
}

impl Probe {
    pub(super) fn clear(&mut self) {
        self.flood.clear();
        self.shore.clear();
        (self.next, self.has_met) = (0, false);
    }

    /// Goes on from `count` tiles, and says whether it has flooded all that `ends` are joined to.
    pub(super) fn advance(
        &mut self,
        ground: &impl Ground,
        sheet: &mut Sheet,
        (ends, flow): (&[End], Flow),
        count: u64,
    ) -> bool {
        if self.flood.is_empty() {
            for end in ends {
                let node = sheet.node(ground, end.pos);
                self.visit(sheet, node);
            }
        }
        for _ in 0..count {
            let Some(&node) = self.flood.get(self.next) else { return true };
            self.next += 1;
            self.spread(ground, sheet, node, flow);
        }
        false
    }

    /// Whether it has got to any of `ends`.
    pub(super) fn holds_any(sheet: &Sheet, ends: &[End]) -> bool {
        ends.iter().filter_map(|end| sheet.find(end.pos)).any(|node| sheet.has(node, Flag::Probed))
    }

    #[inline]
    fn spread(&mut self, ground: &impl Ground, sheet: &mut Sheet, node: Node, flow: Flow) {
        let (lattice, pos) = (ground.lattice(), sheet.pos(node));
        let around = sheet.around(ground, node, pos);
        let mut open = around.sift(|next| sheet.fits(next)) & sheet.past_corners(ground, &around);
        for way in directions(if lattice.has_edges { open } else { 0 }) {
            let other = sheet.pos(around.nodes[way]);
            let toll = match flow {
                Flow::Forwards => ground.toll(pos, way, other),
                Flow::Backwards => ground.toll(other, lattice.opposite(way), pos),
            };
            open ^= u8::from(toll.is_none()) << way;
        }
        if open != lattice.all_directions() {
            self.shore.push(pos);
        }
        for way in directions(open & around.sift(|next| !sheet.has(next, Flag::Probed))) {
            self.visit(sheet, around.nodes[way % 8]);
        }
        for hop in ground.links().at(pos, flow) {
            let far = sheet.node(ground, hop.far);
            self.visit(sheet, far);
        }
    }

    #[inline]
    fn visit(&mut self, sheet: &mut Sheet, node: Node) {
        if sheet.fits(node) && sheet.raise(node, Flag::Probed) {
            self.has_met |= sheet.is_seen(node);
            self.flood.push(node);
        }
    }
}
