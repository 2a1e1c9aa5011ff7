//! Five fixed openings against measurements of the real engine, which are read from a table.

use std::collections::BTreeMap;
use std::{env, fs, path::Path};

use arena::Arena;
use arena::glob2::{Game, Kind, UnitRules, unit_kind};
use arena::orders::Order;
use arena::world::{Condition, PerRole, Phase, Pos, TeamId, UnitRole};

const TEAM: TeamId = TeamId(0);
const INNS: [Pos; 2] = [Pos::new(20, 25), Pos::new(19, 31)];

/// The order that an opening gives at this tick.
fn script(opening: char, game: &Arena) -> Option<Order> {
    let id = game.buildings(TEAM).next()?.id;
    let inn = |pos, staff| Order::Build { kind: Kind::Inn.id(), pos, staff, staff_after: 2 };
    let breed = |workers, warriors| Order::SetRatios {
        id,
        ratios: PerRole { workers, explorers: 0, warriors },
    };
    Some(match (opening, game.tick()) {
        ('B' | 'D', 10) => inn(INNS[0], 3),
        ('C', 10) => inn(INNS[0], 2),
        ('C', 11) => inn(INNS[1], 2),
        ('C', 12) => Order::SetStaff { id, staff: 2 },
        ('C', 3000) => breed(2, 1),
        ('D', 11) => breed(0, 0),
        ('D', 12) => Order::SetStaff { id, staff: 0 },
        _ => return None,
    })
}

/// The figures of one game, under the names of the table's rows.
fn play(map: &Game, opening: char, seed: u64) -> BTreeMap<String, u32> {
    let mut game = Arena::new(map, 1, seed).unwrap();
    let founders = game.units(TEAM).count() as u32;
    let mut figures = BTreeMap::new();
    while game.tick() < 10_000 {
        script(opening, &game).inspect(|order| game.order(TEAM, order));
        game.advance();
        let (census, tick) = (game.census(TEAM), game.tick());
        let stands = |pos| game.buildings(TEAM).any(|b| b.pos == pos && b.phase == Phase::Finished);
        // Nothing but hunger wounds a unit here, and it starts as the food runs out.
        let whole = |kind| {
            UnitRole::ALL
                .into_iter()
                .find(|&role| unit_kind(role) == kind)
                .map(|role| UnitRules::of(role).hp.into())
        };
        let events = [
            ("First birth", census.births > 0),
            ("Inn at (20, 25) finished", stands(INNS[0])),
            ("Inn at (19, 31) finished", stands(INNS[1])),
            ("First unit hungry", game.units(TEAM).any(|unit| unit.condition == Condition::Hungry)),
            (
                "First unit at zero food",
                game.units(TEAM).any(|unit| Some(unit.hp) < whole(unit.kind)),
            ),
            ("First death", census.deaths > 0),
            // Units starve in the order of their births.
            ("Last starting unit dead", census.deaths >= founders),
        ];
        for (event, _) in events.into_iter().filter(|&(_, happened)| happened) {
            figures.entry(event.to_owned()).or_insert(tick);
        }
        if tick.is_multiple_of(2500) {
            let tick = format!("{},{:03}", tick / 1000, tick % 1000);
            figures.insert(format!("Workers at {tick}"), census.units.workers);
            figures.insert(format!("Warriors at {tick}"), census.units.warriors);
            figures.insert("Births in all".into(), census.births);
            figures.insert("Deaths in all".into(), census.deaths);
        }
    }
    figures
}

/// Whether `ours` is within 15% of a cell's median or inside its range. A dash means never.
fn agrees(cell: &str, ours: Option<u32>) -> bool {
    let figures = cell.split(',').next().unwrap().split(|c: char| !c.is_ascii_digit());
    let figures: Vec<u32> = figures.filter_map(|figure| figure.parse().ok()).collect();
    match (ours, &figures[..]) {
        (Some(ours), &[_, low, high]) if (low..=high).contains(&ours) => true,
        (Some(ours), &[median, ..]) => 100 * ours.abs_diff(median) <= 15 * median,
        (ours, figures) => ours.is_none() && figures.is_empty(),
    }
}

#[test]
#[ignore = "needs MARGRAVE_DATA and Debian's glob2-data"]
fn the_openings_run_as_in_the_real_engine() {
    let data = env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA names the data folder");
    let page = fs::read_to_string(Path::new(&data).join("glob2/reference-openings.md")).unwrap();
    let table = page.split("## ").find(|section| section.starts_with("Standard table")).unwrap();
    let rows = table.lines().filter(|line| line.starts_with('|')).skip(2);
    let rows: Vec<Vec<_>> =
        rows.map(|row| row.split('|').skip(1).map(str::trim).collect()).collect();
    assert_eq!(rows.len(), 16);

    let mut misses = 0;
    for (column, opening) in (1..).zip('A'..='E') {
        let name = if opening == 'E' { "Muka" } else { "SmallForTwo" };
        let map =
            Game::parse(&fs::read(format!("/usr/share/games/glob2/maps/{name}.map")).unwrap())
                .unwrap();
        let games: Vec<_> = (1..=12).map(|seed| play(&map, opening, seed)).collect();
        for row in &rows {
            let mut figures: Vec<_> = games.iter().map(|game| game.get(row[0]).copied()).collect();
            figures.sort_by_key(|figure| figure.unwrap_or(u32::MAX));
            let median = figures[5].zip(figures[6]).map(|(a, b)| a.midpoint(b));
            let verdict = if agrees(row[column], median) { "" } else { "  MISS" };
            misses += u32::from(!verdict.is_empty());
            println!("{opening} {}: {median:?}, engine {}{verdict}", row[0], row[column]);
        }
    }
    assert_eq!(misses, 0);
}
