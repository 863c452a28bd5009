//! From statements to the few structures that a chart has.

use super::shapes::{ChartShape, ShapeKind};
use crate::diagnostic::listed;
use crate::resolve::builtins;
use crate::source::{SourceFile, Span, composed};
use crate::syntax::ast::*;
use crate::syntax::print::{self, expression};
use crate::syntax::spellings::has_symbol_font;
use crate::tools::book_notation::BookNotation;

pub enum ChartPart {
    Step(ChartShape),
    /// A terminal, after which nothing follows.
    End(ChartShape),
    Break,
    Continue,
    Choice {
        arms: Vec<(ChartShape, Vec<ChartPart>)>,
        otherwise: Vec<ChartPart>,
    },
    /// `advance` comes between the body and the next test.
    TestFirst {
        test: ChartShape,
        body: Vec<ChartPart>,
        advance: Option<ChartShape>,
    },
    TestLast {
        body: Vec<ChartPart>,
        test: ChartShape,
        until: bool,
    },
}

pub struct Builder<'a> {
    pub file: &'a SourceFile,
    pub notation: BookNotation,
    pub phrases: &'a [Span],
    pub arrow: &'a str,
}

pub fn call_pattern(signature: &Signature) -> String {
    format!(
        "{}({})",
        signature.name.text,
        listed(
            signature
                .parameters
                .iter()
                .map(|parameter| &parameter.name.text)
        )
    )
}

fn decision(question: &str) -> ChartShape {
    ChartShape::new(ShapeKind::Decision, &format!("{question}\u{A0}?"))
}

