//! Tables as LaTeX, which need no package.

use allumette::tools::table::{Cell, Table};

use super::table::on_one_line;

/// What LaTeX would obey, or what pdfLaTeX cannot set by itself.
#[rustfmt::skip]
const ESCAPES: &[(&str, &str)] = &[
    ("\\", r"\textbackslash{}"), ("{", r"\{"), ("}", r"\}"), ("$", r"\$"), ("&", r"\&"),
    ("#", r"\#"), ("%", r"\%"), ("_", r"\_"), ("^", r"\textasciicircum{}"),
    ("~", r"\textasciitilde{}"), ("<", r"\textless{}"), (">", r"\textgreater{}"),
    ("|", r"\textbar{}"), ("\"", r#"\texttt{"}"#), ("`", r"\textasciigrave{}"),
    ("-−‑", "{-}"), ("'", "{'}"), ("[", "{[}"), ("]", "{]}"),
    ("←⟵⇐⬅", r"$\leftarrow$"), ("→⟶", r"$\rightarrow$"), ("≤⩽", r"$\leq$"), ("≥⩾", r"$\geq$"),
    ("≠", r"$\neq$"), ("×∗", r"$\times$"), ("÷", r"$\div$"), ("⋅", r"$\cdot$"), ("√", r"$\surd$"),
    ("π", r"$\pi$"), ("∞", r"$\infty$"), ("∈", r"$\in$"), ("∉", r"$\notin$"),
    ("∧", r"$\wedge$"), ("∨", r"$\vee$"), ("⌊", r"$\lfloor$"), ("⌋", r"$\rfloor$"),
    ("⌈", r"$\lceil$"), ("⌉", r"$\rceil$"), ("⏎", r"$\hookleftarrow$"), ("✓", r"$\surd$"),
    ("«", r"$\scriptstyle\ll$"), ("»", r"$\scriptstyle\gg$"), ("✗", r"$\times$"), ("\u{202F}", r"\,"),
];

pub fn escaped(text: &str) -> String {
    let escape = |c: char| match ESCAPES.iter().find(|(signs, _)| signs.contains(c)) {
        Some((_, command)) => (*command).to_owned(),
        None => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A marked cell is bold.
pub fn table(table: &Table) -> String {
    let shown = |cell: &Cell| {
        let text = on_one_line(cell);
        let margin = r"\quad{}".repeat((text.len() - text.trim_start_matches(' ').len()) / 2);
        let text = margin + &escaped(text.trim());
        if cell.is_marked {
            format!("\\textbf{{{text}}}")
        } else {
            text
        }
    };
    let line =
        |row: &Vec<Cell>| row.iter().map(shown).collect::<Vec<_>>().join(" & ") + " \\\\ \\hline\n";
    let rows: String = table.all_rows().map(line).collect();
    format!(
        "\\begin{{tabular}}{{|{}}}\n\\hline\n{rows}\\end{{tabular}}\n",
        "l|".repeat(table.heading.len())
    )
}
