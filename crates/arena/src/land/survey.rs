use glob2::Cell;
use serde::{Deserialize, Serialize};
use world::{Area, Areas};

use crate::digest::Digest;
use crate::space::{Board, Spot, Torus, Zone};
use crate::teams::Teams;

const AREAS: [Area; 3] = [Area::Forbidden, Area::Guard, Area::Clearing];

/// What one team has seen and painted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub(crate) discovered: Board,
    /// Seen lately enough for explorers to pass it by.
    pub(crate) explored: Board,
    pub(crate) visible: Board,
    /// Seen since the fog last closed in, and so still visible after it next does.
    sighted: Board,
    areas: [Board; AREAS.len()],
    /// The other teams of its side.
    #[serde(default)]
    pub(super) allies: Teams,
    /// The buildings and ground units of its side.
    #[serde(skip)]
    pub(super) own: Board,
    /// Tiles that may differ from those in the team's world.
    #[serde(skip)]
    pub(crate) stale: Board,
}

impl Survey {
    pub(super) fn new(torus: Torus, cells: &[Cell], team: usize) -> Self {
        let marked = |mask: fn(&Cell) -> u32| {
            let mut board = Board::new(torus);
            for (spot, cell) in torus.spots().zip(cells) {
                board.set(spot, mask(cell) >> team & 1 == 1);
            }
            board
        };
        let discovered = marked(|cell| cell.discovered);
        Self {
            explored: discovered.clone(),
            discovered,
            visible: Board::new(torus),
            sighted: Board::new(torus),
            areas: [marked(|c| c.forbidden), marked(|c| c.guard), marked(|c| c.clearing)],
            allies: Teams::default(),
            own: Board::default(),
            stale: Board::default(),
        }
    }

    pub(super) fn fits(&self, torus: Torus) -> bool {
        let sight = [&self.discovered, &self.explored, &self.visible, &self.sighted];
        self.areas.iter().chain(sight).all(|board| board.fits(torus))
    }

    pub(super) fn digest(&self, sum: &mut Digest) {
        let sight = [&self.discovered, &self.explored, &self.visible, &self.sighted];
        let areas = [Area::Forbidden, Area::Guard, Area::Clearing].map(|area| self.area(area));
        sight.into_iter().chain(areas).for_each(|board| sum.add(board.words()));
    }

    pub(super) fn index(&mut self, torus: Torus) {
        (self.own, self.stale) = (Board::new(torus), Board::new(torus));
        self.stale.fill(true);
    }

    #[inline]
    pub(crate) fn reveal(&mut self, torus: Torus, zone: Zone) {
        zone.words(torus).for_each(|(word, mask)| {
            if mask & !self.sighted[word] != 0 {
                self.stale[word] |= mask & !self.discovered[word];
                self.discovered[word] |= mask;
                self.explored[word] |= mask;
                self.visible[word] |= mask;
                self.sighted[word] |= mask;
            }
        });
    }

    /// Hides whatever was not seen since the last call.
    pub(crate) fn close_fog(&mut self) {
        std::mem::swap(&mut self.visible, &mut self.sighted);
        self.sighted.fill(false);
    }

    /// Makes all that is out of sight worth exploring again.
    pub(crate) fn forget(&mut self) {
        self.explored.clone_from(&self.visible);
    }

    #[inline]
    pub(crate) fn area(&self, area: Area) -> &Board {
        &self.areas[area as usize]
    }

    pub(crate) fn areas_at(&self, spot: Spot) -> Areas {
        let mut areas = Areas::default();
        AREAS
            .into_iter()
            .filter(|&area| self.area(area).has(spot))
            .for_each(|area| areas.insert(area));
        areas
    }

    pub(crate) fn paint(&mut self, torus: Torus, area: Area, zone: Zone, on: bool) {
        if let Some(board) = self.areas.get_mut(area as usize) {
            board.paint(torus, zone, on);
            self.stale.paint(torus, zone, true);
        }
    }
}
