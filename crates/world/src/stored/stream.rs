use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format1;
use super::format2::{Knowledge, Setting};
use crate::World;

/// Why a value could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not describe such a value.
    #[error("its contents cannot be decoded")]
    Undecodable,
    /// The knowledge is of a map of another shape.
    #[error("a team knows another map")]
    OtherMap,
    /// The map has more tiles than the host allows.
    #[error("its map is too large")]
    TooLarge,
}

/// Makes a body in format 2.
#[derive(Debug, Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    /// Adds a value of the host's own.
    ///
    /// # Panics
    /// If its `Serialize` fails, which a derived one never does.
    pub fn value(&mut self, value: &impl Serialize) {
        ciborium::into_writer(value, &mut self.0).expect("plain data always encodes");
    }

    /// Adds a whole world.
    pub fn world(&mut self, world: &World) {
        self.value(&Setting::of(world));
        self.knowledge(world);
    }

    /// Adds a world but for its catalogue, team and start, which the host can work out again.
    pub fn knowledge(&mut self, world: &World) {
        self.value(&Knowledge::of(world));
    }

    /// The body.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

/// Takes values from a body in the order in which they were added.
#[derive(Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Postcard,
    Cbor,
}

impl<'a> Reader<'a> {
    /// Reads what a [`Writer`] made.
    pub fn new(body: &'a [u8]) -> Self {
        Self { rest: body, encoding: Encoding::Cbor }
    }

    /// Reads a body in format 1.
    pub fn format_1(body: &'a [u8]) -> Self {
        Self { rest: body, encoding: Encoding::Postcard }
    }

    /// The next value. In format 1 it is read as `Frozen`, which gives its fields their names, and
    /// is then read again by those names.
    ///
    /// # Errors
    /// If something else comes next.
    pub fn value<Frozen, T>(&mut self) -> Result<T, Error>
    where
        Frozen: Serialize + DeserializeOwned,
        T: DeserializeOwned,
    {
        match self.encoding {
            Encoding::Cbor => by_name(&mut self.rest),
            Encoding::Postcard => {
                let frozen: Frozen;
                (frozen, self.rest) =
                    postcard::take_from_bytes(self.rest).map_err(|_| Error::Undecodable)?;
                let mut named = Writer::default();
                named.value(&frozen);
                by_name(&mut named.0.as_slice())
            }
        }
    }

    /// The next world. A map is packed tightly, so say how many tiles are worth unpacking.
    ///
    /// # Errors
    /// If something else comes next, or its map has more than `most_tiles`.
    pub fn world(&mut self, most_tiles: usize) -> Result<World, Error> {
        let setting = self.value::<format1::Setting, Setting>()?;
        let knowledge = self.value::<format1::Knowledge, Knowledge>()?;
        if knowledge.grid().area() > most_tiles {
            return Err(Error::TooLarge);
        }
        knowledge.into_world(setting).ok_or(Error::Undecodable)
    }

    /// The world that has the next knowledge, and the catalogue, team and start of `blank`.
    ///
    /// # Errors
    /// If something else comes next, or its map has not the shape of `blank`'s.
    pub fn knowledge(&mut self, blank: &World) -> Result<World, Error> {
        let knowledge = self.value::<format1::Knowledge, Knowledge>()?;
        if knowledge.grid() != blank.grid() {
            return Err(Error::OtherMap);
        }
        knowledge.into_world(Setting::of(blank)).ok_or(Error::Undecodable)
    }

    /// The bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

fn by_name<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Error> {
    ciborium::from_reader(bytes).map_err(|_| Error::Undecodable)
}
