//! The stored form: the stamps, and what lies under them. A later form is a further variant.

use alloc::{vec, vec::Vec};

use grid::{Grid, Pos};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::map::{Influence, MOST, Mark, Slot};
use super::stamp::{Metric, Profile, Shape};

#[derive(Serialize, Deserialize)]
enum StoredInfluence {
    V1(Contents),
}

#[derive(Serialize, Deserialize)]
struct Contents {
    grid: Grid,
    /// The values of a combined map without its stamps. Empty if all are 0.
    base: Vec<u32>,
    /// By slot: each stamp with its seal.
    stamps: Vec<Option<(u32, StoredStamp)>>,
    /// The slots without a stamp, in the order that gives later stamps the same ids.
    vacant: Vec<u32>,
    lineage: u64,
}

#[derive(Serialize, Deserialize)]
enum StoredStamp {
    Direct {
        at: Pos,
        profile: Profile,
        metric: Metric,
    },
    /// Each tile that was walked to or seen, in order, with its value.
    Walked {
        strength: u32,
        tiles: Vec<(u32, u32)>,
    },
}

type Damage = &'static str;

impl Contents {
    fn of(map: &Influence) -> Self {
        let stamp = |slot: &Slot| Some((slot.seal, StoredStamp::of(map, slot)?));
        let stamps = map.slots.iter().map(stamp).collect();
        let mut unstamped = map.clone();
        (0..map.slots.len()).for_each(|slot| _ = unstamped.lift(slot));
        let base = Some(unstamped.canvas.sums).filter(|base| base.iter().any(|&value| value > 0));
        let (vacant, lineage) = (map.vacant.clone(), map.lineage);
        Self { grid: map.grid(), base: base.unwrap_or_default(), stamps, vacant, lineage }
    }

    fn restore(self) -> Result<Influence, Damage> {
        let ceiling = self.ceiling().ok_or("the influence map's strengths pass 32 bits")?;
        if !self.lists_its_vacancies() {
            return Err("the influence map's free ids do not match its stamps");
        }
        let Self { grid, base, stamps, vacant, lineage } = self;
        let base = if base.is_empty() { vec![0; grid.area()] } else { base };
        grid.check_length(base.len()).or(Err("the influence map's values do not fit its grid"))?;
        let mut map = Influence::with_values(grid, base, ceiling);
        (map.vacant, map.lineage) = (vacant, lineage);
        for stamp in stamps {
            let slot = match stamp {
                Some((seal, stamp)) => {
                    Slot { seal, strength: stamp.strength(), mark: stamp.lay(&mut map)? }
                }
                None => Slot::default(),
            };
            map.slots.push(slot);
        }
        Ok(map)
    }

    fn ceiling(&self) -> Option<u32> {
        let highest = self.base.iter().copied().max().unwrap_or(0);
        let mut strengths = self.stamps.iter().flatten().map(|(_, stamp)| stamp.strength());
        strengths.try_fold(highest, u32::checked_add).filter(|&ceiling| ceiling <= MOST)
    }

    fn lists_its_vacancies(&self) -> bool {
        let mut listed = self.vacant.clone();
        listed.sort_unstable();
        (0..)
            .zip(&self.stamps)
            .filter(|(_, stamp)| stamp.is_none())
            .map(|(slot, _)| slot)
            .eq(listed)
    }
}

impl StoredStamp {
    fn of(map: &Influence, slot: &Slot) -> Option<Self> {
        match &slot.mark {
            Mark::None => None,
            &Mark::Brushed { brush, at } => {
                let Shape { profile, metric } = map.palette.get(brush).shape;
                Some(Self::Direct { at, profile, metric })
            }
            Mark::Listed(tiles) => {
                let mut tiles = tiles.clone();
                tiles.sort_unstable();
                Some(Self::Walked { strength: slot.strength, tiles })
            }
        }
    }

    const fn strength(&self) -> u32 {
        match self {
            Self::Direct { profile, .. } => profile.strength,
            Self::Walked { strength, .. } => *strength,
        }
    }

    fn lay(self, map: &mut Influence) -> Result<Mark, Damage> {
        const MISFIT: Damage = "a stamp does not fit its influence map";
        match self {
            Self::Direct { at, profile, metric } => {
                let at = map.grid().normalize(at).ok_or(MISFIT)?;
                Ok(map.brush_on(at, Shape { profile, metric }))
            }
            Self::Walked { strength, tiles } => {
                let area = map.grid().area();
                let fits =
                    |&(tile, value): &(u32, u32)| (tile as usize) < area && value <= strength;
                if !tiles.iter().all(fits) || !tiles.is_sorted_by(|one, next| one.0 < next.0) {
                    return Err(MISFIT);
                }
                Ok(map.list_on(tiles))
            }
        }
    }
}

impl Serialize for Influence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredInfluence::V1(Contents::of(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Influence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredInfluence::V1(contents) = StoredInfluence::deserialize(deserializer)?;
        contents.restore().map_err(D::Error::custom)
    }
}
