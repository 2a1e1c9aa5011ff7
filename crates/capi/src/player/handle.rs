//! A bot's life: creation, saving, restoring and its report.

use std::collections::VecDeque;
use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use bot::{Bot, Profile};
use orders::{Order, Sharing};
use squads::Squads;
use world::{BuildingId, TeamId, World};

use super::saved;
use super::shown::Shown;
use crate::raw::{self, records};
use crate::shape::on_map;
use crate::status::{boundary, c_text, invalid};
use crate::{MargraveCatalogue, MargraveCommand, MargraveGrid, MargravePos, MargraveStatus};

/// A computer player for one team, with all that it has been shown.
#[derive(Debug)]
pub struct MargraveBot {
    pub(crate) bot: Bot,
    pub(crate) world: World,
    pub(crate) shown: Shown,
    pub(crate) squads: Squads,
    /// What the latest `margrave_bot_next_order` gave.
    pub(crate) order: Option<Order>,
    pub(crate) lent: Lent,
}

/// Results that the host reads in place.
#[derive(Debug, Default)]
pub(crate) struct Lent {
    pub(crate) tiles: Vec<MargravePos>,
    pub(crate) message: Vec<u8>,
    /// What the latest `margrave_bot_play` told each unit or building.
    pub(crate) commands: Vec<MargraveCommand>,
    /// The orders that it left to the game, and that the host has not taken.
    pub(crate) left_orders: VecDeque<Order>,
    save: Vec<u8>,
    status: CString,
}

impl MargraveBot {
    fn handle(bot: Bot, squads: Squads, shown: Shown, world: World) -> *mut Self {
        raw::into_handle(Self { bot, world, shown, squads, order: None, lent: Lent::default() })
    }
}

/// What a new bot is told.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBotSetup {
    /// The seed of its own random numbers.
    pub seed: u64,
    /// The shape of the map.
    pub grid: MargraveGrid,
    /// Where its team begins.
    pub start: MargravePos,
    /// The host's number for its team.
    pub team: u8,
    /// Zero.
    pub spare: [u8; 7],
}

records!(MargraveBotSetup: spare = 40);

/// Gives the TOML of a built-in profile: "margrave", "nicowar", "rush" or "idle", each of which may
/// have "@1" after it for the first release's, or "general", "general-easy", "general-normal" or
/// "general-hard", for a game with a treasury. The text
/// lasts for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_built_in_profile(
    name: *const c_char,
    toml: *mut *const c_char,
) -> MargraveStatus {
    static PROFILES: LazyLock<Vec<(&str, CString)>> = LazyLock::new(|| {
        let text = |&name| Some((name, c_text(Profile::built_in_toml(name)?)));
        Profile::BUILT_IN
            .iter()
            .chain(Profile::PINNED)
            .chain(Profile::GENERAL)
            .filter_map(text)
            .collect()
    });
    boundary(|| {
        let (name, out) = unsafe { (raw::text(name, "name")?, raw::out(toml, "toml")?) };
        let (_, toml) = PROFILES.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            let known = [Profile::BUILT_IN, Profile::GENERAL].concat().join(", ");
            MargraveStatus::Profile.because(format_args!("no profile `{name}`; there are {known}"))
        })?;
        out.write(toml.as_ptr());
        Ok(())
    })
}

/// Makes a bot that plays by `profile`, which is TOML, and has seen nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_new(
    profile: *const c_char,
    catalogue: *const MargraveCatalogue,
    setup: *const MargraveBotSetup,
    setup_size: usize,
    bot: *mut *mut MargraveBot,
) -> MargraveStatus {
    boundary(|| {
        let profile = unsafe { raw::text(profile, "profile") }?;
        let catalogue = &unsafe { raw::shared(catalogue, "catalogue") }?.0;
        let setup = unsafe { raw::record(setup, setup_size, "setup") }?;
        let out = unsafe { raw::out(bot, "bot") }?;
        let grid = setup.grid.decode()?;
        let start = on_map(grid, setup.start)?;
        catalogue.check().map_err(invalid)?;
        let bot = Profile::parse(profile)
            .and_then(|profile| Bot::new(&profile, catalogue, setup.seed))
            .map_err(|error| MargraveStatus::Profile.because(error))?;
        let world = World::new(catalogue.clone(), grid, TeamId(setup.team), start);
        out.write(MargraveBot::handle(bot, Squads::default(), Shown::undiscovered(&world), world));
        Ok(())
    })
}

/// Says whether a partner, such as a person, commands the team too (0 if not). With one, it touches
/// only what it ordered or was given, and never undoes an upgrade or repair. It may change at any
/// time, and is saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_share_team(
    bot: *mut MargraveBot,
    has_partner: u8,
) -> MargraveStatus {
    boundary(|| {
        let sharing = if has_partner == 0 { Sharing::Alone } else { Sharing::WithPartner };
        unsafe { raw::unique(bot, "bot") }?.bot.set_sharing(sharing);
        Ok(())
    })
}

/// Hands the building with this id to a bot that has a partner, from its next turn on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_give(bot: *mut MargraveBot, id: u32) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(bot, "bot") }?.bot.give(BuildingId(id));
        Ok(())
    })
}

/// Gives the bot's whole state: profile, catalogue, plans, squads and all that it has been shown.
/// The bytes last until its next save, and every later release restores them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_save(
    bot: *mut MargraveBot,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { bot, world, squads, lent, .. } = unsafe { raw::unique(bot, "bot") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        lent.save = saved::seal(world, squads, &bot.save());
        answer(&lent.save);
        Ok(())
    })
}

/// Makes a bot that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_restore(
    bytes: *const u8,
    count: usize,
    bot: *mut *mut MargraveBot,
) -> MargraveStatus {
    boundary(|| {
        let (bytes, out) = unsafe { (raw::slice(bytes, count, "bytes")?, raw::out(bot, "bot")?) };
        let (world, squads, bot) = saved::open(bytes)?;
        let bot = Bot::restore(bot).map_err(|error| MargraveStatus::Restore.because(error))?;
        out.write(MargraveBot::handle(bot, squads, Shown::nothing(&world), world));
        Ok(())
    })
}

/// Gives the bot's report on what it is doing, for people to read. The text lasts until its next
/// report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_status(
    bot: *mut MargraveBot,
    text: *mut *const c_char,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { bot, lent, .. } = unsafe { raw::unique(bot, "bot") }?;
        let out = unsafe { raw::out(text, "text") }?;
        lent.status = c_text(&bot.status());
        out.write(lent.status.as_ptr());
        Ok(())
    })
}

/// Frees a bot and all that it has lent, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_free(bot: *mut MargraveBot) {
    unsafe { raw::free(bot) }
}
