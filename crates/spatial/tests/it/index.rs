use engine_spatial::*;
use glam::{Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;

fn coordinate(wild: bool) -> impl Strategy<Value = f32> {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e30, -1e30, 1e9];
    prop_oneof![
        20 => -200.0_f32..200.0,
        10 => (-12..12).prop_map(|cell| cell as f32 * 16.0),
        2 => -1e5_f32..1e5,
        u32::from(wild) => proptest::sample::select(odd.to_vec()),
    ]
}

fn point(wild: bool) -> impl Strategy<Value = Vec2> {
    (coordinate(wild), coordinate(wild)).prop_map(Vec2::from)
}

fn rect(wild: bool) -> impl Strategy<Value = Rect> {
    let side =
        || prop_oneof![8 => 0.0_f32..16.0, 2 => Just(16.0), 1 => Just(0.0), 1 => 0.0_f32..300.0];
    prop_oneof![
        12 => (point(wild), side(), side()).prop_map(|(at, w, h)| Rect::new(at.x, at.y, w, h)),
        1 => (point(wild), point(wild)).prop_map(|(min, max)| Rect::from_min_max(min, max)),
    ]
}

#[derive(Clone, Debug)]
enum Step {
    Insert(Rect),
    Move(usize, Rect),
    Nudge(usize, Vec2),
    Remove(usize),
    Rebuild(Vec<Rect>),
    Ask(Rect, Vec2, Vec2, usize),
}

fn steps(wild: bool) -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        40 => rect(wild).prop_map(Step::Insert),
        15 => (any::<usize>(), rect(wild)).prop_map(|(at, rect)| Step::Move(at, rect)),
        15 => (any::<usize>(), -3.0_f32..3.0).prop_map(|(at, by)| Step::Nudge(at, vec2(by, -by))),
        25 => any::<usize>().prop_map(Step::Remove),
        1 => vec(rect(wild), 0..150).prop_map(Step::Rebuild),
        6 => (rect(wild), point(wild), point(wild), 0..9_usize)
            .prop_map(|(area, a, b, k)| Step::Ask(area, a, b, k)),
    ];
    vec(step, 0..300)
}

fn sorted<T: Ord>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut list = Vec::new();
    fill(&mut list);
    list.sort();
    list
}

fn compare(
    index: &impl SpatialIndex<ItemId>,
    model: &[Entry],
    area: Rect,
    a: Vec2,
    b: Vec2,
    k: usize,
) {
    let valid: Vec<_> = model.iter().filter(|entry| entry.bounds.is_valid()).collect();
    let expect = |test: &dyn Fn(Rect) -> bool| {
        sorted(|ids| ids.extend(valid.iter().filter(|e| test(e.bounds)).map(|e| e.id)))
    };
    assert_eq!(
        sorted(|ids| index.query_rect(area, |item| ids.push(item.value))),
        expect(&|bounds| area.is_valid() && bounds.touches(area)),
    );
    assert_eq!(
        sorted(|ids| index.query_point(a, |item| ids.push(item.value))),
        expect(&|bounds| a.cmpge(bounds.min).all() && a.cmple(bounds.max).all()),
    );
    let circle = Circle::new(a, k as f32 * 20.0);
    assert_eq!(
        sorted(|ids| index.query_circle(circle, |item| ids.push(item.value))),
        expect(&|bounds| circle.touches_rect(bounds)),
    );
    for ray in [Ray::between(a, b), Ray::new(a, b), Ray::new(a, Vec2::X)] {
        assert_eq!(
            sorted(|ids| index.query_ray(ray, |found| ids.push(found.item.value))),
            expect(&|bounds| ray.hit_rect(bounds).is_some()),
            "{ray:?}"
        );
        let even = valid.iter().filter(|entry| entry.id % 2 == 0);
        assert_eq!(
            index.cast_ray(ray, |item| item.value % 2 == 0).map(|found| found.distance),
            even.filter_map(|entry| ray.hit_rect(entry.bounds)).min_by(f32::total_cmp),
        );
    }
    let mut found = Vec::new();
    index.nearest(a, k, &mut found);
    let nearest = sorted(|all| {
        let distance = |entry: &Entry| entry.bounds.distance_squared(a).sqrt().to_bits();
        all.extend(
            valid.iter().filter(|_| a.is_finite()).map(|entry| (distance(entry), entry.key)),
        );
    });
    let found: Vec<_> =
        found.iter().map(|found| (found.distance.to_bits(), found.item.key)).collect();
    assert_eq!(found, nearest[..k.min(nearest.len())]);

    let pair = |a: ItemId, b: ItemId| (a.min(b), a.max(b));
    let touching = sorted(|pairs| {
        for (at, a) in valid.iter().enumerate() {
            let others = valid[..at].iter().filter(|b| a.bounds.touches(b.bounds));
            pairs.extend(others.map(|b| pair(a.id, b.id)));
        }
    });
    assert_eq!(sorted(|pairs| index.pairs(|a, b| pairs.push(pair(a.value, b.value)))), touching);
}

