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
