//! Splits text into tokens.

use std::borrow::Cow;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Section(&'a str),
    /// A key, a number, `TRUE` or `FALSE`.
    Word(&'a str),
    /// What stands between quotes, with its escapes.
    Quoted(&'a str),
    /// What stands between dollar signs.
    Raw(&'a str),
    Equals,
    Comma,
    OpenTable,
    CloseTable,
    LineEnd,
}

impl<'a> Token<'a> {
    /// The text of a value.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Quoted(text) if text.contains('\\') => Some(unescape(text).into()),
            Self::Word(text) | Self::Quoted(text) | Self::Raw(text) => Some(text.into()),
            _ => None,
        }
    }
}

fn unescape(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars());
    while let Some(next) = chars.next() {
        match if next == '\\' { chars.next().ok_or(next) } else { Err(next) } {
            Ok('n') => plain.push('\n'),
            Ok('\n') => {}
            Ok(other) | Err(other) => plain.push(other),
        }
    }
    plain
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text.strip_prefix('\u{feff}').unwrap_or(text) }
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn error(&self, problem: &'static str) -> Error {
        let read = &self.text[..self.offset()];
        Error::Syntax { line: read.lines().count().max(1), problem }
    }

    /// Refuses a file that is all one line, which a comment at its start would silently swallow.
    pub(super) fn check_line_ends(&self) -> Result<(), Error> {
        if self.text.lines().next().is_some_and(|line| line.trim().contains('\r')) {
            return Err(self.error("lines end in CR alone; save the file with LF or CRLF"));
        }
        Ok(())
    }

    /// The first token of the next line that has one, and where that line starts.
    pub(super) fn next_line(&mut self) -> Result<Option<(usize, Token<'a>)>, Error> {
        loop {
            let start = self.offset();
            match self.token()? {
                Some(Token::LineEnd) => {}
                token => return Ok(token.map(|token| (start, token))),
            }
        }
    }

    /// The name after `*include`, up to the end of its line.
    pub(super) fn included(&mut self) -> Result<&'a str, Error> {
        let Some(Token::Quoted(name)) = self.token()? else {
            return Err(self.error("expected a file's name in quotes after *include"));
        };
        self.end_line().map(|()| name)
    }

    pub(super) fn end_line(&mut self) -> Result<(), Error> {
        match self.token()? {
            None | Some(Token::LineEnd) => Ok(()),
            _ => Err(self.error("expected a comma or the end of the line")),
        }
    }

    pub(super) fn equals(&mut self) -> Result<(), Error> {
        // A key may name one element of a list, as in `key,1`.
        loop {
            match self.token()? {
                Some(Token::Equals) => return Ok(()),
                Some(Token::Comma | Token::Word(_)) => {}
                _ => return Err(self.error("expected = after the key")),
            }
        }
    }

    /// Checks a list or table up to the end of its last line, and returns its text.
    pub(super) fn value(&mut self) -> Result<&'a str, Error> {
        let start = self.offset();
        match self.next_line()? {
            Some((_, Token::OpenTable)) => while self.row(|_| ())? {},
            first => self.list(first.map(|(_, token)| token), |_| ())?,
        }
        self.end_line()?;
        Ok(&self.text[start..self.offset()])
    }

    /// Hands over the cells of a table's next row; false at the table's end.
    pub(super) fn row(&mut self, cell: impl FnMut(Token<'a>)) -> Result<bool, Error> {
        match self.next_line()? {
            Some((_, Token::CloseTable)) => Ok(false),
            Some((_, first)) => self.list(Some(first), cell).map(|()| true),
            None => Err(self.error("the file ends inside a table; it may be cut short")),
        }
    }

    /// Hands over values with commas between them. A comma carries the list to the next line.
    pub(super) fn list(
        &mut self,
        mut next: Option<Token<'a>>,
        mut item: impl FnMut(Token<'a>),
    ) -> Result<(), Error> {
        loop {
            match next {
                Some(value @ (Token::Word(_) | Token::Quoted(_) | Token::Raw(_))) => item(value),
                Some(_) => return Err(self.error("expected a value")),
                None => return Err(self.error("the file ends before a value; it may be cut short")),
            }
            let Some(rest) = self.rest.trim_start_matches([' ', '\t']).strip_prefix(',') else {
                return Ok(());
            };
            self.rest = rest;
            next = self.next_line()?.map(|(_, token)| token);
        }
    }

    pub(super) fn token(&mut self) -> Result<Option<Token<'a>>, Error> {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        if self.rest.starts_with([';', '#']) {
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
        let sign = match self.rest.as_bytes() {
            [] => return Ok(None),
            [b'\n', ..] => Token::LineEnd,
            [b'=', ..] => Token::Equals,
            [b',', ..] => Token::Comma,
            [b'{', ..] => Token::OpenTable,
            [b'}', ..] => Token::CloseTable,
            [b'[', ..] => return self.until(b']').map(|name| Some(Token::Section(name))),
            [b'$', ..] => return self.until(b'$').map(|text| Some(Token::Raw(text))),
            [quote @ (b'"' | b'\''), ..] => {
                return self.until(*quote).map(|text| Some(Token::Quoted(text)));
            }
            [b'_', b'(', ..] => return self.translated().map(Some),
            _ => {
                let ends_word = |byte| {
                    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'=' | b',' | b'}' | b';' | b'#')
                };
                let length = self.rest.bytes().position(ends_word).unwrap_or(self.rest.len());
                let word = self.take(length);
                // It looks like a space, but would silently make another key of this one.
                if !word.is_ascii() && word.contains('\u{a0}') {
                    return Err(self.error("this has a no-break space, which must be a plain one"));
                }
                return Ok(Some(Token::Word(word)));
            }
        };
        self.take(1);
        Ok(Some(sign))
    }

    /// Reads `_("text")`.
    fn translated(&mut self) -> Result<Token<'a>, Error> {
        self.rest = self.rest[2..].trim_start();
        if !self.rest.starts_with('"') {
            return Err(self.error("expected a string after _("));
        }
        let text = self.until(b'"')?;
        self.rest = self.rest.trim_start_matches(' ').strip_prefix(')').unwrap_or(self.rest);
        Ok(Token::Quoted(text))
    }

    /// What lies between the opening sign, which comes next, and `close`.
    fn until(&mut self, close: u8) -> Result<&'a str, Error> {
        self.take(1);
        let mut escaped = false;
        let length = self.rest.bytes().position(|byte| {
            let closes = byte == close && !escaped;
            escaped = byte == b'\\' && !escaped && close != b'$';
            closes
        });
        let length =
            length.ok_or_else(|| self.error("this is never closed; the file may be cut short"))?;
        Ok(&self.take(length + 1)[..length])
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}
