//! The breadth-first search.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::graph::{Edge, Graph, StateId};
use super::runner::{Outcome, Question, Runner, Waiting};
use super::{Limit, Options, Report, Stuck, messages};
use crate::diagnostic::Diagnostic;
use crate::eval::data::memory::{self, Weight};
use crate::eval::{Interpreter, Mode};
use crate::load::Compiled;
use crate::source::Span;
use crate::tools::tape::Answer;

/// Each may cost seconds, and the search is incomplete anyway.
const MOST_STEP_LIMITS: usize = 3;
/// For each state that the search is allowed:
/// how many choices it may try, and statements it may run.
const CHOICES_A_STATE: usize = 40;
const EFFORT_A_STATE: u64 = 2000;
/// In all the tables, with their spare room and with what the report adds.
const STATE_BYTES: usize = 256;
const EDGE_BYTES: usize = 16;

/// The last choice of a route, and the state where it was made. The start has none.
pub type Step = Option<(StateId, Answer)>;

pub struct Search<'a> {
    pub options: &'a Options,
    pub interpreter: &'a Interpreter<'a>,
    pub runner: Runner<'a>,
    /// The lines to try at each `lire`.
    inputs: Vec<Answer>,
    numbers: FxHashMap<u128, StateId>,
    /// How each state was first reached, and where it waits.
    pub states: TiVec<StateId, (Step, Span)>,
    frontier: VecDeque<Waiting>,
    pub graph: Graph,
    pub endings: IndexMap<String, Step>,
    /// That of these tables. A saved run has its own.
    weight: Weight,
    pub errors: IndexMap<(Span, &'static str), (Box<Diagnostic>, Step)>,
    pub stuck: IndexMap<Stuck, Step>,
    pub limits: Vec<Limit>,
    /// The routes that ran into the step limit.
    pub overlong: Vec<Step>,
    pub skipped_inputs: bool,
    pub has_met_goal: bool,
    is_over: bool,
}

/// `keep_going` is told how many states are known, and answers whether to go on.
pub fn explore(
    compiled: &Compiled,
    options: &Options,
    keep_going: &mut dyn FnMut(usize) -> bool,
) -> Result<Report, Diagnostic> {
    let Compiled {
        program, sources, ..
    } = compiled;
    let interpreter = Interpreter::new(program, sources, Mode::Explored, options.limits);
    let mut search = Search {
        options,
        interpreter: &interpreter,
        runner: Runner::new(program, options, keep_going),
        inputs: options
            .inputs
            .iter()
            .map(|input| Answer::Line(input.as_str().into()))
            .collect(),
        numbers: FxHashMap::default(),
        states: TiVec::new(),
        frontier: VecDeque::new(),
        graph: Graph::default(),
        endings: IndexMap::new(),
        weight: Weight::default(),
        errors: IndexMap::new(),
        stuck: IndexMap::new(),
        limits: vec![],
        overlong: vec![],
        skipped_inputs: false,
        has_met_goal: false,
        is_over: false,
    };
    let outcome = search.runner.run(&interpreter, &Rc::default(), vec![]);
    let start = search.record(outcome, None);
    while !search.is_over
        && let Some(waiting) = search.frontier.pop_front()
    {
        search.expand(&waiting)?;
    }
    search.frontier.clear();
    Ok(search.report(compiled, start))
}

