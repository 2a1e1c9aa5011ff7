//! A `[playerN]` section.

use std::ops::Range;

use grid::{Grid, Pos, TileSet};
use roadnet::Survey;

use crate::Error;
use crate::error::at_most;
use crate::syntax::{Cell, Section};
use crate::task::{Task, read_pos};

/// One player of a save.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// The number by which the save knows the player.
    pub number: u16,
    /// The leader's name.
    pub name: String,
    /// The nation's name.
    pub nation: String,
    /// Whether the computer plays.
    pub is_ai: bool,
    /// Whether the player is still in the game.
    pub is_alive: bool,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The player's cities, in the save's order.
    pub cities: Vec<City>,
    /// The numbers of allies and team mates, rising.
    pub(crate) allies: Vec<u16>,
    /// Those who may attack at any time.
    #[cfg(feature = "live")]
    pub(crate) enemies: Vec<u16>,
    pub(crate) team: u16,
    /// A `0` or `1` for each of the save's technologies.
    pub(crate) known: Vec<u8>,
    pub(crate) explored: Option<TileSet>,
    pub(crate) units: Vec<Unit>,
    pub(crate) tasks: Vec<Task>,
    /// Where the tasks stand in the save's text, and where the section ends.
    pub(crate) task_lines: Vec<Range<usize>>,
    pub(crate) section_end: usize,
}

/// A city.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct City {
    /// Its number, unique in the game.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its tile.
    pub pos: Pos,
}

#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: String,
    pub(crate) pos: Pos,
    /// Its number among the save's activities.
    #[cfg(feature = "live")]
    pub(crate) activity: Option<usize>,
    /// The extra that it is building, if that is a kind of road.
    pub(crate) building: Option<usize>,
}

impl Player {
    /// How many units of a type, such as `"Workers"`, the player has.
    pub fn count_units(&self, kind: &str) -> usize {
        self.units.iter().filter(|unit| unit.kind == kind).count()
    }

    /// `road_work` is the save's number for the activity of building a road.
    pub(crate) fn read(
        number: u16,
        section: &Section,
        grid: Grid,
        known: &str,
        explored: Option<TileSet>,
        road_work: Option<usize>,
    ) -> Result<Self, Error> {
        let states = section.numbered("diplstate", "current")?;
        let those_at = |names: [&str; 2]| {
            let others = states.iter().filter(|(_, state)| names.iter().any(|name| state.is(name)));
            let numbers = others.filter_map(|(&other, _)| other.try_into().ok());
            numbers.filter(|&other| other != number).collect()
        };
        Ok(Self {
            number,
            name: section.get("name").text()?.into(),
            nation: section.get("nation").optional().unwrap_or_default().into(),
            // Freeciv 2.6 has `ai.control`, later versions the flag.
            is_ai: section.get("ai.control").is("TRUE")
                || section.list("flags")?.iter().any(|flag| flag == "ai"),
            is_alive: !section.get("is_alive").is("FALSE"),
            colour: section.colour(),
            cities: read_cities(section, grid)?,
            allies: those_at(["Alliance", "Team"]),
            #[cfg(feature = "live")]
            enemies: those_at(["War", "Never met"]),
            team: section.get("team_no").number_or(number)?,
            known: known.into(),
            explored,
            units: read_units(section, road_work)?,
            tasks: Task::read_all(section)?,
            task_lines: section.lines_of("task"),
            section_end: section.end,
        })
    }
}

fn read_cities(section: &Section, grid: Grid) -> Result<Vec<City>, Error> {
    let stated = section.get("ncities");
    let count = stated.number()?;
    at_most(Survey::MAX_CITIES, "cities of one player", count)?;
    let rows = section.rows("c", ["id", "x", "y", "name"])?;
    let rows = rows
        .get(..count)
        .ok_or_else(|| stated.invalid(format!("only {} cities follow", rows.len())))?;
    let read = |[id, x, y, name]: &[Cell; 4]| {
        let (name, pos) = (name.text()?.to_owned(), read_pos(x, y)?);
        if grid.normalize(pos) != Some(pos) {
            return Err(x.invalid(format!("{name:?} lies off the map, at {pos}")));
        }
        Ok(City { id: id.number()?, name, pos })
    };
    rows.iter().map(read).collect()
}

fn read_units(section: &Section, road_work: Option<usize>) -> Result<Vec<Unit>, Error> {
    let rows = section.rows("u", ["type_by_name", "x", "y", "activity", "activity_tgt"])?;
    let read = |[kind, x, y, activity, target]: &[Cell; 5]| {
        let builds_road = road_work.is_some() && activity.number().ok() == road_work;
        let building = target.number().ok().filter(|_| builds_road);
        Ok(Unit {
            kind: kind.text()?.into(),
            pos: read_pos(x, y)?,
            #[cfg(feature = "live")]
            activity: activity.number().ok(),
            building,
        })
    };
    rows.iter().take(section.get("nunits").number_or(0)?).map(read).collect()
}
