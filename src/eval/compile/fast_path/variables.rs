//! The ways to find a variable, from the cheapest to the one that always works.

use std::rc::Rc;

use super::forms::FastPlace;
use super::operands::Operand;
use super::places::Place;
use super::small::Small;
use crate::eval::compile::Compiler;
use crate::eval::data::{Alias, Array, Slot, State, Value, Window};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, Var};
use crate::resolve::types::Type;
use crate::syntax::ast::Mode;

/// What a fast path may look at. It is made once for a whole expression, and fits in two registers.
#[derive(Clone, Copy)]
pub struct View<'m> {
    pub state: &'m State,
    window: &'m Window,
}

impl Machine<'_> {
    #[inline(always)]
    pub fn view(&self) -> Option<View<'_>> {
        Some(View {
            state: &self.state,
            window: self.state.stack.window()?,
        })
    }

    #[inline(always)]
    pub(super) fn get<T>(&self, operand: &impl Operand<T>) -> Option<T> {
        operand.get(self.view()?)
    }
}

/// A variable of the current frame that is in its window, and holds its own value.
#[derive(Clone, Copy)]
pub struct Local {
    index: u8,
    ty: Type,
}

impl Local {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl Place for Local {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        view.window[self.index()].own()
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        let slot = &mut m.state.stack.window_mut()?[self.index()];
        Some((slot.own_mut()?, self.ty))
    }

    #[inline(always)]
    fn small<T: Small>(&self, view: View) -> Option<T> {
        T::in_slot(&view.window[self.index()])
    }

    #[inline(always)]
    fn put<T: Small>(&self, m: &mut Machine, value: T) -> Option<()> {
        let slot = &mut m.state.stack.window_mut()?[self.index()];
        if T::IS_ONE_KIND && T::in_slot(slot).is_some() {
            std::mem::forget(std::mem::replace(slot, value.value()?.into()));
            return Some(());
        }
        value.put(slot.own_mut()?, self.ty)
    }
}

/// `i`, `i + 1` or `i - 1`, as an index or an argument.
#[derive(Clone, Copy)]
pub struct Shifted(pub Local, pub i64);

impl Operand<i64> for Shifted {
    #[inline(always)]
    fn get(&self, view: View) -> Option<i64> {
        self.0.small::<i64>(view)?.checked_add(self.1)
    }
}

/// Any variable. As a place, it follows any reference.
#[derive(Clone, Copy)]
pub struct Variable {
    /// Masking the base gives a global's position and a local's without a branch.
    mask: u32,
    index: u32,
    pub ty: Type,
}

impl Variable {
    #[inline(always)]
    pub fn position(self, state: &State) -> usize {
        (state.stack.base as u32 & self.mask).wrapping_add(self.index) as usize
    }

    #[inline(always)]
    pub fn slot<'m>(&self, view: View<'m>) -> Option<&'m Slot> {
        view.state.stack.get(self.position(view.state))
    }

    /// The variable that this one is or stands for.
    #[inline(always)]
    pub fn alias(&self, view: View) -> Option<Alias> {
        let slot = self.slot(view)?;
        if let Slot::Alias(alias) = *slot {
            return Some(alias);
        }
        slot.own()
            .map(|_| Alias::new(self.position(view.state), self.ty))
    }

    /// Its value, unless it is a reference.
    #[inline(always)]
    pub fn own<'m>(self, m: &'m mut Machine) -> Option<&'m mut Value> {
        let position = self.position(&m.state);
        m.state.stack.value_mut(position)
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, content: impl Into<Slot>) {
        let position = self.position(&m.state);
        m.state.stack[position].set(content.into());
    }
}

impl Place for Variable {
    #[inline(always)]
    fn read<'m>(&self, view: View<'m>) -> Option<&'m Value> {
        view.state.follow(self.slot(view)?)
    }

    #[inline(always)]
    fn small<T: Small>(&self, view: View) -> Option<T> {
        let slot = self.slot(view)?;
        if T::IS_POINTER {
            return T::of(match slot {
                Slot::Own(value) => value,
                _ => view.state.follow_link(slot)?,
            });
        }
        T::of(view.state.follow(slot)?)
    }

    #[inline(always)]
    fn write<'m>(&self, m: &'m mut Machine) -> Option<(&'m mut Value, Type)> {
        m.state
            .follow_mut(self.position(&m.state), self.ty, &m.program.types)
    }
}

/// A variable that holds an array, or refers to a whole variable that does. It takes less code than
/// following any reference, and makes no call.
#[derive(Clone, Copy)]
pub struct ArrayVariable {
    /// Otherwise it is a global.
    pub local: Option<Local>,
    pub variable: Variable,
}

impl ArrayVariable {
    #[inline(always)]
    pub fn array<'m>(&self, view: View<'m>) -> Option<&'m Array> {
        let mut slot = match &self.local {
            Some(local) => &view.window[local.index()],
            None => view.state.stack.get(self.variable.index as usize)?,
        };
        if let Slot::Alias(alias) = slot {
            slot = view.state.stack.get(alias.slot())?;
        }
        let Slot::Own(Value::Array(array)) = slot else {
            return None;
        };
        Some(array)
    }

    #[inline(always)]
    pub fn array_mut<'m>(&self, m: &'m mut Machine) -> Option<&'m mut Array> {
        let stack = &mut m.state.stack;
        let slot = match &self.local {
            Some(local) if let Slot::Alias(alias) = stack.window()?[local.index()] => {
                stack.get_mut(alias.slot())?
            }
            Some(local) => &mut stack.window_mut()?[local.index()],
            None => stack.get_mut(self.variable.index as usize)?,
        };
        let Slot::Own(Value::Array(array)) = slot else {
            return None;
        };
        Rc::get_mut(array)
    }
}

impl Compiler<'_> {
    pub fn variable(self, var: Var) -> Variable {
        Variable {
            mask: if var.global { 0 } else { u32::MAX },
            index: usize::from(var.slot) as u32,
            ty: self.program.variable(self.routine, var).ty,
        }
    }

    /// It is `None` unless the variable is a parameter.
    pub(super) fn mode_of(self, var: Var) -> Option<Mode> {
        self.program.mode(var.id(self.routine))
    }

    /// A variable that most likely holds its small values itself.
    pub(super) fn as_local(self, expr: &Expr) -> Option<Local> {
        self.in_window(
            expr.as_var()
                .filter(|var| self.mode_of(*var) != Some(Mode::Shared))?,
        )
    }

    fn in_window(self, var: Var) -> Option<Local> {
        // The main program's frame is that of the globals, but a field's first value runs in any.
        let is_in_frame = !var.global || self.routine.is_none() && !self.is_in_default;
        Some(Local {
            index: u8::try_from(usize::from(var.slot))
                .ok()
                .filter(|_| is_in_frame)?,
            ty: self.variable(var).ty,
        })
    }

    pub(super) fn as_array_variable(self, place: &FastPlace) -> Option<ArrayVariable> {
        let var = place.expr().as_var()?;
        let (local, variable) = (self.in_window(var), self.variable(var));
        let is_whole = self.trusts_guesses
            && self
                .analyses
                .guesses
                .is_whole_array(self.routine, place.expr());
        (is_whole && (local.is_some() || var.global)).then_some(ArrayVariable { local, variable })
    }
}
