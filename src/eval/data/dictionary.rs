//! Dictionaries and sets. They keep the order of insertion, and lose any key in constant time.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::memory::{self, Weight};
use super::ranks::Ranks;
use super::value::dismantle;
use super::{Array, Key, Lookup, Packed, Value};
use crate::diagnostic::Diagnostic;
use crate::resolve::types::Type;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Dictionary {
    /// One that is removed leaves a gap, until there are more gaps than entries.
    entries: Vec<Option<DictionaryEntry>>,
    positions: HashTable<u32>,
    /// It is made when an entry is first looked for by its rank, among gaps.
    ranks: OnceCell<Box<Ranks>>,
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
            ranks: OnceCell::new(),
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

    /// The key of this rank. Finding it takes no walk over the gaps before it.
    pub fn key_at(&self, rank: usize) -> Option<&Value> {
        let ranks = || Ranks::new(self.entries.iter().map(Option::is_some)).into();
        let at = match self.entries.len() > self.len() {
            true => self.ranks.get_or_init(ranks).nth(rank),
            false => rank,
        };
        Some(&self.entries.get(at)?.as_ref()?.key.0)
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

    /// That of a position is odd, and is the hash of no other key, so it needs no comparison.
    #[inline(always)]
    fn hash_of_position(&self, Packed(packed): Packed) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        // Each of these steps can be undone.
        let mixed = (packed << 1).wrapping_mul(self.hasher.hash_one(()) | 1);
        let mixed = ((mixed ^ mixed >> 32) & !1).wrapping_mul(ODD);
        mixed ^ mixed >> 32 | 1
    }

    #[inline(always)]
    fn hash_of(&self, key: &Key) -> u64 {
        key.packed().map_or_else(
            || self.hasher.hash_one(key) & !1,
            |packed| self.hash_of_position(packed),
        )
    }

    #[inline(always)]
    fn position(&self, hash: u64, key: Option<&Key>) -> Option<usize> {
        let holds = |entry: &DictionaryEntry| {
            entry.hash == hash && (hash & 1 == 1 || key == Some(&entry.key))
        };
        let is_at = |&at: &u32| self.entries[at as usize].as_ref().is_some_and(holds);
        self.positions.find(hash, is_at).map(|&at| at as usize)
    }

    fn position_of(&self, key: &Key) -> Option<usize> {
        self.position(self.hash_of(key), Some(key))
    }

    #[inline(always)]
    fn position_for(&self, lookup: &Lookup) -> Option<usize> {
        match lookup {
            Lookup::Key(key) => self.position_of(key),
            Lookup::Position(packed) => self.position(self.hash_of_position(*packed), None),
        }
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        Some(&self.entries[self.position_of(key)?].as_ref()?.value)
    }

    pub fn look_up(&self, lookup: &Lookup) -> Option<&Value> {
        Some(&self.entries[self.position_for(lookup)?].as_ref()?.value)
    }

    pub fn look_up_mut(&mut self, lookup: &Lookup) -> Option<&mut Value> {
        let at = self.position_for(lookup)?;
        Some(&mut self.entries[at].as_mut()?.value)
    }

    pub fn has(&self, key: &Key) -> bool {
        self.position_of(key).is_some()
    }

    /// A new one has no value.
    pub fn entry(&mut self, key: &Key, span: Span) -> Result<&mut Value, Diagnostic> {
        let hash = self.hash_of(key);
        let at = match self.position(hash, Some(key)) {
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
        self.ranks
            .get_mut()
            .into_iter()
            .for_each(|ranks| ranks.push(true));
        Ok(at as usize)
    }

    pub fn remove(&mut self, key: &Key) {
        let hash = self.hash_of(key);
        if let Some(at) = self.position(hash, Some(key))
            && let Ok(position) = self
                .positions
                .find_entry(hash, |&other| other as usize == at)
        {
            position.remove();
            self.entries[at] = None;
            self.ranks
                .get_mut()
                .into_iter()
                .for_each(|ranks| ranks.remove(at));
        }
        if self.entries.len() > 2 * self.len() + Self::FEW_GAPS {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        self.entries.retain(Option::is_some);
        self.ranks.take();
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
