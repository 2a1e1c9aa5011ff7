//! Keeps one player's world in step with the states that it is sent.

use squads::world::{
    Activity, Building, BuildingId, Deposit, Footing, KnownTile, Pos, Reach, Rect, Stock, TeamId,
    TileSet, Unit, UnitId, World,
};

use crate::error::{Error, malformed};
use crate::rules::{MONEY, Rules, Sort};
use crate::state::{Piece, State};
use crate::terrain::Terrain;

const MOST_PIECES: usize = 4096;

#[derive(Debug)]
pub(crate) struct View {
    pub(crate) world: World,
    /// The game does not say. It is taken to have fog until it shows something that no unit could see.
    has_fog: bool,
}

impl View {
    pub(crate) fn new(
        state: &State,
        terrain: &Terrain,
        player: u8,
        rules: &Rules,
    ) -> Result<Self, Error> {
        let board = &state.pgs;
        let walls = terrain.walls()?;
        let grid = walls.grid();
        let first = board.units.iter().find(|piece| piece.owner() == Some(player));
        let mut world = World::new(
            rules.catalogue.clone(),
            grid,
            TeamId(player),
            first.map_or(Pos::default(), Piece::pos),
        );
        for pos in walls.iter() {
            world.map.set(pos, KnownTile::new(Footing::Impassable));
        }
        world.enemies = board
            .players
            .iter()
            .map(|it| TeamId(it.player))
            .filter(|&it| it != world.team)
            .collect();
        Ok(Self { world, has_fog: true })
    }

    /// Whether `state` is a later one of the same game.
    pub(crate) fn continues_as(&self, state: &State, player: u8) -> bool {
        let (grid, board) = (self.world.grid(), &state.pgs);
        state.time >= self.world.tick
            && self.world.team == TeamId(player)
            && board.size().is_none_or(|(width, height)| {
                (grid.width(), grid.height()) == (width.into(), height.into())
            })
    }

    pub(crate) fn update(&mut self, state: &State, rules: &Rules) -> Result<(), Error> {
        if state.pgs.units.len().max(state.actions.len()) > MOST_PIECES {
            return Err(malformed(format_args!("a game may have at most {MOST_PIECES} units")));
        }
        let sight = self.look(state, rules)?;
        let world = &mut self.world;
        world.tick = state.time;
        world.units.clear();
        world.buildings.clear();
        world.foreign_units.clear();
        // What does not move is remembered until its tile is seen again.
        world.deposits.retain(|deposit| !sight.contains(deposit.pos));
        world.foreign_buildings.retain(|building| !sight.contains(building.pos));
        world.foreign_buildings.iter_mut().for_each(|it| (it.hp, it.activity) = (None, None));

        let purse = state.pgs.players.iter().find(|purse| TeamId(purse.player) == world.team);
        let mut money = purse.ok_or_else(|| malformed("the state has no such player"))?.resources;
        for piece in &state.pgs.units {
            let (row, sort) = rules.named(&piece.kind)?;
            let begun = state.actions.iter().find(|it| it.id == piece.id);
            let busy =
                begun.map(|it| it.action.activity(row, piece.pos(), it.time, rules)).transpose()?;
            if piece.owner() == Some(world.team.0) {
                money = money.saturating_sub(busy.map_or(0, |(_, price)| price.into()));
            }
            add(world, piece, sort, busy.map(|(activity, _)| activity));
        }
        world.treasury = Stock::of(MONEY, money);
        Ok(())
    }

    /// The tiles in sight, which from now on are known.
    fn look(&mut self, state: &State, rules: &Rules) -> Result<TileSet, Error> {
        let (grid, team) = (self.world.grid(), self.world.team.0);
        let mut sight = TileSet::new(grid);
        for piece in &state.pgs.units {
            let pos = piece.pos();
            grid.index(pos)
                .ok_or_else(|| malformed(format_args!("a unit is off the map, at {pos}")))?;
            if self.has_fog && piece.owner() == Some(team) {
                let radius = rules.named(&piece.kind)?.0.sight_radius;
                let around = Rect::square(pos, 1).padded(radius.into()).tiles(grid);
                sight.extend(around.filter(|&tile| Reach::Circle(radius).covers(grid, pos, tile)));
            }
        }
        self.has_fog &= state.pgs.units.iter().all(|piece| sight.contains(piece.pos()));
        if !self.has_fog {
            sight.clear();
            sight.invert();
        }
        let mut found = self.world.map.terrain(Footing::Unknown).clone();
        found.intersect_with(&sight);
        found.iter().for_each(|pos| self.world.map.set(pos, KnownTile::new(Footing::Buildable)));
        Ok(sight)
    }
}

impl Piece {
    fn pos(&self) -> Pos {
        Pos::new(self.x.into(), self.y.into())
    }

    fn owner(&self) -> Option<u8> {
        self.player.try_into().ok()
    }
}

fn add(world: &mut World, piece: &Piece, sort: Sort, activity: Option<Activity>) {
    let (pos, hp, team) = (piece.pos(), piece.hitpoints, TeamId(piece.owner().unwrap_or(u8::MAX)));
    match sort {
        Sort::Deposit => world.deposits.push(Deposit::new(pos, MONEY, piece.resources)),
        Sort::Building(kind) => {
            let mut building = Building::new(BuildingId(piece.id), kind, pos, hp);
            building.activity = activity;
            world.add_building(team, building);
        }
        Sort::Unit(kind) => {
            let mut unit = Unit::new(kind, pos, hp).numbered(UnitId(piece.id));
            unit.activity = activity;
            world.add_unit(team, unit.carrying((piece.resources > 0).then_some(MONEY)));
        }
    }
}
