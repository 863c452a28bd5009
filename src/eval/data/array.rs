//! Arrays, lists, stacks and queues.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::memory::{self, Weight};
use super::value::dismantle;
use super::{Value, fuel};
use crate::diagnostic::Diagnostic;
use crate::resolve::types::Type;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Shape {
    /// `[1..n]`.
    Fixed,
    /// `[n]`: from 0 to n, of which an author leaves one end unused.
    Sized,
    /// Grown by writing to its elements, from 0 or from 1 as they were written.
    Written,
    /// Counts from the program's first index.
    List,
}

/// What an end of a `Sized` array holds, from the least used to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum End {
    Empty,
    Filler,
    Written,
}

/// What finding an element needs comes first, so that it shares a cache line with the counts.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Array {
    elements: Vec<Value>,
    /// The elements before this one have no value: they were taken from the front, or are room
    /// there.
    start: usize,
    /// Unused by a `List`.
    pub low: i64,
    pub shape: Shape,
    /// Writing past its end makes it longer.
    pub grows: bool,
    /// In a `Sized` array, whether the first element and the last hold only a filler: a value that
    /// `remplir` or the declaration put there, and that the program has not replaced.
    pub fillers: [bool; 2],
    pub items: Type,
    /// Forgotten whenever the elements are lent to be changed.
    pub(super) fingerprint: Cell<Option<[u64; 2]>>,
    /// `ANY` for whole numbers; else an enumeration, or characters.
    pub indexed_by: Type,
    pub is_queue: bool,
    /// What a new element holds.
    pub default_value: Value,
    weight: Weight,
}

impl Array {
    pub fn list(elements: Vec<Value>) -> Array {
        Array {
            shape: Shape::List,
            low: 0,
            items: Type::ANY,
            indexed_by: Type::ANY,
            grows: elements.is_empty(),
            is_queue: false,
            default_value: Value::Unset,
            fillers: [false; 2],
            fingerprint: Cell::new(None),
            weight: Weight::new(elements.capacity() * size_of::<Value>()),
            elements,
            start: 0,
        }
    }

    pub fn empty(items: Type, default_value: Value) -> Array {
        let mut array = Array::list(vec![]);
        (array.items, array.default_value) = (items, default_value);
        array
    }

    /// Rows share their elements until written, but room is checked as if each had its own.
    pub fn filled(count: usize, value: Value, span: Span) -> Result<Array, Diagnostic> {
        memory::reserve(count.saturating_mul(unshared_bytes(&value, 0)), span)?;
        Ok(Array::list(vec![value; count]))
    }

    #[inline(always)]
    pub fn elements(&self) -> &[Value] {
        self.elements.get(self.start..).unwrap_or_default()
    }

    /// For a change of the array as a whole. To write one element, use `at_mut`.
    #[inline(always)]
    pub fn elements_mut(&mut self) -> &mut [Value] {
        self.fingerprint.set(None);
        self.elements.get_mut(self.start..).unwrap_or_default()
    }

    /// Just before the first element of a queue, it finds one without a value rather than none.
    /// Without `lists_start`, a list has no element.
    #[inline(always)]
    pub fn at(&self, index: i64, lists_start: impl FnOnce() -> Option<i64>) -> Option<&Value> {
        self.elements
            .get(self.offset_of(index, lists_start)?.wrapping_add(self.start))
    }

    /// It may be out of bounds.
    #[inline(always)]
    pub fn offset_of(
        &self,
        index: i64,
        lists_start: impl FnOnce() -> Option<i64>,
    ) -> Option<usize> {
        if self.shape == Shape::List {
            return offset(index, lists_start()?);
        }
        offset(index, self.low)
    }

    /// With the type of the elements.
    #[inline(always)]
    pub fn at_mut(
        &mut self,
        index: i64,
        lists_start: impl FnOnce() -> Option<i64>,
    ) -> Option<(&mut Value, Type)> {
        let (offset, items) = (self.offset_of(index, lists_start)?, self.items);
        self.fingerprint.set(None);
        self.note_write(offset);
        Some((
            self.elements.get_mut(offset.checked_add(self.start)?)?,
            items,
        ))
    }

    #[inline(always)]
    pub fn note_write(&mut self, offset: usize) {
        if self.fillers != [false; 2] {
            std::hint::cold_path();
            self.fillers[0] &= offset != 0;
            self.fillers[1] &= offset != self.elements.len() - 1;
        }
    }

    pub fn holds_filler(&self, index: i64) -> bool {
        self.fillers[0] && index == 0 || self.fillers[1] && index == self.length() as i64
    }

    /// Call it before every element is given a filler.
    pub fn note_filling(&mut self) {
        if self.shape == Shape::Sized {
            self.fillers = self.ends().map(|end| end != End::Written);
        }
    }

