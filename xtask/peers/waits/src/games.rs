//! The games that are watched. Each reports on its standard output, a line at a time.

use std::time::{Duration, Instant};

use engine::prelude::*;

pub const FLAG: &str = "--game";

/// The frames whose lengths are reported, after as many again to warm up.
const PACED_FRAMES: usize = 300;

pub fn run(game: &str) {
    let app = App::new("Waits").args([""; 0]).set("storage.enabled", false);
    let played = match game {
        "hello" => app.run(Hello::default()),
        "hello.macroquad" => return peer_hello(),
        "menu" => app.run(menu()),
        "menu.on_change" => app.set("window.redraw_on_change", true).run(menu()),
        "paced" => app.run(Paced::default()),
        _ => panic!("no game is called {game}"),
    };
    played.expect("the game runs");
}

/// The README's picture. Its second frame begins when the first has been shown.
#[derive(Default)]
struct Hello {
    frames: u32,
}

impl Module for Hello {
    fn update(&mut self, cx: &mut Cx) -> Result {
        self.frames += 1;
        if self.frames == 2 {
            assert_eq!(cx.capabilities().backend, "gl");
            println!("shown");
            cx.quit();
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.circle(vec2(960.0, 540.0), 32.0, Color::GOLD);
        g.text("Move me", vec2(20.0, 20.0));
    }
}

fn peer_hello() {
    use macroquad::prelude as mq;
    let window = mq::Conf { window_width: 1280, window_height: 720, ..Default::default() };
    macroquad::Window::from_config(window, async {
        mq::draw_circle(640.0, 360.0, 21.0, mq::GOLD);
        mq::draw_text("Move me", 13.0, 33.0, 21.0, mq::WHITE);
        mq::next_frame().await;
        println!("shown");
    });
}

fn menu() -> MainMenu {
    MainMenu::new("Waits").options(OptionsMenu::new()).quit()
}

/// A thousand moving shapes and a counter. Prints the time from each frame to the next, in ms.
#[derive(Default)]
struct Paced {
    starts: Vec<Instant>,
}

impl Module for Paced {
    fn update(&mut self, cx: &mut Cx) -> Result {
        self.starts.push(Instant::now());
        if self.starts.len() > 2 * PACED_FRAMES {
            let lengths = self.starts[PACED_FRAMES..].windows(2).map(|pair| pair[1] - pair[0]);
            lengths.for_each(|length: Duration| println!("{}", length.as_secs_f64() * 1e3));
            cx.quit();
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        let frame = self.starts.len();
        for index in 0..1000 {
            let at = vec2(((index * 97 + frame * 3) % 1920) as f32, (index * 53 % 1080) as f32);
            g.rect(Rect::from_center(at, vec2(16.0, 16.0)), Color::GOLD);
        }
        g.text(format_args!("{frame}"), vec2(20.0, 20.0));
    }
}
