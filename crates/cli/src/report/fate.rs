//! What becomes of an order, as the game itself shows it.

use std::fmt;

use arena::Arena;
use arena::orders::{Brush, Order};
use arena::world::{
    Area, Building, BuildingId, BuildingKindId, BuildingRole, Phase, Pos, Rect, Terrain, World,
};

use super::words::{digits, kind_name, plain};

/// How often the ground of a site that has not appeared is looked at.
const SURVEY_TICKS: u32 = 128;

const DROPPED: &str =
    "the game had dropped the order, as it does for a while after an empty site is destroyed";

/// An order's story so far.
#[derive(Debug)]
pub(super) struct Fate {
    words: String,
    failed: bool,
    /// What is still to be seen.
    next: Option<Awaited>,
}

#[derive(Clone, Copy, Debug)]
enum Awaited {
    /// A site, whose ground is next looked at in this tick.
    Site(BuildingKindId, Pos, u32),
    /// The end of the works on this building, as it was last seen.
    Works(Building),
    /// That what is being pulled down is gone.
    End(BuildingId),
}

/// The building or flag that `order` is addressed to.
pub(super) fn addressee(order: &Order) -> Option<BuildingId> {
    match *order {
        Order::Improve { id, .. }
        | Order::CancelWorks { id }
        | Order::Remove { id }
        | Order::SetStaff { id, .. }
        | Order::SetPrecedence { id, .. }
        | Order::SetRatios { id, .. }
        | Order::SetRadius { id, .. }
        | Order::SetMinLevel { id, .. }
        | Order::MoveFlag { id, .. }
        | Order::Train { id, .. } => Some(id),
        _ => None,
    }
}

impl Fate {
    fn going(words: &str, next: Awaited) -> Self {
        Self { words: words.into(), failed: false, next: Some(next) }
    }

    fn done() -> Self {
        Self { words: "done".into(), failed: false, next: None }
    }

    fn failed(words: impl Into<String>) -> Self {
        Self { words: words.into(), failed: true, next: None }
    }

    /// How `order` stands in the step after it was given. `world` is what its team knew, and
    /// `own` are the team's buildings now.
    pub(super) fn of(order: &Order, world: &World, own: &[Building], arena: &Arena) -> Self {
        let now = addressee(order).and_then(|id| own.iter().find(|building| building.id == id));
        match (order, now) {
            (&Order::Build { kind, pos, .. }, _) => {
                Self::going("no site appeared", Awaited::Site(kind, pos, arena.tick()))
            }
            (&Order::RaiseFlag { kind, pos, .. }, _) => {
                Self::met(own.iter().any(|it| (it.kind, it.pos) == (kind, pos)))
            }
            (&Order::Paint { area, brush, ref tiles }, _) => {
                let map = arena.tiles(world.team);
                let is_painted = |&pos: &Pos| map.get(pos).map(|tile| tile.areas.contains(area));
                Self::met(tiles.iter().all(|pos| is_painted(pos) == Some(brush == Brush::Add)))
            }
            (&Order::Show { role: BuildingRole::Feeds, team }, _) => {
                Self::met(arena.shows_food(world.team, team))
            }
            (&Order::Hide { role: BuildingRole::Feeds, team }, _) => {
                Self::met(!arena.shows_food(world.team, team))
            }
            (Order::Remove { .. }, None) => Self::done(),
            (_, None) => Self::failed("it was gone by then"),
            (Order::Remove { .. }, Some(it)) if it.phase == Phase::Demolition => {
                Self::going("begun", Awaited::End(it.id))
            }
            (Order::Improve { .. }, Some(it)) if it.phase != Phase::Finished => {
                Self::going("begun", Awaited::Works(*it))
            }
            (order, Some(it)) => Self::met(is_met(order, it)),
        }
    }

    fn met(is_met: bool) -> Self {
        if is_met { Self::done() } else { Self::failed("the game did not do as ordered") }
    }

    /// Whether the order has come to nothing, so far.
    pub(super) fn has_failed(&self) -> bool {
        self.failed || matches!(self.next, Some(Awaited::Site(..)))
    }

    pub(super) fn is_open(&self) -> bool {
        self.next.is_some()
    }

