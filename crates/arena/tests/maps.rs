//! Generated maps, and setting a game up.

use arena::glob2::{Building, BuildingType, Cell, Game, Ground, Kind, Team, Unit};
use arena::world::{Grid, Layer, Pos, TeamId, Topology, UnitRole, Wrap};
use arena::{Arena, Landscape, SetupError, generate, generate_landscape};

#[test]
fn a_generated_map_is_the_same_from_every_start() {
    for (seed, side, teams) in [(1, 64, 2), (2, 64, 2), (3, 64, 4), (4, 128, 2), (5, 128, 8)] {
        let map = generate(seed, side, teams).unwrap();
        let seen_from = |team: &Team| {
            let grid = map.cells.grid();
            Layer::from_fn(grid, |pos| map.cells.get(team.start.offset(pos.x, pos.y)).copied())
        };
        assert!(map.teams.iter().all(|team| seen_from(team) == seen_from(&map.teams[0])));
        let facts = map.facts();
        assert!(
            ["wheat", "wood", "stone", "algae"]
                .iter()
                .all(|name| facts.resources[name] >= 4 * teams)
        );
        assert!(facts.terrain["water"] > map.cells.grid().area() / 20);
    }
}

#[test]
fn every_number_of_teams_gets_its_pieces() {
    for teams in 1..=8 {
        let game =
            Arena::new(&generate(9, if teams > 4 { 128 } else { 64 }, teams).unwrap(), teams, 1)
                .unwrap();
        for census in game.teams().map(|team| game.census(team)) {
            assert_eq!((census.buildings, census.units.workers, census.units.explorers), (1, 4, 1));
        }
    }
}

#[test]
fn the_seed_decides_the_map() {
    assert_eq!(generate(1, 64, 2), generate(1, 64, 2));
    assert_ne!(generate(1, 64, 2).unwrap().cells, generate(2, 64, 2).unwrap().cells);
}

#[test]
fn impossible_games_are_refused() {
    for side in [0, 32, 100, 1024, u32::MAX] {
        assert_eq!(generate(1, side, 2), Err(SetupError::Size { width: side, height: side }));
    }
    assert_eq!(generate(1, 64, 5), Err(SetupError::Teams { asked: 5, most: 4 }));
    let map = generate(1, 64, 2).unwrap();
    for asked in [0, 3] {
        assert_eq!(Arena::new(&map, asked, 1).unwrap_err(), SetupError::Teams { asked, most: 2 });
    }
}

#[test]
fn later_teams_are_removed() {
    let game = Arena::new(&generate(1, 64, 3).unwrap(), 2, 1).unwrap();
    assert_eq!(game.teams().len(), 2);
    assert_eq!(game.units(TeamId(2)).count() + game.buildings(TeamId(2)).count(), 0);
    assert!(!game.census(TeamId(2)).alive && game.world(TeamId(2)).is_none());
}

#[test]
fn pieces_that_contradict_each_other_are_sorted_out() {
    let grid = Grid::new(64, 64, Topology::Square8, Wrap::Both).unwrap();
    let (mut team, pos) = (Team::default(), Pos::new(-1, i32::MAX));
    team.buildings = vec![Building::new(BuildingType::first(Kind::Swarm).finished(), pos); 2];
    team.units = [UnitRole::ALL.map(|role| Unit::new(role, pos)); 2].concat();
    let map = Game::new("muddle", Layer::filled(grid, Cell::new(Ground::Grass)), vec![team]);

    let game = Arena::new(&map, 1, 1).unwrap();
    assert_eq!((game.buildings(TeamId(0)).count(), game.units(TeamId(0)).count()), (1, 6));
    // Restoring checks that no two pieces share a tile.
    assert_eq!(Arena::restore(&game.save()).unwrap().checksum(), game.checksum());
}

/// The steps on foot from the first start to the second, by a plain search.
fn walk(map: &Game) -> Option<usize> {
    let is_open = |pos| {
        map.cells.get(pos).is_some_and(|it| it.ground != Ground::Water && it.resource.is_none())
    };
    let mut seen = arena::world::TileSet::new(map.cells.grid());
    let mut front = vec![map.teams[0].start];
    (0..1000).find(|_| {
        let arrived = front.contains(&map.teams[1].start);
        let next: Vec<_> = front.iter().flat_map(|&pos| map.cells.grid().neighbours(pos)).collect();
        front.clear();
        for pos in next {
            if is_open(pos) && !seen.contains(pos) {
                seen.insert(pos);
                front.push(pos);
            }
        }
        arrived
    })
}

#[test]
fn each_landscape_is_what_it_says() {
    for (seed, side, teams) in [(1, 64, 2), (2, 64, 3), (3, 64, 4), (4, 128, 2)] {
        let map = |landscape| generate_landscape(seed, side, teams, landscape).unwrap();
        for &(name, landscape) in Landscape::NAMED {
            assert_eq!(walk(&map(landscape)).is_none(), landscape == Landscape::Islands, "{name}");
        }
    }
    let facts = |landscape| generate_landscape(5, 128, 2, landscape).unwrap().facts();
    let plains = facts(Landscape::Plains);
    for landscape in [Landscape::Lakes, Landscape::Rivers, Landscape::Islands] {
        assert!(facts(landscape).terrain["water"] > plains.terrain["water"], "{landscape:?}");
    }
    assert!(facts(Landscape::Unequal).resources["wheat"] < plains.resources["wheat"]);
}
