//! All that stands between the game and the bot.

use squads::Command;
#[allow(clippy::wildcard_imports, reason = "an adapter uses most of them")]
use squads::world::*;

use crate::game::{Deed, Game, HEIGHT, Kind, WIDTH, is_rock};

const GOLD: ResourceId = ResourceId(0);
const UNITS: [Kind; 2] = [Kind::Peasant, Kind::Knight];
const BUILDINGS: [Kind; 2] = [Kind::Hall, Kind::Barracks];

pub(crate) fn world() -> Result<World, Box<dyn std::error::Error>> {
    let mut kinds = Catalogue::default();
    kinds.add_resource(ResourceKind::new("gold", ResourceRole::Material, Growth::Finite))?;
    for (at, role) in [UnitRole::Worker, UnitRole::Warrior].into_iter().enumerate() {
        let (name, (price, hp, damage)) = (format!("{:?}", UNITS[at]), UNITS[at].stats());
        let unit = UnitKind::new(name, role).priced(Stock::of(GOLD, price));
        let unit = kinds.add_unit(unit.armed(hp, Weapon::new(damage, Reach::Steps(1), 1)))?;
        let (name, (price, hp, _)) = (format!("{:?}", BUILDINGS[at]), BUILDINGS[at].stats());
        let building = BuildingKind::new(name, BuildingRole::Other, vec![Level::new(1, hp)]);
        kinds.add_building(building.priced(Stock::of(GOLD, price)).training([unit]))?;
    }
    kinds.buildings[0].accepts.push(GOLD);
    let grid = Grid::new(WIDTH as u32, HEIGHT as u32, Topology::Square4, Wrap::None)?;
    Ok(World::open(kinds, grid, |pos| is_rock((pos.x, pos.y))))
}

pub(crate) fn show(game: &Game, world: &mut World) {
    world.begin_tick(game.tick, Stock::of(GOLD, game.gold));
    for it in &game.things {
        let (team, pos) = (TeamId((!it.is_ours).into()), Pos::from(it.tile));
        let among = |kinds: [Kind; 2]| (0..2).find(|&id| kinds[usize::from(id)] == it.kind);
        if let Some(kind) = among(UNITS).map(UnitKindId) {
            let unit = Unit::new(kind, pos, it.hp).numbered(UnitId(it.id));
            world.add_unit(team, unit.carrying(it.has_gold.then_some(GOLD)));
        } else if let Some(kind) = among(BUILDINGS).map(BuildingKindId) {
            world.add_building(team, Building::new(BuildingId(it.id), kind, pos, it.hp));
        } else {
            world.deposits.push(Deposit::new(pos, GOLD, it.hp));
        }
    }
}

pub(crate) fn obey(game: &mut Game, command: &Command) {
    let Some((id, action)) = command.action() else { return };
    let (deed, pos) = match action {
        Action::Move(pos) => (Deed::Walk, pos),
        Action::Attack(pos) => (Deed::Hit, pos),
        Action::Gather(pos) => (Deed::Dig, pos),
        Action::BringBack(pos) => (Deed::Deliver, pos),
        Action::Build { kind, pos } => (Deed::Make(BUILDINGS[usize::from(kind.0)]), pos),
        Action::Train { kind, exit } => (Deed::Make(UNITS[usize::from(kind.0)]), exit),
        _ => return,
    };
    game.order(id, deed, (pos.x, pos.y));
}
