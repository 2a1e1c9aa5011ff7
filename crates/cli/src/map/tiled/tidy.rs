//! Rewrites a Tiled file as the part of it that counts here, in a form that the `tiled` crate takes.
//!
//! That crate refuses some files that Tiled saves: tile sets without a count, colours that are not
//! set, and tiles as XML elements. It mistakes a hex that is turned by 120° for another tile, panics
//! on a layer that is too short, and unpacks without a limit.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::MAX_TILES;
use super::cells::{self, Packing};

/// Groups are read by recursion.
const MAX_DEPTH: usize = 100;
/// The furthest that a chunk may lie from the origin.
const MAX_OFFSET: u32 = 1 << 28;
/// The crate stores an infinite layer in squares of this side.
const CHUNK_SIDE: u32 = 16;

/// The name of the first element.
pub(super) fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(String::from_utf8_lossy(tag.local_name().as_ref()).into());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

pub(super) fn tidy(text: &str) -> Result<Vec<u8>> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut tidier =
        Tidier { reader, writer: Writer::new(Vec::new()), is_infinite: false, tiles: 0 };
    let done = match tidier.next_child() {
        Ok(Some(root)) => tidier.copy(&root, 0),
        other => other.map(drop),
    };
    done.with_context(|| {
        let read = text.bytes().take(tidier.reader.buffer_position());
        format!("line {}", 1 + read.filter(|&byte| byte == b'\n').count())
    })?;
    Ok(tidier.writer.into_inner())
}

struct Tidier<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    is_infinite: bool,
    /// In the layers so far.
    tiles: u64,
}

impl<'a> Tidier<'a> {
    /// Copies the element that `tag` has begun, or passes over it.
    fn copy(&mut self, tag: &BytesStart, depth: usize) -> Result<()> {
        ensure!(depth < MAX_DEPTH, "groups are nested over {MAX_DEPTH} deep, which is the limit");
        let kept = match tag.local_name().as_ref() {
            b"map" => {
                self.is_infinite = text_of(tag, "infinite")?.as_deref() == Some("1");
                tag.clone()
            }
            b"tileset" if text_of(tag, "source")?.is_some() => {
                // The crate would take an end tag here for the map's.
                self.writer.write_event(Event::Empty(tag.clone()))?;
                return self.skip();
            }
            b"tileset" => uncounted(tag)?,
            b"group" | b"layer" | b"objectgroup" | b"properties" | b"tile" => tag.clone(),
            b"property" if is_plain(tag)? => tag.clone(),
            _ => return self.skip(),
        };
        self.writer.write_event(Event::Start(kept))?;
        while let Some(child) = self.next_child()? {
            if (tag.local_name().as_ref(), child.local_name().as_ref()) == (b"layer", b"data") {
                let name = text_of(tag, "name")?.unwrap_or_default();
                self.copy_data(tag, &child).with_context(|| format!("the layer {name:?}"))?;
            } else {
                self.copy(&child, depth + 1)?;
            }
        }
        Ok(self.writer.write_event(Event::End(tag.to_end()))?)
    }

    fn copy_data(&mut self, layer: &BytesStart, data: &BytesStart) -> Result<()> {
        let packing = Packing::new(
            text_of(data, "encoding")?.as_deref(),
            text_of(data, "compression")?.as_deref(),
        )?;
        let plain = BytesStart::new("data").with_attributes([("encoding", "base64")]);
        self.writer.write_event(Event::Start(plain.clone()))?;
        if self.is_infinite {
            while let Some(chunk) = self.next_child()? {
                let offset = number::<i32>(&chunk, "x")?.unsigned_abs();
                let offset = offset.max(number::<i32>(&chunk, "y")?.unsigned_abs());
                ensure!(
                    offset <= MAX_OFFSET,
                    "a chunk lies over {MAX_OFFSET} tiles from the origin"
                );
                self.writer.write_event(Event::Start(chunk.clone()))?;
                self.copy_cells(&chunk, packing)?;
                self.writer.write_event(Event::End(chunk.to_end()))?;
            }
        } else {
            self.copy_cells(layer, packing)?;
        }
        Ok(self.writer.write_event(Event::End(plain.to_end()))?)
    }

    /// Copies the rest of an element that holds the tiles of `block`, which is a layer or a chunk.
    fn copy_cells(&mut self, block: &BytesStart, packing: Packing) -> Result<()> {
        let (width, height) = (number::<u32>(block, "width")?, number::<u32>(block, "height")?);
        let stored = u64::from(width.max(CHUNK_SIDE)) * u64::from(height.max(CHUNK_SIDE));
        self.tiles = self.tiles.saturating_add(stored);
        ensure!(
            self.tiles <= MAX_TILES,
            "the layers have over {MAX_TILES} tiles, which is the limit"
        );

        let mut text = String::new();
        loop {
            match self.next()? {
                Event::Text(part) => text += &part.unescape()?,
                Event::CData(part) => text += str::from_utf8(&part)?,
                Event::Start(tag) if tag.local_name().as_ref() == b"tile" => {
                    text += &(text_of(&tag, "gid")?.unwrap_or_else(|| "0".into()) + ",");
                    self.skip()?;
                }
                Event::Start(_) => self.skip()?,
                Event::End(_) => break,
                _ => {}
            }
        }
        let plain = cells::repack(&text, packing, width as usize * height as usize)?;
        Ok(self.writer.write_event(Event::Text(BytesText::from_escaped(plain)))?)
    }

    /// The start of the next element within this one; `None` at this one's end.
    fn next_child(&mut self) -> Result<Option<BytesStart<'a>>> {
        loop {
            match self.next()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// Passes over the rest of this element.
    fn skip(&mut self) -> Result<()> {
        let mut open = 1_usize;
        while open > 0 {
            open = if self.next_child()?.is_some() { open + 1 } else { open - 1 };
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event() {
            Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)) => {
                bail!("the file is cut short")
            }
            Ok(event) => Ok(event),
            Err(error) => bail!("this is not valid XML: {error}"),
        }
    }
}

/// A tile set's start with a count of 0, so that no room is made for tiles without properties.
///
/// The true count, or 0 if it states none, is kept as its columns.
fn uncounted(tag: &BytesStart) -> Result<BytesStart<'static>> {
    let mut kept = BytesStart::new("tileset");
    for name in ["firstgid", "name"] {
        kept.extend_attributes(text_of(tag, name)?.as_deref().map(|value| (name, value)));
    }
    let count = number::<u32>(tag, "tilecount").unwrap_or(0).to_string();
    Ok(kept.with_attributes([
        ("tilecount", "0"),
        ("columns", &*count),
        ("tilewidth", "1"),
        ("tileheight", "1"),
    ]))
}

/// Whether a property could be a flag or a cost.
fn is_plain(property: &BytesStart) -> Result<bool> {
    let kind = text_of(property, "type")?;
    let is_plain = kind.is_none_or(|kind| ["bool", "int", "float", "string"].contains(&&*kind));
    Ok(is_plain && text_of(property, "value")?.is_some())
}

fn text_of(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let value = || tag.try_get_attribute(name)?.map(|it| it.unescape_value()).transpose();
    match value() {
        Ok(value) => Ok(value.map(Into::into)),
        Err(error) => bail!("this is not valid XML: {error}"),
    }
}

fn number<T: FromStr>(tag: &BytesStart, name: &str) -> Result<T> {
    let number = text_of(tag, name)?.and_then(|text| text.parse().ok());
    number.with_context(|| format!("its {name} is missing, or is no whole number in range"))
}
