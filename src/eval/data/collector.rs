//! Frees the nodes that nothing reaches, by marking those that something does.

use std::slice;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::{Heap, Pointer, Root, Slot, State, Value};

impl State {
    /// All that the run holds must be in the state.
    #[cold]
    pub fn collect_nodes(&mut self) {
        let mut marker = Marker {
            heap: &self.heap,
            reached: FixedBitSet::with_capacity(self.heap.len()),
            pending: vec![],
            shared: FxHashSet::default(),
        };
        let slots = self.stack.used();
        slots
            .iter()
            .chain(self.trail.iter().flatten())
            .for_each(|slot| marker.hold(slot));
        // The address of a variable lasts as long as its call: a search tells states apart by it.
        for (address, &pointer) in &self.addresses {
            if let Root::Slot(..) = address.root {
                marker.reach(pointer);
            }
        }
        let (reached, values) = marker.finish();
        self.heap.keep_only(&reached, slots.len() + values);
        let heap = &self.heap;
        self.addresses
            .retain(|_, pointer| heap.get(*pointer).is_some());
    }
}

struct Marker<'s> {
    heap: &'s Heap,
    reached: FixedBitSet,
    /// Lists go on for longer than any stack would allow.
    pending: Vec<&'s [Value]>,
    /// A value that many others share is opened once.
    shared: FxHashSet<usize>,
}

impl<'s> Marker<'s> {
    /// With the number of values that it went through.
    fn finish(mut self) -> (FixedBitSet, usize) {
        let mut count = 0;
        while let Some(values) = self.pending.pop() {
            count += values.len();
            values.iter().for_each(|value| self.visit(value));
        }
        (self.reached, count)
    }

    #[inline]
    fn reach(&mut self, pointer: Pointer) {
        if let Some(node) = self.heap.get(pointer)
            && !self.reached.put(pointer.index())
        {
            self.hold(&node.content);
        }
    }

    #[inline]
    fn visit(&mut self, value: &'s Value) {
        use Value::*;
        if value.shared_at().is_some_and(|at| !self.shared.insert(at)) {
            return;
        }
        match value {
            Pointer(pointer) => self.reach(*pointer),
            Record(record) => self.pending.push(&record.fields),
            Array(array) | Tuple(array) if array.items.is_scalar() => {}
            Array(array) | Tuple(array) => {
                self.pending
                    .extend([array.elements(), slice::from_ref(&array.default_value)]);
            }
            // No key holds a pointer.
            Dictionary(dictionary) => {
                let values = dictionary.iter().map(|(_, value)| slice::from_ref(value));
                self.pending.extend(values);
            }
            Set(_) | Text(_) | Big(_) => {}
            Unset | False | True | Nil | Int(_) | Real(_) | Char(_) | Enumerated(_) | File(_) => {}
        }
    }

    /// No reference leads to a node that is itself a reference, so this goes two calls deep at most.
    fn hold(&mut self, slot: &'s Slot) {
        match (slot.own(), slot.root()) {
            (Some(value), _) => self.pending.push(slice::from_ref(value)),
            (None, Some(Root::Node(pointer))) => self.reach(pointer),
            (None, Some(Root::Slot(..)) | None) => {}
        }
    }
}
