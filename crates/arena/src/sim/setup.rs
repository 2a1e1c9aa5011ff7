//! A game from a map or from one of Globulation 2's saves, whose pieces may contradict each other.

use glob2::{Control, Game, UnitRules};
use world::{Ability, Phase, TeamId, UnitRole};

use super::buildings::{Building, Stage, Works};
use super::slots::{Id, Slots};
use super::units::Unit;
use super::{Sim, Team};
use crate::SetupError;
use crate::dice::Dice;
use crate::land::Land;
use crate::space::{Flood, Torus, Zone};
use crate::teams::Teams;

pub(super) const ABILITIES: [Ability; 4] =
    [Ability::Walk, Ability::Swim, Ability::Work, Ability::Fight];

impl Sim {
    pub(crate) fn new(
        game: &Game,
        sides: impl ExactSizeIterator<Item = usize>,
        seed: u64,
    ) -> Result<Self, SetupError> {
        let teams = sides.len();
        let (width, height) = (game.cells.grid().width(), game.cells.grid().height());
        let torus = Torus::new(width, height).ok_or(SetupError::Size { width, height })?;
        let most = game.teams.len().min(Game::MAX_TEAMS);
        if !(1..=most).contains(&teams) {
            return Err(SetupError::Teams { asked: teams, most });
        }
        let team = |team: &glob2::Team| Team {
            start: torus.spot(team.start),
            alive: true,
            banned_until: 0,
            hiring_due: true,
            known_crops: 0,
            births: 0,
            deaths: 0,
            invited: Teams::default(),
            converts: 0,
            deserters: 0,
            units: 0,
        };
        let mut sim = Self {
            tick: game.tick.into(),
            dice: Dice::new(seed),
            land: Land::new(torus, game.cells.as_slice(), teams),
            teams: game.teams[..teams].iter().map(team).collect(),
            seats: most as u8,
            units: Slots::new(),
            buildings: Slots::new(),
            projects: Vec::new(),
            bullets: Vec::new(),
            outcome: None,
            unit_at: vec![Id::new(0); torus.area()],
            building_at: vec![Id::new(0); torus.area()],
            flood: Flood::default(),
        };
        sim.land.take_sides(&sides.collect::<Vec<_>>());
        for (id, team) in sim.team_ids().zip(&game.teams) {
            team.buildings
                .iter()
                .take(Game::SLOTS)
                .for_each(|building| sim.place_building(id, building));
        }
        for (id, team) in sim.team_ids().zip(&game.teams) {
            team.units.iter().take(Game::SLOTS).for_each(|unit| sim.place_unit(id, unit));
        }
        sim.units.ids().for_each(|id| sim.look_around(id));
        sim.refresh_vision();
        Ok(sim)
    }

    /// Adds a building, unless another is in its place.
    fn place_building(&mut self, team: TeamId, stored: &glob2::Building) {
        let (torus, model) = (self.land.torus, stored.model);
        let hp = stored.hp.clamp(0, model.rules().hp.into()) as i16;
        let stage = match stored.phase {
            Phase::Demolition => Stage::Demolition,
            Phase::Repair if model.is_site() => Stage::Site(Works::Repair),
            _ if model.is_site() && model.level() > 0 => Stage::Site(Works::Upgrade),
            _ if model.is_site() => Stage::Site(Works::Construction),
            Phase::Emptying if hp < model.rules().hp as i16 => Stage::Emptying(Works::Repair),
            Phase::Emptying => Stage::Emptying(Works::Upgrade),
            _ => Stage::Open,
        };
        let building = Building {
            model,
            stage,
            hp,
            stock: stored.stock,
            precedence: stored.precedence,
            ratios: stored.ratios,
            countdown: if model.kind() == glob2::Kind::Swarm { stored.countdown } else { 0 },
            bullets: stored.bullets,
            radius: stored.radius.min(model.kind().max_radius()),
            min_level: stored.min_level,
            seen_by: stored.seen_by,
            ..Building::new(
                team,
                model.kind(),
                torus.spot(stored.pos),
                stored.staff_wanted.min(Control::MAX_STAFF),
            )
        };
        if !building.footprint().meets(torus, self.land.layers.built.tiles()) {
            building.footprint().spots(torus).for_each(|spot| self.land.uproot(spot));
            let id = self.erect(building);
            self.settle(id);
        }
    }

    /// Adds a unit on the free tile nearest to its own, if there is one in the neighbourhood.
    fn place_unit(&mut self, team: TeamId, stored: &glob2::Unit) {
        let (land, torus) = (&self.land, self.land.torus);
        let mut unit = Unit::new(team, stored.role, torus.spot(stored.pos), self.tick);
        unit.hp = stored.hp.clamp(0, unit.hp.into()) as i16;
        unit.food = stored.food.clamp(0, UnitRules::FULL_FOOD as i32) as u32;
        (unit.rank, unit.load) = (stored.rank, stored.load);
        for ability in ABILITIES {
            unit.skills[ability] = stored.skills[ability].min(UnitRules::TOP_LEVEL);
        }
        let (firm, flies) = (land.firm(unit.gait()), unit.role == UnitRole::Explorer);
        let vacant = |word| {
            if flies { !land.layers.air[word] } else { firm(word) & !land.layers.occupied[word] }
        };
        let hit =
            self.flood.search(torus, Zone::tile(unit.spot), (|_| u64::MAX, vacant), 32).next();
        if let Some(hit) = hit {
            unit.spot = hit.spot;
            self.spawn(unit);
        }
    }
}
