//! From the states of a finished search to its report.

use std::collections::BTreeSet;

use super::graph::Edge;
use super::growth::growing_variables;
use super::search::{Search, Step};
use super::{
    Chance, DEFAULT_STATES, Ending, Failure, Limit, LongRoute, Report, Route, Stuck, Trap,
};
use crate::load::Compiled;
use crate::resolve::ir::{Block, Program, StmtKind};
use crate::source::{Sources, Span};
use crate::tools::check::Place;
use crate::tools::tape::Answer;

/// The choices of a long route that are followed to see what grows, and those that are shown.
const FOLLOWED_CHOICES: usize = 5000;
const SHOWN_CHOICES: usize = 40;
/// In all the endings of an incomplete search.
/// Routes get longer as it goes, so their sum is quadratic.
const LISTED_CHOICES: usize = 20 * DEFAULT_STATES;

impl Search<'_> {
    pub fn report(mut self, compiled: &Compiled, start: Edge) -> Report {
        self.note_traps();
        let (sources, complete) = (&compiled.sources, self.limits.is_empty());
        let (unreached, partly_reached) = if complete {
            self.unreached(&compiled.program, sources)
        } else {
            Default::default()
        };
        let errors = self.errors.values().map(|(error, step)| Failure {
            message: error.message.clone(),
            place: Place::of(error.span, sources),
            route: self.route(step, sources),
            error: (**error).clone(),
        });
        let stuck = self.stuck.iter().map(|(stuck, step)| Trap {
            message: stuck.describe(sources),
            place: Place::of(stuck.span(), sources),
            route: self.route(step, sources),
        });
        Report {
            complete,
            states: self.states.len(),
            endings: self.listed_endings(sources),
            errors: errors.collect(),
            stuck: stuck.collect(),
            unreached,
            chance: self.chance(start),
            limits: self
                .limits
                .iter()
                .map(|limit| limit.describe(self.options, sources))
                .collect(),
            long_path: self.long_route(compiled),
            partly_reached,
            skipped_inputs: self.skipped_inputs,
            misses_goal: self.options.goal.is_some() && !self.has_met_goal,
            was_interrupted: self.limits.contains(&Limit::Interrupted),
            warnings: self.runner.warnings.into_values().collect(),
        }
    }

    /// The first `most` choices of a route.
    fn first_choices(&self, last: &Step, most: usize) -> Vec<Answer> {
        let mut choices: Vec<Answer> = self.choices(last).collect();
        choices.reverse();
        choices.truncate(most);
        choices
    }

    fn route(&self, last: &Step, sources: &Sources) -> Route {
        Route::new(&self.first_choices(last, usize::MAX), &sources.main().name)
    }

    /// Only the states by which a trap is entered.
    fn note_traps(&mut self) {
        let traps = self.graph.traps();
        for state in traps.keys().filter(|&state| traps[state]) {
            let (step, span) = &self.states[state];
            if step.as_ref().is_none_or(|(before, _)| !traps[*before]) {
                self.stuck
                    .entry(Stuck::Trap(*span))
                    .or_insert_with(|| step.clone());
            }
        }
    }

    fn listed_endings(&self, sources: &Sources) -> Vec<Ending> {
        let mut room = LISTED_CHOICES;
        let endings = self.endings.iter().map(|(line, step)| Ending {
            line: line.clone(),
            route: self.route(step, sources),
        });
        let fits = |Ending { route, .. }: &Ending| {
            room = room.saturating_sub(route.inputs.len() + route.draws.len());
            room > 0 || self.limits.is_empty()
        };
        endings.take_while(fits).collect()
    }

    fn chance(&self, start: Edge) -> Option<Chance> {
        self.options.goal.as_ref()?;
        let chance = match start {
            Edge::State(_) => super::chance::of_goal(&self.graph),
            Edge::Goal => Chance::Exact(1.0),
            Edge::OtherEnd | Edge::Unknown => Chance::Exact(0.0),
        };
        Some(match chance {
            Chance::Exact(value) if !self.limits.is_empty() => Chance::AtLeast(value),
            other => other,
        })
    }

    /// One that ran into the step limit, or else the last of a search that grew too large.
    fn long_route(&self, compiled: &Compiled) -> Option<LongRoute> {
        let is_size =
            |limit: &Limit| matches!(limit, Limit::States | Limit::Memory | Limit::Effort);
        let (last, shown) = match self.overlong.first() {
            Some(overlong) => (overlong, usize::MAX),
            None => (
                &self
                    .states
                    .last()
                    .filter(|_| self.limits.iter().any(is_size))?
                    .0,
                SHOWN_CHOICES,
            ),
        };
        let followed = self.first_choices(last, FOLLOWED_CHOICES);
        Some(LongRoute {
            growing: growing_variables(
                self.interpreter,
                &compiled.program,
                &*self.options.files,
                followed,
            ),
            route: Route::new(
                &self.first_choices(last, shown),
                &compiled.sources.main().name,
            ),
        })
    }

    /// The lines on which nothing ran, and those on which something did not.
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
                if matches!(
                    statement.kind,
                    StmtKind::If { .. } | StmtKind::Repeat { .. }
                ) {
                    for condition in statement.expressions() {
                        note(
                            condition.span,
                            self.runner.tested.contains(&condition.span),
                            body,
                        );
                    }
                }
            });
        }
        missed.into_iter().partition(|line| !reached.contains(line))
    }
}
