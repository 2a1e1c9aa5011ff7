//! The planning options that `roads` and `freeciv` share.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use freeciv::roadnet::{self, Budget, Method, Objective, Plan, Planner, Survey};
use freeciv::{Game, Grid, Player, Pos, Save, Scope, Way, Works};

use super::outcome::walk;
use crate::map::position;
use crate::output;
use crate::table::printable;

#[derive(Debug, clap::Args)]
pub(super) struct Planning {
    /// Plan for this player, human or not; may be repeated [default: every AI player with a city]
    #[arg(long, value_name = "N")]
    pub(super) player: Vec<u16>,
    /// What to keep low
    #[arg(long, value_enum, default_value_t = ObjectiveName::Tiles)]
    objective: ObjectiveName,
    /// How to search
    #[arg(long, value_enum, default_value_t = PlannerName::Best)]
    planner: PlannerName,
    /// Ignore borders and technology
    #[arg(long)]
    anywhere: bool,
    /// Keep to the tiles that the player has explored
    #[arg(long)]
    explored: bool,
    /// Plan railroads instead of roads
    #[arg(long)]
    rail: bool,
    /// Add shortcuts until no trip between cities is over X times the shortest way, e.g. 1.5
    #[arg(long, value_name = "X", value_parser = percent)]
    max_detour: Option<u32>,
    /// Plan at most so many new tiles for each player, where they gain the most
    #[arg(long, value_name = "TILES")]
    budget: Option<u32>,
    /// The same in turns of work
    #[arg(long, value_name = "TURNS", conflicts_with = "budget")]
    budget_turns: Option<u32>,
    /// What it is worth to join each city, or the city or resource at X,Y, in what --objective counts; may be repeated
    #[arg(long, value_name = "[X,Y=]N", value_parser = worth)]
    worth: Vec<(Option<Pos>, u32)>,
    /// What a bend costs, in what --objective counts, e.g. 0.5
    #[arg(long, value_name = "X", value_parser = price, default_value = "0")]
    bend_price: u32,
    /// Join this tile too; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = position, requires = "player")]
    join: Vec<Pos>,
    /// Build nothing on this tile; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = position)]
    avoid: Vec<Pos>,
    /// Freeciv's data folder, which holds the rulesets [default: `FREECIV_DATA_PATH`, `~/.freeciv`, then the usual places]
    #[arg(long, value_name = "FOLDER")]
    pub(super) data_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ObjectiveName {
    /// New road tiles
    Tiles,
    /// Turns of work
    Time,
    /// All tiles of the network, old or new
    Length,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PlannerName {
    /// Optimal or very nearly
    Best,
    /// Nearest city first; quickest
    Greedy,
    /// A minimum spanning tree of the cities
    Spanning,
}

impl From<ObjectiveName> for Objective {
    fn from(name: ObjectiveName) -> Self {
        match name {
            ObjectiveName::Tiles => Self::Tiles,
            ObjectiveName::Time => Self::Time,
            ObjectiveName::Length => Self::Length,
        }
    }
}

impl From<PlannerName> for Method {
    fn from(name: PlannerName) -> Self {
        match name {
            PlannerName::Best => Self::Best,
            PlannerName::Greedy => Self::Greedy,
            PlannerName::Spanning => Self::Spanning,
        }
    }
}

fn percent(text: &str) -> Result<u32, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f64| factor.is_finite() && *factor >= 1.0);
    // Rounded down, so the promise holds; the crumb keeps 1.15 from becoming 114.
    factor
        .map(|factor| (factor * 100.0 + 1e-6) as u32)
        .ok_or("expected a number of at least 1, such as 1.5")
}

/// In hundredths, rounded up so that a low price is still one.
fn price(text: &str) -> Result<u32, &'static str> {
    let price = text.parse().ok().filter(|price: &f64| price.is_finite() && *price >= 0.0);
    price
        .map(|price| (price * 100.0 - 1e-6).ceil() as u32)
        .ok_or("expected a number from 0 up, such as 0.5")
}

fn worth(text: &str) -> Result<(Option<Pos>, u32), String> {
    let (place, amount) =
        text.split_once('=').map_or((None, text), |(at, amount)| (Some(at), amount));
    let amount = amount.trim().parse().map_err(|_| "expected a whole number, or X,Y=N")?;
    Ok((place.map(|place| position(place.trim())).transpose()?, amount))
}

impl Planning {
    pub(super) fn way(&self) -> Way {
        if self.rail { Way::Rail } else { Way::Road }
    }

