//! Every script against every other, on generated rulesets: `round_robin [FIRST_SEED] [SEEDS]`.

use std::time::Instant;

use testkit::{Rts, Ruleset, Script, Seat};

fn main() {
    let mut numbers = std::env::args().skip(1).map(|it| it.parse().expect("a whole number"));
    let (first, count) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(10));
    let (mut wins, mut by_seat, mut games, began) = ([[0; 4]; 4], [0; 2], 0, Instant::now());
    for ruleset in (first..first + count).map(Ruleset::generate) {
        for pair in (0..16).map(|at| [at / 4, at % 4]).filter(|[one, other]| one != other) {
            let [one, other] = pair.map(|at| Script::ALL[at]);
            let mut game = Rts::between(&ruleset, one, other);
            game.run(ruleset.time_limit());
            games += 1;
            if let Some(seat) = game.outcome().winner {
                wins[pair[seat]][pair[seat.other()]] += 1;
                by_seat[seat] += 1;
            } else {
                println!("{ruleset}\n{one:?} against {other:?}: {}\n", game.outcome());
            }
        }
    }
    for (script, wins) in Script::ALL.iter().zip(wins) {
        println!("{script:?} beat {:?} so often: {wins:?}", Script::ALL);
    }
    let (first, second) = (by_seat[Seat::First], by_seat[Seat::Second]);
    println!("{games} games, {:.0?} each; seats won {first} and {second}", began.elapsed() / games);
}
