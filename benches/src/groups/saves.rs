//! What `margrave roads --write-save` does, on a Freeciv save and on one with ten times the players.

use std::fmt::Write;
use std::hint::black_box;

use anyhow::{Result, ensure};
use freeciv::roadnet::Planner;
use freeciv::{Game, Ruleset, Save, Scope, Way};

use crate::maps::{Dice, Map};
use crate::report::Row;
use crate::timing::race;

const TERRAIN: &str = r#"
[terrain_plains]
name = "Plains"
class = "Land"
road_time = 2
[terrain_hills]
name = "Hills"
class = "Land"
road_time = 4
[extra_road]
name = "Road"
flags = "AutoOnCityCenter"
[road_road]
extra = "Road"
"#;

/// The side of the square of land that a city has to itself.
const PLOT: usize = 4;
/// The plots across a player's land. The lands lie one below the other.
const ACROSS: usize = 10;

/// Times for one MB of the written save, so that 1x is time in step with the save.
pub(super) fn rows(_: &[Map]) -> Result<Vec<Row>> {
    let ruleset = Ruleset::parse(TERRAIN, "")?;
    let megabytes = |save: &str| -> Result<f64> {
        let written = write_save(save, &ruleset)?.len();
        ensure!(written > save.len(), "no task was written");
        Ok(written as f64 / 1e6)
    };
    let usual = generate(4, 40)?;
    let row = |(players, cities)| {
        let large = generate(players, cities)?;
        let ours = &mut || _ = black_box(write_save(&large, &ruleset));
        let peer = &mut || _ = black_box(write_save(&usual, &ruleset));
        let case = format!("a MB, {players} players of {cities} cities");
        let mut row = race("write-save", &case, ours, &mut [("itself, 4 of 40", peer)]);
        let peer_size = megabytes(&usual)?;
        row.ours_us /= megabytes(&large)?;
        row.peers_us.values_mut().for_each(|time| *time /= peer_size);
        Ok(row)
    };
    [(40, 40), (4, 400)].into_iter().map(row).collect()
}

fn write_save(text: &str, ruleset: &Ruleset) -> Result<Vec<u8>> {
    let save = Save::parse(text.as_bytes())?;
    let game = Game::new(&save, ruleset)?;
    let plan = |player| {
        let works = game.works(player, Way::Road, Scope::Today)?;
        let plan = Planner::new().replan(&works.survey()?, &works.under_way())?;
        black_box(works.cut_off(&plan)?);
        Ok((works, plan))
    };
    Ok(game.bytes_with_tasks(&save.players().iter().map(plan).collect::<Result<Vec<_>>>()?))
}

/// A save with only the entries that are read, and so far smaller than the server's.
fn generate(players: usize, cities: usize) -> Result<String> {
    let (width, depth, mut dice) = (PLOT * ACROSS, PLOT * cities / ACROSS, Dice::new(9));
    let mut save = format!(
        "[savefile]\nversion=40\nextras_vector=\"Road\"\n\
         terrident={{\"name\",\"identifier\"\n\"Plains\",\"p\"\n\"Hills\",\"h\"\n}}\n\
         [settings]\nset={{\"name\",\"value\"\n\"topology\",\"\"\n\"xsize\",{width}\n\"ysize\",{}\n}}\n\
         [players]\nnplayers={players}\n[map]\n",
        players * depth
    );
    for y in 0..players * depth {
        let terrain: String = (0..width).map(|_| ['p', 'p', 'h'][dice.below(3)]).collect();
        let (extras, owners) = ("0".repeat(width), format!("{},", y / depth).repeat(width));
        writeln!(save, "t{y:04}=\"{terrain}\"\ne00_{y:04}=\"{extras}\"\nowner{y:04}=\"{owners}\"")?;
    }
    for player in 0..players {
        writeln!(save, "[research]\nr{player}.number={player}\nr{player}.done=\"\"")?;
        writeln!(save, "[player{player}]\nflags=\"ai\"\nname=\"P\"\nncities={cities}")?;
        writeln!(save, "c={{\"id\",\"x\",\"y\",\"name\"")?;
        for city in 0..cities {
            let x = city % ACROSS * PLOT + dice.below(PLOT - 1);
            let y = player * depth + city / ACROSS * PLOT + dice.below(PLOT - 1);
            writeln!(save, "{},{x},{y},\"C\"", 100 + player * cities + city)?;
        }
        save += "}\n";
    }
    Ok(save)
}
