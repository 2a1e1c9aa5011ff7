//! Turns what the units mean to do into commands. The crowd finds the steps, and near the enemy each
//! unit thinks again.

use crowds::{Crowd, Status, Step};
use world::{Action, Activity, Pos, TileSet, Travel};

use crate::board::Board;
use crate::front::{self, Stance};
use crate::ground::{self, Surveyor};
use crate::intent::{self, Intent};
use crate::memory::{Memories, Memory};
use crate::prospects::Prospects;
use crate::shuttle::Shuttles;
use crate::{Error, combat, evasion, labour, skirmish};

/// The units' part of one tick.
pub(crate) struct Conduct<'a, 'b> {
    board: &'a mut Board<'b>,
    memories: Vec<&'a mut Memory>,
    shuttles: &'a mut Shuttles,
    stances: Vec<Stance>,
}

impl<'a, 'b> Conduct<'a, 'b> {
    pub(crate) fn new(
        board: &'a mut Board<'b>,
        memories: &'a mut Memories,
        shuttles: &'a mut Shuttles,
    ) -> Self {
        let mut memories = memories.recall(board);
        (0..memories.len()).filter(|&at| memories[at].is_waiting).for_each(|at| board.stand(at));
        let stances = front::stances(board, &mut memories);
        Self { board, memories, shuttles, stances }
    }

    /// Commands the units that are not busy: first those that have work at hand, then those that walk.
    pub(crate) fn run(
        mut self,
        prospects: &Prospects,
        crowd: &mut Crowd,
        surveyor: &mut Surveyor,
    ) -> Result<(), Error> {
        let intents: Vec<_> =
            (0..self.memories.len()).map(|at| self.begin(at, prospects)).collect();
        let steps = self.walk(crowd)?;
        let mut stranded = Vec::new();
        for (at, (intent, step)) in intents.into_iter().zip(steps).enumerate() {
            let Some(intent) = intent else { continue };
            let status = step.map(|step| step.status);
            self.memories[at].note(status);
            if let (Some(way), Some(Status::Unreachable | Status::GoalBarred)) =
                (intent.way(), status)
            {
                stranded.push((at, way.target));
            }
            self.finish(at, &intent, step.and_then(|step| step.to));
        }
        self.compromise(stranded, surveyor);
        Ok(())
    }

    /// Has the unit `at` do what it can where it stands, or else gives the intent that needs the crowd.
    fn begin(&mut self, at: usize, prospects: &Prospects) -> Option<Intent> {
        if self.board.activities[at].is_some() {
            return None;
        }
        let intent = self.choose(at, prospects);
        let (board, memory) = (&mut *self.board, &mut *self.memories[at]);
        memory.adopt(&intent);
        let action = match (&intent, intent.way().and_then(|way| way.quarry)) {
            (&Intent::Do(action), _) => Some(action),
            (_, Some(quarry)) if !board.terrain.has_costs() => {
                memory.approach.step(board, at, quarry).map(Action::Move)
            }
            _ => None,
        };
        let Some(action) = action else { return Some(intent) };
        self.act(at, Some(action));
        None
    }

    fn choose(&mut self, at: usize, prospects: &Prospects) -> Intent {
        let board = &mut *self.board;
        self.memories[at].take_heart(board, at);
        let mut intent = intent::choose(board, at, self.memories[at], prospects, self.stances[at]);
        if matches!(intent, Intent::Haul) {
            if let Some(action) = self.shuttles.next(board, at, &mut self.memories, prospects) {
                return Intent::Do(action);
            }
            intent = labour::haul(board, at, prospects).unwrap_or(Intent::Idle);
        }
        self.memories[at].trip.cancel();
        intent
    }

