//! Finds the nth of some positions, as others come and go. It is a Fenwick tree: the count at `i`,
//! from 1, covers as many positions as the lowest bit of `i` is worth, and ends with the ith.

#[derive(Clone, Debug)]
pub struct Ranks(Vec<u32>);

impl Ranks {
    pub fn new(are_held: impl Iterator<Item = bool>) -> Ranks {
        let mut ranks = Ranks(Vec::new());
        are_held.for_each(|is_held| ranks.push(is_held));
        ranks
    }

    /// Adds a position after the last.
    pub fn push(&mut self, is_held: bool) {
        let end = self.0.len() + 1;
        let covered = (0..end.trailing_zeros()).map(|bit| self.0[end - (1 << bit) - 1]);
        self.0.push(u32::from(is_held) + covered.sum::<u32>());
    }

    pub fn remove(&mut self, position: usize) {
        let mut end = position + 1;
        while let Some(count) = self.0.get_mut(end - 1) {
            *count -= 1;
            end += 1 << end.trailing_zeros();
        }
    }

    /// The position before which so many are held. It is past the last if too few are.
    pub fn nth(&self, mut rank: usize) -> usize {
        let mut position = 0;
        for bit in (0..usize::BITS - self.0.len().leading_zeros()).rev() {
            if let Some(&count) = self.0.get(position + (1 << bit) - 1)
                && count as usize <= rank
            {
                (position, rank) = (position + (1 << bit), rank - count as usize);
            }
        }
        position
    }
}
