//! One player's road plan, kept from turn to turn.

use std::collections::BTreeMap;

use envelope::Format;
use roadnet::{Event, Grid, Network, Pos, Survey};

use crate::raw::{self, POINTER, records};
use crate::roads::{
    Lists, MargraveRoadSummary, MargraveRoadWorth, budget, planner, survey, with_worths,
};
use crate::save::Save;
use crate::shape::{MargraveGrid, MargravePos, check_area, on_map, positions};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// One player's road network: a plan that all workers share, remade only when events outdate it.
#[derive(Debug)]
pub struct MargraveRoadNetwork {
    grid: Grid,
    network: Network,
    lists: Lists,
    save: Vec<u8>,
}

impl MargraveRoadNetwork {
    fn handle(grid: Grid, network: Network) -> *mut Self {
        raw::into_handle(Self { grid, lists: lists_of(&network), network, save: Vec::new() })
    }
}

fn lists_of(network: &Network) -> Lists {
    network.plan().map(Lists::of).unwrap_or_default()
}

const SAVE: Save = Save { name: "road network", format: Format::new(b"margrave roads\n", 1) };

/// How a network is planned, and how often.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadPolicy {
    /// As in `MargraveRoadInputs`.
    pub max_detour: u32,
    /// An outdated plan serves until it is this many turns old. 0 means 1.
    pub replan_every: u32,
    /// A `MargraveMethod`.
    pub method: u8,
    /// A `MargraveObjective`.
    pub objective: u8,
    /// A `MargraveBudgetUnit`.
    pub budget_unit: u8,
    /// Zero.
    pub spare: [u8; 1],
    /// For the whole game: what is built of a plan is spent.
    pub budget: u32,
    /// As in `MargraveRoadInputs`.
    pub bend_price: u32,
}

/// A harbour, an airport or a ferry's landing. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadLinkEnd {
    /// Its tile, which needs a road unless it is a city.
    pub pos: MargravePos,
    /// Any number. All ends with the same one are joined to each other without a road.
    pub link: u32,
}

/// A map and the places to join, as they are in one turn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadSurvey {
    /// For each tile: the turns that a road takes, `MARGRAVE_ROAD_BUILT` or `MARGRAVE_ROAD_BLOCKED`.
    pub build_times: *const u16,
    /// The length of `build_times`: at most 2,048 squared.
    pub tile_count: usize,
    /// The cities, whose tiles count as built.
    pub cities: *const MargravePos,
    /// How many cities: with the marks, at most 65,536.
    pub city_count: usize,
    /// Further tiles to join, such as mines, which need their own road.
    pub marks: *const MargravePos,
    /// How many marks.
    pub mark_count: usize,
    /// Tiles that workers have begun on, kept unless another route is strictly better.
    pub under_way: *const MargravePos,
    /// How many tiles are under way.
    pub under_way_count: usize,
    /// Roads that others have promised to build. They are used for free, and are not among the new tiles.
    pub promised: *const MargravePos,
    /// How many promised tiles.
    pub promised_count: usize,
    /// The ends of links that are not tiles.
    pub link_ends: *const MargraveRoadLinkEnd,
    /// How many ends.
    pub link_end_count: usize,
    /// As in `MargraveRoadInputs`.
    pub worths: *const MargraveRoadWorth,
    /// How many worths.
    pub worth_count: usize,
}

records!(MargraveRoadPolicy: spare = 12, MargraveRoadSurvey = 12 * POINTER);

/// Something that happened in the game and may outdate a plan.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveRoadEvent {
    /// A road was finished. On the network this only ends the tile's bonus.
    RoadBuilt = 0,
    /// A road was destroyed.
    RoadPillaged = 1,
    /// The player founded a city. The next update replans, so that its road can start at once.
    CityFounded = 2,
    /// The player gained or lost a city.
    CityChangedHands = 3,
    /// Terrain, borders, technology, links or promises changed.
    MapChanged = 4,
}

fn event(code: u8, pos: Pos) -> Result<Event> {
    use MargraveRoadEvent::{CityChangedHands, CityFounded, MapChanged, RoadBuilt, RoadPillaged};
    Ok(match code {
        code if code == RoadBuilt as u8 => Event::RoadBuilt(pos),
        code if code == RoadPillaged as u8 => Event::RoadPillaged,
        code if code == CityFounded as u8 => Event::CityFounded,
        code if code == CityChangedHands as u8 => Event::CityChangedHands,
        code if code == MapChanged as u8 => Event::MapChanged,
        _ => return Err(crate::code::unknown("road event", code)),
    })
}

impl MargraveRoadSurvey {
    unsafe fn decode(&self, grid: Grid) -> Result<Survey> {
        check_area(grid, self.tile_count, "tile_count")?;
        let times = unsafe { raw::slice(self.build_times, grid.area(), "build_times") }?;
        let list = |items, count, name| unsafe { positions(grid, items, count, name) };
        let mut survey = survey(grid, times, &list(self.cities, self.city_count, "cities")?)?
            .must_join(&list(self.marks, self.mark_count, "marks")?)?
            .under_way(&list(self.under_way, self.under_way_count, "under_way")?)
            .promised(&list(self.promised, self.promised_count, "promised")?);
        let mut links = BTreeMap::<u32, Vec<Pos>>::new();
        for end in unsafe { raw::slice(self.link_ends, self.link_end_count, "link_ends") }? {
            links.entry(end.link).or_default().push(on_map(grid, end.pos)?);
        }
        for ends in links.values() {
            survey = survey.link(ends)?;
        }
        unsafe { with_worths(survey, self.worths, self.worth_count) }
    }
}

