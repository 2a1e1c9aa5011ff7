//! Which unit serves which post. A unit keeps its post until that wants fewer, or a more urgent one
//! can find no other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use world::{
    Ability, Action, Building, BuildingId, FlagRole, Job, Precedence, Unit, UnitId, UnitRole, World,
};

use crate::posts::{Duty, NO_POST, Post};
use crate::recruiter::{Candidate, Recruiter};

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
    /// Brings `jobs` in line with what `posts` ask for. The units that are `sent`, by id, serve none.
    pub(crate) fn hire(
        recruiter: &mut Recruiter,
        posts: Vec<Post>,
        jobs: &mut Jobs,
        sent: impl Iterator<Item = UnitId>,
    ) -> Self {
        let (world, mut units) = (recruiter.world, recruiter.world.units.clone());
        if !units.is_sorted_by_key(|unit| unit.id) {
            units.sort_by_key(|unit| unit.id);
        }
        let mut by_id: Vec<_> = posts.iter().map(|post| post.building.id).zip(0..).collect();
        by_id.sort_unstable();
        let mut sent = look_up(sent.map(|id| (id, ())));
        let mut job_of = look_up(jobs.iter().map(|(&unit, &post)| (unit, post)));
        let place_of = |unit: &mut Unit| {
            unit.job = sent(unit.id).map_or(Job::Idle, |()| Job::Working(NO_POST));
            let post = job_of(unit.id).filter(|_| unit.job == Job::Idle)?;
            let place: usize = by_id[by_id.binary_search_by_key(&post, |it| it.0).ok()?].1;
            posts[place].suits(world, unit).then_some(place)
        };
        let places = units.iter_mut().map(place_of).collect();
        drop(job_of);
        let mut roster = Self { units, posts, places, seniors: Vec::new() };
        roster.share(recruiter);
        roster.enrol(jobs);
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

    fn share(&mut self, recruiter: &mut Recruiter) {
        let (world, mut staff) = (recruiter.world, vec![0; self.posts.len()]);
        self.places.iter().flatten().for_each(|&place| staff[place] += 1);
        let mut order: Vec<_> = (0..self.posts.len()).collect();
        for &place in &order {
            if staff[place] > self.posts[place].wanted() {
                staff[place] = self.posts[place].wanted();
                self.dismiss(world, place);
            }
        }
        order.retain(|&place| self.posts[place].wanted() > 0);
        order.sort_by_key(|&place| Reverse(self.posts[place].urgency()));
        let is_available = |unit: &Unit| !is_building(unit) && unit.job == Job::Idle;
        let mut pool: Vec<_> =
            (0..self.units.len()).filter(|&at| is_available(&self.units[at])).collect();
        for place in order {
            let vacancies = self.posts[place].wanted() - staff[place];
            if vacancies > 0 {
                let post = self.posts[place];
                pool.retain(|&at| self.post(at).and_then(Post::urgency) < post.urgency());
                for at in self.nearest(recruiter, &pool, &post, vacancies) {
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

    /// Up to `count` of `pool` that suit `post`, and are nearest to it.
    fn nearest(
        &self,
        recruiter: &mut Recruiter,
        pool: &[usize],
        post: &Post,
        count: usize,
    ) -> Vec<usize> {
        let world = recruiter.world;
        let candidate = |&at: &usize| {
            let unit = Some(&self.units[at]).filter(|unit| post.suits(world, unit))?;
            let handicap = if self.places[at].is_some() { POACHING_TILES } else { 0 };
            Some(Candidate { unit, at, is_last_resort: post.is_last_resort(world, unit), handicap })
        };
        let mut candidates = pool.iter().filter_map(candidate).collect();
        recruiter.choose(&post.building, &mut candidates, count);
        candidates.into_iter().map(|it| it.at).collect()
    }

    /// Writes down each unit's job and each post's staff.
    fn enrol(&mut self, jobs: &mut Jobs) {
        self.posts.iter_mut().for_each(|post| post.building.staff = 0);
        self.seniors = vec![0; self.units.len()];
        for ((unit, place), seniors) in
            self.units.iter_mut().zip(&self.places).zip(&mut self.seniors)
        {
            if let Some(post) = place.map(|place| &mut self.posts[place].building) {
                (unit.job, *seniors, post.staff) =
                    (Job::Working(post.id), post.staff, post.staff + 1);
            }
        }
        let hired = self.units.iter().zip(&self.places);
        let hired =
            hired.filter_map(|(unit, &place)| Some((unit.id, self.posts[place?].building.id)));
        if !hired.clone().eq(jobs.iter().map(|(&unit, &post)| (unit, post))) {
            *jobs = hired.collect();
        }
    }
}

/// Gives what `entries` have for a unit. Both they and the questions come in the order of ids.
fn look_up<T>(entries: impl Iterator<Item = (UnitId, T)>) -> impl FnMut(UnitId) -> Option<T> {
    let mut entries = entries.peekable();
    move |id| {
        while entries.next_if(|entry| entry.0 < id).is_some() {}
        entries.next_if(|entry| entry.0 == id).map(|entry| entry.1)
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
            Some(Duty::Flag(FlagRole::Militia)) => {
                kind.role == UnitRole::Worker && world.is_fit(unit)
            }
            _ => kind.role == UnitRole::Worker,
        })
    }
}

/// Whether it cannot leave what it is doing for a long while.
fn is_building(unit: &Unit) -> bool {
    unit.activity.is_some_and(|it| matches!(it.action, Action::Build { .. }))
}
