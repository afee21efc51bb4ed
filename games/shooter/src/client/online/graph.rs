//! The network graph: the last twenty seconds of the connection.

use engine::prelude::*;

use crate::client::GRAPH;
use crate::client::art::{CYAN, EMBER, GOLD, GREEN, INK, PALE, RED};
use crate::rules::FIELD;

const SAMPLES: usize = 100;
const TICKS_A_SAMPLE: u64 = 12;
const ROW: f32 = 22.0;
/// Translation key, colour, and the least value that fills the row.
const ROWS: [(&str, Color, f32); 5] = [
    ("graph.ping", GREEN, 100.0),
    ("graph.loss", RED, 10.0),
    ("graph.down", CYAN, 6000.0),
    ("graph.up", GOLD, 6000.0),
    ("graph.corrections", EMBER, 4.0),
];

pub(in crate::client) struct Graph {
    is_open: bool,
    samples: RingBuffer<[f32; ROWS.len()]>,
    corrections: u64,
}

impl Default for Graph {
    fn default() -> Self {
        Self { is_open: false, samples: RingBuffer::new(SAMPLES), corrections: 0 }
    }
}

impl Module for Graph {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY).presentation()
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.is_open ^= cx.input().pressed(GRAPH);
        let session = cx.session();
        if let Some(link) =
            session.connection().filter(|_| cx.tick().is_multiple_of(TICKS_A_SAMPLE))
        {
            let (link, corrections) = (link.stats(), session.stats().corrections);
            self.samples.push([
                link.rtt.as_secs_f32() * 1e3,
                link.loss * 100.0,
                link.received_per_second as f32,
                link.sent_per_second as f32,
                corrections.saturating_sub(std::mem::replace(&mut self.corrections, corrections))
                    as f32,
            ]);
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(latest) = self.samples.iter().last().filter(|_| self.is_open) else { return };
        let area = Rect::new(FIELD.x - 112.0, 24.0, SAMPLES as f32, ROW * ROWS.len() as f32);
        g.set_layer(21);
        g.rect(area.expand(4.0), INK.with_alpha(0.75)).rounded(3.0);
        for (row, (key, color, least)) in ROWS.into_iter().enumerate() {
            let corner = area.min + vec2(0.0, ROW * row as f32);
            let most = self.samples.iter().map(|sample| sample[row]).fold(least, f32::max);
            for (x, sample) in self.samples.iter().enumerate() {
                let height = 0.4 + 11.0 * sample[row] / most;
                g.rect(
                    Rect::new(corner.x + x as f32, corner.y + 20.0 - height, 1.0, height),
                    color,
                );
            }
            g.text(cx.tr(key), corner).size(6.0).color(PALE);
            let right = corner + vec2(area.size().x, 0.0);
            g.text(latest[row].round() as u32, right).size(6.0).bold().top_right();
        }
    }
}
