//! Signs that mean one thing here, and another in mathematics or in other languages.

use rustc_hash::FxHashSet;

use super::Decision::{Other, Plain, Refused};
use super::brackets::number;
use super::kinds::{self, because};
use super::{Finder, in_brackets};
use crate::diagnostic::Fix;
use crate::source::Span;
use crate::syntax::ast::{Arith, BinaryOp, Compare, Expr, ExprKind, Scalar};
use crate::syntax::clause::Entry;
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::spellings::has_symbol_font;
use crate::syntax::tokens::Token;
use crate::syntax::words::{EQUALS, is_in_condition, starts_with_arrow};

/// What has been met inside one pair of brackets, since the last `et`, comma or keyword.
#[derive(Default)]
struct Condition {
    has_comparison: bool,
    /// The `&` and `|` since the last comparison.
    signs: Vec<usize>,
    open_bars: usize,
    /// Its brackets are those of a call, an index or a list.
    is_enclosed: bool,
    /// Some part of it has a comparison.
    compares: bool,
}

impl Finder<'_> {
    /// `&` and `|` between two comparisons.
    pub(super) fn connectives(&mut self, entry: Entry) {
        let tokens = self.tokens;
        if !tokens
            .iter()
            .any(|token| matches!(token.lexeme, Lexeme::Ampersand | Lexeme::Bar))
        {
            return;
        }
        let (mut outer, mut current) = (Vec::new(), Condition::default());
        let truths = names_of_truths(tokens);
        // Until a keyword or an arrow has come, `=` and `<-` assign.
        let mut may_assign = false;
        for (at, token) in tokens.iter().enumerate() {
            let previous = tokens[..at].last();
            let follows_value = previous.is_some_and(|last| {
                !token.starts_line
                    && (last.ends_operand()
                        || last.may_end_value()
                            && last.lexeme != Lexeme::Bar
                            && !last.expects_operand())
            });
            let goes_on = previous.is_some_and(|last| last.expects_operand());
            if token.starts_line && !goes_on
                || previous.is_some_and(|last| last.leads_to_statement())
                || follows_value && token.is_name() && !token.glued
            {
                (current.has_comparison, current.open_bars, may_assign) =
                    (false, 0, entry != Entry::Value && outer.is_empty());
            }
            let mut comparison = None;
            match (token.lexeme, token.binary_operator()) {
                (Lexeme::OpenParen | Lexeme::OpenBracket, _) => {
                    let is_enclosed =
                        token.lexeme == Lexeme::OpenBracket || follows_value || token.opens_tuple;
                    outer.push(std::mem::replace(
                        &mut current,
                        Condition {
                            is_enclosed,
                            ..Condition::default()
                        },
                    ));
                }
                (Lexeme::CloseParen | Lexeme::CloseBracket, _) => {
                    let inner = std::mem::replace(&mut current, outer.pop().unwrap_or_default());
                    comparison = (inner.compares && !inner.is_enclosed).then_some(true);
                }
                _ if may_assign
                    && outer.is_empty()
                    && (token.lexeme == EQUALS || starts_with_arrow(&tokens[at..])) =>
                {
                    may_assign = false
                }
                (_, Some(BinaryOp::Compare(_) | BinaryOp::In)) | (Lexeme::NotIn, _) => {
                    comparison = Some(false)
                }
                // In a condition, a truth value is as good as a comparison.
                (Lexeme::Word | Lexeme::Not, None)
                    if is_truth(token, &truths) && is_in_condition(&tokens[..at]) =>
                {
                    comparison = Some(false)
                }
                (Lexeme::Bar, _) => {
                    let follows_closer = previous.is_some_and(|last| last.lexeme == Lexeme::Bar)
                        && current.open_bars == 0;
                    match (
                        follows_value || follows_closer && current.signs.last() != Some(&(at - 1)),
                        current.open_bars,
                    ) {
                        (false, _) => current.open_bars += 1,
                        (true, 0) => current.signs.push(at),
                        (true, _) => current.open_bars -= 1,
                    }
                }
                (Lexeme::Ampersand, _)
                    if follows_value || previous.is_some_and(|last| last.lexeme == Lexeme::Bar) =>
                {
                    current.signs.push(at)
                }
                (_, Some(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor))
                | (Lexeme::Comma | Lexeme::Assign, _) => current.has_comparison = false,
                _ if token.has(Class::BeforeCondition)
                    || token.has(Class::Command)
                    || token.is_any(&[
                        Keyword::Case,
                        Keyword::OrWhen,
                        Keyword::SwitchOnConditions,
                    ]) && !token.is_name() =>
                {
                    (current.has_comparison, may_assign) = (false, false)
                }
                _ => {}
            }
            if let Some(is_bracketed) = comparison {
                let signs = std::mem::take(&mut current.signs);
                // `(a > b) & " et " & (c > d)` joins texts.
                if current.has_comparison
                    && !signs.is_empty()
                    && (signs.len() == 1 || !is_bracketed)
                {
                    self.connective(&signs);
                }
                (current.has_comparison, current.compares) = (true, true);
            }
        }
    }

    /// Of several signs between two comparisons, nothing tells which joins the conditions.
    fn connective(&mut self, signs: &[usize]) {
        let (first, last) = (&self.tokens[signs[0]], &self.tokens[signs[signs.len() - 1]]);
        let (kind, word) = if last.lexeme == Lexeme::Bar {
            (&kinds::BAR, "ou")
        } else {
            (&kinds::AMPERSAND, "et")
        };
        let decision = if signs.len() == 1 {
            Other(because::BETWEEN_COMPARISONS)
        } else {
            Refused
        };
        let joined = Fix::of([self.spaced(first.span, word)]);
        let other = Fix::of([self.spaced(last.span, word)]);
        match signs.len() {
            1 => self.add(first.span, kind, decision, joined, other),
            _ => self.add(
                first.span.to(last.span),
                &kinds::CONNECTIVES,
                decision,
                joined,
                other,
            ),
        }
    }

    /// `x³+1`, or `x³` at the end of a line. In the book, `³` is `≥`.
    pub(super) fn cubes(&mut self) {
        let mut has_other_signs = None;
        for (at, pair) in self.tokens.windows(2).enumerate() {
            let (sign, next) = (&pair[0], &pair[1]);
            let goes_on_as_sum = matches!(next.lexeme, Lexeme::Plus | Lexeme::Minus);
            if sign.lexeme != Lexeme::Compare(Compare::Ge)
                || !sign.glued
                || !(goes_on_as_sum || next.starts_line)
                || sign.text(self.file) != "³"
            {
                continue;
            }
            let decision = match *has_other_signs
                .get_or_insert_with(|| has_symbol_font(&self.file.text.replace('³', "")))
            {
                _ if is_in_condition(&self.tokens[..at]) => Plain(because::IN_CONDITION),
                true => Refused,
                false => Other(because::NO_SYMBOL_FONT),
            };
            let span = self.tokens[at - 1].span.to(sign.span);
            self.add(
                span,
                &kinds::CUBE,
                decision,
                Fix::of([self.spaced(sign.span, "≥")]),
                Fix::replace(sign.span, "^3"),
            );
        }
    }

    pub(super) fn operators(&mut self, expr: &Expr) {
        let text = self.file.slice(expr.span);
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Arith(Arith::Mul), left, right)
                if left.span.end == right.span.start =>
            {
                self.product(expr)
            }
            ExprKind::Binary(op, left, right)
                if self.file.slice(right.span).starts_with(['+', '-']) =>
            {
                self.before_a_sign(*op, left, right, expr.span)
            }
            ExprKind::Unary(_, inner)
                if let ExprKind::Unary(_, place) = &inner.kind
                    && place.root().is_some()
                    && (text.starts_with("++") || text.starts_with("--"))
                    && place.span.start == expr.span.start + 2 =>
            {
                self.increment(expr.span, place.span, &text[..1])
            }
            _ => {}
        }
    }

    /// An operator whose right side starts with `+` or `-`.
    fn before_a_sign(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) {
        let ((gap, sign), operand) = (self.gap(left.span, right.span), self.file.slice(right.span));
        let is_apart = operand.chars().nth(1).is_some_and(char::is_whitespace);
        let both = Span {
            start: gap.start,
            end: right.span.start + 1,
        };
        match op {
            BinaryOp::Arith(Arith::Mod)
                if sign.trim() == "%" && (is_apart || operand.starts_with('+') || sign == "% ") =>
            {
                self.add(
                    span,
                    &kinds::PERCENT,
                    Refused,
                    Fix::replace(gap, " mod "),
                    Fix::replace(gap, " / 100 "),
                )
            }
            BinaryOp::Compare(Compare::Lt)
                if sign.ends_with('<')
                    && operand
                        .trim_start_matches('-')
                        .starts_with(char::is_whitespace) =>
            {
                let both = Span {
                    end: right.span.end - operand.trim_start_matches('-').trim_start().len() as u32,
                    ..both
                };
                self.add(
                    span,
                    &kinds::ARROW_IN_TEST,
                    Refused,
                    Fix::replace(both, " < -"),
                    Fix::replace(both, " = "),
                )
            }
            // `n++ + 1`
            BinaryOp::Arith(Arith::Add | Arith::Sub)
                if operand.starts_with(sign) && sign.len() == 1 && is_apart =>
            {
                self.add(
                    span,
                    &kinds::INCREMENT,
                    Refused,
                    Fix::replace(both, ""),
                    Fix::replace(both, format!(" {sign} 1")),
                )
            }
            _ => {}
        }
    }

    fn increment(&mut self, span: Span, place: Span, sign: &str) {
        let place = self.file.slice(place);
        self.add(
            span,
            &kinds::INCREMENT,
            Refused,
            Fix::replace(span, place),
            Fix::replace(span, format!("({place} {sign} 1)")),
        );
    }

    /// `b / 2a`, `1/2x` and `e^2x`, where the last product has no sign.
    fn product(&mut self, whole: &Expr) {
        let mut first = whole;
        while let ExprKind::Binary(BinaryOp::Arith(Arith::Mul), left, right) = &first.kind
            && left.span.end == right.span.start
        {
            first = left;
        }
        let ExprKind::Binary(
            BinaryOp::Arith(op @ (Arith::Divide | Arith::Div | Arith::Mod | Arith::Pow)),
            above,
            below,
        ) = &first.kind
        else {
            return;
        };
        let mut factor = &**above;
        while let ExprKind::Binary(BinaryOp::Arith(Arith::Mul), _, last)
        | ExprKind::Unary(_, last) = &factor.kind
        {
            factor = last;
        }
        let (kind, decision) = match op {
            // In `x²(x + 1)` the exponent is set apart.
            Arith::Pow if above.span.end == below.span.start => return,
            Arith::Pow => (&kinds::EXPONENT, Refused),
            _ if number(factor).is_some() => (&kinds::DIVISOR, Refused),
            _ => (&kinds::DIVISOR, Other(because::IN_MATHS)),
        };
        let mut apart = in_brackets(first.span);
        apart.edits[1].text += " * ";
        self.add(
            whole.span,
            kind,
            decision,
            apart,
            in_brackets(below.span.to(whole.span)),
        );
    }
}

