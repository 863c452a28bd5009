//! The breadth-first search.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph};
use super::growth::growing_variables;
use super::runner::{Answer, Outcome, Question, Runner, Waiting};
use super::{Chance, Limit, Options, Report, Stuck, Way};
use crate::diagnostic::Diagnostic;
use crate::eval::data::memory::{self, Weight};
use crate::eval::{Interpreter, Mode};
use crate::resolve::ir::{Block, Program, StmtKind};
use crate::source::{Sources, Span};

/// Each may cost seconds, and the search is incomplete anyway.
const MOST_STEP_LIMITS: usize = 3;
/// For each state that the search is allowed: how many choices it may try, and statements it may run.
const CHOICES_A_STATE: usize = 40;
const EFFORT_A_STATE: u64 = 2000;
/// The choices of a long way that are followed to see what grows, and those that are shown.
const FOLLOWED_CHOICES: usize = 5000;
const SHOWN_CHOICES: usize = 40;

crate::diagnostic::messages! {
    no_inputs() => Error "ce programme lit une valeur, mais on ne sait pas lesquelles essayer", "ajoutez par exemple --inputs 0..4 ou --inputs oui,non";
}

/// The last choice of a way, and the state where it was made. The start has none.
type Step = Option<(u32, Answer)>;

struct Search<'a> {
    options: &'a Options,
    interpreter: &'a Interpreter<'a>,
    runner: Runner<'a>,
    numbers: FxHashMap<u128, u32>,
    /// How each state was first reached, and where it waits.
    states: Vec<(Step, Span)>,
    frontier: VecDeque<(Waiting, Weight)>,
    graph: Graph,
    endings: IndexMap<String, Step>,
    /// What the endings' texts take.
    endings_weight: Weight,
    errors: IndexMap<(Span, &'static str), (Box<Diagnostic>, Step)>,
    stuck: IndexMap<Stuck, Step>,
    limits: Vec<Limit>,
    /// The ways that ran into the step limit.
    overlong: Vec<Step>,
    skipped_inputs: bool,
    is_over: bool,
}

/// `keep_going` is told how many states are known, and answers whether to go on.
pub fn explore(
    program: &Program,
    sources: &Sources,
    options: &Options,
    keep_going: &mut dyn FnMut(usize) -> bool,
) -> Result<Report, Diagnostic> {
    let interpreter = Interpreter::new(program, sources, Mode::Explored, options.limits);
    let mut search = Search {
        options,
        interpreter: &interpreter,
        runner: Runner::new(program, options, keep_going),
        numbers: FxHashMap::default(),
        states: vec![],
        frontier: VecDeque::new(),
        graph: Graph::default(),
        endings: IndexMap::new(),
        endings_weight: Weight::default(),
        errors: IndexMap::new(),
        stuck: IndexMap::new(),
        limits: vec![],
        overlong: vec![],
        skipped_inputs: false,
        is_over: false,
    };
    let outcome = search.runner.run(&interpreter, &Rc::default(), vec![]);
    let start = search.record(outcome, None);
    while !search.is_over
        && let Some((waiting, _)) = search.frontier.pop_front()
    {
        search.expand(&waiting)?;
    }
    search.frontier.clear();
    Ok(search.report(program, sources, start))
}

