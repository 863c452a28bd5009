//! Variables, elements, fields and what pointers lead to, and the arrays that hold elements.

use super::arrays::OnlyIndexed;
use super::code::{Code, Precedence};
use super::{Translator, messages, names};
use crate::diagnostic::listed;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Bounds, Expr, ExprKind, Var};
use crate::resolve::types::{Kind, Type};
use crate::syntax::ast::Name;

impl Translator<'_> {
    pub fn variable(&mut self, var: Var) -> Code {
        let own = var.id(self.routine);
        let name = Code::atom(self.names.variable(own, self.program));
        if self.sharing.is_ref(own) {
            name.then(".valeur")
        } else {
            name
        }
    }

    /// The index as Python needs it for this base.
    pub fn index(&mut self, base: &Expr, index: &Expr) -> Code {
        let filled_from = base
            .as_var()
            .and_then(|var| self.style.fillings.starts.get(&var.id(self.routine)));
        let first = filled_from
            .copied()
            .unwrap_or_else(|| self.program.lists_start(self.routine, base).first);
        self.check_key(base, index);
        let position = match (self.ty(base), self.ty(index)) {
            (Inferred::Dictionary(..) | Inferred::Set(_), _) => return self.value(index),
            (Inferred::Any | Inferred::Never, ty) if !ty.is_number() => self.value(index),
            (_, Inferred::Text) => Code::call("ord", [self.value(index)]),
            (_, Inferred::Enumeration(_)) => self.value(index),
            _ => self.whole(index),
        };
        let (ty, usual) = (self.ty(base), self.program.first_index.value);
        let has_own_first = ty.traits().has_bounds || ty.traits().grows && self.style.has_growth;
        match ty {
            Inferred::Array(..) if self.style.only_indexed.is_some() => position,
            Inferred::Array(_, traits)
                if first != usual && has_own_first && traits.lacks_bounds =>
            {
                self.refuse(base.span, messages::UNKNOWN_START)
            }
            Inferred::Array(..) if has_own_first && first != usual => position,
            Inferred::Array(..) if self.style.wraps_lists => position.plus(usual - first),
            Inferred::Any | Inferred::Never if self.is_sketch() && self.style.has_only_lists() => {
                position.plus(-first)
            }
            Inferred::Any | Inferred::Never if first != usual => {
                self.refuse(base.span, messages::UNKNOWN_START)
            }
            Inferred::Any | Inferred::Never if first == 1 => {
                self.refuse(base.span, messages::UNKNOWN_SEQUENCE)
            }
            _ => position.plus(-first),
        }
    }

    pub fn element(&mut self, base: &Expr, index: &Expr) -> Code {
        let is_list = self.is_sketch() && self.style.has_only_lists();
        if self.ty(base).is_unknown()
            && !is_list
            && self.program.lists_start(self.routine, base).first == 1
        {
            let arguments = [self.value(base), self.value(index)];
            return self.helper("case_depuis_1", arguments);
        }
        self.value(base)
            .then(&format!("[{}]", self.index(base, index)))
    }

    /// The record, and the field's name.
    fn field_parts(&mut self, base: &Expr, name: &Name) -> (Code, String) {
        let ty = self.ty(base);
        let spelled = |&(record, index): &(Type, usize)| {
            self.program
                .types
                .record(record)
                .map(|record| names::member(&record.fields[index].name.text))
        };
        let mut spellings: Vec<String> = self
            .types
            .fields(&ty, name)
            .iter()
            .filter_map(spelled)
            .collect();
        spellings.dedup();
        let record = match ty {
            _ if spellings.len() != 1 => self.refuse(base.span, messages::UNKNOWN_RECORD),
            Inferred::Pointer(_) => self.followed(base),
            Inferred::Any if self.style.nodes.is_none() => {
                self.refuse(base.span, messages::MAYBE_POINTER)
            }
            _ => self.value(base),
        };
        (record, spellings.pop().unwrap_or_default())
    }

    pub fn field(&mut self, base: &Expr, name: &Name) -> Code {
        let (record, name) = self.field_parts(base, name);
        record.then(&format!(".{name}"))
    }

    pub fn followed(&mut self, pointer: &Expr) -> Code {
        let pointer = self.value(pointer);
        if self.style.nodes.is_some() {
            pointer
        } else {
            pointer.then(".valeur")
        }
    }

    /// The place itself, as a `Ref`.
    pub fn reference(&mut self, place: &Expr) -> Code {
        let arguments = match &place.kind {
            ExprKind::Var(var) => {
                return Code::atom(self.names.variable(var.id(self.routine), self.program));
            }
            ExprKind::Deref(pointer) => return self.value(pointer),
            ExprKind::Index(base, index) if self.ty(base) != Inferred::Text => {
                [self.value(base), self.index(base, index)]
            }
            ExprKind::Field(base, name) => {
                let (record, name) = self.field_parts(base, name);
                [Code::call("vars", [record]), Code::string(&name)]
            }
            _ => return self.refuse(place.span, messages::CHARACTER_SHARED),
        };
        self.helper("Ref", arguments)
    }

    /// What may stand before `=`.
    pub fn target(&mut self, place: &Expr) -> Code {
        match &place.kind {
            ExprKind::Index(base, _) if self.ty(base).is_simple() => {
                self.refuse(place.span, messages::CHARACTER_CHANGED)
            }
            ExprKind::Index(base, index) => self
                .value(base)
                .then(&format!("[{}]", self.index(base, index))),
            _ => self.value(place),
        }
    }

    pub fn store(&mut self, place: &Expr, value: Code) -> String {
        let is_filling = self.path.last().is_some_and(|current| {
            self.style
                .fillings
                .statements
                .contains(&current.statement.ids.start)
        });
        match &place.kind {
            ExprKind::Index(base, _) if is_filling => {
                format!("{}.append({value})", self.value(base))
            }
            ExprKind::Index(base, index)
                if self.ty(base) == Inferred::Text && !base.has_effects() =>
            {
                let arguments = [self.value(base), self.index(base, index), value];
                let changed = self.helper("avec_lettre", arguments);
                self.store(base, changed)
            }
            _ => format!("{} = {value}", self.target(place)),
        }
    }

    /// A Python list, made to count from the program's first index where `- 1`
    /// cannot be written out.
    pub fn as_list(&mut self, list: Code) -> Code {
        if self.style.wraps_lists {
            self.helper("TableauExtensible", ["1", &list.text])
        } else {
            list
        }
    }

    pub fn list(&mut self, items: &[Expr], wanted: &Inferred) -> Code {
        if items.is_empty() {
            return self.empty_list(wanted);
        }
        let items: Vec<Code> = items
            .iter()
            .map(|item| self.owned_value(item, wanted.inner().unwrap_or(&Inferred::Any)))
            .collect();
        self.as_list(Code::atom(format!("[{}]", listed(items))))
    }

    /// One that will hold values of this type. Writing inside a new row or record must make it.
    pub fn empty_list(&mut self, ty: &Inferred) -> Code {
        let item = match ty.inner().filter(|_| self.style.has_growth) {
            Some(row @ Inferred::Array(..)) => Some(self.empty_list(row)),
            Some(Inferred::Record(record)) => Some(self.default_value(*record)),
            _ => None,
        };
        self.growing(item)
    }

    fn growing(&mut self, item: Option<Code>) -> Code {
        if self.style.only_indexed.is_some() {
            return item.map_or(Code::atom("{}"), |item| {
                self.helper("defaultdict", [factory(&item)])
            });
        }
        if !self.style.has_growth && !self.style.wraps_lists {
            return Code::atom("[]");
        }
        let item = item.map(|item| format!("case=lambda: {item}"));
        self.helper(
            "TableauExtensible",
            std::iter::once(self.program.first_index.value.to_string()).chain(item),
        )
    }

    pub fn default_value(&mut self, ty: Type) -> Code {
        match self.program.types.kind(ty) {
            Kind::Record(_) => Code::call(&self.names.types[&ty], [""; 0]),
            Kind::Dictionary(_) if self.style.has_large_keys => {
                self.helper("Dictionnaire", [""; 0])
            }
            Kind::Dictionary(_) => Code::atom("{}"),
            Kind::Set(_) => self.new_set(None),
            _ => self.growing(None),
        }
    }

    pub fn default_array(&mut self, bounds: &Bounds, item: Option<&Expr>) -> Code {
        let types = &self.program.types;
        let starts_with_values = |part: &Expr| {
            let mut defaults = types
                .fields(part.ty)
                .iter()
                .filter_map(|field| field.default_value.as_ref());
            defaults.any(|default_value| {
                !matches!(
                    default_value.kind,
                    ExprKind::DefaultValue | ExprKind::DefaultArray { .. }
                )
            })
        };
        let has_first_values = item.is_some_and(|item| item.any(&starts_with_values));
        let is_immutable = item.is_none_or(|item| item.is_literal());
        let item = item.map(|item| self.value(item));
        match (&self.style.only_indexed, bounds) {
            (
                Some(OnlyIndexed {
                    has_resizing: true, ..
                }),
                _,
            ) => return self.growing(item),
            (Some(_), Bounds::Size(last) | Bounds::Range(_, last)) => {
                let (count, item) = (self.whole(last).plus(1), item.unwrap_or(Code::atom("None")));
                return match is_immutable {
                    true => {
                        Code::atom(format!("[{item}]")).binary(Precedence::Product, "*", &count)
                    }
                    false => Code::atom(format!("[{item} for _ in range({count})]")),
                };
            }
            (None, _) | (_, Bounds::Open) => {}
        }
        let mut bound = |bound: &Expr| match self.ty(bound) {
            Inferred::Text => Code::call("ord", [self.value(bound)]).text,
            Inferred::Enumeration(_) => self.value(bound).text,
            _ => self.whole(bound).at(Precedence::Or),
        };
        let (class, mut arguments) = match bounds {
            Bounds::Open => return self.growing(item),
            Bounds::Size(size) if has_first_values => {
                return self.refuse(size.span, messages::UNSEEN_WRITES);
            }
            Bounds::Size(size) => ("TableauDeTaille", vec![bound(size)]),
            Bounds::Range(low, high) => ("Tableau", vec![bound(low), bound(high)]),
        };
        arguments.extend(item.as_ref().map(factory));
        self.helper(class, arguments)
    }
}

/// A function that makes a new such value.
fn factory(item: &Code) -> String {
    match item.text.as_str() {
        "{}" => "dict".to_owned(),
        text => text
            .strip_suffix("()")
            .map_or_else(|| format!("lambda: {item}"), str::to_owned),
    }
}
