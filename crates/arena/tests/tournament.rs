//! Schedules, shards and standings.

use arena::tournament::{Fixture, Schedule, SeatError, Shard, Standings};

fn duel(wins: u32, losses: u32, undecided: u32) -> Standings {
    let mut standings = Standings::new(2);
    for (count, winner) in [(wins, Some(0)), (losses, Some(1)), (undecided, None)] {
        (0..count).for_each(|_| standings.add([0, 1], winner).unwrap());
    }
    standings
}

#[test]
fn every_pair_plays_both_seats_on_every_map() {
    let fixtures: Vec<Fixture> = Schedule::new(2, 3, 4, 1).fixtures().collect();
    assert_eq!(fixtures.len(), 2 * 3 * 4);
    for map in 0..2 {
        for seats in [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]] {
            assert_eq!(fixtures.iter().filter(|f| (f.map, f.seats) == (map, seats)).count(), 2);
        }
    }
}

#[test]
fn neighbouring_seeds_share_no_game() {
    let mut seeds: Vec<_> =
        (0..4).flat_map(|seed| Schedule::new(1, 2, 50, seed).fixtures()).map(|f| f.seed).collect();
    seeds.sort_unstable();
    seeds.dedup();
    assert_eq!(seeds.len(), 200);
}

#[test]
fn shards_hold_each_game_once_counted_from_0_or_1() {
    for count in 1..8 {
        for first in 0..2 {
            let shards = (first..first + count).map(|index| format!("{index}/{count}"));
            let shards: Vec<Shard> = shards.map(|text| text.parse().unwrap()).collect();
            for fixture in Schedule::new(2, 3, 3, 0).fixtures() {
                assert_eq!(shards.iter().filter(|shard| shard.holds(&fixture)).count(), 1);
            }
        }
    }
    for wrong in ["3/2", "0/0", "1", "-1/2", "a/b"] {
        assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
    }
}

#[test]
fn intervals_are_wilsons() {
    let permille = |wins, losses, undecided| {
        let (low, high) = duel(wins, losses, undecided).record(0).win_interval().into_inner();
        [low, high].map(|end| (end * 1000.0).round() as u32)
    };
    assert_eq!(permille(50, 40, 10), [404, 596]);
    assert_eq!(permille(10, 0, 0), [722, 1000]);
    assert_eq!(permille(0, 20, 0), [0, 161]);
    assert_eq!(permille(0, 0, 0), [0, 1000]);
}

#[test]
fn ratings_follow_the_odds() {
    // With the added half game each way, these are odds of 10 to 1.
    assert_eq!(duel(9, 0, 1).ratings(), [200, -200]);
    assert_eq!(duel(3, 3, 2).ratings(), [0, 0]);

    let mut ladder = Standings::new(3);
    for (seats, wins) in [([0, 1], 9), ([1, 2], 9), ([0, 2], 99)] {
        (0..wins).for_each(|_| ladder.add(seats, Some(0)).unwrap());
        ladder.add(seats, None).unwrap();
    }
    assert_eq!(ladder.ratings(), [400, 0, -400]);
}

#[test]
fn an_impossible_game_is_refused_and_not_counted() {
    let mut standings = duel(1, 2, 3);
    assert_eq!(standings.add([0, 2], Some(0)), Err(SeatError::Entrant(2)));
    assert_eq!(standings.add([0, 1], Some(2)), Err(SeatError::Winner(2)));
    assert_eq!(standings, duel(1, 2, 3));
    assert_eq!((standings.record(2).games(), standings.against(0, 2).games()), (0, 0));
}
