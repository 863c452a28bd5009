//! Gathers every state that can be reached. It goes breadth first, so the first route found to
//! anything is a shortest one; a game for two goes depth first while too many runs are waiting.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::graph::{Edge, Graph, StateId, Turn};
use super::growth::growing_variables;
use super::{DEFAULT_STATES, Digest, Limit, Outcome, Question, Runner, Waiting, messages};
use crate::diagnostic::Diagnostic;
use crate::eval::data::memory::{self, Weight};
use crate::source::Span;
use crate::tools::tape::Answer;

/// Each may cost seconds, and the search is incomplete anyway.
const MOST_STEP_LIMITS: usize = 3;
/// For each state that the search is allowed: how many choices it may try, and its effort.
const CHOICES_A_STATE: usize = 40;
const EFFORT_A_STATE: u64 = 2000;
/// In all the tables, with their spare room and with what a report adds.
const STATE_BYTES: usize = 256;
const EDGE_BYTES: usize = 16;
const MOST_WAITING_RUNS: usize = 10_000;
/// The choices of a long route that are followed to see what grows.
const FOLLOWED_CHOICES: usize = 5000;

/// The last choice of a route, and the state where it was made. The start has none.
pub type Step = Option<(StateId, Answer)>;

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub states: usize,
    /// The states in which a player must choose.
    pub positions: usize,
    pub choices: usize,
    pub effort: u64,
}

impl Bounds {
    pub fn for_states(states: usize) -> Bounds {
        let allowed = states.max(DEFAULT_STATES);
        Bounds {
            states,
            positions: usize::MAX,
            choices: allowed.saturating_mul(CHOICES_A_STATE),
            effort: EFFORT_A_STATE.saturating_mul(allowed as u64),
        }
    }
}

pub struct Search<'r, 'a> {
    pub runner: &'r mut Runner<'a>,
    bounds: Bounds,
    pub start: Edge,
    pub graph: Graph,
    pub numbers: FxHashMap<Digest, StateId>,
    /// How each state was first reached, and where it waits.
    pub states: TiVec<StateId, (Step, Span)>,
    pub positions: usize,
    frontier: VecDeque<(StateId, Waiting)>,
    /// That of these tables. A saved run has its own.
    weight: Weight,
    /// By their last line, which a game does without.
    pub endings: IndexMap<String, Step>,
    /// The first that was found for each player.
    pub wins: [Option<Step>; 2],
    pub errors: IndexMap<(Span, &'static str), (Box<Diagnostic>, Step)>,
    /// Where a loop comes back to the same state without any choice.
    pub loops: IndexMap<Span, Step>,
    pub limits: Vec<Limit>,
    /// The routes that ran into the step limit.
    pub overlong: Vec<Step>,
    pub skipped_inputs: bool,
    pub has_second_player: bool,
    pub has_chance: bool,
    is_over: bool,
}

impl<'r, 'a> Search<'r, 'a> {
    /// From a state, or from the program's start. The error is an option that is missing or wrong.
    pub fn run(
        runner: &'r mut Runner<'a>,
        from: Option<&Waiting>,
        bounds: Bounds,
    ) -> Result<Self, Diagnostic> {
        runner.log.effort = 0;
        let outcome = runner.run(from, &mut None);
        let mut search = Search {
            runner,
            bounds,
            start: Edge::Unknown,
            graph: Graph::default(),
            numbers: FxHashMap::default(),
            states: TiVec::new(),
            positions: 0,
            frontier: VecDeque::new(),
            weight: Weight::default(),
            endings: IndexMap::new(),
            wins: [None, None],
            errors: IndexMap::new(),
            loops: IndexMap::new(),
            limits: vec![],
            overlong: vec![],
            skipped_inputs: false,
            has_second_player: false,
            has_chance: false,
            is_over: false,
        };
        search.start = search.record(outcome, None)?;
        let mut edges = Vec::new();
        while !search.is_over
            && let Some((state, waiting)) = search.next_to_expand()
        {
            edges.clear();
            search.expand(state, &waiting, &mut edges)?;
        }
        search.frontier = VecDeque::new();
        Ok(search)
    }

    pub fn into_runner(self) -> &'r mut Runner<'a> {
        self.runner
    }

    fn is_exploring(&self) -> bool {
        self.runner.rules.is_exploring
    }

    fn next_to_expand(&mut self) -> Option<(StateId, Waiting)> {
        match self.has_second_player && self.frontier.len() > MOST_WAITING_RUNS {
            true => self.frontier.pop_back(),
            false => self.frontier.pop_front(),
        }
    }

