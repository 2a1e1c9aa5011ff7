//! The engine trusts its computer players: some orders abort the game, and others do what no human
//! could. Only what is admitted here reaches it.

use glob2::{BuildingType, Control, Game, Kind, UnitRules};
use orders::{Brush, Order, Sharing};
use world::{Area, Building, BuildingId, BuildingKindId, Phase, Pos, Rect, UnitRole, World, Wrap};

use super::command::{Command, PaintLayer};
use crate::player::precedence_number;

/// Why an order is kept from the engine. The texts hold no ids, so that a host can tally them.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the engine has no such team or map")]
    NoSuchGame,
    #[error("the engine has no such order")]
    NoSuchOrder,
    #[error("the engine has no such kind of building")]
    NoSuchKind,
    #[error("the team has no building with that id")]
    NoSuchBuilding,
    #[error("the order does not suit that kind of building")]
    WrongKind,
    #[error("the order does not suit a building in phase {0:?}")]
    WrongPhase(Phase),
    #[error("the {0} may be at most {1}")]
    TooLarge(&'static str, u8),
    #[error("the building is whole and has no next level")]
    TopLevel,
    #[error("no worker is trained for that level")]
    Untrained,
    #[error("the area has no tiles")]
    NoTiles,
    #[error("a partner may undo the same works in this tick")]
    Race,
}

type Verdict<T> = Result<T, Refusal>;

/// The game aborts if works are cancelled just after their demolition was ordered, and a partner's
/// orders cannot be seen. So neither half of that is ours, even if the works began a tick ago.
pub(super) fn spare_partner(
    order: &Order,
    sharing: Sharing,
    target: Option<&Building>,
) -> Verdict<()> {
    let has_works = target.is_some_and(|site| matches!(site.phase, Phase::Upgrade | Phase::Repair));
    let undoes = matches!(order, Order::CancelWorks { .. } | Order::Remove { .. });
    require(sharing == Sharing::Alone || !(undoes && has_works), Refusal::Race)
}

/// `order` in the engine's terms. `target` is the building that it names as the engine has it now.
pub(super) fn admit(order: &Order, world: &World, target: Option<&Building>) -> Verdict<Command> {
    let (grid, team) = (world.grid(), world.team.0);
    let fits =
        grid.wrap() == Wrap::Both && grid.width().max(grid.height()) <= Game::MAX_PLAYED_SIDE;
    require(fits && usize::from(team) < Game::MAX_TEAMS, Refusal::NoSuchGame)?;
    let own = |id| Target::new(id, team, target);
    let using = |control, id| own(id)?.offering(control);
    // The engine does not wrap the position of a moved flag.
    let wrapped = |pos| grid.normalize(pos).ok_or(Refusal::NoSuchGame);
    let create = |kind: Kind, pos, staff, staff_after, radius| {
        require(kind.is_flag() == Option::is_some(&radius), Refusal::WrongKind)?;
        let type_number = BuildingType::first(kind).number();
        let (staff, staff_after) = (staffing(staff)?, staffing(staff_after)?);
        Ok(Command::Create { team, pos: wrapped(pos)?, type_number, staff, staff_after, radius })
    };
    match *order {
        Order::Build { kind, pos, staff, staff_after } => {
            create(known(kind)?, pos, staff, staff_after, None)
        }
        Order::RaiseFlag { kind, pos, staff, radius } => {
            create(known(kind)?, pos, staff, staff, Some(reach(known(kind)?, radius)?))
        }
        Order::Improve { id, staff, staff_after } => {
            let id = using(Control::Improve, id)?.improvable(world)?;
            Ok(Command::Works { id, staff: staffing(staff)?, staff_after: staffing(staff_after)? })
        }
        Order::CancelWorks { id } => {
            Ok(Command::CancelWorks { id: using(Control::CancelWorks, id)?.id })
        }
        Order::Remove { id } => Ok(Command::Delete { id: using(Control::Remove, id)?.id }),
        Order::SetStaff { id, staff } => {
            Ok(Command::Staff { id: using(Control::Staff, id)?.id, staff: staffing(staff)? })
        }
        // It does no harm in any phase.
        Order::SetPrecedence { id, precedence } => {
            Ok(Command::Priority { id: own(id)?.id, priority: precedence_number(precedence) })
        }
        Order::SetRatios { id, ratios } => {
            let swarm = using(Control::Ratios, id)?;
            let largest = ratios.workers.max(ratios.explorers).max(ratios.warriors);
            at_most(Control::MAX_RATIO, largest, "ratio")?;
            Ok(Command::Ratios { id: swarm.id, ratios })
        }
        Order::SetRadius { id, radius } => {
            let flag = using(Control::Radius, id)?;
            Ok(Command::Radius { id: flag.id, radius: reach(flag.kind, radius)? })
        }
        Order::SetMinLevel { id, level } => {
            let flag = using(Control::MinLevel, id)?;
            let level = at_most(UnitRules::TOP_LEVEL, level, "minimum level")?;
            Ok(Command::MinLevel { id: flag.id, level })
        }
        Order::MoveFlag { id, pos } => {
            Ok(Command::Move { id: using(Control::Move, id)?.id, pos: wrapped(pos)? })
        }
        Order::Paint { area, brush, ref tiles } => {
            paint(team, area, brush, tiles.iter().copied().map(wrapped).collect::<Verdict<_>>()?)
        }
        _ => Err(Refusal::NoSuchOrder),
    }
}

