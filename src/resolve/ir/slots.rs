//! An exact set of variables. An analysis keeps one for each routine or each branch, and most
//! differ by a few slots, so a set is a tree whose copies share the parts that they have in common.

use std::rc::Rc;

use super::SlotId;

const BITS: usize = u64::BITS as usize;
const WAYS: usize = 8;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Slots {
    first: u64,
    /// The later slots are dealt in turn among these sets, which are never all empty.
    rest: Option<Rc<[Slots; WAYS]>>,
}

impl Slots {
    #[inline]
    pub fn may_hold(&self, slot: SlotId) -> bool {
        match (usize::from(slot).checked_sub(BITS), &self.rest) {
            (None, _) => self.first >> usize::from(slot) & 1 == 1,
            (Some(later), Some(rest)) => rest[later % WAYS].may_hold((later / WAYS).into()),
            (Some(_), None) => false,
        }
    }

    /// Puts a slot in, or takes it out.
    pub fn set(&mut self, slot: SlotId, is_held: bool) {
        match usize::from(slot).checked_sub(BITS) {
            _ if self.may_hold(slot) == is_held => {}
            None => self.first ^= 1 << usize::from(slot),
            Some(later) => {
                let rest = Rc::make_mut(self.rest.get_or_insert_default());
                rest[later % WAYS].set((later / WAYS).into(), is_held);
                self.rest
                    .take_if(|rest| **rest == <[Slots; WAYS]>::default());
            }
        }
    }

    pub fn union(&self, other: &Slots) -> Slots {
        self.merged(other, |own, others| own | others)
    }

    pub fn intersection(&self, other: &Slots) -> Slots {
        self.merged(other, |own, others| own & others)
    }

    fn merged(&self, other: &Slots, merge: fn(u64, u64) -> u64) -> Slots {
        let rest = match (&self.rest, &other.rest) {
            (Some(own), Some(others)) if Rc::ptr_eq(own, others) => Some(own.clone()),
            (Some(own), Some(others)) => {
                let rest = std::array::from_fn(|way| own[way].merged(&others[way], merge));
                let known = [others, own].into_iter().find(|known| ***known == rest);
                let is_empty = rest == <[Slots; WAYS]>::default();
                (!is_empty).then(|| known.map_or_else(|| rest.into(), Rc::clone))
            }
            (only, None) | (None, only) => only.clone().filter(|_| merge(1, 0) == 1),
        };
        let first = merge(self.first, other.first);
        Slots { first, rest }
    }
}

impl FromIterator<SlotId> for Slots {
    fn from_iter<All: IntoIterator<Item = SlotId>>(all: All) -> Slots {
        let mut slots = Slots::default();
        all.into_iter().for_each(|slot| slots.set(slot, true));
        slots
    }
}
