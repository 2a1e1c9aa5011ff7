//! What is compared. Numbers often have their top bit set, which signed instructions misread.

use std::error::Error;

use arena::Arena;
use bot::{Bot, Profile};
use crowds::{Crowd, Goal, Job, Unit};
use gradients::{Distances, Edit, Field, Options, Sources};
use imap::{Falloff, Footprint, Imap, Influence, Stamp};
use regions::Regions;
use roadnet::{Method, Objective, Planner, Roadbed, Survey};
use routes::{Finder, Trip};
use sight::{Eye, Fog, Gaps, Sight};

use crate::dice::Dice;
use crate::digest::Digest;

pub(crate) type Outcome = Result<(), Box<dyn Error>>;

pub(crate) fn fields(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let (grid, spread) = (land.grid, dice.pick(&[1, 1, 1, 50, 40_000, 1 << 31]));
    let count = dice.pick(&[1, 3, 40]);
    let sources: Vec<_> =
        (0..count).map(|_| (dice.tile(grid), dice.below(spread) as i32)).collect();
    let options = dice.pick(&[Options::towards, Options::away])(land.movement());
    let mut field = Field::compute(grid, Sources::valued(&sources), options)?;
    digest.values(field.distances().iter());
    digest.tiles(field.straight_path(dice.tile(grid)));
    for _ in 0..3 {
        field.repair([Edit::Block(dice.area(grid)), Edit::Unblock(dice.area(grid))])?;
        digest.values(field.distances().iter());
    }
    // Distances this long may overflow, which has to show everywhere alike.
    let flight = Field::compute(grid, Sources::fleeing(&field, 120), options);
    digest.values(flight.iter().flat_map(|flight| flight.distances().iter()));
    Ok(())
}

pub(crate) fn routes(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let mut finder = Finder::new(land.grid, land.movement())?;
    for number in 0..4 {
        if number == 2 {
            finder.place_landmarks();
        }
        let trip = Trip::new(dice.tile(land.grid), dice.tile(land.grid)).or_nearest();
        let once = routes::find(land.grid, land.movement(), trip)?;
        for route in once.iter().chain(finder.find(trip)?) {
            digest.number(route.cost());
            digest.tiles(route.tiles().iter().copied());
        }
    }
    Ok(())
}

pub(crate) fn regions(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let mut land = dice.land()?;
    (0..40).for_each(|_| land.walls.insert_rect(dice.area(land.grid)));
    let regions = Regions::new(land.grid, land.movement())?;
    digest.values(land.grid.tiles().map(|pos| regions.region_at(pos).map(|region| region as u32)));
    digest.tiles(regions.passes().iter().map(|pass| pass.at));
    Ok(())
}

pub(crate) fn sight(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let ground = |pos: sight::Pos| (pos.x * pos.y % 7) << 28;
    let flat = Sight::new().opaque(&land.walls).gaps(dice.pick(&[Gaps::Open, Gaps::Shut]));
    let mut fog = Fog::new(land.grid);
    for _ in 0..12 {
        let eye = Eye::new(dice.tile(land.grid), dice.pick(&[3, 8, 25, 99]));
        let cone = eye.cone(dice.below(360) as i32, dice.below(360));
        let sight = dice.pick(&[flat, flat, flat, flat.heights(&ground, 1 << 30)]);
        fog.watch(dice.below(4).into(), dice.pick(&[eye, eye.in_steps(), cone]), sight)?;
        digest.tiles(fog.changes().map(|(tile, _)| tile));
        fog.clear_changes();
    }
    digest.tiles(fog.next_to_explore(dice.tile(land.grid), land.movement())?);
    Ok(())
}

