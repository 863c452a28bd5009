//! Passes a part of a variable by copy-restore. For `insérer(arbre[1], x)`, the value of `arbre[1]`
//! moves to a slot of its own during the call, and comes back afterwards. So a recursion down a
//! tree of lists or records never follows a long path.

use std::ops::Range;
use std::rc::Rc;

use super::data::{Address, Alias, Element, Root, Slot, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::ir::Slots;
use crate::resolve::types::Type;
use crate::source::Span;

pub enum CopiedIn {
    Element(Element),
    /// With what the place still holds, if something around it is shared and cannot let go of it.
    Other(Box<(Rc<Address>, Option<Value>)>),
}

impl Machine<'_> {
    /// Pushes what a parameter refers to, and makes it refer to that new slot. It does nothing if
    /// the call could reach the place otherwise: through another of its `parameters`,
    /// or as one of the `globals` that it names.
    #[inline(always)]
    pub fn copy_in(
        &mut self,
        parameter: usize,
        mut parameters: Range<usize>,
        globals: &Slots,
    ) -> Option<CopiedIn> {
        let place = &self.state.stack[parameter];
        let (root, element) = match place {
            Slot::Element(element) => (element.slot(), Some(*element)),
            Slot::Path(address) if let Root::Slot(root, _) = address.root => (root, None),
            _ => return None,
        };
        if root < self.program.globals.variables.len() && globals.may_hold(root.into())
            || !self.state.addresses.is_empty()
            || parameters.any(|other| {
                other != parameter
                    && self.state.stack.value(other).is_none()
                    && self.may_overlap(parameter, other)
            })
        {
            return None;
        }
        let array = self.state.stack.value_mut(root)?.own_array();
        let (copied, value, ty) =
            match element.zip(array.filter(|array| array.fillers == [false; 2])) {
                Some((element, array)) => {
                    let (index, first) = element.index();
                    let (value, ty) = array.at_mut(index, || Some(first))?;
                    (
                        CopiedIn::Element(element),
                        value.owns_memory().then(|| std::mem::take(value))?,
                        ty,
                    )
                }
                None => self.take_out(parameter)?,
            };
        let alias = Alias::new(self.state.stack.top(), ty);
        self.state.stack.push(value.into());
        self.state.stack[parameter].set(Slot::Alias(alias));
        Some(copied)
    }

    /// With the type that the place must keep.
    #[inline(never)]
    fn take_out(&mut self, parameter: usize) -> Option<(CopiedIn, Value, Type)> {
        let (state, types) = (&mut self.state, &self.program.types);
        let address = match &state.stack[parameter] {
            Slot::Path(address) => address.clone(),
            other => other.address()?.into(),
        };
        // Taking a filler out and putting it back would pass for a write.
        if !state.peek(&address)?.owns_memory() || state.is_in_a_filler(&address) {
            return None;
        }
        let (value, original, ty) = match state.peek_mut(&address, types) {
            Some((value, ty)) => (std::mem::take(value), None, ty),
            None => state
                .peek_shared(&address, types)
                .map(|(value, ty)| (value.clone(), Some(value.clone()), ty))?,
        };
        Some((CopiedIn::Other((address, original).into()), value, ty))
    }

    /// Whether two parameters may refer to one place, or to a place and a part of it.
    #[inline(never)]
    fn may_overlap(&self, own: usize, other: usize) -> bool {
        let [own, other] = [own, other].map(|position| &self.state.stack[position]);
        let is_one_root = matches!((own.root(), other.root()), (Some(Root::Slot(a, _)), Some(Root::Slot(b, _))) if a == b);
        is_one_root
            && own
                .address()
                .zip(other.address())
                .is_some_and(|(own, other)| !own.is_apart_from(&other))
    }

    /// Puts back the value of the slot that was pushed, however the call has ended.
    #[inline(always)]
    pub fn restore(&mut self, copied: CopiedIn, position: usize, span: &Span) -> Run<()> {
        let value = self
            .state
            .stack
            .value_mut(position)
            .map(std::mem::take)
            .unwrap_or_default();
        if let CopiedIn::Element(element) = copied
            && let Some((place, _)) = self.state.element_mut(element)
        {
            place.set(value);
            return Ok(());
        }
        self.restore_in_general(copied, value, span)
    }

    #[inline(never)]
    fn restore_in_general(&mut self, copied: CopiedIn, value: Value, span: &Span) -> Run<()> {
        let (address, original) = match copied {
            CopiedIn::Element(element) => (Slot::Element(element).address().map(Rc::new), None),
            CopiedIn::Other(other) => (Some(other.0), other.1),
        };
        if let Some(address) = address
            .filter(|_| original.is_none_or(|original| original.location() != value.location()))
        {
            self.place_mut(&address, *span)?.set(value);
        }
        Ok(())
    }
}
