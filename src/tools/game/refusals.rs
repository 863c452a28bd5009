//! A referee asks again after an input that it refuses. This takes such inputs out of the graph, so
//! that a loser cannot hold out by typing them.

use rustc_hash::FxHashMap;

use crate::components::each_component;
use crate::tools::search::{Edge, Graph, StateId, Turn};

/// A move is seldom typed in more parts than this, and each takes one more pass.
const MOST_PARTS: usize = 8;

/// For each state that only asks a question again, the one that first asked it.
pub type Twins = FxHashMap<StateId, StateId>;

/// `lire k`, then `tant que k > 3 faire lire k ftant`: two questions with the same outcomes are one.
/// Two positions of one `lire` stay apart if every input ends the turn.
pub fn merge_twins<Place: PartialEq>(graph: &mut Graph, place: impl Fn(StateId) -> Place) -> Twins {
    let mut twins = Twins::default();
    for _ in 0..MOST_PARTS {
        let mut alike: FxHashMap<_, Vec<StateId>> = FxHashMap::default();
        for state in graph
            .states()
            .filter(|&state| is_typed(graph, state) && !twins.contains_key(&state))
        {
            alike
                .entry((graph.turn(state), graph.edges(state)))
                .or_default()
                .push(state);
        }
        let is_one_question = |states: &&Vec<StateId>| {
            let goes_on = graph
                .successors(states[0])
                .any(|next| is_within_a_turn(graph, states[0], next));
            goes_on || states.iter().any(|&state| place(state) != place(states[0]))
        };
        let found: Twins = (alike.values().filter(is_one_question))
            .flat_map(|states| states[1..].iter().map(|&state| (state, states[0])))
            .collect();
        if found.is_empty() {
            break;
        }
        for state in graph.states() {
            for edge in graph.edges_mut(state) {
                match *edge {
                    _ if found.contains_key(&state) => *edge = Edge::Refused,
                    Edge::State(next) if let Some(&first) = found.get(&next) => {
                        *edge = Edge::State(first)
                    }
                    _ => {}
                }
            }
        }
        twins
            .values_mut()
            .for_each(|first| *first = found.get(first).copied().unwrap_or(*first));
        twins.extend(found);
    }
    twins
}

pub fn is_typed(graph: &Graph, state: StateId) -> bool {
    matches!(graph.turn(state), Turn::Types(_))
}

/// Whether the same player types both.
fn is_within_a_turn(graph: &Graph, state: StateId, next: StateId) -> bool {
    is_typed(graph, state) && graph.turn(state) == graph.turn(next)
}

/// An input that comes back to its own question.
pub fn drop_repeats(graph: &mut Graph) {
    for state in graph.states() {
        if is_typed(graph, state) {
            refuse(graph, state, state);
        }
    }
}

fn refuse(graph: &mut Graph, state: StateId, next: StateId) {
    let edges = graph.edges_mut(state).iter_mut();
    edges
        .filter(|edge| **edge == Edge::State(next))
        .for_each(|edge| *edge = Edge::Refused);
}

/// `répéter lire ligne, colonne jusqu'à …`: an input that comes back to the one question by which
/// a part of the turn is entered. The error is a state of some other way to go round within a turn.
pub fn drop_restarts(graph: &mut Graph, start: Edge) -> Result<(), StateId> {
    let mut going_round = None;
    for _ in 0..MOST_PARTS {
        let (sources, mut restarts) = (graph.sources(), Vec::new());
        going_round = None;
        let mut is_member = graph.for_each_state(false);
        let within_turn = |state: usize| {
            let (graph, state) = (&*graph, StateId::from(state));
            graph
                .successors(state)
                .filter(move |&next| is_within_a_turn(graph, state, next))
                .map(usize::from)
        };
        each_component(graph.states().len(), within_turn, |members| {
            let states = || members.iter().map(|&member| StateId::from(member));
            states().for_each(|state| is_member[state] = true);
            let is_entry = |&state: &StateId| {
                start == Edge::State(state)
                    || sources.of(state).iter().any(|&source| !is_member[source])
            };
            if members.len() > 1 {
                going_round = states().next();
                if let [entry] = states().filter(is_entry).collect::<Vec<_>>()[..] {
                    restarts.extend(states().map(|state| (state, entry)));
                }
            }
            states().for_each(|state| is_member[state] = false);
        });
        if restarts.is_empty() {
            break;
        }
        restarts
            .into_iter()
            .for_each(|(state, entry)| refuse(graph, state, entry));
    }
    going_round.map_or(Ok(()), Err)
}

/// The start of a move that cannot be finished is refused too. The error is a state in which a
/// player's turn begins, and that accepts nothing.
pub fn drop_dead_ends(graph: &mut Graph, start: Edge, twins: &Twins) -> Result<(), StateId> {
    let is_dead = |graph: &Graph, state| graph.choices(state).next().is_none();
    let mut dead: Vec<StateId> = graph
        .states()
        .filter(|state| is_dead(graph, *state) && !twins.contains_key(state))
        .collect();
    let sources = graph.sources();
    while let Some(state) = dead.pop() {
        if start == Edge::State(state) {
            return Err(state);
        }
        for &source in sources.of(state) {
            if !is_within_a_turn(graph, source, state) {
                return Err(state);
            } else if !is_dead(graph, source) {
                refuse(graph, source, state);
                dead.extend(is_dead(graph, source).then_some(source));
            }
        }
    }
    Ok(())
}
