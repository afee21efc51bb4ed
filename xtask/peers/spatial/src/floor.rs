//! A grid that knows the size of the world and of the largest box, filled by a counting sort.

use std::time::Duration;

use engine_spatial::Rect;
use harness::time;

use crate::{BOXES, Scene, Tally, WORLD};

const CELL: f32 = 16.0;
/// With an empty border, so that every cell in use has neighbours.
const SIDE: usize = (WORLD / CELL) as usize + 4;

fn cell(coordinate: f32) -> usize {
    (coordinate / CELL + 2.0) as u32 as usize
}

fn touch(a: &Rect, b: &Rect) -> u64 {
    u64::from(
        (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (a.max.x >= b.min.x) & (a.max.y >= b.min.y),
    )
}

pub fn grid(mut scene: Scene, tally: &mut Tally) -> impl FnMut() -> Duration {
    let (mut starts, mut sorted) = (vec![0_u32; SIDE * SIDE], vec![(Rect::default(), 0); BOXES]);
    let home = |rect: &Rect| cell(rect.min.y) * SIDE + cell(rect.min.x);
    move || {
        scene.advance();
        time(|| {
            starts.fill(0);
            scene.boxes.iter().for_each(|rect| starts[home(rect)] += 1);
            let mut sum = 0;
            for start in &mut starts {
                sum += *start;
                *start = sum;
            }
            for (rect, id) in scene.boxes.iter().zip(0_u32..) {
                let start = &mut starts[home(rect)];
                *start -= 1;
                sorted[*start as usize] = (*rect, id);
            }

            let run = |first: usize, last: usize| {
                &sorted[starts[first] as usize..starts[last + 1] as usize]
            };
            let (mut hits, mut pairs) = (0, 0);
            for area in &scene.queries {
                for row in (cell(area.min.y) - 1..=cell(area.max.y)).map(|y| y * SIDE) {
                    for (rect, id) in run(row + cell(area.min.x) - 1, row + cell(area.max.x)) {
                        hits += touch(rect, area) * (u64::from(*id) + 1);
                    }
                }
            }
            for (at, (rect, id)) in sorted.iter().enumerate() {
                let home = home(rect);
                let beside = &sorted[at + 1..starts[home + 2] as usize];
                for others in [beside, run(home + SIDE - 1, home + SIDE + 1)] {
                    for (other, other_id) in others {
                        pairs += touch(rect, other) * (u64::from(*id) * u64::from(*other_id) + 1);
                    }
                }
            }
            (tally.hits, tally.pairs) = (tally.hits + hits, tally.pairs + pairs);
        })
    }
}
