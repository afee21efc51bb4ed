use engine_spatial::{IRect, Polygon, Rect};
use glam::ivec2;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

#[test]
fn a_press_moves_it_in_the_same_tick_and_a_wall_stops_it() {
    let mut sim = Sim::map(&["   #", "####"]);
    let hero = sim.hero(8.0, 16.0);
    sim.walk(hero, 90.0, 1);
    assert_near(sim.feet(hero), (9.5, 16.0));
    assert!(sim.character(hero).on_floor() && !sim.character(hero).on_wall());
    sim.walk(hero, 90.0, 40);
    assert_near(sim.feet(hero), (42.0, 16.0));
    let wall = sim.character(hero).wall().unwrap();
    assert_eq!(
        (wall.cell, wall.normal, *sim.velocity(hero)),
        (Some(ivec2(3, 0)), Vec2::NEG_X, Vec2::ZERO)
    );
}

#[test]
fn it_never_snags_along_floors_or_walls() {
    let floor = "#".repeat(1000);
    for collider in shapes(14.0) {
        for (speed, start) in [(0.9, 15_976.9), (97.0, 8.0), (-333.0, 15_000.3), (4700.0, 8.1)] {
            let mut sim = Sim::map(&["", &floor]);
            let hero = sim.hero(start, 16.0);
            sim.world.insert(hero, collider);
            for _ in 0..200 {
                let before = sim.at(hero);
                sim.walk(hero, speed, 1);
                assert_near(sim.at(hero), (before.x + speed * DT, 9.0));
                assert!(sim.character(hero).on_floor() && !sim.character(hero).on_wall());
            }
        }
        let mut sim = Sim::map(&[" #"; 40]);
        let hero = sim.hero(9.0, 300.0);
        sim.world.insert(hero, collider);
        sim.velocity(hero).y = -600.0;
        for _ in 0..90 {
            sim.walk(hero, 100.0, 1);
            let character = *sim.character(hero);
            assert!(character.on_wall() && !character.on_floor() && !character.on_ceiling());
        }
    }
}

