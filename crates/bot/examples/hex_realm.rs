//! A tiny game that is not Globulation 2, played by two stock modules and one of its own.
//!
//! Serfs build cottages by the berry bushes of a hex island, a reeve staffs them, and knights rally
//! when raiders land. Run it with `cargo run -p margrave-bot --example hex_realm`.

use std::error::Error;

use context::{
    AnyModule, Context, Controller, ControllerSettings, Reason,
    orders::{Order, Player},
    scheduler::{Module, Progress},
    world::{
        Building, BuildingId, BuildingKind, BuildingKindId, BuildingRole, Catalogue, FlagRole,
        Footing, ForeignUnit, Growth, KnownTile, Layer, Level, Phase, Pos, ResourceId,
        ResourceKind, ResourceRole, TeamId, Topology, Unit, UnitKind, UnitKindId, UnitRole, World,
        Wrap,
    },
};
use modules_construction::{Blueprint, Construction, ConstructionSettings};
use modules_defense::{Defense, DefenseSettings};

const ISLAND: &str = "
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
     ~ . . . . . . * ~ ~
    ~ . . . . . . . * ~
     ~ . . . . . . . ~ ~
    ~ ~ . . . . . . . ~
     ~ ~ ~ ~ ~ ~ ~ ~ ~ ~";
const RAIDERS: TeamId = TeamId(1);
const KEEP: BuildingKindId = BuildingKindId(0);
const SERF: UnitKindId = UnitKindId(0);
const KNIGHT: UnitKindId = UnitKindId(1);
const BERRIES: ResourceId = ResourceId(0);

/// Our own module: shares the serfs out among the finished cottages.
struct Reeve;

impl Module<Context<'_>> for Reeve {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let cottages = cx.finished(BuildingRole::Feeds);
        let units = cx.world.units_of(UnitRole::Worker).count() as u32;
        for &(cottage, _) in &cottages {
            let staff = units / cottages.len() as u32;
            cx.ledger.set_staff(cottage, staff as u8, cx.because(Reason::Available { units }));
        }
        Progress::Done
    }
}

fn new_game() -> Result<World, Box<dyn Error>> {
    let mut catalogue = Catalogue::default();
    catalogue.add_building(BuildingKind::new(
        "keep",
        BuildingRole::Other,
        vec![Level::new(1, 500)],
    ))?;
    catalogue.add_building(BuildingKind::new(
        "cottage",
        BuildingRole::Feeds,
        vec![Level::new(1, 40)],
    ))?;
    catalogue.add_building(BuildingKind::new(
        "banner",
        BuildingRole::Flag(FlagRole::War),
        vec![],
    ))?;
    catalogue.add_unit(UnitKind::new("serf", UnitRole::Worker))?;
    catalogue.add_unit(UnitKind::new("knight", UnitRole::Warrior))?;
    catalogue.add_resource(ResourceKind::new("berries", ResourceRole::Food, Growth::Permanent))?;

    let tiles = Layer::parse(ISLAND, Topology::Hex, Wrap::None)?.map(|&symbol| {
        let mut tile =
            KnownTile::new(if symbol == '~' { Footing::Water } else { Footing::Buildable });
        tile.resource = (symbol == '*').then_some(BERRIES);
        tile
    });
    let home = Pos::new(2, 2);
    let mut world = World::new(catalogue, tiles.grid(), TeamId(0), home);
    world.map = tiles.into();
    world.buildings.push(Building::new(BuildingId(0), KEEP, home, 500));
    world.units.extend([Unit::new(SERF, home, 10); 8]);
    world.units.extend([Unit::new(KNIGHT, home, 30); 5]);
    world.enemies.push(RAIDERS);
    Ok(world)
}

fn new_player(catalogue: &Catalogue) -> Result<Controller<AnyModule>, Box<dyn Error>> {
    let mut cottage = Blueprint::default();
    cottage.units_per_building = 5.try_into()?;
    cottage.near_percent = [("berries".to_owned(), 100.try_into()?)].into();
    let mut building = ConstructionSettings::default();
    building.kinds.insert("cottage".to_owned(), cottage);

    let modules: Vec<AnyModule> = vec![
        Box::new(Defense::new(DefenseSettings::default())),
        Box::new(Construction::new(building, catalogue)?),
        Box::new(Reeve),
    ];
    Ok(Controller::new(&ControllerSettings::default(), modules, 0..3, 7))
}

fn obey(world: &mut World, order: &Order) {
    let new_id = BuildingId(world.tick);
    match *order {
        Order::Build { kind, pos, .. } => {
            world.buildings.push_mut(Building::new(new_id, kind, pos, 1)).phase =
                Phase::Construction;
        }
        Order::RaiseFlag { kind, pos, .. } => {
            world.buildings.push(Building::new(new_id, kind, pos, 1));
        }
        Order::Remove { id } => world.buildings.retain(|building| building.id != id),
        Order::SetStaff { id, staff } => {
            world.buildings.iter_mut().filter(|b| b.id == id).for_each(|b| b.staff_wanted = staff);
        }
        _ => {}
    }
}

/// The rules: a site takes 40 ticks, and three raiders batter the keep for a while.
fn step(world: &mut World) {
    world.tick += 1;
    for site in world.buildings.iter_mut().filter(|building| building.phase.is_site()) {
        site.hp += 1;
        site.phase = if site.hp < 40 { Phase::Construction } else { Phase::Finished };
    }
    let raiders = if (300..400).contains(&world.tick) { 3 } else { 0 };
    world.foreign_units = vec![ForeignUnit::new(RAIDERS, KNIGHT, Pos::new(1, 2)); raiders];
    world.buildings[0].hp -= raiders as u32;
}

fn play() -> Result<Vec<Order>, Box<dyn Error>> {
    let mut world = new_game()?;
    let (mut player, mut orders) = (new_player(&world.catalogue)?, Vec::new());
    while world.tick < 500 {
        if let Some((order, decision)) = player.next_order(&world).zip(player.last_decision()) {
            println!("{:3}: {order:?} ({})", world.tick, decision.reason);
            obey(&mut world, &order);
            orders.push(order);
        }
        step(&mut world);
    }
    println!("\n{}", player.status());
    Ok(orders)
}

fn main() -> Result<(), Box<dyn Error>> {
    play().map(drop)
}

#[test]
fn all_three_modules_play_their_part() {
    let orders = play().unwrap();
    let count = |test: fn(&&Order) -> bool| orders.iter().filter(test).count();
    assert_eq!(count(|order| matches!(order, Order::Build { pos, .. } if pos.x > 4)), 3);
    assert_eq!(count(|order| matches!(order, Order::SetStaff { staff: 2, .. })), 3);
    assert_eq!(count(|order| matches!(order, Order::RaiseFlag { staff: 3, .. })), 1);
    assert_eq!(count(|order| matches!(order, Order::Remove { .. })), 1);
}
