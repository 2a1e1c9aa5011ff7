//! `based_on`: a profile states only where it differs from a built-in one.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{built_in, error::ProfileError};

/// The table in `text`, with all that it inherits.
pub(super) fn with_base(text: &str) -> Result<Spanned<DeTable<'_>>, ProfileError> {
    let mut root = DeTable::parse(text).map_err(|error| ProfileError::from_toml(text, &error))?;
    if let Some(base) = root.get_ref().get("based_on")
        && let Some(name) = base.get_ref().as_str()
    {
        let known = [built_in::PINNED, built_in::LATEST].concat();
        let refusal = || ProfileError::unknown(text, base.span(), "profile", name, &known);
        let base = with_base(built_in::toml(name).ok_or_else(refusal)?)?;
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