    /// The crowd's step for each unit. Where the game lets units share a tile, one of them has a turn.
    fn walk(&self, crowd: &mut Crowd) -> Result<Vec<Option<Step>>, Error> {
        let (board, mut seen) = (&*self.board, TileSet::new(self.board.grid));
        let (mut ours, resting): (Vec<_>, Vec<_>) = (0..self.memories.len())
            .partition(|&at| self.memories[at].goal.is_some() && !self.memories[at].is_at_goal);
        ours.extend(resting);
        ours.retain(|&at| seen.insert(board.unit(at).pos));
        let strangers = board.world.foreign_units.iter().map(|unit| (unit.pos, unit.activity));
        let works =
            board.works.iter().flat_map(|area| area.tiles(board.grid)).map(|pos| (pos, None));
        let others = strangers.chain(works.filter(|&(pos, _)| !board.is_wall(pos)));
        let others = others.filter(|&(pos, _)| seen.insert(pos));
        let others =
            others.map(|(pos, activity)| self.stepping(crowds::Unit::foreign(pos), activity));
        let mut shown: Vec<_> = ours.iter().map(|&at| self.walker(at)).collect();
        shown.extend(others);
        let mut steps = vec![None; self.memories.len()];
        ours.into_iter().zip(crowd.tick(&shown)?).for_each(|(at, &step)| steps[at] = Some(step));
        Ok(steps)
    }

    fn walker(&self, at: usize) -> crowds::Unit {
        let (unit, activity) = (self.board.unit(at), self.board.activities[at]);
        let pace = self.board.ticks(at, 1).try_into().unwrap_or(u16::MAX);
        let mut walker = crowds::Unit::new(unit.id.0.into(), unit.pos).with_pace(pace);
        walker.goal.clone_from(&self.memories[at].goal);
        if self.board.kind(at).travel == Travel::Flies {
            walker.kind = ground::FLIERS;
        }
        // A load comes out of a shaft before more workers go in.
        walker.priority = unit.cargo.is_some().into();
        walker.holds = match activity.map(|it| it.action) {
            None => false,
            // The game may let a unit leap.
            Some(Action::Move(to)) => self.board.grid.distance(unit.pos, to) > 1,
            // A besieger is asked to move up until it is free to.
            Some(Action::Attack(_)) => walker.goal.is_none(),
            Some(_) => true,
        };
        if walker.holds { walker } else { self.stepping(walker, activity) }
    }

    fn stepping(&self, mut walker: crowds::Unit, activity: Option<Activity>) -> crowds::Unit {
        if let Some(Activity { action: Action::Move(to), .. }) = activity {
            walker.stepping_to = self.board.grid.normalize(to);
        }
        walker
    }

    /// Takes the crowd's step, unless its tile has been spoken for since.
    fn finish(&mut self, at: usize, intent: &Intent, step: Option<Pos>) {
        let action = match (step.filter(|&to| self.board.is_free_for(at, to)), intent) {
            (None, Intent::Besiege(_) | Intent::Charge(_)) => combat::strike(self.board, at),
            (step, _) => step.map(Action::Move),
        };
        self.act(at, action);
    }

    /// Commands `action`, or what is better with an enemy near.
    fn act(&mut self, at: usize, action: Option<Action>) {
        let (board, memory) = (&mut *self.board, &mut *self.memories[at]);
        let instead = evasion::sidestep(board, at)
            .or_else(|| skirmish::reconsider(board, at, action.unwrap_or(Action::Wait), memory));
        if instead.is_some() {
            memory.trip.cancel();
        }
        memory.is_waiting = instead.or(action).is_none();
        let Some(action) = instead.or(action) else { return };
        if let Action::Build { kind, .. } = action
            && board.roster.post(at).is_some_and(|site| site.is_unbegun)
        {
            let price = board.world.catalogue.building(kind).map(|kind| kind.price);
            board.treasury = board.treasury.less(&price.unwrap_or_default());
        }
        if matches!(action, Action::Attack(tile) if board.foes.is_armed_on(tile)) {
            memory.nerve.rouse(board, at);
        }
        board.command(at, action);
    }

    /// Finds how near to its target each of the `stranded` can get. One survey serves all that it reaches.
    fn compromise(&mut self, mut stranded: Vec<(usize, Pos)>, surveyor: &mut Surveyor) {
        let board = &*self.board;
        while let Some(&(first, target)) = stranded.first()
            && surveyor.book()
            && let Some(field) = surveyor.survey(board.terrain, &[board.unit(first).pos], None)
            && let Some(nearest) = ground::nearest_reached(field, target)
        {
            let is_alike =
                |&mut (at, aim): &mut _| aim == target && field.get(board.unit(at).pos).is_some();
            for (at, _) in stranded.extract_if(.., is_alike) {
                self.memories[at].settle_for(board, target, nearest);
            }
        }
    }
}
