//! The packets that turn a player's tasks, as a save has them, into those that are wanted.

use std::collections::{BTreeMap, BTreeSet};

use grid::Pos;

use super::wire::TaskFields;
use crate::handover::listers;
use crate::task::Task;
use crate::{Error, Works};

/// The cities and tiles of the tasks that were sent. A human's other tasks are left alone.
pub(super) type Sent = BTreeSet<(u32, Pos)>;

/// A tile, the name and number of what to lay there next, and the want.
type Wish<'a> = (Pos, &'a str, usize, u8);

/// Orders the `wanted` tiles, so that workers meet them in that order.
pub(super) fn orders(
    works: &Works,
    wanted: &[(Pos, u8)],
    sent: &mut Sent,
) -> Result<Vec<TaskFields>, Error> {
    let (player, activities) = (works.player(), &works.save().activities);
    let road = activities.iter().position(|name| name == "Road");
    let road = road.ok_or_else(|| Error::Missing("the activity \"Road\"".into()))?;
    let packet = |city: u32, pos, activity: usize, extra: usize, want: u8| {
        let tile = works.grid().index(pos)? as u32;
        Some(TaskFields([city, tile, activity as u32, extra as u32, want.into()]))
    };

    let mut old = BTreeMap::<u32, Vec<&Task>>::new();
    let mut theirs = Sent::new();
    for task in &player.tasks {
        if player.is_ai || (sent.contains(&(task.city, task.pos)) && works.lays(&task.target)) {
            old.entry(task.city).or_default().push(task);
        } else {
            theirs.insert((task.city, task.pos));
        }
    }
    sent.clear();
    let mut packets = Vec::new();
    for (city, mut wishes) in player.cities.iter().map(|city| city.id).zip(wishes(works, wanted)) {
        wishes.retain(|wish| !theirs.contains(&(city, wish.0)));
        sent.extend(wishes.iter().map(|wish| (city, wish.0)));
        // The server changes a task in place and adds new ones last, so old ones may stay only as far
        // as they are in order.
        let mut wishes = wishes.into_iter().peekable();
        for task in old.remove(&city).unwrap_or_default() {
            packets.extend(match wishes.next_if(|wish| wish.0 == task.pos) {
                Some((_, name, _, want)) if name == task.target && task.want == want.into() => None,
                Some((pos, _, extra, want)) => packet(city, pos, road, extra, want),
                // The activity past the last one removes a task.
                None => packet(city, task.pos, activities.len(), 0, 0),
            });
        }
        packets.extend(
            wishes.filter_map(|(pos, _, extra, want)| packet(city, pos, road, extra, want)),
        );
    }
    Ok(packets)
}

/// What each city is to list. A city has one task for a tile, so a railroad waits for its road.
fn wishes<'a>(works: &'a Works, wanted: &[(Pos, u8)]) -> Vec<Vec<Wish<'a>>> {
    let mut by_city = vec![Vec::new(); works.player().cities.len()];
    for (rank, &(pos, want)) in wanted.iter().enumerate() {
        if let Some(stage) = works.missing(pos).next() {
            for city in listers(works.player(), rank, wanted.len()) {
                by_city[city].push((pos, stage.name, stage.extra, want));
            }
        }
    }
    by_city
}
