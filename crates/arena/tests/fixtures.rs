//! Games that releases saved. Never remake these files, nor change the figures beside them.

#[path = "../../world/tests/released/mod.rs"]
mod released;

use std::io::Read;

use arena::Arena;
use arena::glob2::Kind;
use arena::orders::Order;
use arena::world::TeamId;

/// Each file, with the tick and the checksum that the release gave, and the CRC-32 of the teams'
/// worlds in postcard's encoding.
const RELEASED: [(&[u8], u32, u32, u32); 6] = [
    (include_bytes!("fixtures/v1-works.gz"), 700, 0x3c7d_0d07, 0xb6f1_0c0d),
    (include_bytes!("fixtures/v1-battle.gz"), 1171, 0x64c9_119f, 0xa482_a2db),
    (include_bytes!("fixtures/v1-skirmish.gz"), 1197, 0xa4f0_0e1f, 0xbd6a_886e),
    (include_bytes!("fixtures/v1-draw.gz"), 1, 0xf30d_8a32, 0x0032_43b2),
    (include_bytes!("fixtures/v1-conquest.gz"), 1, 0x4db9_3b77, 0xb1de_02ca),
    (include_bytes!("fixtures/v1-prestige.gz"), 1, 0x18d5_b474, 0xeacc_1ad8),
];

fn open(gzip: &[u8]) -> Arena {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(gzip).read_to_end(&mut bytes).unwrap();
    Arena::restore(&bytes).unwrap()
}

fn figures(game: &Arena) -> (u32, u32, u32) {
    let worlds = game.teams().map(|team| released::bytes(game.world(team).unwrap()));
    (game.tick(), game.checksum(), crc32fast::hash(&worlds.collect::<Vec<_>>().concat()))
}

#[test]
fn a_released_save_loses_nothing_and_plays_on() {
    for (file, tick, checksum, worlds) in RELEASED {
        let mut game = open(file);
        let mut saved_again = Arena::restore(&game.save()).unwrap();
        for game in [&mut game, &mut saved_again] {
            assert_eq!(figures(game), (tick, checksum, worlds));
            (0..500).for_each(|_| game.advance());
        }
        assert_eq!(game.tick(), tick + 500);
        assert_eq!(figures(&game), figures(&saved_again));
    }
}

#[test]
fn the_released_saves_reach_every_variant() {
    let games = format!("{:?}", RELEASED.map(|(file, ..)| open(file)));
    for (field, variants) in [
        ("ground", "Grass Sand Water Shore"),
        ("resource", "None Some(Wood Some(Wheat Some(Papyrus Some(Stone Some(Algae"),
        ("resource", "Some(Cherry Some(Orange Some(Prune"),
        ("action", "Step Stand Harvest Deliver Clear Strike Recover Enter Inside Linger Leave"),
        ("condition", "Healthy Hungry Hurt"),
        ("job", "Idle Supply Flag Visit( Working Visiting"),
        ("load", "None Some"),
        ("weed", "None Some"),
        ("stage", "Open Emptying(Upgrade Emptying(Repair Demolition"),
        ("stage", "Site(Construction Site(Upgrade Site(Repair"),
        ("phase", "Construction Finished Emptying Upgrade Repair Demolition"),
        ("precedence", "Low Normal High"),
        ("bullets", "[Bullet"),
        ("outcome", "None Some(Conquest Some(Prestige Some(Draw"),
        ("terrain", "Unknown Buildable Walkable Water"),
        ("hp", "None Some"),
        ("foreign_units", "[ForeignUnit"),
    ] {
        for variant in variants.split(' ') {
            assert!(games.contains(&format!("{field}: {variant}")), "{field}: {variant}");
        }
    }
    for role in ["Worker", "Explorer", "Warrior"] {
        assert!(games.contains(&format!("role: {role}, spot")), "no unit is a {role}");
    }
    for kind in Kind::ALL.into_iter().filter(|kind| !kind.is_flag()) {
        assert!(games.contains(&format!("kind: {kind:?}, spot")), "no {kind:?} waits for its site");
    }
}

#[test]
fn a_known_game_has_the_checksum_that_the_release_gave() {
    let mut game = Arena::new(&arena::generate(7, 64, 2).unwrap(), 2, 1).unwrap();
    let swarm = game.buildings(TeamId(0)).next().unwrap();
    let (inn, flag) = (Kind::Inn.id(), Kind::ExplorationFlag.id());
    let script = [
        (10, Order::SetStaff { id: swarm.id, staff: 3 }),
        (20, Order::Build { kind: inn, pos: swarm.pos.offset(0, 5), staff: 2, staff_after: 1 }),
        (30, Order::RaiseFlag { kind: flag, pos: swarm.pos.offset(20, 0), staff: 1, radius: 5 }),
    ];
    for tick in 0..3000 {
        if let Some((_, order)) = script.iter().find(|(due, _)| *due == tick) {
            game.order(TeamId(0), order);
        }
        game.advance();
    }
    assert_eq!(game.checksum(), 0xaa39_d94e);
}

#[test]
fn the_same_games_in_format_2_lose_nothing() {
    let in_format_2: [&[u8]; 6] = [
        include_bytes!("fixtures/v2/works.gz"),
        include_bytes!("fixtures/v2/battle.gz"),
        include_bytes!("fixtures/v2/skirmish.gz"),
        include_bytes!("fixtures/v2/draw.gz"),
        include_bytes!("fixtures/v2/conquest.gz"),
        include_bytes!("fixtures/v2/prestige.gz"),
    ];
    for (file, (_, tick, checksum, worlds)) in in_format_2.into_iter().zip(RELEASED) {
        assert_eq!(figures(&open(file)), (tick, checksum, worlds));
    }
}

/// For each team: its units, buildings, converts and deserters, the teams of its side, and those to
/// which it shows its inns.
fn standing(game: &Arena) -> String {
    let team = |team| {
        let arena::Census { buildings, converts, deserters, .. } = game.census(team);
        let those = |relation: fn(&Arena, TeamId, TeamId) -> bool| {
            game.teams().filter(|&it| relation(game, team, it)).map(|it| it.0).collect::<Vec<_>>()
        };
        let (side, guests) = (those(Arena::are_allies), those(Arena::shows_food));
        let units = game.units(team).count();
        format!("{units} {buildings} {converts} {deserters} {side:?} {guests:?}")
    };
    game.teams().map(team).collect::<Vec<_>>().join("; ")
}

#[test]
fn sides_and_converts_open_whole_and_play_on() {
    let saves: [(&[u8], _, _); 3] = [
        (include_bytes!("fixtures/v2/converts.gz"), 7146, "44 14 2 0 [0] [1]; 35 7 0 2 [1] []"),
        (include_bytes!("fixtures/v2/islands.gz"), 11116, "61 18 8 0 [0] [1]; 6 1 0 8 [1] []"),
        (
            include_bytes!("fixtures/v2/sides.gz"),
            14292,
            "112 24 46 0 [0, 1] [2, 3]; 72 19 0 0 [0, 1] []; 2 0 0 40 [2, 3] []; 13 1 0 6 [2, 3] []",
        ),
    ];
    for (file, tick, teams) in saves {
        let mut game = open(file);
        let mut saved_again = Arena::restore(&game.save()).unwrap();
        for game in [&mut game, &mut saved_again] {
            assert_eq!((game.tick(), standing(game).as_str()), (tick, teams));
            (0..300).for_each(|_| game.advance());
        }
        assert_eq!(figures(&game), figures(&saved_again));
    }
}
