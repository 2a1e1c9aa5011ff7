//! The stored form of a bot: a signature, a version, the world in postcard's encoding, the bot's own
//! save, and the little-endian CRC-32 of all that.

use world::World;

use crate::MargraveStatus;
use crate::status::Result;

const SIGNATURE: &[u8] = b"margrave-c";
const VERSION: u8 = 1;

pub(super) fn join(world: &World, bot: &[u8]) -> Vec<u8> {
    let head = [SIGNATURE, &[VERSION]].concat();
    let mut bytes = postcard::to_extend(world, head).expect("a world has no unsized sequence");
    bytes.extend_from_slice(bot);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn split(bytes: &[u8]) -> Result<(World, &[u8])> {
    let failure = |cause: &str| MargraveStatus::Restore.because(cause);
    let body = match bytes.strip_prefix(SIGNATURE) {
        Some([VERSION, body @ ..]) => body,
        Some([version, ..]) => {
            return Err(failure(&format!("the bot was saved in format {version}, not {VERSION}")));
        }
        _ => return Err(failure("these bytes are not a saved bot")),
    };
    let checked = |sum: &[u8; 4]| crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == *sum;
    let body = body.split_last_chunk().filter(|(_, sum)| checked(sum));
    let (body, _) = body.ok_or_else(|| failure("the saved bot is cut short or altered"))?;
    postcard::take_from_bytes(body).map_err(|_| failure("the saved bot's world cannot be decoded"))
}

#[cfg(test)]
mod tests {
    use world::{
        Building, BuildingId, BuildingKind, BuildingRole, Catalogue, ForeignBuilding, ForeignUnit,
        Grid, Growth, Level, Pos, ResourceKind, ResourceRole, TeamId, Topology, Unit, UnitKind,
        UnitRole, Wrap,
    };

    use super::*;

    /// Postcard names no fields, so a change to `World` needs a new `VERSION` and a reader of this one.
    #[test]
    fn the_first_format_still_opens() {
        let (mut catalogue, pos, id) = (Catalogue::default(), Pos::new(1, 0), BuildingId(7));
        let inn = BuildingKind::new("inn", BuildingRole::Feeds, vec![Level::new(1, 9)]);
        let inn = catalogue.add_building(inn);
        let worker = catalogue.add_unit(UnitKind::new("worker", UnitRole::Worker));
        catalogue.add_resource(ResourceKind::new("wheat", ResourceRole::Food, Growth::Spreads));
        let grid = Grid::new(2, 1, Topology::Square8, Wrap::X).unwrap();
        let mut world = World::new(catalogue, grid, TeamId(1), pos);
        world.buildings.push(Building::new(id, inn, pos, 8));
        world.units.push(Unit::new(worker, pos, 5));
        world.foreign_buildings.push(ForeignBuilding::new(TeamId(2), id, inn, pos));
        world.foreign_units.push(ForeignUnit::new(TeamId(2), worker, pos));
        let stored = include_bytes!("../../tests/format-1.bin");
        assert_eq!(split(stored).unwrap(), (world, &b"bot"[..]));
    }
}
