//! The fast paths of arguments. Each pushes a small value, or a
//! reference of one word to a place that is shared.

use super::assignments::Sequel;
use super::forms::{FastPlace, LikelyField, Path};
use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::places::Place;
use super::shapes::{Shaped, User, by_kind};
use super::small::{Number, Small};
use super::variables::{Local, Shifted, Variable, View};
use crate::eval::compile::calls::Passed;
use crate::eval::compile::{Action, Closure, Compiler, Sequence};
use crate::eval::data::{Address, Array, Element, Link, Lookup, Pointer, Root, Slot, Step, Value};
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;

/// What a parameter takes without any conversion or error.
#[derive(Clone, Copy)]
struct Wanted {
    ty: Type,
    /// The type of its elements, if it may be an array.
    items: Option<Type>,
    is_shared: bool,
}

impl Wanted {
    #[inline(always)]
    fn takes(self, array: &Array) -> bool {
        let are_alike =
            |items| items == Type::ANY || items == array.items || array.items == Type::ANY;
        self.items.is_some_and(are_alike)
    }

    /// `Some(true)` to share the place, `Some(false)` to copy the value.
    #[inline(always)]
    fn shares(self, value: &Value) -> Option<bool> {
        match value {
            Value::Array(array) => self.takes(array).then_some(true),
            _ => (!value.is_unset() && value.fits(self.ty))
                .then(|| self.is_shared || value.is_container()),
        }
    }

    /// It is `None` unless it shares this element.
    #[inline(always)]
    fn refers_into(self, whole: &Value, index: i64, start: ListsStart, view: View) -> Option<()> {
        let array = whole.as_array()?;
        let element = array.at(index, || view.state.known_start(start))?;
        self.refers_to(element, array.items).then_some(())
    }

    /// Whether it shares this value, in a place of type `ty`.
    #[inline(always)]
    fn refers_to(self, value: &Value, ty: Type) -> bool {
        // What a place holds is of its type.
        match value {
            Value::Array(array) => self.takes(array),
            _ => self.is_shared && ty == self.ty || self.shares(value) == Some(true),
        }
    }
}

/// A step that pushes what `$content` makes of a view. As a function, it would not be inlined.
macro_rules! pushing {
    ($sequel:expr, |$view:ident| $content:expr) => {
        $sequel.after(move |m| {
            let $view = m.view()?;
            let content: Slot = $content;
            m.state.stack.push(content)
        })
    };
}

/// `i + 1`, or without a variable `1`.
#[derive(Clone, Copy)]
struct Simple(Option<Local>, i64);

/// Pushes several integers at once.
fn integers<const COUNT: usize>(all: [Simple; COUNT], sequel: Sequel) -> Action {
    sequel.after(move |m| {
        let (view, mut values) = (m.view()?, [0; COUNT]);
        for (value, &Simple(local, shift)) in values.iter_mut().zip(&all) {
            *value = local.map_or(Some(shift), |local| Shifted(local, shift).get(view))?;
        }
        m.state.stack.push_integers(values)
    })
}

struct Pushing(Sequel);

impl<T: Small> User<T> for Pushing {
    type Output = Action;
    fn with(self, operand: impl Operand<T>) -> Action {
        pushing!(self.0, |view| operand.get(view)?.value()?.into())
    }
}

fn copying(place: impl Place, wanted: Wanted, sequel: Sequel) -> Action {
    pushing!(sequel, |view| match place.read(view)? {
        Value::Array(array) if wanted.takes(array) => Value::Array(array.clone()).into(),
        other => wanted.shares(other).map(|_| other.clone())?.into(),
    })
}