/// A building that exists and belongs to the team.
#[derive(Clone, Copy)]
struct Target<'a> {
    id: u16,
    kind: Kind,
    building: &'a Building,
}

impl<'a> Target<'a> {
    fn new(id: BuildingId, team: u8, building: Option<&'a Building>) -> Verdict<Self> {
        // The engine takes the owner from the id unchecked, and would obey for an enemy's building.
        let is_ours = id.0 as usize / Game::SLOTS == usize::from(team);
        let building = building.filter(|building| is_ours && building.id == id);
        let building = building.ok_or(Refusal::NoSuchBuilding)?;
        Ok(Self { id: id.0 as u16, kind: known(building.kind)?, building })
    }

    fn offering(self, control: Control) -> Verdict<Self> {
        let phase = self.building.phase;
        require(control.suits(self.kind), Refusal::WrongKind)?;
        require(control.is_open_in(phase), Refusal::WrongPhase(phase))?;
        Ok(self)
    }

    /// The engine would make a site that no worker may serve, and so close the building for good.
    fn improvable(self, world: &World) -> Verdict<u16> {
        let model = BuildingType::site(self.kind, self.building.level);
        let site = model.and_then(|model| model.improved(self.building.hp));
        let site = site.ok_or(Refusal::TopLevel)?;
        let mut workers = world.units_of(UnitRole::Worker);
        require(workers.any(|worker| site.employs(worker.skills)), Refusal::Untrained)?;
        Ok(self.id)
    }
}

fn paint(team: u8, area: Area, brush: Brush, tiles: Vec<Pos>) -> Verdict<Command> {
    let layer = match area {
        Area::Forbidden => PaintLayer::Forbidden,
        Area::Guard => PaintLayer::Guard,
        Area::Clearing => PaintLayer::Clearing,
        _ => return Err(Refusal::NoSuchOrder),
    };
    let span = |axis: fn(&Pos) -> i32| {
        let (low, high) = (tiles.iter().map(axis).min()?, tiles.iter().map(axis).max()?);
        Some((low, high.abs_diff(low) + 1))
    };
    let ((x, width), (y, height)) =
        span(|pos| pos.x).zip(span(|pos| pos.y)).ok_or(Refusal::NoTiles)?;
    let bounds = Rect::new(Pos::new(x, y), width, height);
    Ok(Command::Paint { team, layer, add: brush == Brush::Add, bounds, tiles })
}

fn require(holds: bool, refusal: Refusal) -> Verdict<()> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn at_most(limit: u8, value: u8, name: &'static str) -> Verdict<u8> {
    require(value <= limit, Refusal::TooLarge(name, limit)).map(|()| value)
}

/// One unit too many aborts the game.
fn staffing(staff: u8) -> Verdict<u8> {
    at_most(Control::MAX_STAFF, staff, "staff")
}

fn reach(kind: Kind, radius: u8) -> Verdict<u8> {
    require(kind.is_flag(), Refusal::WrongKind)?;
    at_most(kind.max_radius(), radius, "radius")
}

fn known(kind: BuildingKindId) -> Verdict<Kind> {
    Kind::from_id(kind).ok_or(Refusal::NoSuchKind)
}
