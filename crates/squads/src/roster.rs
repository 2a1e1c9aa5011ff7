//! Which unit serves which post. A unit keeps its post until that wants fewer, or a more urgent one
//! can find no other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use world::{
    Ability, Action, Building, BuildingId, FlagRole, Job, Precedence, Unit, UnitId, UnitRole, World,
};

use crate::posts::{Duty, NO_POST, Post};

/// How much further away a unit seems if it has a post already.
const POACHING_TILES: u32 = 4;

pub(crate) type Jobs = BTreeMap<UnitId, BuildingId>;

/// The team in one tick, with each unit's job and each post's staff.
pub(crate) struct Roster {
    /// By id, so that the order in which the game lists them decides nothing.
    pub(crate) units: Vec<Unit>,
    pub(crate) posts: Vec<Post>,
    /// For each unit, where its post is among the posts.
    places: Vec<Option<usize>>,
    /// For each unit, how many of its post's crew have a lower id.
    seniors: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Of equal precedence, one that calls workers comes first.
    Flag(Precedence, Hands),
    Gathering,
    Building,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hands {
    Troops,
    Others,
}

impl Roster {
    /// Brings `jobs` in line with what `posts` ask for. The units that are `sent` serve none.
    pub(crate) fn hire(
        world: &World,
        posts: Vec<Post>,
        jobs: &mut Jobs,
        sent: &BTreeSet<UnitId>,
    ) -> Self {
        let mut units = world.units.clone();
        units.sort_by_key(|unit| unit.id);
        let by_id: BTreeMap<_, _> = posts.iter().map(|post| post.building.id).zip(0..).collect();
        let place_of = |unit: &Unit| {
            let place: usize = *by_id.get(jobs.get(&unit.id)?)?;
            (!sent.contains(&unit.id) && posts[place].suits(world, unit)).then_some(place)
        };
        let places = units.iter().map(place_of).collect();
        let mut roster = Self { units, posts, places, seniors: Vec::new() };
        roster.share(world, sent);
        *jobs = roster.enrol(sent);
        roster
    }

    pub(crate) fn post(&self, at: usize) -> Option<&Post> {
        self.places[at].map(|place| &self.posts[place])
    }

    pub(crate) fn seniors(&self, at: usize) -> usize {
        self.seniors[at].into()
    }

    /// Each depot or flag that has gatherers, with the first of them.
    pub(crate) fn foremen(&self) -> impl Iterator<Item = (usize, &Building)> {
        let firsts = (0..self.units.len()).filter(|&at| self.seniors[at] == 0);
        let posts = firsts.filter_map(|at| Some((at, self.post(at)?)));
        posts.filter(|(_, post)| post.gathers()).map(|(at, it)| (at, &it.building))
    }

    fn share(&mut self, world: &World, sent: &BTreeSet<UnitId>) {
        let mut staff = vec![0; self.posts.len()];
        self.places.iter().flatten().for_each(|&place| staff[place] += 1);
        let mut order: Vec<_> = (0..self.posts.len()).collect();
        for &place in &order {
            if staff[place] > self.posts[place].wanted() {
                staff[place] = self.posts[place].wanted();
                self.dismiss(world, place);
            }
        }
        order.sort_by_key(|&place| Reverse(self.posts[place].urgency()));
        let is_available = |unit: &Unit| !is_building(unit) && !sent.contains(&unit.id);
        let mut pool: Vec<_> =
            (0..self.units.len()).filter(|&at| is_available(&self.units[at])).collect();
        for place in order {
            let vacancies = self.posts[place].wanted() - staff[place];
            if vacancies > 0 {
                let post = self.posts[place];
                pool.retain(|&at| self.post(at).and_then(Post::urgency) < post.urgency());
                for at in self.nearest(world, &pool, &post).take(vacancies) {
                    self.places[at].replace(place).inspect(|&former| staff[former] -= 1);
                }
            }
        }
    }

