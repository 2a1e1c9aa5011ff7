//! A save together with its rules.

use grid::Pos;

use crate::ruleset::WayRules;
use crate::{Error, Ruleset, Save, TerrainKind, Way};

/// A save, read in the light of its ruleset.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) save: &'a Save,
    pub(crate) ruleset: &'a Ruleset,
    /// By the save's number; `None` for terrain that is not on the map.
    pub(crate) terrains: Vec<Option<&'a TerrainKind>>,
    road: Option<usize>,
    rail: Option<usize>,
    rivers: Vec<usize>,
}

impl<'a> Game<'a> {
    /// Matches the names in `save` with those in `ruleset`.
    ///
    /// # Errors
    /// If the map has terrain that the ruleset does not know.
    pub fn new(save: &'a Save, ruleset: &'a Ruleset) -> Result<Self, Error> {
        let map = &save.map;
        let find =
            |name: &String| ruleset.terrains.iter().find(|own| own.name.eq_ignore_ascii_case(name));
        let terrains: Vec<_> = map.terrain_names.iter().map(find).collect();
        if let Some(&unknown) =
            map.terrain.as_slice().iter().find(|&&kind| terrains[usize::from(kind)].is_none())
        {
            return Err(Error::WrongRuleset(map.terrain_names[usize::from(unknown)].clone()));
        }
        let extra = |way: &Option<WayRules>| map.extra(&way.as_ref()?.extra);
        let rivers = ruleset.rivers.iter().filter_map(|name| map.extra(name)).collect();
        Ok(Self {
            save,
            ruleset,
            terrains,
            road: extra(&ruleset.road),
            rail: extra(&ruleset.rail),
            rivers,
        })
    }

    /// The save.
    pub const fn save(&self) -> &'a Save {
        self.save
    }

    /// The terrain at `pos`; `None` off the map.
    pub fn terrain(&self, pos: Pos) -> Option<&'a TerrainKind> {
        self.terrains[usize::from(*self.save.map.terrain.get(pos)?)]
    }

    /// Whether `way` runs through `pos`.
    pub fn has(&self, pos: Pos, way: Way) -> bool {
        self.way(way).is_some_and(|(_, extra)| self.save.map.has(pos, extra))
    }

    /// Whether a river runs through `pos`.
    pub fn has_river(&self, pos: Pos) -> bool {
        self.rivers.iter().any(|&river| self.save.map.has(pos, river))
    }

    /// The rules of `way`, and its number among the save's extras.
    pub(crate) fn way(&self, way: Way) -> Option<(&'a WayRules, usize)> {
        match way {
            Way::Road => self.ruleset.road.as_ref().zip(self.road),
            Way::Rail => self.ruleset.rail.as_ref().zip(self.rail),
        }
    }
}