    /// Takes note of a later order, given in `tick`. Hit points cannot tell a repair that was called
    /// off from one that was finished under fire.
    pub(super) fn heed(&mut self, order: &Order, tick: u32) {
        if let (Order::CancelWorks { id }, Some(Awaited::Works(works))) = (order, self.next)
            && works.id == *id
        {
            self.end("called off", tick);
        }
    }

    fn end(&mut self, event: &str, tick: u32) {
        self.words = format!("{}; {event} by tick {}", self.words, digits(tick));
        self.next = None;
    }

    /// Goes on with the story. `own` are the buildings that `world`'s team has now.
    pub(super) fn follow(&mut self, world: &World, own: &[Building], arena: &Arena) {
        let (tick, find) = (arena.tick(), |id| own.iter().find(|building| building.id == id));
        let event = match self.next {
            None => return,
            Some(Awaited::Site(kind, pos, due)) => {
                if let Some(site) = own.iter().find(|it| is_new_site(it, kind, pos)) {
                    let words = format!("a site by tick {}", digits(tick));
                    *self = Self::going(&words, Awaited::Works(*site));
                } else if tick >= due {
                    self.next = Some(Awaited::Site(kind, pos, tick + SURVEY_TICKS));
                    let site = world.catalogue.footprint(kind, 0, pos);
                    if let Some(why) = hindrance(site, world, arena) {
                        let tick = digits(tick);
                        *self = Self::failed(format!("no site appeared: by tick {tick}, {why}"));
                    }
                }
                return;
            }
            Some(Awaited::Works(before)) => {
                match find(before.id).filter(|it| it.kind == before.kind) {
                    None => "destroyed or removed",
                    Some(it) if it.phase == Phase::Demolition => "given up",
                    Some(it) if it.phase == Phase::Finished => outcome(&before, it, world),
                    Some(it) => return self.next = Some(Awaited::Works(*it)),
                }
            }
            Some(Awaited::End(id)) if find(id).is_some_and(|it| it.phase == Phase::Demolition) => {
                return;
            }
            Some(Awaited::End(_)) => "gone",
        };
        self.end(event, tick);
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = match self.next {
            None => "",
            Some(Awaited::Site(..)) => ": only units or fog are in the way when the record ends",
            Some(_) => "; not finished when the record ends",
        };
        write!(f, "{}{rest}", self.words)
    }
}

/// What has come of the works on `before`, which nobody called off and which are `now` over.
fn outcome(before: &Building, now: &Building, world: &World) -> &'static str {
    let is_damaged = |it: &Building| {
        world.catalogue.level(it.kind, it.level).is_some_and(|full| it.hp < full.hp)
    };
    if before.phase == Phase::Emptying && now.level == before.level && !is_damaged(before) {
        "dropped by the game for want of room"
    } else if is_damaged(now) {
        "finished, short of full hit points,"
    } else {
        "finished"
    }
}

fn is_new_site(building: &Building, kind: BuildingKindId, pos: Pos) -> bool {
    (building.kind, building.pos, building.phase) == (kind, pos, Phase::Construction)
}

fn is_met(order: &Order, building: &Building) -> bool {
    match *order {
        Order::CancelWorks { .. } => building.phase == Phase::Finished,
        Order::SetStaff { staff, .. } => building.staff_wanted == staff,
        Order::SetPrecedence { precedence, .. } => building.precedence == precedence,
        Order::SetRatios { ratios, .. } => building.ratios == ratios,
        Order::SetRadius { radius, .. } => building.radius == radius,
        Order::SetMinLevel { level, .. } => building.min_level == level,
        Order::MoveFlag { pos, .. } => building.pos == pos,
        Order::Train { .. } => building.trainee().is_some(),
        _ => false,
    }
}

