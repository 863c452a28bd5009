//! A 128-bit hash of a state. Two states with the same one are taken to be equal.
//! It takes time in proportion to the state's distinct parts, however they are shared.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{Address, Heap, Letter, Member, Pointer, Real, Root, Slot, State, Step, Value};

/// Shorter arrays are hashed again rather than remembered.
const REMEMBERED_ELEMENTS: usize = 32;
/// More bytes than this are reduced to their digest, so that a large state is never copied whole.
const LONGEST_RUN: usize = 1 << 14;

pub struct Fingerprint {
    pub hash: u128,
    /// How many values were looked at.
    pub cost: usize,
}

impl State {
    /// `place` is where the run stands.
    pub fn fingerprint(&self, place: impl Hash) -> Fingerprint {
        self.fingerprint_of(|printer| {
            (place, &self.frames, self.stack.used().len()).hash(printer);
            self.stack.used().iter().for_each(|slot| printer.slot(slot));
            printer.trail(&self.trail);
        })
    }

    /// Of the variables that `parts` picks, the nodes that they lead to, the input and the files.
    pub fn fingerprint_of<'s>(&'s self, parts: impl FnOnce(&mut Fingerprinter<'s>)) -> Fingerprint {
        let mut printer = Fingerprinter {
            bytes: Vec::with_capacity(1024),
            ..Fingerprinter::default()
        };
        (
            &self.unread,
            self.input_ended,
            self.clock.to_bits(),
            &self.files,
        )
            .hash(&mut printer);
        parts(&mut printer);
        printer.nodes(&self.heap);
        Fingerprint {
            hash: xxh3_128(&printer.bytes),
            cost: printer.cost,
        }
    }
}

/// A value whose parts are being hashed.
#[derive(Clone, Copy)]
struct Open<'s> {
    whole: &'s Value,
    next_part: usize,
    /// Where its bytes start.
    start: usize,
    pointers_before: usize,
}

/// Each value that has parts is reduced to a digest, which is the same whether or not it is shared.
#[derive(Default)]
pub struct Fingerprinter<'s> {
    bytes: Vec<u8>,
    /// The innermost last. Values nest deeper than any stack would allow.
    open: Vec<Open<'s>>,
    /// The digest of each shared value that has been met, and whether it holds a pointer.
    shared: FxHashMap<usize, (u128, bool)>,
    /// Nodes are numbered as they are met, so that the order in which they were made
    /// does not count.
    numbers: FxHashMap<Pointer, usize>,
    found: Vec<Pointer>,
    pointers: usize,
    cost: usize,
}

impl Hasher for Fingerprinter<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if bytes.len() > LONGEST_RUN {
            self.cost += bytes.len() / 64;
            return self.bytes.extend(xxh3_128(bytes).to_le_bytes());
        }
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.bytes) as u64
    }
}

impl<'s> Fingerprinter<'s> {
    fn nodes(&mut self, heap: &'s Heap) {
        let mut next = 0;
        while let Some(&pointer) = self.found.get(next) {
            let node = heap.get(pointer);
            node.map(|node| node.ty).hash(self);
            node.into_iter().for_each(|node| self.slot(&node.content));
            next += 1;
        }
    }

    pub fn trail(&mut self, trail: &'s [Option<Slot>]) {
        trail.len().hash(self);
        for operand in trail {
            operand.is_some().hash(self);
            operand.iter().for_each(|slot| self.slot(slot));
        }
    }

    pub fn slot(&mut self, slot: &'s Slot) {
        if slot.own().is_none() {
            // No value starts so.
            (isize::MAX, std::mem::discriminant(slot)).hash(self);
            self.cost += 1;
        }
        match slot {
            Slot::Own(value) => self.value(value),
            Slot::Alias(alias) => alias.hash(self),
            Slot::Element(element) => element.hash(self),
            Slot::Link(link) => {
                self.pointer(link.pointer());
                (link.field().rank(), link.index()).hash(self)
            }
            Slot::Path(address) => self.address(address),
        }
    }

    pub fn value(&mut self, value: &'s Value) {
        self.shorten(0);
        self.enter(value);
        while let Some(open) = self.open.last_mut() {
            let start = open.start;
            match open.take_part() {
                Some(part) => {
                    self.shorten(start);
                    self.enter(part);
                }
                None => self.leave(),
            }
        }
    }

