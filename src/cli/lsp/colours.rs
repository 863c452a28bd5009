//! Semantic tokens.

use allumette::tools::ide::{Colour, Kind, Lines, Position, Style};
use gen_lsp_types::{SemanticToken, SemanticTokens, SemanticTokensLegend, SemanticTokensParams};

use super::server::Server;

/// The protocol's own names, which every theme knows.
const TYPES: [&str; 11] = [
    "keyword",
    "type",
    "string",
    "number",
    "comment",
    "function",
    "variable",
    "parameter",
    "property",
    "enumMember",
    "operator",
];
const MODIFIERS: [&str; 2] = ["readonly", "defaultLibrary"];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend::new(
        TYPES.map(str::to_owned).into(),
        MODIFIERS.map(str::to_owned).into(),
    )
}

fn names(colour: Colour) -> (&'static str, Option<&'static str>) {
    match colour {
        Colour::Word(Style::Keyword) => ("keyword", None),
        Colour::Word(Style::Type) | Colour::Name(Kind::Type) => ("type", None),
        Colour::Word(Style::Text) => ("string", None),
        Colour::Word(Style::Literal) => ("number", None),
        Colour::Word(Style::Comment) => ("comment", None),
        Colour::Word(Style::Routine) | Colour::Name(Kind::Routine) => ("function", None),
        Colour::Name(Kind::Builtin) => ("function", Some("defaultLibrary")),
        Colour::Name(Kind::Variable) => ("variable", None),
        Colour::Name(Kind::Constant) => ("variable", Some("readonly")),
        Colour::Name(Kind::Parameter) => ("parameter", None),
        Colour::Name(Kind::Field) => ("property", None),
        Colour::Operator => ("operator", None),
        Colour::Name(Kind::Value) => ("enumMember", None),
    }
}

fn rank(all: &[&str], name: &str) -> u32 {
    all.iter()
        .position(|each| *each == name)
        .expect("a name of the legend") as u32
}

impl Server {
    pub fn colours(&mut self, params: SemanticTokensParams) -> Option<SemanticTokens> {
        let analysis = self.analysis(&params.text_document)?;
        let lines = Lines::of(analysis.text());
        let (mut data, mut last) = (Vec::new(), Position::default());
        for (bytes, colour) in analysis.colours() {
            let (name, modifier) = names(colour);
            let mut offset = bytes.start;
            // Few editors take a token of several lines.
            for part in analysis.text()[bytes].split('\n') {
                let start = lines.position(offset);
                offset += part.len() + 1;
                if part.is_empty() {
                    continue;
                }
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.column
                        - if start.line == last.line {
                            last.column
                        } else {
                            0
                        },
                    length: part.encode_utf16().count() as u32,
                    token_type: rank(&TYPES, name),
                    token_modifiers_bitset: modifier.map_or(0, |name| 1 << rank(&MODIFIERS, name)),
                });
                last = start;
            }
        }
        Some(SemanticTokens::new(None, data))
    }
}