    pub(super) fn players<'a>(&self, save: &'a Save) -> Result<Vec<&'a Player>> {
        self.check_tiles(save.grid())?;
        let all = save.players();
        let numbers =
            || all.iter().map(|player| player.number.to_string()).collect::<Vec<_>>().join(", ");
        if all.iter().all(|player| player.cities.is_empty()) {
            output::note("note: nobody has a city yet, so there is nothing to join");
        } else if self.player.is_empty() && all.iter().any(|player| !player.is_ai) {
            output::note("note: human players are planned for only when named with --player");
        }
        if let Some(absent) =
            self.player.iter().find(|&&number| all.iter().all(|player| player.number != number))
        {
            bail!("there is no player {absent}; the players are [{}]", numbers());
        }
        let is_wanted = |player: &&Player| match self.player.as_slice() {
            [] => player.is_ai && !player.cities.is_empty(),
            named => named.contains(&player.number),
        };
        Ok(all.iter().filter(is_wanted).collect())
    }

    fn priced(&self) -> impl Iterator<Item = Pos> {
        self.worth.iter().filter_map(|&(place, _)| place)
    }

    /// Refuses a tile that is off the map, even where it would wrap onto it.
    fn check_tiles(&self, grid: Grid) -> Result<()> {
        let (width, height) = (grid.width(), grid.height());
        let priced = self.priced().collect();
        for (option, tiles) in
            [("--join", &self.join), ("--avoid", &self.avoid), ("--worth", &priced)]
        {
            for &pos @ Pos { x, y } in tiles {
                let is_on_map = grid.normalize(pos) == Some(pos);
                ensure!(is_on_map, "{option} {x},{y} is off the map, which is {width}x{height}");
            }
        }
        Ok(())
    }

    pub(super) fn works<'a>(&self, game: &'a Game, player: &'a Player) -> Result<Works<'a>> {
        let scope = if self.anywhere { Scope::Anywhere } else { Scope::Today };
        let works = game.works(player, self.way(), scope)?;
        Ok(if self.explored { works.explored_only()? } else { works })
    }

    /// Adds the tiles to avoid and to join, and what the places of `player` are worth.
    pub(super) fn amend(&self, player: &Player, survey: Survey) -> Result<Survey, roadnet::Error> {
        let each = self.worth.iter().rfind(|(place, _)| place.is_none()).map(|&(_, worth)| worth);
        let cities = player.cities.iter().filter_map(|city| Some((city.pos, each?)));
        let named = self.worth.iter().filter_map(|&(place, worth)| Some((place?, worth)));
        survey.avoid(&self.avoid).must_join(&self.join)?.worth(cities.chain(named))
    }

    /// Names each tile to join, or with a worth, that `plan` does not join to a city of `player`.
    pub(super) fn warn_of_unjoined(&self, game: &Game, player: &Player, plan: &Plan) {
        let places: BTreeSet<_> = self.join.iter().copied().chain(self.priced()).collect();
        if places.is_empty() {
            return;
        }
        let (grid, number) = (game.save().grid(), player.number);
        let cities = || player.cities.iter().map(|city| city.pos);
        let starts: Vec<_> = cities().filter(|&city| plan.contains(city)).collect();
        let joined: BTreeSet<_> =
            cities().chain(walk(grid, &starts, |pos| plan.contains(pos))).collect();
        let left_out = plan.left_out();
        for pos in places {
            if joined.contains(&pos) || left_out.iter().any(|&(place, _)| place == pos) {
                continue;
            }
            let terrain = game.terrain(pos).map(|terrain| printable(&terrain.name));
            let owner = game.save().owner(pos).filter(|&owner| owner != number);
            let facts: Vec<_> = terrain
                .into_iter()
                .chain(owner.map(|owner| format!("owned by player {owner}")))
                .chain(self.avoid.contains(&pos).then(|| "named with --avoid".into()))
                .collect();
            let option = if self.join.contains(&pos) { "--join" } else { "--worth" };
            output::note(format_args!(
                "warning: {option} {},{} ({}) is not joined: no {} of player {number} can reach it",
                pos.x,
                pos.y,
                facts.join(", "),
                self.way()
            ));
        }
    }

    pub(super) fn objective(&self) -> Objective {
        self.objective.into()
    }

    pub(super) fn planner(&self) -> Planner {
        let planner = Planner::new().method(self.planner.into()).objective(self.objective());
        let planner = planner.bend_price(self.bend_price);
        let budget = self.budget.map(Budget::Tiles).or(self.budget_turns.map(Budget::Turns));
        let planner = budget.map_or(planner, |budget| planner.budget(budget));
        self.max_detour.map_or(planner, |percent| planner.max_detour(percent))
    }
}
