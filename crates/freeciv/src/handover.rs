//! Worker tasks: how a plan is handed to the server.

use std::fmt::Write;

use grid::Grid;
use roadnet::Plan;

use crate::task::{COLUMNS, Task};
use crate::{City, Game, Works};

/// How many cities list each tile of an AI player's plan.
const COPIES: usize = 32;

impl Game<'_> {
    /// The text of the save with each plan as its player's worker tasks, and all else as it was.
    ///
    /// An AI player's old tasks are replaced; a human keeps those for other kinds of work. A human's
    /// workers take tasks only when set to automatic. Works of another game are ignored.
    pub fn save_with_tasks(&self, plans: &[(Works, Plan)]) -> String {
        let text = self.save.text.as_str();
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut edits = Vec::new();
        for player in self.save.players() {
            if let Some((works, plan)) =
                plans.iter().find(|(works, _)| std::ptr::eq(works.player, player))
            {
                edits.extend(player.task_lines.iter().map(|lines| (lines.clone(), String::new())));
                let table = table(&tasks(self.save.grid(), works, plan)).replace('\n', newline);
                edits.push((player.section_end..player.section_end, table));
            }
        }
        edits.sort_by_key(|(lines, _)| lines.start);

        let (mut copy, mut done) = (String::with_capacity(text.len()), 0);
        for (lines, table) in edits {
            copy += &text[done..lines.start];
            copy += if copy.ends_with('\n') { "" } else { newline };
            copy += &table;
            done = lines.end;
        }
        copy + &text[done..]
    }
}

fn tasks(grid: Grid, works: &Works, plan: &Plan) -> Vec<Task> {
    let player = works.player;
    // An AI player drops all of a city's tasks when it starts one, so each tile goes under many.
    let copies = if player.is_ai { COPIES } else { 1 };
    let kept = player.tasks.iter().filter(|task| !player.is_ai && !works.lays(&task.target));
    let mut tasks: Vec<Task> = kept.cloned().collect();
    let mut cities: Vec<&City> = player.cities.iter().collect();
    for &pos in plan.new_tiles() {
        if copies < cities.len() {
            cities
                .select_nth_unstable_by_key(copies, |city| (grid.distance(city.pos, pos), city.id));
        }
        let want = plan.bonus(pos).into();
        for city in cities.iter().take(copies) {
            for target in works.missing(pos) {
                let (activity, target) = ("Road".into(), target.into());
                tasks.push(Task { city: city.id, pos, activity, target, want });
            }
        }
    }
    tasks.sort_by_key(|task| task.city);
    tasks
}

fn table(tasks: &[Task]) -> String {
    if tasks.is_empty() {
        return String::new();
    }
    let mut table = format!("task={{{}\n", COLUMNS.map(quote).join(","));
    for Task { city, pos, activity, target, want } in tasks {
        // Writing to a string cannot fail.
        let _ = writeln!(
            table,
            "{city},{},{},{},{},{want}",
            pos.y,
            pos.x,
            quote(activity),
            quote(target)
        );
    }
    table + "}\n"
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
