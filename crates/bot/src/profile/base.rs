//! `based_on` and `without`: a profile states only where it differs from a built-in one.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{built_in, error::ProfileError};

/// Adds all that `root`, which is read from `text`, inherits.
pub(super) fn inherit(text: &str, root: &mut DeTable) -> Result<(), ProfileError> {
    if let Some(base) = root.get("based_on")
        && let Some(name) = base.get_ref().as_str()
    {
        let known = [built_in::PINNED, built_in::LATEST, built_in::FOR_TREASURIES].concat();
        let refusal = || ProfileError::unknown(text, base.span(), "profile", name, &known);
        let text = built_in::toml(name).ok_or_else(refusal)?;
        let mut base = DeTable::parse(text).map_err(|it| ProfileError::from_toml(text, &it))?;
        inherit(text, base.get_mut())?;
        base.get_mut().remove("without");
        fill_in(root, base.into_inner());
    }
    for unwanted in listed(root, "without").map(|name| name.clone()).collect::<Vec<_>>() {
        let Some(name) = unwanted.get_ref().as_str() else { continue };
        leave_out(root, name).map_err(|modules| {
            let listed = modules.join("`, `");
            let message = format!("`{name}` is not among this profile's modules: `{listed}`");
            ProfileError::new(text, Some(unwanted.span()), message)
        })?;
    }
    Ok(())
}

/// Adds what `table` leaves out, at every depth. Its own keys keep their places in the text.
fn fill_in<'a>(table: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, inherited) in base {
        match (table.get_mut(&key).map(Spanned::get_mut), inherited.get_ref()) {
            (None, _) => _ = table.insert(key, inherited),
            (Some(DeValue::Table(own)), DeValue::Table(inherited)) => {
                fill_in(own, inherited.clone());
            }
            _ => {}
        }
    }
}

/// Takes `name` off the list of modules, or else gives the names that are on it.
fn leave_out(root: &mut DeTable, name: &str) -> Result<(), Vec<String>> {
    let Some(DeValue::Array(modules)) = root.get_mut("modules").map(Spanned::get_mut) else {
        return Ok(());
    };
    let is_other = |module: &&Spanned<DeValue>| module.get_ref().as_str() != Some(name);
    if modules.iter().all(|module| is_other(&module)) {
        let names = modules.iter().filter_map(|it| it.get_ref().as_str().map(String::from));
        return Err(names.collect::<std::collections::BTreeSet<_>>().into_iter().collect());
    }
    *modules = modules.iter().filter(is_other).cloned().collect();
    Ok(())
}

/// The items of the list called `key`.
pub(super) fn listed<'a, 'b>(
    root: &'a mut DeTable<'b>,
    key: &str,
) -> impl Iterator<Item = &'a mut Spanned<DeValue<'b>>> {
    match root.get_mut(key).map(Spanned::get_mut) {
        Some(DeValue::Array(items)) => items.iter_mut(),
        _ => [].iter_mut(),
    }
}

/// The table called `key`, which is added at `span` if there is no such key.
pub(super) fn table_at<'a, 'b>(
    root: &'a mut DeTable<'b>,
    key: &str,
    span: Range<usize>,
) -> Option<&'a mut DeTable<'b>> {
    let empty = Spanned::new(span.clone(), DeValue::Table(DeTable::new()));
    match root.entry(Spanned::new(span, key.to_owned().into())).or_insert(empty).get_mut() {
        DeValue::Table(table) => Some(table),
        _ => None,
    }
}
