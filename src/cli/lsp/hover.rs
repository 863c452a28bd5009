//! Hover, and the help on a call.

use allumette::tools::ide::{CallHelp, Paragraph, Utf16};
use gen_lsp_types::*;

use super::places;
use super::server::Server;

impl Server {
    pub fn hover(&mut self, params: HoverParams) -> Option<Hover> {
        let (kind, write): (_, fn(&Paragraph) -> String) = match self.client.shows_markdown {
            true => (MarkupKind::Markdown, markdown),
            false => (MarkupKind::PlainText, plain),
        };
        let (analysis, lines, offset) = self.at(&params.text_document_position_params)?;
        let found = analysis.hover(offset)?;
        let paragraphs: Vec<String> = found.paragraphs.iter().map(write).collect();
        Some(Hover {
            contents: MarkupContent::new(kind, paragraphs.join("\n\n")).into(),
            range: Some(places::range_in(&lines, &found.range)),
        })
    }

    pub fn call_help(&mut self, params: SignatureHelpParams) -> Option<SignatureHelp> {
        let (analysis, _, offset) = self.at(&params.text_document_position_params)?;
        let CallHelp {
            header,
            parameters,
            active,
            comment,
        } = analysis.call_help(offset)?;
        let utf16 = Utf16::of(&header);
        let parameters = parameters.into_iter().map(|bytes| {
            let [start, end] = [bytes.start, bytes.end].map(|at| utf16.units(at) as u32);
            ParameterInformation::new(ParameterInformationLabel::Tuple((start, end)), None)
        });
        Some(SignatureHelp {
            signatures: vec![SignatureInformation {
                label: header,
                documentation: comment.map(Documentation::String),
                parameters: Some(parameters.collect()),
                active_parameter: None,
            }],
            active_signature: Some(0),
            active_parameter: Some(ActiveParameter::Int(active as u32)),
        })
    }
}

fn plain(paragraph: &Paragraph) -> String {
    let (Paragraph::Code(text) | Paragraph::Prose(text)) = paragraph;
    text.clone()
}

/// An author's comment must not become a link, an image or a heading.
fn markdown(paragraph: &Paragraph) -> String {
    match paragraph {
        Paragraph::Code(code) => {
            let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}algo\n{code}\n{fence}")
        }
        Paragraph::Prose(text) => text.lines().map(escaped).collect::<Vec<_>>().join("  \n"),
    }
}

/// Some editors show each backslash, so only what would be read as markup gets one.
fn escaped(line: &str) -> String {
    let first_sign = line.find(|c: char| !c.is_ascii_digit());
    let mut text = String::new();
    for (at, c) in line.char_indices() {
        let starts_a_block = Some(at) == first_sign && "#+-=.):".contains(c);
        if starts_a_block || r"\`*_[]<>&|~$".contains(c) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}
