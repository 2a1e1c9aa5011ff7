//! Maps as pictures: `C` city, `=` road, `~` water, `^` mountain (6 turns), `.` plain (2 turns).

use grid::Layer;
use roadnet::{Pos, Roadbed, Survey, Topology, Wrap};

#[derive(Clone, Debug)]
pub(crate) struct Map(pub(crate) Layer<char>);

impl Map {
    pub(crate) fn parse(picture: &str, topology: Topology, wrap: Wrap) -> Self {
        Self(Layer::parse(picture, topology, wrap).unwrap())
    }

    pub(crate) fn cities(&self) -> Vec<Pos> {
        self.0.select(|&c| c == 'C').iter().collect()
    }

    pub(crate) fn tile(&self, pos: Pos) -> Roadbed {
        match self.0.get(pos).unwrap() {
            'C' | '=' => Roadbed::Built,
            '~' => Roadbed::Blocked,
            '^' => Roadbed::Open(6),
            _ => Roadbed::Open(2),
        }
    }

    pub(crate) fn survey(&self) -> Survey {
        Survey::new(self.0.grid(), &self.cities(), |pos| self.tile(pos)).unwrap()
    }

    pub(crate) fn set(&mut self, pos: Pos, tile: char) {
        *self.0.get_mut(pos).unwrap() = tile;
    }
}
