//! What is known of a value before running.
//! It is finer than a declared type, and exists without one.

use crate::resolve::types::{Kind, Type, Types};
use crate::syntax::ast::{Collection, Scalar};

/// Deeper than this, a type is probably growing without end.
const DEEPEST: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Inferred {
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
    Array(Box<Inferred>, ArrayTraits),
    Dictionary(Box<Inferred>, Box<Inferred>),
    Set(Box<Inferred>),
    Tuple(Vec<Inferred>),
    Pointer(Box<Inferred>),
    File,
    Any,
}

/// What an array may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ArrayTraits {
    pub has_bounds: bool,
    pub lacks_bounds: bool,
    /// Writing past its end makes it longer.
    pub grows: bool,
    pub is_queue: bool,
    pub is_other_than_queue: bool,
    /// It converts what is stored in it to the type of its elements.
    pub is_typed: bool,
    pub is_untyped: bool,
}

impl ArrayTraits {
    pub const LIST: ArrayTraits = ArrayTraits {
        has_bounds: false,
        lacks_bounds: true,
        grows: false,
        is_queue: false,
        is_other_than_queue: true,
        is_typed: false,
        is_untyped: true,
    };
    pub const GROWING: ArrayTraits = ArrayTraits {
        grows: true,
        ..ArrayTraits::LIST
    };
}

impl Inferred {
    pub fn list(items: Inferred) -> Inferred {
        Inferred::Array(items.into(), ArrayTraits::LIST)
    }

    /// The nearest that a declaration could say.
    pub fn as_type(&self, types: &mut Types) -> Type {
        let kind = match self {
            Inferred::Never | Inferred::Simple | Inferred::Tuple(_) | Inferred::Any => Kind::Any,
            Inferred::Int => Kind::Scalar(Scalar::Integer),
            Inferred::Real => Kind::Scalar(Scalar::Real),
            Inferred::Number => Kind::Scalar(Scalar::Number),
            Inferred::Bool => Kind::Scalar(Scalar::Boolean),
            Inferred::Text => Kind::Scalar(Scalar::Text),
            Inferred::Enumeration(ty) | Inferred::Record(ty) => return *ty,
            Inferred::Array(items, _) => Kind::Array(items.as_type(types)),
            Inferred::Dictionary(_, values) => Kind::Dictionary(values.as_type(types)),
            Inferred::Set(items) => Kind::Set(items.as_type(types)),
            Inferred::Pointer(target) => Kind::Pointer(target.as_type(types)),
            Inferred::File => Kind::File,
        };
        types.intern(kind)
    }

    /// `open` stands wherever the declaration says nothing.
    pub fn declared(types: &Types, ty: Type, open: &Inferred) -> Inferred {
        let inner = |ty| Box::new(Inferred::declared(types, ty, open));
        match types.kind(ty) {
            Kind::Any => open.clone(),
            Kind::Scalar(Scalar::Integer) => Inferred::Int,
            Kind::Scalar(Scalar::Real) => Inferred::Real,
            Kind::Scalar(Scalar::Number) => {
                if *open == Inferred::Never {
                    Inferred::Never
                } else {
                    Inferred::Number
                }
            }
            Kind::Scalar(Scalar::Boolean) => Inferred::Bool,
            Kind::Scalar(_) => Inferred::Text,
            Kind::File => Inferred::File,
            kind @ (Kind::Array(items) | Kind::Collection(_, items)) => {
                let is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
                let is_unknown = *open != Inferred::Never;
                let (has_bounds, is_typed) = (
                    is_unknown && matches!(kind, Kind::Array(_)),
                    converts_to(items),
                );
                Inferred::Array(
                    inner(items),
                    ArrayTraits {
                        is_queue,
                        is_other_than_queue: is_unknown && !is_queue,
                        has_bounds,
                        lacks_bounds: is_unknown && !has_bounds,
                        is_typed,
                        is_untyped: is_unknown && !is_typed,
                        grows: false,
                    },
                )
            }
            Kind::Dictionary(items) => Inferred::Dictionary(open.clone().into(), inner(items)),
            Kind::Set(items) => Inferred::Set(inner(items)),
            Kind::Pointer(Type::ANY) => Inferred::Pointer(open.clone().into()),
            Kind::Pointer(target) => {
                Inferred::Pointer(Inferred::declared(types, target, &Inferred::Any).into())
            }
            Kind::Record(_) => Inferred::Record(ty),
            Kind::Enumeration(_) => Inferred::Enumeration(ty),
        }
    }

