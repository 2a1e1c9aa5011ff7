//! A small real-time strategy game that knows nothing of Margrave. Every deed takes one tick.

pub(crate) const WIDTH: i32 = 28;
pub(crate) const HEIGHT: i32 = 12;
/// The enemy's hall sends a knight this often.
const RAID_TICKS: u32 = 30;

pub(crate) type Tile = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Peasant,
    Knight,
    Hall,
    Barracks,
    Mine,
}

impl Kind {
    /// Its price, hit points and damage. A mine's hit points are its gold.
    pub(crate) fn stats(self) -> (u16, u32, u32) {
        match self {
            Self::Peasant => (2, 3, 1),
            Self::Knight => (4, 10, 3),
            Self::Hall => (20, 40, 0),
            Self::Barracks => (8, 20, 0),
            Self::Mine => (0, 60, 0),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    pub(crate) id: u32,
    pub(crate) kind: Kind,
    pub(crate) is_ours: bool,
    pub(crate) tile: Tile,
    pub(crate) hp: u32,
    pub(crate) has_gold: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Walk,
    Hit,
    Dig,
    Deliver,
    Make(Kind),
}

#[derive(Debug, Default)]
pub(crate) struct Game {
    pub(crate) tick: u32,
    pub(crate) gold: u16,
    pub(crate) things: Vec<Thing>,
    ids: u32,
}

pub(crate) fn is_rock((x, y): Tile) -> bool {
    x == WIDTH / 2 && !(4..8).contains(&y)
}

impl Game {
    pub(crate) fn new() -> Self {
        let mut game = Self { gold: 10, ..Self::default() };
        game.add(Kind::Mine, false, (0, 4));
        game.add(Kind::Mine, false, (0, 6));
        game.add(Kind::Hall, true, (3, 5));
        game.add(Kind::Peasant, true, (2, 5));
        game.add(Kind::Hall, false, (25, 5));
        game
    }

    fn add(&mut self, kind: Kind, is_ours: bool, tile: Tile) {
        self.ids += 1;
        self.things.push(Thing {
            id: self.ids,
            kind,
            is_ours,
            tile,
            hp: kind.stats().1,
            has_gold: false,
        });
    }

    /// Has the thing `id` do `deed` to the neighbouring `tile`. What cannot be done is ignored.
    pub(crate) fn order(&mut self, id: u32, deed: Deed, tile: Tile) {
        let Some(doer) = self.things.iter().position(|it| it.id == id) else { return };
        let other = self.things.iter().position(|it| it.tile == tile);
        let Thing { kind, has_gold, .. } = self.things[doer];
        match (deed, other) {
            (Deed::Walk, None) if !is_rock(tile) => self.things[doer].tile = tile,
            (Deed::Hit, Some(other)) => {
                self.things[other].hp = self.things[other].hp.saturating_sub(kind.stats().2);
            }
            (Deed::Dig, Some(mine)) => {
                self.things[mine].hp -= 1;
                self.things[doer].has_gold = true;
            }
            (Deed::Deliver, _) if has_gold => {
                self.gold += 1;
                self.things[doer].has_gold = false;
            }
            (Deed::Make(kind), None) if self.gold >= kind.stats().0 => {
                self.gold -= kind.stats().0;
                self.add(kind, true, tile);
            }
            _ => {}
        }
        self.things.retain(|it| it.hp > 0);
    }

    /// The enemy's knights go for the nearest thing of ours.
    pub(crate) fn end_tick(&mut self) {
        self.tick += 1;
        if self.tick.is_multiple_of(RAID_TICKS) && self.things.iter().all(|it| it.tile != (24, 5)) {
            self.add(Kind::Knight, false, (24, 5));
        }
        for raider in self.things.clone().iter().filter(|it| !it.is_ours && it.kind == Kind::Knight)
        {
            let (x, y) = raider.tile;
            let ours = self.things.iter().filter(|it| it.is_ours).map(|it| it.tile);
            let Some((gap, prey)) = ours.map(|it| ((it.0 - x).abs() + (it.1 - y).abs(), it)).min()
            else {
                return;
            };
            let step = if prey.0 == x {
                (x, y + (prey.1 - y).signum())
            } else {
                (x + (prey.0 - x).signum(), y)
            };
            self.order(raider.id, if gap == 1 { Deed::Hit } else { Deed::Walk }, step);
        }
    }

    /// Whether we have won, once one side has lost its hall.
    pub(crate) fn is_won(&self) -> Option<bool> {
        let has_hall =
            |side| self.things.iter().any(|it| (it.kind, it.is_ours) == (Kind::Hall, side));
        (has_hall(true) != has_hall(false)).then(|| has_hall(true))
    }
}
