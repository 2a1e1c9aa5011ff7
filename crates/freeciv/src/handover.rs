//! Worker tasks: how a plan is handed to the server.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use roadnet::Plan;

use crate::task::{COLUMNS, Task};
use crate::{Game, Player, Works};

/// How many cities list each tile of an AI player's plan.
const COPIES: usize = 32;

impl Game<'_> {
    /// The save with each plan as its player's worker tasks, and every other byte as it was.
    ///
    /// An AI player's old tasks are replaced; a human keeps those for other kinds of work. A human's
    /// workers take tasks only when set to automatic. Works of another game are ignored.
    pub fn bytes_with_tasks(&self, plans: &[(Works, Plan)]) -> Vec<u8> {
        let bytes = self.save.bytes.as_slice();
        let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let newline = if first_line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        let plans: BTreeMap<_, _> =
            plans.iter().rev().map(|plan| (std::ptr::from_ref(plan.0.player()), plan)).collect();
        let mut edits = Vec::new();
        for player in self.save.players() {
            if let Some((works, plan)) = plans.get(&std::ptr::from_ref(player)) {
                edits.extend(player.task_lines.iter().map(|lines| (lines.clone(), String::new())));
                let table = table(&tasks(works, plan), newline);
                edits.push((player.section_end..player.section_end, table));
            }
        }
        edits.sort_by_key(|(lines, _)| lines.start);

        let added: usize = edits.iter().map(|(_, table)| table.len()).sum();
        let (mut copy, mut done) = (Vec::with_capacity(bytes.len() + added), 0);
        for (lines, table) in edits {
            copy.extend(&bytes[done..lines.start]);
            if !copy.ends_with(b"\n") {
                copy.extend(newline.bytes());
            }
            copy.extend(table.as_bytes());
            done = lines.end;
        }
        copy.extend(&bytes[done..]);
        copy
    }
}

/// The indices of the cities that list the tile at `rank` in a build order of `count` tiles.
///
/// A worker goes through the tasks city by city, in the save's order, and a later task beats an
/// earlier one only if it is strictly nearer, however much it is wanted. So the build order is dealt
/// out along the cities, and the worker meets the tiles in that order.
pub(crate) fn listers(player: &Player, rank: usize, count: usize) -> Range<usize> {
    // An AI player drops all of a city's tasks when it starts one, so each tile goes under many.
    let copies = player.cities.len().min(if player.is_ai { COPIES } else { 1 });
    let first = rank / count.div_ceil(player.cities.len() - copies + 1);
    first..first + copies
}

fn tasks<'a>(works: &'a Works, plan: &Plan) -> Vec<Task<&'a str>> {
    let player = works.player();
    let mut by_city = vec![Vec::new(); player.cities.len()];
    for (rank, &pos) in plan.new_tiles().iter().enumerate() {
        let want = plan.bonus(pos).into();
        for at in listers(player, rank, plan.new_tiles().len()) {
            let city = player.cities[at].id;
            let task = |target| Task { city, pos, activity: "Road", target, want };
            by_city[at].extend(works.missing(pos).map(|stage| task(stage.name)));
        }
    }
    let kept = player.tasks.iter().filter(|task| !player.is_ai && !works.lays(&task.target));
    kept.map(Task::borrowed).chain(by_city.into_iter().flatten()).collect()
}

fn table(tasks: &[Task<&str>], newline: &str) -> String {
    if tasks.is_empty() {
        return String::new();
    }
    let mut table = format!("task={{\"{}\"{newline}", COLUMNS.join("\",\""));
    for Task { city, pos, activity, target, want } in tasks {
        let (activity, target) = (escape(activity), escape(target));
        // Writing to a string cannot fail.
        _ = write!(table, "{city},{},{},\"{activity}\",\"{target}\",{want}{newline}", pos.y, pos.x);
    }
    table + "}" + newline
}

fn escape(text: &str) -> Cow<'_, str> {
    if text.contains(['\\', '"', '\n']) {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").into()
    } else {
        text.into()
    }
}
