//! Charts as Mermaid text, which lays them out itself.

use std::fmt::Write;

use super::Chart;
use super::shapes::ShapeKind;

pub fn mermaid(charts: &[Chart]) -> String {
    let mut text = "flowchart TD\n".to_owned();
    for (number, chart) in charts.iter().enumerate() {
        let _ = writeln!(
            text,
            "  subgraph g{number} [\"{}\"]\n    direction TB",
            escape(&chart.title)
        );
        for (index, placed) in chart.shapes.iter().enumerate() {
            let (opener, closer) = match placed.shape.kind {
                ShapeKind::Terminal => ("([", "])"),
                ShapeKind::Process => ("[", "]"),
                ShapeKind::InputOutput => ("[/", "/]"),
                ShapeKind::Decision => ("{", "}"),
                ShapeKind::Subprogram => ("[[", "]]"),
            };
            let lines: Vec<String> = placed.shape.lines.iter().map(|line| escape(line)).collect();
            let _ = writeln!(
                text,
                "    n{number}_{index}{opener}\"{}\"{closer}",
                lines.join("<br>")
            );
        }
        for arrow in &chart.arrows {
            let label = arrow
                .label
                .map(|label| format!("|{label}|"))
                .unwrap_or_default();
            let _ = writeln!(
                text,
                "    n{number}_{} -->{label} n{number}_{}",
                arrow.from, arrow.to
            );
        }
        text += "  end\n";
    }
    text
}

/// A label is read as Markdown and as HTML, and may hold Mermaid's own directives,
/// icons and formulas.
fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' => "#quot;".to_owned(),
        '<' => "#lt;".to_owned(),
        '>' => "#gt;".to_owned(),
        '&' => "#amp;".to_owned(),
        '#' | '`' | '*' | '_' | '\\' | '%' | '$' | ':' | ';' | '~' => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
