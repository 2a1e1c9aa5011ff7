//! `margrave roads`: road plans for the players of a Freeciv save.

mod drawing;
mod files;
mod labels;
mod summary;
mod svg;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use freeciv::roadnet::{Method, Objective, Plan, Planner};
use freeciv::{Game, Player, Pos, Save, Scope, Way, Works};

use crate::input::InFile;
use crate::map::position;
use crate::output::{self, Format};
use crate::usage::Usage;
use summary::{PlayerSummary, Summary};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Freeciv save or scenario [default: a small built-in example]
    save: Option<PathBuf>,
    /// Plan for this player, human or not; may be repeated [default: every AI player with a city]
    #[arg(long, value_name = "N")]
    player: Vec<u16>,
    /// What to keep low
    #[arg(long, value_enum, default_value_t = ObjectiveName::Tiles)]
    objective: ObjectiveName,
    /// How to search
    #[arg(long, value_enum, default_value_t = PlannerName::Best)]
    planner: PlannerName,
    /// Ignore borders and technology
    #[arg(long)]
    anywhere: bool,
    /// Plan railroads instead of roads
    #[arg(long)]
    rail: bool,
    /// Add shortcuts until no trip between cities is over X times the shortest way, e.g. 1.5
    #[arg(long, value_name = "X", value_parser = percent)]
    max_detour: Option<u32>,
    /// Join this tile too; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = position, requires = "player")]
    join: Vec<Pos>,
    /// Build nothing on this tile; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = position)]
    avoid: Vec<Pos>,
    /// Also give a figure that no plan can beat
    #[arg(long)]
    bound: bool,
    /// Draw the map and the plans
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a copy of the save with the plans as worker tasks
    #[arg(long, value_name = "FILE")]
    write_save: Option<PathBuf>,
    /// Freeciv's data folder, which holds the rulesets [default: `FREECIV_DATA_PATH`, then the usual places]
    #[arg(long, value_name = "FOLDER")]
    data_dir: Option<PathBuf>,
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

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let outputs = || self.svg.iter().chain(&self.write_save);
        output::check(&self.save, outputs())?;
        if self.save.is_none() && self.write_save.is_some() {
            bail!(Usage("--write-save needs a save to copy".into()));
        }
        let files = files::open(self.save.as_deref(), self.data_dir.as_deref())?;
        output::check(&files.ruleset_paths, outputs())?;
        let game = Game::new(&files.save, &files.ruleset).in_file(&files.name)?;
        let players = self.players(&files.save).in_file(&files.name)?;
        let planned = players.into_iter().map(|player| self.plan(&game, player));
        let (plans, players): (Vec<_>, Vec<_>) =
            planned.collect::<Result<_>>().in_file(&files.name)?;

        if let Some(path) = &self.svg {
            output::write(path, svg::draw(&game, self.way(), &plans))?;
        }
        if let Some(path) = &self.write_save {
            output::write(path, files::pack(game.save_with_tasks(&plans), path)?)?;
        }
        format.print(&Summary { players })
    }

    fn way(&self) -> Way {
        if self.rail { Way::Rail } else { Way::Road }
    }

    fn players<'a>(&self, save: &'a Save) -> Result<Vec<&'a Player>> {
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

    fn plan<'a>(
        &self,
        game: &'a Game,
        player: &'a Player,
    ) -> Result<((Works<'a>, Plan), PlayerSummary)> {
        let works = game.works(
            player,
            self.way(),
            if self.anywhere { Scope::Anywhere } else { Scope::Today },
        )?;
        let survey = works.survey()?.avoid(&self.avoid).must_join(&self.join).context("--join")?;
        let planner = Planner::new().method(self.planner.into()).objective(self.objective.into());
        let planner = self.max_detour.map_or(planner, |percent| planner.max_detour(percent));
        let plan = planner.replan(&survey, &works.under_way())?;

        let mut summary = PlayerSummary::new(&works, &plan)?;
        summary.lower_bound = self.bound.then(|| survey.lower_bound(self.objective.into()));
        summary.achieved = match self.objective {
            ObjectiveName::Tiles => plan.new_tiles().len() as u64,
            ObjectiveName::Time => plan.build_time(),
            ObjectiveName::Length => plan.length(),
        };
        Ok(((works, plan), summary))
    }
}
