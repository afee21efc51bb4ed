//! A sprite sheet and its animations. The game only names the clip that it wants, every tick; the
//! sheet knows the frames and their timing. An `.aseprite` or `.json` file loads in the same way.

use engine::prelude::*;

const GROUND: f32 = 120.0;

#[derive(Default)]
struct Robot {
    sheet: Handle<SpriteSheet>,
    animation: Animation,
    x: f32,
    faces_left: bool,
}

impl Module for Robot {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.sheet = cx.load("sprites/robot.yaml")?;
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let walk = cx.input().direction().x;
        let finished = cx.assets().get(self.sheet).is_some_and(|it| self.animation.is_finished(it));
        if walk != 0.0 {
            self.x = (self.x + walk * 60.0 * cx.dt()).clamp(-140.0, 140.0);
            self.faces_left = walk < 0.0;
            self.animation.play("walk");
        } else if cx.input().pressed(Key::Space) {
            self.animation.play("wave");
        } else if finished || !self.animation.is_playing("wave") {
            self.animation.play("idle");
        }
        self.animation.advance(cx.dt());
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x56698f));
        g.rect(Rect::new(0.0, GROUND, 320.0, 60.0), Color::hex(0x333c57));
        let feet = vec2(160.0 + self.x.round(), GROUND);
        g.frame(self.sheet, self.animation, feet).scale(3.0).flip_x(self.faces_left);
        for index in 0..10 {
            g.frame(self.sheet, index, vec2(70.0 + 20.0 * index as f32, 160.0));
        }
        g.text("The arrows walk, and Space waves.", vec2(160.0, 12.0)).top_center();
    }
}

fn main() -> Result {
    App::new("Sprite animation")
        .data_dir("../../assets/examples")
        .set("render.width", 320)
        .set("render.height", 180)
        .set("render.scaling", "pixel_perfect")
        .run(Robot::default())
}
