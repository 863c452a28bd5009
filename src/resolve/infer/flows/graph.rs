//! The graph of values. Kinds travel forward along its edges, and uses travel backward.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::infer::Wanted;
use crate::resolve::types::{Type, Types};
use crate::source::Span;

/// A list, its elements and their elements are three nodes in a row.
const LEVELS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct FlowNode(usize);

impl FlowNode {
    /// The node of its elements, unless they are too deep to be followed.
    pub fn elements(self) -> Option<FlowNode> {
        (self.0 % LEVELS < LEVELS - 1).then_some(FlowNode(self.0 + 1))
    }

    fn with_elements(self) -> impl Iterator<Item = FlowNode> {
        std::iter::successors(Some(self), |node| node.elements())
    }
}

/// A set of kinds of value, or of uses.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marks {
    bits: u8,
    /// The enumeration, where `MEMBER` is set.
    members: Option<Type>,
}

impl Marks {
    pub const NUMBER: Marks = Marks::bit(0);
    pub const TRUTH: Marks = Marks::bit(1);
    const MEMBER: Marks = Marks::bit(2);
    pub const TEXT: Marks = Marks::bit(3);
    /// The value is written, or joined to a text.
    pub const SHOWN: Marks = Marks::bit(4);
    /// It is tested for equality, in which a number and its text are alike.
    const COMPARED: Marks = Marks::bit(5);
    /// Any other use, in which a number and its text may differ.
    pub const OTHER: Marks = Marks::bit(6);
    /// It is tested for equality with a value of no known kind.
    const MATCHED: Marks = Marks::bit(7);
    /// The program is ready for a number as well as for a text.
    pub const EITHER: Marks = Marks::TEXT.and(Marks::OTHER);
    const KINDS: u8 = 0b1111;

    const fn bit(rank: u8) -> Marks {
        Marks {
            bits: 1 << rank,
            members: None,
        }
    }

    const fn and(self, other: Marks) -> Marks {
        Marks {
            bits: self.bits | other.bits,
            ..self
        }
    }

    /// `None` unless `lire` can give a value of this type.
    pub fn of_type(ty: Type, types: &Types) -> Option<Marks> {
        match ty {
            Type::BOOLEAN => Some(Marks::TRUTH),
            _ if ty.is_number() => Some(Marks::NUMBER),
            _ if ty.is_text() => Some(Marks::TEXT),
            _ => types.enumeration(ty).map(|_| Marks {
                members: Some(ty),
                ..Marks::MEMBER
            }),
        }
    }

    fn has(self, other: Marks) -> bool {
        self.bits & other.bits != 0
    }

    fn join(self, other: Marks) -> Marks {
        let joined = Marks {
            members: self.members.or(other.members),
            ..self.and(other)
        };
        match self.members.zip(other.members) {
            Some((own, others)) if own != others => joined.and(Marks::EITHER),
            _ => joined,
        }
    }

    fn is_only(self, kind: Marks) -> bool {
        self.bits & Marks::KINDS == kind.bits
    }

    fn wanted(self) -> Wanted {
        match self.members {
            Some(ty) if self.is_only(Marks::MEMBER) => Wanted::Kind(ty),
            _ if self.is_only(Marks::NUMBER) => Wanted::Kind(Type::NUMBER),
            _ if self.is_only(Marks::TRUTH) => Wanted::Kind(Type::BOOLEAN),
            _ if self.is_only(Marks::TEXT) && !self.has(Marks::OTHER) => Wanted::Text,
            _ if self == Marks::SHOWN => Wanted::AsTyped,
            _ if self == Marks::SHOWN.and(Marks::MATCHED) => Wanted::Code,
            _ => Wanted::Either,
        }
    }
}

/// An operation whose operands ask of each other the kind that one of them is known to have.
#[derive(Clone, Copy)]
pub enum Meeting {
    Sum,
    Order,
    Equality,
}

impl Meeting {
    fn asks(self, held: Marks) -> Marks {
        match self {
            Meeting::Sum if held.is_only(Marks::TEXT) => Marks::SHOWN,
            Meeting::Sum | Meeting::Order if held.is_only(Marks::NUMBER) => Marks::NUMBER,
            Meeting::Sum => Marks::OTHER,
            Meeting::Order | Meeting::Equality => match held.wanted() {
                Wanted::Kind(Type::NUMBER) => Marks::COMPARED,
                Wanted::Kind(_) | Wanted::Text => held,
                _ if held.has(Marks::TEXT) => Marks::EITHER,
                _ if matches!(self, Meeting::Order) => Marks::OTHER,
                _ if held == Marks::default() => Marks::MATCHED,
                Wanted::Either | Wanted::AsTyped | Wanted::Code => Marks::COMPARED,
            },
        }
    }
}

struct Edge {
    from: FlowNode,
    to: FlowNode,
    /// An argument tells nothing of a parameter that other calls fill too.
    tells_kind: bool,
}

