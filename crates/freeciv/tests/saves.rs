//! A small save, and variations on it.

use freeciv::roadnet::{Plan, Planner, Topology, Wrap};
use freeciv::{Error, Game, Obstacle, Pos, Ruleset, Save, Scope, Way};

const SAVE: &str = include_str!("data/small.sav");
const TERRAIN: &str = include_str!("data/terrain.ruleset");
const TECHS: &str = include_str!("data/techs.ruleset");

fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replace(from, to)
}

struct Outcome {
    plan: Plan,
    cut_off: Vec<(Vec<usize>, Obstacle)>,
    written: String,
}

fn plan_with(save: &str, terrain: &str, way: Way, scope: Scope) -> Outcome {
    let (save, ruleset) =
        (Save::parse(save.as_bytes()).unwrap(), Ruleset::parse(terrain, TECHS).unwrap());
    let game = Game::new(&save, &ruleset).unwrap();
    let works = game.works(&save.players()[0], way, scope).unwrap();
    let plan = Planner::new().replan(&works.survey().unwrap(), &works.under_way()).unwrap();
    let cut_off = works.cut_off(&plan).unwrap();
    Outcome {
        written: String::from_utf8(game.bytes_with_tasks(&[(works, plan.clone())])).unwrap(),
        plan,
        cut_off,
    }
}

fn plan(save: &str) -> Outcome {
    plan_with(save, TERRAIN, Way::Road, Scope::Today)
}

