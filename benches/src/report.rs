//! The results of a comparison, and their table.

use std::collections::BTreeMap;
use std::io::{self, Write};

/// One case: our time and each peer's, in microseconds.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Row {
    /// The kind of work.
    pub group: String,
    /// The input.
    pub case: String,
    /// Our time.
    pub ours_us: f64,
    /// The peers' times by name.
    pub peers_us: BTreeMap<String, f64>,
}

impl Row {
    /// The times for one of `count` things that were timed together.
    #[must_use]
    pub fn per(mut self, count: usize) -> Self {
        for time in self.peers_us.values_mut().chain([&mut self.ours_us]) {
            *time /= count as f64;
        }
        self
    }
}

/// Prints each group's rows, then how many times faster we are than each peer.
pub fn print(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut groups: Vec<&str> = Vec::new();
    for row in rows {
        if !groups.contains(&&*row.group) {
            groups.push(&row.group);
        }
    }
    for group in groups {
        writeln!(out, "{group}")?;
        let mut ratios = BTreeMap::<_, Vec<_>>::new();
        for Row { case, ours_us, peers_us, .. } in rows.iter().filter(|row| row.group == group) {
            write!(out, "  {case:<40}{ours_us:>10.1} µs")?;
            for (peer, time) in peers_us {
                let ratio = time / ours_us;
                let digits = if ratio < 0.5 { 3 } else { 1 };
                write!(out, "  {peer} {time:>8.1} µs {ratio:>6.digits$}x")?;
                ratios.entry(&**peer).or_default().push((ratio, case));
            }
            writeln!(out)?;
            if peers_us.len() > 1 {
                let fastest = peers_us.values().copied().fold(f64::INFINITY, f64::min);
                ratios.entry("the fastest peer").or_default().push((fastest / ours_us, case));
            }
        }
        for (peer, mut ratios) in ratios {
            ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
            let logs: f64 = ratios.iter().map(|(ratio, _)| ratio.ln()).sum();
            let (mean, (worst, case)) = ((logs / ratios.len() as f64).exp(), ratios[0]);
            writeln!(
                out,
                "  against {peer}: geometric mean {mean:.2}x, worst {worst:.2}x ({case})"
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
