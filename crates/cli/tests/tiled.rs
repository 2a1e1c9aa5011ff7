//! Every command on the maps of the Tiled editor.

mod common;

use std::collections::BTreeSet;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::Folder;
use serde_json::{Value, json};

/// 1 is grass, 2 a wall, 3 a marsh, 4 a fence, 5 a bush, 6 a road and 7 a pit.
const TILES: &str = r#"name="land" tilewidth="8" tileheight="8">
 <image source="land.png"/>
 <tile id="0"><properties><property name="tint" type="color" value=""/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties>
  <property name="cost" type="int" value="5"/><property name="wet" value="true"/>
 </properties></tile>
 <tile id="3"><properties>
  <property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/>
 </properties></tile>
 <tile id="4"><properties><property name="opaque" type="bool" value="true"/></properties></tile>
 <tile id="5"><properties><property name="cost" value="1"/></properties></tile>
 <tile id="6"><properties><property name="cost" type="float" value="0"/></properties></tile>
</tileset>"#;

const SQUARES: &str = r#"orientation="orthogonal""#;
const ROW: &str = "field a.tmx --from 0,0";

/// A folder with the map `a.tmx`, whose tile set lies beside another that is within it.
fn with_map(kind: &str, (width, height): (i32, i32), layers: &str) -> Folder {
    let folder = Folder::new();
    folder.write("land.tsx", format!("<tileset {TILES}"));
    let map = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" {kind} width="{width}" height="{height}" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="land.tsx"/>
 <tileset firstgid="101" {TILES}
 {layers}
 <objectgroup name="things"><object id="1" template="missing.tx"/></objectgroup>
</map>"#
    );
    folder.write("a.tmx", map);
    folder
}

fn row(name: &str, tiles: &str) -> String {
    let width = tiles.split(',').count();
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{tiles}</data></layer>"#
    )
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = String::from_utf8(folder.read(name)).unwrap();
    assert!(text.contains(old), "{old}");
    folder.write(name, text.replacen(old, new, 1));
}

#[test]
fn properties_bar_cost_and_hide() {
    let folder = with_map(SQUARES, (7, 1), &row("ground", "0,3,101,4,105,1,2"));
    assert_eq!(folder.json(ROW)["distances"], json!([0, 5, 6, null, null, null, null]));
    assert_eq!(folder.json("route a.tmx --from 2,0 --to 1,0")["cost"], 5);
    assert_eq!(folder.run("sight a.tmx --from 0,0 --radius 9"), "from (0, 0): tiles 5\n@...#~~\n");
    assert_eq!(folder.run("sight a.tmx --from 5,0 --radius 9"), "from (5, 0): tiles 3\n~~~~#@#\n");
    let expected = json!({
        "orientation": "orthogonal", "width": 7, "height": 1, "origin": [0, 0], "obstacles": 2,
        "opaque": 2, "layers": ["ground"], "properties": ["cost", "opaque", "solid", "wet"],
    });
    assert_eq!(folder.json("inspect a.tmx"), expected);
}

