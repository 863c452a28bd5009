//! Built-ins on arrays, lists, stacks, queues and dictionaries.

use std::rc::Rc;

use super::Site;
use crate::eval::data::memory::unshare;
use crate::eval::data::{Address, Array, Dictionary, Value, fuel};
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::Run;
use crate::resolve::types::Type;
use crate::source::Span;
use crate::stack;

impl Machine<'_> {
    pub(super) fn new_list(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let count = self.count(&values[0], site.arguments[0])?;

        Ok(Array::filled(count, values.get(1).cloned().unwrap_or_default(), site.span)?.into())
    }

    pub(super) fn length(&self, site: &Site, whole: &Value) -> Run<usize> {
        match whole {
            Value::Array(array) => Ok(array.length()),
            Value::Char(_) => Ok(1),
            Value::Text(_) | Value::Dictionary(_) | Value::Set(_) | Value::Tuple(_) => {
                Ok(whole.size())
            }
            _ => Err(self.mismatch(wanted::AN_ARRAY_OR_TEXT, whole, site.arguments[0])),
        }
    }

    pub(super) fn keys(&mut self, site: &Site, whole: &Value) -> Run<Value> {
        self.length(site, whole)?;
        let (Value::Dictionary(dictionary) | Value::Set(dictionary)) = whole else {
            return Err(self.mismatch(wanted::A_DICTIONARY, whole, site.arguments[0]));
        };

        Ok(dictionary.key_list(site.span)?)
    }

    /// The first item or the last.
    pub(super) fn end_item(
        &self,
        site: &Site,
        whole: &Value,
        wants_first: fn(&Array) -> bool,
    ) -> Run<Value> {
        self.length(site, whole)?;
        let Value::Array(array) = whole else {
            return Err(self.mismatch(wanted::A_STACK_OR_QUEUE, whole, site.arguments[0]));
        };
        let offset = if wants_first(array) {
            array.used().next()
        } else {
            array.used().next_back()
        };
        let offset =
            offset.ok_or_else(|| messages::empty(site.span, self.text_at(site.arguments[0])))?;
        self.defined(array.elements()[offset].clone(), site.span)
    }

    pub fn defined(&self, value: Value, span: Span) -> Run<Value> {
        if value.is_unset() {
            Err(messages::unset_element(span, self.text_at(span)).into())
        } else {
            Ok(value)
        }
    }

    pub(super) fn swap(&mut self, site: &Site, first: &Address, second: &Address) -> Run<()> {
        let (at_first, at_second) = (site.arguments[0], site.arguments[1]);
        let (a, b) = (self.load(first, at_first)?, self.load(second, at_second)?);
        let (a, b) = (self.defined(a, at_first)?, self.defined(b, at_second)?);
        let types = &self.program.types;
        let mut takes = |place, value: &Value| {
            let element = self.state.peek_mut(place, types);
            element.is_some_and(|(_, ty)| !value.owns_memory() && value.fits(ty))
        };
        if takes(first, &b) && takes(second, &a) {
            for (place, value) in [(first, b), (second, a)] {
                if let Some((element, _)) = self.state.peek_mut(place, types) {
                    element.set(value);
                }
            }
            return Ok(());
        }
        let ty = self.inspect(second, at_second)?.0;
        let a = self.conform(a, ty, at_first)?;
        self.store(first, b, at_first, at_second)?;
        self.store(second, a, at_second, at_first)
    }

    pub(super) fn append(&mut self, site: &Site, place: &Address, item: &Value) -> Run<()> {
        let list = match self.held(site, place)? {
            Value::Set(set) => return self.add_element(site, place, set, item),
            whole => self.as_list(site, whole)?,
        };
        self.add_item(site, place, list.len(), list, item)
    }

    pub(super) fn insert(
        &mut self,
        site: &Site,
        place: &Address,
        index: &Value,
        item: &Value,
    ) -> Run<()> {
        let list = self
            .held(site, place)
            .and_then(|whole| self.as_list(site, whole))?;
        let just_past_the_end = list
            .first_index(site.start.first)
            .saturating_add(list.len() as i64);
        let offset = match self.offset(&list, index, site.start, site.span)? {
            (_, Some(offset)) => offset,
            (position, None) if position == just_past_the_end => list.len(),
            (position, None) => {
                return Err(self.out_of_bounds(&list, position, site.start, site.span));
            }
        };
        self.add_item(site, place, offset, list, item)
    }

    /// The item is the last argument.
    fn add_item(
        &mut self,
        site: &Site,
        place: &Address,
        offset: usize,
        list: Rc<Array>,
        item: &Value,
    ) -> Run<()> {
        let item = self.conform(
            item.clone(),
            list.items,
            site.arguments[site.arguments.len() - 1],
        )?;
        Ok(self
            .list_to_change(site, place, list)?
            .insert(offset, item, site.span)?)
    }

    pub(super) fn remove(&mut self, site: &Site, place: &Address, index: &Value) -> Run<()> {
        let list = match self.held(site, place)? {
            whole @ (Value::Dictionary(_) | Value::Set(_)) => {
                return self.remove_key(site, place, whole, index);
            }
            whole => self.as_list(site, whole)?,
        };
        match self.offset(&list, index, site.start, site.span)? {
            (_, Some(offset)) => self.remove_item(site, place, list, offset).map(drop),
            (position, None) => Err(self.out_of_bounds(&list, position, site.start, site.span)),
        }
    }

    pub(super) fn withdraw(&mut self, site: &Site, place: &Address, item: &Value) -> Run<()> {
        let whole = self.held(site, place)?;
        if matches!(whole, Value::Dictionary(_) | Value::Set(_)) {
            return self.remove_key(site, place, whole, item);
        }
        let list = self.as_list(site, whole.clone())?;
        let Some(&offset) = self.offsets_of(site, &whole, item)?.first() else {
            let whole = self.text_at(site.arguments[0]);
            return Err(messages::missing_item(site.span, self.describe(item), whole).into());
        };
        drop(whole);
        self.remove_item(site, place, list, offset).map(drop)
    }

    pub(super) fn new_dictionary(&mut self, site: &Site, parts: &[Value]) -> Run<Value> {
        let mut dictionary = Dictionary::new(Type::ANY);
        for (entry, at) in parts.chunks(2).zip(site.arguments.iter().step_by(2)) {
            *dictionary.entry(&self.key(&entry[0], *at)?, *at)? = entry[1].clone();
        }
        Ok(Value::Dictionary(dictionary.into()))
    }

    fn remove_key(&mut self, site: &Site, place: &Address, whole: Value, key: &Value) -> Run<()> {
        if let Value::Dictionary(_) = whole {
            self.indexed(&whole, key, site.start, site.span, false)?;
        } else if !self.contains(key, &whole, site.span)? {
            return Err(messages::missing_element(site.span, self.describe(key)).into());
        }
        drop(whole);
        let key = self.key(key, site.span)?;
        if let Value::Dictionary(dictionary) | Value::Set(dictionary) =
            self.place_mut(place, site.arguments[0])?
        {
            unshare(dictionary, site.span)?.remove(&key);
        }
        Ok(())
    }

    /// `end` gives the item's offset from the list's length. A second place also gets the item.
    pub(super) fn take_item(
        &mut self,
        site: &Site,
        places: &[Address],
        end: fn(usize) -> usize,
    ) -> Run<Value> {
        let list = self
            .held(site, &places[0])
            .and_then(|whole| self.as_list(site, whole))?;
        if list.len() == 0 {
            return Err(messages::empty(site.span, self.text_at(site.arguments[0])).into());
        }
        let offset = end(list.len());
        let item = self.remove_item(site, &places[0], list, offset)?;
        if let Some(output) = places.get(1) {
            self.store(output, item.clone(), site.arguments[1], site.span)?;
        }
        self.defined(item, site.span)
    }

    fn remove_item(
        &mut self,
        site: &Site,
        place: &Address,
        list: Rc<Array>,
        offset: usize,
    ) -> Run<Value> {
        Ok(self.list_to_change(site, place, list)?.remove(offset))
    }

    /// What the first argument holds.
    pub(super) fn held(&mut self, site: &Site, place: &Address) -> Run<Value> {
        let whole = self.load(place, site.arguments[0])?;
        self.defined(whole, site.arguments[0])
    }

    /// An array whose length may change.
    fn as_list(&self, site: &Site, whole: Value) -> Run<Rc<Array>> {
        match whole {
            Value::Array(array) if array.has_bounds() => {
                Err(messages::fixed_size(site.span, self.text_at(site.arguments[0])).into())
            }
            Value::Array(list) => Ok(list),
            other => Err(self.mismatch(wanted::A_LIST, &other, site.arguments[0])),
        }
    }

    /// Lets go of `list`, which was read from the place, and lends the place's own.
    pub(super) fn list_to_change(
        &mut self,
        site: &Site,
        place: &Address,
        list: Rc<Array>,
    ) -> Run<&mut Array> {
        fuel::check(site.span)?;
        drop(list);
        match self.place_mut(place, site.arguments[0])? {
            Value::Array(list) => Ok(unshare(list, site.span)?),
            _ => Err(messages::place_gone(site.span).into()),
        }
    }

    pub(super) fn fill(&mut self, site: &Site, place: &Address, value: &Value) -> Run<()> {
        let array = match self.held(site, place)? {
            Value::Array(array) => array,
            other => return Err(self.mismatch(wanted::A_LIST, &other, site.arguments[0])),
        };
        let filled = self.filled(array, value, site.arguments[1])?;
        *self.place_mut(place, site.arguments[0])? = filled;
        Ok(())
    }

    /// Every element at every depth, unless the value is itself a row.
    fn filled(&mut self, mut array: Rc<Array>, value: &Value, span: Span) -> Run<Value> {
        if stack::remaining().is_some_and(|left| left < crate::limits::MEGABYTE) {
            return Err(messages::value_too_deep(span, crate::limits::VALUE_NESTING).into());
        }
        self.step(span)?;
        fuel::spend(array.len(), span)?;
        let own = unshare(&mut array, span)?;
        own.note_filling();
        let items = own.items;
        for element in own.elements_mut() {
            *element = match std::mem::take(element) {
                Value::Array(row) if !value.is_container() => {
                    stack::deeper(2, || self.filled(row, value, span))?
                }
                _ => self.conform(value.clone(), items, span)?,
            };
        }
        Ok(Value::Array(array))
    }
}
