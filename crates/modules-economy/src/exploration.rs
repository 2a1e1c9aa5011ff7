use context::{
    Bounded, Context, Plugin, Reason, Staff, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Catalogue, FlagRole, Pos, Rect, Terrain, World},
};

/// The settings of [`Exploration`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ExplorationSettings {
    /// The side of a region.
    pub region_tiles: Bounded<2, 200>,
    /// The distance from one region to the next.
    pub stride_tiles: Bounded<2, 200>,
    /// The most flags at once.
    pub most_flags: Bounded<0, 64>,
    /// A flag's reach.
    pub radius_tiles: Tiles,
    /// The explorers on each flag.
    pub explorers: Staff,
    /// How much its demand for explorers counts.
    pub priority: Priority,
}

impl Default for ExplorationSettings {
    fn default() -> Self {
        Self {
            region_tiles: 16.into(),
            stride_tiles: 12.into(),
            most_flags: 4.into(),
            radius_tiles: 12.into(),
            explorers: 2.into(),
            priority: Priority::MediumHigh,
        }
    }
}

/// Sends explorers to the regions at the edge of the known map that are darkest and nearest.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exploration {
    settings: ExplorationSettings,
    home: Option<Pos>,
    flags: Vec<(Handle, Rect)>,
}

impl Exploration {
    /// The module, with no flags yet.
    pub fn new(settings: ExplorationSettings) -> Self {
        Self { settings, home: None, flags: Vec::new() }
    }

    fn explorers(&self, flags: usize) -> Demand {
        let units = self.settings.explorers.get() * flags as u32;
        Demand::new(Bucket::new(Task::Explore, 0), self.settings.priority, units)
    }

    /// The regions with a discovered tile, each with its hidden tiles, by the sum of two ranks.
    fn regions(&self, world: &World, home: Pos) -> Vec<(Rect, usize)> {
        let (grid, side) = (world.grid(), self.settings.region_tiles.get());
        let along = |length| (0..length as i32).step_by(self.settings.stride_tiles.get() as usize);
        let origins =
            along(grid.height()).flat_map(|y| along(grid.width()).map(move |x| Pos::new(x, y)));
        let regions = origins.map(|origin| Rect::square(origin, side));
        let mut regions: Vec<_> =
            regions.map(|region| (region, hidden(world, region), 0)).collect();
        regions.retain(|&(region, hidden, _)| {
            hidden < region.spans(grid).map(|span| span.len()).sum()
        });

        regions.sort_by_key(|&(_, hidden, _)| std::cmp::Reverse(hidden));
        regions.iter_mut().enumerate().for_each(|(rank, region)| region.2 += rank);
        regions.sort_by_cached_key(|&(region, ..)| {
            let (dx, dy) = grid.delta(home, region.centre());
            dx.unsigned_abs() + dy.unsigned_abs()
        });
        regions.iter_mut().enumerate().for_each(|(rank, region)| region.2 += rank);
        regions.sort_by_key(|&(.., ranks)| ranks);
        regions.into_iter().map(|(region, hidden, _)| (region, hidden)).collect()
    }

    fn place_flags(&mut self, cx: &mut Context) {
        let most = self.settings.most_flags.get() as usize;
        if self.flags.len() >= most || cx.world.map.terrain(Terrain::Unknown).is_empty() {
            return;
        }
        let home = *self.home.get_or_insert_with(|| middle_of_the_known(cx.world));
        for (region, hidden) in self.regions(cx.world, home) {
            if hidden == 0 || self.flags.len() >= most {
                break;
            }
            if self.flags.iter().all(|&(_, taken)| taken != region) {
                let (radius, demand) = (self.settings.radius_tiles.get(), self.explorers(1));
                let reason = Reason::Undiscovered { tiles: hidden as u32 };
                let flag =
                    cx.raise_flag(FlagRole::Exploration, region.centre(), radius, demand, reason);
                self.flags.extend(flag.map(|flag| (flag, region)));
            }
        }
    }

    fn retire_flags(&mut self, cx: &mut Context) {
        self.flags.retain(|&(flag, _)| cx.ledger.contains(flag));
        let world = cx.world;
        for (flag, _) in self.flags.extract_if(.., |&mut (_, region)| hidden(world, region) == 0) {
            cx.remove(flag, Reason::Undiscovered { tiles: 0 });
        }
    }
}

fn hidden(world: &World, region: Rect) -> usize {
    world.map.terrain(Terrain::Unknown).count_in(region)
}

/// The mean of the discovered tiles, measured from the start so that a seam does not distort it.
fn middle_of_the_known(world: &World) -> Pos {
    let mut known = world.map.terrain(Terrain::Unknown).clone();
    known.invert();
    let offsets = known.iter().map(|pos| world.grid().delta(world.start, pos));
    let (x, y) = offsets.fold((0, 0), |(x, y), (dx, dy)| (x + i64::from(dx), y + i64::from(dy)));
    let count = known.len().max(1) as i64;
    world.start.offset((x / count) as i32, (y / count) as i32)
}

impl Plugin for Exploration {
    const NAME: &'static str = "exploration";
    type Settings = ExplorationSettings;

    fn create(settings: ExplorationSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Exploration {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn actions(&self) -> usize {
        3
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.place_flags(cx),
            1 => self.retire_flags(cx),
            _ => cx.request(self.explorers(self.flags.len())),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (_, region) in &self.flags {
            status.line(format_args!("exploring around {}", region.centre()));
        }
    }
}
