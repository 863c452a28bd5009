//! What is known of a value before running. It is finer than a declared type, and exists without one.

use crate::resolve::types::{Kind, Type, Types};
use crate::syntax::ast::{Collection, Scalar};

/// Deeper than this, a type is probably growing without end.
const DEEPEST: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ty {
    /// No value has been seen to get here.
    #[default]
    Never,
    Int,
    Real,
    Number,
    Bool,
    Text,
    /// A number, a boolean or a text.
    Simple,
    Enumeration(Type),
    Record(Type),
    Array(Box<Ty>, Traits),
    Dictionary(Box<Ty>, Box<Ty>),
    Pointer(Box<Ty>),
    File,
    Any,
}

/// What an array may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traits {
    pub has_bounds: bool,
    /// Writing past its end makes it longer.
    pub grows: bool,
    pub is_queue: bool,
    pub is_other_than_queue: bool,
    /// It converts what is stored in it to the type of its cells.
    pub is_typed: bool,
}

impl Traits {
    pub const LIST: Traits = Traits {
        has_bounds: false,
        grows: false,
        is_queue: false,
        is_other_than_queue: true,
        is_typed: false,
    };
    pub const GROWING: Traits = Traits { grows: true, ..Traits::LIST };
}

impl Ty {
    pub fn list(items: Ty) -> Ty {
        Ty::Array(items.into(), Traits::LIST)
    }

    /// `open` stands wherever the declaration says nothing.
    pub fn declared(types: &Types, ty: Type, open: &Ty) -> Ty {
        let inner = |ty| Box::new(Ty::declared(types, ty, open));
        match types.kind(ty) {
            Kind::Any => open.clone(),
            Kind::Scalar(Scalar::Integer) => Ty::Int,
            Kind::Scalar(Scalar::Real) => Ty::Real,
            Kind::Scalar(Scalar::Number) => {
                if *open == Ty::Never {
                    Ty::Never
                } else {
                    Ty::Number
                }
            }
            Kind::Scalar(Scalar::Boolean) => Ty::Bool,
            Kind::Scalar(_) => Ty::Text,
            Kind::File => Ty::File,
            kind @ (Kind::Array(items) | Kind::Collection(_, items)) => {
                let is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
                let is_unknown = *open != Ty::Never;
                let (has_bounds, is_typed) =
                    (is_unknown && matches!(kind, Kind::Array(_)), items != Type::ANY);
                Ty::Array(
                    inner(items),
                    Traits {
                        is_queue,
                        is_other_than_queue: is_unknown && !is_queue,
                        has_bounds,
                        is_typed,
                        grows: false,
                    },
                )
            }
            Kind::Dictionary(items) => Ty::Dictionary(open.clone().into(), inner(items)),
            Kind::Pointer(Type::ANY) => Ty::Pointer(open.clone().into()),
            Kind::Pointer(target) => Ty::Pointer(Ty::declared(types, target, &Ty::Any).into()),
            Kind::Record(_) => Ty::Record(ty),
            Kind::Enumeration(_) => Ty::Enumeration(ty),
        }
    }

    /// What a value becomes in a place that is declared so.
    pub fn stored_as(&self, types: &Types, declared: Type) -> Ty {
        match (Ty::declared(types, declared, &Ty::Never), types.items(declared), self) {
            _ if declared == Type::ANY || declared == Type::NUMBER && self.is_number() => self.clone(),
            (own, _, Ty::Never) => own,
            (Ty::Array(_, own), Some(items), Ty::Array(given, traits)) => {
                let is_other_than_queue = traits.is_other_than_queue && !own.is_queue;
                let traits = Traits {
                    is_queue: traits.is_queue || own.is_queue,
                    is_other_than_queue,
                    is_typed: traits.is_typed || own.is_typed,
                    ..*traits
                };
                Ty::Array(given.stored_as(types, items).into(), traits)
            }
            (_, Some(items), Ty::Dictionary(keys, given)) => {
                Ty::Dictionary(keys.clone(), given.stored_as(types, items).into())
            }
            _ => Ty::declared(types, declared, &Ty::Any),
        }
    }

    pub fn join(&self, other: &Ty) -> Ty {
        let joined = match (self, other) {
            (Ty::Never, only) | (only, Ty::Never) => only.clone(),
            _ if self == other => self.clone(),
            _ if self.is_number() && other.is_number() => Ty::Number,
            _ if self.is_simple() && other.is_simple() => Ty::Simple,
            (Ty::Array(a, first), Ty::Array(b, second)) => {
                let traits = Traits {
                    has_bounds: first.has_bounds || second.has_bounds,
                    grows: first.grows || second.grows,
                    is_queue: first.is_queue || second.is_queue,
                    is_other_than_queue: first.is_other_than_queue || second.is_other_than_queue,
                    is_typed: first.is_typed || second.is_typed,
                };
                Ty::Array(a.join(b).into(), traits)
            }
            (Ty::Dictionary(keys, a), Ty::Dictionary(others, b)) => {
                Ty::Dictionary(keys.join(others).into(), a.join(b).into())
            }
            (Ty::Pointer(a), Ty::Pointer(b)) => Ty::Pointer(a.join(b).into()),
            _ => Ty::Any,
        };
        if std::iter::successors(Some(&joined), |ty| ty.inner()).nth(DEEPEST).is_some() {
            Ty::Any
        } else {
            joined
        }
    }

    pub fn inner(&self) -> Option<&Ty> {
        match self {
            Ty::Array(inner, _) | Ty::Dictionary(_, inner) | Ty::Pointer(inner) => Some(inner),
            _ => None,
        }
    }

    /// What indexing it gives.
    pub fn item(&self) -> Ty {
        match self {
            Ty::Never => Ty::Never,
            Ty::Text | Ty::Simple => Ty::Text,
            _ => self.inner().cloned().unwrap_or(Ty::Any),
        }
    }

    pub fn traits(&self) -> Traits {
        if let Ty::Array(_, traits) = self { *traits } else { Traits::default() }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Ty::Int | Ty::Real | Ty::Number)
    }

    pub fn is_simple(&self) -> bool {
        self.is_number() || matches!(self, Ty::Bool | Ty::Text | Ty::Simple)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Ty::Any | Ty::Never)
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Ty::Array(..) | Ty::Dictionary(..))
    }

    /// Whether Python would share it where the pseudocode copies it.
    pub fn may_be_mutable(&self) -> bool {
        self.is_container() || matches!(self, Ty::Record(_) | Ty::Any)
    }
}
