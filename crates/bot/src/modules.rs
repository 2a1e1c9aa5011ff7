//! The modules that a profile can list. One table gives each its name, settings and constructor.

use context::{
    Context, ControllerSettings, UnknownKind,
    scheduler::{Module, Progress, Status},
    world::Catalogue,
};
use modules_attack::{
    Attack, AttackSettings, Campaign, CampaignSettings, Sapping, SappingSettings,
};
use modules_construction::{Construction, ConstructionSettings};
use modules_defense::{Defense, DefenseSettings, Guard, GuardSettings};
use modules_economy::{
    Births, BirthsSettings, Clearing, ClearingSettings, Exploration, ExplorationSettings, Farms,
    FarmsSettings, Inns, InnsSettings, Scouting, ScoutingSettings, Swarms, SwarmsSettings, Towers,
    TowersSettings,
};
use modules_upgrade::{Upgrade, UpgradeSettings};
use serde::{Deserialize, Serialize};
use toml::Spanned;

macro_rules! modules {
    ($($section:ident: $module:ident($settings:ty) = $new:expr;)*) => {
        /// A module's name in a profile's list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Name {
            $($module,)*
        }

        /// A profile as it is written.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Sections {
            /// Already applied, but still a known key.
            #[serde(rename = "based_on")]
            _based_on: Option<String>,
            pub(crate) modules: Vec<Spanned<Name>>,
            #[serde(default)]
            pub(crate) controller: ControllerSettings,
            $($section: Option<$settings>,)*
        }

        /// A module of any of these types, which, unlike a box, can be saved.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Listed {
            $($module($module),)*
        }

        impl Sections {
            /// The section that `name` needs, if the profile lacks it.
            pub(crate) fn missing(&self, name: Name) -> Option<&'static str> {
                match name {
                    $(Name::$module => self.$section.is_none().then_some(stringify!($section)),)*
                }
            }

            pub(crate) fn create(&self, name: Name, catalogue: &Catalogue) -> Result<Listed, UnknownKind> {
                match name {
                    $(Name::$module => {
                        let new: fn($settings, &Catalogue) -> Result<$module, UnknownKind> = $new;
                        new(self.$section.clone().unwrap_or_default(), catalogue).map(Listed::$module)
                    })*
                }
            }
        }

        impl Listed {
            fn inner(&self) -> &dyn for<'a> Module<Context<'a>> {
                match self {
                    $(Self::$module(module) => module,)*
                }
            }

            fn inner_mut(&mut self) -> &mut dyn for<'a> Module<Context<'a>> {
                match self {
                    $(Self::$module(module) => module,)*
                }
            }
        }
    };
}

modules! {
    attack: Attack(AttackSettings) = Attack::new;
    births: Births(BirthsSettings) = |settings, _| Ok(Births::new(settings));
    campaign: Campaign(CampaignSettings) = Campaign::new;
    clearing: Clearing(ClearingSettings) = |settings, _| Ok(Clearing::new(settings));
    construction: Construction(ConstructionSettings) = Construction::new;
    defense: Defense(DefenseSettings) = |settings, _| Ok(Defense::new(settings));
    exploration: Exploration(ExplorationSettings) = |settings, _| Ok(Exploration::new(settings));
    farms: Farms(FarmsSettings) = Farms::new;
    guard: Guard(GuardSettings) = |settings, _| Ok(Guard::new(settings));
    inns: Inns(InnsSettings) = |settings, _| Ok(Inns::new(settings));
    sapping: Sapping(SappingSettings) = |settings, _| Ok(Sapping::new(settings));
    scouting: Scouting(ScoutingSettings) = |settings, _| Ok(Scouting::new(settings));
    swarms: Swarms(SwarmsSettings) = |settings, _| Ok(Swarms::new(settings));
    towers: Towers(TowersSettings) = |settings, _| Ok(Towers::new(settings));
    upgrade: Upgrade(UpgradeSettings) = Upgrade::new;
}

impl Module<Context<'_>> for Listed {
    fn name(&self) -> &str {
        self.inner().name()
    }

    fn actions(&self) -> usize {
        self.inner().actions()
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        self.inner_mut().act(action, cx)
    }

    fn report(&self, status: &mut Status) {
        self.inner().report(status);
    }
}
