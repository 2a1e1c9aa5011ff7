//! Moves what profiles of earlier releases state to where it stands today. A retired setting needs
//! nothing here, since its table passes over it.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::base::{listed, table_at};

/// The keys of `controller.opening`, and what `births` calls them.
pub(crate) const OPENING_KEYS: [(&str, &str); 3] = [
    ("enemy_tiles", "opening_tiles"),
    ("until_units", "opening_units"),
    ("until_tick", "opening_ticks"),
];

pub(super) fn migrate(root: &mut DeTable) {
    if root.get("based_on").and_then(|it| it.get_ref().as_str()) == Some("general") {
        general(root);
    }
    if let Some(swarms) = rename(root, "swarms", "births")
        && let Some((key, workers)) = swarms.remove_entry("workers")
    {
        let range =
            ["least", "most"].map(|end| (Spanned::new(key.span(), end.into()), workers.clone()));
        swarms
            .insert(key, Spanned::new(workers.span(), DeValue::Table(range.into_iter().collect())));
    }
    if let Some(exploration) = rename(root, "exploration", "scouting") {
        let until = Spanned::new(0..0, DeValue::String("all-seen".into()));
        exploration.insert(Spanned::new(0..0, "until".into()), until);
    }
    let opening = root.get("controller").and_then(|it| it.get_ref().get("opening")).cloned();
    for (old, new) in OPENING_KEYS {
        if let Some(value) = opening.as_ref().and_then(|it| it.get_ref().get(old))
            && let Some(births) = table_at(root, "births", value.span())
        {
            births.entry(Spanned::new(value.span(), new.into())).or_insert(value.clone());
        }
    }
}

/// `general` led its troops by `campaign` and `guard`, and `construction` did its own planning.
fn general(root: &mut DeTable) {
    let mut lists = |name| listed(root, "modules").any(|it| it.get_ref().as_str() == Some(name));
    let is_earlier = lists("construction") && !["planning", "army", "watch"].into_iter().any(lists);
    if let Some(DeValue::Array(modules)) =
        root.get_mut("modules").map(Spanned::get_mut).filter(|_| is_earlier)
    {
        modules.push(Spanned::new(0..0, DeValue::String("planning".into())));
    }
    rename(root, "campaign", "army");
    rename(root, "guard", "watch");
}

/// Gives a module its `new` name, and returns its section unless the profile has one of that name too.
fn rename<'a, 'b>(
    root: &'a mut DeTable<'b>,
    old: &str,
    new: &'static str,
) -> Option<&'a mut DeTable<'b>> {
    for list in ["modules", "without"] {
        for name in listed(root, list).filter(|name| name.get_ref().as_str() == Some(old)) {
            *name.get_mut() = DeValue::String(new.into());
        }
    }
    let section = root.remove(old).filter(|_| !root.contains_key(new))?;
    let span = section.span();
    root.insert(Spanned::new(span.clone(), new.into()), section);
    table_at(root, new, span)
}
