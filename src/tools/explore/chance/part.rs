//! States that all lead to one another, and the bounds on the chance of each.

use super::Budget;

#[derive(Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

pub enum Link {
    In(u32),
    /// To a state that is already solved, or to an ending.
    Out(Interval),
}

#[derive(Default)]
pub struct ChanceNode {
    pub is_draw: bool,
    /// Positions in the part.
    pub inside: Vec<u32>,
    /// How many links leave the part. For an input only the best counts.
    pub exits: usize,
    /// Their mean for a draw, and the best for an input.
    pub exit: Interval,
}

pub struct Component {
    pub nodes: Vec<ChanceNode>,
}

impl Interval {
    pub const LOST: Interval = Interval {
        low: 0.0,
        high: 0.0,
    };
    pub const WON: Interval = Interval {
        low: 1.0,
        high: 1.0,
    };

    /// But for rounding.
    pub fn have_met(self) -> bool {
        self.high - self.low <= 1e-15 * self.high
    }

    pub fn best(self, other: Interval) -> Interval {
        Interval {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
        }
    }

    fn mean(weighted: impl Iterator<Item = (Interval, usize)>) -> Interval {
        let (mut sum, mut count) = (Interval::LOST, 0.0);
        for (Interval { low, high }, weight) in weighted {
            let weight = weight as f64;
            (sum.low, sum.high, count) = (
                sum.low + low * weight,
                sum.high + high * weight,
                count + weight,
            );
        }
        Interval {
            low: sum.low / count.max(1.0),
            high: sum.high / count.max(1.0),
        }
    }
}

impl Default for Interval {
    fn default() -> Interval {
        Interval::LOST
    }
}

impl ChanceNode {
    pub fn new(is_draw: bool, links: impl Iterator<Item = Link>) -> ChanceNode {
        let mut inside = Vec::new();
        let mut exits = 0;
        let outside = links.filter_map(|link| match link {
            Link::In(position) => {
                inside.push(position);
                None
            }
            Link::Out(bounds) => {
                exits += 1;
                Some(bounds)
            }
        });
        let exit = match is_draw {
            true => Interval::mean(outside.map(|bounds| (bounds, 1))),
            false => outside.fold(Interval::LOST, Interval::best),
        };
        ChanceNode {
            is_draw,
            inside,
            exits,
            exit,
        }
    }

    /// A link back to itself changes nothing: the draw or the input is simply made again.
    fn value(&self, own: usize, bounds: &[Interval]) -> Interval {
        let others = self
            .inside
            .iter()
            .filter(|&&next| next as usize != own)
            .map(|&next| bounds[next as usize]);
        match self.is_draw {
            true => Interval::mean(
                others
                    .map(|bounds| (bounds, 1))
                    .chain([(self.exit, self.exits)]),
            ),
            false => others.fold(self.exit, Interval::best),
        }
    }
}

impl Component {
    /// Any state can make sure of leaving, so its chance lies between those of the exits.
    pub fn range_of_exits(&self) -> Interval {
        let exits = self
            .nodes
            .iter()
            .filter(|node| node.exits > 0)
            .map(|node| node.exit);
        let widen = |a: Interval, b: Interval| Interval {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
        };
        exits.reduce(widen).unwrap_or(Interval::LOST)
    }

    /// With a single exit, every state has that exit's bounds, however far apart those are.
    pub fn has_one_exit(&self) -> bool {
        self.nodes.iter().filter(|node| node.exits > 0).count() == 1
    }

    /// Narrows the bounds from both sides. Returns whether they met.
    pub fn sweep(&self, bounds: &mut [Interval], most_sweeps: usize, budget: &mut Budget) -> bool {
        let links: usize = self.nodes.iter().map(|node| 1 + node.inside.len()).sum();

        for _ in 0..most_sweeps {
            if budget.spend(links).is_none() {
                break;
            }
            let mut may_narrow = false;
            for (own, node) in self.nodes.iter().enumerate() {
                let (old, new) = (bounds[own], node.value(own, bounds));
                let new = Interval {
                    low: old.low.max(new.low),
                    high: old.high.min(new.high),
                };
                may_narrow |= new != old && !new.have_met();
                bounds[own] = new;
            }
            if !may_narrow {
                break;
            }
        }
        // They can come no closer than those of the exits are.
        let wanted = self.uncertainty() + 1e-14;
        bounds
            .iter()
            .all(|each| each.high - each.low <= wanted * each.high)
    }

    /// The widest gap between the bounds of an exit, in proportion.
    /// Exits that are all so much lower give chances that are too, so it carries over to the part.
    pub fn uncertainty(&self) -> f64 {
        let exits = self
            .nodes
            .iter()
            .map(|node| node.exit)
            .filter(|exit| exit.high > 0.0);
        exits
            .map(|exit| (exit.high - exit.low) / exit.high)
            .fold(0.0, f64::max)
    }
}
