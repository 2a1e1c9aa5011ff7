//! What it means to open whole: all that was stored is there again, but for what the changelog retires.

use bot::Profile;
use ciborium::{Value, cbor};

pub(crate) fn body(bytes: &[u8]) -> Value {
    let format = envelope::Format::new(b"margrave bot\n", u8::MAX);
    let opened = format.with_first(envelope::FirstFrame::Bare).open(bytes).unwrap();
    ciborium::from_reader(opened.body).unwrap()
}

pub(crate) fn field<'a>(map: &'a Value, name: &str) -> Option<&'a Value> {
    map.as_map()?.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}

/// Whether the changelog names `key` in its row for `table`.
fn is_retired(table: &str, key: &str) -> bool {
    let mut rows = include_str!("../../../../CHANGELOG.md").lines();
    rows.any(|row| row.starts_with(&format!("| `{table}` |")) && row.contains(&format!("`{key}`")))
}

fn successor(name: &str) -> &str {
    match name {
        "swarms" => "births",
        "exploration" => "scouting",
        "ShowFood" => "Show",
        "HideFood" => "Hide",
        other => other,
    }
}

/// Asserts that all of `old` stands in `new`, which may have more.
fn assert_kept(old: &Value, new: &Value, table: &str) {
    match (old, new) {
        // It was not set, and now has a default.
        (Value::Null, _) => {}
        // A distance field is stored again in its second form.
        _ if let Some((old, new)) = field(old, "V1").zip(field(new, "V2")) => {
            assert_kept(old, new, table);
        }
        (Value::Map(old), Value::Map(new)) => {
            for (key, value) in old {
                let name = key.as_text().unwrap_or("?");
                let is_it =
                    |other: &Value| other == key || other.as_text() == Some(successor(name));
                match new.iter().find(|(other, _)| is_it(other)) {
                    Some((_, kept)) => assert_kept(value, kept, table),
                    None => assert!(is_retired(table, name), "{table} has lost {name}"),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{table}: {old:?}");
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, table));
        }
        (Value::Integer(_), Value::Map(_)) if table == "swarms" => {
            assert_eq!(new, &cbor!({ "least" => old, "most" => old }).unwrap());
        }
        _ => assert_eq!(old, new, "{table}"),
    }
}

fn assert_module_kept(old: &Value, new: &Value, opening: Option<&Value>) {
    let (name, state) = match (field(old, "name"), &old.as_map().unwrap()[0]) {
        (Some(name), _) => (name.as_text().unwrap(), field(old, "state").unwrap()),
        (None, (name, state)) => (name.as_text().unwrap(), state),
    };
    assert_eq!(field(new, "name").unwrap().as_text(), Some(successor(name)));
    let kept = field(new, "state").unwrap();
    if name == "exploration" {
        let [flags, errands] =
            [(state, "flags"), (kept, "errands")].map(|(it, key)| field(it, key).unwrap());
        let flags = flags.as_array().unwrap().iter().map(|it| &it.as_array().unwrap()[0]);
        assert!(flags.eq(errands.as_array().unwrap().iter().map(|it| field(it, "flag").unwrap())));
        return assert_kept(
            field(state, "settings").unwrap(),
            field(kept, "settings").unwrap(),
            name,
        );
    }
    assert_kept(state, kept, name);
    if let Some(opening) = opening.filter(|_| name == "births") {
        assert_opening_kept(opening, field(kept, "settings").unwrap());
    }
}

fn assert_opening_kept(opening: &Value, births: &Value) {
    for (old, new) in [("enemy_tiles", "tiles"), ("until_units", "units"), ("until_tick", "ticks")]
    {
        let kept = field(births, &format!("opening_{new}"));
        assert!(field(opening, old).is_none_or(|it| Some(it) == kept), "{old}");
    }
}

pub(crate) fn assert_bot_kept(stored: &[u8], saved_again: &[u8]) {
    let [old, new] = [stored, saved_again].map(body);
    assert_eq!(field(&old, "resource_names"), field(&new, "resource_names"));
    let [old, new] = [&old, &new].map(|bot| field(bot, "controller").unwrap());
    let [modules, kept] = [old, new].map(|it| field(it, "modules").unwrap().as_array().unwrap());
    assert_eq!(modules.len(), kept.len());
    modules
        .iter()
        .zip(kept)
        .for_each(|(it, kept)| assert_module_kept(it, kept, field(old, "opening")));

    let mut rest = old.as_map().unwrap().clone();
    rest.retain(|(key, _)| key.as_text() != Some("modules"));
    // `upgrade` books its crews, and requests none.
    let upgrade = kept.iter().position(|it| field(it, "name") == Some(&"upgrade".into()));
    let (_, workforce) =
        rest.iter_mut().find(|(key, _)| key.as_text() == Some("workforce")).unwrap();
    let requests = workforce.as_map_mut().unwrap()[0].1.as_array_mut().unwrap();
    requests.retain(|it| {
        Some(&it.as_array().unwrap()[0]) != upgrade.map(|at| (at as u64).into()).as_ref()
    });
    assert_kept(&Value::Map(rest), new, "controller");
}

/// Asserts that the listed modules of the profile in `text` are played by `profile` as they are stated.
pub(crate) fn assert_profile_kept(text: &str, profile: &Profile) {
    let read = |text: &str| Value::serialized(&text.parse::<toml::Table>().unwrap()).unwrap();
    let (stated, played) = (read(text), read(&profile.to_string()));
    for (name, section) in stated.as_map().unwrap().iter().filter(|(_, it)| it.is_map()) {
        let name = name.as_text().unwrap();
        let Some(kept) = field(&played, successor(name)) else {
            let listed = field(&stated, "modules").unwrap().as_array().unwrap();
            assert!(!listed.contains(&name.into()), "{name} is not played");
            continue;
        };
        assert_kept(section, kept, name);
        if let Some(opening) = field(section, "opening").filter(|_| name == "controller") {
            assert_opening_kept(opening, field(&played, "births").unwrap());
        }
    }
}
