//! The modules, each alone under a controller.

use modules_economy::{Gathering, Planning, Scouting, Towers, Training};
use testkit::proptest::prelude::*;
use testkit::{check_module, lies, seeded};

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Gathering::default(), &lies);
        check_module(Planning::default(), &lies);
        check_module(Scouting::default(), &lies);
        check_module(Towers::default(), &lies);
        check_module(Training::default(), &lies);
    }
}