/// Makes a network that is switched on and has no plan yet. A null `policy` is all zeroes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_new(
    grid: MargraveGrid,
    policy: *const MargraveRoadPolicy,
    policy_size: usize,
    network: *mut *mut MargraveRoadNetwork,
) -> MargraveStatus {
    boundary(|| {
        let policy = unsafe { raw::optional_record(policy, policy_size, "policy") }?;
        let policy @ MargraveRoadPolicy { max_detour, replan_every, method, objective, .. } =
            policy.unwrap_or_default();
        let (out, grid) = (unsafe { raw::out(network, "network") }?, grid.decode()?);
        let planner = planner(method, objective, max_detour)?.bend_price(policy.bend_price);
        let mut network = Network::new(planner).replan_every(replan_every.max(1));
        network.set_budget(budget(policy.budget, policy.budget_unit)?);
        out.write(MargraveRoadNetwork::handle(grid, network));
        Ok(())
    })
}

/// Takes note of a `MargraveRoadEvent`. `pos` is read only for a road that was built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_notify(
    network: *mut MargraveRoadNetwork,
    event: u8,
    pos: MargravePos,
) -> MargraveStatus {
    boundary(|| {
        let network = &mut unsafe { raw::unique(network, "network") }?.network;
        network.notify(self::event(event, pos.into())?);
        Ok(())
    })
}

/// Gives 1 if an update in `turn` would replan, and else 0. Only then need a survey be made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_is_due(
    network: *const MargraveRoadNetwork,
    turn: u32,
    is_due: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let network = &unsafe { raw::shared(network, "network") }?.network;
        unsafe { raw::out(is_due, "is_due") }?.write(network.is_due(turn).into());
        Ok(())
    })
}

/// Replans if that is due in `turn`. Only then is `survey` read. After a failure the old plan stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_update(
    network: *mut MargraveRoadNetwork,
    turn: u32,
    survey: *const MargraveRoadSurvey,
    survey_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRoadNetwork { grid, network, lists, .. } =
            unsafe { raw::unique(network, "network") }?;
        if network.is_due(turn) {
            let survey = unsafe { raw::record(survey, survey_size, "survey")?.decode(*grid) }?;
            network.update(turn, || Ok(survey))?;
            *lists = lists_of(network);
        }
        Ok(())
    })
}

/// Gives the latest plan as it was made. Its arrays last until the next update. It is an error if
/// there is no plan yet, or the network is switched off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_summary(
    network: *const MargraveRoadNetwork,
    summary: *mut MargraveRoadSummary,
    summary_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRoadNetwork { network, lists, .. } =
            unsafe { raw::shared(network, "network") }?;
        let answer = unsafe { raw::record_out(summary, summary_size, "summary") }?;
        let plan = network.plan().ok_or_else(|| invalid("the network has no plan, or is off"))?;
        answer(lists.summarise(plan));
        Ok(())
    })
}

/// As `margrave_roads_bonus`, but 0 for a tile that has since been built, and without a plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_bonus(
    network: *const MargraveRoadNetwork,
    pos: MargravePos,
    bonus: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let network = &unsafe { raw::shared(network, "network") }?.network;
        unsafe { raw::out(bonus, "bonus") }?.write(network.bonus(pos.into()));
        Ok(())
    })
}

/// Switches planning off (0) or on, for players who lay their own roads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_set_enabled(
    network: *mut MargraveRoadNetwork,
    enabled: u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRoadNetwork { network, lists, .. } =
            unsafe { raw::unique(network, "network") }?;
        network.set_enabled(enabled != 0);
        // A network that was restored while off has not listed its plan yet.
        if lists.is_empty() {
            *lists = lists_of(network);
        }
        Ok(())
    })
}

/// Replaces what was left of the budget at the last plan. `unit` is a `MargraveBudgetUnit`. The next
/// update replans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_set_budget(
    network: *mut MargraveRoadNetwork,
    amount: u32,
    unit: u8,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(network, "network") }?.network.set_budget(budget(amount, unit)?);
        Ok(())
    })
}

/// Gives bytes that hold the network with its policy, its plan and the events that it has noted. They
/// last until the network's next save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_save(
    network: *mut MargraveRoadNetwork,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRoadNetwork { grid, network, save, .. } =
            unsafe { raw::unique(network, "network") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        *save = SAVE.seal(&(grid, network))?;
        answer(save);
        Ok(())
    })
}

/// Makes a network that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_restore(
    bytes: *const u8,
    count: usize,
    network: *mut *mut MargraveRoadNetwork,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(network, "network") }?;
        let (grid, network) = SAVE.open(unsafe { raw::slice(bytes, count, "bytes") }?)?;
        out.write(MargraveRoadNetwork::handle(grid, network));
        Ok(())
    })
}

/// Frees a network, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_road_network_free(network: *mut MargraveRoadNetwork) {
    unsafe { raw::free(network) }
}