impl Compiler<'_> {
    fn wanted(self, &Passed { ty, is_shared, .. }: &Passed) -> Wanted {
        let types = &self.program.types;
        let items = match ty {
            Type::ANY => Some(Type::ANY),
            _ => types.items(ty).filter(|_| types.may_accept(ty, Type::LIST)),
        };
        Wanted {
            ty,
            items,
            is_shared,
        }
    }

    /// Puts before `rest` the steps that push all the arguments of a call.
    pub fn arguments(self, mut all: &[Passed], rest: &mut Sequence) {
        let simple = |passed: &Passed| {
            let fast = self
                .fusable(passed.argument)
                .filter(|_| !passed.is_shared && i64::fits(passed.ty))?;
            let shifted = || {
                self.as_shifted(&fast)
                    .map(|Shifted(local, shift)| Simple(Some(local), shift))
            };
            fast.as_small_int()
                .map(|value| Simple(None, value))
                .or_else(shifted)
        };
        while !all.is_empty() {
            let simple: Vec<Simple> = all.iter().rev().take(4).map_while(simple).collect();
            let last;
            (all, last) = all.split_at(all.len() - simple.len().max(1));
            let general = |this: Self, steps: &mut Sequence| {
                last.iter()
                    .rev()
                    .for_each(|passed| this.argument(passed, steps))
            };
            match simple[..] {
                [d, c, b, a] => self.link(rest, general, |sequel| integers([a, b, c, d], sequel)),
                [c, b, a] => self.link(rest, general, |sequel| integers([a, b, c], sequel)),
                [b, a] => self.link(rest, general, |sequel| integers([a, b], sequel)),
                [a] => self.link(rest, general, |sequel| integers([a], sequel)),
                _ => general(self, rest),
            }
        }
    }

    /// Puts the argument before `rest`, if it has a fast path.
    pub fn fast_argument(self, passed: &Passed, rest: &mut Sequence) -> Option<()> {
        let (argument, fast) = (passed.argument, self.fusable(passed.argument)?);
        let general = |this: Self, steps: &mut Sequence| this.argument(passed, steps);
        // An array that is read for the last time is better moved than shared.
        let is_kept = !self.analyses.last_reads.all.has(argument);
        let is_array = is_kept
            && self
                .analyses
                .guesses
                .is_array(self.routine, argument, passed.parameter);
        if !(passed.is_shared || passed.shares_arrays && is_array) {
            return by_kind!(
                self.guess(argument),
                |T| T::fits(passed.ty).then(|| self.link(rest, general, |sequel| T::leaf(
                    self,
                    &fast,
                    Pushing(sequel)
                ))),
                None
            );
        } else if !passed.is_only_read {
            return self.short_reference(fast.as_place()?, passed, rest);
        }
        let (place, wanted) = (fast.as_place()?, self.wanted(passed));
        self.link(rest, general, |sequel| match place.expr().as_var() {
            Some(var) => copying(self.variable(var), wanted, sequel),
            None => copying(self.boxed_place(place), wanted, sequel),
        });
        Some(())
    }

    /// The same for a place that is shared, if its reference most likely fits in a word.
    fn short_reference(
        self,
        place: &FastPlace,
        passed: &Passed,
        rest: &mut Sequence,
    ) -> Option<()> {
        let general = |this: Self, steps: &mut Sequence| this.argument(passed, steps);
        let wanted = self.wanted(passed);
        let (whole, index) = match place.path() {
            Path::Index(base, _) if self.is_dictionary(base.expr()) => return None,
            Path::Index(base, index) => (
                base,
                Some((self.boxed::<i64>(index), self.lists_start(base.expr()))),
            ),
            Path::Variable(_) | Path::Field(..) | Path::Deref(_) => (place, None),
        };
        let variable = whole.expr().as_var().map(|var| self.variable(var));
        let in_node = self.in_node(whole);
        (variable.is_some() || in_node.is_some()).then_some(())?;
        self.link(rest, general, |sequel| match (variable, in_node, index) {
            (Some(variable), _, None) => pushing!(sequel, |view| {
                let alias = variable.alias(view)?;
                let value = view.state.stack.value(alias.slot())?;
                Slot::Alias(wanted.refers_to(value, alias.ty()).then_some(alias)?)
            }),
            (Some(variable), _, Some((index, start))) => pushing!(sequel, |view| {
                let (index, slot) = (index.get(view)?, variable.alias(view)?.slot());
                wanted.refers_into(view.state.stack.value(slot)?, index, start, view)?;
                Slot::Element(Element::new(slot, index, start.first)?)
            }),
            (None, in_node, None) => pushing!(sequel, |view| {
                let (link, value, ty) = link(view, in_node.as_ref()?)?;
                Slot::Link(wanted.refers_to(value, ty).then_some(link)?)
            }),
            (None, in_node, Some((index, start))) => pushing!(sequel, |view| {
                let (index, (link, array, _)) = (index.get(view)?, link(view, in_node.as_ref()?)?);
                wanted.refers_into(array, index, start, view)?;
                Slot::Link(link.at(index, start.first)?)
            }),
        });
        Some(())
    }

    /// The two parts of `p^.x`.
    fn in_node(self, place: &FastPlace) -> Option<(Variable, LikelyField)> {
        let Path::Field(record, field) = place.path() else {
            return None;
        };
        let Path::Deref(pointer) = record.path() else {
            return None;
        };
        Some((self.variable(pointer.expr().as_var()?), *field))
    }

    /// Any place that exists, for a parameter that shares it always or if it holds a container.
    pub fn fast_reference(self, passed: &Passed, general: Closure<Slot>) -> Closure<Slot> {
        let Some(place) = self.fast_place(passed.argument) else {
            return general;
        };
        let (held, address, wanted) = (
            self.boxed_place(&place),
            self.address(&place),
            self.wanted(passed),
        );
        let variable = passed.argument.as_var().map(|var| self.variable(var));
        let is_only_read = passed.is_only_read;
        let pass = move |view: View| match (held.read(view)?, variable) {
            (value, _) if !wanted.shares(value)? || is_only_read => Some(value.clone().into()),
            (_, Some(variable)) => variable
                .alias(view)
                .map(Slot::Alias)
                .or_else(|| variable.slot(view).cloned()),
            (_, None) => address.get(view).map(Slot::from),
        };
        Box::new(move |m| m.view().and_then(&pass).map_or_else(|| general(m), Ok))
    }

    /// That of a place which is known to exist.
    fn address(self, place: &FastPlace) -> Boxed<Address> {
        let with = |mut address: Address, step| {
            address.push(step);
            Some(address)
        };
        match place.path() {
            Path::Variable(var) => {
                let variable = self.variable(*var);
                Boxed::computed(move |view| {
                    Some(
                        view.state
                            .address_of_slot(variable.position(view.state), variable.ty),
                    )
                })
            }
            Path::Index(base, index) => {
                let start = self.lists_start(base.expr());
                let (base, index) = (self.address(base), self.key(index));
                Boxed::computed(move |view| {
                    let Lookup::Key(key) = index.get(view)? else {
                        return None;
                    };
                    with(base.get(view)?, Step::Index(key, start))
                })
            }
            &Path::Field(ref base, field) => self
                .address(base)
                .then(move |base| with(base, Step::Field(field.position.rank()))),
            Path::Deref(pointer) => {
                let pointer = self.boxed_place(pointer);
                Boxed::computed(move |view| {
                    Some(Root::Node(pointer.read(view)?.as_pointer()?).into())
                })
            }
        }
    }
}

/// The reference to `p^.x`, with its value and its type.
#[inline(always)]
fn link<'m>(
    view: View<'m>,
    (pointer, field): &(Variable, LikelyField),
) -> Option<(Link, &'m Value, Type)> {
    let pointer = pointer.small::<Option<Pointer>>(view)??;
    match view.state.heap.value(pointer)? {
        Value::Record(record) if record.ty == field.record => Some((
            Link::new(pointer, field.position)?,
            record.fields.at(field.position)?,
            field.ty,
        )),
        _ => None,
    }
}