type ItemId = usize;

struct Entry {
    key: ItemKey,
    bounds: Rect,
    id: ItemId,
}

fn follows_brute_force(mut index: impl SpatialIndex<ItemId>, steps: &[Step]) {
    let mut model: Vec<Entry> = Vec::new();
    let mut retired = Vec::new();
    for (number, step) in steps.iter().enumerate() {
        let (id, count) = (number * 1001, model.len());
        match *step {
            Step::Insert(bounds) => model.push(Entry { key: index.insert(bounds, id), bounds, id }),
            Step::Move(at, bounds) if count > 0 => {
                model[at % count].bounds = bounds;
                assert!(index.update(model[at % count].key, bounds));
            }
            Step::Nudge(at, by) if count > 0 => {
                let entry = &mut model[at % count];
                entry.bounds = entry.bounds.translate(by);
                assert!(index.update(entry.key, entry.bounds));
            }
            Step::Remove(at) if count > 0 => {
                let entry = model.swap_remove(at % count);
                assert_eq!(index.remove(entry.key), Some(entry.id));
                retired.push(entry.key);
            }
            Step::Rebuild(ref all) => {
                retired.extend(model.drain(..).map(|entry| entry.key));
                index.rebuild(all.iter().copied().zip(id..));
                let given = index.iter().zip(all).zip(id..);
                model.extend(given.map(|((item, &bounds), id)| Entry {
                    key: item.key,
                    bounds,
                    id,
                }));
                assert_eq!(model.len(), all.len());
            }
            Step::Ask(area, a, b, k) => compare(&index, &model, area, a, b, k),
            _ => {}
        }
        assert_eq!(index.len(), model.len());
    }
    for key in retired {
        assert!(
            index.get(key).is_none()
                && !index.update(key, Rect::ZERO)
                && index.remove(key).is_none()
        );
    }
    assert!(model.iter().all(|entry| index.get(entry.key).unwrap().value == entry.id));
    compare(&index, &model, Rect::EVERYTHING, Vec2::ZERO, Vec2::ONE, 500);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn each_index_equals_brute_force(steps in steps(false), cell in 2.0_f32..64.0) {
        follows_brute_force(QuadTree::new(), &steps);
        follows_brute_force(UniformGrid::new(16.0), &steps);
        follows_brute_force(UniformGrid::new(cell), &steps);
        follows_brute_force(LinearIndex::new(), &steps);
    }

    #[test]
    fn huge_and_nan_coordinates_lose_nothing(steps in steps(true), cell in coordinate(true)) {
        follows_brute_force(QuadTree::new(), &steps);
        follows_brute_force(UniformGrid::new(16.0), &steps);
        follows_brute_force(UniformGrid::new(cell), &steps);
        follows_brute_force(LinearIndex::new(), &steps);
    }
}

#[test]
fn an_even_crowd_equals_brute_force() {
    fn check(mut index: impl SpatialIndex<ItemId>) {
        let mut random = crate::random(3);
        let world = Rect::new(-300.0, -100.0, 900.0, 300.0);
        let mut item =
            |id| (Rect::from_center(world.random_point(&mut random), vec2(9.0, 14.0)), id);
        index.rebuild((0..1200).map(&mut item));
        let model: Vec<_> = index
            .iter()
            .map(|item| Entry { key: item.key, bounds: item.bounds, id: item.value })
            .collect();
        for _ in 0..4 {
            let (a, b) = (item(0).0.min, item(0).0.min);
            compare(&index, &model, Rect::from_corners(a, b), a, b, 7);
        }
        let mut covered = Rect::NOTHING;
        index.cells(|cell| covered = covered.union(cell));
        assert!(covered.contains_rect(world.expand(-20.0)));
    }
    check(QuadTree::new());
    check(UniformGrid::new(16.0));
}

#[test]
fn ten_thousand_items_on_one_point_are_all_found() {
    fn check(mut index: impl SpatialIndex<u32>) {
        let spot = Rect::new(-5.0, 7.0, 0.0, 0.0);
        let keys: Vec<_> = (0..10_000).map(|id| index.insert(spot, id)).collect();
        let ids = sorted(|ids| index.query_point(spot.min, |item| ids.push(item.value)));
        assert!(ids.into_iter().eq(0..10_000));
        assert!(keys.into_iter().all(|key| index.update(key, spot) && index.remove(key).is_some()));
        assert!(index.is_empty());
    }
    check(QuadTree::new());
    check(UniformGrid::new(16.0));
    check(LinearIndex::new());
}
