//! OpenCV and python-tcod, timed by a script inside the `python3` on the path, if it has them.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use gradients::{Options, Wrap};

use super::fields::{contest, field_on, open_maps};
use crate::maps::Map;
use crate::report::Row;

const SCRIPT: &str = include_str!("../../python_peers.py");

#[derive(serde::Deserialize)]
struct Answer {
    microseconds: f64,
    distances: Vec<Option<u32>>,
}

pub(super) fn rows(maps: &[Map]) -> Result<Vec<Row>> {
    let mut open = open_maps()?;
    open.retain(|map| map.grid().wrap() == Wrap::None);
    let mut rows = Vec::new();
    for (peer, module, maps) in [("opencv", "cv2", &open[..]), ("tcod", "tcod", maps)] {
        let import = Command::new("python3").args(["-c", &format!("import {module}")]).output();
        if !import.is_ok_and(|output| output.status.success()) {
            eprintln!("{peer} is left out, as python3 cannot import {module}");
            continue;
        }
        for map in maps {
            rows.push(row(peer, map, 1, "1 source")?);
            rows.push(row(peer, map, 64, "64 sources")?);
        }
    }
    Ok(rows)
}

fn row(peer: &str, map: &Map, count: usize, label: &str) -> Result<Row> {
    let (mut field, sources) = (field_on(map, Options::new())?, map.sources(count));
    let case = format!("{}, {label}", map.name);
    let mut row = contest(peer, &case, &mut field, &sources, &mut [])?;

    let mut python = Command::new("python3");
    python.args(["-c", SCRIPT, peer]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn()?;
    let sources: Vec<_> = sources.iter().map(|pos| [pos.x, pos.y]).collect();
    let question = serde_json::json!({ "map": map.obstacles.to_string(), "sources": sources });
    python
        .stdin
        .take()
        .context("python3 has no input")?
        .write_all(question.to_string().as_bytes())?;
    let answer: Answer = serde_json::from_slice(&python.wait_with_output()?.stdout)
        .with_context(|| format!("{case}: {peer} gave no answer"))?;
    ensure!(field.distances().iter().eq(answer.distances), "{case}: {peer} and we differ");
    row.peers_us.insert(peer.into(), answer.microseconds);
    Ok(row)
}
