//! Replanning only around what has changed.

use crate::costs::TileCosts;
use crate::order::Layout;
use crate::steiner::{self, Node};
use crate::walk::{NO_WAY, Walk};
use crate::{Objective, Plan, Roadbed, Survey};

/// The farthest that a change is followed, in steps.
const MAX_REACH: usize = 14;
/// Once the changes reach this part of the map, it is planned afresh.
const MAX_SHARE: usize = 3;

/// What a plan was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Snapshot {
    tiles: Vec<Roadbed>,
    /// Sorted.
    places: Vec<Node>,
    links: Vec<(Node, Vec<Node>)>,
}

impl Snapshot {
    pub(crate) fn of(survey: &Survey) -> Self {
        let mut places = survey.terminals();
        places.sort_unstable();
        let links = survey.adjacency.links().clone().into_iter().collect();
        Self { tiles: survey.tiles.clone(), places, links }
    }

    /// What the new tiles of `plan` were then, for those that `survey` shows built.
    pub(crate) fn built_since(
        &self,
        plan: &Plan,
        survey: &Survey,
    ) -> impl Iterator<Item = Roadbed> {
        let tiles = plan.new_tiles().iter().filter_map(|&pos| survey.grid.index(pos));
        let built = tiles.filter(|&tile| survey.tiles[tile] == Roadbed::Built);
        built.filter_map(|tile| self.tiles.get(tile).copied()).filter(|bed| bed.is_open())
    }

    /// Takes `tile` as built from now on, and gives what it was.
    pub(crate) fn build(&mut self, tile: usize) -> Option<Roadbed> {
        self.tiles.get_mut(tile).map(|bed| std::mem::replace(bed, Roadbed::Built))
    }

    /// The tiles at which `now` differs, but for roads built to `plan`; `None` if they are too unlike.
    pub(crate) fn changes(&self, now: &Self, plan: &Plan) -> Option<Vec<Node>> {
        let is_on_map = |&place: &Node| (place as usize) < now.tiles.len();
        if self.tiles.len() != now.tiles.len()
            || self.links != now.links
            || !self.places.iter().all(is_on_map)
        {
            return None;
        }
        let tiles =
            (0..).zip(self.tiles.iter().zip(&now.tiles)).filter(|(_, (old, new))| old != new);
        let unplanned = tiles.filter(|&(tile, (_, &new))| new != Roadbed::Built || !plan.has(tile));
        let mut changes: Vec<_> = unplanned.map(|(tile, _)| tile).collect();
        for (these, those) in [(&self.places, &now.places), (&now.places, &self.places)] {
            changes.extend(these.iter().filter(|place| those.binary_search(place).is_err()));
        }
        Some(changes)
    }
}

/// `old`, made whole again and improved around the `changes`; `None` if they are all over the map.
pub(crate) fn repair(
    survey: &Survey,
    old: &Plan,
    mut changes: Vec<Node>,
    objective: Objective,
    effort: u32,
) -> Option<Plan> {
    let (area, mut terminals) = (survey.tiles.len(), survey.terminals());
    // From a new city the search soon meets the network; from the network it would spread everywhere.
    terminals.sort_by_key(|&place| old.has(place));
    let previous = survey.open_tiles(&[old.new_tiles(), &survey.under_way].concat());
    let costs = TileCosts::new(survey, objective, &previous);
    let standing: Vec<_> =
        old.tiles().filter(|&tile| survey.tile(tile) != Roadbed::Blocked).collect();
    let start = steiner::greedy(&costs.clone().free(&standing), &terminals);

    // Where the network had to grow, or was dropped, it may have a better shape too.
    let mut is_kept = vec![false; area];
    for &tile in &start {
        is_kept[tile as usize] = true;
    }
    let is_new = |tile: &Node| survey.tile(*tile).is_open();
    changes.extend(start.iter().copied().filter(|&tile| !old.has(tile)).filter(is_new));
    changes.extend(standing.into_iter().filter(|&tile| !is_kept[tile as usize]).filter(is_new));
    let reach = (area / terminals.len().max(1)).isqrt().min(MAX_REACH);
    let mut walk = Walk::new(survey);
    walk.explore(&changes, &survey.land(), reach as u32);
    if walk.reached().len() > area / MAX_SHARE {
        return None;
    }

    walk.reached().iter().for_each(|&tile| is_kept[tile as usize] = true);
    let is_near = |tile| walk.steps(tile) != NO_WAY;
    let network = steiner::best_near(&costs, &terminals, &start, effort, &is_kept, is_near);
    Some(Plan::new(survey, &Layout::trace(survey, &network)))
}
