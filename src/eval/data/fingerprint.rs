//! A 128-bit hash of a state. Two states with the same one are taken to be equal.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{Address, Array, Heap, Key, Pointer, Root, State, Value};

/// Shorter arrays are hashed again rather than remembered.
const REMEMBERED_CELLS: usize = 32;

pub struct Fingerprint {
    pub hash: u128,
    /// How many values were looked at.
    pub cost: usize,
}

impl State {
    /// `place` is where the run stands. The slot `ignored` is about to be overwritten.
    pub fn fingerprint(&self, place: impl Hash, ignored: Option<usize>) -> Fingerprint {
        let mut printer = Fingerprinter {
            bytes: Vec::with_capacity(1024),
            numbers: FxHashMap::default(),
            found: vec![],
            pointers: 0,
            cost: 0,
        };
        (
            place,
            &self.unread,
            self.input_ended,
            &self.files,
            &self.frames,
        )
            .hash(&mut printer);
        (self.slots.len(), self.trail.len()).hash(&mut printer);
        for (slot, value) in self.slots.iter().chain(&self.trail).enumerate() {
            printer.value(if ignored == Some(slot) {
                &Value::Unset
            } else {
                value
            });
        }
        printer.cells(&self.heap);
        Fingerprint {
            hash: xxh3_128(&printer.bytes),
            cost: printer.cost,
        }
    }
}

struct Fingerprinter {
    bytes: Vec<u8>,
    /// Cells are numbered as they are met, so that the order in which they were made
    /// does not count.
    numbers: FxHashMap<Pointer, usize>,
    found: Vec<Pointer>,
    pointers: usize,
    cost: usize,
}

impl Hasher for Fingerprinter {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.bytes) as u64
    }
}

impl Fingerprinter {
    fn cells(&mut self, heap: &Heap) {
        let mut next = 0;
        while let Some(&pointer) = self.found.get(next) {
            let cell = heap.get(pointer);
            cell.map(|cell| cell.ty).hash(self);
            cell.into_iter().for_each(|cell| self.value(&cell.value));
            next += 1;
        }
    }

    fn value(&mut self, value: &Value) {
        self.cost += 1 + if value.is_text() { value.size() / 8 } else { 0 };
        Key(
            if value.is_container() || matches!(value, Value::Record(_)) {
                Value::Nil
            } else {
                value.clone()
            },
        )
        .hash(self);
        match value {
            Value::Pointer(pointer) => self.pointer(*pointer),
            Value::Alias(alias) => alias.hash(self),
            Value::Ref(address) => self.address(address),
            Value::Nil => 0u8.hash(self),
            Value::Array(array) => stacker::maybe_grow(1 << 16, 1 << 22, || self.array(array)),
            Value::Record(record) => {
                (2u8, record.ty).hash(self);
                record.fields.iter().for_each(|field| self.value(field));
            }
            Value::Dictionary(dictionary) => {
                (3u8, dictionary.items, dictionary.entries.len()).hash(self);
                for (key, value) in &dictionary.entries {
                    key.hash(self);
                    stacker::maybe_grow(1 << 16, 1 << 22, || self.value(value));
                }
            }
            _ => {}
        }
    }

    fn pointer(&mut self, pointer: Pointer) {
        self.pointers += 1;
        let number = *self.numbers.entry(pointer).or_insert_with(|| {
            self.found.push(pointer);
            self.found.len()
        });
        number.hash(self);
    }

    fn address(&mut self, address: &Address) {
        (std::mem::discriminant(&address.root), address.path()).hash(self);
        match address.root {
            Root::Cell(pointer) => self.pointer(pointer),
            slot => slot.hash(self),
        }
    }

    fn array(&mut self, array: &Rc<Array>) {
        (
            1u8,
            array.shape,
            array.low,
            array.items,
            array.indexed_by,
            array.grows,
            array.is_queue,
            array.len(),
        )
            .hash(self);
        let halves = array.fingerprint.get().unwrap_or_else(|| {
            let (start, pointers) = (self.bytes.len(), self.pointers);
            array.cells().iter().for_each(|cell| self.value(cell));
            let hash = xxh3_128(&self.bytes[start..]);
            self.bytes.truncate(start);
            let halves = [hash as u64, (hash >> 64) as u64];
            // A pointer's number depends on the rest of the state.
            let is_worth_it = array.len() >= REMEMBERED_CELLS || Rc::strong_count(array) > 1;
            array
                .fingerprint
                .set((pointers == self.pointers && is_worth_it).then_some(halves));
            halves
        });
        halves.hash(self);
    }
}