/// Why nothing will be built on `site`; `None` while the game waits for units to leave it or for
/// fog to lift, and has it fenced off.
fn hindrance(site: Rect, World { catalogue, team, .. }: &World, arena: &Arena) -> Option<String> {
    let (grid, map) = (arena.grid(), arena.tiles(*team));
    let buildings: Vec<_> = arena.teams().flat_map(|team| arena.buildings(team)).collect();
    let obstacle = site.tiles(grid).find_map(|pos| {
        let tile = map.get(pos)?;
        let resource = tile.resource.and_then(|id| catalogue.resources.get(usize::from(id.0)));
        let covers =
            |it: &&Building| catalogue.footprint(it.kind, it.level, it.pos).contains(grid, pos);
        let thing = (resource.map(|kind| plain(&kind.name)))
            .or_else(|| {
                buildings
                    .iter()
                    .find(covers)
                    .map(|it| format!("the {}", kind_name(catalogue, it.kind)))
            })
            .or_else(|| (tile.terrain != Terrain::Buildable).then(|| "no grass".into()))?;
        Some(format!("{pos} had {thing} on it"))
    });
    let is_fenced = |pos| map.get(pos).is_some_and(|tile| tile.areas.contains(Area::Forbidden));
    obstacle.or_else(|| (!site.tiles(grid).any(is_fenced)).then(|| DROPPED.into()))
}

#[cfg(test)]
mod tests {
    use arena::Arena;
    use arena::orders::Order;
    use arena::world::{Building, BuildingId, BuildingRole, Phase, TeamId};

    use super::Fate;

    #[test]
    fn a_repair_is_called_off_only_by_an_order() {
        let (team, map) = (TeamId(0), arena::generate(1, 64, 2).unwrap());
        let arena = Arena::new(&map, 2, 1).unwrap();
        let (world, swarm) = (arena.world(team).unwrap(), arena.buildings(team).next().unwrap());
        let state = |phase, hp| -> [Building; 1] {
            let mut swarm = swarm;
            (swarm.phase, swarm.hp) = (phase, hp);
            [swarm]
        };
        let fate_at = |hp, later: Order| {
            let repair = Order::Improve { id: swarm.id, staff: 1, staff_after: 1 };
            let mut fate = Fate::of(&repair, world, &state(Phase::Repair, 400), &arena);
            fate.heed(&later, 0);
            fate.follow(world, &state(Phase::Finished, hp), &arena);
            fate.to_string()
        };
        let cancel = |id| Order::CancelWorks { id };
        let under_fire = "begun; finished, short of full hit points, by tick 0";
        assert_eq!(fate_at(300, cancel(BuildingId(999))), under_fire);
        assert_eq!(fate_at(swarm.hp, cancel(BuildingId(999))), "begun; finished by tick 0");
        assert_eq!(fate_at(500, cancel(swarm.id)), "begun; called off by tick 0");
    }

    #[test]
    fn an_order_that_comes_to_nothing_says_why() {
        let (team, map) = (TeamId(0), arena::generate(1, 64, 2).unwrap());
        let mut arena = Arena::new(&map, 2, 1).unwrap();
        let (world, swarm) =
            (arena.world(team).unwrap().clone(), arena.buildings(team).next().unwrap());
        let mut fate_of = |order: Order| {
            arena.order(team, &order);
            let own: Vec<_> = arena.buildings(team).collect();
            let mut fate = Fate::of(&order, &world, &own, &arena);
            fate.follow(&world, &own, &arena);
            (fate.has_failed(), fate.to_string())
        };
        let (id, kind, pos) = (swarm.id, swarm.kind, swarm.pos);
        let on_the_swarm = format!("no site appeared: by tick 0, {pos} had the swarm on it");
        assert_eq!(
            fate_of(Order::Build { kind, pos, staff: 1, staff_after: 1 }),
            (true, on_the_swarm)
        );
        let flag = world.catalogue.building_named("war_flag").unwrap();
        let dropped = fate_of(Order::Build { kind: flag, pos, staff: 1, staff_after: 1 });
        assert!(dropped.0 && dropped.1.contains("dropped the order"), "{dropped:?}");
        assert_eq!(fate_of(Order::SetStaff { id, staff: 3 }), (false, "done".into()));
        assert_eq!(
            fate_of(Order::Show { role: BuildingRole::Feeds, team: TeamId(1) }),
            (false, "done".into())
        );
        assert_eq!(
            fate_of(Order::Hide { role: BuildingRole::Feeds, team: TeamId(1) }),
            (false, "done".into())
        );
        assert!(fate_of(Order::Show { role: BuildingRole::Feeds, team }).0);
        assert!(fate_of(Order::SetStaff { id, staff: 200 }).0);
        assert!(fate_of(Order::SetStaff { id: BuildingId(999), staff: 3 }).0);
    }
}