    /// What a value becomes in a place that is declared so.
    pub fn stored_as(&self, types: &Types, declared: Type) -> Inferred {
        match (
            Inferred::declared(types, declared, &Inferred::Never),
            types.items(declared),
            self,
        ) {
            _ if declared == Type::ANY || declared == Type::NUMBER && self.is_number() => {
                self.clone()
            }
            (own, _, Inferred::Never) => own,
            (Inferred::Array(_, own), Some(items), Inferred::Array(given, traits)) => {
                let is_other_than_queue = traits.is_other_than_queue && !own.is_queue;
                let traits = ArrayTraits {
                    is_queue: traits.is_queue || own.is_queue,
                    is_other_than_queue,
                    is_typed: traits.is_typed && items == Type::ANY || own.is_typed,
                    is_untyped: !own.is_typed && (traits.is_untyped || items == Type::NUMBER),
                    ..*traits
                };
                Inferred::Array(given.stored_as(types, items).into(), traits)
            }
            (_, Some(items), Inferred::Dictionary(keys, given)) => {
                Inferred::Dictionary(keys.clone(), given.stored_as(types, items).into())
            }
            (_, Some(items), Inferred::Set(given)) => {
                Inferred::Set(given.stored_as(types, items).into())
            }
            _ => Inferred::declared(types, declared, &Inferred::Any),
        }
    }

    pub fn join(&self, other: &Inferred) -> Inferred {
        let joined = match (self, other) {
            (Inferred::Never, only) | (only, Inferred::Never) => only.clone(),
            _ if self == other => self.clone(),
            _ if self.is_number() && other.is_number() => Inferred::Number,
            _ if self.is_simple() && other.is_simple() => Inferred::Simple,
            (Inferred::Array(a, first), Inferred::Array(b, second)) => {
                let traits = ArrayTraits {
                    has_bounds: first.has_bounds || second.has_bounds,
                    lacks_bounds: first.lacks_bounds || second.lacks_bounds,
                    is_untyped: first.is_untyped || second.is_untyped,
                    grows: first.grows || second.grows,
                    is_queue: first.is_queue || second.is_queue,
                    is_other_than_queue: first.is_other_than_queue || second.is_other_than_queue,
                    is_typed: first.is_typed || second.is_typed,
                };
                Inferred::Array(a.join(b).into(), traits)
            }
            (Inferred::Dictionary(keys, a), Inferred::Dictionary(others, b)) => {
                Inferred::Dictionary(keys.join(others).into(), a.join(b).into())
            }
            (Inferred::Set(a), Inferred::Set(b)) => Inferred::Set(a.join(b).into()),
            (Inferred::Tuple(a), Inferred::Tuple(b)) if a.len() == b.len() => {
                Inferred::Tuple(a.iter().zip(b).map(|(a, b)| a.join(b)).collect())
            }
            (Inferred::Pointer(a), Inferred::Pointer(b)) => Inferred::Pointer(a.join(b).into()),
            _ => Inferred::Any,
        };
        if joined.depth() > DEEPEST {
            Inferred::Any
        } else {
            joined
        }
    }

    fn depth(&self) -> usize {
        1 + match self {
            Inferred::Tuple(parts) => parts.iter().map(Inferred::depth).max().unwrap_or(0),
            Inferred::Dictionary(keys, items) => keys.depth().max(items.depth()),
            _ => self.inner().map_or(0, Inferred::depth),
        }
    }

    /// What `pour chaque` gives.
    pub fn element(&self) -> Inferred {
        match self {
            Inferred::Dictionary(keys, _) => (**keys).clone(),
            _ => self.item(),
        }
    }

    /// What unpacking gives the place of this rank.
    pub fn part(&self, rank: usize) -> Inferred {
        match self {
            Inferred::Tuple(parts) => parts.get(rank).cloned().unwrap_or_default(),
            _ => self.item(),
        }
    }

    pub fn inner(&self) -> Option<&Inferred> {
        match self {
            Inferred::Array(inner, _)
            | Inferred::Dictionary(_, inner)
            | Inferred::Set(inner)
            | Inferred::Pointer(inner) => Some(inner),
            _ => None,
        }
    }

    /// What indexing it gives.
    pub fn item(&self) -> Inferred {
        match self {
            Inferred::Never => Inferred::Never,
            Inferred::Text | Inferred::Simple => Inferred::Text,
            Inferred::Tuple(parts) => parts
                .iter()
                .fold(Inferred::Never, |all, part| all.join(part)),
            _ => self.inner().cloned().unwrap_or(Inferred::Any),
        }
    }

    /// What is left once every `inner` is taken.
    pub fn innermost(&self) -> &Inferred {
        self.inner().map_or(self, Inferred::innermost)
    }

    pub fn traits(&self) -> ArrayTraits {
        if let Inferred::Array(_, traits) = self {
            *traits
        } else {
            ArrayTraits::default()
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Inferred::Int | Inferred::Real | Inferred::Number)
    }

    pub fn is_simple(&self) -> bool {
        self.is_number() || matches!(self, Inferred::Bool | Inferred::Text | Inferred::Simple)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Inferred::Any | Inferred::Never)
    }

    pub fn is_container(&self) -> bool {
        matches!(
            self,
            Inferred::Array(..) | Inferred::Dictionary(..) | Inferred::Set(_)
        )
    }

    /// Whether Python would share it where the pseudocode copies it.
    pub fn may_be_mutable(&self) -> bool {
        match self {
            Inferred::Tuple(parts) => parts.iter().any(Inferred::may_be_mutable),
            _ => self.is_container() || matches!(self, Inferred::Record(_) | Inferred::Any),
        }
    }
}

/// `nombre` takes integers and reals as they are.
fn converts_to(ty: Type) -> bool {
    !matches!(ty, Type::ANY | Type::NUMBER)
}
