//! Fair maps. One random layout is stamped around every team's start, and the starts are evenly
//! spaced along a line that winds round the torus, so the map looks the same from each of them.

mod borders;
mod landscape;

use glob2::{Building, BuildingType, Cell, Game, Ground, Kind, Resource, Team, Unit};
pub use landscape::Landscape;
use world::{Layer, Pos, UnitRole};

use crate::SetupError;
use crate::dice::Dice;
use crate::land::{Gait, Land};
use crate::space::{Board, DIRECTIONS, Flood, Spot, Torus, Zone};

const MOST_TEAMS: usize = 8;
const LEAST_TILES_PER_TEAM: usize = 1024;
/// Away from the starts there is one lake, with fields and woods, to this many tiles.
const TILES_PER_LAKE: usize = 700;
/// The radius around a start that is kept free of resources. Water keeps two tiles further off.
const CLEARING: u8 = 6;

/// Generates a square map for `teams`, each with a swarm, four workers and an explorer, and with
/// water, wheat, wood, stone and algae nearby. The teams can walk to each other.
///
/// With 2, 4 or 8 teams the map is exactly the same from every start. Otherwise each team has the
/// same layout, but its neighbours may be a tile nearer or further.
///
/// # Errors
/// Unless `side` is 64, 128, 256 or 512, and there are 1 to 8 teams (at most 4 at side 64).
pub fn generate(seed: u64, side: u32, teams: usize) -> Result<Game, SetupError> {
    generate_landscape(seed, side, teams, Landscape::Plains)
}

/// As [`generate`], in another landscape.
///
/// # Errors
/// As for [`generate`].
pub fn generate_landscape(
    seed: u64,
    side: u32,
    teams: usize,
    landscape: Landscape,
) -> Result<Game, SetupError> {
    let torus = Torus::new(side, side).ok_or(SetupError::Size { width: side, height: side })?;
    let most = MOST_TEAMS.min(torus.area() / LEAST_TILES_PER_TEAM);
    if !(1..=most).contains(&teams) {
        return Err(SetupError::Teams { asked: teams, most });
    }
    let mut painter =
        Painter { torus, landscape, starts: starts(torus, teams), dice: Dice::new(seed) };
    loop {
        let cells = painter.paint();
        if painter.is_playable(&cells) {
            let teams = painter.starts.iter().map(|&start| team(torus, start)).collect();
            return Ok(Game::new(format!("Generated {seed}"), cells, teams));
        }
    }
}

/// Evenly spaced starts, on the slope that keeps them furthest apart.
fn starts(torus: Torus, teams: usize) -> Vec<Spot> {
    let (side, teams) = (torus.width() as i32, teams as i32);
    let line = |slope: i32| -> Vec<Spot> {
        let along = |step: i32| side / 4 + step % teams * side / teams;
        (0..teams).map(|team| torus.spot(Pos::new(along(team), along(team * slope)))).collect()
    };
    let gap = |line: &Vec<Spot>| line[1..].iter().map(|&other| torus.squared(line[0], other)).min();
    (0..teams).map(line).max_by_key(gap).unwrap_or_default()
}

fn team(torus: Torus, start: Spot) -> Team {
    let at = |step| torus.pos(torus.offset(start, step));
    let mut team = Team::default();
    team.start = torus.pos(start);
    team.buildings.push(Building::new(BuildingType::first(Kind::Swarm).finished(), at((-2, -2))));
    let workers = [(-3, -3), (2, -3), (-3, 2), (2, 2)].map(|step| (UnitRole::Worker, step));
    let units = workers.into_iter().chain([(UnitRole::Explorer, (0, 2))]);
    team.units.extend(units.map(|(role, step)| Unit::new(role, at(step))));
    team
}

/// A place, relative to a start.
type Offset = (i32, i32);

struct Lake {
    centre: Offset,
    radius: i32,
    /// The directions from it in which its wheat and its wood lie.
    wheat: usize,
    wood: usize,
}

/// The place `distance` from `from` in one of the eight directions, which may be counted past 7.
fn towards(from: Offset, direction: usize, distance: i32) -> Offset {
    let (dx, dy) = DIRECTIONS[direction % 8];
    let length = if dx != 0 && dy != 0 { distance * 5 / 7 } else { distance };
    (from.0 + dx * length, from.1 + dy * length)
}

struct Painter {
    torus: Torus,
    landscape: Landscape,
    starts: Vec<Spot>,
    dice: Dice,
}

impl Painter {
    fn paint(&mut self) -> Layer<Cell> {
        let facing = self.dice.below(8) as usize;
        let lakes = self.lakes(facing);
        let mut cells = self.terrain(&lakes);
        for lake in &lakes {
            let bank = |direction| towards(lake.centre, direction, lake.radius + 4);
            self.plant(&mut cells, Resource::Wood, bank(lake.wood), 5);
            self.plant(&mut cells, Resource::Wheat, bank(lake.wheat), 5);
            self.plant(&mut cells, Resource::Algae, towards(lake.centre, lake.wheat, 2), 3);
            let outcrop = self.anywhere();
            self.plant(&mut cells, Resource::Stone, outcrop, 2);
        }
        let orchard = self.anywhere();
        for (direction, fruit) in
            [(0, Resource::Cherry), (3, Resource::Orange), (5, Resource::Prune)]
        {
            self.plant(&mut cells, fruit, towards(orchard, direction, 3), 0);
        }
        let quarry = towards((0, 0), facing + 5, self.dice.between(10, 13));
        self.plant(&mut cells, Resource::Stone, quarry, 1);
        for spot in self.torus.members(self.clearings(CLEARING).tiles()) {
            cells.as_mut_slice()[spot.index()] = Cell::new(Ground::Grass);
        }
        if self.landscape == Landscape::Unequal {
            self.blight(&mut cells);
        }
        cells
    }

