//! What a game's checksum covers, and in which order. Users compare checksums across releases, so
//! a new value counts only where it is set. A variant counts by its place in its enum, so new ones go last.

use super::Sim;
use super::buildings::Building;
use super::units::Unit;
use crate::digest::Digest;
use crate::teams::Teams;

impl Sim {
    pub(crate) fn checksum(&self) -> u32 {
        let mut sum = Digest::default();
        sum.add(&(self.tick, &self.dice));
        self.land.digest(&mut sum);
        sum.list(&self.teams, |sum, team| {
            sum.add(&(team.start, team.alive, team.banned_until, team.hiring_due));
            sum.add(&(team.known_crops, team.births, team.deaths));
        });
        sum.add(&self.seats);
        sum.list(self.units.iter(), |sum, (id, unit)| {
            sum.add(&id);
            add_unit(sum, unit);
        });
        sum.list(self.buildings.iter(), |sum, (id, building)| {
            sum.add(&id);
            add_building(sum, building);
        });
        sum.list(&self.projects, |sum, project| {
            sum.add(&(project.team, project.kind, project.spot));
            sum.add(&(project.staff, project.staff_after));
        });
        sum.list(&self.bullets, |sum, bullet| {
            sum.add(&(bullet.origin, bullet.target, bullet.lands, bullet.damage));
        });
        sum.add(&self.outcome);
        self.add_diplomacy(&mut sum);
        sum.finish()
    }

    /// A team that has no ally, no guest and no conversion adds nothing.
    fn add_diplomacy(&self, sum: &mut Digest) {
        for (id, team) in self.team_ids().zip(&self.teams) {
            let relations = (self.land.side(id), team.invited, team.converts, team.deserters);
            if relations != (Teams::default().with(id), Teams::default(), 0, 0) {
                sum.add(&(id, relations));
            }
        }
        for (_, building) in self.buildings.iter() {
            if self.team(building.team).invited != Teams::default() {
                sum.add(&building.lures_from);
            }
        }
    }
}

fn add_unit(sum: &mut Digest, unit: &Unit) {
    sum.add(&(unit.wakes, unit.action_ends, unit.effort, unit.action));
    sum.add(&(unit.team, unit.role, unit.spot, unit.hp, unit.food, unit.fruit));
    sum.add(&(unit.skills, unit.experience, unit.rank, unit.condition));
    sum.add(&(unit.job, unit.load, unit.weed, &unit.route, unit.jams, unit.heading));
    sum.add(&(unit.idle_since, unit.baffled_until, unit.cooldown, unit.alarm_until));
}

fn add_building(sum: &mut Digest, building: &Building) {
    sum.add(&(building.team, building.model.number(), building.stage, building.spot));
    sum.add(&(building.hp, building.stock));
    sum.add(&(building.staff_wanted, building.staff_before, building.staff_after));
    sum.add(&(building.precedence, building.ratios, building.bred));
    sum.add(&(building.countdown, building.bullets, building.radius, building.min_level));
    sum.add(&(building.seen_by, building.alarm_until));
    sum.add(&(building.rests_until, building.vain_searches));
}

#[test]
fn each_relation_between_teams_counts() {
    let start = crate::Arena::new(&crate::generate(1, 64, 2).unwrap(), 2, 1).unwrap().sim;
    let changes: [fn(&mut Sim); 4] = [
        |_| {},
        |sim| sim.teams[0].converts = 1,
        |sim| sim.teams[0].deserters = 1,
        |sim| sim.land.take_sides(&[0, 0]),
    ];
    let sums = changes.map(|change| {
        let mut sim = start.clone();
        change(&mut sim);
        sim.checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(sums).len(), sums.len());
}
