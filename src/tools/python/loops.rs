//! Loops. A `pour` is a `for` where nothing can tell the difference, and else a `while`.

use super::code::{Code, Precedence};
use super::sharing::targets;
use super::{Translator, messages};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Arm, Block, CountedLoop, EachLoop, Expr, ExprKind, Stmt, StmtKind, Var};
use crate::resolve::scope::Origin;
use crate::source::Span;

/// A statement being translated, and those that follow it in its block.
pub struct Surrounding<'a> {
    pub statement: &'a Stmt,
    pub rest: &'a [Stmt],
    /// For a loop, the lines that `continue` must not skip.
    pub before_next_round: String,
}

impl<'a> Translator<'a> {
    pub fn while_loop(&mut self, span: Span, arm: &'a Arm) {
        let header = format!("while {}:", self.value(&arm.condition));
        self.looped(span, &header, "", &arm.body, String::new());
    }

    pub fn repeat_loop(&mut self, span: Span, body: &'a Block, condition: &Expr, until: bool) {
        let condition = self.value(condition);
        let leaves = if until {
            condition.text
        } else {
            format!("not {}", condition.at(Precedence::Xor))
        };
        self.looped(
            span,
            "while True:",
            "",
            body,
            format!("if {leaves}:\n    break"),
        );
        self.out.follow(body.end);
    }

    pub fn counted_loop(&mut self, span: Span, counted: &'a CountedLoop) {
        let Some(range) = self.range(counted) else {
            return self.counting_while(span, counted);
        };
        let is_hidden = |var| self.program.variable(self.routine, var).origin == Origin::Hidden;

        let counter =
            if counted.counter.as_var().is_some_and(is_hidden) && !self.style.names_underscore {
                Code::atom("_")
            } else {
                self.value(&counted.counter)
            };
        self.looped(
            span,
            &format!("for {counter} in {range}:"),
            "",
            &counted.body,
            String::new(),
        );
    }

    fn looped(&mut self, span: Span, header: &str, first: &str, body: &'a Block, last: String) {
        self.out.line_for(span, header);
        self.path.last_mut().expect("this loop").before_next_round = last.clone();
        self.body_between(span, first, body, &last);
    }

    pub fn next_round(&self) -> String {
        let innermost = self.path.iter().rev().find(|each| each.statement.is_loop());
        format!(
            "{}\ncontinue",
            innermost.map_or("", |each| &each.before_next_round)
        )
        .trim_start()
        .to_owned()
    }

    pub fn each_loop(&mut self, span: Span, each: &'a EachLoop) {
        let EachLoop {
            item, items, body, ..
        } = each;
        let ty = self.ty(items);
        let mut source = self.value(items);
        // The loop goes through the items as they were when it began.
        if ty.may_be_mutable()
            && items.is_place()
            && (ty.item().may_be_mutable() || self.may_change(items, body))
        {
            source = if ty.item().may_be_mutable() {
                self.helper("copie_de", [source])
            } else {
                Code::call("list", [source])
            };
        }
        let name = self.value(item);
        let converted = self.convert(
            name.clone(),
            &ty.element(),
            &self.types.enforced(self.routine, item),
        );
        let first = if converted.text == name.text || matches!(ty, Inferred::Dictionary(..)) {
            String::new()
        } else {
            format!("{name} = {converted}")
        };
        self.looped(
            span,
            &format!("for {name} in {source}:"),
            &first,
            body,
            String::new(),
        );
    }

    /// Whether running a body may change what an expression gives.
    fn may_change(&self, expr: &Expr, body: &Block) -> bool {
        let is_fixed = |part: &Expr| {
            part.as_var().is_none_or(|var| {
                self.program.variable(self.routine, var).origin == Origin::Constant
            })
        };
        let is_indirect = |var: Var| {
            self.sharing.is_ref(var.id(self.routine))
                || self.program.variable(self.routine, var).origin == Origin::Parameter
                    && self.ty(expr).may_be_mutable()
        };
        let changes = |statement: &Stmt| {
            let mut changes =
                statement.has_expression(&|part| matches!(part.kind, ExprKind::Call(..)));
            targets(statement, &mut |place, _| {
                let is_inside = place.as_var().is_none() || self.ty(place).may_be_mutable();
                changes |= expr.any(&|part| {
                    part.as_var().is_some_and(|var| {
                        place.root().is_none_or(|root| root == var) || is_inside && is_indirect(var)
                    })
                });
            });
            changes
        };
        expr.has_effects() || expr.any(&|part| !is_fixed(part)) && body.any(&changes)
    }

