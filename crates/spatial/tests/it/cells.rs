use std::collections::HashSet;

use engine_spatial::*;
use glam::{IVec2, Vec2, ivec2, vec2};
use proptest::prelude::*;

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

#[test]
fn a_matrix_turns_flips_and_resizes() {
    let mut matrix = Matrix::from_vec(ivec2(3, 2), vec![1, 2, 3, 4, 5, 6]).unwrap();
    assert_eq!(matrix.rotated(1), Matrix::from_vec(ivec2(2, 3), vec![4, 1, 5, 2, 6, 3]).unwrap());
    assert_eq!(matrix.rotated(2), matrix.rotated(1).rotated(1));
    assert_eq!(matrix.rotated(-1).rotated(1), matrix);
    let around: Vec<_> = matrix.neighbors(IVec2::ZERO, Topology::Eight).map(|(_, v)| *v).collect();
    assert_eq!(around, [2, 4, 5]);
    assert_eq!((matrix.set(ivec2(-1, 1), 9), matrix.get(ivec2(3, 0))), (None, None));
    matrix.flip_y();
    matrix.resize(ivec2(2, 3), 0);
    assert_eq!(matrix.as_slice(), [4, 5, 1, 2, 0, 0]);
}

#[test]
fn a_stored_matrix_of_the_wrong_length_is_refused() {
    let matrix = Matrix::new(ivec2(2, 1), 7);
    let text = serde_json::to_string(&matrix).unwrap();
    assert_eq!(serde_json::from_str::<Matrix<u8>>(&text).unwrap(), matrix);
    let error = serde_json::from_str::<Matrix<u8>>(&text.replace("7,7", "7")).unwrap_err();
    assert!(error.to_string().contains("do not fill a matrix of 2 by 1"));
}

#[test]
fn hexagons_round_trip_through_cells_and_pixels() {
    for stagger in STAGGERS {
        let layout = HexLayout::new(vec2(28.0, 32.0), stagger);
        for hex in Hex::new(-1, 1).range(4) {
            assert_eq!(Hex::from_cell(hex.cell(stagger), stagger), hex);
            for corner in layout.corners(hex) {
                assert_eq!(layout.hex_at(layout.center(hex).lerp(corner, 0.97)), hex);
            }
        }
    }
    let center = |stagger, cell| {
        HexLayout::new(Vec2::splat(4.0), stagger).center(Hex::from_cell(cell, stagger))
    };
    assert_eq!(
        STAGGERS.map(|stagger| center(stagger, IVec2::ONE)),
        [vec2(6.0, 3.0), vec2(2.0, 3.0), vec2(3.0, 6.0), vec2(3.0, 2.0)]
    );
}

#[test]
fn hexagon_rings_and_lines_have_the_right_distances() {
    let center = Hex::new(2, -7);
    assert_eq!(center.range(3).collect::<HashSet<_>>().len(), 37);
    for hex in center.ring(5) {
        let line: Vec<_> = center.line_to(hex).collect();
        assert_eq!((center.distance(hex), line.len(), line[0], line[5]), (5, 6, center, hex));
        assert!(line.windows(2).all(|two| two[0].distance(two[1]) == 1));
    }
}

#[test]
fn an_open_field_of_view_is_a_disc_and_a_wall_casts_a_shadow() {
    let mut seen = Vec::new();
    field_of_view(IVec2::ZERO, 5, |_| false, |cell| seen.push(cell));
    let disc = IRect::new(-5, -5, 11, 11).cells().filter(|cell| cell.length_squared() <= 30);
    assert_eq!(seen.len(), disc.count());
    seen.clear();
    field_of_view(IVec2::ZERO, 5, |cell| cell.x == 2, |cell| seen.push(cell));
    assert!(seen.contains(&ivec2(2, 3)) && seen.iter().all(|cell| cell.x <= 2));
}

fn terrain() -> impl Strategy<Value = Matrix<u8>> {
    proptest::collection::vec(0..4_u8, 81)
        .prop_map(|all| Matrix::from_vec(ivec2(9, 9), all).unwrap())
}