#[derive(Default)]
pub struct Graph {
    held: Vec<Marks>,
    used: Vec<Marks>,
    edges: Vec<Edge>,
    meetings: Vec<(Meeting, Vec<FlowNode>)>,
    /// Nodes that one value leads to, in different calls. It can only suit them all if they agree.
    pub rivals: Vec<Vec<FlowNode>>,
    pub inputs: Vec<(Span, FlowNode)>,
    /// The operands of `+`, and the items of `écrire` that stand beside another.
    pub items: Vec<(Span, FlowNode)>,
}

impl Graph {
    pub fn node(&mut self) -> FlowNode {
        let first = self.held.len();
        self.held.resize(first + LEVELS, Marks::default());
        self.used.resize(first + LEVELS, Marks::default());
        FlowNode(first)
    }

    pub fn holding(&mut self, kind: Marks) -> FlowNode {
        let node = self.node();
        self.held[node.0] = kind;
        node
    }

    /// Nothing is known of what that use does with its elements.
    pub fn use_as(&mut self, node: FlowNode, how: Marks) {
        self.use_whole(node, how);
        for elements in node.with_elements().skip(1) {
            self.use_whole(elements, Marks::OTHER);
        }
    }

    pub fn use_whole(&mut self, node: FlowNode, how: Marks) {
        self.used[node.0] = self.used[node.0].join(how);
    }

    pub fn meet(&mut self, meeting: Meeting, nodes: Vec<FlowNode>) {
        nodes
            .iter()
            .for_each(|&node| self.use_as(node, Marks::default()));
        self.meetings.push((meeting, nodes));
    }

    pub fn flow(&mut self, from: FlowNode, to: FlowNode) {
        self.link(from, to, true);
    }

    pub fn link(&mut self, from: FlowNode, to: FlowNode, tells_kind: bool) {
        let mut targets = to.with_elements();
        for from in from.with_elements() {
            match targets.next() {
                Some(to) => self.edges.push(Edge {
                    from,
                    to,
                    tells_kind,
                }),
                None => self.use_whole(from, Marks::OTHER),
            }
        }
    }

    /// What each input is wanted as, and the items that may show one as it was typed.
    pub fn decide(mut self) -> (FxHashMap<Span, Wanted>, FxHashSet<Span>) {
        let telling = self.edges.iter().filter(|edge| edge.tells_kind);
        spread(&mut self.held, telling.map(|edge| (edge.from, edge.to)));
        for (meeting, nodes) in std::mem::take(&mut self.meetings) {
            let held = nodes
                .iter()
                .fold(Marks::default(), |all, node| all.join(self.held[node.0]));
            nodes
                .into_iter()
                .for_each(|node| self.use_whole(node, meeting.asks(held)));
        }
        let backward: Vec<_> = self.edges.iter().map(|edge| (edge.to, edge.from)).collect();
        spread(&mut self.used, backward.iter().copied());
        for nodes in std::mem::take(&mut self.rivals) {
            let levels: Vec<Vec<FlowNode>> = nodes
                .iter()
                .map(|node| node.with_elements().collect())
                .collect();
            for level in 0..LEVELS {
                let rivals = || levels.iter().filter_map(|nodes| nodes.get(level).copied());
                let mut wishes = rivals().map(|node| self.used[node.0].wanted());
                if wishes
                    .next()
                    .is_some_and(|first| wishes.any(|other| other != first))
                {
                    rivals().for_each(|node| self.use_whole(node, Marks::EITHER));
                }
            }
        }
        spread(&mut self.used, backward.into_iter());

        let (mut wanted, mut typed) = (
            FxHashMap::default(),
            vec![Marks::default(); self.used.len()],
        );
        for &(span, node) in &self.inputs {
            let wish = self.used[node.0].wanted();
            // The fields of a record that is read whole have one place in the text.
            let known = wanted.entry(span).or_insert(wish);
            *known = if *known == wish { wish } else { Wanted::Either };
            if matches!(wish, Wanted::Text | Wanted::AsTyped | Wanted::Code) {
                typed[node.0] = Marks::TEXT;
            }
        }
        spread(
            &mut typed,
            self.edges.iter().map(|edge| (edge.from, edge.to)),
        );
        let items = self
            .items
            .iter()
            .filter(|(_, node)| typed[node.0] == Marks::TEXT);
        (wanted, items.map(|(span, _)| *span).collect())
    }
}

/// Gives each node the marks of those that lead to it.
fn spread(marks: &mut [Marks], edges: impl Iterator<Item = (FlowNode, FlowNode)>) {
    let mut edges: Vec<(usize, usize)> = edges.map(|(from, to)| (from.0, to.0)).collect();
    edges.sort_unstable();
    let mut pending: Vec<usize> = (0..marks.len())
        .filter(|&at| marks[at] != Marks::default())
        .collect();
    while let Some(from) = pending.pop() {
        let own = edges[edges.partition_point(|edge| edge.0 < from)..].iter();
        for &(_, to) in own.take_while(|edge| edge.0 == from) {
            let joined = marks[to].join(marks[from]);
            if std::mem::replace(&mut marks[to], joined) != joined {
                pending.push(to);
            }
        }
    }
}
