//! Each rule, in a small scene.

mod combat;
mod diplomacy;
mod economy;
mod fog;
mod works;

use arena::Arena;
use arena::glob2::{self, BuildingType, Cell, Game, Ground, Kind, Resource, Team};
use arena::orders::{Brush, Order};
use arena::world::{Area, Building, Grid, Layer, Pos, Rect, TeamId, Topology, UnitRole, Wrap};

const US: TeamId = TeamId(0);
const THEM: TeamId = TeamId(1);

/// A meadow of 64x64 tiles, all of which our team has discovered, for two teams that own nothing.
struct Scene(Game);

impl Scene {
    fn new() -> Self {
        let mut cell = Cell::new(Ground::Grass);
        cell.discovered = 1;
        let grid = Grid::new(64, 64, Topology::Square8, Wrap::Both).unwrap();
        Self(Game::new("scene", Layer::filled(grid, cell), vec![Team::default(); 2]))
    }

    fn cover(&mut self, rect: Rect, change: impl Fn(&mut Cell)) {
        for pos in rect.tiles(self.0.cells.grid()) {
            change(self.0.cells.get_mut(pos).unwrap());
        }
    }

    fn plant(&mut self, resource: Resource, corner: (i32, i32), side: u32) {
        self.cover(square(corner, side), |cell| (cell.resource, cell.amount) = (Some(resource), 4));
    }

    fn unit(&mut self, team: TeamId, role: UnitRole, pos: (i32, i32)) -> &mut glob2::Unit {
        self.0.teams[usize::from(team.0)].units.push_mut(glob2::Unit::new(role, pos.into()))
    }

    fn building(
        &mut self,
        team: TeamId,
        kind: Kind,
        level: u8,
        pos: (i32, i32),
    ) -> &mut glob2::Building {
        let model = BuildingType::site(kind, level).unwrap().finished();
        let mut building = glob2::Building::new(model, pos.into());
        building.staff_wanted = 0;
        self.0.teams[usize::from(team.0)].buildings.push_mut(building)
    }

    /// Keeps a team alive without units.
    fn granary(&mut self, team: TeamId, pos: (i32, i32)) {
        let swarm = self.building(team, Kind::Swarm, 0, pos);
        (swarm.stock[Resource::Wheat as usize], swarm.ratios.workers) = (20, 0);
    }

    fn start(&self) -> Arena {
        Arena::new(&self.0, 2, 1).unwrap()
    }
}

fn square(corner: (i32, i32), side: u32) -> Rect {
    Rect::square(corner.into(), side)
}

fn wait(game: &mut Arena, ticks: u32) {
    (0..ticks).for_each(|_| game.advance());
}

/// Plays until `done`, and returns the tick.
#[track_caller]
fn until(game: &mut Arena, done: impl Fn(&Arena) -> bool) -> u32 {
    while !done(game) {
        assert!(game.tick() < 10_000, "it never happened");
        game.advance();
    }
    game.tick()
}

fn find(game: &Arena, team: TeamId, kind: Kind) -> Option<Building> {
    game.buildings(team).find(|building| building.kind == kind.id())
}

#[track_caller]
fn ours(game: &Arena, kind: Kind) -> Building {
    find(game, US, kind).unwrap()
}

fn build(kind: Kind, pos: (i32, i32)) -> Order {
    Order::Build { kind: kind.id(), pos: pos.into(), staff: 3, staff_after: 0 }
}

fn flag(kind: Kind, pos: (i32, i32), staff: u8) -> Order {
    Order::RaiseFlag { kind: kind.id(), pos: pos.into(), staff, radius: 3 }
}

fn paint(game: &mut Arena, area: Area, rect: Rect) {
    let tiles: Vec<Pos> = rect.tiles(game.grid()).collect();
    game.order(US, &Order::Paint { area, brush: Brush::Add, tiles });
}

fn tiles_of(game: &Arena, resource: Resource) -> usize {
    game.tiles(US).select(|tile| tile.resource == Some(resource.id())).len()
}