    /// Lets the furthest go, of more than a post wants.
    fn dismiss(&mut self, world: &World, place: usize) {
        let post = &self.posts[place];
        let mut crew: Vec<_> =
            (0..self.units.len()).filter(|&at| self.places[at] == Some(place)).collect();
        crew.sort_by_key(|&at| {
            let unit = &self.units[at];
            let gap = world.grid().distance(unit.pos, post.building.pos);
            (!is_building(unit), post.is_last_resort(world, unit), unit.cargo.is_none(), gap)
        });
        crew.into_iter().skip(post.wanted()).for_each(|at| self.places[at] = None);
    }

    /// Those of `pool` that suit `post`, the nearest first.
    fn nearest(
        &self,
        world: &World,
        pool: &[usize],
        post: &Post,
    ) -> impl Iterator<Item = usize> + use<> {
        let remoteness = |&at: &usize| {
            let poaching = if self.places[at].is_some() { POACHING_TILES } else { 0 };
            let gap = world.grid().distance(self.units[at].pos, post.building.pos);
            (post.is_last_resort(world, &self.units[at]), gap.saturating_add(poaching), at)
        };
        let suited = pool.iter().filter(|&&at| post.suits(world, &self.units[at]));
        let mut candidates: Vec<_> = suited.map(remoteness).collect();
        candidates.sort_unstable();
        candidates.into_iter().map(|(.., at)| at)
    }

    /// Writes down each unit's job and each post's staff.
    fn enrol(&mut self, sent: &BTreeSet<UnitId>) -> Jobs {
        self.posts.iter_mut().for_each(|post| post.building.staff = 0);
        let mut jobs = Vec::new();
        for (unit, place) in self.units.iter_mut().zip(&self.places) {
            let post = place.map(|place| &mut self.posts[place].building);
            self.seniors.push(post.as_ref().map_or(0, |post| post.staff));
            unit.job = if sent.contains(&unit.id) { Job::Working(NO_POST) } else { Job::Idle };
            if let Some(post) = post {
                (unit.job, post.staff) = (Job::Working(post.id), post.staff + 1);
                jobs.push((unit.id, post.id));
            }
        }
        jobs.into_iter().collect()
    }
}

impl Post {
    fn wanted(&self) -> usize {
        self.duty.map_or(0, |_| self.building.staff_wanted.into())
    }

    fn urgency(&self) -> Option<Urgency> {
        self.duty.map(|duty| match duty {
            Duty::Flag(FlagRole::War | FlagRole::Retreat) => {
                Urgency::Flag(self.building.precedence, Hands::Troops)
            }
            Duty::Flag(_) => Urgency::Flag(self.building.precedence, Hands::Others),
            Duty::Gather => Urgency::Gathering,
            Duty::Build => Urgency::Building,
        })
    }

    pub(crate) fn gathers(&self) -> bool {
        matches!(self.duty, Some(Duty::Gather | Duty::Flag(FlagRole::Gathering)))
    }

    /// Whether `unit` is hired only when no better one is to be had, however far.
    fn is_last_resort(&self, world: &World, unit: &Unit) -> bool {
        let role = world.catalogue.unit_role(unit.kind);
        match self.duty {
            Some(Duty::Flag(FlagRole::Exploration)) => role != Some(UnitRole::Explorer),
            Some(Duty::Flag(FlagRole::War | FlagRole::Retreat)) => role == Some(UnitRole::Worker),
            _ => false,
        }
    }

    fn suits(&self, world: &World, unit: &Unit) -> bool {
        world.catalogue.unit(unit.kind).is_some_and(|kind| match self.duty {
            Some(Duty::Flag(FlagRole::War | FlagRole::Retreat)) => {
                let fights = kind.weapon.is_some() || kind.role == UnitRole::Warrior;
                fights && unit.skills[Ability::Fight] >= self.building.min_level
            }
            Some(Duty::Flag(FlagRole::Exploration)) => {
                kind.role == UnitRole::Explorer || self.building.precedence == Precedence::High
            }
            _ => kind.role == UnitRole::Worker,
        })
    }
}

/// Whether it cannot leave what it is doing for a long while.
fn is_building(unit: &Unit) -> bool {
    unit.activity.is_some_and(|it| matches!(it.action, Action::Build { .. }))
}
