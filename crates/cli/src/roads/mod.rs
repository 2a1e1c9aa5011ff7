//! `margrave roads` and `margrave freeciv`: road plans for the players of a Freeciv game.

mod drawing;
mod files;
mod labels;
mod legend;
pub(crate) mod live;
mod marks;
mod options;
mod outcome;
mod standings;
mod summary;
mod svg;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use freeciv::roadnet::{Objective, Plan};
use freeciv::{Game, Player, Works};

use crate::input::InFile;
use crate::output::{self, Format, Target};
use crate::precious::Precious;
use crate::usage::Usage;
use options::Planning;
use outcome::Outcome;
use summary::{PlayerSummary, Summary};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Freeciv save or scenario [default: a small built-in example]
    save: Option<PathBuf>,
    #[command(flatten)]
    planning: Planning,
    /// Also give a figure that no plan can beat; it ignores --max-detour
    #[arg(long, conflicts_with_all = ["budget", "budget_turns", "worth"])]
    bound: bool,
    /// Draw the map and the plans
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a copy of the save with the plans as worker tasks
    #[arg(long, value_name = "FILE")]
    write_save: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        if self.save.is_none() && self.write_save.is_some() {
            bail!(Usage("--write-save needs a save to copy".into()));
        }
        let copy = self.write_save.as_ref().map(|path| Target(path, Some(Precious::FreecivSave)));
        let outputs = || self.svg.iter().map(Target::from).chain(copy);
        output::check(&self.save, outputs())?;
        let files = files::open(self.save.as_deref(), self.planning.data_dir.as_deref(), None)?;
        output::check(&files.ruleset_paths, outputs())?;
        let game = Game::new(&files.save, &files.ruleset).in_file(&files.name)?;
        let players = self.planning.players(&files.save).in_file(&files.name)?;
        let (mut outcomes, mut summaries) = (Vec::new(), Vec::new());
        for player in players {
            let (outcome, summary) = self.plan(&game, player, &outcomes).in_file(&files.name)?;
            outcomes.push(outcome);
            summaries.push(summary);
        }

        let way = self.planning.way();
        let drawn =
            self.svg.as_ref().map(|path| output::write(path, svg::draw(&game, way, &outcomes)));
        let saved = self.write_save.as_ref().map(|path| {
            let plans: Vec<(Works, Plan)> =
                outcomes.into_iter().map(|outcome| (outcome.works, outcome.plan)).collect();
            output::write(path, files::pack(game.bytes_with_tasks(&plans), path)?)
        });
        format.print_after(drawn.into_iter().chain(saved), &Summary { players: summaries })
    }

    fn plan<'a>(
        &self,
        game: &'a Game,
        player: &'a Player,
        earlier: &[Outcome],
    ) -> Result<(Outcome<'a>, PlayerSummary)> {
        let (works, objective) = (self.planning.works(game, player)?, self.planning.objective());
        let share = |works: Works<'a>, it: &Outcome| {
            works.counting_on(it.works.player(), it.plan.new_tiles())
        };
        let works = earlier.iter().fold(works, share);
        let survey = self.planning.amend(player, works.survey()?).context("--join")?;
        let plan = self.planning.planner().replan(&survey, &works.under_way())?;
        self.planning.warn_of_unjoined(game, player, &plan);
        let achieved = match objective {
            Objective::Time => plan.build_time(),
            Objective::Length => plan.length(),
            _ => plan.new_tiles().len() as u64,
        };
        let outcome = Outcome::new(works, plan, game.save().grid())?;
        let mut summary = PlayerSummary::new(&outcome);
        summary.lower_bound = self.bound.then(|| survey.lower_bound(objective));
        summary.achieved = achieved;
        Ok((outcome, summary))
    }
}
