//! What is wrong with settings only together, or only in some games.

use std::ops::Range;

use context::settings::{Key, Shape};
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::error::ProfileError;

/// Goes over the tables that a profile states itself.
pub(super) struct Check<'a> {
    pub(super) text: &'a str,
    /// The most units that it gives one building or flag, and where it says so.
    pub(super) most_staff: Option<(i64, Range<usize>)>,
}

impl Check<'_> {
    /// Holds the `own` part of a table against the whole as it is `played`. What is inherited gives way
    /// to what is stated, in `merged`.
    pub(super) fn table<'de>(
        &mut self,
        shape: Shape,
        own: &Spanned<DeValue<'de>>,
        played: &Value,
        merged: &mut Spanned<DeValue<'de>>,
    ) -> Result<(), ProfileError> {
        let (DeValue::Table(stated), DeValue::Table(merged)) = (own.get_ref(), merged.get_mut())
        else {
            let staff = played.as_integer().filter(|_| matches!(shape, Shape::Staff));
            if staff > self.most_staff.as_ref().map(|most| most.0) {
                self.most_staff = staff.zip(Some(own.span()));
            }
            return Ok(());
        };
        for (name, own) in stated {
            let name: &str = name.get_ref();
            if let Some((played, merged)) = played.get(name).zip(merged.get_mut(name)) {
                self.table(shape.of(name), own, played, merged)?;
            }
        }
        let pairs = shape.keys().iter().flat_map(|key| key.at_most.iter().map(move |it| (key, it)));
        pairs
            .filter(|(low, high)| played[low.name].as_integer() > played[high].as_integer())
            .try_for_each(|(&Key { name: low, .. }, &high)| {
                self.reconcile([low, high], stated, merged)
            })
    }

    fn reconcile<'de>(
        &self,
        [low, high]: [&'static str; 2],
        stated: &DeTable<'de>,
        merged: &mut DeTable<'de>,
    ) -> Result<(), ProfileError> {
        let (value, other) = match (stated.get(low), stated.get(high)) {
            (Some(value), Some(_)) => {
                let message = format!("`{low}` may not be more than `{high}`");
                return Err(ProfileError::new(self.text, Some(value.span()), message));
            }
            (Some(value), None) => (value, high),
            (None, Some(value)) => (value, low),
            (None, None) => return Ok(()),
        };
        merged.insert(Spanned::new(value.span(), other.into()), value.clone());
        Ok(())
    }
}
