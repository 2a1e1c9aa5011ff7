//! Games saved by Globulation 2 go on in the arena.

use std::{env, fs, path::Path};

use arena::Arena;
use arena::glob2::Game;

#[test]
#[ignore = "needs MARGRAVE_DATA"]
fn a_real_save_keeps_its_pieces_and_plays_on() {
    let data = env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA names the data folder");
    for name in ["muka-t15183.game", "scarse-supply-t15183.game"] {
        let bytes = fs::read(Path::new(&data).join("glob2/saves").join(name)).unwrap();
        let save = Game::parse(&bytes).unwrap();
        let mut game = Arena::new(&save, save.teams.len(), 1).unwrap();
        assert_eq!(game.tick(), save.tick);
        for (team, stored) in game.teams().zip(&save.teams) {
            assert_eq!(game.units(team).count(), stored.units.len(), "{name}");
            assert_eq!(game.buildings(team).count(), stored.buildings.len(), "{name}");
        }
        (0..5000).for_each(|_| game.advance());
        assert!(game.teams().any(|team| game.census(team).births > 0), "{name}");
        assert_eq!(Arena::restore(&game.save()).unwrap().checksum(), game.checksum());
    }
}
