//! What the bot asks to see, and the calls that show it.

use orders::Player;
use world::{Area, Pos, ResourceId, TeamId, Terrain, Tile, World};

use crate::code::{decodes, unknown};
use crate::raw::{self, Record, records};
use crate::status::{Result, boundary};
use crate::{
    MargraveBot, MargraveBuilding, MargraveForeignBuilding, MargraveForeignUnit, MargraveStatus,
    MargraveUnit,
};

/// The most items in one list of buildings, units, deposits or enemies.
pub const MARGRAVE_MAX_PIECES: usize = 65_536;

/// What the ground allows.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveTerrain {
    /// Not discovered yet.
    Unknown = 0,
    /// Units walk here and buildings may stand here.
    Buildable = 1,
    /// Units walk here, but nothing is built.
    Walkable = 2,
    /// Only swimmers cross it.
    Water = 3,
    /// No ground unit crosses it.
    Impassable = 4,
}
decodes!(MargraveTerrain as "terrain" => Terrain { Unknown, Buildable, Walkable, Water, Impassable });

/// A standing instruction that a team paints on tiles. Each is one bit.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveArea {
    /// The team's ground units neither enter nor harvest.
    Forbidden = 1,
    /// Idle warriors gather.
    Guard = 2,
    /// Workers cut resources away.
    Clearing = 4,
}

pub(super) const AREAS: [(u8, Area); 3] = [
    (MargraveArea::Forbidden as u8, Area::Forbidden),
    (MargraveArea::Guard as u8, Area::Guard),
    (MargraveArea::Clearing as u8, Area::Clearing),
];

/// What the team knows of one tile.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveTile {
    /// A `MargraveTerrain`.
    pub terrain: u8,
    /// The kind of resource on it plus one; zero for none.
    pub resource_plus_one: u8,
    /// The sum of the team's own `MargraveArea`s on it.
    pub areas: u8,
    /// Zero.
    pub spare: [u8; 1],
}

/// What the bot is about to read. The host may leave the rest stale.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveNeeds {
    /// The first row of the map that it needs.
    pub first_row: u32,
    /// How many rows it needs; often none. They never run past the last row.
    pub row_count: u32,
    /// Not zero if it needs own and foreign buildings and units, the enemies, and any treasury and
    /// deposits.
    pub pieces: u8,
    /// Zero.
    pub spare: [u8; 3],
}

records!(MargraveTile: spare = 4, MargraveNeeds: spare = 12);

impl MargraveTile {
    #[inline]
    fn bits(self) -> u32 {
        u32::from_ne_bytes([self.terrain, self.resource_plus_one, self.areas, self.spare[0]])
    }

    fn decode(self, world: &World) -> Result<Tile> {
        let mut tile = Tile::new(MargraveTerrain::decode(self.terrain)?);
        if usize::from(self.resource_plus_one) > world.catalogue.resources.len() {
            return Err(unknown("kind of resource", self.resource_plus_one - 1));
        }
        if self.areas >> AREAS.len() != 0 {
            return Err(unknown("sum of areas", self.areas));
        }
        tile.resource = self.resource_plus_one.checked_sub(1).map(ResourceId);
        for (_, area) in AREAS.into_iter().filter(|(bit, _)| self.areas & bit != 0) {
            tile.areas.insert(area);
        }
        Ok(tile)
    }
}

/// Starts a tick, and says what to show the bot before `margrave_bot_next_order`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_begin_tick(
    bot: *mut MargraveBot,
    tick: u32,
    needs: *mut MargraveNeeds,
    needs_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { bot, world, .. } = unsafe { raw::unique(bot, "bot") }?;
        let answer = unsafe { raw::record_out(needs, needs_size, "needs") }?;
        world.tick = tick;
        let needs = bot.needs(world);
        let end = needs.rows.end.min(world.grid().height());
        let first_row = needs.rows.start.min(end);
        let pieces = needs.pieces.into();
        answer(MargraveNeeds { first_row, row_count: end - first_row, pieces, spare: [0; 3] });
        Ok(())
    })
}

/// Shows the bot whole rows of the map, from `first_row` on. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_rows(
    bot: *mut MargraveBot,
    first_row: u32,
    tiles: *const MargraveTile,
    count: usize,
    tile_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { world, shown, .. } = unsafe { raw::unique(bot, "bot") }?;
        let (width, height) = (world.grid().width() as usize, world.grid().height());
        let rows_left = height.saturating_sub(first_row) as usize;
        if !count.is_multiple_of(width) || count / width > rows_left {
            return Err(MargraveStatus::Size.because(format_args!(
                "{count} tiles from row {first_row} are not whole rows of a {width}x{height} map"
            )));
        }
        let tiles = unsafe { raw::array(tiles, count, tile_size, "tiles") }?;
        // Little changes between two looks, and nothing may change if a later tile is faulty.
        let first = first_row.min(height) as usize * width;
        let mut changes = Vec::new();
        for (offset, (tile, &before)) in tiles.zip(&shown.0[first..]).enumerate() {
            if tile.bits() != before {
                changes.push((first + offset, tile.bits(), tile.decode(world)?));
            }
        }
        for (index, bits, tile) in changes {
            shown.0[index] = bits;
            world.map.set(Pos::new((index % width) as i32, (index / width) as i32), tile);
        }
        Ok(())
    })
}

