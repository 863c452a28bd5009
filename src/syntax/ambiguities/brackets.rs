//! Two values in square brackets, which are a list or the bounds of an interval.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Decision::{Doubtful, Other, Plain, Refused};
use super::kinds::{self, because};
use super::{Finder, in_brackets};
use crate::diagnostic::Fix;
use crate::source::{Span, fold};
use crate::syntax::ast::{
    BinaryOp, Expr, ExprKind, Name, Scalar, StmtKind, TypeDefinition, TypeExpr,
};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::Keyword;
use crate::syntax::lexer::{Lexeme, unquote};
use crate::syntax::notation::{Base, Notation};
use crate::syntax::tokens::{Group, Roles, Token, groups, may_all_be_decimal};

impl Finder<'_> {
    /// `[a ; b]`, `⟦a, b⟧`, `∈ [[a, b]]` and `f(1,5 ; 2)`.
    pub(super) fn separators(&mut self, roles: &Roles) {
        let tokens = self.tokens;
        for Group {
            opener,
            closer,
            commas,
            semicolons,
        } in groups(tokens)
        {
            let before = |distance: usize| opener.checked_sub(distance).map(|at| &tokens[at]);
            let is =
                |token: Option<&Token>, lexeme| token.is_some_and(|token| token.lexeme == lexeme);
            let are_decimal = may_all_be_decimal(tokens, &commas);
            let is_square = tokens[opener].lexeme == Lexeme::OpenBracket
                && (tokens[opener].starts_line
                    || !before(1).is_some_and(Token::may_take_dimensions)
                    || before(1).is_some_and(|word| word.is(Keyword::Case)));
            let is_call = || {
                !is_square
                    && !commas.is_empty()
                    && opener > 0
                    && roles.callee(tokens, opener - 1).is_some()
            };
            let is_of_integers = self.file.slice(tokens[opener].span) == "⟦"
                || is(before(1), Lexeme::OpenBracket)
                    && is(tokens.get(closer + 1), Lexeme::CloseBracket)
                    && is(before(2), Lexeme::In);
            let wants_bounds = before(1).is_some_and(|word| {
                use Keyword::{Among, Case, Going, In, NotIn, Of};
                matches!(word.lexeme, Lexeme::In | Lexeme::NotIn)
                    || word.is_any(&[In, NotIn, Among, Case, Going, Of])
            });
            let span = tokens[opener].span.to(tokens[closer].span);
            let signs = |all: &[usize], text: &str| {
                all.iter()
                    .map(|&at| (tokens[at].span, text.to_owned()))
                    .collect::<Vec<_>>()
            };
            match (&semicolons[..], &commas[..]) {
                ([], &[comma]) if is_square && is_of_integers => {
                    let (list, interval) = (
                        Fix::of(signs(&[comma], ",")),
                        Fix::of(signs(&[comma], "..")),
                    );
                    self.add(
                        span,
                        &kinds::INTERVAL,
                        Other(because::IN_MATHS),
                        list,
                        interval,
                    )
                }
                (&[only], _)
                    if is_square
                        && are_decimal
                        && (wants_bounds || is_of_integers)
                        && !self.are_two_words(&tokens[opener + 1..closer]) =>
                {
                    let mut edits = signs(&[only], "..");
                    edits.extend(commas.iter().map(|&at| self.decimal_point(at)));
                    edits.sort();
                    self.add(
                        span,
                        &kinds::INTERVAL,
                        Other(because::MEMBERSHIP),
                        Fix::of(signs(&[only], ",")),
                        Fix::of(edits),
                    )
                }
                ([first, ..], _) if are_decimal && (is_square || is_call()) => {
                    let (interval, list) = (
                        Fix::of(signs(&[*first], "..")),
                        Fix::of(signs(&semicolons, ", ")),
                    );
                    self.add(
                        span,
                        &kinds::LIST,
                        Other(because::NO_MEMBERSHIP),
                        interval,
                        list,
                    )
                }
                _ => {}
            }
        }
    }

    /// `"O" ; "o"`, unlike the two ends of a run of letters or digits.
    fn are_two_words(&self, inside: &[Token]) -> bool {
        let [first, _, last] = inside else {
            return false;
        };
        let letter = |text: &Token| unquote(text.text(self.file)).parse::<char>().ok();
        let class = |c: char| (c.is_lowercase(), c.is_uppercase(), c.is_ascii_digit());
        let is_run = || {
            letter(first)
                .zip(letter(last))
                .is_some_and(|(low, high)| low < high && class(low) == class(high))
        };
        first.lexeme == Lexeme::Text && last.lexeme == Lexeme::Text && !is_run()
    }

    /// `note ∈ [0, 20]`, and `pour k dans [1, n]`.
    pub(super) fn pairs_of_bounds(&mut self, clauses: &[Clause], notation: &Notation) {
        let mut pairs = Vec::new();
        for clause in clauses {
            if let ClauseKind::ForEach(item, items) = &clause.kind {
                pairs.push((item, items, true));
            }
            for expr in clause.kind.expressions() {
                expr.walk(&mut |part| {
                    if let ExprKind::Binary(BinaryOp::In, item, items) = &part.kind {
                        pairs.push((item, items, false));
                    }
                });
            }
        }
        let mut other_names = None;
        for (item, whole, is_looped) in pairs {
            let (ExprKind::List(items) | ExprKind::Tuple(items)) = &whole.kind else {
                continue;
            };
            let [low, high] = &items[..] else {
                continue;
            };
            let (_, link) = self.gap(item.span, whole.span);
            let follows_sign = link.contains(['∈', '∉']) || fold(link).contains("appartient");
            let is_literal = |bound: &Expr| number(bound).is_some();
            let is_half_computed = is_looped && is_literal(low) != is_literal(high);
            if !follows_sign && !is_literal(low) && !is_literal(high)
                || self.file.slice(whole.span).starts_with('<')
            {
                continue;
            }
            let others = other_names.get_or_insert_with(|| names_of_other_values(clauses));
            let are_numbers = [item, low, high]
                .iter()
                .all(|each| may_be_number(each, others));
            let decision = match whole.kind {
                _ if !are_numbers
                    || number(low)
                        .zip(number(high))
                        .is_some_and(|(low, high)| low > high) =>
                {
                    Plain(because::NOT_BOUNDS)
                }
                ExprKind::List(_) if follows_sign && notation.base != Base::Tunisia => {
                    Other(because::MEMBERSHIP)
                }
                _ if is_half_computed => Refused,
                _ if !follows_sign => Plain(because::NO_SIGN),
                ExprKind::List(_) => Plain(because::NOTATION),
                _ => Doubtful,
            };
            let (opener, closer) = (
                Span {
                    end: low.span.start,
                    ..whole.span
                },
                Span {
                    start: high.span.end,
                    ..whole.span
                },
            );
            let mut interval = vec![(self.gap(low.span, high.span).0, "..".to_owned())];
            if matches!(whole.kind, ExprKind::Tuple(_)) {
                interval = [
                    vec![(opener, "[".into())],
                    interval,
                    vec![(closer, "]".into())],
                ]
                .concat();
            }
            self.add(
                whole.span,
                &kinds::INTERVAL,
                decision,
                in_brackets(whole.span),
                Fix::of(interval),
            );
        }
    }
}