    /// Hashes all of a small value, or opens a large one.
    #[inline]
    fn enter(&mut self, value: &'s Value) {
        self.cost += 1;
        std::mem::discriminant(value).hash(self);
        match value {
            Value::Unset | Value::False | Value::True | Value::Nil => {}
            Value::Int(integer) => integer.hash(self),
            Value::Real(Real(word))
            | Value::Char(Letter(word))
            | Value::Enumerated(Member(word))
            | Value::File(word) => word.hash(self),
            Value::Pointer(pointer) => self.pointer(*pointer),
            Value::Big(_)
            | Value::Text(_)
            | Value::Array(_)
            | Value::Record(_)
            | Value::Dictionary(_)
            | Value::Set(_)
            | Value::Tuple(_) => self.open_large(value),
        }
    }

    fn open_large(&mut self, whole: &'s Value) {
        if let Value::Array(array) = whole {
            (
                array.shape,
                array.low,
                array.items,
                array.indexed_by,
                array.grows,
                array.is_queue,
                array.fillers,
            )
                .hash(self);
            if let Some([low, high]) = array.fingerprint.get() {
                return (u128::from(high) << 64 | u128::from(low)).hash(self);
            }
        }
        if let Some(&(digest, has_pointer)) = whole.shared_at().and_then(|at| self.shared.get(&at))
        {
            self.pointers += usize::from(has_pointer);
            return digest.hash(self);
        }
        let start = self.bytes.len();
        self.open.push(Open {
            whole,
            next_part: 0,
            start,
            pointers_before: self.pointers,
        });
        match whole {
            Value::Big(big) => big.read().hash(self),
            Value::Text(text) => {
                self.cost += text.chars().len() / 8;
                for piece in text.chars().chunks(LONGEST_RUN) {
                    self.shorten(start);
                    piece.hash(self);
                }
            }
            Value::Record(record) => record.ty.hash(self),
            Value::Dictionary(dictionary) | Value::Set(dictionary) => dictionary.items.hash(self),
            _ => {}
        }
    }

    fn leave(&mut self) {
        let Some(Open {
            whole,
            start,
            pointers_before,
            ..
        }) = self.open.pop()
        else {
            return;
        };
        let (digest, has_pointer) = (self.reduce(start), self.pointers > pointers_before);
        let shared = whole.shared_at();
        match whole {
            // A pointer's number depends on the rest of the state.
            Value::Array(array)
                if !has_pointer && (array.len() >= REMEMBERED_ELEMENTS || shared.is_some()) =>
            {
                array
                    .fingerprint
                    .set(Some([digest as u64, (digest >> 64) as u64]))
            }
            _ => self
                .shared
                .extend(shared.map(|at| (at, (digest, has_pointer)))),
        }
    }

    /// Puts their digest in place of the bytes from `start`.
    fn reduce(&mut self, start: usize) -> u128 {
        let digest = xxh3_128(&self.bytes[start..]);
        self.bytes.truncate(start);
        digest.hash(self);
        digest
    }

    #[inline]
    fn shorten(&mut self, start: usize) {
        if self.bytes.len() - start > LONGEST_RUN {
            self.reduce(start);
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

    fn address(&mut self, address: &'s Address) {
        (std::mem::discriminant(&address.root), address.path().len()).hash(self);
        match address.root {
            Root::Node(pointer) => self.pointer(pointer),
            slot @ Root::Slot(..) => slot.hash(self),
        }
        self.cost += address.path().len();
        for step in address.path() {
            match step {
                Step::Index(key, start) => {
                    (true, start.first).hash(self);
                    self.value(&key.0)
                }
                Step::Field(index) => (false, index).hash(self),
            }
        }
    }
}

impl<'s> Open<'s> {
    #[inline]
    fn take_part(&mut self) -> Option<&'s Value> {
        let rank = self.next_part;
        self.next_part += 1;
        match self.whole {
            Value::Array(array) | Value::Tuple(array) => array.elements().get(rank),
            Value::Record(record) => record.fields.get(rank),
            Value::Dictionary(dictionary) | Value::Set(dictionary) => {
                let (at, key, value) = dictionary.entry_from(rank / 2)?;
                let is_key = rank.is_multiple_of(2);
                self.next_part = 2 * at + if is_key { 1 } else { 2 };
                Some(if is_key { &key.0 } else { value })
            }
            _ => None,
        }
    }
}
