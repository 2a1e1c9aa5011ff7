//! What holds for all kinds of a game.

use world::{Blows, Builders};

use super::catalogue::MargraveCatalogue;
use crate::code::{decodes, unknown};
use crate::raw::{self, records};
use crate::status::{MargraveStatus, Result, boundary};

/// What becomes of a blow whose target steps away before it lands.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveBlows {
    /// That is not known.
    Unknown = 0,
    /// It hits all the same.
    Follow = 1,
    /// It lands on the tile, and so misses.
    CanBeDodged = 2,
}

impl MargraveBlows {
    fn decode(code: u8) -> Result<Option<Blows>> {
        match code {
            code if code == Self::Unknown as u8 => Ok(None),
            code if code == Self::Follow as u8 => Ok(Some(Blows::Follow)),
            code if code == Self::CanBeDodged as u8 => Ok(Some(Blows::CanBeDodged)),
            code => Err(unknown("rule for blows", code)),
        }
    }
}

/// Whether more builders finish a site sooner.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveBuilders {
    /// No: one works on it, until it is finished.
    One = 0,
    /// Yes: each adds as much.
    Many = 1,
    /// None is needed once it is begun.
    ToBegin = 2,
}
decodes!(MargraveBuilders as "rule for builders" => Builders { One, Many, ToBegin });

/// The rules of a game that belong to no one kind. A new catalogue has them all at zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRules {
    /// The population limit that no houses raise.
    pub most_population: u32,
    /// The share of a building's price that the repair of all its hit points costs, in percent.
    pub repair_percent: u32,
    /// Not zero if `most_population` holds.
    pub has_most_population: u8,
    /// Not zero if workers can repair buildings.
    pub has_repair: u8,
    /// A `MargraveBlows`.
    pub blows: u8,
    /// A `MargraveBuilders`.
    pub builders: u8,
}

records!(MargraveRules = 12);

/// Sets all of the game's general rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_set_rules(
    catalogue: *mut MargraveCatalogue,
    rules: *const MargraveRules,
    rules_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let catalogue = &mut unsafe { raw::unique(catalogue, "catalogue") }?.0;
        let rules = unsafe { raw::record(rules, rules_size, "rules") }?;
        (catalogue.blows, catalogue.builders) =
            (MargraveBlows::decode(rules.blows)?, MargraveBuilders::decode(rules.builders)?);
        catalogue.most_population =
            (rules.has_most_population != 0).then_some(rules.most_population);
        catalogue.repair_percent = (rules.has_repair != 0).then_some(rules.repair_percent);
        Ok(())
    })
}
