mod error;

pub use error::ProfileError;
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

use crate::modules::Sections;

/// Which modules a bot runs, and their settings.
#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) sections: Sections,
    /// Kept so that a name that the game does not know can be traced to its line.
    pub(crate) text: String,
}

impl Profile {
    /// The names of the built-in profiles, the default first.
    pub const BUILT_IN: &[&str] = &["margrave", "nicowar", "rush", "idle"];

    /// The longest text that [`parse`](Self::parse) reads, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A built-in profile as commented TOML.
    pub fn built_in_toml(name: &str) -> Option<&'static str> {
        match name {
            "margrave" => Some(include_str!("../../profiles/margrave.toml")),
            "nicowar" => Some(include_str!("../../profiles/nicowar.toml")),
            "rush" => Some(include_str!("../../profiles/rush.toml")),
            "idle" => Some(include_str!("../../profiles/idle.toml")),
            _ => None,
        }
    }

    /// Reads a profile from TOML. With `based_on = "NAME"` it need only state where it differs from
    /// that built-in profile.
    ///
    /// # Errors
    /// For bad TOML, an unknown key or module, a number out of range, or a listed module that has no
    /// section.
    pub fn parse(text: &str) -> Result<Self, ProfileError> {
        if text.len() > Self::MAX_BYTES {
            let message = format!("a profile may have at most {} bytes", Self::MAX_BYTES);
            return Err(ProfileError::new(text, None, message));
        }
        let sections = Sections::deserialize(Deserializer::from(with_base(text)?))
            .map_err(|error| ProfileError::from_toml(text, &error))?;
        for listed in &sections.modules {
            if let Some(name) = sections.missing(*listed.get_ref()) {
                let message =
                    format!("the module `{name}` is listed, but there is no [{name}] section");
                return Err(ProfileError::new(text, Some(listed.span()), message));
            }
        }
        Ok(Self { sections, text: text.to_owned() })
    }
}

fn with_base(text: &str) -> Result<Spanned<DeTable<'_>>, ProfileError> {
    let mut root = DeTable::parse(text).map_err(|error| ProfileError::from_toml(text, &error))?;
    if let Some(base) = root.get_ref().get("based_on")
        && let Some(name) = base.get_ref().as_str()
    {
        let refusal = || {
            ProfileError::new(
                text,
                Some(base.span()),
                error::unknown("profile", name, Profile::BUILT_IN),
            )
        };
        let base = with_base(Profile::built_in_toml(name).ok_or_else(refusal)?)?;
        fill_in(root.get_mut(), base.into_inner());
    }
    Ok(root)
}

/// Adds what `table` leaves out, at every depth. Its own keys keep their places in the text.
fn fill_in<'a>(table: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, inherited) in base {
        let Some(own) = table.get_mut(&key) else {
            table.insert(key, inherited);
            continue;
        };
        if let (DeValue::Table(own), DeValue::Table(inherited)) =
            (own.get_mut(), inherited.into_inner())
        {
            fill_in(own, inherited);
        }
    }
}
