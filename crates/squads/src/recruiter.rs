//! Which units have the shortest walk to a post.

use world::{Building, Pos, Rect, Travel, Unit, World};

use crate::ground::{SHORT_WALK, Surveyor, Terrain};

/// Added to the crow's flight of a unit that has no way to the post.
const CUT_OFF: u64 = 1 << 32;
/// A post that is further than so many steps from open ground cannot be walked to.
const DEEPEST: u32 = 8;

pub(crate) struct Recruiter<'a> {
    pub(crate) world: &'a World,
    pub(crate) terrain: &'a Terrain,
    pub(crate) surveyor: &'a mut Surveyor,
}

/// A unit that suits a post.
pub(crate) struct Candidate<'a> {
    pub(crate) unit: &'a Unit,
    /// Its place in the roster.
    pub(crate) at: usize,
    /// Whether it is hired only when no better one is to be had, however far.
    pub(crate) is_last_resort: bool,
    /// How much further away it seems.
    pub(crate) handicap: u32,
}

impl Recruiter<'_> {
    /// Leaves the `count` of `candidates` that are nearest to `post`, or none if this tick has no time
    /// to find out.
    pub(crate) fn choose(
        &mut self,
        post: &Building,
        candidates: &mut Vec<Candidate>,
        count: usize,
    ) {
        if candidates.iter().filter(|it| !it.is_last_resort).count() >= count {
            candidates.retain(|it| !it.is_last_resort);
        }
        if candidates.len() <= count {
            return;
        }
        let is_short = |walk: &u64| *walk <= SHORT_WALK.into();
        let glance =
            self.surveyor.book_glance().then(|| self.walks(post, candidates, Some(SHORT_WALK)));
        // If a last resort is needed, all others are hired, however far.
        let needs_last_resort = candidates.iter().any(|it| it.is_last_resort);
        let is_enough = |walks: &Vec<u64>| {
            let sure = candidates.iter().zip(walks);
            sure.filter(|(it, walk)| it.is_last_resort != needs_last_resort || is_short(walk))
                .count()
                >= count
        };
        let walks = glance.filter(is_enough);
        let walks =
            walks.or_else(|| self.surveyor.book().then(|| self.walks(post, candidates, None)));
        let mut ranked: Vec<_> = candidates.drain(..).zip(walks.unwrap_or_default()).collect();
        ranked.sort_by_key(|(it, walk)| (it.is_last_resort, *walk));
        candidates.extend(ranked.into_iter().take(count).map(|(it, _)| it));
    }

    /// How far each of `candidates` seems from `post`. Those beyond `limit` count as cut off.
    fn walks(&mut self, post: &Building, candidates: &[Candidate], limit: Option<u32>) -> Vec<u64> {
        let (world, grid) = (self.world, self.world.grid());
        let field =
            self.surveyor.survey(self.terrain, &self.terrain.approaches(world, post), limit);
        let walk = |&Candidate { unit, handicap, .. }: &Candidate| {
            let flight = u64::from(grid.distance(unit.pos, post.pos));
            let flies =
                world.catalogue.unit(unit.kind).is_some_and(|it| it.travel == Travel::Flies);
            let walk = field.and_then(|field| field.get(unit.pos)).map(u64::from);
            u64::from(handicap) + if flies { flight } else { walk.unwrap_or(CUT_OFF + flight) }
        };
        candidates.iter().map(walk).collect()
    }
}

impl Terrain {
    /// The open tiles that are nearest to `post`, which may be a flag deep in a wood.
    fn approaches(&self, world: &World, post: &Building) -> Vec<Pos> {
        let area = world.footprint(post);
        let area = Rect::new(area.origin, area.width.max(1), area.height.max(1));
        let open = |steps| {
            let tiles = area.padded_on(world.grid(), steps).tiles(world.grid());
            tiles.filter(|&tile| !self.walls.contains(tile)).collect::<Vec<_>>()
        };
        (0..=DEEPEST).map(open).find(|tiles| !tiles.is_empty()).unwrap_or_default()
    }
}
