//! The `crowd` command.

mod floor;
mod playback;

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crowds::{Error, Plan, Planner, Progress};
use serde::Serialize;

use crate::input::{self, InFile};
use crate::interrupt::{self, Interrupted};
use crate::map::{Frame, Map, MapFile};
use crate::output::{self, Format};
use crate::scenario::Scenario;
use floor::Floor;

/// The work between two looks at the clock: a few milliseconds.
const SLICE: u64 = 1 << 15;
/// The search gives up after so many slices, or at the end of `--seconds` if that is later.
const PATIENCE: u32 = 1 << 13;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A Moving AI scenario, with a start and a goal on each line
    scenario: PathBuf,
    /// How many of the scenario's units to move, from its first line on
    #[arg(long, value_name = "N")]
    agents: usize,
    /// Go on improving the plan until so many seconds have passed
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<Duration>,
    /// Write each unit's position at every step, as JSON
    #[arg(long, value_name = "FILE")]
    paths: Option<PathBuf>,
    /// Write a page that plays the movement back
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

#[derive(Serialize)]
struct Outcome {
    solved: bool,
    agents: usize,
    sum_of_costs: Option<u64>,
    makespan: Option<usize>,
    lower_bound: Option<u64>,
    /// Why it is not solved.
    reason: Option<String>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        let began = Instant::now();
        output::check([&self.map.path, &self.scenario], self.paths.iter().chain(&self.report))?;
        let map = self.map.load()?;
        let floor = Floor::new(&map).in_file(&self.map.path)?;
        let scenario = input::load(&self.scenario, |bytes| Scenario::parse(&input::text(bytes)?))?;
        let trips = scenario.trips(self.agents, &map, &self.map.path).in_file(&self.scenario)?;
        let mut planner = floor.planner(&trips).in_file(&self.scenario)?;

        let reason = self.plan(&mut planner, &floor, began).in_file(&self.scenario)?;
        let on_map = |path: &Vec<_>| path.iter().map(|&pos| floor.leave(pos)).collect();
        let plan = planner.plan().map(|plan| Plan::new(plan.paths().iter().map(on_map).collect()));
        let outcome = Outcome {
            solved: plan.is_some(),
            agents: self.agents,
            sum_of_costs: plan.as_ref().map(Plan::sum_of_costs),
            makespan: plan.as_ref().map(Plan::makespan),
            lower_bound: planner.lower_bound(),
            reason,
        };
        format.print_after(self.write(&map, plan.as_ref(), &outcome), &outcome)?;
        if interrupt::is_asked() {
            bail!(Interrupted(format!("after {:.1} s", began.elapsed().as_secs_f64())));
        }
        Ok(())
    }

    /// Works on the plan, and gives the reason if there is none.
    fn plan(&self, planner: &mut Planner, floor: &Floor, began: Instant) -> Result<Option<String>> {
        let has_time = || self.seconds.is_some_and(|seconds| began.elapsed() < seconds);
        let (mut progress, mut slices) = (Progress::Searching, 0..PATIENCE);
        while progress == Progress::Searching {
            if interrupt::is_asked() || (slices.next().is_none() && !has_time()) {
                return Ok(Some("none was found in time, though there may be one".into()));
            }
            progress = match planner.solve(SLICE).map_err(|error| floor.explain(error)) {
                Err(error @ Error::NoWay(..)) => return Ok(Some(error.to_string())),
                progress => progress?,
            };
        }
        while progress == Progress::Solved && has_time() && !interrupt::is_asked() {
            progress = planner.advance(SLICE)?;
        }
        Ok((progress == Progress::Impossible)
            .then(|| "the units cannot get past each other".into()))
    }

    fn write(&self, map: &Map, plan: Option<&Plan>, outcome: &Outcome) -> Vec<Result<()>> {
        let Some(plan) = plan else {
            for path in self.paths.iter().chain(&self.report) {
                output::note(format_args!(
                    "warning: {} is not written, since there is no plan",
                    path.display()
                ));
            }
            return Vec::new();
        };
        let title = self.scenario.file_name().unwrap_or_default().to_string_lossy();
        let page = || playback::render(&title, &outcome.to_string(), map, plan);
        let paths =
            self.paths.iter().map(|path| output::write(path, paths_as_json(plan, map.frame)?));
        paths.chain(self.report.iter().map(|path| output::write(path, page()))).collect()
    }
}

/// Every unit has a position for every step, so those that arrive early repeat their goals.
fn paths_as_json(plan: &Plan, frame: Frame) -> Result<String> {
    let steps = 0..=plan.makespan();
    let path = |unit| {
        let positions = steps.clone().filter_map(|step| plan.position(unit, step));
        positions.map(|pos| frame.pair(pos)).collect::<Vec<_>>()
    };
    Ok(serde_json::to_string(&(0..plan.paths().len()).map(path).collect::<Vec<_>>())? + "\n")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("a time is a number of seconds from 0 up, such as 2.5")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} unit{}: ", self.agents, if self.agents == 1 { "" } else { "s" })?;
        match (self.sum_of_costs, self.lower_bound, self.makespan) {
            (Some(sum), Some(bound), Some(makespan)) => {
                let delay = sum - bound;
                writeln!(
                    f,
                    "sum of costs {sum}, lower bound {bound}, delay {delay}, makespan {makespan}"
                )
            }
            _ => writeln!(f, "no plan: {}", self.reason.as_deref().unwrap_or_default()),
        }
    }
}
