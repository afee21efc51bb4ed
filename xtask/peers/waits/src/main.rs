//! What a developer and a player wait for.
//!
//! The rows about playing run this program again as a game in a window, and watch it from outside.
//! Those about building take long, and run only when they are named.

mod build;
mod games;
mod play;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [flag, game] if flag == games::FLAG => games::run(game),
        _ => {
            play::rows();
            build::rows();
        }
    }
}
