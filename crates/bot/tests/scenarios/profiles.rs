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
        ("defense.most_warriors = 21", "21 is out of range: use 0 to 20"),
        ("attack.chunk_warriors = -1", "-1 is out of range: use 1 to 1000000"),
        (
            "towers.workers = 1.5",
            "invalid type: floating point `1.5`, expected a whole number from 0 to 20",
        ),
        ("defense.pading_tiles = 2", "unknown key `pading_tiles`; did you mean `padding_tiles`?"),
        ("births.grown = 60", "invalid type: integer `60`, expected a table of settings"),
        ("[defence]", "unknown key `defence`; did you mean `defense`?"),
        ("modules = ['atack']", "unknown choice `atack`; did you mean `attack`?"),
        ("modules = ['guard']", "the module `guard` is listed, but there is no [guard] section"),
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

#[test]
fn the_sparring_partners_load() {
    load(include_str!("../../profiles/sparring/blitz.toml")).unwrap();
    load(include_str!("../../profiles/sparring/grower.toml")).unwrap();
}
