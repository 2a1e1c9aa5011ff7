//! The modules that come with the bot.

use modules_attack::{Attack, Campaign, Raids, Sapping};
use modules_construction::Construction;
use modules_defense::{Defense, Guard, Interception};
use modules_economy::{
    Births, Breakout, Clearing, Exploration, Farms, Gathering, Hospitality, Inns, Orchards,
    Scouting, Swarms, Towers, Training,
};
use modules_upgrade::Upgrade;

use super::Registry;

impl Default for Registry {
    fn default() -> Self {
        Self::empty()
            .add::<Attack>()
            .add::<Births>()
            .add::<Breakout>()
            .add::<Campaign>()
            .add::<Clearing>()
            .add::<Construction>()
            .add::<Defense>()
            .add::<Exploration>()
            .add::<Farms>()
            .add::<Gathering>()
            .add::<Guard>()
            .add::<Hospitality>()
            .add::<Inns>()
            .add::<Interception>()
            .add::<Orchards>()
            .add::<Raids>()
            .add::<Sapping>()
            .add::<Scouting>()
            .add::<Swarms>()
            .add::<Towers>()
            .add::<Training>()
            .add::<Upgrade>()
    }
}
