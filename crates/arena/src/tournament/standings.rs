//! Wins, their confidence intervals, and ratings.

use std::ops::RangeInclusive;

/// The 97.5th percentile of the normal distribution.
const Z_95: f64 = 1.959_964;

/// The results of one entrant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games that nobody won.
    pub undecided: u32,
}

impl Record {
    /// Games played.
    pub fn games(self) -> u32 {
        self.wins + self.losses + self.undecided
    }

    /// The share of games won, from 0 to 1. An undecided game is not won.
    pub fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(self.games().max(1))
    }

    /// Wilson's 95% confidence interval for the win rate.
    pub fn win_interval(self) -> RangeInclusive<f64> {
        let (games, wins) = (f64::from(self.games()), f64::from(self.wins));
        let square = Z_95 * Z_95;
        let centre = (wins + square / 2.0) / (games + square);
        let spread =
            Z_95 * (wins * (1.0 - self.win_rate()) + square / 4.0).sqrt() / (games + square);
        (centre - spread).max(0.0)..=(centre + spread).min(1.0)
    }
}

/// Why a game was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeatError {
    /// A seat holds a number past the last entrant.
    #[error("there is no entrant {0}")]
    Entrant(usize),
    /// The winner sits in neither seat.
    #[error("the winning seat is {0}, but a game has only seats 0 and 1")]
    Winner(usize),
}

/// Each entrant's results against each other one. The order of adding makes no difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    against: Vec<Vec<Record>>,
}

impl Standings {
    /// Standings before any game.
    pub fn new(entrants: usize) -> Self {
        Self { against: vec![vec![Record::default(); entrants]; entrants] }
    }

    /// Counts a game between the entrants in `seats`, won by the one in seat 0 or 1, or by neither.
    ///
    /// # Errors
    /// If a seat holds no entrant of these standings, or the winning seat is neither 0 nor 1.
    pub fn add(&mut self, seats: [usize; 2], winning_seat: Option<usize>) -> Result<(), SeatError> {
        if let Some(entrant) = seats.into_iter().find(|&entrant| entrant >= self.against.len()) {
            return Err(SeatError::Entrant(entrant));
        }
        if let Some(seat @ 2..) = winning_seat {
            return Err(SeatError::Winner(seat));
        }
        for seat in 0..2 {
            let record = &mut self.against[seats[seat]][seats[1 - seat]];
            match winning_seat {
                None => record.undecided += 1,
                Some(winner) if winner == seat => record.wins += 1,
                Some(_) => record.losses += 1,
            }
        }
        Ok(())
    }

    /// The results of `entrant` against `opponent`: no games, if either is unknown.
    pub fn against(&self, entrant: usize, opponent: usize) -> Record {
        self.against.get(entrant).and_then(|row| row.get(opponent)).copied().unwrap_or_default()
    }

    /// The results of `entrant` against all: no games, if it is unknown.
    pub fn record(&self, entrant: usize) -> Record {
        let records = self.against.get(entrant).into_iter().flatten();
        records.fold(Record::default(), |sum, record| Record {
            wins: sum.wins + record.wins,
            losses: sum.losses + record.losses,
            undecided: sum.undecided + record.undecided,
        })
    }

    /// Each entrant's Bradley-Terry strength on the Elo scale: the mean is 0, and a lead of 400
    /// stands for odds of 10 to 1. An undecided game is half a win. Each pair is given one such
    /// game more, which keeps an unbeaten entrant's rating finite.
    pub fn ratings(&self) -> Vec<i32> {
        let mut strengths = vec![1.0_f64; self.against.len()];
        // Zermelo's iteration, in the quickly converging form of Newman (2023).
        for _ in 0..500 {
            for (entrant, records) in self.against.iter().enumerate() {
                let (mut gained, mut ceded) = (0.0, 0.0);
                for (opponent, record) in records.iter().enumerate().filter(|o| o.0 != entrant) {
                    let halves = f64::from(record.undecided + 1) / 2.0;
                    let both = strengths[entrant] + strengths[opponent];
                    gained += (f64::from(record.wins) + halves) * strengths[opponent] / both;
                    ceded += (f64::from(record.losses) + halves) / both;
                }
                if ceded > 0.0 {
                    strengths[entrant] = gained / ceded;
                }
            }
        }
        let elo = strengths.iter().map(|strength| 400.0 * strength.log10());
        let mean = elo.clone().sum::<f64>() / strengths.len() as f64;
        elo.map(|rating| (rating - mean).round() as i32).collect()
    }
}