impl Builder<'_> {
    pub fn parts(&self, block: &Block) -> Vec<ChartPart> {
        let mut parts = Vec::new();
        for statement in block
            .statements
            .iter()
            .filter(|statement| self.file.holds(statement.span))
        {
            self.add(statement, &mut parts);
        }
        parts
    }

    fn shape(&self, kind: ShapeKind, statement: &Stmt) -> ChartShape {
        let written_out = self.notation.as_assignment(&statement.kind);
        let printed = || print::header(written_out.as_ref().unwrap_or(&statement.kind));
        ChartShape::new(
            kind,
            &self.as_written(statement.span).unwrap_or_else(printed),
        )
    }

    fn question(&self, condition: &Expr) -> ChartShape {
        let condition = condition.without_parens();
        decision(
            &self
                .as_written(condition.span)
                .unwrap_or_else(|| expression(condition)),
        )
    }

    /// `None` over several lines, between which there may be comments, or with signs of another
    /// font.
    fn as_written(&self, span: Span) -> Option<String> {
        let text = self.file.slice(span);
        self.phrase(span)
            .or_else(|| (!text.contains('\n') && !has_symbol_font(text)).then(|| composed(text)))
    }

    fn assignment(&self, target: &str, value: &str) -> ChartShape {
        ChartShape::new(
            ShapeKind::Process,
            &format!("{target} {} {value}", self.arrow),
        )
    }

    /// The author's own text, where a course's phrase stands in it.
    fn phrase(&self, span: Span) -> Option<String> {
        let line = self.file.line_span(self.file.line(span.start));
        let near = &self.phrases[self
            .phrases
            .partition_point(|phrase| phrase.start < line.start)..];
        let met = near
            .iter()
            .take_while(|phrase| phrase.start <= span.end)
            .filter(|phrase| span.start < phrase.end);
        let whole = met.fold(None, |whole: Option<Span>, phrase| {
            let whole = whole.unwrap_or(span);
            Some(Span {
                start: whole.start.min(phrase.start),
                end: whole.end.max(phrase.end),
            })
        })?;
        Some(
            self.file
                .slice(whole)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn add(&self, statement: &Stmt, parts: &mut Vec<ChartPart>) {
        let step = |kind| ChartPart::Step(self.shape(kind, statement));
        let otherwise = |block: &Option<Block>| {
            block
                .as_ref()
                .map(|block| self.parts(block))
                .unwrap_or_default()
        };
        let part = match &statement.kind {
            StmtKind::Routine(_)
            | StmtKind::DefineType(..)
            | StmtKind::Import(_)
            | StmtKind::FirstIndex(_)
            | StmtKind::Notation(_) => return,
            StmtKind::Declare(declarations) => {
                let given = declarations.iter().filter_map(|each| {
                    Some(self.assignment(&each.name.text, &expression(each.value.as_ref()?)))
                });
                return parts.extend(given.map(ChartPart::Step));
            }
            StmtKind::Write { .. } | StmtKind::Read(..) => step(ShapeKind::InputOutput),
            StmtKind::Assign { value, .. } | StmtKind::Evaluate(value) => step(self.kind_of(value)),
            StmtKind::Update { .. } | StmtKind::Increment { .. } | StmtKind::Resize(..) => {
                step(ShapeKind::Process)
            }
            StmtKind::Return(_) | StmtKind::Stop => {
                ChartPart::End(self.shape(ShapeKind::Terminal, statement))
            }
            StmtKind::Break => ChartPart::Break,
            StmtKind::Continue => ChartPart::Continue,
            StmtKind::If {
                arms,
                otherwise: last,
            } => ChartPart::Choice {
                arms: arms
                    .iter()
                    .map(|arm| (self.question(&arm.condition), self.parts(&arm.body)))
                    .collect(),
                otherwise: otherwise(last),
            },
            StmtKind::Switch {
                subject,
                cases,
                otherwise: last,
            } => ChartPart::Choice {
                arms: cases
                    .iter()
                    .map(|case| {
                        (
                            decision(&print::case_question(subject, &case.labels)),
                            self.parts(&case.body),
                        )
                    })
                    .collect(),
                otherwise: otherwise(last),
            },
            StmtKind::While(arm) => ChartPart::TestFirst {
                test: self.question(&arm.condition),
                body: self.parts(&arm.body),
                advance: None,
            },
            StmtKind::Repeat {
                body,
                condition,
                until,
            } => ChartPart::TestLast {
                body: self.parts(body),
                test: self.question(condition),
                until: *until,
            },
            StmtKind::Times { count, body } => ChartPart::TestFirst {
                test: decision(&format!("moins de {} tours faits", expression(count))),
                body: self.parts(body),
                advance: None,
            },
            StmtKind::For { counter, body } => {
                parts.push(ChartPart::Step(
                    self.assignment(&counter.name.text, &expression(&counter.from)),
                ));
                counted_loop(counter, self.arrow, self.parts(body))
            }
            StmtKind::Stepping { header, body } => {
                self.add(&header.start, parts);
                ChartPart::TestFirst {
                    test: self.question(&header.condition),
                    body: self.parts(body),
                    advance: Some(self.shape(ShapeKind::Process, &header.advance)),
                }
            }
            StmtKind::ForEach { item, items, body } => {
                let next = ChartPart::Step(self.assignment(&expression(item), "élément suivant"));
                let body = std::iter::once(next).chain(self.parts(body)).collect();
                ChartPart::TestFirst {
                    test: decision(&format!("encore un élément dans {}", expression(items))),
                    body,
                    advance: None,
                }
            }
        };
        parts.push(part);
    }

    fn kind_of(&self, value: &Expr) -> ShapeKind {
        match &value.kind {
            ExprKind::Call(name, _) | ExprKind::Name(name) | ExprKind::Method(_, name, _)
                if self.notation.is_routine(name) =>
            {
                ShapeKind::Subprogram
            }
            ExprKind::Call(name, _)
                if builtins::lookup(&name.key)
                    .is_some_and(|signature| signature.outside.is_input_or_output()) =>
            {
                ShapeKind::InputOutput
            }
            _ => ShapeKind::Process,
        }
    }
}

fn counted_loop(counter: &Counter, arrow: &str, body: Vec<ChartPart>) -> ChartPart {
    let (name, last) = (&counter.name.text, expression(&counter.to));
    let (below, above) = if counter.excludes_last {
        ("<", ">")
    } else {
        ("≤", "≥")
    };
    let (question, change) = match counter
        .step
        .as_ref()
        .map(|step| (step, &step.without_parens().kind))
    {
        None => (format!("{name} {below} {last}"), "+ 1".to_owned()),
        Some((_, ExprKind::Unary(UnaryOp::Minus, size))) => (
            format!("{name} {above} {last}"),
            format!("- {}", expression(size)),
        ),
        Some((step, ExprKind::Int(_) | ExprKind::Real(_))) => (
            format!("{name} {below} {last}"),
            format!("+ {}", expression(step)),
        ),
        Some((step, _)) => (
            format!("{name} n'a pas dépassé {last}"),
            format!("+ {}", expression(step)),
        ),
    };
    ChartPart::TestFirst {
        test: decision(&question),
        body,
        advance: Some(ChartShape::new(
            ShapeKind::Process,
            &format!("{name} {arrow} {name} {change}"),
        )),
    }
}
