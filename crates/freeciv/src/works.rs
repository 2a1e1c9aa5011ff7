//! Where one player may build, and at what cost.

use std::fmt;

use grid::{Pos, TileSet};
use roadnet::{Method, Plan, Planner, Roadbed, Survey};

use crate::{Error, Game, Player, Way};

/// Which limits a plan respects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// What the player's workers can build now: with known technology, on own, allied or unclaimed
    /// land. Old roads serve wherever they lie.
    Today,
    /// Borders and technology are ignored. Other players' cities still bar the way.
    Anywhere,
}

/// What keeps a network from being joined to a larger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The player cannot build this kind of road yet.
    Technology,
    /// A river, which the player cannot bridge yet.
    River,
    /// The land of a player who is not an ally.
    Border,
    /// Both of the last two.
    RiverAndBorder,
    /// Another player's city.
    ForeignCity,
    /// Water, or land that takes no road.
    Terrain,
    /// Nothing in the game: the plan was told to [avoid](Survey::avoid) the way there.
    Avoided,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Technology => "the technology is not known yet",
            Self::River => "a river needs a bridge, which is not known yet",
            Self::Border => "foreign land is in the way",
            Self::RiverAndBorder => "foreign land and a river without a bridge are in the way",
            Self::ForeignCity => "a foreign city is in the way",
            Self::Terrain => "water or impassable land is in the way",
            Self::Avoided => "tiles to avoid are in the way",
        })
    }
}

/// A set of limits on building, one bit each.
type Limits = u8;
const TECHNOLOGY: Limits = 1;
const BRIDGES: Limits = 2;
const BORDERS: Limits = 4;
const FOREIGN_CITIES: Limits = 8;

/// For each obstacle, the limits that still hold once it is thought away.
const WITHOUT: [(Obstacle, Limits); 6] = [
    (Obstacle::Avoided, Limits::MAX),
    (Obstacle::Technology, BRIDGES | BORDERS | FOREIGN_CITIES),
    (Obstacle::River, BORDERS | FOREIGN_CITIES),
    (Obstacle::Border, BRIDGES | FOREIGN_CITIES),
    (Obstacle::RiverAndBorder, FOREIGN_CITIES),
    (Obstacle::ForeignCity, 0),
];

/// One player's task of building one kind of road.
#[derive(Clone, Debug)]
pub struct Works<'a> {
    game: &'a Game<'a>,
    pub(crate) player: &'a Player,
    limits: Limits,
    /// What to lay on a tile, in order: a railroad may need a road first.
    stages: Vec<Stage<'a>>,
    foreign_cities: TileSet,
}

#[derive(Clone, Debug)]
struct Stage<'a> {
    name: &'a str,
    extra: usize,
    is_known: bool,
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
        let top = self.way(way).ok_or(Error::NoSuchWay(way))?;
        let is_needed =
            |name: &str| top.0.needs("extra").any(|needed| needed.eq_ignore_ascii_case(name));
        let base =
            self.way(Way::Road).filter(|(road, _)| way != Way::Road && is_needed(&road.extra));
        let knows = |tech: &str| {
            let mut known = self.save.technologies.iter().zip(&player.known);
            known.any(|(name, &mark)| mark == b'1' && name.eq_ignore_ascii_case(tech))
        };
        let has_bridges = self.ruleset.bridge_techs.iter().any(|tech| knows(tech));
        let stages = base.into_iter().chain([top]).map(|(rules, extra)| Stage {
            name: &rules.extra,
            extra,
            is_known: rules.needs("tech").all(knows),
            turns: self.terrains.iter().map(|&terrain| rules.turns(terrain?)).collect(),
            unbridged: rules
                .bridged
                .iter()
                .filter(|_| !has_bridges)
                .filter_map(|name| self.save.map.extra(name))
                .collect(),
        });
        let others = self.save.players().iter().filter(|other| other.number != player.number);
        let foreign_cities = others.flat_map(|other| &other.cities).map(|city| city.pos);
        Ok(Works {
            game: self,
            player,
            limits: if scope == Scope::Today { Limits::MAX } else { FOREIGN_CITIES },
            stages: stages.collect(),
            foreign_cities: TileSet::from_tiles(self.save.grid(), foreign_cities),
        })
    }
}

