//! `*include "file"`, which may stand on any line of a ruleset, even among the rows of a table.

use super::MAX_BYTES;
use super::lexer::{Lexer, Token};
use crate::Error;
use crate::error::at_most;

/// The most files that one file may pull in, directly or not.
const MAX_FILES: usize = 256;

/// Gives the text of a file in Freeciv's data folders, or says why it cannot.
pub(crate) type Open<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

/// The text of the file `name`, with each `*include` replaced by what it names.
pub(crate) fn expand(name: &str, open: Open) -> Result<String, Error> {
    let mut expansion = Expansion { open, text: String::new(), trail: Vec::new(), files: 0 };
    expansion.add(name).map(|()| expansion.text)
}

struct Expansion<'a> {
    open: Open<'a>,
    text: String,
    /// The files being read, outermost first.
    trail: Vec<String>,
    files: usize,
}

impl Expansion<'_> {
    fn add(&mut self, name: &str) -> Result<(), Error> {
        let fault = |problem: String| Error::File { name: name.into(), problem };
        if self.trail.iter().any(|outer| outer == name) {
            return Err(fault("the file includes itself".into()));
        }
        self.files += 1;
        at_most(MAX_FILES, "included files", self.files)?;
        let text = (self.open)(name).map_err(fault)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        at_most(MAX_BYTES, "bytes", self.text.len() + text.len())?;

        self.trail.push(name.into());
        let mut lexer = Lexer::new(text);
        lexer.check_line_ends().map_err(|error| fault(error.to_string()))?;
        let mut copied = 0;
        while let Some((start, inner)) =
            next_include(&mut lexer).map_err(|error| fault(error.to_string()))?
        {
            self.text += &text[copied..start];
            self.add(inner)?;
            self.text.push('\n');
            copied = lexer.offset();
        }
        self.text += &text[copied..];
        self.trail.pop();
        Ok(())
    }
}

/// Where the next `*include` starts, and what it names. Strings and comments are passed over.
fn next_include<'a>(lexer: &mut Lexer<'a>) -> Result<Option<(usize, &'a str)>, Error> {
    loop {
        let start = lexer.offset();
        match lexer.token()? {
            None => return Ok(None),
            Some(Token::Word("*include")) => return Ok(Some((start, lexer.included()?))),
            Some(_) => {}
        }
    }
}
