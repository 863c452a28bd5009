//! States that all lead to one another, and the bounds on the chance of each.

use super::Budget;

#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

pub enum Link {
    In(u32),
    /// To a state that is already solved, or to an ending.
    Out(Bounds),
}

#[derive(Default)]
pub struct Node {
    pub is_draw: bool,
    /// Positions in the part.
    pub inside: Vec<u32>,
    /// How many links leave the part. For an input only the best counts.
    pub exits: usize,
    /// Their mean for a draw, and the best for an input.
    pub exit: Bounds,
}

pub struct Part {
    pub nodes: Vec<Node>,
}

impl Bounds {
    pub const LOST: Bounds = Bounds {
        low: 0.0,
        high: 0.0,
    };
    pub const WON: Bounds = Bounds {
        low: 1.0,
        high: 1.0,
    };

    /// But for rounding.
    pub fn have_met(self) -> bool {
        self.high - self.low <= 1e-15 * self.high
    }

    pub fn best(self, other: Bounds) -> Bounds {
        Bounds {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
        }
    }

    fn mean(weighted: impl Iterator<Item = (Bounds, usize)>) -> Bounds {
        let (mut sum, mut count) = (Bounds::LOST, 0.0);
        for (Bounds { low, high }, weight) in weighted {
            let weight = weight as f64;
            (sum.low, sum.high, count) = (
                sum.low + low * weight,
                sum.high + high * weight,
                count + weight,
            );
        }
        Bounds {
            low: sum.low / count.max(1.0),
            high: sum.high / count.max(1.0),
        }
    }
}

impl Default for Bounds {
    fn default() -> Bounds {
        Bounds::LOST
    }
}

impl Node {
    pub fn new(is_draw: bool, links: impl Iterator<Item = Link>) -> Node {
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
            true => Bounds::mean(outside.map(|bounds| (bounds, 1))),
            false => outside.fold(Bounds::LOST, Bounds::best),
        };
        Node {
            is_draw,
            inside,
            exits,
            exit,
        }
    }

    /// A link back to itself changes nothing: the draw or the input is simply made again.
    fn value(&self, own: usize, bounds: &[Bounds]) -> Bounds {
        let others = self
            .inside
            .iter()
            .filter(|&&next| next as usize != own)
            .map(|&next| bounds[next as usize]);
        match self.is_draw {
            true => Bounds::mean(
                others
                    .map(|bounds| (bounds, 1))
                    .chain([(self.exit, self.exits)]),
            ),
            false => others.fold(self.exit, Bounds::best),
        }
    }
}

impl Part {
    /// Any state can make sure of leaving, so its chance lies between those of the exits.
    pub fn range_of_exits(&self) -> Bounds {
        let exits = self
            .nodes
            .iter()
            .filter(|node| node.exits > 0)
            .map(|node| node.exit);
        let widen = |a: Bounds, b: Bounds| Bounds {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
        };
        exits.reduce(widen).unwrap_or(Bounds::LOST)
    }

    /// With a single exit, every state has that exit's bounds, however far apart those are.
    pub fn has_one_exit(&self) -> bool {
        self.nodes.iter().filter(|node| node.exits > 0).count() == 1
    }

    /// Narrows the bounds from both sides. Returns whether they met.
    pub fn sweep(&self, bounds: &mut [Bounds], most_sweeps: usize, budget: &mut Budget) -> bool {
        let links: usize = self.nodes.iter().map(|node| 1 + node.inside.len()).sum();

        for _ in 0..most_sweeps {
            if budget.spend(links).is_none() {
                break;
            }
            let mut may_narrow = false;
            for (own, node) in self.nodes.iter().enumerate() {
                let (old, new) = (bounds[own], node.value(own, bounds));
                let new = Bounds {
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
