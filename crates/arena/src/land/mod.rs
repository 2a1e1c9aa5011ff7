//! The map: what lies and stands on each tile, and what each team has seen and painted.

mod growth;
mod packed;
mod survey;

use glob2::{Cell, Ground, Resource};
use serde::{Deserialize, Serialize};
pub(crate) use survey::Survey;
use world::{Area, Growth, KnownTile, TeamId};

use crate::RestoreError;
use crate::digest::Digest;
use crate::error::ensure;
use crate::space::{Board, Spot, Tiles, Torus, Zone};
use crate::teams::Teams;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Plot {
    pub(crate) ground: Ground,
    pub(crate) resource: Option<Resource>,
    amount: u8,
    grows: bool,
}

/// How a ground unit gets about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub(crate) team: TeamId,
    pub(crate) swims: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Land {
    pub(crate) torus: Torus,
    #[serde(with = "packed")]
    plots: Vec<Plot>,
    surveys: Vec<Survey>,
    #[serde(skip)]
    pub(crate) layers: Layers,
}

/// Sets of tiles that follow from the plots and the pieces, and so are not saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    water: Board,
    /// Any resource or building.
    solid: Board,
    /// Where each resource can be harvested.
    crops: [Board; 8],
    pub(crate) built: Board,
    /// Ground units.
    pub(crate) occupied: Board,
    /// Ground units that are at work or fighting, and are planned around.
    pub(crate) busy: Board,
    /// Explorers.
    pub(crate) air: Board,
}

impl Land {
    pub(crate) fn new(torus: Torus, cells: &[Cell], teams: usize) -> Self {
        let plot = |&Cell { ground, resource, amount, grows, .. }| Plot {
            ground,
            resource,
            amount,
            grows,
        };
        let surveys = (0..teams).map(|team| Survey::new(torus, cells, team)).collect();
        let plots = cells.iter().map(plot).collect();
        let mut land = Self { torus, plots, surveys, layers: Layers::default() };
        land.index();
        land
    }

    /// Checks a map that was read from a save, and gives it layers with no pieces on them.
    pub(crate) fn revive(&mut self, teams: usize) -> Result<(), RestoreError> {
        ensure(self.torus.is_valid(), "the map has an impossible size")?;
        ensure(self.plots.len() == self.torus.area(), "the map lacks tiles")?;
        let fit = self.surveys.iter().all(|survey| survey.fits(self.torus));
        ensure(fit && self.surveys.len() == teams, "a team's map lacks tiles")?;
        let agrees = |team: TeamId| {
            let is_alike =
                |ally: TeamId| usize::from(ally.0) < teams && self.side(ally) == self.side(team);
            self.side(team).iter().all(is_alike)
        };
        ensure((0..teams as u8).map(TeamId).all(agrees), "the sides contradict each other")?;
        self.index();
        Ok(())
    }

    pub(crate) fn digest(&self, sum: &mut Digest) {
        sum.add(&[self.torus.width(), self.torus.height()].map(u32::ilog2));
        sum.list(&self.plots, |sum, plot| {
            sum.add(&(plot.ground, plot.resource, plot.amount, plot.grows));
        });
        sum.list(&self.surveys, |sum, survey| survey.digest(sum));
    }

    fn index(&mut self) {
        let Layers { water, solid, crops, built, occupied, busy, air } = &mut self.layers;
        for board in crops.iter_mut().chain([water, solid, built, occupied, busy, air]) {
            *board = Board::new(self.torus);
        }
        self.surveys.iter_mut().for_each(|survey| survey.index(self.torus));
        for spot in self.torus.spots() {
            let plot = self.plot(spot);
            self.layers.water.set(spot, plot.ground == Ground::Water);
            if let Some(resource) = plot.resource {
                self.sow(spot, resource, plot.amount);
            }
        }
    }

    #[inline]
    pub(crate) fn plot(&self, spot: Spot) -> Plot {
        self.plots[spot.index()]
    }

    #[inline]
    pub(crate) fn survey(&self, team: TeamId) -> &Survey {
        &self.surveys[usize::from(team.0)]
    }

    #[inline]
    pub(crate) fn survey_mut(&mut self, team: TeamId) -> &mut Survey {
        &mut self.surveys[usize::from(team.0)]
    }

    /// A team and its allies.
    #[inline]
    pub(crate) fn side(&self, team: TeamId) -> Teams {
        self.survey(team).allies.with(team)
    }

    /// Allies the teams that have the same entry in `sides`, before any piece is on the map.
    pub(crate) fn take_sides(&mut self, sides: &[usize]) {
        for (team, survey) in self.surveys.iter_mut().enumerate() {
            for (other, side) in sides.iter().enumerate() {
                survey.allies.set(TeamId(other as u8), other != team && *side == sides[team]);
            }
        }
    }

    /// Shows `zone` to each of `viewers`.
    #[inline]
    pub(crate) fn reveal(&mut self, viewers: Teams, zone: Zone) {
        for team in viewers.iter() {
            self.surveys[usize::from(team.0)].reveal(self.torus, zone);
        }
    }

    /// A tile without fog, with the areas of `team`.
    pub(crate) fn tile(&self, spot: Spot, team: TeamId) -> KnownTile {
        let mut tile = KnownTile::new(self.plot(spot).ground.terrain());
        tile.resource = self.plot(spot).resource.map(Resource::id);
        if let Some(survey) = self.surveys.get(usize::from(team.0)) {
            tile.areas = survey.areas_at(spot);
        }
        tile
    }

