//! Small maps with known answers.

mod common;

use common::Map;
use roadnet::{
    Error, Event, Grid, Method, Network, Objective, Plan, Planner, Pos, Survey, Tile, Topology,
    Wrap,
};

fn planners() -> [Planner; 3] {
    [Method::Best, Method::Greedy, Method::Spanning].map(|method| Planner::new().method(method))
}

fn flat(picture: &str) -> Map {
    Map::parse(picture, Topology::Square4, Wrap::None)
}

fn sorted(plan: &Plan) -> Vec<(i32, i32)> {
    let mut tiles: Vec<_> = plan.new_tiles().iter().map(|pos| (pos.x, pos.y)).collect();
    tiles.sort_unstable();
    tiles
}

const HORSESHOE: &str = "
    C.....C
    =.....=
    =.....=
    =.....=
    =.....=
    =.....=
    =======";

#[test]
fn roads_cross_the_seam() {
    let survey = Map::parse(".C......C.", Topology::Square4, Wrap::X).survey();
    for planner in planners() {
        assert_eq!(sorted(&planner.plan(&survey).unwrap()), [(0, 0), (9, 0)]);
    }
}

#[test]
fn old_roads_are_reused_and_a_finished_network_needs_nothing() {
    for planner in planners() {
        let mut map = flat(".=====.\nC.....C\n.......");
        let plan = planner.plan(&map.survey()).unwrap();
        assert_eq!(plan.new_tiles().len(), 2);
        assert!(plan.contains(Pos::new(3, 0)) && plan.bonus(Pos::new(3, 0)) == 0);
        for &pos in plan.new_tiles() {
            map.set(pos, '=');
        }
        assert_eq!(planner.plan(&map.survey()).unwrap().new_tiles(), []);
    }
}

#[test]
fn each_objective_takes_its_own_route() {
    let survey = flat(
        "
        .......
        C^^^^^C
        =~~~~~=
        ===^===",
    )
    .survey();
    let plan = |objective| Planner::new().objective(objective).plan(&survey).unwrap();
    assert_eq!(sorted(&plan(Objective::Tiles)), [(3, 3)]);
    assert_eq!(plan(Objective::Length).build_time(), 30);
    let survey = survey.avoid(&[Pos::new(3, 3)]);
    let plan = |objective| Planner::new().objective(objective).plan(&survey).unwrap().build_time();
    assert_eq!((plan(Objective::Tiles), plan(Objective::Time)), (30, 14));
}

#[test]
fn rail_follows_road() {
    let map = Map::parse(".===.\nC...C\n.....", Topology::Square8, Wrap::None);
    let survey = Survey::new(map.0.grid(), &map.cities(), |pos| map.tile(pos).for_rail(3)).unwrap();
    for planner in planners() {
        let plan = planner.plan(&survey).unwrap();
        assert_eq!((sorted(&plan), plan.build_time()), (vec![(1, 0), (2, 0), (3, 0)], 9));
    }
}

#[test]
fn many_workers_share_one_plan() {
    let grid = Grid::new(100, 50, Topology::Hex, Wrap::None).unwrap();
    let cities: Vec<_> = (0..40).map(|n| Pos::new(5 + n % 8 * 12, 5 + n / 8 * 9)).collect();
    let moat = |pos| if grid.distance(pos, cities[0]) == 1 { Tile::Blocked } else { Tile::Open(2) };
    let (mut network, mut surveys, mut wanted) = (Network::new(Planner::new().effort(2000)), 0, 0);
    for x in 0..190 {
        let survey = || {
            surveys += 1;
            Survey::new(grid, &cities, moat)
        };
        network.update(1, survey).unwrap();
        wanted += u32::from(network.bonus(Pos::new(x % 100, 9 + x / 100)) > 0);
    }
    assert_eq!((surveys, network.plan().unwrap().networks()), (1, 2));
    assert!(wanted > 0);
}

#[test]
fn plans_are_steady_whichever_tile_is_built() {
    for (planner, stride) in
        planners().into_iter().flat_map(|planner| [0, 3, 7].map(|n| (planner, n)))
    {
        let mut map = flat(&"........\n".repeat(8));
        map.set(Pos::new(0, 0), 'C');
        map.set(Pos::new(7, 7), 'C');
        let mut plan = planner.plan(&map.survey()).unwrap();
        for left in (1..=13).rev() {
            assert_eq!(plan.new_tiles().len(), left);
            let built = plan.new_tiles()[stride % left];
            map.set(built, '=');
            let mut expected = sorted(&plan);
            expected.retain(|&tile| Pos::from(tile) != built);
            plan = planner.replan(&map.survey(), plan.new_tiles()).unwrap();
            assert_eq!(sorted(&plan), expected);
        }
    }
}

