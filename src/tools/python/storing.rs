//! A place converts what it is given, and a Python list or dictionary does not: the export converts
//! where it knows how, and is refused where that depends on the run.

use rustc_hash::FxHashMap;

use super::code::Code;
use super::sharing::targets;
use super::{Translator, messages};
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, ExprKind, Program, StmtKind, Var, VariableId};
use crate::resolve::types::{Kind, Type};
use crate::syntax::ast::Arith;

impl Translator<'_> {
    /// One that converts a number as the place does, for a routine or a pointer that cannot know
    /// how.
    pub fn converting_reference(&mut self, place: &Expr) -> Code {
        if matches!(&place.kind, ExprKind::Index(base, _) if self.is_in_doubt(base)) {
            return self.refuse(place.span, messages::ELEMENTS_CHANGE_TYPE);
        }
        let reference = self.reference(place);
        converting(reference, &self.types.enforced(self.routine, place))
    }

    /// What the elements of an array convert a value to.
    pub fn element_type(&mut self, whole: &Expr, value: &Expr) -> Inferred {
        self.check_elements(whole, value);
        let ty = self.ty(whole);
        if let Kind::Set(items) = self.program.types.kind(whole.ty) {
            Inferred::declared(&self.program.types, items, &Inferred::Any)
        } else if ty.traits().is_typed {
            ty.item()
        } else {
            Inferred::Any
        }
    }

    pub fn check_store(&mut self, place: &Expr, value: &Expr) {
        match &place.kind {
            ExprKind::Index(base, _) => self.check_elements(base, value),
            _ if self.is_in_doubt(place) && self.is_output(place) => {
                self.refuse(value.span, messages::ELEMENTS_CHANGE_TYPE);
            }
            _ if self.may_lose_its_bounds(place) => {
                _ = self.refuse(place.span, messages::UNKNOWN_START)
            }
            _ => {}
        }
    }

    /// A declared array keeps its bounds when it is given another, and an undeclared one does not.
    fn may_lose_its_bounds(&self, place: &Expr) -> bool {
        let is_undeclared = |var: Var| self.aliases.may_be_undeclared(var.id(self.routine));
        self.ty(place).traits().has_bounds
            && self.is_output(place)
            && place.as_var().is_some_and(is_undeclared)
    }

    pub fn is_output(&self, place: &Expr) -> bool {
        place
            .as_var()
            .is_some_and(|var| self.sharing.outputs.contains(&var.id(self.routine)))
    }

    /// Whether this array makes integers of its numbers in one run, and reals or nothing in
    /// another.
    fn is_in_doubt(&self, whole: &Expr) -> bool {
        let ty = self.ty(whole);
        ty.traits().is_typed && ty.item() == Inferred::Number
    }

    /// Whether it is an integer when the elements of `array` are, and a real when they are.
    fn is_like_elements(&self, array: Var, value: &Expr) -> bool {
        let is_like = |value: &Expr| self.is_like_elements(array, value);
        match &value.kind {
            ExprKind::Arith(Arith::Add | Arith::Sub | Arith::Mul, left, right) => {
                is_like(left) && (self.ty(right) == Inferred::Int || is_like(right))
            }
            ExprKind::Var(var) if !var.global && value.ty == Type::ANY => {
                let variable = var.id(self.routine);
                let is_own =
                    self.program.mode(variable).is_none() && !self.sharing.is_ref(variable);
                is_own && self.elements_taken.get(&variable) == Some(&Some(array))
            }
            _ => array_of(value) == Some(array),
        }
    }

    pub fn check_elements(&mut self, whole: &Expr, value: &Expr) {
        if self.is_in_doubt(whole)
            && !whole
                .root()
                .is_some_and(|array| self.is_like_elements(array, value))
        {
            self.refuse(value.span, messages::ELEMENTS_CHANGE_TYPE);
        }
    }

    /// To Python, `vrai`, `1` and the second value of any enumeration are one key.
    pub fn check_key(&mut self, whole: &Expr, key: &Expr) {
        let (Inferred::Dictionary(keys, _), key_type) = (self.ty(whole), self.ty(key)) else {
            return;
        };
        let stands_for_a_number =
            |ty: &Inferred| matches!(ty, Inferred::Bool | Inferred::Enumeration(_));
        let may_be_confused = match (&*keys, &key_type) {
            (Inferred::Never | Inferred::Text, _) | (_, Inferred::Never | Inferred::Text) => false,
            (Inferred::Any, _) | (_, Inferred::Any)
                if !self.program.types.enumerations.is_empty() =>
            {
                true
            }
            (keys, key) => keys != key && (stands_for_a_number(keys) || stands_for_a_number(key)),
        };
        if may_be_confused && !self.style.has_large_keys {
            self.refuse(key.span, messages::KEYS_CONFUSED);
        }
    }
}

/// A `Ref` that converts the numbers it is given to this type.
pub fn converting(reference: Code, ty: &Inferred) -> Code {
    match ty {
        Inferred::Int => reference.then(".en(int)"),
        Inferred::Real => reference.then(".en(float)"),
        _ => reference,
    }
}

/// The variable of which this is an element.
fn array_of(value: &Expr) -> Option<Var> {
    value
        .root()
        .filter(|_| matches!(value.kind, ExprKind::Index(..)))
}

/// For each variable that is given values, the array whose elements they all are, if there is one.
pub fn elements_taken(program: &Program) -> FxHashMap<VariableId, Option<Var>> {
    let mut arrays = FxHashMap::default();
    for (routine, body) in program.bodies() {
        body.walk(&mut |statement| {
            let array = match &statement.kind {
                StmtKind::Assign { value, .. } => array_of(value),
                _ => None,
            };
            targets(statement, &mut |place, _| {
                if let Some(var) = place.as_var() {
                    let known = arrays.entry(var.id(routine)).or_insert(array);
                    *known = array.filter(|_| *known == array);
                }
            });
        });
    }
    arrays
}
