//! Reads a profile's table: its own keys, and a section for each module.

use std::collections::BTreeMap;
use std::sync::Arc;

use context::ControllerSettings;
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, Deserializer, ValueDeserializer},
};

use super::error::ProfileError;
use crate::registry::{RESERVED, Recipe, Registry};

/// The keys in [`RESERVED`].
#[derive(Deserialize)]
struct Head {
    /// Already applied, but its type is checked here.
    #[serde(rename = "based_on")]
    _based_on: Option<String>,
    modules: Vec<Spanned<String>>,
    #[serde(default)]
    controller: ControllerSettings,
}

#[derive(Clone, Debug)]
pub(super) struct Sections {
    pub(super) controller: ControllerSettings,
    /// One for each module that is listed, however often.
    pub(super) recipes: Vec<Arc<dyn Recipe>>,
    /// The order of turns, as indices into `recipes`.
    pub(super) rota: Vec<usize>,
}

impl Sections {
    pub(super) fn read(
        text: &str,
        root: Spanned<DeTable>,
        registry: &Registry,
    ) -> Result<Self, ProfileError> {
        let unlisted = recipes(text, root.get_ref(), registry)?;
        let Head { modules, controller, .. } = Head::deserialize(Deserializer::from(root))
            .map_err(|error| ProfileError::from_toml(text, &error))?;
        let mut sections = Self { controller, recipes: Vec::new(), rota: Vec::new() };
        let mut indices = BTreeMap::new();
        for listed in &modules {
            let name = listed.get_ref();
            let recipe = unlisted.get(name).ok_or_else(|| no_section(text, listed, registry))?;
            let index = indices.entry(name).or_insert_with(|| {
                sections.recipes.push(Arc::clone(recipe));
                sections.recipes.len() - 1
            });
            sections.rota.push(*index);
        }
        Ok(sections)
    }
}

/// Every module's section, whether it is listed or not.
fn recipes(
    text: &str,
    root: &DeTable,
    registry: &Registry,
) -> Result<BTreeMap<String, Arc<dyn Recipe>>, ProfileError> {
    let mut recipes = BTreeMap::new();
    for (key, section) in root.iter().filter(|(key, _)| !RESERVED.contains(&&**key.get_ref())) {
        let name = key.get_ref();
        let read = registry.section_reader(name).ok_or_else(|| {
            let known: Vec<_> = RESERVED.into_iter().chain(registry.names()).collect();
            ProfileError::unknown(text, key.span(), "key", name, &known)
        })?;
        let recipe = read(ValueDeserializer::from(section.clone()))
            .map_err(|error| ProfileError::from_toml(text, &error))?;
        recipes.insert(name.to_string(), recipe);
    }
    Ok(recipes)
}

fn no_section(text: &str, listed: &Spanned<String>, registry: &Registry) -> ProfileError {
    let (name, known) = (listed.get_ref(), registry.names().collect::<Vec<_>>());
    if known.contains(&name.as_str()) {
        let message = format!("the module `{name}` is listed, but there is no [{name}] section");
        ProfileError::new(text, Some(listed.span()), message)
    } else {
        ProfileError::unknown(text, listed.span(), "choice", name, &known)
    }
}
