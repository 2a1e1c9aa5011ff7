//! Where a script builds.

use context::world::{BuildingKindId, Pos, Rect, ResourceId};

use super::walking::Field;
use super::{Captain, Task};
use crate::rts::game::{Fixture, Game, Tile};

/// A base is taken if a depot or an enemy is this near.
const BASE_TILES: u32 = 8;

impl Captain {
    /// The nearest place to `anchor` for a building that blocks no way, with wide lanes if there is room.
    pub(super) fn find_site(&self, game: &Game, kind: BuildingKindId, anchor: Rect) -> Option<Pos> {
        let planned: Vec<_> = self
            .workers(game)
            .filter_map(|id| match self.task(id) {
                Task::Build { kind, pos, .. } => Some(game.catalogue().footprint(kind, 0, pos)),
                _ => None,
            })
            .collect();
        let is_depot = !game.building_kind(kind).accepts.is_empty();
        let rally = Rect::square(self.army.rally, 1);
        [(2, 14), (1, 60)].into_iter().find_map(|(lane, most_steps)| {
            let mut field = Field::new(game, [anchor]);
            let near =
                std::iter::from_fn(|| field.expand(game)).take_while(|it| it.1 <= most_steps);
            near.map(|(pos, _)| pos).find(|&pos| {
                let area = game.catalogue().footprint(kind, 0, pos);
                area.tiles(game.board.grid).all(|tile| game.board.is(tile, Tile::is_buildable))
                    && is_open(game, area.padded(lane))
                    && planned.iter().all(|&other| game.board.gap(area, other) > lane + 1)
                    && (is_depot
                        || (game.board.gap(area, rally) > 2 && !hampers_gathering(game, area)))
            })
        })
    }

    /// The nearest base that no side has, and at which `resource` is left.
    pub(super) fn free_base(&self, game: &Game, resource: ResourceId) -> Option<Rect> {
        let is_free = |&base: &Rect| {
            let near = |seat| {
                game.board
                    .near(seat, base, BASE_TILES)
                    .filter(move |&id| game.board.gap(game[id].area, base) <= BASE_TILES)
            };
            let accepts = |kind| game.building_kind(kind).accepts.contains(&resource);
            let has_resource = |pos| matches!(game.board.fixture(pos), Some(Fixture::Deposit(id)) if game.sources[id as usize].deposit.resource == resource);
            near(self.seat.other()).next().is_none()
                && !near(self.seat).filter_map(|id| game[id].building()).any(accepts)
                && base.padded(6).tiles(game.board.grid).any(has_resource)
        };
        let bases = self.bases.iter().map(|&origin| Rect { origin, ..self.home });
        bases.filter(is_free).min_by_key(|&base| game.board.gap(base, self.home))
    }
}

/// Whether all of `area` is on the map, and can be walked on.
fn is_open(game: &Game, area: Rect) -> bool {
    let last = area.origin.offset(area.width as i32 - 1, area.height as i32 - 1);
    let mut tiles = [area.origin, last].into_iter().chain(area.tiles(game.board.grid));
    tiles.all(|pos| game.board.is(pos, Tile::is_open))
}

fn hampers_gathering(game: &Game, area: Rect) -> bool {
    area.padded(2).tiles(game.board.grid).any(|pos| match game.board.fixture(pos) {
        Some(Fixture::Deposit(_)) => true,
        Some(Fixture::Building(id)) => {
            game[id].building().is_some_and(|it| !game.building_kind(it).accepts.is_empty())
        }
        None => false,
    })
}
