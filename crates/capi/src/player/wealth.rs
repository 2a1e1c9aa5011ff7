//! What the team can spend, and what lies about to be gathered.

use world::{Deposit, World};

use super::catalogue::{MARGRAVE_MAX_RESOURCES, stock};
use super::handle::MargraveBot;
use super::kinds::resource_kind;
use super::observe::decode_all;
use crate::raw::{self, records};
use crate::shape::{MargravePos, on_map};
use crate::status::{MargraveStatus, Result, boundary};

/// What the team can afford.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveTreasury {
    /// What it can spend now, by resource: all that it has, less the price of whatever it has begun.
    pub funds: [u16; MARGRAVE_MAX_RESOURCES],
    /// The most population that it may have now, units in training included.
    pub population_limit: u32,
    /// Not zero if `population_limit` holds.
    pub has_population_limit: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// Added to `funds`, for amounts above 65,535.
    pub wide_funds: [u32; MARGRAVE_MAX_RESOURCES],
}

/// A tree, heap or mine, which blocks its tiles until it has been carried away.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveDeposit {
    /// Its top left tile.
    pub pos: MargravePos,
    /// How much is left.
    pub amount: u32,
    /// Its kind of resource in the catalogue.
    pub resource: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// The columns that it covers; 0 counts as 1.
    pub width: u8,
    /// The rows that it covers; 0 counts as 1.
    pub height: u8,
    /// How many workers can gather from it at once.
    pub room: u8,
    /// Not zero if `room` holds. Otherwise all can that fit round it.
    pub has_room: u8,
}

records!(MargraveTreasury: spare = 40, MargraveDeposit: spare = 16);

impl MargraveDeposit {
    fn decode(self, world: &World) -> Result<Deposit> {
        let pos = on_map(world.grid(), self.pos)?;
        let deposit = Deposit::new(pos, resource_kind(world, self.resource)?, self.amount);
        let deposit = deposit.sized(self.width, self.height);
        Ok(if self.has_room == 0 { deposit } else { deposit.with_room(self.room) })
    }
}

/// Shows the bot its team's funds and population limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_treasury(
    bot: *mut MargraveBot,
    treasury: *const MargraveTreasury,
    treasury_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let world = &mut unsafe { raw::unique(bot, "bot") }?.world;
        let shown = unsafe { raw::record(treasury, treasury_size, "treasury") }?;
        world.treasury = stock(shown.funds).plus(&stock(shown.wide_funds));
        world.population_limit =
            (shown.has_population_limit != 0).then_some(shown.population_limit);
        Ok(())
    })
}

/// Shows the bot all known deposits that have not run out, but for those that were set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_deposits(
    bot: *mut MargraveBot,
    items: *const MargraveDeposit,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let world = &mut unsafe { raw::unique(bot, "bot") }?.world;
        let shown =
            unsafe { decode_all((items, count, item_size), world, MargraveDeposit::decode) }?;
        world.drop_pushed_deposits();
        world.deposits.extend(shown);
        Ok(())
    })
}

/// Shows the bot deposits once, such as the trees of a forest, and leaves the others as they are. Set
/// one again when its amount has changed enough to matter; at 0 it is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_set_deposits(
    bot: *mut MargraveBot,
    items: *const MargraveDeposit,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let world = &mut unsafe { raw::unique(bot, "bot") }?.world;
        let mut shown =
            unsafe { decode_all((items, count, item_size), world, MargraveDeposit::decode) }?;
        // In the world's own order, a whole forest goes in without moving what is there.
        shown.sort_by_key(|deposit| (deposit.pos.y, deposit.pos.x));
        for deposit in shown {
            world.set_deposit(deposit);
        }
        Ok(())
    })
}
