//! 100,000 moving boxes: follow them, answer 10,000 queries and find all pairs, each tick.
//!
//! The peer is parry2d's BVH, kept as rapier's broad phase keeps it: leaves updated in place, one
//! refit, and its traversal of the tree against itself. It is also run with its incremental
//! optimisation, and the faster of the two counts.

mod floor;
mod physics;

use std::time::Duration;

use engine_spatial::{Rect, SpatialIndex, UniformGrid};
use glam::{Vec2, vec2};
use harness::{Row, alternate, time, wanted};
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

const BOXES: usize = 100_000;
const QUERIES: usize = 10_000;
const WORLD: f32 = 8192.0;
const TICKS: usize = 60;

#[derive(Clone)]
struct Scene {
    boxes: Vec<Rect>,
    velocities: Vec<Vec2>,
    queries: Vec<Rect>,
}

impl Scene {
    fn new() -> Self {
        let mut state = 1_u64;
        let mut random = move || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        let mut point = |low: f32, high: f32| vec2(random(), random()) * (high - low) + low;
        let mut rect = |small: f32, large: f32| {
            Rect::from_min_size(point(0.0, WORLD - large), point(small, large))
        };
        Self {
            boxes: (0..BOXES).map(|_| rect(4.0, 16.0)).collect(),
            queries: (0..QUERIES).map(|_| rect(64.0, 64.0)).collect(),
            velocities: (0..BOXES).map(|_| point(-2.0, 2.0)).collect(),
        }
    }

    fn advance(&mut self) {
        for (rect, velocity) in self.boxes.iter_mut().zip(&mut self.velocities) {
            let outside = rect.min.cmplt(Vec2::ZERO) | rect.max.cmpgt(Vec2::splat(WORLD));
            *velocity = Vec2::select(outside, -*velocity, *velocity);
            *rect = rect.translate(*velocity);
        }
    }
}

/// What a contender found, whatever the order.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    hits: u64,
    pairs: u64,
}

impl Tally {
    fn hit(&mut self, id: u32) {
        self.hits += u64::from(id) + 1;
    }

    fn pair(&mut self, a: u32, b: u32) {
        self.pairs += u64::from(a) * u64::from(b) + 1;
    }
}

fn aabb(rect: Rect) -> Aabb {
    Aabb::new(rect.min.to_array().into(), rect.max.to_array().into())
}

fn ours(mut scene: Scene, tally: &mut Tally) -> impl FnMut() -> Duration {
    let mut grid = UniformGrid::new(16.0);
    move || {
        scene.advance();
        time(|| {
            grid.rebuild(scene.boxes.iter().copied().zip(0..BOXES as u32));
            for &area in &scene.queries {
                grid.query_rect(area, |item| tally.hit(item.value));
            }
            grid.pairs(|a, b| tally.pair(a.value, b.value));
        })
    }
}

fn parry(mut scene: Scene, optimize: bool, tally: &mut Tally) -> impl FnMut() -> Duration {
    let leaves: Vec<Aabb> = scene.boxes.iter().copied().map(aabb).collect();
    let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
    let mut workspace = BvhWorkspace::default();
    move || {
        scene.advance();
        time(|| {
            for (id, &rect) in (0..).zip(&scene.boxes) {
                tree.insert_or_update_partially(aabb(rect), id, 0.0);
            }
            if optimize {
                tree.optimize_incremental(&mut workspace);
            }
            tree.refit(&mut workspace);
            for &area in &scene.queries {
                tree.intersect_aabb(&aabb(area)).for_each(|id| tally.hit(id));
            }
            tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| tally.pair(a, b));
        })
    }
}

fn main() {
    physics::run(&Scene::new());
    if !wanted("spatial") {
        return;
    }
    let scene = Scene::new();
    let [mut found, mut by_refit, mut by_optimized, mut by_floor] =
        std::array::from_fn(|_| Tally::default());
    let [ours, refit, optimized, floor] = alternate(
        TICKS,
        [
            &mut ours(scene.clone(), &mut found),
            &mut parry(scene.clone(), false, &mut by_refit),
            &mut parry(scene.clone(), true, &mut by_optimized),
            &mut floor::grid(scene, &mut by_floor),
        ],
    );
    assert_eq!([&found; 3], [&by_refit, &by_optimized, &by_floor], "the answers differ");
    let peer = Some(("parry2d BVH", refit.min(optimized)));
    Row { name: "spatial", unit: "ms", ours, peer, floor: Some(floor) }.print();
}
