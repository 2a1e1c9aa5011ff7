//! What an adapter for Globulation 2's engine needs beyond the bot itself.

mod command;
mod guard;
#[cfg(test)]
mod tests;

use crate::status::{boundary, invalid};
use crate::{MargraveBot, MargraveBuilding, MargraveCatalogue, MargraveStatus, raw};

/// The version of Globulation 2's formats that `margrave_glob2_encode_order` writes.
pub const MARGRAVE_GLOB2_VERSION: u32 = 83;

/// Makes the catalogue of Globulation 2, whose kinds have the engine's own short numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_glob2_catalogue(
    catalogue: *mut *mut MargraveCatalogue,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(catalogue, "catalogue") }?;
        out.write(raw::into_handle(MargraveCatalogue(glob2::catalogue())));
        Ok(())
    })
}

/// Turns the bot's latest order into a message for the engine's `Order::getOrder`, or refuses it if it
/// would abort the game or is not open to a human player. The bytes last until the next such call.
///
/// The bot's view may be stale, so `target` is what the team has in the order's slot (`id` modulo
/// 1,024) at this moment, or null if that is empty. Orders without an `id` ignore it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_glob2_encode_order(
    bot: *mut MargraveBot,
    target: *const MargraveBuilding,
    target_size: usize,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { bot, world, order, lent, .. } = unsafe { raw::unique(bot, "bot") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        let order = order.as_ref().ok_or_else(|| invalid("the bot has no order to encode"))?;
        let target = if target.is_null() {
            None
        } else {
            Some(unsafe { raw::record(target, target_size, "target") }?.decode(world)?)
        };
        let command = guard::spare_partner(order, bot.sharing(), target.as_ref())
            .and_then(|()| guard::admit(order, world, target.as_ref()))
            .map_err(|refusal| MargraveStatus::Refused.because(refusal))?;
        lent.message = command.message();
        answer(&lent.message);
        Ok(())
    })
}