    /// This spares a look at all that follows the loop.
    fn is_only_in(&self, counted: &CountedLoop, counter: Var) -> bool {
        // Once in the header.
        let mut mentions = 1;
        counted
            .body
            .walk_expressions(&mut |part| mentions += usize::from(part.as_var() == Some(counter)));
        self.style.mentions.get(&counter.id(self.routine)) == Some(&mentions)
    }

    fn range(&mut self, counted: &CountedLoop) -> Option<Code> {
        let var = counted.counter.as_var()?;
        let step = counted
            .step
            .as_ref()
            .map_or(Some(1), |step| self.constant(step))
            .filter(|step| *step != 0)?;
        let ty = self.ty(&counted.from);
        let is_used_elsewhere = var.global && self.reach.in_routines.may_hold(var.slot)
            || self.sharing.is_ref(var.id(self.routine))
            || self.sharing.outputs.contains(&var.id(self.routine));
        let is_seen = counted.counter_changes
            || is_used_elsewhere
            || !self.is_only_in(counted, var) && self.is_read_afterwards(var);
        let (from, to) = (self.value(&counted.from), self.value(&counted.to));
        let (from, to, wrapper) = match (&ty, self.ty(&counted.to)) {
            // Over an enumeration the counter ends on its last value, as in Python.
            (Inferred::Enumeration(ty), _) if !counted.counter_changes => {
                (from, to, Some(self.names.types[ty].clone()))
            }
            _ if is_seen
                || self.types.enforced(self.routine, &counted.counter) == Inferred::Real =>
            {
                return None;
            }
            (Inferred::Text, _) => (
                Code::call("ord", [from]),
                Code::call("ord", [to]),
                Some("chr".to_owned()),
            ),
            (Inferred::Int, Inferred::Int) => (from, to, None),
            (Inferred::Int, _) => (
                from,
                self.helper("dernier_entier", [to.text, step.to_string()]),
                None,
            ),
            _ => return None,
        };
        let is_repeated = self.program.variable(self.routine, var).origin == Origin::Hidden;
        let range = match step {
            1 if is_repeated => Code::call("range", [to]),
            1 if from.text == "0" => Code::call("range", [to.plus(1)]),
            1 => Code::call("range", [from, to.plus(1)]),
            _ => Code::call(
                "range",
                [from, to.plus(step.signum()), Code::number(step.to_string())],
            ),
        };
        Some(wrapper.map_or(range.clone(), |wrapper| {
            Code::call("map", [wrapper, range.text])
        }))
    }

    fn is_read_afterwards(&self, var: Var) -> bool {
        let names = |expr: &Expr| expr.any(&|part| part.as_var() == Some(var));
        for (depth, surrounding) in self.path.iter().rev().enumerate() {
            let Surrounding {
                statement, rest, ..
            } = surrounding;
            let comes_again = depth > 0 && statement.is_loop();
            if comes_again
                && (statement.expressions().into_iter().any(names)
                    || first_use(&statement.blocks()[0].statements, var) == Some(Use::Read))
            {
                return true;
            }
            if let Some(first) = first_use(rest, var) {
                return first == Use::Read;
            }
        }
        false
    }

