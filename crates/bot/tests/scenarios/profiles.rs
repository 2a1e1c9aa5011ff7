use bot::{Bot, Profile};

use crate::host::catalogue;

fn load(text: &str) -> Result<Vec<u8>, String> {
    let bot = Profile::parse(text).and_then(|profile| Bot::new(&profile, &catalogue(), 1));
    bot.map(|bot| bot.save()).map_err(|error| error.to_string())
}

#[test]
fn built_in_profiles_read_the_same_from_windows_and_as_a_base() {
    for name in Profile::BUILT_IN {
        let text = Profile::built_in_toml(name).unwrap();
        let clean = Ok(load(text).unwrap());
        assert_eq!(load(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), clean);
        assert_eq!(load(&format!("based_on = '{name}'")), clean);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, message) in [
        (
            "defense.most_warriors = 21",
            "21 is out of range: this game allows 20 on one building or flag",
        ),
        ("attack.chunk_warriors = -1", "-1 is out of range: use 1 to 1000000"),
        (
            "towers.workers = 1.5",
            "invalid type: floating point `1.5`, expected a whole number from 0 to 255",
        ),
        ("defense.pading_tiles = 2", "unknown key `pading_tiles`; did you mean `padding_tiles`?"),
        ("births.grown = 60", "invalid type: integer `60`, expected a table of settings"),
        ("[defence]", "unknown key `defence`; did you mean `defense`?"),
        ("modules = ['atack']", "unknown choice `atack`; did you mean `attack`?"),
        (
            "without = ['atack']",
            "`atack` is not among this profile's modules: `attack`, `births`, \
             `clearing`, `construction`, `defense`, `inns`, `scouting`, `towers`, `upgrade`",
        ),
        ("without = 'attack'", "invalid type: string \"attack\", expected a sequence"),
        ("births.workers = { least = 9, most = 2 }", "`least` may not be more than `most`"),
        (
            "guard = { least_warriors = 9, most_warriors = 2 }",
            "`least_warriors` may not be more than `most_warriors`",
        ),
        ("clearing.cut = 'xyz'", "unknown choice `xyz`; use one of `everything`, `weeds`"),
        ("construction.kinds.baracks = {}", "unknown kind `baracks`; did you mean `barracks`?"),
        (
            "construction.kinds.inn.near_percent.weat = 1",
            "unknown kind `weat`; did you mean `wheat`?",
        ),
        ("attack.order = ['inn', 'swam']", "unknown kind `swam`; did you mean `swarm`?"),
    ] {
        assert_eq!(
            load(&format!("based_on = 'nicowar'\n\n{line}")),
            Err(format!("line 3: {message}"))
        );
    }
    assert_eq!(
        load("based_on = 'Nicowar'"),
        Err("line 1: unknown profile `Nicowar`; did you mean `nicowar`?".into())
    );
    assert!(load("").unwrap_err().contains("missing key `modules`"));
    assert!(load(&" ".repeat(Profile::MAX_BYTES + 1)).unwrap_err().contains("at most"));
}

fn played(text: &str) -> toml::Table {
    Profile::parse(text).unwrap().to_string().parse().unwrap()
}

#[test]
fn a_printed_profile_needs_no_base_and_makes_the_same_bot() {
    for name in [Profile::BUILT_IN, Profile::PINNED].concat() {
        let text = format!("based_on = '{name}'");
        let printed = Profile::parse(&text).unwrap().to_string();
        assert!(!printed.contains("based_on"));
        assert_eq!(load(&printed).unwrap(), load(&text).unwrap(), "{name}");
    }
    let printed = Profile::general().to_string();
    assert!(printed.contains("most_depots = 12 # The most depots.\n"), "{printed}");
    assert_eq!(Profile::parse(&printed).unwrap().to_string(), printed);
}

#[test]
fn a_module_is_left_out_of_every_turn_that_it_had() {
    let modules =
        played("based_on = 'normal'\nwithout = ['guard', 'farms']")["modules"].to_string();
    let has = |name| modules.contains(name);
    assert_eq!(["guard", "farms", "raids", "inns"].map(has), [false, false, false, true]);
}

#[test]
fn one_stated_key_leaves_its_neighbours_unless_they_would_override_it() {
    let workers = |more| {
        played(&format!("modules = ['inns']\ninns.workers_level_2.{more}"))["inns"]["workers_level_2"].to_string()
    };
    assert_eq!(workers("most = 9"), "{ least = 2, most = 9 }");
    assert_eq!(workers("most = 1"), "{ least = 1, most = 1 }");
    assert_eq!(workers("least = 7"), "{ least = 7, most = 7 }");
    let eager = played("based_on = 'rush'\ncampaign.launch_warriors = 1");
    assert_eq!(eager["campaign"]["least_warriors"].as_integer(), Some(1));
}

#[test]
fn what_has_moved_is_read_under_its_old_name() {
    for (old, new) in [
        ("swarms.workers = 3", "births.workers = { least = 3, most = 3 }"),
        ("exploration = { most_flags = 2, stride_tiles = 9 }", "scouting.most_flags = 2"),
        ("controller.opening.until_units = 9", "births.opening_units = 9"),
    ] {
        let [old, new] = [old, new].map(|line| played(&format!("based_on = 'nicowar'\n{line}")));
        assert_eq!(old, new);
        assert_ne!(old, played("based_on = 'nicowar'"));
    }
}

#[test]
fn the_default_profile_has_every_modules_defaults_but_for_its_kinds_and_pace() {
    let shipped = played("based_on = 'margrave'");
    let mut plain = played(&format!("modules = {}", shipped["modules"]));
    for (module, kinds) in [
        ("construction", "kinds"),
        ("upgrade", "kinds"),
        ("campaign", "worth_tiles"),
        ("construction", "draft_percent"),
        ("controller", "full_pace_units"),
        ("controller", "tiles_per_turn"),
        ("controller", "turns_at_once"),
    ] {
        plain[module][kinds] = shipped[module][kinds].clone();
    }
    assert_eq!(plain, shipped);
}

#[test]
fn the_sparring_partners_load() {
    load(include_str!("../../profiles/sparring/blitz.toml")).unwrap();
    load(include_str!("../../profiles/sparring/grower.toml")).unwrap();
}
