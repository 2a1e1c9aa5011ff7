//! The bot's orders as the host reads them.

use orders::{Brush, Order, Player};
use world::{BuildingId, BuildingRole, Precedence, World};

use super::kinds::{building_kind, research, unit_kind};
use super::observe::AREAS;
use super::pieces::precedence;
use crate::raw::{self, POINTER, records};
use crate::shape::on_map;
use crate::status::{Result, boundary, invalid};
use crate::{MargraveBot, MargravePos, MargraveStatus};

/// What an order asks for, and the fields of `MargraveOrder` that it uses. Later releases may add
/// actions, which a host should ignore.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MargraveAction {
    /// Nothing this tick.
    None = 0,
    /// Start a site of level 0: `kind`, `pos`, `staff`, `staff_after`.
    Build = 1,
    /// Raise a flag: `kind`, `pos`, `staff`, `radius`.
    RaiseFlag = 2,
    /// Repair a building if it is damaged, or else upgrade it: `id`, `staff`, `staff_after`.
    Improve = 3,
    /// Call off an upgrade or repair: `id`.
    CancelWorks = 4,
    /// Remove a building, site or flag: `id`.
    Remove = 5,
    /// Set how many units it asks for: `id`, `staff`.
    SetStaff = 6,
    /// Set how soon it gets idle workers: `id`, `precedence`.
    SetPrecedence = 7,
    /// Set in which proportions it breeds: `id`, `ratios`.
    SetRatios = 8,
    /// Set a flag's reach: `id`, `radius`.
    SetRadius = 9,
    /// Set the least level of a flag's units: `id`, `min_level`.
    SetMinLevel = 10,
    /// Move a flag with its units: `id`, `pos`.
    MoveFlag = 11,
    /// Paint an area on tiles: `area`, `tiles`, `tile_count`.
    AddArea = 12,
    /// Wipe an area off tiles: `area`, `tiles`, `tile_count`.
    RemoveArea = 13,
    /// Pay for one unit, and train it at a building that is idle: `id`, `kind`.
    Train = 14,
    /// Show the team `id` the buildings that feed, so that its hungry units may come over.
    ShowFood = 15,
    /// Hide them from the team `id` again.
    HideFood = 16,
    /// Pay for a piece of research, and do it at a building that is idle: `id`, `kind`.
    Research = 17,
}

/// What the bot asks of the game. The host may carry it out late or never. Unused fields are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveOrder {
    /// Tiles, which last until the bot's next order.
    pub tiles: *const MargravePos,
    /// How many tiles.
    pub tile_count: usize,
    /// A site's top left tile, or a flag's centre.
    pub pos: MargravePos,
    /// The host's number for the building, site or flag; or a team.
    pub id: u32,
    /// A `MargraveAction`.
    pub action: u8,
    /// A kind of building or flag in the catalogue; to train, a kind of unit; or the research.
    pub kind: u8,
    /// Units to ask for now.
    pub staff: u8,
    /// Units to ask for once the site is finished.
    pub staff_after: u8,
    /// A flag's reach in tiles.
    pub radius: u8,
    /// The least level of a flag's units.
    pub min_level: u8,
    /// After others (-1), before others (1) or neither.
    pub precedence: i8,
    /// The weight of each `MargraveUnitRole`. All zero stops breeding.
    pub ratios: [u8; 3],
    /// A `MargraveArea`.
    pub area: u8,
    /// Zero.
    pub spare: [u8; 1],
}

records!(MargraveOrder: spare = 2 * POINTER + 24);

pub(crate) fn precedence_number(precedence: Precedence) -> i8 {
    match precedence {
        Precedence::Low => -1,
        Precedence::Normal => 0,
        Precedence::High => 1,
    }
}