#[test]
fn layers_add_up_and_options_name_others() {
    let over = format!(r#"<group name="over" visible="0">{}</group>"#, row("top", "0,6,1,0,0"));
    let folder = with_map(SQUARES, (5, 1), &(row("ground", "1,3,3,1,7") + &over));
    let reached = |options| folder.json(&format!("{ROW} {options}"))["distances"].clone();
    assert_eq!(reached(""), json!([0, 1, 6, 7, null]));
    for options in ["--walls top", "--walls over", "--solid wet"] {
        assert_eq!(reached(options), json!([0, null, null, null, null]));
    }
    assert_eq!(reached("--cost solid"), json!([0, 1, 2, 3, 4]));
    assert_eq!(folder.json("inspect a.tmx --opaque wet")["opaque"], 2);

    let dear =
        r#"visible="0"><properties><property name="cost" type="int" value="9"/></properties>"#;
    edit(&folder, "a.tmx", r#"visible="0">"#, dear);
    assert_eq!(reached(""), json!([0, 1, 10, 11, null]));
}

#[test]
fn every_encoding_and_flip_gives_the_same() {
    let tiles = [0, 0xE000_0003, 0x1000_0003, 0xF000_0067, 0x1000_0002_u32];
    let bytes = tiles.map(u32::to_le_bytes).concat();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&bytes).unwrap();
    let packed = |format| {
        let mut packed = Vec::new();
        let writer = niffler::get_writer(Box::new(&mut packed), format, niffler::Level::One);
        writer.unwrap().write_all(&bytes).unwrap();
        packed
    };
    let base64 = |compression: &str, bytes: Vec<u8>| {
        format!("encoding=\"base64\" {compression}>\n  {}\n", BASE64_STANDARD.encode(bytes))
    };
    for data in [
        format!("encoding=\"csv\">\r\n{}", tiles.map(|tile| tile.to_string()).join(",\r\n")),
        format!("><tile/>{}", tiles.map(|tile| format!("<tile gid=\"{tile}\"/>"))[1..].concat()),
        base64("", bytes.clone()),
        base64("compression=\"zlib\"", zlib.finish().unwrap()),
        base64("compression=\"gzip\"", packed(niffler::Format::Gzip)),
        base64("compression=\"zstd\"", packed(niffler::Format::Zstd)),
    ] {
        let layer = format!(r#"<layer width="5" height="1"><data {data}</data></layer>"#);
        let found = with_map(SQUARES, (5, 1), &layer).json(ROW);
        assert_eq!(found["distances"], json!([0, 5, 10, 15, null]), "{data}");
    }
}

fn pairs(list: &Value) -> Vec<[i32; 2]> {
    serde_json::from_value(list.clone()).unwrap()
}

/// An open map of 5 by 5, whose tiles Tiled draws as this has them.
struct Staggered {
    folder: Folder,
    is_hex: bool,
    by_columns: bool,
    shifted: i32,
    origin: i32,
}

impl Staggered {
    fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits: i32| {
            let [is_hex, by_columns, is_odd, is_infinite] =
                [0, 1, 2, 3].map(|at| bits >> at & 1 == 1);
            let kind = format!(
                r#"orientation="{}" staggeraxis="{}" staggerindex="{}" infinite="{}""#,
                if is_hex { "hexagonal" } else { "staggered" },
                if by_columns { "x" } else { "y" },
                if is_odd { "odd" } else { "even" },
                u8::from(is_infinite)
            );
            let mut tiles = ["1"; 25].join(",");
            if is_infinite {
                tiles = format!(r#"<chunk x="-3" y="-3" width="5" height="5">{tiles}</chunk>"#);
            }
            let layer = format!(
                r#"<layer width="5" height="5"><data encoding="csv">{tiles}</data></layer>"#
            );
            let (folder, origin) =
                (with_map(&kind, (5, 5), &layer), if is_infinite { -3 } else { 0 });
            Self { folder, is_hex, by_columns, shifted: is_odd.into(), origin }
        })
    }

    fn tiles(&self) -> impl Iterator<Item = [i32; 2]> {
        (0..25).map(|at| [self.origin + at % 5, self.origin + at / 5])
    }

    /// In half tiles along the rows or columns that are shifted, and in those across.
    fn apart(&self, one: [i32; 2], other: [i32; 2]) -> [u32; 2] {
        let [one, other] = [one, other].map(|[x, y]| {
            let (along, across) = if self.by_columns { (y, x) } else { (x, y) };
            [2 * along + i32::from(across & 1 == self.shifted), across]
        });
        [0, 1].map(|axis| one[axis].abs_diff(other[axis]))
    }

    fn share_an_edge(&self, one: [i32; 2], other: [i32; 2]) -> bool {
        let apart = self.apart(one, other);
        apart == [1, 1] || (self.is_hex && apart == [2, 0])
    }

    fn touch(&self, one: [i32; 2], other: [i32; 2]) -> bool {
        let at_a_corner = !self.is_hex && [[2, 0], [0, 2]].contains(&self.apart(one, other));
        self.share_an_edge(one, other) || at_a_corner
    }
}

#[test]
fn staggered_tiles_have_the_neighbours_that_they_are_drawn_with() {
    for map in Staggered::all() {
        let (first, middle, last) = (map.origin, map.origin + 2, map.origin + 4);
        let field = map.folder.json(&format!("field a.tmx --from {middle},{middle}"));
        assert_eq!(field["origin"], json!([first, first]));
        for (tile, steps) in map.tiles().zip(field["distances"].as_array().unwrap()) {
            assert_eq!(steps == 1, map.touch(tile, [middle; 2]), "{tile:?}: {field}");
        }

        let route =
            map.folder.json(&format!("route a.tmx --from {last},{first} --to {first},{last}"));
        let path = pairs(&route["path"]);
        assert_eq!([path[0], path[path.len() - 1]], [[last, first], [first, last]]);
        assert!(path.is_sorted_by(|&from, &to| map.touch(from, to)));

        let look =
            format!("sight a.tmx --from {middle},{middle} --radius 1 --facing 45 --cone 130");
        let ahead = map.tiles().filter(|&tile| map.share_an_edge(tile, [middle; 2]));
        let seen: BTreeSet<_> = pairs(&map.folder.json(&look)["tiles"]).into_iter().collect();
        let ahead: BTreeSet<_> = ahead.filter(|tile| seen.contains(tile)).collect();
        assert_eq!((ahead.len(), seen.len()), if map.is_hex { (2, 3) } else { (1, 2) });
        assert!(ahead.iter().all(|&[x, y]| x >= middle && y >= middle));
    }
}

#[test]
fn a_crowd_steps_across_edges_only() {
    for map in Staggered::all() {
        let (first, last) = (map.origin, map.origin + 4);
        let trip = format!("0 a.tmx 5 5 {first} {first} {last} {last} 0\n");
        let back = format!("0 a.tmx 5 5 {last} {last} {first} {first} 0\n");
        map.folder.write("a.scen", format!("version 1\n{trip}{back}{trip}"));
        map.folder.run("crowd a.tmx a.scen --agents 2 --paths paths.json --report a.html");
        let paths: Vec<Vec<[i32; 2]>> =
            serde_json::from_slice(&map.folder.read("paths.json")).unwrap();
        for (path, [start, goal]) in paths.iter().zip([[first, last], [last, first]]) {
            assert_eq!([path[0], path[path.len() - 1]], [[start; 2], [goal; 2]]);
            assert!(path.is_sorted_by(|&from, &to| from == to || map.share_an_edge(from, to)));
        }
        map.folder.fails("crowd a.tmx a.scen --agents 3", 1, &[&format!("on ({first}, {first})")]);
    }
}

#[test]
fn regions_and_pictures_lie_as_the_file_does() {
    let rows = ["1,1,1,2,1,1,1,1,1", "1,1,1,2,1,1,1,1,1", "1,1,1,2,1,1,1,1,1"].join(",");
    let layer =
        format!(r#"<layer width="9" height="3"><data encoding="csv">{rows}</data></layer>"#);
    let kind = r#"orientation="hexagonal" staggeraxis="x" staggerindex="even""#;
    let folder = with_map(kind, (9, 3), &layer);
    let text = folder.run("regions a.tmx --png a.png");
    assert!(text.starts_with("9x3: regions 2, passes 0\naaa#bbbbb\n"), "{text}");
    assert_eq!(folder.picture("a.png"), "aaabccccc\n".repeat(3));
    assert_eq!(folder.json("regions a.tmx")["regions"][0]["centre"], json!([1, 1]));
}

#[test]
fn a_fault_is_named() {
    let deep = "<group>".repeat(200) + "<layer";
    for (file, old, new, cause) in [
        (
            "a.tmx",
            "1,3,2",
            "1,3",
            "line 18: the layer \"ground\": it has 2 tiles, but its size gives 3",
        ),
        ("a.tmx", "1,3,2", "1,3,2,1", "more than the 3 tiles"),
        ("a.tmx", "1,3,2", "1,x,2", "\"x\" is no tile's number"),
        ("a.tmx", "</map>", "", "cut short"),
        ("a.tmx", "</layer>", "</lair>", "not valid XML"),
        ("a.tmx", "<layer", &deep, "nested over 100 deep"),
        ("a.tmx", r#"width="3" height="1" "#, r#"width="99999" height="99999" "#, "the limit"),
        ("a.tmx", r#"width="3" height="1">"#, r#"width="99999" height="99999">"#, "the limit"),
        ("a.tmx", "orthogonal", "round", "orientation"),
        ("a.tmx", "land.tsx", "sea.tsx", "its tile set sea.tsx: "),
        ("a.tmx", "land.tsx", "a.tmx", "a \"map\", where a \"tileset\" is needed"),
        ("land.tsx", "\"5\"/>", "\"-5\"/>", "tile 2 of the set \"land\": \"cost\" is \"-5\""),
        ("land.tsx", "<tileset ", "{\"tilewidth\": ", "save maps as .tmx, and tile sets as .tsx"),
    ] {
        let folder = with_map(SQUARES, (3, 1), &row("ground", "1,3,2"));
        edit(&folder, file, old, new);
        folder.fails(ROW, 1, &["a.tmx", cause]);
    }
}

#[test]
fn a_tile_beyond_its_set_is_named() {
    let folder = with_map(SQUARES, (3, 1), &row("ground", "1,9,1"));
    edit(&folder, "land.tsx", "<tileset ", r#"<tileset tilecount="9" "#);
    assert_eq!(folder.json(ROW)["distances"], json!([0, 1, 2]));
    edit(&folder, "a.tmx", "1,9,1", "1,10,1");
    folder.fails(ROW, 1, &["a.tmx", "tile 9 of the set \"land\"", "only 9 tiles"]);
}

#[test]
fn a_wrong_option_is_named_and_no_file_is_lost() {
    let folder = with_map(SQUARES, (3, 1), &row("ground", "1,3,2"));
    for (options, cause) in [
        ("--solid blocks", r#"property "blocks"; they have "cost", "opaque", "solid", "wet""#),
        ("--walls Ground", r#"no layer "Ground"; the map has "ground""#),
        ("--walls things", "has objects"),
        ("--swim", "this is a Tiled map"),
        ("--png land.tsx", "tile set"),
    ] {
        folder.fails(&format!("{ROW} {options}"), 1, &[cause]);
    }
    Folder::with_map(&["."]).fails("regions a.map --walls x", 1, &["are for Tiled maps"]);
}

#[test]
fn a_map_that_marks_nothing_gets_a_warning() {
    let folder = with_map(SQUARES, (3, 1), &row("ground", "1,3,2"));
    let warning = || String::from_utf8(folder.command(ROW).output().unwrap().stderr).unwrap();
    assert_eq!(warning(), "");
    for file in ["a.tmx", "land.tsx"] {
        let text = String::from_utf8(folder.read(file)).unwrap();
        folder.write(file, text.replace("<property name=\"", "<property name=\"my-"));
    }
    assert!(warning().contains("--solid (it has \"my-cost\""), "{}", warning());
}
