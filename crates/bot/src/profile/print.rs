//! A profile as it is played.

use std::fmt::{self, Display, Formatter};

use context::ControllerSettings;
use context::settings::{Setting, Shape};
use toml::{Table, Value};

use super::Profile;

/// Every setting as it is played, with its meaning: TOML that needs no base.
impl Display for Profile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let modules: Vec<_> = self.rota.iter().map(|&at| self.recipes[at].name()).collect();
        writeln!(
            f,
            "# The modules take turns in this order. One that is named twice acts twice as often."
        )?;
        writeln!(f, "modules = {}", Value::from(modules))?;
        let controller = Value::try_from(&self.controller).ok();
        section(f, "controller", ControllerSettings::SHAPE, controller.as_ref())?;
        self.recipes
            .iter()
            .try_for_each(|it| section(f, &key(it.name()), it.shape(), it.played().as_ref()))
    }
}

fn section(f: &mut Formatter<'_>, title: &str, shape: Shape, table: Option<&Value>) -> fmt::Result {
    let Some(table) = table.and_then(Value::as_table) else { return Ok(()) };
    writeln!(f, "\n[{title}]")?;
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| shape.keys().iter().position(|key| key.name == *name));
    entries.sort_by_key(|(name, value)| is_nested(shape.of(name), value));
    for (name, value) in entries {
        let known = shape.keys().iter().find(|key| key.name == name);
        let meaning = known.map_or(String::new(), |key| format!(" #{}", key.meaning));
        match (shape.of(name), value.as_table().filter(|_| is_nested(shape.of(name), value))) {
            (shape, Some(tables)) => {
                for (kind, table) in tables {
                    section(
                        f,
                        &format!("{title}.{name}.{}", key(kind)),
                        shape.of(kind),
                        Some(table),
                    )?;
                }
            }
            _ => writeln!(f, "{} = {value}{meaning}", key(name))?,
        }
    }
    Ok(())
}

fn is_nested(shape: Shape, value: &Value) -> bool {
    matches!(shape, Shape::Tables(_))
        && value.as_table().is_some_and(|tables| !Table::is_empty(tables))
}

/// `name`, in quotes if it needs them.
fn key(name: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(name)
}
