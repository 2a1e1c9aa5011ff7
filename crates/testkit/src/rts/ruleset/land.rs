//! A map that is the same for both sides.

use context::world::{Deposit, Footing, Grid, Layer, Pos, Rect, ResourceId};

use super::{Lode, Ruleset};
use crate::rts::dice::{Dice, Stream};

/// The free tiles between a depot and its deposits.
const LANE: i32 = 3;
/// No obstacle is this near to a depot.
const YARD: u32 = 9;
const LINE_LENGTH: i32 = 8;
const GROVE: (i32, i32) = (9, 3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Free,
    /// No obstacle, but a base's deposit may lie here.
    Open,
    Taken,
}

#[derive(Debug)]
pub(super) struct Land {
    pub ground: Layer<Footing>,
    pub deposits: Vec<Deposit>,
    /// Where depots belong, in opposite pairs. The first two are the sides' homes.
    pub bases: Vec<Rect>,
    grid: Grid,
    /// Left is mirrored to right. Otherwise the map is turned by half.
    is_mirrored: bool,
    uses: Layer<Use>,
    dice: Dice,
}

impl Land {
    pub(super) fn new(ruleset: &Ruleset, grid: Grid) -> Self {
        let mut dice = Dice::new(ruleset.seed, Stream::Map);
        let mut land = Self {
            ground: Layer::filled(grid, Footing::Buildable),
            deposits: Vec::new(),
            bases: Vec::new(),
            grid,
            is_mirrored: dice.chance(35) && ruleset.side >= 48 && !grid.topology().is_staggered(),
            uses: Layer::filled(grid, Use::Free),
            dice,
        };
        land.choose_bases(ruleset.catalogue.footprint(ruleset.hall().0, 0, Pos::default()));
        for base in land.bases.clone().into_iter().step_by(2) {
            for (at, &lode) in ruleset.lodes.iter().enumerate() {
                land.endow(base, ResourceId(at as u8), lode, ruleset);
            }
        }
        land.clear_roads();
        land.scatter_obstacles(ruleset);
        land
    }

    pub(super) fn opposite(&self, pos: Pos) -> Pos {
        let last = self.grid.width() as i32 - 1;
        Pos::new(last - pos.x, if self.is_mirrored { pos.y } else { last - pos.y })
    }

    fn twin(&self, area: Rect) -> Rect {
        let far = area.origin.offset(area.width as i32 - 1, area.height as i32 - 1);
        let (one, other) = (self.opposite(area.origin), self.opposite(far));
        Rect { origin: Pos::new(one.x.min(other.x), one.y.min(other.y)), ..area }
    }

    fn reserve(&mut self, area: Rect, purpose: Use) {
        for span in area.spans(self.grid).chain(self.twin(area).spans(self.grid)) {
            self.uses.as_mut_slice()[span].iter_mut().for_each(|it| *it = purpose.max(*it));
        }
    }

    /// Whether `area` is on the map, apart from its twin, and in no more use than `most`.
    fn is_usable(&self, area: Rect, most: Use) -> bool {
        let twin = self.twin(area);
        let is_usable =
            |&pos: &Pos| self.uses.get(pos) <= Some(&most) && !twin.contains(self.grid, pos);
        area.tiles(self.grid).filter(is_usable).count() as u32 == area.width * area.height
    }

    fn anywhere(&mut self, margin: u32) -> Pos {
        let [x, y] = [(); 2].map(|()| self.dice.roll(margin..=self.grid.width() - 1 - margin));
        Pos::new(x as i32, y as i32)
    }

    fn choose_bases(&mut self, hall: Rect) {
        let side = self.grid.width();
        let (margin, spacing) = (6 + side / 32, 13 + side / 10);
        let last = side - margin - hall.height.min(side / 4);
        let y =
            if side < 48 { self.dice.pick(&[margin, last]) } else { self.dice.roll(margin..=last) };
        self.add_base(Rect { origin: Pos::new(margin as i32, y as i32), ..hall });
        for _ in 0..400 {
            let base = Rect { origin: self.anywhere(6), ..hall };
            let is_apart = |other: &Rect| {
                let (dx, dy) = self.grid.delta(base.origin, other.origin);
                dx.unsigned_abs().max(dy.unsigned_abs()) >= spacing - 1
            };
            let has_room = self.is_usable(base.padded(5), Use::Open) && is_apart(&self.twin(base));
            if has_room
                && self.bases.len() as u32 <= 2 + side / 16
                && self.bases.iter().all(is_apart)
            {
                self.add_base(base);
            }
        }
    }

    fn add_base(&mut self, base: Rect) {
        self.bases.extend([base, self.twin(base)]);
        self.reserve(base.padded(YARD), Use::Open);
        self.reserve(base.padded(LANE as u32), Use::Taken);
    }