fn refusal(save: &str) -> String {
    Save::parse(save.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_save_is_read() {
    let save = Save::parse(SAVE.as_bytes()).unwrap();
    assert_eq!(
        (save.grid().width(), save.grid().topology(), save.ruleset()),
        (14, Topology::Square8, "small")
    );
    let [ada, bo] = save.players() else { panic!() };
    assert_eq!((ada.is_ai, bo.is_ai, ada.count_units("Workers")), (true, false, 1));
    assert_eq!((ada.cities[1].name.as_str(), bo.cities[0].pos), ("Öre \"<&>\"", Pos::new(9, 0)));
    assert_eq!([8, 9, 12].map(|x| save.owner(Pos::new(x, 1))), [Some(0), Some(1), None]);
}

#[test]
fn the_plan_holds_what_can_be_built_today_and_says_what_is_in_the_way() {
    let Outcome { plan, cut_off, .. } = plan(SAVE);
    // A worker is already busy at (3, 1), so (3, 0) is not chosen.
    assert_eq!(plan.new_tiles(), [Pos::new(2, 0), Pos::new(3, 1)]);
    assert_eq!(
        cut_off,
        [(vec![2], Obstacle::River), (vec![3], Obstacle::Border), (vec![4], Obstacle::Terrain)]
    );
}

#[test]
fn a_player_counts_on_the_roads_of_an_ally_and_of_nobody_else() {
    let row = [1, 2, 3].map(|x| Pos::new(x, 2));
    let figures = |save: &str| {
        let (save, ruleset) =
            (Save::parse(save.as_bytes()).unwrap(), Ruleset::parse(TERRAIN, TECHS).unwrap());
        let (game, [ada, bo]) = (Game::new(&save, &ruleset).unwrap(), save.players()) else {
            panic!()
        };
        let works = game.works(ada, Way::Road, Scope::Today).unwrap().counting_on(bo, &row);
        let plan = Planner::new().plan(&works.survey().unwrap()).unwrap();
        (plan.new_tiles().iter().filter(|pos| pos.x < 4).count(), works.left_to_allies(&plan).len())
    };
    assert_eq!([figures(SAVE), figures(&edit(SAVE, "Peace", "Alliance"))], [(2, 0), (0, 3)]);
}

#[test]
fn pairs_that_no_worker_can_reach_are_counted_apart() {
    let counts = |save: &str| {
        let (save, ruleset) =
            (Save::parse(save.as_bytes()).unwrap(), Ruleset::parse(TERRAIN, TECHS).unwrap());
        let game = Game::new(&save, &ruleset).unwrap();
        let pairs =
            game.works(&save.players()[0], Way::Road, Scope::Today).unwrap().pairs(|_| true);
        (pairs.joinable, pairs.out_of_reach)
    };
    // It crosses a river, but no border.
    let places = ["3,1,\"Workers", "7,0,\"Workers", "11,0,\"Workers", "3,1,\"Archers"];
    assert_eq!(
        places.map(|it| counts(&edit(SAVE, places[0], it))),
        [(1, 0), (1, 0), (1, 1), (1, 1)]
    );
}

#[test]
fn bridges_and_alliances_open_the_way() {
    let bridges = edit(SAVE, "0,\"100\"", "0,\"110\"");
    assert_eq!(plan(&bridges).plan.networks(), 3);
    assert_eq!(plan(&edit(&bridges, "Peace", "Alliance")).plan.networks(), 2);
    assert_eq!(plan_with(SAVE, TERRAIN, Way::Road, Scope::Anywhere).plan.networks(), 2);

    let in_bos_team = edit(SAVE, "team_no=0", "team_no=1");
    assert_eq!(plan(&in_bos_team).plan.networks(), 3);
    let unpooled =
        edit(&in_bos_team, "\"xsize\"", "\"team_pooled_research\",FALSE,FALSE\n\"xsize\"");
    assert_eq!(plan(&unpooled).plan.networks(), 4);
}

#[test]
fn rail_needs_its_technology_and_a_road_under_it() {
    let early = plan_with(SAVE, TERRAIN, Way::Rail, Scope::Today);
    assert_eq!(early.plan.new_tiles(), []);
    // The second city lies beyond a river as well, and the third beyond a border.
    let causes: Vec<_> = early.cut_off.iter().map(|network| network.1).collect();
    assert_eq!(
        causes,
        [Obstacle::Technology, Obstacle::Technology, Obstacle::Technology, Obstacle::Terrain]
    );
    let late = plan_with(&edit(SAVE, "0,\"100\"", "0,\"101\""), TERRAIN, Way::Rail, Scope::Today);
    assert_eq!(late.plan.build_time(), 3 + 5 + 5);
    let has = |row| late.written.contains(row);
    assert!(
        has("101,0,1,\"Road\",\"Railroad\"")
            && !has("101,0,1,\"Road\",\"Road\"")
            && has("101,0,2,\"Road\",\"Road\"")
    );
}

#[test]
fn roads_in_foreign_land_join_nothing() {
    let paved = edit(&edit(SAVE, "0,\"100\"", "0,\"110\""), "1=\"00000040000", "1=\"00000040111");
    assert_eq!(plan(&paved).cut_off[0], (vec![3], Obstacle::Border));
    assert_eq!(plan(&edit(&paved, "Peace", "Alliance")).cut_off, [(vec![4], Obstacle::Terrain)]);
}

#[test]
fn alliances_are_read_by_number_after_a_player_is_removed() {
    let bridges = edit(SAVE, "0,\"100\"", "0,\"110\"");
    let renumbered = edit(&edit(&bridges, "[player1]", "[player2]"), "0,1,0,0,-", "0,2,0,0,-");
    let table = "diplstate={\"current\"\n\"Never met\"\n\"Peace\"\n}\n";
    for start in ["", "diplstate={\"current\"\n\"Never met\"\n}\n"] {
        let networks = |row| {
            let states = format!("{start}diplstate{row}.current=\"Alliance\"\n");
            plan(&edit(&renumbered, table, &states)).plan.networks()
        };
        assert_eq!([networks(2), networks(3)], [2, 3]);
    }
}

#[test]
fn a_city_has_a_road_as_the_ruleset_says() {
    let with = |save: &str, flag| {
        plan_with(save, &edit(TERRAIN, "AutoOnCityCenter", flag), Way::Road, Scope::Today)
    };
    let on_river = edit(SAVE, "1=\"00000040", "1=\"00004040");
    let waiting = with(&on_river, "AutoOnCityCenter");
    assert_eq!(
        (waiting.plan.new_tiles(), &waiting.cut_off[0]),
        (&[][..], &(vec![1], Obstacle::River))
    );
    assert_eq!(with(&on_river, "AlwaysOnCityCenter").plan.new_tiles().len(), 2);
    assert_eq!(plan(&edit(&on_river, "0,\"100\"", "0,\"110\"")).plan.networks(), 3);

    let by_hand = with(SAVE, "");
    assert_eq!(by_hand.plan.new_tiles().len(), 4);
    assert!(by_hand.written.contains("101,1,4,\"Road\",\"Road\""));
}

#[test]
fn rail_that_no_city_may_have_is_led_up_to_them() {
    let barred = "\"CityTile\", \"Center\", \"Local\", FALSE\n\"Extra\", \"Road\"";
    let terrain = edit(
        &edit(TERRAIN, "\"Extra\", \"Road\"", barred),
        "flags = \"AutoOnCityCenter\"\nbuild",
        "build",
    );
    let rail = plan_with(&edit(SAVE, "0,\"100\"", "0,\"101\""), &terrain, Way::Rail, Scope::Today);
    assert_eq!(sorted_columns(&rail.plan), [1, 2, 3]);
}

fn sorted_columns(plan: &Plan) -> Vec<i32> {
    let mut columns: Vec<_> = plan.new_tiles().iter().map(|pos| pos.x).collect();
    columns.sort_unstable();
    columns
}

#[test]
fn a_plan_can_keep_to_the_players_own_map() {
    let explored = |text: &str| {
        let save = Save::parse(text.as_bytes()).unwrap();
        let ruleset = Ruleset::parse(TERRAIN, TECHS).unwrap();
        let game = Game::new(&save, &ruleset).unwrap();
        let works = game.works(&save.players()[0], Way::Road, Scope::Today)?.explored_only()?;
        let plan = Planner::new().plan(&works.survey().unwrap()).unwrap();
        Ok((plan.contains(Pos::new(2, 2)), works.cut_off(&plan).unwrap()[0].1))
    };
    let rows = |key: &str, rows: [&str; 3]| {
        [0, 1, 2].map(|y| format!("{key}000{y}=\"{}\"\n", rows[y])).concat()
    };
    let own = |last| {
        let map = rows("map_t", ["gguggggggggg g", "gguggggggggg g", last]);
        edit(SAVE, "ncities=5", &format!("{map}ncities=5"))
    };
    assert_eq!(explored(&own("gggggggggggg g")), Ok((true, Obstacle::River)));
    assert_eq!(explored(&own("gguggggggggg g")), Ok((false, Obstacle::Unexplored)));
    let unfogged = rows("k00_", ["11211111111111", "11211111111111", "11311111111111"]);
    let unfogged = edit(SAVE, "[map]\n", &format!("[map]\n{unfogged}"));
    assert_eq!(explored(&unfogged), Ok((true, Obstacle::River)));
    assert_eq!(explored(SAVE), Err(Error::NoOwnMap(0)));
}

#[test]
fn a_road_may_need_a_path_beneath_and_be_known_by_name_alone() {
    let path = "[extra_path]\nname = \"Path\"\nbuild_time = 1\nflags = \"AutoOnCityCenter\"\n\
        [road_path]\nextra = \"Path\"\n[road_road]";
    let terrain =
        edit(&edit(TERRAIN, "[road_road]", path), "special = \"Road\"", "special = \"None\"");
    let terrain =
        edit(&terrain, "\"TerrainClass\", \"Land\", \"Local\"", "\"Extra\", \"Path\", \"Tile\"");
    let save = edit(&edit(SAVE, "\"River\"", "\"River\",\"Path\""), "0=\"0100", "0=\"0180");
    let Outcome { plan, written, .. } = plan_with(&save, &terrain, Way::Road, Scope::Today);
    assert_eq!(plan.build_time(), 2 + 3);
    assert!(written.contains("101,1,3,\"Road\",\"Path\",100\n101,1,3,\"Road\",\"Road\",100\n"));
    assert!(!written.contains("101,0,2,\"Road\",\"Path\""));
}

#[test]
fn included_files_are_read_wherever_they_stand() {
    let row = "\"Tech\", \"Railroad\", \"Player\", TRUE";
    let (start, rest) = TERRAIN.split_at(TERRAIN.find("[extra_road]").unwrap());
    let load = |row_file: &str| {
        Ruleset::load("small", |name| match name {
            "small/terrain.ruleset" => Ok(format!("{start}*include \"base/extras\" ; shared\r\n")),
            "base/extras" => Ok(format!("\u{feff}{}", edit(rest, row, "\n*include \"base/row\""))),
            "base/row" => Ok(row_file.into()),
            "small/techs.ruleset" => Ok(format!("; *include \"none\"\n{TECHS}")),
            _ => Err("no such file"),
        })
    };
    let whole = Ruleset::parse(TERRAIN, TECHS).unwrap();
    assert_eq!(format!("{:?}", load(row).unwrap()), format!("{whole:?}"));
    let fault = |row_file| load(row_file).unwrap_err().to_string();
    assert_eq!(fault("*include \"gone\""), "gone: no such file");
    assert_eq!(fault("*include \"base/extras\""), "base/extras: the file includes itself");
    assert!(fault("\n\"Tech").starts_with("base/row: line 2: this is never closed"));
}

#[test]
fn stray_bytes_are_read_and_kept() {
    let stray = |text: &str| [b"[treaty0]\nplr1=\"P\xa4\x93\xc6>V\"\n", text.as_bytes()].concat();
    let (save, ruleset) =
        (Save::parse(&stray(SAVE)).unwrap(), Ruleset::parse(TERRAIN, TECHS).unwrap());
    let game = Game::new(&save, &ruleset).unwrap();
    let works = game.works(&save.players()[0], Way::Road, Scope::Today).unwrap();
    let clean = plan(SAVE);
    assert_eq!(game.bytes_with_tasks(&[(works, clean.plan)]), stray(&clean.written));
}

#[test]
fn workers_meet_the_tasks_in_build_order() {
    // More cities than list any one tile, at uneven gaps, with ids that run against the save's order.
    let columns: Vec<usize> = (0..50).map(|n| 4 * n + n * n % 3).collect();
    let cities: Vec<_> = columns.iter().map(|x| format!("0,{x},{},\"C\"\n", 900 - x)).collect();
    let (head, tail) =
        (SAVE.split_once("[map]").unwrap().0, SAVE.split_once("[research]").unwrap().1);
    for flags in ["ai", ""] {
        let Outcome { plan, written, .. } = plan(&format!(
            "{}[map]\nt0000=\"{}\"\ne00_0000=\"{}\"\n[players]\nnplayers=1\n[player0]\nflags=\"{flags}\"\n\
             name=\"Ada\"\nncities=50\nc={{\"y\",\"x\",\"id\",\"name\"\n{}}}\n[research]{tail}",
            edit(&edit(head, ",14,", ",200,"), ",3,", ",1,"),
            "g".repeat(200),
            "0".repeat(200),
            cities.concat()
        ));
        let mut met = Vec::new();
        for x in &columns {
            let id = format!("{},0,", 900 - x);
            for row in written.lines().filter_map(|line| line.strip_prefix(&id)) {
                let pos = Pos::new(row.split(',').next().unwrap().parse().unwrap(), 0);
                met.extend((!met.contains(&pos)).then_some(pos));
            }
        }
        assert!(met.len() > 100 && met == plan.new_tiles());
    }
}

#[test]
#[cfg(feature = "live")]
fn a_steward_follows_the_game_and_plans_round_a_squatter() {
    let mut steward = freeciv::live::Steward::new(Planner::new());
    let mut wanted = |turn, text: &str| {
        let save = Save::parse(format!("[game]\nturn={turn}\n{text}").as_bytes()).unwrap();
        let ruleset = Ruleset::parse(TERRAIN, TECHS).unwrap();
        let game = Game::new(&save, &ruleset).unwrap();
        let works = game.works(&save.players()[0], Way::Road, Scope::Today).unwrap();
        let tiles = steward.update(&works, Ok).unwrap();
        tiles.into_iter().map(|(pos, want)| (pos.x, pos.y, want)).collect::<Vec<_>>()
    };
    assert_eq!(wanted(1, SAVE), [(2, 0, 100), (3, 1, 100)]);
    let built = edit(SAVE, "0=\"0100", "0=\"0110");
    assert_eq!(wanted(2, &built), [(3, 1, 100)]);
    let unit = "nunits=1\nu0.x=3\nu0.y=1\nu0.type_by_name=\"Warriors\"";
    let occupied = edit(&built, "nunits=0", unit);
    assert_eq!(wanted(3, &occupied), [(3, 1, 100)]);
    assert_eq!(wanted(4, &occupied), [(3, 1, 100), (3, 0, 45)]);
    assert_eq!(wanted(5, &edit(&occupied, "0=\"0110", "0=\"0111")), []);
    // The road is pillaged, and the second city is found to stand on a river.
    let on_river = edit(SAVE, "1=\"00000040", "1=\"00004040");
    assert!(wanted(6, &on_river).iter().map(|tile| tile.2).eq([25, 25]));
}

#[test]
fn build_times_come_from_the_ruleset() {
    let time = |key| {
        let terrain = edit(TERRAIN, "[extra_road]", &format!("[extra_road]\n{key}"));
        plan_with(SAVE, &terrain, Way::Road, Scope::Today).plan.build_time()
    };
    assert_eq!([time(""), time("build_time_factor = 3"), time("build_time = 5")], [4, 12, 10]);
}

#[test]
fn only_the_tasks_change() {
    let written = plan(SAVE).written;
    let rows = (101..=105)
        .flat_map(|city| ["0,2", "1,3"].map(|at| format!("{city},{at},\"Road\",\"Road\",100\n")));
    assert_eq!(
        written,
        edit(SAVE, "101,2,0,\"Irrigate\",\"Irrigation\",40\n", &rows.collect::<String>())
    );
    assert_eq!(plan(&written).written, written);
}

#[test]
fn a_human_keeps_other_tasks_and_gets_each_tile_once() {
    let human = edit(SAVE, "flags=\"ai\"\n", "");
    let rows = "40\n101,0,2,\"Road\",\"Road\",100\n102,1,3,\"Road\",\"Road\",100\n";
    assert_eq!(plan(&human).written, edit(&human, ",40\n", &format!(",{rows}")));
}

#[test]
fn tasks_written_as_flat_keys_are_replaced() {
    let (save, ruleset) =
        (Save::parse(SAVE.as_bytes()).unwrap(), Ruleset::parse(TERRAIN, TECHS).unwrap());
    let game = Game::new(&save, &ruleset).unwrap();
    let works = game.works(&save.players()[1], Way::Road, Scope::Today).unwrap();
    let plan = Planner::new().plan(&works.survey().unwrap()).unwrap();
    let written = String::from_utf8(game.bytes_with_tasks(&[(works, plan)])).unwrap();
    assert!(
        !written.contains("task0.")
            && written.contains("106,1,9,\"Mine\",\"Mine\",7\n}\n\n[research]")
    );
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_are_read_and_kept() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let outcome = plan_with(&windows(SAVE), &windows(TERRAIN), Way::Road, Scope::Today);
    assert_eq!(outcome.written, windows(&plan(SAVE).written));
}

#[test]
fn lines_that_end_in_cr_alone_are_named() {
    let cause = "line 1: lines end in CR alone; save the file with LF or CRLF";
    assert_eq!(refusal(&SAVE.replace('\n', "\r")), cause);
    let techs = format!("; Technologies\n{TECHS}").replace('\n', "\r");
    let error = Ruleset::parse(TERRAIN, &techs).unwrap_err();
    assert_eq!(error.to_string(), format!("techs.ruleset: {cause}"));
}

#[test]
fn other_versions_are_read() {
    let old = edit(&edit(SAVE, "version=40", "version=30"), "flags=\"ai\"", "ai.control=TRUE");
    assert!(Save::parse(old.as_bytes()).unwrap().players()[0].is_ai);
    let new = edit(SAVE, "\"topology\",\"\"", "\"wrap\",\"WRAPX\",\"\"\n\"topology\",\"ISO|HEX\"");
    let grid = Save::parse(edit(&new, "version=40", "version=60").as_bytes()).unwrap().grid();
    assert_eq!((grid.topology(), grid.wrap()), (Topology::IsoHex, Wrap::X));
    let listed = edit(
        &edit(TERRAIN, "RequiresBridge", ""),
        "[extra_road]",
        "[extra_road]\nbridged_over = \"River\"",
    );
    assert_eq!(plan_with(SAVE, &listed, Way::Road, Scope::Today).cut_off[0].1, Obstacle::River);
    assert_eq!(
        Save::parse(edit(SAVE, "version=40", "version=20").as_bytes()).unwrap_err(),
        Error::TooOld(20)
    );
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    for length in 0..SAVE.trim_end().len() {
        assert!(Save::parse(&SAVE.as_bytes()[..length]).is_err(), "{length}");
    }
}

#[test]
fn faults_are_named() {
    let cases = [
        ("\"xsize\",14", "\"xsize\",15", "[map] t0000: the row has 14 tiles, but xsize is 15"),
        (
            "\"xsize\",14",
            "\"xsize\",2000000",
            "the file has more than 4194304 tiles, which is the limit",
        ),
        ("\"ggmg", "\"gg?g", "[map] t0001: \"?\" has no meaning here"),
        ("1,13,105", "1,14,105", "[player0] c, column x: \"Isle\" lies off the map, at (14, 1)"),
        ("ncities=5", "ncities=6", "[player0] ncities: only 5 cities follow"),
        ("version=40", "version 40", "line 2: expected = after the key"),
        (
            "version=",
            "version\u{a0}=",
            "line 2: this has a no-break space, which must be a plain one",
        ),
    ];
    for (from, to, message) in cases {
        assert_eq!(refusal(&edit(SAVE, from, to)), message);
    }
    assert_eq!(Save::parse(b"\x89PNG").unwrap_err(), Error::NotASave);
    let other_rules = Ruleset::parse(&edit(TERRAIN, "Crag", "Cliff"), TECHS).unwrap();
    let save = Save::parse(SAVE.as_bytes()).unwrap();
    assert_eq!(Game::new(&save, &other_rules).unwrap_err(), Error::WrongRuleset("Crag".into()));
}
