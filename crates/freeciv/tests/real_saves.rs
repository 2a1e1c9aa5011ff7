//! Real games, some with proven cheapest networks, and Debian's scenarios and rulesets.

mod common;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use common::{FREECIV, data, files_in, open, ruleset, unpack};
use freeciv::roadnet::{Method, Objective, Planner};
use freeciv::{Error, Game, Save, Scope, Way};
use serde_json::Value;

fn games() -> Vec<PathBuf> {
    let mut games = files_in(&data().join("saves"));
    games.push(Path::new(FREECIV).join("scenarios/europe_1900_WWI.sav.gz"));
    games
}

#[test]
#[ignore = "needs MARGRAVE_DATA and freeciv-data"]
fn plans_meet_the_proven_optima() {
    let optima: Value = serde_json::from_str(&unpack(&data().join("optima.json"))).unwrap();
    let figures =
        [(Objective::Tiles, "new_tiles", "by_tiles"), (Objective::Time, "build_time", "by_time")];
    let (mut optimal, mut proven, mut count, mut slowest) = (0, 0, 0, Duration::ZERO);
    for (objective, figure, reference) in figures {
        let mut totals = [0; 5];
        for case in optima["cases"].as_array().unwrap() {
            let (save, ruleset) = open(&unpack(&data().join(case["save"].as_str().unwrap())));
            let game = Game::new(&save, &ruleset).unwrap();
            let player =
                save.players().iter().find(|player| case["player"] == player.number).unwrap();
            let survey = game.works(player, Way::Road, Scope::Anywhere).unwrap().survey().unwrap();
            let [best, greedy] = [Method::Best, Method::Greedy].map(|method| {
                let start = Instant::now();
                let plan =
                    Planner::new().method(method).objective(objective).plan(&survey).unwrap();
                slowest = slowest.max(start.elapsed());
                assert_eq!(case["components"], plan.networks());
                if objective == Objective::Time {
                    plan.build_time()
                } else {
                    plan.new_tiles().len() as u64
                }
            });
            let (bound, optimum) =
                (survey.lower_bound(objective), case[format!("min_{figure}")].as_u64().unwrap());
            let row =
                [bound, optimum, best, greedy, case["greedy"][reference][figure].as_u64().unwrap()];
            assert!(row[..4].is_sorted(), "{row:?} in {case}");
            totals = std::array::from_fn(|column| totals[column] + row[column]);
            optimal += u32::from(best == optimum);
            proven += u32::from(best == bound);
            count += 1;
        }
        let [bound, optimum, best, greedy, reference] = totals;
        println!(
            "{figure}: bound {bound}, optimum {optimum}, best {best}, greedy {greedy} (reference {reference})"
        );
        assert!(best * 1000 <= optimum * 1003 && greedy.abs_diff(reference) * 100 <= reference * 4);
    }
    println!("{optimal} of {count} optimal, {proven} proven by the bound, slowest {slowest:.1?}");
    assert_eq!((optimal, proven), (count, count));
}

#[test]
#[ignore = "needs MARGRAVE_DATA and freeciv-data"]
fn every_joinable_city_is_joined() {
    for path in games() {
        let (save, ruleset) = open(&unpack(&path));
        let game = Game::new(&save, &ruleset).unwrap();
        for player in save.players() {
            for (way, scope) in
                [(Way::Road, Scope::Today), (Way::Road, Scope::Anywhere), (Way::Rail, Scope::Today)]
            {
                let survey = game.works(player, way, scope).unwrap().survey().unwrap();
                let plan = Planner::new().plan(&survey).unwrap();
                let everywhere: Vec<_> = save.grid().tiles().collect();
                assert_eq!(
                    survey.trips(plan.new_tiles()).pairs,
                    survey.trips(&everywhere).pairs,
                    "{path:?}"
                );
                assert!(plan.new_tiles().iter().all(|&pos| !game.has(pos, way)), "{path:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs freeciv-data"]
fn every_scenario_and_ruleset_is_read() {
    for path in files_in(&Path::new(FREECIV).join("scenarios")) {
        match Save::parse(unpack(&path).as_bytes()) {
            Ok(save) => assert!(Game::new(&save, &ruleset(save.ruleset())).is_ok(), "{path:?}"),
            Err(error) => {
                assert_eq!((error, path.ends_with("tutorial.sav.gz")), (Error::NoMap, true));
            }
        }
    }
    for folder in
        files_in(Path::new(FREECIV)).iter().filter(|folder| folder.join("terrain.ruleset").exists())
    {
        ruleset(folder.to_str().unwrap());
    }
}

/// Prints the table of objectives in `docs/roads.md`.
#[test]
#[ignore = "needs MARGRAVE_DATA and freeciv-data"]
fn each_objective_wins_by_its_own_measure() {
    let by = |objective| Planner::new().objective(objective);
    let planners = [
        ("tiles", by(Objective::Tiles)),
        ("time", by(Objective::Time)),
        ("length", by(Objective::Length)),
        ("tiles, detour 3", by(Objective::Tiles).max_detour(300)),
        ("tiles, detour 2", by(Objective::Tiles).max_detour(200)),
        ("time, detour 2", by(Objective::Time).max_detour(200)),
        ("tiles, detour 1.5", by(Objective::Tiles).max_detour(150)),
        ("tiles, detour 1", by(Objective::Tiles).max_detour(100)),
    ];
    let mut surveys = Vec::new();
    for path in files_in(&data().join("saves")) {
        let (save, ruleset) = open(&unpack(&path));
        let game = Game::new(&save, &ruleset).unwrap();
        let players = save.players().iter().filter(|player| player.cities.len() > 1);
        surveys.extend(players.map(|player| {
            game.works(player, Way::Road, Scope::Anywhere).unwrap().survey().unwrap()
        }));
    }
    println!(
        "{} players: new tiles, build time, mean trip, each player's worst trip (mean, most)",
        surveys.len()
    );
    let totals = planners.map(|(name, planner)| {
        let (mut tiles, mut time, mut steps, mut pairs, mut worst) = (0, 0, 0, 0, Vec::new());
        for survey in &surveys {
            let plan = planner.plan(survey).unwrap();
            let trips = survey.trips(plan.new_tiles());
            (tiles, time) = (tiles + plan.new_tiles().len(), time + plan.build_time());
            (steps, pairs) = (steps + trips.total_steps, pairs + trips.pairs);
            worst.push(trips.longest);
        }
        let (mean, mean_worst) = (
            steps as f64 / pairs as f64,
            f64::from(worst.iter().sum::<u32>()) / worst.len() as f64,
        );
        println!(
            "| {name} | {tiles} | {time} | {mean:.1} | {mean_worst:.1} | {} |",
            worst.iter().max().unwrap()
        );
        (tiles, time, steps)
    });
    assert!(
        totals.iter().all(|other| totals[0].0 <= other.0
            && totals[1].1 <= other.1
            && totals[7].2 <= other.2)
    );
}
