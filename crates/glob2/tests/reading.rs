//! Files of every version, written out field by field, and what damage does to them.

use glob2::world::{Ability, Phase, Pos, Precedence, UnitRole};
use glob2::{Game, Ground, Kind, ReadError, Resource};
use proptest::prelude::*;

struct File {
    bytes: Vec<u8>,
    version: i32,
}

impl File {
    /// A save of 4x2 tiles, whose one team has a warrior and the site of an inn.
    fn sample(version: i32, log2_width: i32) -> Vec<u8> {
        let mut file = Self { bytes: Vec::new(), version };
        file.text(b"Caf\xe9").ints(&[0, version, 1, 0]).raw(&[1]).since(67, 4).since(68, 16).head();
        file.zeros(5 + 4 + 32 * 26).since(71, 33 + 4).since(64, 4).since(72, 1);
        file.raw(b"GaBe").ints(&[500]);
        if version < 64 {
            file.zeros(12).raw(b"GaSy")
        } else {
            file.raw(b"GaBt")
        };
        file.team().raw(b"GaTeMapB").ints(&[log2_width, 1]).zeros(8);
        for tile in [0, 15, 16, 128, 143, 144, 256, 271] {
            file.cell(tile);
        }
        file.zeros(9 * 4).ints(&[1, 1, 1]).zeros(48).raw(b"MapEGaMa");
        file.bytes
    }

    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn ints(&mut self, values: &[i32]) -> &mut Self {
        self.bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
        self
    }

    fn text(&mut self, text: &[u8]) -> &mut Self {
        self.ints(&[text.len() as i32]).raw(text)
    }

    fn zeros(&mut self, count: usize) -> &mut Self {
        self.raw(&vec![0; count])
    }

    fn since(&mut self, version: i32, count: usize) -> &mut Self {
        self.zeros(if self.version >= version { count } else { 0 })
    }

    fn before(&mut self, version: i32, count: usize) -> &mut Self {
        self.zeros(if self.version < version { count } else { 0 })
    }

    fn head(&mut self) -> &mut Self {
        self.zeros(12).raw(&[10, 20, 30]).zeros(5).before(73, 1492)
    }

    fn team(&mut self) -> &mut Self {
        self.head().ints(&[1]).warrior().zeros(4 * 1023).ints(&[1]).inn().zeros(4 * 1023 + 6);
        self.ints(&[0, 1]).zeros(2).ints(&[0, 6, 0]).since(65, 4).since(70, 4);
        self.since(74, 4).since(77, 28).zeros(4).since(80, 4);
        self.zeros(24).ints(&[2, 1]).zeros(12 + 60).ints(&[1]).zeros(24).since(73, 1492)
    }

    fn warrior(&mut self) -> &mut Self {
        self.ints(&[2]).text(b"warrior").zeros(6).ints(&[-1, 1]).zeros(64).since(61, 1);
        self.ints(&[90, 75, 1234]).zeros(16);
        for level in [0, 0, 0, 1, 0, 0, 0, 0, 3, 2, 0, 0, 0, 0, 0, 0, 0] {
            self.ints(&[0, level, 0]);
        }
        self.ints(&[0, 4, 0, -1, 0])
    }

    fn inn(&mut self) -> &mut Self {
        self.ints(&[1, 2]).zeros(2).ints(&[3, 0]).since(61, 1).since(81, 1);
        if self.version >= 79 {
            self.ints(&[1, 1]);
        }
        self.zeros(28).ints(&[5, 7]).zeros(13 * 4).ints(&[390]).zeros(8 + 24 + 20).ints(&[4, 1])
    }

    fn cell(&mut self, tile: u16) {
        let resource = if tile == 0 { 1 } else { 255 };
        self.ints(&[1]).raw(&tile.to_be_bytes()).zeros(2).raw(&[resource, 0, 3, 0]).zeros(4);
        self.ints(&[2]).before(62, 4).ints(&[4, 8]).zeros(2).raw(&[1]).since(63, 2);
    }
}

#[test]
fn every_version_gives_the_same_game() {
    for version in 58..=83 {
        let game = Game::parse(&File::sample(version, 2)).unwrap();
        assert_eq!((game.name.as_str(), game.saved, game.tick), ("Caf\u{fffd}", true, 500));
        assert!(game.facts().terrain.values().all(|&cells| cells == 2));
        let cell = game.cells.as_slice()[0];
        assert_eq!(
            (cell.ground, cell.resource, cell.amount),
            (Ground::Grass, Some(Resource::Wheat), 3)
        );
        assert_eq!([cell.discovered, cell.forbidden, cell.guard, cell.clearing], [1, 2, 4, 8]);

        let team = &game.teams[0];
        let (unit, inn) = (team.units[0], team.buildings[0]);
        assert_eq!((team.start, team.colour), (Pos::new(2, 1), [10, 20, 30]));
        assert_eq!(
            (unit.role, unit.pos, unit.hp, unit.food),
            (UnitRole::Warrior, Pos::new(3, 1), 90, 1234)
        );
        assert_eq!((unit.skills[Ability::Walk], unit.skills[Ability::Fight], unit.rank), (1, 2, 4));
        assert_eq!(
            (inn.model.kind(), inn.model.level(), inn.phase),
            (Kind::Inn, 1, Phase::Upgrade)
        );
        assert_eq!((&inn.stock[..3], inn.hp, inn.staff_wanted), (&[5, 7, 0][..], 390, 6));
        assert_eq!(inn.precedence == Precedence::High, version >= 79);
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let refusal = |bytes: &[u8]| Game::parse(bytes).unwrap_err();
    for foreign in [&b""[..], &[0; 4000], b"type octile\nheight 4\nwidth 4\nmap\n"] {
        assert_eq!(refusal(foreign), ReadError::Foreign);
    }
    assert_eq!(refusal(b"SEGb...."), ReadError::OldLayout);
    assert_eq!(refusal(&File::sample(84, 2)), ReadError::Version(84));
    assert_eq!(refusal(&File::sample(83, 11)), ReadError::TooLarge(11));
    assert_eq!(refusal(&File::sample(83, -1)), ReadError::TooLarge(u32::MAX));
    // A header that promises more cells than there are.
    assert!(matches!(
        refusal(&File::sample(83, 10)),
        ReadError::Truncated { section: "cells", .. }
    ));

    let mut bytes = File::sample(83, 2);
    *bytes.last_mut().unwrap() = b'?';
    assert_eq!(refusal(&bytes), ReadError::Mark { mark: "GaMa", offset: bytes.len() - 4 });
    bytes[19] = 33;
    assert_eq!(refusal(&bytes), ReadError::Value { field: "number of teams", value: 33 });
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn a_file_cut_anywhere_is_refused(version in 58..=83, cut: prop::sample::Index) {
        let bytes = File::sample(version, 2);
        prop_assert!(Game::parse(&bytes[..cut.index(bytes.len())]).is_err());
    }

    #[test]
    fn a_damaged_file_is_refused_or_keeps_its_pieces_on_the_map(at: prop::sample::Index, byte: u8) {
        let mut bytes = File::sample(83, 2);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(game) = Game::parse(&bytes) {
            for unit in game.teams.iter().flat_map(|team| &team.units) {
                prop_assert_eq!(game.cells.grid().normalize(unit.pos), Some(unit.pos));
            }
        }
    }
}
