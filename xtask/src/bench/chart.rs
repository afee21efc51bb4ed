//! The ratios as bars on a logarithmic scale, in colours that read on white and on black.

use super::catalog::Target;
use super::row::{Row, figure};

const WIDTH: f64 = 800.0;
/// Where the plot lies.
const LEFT: f64 = 370.0;
const RIGHT: f64 = WIDTH - 50.0;
const TOP: f64 = 58.0;
const PITCH: f64 = 21.0;

const INK: &str = "#747e8c";
const AHEAD: &str = "#3987e5";
const BEHIND: &str = "#e0701b";

fn label(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

fn block([x, y, width, height]: [f64; 4], fill: &str, opacity: f64) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
         fill=\"{fill}\" opacity=\"{opacity}\"/>\n"
    )
}

fn legend() -> String {
    let mut svg = label(8.0, 16.0, "start", "The peer's cost divided by ours");
    let keys =
        [(0.0, 12.0, AHEAD, "ahead"), (80.0, 12.0, BEHIND, "behind, or short of the target")];
    for (x, width, fill, words) in keys.into_iter().chain([(310.0, 3.0, INK, "target")]) {
        svg += &block([LEFT + x, 5.0, width, 13.0], fill, 1.0);
        svg += &label(LEFT + x + width + 6.0, 16.0, "start", words);
    }
    svg
}

pub(super) fn svg(rows: &[Row]) -> String {
    let bars: Vec<(&Row, f64)> = rows
        .iter()
        .filter_map(|row| Some((row, row.ratio().filter(|it| it.is_normal() && *it > 0.0)?)))
        .collect();
    let powers = || bars.iter().map(|(_, ratio)| ratio.log2());
    let (low, high) = (powers().fold(-1.0, f64::min).floor(), powers().fold(4.0, f64::max).ceil());
    let x_of = |ratio: f64| LEFT + (ratio.log2() - low) / (high - low) * (RIGHT - LEFT);
    let plot = bars.len() as f64 * PITCH;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\" \
         fill=\"{INK}\">\n<title>Each benchmark's ratio to its peer</title>\n{}",
        legend(),
        height = TOP + plot + 6.0,
    );
    for power in low as i32..=high as i32 {
        let (x, whole) = (x_of(2_f64.powi(power)), 2_f64.powi(power.abs()));
        let words = if power < 0 { format!("1/{whole}") } else { format!("{whole}") };
        svg += &label(x, TOP - 9.0, "middle", &words);
        svg +=
            &block([x - 0.5, TOP - 3.0, 1.0, plot + 6.0], INK, if power == 0 { 1.0 } else { 0.2 });
    }
    for (index, &(row, ratio)) in bars.iter().enumerate() {
        let (y, even, end) = (TOP + index as f64 * PITCH, x_of(1.0), x_of(ratio));
        let peer = row.peer.as_ref().map_or("", |(peer, _)| peer);
        let name = row.name.strip_suffix(&format!(".{peer}")).unwrap_or(&row.name);
        svg += &label(8.0, y + 15.0, "start", name);
        svg += &label(185.0, y + 15.0, "start", peer);
        let fill = if row.misses() || ratio < 0.95 { BEHIND } else { AHEAD };
        svg += &block([even.min(end), y + 4.0, (end - even).abs().max(1.0), 13.0], fill, 1.0);
        let mut free = even.max(end);
        if let Some(Target::Ratio(target)) = row.target() {
            svg += &block([x_of(target) - 1.5, y + 1.0, 3.0, 19.0], INK, 1.0);
            free = free.max(x_of(target));
        }
        svg += &label(free + 7.0, y + 15.0, "start", &figure(ratio));
    }
    svg + "</svg>\n"
}
