//! The general closures of statements, loops aside.

use super::expressions::all;
use super::quick::Slot;
use super::{Action, Body, Compiler, Eval, Flow, Locate, Mode, Test, tally};
use crate::eval::data::{Printer, Value};
use crate::eval::stop::Halt;
use crate::resolve::ir::{Arm, Block, Expr, ExprKind, Pin, Stmt, StmtKind, Var};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::Arith;

/// A longer chain is a loop, so that it takes no more stack.
const FORKED_ARMS: usize = 8;

impl Compiler<'_> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn statement(self, statement: &Stmt) -> Action {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Declare(var, blank) => self.declare(*var, blank.as_ref()),
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => self.with_pins(pins, self.assign(target, value)),
            StmtKind::Write { items, ends_line } => self.write(items, *ends_line, span),
            StmtKind::Read(targets) => self.read(targets),
            StmtKind::Resize { target, blank } => self.resize(target, blank),
            StmtKind::Show(value) => self.show(value),
            StmtKind::Evaluate(call) => self.evaluate(call),
            StmtKind::If { arms, otherwise } => self.conditional(arms, otherwise.as_ref()),
            StmtKind::While(arm) => self.while_loop(arm, span),
            StmtKind::Repeat {
                body,
                condition,
                until,
            } => self.repeat_loop(body, condition, *until, span),
            StmtKind::For(counted) => self.counted_loop(counted, span),
            StmtKind::ForEach(each) => self.each_loop(each, span),
            StmtKind::Return(value) => self.leave(value.as_ref()),
            StmtKind::Break => Box::new(|_| Ok(Flow::Break)),
            StmtKind::Continue => Box::new(|_| Ok(Flow::Continue)),
            StmtKind::Stop => Box::new(|_| Err(Halt::Ended.into())),
        }
    }

    pub fn evaluate(self, call: &Expr) -> Action {
        let call = self.value(call);
        Box::new(move |m| call(m).map(Value::discard).map(|()| Flow::Next))
    }

    fn declare(self, var: Var, blank: Option<&Expr>) -> Action {
        let (slot, blank) = (Slot::new(var, Type::ANY), self.optional(blank));
        Box::new(move |m| {
            let value = blank(m)?;
            slot.set(m, value);
            Ok(Flow::Next)
        })
    }

    /// The pins are emptied afterwards, so that they never tell two states apart.
    fn with_pins(self, pins: &[Pin], assignment: Action) -> Action {
        if pins.is_empty() {
            return assignment;
        }
        let pins: Vec<(Slot, Eval)> = pins
            .iter()
            .map(|pin| (self.slot(pin.var), self.value(&pin.value)))
            .collect();
        Box::new(move |m| {
            for (slot, value) in &pins {
                let value = value(m)?;
                slot.set(m, value);
            }
            let flow = assignment(m)?;
            pins.iter().for_each(|(slot, _)| slot.set(m, Value::Unset));
            Ok(flow)
        })
    }

    pub(super) fn assign(self, target: &Expr, value: &Expr) -> Action {
        match self.quick_assignment(target, value) {
            Some(quick) => tally::shortcut(self, quick),
            None => tally::unfused(self.general_assignment(target, value)),
        }
    }

    /// The value is worked out before the place.
    pub fn general_assignment(self, target: &Expr, value: &Expr) -> Action {
        if let Some(action) = self.append(target, value) {
            return action;
        }
        let (store, value) = (self.store(target, value.span), self.value(value));
        Box::new(move |m| {
            let value = value(m)?;
            store.put(m, value).map(|()| Flow::Next)
        })
    }

    /// `s ← s & a & b` adds to the text in place, so that growing one is linear.
    fn append(self, target: &Expr, value: &Expr) -> Option<Action> {
        let var = target
            .as_var()
            .filter(|_| !target.ty.is_number() && !self.is_watched())?;
        let (mut first, mut pieces) = (value, Vec::new());
        while let ExprKind::Join(left, right) | ExprKind::Arith(Arith::Add, left, right) =
            &first.kind
        {
            pieces.push((
                matches!(first.kind, ExprKind::Join(..)),
                &**right,
                first.span,
            ));
            first = left;
        }
        if first.as_var() != Some(var) || pieces.is_empty() {
            return None;
        }
        let (store, start) = (self.store(target, value.span), self.value(first));
        let pieces: Vec<_> = pieces
            .into_iter()
            .rev()
            .map(|(joins, piece, span)| (joins, self.value(piece), span))
            .collect();
        Some(Box::new(move |m| {
            let mut sum = start(m)?;
            if !matches!(sum, Value::Text(_)) {
                for (joins, piece, span) in &pieces {
                    let piece = piece(m)?;
                    match joins {
                        true => m.join(&mut sum, &piece, *span)?,
                        false => sum = m.calculate(Arith::Add, sum, piece, *span)?,
                    }
                }
                return store.put(m, sum).map(|()| Flow::Next);
            }
            let mut more = pieces[0].1(m)?;
            for (_, piece, span) in &pieces[1..] {
                let piece = piece(m)?;
                m.join(&mut more, &piece, *span)?;
            }
            // The variable lets go of its text, and has it back even if there is no room for more.
            if let Some(held) = store.text_mut(m) {
                *held = Value::Unset;
            }
            let joined = m.join(&mut sum, &more, pieces[0].2);
            store.put(m, sum).and(joined).map(|()| Flow::Next)
        }))
    }

    /// `écrire(f, x)` writes to a file.
    fn write(self, items: &[Expr], ends_line: bool, span: Span) -> Action {
        let spans: Vec<Span> = items.iter().map(|item| item.span).collect();
        let items: Vec<Eval> = items.iter().map(|item| self.value(item)).collect();
        Box::new(move |m| {
            match &all(&items, m)?[..] {
                [file @ Value::File(_), values @ ..] => m.write(
                    values,
                    &spans[1..],
                    Some(m.file_number(file, spans[0])?),
                    ends_line,
                    span,
                )?,
                values => m.write(values, &spans, None, ends_line, span)?,
            }
            Ok(Flow::Next)
        })
    }

    /// `lire(f, x)` reads from a file.
    fn read(self, targets: &[Expr]) -> Action {
        let targets: Vec<(Locate, Span)> = targets
            .iter()
            .map(|target| (self.place(target), target.span))
            .collect();
        Box::new(move |m| {
            let mut file = None;
            for (index, (target, span)) in targets.iter().enumerate() {
                let address = target(m)?;
                match m.inspect(&address, *span)? {
                    (Type::FILE, held) | (_, held @ Value::File(_)) => {
                        file = Some(m.file_number(&m.defined(held, *span)?, *span)?)
                    }
                    _ => m.read_into(&address, file, index + 1 == targets.len(), *span)?,
                }
            }
            Ok(Flow::Next)
        })
    }

    fn resize(self, target: &Expr, blank: &Expr) -> Action {
        let (span, target, blank) = (target.span, self.place(target), self.value(blank));
        Box::new(move |m| {
            let (mut new, address) = (blank(m)?, target(m)?);
            let (ty, old) = m.inspect(&address, span)?;
            m.carry_over(&old, &mut new, span)?;
            *m.cell_mut(&address, span)? = m.conform(new, ty, span)?;
            Ok(Flow::Next)
        })
    }

    fn show(self, value: &Expr) -> Action {
        const LONGEST: usize = 10_000;
        let (span, value) = (value.span, self.value(value));
        Box::new(move |m| {
            let value = value(m)?;
            let shown = Printer::brief(m.program, &m.state, &value, LONGEST);
            m.output(&(shown + "\n"), span).map(|()| Flow::Next)
        })
    }

    fn conditional(self, arms: &[Arm], otherwise: Option<&Block>) -> Action {
        if self.mode == Mode::Fast && arms.len() <= FORKED_ARMS {
            let fork = |rest: Option<Action>, arm: &Arm| match (
                self.body(&arm.body).into_action(),
                rest,
            ) {
                (then, Some(rest)) => Some(self.fork(&arm.condition, then, rest)),
                (then, None) => Some(self.fork_without_else(&arm.condition, then)),
            };
            let first = arms
                .iter()
                .rfold(otherwise.map(|block| self.body(block).into_action()), fork);
            return first.unwrap_or_else(|| Box::new(|_| Ok(Flow::Next)));
        }
        let otherwise = self.body(otherwise.unwrap_or(&Block::default()));
        let arms: Vec<(Test, Body)> = arms
            .iter()
            .map(|arm| (self.guard(&arm.condition, &arm.body), self.body(&arm.body)))
            .collect();
        Box::new(move |m| {
            for (condition, body) in &arms {
                if condition(m)? {
                    return body.run(m);
                }
            }
            otherwise.run(m)
        })
    }

    fn leave(self, value: Option<&Expr>) -> Action {
        let Some(value) = value else {
            return Box::new(|_| Ok(Flow::Return));
        };
        let ty = self
            .routine
            .and_then(|index| self.program.routines[index].result)
            .unwrap_or(Type::ANY);
        let value = self.converted(value, ty);
        Box::new(move |m| {
            let value = value(m)?;
            m.result.set(value);
            Ok(Flow::Return)
        })
    }
}