/// A number that is written out, with its sign.
pub fn number(expr: &Expr) -> Option<f64> {
    use crate::syntax::ast::UnaryOp::Minus;
    match &expr.kind {
        ExprKind::Int(value) => Some(value.to_f64().value()),
        ExprKind::Real(value) => Some(*value),
        ExprKind::Unary(Minus, size) => Some(-number(size)?),
        _ => None,
    }
}

fn may_be_number(expr: &Expr, others: &FxHashSet<Rc<str>>) -> bool {
    use ExprKind::*;
    match &expr.without_parens().kind {
        Text(_)
        | Bool(_)
        | Nil
        | List(_)
        | Set(_)
        | Tuple(_)
        | Range(..)
        | Binary(BinaryOp::Join, ..) => false,
        Field(_, name) => !others.contains(&name.key),
        _ => expr.root().is_none_or(|name| !others.contains(&name.key)),
    }
}

/// The names that a declaration or an assignment shows to hold something other than numbers.
fn names_of_other_values(clauses: &[Clause]) -> FxHashSet<Rc<str>> {
    let is_other = |ty: &Option<TypeExpr>| {
        let items = std::iter::successors(ty.as_ref(), |ty| ty.inner()).last();
        items.is_some_and(|ty| {
            matches!(
                ty,
                TypeExpr::Named(_)
                    | TypeExpr::FixedText(_)
                    | TypeExpr::Scalar(Scalar::Text | Scalar::Character | Scalar::Boolean)
            )
        })
    };
    let is_text = |value: &Expr| match &value.kind {
        ExprKind::List(items) => items
            .iter()
            .any(|item| matches!(item.kind, ExprKind::Text(_))),
        other => matches!(
            other,
            ExprKind::Text(_) | ExprKind::Tuple(_) | ExprKind::Binary(BinaryOp::Join, ..)
        ),
    };
    let mut names: Vec<&Name> = Vec::new();
    for clause in clauses {
        match &clause.kind {
            ClauseKind::Simple(StmtKind::Declare(all)) => {
                let others = all.iter().filter(|each| {
                    is_other(&each.ty) || each.value.as_deref().is_some_and(is_text)
                });
                names.extend(others.map(|each| &each.name))
            }
            ClauseKind::Simple(StmtKind::DefineType(_, TypeDefinition::Enumeration(values))) => {
                names.extend(values)
            }
            ClauseKind::Simple(StmtKind::Assign { target, value })
            | ClauseKind::ForEach(target, value)
                if is_text(value) =>
            {
                names.extend(target.root())
            }
            ClauseKind::Routine(signature) => {
                names.extend(
                    signature
                        .parameters
                        .iter()
                        .filter(|each| is_other(&each.ty))
                        .map(|each| &each.name),
                );
                names.extend(is_other(&signature.result).then_some(&signature.name));
            }
            _ => {}
        }
    }
    names.into_iter().map(|name| name.key.clone()).collect()
}
