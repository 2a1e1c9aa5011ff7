//! Where one player may build, and at what cost.

use std::collections::BTreeSet;

use grid::{Grid, Pos, TileSet};
use roadnet::{Plan, Roadbed, Survey};

use crate::ruleset::{InCities, WayRules};
use crate::{Error, Game, Player, Ruleset, Save, Way};

/// Which limits a plan respects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// What the player's workers can build now: with known technology, on own, allied or unclaimed
    /// land. Roads in other land do not count: workers never go there, and an enemy's may give no
    /// speed.
    Today,
    /// Borders and technology are ignored. Other players' cities still bar the way.
    Anywhere,
}

/// A set of limits on building, one bit each.
pub(crate) type Limits = u8;
pub(crate) const TECHNOLOGY: Limits = 1;
pub(crate) const BRIDGES: Limits = 2;
pub(crate) const BORDERS: Limits = 4;
pub(crate) const FOREIGN_CITIES: Limits = 8;
pub(crate) const UNEXPLORED: Limits = 16;

/// One player's task of building one kind of road.
#[derive(Clone, Debug)]
pub struct Works<'a> {
    game: &'a Game<'a>,
    player: &'a Player,
    pub(crate) limits: Limits,
    /// What to lay on a tile, in order: a railroad may need a road first.
    stages: Vec<Stage<'a>>,
    /// The tiles that allies are going to build on.
    pub(crate) promised: Vec<Pos>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stage<'a> {
    pub(crate) name: &'a str,
    /// Its number among the save's extras.
    pub(crate) extra: usize,
    /// The technologies that it needs and the player lacks.
    unknown: Vec<&'a str>,
    in_cities: InCities,
    /// By the save's terrain number.
    turns: Vec<Option<u16>>,
    /// The extras that it cannot cross with what the player knows.
    unbridged: Vec<usize>,
}

impl Game<'_> {
    /// The task of joining the cities of `player`, who is one of this game's, with `way`.
    ///
    /// # Errors
    /// If the game has no such kind of road.
    pub fn works<'a>(
        &'a self,
        player: &'a Player,
        way: Way,
        scope: Scope,
    ) -> Result<Works<'a>, Error> {
        let knows = |tech: &str| {
            let mut known = self.save.technologies.iter().zip(&player.known);
            known.any(|(name, &mark)| mark == b'1' && name.eq_ignore_ascii_case(tech))
        };
        let has_bridges = self.ruleset.bridge_techs.iter().any(|tech| knows(tech));
        let stage = |rules: &'a WayRules| {
            let bridged = rules.bridged.iter().filter(|_| !has_bridges);
            Some(Stage {
                name: &rules.extra,
                extra: self.save.map.extra(&rules.extra)?,
                unknown: rules.needs("tech").filter(|tech| !knows(tech)).collect(),
                in_cities: rules.in_cities,
                turns: self.terrains.iter().map(|&terrain| rules.turns(terrain?)).collect(),
                unbridged: bridged.filter_map(|name| self.save.map.extra(name)).collect(),
            })
        };
        let stages: Option<Vec<_>> = self.ruleset.stages(way).iter().map(stage).collect();
        Ok(Works {
            game: self,
            player,
            promised: Vec::new(),
            limits: if scope == Scope::Today { !UNEXPLORED } else { FOREIGN_CITIES },
            stages: stages.filter(|stages| !stages.is_empty()).ok_or(Error::NoSuchWay(way))?,
        })
    }
}

impl<'a> Works<'a> {
    /// Keeps to the player's own map: no road is planned on, or led over, a tile never seen.
    ///
    /// # Errors
    /// If the save does not say what the player has explored, as many scenarios do not.
    pub fn explored_only(mut self) -> Result<Self, Error> {
        self.limits |= UNEXPLORED;
        self.player.explored.as_ref().ok_or(Error::NoOwnMap(self.player.number)).map(|_| self)
    }

    /// Counts on the `tiles` that `other` is going to build on, if the two are allies. Plan for one
    /// player after another, each counting on the earlier plans, and allies share their roads.
    #[must_use]
    pub fn counting_on(mut self, other: &Player, tiles: &[Pos]) -> Self {
        if self.player.allies.contains(&other.number) {
            self.promised.extend(tiles);
        }
        self
    }

    /// The tiles of `plan` that allies are [counted on](Self::counting_on) to build.
    pub fn left_to_allies(&self, plan: &Plan) -> Vec<Pos> {
        self.promised.iter().copied().filter(|&pos| plan.contains(pos)).collect()
    }