    fn counting_while(&mut self, span: Span, counted: &'a CountedLoop) {
        let wanted = self.types.enforced(self.routine, &counted.counter);
        let (counter, mut from) = (
            self.value(&counted.counter),
            self.converted(&counted.from, &wanted),
        );
        let mut setup = String::new();
        if counted.from.has_effects()
            || counted.to.has_effects()
            || counted.step.as_ref().is_some_and(Expr::has_effects)
        {
            let first = self.names.fresh(self.routine, "premier");
            setup += &format!("{first} = {from}\n");
            from = Code::atom(first);
        }
        let mut once = |this: &mut Self, expr: &Expr, saved: Var| {
            let (value, names_counter) = (
                this.value(expr),
                expr.any(&|part| part.as_var() == counted.counter.as_var()),
            );
            if !names_counter && !this.may_change(expr, &counted.body) {
                return value;
            }
            setup += &format!("{} = {value}\n", this.variable(saved));
            this.variable(saved)
        };
        let last = once(self, &counted.to, counted.saved_last);
        let step = counted
            .step
            .as_ref()
            .map_or(Code::atom("1"), |step| once(self, step, counted.saved_step));
        let (upto, downto) = (
            format!("{counter} <= {}", last.at(Precedence::Xor)),
            format!("{counter} >= {}", last.at(Precedence::Xor)),
        );
        let (test, next) = match step
            .text
            .parse::<f64>()
            .ok()
            .filter(|_| !step.text.starts_with(char::is_alphabetic))
        {
            Some(size) if size < 0.0 => (
                downto,
                counter.binary(Precedence::Sum, "-", &Code::atom(&step.text[1..])),
            ),
            Some(_) => (upto, counter.binary(Precedence::Sum, "+", &step)),
            None => (
                format!("{upto} if {} > 0 else {downto}", step.at(Precedence::Xor)),
                counter.binary(Precedence::Sum, "+", &step),
            ),
        };
        let has_reals = [&counted.from, &counted.to]
            .into_iter()
            .chain(&counted.step)
            .any(|part| {
                matches!(
                    self.ty(part),
                    Inferred::Real | Inferred::Number | Inferred::Simple
                )
            });
        let is_real = has_reals
            && self.ty(&counted.from) != Inferred::Text
            && (self.ty(&counted.from) != Inferred::Simple
                || self.ty(&counted.to) != Inferred::Text);
        let (test, next) = match is_real {
            true => (
                self.helper("sans_dépasser", [&counter, &step, &last]).text,
                self.helper("valeur_suivante", [&counter, &step, &last]),
            ),
            false => (test, next),
        };
        let next = match self.ty(&counted.from) {
            Inferred::Text => Code::call(
                "chr",
                [Code::call("ord", [&counter]).binary(Precedence::Sum, "+", &step)],
            ),
            Inferred::Enumeration(_) | Inferred::Any
                if !self.program.types.enumerations.is_empty() =>
            {
                self.refuse(span, messages::UNKNOWN_COUNTER)
            }
            _ if wanted == Inferred::Int
                && counted
                    .step
                    .as_ref()
                    .is_some_and(|step| self.ty(step) != Inferred::Int) =>
            {
                Code::call("int", [next])
            }
            _ => next,
        };
        self.looped(
            span,
            &format!("{setup}{counter} = {from}\nwhile {test}:"),
            "",
            &counted.body,
            format!("{counter} = {next}"),
        );
    }
}

#[derive(PartialEq)]
enum Use {
    Read,
    Replaced,
}

/// What these statements do first with a variable. `None` if they may do nothing with it.
fn first_use(statements: &[Stmt], var: Var) -> Option<Use> {
    let names = |expr: &&Expr| expr.any(&|part| part.as_var() == Some(var));
    let mut may_jump = false;
    for statement in statements {
        let mut replaces = false;
        let mut expressions = statement.expressions();
        if matches!(
            statement.kind,
            StmtKind::Assign { .. } | StmtKind::Read(_) | StmtKind::For(_)
        ) && expressions[0].as_var() == Some(var)
        {
            expressions.remove(0);
            replaces = true;
        }
        let is_read_inside = || {
            statement
                .blocks()
                .iter()
                .any(|block| first_use(&block.statements, var) == Some(Use::Read))
        };
        if expressions.iter().any(names) || !replaces && is_read_inside() {
            return Some(Use::Read);
        } else if replaces {
            return (!may_jump).then_some(Use::Replaced);
        }
        let jumps = |kind: &StmtKind| matches!(kind, StmtKind::Break | StmtKind::Continue);
        may_jump |= jumps(&statement.kind)
            || !statement.is_loop() && statement.blocks().iter().any(|block| block.has_own(jumps));
    }
    None
}
