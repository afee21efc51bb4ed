//! What a grid game asks of its map: what the hero sees, how far it can move, and the way to the
//! pointer. Click to go there.
use engine::prelude::*;
use engine::spatial::{SquareLayout, field_of_view};

const LAYOUT: SquareLayout = SquareLayout::new(Vec2::splat(60.0));
const SIZE: IVec2 = ivec2(32, 18);

struct Cave {
    rock: Matrix<bool>,
    finder: Pathfinder,
    hero: IVec2,
    range: Vec<IVec2>,
    path: Vec<IVec2>,
}

impl Module for Cave {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let rng = cx.rng("cave");
        self.rock = Matrix::from_fn(SIZE, |cell| cell != self.hero && rng.chance(0.15));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let goal = LAYOUT.cell_at(cx.input().pointer());
        let cost = |_, to: IVec2| (!self.rock[to]).then_some(1.0);
        self.range.clear();
        self.range.extend(self.finder.range(self.hero, 4.0, cost).iter().map(|(cell, _)| cell));
        self.path.clear();
        self.path.extend(self.finder.find(self.hero, goal, cost).unwrap_or_default());
        if cx.input().pressed(MouseButton::Left) && !self.path.is_empty() {
            self.hero = goal;
        }
        Ok(())
    }

    fn draw(&self, _cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        let is_rock = |cell: IVec2| self.rock.get(cell).is_none_or(|&rock| rock);
        for cell in self.rock.bounds().cells().filter(|&cell| is_rock(cell)) {
            g.rect(LAYOUT.rect(cell).expand(-2.0), Color::hex(0x5a6988));
        }
        field_of_view(self.hero, 10, is_rock, |cell| {
            g.rect(LAYOUT.rect(cell), Color::GOLD.with_alpha(0.18));
        });
        for &cell in &self.range {
            g.rect(LAYOUT.rect(cell).expand(-6.0), Color::SKY).outline(3.0);
        }
        for step in self.path.windows(2) {
            g.line(LAYOUT.center(step[0]), LAYOUT.center(step[1]), 6.0, Color::WHITE);
        }
        g.circle(LAYOUT.center(self.hero), 22.0, Color::GOLD);
    }
}

fn main() -> Result {
    let finder = Pathfinder::new(IRect::from_min_size(IVec2::ZERO, SIZE), Topology::Eight);
    let cave = Cave {
        rock: Matrix::default(),
        finder,
        hero: SIZE / 2,
        range: Vec::new(),
        path: Vec::new(),
    };
    App::new("Paths and sight").run(cave)
}