impl<'a> Works<'a> {
    /// Whose task this is.
    pub const fn player(&self) -> &'a Player {
        self.player
    }

    /// The map and the player's cities, in the save's order, for a [`Planner`].
    ///
    /// # Errors
    /// If the player is not of this game.
    pub fn survey(&self) -> Result<Survey, roadnet::Error> {
        self.survey_within(self.limits)
    }

    /// The tiles that workers are building on or have been asked to, for [`Planner::replan`].
    pub fn under_way(&self) -> Vec<Pos> {
        let is_ours = |extra| self.stages.iter().any(|stage| Some(stage.extra) == extra);
        let builders = self.player.units.iter().filter(|unit| is_ours(unit.building));
        let tasks = self.player.tasks.iter().filter(|task| self.lays(&task.target));
        builders.map(|unit| unit.pos).chain(tasks.map(|task| task.pos)).collect()
    }

    /// The networks of `plan` other than the largest, each as indices into the player's cities, and
    /// what parts it from a larger one.
    ///
    /// # Errors
    /// As [`Self::survey`].
    pub fn cut_off(&self, plan: &Plan) -> Result<Vec<(Vec<usize>, Obstacle)>, roadnet::Error> {
        let mut networks = vec![(Vec::new(), Obstacle::Terrain); plan.networks()];
        for (city, &network) in
            plan.city_networks().iter().enumerate().take(self.player.cities.len())
        {
            networks[network as usize].0.push(city);
        }
        networks.retain(|(cities, _)| !cities.is_empty());
        networks.sort_by_key(|(cities, _)| std::cmp::Reverse(cities.len()));
        if networks.len() < 2 {
            return Ok(Vec::new());
        }
        // The mildest obstacle comes last, and so has the last word.
        for &(obstacle, limits) in WITHOUT.iter().rev() {
            let freer = Planner::new()
                .method(Method::Spanning)
                .plan(&self.survey_within(limits & self.limits)?)?;
            let mut has_larger = vec![false; freer.networks()];
            for (cities, cause) in &mut networks {
                let merged = freer.city_networks()[cities[0]] as usize;
                if has_larger[merged] {
                    *cause = obstacle;
                }
                has_larger[merged] = true;
            }
        }
        Ok(networks.split_off(1))
    }

    /// Whether the extra called `name` is part of this work.
    pub(crate) fn lays(&self, name: &str) -> bool {
        self.stages.iter().any(|stage| stage.name.eq_ignore_ascii_case(name))
    }

    /// The extras still to be laid at `pos`, in order.
    pub(crate) fn missing(&self, pos: Pos) -> impl Iterator<Item = &str> {
        self.stages_left(pos).map(|stage| stage.name)
    }

    fn stages_left(&self, pos: Pos) -> impl Iterator<Item = &Stage<'_>> {
        let done = self.stages.iter().rposition(|stage| self.game.save.map.has(pos, stage.extra));
        self.stages.iter().skip(done.map_or(0, |last| last + 1))
    }

    fn survey_within(&self, limits: Limits) -> Result<Survey, roadnet::Error> {
        let cities: Vec<Pos> = self.player.cities.iter().map(|city| city.pos).collect();
        Survey::new(self.game.save.grid(), &cities, |pos| {
            self.tile(pos, limits).unwrap_or(Roadbed::Blocked)
        })
    }

    /// `None` if the tile is of no use.
    fn tile(&self, pos: Pos, limits: Limits) -> Option<Roadbed> {
        let save = self.game.save;
        let bars = |limit: Limits, is_broken: bool| limits & limit != 0 && is_broken;
        if bars(FOREIGN_CITIES, self.foreign_cities.contains(pos)) {
            return None;
        }
        let is_foreign = |owner| {
            owner != self.player.number && self.player.allies.binary_search(&owner).is_err()
        };
        let terrain = usize::from(*save.map.terrain.get(pos)?);
        self.stages_left(pos).try_fold(Roadbed::Built, |tile, stage| {
            let is_barred = bars(TECHNOLOGY, !stage.is_known)
                || bars(BRIDGES, stage.unbridged.iter().any(|&river| save.map.has(pos, river)))
                || bars(BORDERS, save.owner(pos).is_some_and(is_foreign));
            stage.turns[terrain].filter(|_| !is_barred).map(|turns| tile.for_rail(turns))
        })
    }
}