/// Cheapest costs by relaxing every step until nothing changes.
fn all_costs(map: &Matrix<u8>, topology: Topology, start: IVec2) -> Matrix<f32> {
    let mut costs = map.map(|_| f32::INFINITY);
    costs[start] = 0.0;
    loop {
        let before = costs.clone();
        for from in map.bounds().cells() {
            for (to, &cost) in map.neighbors(from, topology).filter(|(_, cost)| **cost > 0) {
                let diagonal = topology == Topology::Eight && to.x != from.x && to.y != from.y;
                if !diagonal || (map[ivec2(to.x, from.y)] > 0 && map[ivec2(from.x, to.y)] > 0) {
                    let step = f32::from(cost) * if diagonal { 2_f32.sqrt() } else { 1.0 };
                    costs[to] = costs[to].min(costs[from] + step);
                }
            }
        }
        if before == costs {
            return costs;
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn paths_and_ranges_are_the_cheapest(map in terrain(), goal in (0..9, 0..9)) {
        let (start, goal) = (ivec2(4, 4), IVec2::from(goal));
        let cost = |_, to| (map[to] > 0).then_some(f32::from(map[to]));
        for topology in [Topology::Four, Topology::Eight, Topology::Hex(Stagger::EvenColumns)] {
            let costs = all_costs(&map, topology, start);
            let mut finder = Pathfinder::new(map.bounds(), topology);
            match finder.find(start, goal, cost).map(<[_]>::to_vec) {
                None => prop_assert!(costs[goal].is_infinite()),
                Some(path) => {
                    prop_assert_eq!((path[0], path[path.len() - 1]), (start, goal));
                    prop_assert!(path.windows(2).all(|two| topology.distance(two[0], two[1]) == 1 && map[two[1]] > 0));
                    prop_assert!((finder.cost_to(goal).unwrap() - costs[goal]).abs() < 1e-3);
                }
            }
            let range: HashSet<_> = finder.range(start, 6.0, cost).iter().map(|(cell, _)| *cell).collect();
            prop_assert_eq!(range, map.bounds().cells().filter(|&cell| costs[cell] <= 6.0).collect());
        }
    }

    #[test]
    fn sight_is_mutual_and_visits_each_cell_once(map in terrain()) {
        let opaque = |cell| map.get(cell).is_none_or(|&value| value == 0);
        let views = Matrix::from_fn(map.size(), |from| {
            let mut seen = HashSet::new();
            field_of_view(from, 7, opaque, |cell| assert!(seen.insert(cell)));
            seen
        });
        for (from, seen) in views.iter().filter(|(from, _)| !opaque(*from)) {
            prop_assert!(seen.iter().all(|&to| opaque(to) || views[to].contains(&from)));
        }
    }

    #[test]
    fn lines_are_unbroken(a in (-40..40, -40..40), b in (-40..40, -40..40)) {
        let (a, b) = (IVec2::from(a), IVec2::from(b));
        let line: Vec<_> = raster_line(a, b).collect();
        prop_assert_eq!((line[0], line.len() as u32), (a, Topology::Eight.distance(a, b) + 1));
        prop_assert!(line.windows(2).all(|two| Topology::Eight.distance(two[0], two[1]) == 1));
        prop_assert!(raster_line(b, a).eq(line.into_iter().rev()));

        let (segment, layout) = (Segment::new(a.as_vec2(), b.as_vec2()), SquareLayout::new(vec2(7.0, 4.0)));
        let cells: Vec<_> = cells_along(segment, layout).collect();
        prop_assert_eq!(cells.last(), Some(&layout.cell_at(segment.end)));
        prop_assert!(cells.windows(2).all(|two| Topology::Four.distance(two[0], two[1]) == 1));
        prop_assert!(cells.iter().all(|&cell| segment.clip(layout.rect(cell).expand(1e-3)).is_some()));
    }
}
