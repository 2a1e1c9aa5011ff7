//! What [`settings!`](crate::settings!) needs to store a table and read it.

use std::fmt;

pub use serde;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::Setting;

pub trait Table {
    const NAMES: &[&str];
    const RETIRED: &[&str];

    fn read_key<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error>;
    fn read_row<'de, A: SeqAccess<'de>>(&mut self, row: A) -> Result<(), A::Error>;
}

/// A setting over which a stated value is read.
#[derive(Debug)]
pub struct Over<'a, T>(pub &'a mut T);

impl<'de, T: Setting + Deserialize<'de>> DeserializeSeed<'de> for Over<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, stated: D) -> Result<(), D::Error> {
        self.0.read_over(stated)
    }
}

impl<'de, T: Table> Visitor<'de> for Over<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key_seed(KeyOf(T::NAMES, T::RETIRED))? {
            self.0.read_key(&key, &mut map)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, row: A) -> Result<(), A::Error> {
        self.0.read_row(row)
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}

/// Refuses an unknown key as it is read, so that the error has its place.
struct KeyOf(&'static [&'static str], &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for KeyOf {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, stated: D) -> Result<String, D::Error> {
        let key = String::deserialize(stated)?;
        let is_known = self.0.iter().chain(self.1).any(|known| *known == key);
        if is_known { Ok(key) } else { Err(Error::unknown_field(&key, self.0)) }
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! stored_table {
    ($name:ident [$($key:ident)*] [$($retired:ident)*] $keys:expr) => { const _: () = {
        use $crate::settings::reading::{Over, Table, serde::{self, de, ser::SerializeStruct}};

        impl $crate::settings::Setting for $name {
            const SHAPE: $crate::settings::Shape = $crate::settings::Shape::Table($keys);

            fn read_over<'de, D: de::Deserializer<'de>>(&mut self, stated: D) -> Result<(), D::Error> {
                stated.deserialize_any(Over(self))
            }
        }

        impl Table for $name {
            const NAMES: &[&str] = &[$(stringify!($key)),*];
            const RETIRED: &[&str] = &[$(stringify!($retired)),*];

            fn read_key<'de, A: de::MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                match key {
                    $(stringify!($key) => map.next_value_seed(Over(&mut self.$key)),)*
                    _ => map.next_value::<de::IgnoredAny>().map(drop),
                }
            }

            fn read_row<'de, A: de::SeqAccess<'de>>(&mut self, mut row: A) -> Result<(), A::Error> {
                $(self.$key = row.next_element()?.ok_or_else(|| de::Error::missing_field(stringify!($key)))?;)*
                Ok(())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: de::Deserializer<'de>>(stated: D) -> Result<Self, D::Error> {
                let mut table = Self::default();
                stated.deserialize_struct(stringify!($name), Self::NAMES, Over(&mut table))?;
                Ok(table)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut table = serializer.serialize_struct(stringify!($name), Self::NAMES.len())?;
                $(table.serialize_field(stringify!($key), &self.$key)?;)*
                table.end()
            }
        }
    }; };
}
