//! Following, making and freeing pointers.

use std::rc::Rc;

use super::data::{Address, HeapNode, Key, Pointer, Root, Shape, Slot, Step, Value, memory};
use super::machine::Machine;
use super::messages::{self, wanted};
use super::stop::Run;
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;
use crate::source::Span;

impl Machine<'_> {
    /// Where a pointer leads. `span` is the pointer's.
    pub fn follow(&self, pointer: &Value, span: Span) -> Run<Address> {
        match *pointer {
            Value::Pointer(pointer) => {
                let referred = self.node(pointer, span)?.content.address();
                Ok(referred.unwrap_or_else(|| Root::Node(pointer).into()))
            }
            Value::Nil => Err(messages::nil_followed(span, self.text_at(span)).into()),
            _ => Err(self.mismatch(wanted::A_POINTER, pointer, span)),
        }
    }

    pub fn node(&self, pointer: Pointer, span: Span) -> Run<&HeapNode> {
        let heap = &self.state.heap;
        match heap.get(pointer) {
            Some(node) => Ok(node),
            None => Err(heap
                .explain_gone(pointer, messages::freed_used(span, self.text_at(span)))
                .into()),
        }
    }

    /// `adresse(x)`: a node that forwards to the place, and ends with the call that owns it.
    pub fn pointer_to(&mut self, mut address: Address, span: Span) -> Run<Value> {
        // An element has one address, however its array was reached.
        if !address.path().is_empty()
            && let Root::Slot(slot, ty) = &mut address.root
            && self
                .state
                .stack
                .value(*slot)
                .is_some_and(Value::is_container)
        {
            *ty = Type::ANY;
        }
        if let (Root::Node(pointer), []) = (address.root, address.path()) {
            return Ok(Value::Pointer(pointer));
        }
        let address = self.counted_from_zero(&address, span)?;
        if let Some(&known) = self.state.addresses.get(&address) {
            return Ok(Value::Pointer(known));
        }
        let address = Rc::new(address);
        let pointer = self
            .state
            .heap
            .allocate(Slot::Path(address.clone()), Type::ANY, span)?;
        if let Root::Slot(slot, _) = address.root {
            self.state
                .addressed_slots
                .entry(slot)
                .or_default()
                .push(address.clone());
        }
        self.state.addresses.insert(address, pointer);
        self.state.weigh();
        memory::reserve(0, span)?;
        Ok(Value::Pointer(pointer))
    }

    /// The same place, whichever file or parameter counted its indices.
    fn counted_from_zero(&mut self, address: &Address, span: Span) -> Run<Address> {
        self.inspect(address, span)?;
        let mut plain = Address::from(address.root);
        for step in address.path() {
            let step = match step {
                Step::Field(_) => step.clone(),
                Step::Index(key, start) => {
                    let is_counted = match self.state.peek(&plain) {
                        Some(Value::Array(array)) => array.shape == Shape::List && array.len() > 0,
                        held => held.is_some_and(Value::is_text),
                    };
                    let key = match is_counted {
                        true => Key(Value::Int(
                            self.small_integer(&key.0, span)?
                                .saturating_sub(start.first),
                        )),
                        false => key.clone(),
                    };
                    Step::Index(key, ListsStart::default())
                }
            };
            plain.push(step);
        }
        Ok(plain)
    }

    pub fn free(&mut self, pointer: &Value, span: Span) -> Run<()> {
        let heap = &self.state.heap;
        let node = match *pointer {
            Value::Pointer(node) => node,
            _ => return self.follow(pointer, span).map(drop),
        };
        match heap.get(node).map(|node| node.content.own()) {
            None => {
                return Err(heap
                    .explain_gone(node, messages::freed_twice(span, self.text_at(span)))
                    .into());
            }
            Some(None) => {
                return Err(messages::variable_freed(span, self.text_at(span)).into());
            }
            Some(Some(_)) => self.state.heap.free(node, span),
        }
        Ok(())
    }
}
