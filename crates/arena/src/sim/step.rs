//! The order of things within a tick.

use super::Sim;

impl Sim {
    pub(crate) fn advance(&mut self) {
        self.move_units();
        self.run_buildings();
        for team in self.team_ids() {
            self.hire_workers(team);
            self.test_death(team);
        }
        self.land.grow(&mut self.dice);
        self.land_bullets();
        match self.tick % 32 {
            0 => self.test_victory(),
            1 | 17 => self.retry_projects(),
            8 => self.team_ids().for_each(|team| self.send_weeders(team)),
            16 => self.refresh_vision(),
            _ => {}
        }
        self.tick += 1;
    }
}
