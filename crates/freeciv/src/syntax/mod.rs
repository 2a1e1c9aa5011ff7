//! The text format that saves and rulesets share: sections of lists and tables.
//!
//! Parsing only finds where each entry lies. Values are read when asked for, since most of a save
//! is of no concern here.

mod include;
mod lexer;
mod section;

use std::collections::BTreeMap;

pub(crate) use include::expand;
use lexer::{Lexer, Token};
pub(crate) use section::{Cell, Section};

use crate::Error;
use crate::error::at_most;

const MAX_BYTES: usize = 256 << 20;
const MAX_ENTRIES: usize = 4_000_000;
const MAX_SECTIONS: usize = 100_000;

pub(crate) struct File<'a> {
    sections: BTreeMap<&'a str, Section<'a>>,
}

impl<'a> File<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Error> {
        at_most(MAX_BYTES, "bytes", text.len())?;
        let mut lexer = Lexer::new(text);
        lexer.check_line_ends()?;
        let (mut sections, mut name) = (BTreeMap::<_, Section>::new(), None);
        for entries in 0.. {
            at_most(MAX_ENTRIES, "entries", entries)?;
            at_most(MAX_SECTIONS, "sections", sections.len())?;
            let Some((start, token)) = lexer.next_line()? else { break };
            match token {
                Token::Section(title) => {
                    name = Some(title);
                    lexer.end_line()?;
                    sections.entry(title).or_insert_with(|| Section::new(title, lexer.offset()));
                }
                // Left by a caller who has no way to open files. It may well hold nothing on roads.
                Token::Word("*include") => _ = lexer.included()?,
                Token::Word(key) => {
                    let section = name.and_then(|name| sections.get_mut(name));
                    let section = section.ok_or_else(|| lexer.error("expected a [section]"))?;
                    lexer.equals()?;
                    let value = lexer.value()?;
                    section.add(key, value, start..lexer.offset());
                }
                _ => return Err(lexer.error("expected a key or a [section]")),
            }
        }
        sections.values_mut().for_each(Section::index);
        Ok(Self { sections })
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.get(name)
    }

    /// Whether the file says that it is a scenario, which may lack a map or players.
    pub(crate) fn is_scenario(&self) -> bool {
        self.get("scenario").is_some_and(|scenario| scenario.get("is_scenario").is("TRUE"))
    }

    pub(crate) fn section(&self, name: &str) -> Result<&Section<'a>, Error> {
        self.get(name).ok_or_else(|| Error::Missing(format!("[{name}]")))
    }

    /// The sections whose names start with `prefix`, each with the rest of its name.
    pub(crate) fn starting_with(
        &self,
        prefix: &str,
    ) -> impl Iterator<Item = (&'a str, &Section<'a>)> {
        self.sections
            .iter()
            .filter_map(move |(name, section)| Some((name.strip_prefix(prefix)?, section)))
    }
}
