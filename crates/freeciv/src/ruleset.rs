//! What `terrain.ruleset` and `techs.ruleset` say about building roads.

use std::fmt::Display;

use crate::error::at_most;
use crate::syntax::{Cell, File, Section, expand};
use crate::{Error, Way};

/// The most terrains, extras and technologies of each kind; Freeciv allows 250.
const MAX_KINDS: usize = 1024;
/// The most kinds of road that one may need beneath it.
const MAX_STAGES: usize = 16;
/// The workers of the supplied rulesets, for when `units.ruleset` is not at hand.
const USUAL_WORKERS: [&str; 4] = ["Settlers", "Migrants", "Workers", "Engineers"];

/// A kind of terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainKind {
    /// Its name in saves.
    pub name: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// 0 where no road can be built.
    pub(crate) road_time: u16,
    class: String,
    flags: Vec<String>,
}

/// The rules for roads.
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub(crate) terrains: Vec<TerrainKind>,
    /// What to lay for a road and for a railroad, in order: each may need other roads beneath.
    road: Vec<WayRules>,
    rail: Vec<WayRules>,
    /// The extras that are rivers.
    pub(crate) rivers: Vec<String>,
    /// The technologies that allow bridges.
    pub(crate) bridge_techs: Vec<String>,
    /// The types of unit that work on terrain.
    workers: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct WayRules {
    pub(crate) extra: String,
    /// The extras that it crosses only on a bridge.
    pub(crate) bridged: Vec<String>,
    pub(crate) in_cities: InCities,
    /// 0 to take the terrain's time, times the factor.
    build_time: u16,
    build_time_factor: u16,
    requirements: Vec<Requirement>,
}

/// How a city's own tile comes by a kind of road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InCities {
    /// Every city has it.
    Always,
    /// A city gets it for free as soon as its owner could build it there.
    OnceBuildable,
    /// Workers must build it, as anywhere else.
    ByWorkers,
    /// No city may have it.
    Never,
}

#[derive(Clone, Debug)]
struct Requirement {
    kind: String,
    name: String,
    present: bool,
}

impl Ruleset {
    /// Reads the texts of a ruleset's `terrain.ruleset` and `techs.ruleset`. The files that they
    /// `*include` are left out; [`Self::load`] follows them.
    ///
    /// # Errors
    /// If either is damaged. The error names which.
    pub fn parse(terrain: &str, techs: &str) -> Result<Self, Error> {
        let within = |file| move |error| Error::InRuleset { file, error: Box::new(error) };
        let bridge_techs = read_bridge_techs(techs).map_err(within("techs.ruleset"))?;
        Self::read(terrain, bridge_techs).map_err(within("terrain.ruleset"))
    }

    /// Reads the ruleset called `name`, with all that it includes. `open` gives the text of a file
    /// in Freeciv's data folders, by a name such as `classic/terrain.ruleset`. Names come from the
    /// save and the ruleset, so `open` should refuse those that lead out of the folders.
    ///
    /// # Errors
    /// If a file cannot be opened, is damaged or includes itself. The error names it.
    pub fn load<E: Display>(
        name: &str,
        mut open: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<Self, Error> {
        let mut open = |name: &str| open(name).map_err(|error| format!("{error:#}"));
        let terrain = expand(&format!("{name}/terrain.ruleset"), &mut open)?;
        let mut rules =
            Self::parse(&terrain, &expand(&format!("{name}/techs.ruleset"), &mut open)?)?;
        // Plans do not depend on the units, so they need not be there.
        if let Ok(units) = expand(&format!("{name}/units.ruleset"), &mut open) {
            let within = |error| Error::InRuleset { file: "units.ruleset", error: Box::new(error) };
            rules.workers = read_workers(&units).map_err(within)?;
        }
        Ok(rules)
    }

    pub(crate) fn is_worker(&self, unit: &str) -> bool {
        self.workers.iter().any(|name| name.eq_ignore_ascii_case(unit))
    }

    /// What to lay for `way`, from the bottom up; nothing if the rules have no such road.
    pub(crate) fn stages(&self, way: Way) -> &[WayRules] {
        match way {
            Way::Road => &self.road,
            Way::Rail => &self.rail,
        }
    }

    fn read(text: &str, bridge_techs: Vec<String>) -> Result<Self, Error> {
        let file = File::parse(text)?;
        let terrains = kinds(&file, "terrain_")?
            .into_iter()
            .map(TerrainKind::read)
            .collect::<Result<Vec<_>, _>>()?;
        if terrains.is_empty() {
            return Err(Error::Missing("[terrain_...]".into()));
        }
        let roads = kinds(&file, "road_")?;
        let way = |special| read_stages(&file, &roads, special);
        let rivers = flagged(&roads, "River", extra_of)?;
        let workers = USUAL_WORKERS.map(String::from).into();
        Ok(Self {
            terrains,
            road: way("Road")?,
            rail: way("Railroad")?,
            rivers,
            bridge_techs,
            workers,
        })
    }
}

impl TerrainKind {
    fn read(section: &Section) -> Result<Self, Error> {
        Ok(Self {
            name: rule_name(section)?,
            colour: section.colour(),
            road_time: section.get("road_time").number_or(0)?,
            class: section.get("class").text()?.into(),
            flags: section.list("flags")?.into_iter().map(String::from).collect(),
        })
    }
}

impl WayRules {
    fn read(file: &File, road: &Section, roads: &[&Section]) -> Result<Self, Error> {
        let name = extra_of(road)?;
        let is_it =
            |extra: &&Section| rule_name(extra).is_ok_and(|own| own.eq_ignore_ascii_case(&name));
        let extra = kinds(file, "extra_")?.into_iter().find(is_it);
        let extra = extra.ok_or_else(|| Error::Missing(format!("the extra {name:?}")))?;

        // Up to 3.0 two flags say where bridges are needed; later versions have a list.
        let mut bridged: Vec<_> =
            extra.list("bridged_over")?.into_iter().map(String::from).collect();
        if has_flag(road, "RequiresBridge")? {
            bridged.extend(flagged(roads, "PreventsOtherRoads", extra_of)?);
        }
        let requirement = |[kind, name, present]: &[Cell; 3]| {
            Ok(Requirement {
                kind: kind.text()?.to_ascii_lowercase(),
                name: name.text()?.into(),
                present: !present.is("FALSE"),
            })
        };
        let requirements = extra.rows("reqs", ["type", "name", "present"])?;
        at_most(MAX_KINDS, "requirements of a road", requirements.len() + bridged.len())?;
        let requirements: Vec<_> =
            requirements.iter().map(requirement).collect::<Result<_, Error>>()?;
        let bars_cities = |need: &Requirement| {
            need.kind == "citytile" && need.name.eq_ignore_ascii_case("Center") && !need.present
        };
        let in_cities = if has_flag(extra, "AlwaysOnCityCenter")? {
            InCities::Always
        } else if requirements.iter().any(bars_cities) {
            InCities::Never
        } else if has_flag(extra, "AutoOnCityCenter")? {
            InCities::OnceBuildable
        } else {
            InCities::ByWorkers
        };
        Ok(Self {
            bridged,
            in_cities,
            build_time: extra.get("build_time").number_or(0)?,
            build_time_factor: extra.get("build_time_factor").number_or(1)?,
            requirements,
            extra: name,
        })
    }

