/// How modules come by units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Allocation {
    /// The idle units of a bucket are granted to the module that has least of what it requested
    /// there. Nothing holds a module to its grant.
    #[default]
    Neediest,
    /// All fit units are shared among the requests and bookings by priority. A post hires only its
    /// module's share, and gives units up when a request that comes first lacks them.
    ByPriority,
}
