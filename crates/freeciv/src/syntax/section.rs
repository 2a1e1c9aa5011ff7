//! Typed look-ups in one section.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use super::lexer::{Lexer, Token};
use crate::Error;
use crate::error::at_most;

/// The most items in a list, and rows in a table.
const MAX_ITEMS: usize = 1 << 20;

pub(crate) struct Section<'a> {
    name: &'a str,
    /// Sorted by key once the file is read.
    entries: Vec<Entry<'a>>,
    /// The offset in the file just past the line of the last entry.
    pub(crate) end: usize,
}

struct Entry<'a> {
    key: &'a str,
    value: &'a str,
    lines: Range<usize>,
}

impl<'a> Section<'a> {
    pub(super) fn new(name: &'a str, end: usize) -> Self {
        Self { name, entries: Vec::new(), end }
    }

    pub(super) fn add(&mut self, key: &'a str, value: &'a str, lines: Range<usize>) {
        self.end = lines.end;
        self.entries.push(Entry { key, value, lines });
    }

    pub(super) fn index(&mut self) {
        self.entries.sort_by_key(|entry| entry.key);
    }

    fn lexer(&self, key: &str) -> Option<Lexer<'a>> {
        let at = self.entries.binary_search_by_key(&key, |entry| entry.key).ok()?;
        Some(Lexer::new(self.entries[at].value))
    }

    /// The value of `key`, or the first of its list.
    pub(crate) fn get<'s>(&'s self, key: &'s str) -> Cell<'s> {
        Cell { text: self.first(key), section: self.name, table: "", key }
    }

    /// The colour in the keys `color.r`, `color.g` and `color.b`, or grey.
    pub(crate) fn colour(&self) -> [u8; 3] {
        ["color.r", "color.g", "color.b"].map(|key| self.get(key).number().unwrap_or(128))
    }

    fn first(&self, key: &str) -> Option<Cow<'a, str>> {
        self.lexer(key)?.next_line().ok()??.1.text()
    }

    /// The items of the list `key`; none if it is absent.
    pub(crate) fn list(&self, key: &str) -> Result<Vec<Cow<'a, str>>, Error> {
        let mut items = Vec::new();
        if let Some(mut lexer) = self.lexer(key) {
            let keep =
                |item: Token<'a>| items.extend(item.text().filter(|_| items.len() <= MAX_ITEMS));
            lexer.row(keep).map_err(|_| self.get(key).invalid("expected a list"))?;
        }
        at_most(MAX_ITEMS, "items in a list", items.len()).map(|()| items)
    }

    /// The named `columns` of each row of a table. Rows may also be written as the keys
    /// `table0.column`, or go on that way where the table ends. An absent table has no rows.
    pub(crate) fn rows<'s, const N: usize>(
        &'s self,
        table: &'s str,
        columns: [&'s str; N],
    ) -> Result<Vec<[Cell<'s>; N]>, Error> {
        let blank = || columns.map(|key| Cell { text: None, section: self.name, table, key });
        let mut rows = Vec::new();
        if let Some(mut lexer) = self.lexer(table)
            && let Some(places) = header(&mut lexer, columns)
        {
            loop {
                at_most(MAX_ITEMS, "rows in a table", rows.len())?;
                let (mut row, mut column) = (blank(), 0);
                let found = lexer.row(|token| {
                    if let Some(at) = places.iter().position(|&place| place == Some(column)) {
                        row[at].text = token.text();
                    }
                    column += 1;
                })?;
                if !found {
                    break;
                }
                rows.push(row);
            }
        }
        loop {
            at_most(MAX_ITEMS, "rows in a table", rows.len())?;
            let mut row = blank();
            for cell in &mut row {
                cell.text = self.first(&format!("{table}{}.{}", rows.len(), cell.key));
            }
            if row.iter().all(|cell| cell.text.is_none()) {
                return Ok(rows);
            }
            rows.push(row);
        }
    }

    /// One column of a table whose rows have numbers with gaps, each value with its row's number.
    /// After the first gap the server writes rows as keys.
    pub(crate) fn numbered<'s>(
        &'s self,
        table: &'s str,
        key: &'s str,
    ) -> Result<BTreeMap<usize, Cell<'s>>, Error> {
        let rows = self.rows(table, [key])?.into_iter().map(|[cell]| cell).enumerate();
        let first = self.entries.partition_point(|entry| entry.key < table);
        let rests = self.entries[first..]
            .iter()
            .map_while(|entry| entry.key.strip_prefix(table).map(|rest| (entry.key, rest)));
        let keyed = rests.filter_map(|(whole, rest)| {
            let row = rest.strip_suffix(key)?.strip_suffix('.')?.parse().ok()?;
            Some((row, Cell { text: self.first(whole), section: self.name, table, key }))
        });
        Ok(rows.chain(keyed).collect())
    }

    /// Where in the file the lines of a table lie, in either of its spellings.
    pub(crate) fn lines_of(&self, table: &str) -> Vec<Range<usize>> {
        let is_row =
            |rest: &str| rest.split_once('.').is_some_and(|(row, _)| row.parse::<u32>().is_ok());
        let belongs =
            |key: &str| key.strip_prefix(table).is_some_and(|rest| rest.is_empty() || is_row(rest));
        self.entries
            .iter()
            .filter(|entry| belongs(entry.key))
            .map(|entry| entry.lines.clone())
            .collect()
    }
}

/// Where each of `columns` is in the table that `lexer` stands before; `None` if it is no table.
fn header<const N: usize>(lexer: &mut Lexer, columns: [&str; N]) -> Option<[Option<usize>; N]> {
    lexer.next_line().ok()?.filter(|&(_, token)| token == Token::OpenTable)?;
    let (mut places, mut column) = ([None; N], 0);
    let note = |title: Token| {
        if let Some(at) =
            columns.iter().position(|&name| title.text().is_some_and(|title| title == name))
        {
            places[at] = Some(column);
        }
        column += 1;
    };
    lexer.row(note).ok()?.then_some(places)
}

/// A value that may be absent, and knows its place for error messages.
pub(crate) struct Cell<'a> {
    text: Option<Cow<'a, str>>,
    section: &'a str,
    table: &'a str,
    key: &'a str,
}

impl Cell<'_> {
    pub(crate) fn optional(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(crate) fn text(&self) -> Result<&str, Error> {
        self.optional().ok_or_else(|| Error::Missing(self.place()))
    }

    pub(crate) fn number<T: FromStr>(&self) -> Result<T, Error> {
        let text = self.text()?;
        text.parse()
            .map_err(|_| self.invalid(format!("\"{text:.20}\" is not a number that fits here")))
    }

    pub(crate) fn number_or<T: FromStr>(&self, default: T) -> Result<T, Error> {
        if self.text.is_some() { self.number() } else { Ok(default) }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.optional().is_some_and(|own| own.eq_ignore_ascii_case(text))
    }

    pub(crate) fn invalid(&self, problem: impl Into<String>) -> Error {
        Error::Invalid { entry: self.place(), problem: problem.into() }
    }

    fn place(&self) -> String {
        match self.table {
            "" => format!("[{}] {}", self.section, self.key),
            table => format!("[{}] {table}, column {}", self.section, self.key),
        }
    }
}
