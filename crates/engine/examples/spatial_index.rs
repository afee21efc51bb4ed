//! A quadtree follows moving boxes, and answers three questions: which touch each other, which
//! are nearest to the pointer, and what a ray toward the pointer meets first.
use engine::prelude::*;
use engine::spatial::{Found, ItemKey};

const FIELD: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

#[derive(Default)]
struct Swarm {
    index: QuadTree<()>,
    movers: Vec<(ItemKey, Rect, Vec2)>,
    nearest: Vec<Found<()>>,
}

impl Module for Swarm {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let rng = cx.rng("swarm");
        self.index.reserve(600);
        for _ in 0..600 {
            let place = Circle::new(FIELD.center(), 500.0).random_point(|| rng.f32());
            let bounds = Rect::from_center(place, Vec2::splat(rng.range(6.0..20.0)));
            let velocity = Circle::new(Vec2::ZERO, 80.0).random_point(|| rng.f32());
            self.movers.push((self.index.insert(bounds, ()), bounds, velocity));
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        for (key, bounds, velocity) in &mut self.movers {
            if !FIELD.contains(bounds.center() + *velocity * cx.dt()) {
                *velocity = -*velocity;
            }
            *bounds = bounds.translate(*velocity * cx.dt());
            self.index.update(*key, *bounds);
        }
        self.index.nearest(cx.input().pointer(), 8, &mut self.nearest);
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let pointer = cx.input().pointer();
        g.clear(Color::hex(0x181425));
        self.index.cells(|cell| drop(g.rect(cell, Color::hex(0x3a4466)).outline(2.0)));
        self.index.iter().for_each(|item| drop(g.rect(item.bounds, Color::SKY)));
        self.index.pairs(|a, b| {
            g.rect(a.bounds, Color::RED);
            g.rect(b.bounds, Color::RED);
        });
        for found in &self.nearest {
            g.line(pointer, found.item.bounds.center(), 3.0, Color::GOLD);
        }
        let ray = Ray::new(vec2(0.0, 540.0), pointer - vec2(0.0, 540.0));
        let reach = self.index.cast_ray(ray, |_| true).map_or(3000.0, |found| found.distance);
        g.line(ray.origin(), ray.point_at(reach), 3.0, Color::WHITE);
    }
}

fn main() -> Result {
    App::new("Spatial index").run(Swarm::default())
}
