use std::{fmt, ops::Range};

use context::UnknownKind;
use toml::de::{DeTable, DeValue};

/// What is wrong with a profile, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ProfileError {
    line: Option<usize>,
    message: String,
}

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl ProfileError {
    /// The line at fault, counted from 1, if it is one line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn new(text: &str, span: Option<Range<usize>>, message: String) -> Self {
        let before = span.and_then(|span| text.as_bytes().get(..span.start));
        Self { line: before.map(|before| before.split(|&byte| byte == b'\n').count()), message }
    }

    /// The error for a `name` of some `sort` that is not among the `known` ones.
    pub(super) fn unknown(
        text: &str,
        span: Range<usize>,
        sort: &str,
        name: &str,
        known: &[&str],
    ) -> Self {
        Self::new(text, Some(span), unknown(sort, name, known)).with_hint(text)
    }

    pub(super) fn from_toml(text: &str, error: &toml::de::Error) -> Self {
        let message = error.message();
        // Serde quotes the unknown name first and then each name that it expected.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let sort = [("unknown field", "key"), ("unknown variant", "choice")];
        let sort = sort.iter().find(|(start, _)| message.starts_with(start));
        let message = match (sort, quoted.next()) {
            (Some((_, sort)), Some(name)) => unknown(sort, name, &quoted.collect::<Vec<_>>()),
            (_, Some("modules")) if message.starts_with("missing field") => {
                "missing key `modules`: list them, or name a profile in `based_on`".into()
            }
            _ => message.replace("missing field", "missing key"),
        };
        Self::new(text, error.span(), message).with_hint(text)
    }

    /// Text pasted from a web page or a word processor looks right, so say what is in it.
    fn with_hint(mut self, text: &str) -> Self {
        let line = self.line.and_then(|line| text.lines().nth(line - 1)?.split('#').next());
        if line.is_some_and(|line| line.contains('\u{a0}')) {
            self.message += "; the line has a no-break space, which must be a plain one";
        }
        self
    }

    pub(super) fn from_unknown_kind(text: &str, error: &UnknownKind) -> Self {
        let root = DeTable::parse(text).map(|root| DeValue::Table(root.into_inner()));
        let span = root.ok().and_then(|root| mention(&root, &error.name));
        let known: Vec<_> = error.known.iter().map(String::as_str).collect();
        Self::new(text, span, unknown("kind", &error.name, &known))
    }
}

/// Suggests the known name that is nearest to `name`, or lists them all if none is near.
fn unknown(sort: &str, name: &str, known: &[&str]) -> String {
    let likeness = |other: &&str| (100.0 * strsim::jaro_winkler(&name.to_lowercase(), other)) as u8;
    match known.iter().copied().max_by_key(likeness).filter(|nearest| likeness(nearest) >= 70) {
        Some(nearest) => format!("unknown {sort} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {sort} `{name}`; use one of `{}`", known.join("`, `")),
    }
}

/// Where `name` first stands as a key or a string.
fn mention(value: &DeValue, name: &str) -> Option<Range<usize>> {
    let within = |item: &toml::Spanned<DeValue>| {
        if item.get_ref().as_str() == Some(name) {
            Some(item.span())
        } else {
            mention(item.get_ref(), name)
        }
    };
    let spans: Vec<_> = match value {
        DeValue::Array(items) => items.iter().filter_map(within).collect(),
        DeValue::Table(table) => table
            .iter()
            .filter_map(
                |(key, item)| if key.get_ref() == name { Some(key.span()) } else { within(item) },
            )
            .collect(),
        _ => Vec::new(),
    };
    spans.into_iter().min_by_key(|span| span.start)
}
