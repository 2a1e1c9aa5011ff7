//! What every command does with its input and output.

mod common;

use std::io::Write;
use std::process::Stdio;

use common::Folder;
use niffler::{Format, Level};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

fn compress(format: Format, bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    niffler::get_writer(Box::new(&mut packed), format, Level::One)
        .unwrap()
        .write_all(bytes)
        .unwrap();
    packed
}

#[test]
fn compression_is_found_by_content_not_by_name() {
    let folder = Folder::new();
    folder.write("plain.gz", MAP);
    let plain = folder.json("field plain.gz --from 0,0");
    for format in [Format::Gzip, Format::Bzip, Format::Lzma, Format::Zstd] {
        folder.write("packed.map", compress(format, MAP.as_bytes()));
        assert_eq!(folder.json("field packed.map --from 0,0"), plain, "{format:?}");
    }
}

#[test]
fn every_stream_of_a_packed_file_is_read_and_a_cut_one_is_refused() {
    let folder = Folder::new();
    let (head, tail) = MAP.as_bytes().split_at(20);
    for format in [Format::Gzip, Format::Bzip, Format::Lzma, Format::Zstd] {
        let joined = [compress(format, head), compress(format, tail)].concat();
        folder.write("whole", &joined);
        assert_eq!(folder.json("field whole --from 0,0")["distances"][5], 2, "{format:?}");
        folder.write("cut", &joined[..joined.len() - 2]);
        folder.fails("field cut --from 0,0", 1, &["cut: cannot unpack"]);
    }
}

#[test]
fn a_small_file_that_unpacks_to_gigabytes_is_refused() {
    let folder = Folder::new();
    folder.write("bomb", compress(Format::Zstd, &vec![0; 1 << 20]).repeat(4096));
    folder.fails("inspect bomb", 1, &["bomb", "256 MiB"]);
}

#[test]
fn an_unreadable_file_is_named_by_every_command() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("letter", "Dear Sir or Madam,\n");
    std::fs::create_dir(folder.path("folder")).unwrap();
    for file in ["missing", "empty", "letter", "folder"] {
        for command in
            ["play", "inspect", "field --from 0,0", "tournament --ai idle,rush --games 1"]
        {
            folder.fails(&format!("{command} {file}"), 1, &[&format!("error: {file}: ")]);
        }
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    folder.write("mine.toml", folder.run("profile idle"));
    folder.fails("field a.map --from 0,0 --png ./a.map", 1, &["a.map", "also an input"]);
    folder.fails("play --ai mine.toml,idle --save mine.toml", 1, &["also an input"]);
    folder.fails("play --resume a.map --report a.map", 1, &["also an input"]);
    folder.fails("play --status out --save out", 1, &["two outputs"]);
    folder.fails("play --save nowhere/game", 1, &["nowhere/game", "folder"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.map", folder.path("link")).unwrap();
        folder.fails("field a.map --from 0,0 --png link", 1, &["also an input"]);
    }
    assert_eq!(folder.read("a.map"), MAP.as_bytes());
}

/// A folder with a file of each kind that users keep, and what to call each.
fn treasures() -> (Folder, Vec<(&'static str, &'static str)>) {
    let (folder, save) = (Folder::new(), include_bytes!("../src/roads/example.sav"));
    folder.write("a.map", MAP);
    std::fs::create_dir(folder.path("example")).unwrap();
    folder.write("example/terrain.ruleset", include_str!("../src/roads/example.ruleset"));
    folder.write("example/techs.ruleset", ";\n;\n;\n");
    folder.write("in.sav", save);
    let game = include_bytes!("fixtures/v2/rivers.sav");
    let wide = "\u{feff}based_on = 'rush'\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        ("moving-ai", MAP.replace('\n', "\r\n").into(), "a Moving AI map"),
        ("glob2", b"\0\0\0\x04Muka\0\0\0\0\0\0\0\x53".into(), "Globulation 2"),
        ("freeciv", compress(Format::Lzma, save), "a Freeciv save"),
        ("rules", b"[datafile]\n".into(), "ruleset"),
        ("game", game.into(), "margrave play"),
        ("cut-game", game[..500].into(), "margrave play"),
        ("bot", b"margrave bot\n\x02".into(), "a saved bot"),
        ("profile", wide, "a profile"),
        ("settings", b"[births]\nfirst_workers = 9".into(), "a profile"),
        ("misspelt", b"modules = ['brths']\n[births".into(), "a profile"),
        ("results", include_bytes!("fixtures/v2/shard-1.json").into(), "results"),
        ("damaged", compress(Format::Bzip, save)[..60].into(), "compressed"),
    ];
    let write = |(name, bytes, kind): (_, Vec<u8>, _)| {
        folder.write(name, bytes);
        (name, kind)
    };
    let names = files.map(write).into();
    (folder, names)
}

