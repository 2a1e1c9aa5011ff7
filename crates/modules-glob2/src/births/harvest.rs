//! How many units the land bears.

use context::prelude::*;

use super::BirthsSettings;
use crate::{food, soil::fertility};

/// How many steps from the town crops feed it.
const CROP_STEPS: u32 = 50;
/// The tiles of food whose soil stands for that of all.
const SAMPLES: usize = 12;
/// What a tile that is eaten once yields in a long game, as a share of a tile of a field that regrows well.
const EATEN_ONCE: Percent = Percent::of::<30>();
/// In that time, a tile that is spared seeds one more for each such step of fertility.
const SEED_PERCENT: u32 = 3;
/// How long a judgement holds.
const SURVEY_TICKS: u32 = 500;

/// What the fields around the town will yield, in tiles that regrow well, and when that was judged.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Harvest(Option<(u32, u32)>);

impl Harvest {
    /// Whether it will not do for the team and so many `more` units.
    pub(super) fn is_short(
        &mut self,
        cx: &mut Context,
        settings: &BirthsSettings,
        more: u32,
    ) -> bool {
        let units = cx.world.units.len() as u32;
        if units <= settings.first_workers.get() || food::crops(cx.world).next().is_none() {
            return false;
        }
        self.0.take_if(|&mut (_, tick)| cx.since(tick) >= SURVEY_TICKS);
        let (tiles, _) = *self.0.get_or_insert_with(|| (survey(cx), cx.world.tick));
        tiles < settings.crop_percent.share(units + more)
    }

    pub(super) fn report(self, status: &mut Status) {
        if let Some((tiles, _)) = self.0 {
            status
                .line(format_args!("the fields are worth {} of good soil", Counted(tiles, "tile")));
        }
    }
}

fn survey(cx: &mut Context) -> u32 {
    let world = cx.world;
    let Some(town) = cx.field(FieldKey::town(Route::Clearing)) else { return 0 };
    let known = food::crops(world).filter_map(|crop| world.map.resource(crop));
    let is_near = |&pos: &Pos| town.get(pos).is_some_and(|steps| steps <= CROP_STEPS);
    let tiles: Vec<_> = known.flat_map(TileSet::iter).filter(is_near).collect();
    let spared = tiles.iter().filter(|&&pos| world.map.area(Area::Forbidden).contains(pos)).count();
    // One tile in four will be left to seed the others.
    let seeds = spared.max(tiles.len() / 4) as u32;
    let sample = tiles.iter().step_by(tiles.len() / SAMPLES + 1);
    let samples = sample.len().max(1) as u32;
    let soil: u32 = sample.map(|&pos| fertility(world, pos)).sum();
    EATEN_ONCE.share((tiles.len() - spared) as u32 + seeds * soil / (samples * SEED_PERCENT))
}
