//! What differs between the releases of Freeciv that can be joined.

use std::sync::OnceLock;

use super::Error;

/// A release of Freeciv 3, by its minor number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Release(pub(super) u32);

impl Release {
    /// The release that the server's greeting names, if `line` is that.
    pub(super) fn greeting(line: &str) -> Option<Result<Self, Error>> {
        let version = line.split_once("server for Freeciv version ")?.1.trim();
        let known = (0..=2).find(|minor| version.starts_with(&format!("3.{minor}.")));
        Some(known.map(Self).ok_or_else(|| Error::ServerVersion(version.into())))
    }

    /// What our own clients can do. Without `ids32`, a server of 3.1 takes no city past 65,535.
    pub(super) fn capabilities(self) -> String {
        format!("+Freeciv-3.{}-network{}", self.0, if self.0 == 1 { " ids32" } else { "" })
    }
}

/// The capabilities that the two sides of a connection named in the join.
#[derive(Debug, Default)]
pub(super) struct Terms {
    pub(super) client: OnceLock<String>,
    pub(super) server: OnceLock<String>,
}

impl Terms {
    /// The bytes of a city's id.
    pub(super) fn city_width(&self) -> usize {
        let both_name = |capability| {
            let names = |side: &String| side.split([' ', ',']).any(|it| it == capability);
            [&self.client, &self.server].iter().all(|side| side.get().is_some_and(names))
        };
        if both_name("+Freeciv-3.2-network") || both_name("ids32") { 4 } else { 2 }
    }
}

#[cfg(test)]
mod tests {
    use super::{Release, Terms};

    #[test]
    fn ids_are_wide_from_3_2_on_or_where_both_sides_ask() {
        let width = |client: String, server: &str| {
            Terms { client: client.into(), server: server.to_owned().into() }.city_width()
        };
        assert_eq!(width(Release(0).capabilities(), "+Freeciv-3.0-network year32"), 2);
        assert_eq!(width(Release(1).capabilities(), "+Freeciv-3.1-network"), 2);
        assert_eq!(width(Release(1).capabilities(), "+Freeciv-3.1-network obsinv ids32"), 4);
        assert_eq!(width("+Freeciv-3.1-network".into(), "+Freeciv-3.1-network ids32"), 2);
        assert_eq!(width(Release(2).capabilities(), "+Freeciv-3.2-network tu32"), 4);
    }

    #[test]
    fn a_later_server_is_refused_by_its_version() {
        let greet = |version| {
            Release::greeting(&format!("This is the server for Freeciv version {version}"))
        };
        assert_eq!(greet("3.2.6").unwrap().unwrap(), Release(2));
        assert!(greet("3.3.0-dev").unwrap().unwrap_err().to_string().contains("3.3.0-dev"));
    }
}
