//! What to breed, given what is asked for.

use world::{PerRole, UnitRole, World};

use crate::{Demand, Priority};

const FROM_HIGH_TO_LOW: [Priority; 5] =
    [Priority::High, Priority::MediumHigh, Priority::Medium, Priority::MediumLow, Priority::Low];

pub(crate) fn ratios(requests: &[Demand], world: &World, largest: u8) -> PerRole<u8> {
    let shortfalls =
        PerRole::from_fn(|role| shortfall(requests, role, world.units_of(role).count() as u64));
    let top = UnitRole::ALL.iter().fold(0, |top, &role| shortfalls[role].max(top));
    let largest = u64::from(largest);
    PerRole::from_fn(|role| match shortfalls[role] {
        unscaled if top <= largest || unscaled == 0 => unscaled as u8,
        shortfall => ((shortfall * largest + top / 2) / top).max(1) as u8,
    })
}

/// Owned units serve the highest priorities first. A priority that they cannot cover leaves them to
/// the lower ones.
fn shortfall(requests: &[Demand], role: UnitRole, mut owned: u64) -> u64 {
    let mut weighted = 0;
    for priority in FROM_HIGH_TO_LOW {
        let alike =
            requests.iter().filter(|r| r.priority == priority && r.bucket.task.role() == role);
        let asked: u64 = alike.map(|request| u64::from(request.units)).sum();
        if owned > asked {
            owned -= asked;
        } else {
            weighted += (asked - owned) * priority as u64;
        }
    }
    weighted
}
