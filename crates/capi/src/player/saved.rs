//! The stored form of a bot: a signature, a version, the world in postcard, then the bot's own save.

use world::World;

use crate::MargraveStatus;
use crate::status::Result;

const SIGNATURE: &[u8] = b"margrave-c";
const VERSION: u8 = 1;

pub(super) fn join(world: &World, bot: &[u8]) -> Vec<u8> {
    let head = [SIGNATURE, &[VERSION]].concat();
    let mut bytes = postcard::to_extend(world, head).expect("a world has no unsized sequence");
    bytes.extend_from_slice(bot);
    bytes
}

pub(super) fn split(bytes: &[u8]) -> Result<(World, &[u8])> {
    let failure = |cause: String| MargraveStatus::Restore.because(cause);
    match bytes.strip_prefix(SIGNATURE) {
        Some([VERSION, rest @ ..]) => postcard::take_from_bytes(rest)
            .map_err(|error| failure(format!("the saved bot is damaged: {error}"))),
        Some([version, ..]) => {
            Err(failure(format!("the bot was saved in format {version}; this is {VERSION}")))
        }
        _ => Err(failure("these bytes are not a saved bot".into())),
    }
}