    fn expand(
        &mut self,
        state: StateId,
        waiting: &Waiting,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Diagnostic> {
        let mut refusal = None;
        for rank in 0..self.runner.answers.count(waiting.question) {
            self.weight.add(EDGE_BYTES);
            self.check_limits(edges.len());
            if self.is_over {
                return Ok(());
            }
            let answer = Runner::named(waiting, self.runner.answers.nth(waiting.question, rank));
            edges.push(match self.runner.after(waiting, answer.clone()) {
                Outcome::Refuses(error) => {
                    refusal.get_or_insert((error, answer));
                    Edge::Refused
                }
                outcome => self.record(outcome, Some((state, answer)))?,
            });
        }
        match refusal {
            Some((error, answer)) if edges.iter().all(|&edge| edge == Edge::Refused) => {
                edges[0] = self.record(Outcome::Fails(error), Some((state, answer)))?
            }
            other => self.skipped_inputs |= other.is_some(),
        }
        self.graph.add_edges(state, edges);
        Ok(())
    }

    fn check_limits(&mut self, new_edges: usize) {
        let tried = self.graph.all_edges().len() + new_edges;
        self.runner.states = self.states.len();
        if tried > self.bounds.choices || self.runner.log.effort > self.bounds.effort {
            self.cut(Limit::Effort, None);
        } else if memory::available() == 0 {
            self.cut(Limit::Memory, None);
        } else if !self.runner.should_go_on() {
            self.cut(Limit::Interrupted, None);
        }
    }

    fn record(&mut self, outcome: Outcome, step: Step) -> Result<Edge, Diagnostic> {
        Ok(match outcome {
            Outcome::Waits(waiting) => self.record_state(waiting, step),
            Outcome::Ends { last_line, winner } => self.record_ending(last_line, winner, step),
            Outcome::Fails(error) if messages::is_about_options(&error) => return Err(*error),
            Outcome::Fails(error) | Outcome::Refuses(error) => {
                self.errors
                    .entry((error.span, error.code))
                    .or_insert((error, step));
                // Rules that fail have no winner.
                self.is_over |= !self.is_exploring();
                Edge::OtherEnd
            }
            Outcome::Loops(span) => {
                self.loops.entry(span).or_insert(step);
                Edge::OtherEnd
            }
            Outcome::Cut(limit) => self.cut(limit, step),
        })
    }

    fn record_state(&mut self, waiting: Waiting, step: Step) -> Edge {
        let span = waiting.choice.span;
        let player = match waiting.question.player() {
            _ if self.is_exploring() => 1,
            Some(3..) => return self.cut(Limit::ThirdPlayer(span), step),
            player => player.unwrap_or(1) as u8,
        };
        let turn = match waiting.question {
            Question::Real => return self.cut(Limit::RealDraw(span), step),
            Question::Move { .. } => Turn::Moves(player),
            Question::Input { .. } => Turn::Types(player),
            Question::Draw(low, high) if low < high => Turn::Chance,
            Question::Draw(..)
            | Question::Fixed(_)
            | Question::FixedMove { .. }
            | Question::Pause => Turn::Forced,
        };
        let digest = self.runner.digest(&waiting);
        if let Some(&known) = self.numbers.get(&digest) {
            return Edge::State(known);
        }
        let positions = self.positions + usize::from(turn.player().is_some());
        if self.states.len() >= self.bounds.states || positions > self.bounds.positions {
            return self.cut(Limit::States, step);
        }
        self.positions = positions;
        self.has_second_player |= player == 2
            || !self.is_exploring()
                && matches!(waiting.question, Question::FixedMove { player: 2, .. });
        self.has_chance |= turn == Turn::Chance;
        self.weight.add(STATE_BYTES);
        let state = self.graph.add_state(turn);
        self.states.push((step, span));
        self.numbers.insert(digest, state);
        self.frontier.push_back((state, waiting));
        Edge::State(state)
    }

    fn record_ending(&mut self, line: String, winner: Option<u32>, step: Step) -> Edge {
        if self.is_exploring() && !self.endings.contains_key(&line) {
            if self.endings.len() >= self.bounds.states {
                return self.cut(Limit::States, step);
            }
            self.weight.add(STATE_BYTES + line.len());
            self.endings.insert(line, step.clone());
        }
        match winner {
            None => Edge::OtherEnd,
            Some(player @ ..=2) => {
                self.wins[player as usize - 1].get_or_insert(step);
                Edge::Won(player as u8)
            }
            Some(_) => {
                let span = step.as_ref().map(|(state, _)| self.states[*state].1);
                self.cut(
                    Limit::ThirdPlayer(span.unwrap_or(self.runner.compiled.program.main.end)),
                    step,
                )
            }
        }
    }

    fn cut(&mut self, limit: Limit, step: Step) -> Edge {
        if !self.limits.contains(&limit) {
            self.limits.push(limit);
        }
        self.overlong
            .extend(matches!(limit, Limit::Steps(_)).then_some(step));
        self.is_over |= match limit {
            _ if !self.is_exploring() => true,
            Limit::Steps(_) => self.overlong.len() == MOST_STEP_LIMITS,
            Limit::RealDraw(_) | Limit::FileWritten(_) | Limit::ThirdPlayer(_) => false,
            Limit::States | Limit::Memory | Limit::Effort | Limit::Interrupted => true,
        };
        Edge::Unknown
    }

    /// The choices of a route, in order.
    pub fn choices(&self, last: &Step) -> Vec<Answer> {
        let steps =
            std::iter::successors(last.as_ref(), |(state, _)| self.states[*state].0.as_ref());
        let mut choices: Vec<Answer> = steps.map(|(_, answer)| answer.clone()).collect();
        choices.reverse();
        choices
    }

    /// A route that ran into the step limit, or else the last of a search that grew too large.
    pub fn long_route(&self) -> Option<&Step> {
        let is_size =
            |limit: &Limit| matches!(limit, Limit::States | Limit::Memory | Limit::Effort);
        let last = self
            .states
            .last()
            .filter(|_| self.limits.iter().any(is_size));
        self.overlong.first().or(last.map(|(step, _)| step))
    }

    /// The variables that keep growing along a route from the program's start.
    pub fn growing(&self, last: &Step) -> Vec<String> {
        let mut choices = self.choices(last);
        choices.truncate(FOLLOWED_CHOICES);
        let Runner {
            interpreter,
            compiled,
            ..
        } = &*self.runner;
        growing_variables(
            interpreter,
            &compiled.program,
            &*self.runner.options().files,
            choices,
        )
    }

    /// Why it is incomplete, in French.
    pub fn described_limits(&self) -> Vec<String> {
        let describe =
            |limit: &Limit| limit.describe(self.runner.options(), &self.runner.compiled.sources);
        self.limits.iter().map(describe).collect()
    }
}
