//! Who makes way for whom, so that doors do not jam.

use world::{Action, Pos};

use crate::board::Board;

/// A push travels through at most so many units.
const LONGEST_QUEUE: usize = 16;

/// For each of the team's units, the tile that it would step to if that were free.
pub(crate) type Wishes = [Option<Pos>];

/// Has each blocked unit push a friend that stands idle, or that comes against it and gives way to
/// it. Returns those who stepped aside.
pub(crate) fn unjam(board: &mut Board, wishes: &Wishes) -> Vec<usize> {
    let mut yielded = Vec::new();
    for (at, &wish) in wishes.iter().enumerate() {
        let Some(other) = wish.and_then(|tile| board.idler_on(tile)) else { continue };
        // Whoever is blocked by a friend that is itself on its way only has to wait.
        let is_oncoming = wishes[other] == Some(board.unit(at).pos);
        let gives_way =
            wishes[other].is_none() || (is_oncoming && rank(board, at) < rank(board, other));
        if board.activities[at].is_none() && gives_way {
            yielded.extend(push(board, other, board.unit(at).pos));
        }
    }
    yielded
}

/// The lower goes first: a unit with a load, and then the older.
fn rank(board: &Board, at: usize) -> impl Ord + use<> {
    (board.unit(at).cargo.is_none(), board.unit(at).id)
}

/// Moves the unit `at` off its tile, away from `pusher`; if it is hemmed in, the nearest idle friend
/// behind it that has room. Returns all those in that queue.
pub(crate) fn push(board: &mut Board, at: usize, pusher: Pos) -> Vec<usize> {
    let mut queue = vec![at];
    for next in 0..LONGEST_QUEUE {
        let Some(&unit) = queue.get(next) else { break };
        if let Some(tile) = refuge(board, board.unit(unit).pos, pusher) {
            board.command(unit, Action::Move(tile));
            queue.truncate(next + 1);
            return queue;
        }
        let behind = board.exits(board.unit(unit).pos).filter(|&tile| tile != pusher);
        let friends: Vec<_> = behind
            .filter_map(|tile| board.idler_on(tile))
            .filter(|it| !queue.contains(it))
            .collect();
        queue.extend(friends);
    }
    Vec::new()
}

/// The free tile next to `from` that is least in the way: to the side, rather than straight on.
fn refuge(board: &Board, from: Pos, pusher: Pos) -> Option<Pos> {
    let ahead = board.grid.delta(pusher, from);
    let free = board.exits(from).filter(|&tile| board.is_free(tile));
    free.min_by_key(|&tile| {
        (board.grid.delta(from, tile) == ahead, usize::MAX - board.exits(tile).count())
    })
}
