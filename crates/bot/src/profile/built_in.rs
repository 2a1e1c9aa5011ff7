//! The profiles that come with the bot. A file with `@` in its name states its numbers, and keeps them.

pub(super) const LATEST: &[&str] =
    &["margrave", "nicowar", "rush", "idle", "easy", "normal", "hard"];
pub(super) const PINNED: &[&str] = &["margrave@1", "nicowar@1", "rush@1", "idle@1"];
pub(super) const FOR_TREASURIES: &[&str] =
    &["general", "general-easy", "general-normal", "general-hard"];
pub(super) const GENERAL: &str = include_str!("../../profiles/general.toml");

pub(super) fn toml(name: &str) -> Option<&'static str> {
    Some(match name {
        "margrave" => include_str!("../../profiles/margrave.toml"),
        "margrave@1" => include_str!("../../profiles/margrave@1.toml"),
        "nicowar" | "nicowar@1" => include_str!("../../profiles/nicowar@1.toml"),
        "rush" | "rush@1" => include_str!("../../profiles/rush@1.toml"),
        "idle" | "idle@1" => include_str!("../../profiles/idle@1.toml"),
        "easy" => include_str!("../../profiles/easy.toml"),
        "normal" => include_str!("../../profiles/normal.toml"),
        "hard" => include_str!("../../profiles/hard.toml"),
        "general" => GENERAL,
        "general-easy" => include_str!("../../profiles/general-easy.toml"),
        "general-normal" => include_str!("../../profiles/general-normal.toml"),
        "general-hard" => include_str!("../../profiles/general-hard.toml"),
        _ => return None,
    })
}