fn is_truth(token: &Token, truths: &FxHashSet<&str>) -> bool {
    token.lexeme == Lexeme::Not
        || token.is_any(&[Keyword::Not, Keyword::True, Keyword::False])
        || token.key().is_some_and(|key| truths.contains(key))
}

/// The names that a line declares as booleans, or gives `vrai` or `faux`.
fn names_of_truths(tokens: &[Token]) -> FxHashSet<&str> {
    let is_boolean = |token: &Token| token.is(Keyword::Scalar(Scalar::Boolean));
    let mut names = Vec::new();
    for line in tokens.chunk_by(|_, next| !next.is_boundary()) {
        let has_one_type = line
            .iter()
            .filter(|token| token.has(Class::StartsType))
            .all(is_boolean);
        match line {
            [name, .., value]
                if line.len() <= 4 && value.is_any(&[Keyword::True, Keyword::False]) =>
            {
                names.push(name)
            }
            [.., result] if line.iter().any(|token| token.is(Keyword::Function)) => names.extend(
                line.iter()
                    .find(|token| token.role.is_routine())
                    .filter(|_| is_boolean(result)),
            ),
            _ if has_one_type && line.iter().any(is_boolean) => names.extend(line),
            _ => {}
        }
    }
    names
        .into_iter()
        .filter(|name| name.is_name())
        .filter_map(|name| name.key())
        .collect()
}