    /// Call it once every element holds the default value, which has a value if its fields have
    /// first values.
    pub fn note_defaults(&mut self) {
        self.fillers =
            [self.shape == Shape::Sized && !has_no_value(&self.default_value, 0, &mut 0); 2];
    }

    /// Call it once the array has been made from `old` with another size.
    pub fn note_resizing(&mut self, old: [End; 2], old_len: usize) {
        let is_new = self.len() > old_len;
        let last_is_spare = is_new || old[1] != End::Written;
        let has_value = |element| !has_no_value(element, 0, &mut 0);
        if self.shape == Shape::Sized {
            self.fillers = [
                old[0] == End::Filler,
                last_is_spare && self.elements.last().is_some_and(has_value),
            ];
        }
    }

    /// What the first element and the last hold. Only a `Sized` array has an end to spare.
    pub fn ends(&self) -> [End; 2] {
        if self.shape != Shape::Sized {
            return [End::Written; 2];
        }
        [(0, 0), (1, self.len() - 1)].map(|(end, offset)| match self.fillers[end] {
            true => End::Filler,
            false if has_no_value(&self.elements[offset], 0, &mut 0) => End::Empty,
            false => End::Written,
        })
    }

    #[inline(always)]
    pub fn known_first_index(&self, lists_start: impl FnOnce() -> Option<i64>) -> Option<i64> {
        if self.shape == Shape::List {
            lists_start()
        } else {
            Some(self.low)
        }
    }

    /// Whether writing there adds one element to those that it has.
    #[inline(always)]
    pub fn is_next(&self, index: i64, lists_start: Option<i64>) -> bool {
        let first = self.known_first_index(|| lists_start);
        self.grows
            && self.len() > 0
            && first.and_then(|first| first.checked_add(self.len() as i64)) == Some(index)
    }

    /// Adds a last element, unless that would take an allocation.
    #[inline(always)]
    pub fn push_within_capacity(&mut self, value: impl FnOnce() -> Option<Value>) -> Option<()> {
        if self.elements.len() == self.elements.capacity() {
            return None;
        }
        self.elements.push(value()?);
        self.fingerprint.set(None);
        Some(())
    }

    #[inline]
    pub fn push(&mut self, value: Value, span: Span) -> Result<(), Diagnostic> {
        self.make_room(self.len() + 1, span)?;
        self.elements.push(value);
        Ok(())
    }

    /// At either end, in constant time on average.
    pub fn insert(&mut self, offset: usize, value: Value, span: Span) -> Result<(), Diagnostic> {
        if offset == 0 && self.len() > 0 {
            return self.surround(&[value], &[], span);
        }
        self.make_room(self.len() + 1, span)?;
        fuel::charge(self.len() - offset);
        self.elements.insert(self.start + offset, value);
        Ok(())
    }

