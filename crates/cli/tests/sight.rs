//! `sight`.

mod common;

use common::Folder;
use serde_json::json;

fn pillar() -> Folder {
    Folder::with_map(&["......@", "..@...@", "......@"])
}

#[test]
fn a_pillar_is_seen_and_hides_what_is_behind_it() {
    let near = pillar().json("sight a.map --from 1,1 --radius 1");
    assert_eq!(near, json!({"tiles": [[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]]}));
    let far = pillar().run("sight a.map --from 0,1 --radius 4000000000");
    assert_eq!(far, "from (0, 1): tiles 13\n.....~~\n@.#~~~~\n.....~~\n");
}

#[test]
fn options_narrow_the_view_and_open_its_gaps() {
    let up = pillar().json("sight a.map --from 4,2 --radius 9 --facing -90 --cone 30");
    assert_eq!(up["tiles"], json!([[4, 0], [4, 1], [4, 2]]));

    let corner = Folder::with_map(&[".@", "@."]);
    assert!(corner.run("sight a.map --from 0,0 --radius 2").ends_with("@#\n#~\n"));
    assert!(corner.run("sight a.map --from 0,0 --radius 2 --gaps open").ends_with("@#\n#.\n"));
}

#[test]
fn the_picture_tells_what_is_seen_from_what_is_not() {
    let folder = pillar();
    folder.run("sight a.map --from 0,1 --radius 9 --png a.png");
    assert!(folder.picture("a.png").lines().eq(["aaaaabc", "daebbbc", "aaaaabc"]));
}

#[test]
fn bad_arguments_are_named() {
    pillar().fails("sight a.map --from 7,0 --radius 2", 1, &["(7, 0) is off this 7x3 map"]);
    pillar().fails("sight a.map --from 0,0 --radius -2", 2, &["--radius"]);
    pillar().fails("sight a.map --from 0,0 --radius 2 --cone 45", 2, &["--facing"]);
}
