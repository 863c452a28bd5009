//! Dictionaries and sets. They keep the order of insertion, and lose any key in constant time.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::key::Sought;
use super::memory::{self, Weight};
use super::value::dismantle;
use super::{Array, Key, Value};
use crate::diagnostic::Diagnostic;
use crate::resolve::types::Type;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Dictionary {
    /// One that is removed leaves a gap, until there are more gaps than entries.
    entries: Vec<Option<DictionaryEntry>>,
    positions: HashTable<u32>,
    /// With a fixed hash, a program could choose keys that all collide.
    hasher: RandomState,
    pub items: Type,
    weight: Weight,
}

#[derive(Clone, Debug)]
struct DictionaryEntry {
    hash: u64,
    key: Key,
    value: Value,
}

impl Dictionary {
    /// An entry, its position, and the room that the tables keep spare.
    const ENTRY_BYTES: usize = 96;
    const FEW_GAPS: usize = 4;

    pub fn new(items: Type) -> Dictionary {
        Dictionary {
            entries: Vec::new(),
            positions: HashTable::new(),
            hasher: RandomState::default(),
            items,
            weight: Weight::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Value)> {
        let entries = self.entries.iter().flatten();
        entries.map(|entry| (&entry.key, &entry.value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Value> {
        self.iter().map(|(key, _)| &key.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let entries = self.entries.iter_mut().flatten();
        entries.map(|entry| &mut entry.value)
    }

    /// The first entry from a position on, with its own position.
    pub(super) fn entry_from(&self, first: usize) -> Option<(usize, &Key, &Value)> {
        let mut entries = (first..).zip(self.entries.get(first..)?);
        entries.find_map(|(at, entry)| entry.as_ref().map(|entry| (at, &entry.key, &entry.value)))
    }

    #[inline(always)]
    fn position(&self, hash: u64, key: &impl Sought) -> Option<usize> {
        let holds = |entry: &DictionaryEntry| entry.hash == hash && key.is(&entry.key);
        let is_at = |&at: &u32| self.entries[at as usize].as_ref().is_some_and(holds);
        self.positions.find(hash, is_at).map(|&at| at as usize)
    }

    pub fn get(&self, key: &impl Sought) -> Option<&Value> {
        let at = self.position(self.hasher.hash_one(key), key)?;
        self.entries[at].as_ref().map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, key: &impl Sought) -> Option<&mut Value> {
        let at = self.position(self.hasher.hash_one(key), key)?;
        self.entries[at].as_mut().map(|entry| &mut entry.value)
    }

    pub fn has(&self, key: &impl Sought) -> bool {
        self.get(key).is_some()
    }

    /// A new one has no value.
    pub fn entry(&mut self, key: &Key, span: Span) -> Result<&mut Value, Diagnostic> {
        let hash = self.hasher.hash_one(key);
        let at = match self.position(hash, key) {
            Some(at) => at,
            None => self.add_gap(hash, span)?,
        };
        let entry = self.entries[at].get_or_insert_with(|| DictionaryEntry {
            hash,
            key: key.clone(),
            value: Value::Unset,
        });
        Ok(&mut entry.value)
    }

    /// For an entry that is about to be made.
    fn add_gap(&mut self, hash: u64, span: Span) -> Result<usize, Diagnostic> {
        memory::reserve(Self::ENTRY_BYTES, span)?;
        // Growing on account of its gaps would take more than it counts.
        let at = self.entries.len();
        if at == self.entries.capacity() && self.len() < at - at / 8 {
            self.close_gaps();
        }
        // The tables keep their size when keys are removed.
        let needed = (self.len() + 1) * Self::ENTRY_BYTES;
        self.weight.add(needed.saturating_sub(self.weight.size()));
        let entries = &self.entries;
        let at = u32::try_from(entries.len()).map_err(|_| memory::exhausted(span))?;
        self.positions
            .insert_unique(hash, at, |&at| hash_at(entries, at));
        self.entries.push(None);
        Ok(at as usize)
    }

    pub fn remove(&mut self, key: &Key) {
        let hash = self.hasher.hash_one(key);
        if let Some(at) = self.position(hash, key)
            && let Ok(position) = self
                .positions
                .find_entry(hash, |&other| other as usize == at)
        {
            position.remove();
            self.entries[at] = None;
        }
        if self.entries.len() > 2 * self.len() + Self::FEW_GAPS {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        self.entries.retain(Option::is_some);
        let entries = &self.entries;
        self.positions = HashTable::with_capacity(entries.len());
        for at in 0..entries.len() as u32 {
            self.positions
                .insert_unique(hash_at(entries, at), at, |&at| hash_at(entries, at));
        }
    }

    pub fn key_list(&self, span: Span) -> Result<Value, Diagnostic> {
        memory::reserve(self.len() * size_of::<Value>(), span)?;
        let mut keys = Vec::with_capacity(self.len());
        keys.extend(self.keys().cloned());
        Ok(Array::list(keys).into())
    }

    /// For one that is about to be dropped.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Value> {
        self.entries.drain(..).flatten().map(|entry| entry.value)
    }
}

fn hash_at(entries: &[Option<DictionaryEntry>], at: u32) -> u64 {
    entries[at as usize].as_ref().map_or(0, |entry| entry.hash)
}

impl memory::Weighed for Dictionary {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl Drop for Dictionary {
    fn drop(&mut self) {
        dismantle(self.drain());
    }
}