fn check_count(count: usize) -> Result<()> {
    if count <= MARGRAVE_MAX_PIECES {
        return Ok(());
    }
    let cause = format_args!("a list holds at most {MARGRAVE_MAX_PIECES} items, not {count}");
    Err(MargraveStatus::Size.because(cause))
}

pub(super) unsafe fn decode_all<R: Record, T>(
    (items, count, size): (*const R, usize, usize),
    world: &World,
    decode: impl Fn(R, &World) -> Result<T>,
) -> Result<Vec<T>> {
    check_count(count)?;
    let mut decoded = Vec::with_capacity(count);
    for item in unsafe { raw::array(items, count, size, "items") }? {
        decoded.push(decode(item, world)?);
    }
    Ok(decoded)
}

/// Replaces one of the world's lists, or nothing if an item is faulty.
pub(super) unsafe fn replace<R: Record, T>(
    bot: *mut MargraveBot,
    items: (*const R, usize, usize),
    decode: impl Fn(R, &World) -> Result<T>,
    list: impl FnOnce(&mut World) -> &mut Vec<T>,
) -> MargraveStatus {
    boundary(|| {
        let world = &mut unsafe { raw::unique(bot, "bot") }?.world;
        let decoded = unsafe { decode_all(items, world, decode) }?;
        *list(world) = decoded;
        Ok(())
    })
}

/// Shows the bot all of its team's buildings, sites and flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_buildings(
    bot: *mut MargraveBot,
    items: *const MargraveBuilding,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let items = (items, count, item_size);
    unsafe { replace(bot, items, MargraveBuilding::decode, |world| &mut world.buildings) }
}

/// Shows the bot all of its team's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_units(
    bot: *mut MargraveBot,
    items: *const MargraveUnit,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let items = (items, count, item_size);
    unsafe { replace(bot, items, MargraveUnit::decode, |world| &mut world.units) }
}

/// Shows the bot all known buildings of other teams.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_foreign_buildings(
    bot: *mut MargraveBot,
    items: *const MargraveForeignBuilding,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let (items, decode) = ((items, count, item_size), MargraveForeignBuilding::decode);
    unsafe { replace(bot, items, decode, |world| &mut world.foreign_buildings) }
}

/// Shows the bot all units of other teams that are in sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_foreign_units(
    bot: *mut MargraveBot,
    items: *const MargraveForeignUnit,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let items = (items, count, item_size);
    unsafe { replace(bot, items, MargraveForeignUnit::decode, |world| &mut world.foreign_units) }
}

/// Tells the bot which hostile teams are still alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_enemies(
    bot: *mut MargraveBot,
    teams: *const u8,
    count: usize,
) -> MargraveStatus {
    unsafe { replace_teams(bot, teams, count, |world| &mut world.enemies) }
}

/// Tells the bot which other teams of its side are still alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_allies(
    bot: *mut MargraveBot,
    teams: *const u8,
    count: usize,
) -> MargraveStatus {
    unsafe { replace_teams(bot, teams, count, |world| &mut world.allies) }
}

/// Tells the bot how many of its units have gone over to other teams so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_deserters(
    bot: *mut MargraveBot,
    count: u32,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(bot, "bot") }?.world.set_tally("deserters", count);
        Ok(())
    })
}

/// Tells the bot for how many more ticks the game drops its new sites. It orders none until that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_site_ban(
    bot: *mut MargraveBot,
    ticks: u32,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(bot, "bot") }?.world.set_tally("site_ban", ticks);
        Ok(())
    })
}

unsafe fn replace_teams(
    bot: *mut MargraveBot,
    teams: *const u8,
    count: usize,
    list: impl FnOnce(&mut World) -> &mut Vec<TeamId>,
) -> MargraveStatus {
    boundary(|| {
        let list = list(&mut unsafe { raw::unique(bot, "bot") }?.world);
        check_count(count)?;
        let teams = unsafe { raw::slice(teams, count, "teams") }?;
        list.clear();
        list.extend(teams.iter().copied().map(TeamId));
        Ok(())
    })
}
