//! Charts as one SVG picture, each under the one before. Black on white, to be printed.

use std::fmt::Write;

use super::shapes::{FONT_SIZE, LINE_HEIGHT, SLANT, ShapeKind, text_width, wrap};
use super::{Arrow, Chart, PlacedShape, Point};

const MARGIN: i32 = 24;
const TITLE_COLUMNS: usize = 70;

pub fn svg(charts: &[Chart]) -> String {
    let titles: Vec<Vec<String>> = charts
        .iter()
        .map(|chart| wrap(&chart.title, TITLE_COLUMNS))
        .collect();
    let widest = charts
        .iter()
        .map(|chart| chart.width)
        .chain(titles.iter().map(|title| text_width(title)))
        .max();
    let (width, mut height, mut body) = (widest.unwrap_or(0) + 2 * MARGIN, MARGIN, String::new());
    for (chart, title) in charts.iter().zip(&titles) {
        let title_height = title.len() as i32 * LINE_HEIGHT;
        let _ = writeln!(
            body,
            "<g class=\"algorigramme\">\n{}",
            text(title, (width / 2, height), " font-weight=\"bold\"")
        );
        let origin = (
            (width - chart.width) / 2,
            height + title_height + MARGIN / 2,
        );
        chart
            .arrows
            .iter()
            .for_each(|each| body += &arrow(each, origin));
        chart
            .shapes
            .iter()
            .for_each(|each| body += &shape(each, origin));
        body += "</g>\n";
        height = origin.1 + chart.height + 2 * MARGIN;
    }
    height -= MARGIN;
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" \
         style=\"background: white\">\n\
         <title>Algorigramme</title>\n\
         <defs><marker id=\"pointe\" markerWidth=\"8\" markerHeight=\"8\" refX=\"8\" refY=\"4\" orient=\"auto\">\
         <path d=\"M0 0L8 4L0 8z\"/></marker></defs>\n"
    );
    // In place, since a long program's picture is most of the memory.
    body.insert_str(0, &head);
    body + "</svg>\n"
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn text(lines: &[String], (x, top): Point, attributes: &str) -> String {
    let line = |(index, line): (usize, &String)| {
        let y = top + (index as i32 + 1) * LINE_HEIGHT - 4;
        format!(
            "<text x=\"{x}\" y=\"{y}\" xml:space=\"preserve\"{attributes}>{}</text>",
            escape(line)
        )
    };
    lines.iter().enumerate().map(line).collect()
}

fn points(points: &[Point], (dx, dy): Point) -> String {
    points
        .iter()
        .map(|(x, y)| format!("{},{}", x + dx, y + dy))
        .collect::<Vec<_>>()
        .join(" ")
}

fn shape(PlacedShape { shape, at }: &PlacedShape, origin: Point) -> String {
    const INK: &str = "fill=\"white\" stroke=\"black\"";
    let (x, top, half, height) = (
        at.0 + origin.0,
        at.1 + origin.1,
        shape.half_width,
        shape.height,
    );
    let rectangle = |radius: i32| {
        format!(
            "<rect x=\"{}\" y=\"{top}\" width=\"{}\" height=\"{height}\" rx=\"{radius}\" {INK}/>",
            x - half,
            2 * half
        )
    };
    let polygon =
        |corners: [Point; 4]| format!("<polygon points=\"{}\" {INK}/>", points(&corners, (x, top)));
    let (class, outline) = match shape.kind {
        ShapeKind::Terminal => ("terminal", rectangle(LINE_HEIGHT)),
        ShapeKind::Process => ("traitement", rectangle(0)),
        ShapeKind::InputOutput => (
            "entree-sortie",
            polygon([
                (SLANT - half, 0),
                (half, 0),
                (half - SLANT, height),
                (-half, height),
            ]),
        ),
        ShapeKind::Decision => (
            "test",
            polygon([(0, 0), (half, height / 2), (0, height), (-half, height / 2)]),
        ),
        ShapeKind::Subprogram => {
            let bars = format!(
                "<path d=\"M{} {top}v{height}M{} {top}v{height}\" {INK}/>",
                x - half + SLANT,
                x + half - SLANT
            );
            ("sous-programme", rectangle(0) + &bars)
        }
    };
    let first_line = top + (height - shape.lines.len() as i32 * LINE_HEIGHT) / 2;
    format!(
        "<g class=\"{class}\">{outline}{}</g>\n",
        text(&shape.lines, (x, first_line), "")
    )
}

fn arrow(arrow: &Arrow, origin: Point) -> String {
    let line = format!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"black\" marker-end=\"url(#pointe)\"/>",
        points(&arrow.points, origin)
    );
    let ((x, y), next) = (arrow.points[0], arrow.points[1]);
    let (x, y) = if next.0 == x {
        (x + 18, y - 1)
    } else {
        (x + 14 * (next.0 - x).signum(), y - LINE_HEIGHT)
    };
    let label = arrow.label.map(|label| {
        text(
            &[label.to_owned()],
            (x + origin.0, y + origin.1),
            " font-style=\"italic\"",
        )
    });
    format!("{line}{}\n", label.unwrap_or_default())
}