    /// Lays a resource along one side of `base`: the first two behind it, and the others in front.
    fn endow(&mut self, base: Rect, resource: ResourceId, lode: Lode, ruleset: &Ruleset) {
        let back = |at: i32| if at < self.grid.width() as i32 / 2 { -1 } else { 1 };
        let (x, y) = (back(base.centre().x), back(base.centre().y));
        let (dx, dy) = [(x, 0), (0, y), (0, -y), (-x, 0)][usize::from(resource.0) % 4];
        let edge = crate::rts::game::nearest(base, base.centre().offset(dx * 99, dy * 99));
        let at = |along: i32, out: i32| {
            edge.offset(
                dx * (LANE + 1 + out) + dy.abs() * along,
                dy * (LANE + 1 + out) + dx.abs() * along,
            )
        };
        let patch = |length: i32, depth: i32| -> Vec<_> {
            let row = |out| (0..length).map(move |along| at(along - length / 2, out));
            (0..depth).flat_map(row).collect()
        };
        let (places, side, room) = match lode {
            Lode::Mine { side, room } => (vec![at(0, 0)], side.max(1), room),
            Lode::Line { room } => (patch(LINE_LENGTH, 1), 1, room),
            Lode::Forest => (patch(GROVE.0, GROVE.1), 1, None),
        };
        let amount = amount(ruleset, resource, places.len() as u32);
        for place in places {
            let corner =
                place.offset(dx.min(0) * (i32::from(side) - 1), dy.min(0) * (i32::from(side) - 1));
            let near =
                (0..YARD).flat_map(|ring| Rect::square(corner, 1).padded(ring).tiles(self.grid));
            let mut free =
                near.filter(|&pos| self.is_usable(Rect::square(pos, side.into()), Use::Open));
            if let Some(pos) = free.next() {
                drop(free);
                let mut deposit = Deposit::new(pos, resource, amount).sized(side, side);
                deposit.room = room;
                self.lay(deposit);
            }
        }
    }

    fn lay(&mut self, deposit: Deposit) {
        let mut twin = deposit;
        twin.pos = self.twin(deposit.area()).origin;
        self.deposits.extend([deposit, twin]);
        self.reserve(deposit.area(), Use::Taken);
    }

    /// Keeps a crooked way open from the first home to each other base.
    fn clear_roads(&mut self) {
        let home = self.bases[0].centre();
        for base in self.bases.clone().into_iter().skip(1) {
            let (bend, half_width) = (self.anywhere(3), self.dice.roll(1..=2));
            for (from, to) in [(home, bend), (bend, base.centre())] {
                let (dx, dy) = self.grid.delta(from, to);
                let length = dx.abs().max(dy.abs()).max(1);
                for step in 0..=length {
                    let pos = from.offset(dx * step / length, dy * step / length);
                    self.reserve(Rect::square(pos, 1).padded(half_width), Use::Open);
                }
            }
        }
    }

    /// Ridges of rock, and woods if the game has any.
    fn scatter_obstacles(&mut self, ruleset: &Ruleset) {
        let wood = ruleset.lodes.iter().position(|&lode| lode == Lode::Forest);
        let wood = wood.map(|at| ResourceId(at as u8));
        let tree = wood.map(|wood| (wood, amount(ruleset, wood, (GROVE.0 * GROVE.1) as u32)));
        for _ in 0..self.grid.area() as u32 / self.dice.roll(200..=600) {
            let (mut pos, tree) = (self.anywhere(0), tree.filter(|_| self.dice.chance(35)));
            let (dx, dy) = self.dice.pick(&[(1, 0), (0, 1), (1, 1), (1, -1)]);
            for _ in 0..self.dice.roll(3..=14) {
                for tile in Rect::square(pos, self.dice.roll(2..=4)).tiles(self.grid) {
                    self.obstruct(tile, tree);
                }
                pos = pos.offset(
                    dx + self.dice.pick(&[-1, 0, 0, 1]),
                    dy + self.dice.pick(&[-1, 0, 0, 1]),
                );
            }
        }
    }

    fn obstruct(&mut self, pos: Pos, tree: Option<(ResourceId, u32)>) {
        if !self.is_usable(Rect::square(pos, 1), Use::Free) {
            return;
        }
        if let Some((wood, amount)) = tree {
            return self.lay(Deposit::new(pos, wood, amount));
        }
        self.reserve(Rect::square(pos, 1), Use::Taken);
        for pos in [pos, self.opposite(pos)] {
            self.ground.get_mut(pos).into_iter().for_each(|it| *it = Footing::Impassable);
        }
    }
}

/// What each of a base's `deposits` of `resource` holds: whole loads.
fn amount(ruleset: &Ruleset, resource: ResourceId, deposits: u32) -> u32 {
    let kinds = &ruleset.catalogue;
    let sum = |prices: &mut dyn Iterator<Item = context::world::Stock>| -> u64 {
        prices.map(|price| u64::from(price.get(resource))).sum()
    };
    let town = 2 * sum(&mut kinds.buildings.iter().map(|it| it.price))
        + sum(&mut kinds.research.iter().map(|it| it.price))
        + 20 * u64::from(ruleset.worker().1.price.get(resource));
    let army = u64::from(ruleset.wealth) * sum(&mut ruleset.troops().map(|it| it.price));
    let (sorts, load) = (
        ruleset.troops().count().max(1) as u64,
        kinds.resources[usize::from(resource.0)].load.max(1),
    );
    let loads = (town * sorts + army).div_ceil(sorts * u64::from(load) * u64::from(deposits));
    (loads.max(2) * u64::from(load)).min(u32::MAX.into()) as u32
}