    /// Whose task this is.
    pub const fn player(&self) -> &'a Player {
        self.player
    }

    /// The technologies that the player must learn before building this kind of road, by their names
    /// in the ruleset. Those for bridges are not among them, and [`Scope::Anywhere`] needs none.
    pub fn missing_technologies(&self) -> impl Iterator<Item = &'a str> {
        let stages = self.stages.iter().filter(|_| self.limits & TECHNOLOGY != 0);
        let names = stages.flat_map(|stage| stage.unknown.iter().copied());
        names.collect::<BTreeSet<_>>().into_iter()
    }

    /// The map and the player's cities, in the save's order, for a [`Planner`](roadnet::Planner).
    ///
    /// # Errors
    /// If the player is not of this game.
    pub fn survey(&self) -> Result<Survey, roadnet::Error> {
        self.survey_avoiding(&BTreeSet::new())
    }

    /// No road is counted on at `tiles`, be it old, new or an ally's.
    pub(crate) fn survey_avoiding(&self, tiles: &BTreeSet<Pos>) -> Result<Survey, roadnet::Error> {
        let cities: Vec<Pos> = self.player.cities.iter().map(|city| city.pos).collect();
        let width = self.grid().width() as usize;
        let survey = Survey::with_bare_cities(self.grid(), &cities, |pos| {
            let tile = pos.y as usize * width + pos.x as usize;
            if tiles.contains(&pos) { Roadbed::Blocked } else { self.roadbed(tile, self.limits) }
        });
        Ok(survey?.promised(&self.promised))
    }

    /// The tiles that workers are building on or have been asked to, for
    /// [`Planner::replan`](roadnet::Planner::replan).
    pub fn under_way(&self) -> Vec<Pos> {
        let is_ours = |extra| self.stages.iter().any(|stage| Some(stage.extra) == extra);
        let builders = self.player.units.iter().filter(|unit| is_ours(unit.building));
        let tasks = self.player.tasks.iter().filter(|task| self.lays(&task.target));
        builders.map(|unit| unit.pos).chain(tasks.map(|task| task.pos)).collect()
    }

    pub(crate) const fn save(&self) -> &'a Save {
        self.game.save
    }

    pub(crate) const fn ruleset(&self) -> &'a Ruleset {
        self.game.ruleset
    }

    pub(crate) fn grid(&self) -> Grid {
        self.save().grid()
    }

    /// Whether the extra called `name` is part of this work.
    pub(crate) fn lays(&self, name: &str) -> bool {
        self.stages.iter().any(|stage| stage.name.eq_ignore_ascii_case(name))
    }

    /// What workers have yet to lay at `pos`, in order.
    pub(crate) fn missing(&self, pos: Pos) -> impl Iterator<Item = &Stage<'a>> {
        self.grid().index(pos).into_iter().flat_map(move |tile| {
            let is_city = self.game.cities.as_slice()[tile].is_some();
            let left = self.stages_left(tile).iter();
            left.filter(move |stage| !is_city || stage.in_cities == InCities::ByWorkers)
        })
    }

    #[inline]
    fn stages_left(&self, tile: usize) -> &[Stage<'a>] {
        let map = &self.game.save.map;
        let done = self.stages.iter().rposition(|stage| map.has_at(tile, stage.extra));
        &self.stages[done.map_or(0, |last| last + 1)..]
    }

    /// What the tile of this index offers within `limits`.
    #[inline]
    pub(crate) fn roadbed(&self, tile: usize, limits: Limits) -> Roadbed {
        if self.is_out_of_bounds(tile, limits) {
            return Roadbed::Blocked;
        }
        let map = &self.game.save.map;
        let terrain = usize::from(map.terrain.as_slice()[tile]);
        let is_city = self.game.cities.as_slice()[tile].is_some();
        self.stages_left(tile).iter().fold(Roadbed::Built, |bed, stage| {
            let is_barred = (limits & TECHNOLOGY != 0 && !stage.unknown.is_empty())
                || (limits & BRIDGES != 0
                    && stage.unbridged.iter().any(|&river| map.has_at(tile, river)));
            let rule = if is_city { stage.in_cities } else { InCities::ByWorkers };
            match (rule, stage.turns[terrain].filter(|_| !is_barred)) {
                // Where no city can ever have it, leading it up to the city is all that can be done.
                (InCities::Always | InCities::Never, _) | (InCities::OnceBuildable, Some(_)) => bed,
                (InCities::ByWorkers, Some(turns)) => bed.for_rail(turns),
                (_, None) => Roadbed::Blocked,
            }
        })
    }

    /// Whether the tile is of no use, even if it has a road.
    #[inline]
    fn is_out_of_bounds(&self, tile: usize, limits: Limits) -> bool {
        let Player { number, allies, explored, .. } = self.player;
        if let Some(owner) = self.game.cities.as_slice()[tile] {
            if owner == *number {
                return false;
            } else if limits & FOREIGN_CITIES != 0 {
                return true;
            }
        }
        let is_foreign = |owner| owner != *number && allies.binary_search(&owner).is_err();
        let is_unseen = |seen: &TileSet| !seen.contains(self.grid().pos(tile));
        (limits & BORDERS != 0
            && self.game.save.map.owners.as_slice()[tile].is_some_and(is_foreign))
            || (limits & UNEXPLORED != 0 && explored.as_ref().is_some_and(is_unseen))
    }
}