    fn sow(&mut self, spot: Spot, resource: Resource, amount: u8) {
        self.plots[spot.index()].amount = amount;
        self.layers.crops[resource as usize].set(spot, amount > 0);
        self.cover(spot, Some(resource));
    }

    /// Removes whatever resource is on a tile.
    pub(crate) fn uproot(&mut self, spot: Spot) {
        if let Some(resource) = self.plot(spot).resource {
            self.sow(spot, resource, 0);
            self.cover(spot, None);
        }
    }

    fn cover(&mut self, spot: Spot, resource: Option<Resource>) {
        self.layers.solid.set(spot, resource.is_some());
        if std::mem::replace(&mut self.plots[spot.index()].resource, resource) != resource {
            self.surveys.iter_mut().for_each(|survey| survey.stale.set(spot, true));
        }
    }

    /// Takes one harvest from a tile.
    pub(crate) fn reap(&mut self, spot: Spot) {
        let Plot { resource, amount, .. } = self.plot(spot);
        match resource {
            None | Some(Resource::Stone) => {}
            Some(Resource::Wood) => self.uproot(spot),
            Some(crop) if amount <= 1 && crop.growth() != Growth::Permanent => self.uproot(spot),
            Some(crop) => self.sow(spot, crop, amount.saturating_sub(1)),
        }
    }

    /// Puts a team's building on the map, or takes it off.
    pub(crate) fn set_built(&mut self, footprint: Zone, team: TeamId, present: bool) {
        for board in [&mut self.layers.built, &mut self.layers.solid] {
            board.paint(self.torus, footprint, present);
        }
        for friend in self.side(team).iter() {
            self.surveys[usize::from(friend.0)].own.paint(self.torus, footprint, present);
        }
    }

    /// Puts a team's ground unit on the map, or takes it off.
    #[inline]
    pub(crate) fn set_occupied(&mut self, spot: Spot, team: TeamId, present: bool) {
        self.layers.occupied.set(spot, present);
        self.layers.busy.set(spot, false);
        for friend in self.side(team).iter() {
            self.survey_mut(friend).own.set(spot, present);
        }
    }

    /// Tiles with no resource or building.
    #[inline]
    pub(crate) fn bare(&self) -> impl Tiles {
        |word| !self.layers.solid[word]
    }

    /// Tiles that a unit could stand on, forbidden or not.
    #[inline]
    pub(crate) fn firm(&self, gait: Gait) -> impl Tiles {
        let (layers, sinks) = (&self.layers, if gait.swims { 0 } else { u64::MAX });
        move |word| !(layers.solid[word] | layers.water[word] & sinks)
    }

    #[inline]
    pub(crate) fn forbidden(&self, team: TeamId) -> impl Tiles {
        self.survey(team).area(Area::Forbidden).tiles()
    }

    /// Tiles that a unit may enter once no other unit is there.
    #[inline]
    pub(crate) fn allowed(&self, gait: Gait) -> impl Tiles {
        let (firm, forbidden) = (self.firm(gait), self.forbidden(gait.team));
        move |word| firm(word) & !forbidden(word)
    }

    /// Tiles over which a trip is planned: units that are walking will have moved on.
    #[inline]
    pub(crate) fn passable(&self, gait: Gait) -> impl Tiles {
        let allowed = self.allowed(gait);
        move |word| allowed(word) & !self.layers.busy[word]
    }

    /// Other sides' buildings, through which a warrior under orders will break.
    #[inline]
    pub(crate) fn foreign_buildings(&self, team: TeamId) -> impl Tiles {
        let (built, own) = (&self.layers.built, &self.survey(team).own);
        move |word| built[word] & !own[word]
    }

    /// Tiles that a unit may enter now.
    #[inline]
    pub(crate) fn free(&self, gait: Gait) -> impl Tiles {
        let allowed = self.allowed(gait);
        move |word| allowed(word) & !self.layers.occupied[word]
    }

    /// Other sides' buildings and ground units, fog aside.
    #[inline]
    pub(crate) fn foreign(&self, team: TeamId) -> impl Tiles {
        let (layers, own) = (&self.layers, &self.survey(team).own);
        move |word| (layers.built[word] | layers.occupied[word]) & !own[word]
    }

    /// Where a team may harvest `resource`. Only fruit must be in sight.
    #[inline]
    pub(crate) fn crop(&self, team: TeamId, resource: Resource) -> impl Tiles {
        let (crop, forbidden) = (&self.layers.crops[resource as usize], self.forbidden(team));
        let sight = if resource.is_fruit() { &self.survey(team).visible } else { crop };
        move |word| crop[word] & sight[word] & !forbidden(word)
    }

    /// The resources on `tiles` that a team may cut away.
    #[inline]
    pub(crate) fn clearable(&self, team: TeamId, tiles: impl Tiles) -> impl Tiles {
        let ([wood, wheat, papyrus, _, algae, ..], forbidden) =
            (&self.layers.crops, self.forbidden(team));
        move |word| match tiles(word) {
            0 => 0,
            tiles => {
                tiles & (wood[word] | wheat[word] | papyrus[word] | algae[word]) & !forbidden(word)
            }
        }
    }

    /// What a team's clearing areas ask to have cut away.
    #[inline]
    pub(crate) fn weeds(&self, team: TeamId) -> impl Tiles {
        self.clearable(team, self.survey(team).area(Area::Clearing).tiles())
    }
}