impl MargraveOrder {
    /// `order` as a record, whose tiles are kept in `store`.
    pub(super) fn encode(order: &Order, store: &mut Vec<MargravePos>) -> Self {
        use MargraveAction as A;
        let new = |action: A| Self { action: action as u8, ..Self::default() };
        let on = |id: BuildingId, action: A| Self { id: id.0, ..new(action) };
        match *order {
            Order::Build { kind, pos, staff, staff_after } => {
                Self { kind: kind.0, pos: pos.into(), staff, staff_after, ..new(A::Build) }
            }
            Order::RaiseFlag { kind, pos, staff, radius } => {
                Self { kind: kind.0, pos: pos.into(), staff, radius, ..new(A::RaiseFlag) }
            }
            Order::Improve { id, staff, staff_after } => {
                Self { staff, staff_after, ..on(id, A::Improve) }
            }
            Order::CancelWorks { id } => on(id, A::CancelWorks),
            Order::Remove { id } => on(id, A::Remove),
            Order::SetStaff { id, staff } => Self { staff, ..on(id, A::SetStaff) },
            Order::SetPrecedence { id, precedence } => {
                Self { precedence: precedence_number(precedence), ..on(id, A::SetPrecedence) }
            }
            Order::SetRatios { id, ratios } => {
                let ratios = [ratios.workers, ratios.explorers, ratios.warriors];
                Self { ratios, ..on(id, A::SetRatios) }
            }
            Order::SetRadius { id, radius } => Self { radius, ..on(id, A::SetRadius) },
            Order::SetMinLevel { id, level } => Self { min_level: level, ..on(id, A::SetMinLevel) },
            Order::MoveFlag { id, pos } => Self { pos: pos.into(), ..on(id, A::MoveFlag) },
            Order::Show { role: BuildingRole::Feeds, team } => {
                Self { id: team.0.into(), ..new(A::ShowFood) }
            }
            Order::Hide { role: BuildingRole::Feeds, team } => {
                Self { id: team.0.into(), ..new(A::HideFood) }
            }
            Order::Paint { area, brush, ref tiles } => {
                let Some(&(area, _)) = AREAS.iter().find(|&&(_, known)| known == area) else {
                    return new(A::None);
                };
                *store = tiles.iter().map(|&pos| pos.into()).collect();
                let action = if brush == Brush::Add { A::AddArea } else { A::RemoveArea };
                Self { area, tiles: store.as_ptr(), tile_count: store.len(), ..new(action) }
            }
            Order::Train { id, kind } => Self { kind: kind.0, ..on(id, A::Train) },
            Order::Research { id, research } => Self { kind: research.0, ..on(id, A::Research) },
            _ => new(A::None),
        }
    }

    /// The order, if it is one that squads carry out.
    pub(super) fn decode(self, world: &World) -> Result<Order> {
        use MargraveAction as A;
        let Self { staff, staff_after, radius, .. } = self;
        let (id, pos) = (BuildingId(self.id), || on_map(world.grid(), self.pos));
        let is = |action: A| self.action == action as u8;
        Ok(if is(A::Build) || is(A::RaiseFlag) {
            let kind = building_kind(world, self.kind, 0)?;
            let role = world.catalogue.building(kind).map(|kind| kind.role);
            match (matches!(role, Some(BuildingRole::Flag(_))), is(A::RaiseFlag)) {
                (false, false) => Order::Build { kind, pos: pos()?, staff, staff_after },
                (true, true) => Order::RaiseFlag { kind, pos: pos()?, staff, radius },
                _ => return Err(invalid("a building is built, and a flag is raised")),
            }
        } else if is(A::Remove) {
            Order::Remove { id }
        } else if is(A::SetStaff) {
            Order::SetStaff { id, staff }
        } else if is(A::SetPrecedence) {
            Order::SetPrecedence { id, precedence: precedence(self.precedence) }
        } else if is(A::SetRadius) {
            Order::SetRadius { id, radius }
        } else if is(A::SetMinLevel) {
            Order::SetMinLevel { id, level: self.min_level }
        } else if is(A::MoveFlag) {
            Order::MoveFlag { id, pos: pos()? }
        } else if is(A::Train) {
            Order::Train { id, kind: unit_kind(world, self.kind)? }
        } else if is(A::Research) {
            Order::Research { id, research: research(world, self.kind)? }
        } else {
            return Err(invalid(format_args!("squads do not carry out action {}", self.action)));
        })
    }
}

