//! What the team can spend, and what lies about to be gathered.

use world::{Deposit, World};

use super::catalogue::{MARGRAVE_MAX_RESOURCES, stock};
use super::handle::MargraveBot;
use super::kinds::resource_kind;
use super::observe::replace;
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
}

/// A heap of a resource that blocks its tile until it has been carried away.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveDeposit {
    /// Where it lies.
    pub pos: MargravePos,
    /// How much is left.
    pub amount: u32,
    /// Its kind of resource in the catalogue.
    pub resource: u8,
    /// Zero.
    pub spare: [u8; 3],
}

records!(MargraveTreasury: spare = 40, MargraveDeposit: spare = 16);

impl MargraveDeposit {
    fn decode(self, world: &World) -> Result<Deposit> {
        let pos = on_map(world.grid(), self.pos)?;
        Ok(Deposit::new(pos, resource_kind(world, self.resource)?, self.amount))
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
        world.treasury = stock(shown.funds);
        world.population_limit =
            (shown.has_population_limit != 0).then_some(shown.population_limit);
        Ok(())
    })
}

/// Shows the bot all known deposits that have not run out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_deposits(
    bot: *mut MargraveBot,
    items: *const MargraveDeposit,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let items = (items, count, item_size);
    unsafe { replace(bot, items, MargraveDeposit::decode, |world| &mut world.deposits) }
}
