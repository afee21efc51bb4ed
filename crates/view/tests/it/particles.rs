use engine_core::Color;
use engine_render::Renderer;
use engine_resource::{Assets, Handle};
use engine_scene::{Burst, ParticleArea, ParticleEffect, Spread};
use engine_sprite::Image;
use engine_view::Particles;
use glam::{Vec2, uvec2, vec2};

fn renderer() -> Renderer {
    let (mut assets, mut renderer) = (Assets::default(), Renderer::software(uvec2(100, 100)));
    Particles::add_stock_looks(&mut assets);
    renderer.sync(&assets).unwrap();
    renderer
}

fn picture(g: &mut Renderer, particles: &Particles) -> Image {
    g.begin_frame();
    particles.draw(g);
    g.end_frame().unwrap();
    g.screenshot().unwrap()
}

#[test]
fn a_particle_moves_as_if_it_were_stepped_alone_whenever_it_is_born() {
    let mut g = renderer();
    for (drag, wait) in [(0.0, 0), (0.0, 47), (0.7, 31), (30.0, 2), (2.0, 5000)] {
        let mut effect = ParticleEffect::default();
        (effect.gravity, effect.drag) = (vec2(1.0, 9.0), drag);
        (effect.life, effect.speed) = (Spread(4.0, 4.0), Spread(0.0, 0.0));
        effect.color = [Color::WHITE].into();
        let mut particles = Particles::new(&effect);
        (0..wait).for_each(|_| particles.update(0.02));
        let (mut position, mut velocity) = (vec2(10.0, 40.0), vec2(15.0, -12.0));
        particles.burst(&Burst::new(Handle::NONE, position).count(1).velocity(velocity));
        for step in 0..199 {
            let dt = [0.01, 0.03][step % 2];
            velocity = (velocity + effect.gravity * dt) / (1.0 + drag * dt);
            position += velocity * dt;
            particles.update(dt);
            if step % 33 == 0 {
                let picture = picture(&mut g, &particles);
                let lit = (0..10_000).map(|at| uvec2(at % 100, at / 100));
                let lit = lit.filter(|at| picture.pixel(at.x, at.y).unwrap()[0] > 0);
                let center = lit.map(|at| at.as_vec2() + 0.5).sum::<Vec2>() / 4.0;
                assert!(center.abs_diff_eq(position, 0.52), "{center}, not {position}");
            }
        }
        assert_eq!(particles.len(), 1);
        particles.update(0.04);
        assert!(particles.is_empty());
    }
}

#[test]
fn each_burst_dies_at_its_own_time() {
    let mut effect = ParticleEffect::default();
    effect.life = Spread(0.95, 0.95);
    let mut particles = Particles::new(&effect);
    let counts: Vec<u32> = (0..60).map(|step| step * 7 % 23).collect();
    for (step, &count) in counts.iter().enumerate() {
        particles.burst(&Burst::new(Handle::NONE, Vec2::ZERO).count(count));
        particles.update(0.1);
        let living: u32 = counts[step.saturating_sub(8)..=step].iter().sum();
        assert_eq!(particles.len(), living as usize);
    }
}

#[test]
fn upright_particles_look_like_those_that_turn_too_slowly_to_see() {
    let mut g = renderer();
    picture(&mut g, &Particles::new(&ParticleEffect::default()));
    for tint in [Color::WHITE, Color::GOLD.with_alpha(0.5)] {
        let [upright, turning] = [0.0, 1e-20].map(|spin| {
            let mut effect = ParticleEffect::default();
            (effect.area, effect.scale) = (ParticleArea::Circle(40.0), Spread(1.0, 2.0));
            effect.spin = Spread(spin, spin);
            let mut particles = Particles::new(&effect);
            particles.burst(&Burst::new(Handle::NONE, vec2(50.0, 50.0)).count(1000).tint(tint));
            particles.update(0.3);
            (picture(&mut g, &particles), g.stats().uploaded_bytes)
        });
        assert!(upright.0 == turning.0);
        assert!(upright.0.pixels().iter().step_by(4).filter(|&&red| red > 0).count() > 2000);
        assert!(upright.1 * 2 < turning.1, "they took the same path");
    }
}
