use crate::field::Field;
use crate::sources::{Form, Sources};

impl<'a> Sources<'a> {
    /// The sources of a flee map: each tile that `threat` reaches starts at minus `percent` percent
    /// of its distance, rounded towards 0. Above 100, going downhill passes a threat to reach open
    /// country, in place of backing into a corner; 120 is usual.
    ///
    /// ```
    /// use gradients::{Field, Grid, Options, Pos, Sources, Topology, Wrap};
    ///
    /// let corridor = Grid::new(30, 1, Topology::Square4, Wrap::None)?;
    /// let options = Options::new().step_costs(5, 5);
    /// let threat = Field::compute(corridor, Pos::new(2, 0), options)?;
    /// let flee = Field::compute(corridor, Sources::fleeing(&threat, 120), options)?;
    /// assert_eq!(flee.signed(Pos::new(1, 0)), Some(-22));
    /// assert_eq!(flee.path(Pos::new(1, 0)).last(), Some(Pos::new(29, 0)));
    /// # Ok::<(), gradients::Error>(())
    /// ```
    pub const fn fleeing(threat: &'a Field, percent: u32) -> Self {
        Self(Form::Fleeing { grid: threat.grid(), distances: threat.cells.view(), percent })
    }
}
