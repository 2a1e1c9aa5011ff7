//! [`World::arms`] for every pair of kinds, worked out anew after each research.

use context::world::{
    Catalogue, Grid, Kind, Pos, ResearchId, TeamId, Topology, Travel, Weapon, World, Wrap,
};

use crate::Seat;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub hp: u32,
    pub weapon: Option<Weapon>,
    pub travel: Travel,
    pub step_ticks: u32,
    /// To each kind of the other side.
    damage: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Armoury {
    pub teams: [TeamId; 2],
    /// It holds only the catalogue and the research.
    lore: World,
    stats: [Vec<Stats>; 2],
}

impl Armoury {
    pub(super) fn new(catalogue: &Catalogue) -> Self {
        let grid = Grid::new(1, 1, Topology::Square4, Wrap::None).expect("one tile is a map");
        let lore = World::new(catalogue.clone(), grid, TeamId(0), Pos::default());
        let mut armoury =
            Self { teams: Seat::BOTH.map(Seat::team), lore, stats: Default::default() };
        armoury.learn([]);
        armoury
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        &self.lore.catalogue
    }

    pub(crate) fn researched(&self) -> &[(TeamId, ResearchId)] {
        &self.lore.researched
    }

    pub(crate) fn learn(&mut self, research: impl IntoIterator<Item = (TeamId, ResearchId)>) {
        self.lore.researched.extend(research);
        let units = self.catalogue().unit_kinds().map(|it| Kind::Unit(it.0));
        let kinds: Vec<_> =
            units.chain(self.catalogue().building_kinds().map(|it| it.0.into())).collect();
        let arms = self
            .teams
            .map(|team| kinds.iter().map(|&kind| self.lore.arms(team, kind)).collect::<Vec<_>>());
        self.stats = Seat::BOTH.map(|seat| {
            let stats = arms[seat].iter().map(|own| {
                let Some(own) = own else { return Stats::default() };
                let victims = arms[seat.other()].iter();
                Stats {
                    hp: own.hp,
                    weapon: own.weapon,
                    travel: own.travel,
                    step_ticks: own.step_ticks.unwrap_or(0),
                    damage: victims.map(|it| it.map_or(0, |it| own.damage_to(&it))).collect(),
                }
            });
            stats.collect()
        });
    }

    #[inline]
    pub(crate) fn of(&self, seat: Seat, kind: Kind) -> &Stats {
        &self.stats[seat][self.place(kind)]
    }

    /// What a blow of a `kind` of `seat` takes from a `victim` of the other side.
    #[inline]
    pub(crate) fn damage(&self, seat: Seat, kind: Kind, victim: Kind) -> u32 {
        self.of(seat, kind).damage.get(self.place(victim)).copied().unwrap_or(0)
    }

    fn place(&self, kind: Kind) -> usize {
        match kind {
            Kind::Unit(id) => id.0.into(),
            Kind::Building(id) => self.catalogue().units.len() + usize::from(id.0),
        }
    }
}