pub(crate) fn crowds(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let mut taken = land.walls.clone();
    let tiles: Vec<_> =
        (0..120).map(|_| dice.tile(land.grid)).filter(|&it| taken.insert(it)).collect();
    let mut crowd = Crowd::new(land.grid, land.movement())?;
    let mut units: Vec<_> = (0..).zip(&tiles).map(|(id, &pos)| Unit::new(id, pos)).collect();
    let jobs = [(); 3].map(|()| Job::new(Goal::around(dice.tile(land.grid))).with_room(25));
    let assigned = crowd.assign(&units, &jobs)?;
    units
        .iter_mut()
        .zip(assigned)
        .for_each(|(unit, job)| unit.goal = job.map(|job| jobs[job].goal().clone()));
    for _ in 0..40 {
        let steps = crowd.tick(&units)?;
        units.iter_mut().zip(steps).for_each(|(unit, step)| unit.pos = step.to.unwrap_or(unit.pos));
        digest.tiles(units.iter().map(|unit| unit.pos));
    }
    // Going back is possible, since it has just been done the other way.
    let trips: Vec<_> = units.iter().map(|unit| unit.pos).zip(tiles).collect();
    let mut planner = crowds::Planner::new(land.grid, land.movement(), &trips)?;
    _ = planner.advance(60_000)?;
    digest.tiles(planner.plan().ok_or("no plan")?.paths().concat());
    Ok(())
}

pub(crate) fn influence(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let mut influence = Influence::new(land.grid);
    for strongest in [1 << 31, 1 << 30, 70_000, 70_000, 300, 300, 9, 9] {
        let stamp = Stamp::new(dice.tile(land.grid), dice.below(20), 1 + dice.below(strongest));
        let stamp =
            stamp.falloff(dice.pick(&[Falloff::Constant, Falloff::Linear, Falloff::Quadratic]));
        influence.add(dice.pick(&[stamp, stamp.straight(), stamp.walking(land.movement())]))?;
    }
    digest.values(influence.scores().iter());
    let costs = influence.costs(1.try_into()?);
    let dearer = Options::new().terrain(&costs).limit(1 << 30);
    digest.values(Field::compute(land.grid, dice.tile(land.grid), dearer)?.distances().iter());
    Ok(())
}

pub(crate) fn placement(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let mut value = |_| {
        let common = dice.below(500);
        dice.pick(&[common, common, common, common, common, common, 40_000, 1 << 31, u32::MAX])
    };
    let wide: Vec<_> = land.grid.tiles().map(&mut value).collect();
    let narrow: Vec<_> = land.grid.tiles().map(|pos| value(pos) as u16).collect();
    let (wide, narrow) = (Distances::U32(&wide), Distances::U16(&narrow));
    let mut imap = Imap::from(land.walls);
    for layers in [&[(wide, 1)][..], &[(narrow, 1)], &[(wide, 2), (narrow, 3)], &[(wide, -1)]] {
        let footprint = Footprint::new(1 + dice.below(3), 1 + dice.below(3));
        let place = imap.place(footprint, layers)?;
        digest.tiles(place.map(|place| place.origin));
        digest.number(place.map_or(0, |place| place.score.cast_unsigned()));
    }
    Ok(())
}

pub(crate) fn plans(dice: &mut Dice, digest: &mut Digest) -> Outcome {
    let land = dice.land()?;
    let cities: Vec<_> = (0..dice.pick(&[3, 6, 12])).map(|_| dice.tile(land.grid)).collect();
    let survey = Survey::new(land.grid, &cities, |pos| match dice.below(20) {
        _ if land.walls.contains(pos) => Roadbed::Blocked,
        0 => Roadbed::Built,
        turns => Roadbed::Open(1 + turns as u16 / 4),
    })?;
    let objective = dice.pick(&[Objective::Tiles, Objective::Length, Objective::Time]);
    let planner = Planner::new().objective(objective).effort(4_000);
    for planner in [planner, planner.method(Method::Greedy).max_detour(150)] {
        digest.tiles(planner.plan(&survey)?.new_tiles().iter().copied());
    }
    digest.number(survey.lower_bound(objective));
    Ok(())
}

/// Long enough for a town to grow and for warriors to meet.
pub(crate) fn game(_: &mut Dice, digest: &mut Digest) -> Outcome {
    let mut arena = Arena::new(&arena::generate(1, 64, 3)?, 3, 1)?;
    let mut bots = Vec::new();
    for (seed, name) in (0..).zip(["margrave", "nicowar", "rush"]) {
        let profile = Profile::parse(Profile::built_in_toml(name).ok_or(name)?)?;
        bots.push(Bot::new(&profile, &glob2::catalogue(), seed)?);
    }
    while arena.outcome().is_none() && arena.tick() < 5_000 {
        arena.step(&mut bots);
    }
    digest.number(arena.checksum());
    Ok(())
}
