//! A small Freeciv game, and all that `margrave roads` does with one.

use freeciv::roadnet::Planner;
use freeciv::{Game, Ruleset, Save, Scope, Way};

pub const SAVE: &[u8] = include_bytes!("../../crates/freeciv/tests/data/small.sav");
pub const TERRAIN: &str = include_str!("../../crates/freeciv/tests/data/terrain.ruleset");
pub const TECHS: &str = include_str!("../../crates/freeciv/tests/data/techs.ruleset");

/// Plans for every player. The save with the plans must read back with the same map and cities.
pub fn plan_and_write(save: &Save, ruleset: &Ruleset) {
    let Ok(game) = Game::new(save, ruleset) else { return };
    for (way, scope) in [(Way::Road, Scope::Today), (Way::Rail, Scope::Anywhere)] {
        let works = save.players().iter().filter_map(|player| game.works(player, way, scope).ok());
        let plans = works.map(|works| {
            let works = works.clone().explored_only().unwrap_or(works);
            let survey = works.survey().unwrap();
            let plan = Planner::new().effort(100).replan(&survey, &works.under_way()).unwrap();
            assert_eq!(works.cut_off(&plan).unwrap().len(), plan.networks().saturating_sub(1));
            (works, plan)
        });
        let bytes = game.bytes_with_tasks(&plans.collect::<Vec<_>>());
        let copy = Save::parse(&bytes).unwrap();
        assert_eq!((copy.grid(), cities(&copy)), (save.grid(), cities(save)));
    }
}

fn cities(save: &Save) -> Vec<&str> {
    save.players().iter().flat_map(|player| &player.cities).map(|city| &*city.name).collect()
}