#[test]
fn a_strictly_better_route_replaces_the_old_plan() {
    let previous = [(0, 1), (1, 1), (2, 1)].map(Pos::from);
    for planner in planners() {
        assert_eq!(
            sorted(&planner.replan(&flat("C.C\n...").survey(), &previous).unwrap()),
            [(1, 0)]
        );
    }
}

#[test]
fn each_island_gets_a_network() {
    for planner in planners() {
        let plan = planner.plan(&flat("C...C~C...C").survey()).unwrap();
        assert_eq!((plan.networks(), plan.new_tiles().len()), (2, 6));
        assert_eq!(plan.city_networks(), [0, 0, 1, 1]);
    }
}

#[test]
fn shortcuts_bound_the_detour() {
    let survey = flat(HORSESHOE).survey();
    assert_eq!(survey.trips(&[]).longest, 18);
    for planner in planners() {
        assert_eq!(planner.max_detour(300).plan(&survey).unwrap().new_tiles(), []);
        let plan = planner.max_detour(200).plan(&survey).unwrap();
        assert_eq!(sorted(&plan), [(1, 0), (2, 0), (3, 0), (4, 0), (5, 0)]);
        assert_eq!(survey.trips(plan.new_tiles()).longest, 6);
    }
}

#[test]
fn marked_tiles_are_joined() {
    let survey = flat(HORSESHOE).survey().must_join(&[Pos::new(3, 5)]).unwrap();
    for planner in planners() {
        assert_eq!(sorted(&planner.plan(&survey).unwrap()), [(3, 5)]);
    }
    assert_eq!(survey.lower_bound(Objective::Time), 2);
}

#[test]
fn roads_go_round_a_rock() {
    for planner in planners() {
        let plan = planner.plan(&flat(".....\nC.~.C\n.....").survey()).unwrap();
        assert_eq!((plan.new_tiles().len(), plan.contains(Pos::new(2, 1))), (5, false));
    }
}

#[test]
fn harbours_are_joined_by_sea() {
    let harbours = [Pos::new(0, 1), Pos::new(8, 1)];
    let survey = flat("~~~~~~~~~\nC....C..C").survey().link(&harbours).unwrap();
    for planner in planners() {
        let plan = planner.plan(&survey).unwrap();
        assert_eq!((sorted(&plan), plan.networks()), (vec![(6, 1), (7, 1)], 1));
        assert_eq!(survey.trips(plan.new_tiles()).longest, 4);
    }
    assert_eq!(survey.lower_bound(Objective::Tiles), 2);
}

#[test]
fn a_ferry_gets_roads_to_its_landings_only_if_it_is_of_use() {
    let landings = [Pos::new(2, 0), Pos::new(5, 0)];
    for planner in planners() {
        let plan = |picture| planner.plan(&flat(picture).survey().link(&landings).unwrap());
        assert_eq!(sorted(&plan("C..~~.C").unwrap()), [(1, 0), (2, 0), (5, 0)]);
        assert_eq!(sorted(&plan("CC.~~..").unwrap()), []);
        assert_eq!(plan("C.~~~.C").unwrap().networks(), 2);
    }
}

#[test]
fn promised_tiles_are_used_and_left_to_others() {
    let promised = [1, 2, 3, 4, 5].map(|x| Pos::new(x, 0));
    for planner in planners() {
        let plan = |picture| planner.plan(&flat(picture).survey().promised(&promised)).unwrap();
        let open = plan(".......\nC.....C");
        assert_eq!(open.new_tiles().len(), 2);
        assert!(open.contains(promised[2]) && open.bonus(promised[2]) == 0);
        assert_eq!(plan("...~...\nC..~..C").networks(), 2);
    }
}

#[test]
fn a_bare_city_needs_a_road_of_its_own() {
    let map = flat("C.^.~.C\n~~~~~~~");
    let cities = [0, 2, 4, 6].map(|x| Pos::new(x, 0));
    let survey = Survey::with_bare_cities(map.0.grid(), &cities, |pos| map.tile(pos)).unwrap();
    for planner in planners().into_iter().flat_map(|planner| [planner, planner.max_detour(100)]) {
        let plan = planner.plan(&survey).unwrap();
        assert_eq!(sorted(&plan), [(1, 0), (2, 0)]);
        assert_eq!(plan.city_networks(), [0, 0, 1, 2]);
        assert_eq!(survey.trips(plan.new_tiles()).pairs, 1);
    }
    let objectives = [Objective::Tiles, Objective::Time, Objective::Length];
    assert_eq!(objectives.map(|objective| survey.lower_bound(objective)), [2, 8, 1]);
}

