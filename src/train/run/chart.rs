//! `curve.svg`: Elo against the starting network, by the hour.

use super::curve::{Point, elo};

/// The edges of the plot.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 700.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 360.0;

/// Round numbers, about six, from at or below `low` to at or above `high`.
fn ticks(low: f64, high: f64) -> Vec<f64> {
    let rough = (high - low) / 6.0;
    let power = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= rough).unwrap_or(10.0 * power);
    ((low / step).floor() as i32..=(high / step).ceil() as i32)
        .map(|tick| (f64::from(tick) * step * 1e6).round() / 1e6)
        .collect()
}

/// Maps the span of some ticks onto that from `first` to `last`.
fn scale(ticks: &[f64], first: f64, last: f64) -> impl Fn(f64) -> f64 + use<> {
    let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
    move |value| (first + (value - low) / (high - low) * (last - first)).round()
}

pub(super) fn to_svg(curve: &[Point]) -> String {
    let elos = || curve.iter().flat_map(|point| elo(point.against_start));
    let hours = ticks(0.0, curve.iter().map(Point::hours).fold(0.01, f64::max));
    let elos = ticks(elos().fold(0.0, f64::min), elos().fold(10.0, f64::max));
    let (x, y) = (scale(&hours, LEFT, RIGHT), scale(&elos, BOTTOM, TOP));
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 410" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="720" height="410" fill="white"/>"#.into(),
        r#"<text x="60" y="22">Elo against the starting network, with 95% intervals. A filled dot became best.nnue.</text>"#.into(),
        r#"<text x="380" y="400" text-anchor="middle">Hours</text>"#.into(),
    ];
    for &hour in &hours {
        parts.push(format!(r#"<text x="{}" y="380" text-anchor="middle">{hour}</text>"#, x(hour)));
    }
    for &elo in &elos {
        let (y, colour) = (y(elo), if elo == 0.0 { "gray" } else { "gainsboro" });
        parts.push(format!(r#"<path d="M{LEFT} {y}H{RIGHT}" stroke="{colour}"/>"#));
        parts.push(format!(r#"<text x="52" y="{y}" dy="4" text-anchor="end">{elo}</text>"#));
    }
    let place = |point: &Point| (x(point.hours()), elo(point.against_start).map(&y));
    let line: String = curve.iter().map(place).map(|(x, [y, ..])| format!("L{x} {y}")).collect();
    parts.push(format!(r#"<path d="M{LEFT} {}{line}" fill="none" stroke="firebrick" stroke-width="2"/>"#, y(0.0)));
    for point in curve {
        let ((x, [y, low, high]), fill) = (place(point), if point.is_promoted() { "firebrick" } else { "white" });
        parts.push(format!(r#"<path d="M{x} {low}V{high}" stroke="rosybrown"/>"#));
        parts.push(format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="firebrick"/>"#));
    }
    parts.join("\n") + "\n</svg>\n"
}
