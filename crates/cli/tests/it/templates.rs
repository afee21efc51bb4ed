//! The templates' own code and tests, compiled here because building them as projects takes minutes.

/// The module `game` stands for the template's library, with its data in its own folder.
macro_rules! library {
    () => {
        mod game {
            pub(super) use super::library::*;

            pub(super) fn app() -> engine::App {
                super::library::app().data_dir(super::DATA)
            }
        }
    };
}

#[allow(unreachable_pub)]
#[path = "../../templates/blank"]
mod blank {
    #[path = "src/lib.rs"]
    mod library;
    const DATA: &str = "templates/blank/data";
    library!();
    include!("../../templates/blank/tests/play.rs");
}

#[allow(unreachable_pub)]
#[path = "../../templates/platformer"]
mod platformer {
    #[path = "src/lib.rs"]
    mod library;
    const DATA: &str = "templates/platformer/data";
    library!();
    include!("../../templates/platformer/tests/play.rs");
}

#[allow(unreachable_pub)]
#[path = "../../templates/online"]
mod online {
    #[path = "src/lib.rs"]
    mod game;
    include!("../../templates/online/tests/play.rs");

    mod server {
        use super::game;
        include!("../../templates/online/src/server.rs");
        const _: fn() -> Result = main;
    }

    mod client {
        use super::game;
        include!("../../templates/online/src/main.rs");
        const _: fn() -> Result = main;

        #[test]
        fn the_player_is_drawn() -> Result {
            let mut game = App::new(TITLE).harness(Client::default())?;
            game.ticks(20)?;
            let gold: [u8; 4] = COLORS[0].into();
            assert!(game.screenshot()?.pixels().as_chunks().0.contains(&gold));
            Ok(())
        }
    }
}
