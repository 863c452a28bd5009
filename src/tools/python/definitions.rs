//! The module as a whole: classes, functions, declarations and type hints.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::sharing::{rebound, targets};
use super::{Translator, helpers, names};
use crate::diagnostic::listed;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Block, Expr, ExprKind, RoutineId, SlotId, StmtKind, Var, VariableId};
use crate::resolve::scope::Origin;
use crate::resolve::types::{Enumeration, Record};
use crate::source::{SourceFile, Span};

enum Definition<'a> {
    Enumeration(&'a Enumeration),
    Record(&'a Record),
    Routine(RoutineId),
    /// By position in the main program.
    Statement(usize),
}

impl<'a> Translator<'a> {
    /// Everything is written in the order of the source, for the comments' sake.
    /// Then definitions move up.
    pub fn module(&mut self, file: &SourceFile) -> String {
        let program = self.program;
        let mut items: Vec<(Span, Definition)> = program
            .types
            .enumerations
            .iter()
            .map(|each| (each.name.span, Definition::Enumeration(each)))
            .collect();
        items.extend(
            program
                .types
                .records
                .iter()
                .map(|record| (record.name.span, Definition::Record(record))),
        );
        items.extend(
            program
                .routines
                .iter_enumerated()
                .filter(|(index, _)| !self.unused[*index])
                .map(|(index, routine)| (routine.name.span, Definition::Routine(index))),
        );
        // The first statement of a `pour (…;…;…)` stands inside the header that follows it.
        let mut furthest = Span::default();
        for (index, statement) in program.main.statements.iter().enumerate() {
            furthest = if file.holds(statement.span) && file.holds(furthest) {
                furthest.max(statement.span)
            } else {
                statement.span
            };
            items.push((furthest, Definition::Statement(index)));
        }
        items.sort_by_key(|(span, _)| {
            (file.holds(*span), span.start * u32::from(file.holds(*span)))
        });
        let heading = self.out.heading();
        let (mut constants, mut main) = (String::new(), self.start_scope());
        let (mut classes, mut functions) = (Vec::new(), Vec::new());
        for (position, (span, item)) in items.iter().enumerate() {
            let next = items.get(position + 1).map(|next| next.0);
            self.declarations_before(*span, file);
            main += &self.out.take(Some(*span));
            match *item {
                Definition::Enumeration(enumeration) => self.enumeration(enumeration),
                Definition::Record(record) => self.record(record),
                Definition::Routine(index) => self.function(index),
                Definition::Statement(index) => self.statement_at(&program.main, index),
            }
            let text = self.out.take(next);
            match *item {
                Definition::Enumeration(_) => classes.insert(0, text),
                Definition::Record(_) => classes.push(text),
                Definition::Routine(_) => functions.push(text),
                Definition::Statement(index)
                    if main.is_empty() && self.is_plain_constant(index) =>
                {
                    constants += &text
                }
                Definition::Statement(_) => main += &text,
            }
        }
        self.declarations_before(program.main.end, file);
        main += &self.out.rest();
        let settings = self.settings();

        let (imports, helpers) = helpers::preamble(
            std::mem::take(&mut self.needed),
            &[classes.concat(), functions.concat(), main.clone()].concat(),
        );
        // Before Python 3.10, a hint such as `float | str` cannot be worked out.
        let has_union = |text: &String| text.contains(" | ");
        let is_needed = helpers
            .iter()
            .chain(&functions)
            .chain([&main])
            .any(has_union);
        let future = if program.types.records.is_empty() && !is_needed {
            ""
        } else {
            "from __future__ import annotations\n"
        };
        let top =
            [&heading, future, &imports, &settings, &constants].map(|part| part.trim_matches('\n'));
        let top = top
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n");
        let definitions: Vec<&str> = helpers
            .iter()
            .chain(&classes)
            .chain(&functions)
            .map(String::as_str)
            .collect();
        let gap = if definitions.is_empty() {
            "\n\n"
        } else {
            "\n\n\n"
        };
        let parts = [top.as_str()]
            .into_iter()
            .chain(definitions)
            .chain([main.as_str()])
            .map(|part| part.trim_matches('\n'));
        parts
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(gap)
            + "\n"
    }

    fn is_plain_constant(&self, index: usize) -> bool {
        let StmtKind::Assign { target, value, .. } = &self.program.main.statements[index].kind
        else {
            return false;
        };
        target.as_var().is_some_and(|var| {
            self.program.variable(None, var).origin == Origin::Constant
                && !self.sharing.is_ref(var.id(None))
        }) && matches!(
            value.kind,
            ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_) | ExprKind::Bool(_)
        )
    }

    fn enumeration(&mut self, enumeration: &Enumeration) {
        let base = self.need("IntEnum");
        let header = format!("class {}({base}):", self.names.types[&enumeration.ty]);
        self.out.line_for(enumeration.name.span, &header);
        for (rank, value) in enumeration.values.iter().enumerate() {
            self.out
                .line(&format!("    {} = {rank}", names::member(value)));
        }
    }

    fn record(&mut self, record: &Record) {
        // Two pointers are equal only if they lead to the same node.
        let is_node = self
            .style
            .nodes
            .as_ref()
            .is_some_and(|nodes| nodes.contains(&record.ty));
        let header = format!(
            "@{}{}\nclass {}:",
            self.need("dataclass"),
            if is_node { "(eq=False)" } else { "" },
            self.names.types[&record.ty]
        );
        self.out.line_for(record.name.span, &header);
        self.out.depth += 1;
        for (index, field) in record.fields.iter().enumerate() {
            let ty = self.types.field(record.ty, index);
            let hint = self.hint(&ty);
            let rest = match &field.default_value {
                None if matches!(ty, Inferred::Pointer(_)) => format!("{hint} = None"),
                None => format!("{hint} | None = None"),
                Some(default_value) => {
                    let value = self.converted(
                        default_value,
                        &Inferred::declared(&self.program.types, field.ty, &Inferred::Any),
                    );
                    let is_literal = default_value.children().is_empty()
                        && !ty.may_be_mutable()
                        && default_value.as_var().is_none()
                        && !default_value.has_effects();
                    match is_literal {
                        true => format!("{hint} = {value}"),
                        false => format!(
                            "{hint} = {}(default_factory=lambda: {value})",
                            self.need("field")
                        ),
                    }
                }
            };
            self.out.line_for(
                field.name.span,
                &format!("{}: {rest}", names::member(&field.name.text)),
            );
        }
        if record.fields.is_empty() {
            self.out.line("pass");
        }
        self.out.depth -= 1;
    }

    fn function(&mut self, index: RoutineId) {
        let routine = &self.program.routines[index];
        let outer = std::mem::take(&mut self.declarations);
        self.routine = Some(index);
        let parameters = routine
            .parameters
            .keys()
            .map(|slot| VariableId::local(index, slot));
        let typed: Vec<String> = (parameters.clone())
            .map(|parameter| {
                let hint = if self.sharing.is_ref_parameter(parameter) {
                    self.need("Ref").to_owned()
                } else {
                    self.hint(&self.types.variable(parameter))
                };
                format!("{}: {hint}", self.names.variable(parameter, self.program))
            })
            .collect();
        let mut results: Vec<Inferred> = parameters
            .filter(|each| self.sharing.is_returned(*each))
            .map(|each| self.types.variable(each))
            .collect();
        results.extend(routine.result.map(|_| self.types.result(index)));
        let result = match &results.iter().map(|ty| self.hint(ty)).collect::<Vec<_>>()[..] {
            [] => "None".to_owned(),
            [only] => only.clone(),
            several => format!("tuple[{}]", listed(several)),
        };
        self.out.line_for(
            routine.name.span,
            &format!(
                "def {}({}) -> {result}:",
                self.names.routines[index],
                listed(typed)
            ),
        );
        let returned = self.returned_parameters();
        let last = (!returned.is_empty() && crate::resolve::reaches_its_end(&routine.body))
            .then(|| format!("return {returned}"));
        let first = self.global_statement(index) + &self.start_scope();
        self.body_between(
            routine.name.span,
            &first,
            &routine.body,
            last.as_deref().unwrap_or_default(),
        );
        (self.routine, self.declarations) = (None, outer);
    }

    pub fn returned_parameters(&mut self) -> String {
        let Some(routine) = self.routine else {
            return String::new();
        };
        let parameters = self.program.routines[routine].parameters.keys();
        let returned: Vec<_> = parameters
            .map(|slot| VariableId::local(routine, slot))
            .filter(|each| self.sharing.is_returned(*each))
            .collect();
        listed(
            returned
                .into_iter()
                .map(|each| self.names.variable(each, self.program)),
        )
    }

    fn global_statement(&mut self, index: RoutineId) -> String {
        let body = &self.program.routines[index].body;
        let mut bound = rebound(Some(index), body, &self.types);
        body.walk_expressions(&mut |part| {
            if let ExprKind::Call(callee, arguments) = &part.kind {
                let returned = arguments
                    .iter()
                    .zip(self.program.routines[*callee].parameters.keys())
                    .filter(|(_, slot)| {
                        self.sharing.is_returned(VariableId::local(*callee, *slot))
                    });
                bound.extend(returned.filter_map(|(argument, _)| argument.as_var()));
            }
        });
        let slots: BTreeSet<SlotId> = bound
            .into_iter()
            .filter(|var| var.global && !self.sharing.is_ref(VariableId::global(var.slot)))
            .map(|var| var.slot)
            .collect();
        let names = listed(
            slots
                .into_iter()
                .map(|slot| self.names.variable(VariableId::global(slot), self.program)),
        );
        if names.is_empty() {
            names
        } else {
            format!("global {names}\n")
        }
    }

    /// The lines that make the variables which must exist before they have a value.
    /// The declarations of the others wait for their place.
    fn start_scope(&mut self) -> String {
        let (program, routine) = (self.program, self.routine);
        let body = routine.map_or(&program.main, |index| &program.routines[index].body);
        let (early, mut declared) = (self.used_before_given(body), FxHashSet::default());
        body.walk(&mut |statement| match &statement.kind {
            StmtKind::Declare(var, Some(_)) => _ = declared.insert(*var),
            StmtKind::Assign {
                target,
                initial: true,
                ..
            } => declared.extend(target.as_var()),
            _ => {}
        });
        let mut lines = String::new();
        for (var, variable) in program.own_variables(routine) {
            let own = var.id(routine);
            let (name, ty) = (self.names.variable(own, program), self.types.variable(own));
            let is_parameter = variable.origin == Origin::Parameter;
            let is_early = !is_parameter && !declared.contains(&var) && early.contains(&var);
            let start = match is_early && matches!(ty, Inferred::Array(..)) {
                true => self.empty_list(&ty).text,
                false => {
                    if is_parameter {
                        name.clone()
                    } else {
                        "None".to_owned()
                    }
                }
            };
            if self.sharing.is_ref(own) && !self.sharing.is_ref_parameter(own) {
                lines += &format!("{name} = {}([{start}])\n", self.need("Ref"));
            } else if is_early {
                lines += &format!("{name} = {start}\n");
            } else if variable.origin == Origin::Declared && !declared.contains(&var) {
                let hint =
                    self.hint(&ty.join(&Inferred::Never.stored_as(&program.types, variable.ty)));
                self.declarations
                    .push((variable.name.span, format!("{name}: {hint}")));
            }
        }
        self.declarations.reverse();
        lines
    }

    /// The variables that are passed, resized or written inside, unless a first
    /// statement plainly sets them.
    fn used_before_given(&self, own: &Block) -> FxHashSet<Var> {
        let (mut early, mut given) = (FxHashSet::default(), FxHashSet::default());
        let note = |statement: &crate::resolve::ir::Stmt, early: &mut Vec<Var>| {
            let resizes = matches!(statement.kind, StmtKind::Resize { .. });
            targets(statement, &mut |place, _| {
                early.extend(place.root().filter(|_| resizes || place.as_var().is_none()))
            });
            for expr in statement.expressions() {
                expr.walk(&mut |part| {
                    let ExprKind::Call(callee, arguments) = &part.kind else {
                        return;
                    };
                    let modes = &self.program.routines[*callee].parameters;
                    early.extend(
                        arguments
                            .iter()
                            .zip(modes)
                            .filter(|(_, mode)| **mode == crate::syntax::ast::Mode::Shared)
                            .filter_map(|(argument, _)| argument.root()),
                    );
                });
            }
        };
        let mut used = Vec::new();
        for statement in &own.statements {
            note(statement, &mut used);
            statement
                .blocks()
                .into_iter()
                .for_each(|block| block.walk(&mut |inner| note(inner, &mut used)));
            early.extend(used.drain(..).filter(|var| !given.contains(var)));
            match &statement.kind {
                StmtKind::Assign { target, .. } => given.extend(target.as_var()),
                StmtKind::Read(places) => given.extend(places.iter().filter_map(Expr::as_var)),
                _ => {}
            }
        }
        for routine in self
            .program
            .routines
            .iter()
            .filter(|_| self.routine.is_none())
        {
            routine
                .body
                .walk(&mut |statement| note(statement, &mut used));
        }
        early.extend(used.into_iter().filter(|var| !given.contains(var)));
        early
    }

    pub fn declarations_before(&mut self, next: Span, file: &SourceFile) {
        let comes_first = |(span, _): &mut (Span, String)| {
            !file.holds(*span) || file.holds(next) && span.start < next.start
        };
        while let Some((span, line)) = self.declarations.pop_if(comes_first) {
            self.out.line_for(span, &line);
        }
    }

    pub fn hint(&mut self, ty: &Inferred) -> String {
        match ty {
            Inferred::Int => "int".to_owned(),
            Inferred::Real | Inferred::Number => "float".to_owned(),
            Inferred::Bool => "bool".to_owned(),
            Inferred::Text => "str".to_owned(),
            Inferred::Simple => "float | str".to_owned(),
            Inferred::Enumeration(ty) | Inferred::Record(ty) => self.names.types[ty].clone(),
            Inferred::Array(items, traits) if let Some(arrays) = &self.style.only_indexed => {
                match (arrays.has_resizing || traits.grows, items.is_unknown()) {
                    (true, true) => "dict".to_owned(),
                    (true, false) => format!("dict[int, {}]", self.hint(items)),
                    (false, true) => "list".to_owned(),
                    (false, false) => format!("list[{}]", self.hint(items)),
                }
            }
            Inferred::Array(_, traits)
                if traits.has_bounds && self.style.has_bounds
                    || traits.grows && self.style.has_growth
                    || self.style.wraps_lists =>
            {
                self.need("Tableau").to_owned()
            }
            Inferred::Array(items, _) if !items.is_unknown() => {
                format!("list[{}]", self.hint(items))
            }
            Inferred::Array(..) => "list".to_owned(),
            Inferred::Dictionary(..) => "dict".to_owned(),
            Inferred::Set(_) => self.need("Ensemble").to_owned(),
            Inferred::Tuple(parts) => format!(
                "tuple[{}]",
                listed(parts.iter().map(|part| self.hint(part)))
            ),
            Inferred::Pointer(target) if self.style.nodes.is_some() && !target.is_unknown() => {
                format!("{} | None", self.hint(target))
            }
            Inferred::Pointer(_) if self.style.nodes.is_none() => {
                format!("{} | None", self.need("Ref"))
            }
            Inferred::File => self.need("FichierTexte").to_owned(),
            _ => self.need("Any").to_owned(),
        }
    }
}