impl Search<'_> {
    fn expand(&mut self, waiting: &Waiting) -> Result<(), Diagnostic> {
        let state = self.graph.next_state();
        let mut replay: Vec<Answer> = self
            .choices(&self.states[state].0)
            .take(waiting.replayed)
            .collect();
        replay.reverse();
        let (mut edges, mut refusal) = (Vec::new(), None);
        for answer in self.answers(waiting)? {
            self.weight.add(EDGE_BYTES);
            self.check_limits(edges.len());
            if self.is_over {
                return Ok(());
            }
            match self.runner.run(
                self.interpreter,
                &waiting.saved,
                [&replay[..], std::slice::from_ref(&answer)].concat(),
            ) {
                Outcome::Refuses(error) => _ = refusal.get_or_insert((error, answer)),
                outcome => edges.push(self.record(outcome, Some((state, answer)))),
            }
        }
        match refusal {
            Some((error, answer)) if edges.is_empty() => {
                edges.push(self.record(Outcome::Fails(error), Some((state, answer))))
            }
            other => self.skipped_inputs |= other.is_some(),
        }
        self.graph
            .add(edges, matches!(waiting.question, Question::Draw(..)));
        Ok(())
    }

    fn answers(&self, waiting: &Waiting) -> Result<Box<dyn Iterator<Item = Answer>>, Diagnostic> {
        Ok(match waiting.question {
            Question::Draw(low, high) => Box::new((low..=high).map(Answer::Draw)),
            Question::Input {
                fixed: Some(position),
                ..
            } => Box::new([Answer::Line(self.options.first[position].as_str().into())].into_iter()),
            Question::Input { may_end: false, .. } if self.inputs.is_empty() => {
                return Err(messages::no_inputs(waiting.span));
            }
            Question::Input { may_end, .. } => Box::new(
                self.inputs
                    .clone()
                    .into_iter()
                    .chain(may_end.then_some(Answer::EndOfInput)),
            ),
        })
    }

    fn check_limits(&mut self, new_edges: usize) {
        let allowed = self.options.max_states.max(super::DEFAULT_STATES);
        let tried = self.graph.edge_count() + new_edges;
        self.runner.states = self.states.len();
        if tried > allowed.saturating_mul(CHOICES_A_STATE)
            || self.runner.effort / EFFORT_A_STATE > allowed as u64
        {
            self.cut(Limit::Effort, None);
        } else if memory::available() == 0 {
            self.cut(Limit::Memory, None);
        } else if !self.runner.should_go_on() {
            self.cut(Limit::Interrupted, None);
        }
    }

    fn record(&mut self, outcome: Outcome, step: Step) -> Edge {
        let most = self.options.max_states;
        match outcome {
            Outcome::Waits(hash, _) if let Some(&known) = self.numbers.get(&hash) => {
                return Edge::State(known);
            }
            Outcome::Waits(..) if self.states.len() >= most => {
                return self.cut(Limit::States, step);
            }
            Outcome::Waits(hash, waiting) => {
                self.weight.add(STATE_BYTES);
                let number = self.states.push_and_get_key((step, waiting.span));
                self.numbers.insert(hash, number);
                self.frontier.push_back(waiting);
                return Edge::State(number);
            }
            Outcome::Ends(line, _)
                if self.endings.len() >= most && !self.endings.contains_key(&line) =>
            {
                return self.cut(Limit::States, step);
            }
            Outcome::Ends(line, is_goal) => {
                self.has_met_goal |= is_goal;
                if !self.endings.contains_key(&line) {
                    self.weight.add(STATE_BYTES + line.len());
                    self.endings.insert(line, step);
                }
                return if is_goal { Edge::Goal } else { Edge::OtherEnd };
            }
            Outcome::Fails(error) | Outcome::Refuses(error) => {
                _ = self
                    .errors
                    .entry((error.span, error.code))
                    .or_insert((error, step))
            }
            Outcome::Loops(span) => _ = self.stuck.entry(Stuck::Loop(span)).or_insert(step),
            Outcome::Cut(limit) => return self.cut(limit, step),
        }
        Edge::OtherEnd
    }

    fn cut(&mut self, limit: Limit, step: Step) -> Edge {
        if !self.limits.contains(&limit) {
            self.limits.push(limit);
        }
        self.overlong
            .extend(matches!(limit, Limit::Steps(_)).then_some(step));
        self.is_over |= match limit {
            Limit::Steps(_) => self.overlong.len() == MOST_STEP_LIMITS,
            Limit::RealDraw(_) | Limit::FileWritten(_) => false,
            Limit::States | Limit::Memory | Limit::Effort | Limit::Interrupted => true,
        };
        Edge::Unknown
    }

    /// From the last to the first.
    pub fn choices<'s>(&'s self, last: &'s Step) -> impl Iterator<Item = Answer> {
        let steps =
            std::iter::successors(last.as_ref(), |(state, _)| self.states[*state].0.as_ref());
        steps.map(|(_, answer)| answer.clone())
    }
}