    /// From either end, in constant time on average.
    pub fn remove(&mut self, offset: usize) -> Value {
        self.fingerprint.set(None);
        if offset > 0 {
            fuel::charge(self.len() - offset);
            return self.elements.remove(self.start + offset);
        }
        let first = std::mem::take(&mut self.elements[self.start]);
        self.start += 1;
        if self.start >= self.len() {
            self.elements.drain(..std::mem::take(&mut self.start));
        }
        first
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = Value> {
        self.start = 0;
        self.elements.drain(..)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.elements.len() - self.start
    }

    /// What `longueur` gives.
    pub fn length(&self) -> usize {
        self.len() - usize::from(self.shape == Shape::Sized)
    }

    pub fn has_bounds(&self) -> bool {
        matches!(self.shape, Shape::Fixed | Shape::Sized)
    }

    #[inline(always)]
    pub fn first_index(&self, lists_start: i64) -> i64 {
        if self.shape == Shape::List {
            lists_start
        } else {
            self.low
        }
    }

    /// The elements that `écrire`, `somme` and the like go through. `t[n]` has n of them, without
    /// the end that the program has used less, unless it has written both.
    pub fn used(&self) -> Range<usize> {
        match self.ends() {
            [End::Written, End::Written] => 0..self.len(),
            [first, last] if first < last => 1..self.len(),
            _ => 0..self.len() - 1,
        }
    }

    #[inline]
    pub fn used_elements(&self) -> &[Value] {
        match self.shape {
            Shape::Sized => &self.elements()[self.used()],
            Shape::Fixed | Shape::Written | Shape::List => self.elements(),
        }
    }

    #[inline]
    fn make_room(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.fingerprint.set(None);
        let needed = count.saturating_add(self.start);
        memory::make_room(&mut self.elements, &mut self.weight, needed, span)
    }

    /// Adds elements at both ends. After an error it is unchanged.
    pub fn surround(
        &mut self,
        before: &[Value],
        after: &[Value],
        span: Span,
    ) -> Result<(), Diagnostic> {
        if before.len() > self.start {
            let (elements, weight) = (&mut self.elements, &mut self.weight);
            self.start +=
                memory::make_room_before(elements, weight, before.len(), Value::Unset, span)?;
        }
        self.make_room(self.len() + after.len(), span)?;
        fuel::charge(before.len() + after.len());
        self.start -= before.len();
        self.elements[self.start..][..before.len()].clone_from_slice(before);
        self.elements.extend_from_slice(after);
        Ok(())
    }

    /// `first + second`, a list. It is made of the longer, if nothing else holds that.
    pub fn sum(first: Rc<Array>, second: Rc<Array>, span: Span) -> Result<Rc<Array>, Diagnostic> {
        let is_first_longer = first.len() >= second.len();
        let (mut longer, shorter) = if is_first_longer {
            (first, second)
        } else {
            (second, first)
        };
        let more = shorter.used_elements();
        let (before, after) = if is_first_longer {
            (&[][..], more)
        } else {
            (more, &[][..])
        };
        if let Some(own) = Rc::get_mut(&mut longer).filter(|own| !own.has_bounds()) {
            own.surround(before, after, span)?;
            own.make_plain();
            return Ok(longer);
        }
        memory::reserve((longer.len() + more.len()) * size_of::<Value>(), span)?;
        Ok(Array::list([before, longer.used_elements(), after].concat()).into())
    }

    fn make_plain(&mut self) {
        (self.shape, self.low) = (Shape::List, 0);
        (self.items, self.indexed_by) = (Type::ANY, Type::ANY);
        (self.grows, self.is_queue, self.default_value) = (self.len() == 0, false, Value::Unset);
    }

    /// New elements hold the default value.
    pub fn resize(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        let added = count.saturating_sub(self.len());
        memory::reserve(
            added.saturating_mul(unshared_bytes(&self.default_value, 0)),
            span,
        )?;
        self.make_room(count, span)?;
        fuel::charge(added);
        self.elements
            .resize(self.start + count, self.default_value.clone());
        Ok(())
    }

    /// Grows so that `index` exists, if this array may.
    pub fn grow_to(&mut self, index: i64, lists_start: i64, span: Span) -> Result<(), Diagnostic> {
        if !self.grows || index < 0 {
            return Ok(());
        }
        if self.elements.is_empty() {
            (self.shape, self.low) = (Shape::Written, index.min(1));
        }
        let default_value = self.default_value.clone();
        if self.shape == Shape::Written && index < self.low {
            self.insert(0, default_value.clone(), span)?;
            self.low = 0;
        }
        let needed = usize::try_from(
            (i128::from(index) - i128::from(self.first_index(lists_start)) + 1).max(0),
        )
        .unwrap_or(usize::MAX);
        if needed > self.len() {
            self.make_room(needed, span)?;
            self.elements.resize(self.start + needed, default_value);
        }
        Ok(())
    }
}

/// How far an index is from the first. One that comes before it wraps round past any length, since
/// the last index fits in 64 bits too.
#[inline(always)]
pub fn offset(index: i64, first: i64) -> Option<usize> {
    usize::try_from(index.wrapping_sub(first).cast_unsigned()).ok()
}

impl memory::Weighed for Array {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        if self.elements.iter().any(Value::owns_memory) {
            dismantle(self.elements.drain(..));
        } else {
            self.elements.drain(..).for_each(std::mem::forget);
        }
    }
}

/// How far these two look inside a value. Declared arrays are never nested deeper.
const DIMENSIONS: usize = 8;

/// Rows may be shared, so there can be far more elements to look at than memory holds.
fn has_no_value(value: &Value, depth: usize, unpaid: &mut usize) -> bool {
    *unpaid += 1;
    if *unpaid == fuel::ELEMENTS_A_STEP {
        fuel::charge(std::mem::take(unpaid));
    }
    let mut deeper = |inner: &Value| {
        depth < DIMENSIONS && !fuel::is_over() && has_no_value(inner, depth + 1, unpaid)
    };
    match value {
        Value::Array(array) => array.has_bounds() && array.elements.iter().all(deeper),
        Value::Record(record) => record
            .fields
            .iter()
            .all(|field| deeper(field) || field.is_container() && field.size() == 0),
        other => other.is_unset(),
    }
}

fn unshared_bytes(value: &Value, depth: usize) -> usize {
    let inner = match value {
        _ if depth > 8 * DIMENSIONS => 0,
        Value::Array(array) => array.elements().first().map_or(0, |first| {
            array.len().saturating_mul(unshared_bytes(first, depth + 1))
        }),
        Value::Record(record) => size_of_val(&record.fields[..]),
        _ => 0,
    };
    inner.saturating_add(size_of::<Value>())
}
