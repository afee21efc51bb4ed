//! The tactics game under the monkey. The soak uses it too.

use engine::{Harness, prelude::*};
use tactics::rules::{Campaign, Engagement, Scenario};
use xtask_monkey::Subject;

#[derive(Default)]
pub(crate) struct Tactics;

impl Subject for Tactics {
    const NAME: &str = "tactics";
    const KEYS: &[Key] = &[Key::E, Key::E, Key::Enter, Key::Enter, Key::Enter, Key::Z, Key::Space];
    const PLAY: &[&str] = &["battle 1", "battle 2", "battle 3"];
    const PROGRESS: &str = "rounds";

    fn app() -> App {
        tactics::client::app()
    }

    fn start(app: App) -> Result<Harness> {
        app.harness(tactics::client::Game::default())
    }

    fn place(cx: &Cx) -> &str {
        let battle = cx.try_service::<Engagement>().and(cx.try_service::<Campaign>());
        battle.and_then(|campaign| Self::PLAY.get(campaign.won)).unwrap_or(&"title")
    }

    fn progress(cx: &Cx) -> Option<u32> {
        cx.try_service::<Engagement>().map(|engagement| engagement.battle().round)
    }

    fn lead(&mut self, cx: &mut Cx, rng: &mut Rng) -> Result {
        let mut campaign = Campaign { won: rng.range(0..Campaign::LENGTH), ..Campaign::default() };
        let scenario: Scenario =
            cx.resources().yaml(format!("battles/{}.yaml", campaign.won + 1))?;
        campaign.battle = Some(scenario.begin(&campaign));
        cx.storage().save_versioned("slots/3", &campaign)?;
        cx.submit(&LoadSlot::new("slots/3"));
        Ok(())
    }
}

#[test]
fn a_monkey_plays_and_the_run_replays() {
    xtask_monkey::play_briefly::<Tactics>(1);
}

#[test]
fn the_game_needs_no_subsystem_but_its_data() {
    assert_eq!(xtask_monkey::turn_each_subsystem_off::<Tactics>(), ["resource.enabled"]);
}
