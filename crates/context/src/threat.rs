use imap::{Falloff, Influence, Stamp};
use world::World;

/// How far beyond its weapon's reach a unit is felt.
const MARCH_TILES: u32 = 5;

/// Where the enemies' troops are strong: each spreads its might over the tiles that it can soon strike.
pub fn threat(world: &World) -> Influence {
    let mut threat = Influence::new(world.grid());
    for enemy in world.enemy_troops() {
        let Some(kind) = world.catalogue.unit(enemy.kind) else { continue };
        let range = MARCH_TILES + kind.weapon.map_or(1, |weapon| weapon.reach.tiles());
        // Scaled by the range, even the least might fades step by step and not at once.
        let strength = kind.might() * (range + 1);
        // One that the host shows off the map threatens nothing.
        let _ = threat.add(Stamp::new(enemy.pos, range, strength).falloff(Falloff::Linear));
    }
    threat
}
