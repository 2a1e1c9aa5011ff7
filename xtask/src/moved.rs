//! Types that moved to a lower crate, and are still exported where they were. cargo-semver-checks
//! sees one crate at a time and takes them for gone, so they are compared in their new home.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// A library, and a name at its root.
type Place = (&'static str, &'static str);

/// Where each type was, and where it is defined today.
const MOVED: [(Place, Place); 2] = [
    (("gradients", "Corners"), ("grid", "Corners")),
    (("gradients", "Terrain"), ("grid", "TileCosts")),
];

/// Rustdoc's JSON of one library.
#[derive(Clone)]
pub(crate) struct Api(pub(crate) Value);

impl Api {
    /// Splits an earlier API into what today's libraries owe, each with that library's name.
    pub(crate) fn divide(mut self, library: &str, today: &Self) -> Result<Vec<(String, Self)>> {
        let mut parts = Vec::new();
        for ((_, name), (home, new_name)) in MOVED.into_iter().filter(|(was, _)| was.0 == library) {
            let Some(export) = self.export(name) else { continue };
            if self.defines(&export) {
                ensure!(today.export(name).is_some(), "{library} no longer exports {name}");
                parts.push((home.into(), self.only(&export, (home, new_name))));
                let exports = self.root()["inner"]["module"]["items"].as_array_mut();
                exports.context("rustdoc's JSON has no root")?.retain(|other| *other != export);
            }
        }
        parts.push((library.into(), self));
        Ok(parts)
    }

    /// The API of a library that has nothing but `export`, at `place`.
    fn only(&self, export: &Value, (library, name): Place) -> Self {
        let mut part = self.clone();
        part.0["index"][export.to_string()]["inner"]["use"]["name"] = name.into();
        part.root()["name"] = library.into();
        part.root()["inner"]["module"]["items"] = vec![export.clone()].into();
        part
    }

    /// The id of the `pub use` of `name` at the root.
    fn export(&self, name: &str) -> Option<Value> {
        let ids = self.item(&self.0["root"])["inner"]["module"]["items"].as_array()?;
        let is_it =
            |item: &Value| item["visibility"] == "public" && item["inner"]["use"]["name"] == name;
        ids.iter().find(|id| is_it(self.item(id))).cloned()
    }

    /// Whether what `export` names is a type of this library's own.
    fn defines(&self, export: &Value) -> bool {
        let inner = &self.item(&self.item(export)["inner"]["use"]["id"])["inner"];
        inner["struct"].is_object() || inner["enum"].is_object()
    }

    fn item(&self, id: &Value) -> &Value {
        &self.0["index"][id.to_string()]
    }

    fn root(&mut self) -> &mut Value {
        let id = self.0["root"].to_string();
        &mut self.0["index"][id]
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Api;

    fn gradients(name: &str) -> Api {
        Api(json!({"root": 0, "index": {
            "0": {"name": "gradients", "inner": {"module": {"items": [1]}}},
            "1": {"visibility": "public", "inner": {"use": {"name": name, "id": 2}}},
            "2": {"inner": {"struct": {}}},
        }}))
    }

    #[test]
    fn a_moved_type_is_owed_by_its_new_home() {
        let parts = gradients("Terrain").divide("gradients", &gradients("Terrain")).unwrap();
        let [(home, moved), (library, rest)] = &parts[..] else { panic!("not two parts") };
        assert_eq!([home, library], ["grid", "gradients"]);
        assert!(moved.export("TileCosts").is_some() && rest.export("Terrain").is_none());
    }

    #[test]
    fn its_old_name_has_to_stay() {
        assert!(gradients("Terrain").divide("gradients", &gradients("Other")).is_err());
    }
}
