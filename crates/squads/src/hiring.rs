//! Which unit serves which post. A unit keeps its post until that wants fewer, or a more urgent one
//! can find no other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use world::{
    Ability, Action, Building, BuildingId, FlagRole, Job, Precedence, Unit, UnitId, UnitRole, World,
};

use crate::posts::Duty;

/// How much further away a unit seems if it has a post already.
const POACHING_TILES: u32 = 4;

pub(crate) type Jobs = BTreeMap<UnitId, BuildingId>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Flag(Precedence),
    Gathering,
    Building,
}

fn urgency(duty: Duty, post: &Building) -> Urgency {
    match duty {
        Duty::Flag(_) => Urgency::Flag(post.precedence),
        Duty::Gather => Urgency::Gathering,
        Duty::Build => Urgency::Building,
    }
}

fn suits(world: &World, unit: &Unit, duty: Duty, post: &Building) -> bool {
    world.catalogue.unit(unit.kind).is_some_and(|kind| match duty {
        Duty::Flag(FlagRole::War) => {
            kind.might() > 0 && unit.skills[Ability::Fight] >= post.min_level
        }
        Duty::Flag(FlagRole::Exploration) => kind.role == UnitRole::Explorer,
        _ => kind.role == UnitRole::Worker,
    })
}

/// Whether it cannot leave what it is doing for a long while.
fn is_building(unit: &Unit) -> bool {
    unit.activity.is_some_and(|it| matches!(it.action, Action::Build { .. }))
}

/// Brings `jobs` in line with what the world's posts ask for.
pub(crate) fn hire(jobs: &mut Jobs, world: &World) {
    let posts =
        world.buildings.iter().filter_map(|post| Some((Duty::of(&world.catalogue, post)?, post)));
    let mut posts: Vec<_> = posts.collect();
    posts.sort_by_key(|&(duty, post)| Reverse(urgency(duty, post)));

    let place_of = |unit: &Unit| {
        let id = *jobs.get(&unit.id)?;
        posts.iter().position(|&(duty, post)| post.id == id && suits(world, unit, duty, post))
    };
    let mut places: Vec<_> = world.units.iter().map(place_of).collect();
    for (place, &(_, post)) in posts.iter().enumerate() {
        dismiss(world, &mut places, place, post);
    }
    for place in 0..posts.len() {
        recruit(world, &mut places, &posts, place);
    }
    let hired = world.units.iter().zip(places);
    *jobs = hired.filter_map(|(unit, place)| Some((unit.id, posts[place?].1.id))).collect();
}

/// Lets the furthest go, of more than `post` wants.
fn dismiss(world: &World, places: &mut [Option<usize>], place: usize, post: &Building) {
    let mut crew: Vec<_> = (0..places.len()).filter(|&at| places[at] == Some(place)).collect();
    crew.sort_by_key(|&at| {
        let unit = &world.units[at];
        (!is_building(unit), unit.cargo.is_none(), world.grid().distance(unit.pos, post.pos))
    });
    crew.into_iter().skip(post.staff_wanted.into()).for_each(|at| places[at] = None);
}

/// Fills the vacancies of one post with the nearest units that are free or less needed.
fn recruit(world: &World, places: &mut [Option<usize>], posts: &[(Duty, &Building)], place: usize) {
    let (duty, post) = posts[place];
    let staff = places.iter().filter(|&&held| held == Some(place)).count();
    let vacancies = usize::from(post.staff_wanted).saturating_sub(staff);
    if vacancies == 0 {
        return;
    }
    let remoteness = |(at, unit): (usize, &Unit)| {
        let held = places[at].map(|held| urgency(posts[held].0, posts[held].1));
        let is_open = held < Some(urgency(duty, post))
            && !is_building(unit)
            && suits(world, unit, duty, post);
        let poaching = if held.is_some() { POACHING_TILES } else { 0 };
        is_open.then(|| (world.grid().distance(unit.pos, post.pos).saturating_add(poaching), at))
    };
    let mut candidates: Vec<_> = world.units.iter().enumerate().filter_map(remoteness).collect();
    candidates.sort_unstable();
    candidates.into_iter().take(vacancies).for_each(|(_, at)| places[at] = Some(place));
}

/// Writes each unit's job and each post's staff into the world.
pub(crate) fn show(jobs: &Jobs, world: &mut World) {
    for unit in &mut world.units {
        unit.job = jobs.get(&unit.id).map_or(Job::Idle, |&post| Job::Working(post));
    }
    for post in &mut world.buildings {
        let staff = jobs.values().filter(|&&id| id == post.id).count();
        post.staff = staff.try_into().unwrap_or(u8::MAX);
    }
}
