fn main() -> engine::core::Result {
    game::app().run(game::Game::default())
}