#[test]
fn no_output_replaces_a_map_a_save_or_a_profile_with_another_kind_of_file() {
    let (folder, treasures) = treasures();
    for (command, own_kind) in [
        ("field a.map --from 0,0 --png", ""),
        ("route a.map --from 0,0 --to 2,0 --png", ""),
        ("regions a.map --png", ""),
        ("roads --svg", ""),
        ("play --size 64 --ticks 1 --status", ""),
        ("play --size 64 --ticks 1 --report", ""),
        ("roads in.sav --data-dir . --write-save", "a Freeciv save"),
        ("play --size 64 --ticks 1 --save", "margrave play"),
    ] {
        for &(name, kind) in &treasures {
            let (line, before) = (format!("{command} {name}"), folder.read(name));
            if kind == own_kind {
                folder.run(&line);
                assert_ne!(folder.read(name), before, "{line}");
            } else {
                folder.fails(&line, 1, &[name, kind, "would be lost"]);
                assert_eq!(folder.read(name), before, "{line}");
            }
        }
        folder.write("out", "some old output = 3");
        (0..2).for_each(|_| drop(folder.run(&format!("{command} out"))));
    }
    folder.fails("freeciv in.sav --data-dir . --write-save game", 1, &["would be lost"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_command_exits_130_and_leaves_no_temporary_file() {
    use nix::sys::signal::Signal::{SIGINT, SIGTERM};

    // Each waits for an input that never comes.
    for line in ["roads fifo --write-save out", "field fifo --from 0,0 --png out", "inspect fifo"] {
        for signal in [SIGINT, SIGTERM] {
            let folder = Folder::new();
            let made = std::process::Command::new("mkfifo").arg(folder.path("fifo")).status();
            assert!(made.unwrap().success());
            assert_eq!(folder.signalled(line, &[signal]).status.code(), Some(130), "{line}");
            assert_eq!(folder.list(), ["fifo"], "{line}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.write("old.svg", "an earlier picture");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -f 1; exec \"$0\" roads --svg old.svg"]);
    limited.arg(env!("CARGO_BIN_EXE_margrave")).current_dir(folder.path(""));
    assert_eq!(limited.output().unwrap().status.code(), Some(1));
    assert_eq!(folder.list(), ["old.svg"]);
    assert_eq!(folder.read("old.svg"), b"an earlier picture");
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_that_cannot_be_written_does_not_cost_the_result() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    for line in ["field a.map --from 0,0", "route a.map --from 0,0 --to 2,0", "regions a.map"] {
        let output = folder.command(&format!("{line} --png /dev/full")).output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(1), folder.run(line).into()));
        assert!(String::from_utf8(output.stderr).unwrap().contains("error: /dev/full"));
    }
}

#[test]
fn inspect_knows_a_moving_ai_map_and_names_its_faults() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    let facts = serde_json::json!({ "width": 3, "height": 2, "obstacles": 1 });
    assert_eq!(folder.json("inspect a.map"), facts);
    folder.write("a.map", MAP.replace('@', "!"));
    folder.fails("inspect a.map", 1, &["line 5", "'!'"]);
    folder.write("a.map", "a shopping list");
    folder.fails("inspect a.map", 1, &["not a file of Globulation 2", "Moving AI"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    for line in ["profile margrave", "field a.map --from 0,0 --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{line}");
    }
}
