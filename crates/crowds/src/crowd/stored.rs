//! The stored form. A later form is a further variant, so that the earlier ones still load.

use alloc::{borrow::Cow, vec::Vec};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::drills::Drill;
use super::member::Member;
use super::{Crowd, Following};
use crate::guides::Guides;
use crate::map::{Terrain, Walker};

#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    V1(Parts<'a>),
}

#[derive(Serialize, Deserialize)]
struct Parts<'a> {
    terrains: Vec<Cow<'a, Terrain>>,
    following: Following,
    work: u32,
    now: u64,
    guides: Cow<'a, Guides>,
    members: Cow<'a, [Member]>,
    drills: Cow<'a, [Drill]>,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stage = &self.stage;
        let parts = Parts {
            terrains: stage.walkers.iter().map(|it| Cow::Borrowed(it.terrain())).collect(),
            following: stage.following,
            work: self.work,
            now: stage.now,
            guides: Cow::Borrowed(&stage.guides),
            members: Cow::from(&stage.members),
            drills: Cow::from(&self.drills),
        };
        Stored::V1(parts).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::V1(parts) = Stored::deserialize(deserializer)?;
        parts
            .assemble()
            .ok_or_else(|| D::Error::custom("the parts of the stored crowd do not agree"))
    }
}

impl Parts<'_> {
    fn assemble(self) -> Option<Crowd> {
        let walkers = self.terrains.into_iter().map(|it| Walker::on(it.into_owned()).ok());
        let walkers: Vec<_> = walkers.collect::<Option<_>>()?;
        let mut crowd = Crowd::of(walkers.first()?.clone()).with_work(self.work);
        crowd.drills = self.drills.into_owned();
        let (grid, stage) = (crowd.grid(), &mut crowd.stage);
        (stage.walkers, stage.following, stage.now) = (walkers, self.following, self.now);
        (stage.guides, stage.members) = (self.guides.into_owned(), self.members.into_owned());
        let is_sound = stage.guides.restore(grid, stage.walkers.len())
            && stage.walkers.iter().all(|walker| walker.grid() == grid)
            && stage.members.iter().all(|member| {
                let mut tiles = [&member.home, &member.trip.best]
                    .into_iter()
                    .chain(&member.trip.detour)
                    .chain(&member.trip.record);
                tiles.all(|&tile| (tile as usize) < grid.area())
                    && member.guide.is_none_or(|slot| stage.guides.has(slot, member.kind))
            });
        is_sound.then_some(crowd)
    }
}
