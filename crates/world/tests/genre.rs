//! Arms, research, deposits and amounts.

use world::*;

const GOLD: ResourceId = ResourceId(0);
const KNIGHT: UnitKindId = UnitKindId(0);
const DRAGON: UnitKindId = UnitKindId(1);
const HALL: BuildingKindId = BuildingKindId(0);
const KEEP: BuildingKindId = BuildingKindId(1);
const CASTLE: BuildingKindId = BuildingKindId(2);
const BLADES: ResearchId = ResearchId(2);

/// A hall becomes a keep by research 0, and that a castle by 1. `blades` comes after the first.
fn catalogue() -> Catalogue {
    let mut kinds = Catalogue::default();
    kinds.resources.push(ResourceKind::new("gold", ResourceRole::Material, Growth::Finite));
    for name in ["knight", "dragon"] {
        let sword = Weapon::new(5, Reach::Steps(1), 2);
        kinds.units.push(UnitKind::new(name, UnitRole::Warrior).armed(20, sword));
    }
    kinds.units[1].travel = Travel::Flies;
    for name in ["hall", "keep", "castle"] {
        kinds.buildings.push(BuildingKind::new(
            name,
            BuildingRole::Other,
            vec![Level::new(2, 100)],
        ));
    }
    for (former, kind) in [KEEP, CASTLE].into_iter().enumerate() {
        let mut upgrade = Research::new("upgrade", Stock::default(), 1);
        upgrade.becomes = Some(kind);
        let upgrade = kinds.add_research(upgrade).unwrap();
        kinds.buildings[former].researches.push(upgrade);
    }
    let mut blades = Research::new("blades", Stock::of(GOLD, 5), 1);
    (blades.damage, blades.armour, blades.hp) = (3, 2, 1);
    (blades.improves, blades.after) = (vec![KNIGHT.into()], Some(ResearchId(0)));
    kinds.research.push(blades);
    kinds
}

fn world() -> World {
    World::open(catalogue(), Grid::new(8, 8, Topology::Square4, Wrap::None).unwrap(), |_| false)
}

fn damage(world: &World, attacker: impl Into<Kind>, victim: impl Into<Kind>) -> u32 {
    world.arms(TeamId(0), attacker).unwrap().damage_to(&world.arms(TeamId(1), victim).unwrap())
}

#[test]
fn each_dangling_id_is_named_with_its_field() {
    type Spoil = fn(&mut Catalogue);
    const NO_BUILDING: BuildingKindId = BuildingKindId(9);
    let cases: [(Spoil, _, _); 14] = [
        (|it| it.units[0].price = Stock::of(ResourceId(1), 1), "knight", "price"),
        (|it| it.units[0].requires.push(NO_BUILDING), "knight", "requires"),
        (|it| it.units[0].bonuses.push((UnitKindId(2).into(), 1)), "knight", "bonuses"),
        (|it| it.units[0].after = Some(ResearchId(3)), "knight", "after"),
        (|it| it.buildings[0].price = Stock::of(ResourceId(1), 1), "hall", "price"),
        (|it| it.buildings[0].requires.push(NO_BUILDING), "hall", "requires"),
        (|it| it.buildings[0].trains.push(UnitKindId(2)), "hall", "trains"),
        (|it| it.buildings[0].accepts.push(ResourceId(1)), "hall", "accepts"),
        (|it| it.buildings[0].researches.push(ResearchId(3)), "hall", "researches"),
        (|it| it.research[2].price = Stock::of(ResourceId(1), 1), "blades", "price"),
        (|it| it.research[2].requires.push(NO_BUILDING), "blades", "requires"),
        (|it| it.research[2].after = Some(ResearchId(3)), "blades", "after"),
        (|it| it.research[2].improves.push(NO_BUILDING.into()), "blades", "improves"),
        (|it| it.research[2].becomes = Some(NO_BUILDING), "blades", "becomes"),
    ];
    assert_eq!(catalogue().check(), Ok(()));
    for (spoil, name, field) in cases {
        let mut kinds = catalogue();
        spoil(&mut kinds);
        assert_eq!(kinds.check(), Err(CatalogueError::Dangling(name.into(), field)));
    }
}

#[test]
fn only_a_flag_may_cover_no_tile() {
    let mut kinds = catalogue();
    kinds.buildings[1].levels.clear();
    assert_eq!(kinds.check(), Err(CatalogueError::NoFootprint("keep".into())));
    kinds.buildings[1].role = BuildingRole::Flag(FlagRole::War);
    assert_eq!(kinds.check(), Ok(()));
}

#[test]
fn research_may_not_come_after_itself() {
    let mut kinds = catalogue();
    kinds.research[0].after = Some(BLADES);
    assert_eq!(kinds.check(), Err(CatalogueError::Circular("upgrade".into())));
}

