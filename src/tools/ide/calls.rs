//! The call that is being typed, and which of its arguments.

use std::ops::Range;

use super::Analysis;
use super::analysis::leads_to_field;
use crate::resolve::builtins::Signature;
use crate::resolve::mentions::Symbol;
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::print;
use crate::syntax::tokens::Token;

pub struct CallHelp {
    pub header: String,
    /// In bytes of the header.
    pub parameters: Vec<Range<usize>>,
    /// It is past the last parameter if the call has too many arguments.
    pub active: usize,
    pub comment: Option<String>,
}

impl Analysis {
    /// The innermost call that is open at `offset`. Its line need not be whole.
    pub fn call_help(&self, offset: usize) -> Option<CallHelp> {
        let (mut tokens, mut depth, mut commas) = (self.tokens_before(offset), 0usize, 0);
        while let [before @ .., last] = tokens {
            match last.lexeme {
                Lexeme::CloseParen | Lexeme::CloseBracket => depth += 1,
                Lexeme::OpenParen | Lexeme::OpenBracket if depth > 0 => depth -= 1,
                Lexeme::OpenParen | Lexeme::OpenBracket | Lexeme::Bad(Flaw::Unclosed) => {
                    let is_call = last.text(self.file()) == "(";
                    if let Some(help) = self.called(before, commas).filter(|_| is_call) {
                        return Some(help);
                    }
                    commas = 0;
                }
                Lexeme::Comma | Lexeme::Semicolon if depth == 0 => commas += 1,
                _ => {}
            }
            // A call that is not closed yet goes on under a comma or a bracket.
            if last.starts_line && !before.last().is_some_and(|end| self.awaits_argument(end)) {
                break;
            }
            tokens = before;
        }
        None
    }

    fn awaits_argument(&self, token: &Token) -> bool {
        token.lexeme == Lexeme::Comma || token.text(self.file()) == "("
    }

    /// `tokens` end with the name.
    fn called(&self, tokens: &[Token], commas: usize) -> Option<CallHelp> {
        let (callee, before) = tokens.split_last()?;
        // `t.ajouter(x)` is `ajouter(t, x)`.
        let has_receiver = matches!(before, [.., receiver, dot]
            if leads_to_field(dot) && receiver.key() != Some("math"));
        let active = commas + usize::from(has_receiver);
        let program = self.program();
        let Some(symbol) = program.definition_named(callee.name.as_ref()?) else {
            let builtin = self.builtin(callee);
            let is_variable = !self.of_word(callee.span).is_empty();
            return builtin
                .filter(|_| !is_variable)
                .map(|row| of_builtin(row, active));
        };
        let (parameters, end): (Vec<String>, _) = match symbol {
            Symbol::Routine(id) => {
                let signature = &program.routines[id].source.signature;
                let parameters = signature.parameters.iter().map(print::parameter);
                (
                    parameters.collect(),
                    print::annotation(signature.result.as_ref()),
                )
            }
            Symbol::Type(span) => {
                let mut records = program.types.records.iter();
                let record = records.find(|record| record.name.span == span)?;
                let fields = record
                    .fields
                    .iter()
                    .map(|field| field.name.text.to_string());
                (fields.collect(), String::new())
            }
            Symbol::Variable(_) | Symbol::Field(..) | Symbol::Value(..) => return None,
        };
        Some(CallHelp {
            comment: self.comment(symbol),
            ..laid_out(self.name(symbol), &parameters, &end, active)
        })
    }
}

fn of_builtin(row: &Signature, active: usize) -> CallHelp {
    let (name, rest) = row.usage.split_once('(').unwrap_or((row.usage, ")"));
    let (inside, end) = rest.split_once(')').unwrap_or((rest, ""));
    let parameters: Vec<String> = inside.split_terminator(", ").map(str::to_owned).collect();
    let repeats = row.parameters.accept(active + 1) && active >= parameters.len();
    let active = if repeats {
        parameters.len().saturating_sub(1)
    } else {
        active
    };
    CallHelp {
        comment: Some(row.help.to_owned()),
        ..laid_out(name, &parameters, end, active)
    }
}

fn laid_out(name: &str, parameters: &[String], end: &str, active: usize) -> CallHelp {
    let (mut header, mut ranges) = (format!("{name}("), Vec::new());
    for parameter in parameters {
        header += if ranges.is_empty() { "" } else { ", " };
        ranges.push(header.len()..header.len() + parameter.len());
        header += parameter;
    }
    CallHelp {
        header: header + ")" + end,
        parameters: ranges,
        active,
        comment: None,
    }
}
