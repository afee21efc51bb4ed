//! Game data in YAML that reloads as you edit it, so that tuning needs no restart. Change
//! `assets/examples/resource/orbit.yaml` while this runs.
use engine::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
struct Orbit {
    planets: Vec<Planet>,
}
yaml_asset!(Orbit);

#[derive(Deserialize)]
struct Planet {
    distance: f32,
    radius: f32,
    speed: f32,
    color: Color,
}

#[derive(Default)]
struct Orrery {
    orbit: Handle<Orbit>,
    news: String,
}

impl Module for Orrery {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.orbit = cx.load("resource/orbit.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.news = "Edit assets/examples/resource/orbit.yaml".into();
        cx.on(|orrery, _, reloaded: &AssetReloaded| {
            orrery.news = format!("Reloaded {}", reloaded.path());
            Ok(())
        });
        cx.on(|orrery, _, failed: &AssetFailed| {
            orrery.news = failed.message().into();
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (sun, time) = (vec2(960.0, 580.0), cx.time().elapsed().as_secs_f32());
        g.clear(Color::hex(0x161a26));
        g.circle(sun, 70.0, Color::GOLD);
        for planet in cx.assets().get(self.orbit).iter().flat_map(|orbit| &orbit.planets) {
            let at = sun + Vec2::from_angle(time * planet.speed) * planet.distance;
            g.circle(sun, planet.distance, Color::hex(0x3a4466)).outline(4.0);
            g.circle(at, planet.radius, planet.color);
        }
        g.text(self.news.as_str(), vec2(60.0, 50.0)).size(40.0);
    }
}

fn main() -> Result {
    App::new("Hot reload").data_dir("../../assets/examples").run(Orrery::default())
}
