use std::cmp::Ordering;

use world::{Ability, PerRole, Phase, Precedence, Skills, UnitRole};

use super::cursor::Cursor;
use crate::error::Result;
use crate::{Building, BuildingType, Game, Resource, Team, Unit};

const UNIT_TABLE: usize = 1492;
const ABILITIES: usize = 17;
const STOCK_SLOTS: usize = 15;

/// Reads the head that a team has in two places, and returns its colour.
pub(super) fn head(file: &mut Cursor) -> Result<[u8; 3]> {
    file.skip(12)?;
    let colour = file.array()?;
    file.skip(if file.version < 73 { 5 + UNIT_TABLE } else { 5 })?;
    Ok(colour)
}

pub(super) fn read(file: &mut Cursor) -> Result<Team> {
    file.section = "teams";
    let colour = head(file)?;
    let units = slots(file, unit)?;
    let mut buildings = slots(file, building)?;
    file.skip(6 * units.len())?; // The buildings that each unit deals with.
    for building in &mut buildings {
        building.staff_wanted = building_links(file)?;
    }
    file.skip(24)?; // Alliance and vision masks.
    let start = file.pos()?;
    file.skip(12 + 4 * STOCK_SLOTS)?; // How the start was set, conversions, market stock.
    file.list(24)?; // Statistics.
    file.skip_since(73, UNIT_TABLE)?;
    Ok(Team { start, colour, units, buildings })
}

fn slots<T>(file: &mut Cursor, record: fn(&mut Cursor) -> Result<T>) -> Result<Vec<T>> {
    let mut used = Vec::new();
    for _ in 0..Game::SLOTS {
        if file.u32()? != 0 {
            used.push(record(file)?);
        }
    }
    Ok(used)
}

fn unit(file: &mut Cursor) -> Result<Unit> {
    let role = UnitRole::ALL[file.at_most(2, "kind of unit")?];
    file.list(1)?; // Its skin.
    file.skip(6)?; // Its id, and whether it is dead.
    let pos = file.pos()?;
    file.skip(4 * 16)?; // Its action, job and target.
    file.skip_since(61, 1)?;
    let hp = file.i32()?;
    file.skip(4)?;
    let food = file.i32()?;
    file.skip(16)?; // Appetite and fruit eaten.
    let skills = skills(file, role)?;
    file.skip(4)?; // Experience towards the next level.
    let rank = file.small(u8::MAX)?;
    file.skip(4)?;
    let load = Resource::ALL.get(file.u32()? as usize).copied();
    file.skip(4)?;
    Ok(Unit { role, pos, hp, food, skills, rank, load })
}

fn skills(file: &mut Cursor, role: UnitRole) -> Result<Skills> {
    let mut levels = [0; ABILITIES];
    for level in &mut levels {
        file.skip(4)?;
        *level = file.small(3)?;
        file.skip(4)?;
    }
    let [_, _, _, walk, swim, _, _, harvest, speed, strength, _, ground_attack, ..] = levels;
    let mut skills = Skills::default();
    skills[Ability::Walk] = walk;
    skills[Ability::Swim] = swim;
    skills[Ability::Work] = harvest;
    skills[Ability::Fight] =
        if role == UnitRole::Explorer { ground_attack } else { speed.min(strength) };
    Ok(skills)
}

fn building(file: &mut Cursor) -> Result<Building> {
    let (state, works) = (file.u32()?, file.u32()?);
    file.skip(2)?; // Its id.
    let pos = file.pos()?;
    file.skip_since(61, 1)?;
    file.skip_since(81, 1)?;
    let priority = if file.version >= 79 { file.i32()? } else { 0 };
    file.skip_since(79, 4)?;
    let radius = file.small(u8::MAX)?;
    file.skip(20)?; // What a clearing flag clears.
    let min_level = file.small(3)?;
    let mut stock = [0; 8];
    for amount in &mut stock {
        *amount = file.i32()?.clamp(0, u16::MAX.into()) as u16;
    }
    file.skip(4 * (STOCK_SLOTS - stock.len()))?;
    let (hp, countdown) = (file.i32()?, file.small(u8::MAX)?);
    file.skip(4)?; // The sum of the ratios.
    let mut ratios = PerRole::default();
    for role in UnitRole::ALL {
        ratios[role] = file.small(u8::MAX)?;
        file.skip(4)?;
    }
    file.skip(16)?; // Market masks and aim.
    let bullets = file.small(u8::MAX)?;
    let model = BuildingType::try_from(file.u32()?)?;
    Ok(Building {
        model,
        pos,
        phase: phase(model, state, works),
        hp,
        stock,
        staff_wanted: 0,
        precedence: match priority.cmp(&0) {
            Ordering::Less => Precedence::Low,
            Ordering::Equal => Precedence::Normal,
            Ordering::Greater => Precedence::High,
        },
        ratios,
        countdown,
        bullets,
        radius,
        min_level,
        seen_by: file.u32()?,
    })
}

fn phase(model: BuildingType, state: u32, works: u32) -> Phase {
    match (state, works) {
        (0 | 2, _) => Phase::Demolition,
        (3 | 4, _) if !model.is_site() => Phase::Emptying,
        _ if !model.is_site() => Phase::Finished,
        (_, 3) => Phase::Repair,
        _ if model.level() > 0 => Phase::Upgrade,
        _ => Phase::Construction,
    }
}

/// Reads a building's lists of units, and returns how many workers it wants.
fn building_links(file: &mut Cursor) -> Result<u8> {
    file.skip(4)?;
    file.list(2)?; // Workers.
    file.skip(4)?;
    let wanted = file.small(u8::MAX)?;
    file.skip(4)?;
    file.skip_since(65, 4)?;
    file.skip_since(70, 4)?;
    file.skip_since(74, 4)?; // Why hiring failed: one count at first, then eight.
    file.skip_since(77, 28)?;
    file.list(2)?; // Guests.
    if file.version >= 80 {
        file.list(2)?;
    }
    Ok(wanted)
}
