//! Brings the bodies of earlier formats up to date. A retired setting needs nothing here, since its
//! table passes over it.

use ciborium::{Value, cbor};

use super::{cbor, error::RestoreError};
use crate::profile::OPENING_KEYS;

/// The body of today's format for a `body` of an earlier `version`.
pub(super) fn migrate(body: &[u8], version: u8) -> Result<Vec<u8>, RestoreError> {
    let mut bot: Value = cbor::decode(body)?;
    let migrated = field(&mut bot, "controller").and_then(|it| controller(it, version));
    migrated.ok_or_else(|| RestoreError::Damaged("its structure is broken".into()))?;
    Ok(cbor::encode(&bot))
}

fn controller(controller: &mut Value, version: u8) -> Option<()> {
    let mut opening = field(controller, "opening").map_or(Value::Null, |it| it.clone());
    let mut upgrade = None;
    for (index, module) in field(controller, "modules")?.as_array_mut()?.iter_mut().enumerate() {
        let (name, mut state) = match version {
            1 => module.as_map()?.first()?.clone(),
            _ => (field(module, "name")?.clone(), field(module, "state")?.clone()),
        };
        let module_version = field(module, "version").map_or(1.into(), |it| it.clone());
        let name = match name.as_text()? {
            "swarms" => swarms(&mut state).and(births(&mut state, &mut opening))?,
            "births" => births(&mut state, &mut opening)?,
            "exploration" => exploration(&mut state)?,
            other => other,
        };
        upgrade = upgrade.or((name == "upgrade").then(|| Value::from(index as u64)));
        *module = cbor!({ "name" => name, "version" => module_version, "state" => state }).ok()?;
    }
    // It files no request, so this one would hold workers for good.
    let requests = field(field(controller, "workforce")?, "requests")?.as_array_mut()?;
    requests.retain(|request| request.as_array().and_then(|it| it.first()) != upgrade.as_ref());
    Some(())
}

fn swarms(state: &mut Value) -> Option<()> {
    let workers = field(field(state, "settings")?, "workers")?;
    *workers = cbor!({ "least" => workers, "most" => workers }).ok()?;
    Some(())
}

/// The opening was the controller's.
fn births(state: &mut Value, opening: &mut Value) -> Option<&'static str> {
    let settings = field(state, "settings")?.as_map_mut()?;
    for (old, new) in OPENING_KEYS {
        settings.push((new.into(), field(opening, old).map_or(0.into(), |it| it.clone())));
    }
    Some("births")
}

/// Each region becomes an errand to its middle.
fn exploration(state: &mut Value) -> Option<&'static str> {
    let flags: Vec<(Value, crate::world::Rect)> = field(state, "flags")?.deserialized().ok()?;
    let errands = flags
        .iter()
        .map(|(flag, region)| cbor!({ "flag" => flag, "goal" => region.centre(), "sent" => 0 }));
    let errands = errands.collect::<Result<Vec<_>, _>>().ok()?;
    field(state, "settings")?.as_map_mut()?.push(("until".into(), "all-seen".into()));
    state.as_map_mut()?.push(("errands".into(), errands.into()));
    Some("scouting")
}

fn field<'a>(map: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let mut entries = map.as_map_mut()?.iter_mut();
    entries.find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}
