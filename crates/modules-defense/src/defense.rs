use context::prelude::*;

settings! {
    /// The settings of [`Defense`].
    pub struct DefenseSettings {
        /// How far the defended zone reaches beyond a building.
        padding_tiles: Tiles = 3,
        /// The most warriors on one flag.
        most_warriors: Staff = 20,
        /// The warriors that are always asked for, so that some exist when they are needed.
        reserve_warriors: Count = 10,
        /// How much its demand for warriors counts.
        priority: Priority = Priority::High,
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Post {
    building: Handle,
    flag: Handle,
    zone: Rect,
    enemies: u32,
}

/// Raises a flag on each building that loses hit points, with one warrior for each enemy around it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Defense {
    settings: DefenseSettings,
    /// Sorted by handle.
    hit_points: Vec<(Handle, u32)>,
    posts: Vec<Post>,
}

impl Defense {
    fn warriors(&self, units: u32) -> Demand {
        Demand::of(Task::Fight, self.settings.priority, units)
    }

    fn against(&self, enemies: u32) -> Demand {
        self.warriors(enemies.min(self.settings.most_warriors.get()))
    }

    fn detect(&mut self, cx: &mut Context) {
        cx.request(self.warriors(self.settings.reserve_warriors.get()));
        let solid = cx.ledger.standing().filter(|(_, building)| !cx.world.is_flag(building));
        let buildings: Vec<_> = solid.map(|(handle, building)| (handle, *building)).collect();
        for &(handle, ref building) in &buildings {
            let stored = self.hit_points.binary_search_by_key(&handle, |&(handle, _)| handle);
            let was_hit = stored.is_ok_and(|at| building.hp < self.hit_points[at].1);
            if was_hit && self.posts.iter().all(|post| post.building != handle) {
                self.raise(cx, handle, building);
            }
        }
        self.hit_points =
            buildings.iter().map(|(handle, building)| (*handle, building.hp)).collect();
    }

    fn raise(&mut self, cx: &mut Context, handle: Handle, building: &Building) {
        let padding = self.settings.padding_tiles.get();
        let zone = cx.world.footprint(building).padded_on(cx.world.grid(), padding);
        let enemies = enemies_in(cx, zone);
        if enemies == 0 {
            return;
        }
        let (demand, reason) = (self.against(enemies), Reason::BuildingHit { warriors: enemies });
        let flag = cx.raise_flag(FlagRole::War, zone.centre(), zone.width / 2, demand, reason);
        self.posts.extend(flag.map(|flag| Post { building: handle, flag, zone, enemies }));
    }

    fn resize(&mut self, cx: &mut Context) {
        self.posts.retain(|post| cx.ledger.contains(post.flag));
        for post in &mut self.posts {
            post.enemies = enemies_in(cx, post.zone);
        }
        for post in self.posts.extract_if(.., |post| post.enemies == 0) {
            cx.remove(post.flag, Reason::NoEnemyNear);
        }
        for post in &self.posts {
            let reason = Reason::EnemiesNear { warriors: post.enemies };
            cx.staff(post.flag, self.against(post.enemies), reason);
        }
    }
}

fn enemies_in(cx: &Context, zone: Rect) -> u32 {
    let warriors = cx.world.enemy_troops();
    warriors.filter(|enemy| zone.contains(cx.world.grid(), enemy.pos)).count() as u32
}

plugin!("defense", Defense, DefenseSettings);

impl Module<Context<'_>> for Defense {
    fn actions(&self) -> usize {
        2
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.detect(cx),
            _ => self.resize(cx),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for post in &self.posts {
            status.line(format_args!(
                "{} around {}",
                Counted(post.enemies, "enemy warrior"),
                post.zone.centre()
            ));
        }
    }
}
