//! A save together with its rules.

use grid::{Layer, Pos};

use crate::{Error, Ruleset, Save, TerrainKind, Way};

/// A save, read in the light of its ruleset.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) save: &'a Save,
    pub(crate) ruleset: &'a Ruleset,
    /// By the save's number; `None` for terrain that is not on the map.
    pub(crate) terrains: Vec<Option<&'a TerrainKind>>,
    /// The number of the player whose city stands on each tile.
    pub(crate) cities: Layer<Option<u16>>,
    /// Numbers among the save's extras.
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
        let mut cities = Layer::filled(save.grid(), None);
        for player in save.players() {
            for tile in player.cities.iter().filter_map(|city| save.grid().index(city.pos)) {
                cities.as_mut_slice()[tile] = Some(player.number);
            }
        }
        let extra = |way| map.extra(&ruleset.stages(way).last()?.extra);
        let rivers = ruleset.rivers.iter().filter_map(|name| map.extra(name)).collect();
        Ok(Self {
            save,
            ruleset,
            terrains,
            cities,
            road: extra(Way::Road),
            rail: extra(Way::Rail),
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
        let extra = match way {
            Way::Road => self.road,
            Way::Rail => self.rail,
        };
        extra.is_some_and(|extra| self.save.map.has(pos, extra))
    }

    /// Whether a river runs through `pos`.
    pub fn has_river(&self, pos: Pos) -> bool {
        self.rivers.iter().any(|&river| self.save.map.has(pos, river))
    }
}