    /// Two lakes at home, the first with its wheat on the near bank, and others anywhere.
    fn lakes(&mut self, facing: usize) -> Vec<Lake> {
        let count = (self.torus.area() / self.starts.len() / TILES_PER_LAKE).max(2);
        let count = if self.landscape == Landscape::Lakes { 2 * count } else { count };
        let lake = |number| {
            let radius = self.dice.between(4, if number < 2 { 6 } else { 8 });
            let home = |direction| towards((0, 0), direction, radius + 12);
            let (centre, wheat, wood) = match number {
                0 => (home(facing), facing + 4, facing),
                1 => (home(facing + 2), facing + 4, facing + 6),
                _ => {
                    let wheat = self.dice.below(8) as usize;
                    (self.anywhere(), wheat, wheat + 4)
                }
            };
            Lake { centre, radius, wheat, wood }
        };
        (0..count).map(lake).collect()
    }

    /// As in the game, terrain is drawn on the corners of tiles, and sand parts water from grass.
    fn terrain(&mut self, lakes: &[Lake]) -> Layer<Cell> {
        let (torus, dry) = (self.torus, self.clearings(CLEARING + 2));
        let (mut water, mut sand) = (self.channels(), Board::new(torus));
        for lake in lakes {
            for spot in self.blob(lake.centre, lake.radius).concat() {
                water.set(spot, !dry.has(spot));
            }
            // Algae only grow with sand nearby.
            let beach = towards(lake.centre, lake.wood + 1, lake.radius + 1);
            self.blob(beach, 2).concat().into_iter().for_each(|spot| sand.set(spot, true));
        }
        for ford in self.fords() {
            water.paint(torus, ford, false);
        }
        let corner = |spot| match (water.has(spot), torus.around(spot, water.tiles()).len()) {
            (true, _) => Ground::Water,
            (false, 0) if !sand.has(spot) => Ground::Grass,
            _ => Ground::Sand,
        };
        let corners: Vec<_> = torus.spots().map(corner).collect();
        Layer::from_fn(torus.grid(), |pos| {
            let corner = |(dx, dy)| corners[torus.spot(pos.offset(dx, dy)).index()];
            let [first, rest @ ..] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(corner);
            Cell::new(if rest == [first; 3] { first } else { Ground::Shore })
        })
    }

    fn plant(&mut self, cells: &mut Layer<Cell>, resource: Resource, centre: Offset, radius: i32) {
        let soil = if resource == Resource::Algae { Ground::Water } else { Ground::Grass };
        for copies in self.blob(centre, radius) {
            let amount = self.dice.between(2, 4) as u8;
            for spot in copies {
                let cell = &mut cells.as_mut_slice()[spot.index()];
                if cell.ground == soil {
                    (cell.resource, cell.amount) = (Some(resource), amount);
                }
            }
        }
    }

    /// A ragged patch of three discs: for each of its tiles, the copies around all the starts.
    fn blob(&mut self, centre: Offset, radius: i32) -> Vec<Vec<Spot>> {
        let (torus, reach) = (self.torus, (radius + 1) / 2);
        let mut tiles = Vec::new();
        for _ in 0..3 {
            let mut near = |at: i32| at + self.dice.between(-reach, reach);
            let middle = torus.spot(Pos::new(near(centre.0), near(centre.1)));
            for Pos { x, y } in
                Zone::circle(torus, middle, radius as u8).spots(torus).map(|spot| torus.pos(spot))
            {
                tiles.push(self.starts.iter().map(|&start| torus.offset(start, (x, y))).collect());
            }
        }
        tiles
    }

    fn anywhere(&mut self) -> Offset {
        let last = self.torus.width() as i32 - 1;
        (self.dice.between(0, last), self.dice.between(0, last))
    }

    fn clearings(&self, radius: u8) -> Board {
        Board::of(self.torus, self.starts.iter().map(|&at| Zone::circle(self.torus, at, radius)))
    }

    /// Whether each team can walk to the first, or on islands cannot, and can walk soon to all that it needs.
    fn is_playable(&self, cells: &Layer<Cell>) -> bool {
        let (torus, land) = (self.torus, Land::new(self.torus, cells.as_slice(), 1));
        let gait = Gait { team: world::TeamId(0), swims: false };
        let (first, mut flood) = (Board::of(torus, [Zone::tile(self.starts[0])]), Flood::default());
        let needs = [
            (Resource::Wheat, 8),
            (Resource::Wood, 10),
            (Resource::Stone, 14),
            (Resource::Algae, 24),
        ];
        self.starts.iter().map(|&start| Zone::tile(start)).all(|start| {
            let supplied = needs.into_iter().all(|(resource, limit)| {
                let sought = (land.firm(gait), land.crop(gait.team, resource));
                flood.search(torus, start, sought, limit).next().is_some()
            });
            let sought = (land.firm(gait), first.tiles());
            let is_apart =
                self.landscape == Landscape::Islands && !start.contains(torus, self.starts[0]);
            supplied && flood.search(torus, start, sought, u32::MAX).next().is_none() == is_apart
        })
    }
}
