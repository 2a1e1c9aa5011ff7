//! Pairs what stands in the world with the ledger's entries.

use world::{Building, BuildingKindId, Phase, Pos, World};

use crate::entry::{Change, Entry};

/// For each of the world's buildings, the index of its entry, if it has one. No entry is used twice.
pub(crate) fn pair<T>(entries: &[Entry<T>], world: &World) -> Vec<Option<usize>> {
    let mut known = Vec::with_capacity(entries.len());
    let mut awaited = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        match &entry.building {
            Some(building) => {
                known.push((building.id, Some(index)));
                // A host may show a site that is only planned, and give it another id once it is begun.
                let is_gone = || world.buildings.iter().all(|now| now.id != building.id);
                awaited.extend(
                    (building.phase == Phase::Construction && building.hp == 0 && is_gone())
                        .then_some(index),
                );
            }
            None => awaited.push(index),
        }
    }
    known.sort_unstable();

    let pair_one = |building: &Building| {
        let slot = known.partition_point(|&(id, _)| id < building.id);
        let old = known.get_mut(slot).filter(|(id, _)| *id == building.id).and_then(|s| s.1.take());
        let old = old.filter(|&index| entries[index].continues_as(building, world));
        if old.is_some_and(|index| keeps_its_id(&entries[index], building)) {
            return old;
        }
        let ordered =
            awaited.iter().position(|&index| was_ordered(&entries[index], building, world));
        ordered.map(|at| awaited.remove(at)).or(old)
    };
    world.buildings.iter().map(pair_one).collect()
}

/// A flag that we removed or sent elsewhere may have left its id to one that we have since raised.
fn keeps_its_id<T>(entry: &Entry<T>, now: &Building) -> bool {
    let is_sent_away = |change| matches!(change, Change::Move(pos) if pos != now.pos);
    !entry.is_leaving() && !entry.wishes_for(is_sent_away)
}

fn was_ordered<T>(entry: &Entry<T>, building: &Building, world: &World) -> bool {
    is_at(building, entry.kind, entry.pos, world)
}

/// Whether `building` is what an order for `kind` at `pos` would have made.
pub(crate) fn is_at(building: &Building, kind: BuildingKindId, pos: Pos, world: &World) -> bool {
    let wrapped = |pos| world.grid().normalize(pos);
    kind == building.kind && wrapped(pos) == wrapped(building.pos)
}
