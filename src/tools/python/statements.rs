//! Statements, loops and input and output aside.

use super::code::Code;
use super::loops::Surrounding;
use super::sharing::is_rebinding_alone;
use super::{Translator, messages};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Arm, Block, Expr, ExprKind, Pin, Stmt, StmtKind, Var};
use crate::resolve::scope::Origin;
use crate::resolve::types::Type;
use crate::source::Span;

impl<'a> Translator<'a> {
    /// An indented body, with lines of ours before and after it.
    pub fn body_between(&mut self, header: Span, first: &str, block: &'a Block, last: &str) {
        self.out.depth += 1;
        self.out.line(first);
        let written = self.out.code_lines;
        for (index, statement) in block.statements.iter().enumerate() {
            self.declarations_before(statement.span, self.out.file());
            self.statement_at(block, index);
        }
        self.out.comments_inside(header, block.end);
        self.out.line(
            if first.is_empty() && last.is_empty() && self.out.code_lines == written {
                "pass"
            } else {
                last
            },
        );
        self.out.depth -= 1;
    }

    pub fn statement_at(&mut self, block: &'a Block, index: usize) {
        let statement = &block.statements[index];
        self.path.push(Surrounding {
            statement,
            rest: &block.statements[index + 1..],
            before_next_round: String::new(),
        });
        self.statement(statement);
        self.path.pop();
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn statement(&mut self, statement: &'a Stmt) {
        self.note_values_to_copy(statement);
        let span = statement.span;
        let is_output_no_more = |place: &&Expr| {
            self.is_output(place)
                && is_rebinding_alone(self.program, self.routine, statement, place)
        };
        if let Some(place) = statement.targets().into_iter().find(is_output_no_more) {
            self.refuse(place.span, messages::SHARED_THEN_OWN);
        }
        let lines = match &statement.kind {
            StmtKind::If { arms, otherwise } => {
                return self.conditional(span, arms, otherwise.as_ref());
            }
            StmtKind::While(arm) => return self.while_loop(span, arm),
            StmtKind::Repeat {
                body,
                condition,
                until,
            } => {
                return self.repeat_loop(span, body, condition, *until);
            }
            StmtKind::For(counted) => return self.counted_loop(span, counted),
            StmtKind::ForEach(each) => return self.each_loop(span, each),
            StmtKind::Declare(_, None) => return,
            StmtKind::Declare(var, Some(default_value)) => self.declaration(*var, default_value),
            StmtKind::Assign {
                pins,
                target,
                value,
                ..
            } => self.pins(pins) + &self.assignment(target, value),
            StmtKind::Unpack { targets, value } => self.unpack(targets, value),
            StmtKind::Write { items, ends_line } => self.write(items, *ends_line),
            StmtKind::Read(targets) => self.read(targets),
            StmtKind::Resize { .. } if self.style.only_indexed.is_some() => return,
            StmtKind::Resize {
                target,
                default_value,
            } => {
                let arguments = [self.value(target), self.value(default_value)];
                let resized = self.helper("redimensionner", arguments);
                self.store(target, resized)
            }
            StmtKind::Evaluate(call) | StmtKind::Show(call) => self.evaluate(call),
            StmtKind::Return(Some(value)) => format!("return {}", self.result(value)),
            StmtKind::Return(None) => format!("return {}", self.returned_parameters())
                .trim_end()
                .to_owned(),
            StmtKind::Break => "break".to_owned(),
            StmtKind::Continue => self.next_round(),
            StmtKind::Stop => format!("{}()", self.need("sys.exit")),
        };
        if !lines.is_empty() {
            self.out.line_for(span, &lines);
        }
    }

    fn declaration(&mut self, var: Var, default_value: &Expr) -> String {
        let value = if self.ty(default_value).traits().grows && default_value.children().is_empty()
        {
            self.empty_list(&self.types.variable(var.id(self.routine)))
        } else {
            self.value(default_value)
        };
        format!("{} = {value}", self.variable(var))
    }

    fn evaluate(&mut self, call: &Expr) -> String {
        match &call.kind {
            ExprKind::Call(callee, arguments) => self.call_statement(*callee, arguments),
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin_statement(*builtin, arguments, call)
            }
            _ => self.value(call).text,
        }
    }

    fn pins(&mut self, pins: &[Pin]) -> String {
        let mut lines = String::new();
        for pin in pins {
            let value = self.value(&pin.value);
            if pin.may_be_record && matches!(self.ty(&pin.value), Inferred::Record(_)) {
                self.names.stand_for(pin.var.id(self.routine), value.text);
            } else {
                lines += &format!("{} = {value}\n", self.variable(pin.var));
            }
        }
        lines
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) -> String {
        let (wanted, held) = (self.types.enforced(self.routine, target), self.ty(target));
        self.check_store(target, value);
        if let Some(arrays) = &self.style.only_indexed
            && let Some(&first) = arrays.listed_elements.get(&value.span)
        {
            let end = first + value.children().len() as i64;
            let (array, values) = (self.value(target), self.converted(value, &wanted));
            return format!("{array}[{first}:{end}] = {values}");
        }
        let mut lines = String::new();
        // Python takes hold of the array before it works out the index, which may replace that
        // array.
        if target.may_write()
            || self.keeps_shape(target) && (target.has_effects() || value.may_write())
        {
            self.name_early(value, "valeur", &mut lines);
            self.name_path_early(target, &mut lines);
        }
        let is_empty = matches!(&value.kind, ExprKind::List(items) if items.is_empty());
        let code = if is_empty && !held.traits().has_bounds {
            self.empty_list(&held)
        } else if self.keeps_shape(target) {
            let arguments = [self.value(target), self.converted(value, &wanted)];
            self.helper("recopier", arguments)
        } else {
            self.owned_value(value, &wanted)
        };
        lines + &self.store(target, code)
    }

    /// Whether an array that is put there takes the bounds, or the way to grow, of the one before.
    pub fn keeps_shape(&self, target: &Expr) -> bool {
        let traits = self.ty(target).traits();

        let is_declared =
            self.types.enforced(self.routine, target) != Inferred::Any || self.is_output(target);
        let may_grow_from_zero =
            traits.grows && self.style.has_growth && self.program.first_index.value == 0;
        is_declared && (traits.has_bounds || may_grow_from_zero)
    }

    fn result(&mut self, value: &Expr) -> Code {
        let declared = self
            .routine
            .and_then(|index| self.program.routines[index].result)
            .unwrap_or(Type::ANY);
        let wanted = Inferred::declared(&self.program.types, declared, &Inferred::Any);
        let is_own = value.as_var().is_some_and(|var| {
            !var.global && self.program.variable(self.routine, var).origin != Origin::Parameter
        });
        if is_own {
            self.converted(value, &wanted)
        } else {
            self.owned_value(value, &wanted)
        }
    }

    fn conditional(&mut self, span: Span, arms: &'a [Arm], otherwise: Option<&'a Block>) {
        for (index, arm) in arms.iter().enumerate() {
            let condition = self.value(&arm.condition);
            match index {
                0 => self
                    .out
                    .line_for(span.to(arm.condition.span), &format!("if {condition}:")),
                _ => self
                    .out
                    .line_for(arm.condition.span, &format!("elif {condition}:")),
            }
            self.body_between(span, "", &arm.body, "");
        }
        if let Some(block) = otherwise {
            self.out
                .line(if arms.is_empty() { "if True:" } else { "else:" });
            self.out
                .follow(arms.last().map_or(span, |arm| arm.body.end));
            self.body_between(span, "", block, "");
        }
    }
}