#[test]
fn a_new_network_takes_over_the_work_under_way() {
    for corner in [Pos::new(1, 0), Pos::new(0, 1)] {
        let mut network = Network::new(Planner::new());
        network.update(0, || Ok(flat("C.\n.C").survey().under_way(&[corner]))).unwrap();
        assert_eq!(network.plan().unwrap().new_tiles(), [corner]);
    }
}

#[test]
fn links_that_join_most_cities_come_first() {
    // The pair on the left is closest, but the next gap joins three cities to two.
    let plan = Planner::new().plan(&flat("C.C......CCC..CC").survey()).unwrap();
    assert_eq!(plan.links().map(<[Pos]>::len).collect::<Vec<_>>(), [2, 1, 6]);
    assert_eq!([12, 1, 5].map(|x| plan.bonus(Pos::new(x, 0))), [100, 75, 50]);
}

#[test]
fn events_decide_when_to_replan() {
    let map = flat("C...C\n.....");
    let mut network = Network::new(Planner::new()).replan_every(3);
    let mut replans = |event: Option<Event>, turn| {
        if let Some(event) = event {
            network.notify(event);
        }
        network.update(turn, || Ok(map.survey())).unwrap()
    };
    assert!(replans(None, 0));
    assert!(!replans(Some(Event::RoadBuilt(Pos::new(1, 0))), 10));
    assert!(replans(Some(Event::RoadBuilt(Pos::new(1, 1))), 10));
    assert!(replans(Some(Event::CityFounded), 10));
    assert!(!replans(Some(Event::CityChangedHands), 12));
    assert!(replans(None, 13));
    assert!(replans(Some(Event::RoadPillaged), 16));

    network.set_enabled(false);
    assert!(!network.is_enabled());
    network.notify(Event::CityFounded);
    assert_eq!(network.update(17, || Ok(map.survey())), Ok(false));
    assert_eq!(network.bonus(Pos::new(2, 0)), 0);
    network.set_enabled(true);
    assert_eq!(network.update(17, || Ok(map.survey())), Ok(true));
    assert_eq!(network.bonus(Pos::new(2, 0)), 100);
}

#[test]
#[cfg(feature = "serde")]
fn a_stored_network_goes_on_as_it_would_have() {
    // As the first release stored one: the planner, the interval, on, stale, the turn, and no plan.
    let mut network: Network = postcard::from_bytes(&[0, 0, 0, 100, 3, 1, 1, 7, 0]).unwrap();
    assert_eq!([9, 10].map(|turn| network.is_due(turn)), [false, true]);
    network.update(10, || Ok(flat("C...C").survey())).unwrap();
    network.notify(Event::RoadPillaged);
    let stored = postcard::to_allocvec(&network).unwrap();
    assert_eq!(postcard::from_bytes::<Network>(&stored).unwrap(), network);
}

#[test]
fn bad_requests_are_refused() {
    let grid = |side| Grid::new(side, side, Topology::Square4, Wrap::None).unwrap();
    let survey = |side, cities: &[Pos]| Survey::new(grid(side), cities, |_| Tile::Open(1));
    let far = Pos::new(4, 0);
    assert_eq!(survey(4, &[far]).unwrap_err(), Error::OffMap(far));
    assert_eq!(survey(2049, &[]).unwrap_err(), Error::TooManyTiles(2049 * 2049));
    assert_eq!(survey(5, &vec![far; 65_537]).unwrap_err(), Error::TooManyCities(65_537));
    let link = |ends: &[Pos]| survey(4, &[]).unwrap().link(ends).unwrap_err();
    assert_eq!(link(&[far]), Error::OffMap(far));
    assert_eq!(link(&[far; 1449]), Error::TooManyLinks(1449 * 724));
    let crowd = survey(5, &vec![far; 2049]).unwrap();
    assert_eq!(Planner::new().max_detour(150).plan(&crowd), Err(Error::TooManyForShortcuts(2049)));
    assert_eq!(Planner::new().max_detour(99).plan(&crowd), Err(Error::Detour(99)));
    assert_eq!(Planner::new().plan(&crowd).unwrap().networks(), 1);
}

#[test]
fn very_quick_and_very_slow_tiles_mix() {
    let grid = Grid::new(3000, 1, Topology::Square4, Wrap::None).unwrap();
    let turns = |pos: Pos| Tile::Open([0, 1, u16::MAX][pos.x as usize % 3]);
    let survey = Survey::new(grid, &[Pos::new(0, 0), Pos::new(2997, 0)], turns).unwrap();
    for planner in planners() {
        assert_eq!(
            planner.objective(Objective::Time).plan(&survey).unwrap().build_time(),
            999 * 65_536
        );
    }
}
