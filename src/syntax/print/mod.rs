//! Writes a tree as text, in the book's spelling: `SI x<>0 ALORS` comes out as `si x ≠ 0 alors`.
//!
//! It is what `fmt --normalize` prints, and reading that text gives the same tree again.

#![deny(clippy::wildcard_enum_match_arm)]

mod declarations;
mod expressions;

use super::ast::*;
use super::keywords::Keyword;
use super::lexer::quote;
use super::listing::Listing;
use crate::diagnostic::listed;
use crate::source::{SourceFile, Span};

use expressions::without_brackets;

pub use declarations::{annotation, declaration, parameter, signature};
pub use expressions::{expression, expressions};

pub const INDENT: &str = "  ";

pub fn listing<'a>(file: &'a SourceFile, comments: &'a [Span]) -> Listing<'a> {
    Listing::new(file, comments, INDENT, str::to_owned)
}

/// A statement with its bodies.
pub fn statement(out: &mut Listing, statement: &Stmt) {
    let span = statement.span;
    out.line_for(span, &header(&statement.kind));
    match &statement.kind {
        StmtKind::If { arms, otherwise } => {
            for (index, arm) in arms.iter().enumerate() {
                if index > 0 {
                    out.line(&format!("sinon si {} alors", expression(&arm.condition)));
                }
                out.follow(arm.condition.span);
                body(out, span, &arm.body);
            }
            last_branch(
                out,
                span,
                arms.last().map(|arm| &arm.body),
                otherwise.as_ref(),
                "fsi",
            );
        }
        StmtKind::Switch {
            cases, otherwise, ..
        } => {
            out.depth += 1;
            for (index, case) in cases.iter().enumerate() {
                // Without it, an empty branch would share the body of the next.
                let is_followed = index + 1 < cases.len() || otherwise.is_some();
                let nothing = if is_followed && case.body.statements.is_empty() {
                    " ;"
                } else {
                    ""
                };
                out.line_for(
                    case.labels[0].span,
                    &format!("cas {} :{nothing}", listed(case.labels.iter().map(label))),
                );
                body(out, case.labels[0].span, &case.body);
            }
            if let Some(block) = otherwise {
                out.line("sinon");
                cases
                    .last()
                    .into_iter()
                    .for_each(|case| out.follow(case.body.end));
                body(out, span, block);
            }
            out.depth -= 1;
            out.line("fselon");
        }
        StmtKind::While(arm) => closed(out, span, &arm.body, "ftant"),
        StmtKind::Repeat {
            body,
            condition,
            until,
        } => {
            let word = if *until { "jusqu'à" } else { "tant que" };
            closed(
                out,
                span,
                body,
                &format!("{word} {}", expression(condition)),
            );
        }
        StmtKind::Times { body, .. } => closed(out, span, body, "fin répéter"),
        StmtKind::For { body, .. }
        | StmtKind::Stepping { body, .. }
        | StmtKind::ForEach { body, .. } => closed(out, span, body, "fpour"),
        StmtKind::Routine(routine) => {
            let closer = if routine.signature.is_function {
                "fin fonction"
            } else {
                "fin procédure"
            };
            closed(out, span, &routine.body, closer);
        }
        StmtKind::DefineType(_, TypeDefinition::Record(fields)) => {
            out.depth += 1;
            for field in fields {
                out.line_for(field.name.span, &declarations::field(field));
            }
            out.end_line(None);
            out.depth -= 1;
            out.line("fin enregistrement");
        }
        StmtKind::Declare(_)
        | StmtKind::DefineType(..)
        | StmtKind::Import(_)
        | StmtKind::FirstIndex(_)
        | StmtKind::Notation(_) => {}
        StmtKind::Assign { .. } | StmtKind::Update { .. } | StmtKind::Increment { .. } => {}
        StmtKind::Write { .. }
        | StmtKind::Read(..)
        | StmtKind::Resize(..)
        | StmtKind::Evaluate(_) => {}
        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Stop => {}
    }
}

fn body(out: &mut Listing, header: Span, block: &Block) {
    out.depth += 1;
    block
        .statements
        .iter()
        .for_each(|each| statement(out, each));
    out.comments_inside(header, block.end);
    out.depth -= 1;
}

fn closed(out: &mut Listing, header: Span, block: &Block, closer: &str) {
    last_lines(out, header, Some(block), block.end, closer);
}

fn last_branch(
    out: &mut Listing,
    header: Span,
    before: Option<&Block>,
    otherwise: Option<&Block>,
    closer: &str,
) {
    let before = before.map_or(header, |block| block.end);
    if otherwise.is_some() {
        out.line("sinon");
        out.follow(before);
    }
    last_lines(
        out,
        header,
        otherwise,
        otherwise.map_or(before, |block| block.end),
        closer,
    );
}

fn last_lines(out: &mut Listing, header: Span, block: Option<&Block>, end: Span, closer: &str) {
    block.into_iter().for_each(|block| body(out, header, block));
    out.line(closer);
    out.follow(end);
}

