//! A game that takes the crowd's steps, and checks each of them against the rules.
#![allow(dead_code, reason = "each test file uses a part of it")]

use std::collections::BTreeMap;
use std::fmt;

use crowds::{Crowd, Following, Kind, Layer, Pos, Rect, Status, Step, Topology, Unit, Wrap};
use testkit::Ground;

#[derive(Clone)]
pub(crate) struct Game {
    /// By kind.
    pub(crate) grounds: Vec<Ground>,
    pub(crate) crowd: Crowd,
    pub(crate) units: Vec<Unit>,
    pub(crate) steps: Vec<Step>,
    following: Following,
    /// The ticks left of each unit's step.
    busy: Vec<u16>,
}

/// A picture's ground. Only `#` is a wall, and `/` ends a row.
pub(crate) fn drawn(picture: &str, topology: Topology) -> (Ground, Layer<char>) {
    let map = Layer::parse(&picture.replace('/', "\n"), topology, Wrap::None).unwrap();
    let mut ground = Ground::new(map.grid());
    ground.walls = map.select(|&c| c == '#');
    (ground, map)
}

impl Game {
    pub(crate) fn new(ground: Ground, following: Following) -> Self {
        let crowd = ground.with(|movement| Crowd::new(ground.grid(), movement)).unwrap();
        let (crowd, grounds) = (crowd.with_following(following), vec![ground]);
        Self { grounds, crowd, units: Vec::new(), steps: Vec::new(), following, busy: Vec::new() }
    }

    pub(crate) fn add_kind(&mut self, size: u32) -> Kind {
        let mut ground = self.grounds[0].clone();
        ground.unit_size = size;
        self.grounds.push_mut(ground).with(|movement| self.crowd.add_kind(movement)).unwrap()
    }

    /// Adds the unit that `make` makes of an idle one.
    pub(crate) fn add(&mut self, pos: impl Into<Pos>, make: impl FnOnce(Unit) -> Unit) {
        self.units.push(make(Unit::new(self.units.len() as u64, pos.into())));
        self.busy.push(0);
    }

    pub(crate) fn edit(&mut self, edit: testkit::Edit) {
        let areas: Vec<_> = self.grounds.iter_mut().map(|ground| ground.apply(edit)).collect();
        self.grounds[0].with(|movement| {
            let kinds: Vec<_> =
                self.grounds.iter().map(|it| movement.unit_size(it.unit_size)).collect();
            self.crowd.update(areas[0], &kinds[..]).unwrap();
        });
    }

    pub(crate) fn body(&self, kind: Kind, pos: Pos) -> impl Iterator<Item = Pos> + use<> {
        let ground = &self.grounds[kind.index()];
        Rect::square(pos, ground.unit_size).tiles(ground.grid())
    }

    pub(crate) fn tick(&mut self) {
        self.steps = self.crowd.tick(&self.units).unwrap().to_vec();
        let holders = self.holders(|unit| unit.pos);
        (0..self.units.len()).for_each(|unit| self.check(unit, &holders));
        for ((unit, step), busy) in self.units.iter_mut().zip(&self.steps).zip(&mut self.busy) {
            if step.to.is_some() {
                (unit.stepping_to, *busy) = (step.to, unit.pace);
            }
            *busy = busy.saturating_sub(1);
            unit.pos = unit.stepping_to.take_if(|_| *busy == 0).unwrap_or(unit.pos);
        }
        self.holders(|unit| unit.pos);
        self.holders(|unit| unit.stepping_to.unwrap_or(unit.pos));
    }

    /// Plays until `is_over`, and returns the ticks that it took.
    pub(crate) fn play(&mut self, most: u32, is_over: impl Fn(&Self) -> bool) -> Option<u32> {
        (1..=most).find(|_| {
            self.tick();
            is_over(self)
        })
    }

    /// Whether all have arrived that have a goal, and nobody moves.
    pub(crate) fn is_settled(&self) -> bool {
        let is_done =
            |step: &Step| matches!(step.status, Status::Arrived | Status::Idle | Status::Holding);
        self.is_still() && self.steps.iter().all(is_done)
    }

    pub(crate) fn is_still(&self) -> bool {
        self.steps.iter().all(|step| step.to.is_none())
            && self.units.iter().all(|it| it.stepping_to.is_none())
    }

    #[track_caller]
    pub(crate) fn settle(&mut self, most: u32) -> u32 {
        let ticks = self.play(most, Self::is_settled);
        ticks.unwrap_or_else(|| panic!("not settled after {most} ticks:\n{self:?}{}", self.trail()))
    }

    fn check(&self, at: usize, holders: &BTreeMap<Pos, usize>) {
        let (unit, Some(to)) = (&self.units[at], self.steps[at].to) else { return };
        assert!(
            unit.id.is_some() && !unit.holds && unit.stepping_to.is_none(),
            "{unit:?} is moved"
        );
        let ground = &self.grounds[unit.kind.index()];
        let is_step = ground.with(|movement| {
            let moves = movement.on(ground.grid()).unwrap();
            moves.fits(to) && moves.steps_from(unit.pos).any(|step| step.to == to)
        });
        assert!(is_step, "{unit:?} cannot step to {to}");
        let enters = |unit: &Unit, to, other: usize| {
            self.body(unit.kind, to).any(|tile| holders.get(&tile) == Some(&other))
        };
        let others = self.body(unit.kind, to).filter_map(|tile| holders.get(&tile));
        for &other in others.filter(|&&other| other != at) {
            assert_eq!(self.following, Following::Allowed, "{at} follows {other}");
            let leaves = self.steps[other].to.is_some_and(|to| !enters(&self.units[other], to, at));
            assert!(leaves, "{at} meets {other}:\n{self:?}");
        }
    }

    /// Who would cover each tile if the units were at `place`. No two may.
    fn holders(&self, place: impl Fn(&Unit) -> Pos) -> BTreeMap<Pos, usize> {
        let mut holders = BTreeMap::new();
        for (at, unit) in self.units.iter().enumerate() {
            for tile in self.body(unit.kind, place(unit)) {
                assert!(holders.insert(tile, at).is_none(), "a collision on {tile}:\n{self:?}");
            }
        }
        holders
    }

    /// How it would go on: where those are that move, tick by tick.
    pub(crate) fn trail(&self) -> String {
        let mut game = self.clone();
        let tick = |_| {
            game.tick();
            let moves = game
                .steps
                .iter()
                .enumerate()
                .filter_map(|(at, step)| Some(format!("{at}>{}", step.to?)));
            moves.collect::<Vec<_>>().join(" ")
        };
        (0..40).map(tick).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?}following {:?}", self.grounds[0], self.following)?;
        for (at, Unit { pos, goal, pace, priority, kind, .. }) in self.units.iter().enumerate() {
            let status = self.steps.get(at).map(|step| step.status);
            writeln!(
                f,
                "{at}: {pos} {status:?}, pace {pace}, priority {priority}, {kind:?}, {goal:?}"
            )?;
        }
        Ok(())
    }
}
