//! What a session changes in a game so that it can take part, and how that is undone in a save.

use std::collections::BTreeMap;

use crate::Save;

/// The server's settings, and the values that a session needs.
pub(super) const NEEDED: [(&str, &str); 10] = [
    // The server waits for those who are connected, however long, and for nobody else.
    ("timeout", "0"),
    ("first_timeout", "-1"),
    ("turnblock", "disabled"),
    ("minplayers", "0"),
    // A save is whole when it is announced, and there are no others.
    ("threaded_save", "disabled"),
    ("compresstype", "PLAIN"),
    ("autosaves", "\"\""),
    // Any number of clients may take players, who stay AI or human.
    ("maxconnectionsperhost", "0"),
    ("allowtake", "\"HAhadb\""),
    ("autotoggle", "disabled"),
];

/// The keys of a player that say who is connected.
const USER_KEYS: [&str; 4] =
    ["username", "unassigned_user", "ranked_username", "unassigned_ranked"];

/// What a game was like before a session.
#[derive(Debug)]
pub(super) struct Before {
    settings: BTreeMap<&'static str, String>,
    /// Lines, by their section's heading and their key.
    users: BTreeMap<(Vec<u8>, &'static str), Vec<u8>>,
}

impl Before {
    pub(super) fn new(save: &Save) -> Self {
        let is_plain = |value: &&String| {
            value.chars().all(|letter| letter.is_ascii_alphanumeric() || "|-".contains(letter))
        };
        let value = |name| save.settings.get(name).filter(is_plain).cloned();
        let users = lines(&save.bytes)
            .filter_map(|(section, line)| Some(((section.into(), user_key(line)?), line.into())));
        Self {
            settings: NEEDED.iter().filter_map(|&(name, _)| Some((name, value(name)?))).collect(),
            users: users.collect(),
        }
    }

    /// A `save` that the server wrote, with the settings and users as they were.
    pub(super) fn restore(&self, save: &[u8]) -> Vec<u8> {
        let (mut copy, mut dropped) = (Vec::with_capacity(save.len()), 0);
        for (section, line) in lines(save) {
            let setting = str::from_utf8(line).ok().filter(|_| section == b"[settings]");
            let count = setting.and_then(|line| line.strip_prefix("set_count=")?.parse().ok());
            if let Some((name, value, rest)) = setting.and_then(needed_row) {
                // A setting that had no row was at its default.
                let Some(old) = self.settings.get(name) else {
                    dropped += 1;
                    continue;
                };
                let mark = if value.starts_with('"') { "\"" } else { "" };
                copy.extend(format!("\"{name}\",{mark}{old}{mark}{rest}").bytes());
            } else if let Some(count) = count {
                copy.extend(format!("set_count={}", usize::saturating_sub(count, dropped)).bytes());
            } else {
                let old = user_key(line).and_then(|key| self.users.get(&(section.into(), key)));
                copy.extend(old.map_or(line, Vec::as_slice));
            }
            copy.push(b'\n');
        }
        copy
    }
}

/// Each line without its end, after the heading of its section.
fn lines(save: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    save.split_inclusive(|&byte| byte == b'\n').scan(&[][..], |section, line| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.starts_with(b"[") {
            *section = line;
        }
        Some((*section, line))
    })
}

fn user_key(line: &[u8]) -> Option<&'static str> {
    let starts =
        |key: &&str| line.strip_prefix(key.as_bytes()).is_some_and(|rest| rest.starts_with(b"="));
    USER_KEYS.into_iter().find(starts)
}

/// The name, value and further cells of a row of the settings, if it is one of [`NEEDED`].
fn needed_row(line: &str) -> Option<(&str, &str, &str)> {
    let (name, cells) = line.strip_prefix('"')?.split_once("\",")?;
    let (value, rest) = cells.split_at(cells.find(',').unwrap_or(cells.len()));
    NEEDED.iter().any(|needed| needed.0 == name).then_some((name, value, rest))
}