/// A simple statement, or the first line of any other.
pub fn header(kind: &StmtKind) -> String {
    match kind {
        StmtKind::Declare(declarations) => declaration(declarations),
        StmtKind::DefineType(name, definition) => declarations::type_definition(name, definition),
        StmtKind::Routine(routine) => signature(&routine.signature),
        StmtKind::Import(path) => format!("importer {}", quote(path)),
        StmtKind::Notation(NotationLine::Named(name)) => format!("notation {name}"),
        StmtKind::Notation(NotationLine::File(path)) => format!("notation {}", quote(path)),
        StmtKind::FirstIndex(first) => format!("indices depuis {first}"),
        StmtKind::Assign { target, value } => {
            let side = if matches!(target.kind, ExprKind::Tuple(_)) {
                without_brackets
            } else {
                expression
            };
            format!("{} ← {}", side(target), side(value))
        }
        StmtKind::Update { target, op, value } => {
            // In `p^=`, the `^` would follow a pointer.
            let sign = if *op == BinaryOp::Arith(Arith::Pow) {
                "**"
            } else {
                op.sign()
            };
            format!("{} {sign}= {}", expression(target), expression(value))
        }
        StmtKind::Increment { target, op, .. } => {
            expression(target) + &BinaryOp::Arith(*op).sign().repeat(2)
        }
        StmtKind::Write { items, ends_line } => write(items, *ends_line),
        StmtKind::Read(targets, None) => format!("lire {}", expressions(targets)),
        StmtKind::Read(targets, Some(ty)) => format!(
            "lire {} {}",
            Keyword::Scalar(*ty).spelling(),
            expressions(targets)
        ),
        StmtKind::Resize(target, sizes) => {
            format!(
                "redim {}{}",
                expression(target),
                declarations::dimensions(sizes)
            )
        }
        StmtKind::Evaluate(call) => expression(call),
        StmtKind::If { arms, .. } => match arms.first() {
            Some(arm) => format!("si {} alors", expression(&arm.condition)),
            None => "selon que".to_owned(),
        },
        StmtKind::Switch { subject, .. } => format!("selon {}", expression(subject)),
        StmtKind::While(arm) => format!("tant que {} faire", expression(&arm.condition)),
        StmtKind::Repeat { until, .. } => if *until { "répéter" } else { "faire" }.to_owned(),
        StmtKind::Times { count, .. } => format!("répéter {} fois", expression(count)),
        StmtKind::For { counter, .. } => {
            let step = counter
                .step
                .as_ref()
                .map(|step| format!(" pas {}", expression(step)))
                .unwrap_or_default();
            let (from, to) = (expression(&counter.from), expression(&counter.to));
            let excluded = if counter.excludes_last { " exclu" } else { "" };
            format!(
                "pour {} de {from} à {to}{excluded}{step} faire",
                counter.name.text
            )
        }
        StmtKind::Stepping { header: parts, .. } => {
            let (start, advance) = (header(&parts.start.kind), header(&parts.advance.kind));
            format!(
                "pour ({start} ; {} ; {advance}) faire",
                expression(&parts.condition)
            )
        }
        StmtKind::ForEach { item, items, .. } => {
            format!(
                "pour chaque {} dans {} faire",
                expression(item),
                expression(items)
            )
        }
        StmtKind::Return(Some(value)) => format!("retourner {}", without_brackets(value)),
        StmtKind::Return(None) => "retourner".to_owned(),
        StmtKind::Break => "sortir".to_owned(),
        StmtKind::Continue => "continuer".to_owned(),
        StmtKind::Stop => "arrêter".to_owned(),
    }
}

fn write(items: &[Expr], ends_line: bool) -> String {
    let end = if ends_line { "" } else { " sans retour" };
    match items {
        [] => format!("écrire{end}"),
        // The brackets of `écrire (x)` would be read as those of a call.
        [only] if matches!(only.kind, ExprKind::Paren(_) | ExprKind::Tuple(_)) => {
            format!("écrire({}){end}", expression(only))
        }
        _ => format!("écrire {}{end}", expressions(items)),
    }
}

fn label(label: &Label) -> String {
    match &label.kind {
        LabelKind::Value(value) => expression(value),
        LabelKind::Range(low, high) => format!("{}..{}", expression(low), expression(high)),
        LabelKind::Compared(op, bound) => {
            format!("{} {}", BinaryOp::Compare(*op).sign(), expression(bound))
        }
    }
}

/// The condition that a branch of a `selon` stands for: `choix = 1`.
pub fn case_question(subject: &Expr, labels: &[Label]) -> String {
    let subject = expression(subject);
    let question = |label: &Label| match &label.kind {
        LabelKind::Range(low, high) => {
            format!("{} ≤ {subject} ≤ {}", expression(low), expression(high))
        }
        LabelKind::Compared(op, bound) => {
            format!(
                "{subject} {} {}",
                BinaryOp::Compare(*op).sign(),
                expression(bound)
            )
        }
        LabelKind::Value(
            value @ Expr {
                kind: ExprKind::Binary(BinaryOp::Compare(_) | BinaryOp::And | BinaryOp::In, ..),
                ..
            },
        ) => expression(value),
        LabelKind::Value(value) => format!("{subject} = {}", expression(value)),
    };
    labels.iter().map(question).collect::<Vec<_>>().join(" ou ")
}