#[test]
fn a_blow_has_its_bonus_less_the_armour_and_takes_at_least_one() {
    let mut world = world();
    world.catalogue.units[0].bonuses.push((HALL.into(), 4));
    world.catalogue.buildings[0].armour = 2;
    world.catalogue.buildings[1].armour = 99;
    assert_eq!([HALL, KEEP, CASTLE].map(|victim| damage(&world, KNIGHT, victim)), [7, 1, 5]);
    assert_eq!(damage(&world, HALL, KNIGHT), 0);
}

#[test]
fn a_weapon_strikes_only_its_targets() {
    for (targets, expected) in
        [(Targets::Ground, [5, 0]), (Targets::Air, [0, 5]), (Targets::Both, [5, 5])]
    {
        let mut world = world();
        world.catalogue.buildings[0].weapon =
            Some(Weapon::new(5, Reach::Circle(4), 1).against(targets));
        assert_eq!([KNIGHT, DRAGON].map(|victim| damage(&world, HALL, victim)), expected);
    }
}

#[test]
fn a_tower_without_a_weapon_is_taken_to_shoot_as_far_as_its_range() {
    let mut world = world();
    let tower = &mut world.catalogue.buildings[0];
    (tower.role, tower.levels[0].range) = (BuildingRole::Shoots, 6);
    assert_eq!(world.arms(TeamId(1), HALL).unwrap().reach(), 6);
    assert!(damage(&world, HALL, KNIGHT) > 5);
    assert_eq!(world.arms(TeamId(0), UnitKindId(2)), None);
}

#[test]
fn research_arms_only_its_team_and_its_kinds() {
    let mut world = world();
    world.researched.push((TeamId(0), BLADES));
    let figures = |team, kind: UnitKindId| {
        let arms = world.arms(TeamId(team), kind).unwrap();
        (arms.weapon.unwrap().damage, arms.armour, arms.hp)
    };
    assert_eq!(
        [figures(0, KNIGHT), figures(1, KNIGHT), figures(0, DRAGON)],
        [(8, 2, 21), (5, 0, 20), (5, 0, 20)]
    );
}

#[test]
fn an_upgrade_counts_as_all_that_it_was_while_it_stands() {
    let mut world = world();
    world.buildings.push(Building::new(BuildingId(1), HALL, Pos::new(1, 1), 100));
    let has = |world: &World| [HALL, KEEP, CASTLE].map(|kind| world.has_each(&[kind]));
    assert_eq!((has(&world), world.may_research(BLADES)), ([true, false, false], false));
    world.buildings[0].kind = CASTLE;
    assert_eq!((has(&world), world.may_research(BLADES)), ([true; 3], true));
    assert!(world.has_researched(ResearchId(0)) && !world.may_research(ResearchId(1)));
    world.buildings[0].phase = Phase::Construction;
    assert_eq!((has(&world), world.has_researched(ResearchId(0))), ([false; 3], false));
}

#[test]
fn upgrades_that_go_round_end_the_search() {
    let mut kinds = catalogue();
    kinds.research[1].becomes = Some(HALL);
    assert!(kinds.counts_as(HALL, KEEP) && !kinds.counts_as(HALL, CASTLE));
}

#[test]
fn a_deposit_that_is_set_stays_until_it_is_empty() {
    let mut world = world();
    let tree = |x, y, amount| Deposit::new(Pos::new(x, y), GOLD, amount);
    let known = |world: &World| {
        world.deposits.iter().map(|it| (it.pos.x, it.pos.y, it.amount)).collect::<Vec<_>>()
    };
    world.deposits.push(tree(0, 0, 50));
    for deposit in [tree(5, 2, 9), tree(1, 3, 9), tree(2, 2, 9), tree(5, 2, 4), tree(7, 7, 0)] {
        world.set_deposit(deposit);
    }
    assert_eq!(known(&world), [(2, 2, 9), (5, 2, 4), (1, 3, 9), (0, 0, 50)]);
    world.begin_tick(1, Stock::default());
    world.set_deposit(tree(2, 2, 0));
    assert_eq!(known(&world), [(5, 2, 4), (1, 3, 9)]);
}

#[test]
fn any_whole_number_is_an_amount() {
    assert_eq!(
        [(-1_i8).held(), i64::MIN.held(), 7_u8.held(), 70_000_i32.held()],
        [0, 0, 7, 70_000]
    );
    assert_eq!([u64::MAX.held(), i128::MAX.held()], [u32::MAX; 2]);
    let full = Stock::of(GOLD, usize::MAX);
    assert_eq!((full.plus(&full), Stock::of(GOLD, 3).less(&full)), (full, Stock::default()));
}
