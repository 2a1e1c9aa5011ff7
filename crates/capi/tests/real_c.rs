//! The libraries and the header as C and C++ programs meet them.
#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"];

/// Runs `command` in the crate's folder, and gives its output if it succeeds.
fn run(command: &mut Command) -> String {
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Cargo builds both libraries beside this test.
fn library(extension: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name("libmargrave_c").with_extension(extension)
}

fn scratch(file: &Path) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(file.file_name().unwrap())
}

/// What an example prints when linked statically and run under valgrind, and dynamically too.
fn output_of(source: impl AsRef<Path>) -> String {
    let source = source.as_ref();
    let build = |extension| {
        let program = scratch(source).with_extension(format!("{extension}.out"));
        run(Command::new("cc")
            .args(["-std=c99", "-Iinclude"])
            .args(WARNINGS)
            .args([source, &library(extension)])
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(&program));
        program
    };
    let checks = ["--quiet", "--error-exitcode=1", "--leak-check=full"];
    let output = run(Command::new("valgrind").args(checks).arg(build("a")));
    assert_eq!(run(&mut Command::new(build("so"))), output);
    output
}

fn hand_written_sources() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder| fs::read_dir(root.join(folder)).unwrap().map(|file| file.unwrap().path());
    ["adapter", "driver", "examples"].into_iter().flat_map(files).collect()
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_readmes_example_prints_what_it_says() {
    let (_, code) = include_str!("../README.md").split_once("```c").unwrap();
    let source = scratch(Path::new("readme.c"));
    fs::write(&source, code.split_once("```").unwrap().0).unwrap();
    assert_eq!(output_of(source), "3 steps\n");
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_field_example_prints_distances_and_a_path() {
    let expected = "01.44\n11.34\n22234\n(3, 1) (2, 2) (1, 1) (0, 0)\n01...\n11...\n22...\n";
    assert_eq!(output_of("examples/field.c"), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_crowd_example_changes_sides() {
    let expected = "cheapest goals: 2 2 1 1\neast\neast\nwest\nwest\na plan of 15 steps\n";
    assert_eq!(output_of("examples/crowd.c"), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_route_example_goes_through_the_door_until_it_is_shut() {
    let expected = "\
arrives for 15: (0, 1) (1, 1) (2, 1) (3, 1) (4, 1) (5, 1)
2 regions
a pass at (3, 1), 1 wide
a tower would cut the map
comes near for 12: (0, 1) (1, 1) (2, 1)
";
    assert_eq!(output_of("examples/route.c"), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_sight_example_prints_a_view_and_a_fog() {
    let expected =
        "9 tiles; behind the pillar: hidden\n++##...\n+####..\n++##...\nexplore (4, 0)\n";
    assert_eq!(output_of("examples/sight.c"), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_threat_example_prints_influence_a_flee_map_and_starting_values() {
    let expected = "\
4 6 8 6 4 2 0 0 0 0 0 0
safest: (6, 0)
-12 -7 -9 -14 -19 -24 -29 -34 -39 -44 -49 -54
0 5 10 15 10 5 0 -5 -10 -15 -20 -25
";
    assert_eq!(output_of("examples/threat.c"), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_site_example_keeps_the_gate_open() {
    assert_eq!(output_of("examples/site.c"), "nearest: (4, 0)\nwith the gate open: (5, 0)\n");
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_roads_example_reuses_the_old_road() {
    let output = output_of("examples/roads.c");
    assert!(output.starts_with("1 network, 2 new tiles, 4 turns\n"), "{output}");
    assert_eq!(output.matches("build at").count(), 2);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_road_network_example_follows_its_game() {
    let expected =
        [(1, 6), (2, 7), (4, 9), (5, 10)].map(|(turn, x)| format!("turn {turn}: road at x={x}\n"));
    assert_eq!(output_of("examples/road_network.c"), expected.concat());
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_bot_example_gives_orders_and_a_report() {
    let output = output_of("examples/bot.c");
    let (orders, report) = output.split_once("report:\n").unwrap();
    assert!(orders.contains("build kind") && orders.contains("staff building 0"), "{output}");
    assert!(!report.trim().is_empty());
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn the_squads_example_gathers_trains_and_razes_the_enemys_hall() {
    let output = output_of("examples/squads.c");
    for event in ["brings gold", "trained a worker", "trained a soldier", "the enemy's hall falls"]
    {
        assert!(output.contains(event), "{event}: {output}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_header_is_cpp_too_and_its_structs_have_no_hidden_padding() {
    for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11")] {
        let check = ["-x", language, standard, "-fsyntax-only", "-Wpadded", "include/margrave.h"];
        run(Command::new(compiler).args(WARNINGS).args(check));
    }
}

#[test]
#[ignore = "needs binutils"]
fn the_dynamic_library_exports_what_the_header_declares() {
    let exports = run(Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library("so")));
    let mut exported: Vec<_> = exports.lines().collect();
    let code = include_str!("../include/margrave.h").lines().filter(|line| !line.starts_with("//"));
    let mut declared: Vec<_> =
        code.filter_map(|line| Some(&line[line.find("margrave_")?..line.find('(')?])).collect();
    exported.sort_unstable();
    declared.sort_unstable();
    assert_eq!(exported, declared);
}

#[test]
#[ignore = "needs clang-format and cppcheck"]
fn the_c_and_cpp_sources_are_formatted_and_pass_the_linter() {
    let sources = hand_written_sources();
    run(Command::new("clang-format").args(["--dry-run", "--Werror"]).args(&sources));
    run(Command::new("cppcheck")
        .args(["--quiet", "--error-exitcode=1", "--enable=warning,style,performance,portability"])
        .args(["--suppress=useStlAlgorithm", "-Iinclude", "-Iadapter"])
        .args(sources.iter().filter(|file| file.extension().is_some_and(|end| end != "h"))));
}
