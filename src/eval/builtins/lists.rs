//! Built-ins that go through all the items of a value.

use std::borrow::Cow;

use super::Site;
use crate::eval::data::{Address, Array, Letter, Value, fuel, memory};
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::Run;
use crate::source::Span;
use crate::syntax::ast::{Arith, Compare};

impl Machine<'_> {
    /// What `pour chaque` would go through.
    pub(super) fn items<'v>(&self, whole: &'v Value, span: Span) -> Run<Cow<'v, [Value]>> {
        fuel::spend(2 * whole.size(), span)?;
        if let Value::Array(array) | Value::Tuple(array) = whole {
            let elements = array.used_elements();
            if elements.iter().any(Value::is_unset) {
                return Err(
                    messages::partly_unset(span, self.text_at(span), self.brief(whole)).into(),
                );
            }
            return Ok(elements.into());
        }
        memory::reserve(whole.size() * size_of::<Value>(), span)?;
        match (whole, whole.chars()) {
            (Value::Dictionary(table) | Value::Set(table), _) => {
                Ok(table.keys().cloned().collect())
            }
            (_, Some(text)) => Ok(text.iter().map(|&c| Value::Char(Letter::new(c))).collect()),
            _ => Err(self.mismatch(wanted::A_SEQUENCE, whole, span)),
        }
    }

    /// `arrange` gives the items of an array in their new order. After an error it is unchanged.
    pub(super) fn rearrange(
        &mut self,
        site: &Site,
        place: &Address,
        arrange: fn(&mut Self, &Site, Vec<Value>) -> Run<Vec<Value>>,
    ) -> Run<Value> {
        let (whole, at) = (self.held(site, place)?, site.arguments[0]);
        let Value::Array(array) = whole.clone() else {
            return Err(self.mismatch(wanted::AN_ARRAY, &whole, at));
        };
        memory::reserve(2 * array.len() * size_of::<Value>(), site.span)?;
        let (items, used) = (self.items(&whole, at)?.into_owned(), array.used());
        drop(whole);
        let items = arrange(self, site, items)?;
        self.list_to_change(site, place, array)?.elements_mut()[used].clone_from_slice(&items);
        Ok(Value::Unset)
    }

    /// A text gives a text, an array keeps its bounds, and anything else gives a list.
    pub(super) fn rearranged(
        &mut self,
        site: &Site,
        whole: &Value,
        arrange: fn(&mut Self, &Site, Vec<Value>) -> Run<Vec<Value>>,
    ) -> Run<Value> {
        memory::reserve(3 * whole.size() * size_of::<Value>(), site.span)?;
        let items = self.items(whole, site.arguments[0])?.into_owned();
        let items = arrange(self, site, items)?;
        Ok(match whole {
            Value::Array(array) => {
                let (mut copy, used) = (array.clone(), array.used());
                memory::unshare(&mut copy, site.span)?.elements_mut()[used]
                    .clone_from_slice(&items);
                Value::Array(copy)
            }
            _ if whole.is_text() => self.join_items(site, &Array::list(items).into(), None)?,
            _ => Array::list(items).into(),
        })
    }

    /// `t[a..b]`, which is empty if `b` comes before `a`.
    pub(super) fn section(
        &mut self,
        site: &Site,
        whole: &Value,
        low: &Value,
        high: &Value,
    ) -> Run<Value> {
        let (start, span) = (site.start, site.span);
        let is_empty = self.order(high, low, span)?.is_lt();
        let mut offset = |bound: &Value| match whole {
            Value::Array(array) | Value::Tuple(array) => {
                match self.offset(array, bound, start, span)? {
                    (_, Some(offset)) => Ok(offset),
                    (position, None) => Err(self.out_of_bounds(array, position, start, span)),
                }
            }
            _ => self.text_offset(
                whole.chars().map_or(0, |text| text.len()),
                bound,
                start,
                span,
            ),
        };
        let is_sequence = whole.is_text() || matches!(whole, Value::Array(_) | Value::Tuple(_));
        let range = match is_empty || !is_sequence {
            true => 0..0,
            false => offset(low)?..offset(high)? + 1,
        };
        memory::reserve(range.len() * size_of::<Value>(), span)?;
        fuel::spend(range.len(), span)?;
        match (whole, whole.chars()) {
            (Value::Array(array) | Value::Tuple(array), _) => {
                Ok(Array::list(array.elements()[range].to_vec()).into())
            }
            (_, Some(text)) => Ok(Value::text(&String::from_iter(&text[range]))),
            _ => Err(self.mismatch(wanted::AN_ARRAY_OR_TEXT, whole, site.arguments[0])),
        }
    }

    /// A merge sort of our own, since a comparison may fail.
    pub(super) fn sorted(&mut self, site: &Site, mut items: Vec<Value>) -> Run<Vec<Value>> {
        if items.len() < 2 {
            return Ok(items);
        }
        self.step(site.span)?;
        let (count, second) = (items.len(), items.split_off(items.len() / 2));
        let (first, second) = (self.sorted(site, items)?, self.sorted(site, second)?);
        let (mut merged, mut second) = (Vec::with_capacity(count), second.into_iter().peekable());
        for item in first {
            while let Some(other) = second.peek()
                && self.order(other, &item, site.span)?.is_lt()
            {
                merged.extend(second.next());
            }
            merged.push(item);
        }
        merged.extend(second);
        Ok(merged)
    }

    pub(super) fn reversed(&mut self, _: &Site, mut items: Vec<Value>) -> Run<Vec<Value>> {
        items.reverse();
        Ok(items)
    }

    /// From the last element down, each changes places with one of those up to it.
    pub(super) fn shuffled(&mut self, site: &Site, mut items: Vec<Value>) -> Run<Vec<Value>> {
        for last in (1..items.len()).rev() {
            let drawn = self.step_of(site.keeps_steps, |m| {
                m.draw(0, last as i64, site.span).map(Some)
            })?;
            items.swap(last, drawn.unwrap_or_default() as usize);
        }
        Ok(items)
    }

    pub(super) fn pick(&mut self, site: &Site, whole: &Value) -> Run<Value> {
        if let Value::Dictionary(table) | Value::Set(table) = whole
            && table.len() > 0
        {
            let rank = self.draw(0, table.len() as i64 - 1, site.span)?;
            return Ok(table.key_at(rank as usize).cloned().unwrap_or_default());
        }
        let items = self.items(whole, site.arguments[0])?;
        if items.is_empty() {
            return Err(messages::empty(site.span, self.text_at(site.arguments[0])).into());
        }
        Ok(items[self.draw(0, items.len() as i64 - 1, site.span)? as usize].clone())
    }

    pub(super) fn sum(&mut self, site: &Site, whole: &Value) -> Run<Value> {
        let mut sum = Value::Int(0);
        for item in self.items(whole, site.arguments[0])?.iter() {
            if !item.is_number() {
                return Err(self.mismatch(wanted::A_NUMBER, item, site.arguments[0]));
            }
            sum = self.calculate(Arith::Add, sum, item.clone(), site.span)?;
        }
        Ok(sum)
    }

    /// The offsets of the items that are equal to the second argument. In a text, that is one
    /// character.
    pub(super) fn offsets_of(
        &mut self,
        site: &Site,
        whole: &Value,
        wanted: &Value,
    ) -> Run<Vec<usize>> {
        if whole.is_text() && matches!(wanted, Value::Text(_)) {
            return Err(self.mismatch(wanted::ONE_CHARACTER, wanted, site.arguments[1]));
        }
        let mut offsets = Vec::new();
        for (offset, item) in self.items(whole, site.arguments[0])?.iter().enumerate() {
            if self.compare(Compare::Eq, item, wanted, site.span)? {
                offsets.push(offset);
            }
        }
        Ok(offsets)
    }

    pub(super) fn count_items(&mut self, site: &Site, whole: &Value, wanted: &Value) -> Run<Value> {
        Ok(self.offsets_of(site, whole, wanted)?.len().into())
    }

    pub(super) fn index_of(&mut self, site: &Site, whole: &Value, wanted: &Value) -> Run<Value> {
        let first = match whole {
            Value::Array(array) if let Some(low) = array.known_first_index(|| None) => {
                low + array.used().start as i64
            }
            Value::Dictionary(_) | Value::Set(_) => {
                return Err(self.mismatch(wanted::AN_ARRAY_OR_TEXT, whole, site.arguments[0]));
            }
            _ => self.first_index(site.start, site.span),
        };
        let offset = self
            .offsets_of(site, whole, wanted)?
            .first()
            .map_or(-1, |&offset| offset as i64);
        Ok(Value::Int(first.saturating_add(offset)))
    }

    pub(super) fn join_items(
        &mut self,
        site: &Site,
        whole: &Value,
        separator: Option<&Value>,
    ) -> Run<Value> {
        let mut text = Value::text("");
        for (rank, item) in self.items(whole, site.arguments[0])?.iter().enumerate() {
            for piece in separator.filter(|_| rank > 0).into_iter().chain([item]) {
                self.join(&mut text, piece, site.span)?;
            }
        }
        Ok(text)
    }
}
