//! The stored form of a bot: in one envelope, its world, its squads and then the bot's own save.

use std::fmt::Display;

use envelope::{Error, FirstFrame, Format};
use squads::Squads;
use world::World;
use world::stored::{Reader, Writer};

use crate::shape::MARGRAVE_MAX_TILES;
use crate::status::{Failure, MargraveStatus, Result};

const FORMAT: Format = Format::new(b"margrave-c", 2).with_first(FirstFrame::Summed);

pub(super) fn seal(world: &World, squads: &Squads, bot: &[u8]) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.world(world);
    writer.value(squads);
    let mut body = writer.into_bytes();
    body.extend_from_slice(bot);
    FORMAT.seal(&body)
}

pub(super) fn open(bytes: &[u8]) -> Result<(World, Squads, &[u8])> {
    let opened = FORMAT.open(bytes).map_err(|error| match error {
        Error::Foreign => MargraveStatus::Restore.because("these bytes are not a saved bot"),
        _ => refusal(error),
    })?;
    let mut reader = match opened.version {
        1 => Reader::format_1(opened.body),
        _ => Reader::new(opened.body),
    };
    let world = reader.world(MARGRAVE_MAX_TILES as usize).map_err(refusal)?;
    let squads = match opened.version {
        1 => Squads::default(),
        _ => reader.value::<Squads, _>().map_err(refusal)?,
    };
    Ok((world, squads, reader.rest()))
}

fn refusal(cause: impl Display) -> Failure {
    MargraveStatus::Restore.because(format_args!("the saved bot cannot be opened: {cause}"))
}

#[cfg(test)]
#[path = "../../../world/tests/released/mod.rs"]
mod released;

#[cfg(test)]
mod tests {
    use world::{
        Building, BuildingId, BuildingKind, BuildingRole, Catalogue, ForeignBuilding, ForeignUnit,
        Grid, Growth, Level, Pos, ResourceKind, ResourceRole, TeamId, Topology, Unit, UnitKind,
        UnitRole, Wrap,
    };

    use super::*;

    /// What the first release wrote: one bot with every kind of tile and piece, and each other grid.
    const RELEASED: [&[u8]; 5] = [
        include_bytes!("../../tests/fixtures/v1-everything.bin"),
        include_bytes!("../../tests/fixtures/v1-square8.bin"),
        include_bytes!("../../tests/fixtures/v1-iso.bin"),
        include_bytes!("../../tests/fixtures/v1-hex.bin"),
        include_bytes!("../../tests/fixtures/v1-iso-hex.bin"),
    ];

    #[test]
    fn a_released_save_loses_nothing_on_its_way_through_format_2() {
        for stored in RELEASED {
            let (world, bot) = split(stored).unwrap();
            let current = join(&world, bot);
            let (world, bot) = split(&current).unwrap();
            let body = [&released::bytes(&world), bot].concat();
            assert_eq!(body, stored[b"margrave-c\x01".len()..stored.len() - 4]);
        }
    }

    #[test]
    fn the_released_saves_reach_every_variant() {
        let worlds = format!("{:?}", RELEASED.map(|stored| split(stored).unwrap().0));
        for (field, variants) in [
            ("topology", "Square4 Square8 Iso, Hex IsoHex"),
            ("wrap", "None X Y Both"),
            ("terrain", "Unknown Buildable Walkable Water Impassable"),
            ("resource", "None Some"),
            ("role", "Breeds Feeds Heals Shoots Other Flag(Exploration Flag(War Flag(Clearing"),
            ("role", "Trains(Walk Trains(Swim Trains(Work Trains(Fight"),
            ("role", "Worker Explorer Warrior Food Material Luxury"),
            ("growth", "Spreads Finite Permanent"),
            ("phase", "Construction Finished Emptying Upgrade Repair Demolition"),
            ("precedence", "Low Normal High"),
            ("condition", "Healthy Hungry Hurt"),
            ("job", "Idle Working Visiting"),
            ("hp", "None Some"),
        ] {
            for variant in variants.split(' ') {
                assert!(worlds.contains(&format!("{field}: {variant}")), "{field}: {variant}");
            }
        }
    }

    #[test]
    fn the_first_format_still_opens() {
        let (mut catalogue, pos, id) = (Catalogue::default(), Pos::new(1, 0), BuildingId(7));
        let inn = BuildingKind::new("inn", BuildingRole::Feeds, vec![Level::new(1, 9)]);
        let inn = catalogue.add_building(inn).unwrap();
        let worker = catalogue.add_unit(UnitKind::new("worker", UnitRole::Worker)).unwrap();
        catalogue
            .add_resource(ResourceKind::new("wheat", ResourceRole::Food, Growth::Spreads))
            .unwrap();
        let grid = Grid::new(2, 1, Topology::Square8, Wrap::X).unwrap();
        let mut world = World::new(catalogue, grid, TeamId(1), pos);
        world.buildings.push(Building::new(id, inn, pos, 8));
        world.units.push(Unit::new(worker, pos, 5));
        world.foreign_buildings.push(ForeignBuilding::new(TeamId(2), id, inn, pos));
        world.foreign_units.push(ForeignUnit::new(TeamId(2), worker, pos));
        let stored = include_bytes!("../../tests/format-1.bin");
        assert_eq!(split(stored).unwrap(), (world, &b"bot"[..]));
    }

    fn join(world: &World, bot: &[u8]) -> Vec<u8> {
        seal(world, &Squads::default(), bot)
    }

    fn split(bytes: &[u8]) -> Result<(World, &[u8])> {
        open(bytes).map(|(world, _, bot)| (world, bot))
    }
}