/// Lets the bot think, and gives this tick's order. Call it once a tick, after showing the bot what
/// `margrave_bot_begin_tick` named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_next_order(
    bot: *mut MargraveBot,
    order: *mut MargraveOrder,
    order_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let answer = unsafe { raw::record_out(order, order_size, "order") }?;
        let MargraveBot { bot, world, order, lent, .. } = unsafe { raw::unique(bot, "bot") }?;
        *order = bot.next_order(world);
        let record = order.as_ref().map(|order| MargraveOrder::encode(order, &mut lent.tiles));
        answer(record.unwrap_or_default());
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use world::{Area, BuildingKindId, PerRole, Pos, UnitKindId};

    use super::*;

    /// The fields that are not zero.
    fn fields(order: &Order) -> String {
        let text = format!("{:?}", MargraveOrder::encode(order, &mut Vec::new()));
        let text = text.replace("pos: MargravePos { ", "").replace(" }", "").replace(", 0", "");
        let set = text.split(", ").skip(1).filter(|f| !f.ends_with(": 0") && !f.ends_with("[0]"));
        set.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn each_order_fills_the_fields_that_its_action_names() {
        let (id, kind, pos) = (BuildingId(9), BuildingKindId(2), Pos::new(3, 4));
        let ratios = PerRole { workers: 5, explorers: 6, warriors: 7 };
        let wipe = Order::Paint { area: Area::Clearing, brush: Brush::Remove, tiles: vec![pos] };
        for (order, expected) in [
            (
                Order::Build { kind, pos, staff: 5, staff_after: 6 },
                "x: 3, y: 4, action: 1, kind: 2, staff: 5, staff_after: 6",
            ),
            (
                Order::RaiseFlag { kind, pos, staff: 5, radius: 6 },
                "x: 3, y: 4, action: 2, kind: 2, staff: 5, radius: 6",
            ),
            (
                Order::Improve { id, staff: 5, staff_after: 6 },
                "id: 9, action: 3, staff: 5, staff_after: 6",
            ),
            (Order::CancelWorks { id }, "id: 9, action: 4"),
            (Order::Remove { id }, "id: 9, action: 5"),
            (Order::SetStaff { id, staff: 5 }, "id: 9, action: 6, staff: 5"),
            (
                Order::SetPrecedence { id, precedence: Precedence::Low },
                "id: 9, action: 7, precedence: -1",
            ),
            (Order::SetRatios { id, ratios }, "id: 9, action: 8, ratios: [5, 6, 7]"),
            (Order::SetRadius { id, radius: 5 }, "id: 9, action: 9, radius: 5"),
            (Order::SetMinLevel { id, level: 2 }, "id: 9, action: 10, min_level: 2"),
            (Order::MoveFlag { id, pos }, "x: 3, y: 4, id: 9, action: 11"),
            (
                Order::Show { role: BuildingRole::Feeds, team: world::TeamId(3) },
                "id: 3, action: 15",
            ),
            (
                Order::Hide { role: BuildingRole::Feeds, team: world::TeamId(3) },
                "id: 3, action: 16",
            ),
            (wipe, "tile_count: 1, action: 13, area: 4"),
            (Order::Train { id, kind: UnitKindId(1) }, "id: 9, action: 14, kind: 1"),
            (Order::Research { id, research: world::ResearchId(1) }, "id: 9, action: 17, kind: 1"),
        ] {
            assert_eq!(fields(&order), expected);
        }
    }

    #[test]
    fn orders_for_squads_are_read_as_they_are_written() {
        let grid = world::Grid::new(8, 8, world::Topology::Square8, world::Wrap::None).unwrap();
        let (id, pos) = (BuildingId(9), Pos::new(3, 4));
        let world = World::new(glob2::catalogue(), grid, world::TeamId(0), pos);
        for order in [
            Order::Build { kind: BuildingKindId(1), pos, staff: 5, staff_after: 6 },
            Order::RaiseFlag { kind: BuildingKindId(9), pos, staff: 5, radius: 6 },
            Order::Remove { id },
            Order::SetStaff { id, staff: 5 },
            Order::SetPrecedence { id, precedence: Precedence::High },
            Order::SetRadius { id, radius: 5 },
            Order::SetMinLevel { id, level: 2 },
            Order::MoveFlag { id, pos },
            Order::Train { id, kind: UnitKindId(1) },
        ] {
            let record = MargraveOrder::encode(&order, &mut Vec::new());
            assert_eq!(record.decode(&world).unwrap(), order);
        }
    }
}