    /// The turns to build on `terrain`, if that is possible.
    pub(crate) fn turns(&self, terrain: &TerrainKind) -> Option<u16> {
        let is_met = |requirement: &Requirement| {
            let is = |name: &String| name.eq_ignore_ascii_case(&requirement.name);
            match requirement.kind.as_str() {
                "terrain" => is(&terrain.name) == requirement.present,
                "terrainclass" => is(&terrain.class) == requirement.present,
                "terrainflag" => terrain.flags.iter().any(is) == requirement.present,
                _ => true,
            }
        };
        (terrain.road_time > 0 && self.requirements.iter().all(is_met)).then(|| {
            match self.build_time {
                0 => terrain.road_time.saturating_mul(self.build_time_factor),
                fixed => fixed,
            }
        })
    }

    /// The names of the things of a `kind`, `"tech"` or `"extra"`, that building needs.
    pub(crate) fn needs(&self, kind: &str) -> impl Iterator<Item = &str> {
        let needed = self.requirements.iter().filter(move |need| need.kind == kind && need.present);
        needed.map(|need| need.name.as_str())
    }
}

/// The rules of the road that old saves know as `special`, after those of the roads that it needs
/// beneath it. Newer rulesets mark no road that way, and name it only for the user interface.
fn read_stages(file: &File, roads: &[&Section], special: &str) -> Result<Vec<WayRules>, Error> {
    let find = |key, name: &str| roads.iter().find(|road| road.get(key).is(name));
    let keys = ["compat_special", "gui_type", "extra"];
    let mut next = keys.into_iter().find_map(|key| find(key, special));
    let mut stages = Vec::new();
    while let Some(road) = next {
        at_most(MAX_STAGES, "roads that need one another", stages.len() + 1)?;
        let rules = WayRules::read(file, road, roads)?;
        next = rules.needs("extra").find_map(|beneath| find("extra", beneath));
        stages.insert(0, rules);
    }
    Ok(stages)
}

fn read_bridge_techs(text: &str) -> Result<Vec<String>, Error> {
    flagged(&kinds(&File::parse(text)?, "advance_")?, "Bridge", rule_name)
}

fn read_workers(text: &str) -> Result<Vec<String>, Error> {
    flagged(&kinds(&File::parse(text)?, "unit_")?, "Settlers", rule_name)
}

fn kinds<'f, 'a>(file: &'f File<'a>, prefix: &str) -> Result<Vec<&'f Section<'a>>, Error> {
    let sections: Vec<_> = file.starting_with(prefix).map(|(_, section)| section).collect();
    at_most(MAX_KINDS, "sections of one kind", sections.len()).map(|()| sections)
}

fn has_flag(section: &Section, flag: &str) -> Result<bool, Error> {
    Ok(section.list("flags")?.iter().any(|own| own.eq_ignore_ascii_case(flag)))
}

/// The names of the sections that have `flag`.
fn flagged(
    sections: &[&Section],
    flag: &str,
    name: fn(&Section) -> Result<String, Error>,
) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for section in sections {
        if has_flag(section, flag)? {
            names.push(name(section)?);
        }
    }
    Ok(names)
}

fn extra_of(road: &Section) -> Result<String, Error> {
    road.get("extra").text().map(String::from)
}

/// The name that saves use: `rule_name`, or else `name` without a translator's hint like `?extra:`.
fn rule_name(section: &Section) -> Result<String, Error> {
    let (rule_name, name) = (section.get("rule_name"), section.get("name"));
    let name = rule_name.text().or_else(|_| name.text())?;
    Ok(name
        .strip_prefix('?')
        .and_then(|hinted| hinted.split_once(':'))
        .map_or(name, |(_, name)| name)
        .into())
}
