//! Playing through squads, which turn orders into commands for single units.

use squads::Command;
use world::{Action, Pos};

use super::activity::MargraveDeed;
use super::handle::MargraveBot;
use super::order::MargraveOrder;
use crate::raw::{self, records};
use crate::shape::MargravePos;
use crate::status::{Failure, MargraveStatus, boundary, invalid};

/// Squads number their flags and planned sites from here on. The game's buildings must stay below.
pub const MARGRAVE_FIRST_PLAN_ID: u32 = 0xff00_0000;

/// What a unit or building that is not busy should begin now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveCommand {
    /// The host's number for the unit or building.
    pub id: u32,
    /// The tile that the deed names.
    pub pos: MargravePos,
    /// A `MargraveDeed`.
    pub deed: u8,
    /// The kind to build or train, or the research.
    pub kind: u8,
    /// Not zero if `id` is a building's.
    pub is_building: u8,
    /// Zero.
    pub spare: [u8; 1],
}

records!(MargraveCommand: spare = 16);

impl MargraveCommand {
    fn encode(id: u32, action: Action) -> Self {
        let (deed, pos, kind) = match action {
            Action::Move(pos) => (MargraveDeed::Move, pos, 0),
            Action::Attack(pos) => (MargraveDeed::Attack, pos, 0),
            Action::Gather(pos) => (MargraveDeed::Gather, pos, 0),
            Action::BringBack(pos) => (MargraveDeed::BringBack, pos, 0),
            Action::Build { kind, pos } => (MargraveDeed::Build, pos, kind.0),
            Action::Train { kind, exit } => (MargraveDeed::Train, exit, kind.0),
            Action::Research(research) => (MargraveDeed::Research, Pos::default(), research.0),
            Action::Repair(pos) => (MargraveDeed::Repair, pos, 0),
            _ => (MargraveDeed::Wait, Pos::default(), 0),
        };
        Self { id, pos: pos.into(), deed: deed as u8, kind, ..Self::default() }
    }
}

impl From<squads::Error> for Failure {
    fn from(error: squads::Error) -> Self {
        match error {
            squads::Error::NoRoomForFlags | squads::Error::TooManyPlans => {
                MargraveStatus::Size.because(error)
            }
            _ => invalid(error),
        }
    }
}

/// Plays one tick through squads, and says how many commands there are. Call it once a tick in place
/// of `margrave_bot_begin_tick` and `margrave_bot_next_order`, after showing all that has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_play(
    bot: *mut MargraveBot,
    tick: u32,
    command_count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { bot, world, squads, lent, .. } = unsafe { raw::unique(bot, "bot") }?;
        let out = unsafe { raw::out(command_count, "command_count") }?;
        let before = std::mem::replace(&mut world.tick, tick);
        let commands = squads.play(bot, world).inspect_err(|_| world.tick = before)?;
        lent.commands.clear();
        lent.left_orders.clear();
        for command in commands {
            match command {
                Command::Unit(id, action) => {
                    lent.commands.push(MargraveCommand::encode(id.0, action));
                }
                Command::Building(id, action) => lent.commands.push(MargraveCommand {
                    is_building: 1,
                    ..MargraveCommand::encode(id.0, action)
                }),
                Command::Other(order) => lent.left_orders.push_back(order),
                _ => {}
            }
        }
        out.write(lent.commands.len());
        Ok(())
    })
}

/// Gives one command of the latest `margrave_bot_play`, counted from 0. A save does not hold them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_command(
    bot: *const MargraveBot,
    index: usize,
    command: *mut MargraveCommand,
    command_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let commands = &unsafe { raw::shared(bot, "bot") }?.lent.commands;
        let answer = unsafe { raw::record_out(command, command_size, "command") }?;
        let &command = commands.get(index).ok_or_else(|| {
            invalid(format_args!("there is no command {index} among {}", commands.len()))
        })?;
        answer(command);
        Ok(())
    })
}

/// Takes the next order that the latest `margrave_bot_play` left to the game, such as an upgrade.
/// After the last, the action is `MARGRAVE_ACTION_NONE`. A game may ignore them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_left_order(
    bot: *mut MargraveBot,
    order: *mut MargraveOrder,
    order_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let lent = &mut unsafe { raw::unique(bot, "bot") }?.lent;
        let answer = unsafe { raw::record_out(order, order_size, "order") }?;
        let next = lent.left_orders.pop_front();
        answer(next.map(|next| MargraveOrder::encode(&next, &mut lent.tiles)).unwrap_or_default());
        Ok(())
    })
}

/// Gives the squads an order of the host's own, for the next `margrave_bot_play`: to build, train,
/// research, remove, set staff or precedence, or raise, move or set a flag. With the profile "idle"
/// they get no others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_obey(
    bot: *mut MargraveBot,
    order: *const MargraveOrder,
    order_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { world, squads, .. } = unsafe { raw::unique(bot, "bot") }?;
        squads.obey(unsafe { raw::record(order, order_size, "order") }?.decode(world)?)?;
        Ok(())
    })
}