impl Search<'_> {
    fn expand(&mut self, waiting: &Waiting) -> Result<(), Diagnostic> {
        let state = self.graph.explored() as u32;
        let mut replay: Vec<Answer> =
            self.choices(self.states[state as usize].0).take(waiting.replayed).collect();
        replay.reverse();
        let (mut edges, mut refusal) = (Vec::new(), None);
        for answer in self.answers(waiting)? {
            self.check_limits(edges.len());
            if self.is_over {
                return Ok(());
            }
            match self.runner.run(self.interpreter, &waiting.saved, [&replay[..], &[answer]].concat()) {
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
        self.graph.add(edges, matches!(waiting.question, Question::Draw(..)));
        Ok(())
    }

    fn answers(&self, waiting: &Waiting) -> Result<Box<dyn Iterator<Item = Answer>>, Diagnostic> {
        let (fixed, free) = (self.options.first.len() as u32, self.options.inputs.len() as u32);
        Ok(match waiting.question {
            Question::Draw(low, high) => Box::new((low..=high).map(Answer::Draw)),
            Question::Input { fixed: Some(position), .. } => Box::new([Answer::Input(position)].into_iter()),
            Question::Input { may_end: false, .. } if free == 0 => return Err(no_inputs(waiting.span)),
            Question::Input { may_end, .. } => Box::new(
                (fixed..fixed + free).map(Answer::Input).chain(may_end.then_some(Answer::EndOfInput)),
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
            Outcome::Waits(..) if self.states.len() >= most => return self.cut(Limit::States, step),
            Outcome::Waits(hash, waiting) => {
                let (number, weight) = (self.states.len() as u32, Weight::new(waiting.saved.bytes()));
                self.numbers.insert(hash, number);
                self.states.push((step, waiting.span));
                self.frontier.push_back((waiting, weight));
                return Edge::State(number);
            }
            Outcome::Ends(line) if self.endings.len() >= most && !self.endings.contains_key(&line) => {
                return self.cut(Limit::States, step);
            }
            Outcome::Ends(line) => {
                let is_goal = self.options.goal.as_ref().is_some_and(|goal| line.contains(goal));
                if !self.endings.contains_key(&line) {
                    self.endings_weight.add(line.len());
                    self.endings.insert(line, step);
                }
                return if is_goal { Edge::Goal } else { Edge::OtherEnd };
            }
            Outcome::Fails(error) | Outcome::Refuses(error) => {
                _ = self.errors.entry((error.span, error.code)).or_insert((error, step))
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
        self.overlong.extend(matches!(limit, Limit::Steps(_)).then_some(step));
        self.is_over |= match limit {
            Limit::Steps(_) => self.overlong.len() == MOST_STEP_LIMITS,
            Limit::RealDraw(_) | Limit::FileWritten(_) => false,
            _ => true,
        };
        Edge::Unknown
    }

    /// From the last to the first.
    fn choices(&self, last: Step) -> impl Iterator<Item = Answer> {
        std::iter::successors(last, |(state, _)| self.states[*state as usize].0).map(|(_, answer)| answer)
    }

    /// The first `most` choices of a way.
    fn way(&self, last: Step, most: usize) -> Way {
        let choices: Vec<Answer> = self.choices(last).collect();
        let first = || choices.iter().rev().take(most);
        Way {
            inputs: first().filter_map(|answer| answer.input(self.options)).collect(),
            draws: first().filter_map(|answer| answer.draw()).collect(),
        }
    }

    fn report(mut self, program: &Program, sources: &Sources, start: Edge) -> Report {
        let traps = self.graph.traps();
        for (state, &(step, span)) in self.states.iter().enumerate().take(traps.len()) {
            if traps[state] && step.is_none_or(|(before, _)| !traps[before as usize]) {
                self.stuck.entry(Stuck::Trap(span)).or_insert(step);
            }
        }
        let chance = self.options.goal.as_ref().map(|_| match start {
            Edge::State(_) => self.graph.chance(),
            other => Chance::Exact(f64::from(other == Edge::Goal)),
        });
        let (unreached, partly_reached) =
            if self.limits.is_empty() { self.unreached(program, sources) } else { Default::default() };
        // Ways get longer along the search, and all of them together could be quadratic.
        let mut room = 20 * super::DEFAULT_STATES;
        let endings: Vec<_> =
            (self.endings.iter().map(|(line, step)| (line.clone(), self.way(*step, usize::MAX))))
                .take_while(|(_, way)| {
                    room = room.saturating_sub(way.inputs.len() + way.draws.len());
                    room > 0 || self.limits.is_empty()
                })
                .collect();
        Report {
            states: self.states.len(),
            endings,
            errors: self
                .errors
                .values()
                .map(|(error, step)| ((**error).clone(), self.way(*step, usize::MAX)))
                .collect(),
            stuck: self.stuck.iter().map(|(stuck, step)| (*stuck, self.way(*step, usize::MAX))).collect(),
            unreached,
            partly_reached,
            skipped_inputs: self.skipped_inputs,
            chance: chance.map(|chance| match chance {
                Chance::Exact(value) if !self.limits.is_empty() => Chance::AtLeast(value),
                other => other,
            }),
            long_way: self.long_way(program),
            limits: self.limits,
            warnings: self.runner.warnings.into_values().collect(),
        }
    }

    fn long_way(&self, program: &Program) -> Option<(Way, Vec<String>)> {
        let is_size = |limit: &Limit| matches!(limit, Limit::States | Limit::Memory | Limit::Effort);
        let deepest = self.states.last().filter(|_| self.limits.iter().any(is_size)).map(|state| state.0);
        let last = self.overlong.first().copied().or(deepest)?;
        let growing =
            growing_variables(self.interpreter, program, self.options, self.way(last, FOLLOWED_CHOICES));
        Some((self.way(last, if self.overlong.is_empty() { SHOWN_CHOICES } else { usize::MAX }), growing))
    }

    fn unreached(&self, program: &Program, sources: &Sources) -> (Vec<usize>, Vec<usize>) {
        let (mut reached, mut missed) = (BTreeSet::new(), BTreeSet::new());
        let mut note = |span: Span, has_run: bool, body: &Block| {
            // A function that gives its result by its name returns at its closer.
            if sources.main().holds(span) && span != body.end {
                if has_run { &mut reached } else { &mut missed }.insert(sources.line(span));
            }
        };
        for (_, body) in program.bodies() {
            body.walk(&mut |statement| {
                note(statement.span, self.runner.ran[statement.ids.start], body);
                if matches!(statement.kind, StmtKind::If { .. } | StmtKind::Repeat { .. }) {
                    for condition in statement.expressions() {
                        note(condition.span, self.runner.tested.contains(&condition.span), body);
                    }
                }
            });
        }
        missed.into_iter().partition(|line| !reached.contains(line))
    }
}
