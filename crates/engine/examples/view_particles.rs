//! 100,000 particles from an emitter, and a burst at each click. The effects are files in
//! `assets/examples/garden/effects/`; edit them while this runs.

use engine::prelude::*;

#[derive(Default)]
struct Show {
    fountain: Handle<ParticleEffect>,
    firework: Handle<ParticleEffect>,
}

impl Module for Show {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.fountain = cx.load("effects/fountain.yaml")?;
        self.firework = cx.load("effects/firework.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Transform::at(vec2(960.0, 1040.0)), Emitter::new(self.fountain)));
        Ok(())
    }

    // Particles are outside the simulation, so a burst may be fired from here.
    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(MouseButton::Left) {
            cx.fire(Burst::new(self.firework, cx.input().pointer()));
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x0b0a1c));
        g.text(format_args!("{} particles. Click!", cx.view().particle_count()), vec2(20.0, 20.0));
    }
}

fn main() -> Result {
    App::new("Particles").data_dir("../../assets/examples/garden").run(Show::default())
}