#[test]
fn it_keeps_its_speed_and_footing_over_hills_and_does_not_slide() {
    for collider in shapes(14.0) {
        for speed in [31.0_f32, 90.0, 260.0] {
            let mut sim = Sim::map(&["    /#\\    /\\", "   /###\\  /##\\", "##################"]);
            let hero = sim.hero(10.0, 32.0);
            sim.world.insert(hero, collider);
            let mut highest = f32::MAX;
            for speed in [speed, -speed] {
                for _ in 0..(250.0 / speed.abs() / DT) as u32 {
                    let before = sim.at(hero);
                    sim.walk(hero, speed, 1);
                    assert!(
                        (sim.at(hero).x - before.x - speed * DT).abs() < 1.0 / 32.0,
                        "from {before}"
                    );
                    assert!(
                        sim.character(hero).on_floor() && !sim.character(hero).on_wall(),
                        "from {before}"
                    );
                    highest = highest.min(sim.feet(hero).y);
                }
            }
            assert!(highest.abs() < 0.04, "{highest}");
            sim.walk(hero, 60.0, 50);
            let on_slope = sim.at(hero);
            sim.walk(hero, 0.0, 60);
            assert_near(sim.at(hero), on_slope);
        }
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    let mut sim = Sim::map(&["########"]);
    sim.fixed(
        Collider::polygon(&[vec2(0.0, 0.0), vec2(30.0, -60.0), vec2(30.0, 0.0)]).unwrap(),
        vec2(60.0, 0.0),
    );
    let hero = sim.hero(75.0, -70.0);
    sim.walk(hero, 0.0, 60);
    sim.walk(hero, 90.0, 60);
    assert_near(sim.feet(hero), (54.0, 0.0));
    assert!(sim.character(hero).on_wall() && sim.character(hero).on_floor());
}

#[test]
fn it_walks_over_low_steps_only() {
    for (height, passes) in [(1.0, true), (4.0, true), (4.5, false)] {
        for speed in [5.0, 120.0] {
            let mut sim = Sim::map(&["########"]);
            sim.fixed(Collider::covering(Rect::new(16.0, -height, 4.0, height)), Vec2::ZERO);
            let hero = sim.hero(9.0, 0.0);
            for _ in 0..(20.0 / speed / DT) as u32 {
                sim.walk(hero, speed, 1);
                assert!(sim.character(hero).on_floor());
            }
            assert_eq!((sim.at(hero).x > 28.0, sim.feet(hero).y.abs() < 0.04), (passes, true));
        }
    }
}

#[test]
fn a_ceiling_ends_a_jump_unless_only_its_corner_is_clipped() {
    for (x, bumps) in [(12.0, true), (20.0, false)] {
        let mut sim = Sim::map(&["#  ", "   ", "###"]);
        let hero = sim.hero(x, 32.0);
        sim.velocity(hero).y = -300.0;
        sim.run(1);
        assert_eq!(
            sim.character(hero).ceiling().map(|ceiling| ceiling.cell),
            bumps.then_some(Some(ivec2(0, 0)))
        );
        assert_eq!(
            (sim.velocity(hero).y == 0.0, sim.at(hero).x),
            (bumps, if bumps { x } else { 22.0 })
        );
    }
}

#[test]
fn it_jumps_up_through_a_one_way_floor_and_drops_down_again() {
    let mut sim = Sim::map(&["---", "---", "   ", "###"]);
    let hero = sim.hero(24.0, 48.0);
    sim.velocity(hero).y = -320.0;
    sim.run(60);
    assert_near(sim.feet(hero), (24.0, 0.0));
    for floor in [16.0, 48.0, 48.0] {
        sim.character(hero).drop_through();
        sim.run(30);
        assert_near(sim.feet(hero), (24.0, floor));
    }
}

#[test]
fn it_rides_platforms_in_every_direction_however_they_move() {
    for velocity in [vec2(70.0, 0.0), vec2(0.0, -200.0), vec2(-40.0, 600.0)] {
        for collider in [Collider::rect(vec2(48.0, 4.0)), Collider::rect(vec2(48.0, 4.0)).one_way()]
        {
            for by_velocity in [true, false] {
                let mut sim = Sim::new();
                let lift = sim.moving(collider, vec2(0.0, 2.0), Vec2::ZERO);
                let hero = sim.hero(5.0, 0.0);
                for tick in 0..60 {
                    let velocity = if tick < 40 { velocity } else { -velocity };
                    if by_velocity {
                        *sim.velocity(lift) = velocity;
                    } else {
                        sim.world.get_mut::<Transform>(lift).unwrap().position += velocity * DT;
                    }
                    sim.run(1);
                    assert_near(sim.feet(hero) - sim.at(lift), (5.0, -2.0));
                    assert_eq!(sim.character(hero).floor().unwrap().entity, lift);
                }
            }
        }
    }
}

#[test]
fn a_rising_one_way_platform_catches_it_and_a_sinking_one_sets_it_down() {
    let mut sim = Sim::map(&["###"]);
    let lift =
        sim.moving(Collider::rect(vec2(48.0, 2.0)).one_way(), vec2(24.0, 60.0), vec2(0.0, -900.0));
    let hero = sim.hero(24.0, -30.0);
    sim.run(10);
    assert_near(sim.feet(hero), sim.at(lift) - Vec2::Y);
    *sim.velocity(lift) = vec2(0.0, 200.0);
    sim.run(60);
    assert_near(sim.feet(hero), (24.0, 0.0));
}

#[test]
fn a_moving_wall_shoves_it_and_crushes_it_but_not_into_the_tiles() {
    let mut sim = Sim::map(&["     #", "######"]);
    let hero = sim.hero(30.0, 16.0);
    let ram = sim.moving(Collider::rect(vec2(40.0, 60.0)), vec2(0.0, 0.0), vec2(60.0, 0.0));
    sim.run(30);
    assert_near(sim.feet(hero), (sim.at(ram).x + 26.0, 16.0));
    assert!(!sim.character(hero).is_crushed());
    sim.run(22);
    assert_near(sim.feet(hero), (74.0, 16.0));
    assert!(sim.character(hero).is_crushed());
}

#[test]
fn it_climbs_a_ladder_through_a_hatch_stands_on_it_and_climbs_down() {
    let mut sim = Sim::map(&["#H#", " H ", " H ", "###"]);
    let hero = sim.hero(18.0, 48.0);
    let climb = |sim: &mut Sim, direction: f32, ticks: u32| {
        for _ in 0..ticks {
            sim.character(hero).climb(direction);
            sim.run(1);
        }
        (sim.character(hero).is_climbing(), sim.character(hero).on_floor())
    };
    assert_eq!(climb(&mut sim, 1.0, 5), (false, true));
    assert_eq!(climb(&mut sim, -1.0, 20), (true, false));
    assert_eq!(climb(&mut sim, 0.0, 20), (true, false));
    assert_near(sim.feet(hero), (24.0, 28.0));
    assert_eq!(climb(&mut sim, -1.0, 40), (false, true));
    assert_near(sim.feet(hero), (24.0, 0.0));
    assert_eq!(climb(&mut sim, 1.0, 30), (true, false));
    sim.velocity(hero).y = -150.0;
    assert_eq!(climb(&mut sim, -1.0, 2), (false, false));
    assert_eq!(climb(&mut sim, 1.0, 60), (false, true));
    assert_near(sim.feet(hero), (24.0, 48.0));
}

#[test]
fn it_pushes_crates_smoothly_up_to_a_wall() {
    let mut sim = Sim::map(&["           #", "############"]);
    let first = sim.body(Collider::rect(TILE), vec2(40.0, 8.0), Vec2::ZERO);
    let second = sim.body(Collider::rect(TILE), vec2(120.0, 8.0), Vec2::ZERO);
    let hero = sim.hero(20.0, 16.0);
    for tick in 0..330 {
        let before = sim.at(hero).x;
        // As a controller that accelerates does.
        let speed = (sim.velocity(hero).x + 10.0).min(90.0);
        sim.walk(hero, speed, 1);
        if (20..60).contains(&tick) {
            assert_near(sim.at(first) - sim.at(hero), (14.0, -1.0));
            assert!(((sim.at(hero).x - before) / DT - 47.0).abs() < 0.1);
            assert_eq!(sim.character(hero).wall().unwrap().entity, first);
        }
    }
    assert_near(sim.at(second), (168.0, 8.0));
    assert_near(sim.at(first), (152.0, 8.0));
    assert_near(sim.feet(hero), (138.0, 16.0));
}

#[test]
fn a_crate_is_pushed_up_a_slope_and_into_a_hole_but_a_heavy_one_stays() {
    for (mass, end) in [(1.0, vec2(104.0, 24.0)), (10.0, vec2(30.0, 24.0))] {
        let mut sim = Sim::map(&["         #", "     # ###", "##########"]);
        for grid in sim.world.query::<&mut GridCollider>() {
            for (x, left) in [(3, 0.0), (4, 0.5)] {
                let slope = grid.slope(left, left + 0.5).unwrap();
                grid.set(ivec2(x, 1), slope);
            }
        }
        let body = sim.body(Collider::rect(TILE), vec2(30.0, 24.0), Vec2::ZERO);
        sim.world.insert(body, Body::dynamic().mass(mass));
        let hero = sim.hero(10.0, 32.0);
        sim.walk(hero, 90.0, 400);
        assert_near(sim.at(body), end);
    }
}

#[test]
fn it_stands_on_a_crate_and_a_crate_rests_on_it() {
    let mut sim = Sim::map(&["###"]);
    let under = sim.body(Collider::rect(TILE), vec2(24.0, -8.0), Vec2::ZERO);
    let over = sim.body(Collider::rect(TILE), vec2(24.0, -90.0), Vec2::ZERO);
    let hero = sim.hero(24.0, -30.0);
    sim.run(60);
    assert_near(sim.feet(hero), (24.0, -16.0));
    assert_near(sim.at(over), (24.0, -38.0));
    assert_eq!(sim.character(hero).floor().unwrap().entity, under);
}

#[test]
fn characters_pass_each_other_with_a_contact_unless_solid() {
    for solid in [false, true] {
        let mut sim = Sim::map(&["######"]);
        let (hero, other) = (sim.hero(10.0, 0.0), sim.hero(40.0, 0.0));
        sim.character(other).solid = solid;
        sim.began.clear();
        sim.walk(hero, 60.0, 60);
        assert_near(sim.feet(hero), (if solid { 28.0 } else { 70.0 }, 0.0));
        assert_eq!(
            sim.began.iter().map(|c| (c.other(hero), c.sensor)).collect::<Vec<_>>(),
            [(Some(other), !solid)]
        );
    }
}

#[test]
fn from_above_it_slides_along_walls_and_slips_into_doorways() {
    let mut sim = Sim::map(&["### ###"]);
    let hero = sim.moving(Collider::rect(HERO), vec2(10.0, 30.0), Vec2::ZERO);
    sim.world.insert(hero, Character::top_down());
    for (velocity, ticks, end) in
        [(vec2(60.0, -60.0), 42, (52.0, 23.0)), (vec2(0.0, -60.0), 43, (54.0, -20.0))]
    {
        for _ in 0..ticks {
            *sim.velocity(hero) = velocity;
            sim.run(1);
        }
        assert_near(sim.at(hero), end);
    }
}

#[test]
fn one_that_is_put_inside_the_ground_comes_out_and_one_whose_floor_goes_falls() {
    let mut sim = Sim::map(&["####", "####", "####"]);
    let hero = sim.hero(32.0, 12.0);
    sim.run(2);
    assert_near(sim.feet(hero), (32.0, 0.0));
    sim.world
        .query::<&mut GridCollider>()
        .for_each(|grid| grid.fill(IRect::new(0, 0, 4, 2), TileShape::EMPTY));
    sim.run(30);
    assert_near(sim.feet(hero), (32.0, 32.0));
}

/// A closed room of random tiles, and the outlines of its solid ones.
fn random_room(tiles: &[u8]) -> (GridCollider, Vec<Polygon>) {
    let mut grid = GridCollider::new(IRect::new(-1, -1, 10, 8), TILE).unwrap();
    grid.fill(grid.cells(), TileShape::SOLID);
    let overhang = Collider::polygon(&[Vec2::ZERO, vec2(16.0, 0.0), TILE]).unwrap();
    let spike = Collider::polygon(&[vec2(2.0, 16.0), vec2(8.0, 0.0), vec2(14.0, 16.0)]).unwrap();
    let mut palette =
        vec![TileShape::SOLID, TileShape::SOLID, TileShape::ONE_WAY, TileShape::LADDER];
    palette.extend(
        [(0.0, 1.0), (1.0, 0.0), (0.0, 0.5), (0.25, 0.25)].map(|(l, r)| grid.slope(l, r).unwrap()),
    );
    palette.extend([overhang, spike].map(|collider| grid.define([collider]).unwrap()));
    for (cell, &tile) in IRect::new(0, 0, 8, 6).cells().zip(tiles) {
        let is_start = cell.y == 2 && (2..=4).contains(&cell.x);
        grid.set(
            cell,
            palette.get(usize::from(tile)).copied().filter(|_| !is_start).unwrap_or_default(),
        );
    }
    let mut walls = Vec::new();
    for cell in grid.cells().cells() {
        for collider in grid.colliders(grid.get(cell)).iter().filter(|c| !c.one_way && !c.ladder) {
            let corner = cell.as_vec2() * TILE;
            walls.push(match collider.shape {
                Shape::Polygon(polygon) => {
                    Polygon::new(polygon.points().iter().map(|&point| point + corner))
                }
                _ => collider.bounds(corner).into(),
            });
        }
    }
    (grid, walls)
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn under_random_input_it_never_ends_inside_a_wall(
        tiles in proptest::collection::vec(0..36_u8, 48),
        inputs in proptest::collection::vec((-400_f32..400.0, 0..10_u8, 1..12_u32), 40),
        round: bool,
        top_down in proptest::bool::weighted(0.2),
    ) {
        let (grid, walls) = random_room(&tiles);
        let mut sim = Sim::new();
        sim.world.spawn((grid,));
        let hero = sim.hero(56.0, 47.0);
        sim.character(hero).top_down = top_down;
        if round {
            sim.world.insert(hero, Collider::circle(6.0));
        }
        sim.body(Collider::rect(Vec2::splat(12.0)), vec2(72.0, 40.0), Vec2::ZERO);
        let lift = sim.moving(Collider::rect(vec2(24.0, 6.0)), vec2(20.0, 70.0), Vec2::ZERO);
        for (speed, action, ticks) in inputs {
            *sim.velocity(lift) = (vec2(64.0 + speed / 6.0, f32::from(action) * 10.0) - sim.at(lift)) * 2.0;
            match action {
                0..3 => sim.velocity(hero).y = -330.0,
                3 => sim.velocity(hero).y = 3000.0,
                4 => sim.character(hero).drop_through(),
                _ => {}
            }
            for _ in 0..ticks {
                sim.character(hero).climb(f32::from(action) - 7.0);
                sim.walk(hero, if action == 9 { speed * 10.0 } else { speed }, 1);
                let at = sim.at(hero);
                let core = Rect::from_center(at, HERO).expand(-0.1);
                let is_in = |wall: &&Polygon| {
                    if round { wall.touches_circle(engine_spatial::Circle::new(at, 5.9)) } else { wall.touches_rect(core) }
                };
                let wall = walls.iter().filter(|wall| wall.bounds().touches(core)).find(is_in);
                prop_assert!(wall.is_none(), "{at} is in {wall:?}");
                prop_assert!(Rect::new(0.0, 0.0, 128.0, 96.0).contains(at));
            }
        }
    }
}
