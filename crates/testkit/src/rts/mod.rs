mod kinds;
mod rules;

use context::orders::Player;
use context::world::{
    Building, BuildingId, BuildingKindId, Deposit, Footing, ForeignBuilding, ForeignUnit,
    KnownTile, Layer, Pos, TeamId, Topology, Unit, UnitId, UnitKindId, World, Wrap,
};
use squads::{Command, Squads};

use crate::stage::ENEMY;

/// A game with a treasury, whose units are commanded one by one through [`Squads`]. It panics at a
/// command that cannot be carried out or paid for. Its enemies walk straight at the nearest unit
/// within six steps, and strike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rts {
    /// The game as it stands. A test changes it at will.
    pub world: World,
    /// They take a test's orders too.
    pub squads: Squads,
    /// Every command so far.
    pub log: Vec<Command>,
    ids: u32,
}

impl Rts {
    /// In `picture`, `#` is rock and `$` 20 gold. The team has workers `W`, soldiers `S`, archers `A`,
    /// depots `D`, barracks `K` of 3 by 2 tiles, houses `H` and forges `F`, which archers require.
    /// Small letters are the enemy's.
    pub fn new(picture: &str, topology: Topology) -> Self {
        let symbols = Layer::parse(picture, topology, Wrap::None).expect("the picture is a map");
        let mut world = World::new(kinds::catalogue(), symbols.grid(), TeamId(0), Pos::new(0, 0));
        let footing =
            |&symbol: &char| if symbol == '#' { Footing::Impassable } else { Footing::Buildable };
        (world.map, world.enemies) =
            (symbols.map(|it| KnownTile::new(footing(it))).into(), vec![ENEMY]);
        let mut game = Self { world, squads: Squads::default(), log: Vec::new(), ids: 0 };
        for (pos, &symbol) in symbols.grid().tiles().zip(symbols.as_slice()) {
            game.stage(pos, symbol);
        }
        game
    }

    fn stage(&mut self, pos: Pos, symbol: char) {
        let among = |letters: &str| letters.find(symbol.to_ascii_uppercase()).map(|id| id as u8);
        let is_ours = symbol.is_ascii_uppercase();
        match (among(kinds::UNITS).map(UnitKindId), among(kinds::BUILDINGS).map(BuildingKindId)) {
            (Some(kind), _) if is_ours => self.add_unit(kind, pos),
            (Some(kind), _) => {
                let mut enemy = ForeignUnit::new(ENEMY, kind, pos);
                (enemy.id, enemy.hp) = (UnitId(self.next_id()), Some(self.kind(kind).hp));
                self.world.foreign_units.push(enemy);
            }
            (_, Some(kind)) if is_ours => self.add_building(kind, pos),
            (_, Some(kind)) => {
                let building = ForeignBuilding::new(ENEMY, BuildingId(self.next_id()), kind, pos);
                self.world.foreign_buildings.push_mut(building).hp = Some(10);
            }
            _ => self.world.deposits.extend((symbol == '$').then_some(Deposit::new(
                pos,
                kinds::GOLD,
                20,
            ))),
        }
    }

    fn next_id(&mut self) -> u32 {
        self.ids += 1;
        self.ids
    }

    fn add_unit(&mut self, kind: UnitKindId, pos: Pos) {
        let mut unit = Unit::new(kind, pos, self.kind(kind).hp);
        unit.id = UnitId(self.next_id());
        self.world.units.push(unit);
    }

    fn add_building(&mut self, kind: BuildingKindId, pos: Pos) {
        let building = Building::new(BuildingId(self.next_id()), kind, pos, 10);
        self.world.buildings.push(building);
    }

    /// Plays so many ticks by the orders that the squads have.
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let commands = self.squads.commands(&self.world);
            self.tick(commands.expect("the squads take the game"));
        }
    }

    /// Plays so many ticks with `player` giving the orders.
    pub fn play(&mut self, player: &mut impl Player, ticks: u32) {
        for _ in 0..ticks {
            let commands = self.squads.play(player, &mut self.world);
            self.tick(commands.expect("the squads take the game"));
        }
    }
}
