//! From the states of a finished search to its report.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use typed_index_collections::TiVec;

use super::{Chance, Ending, LongRoute, Report, Stuck, Trap};
use crate::load::Compiled;
use crate::resolve::ir::{Block, StmtKind};
use crate::source::Span;
use crate::tools::check::Place;
use crate::tools::search::{
    DEFAULT_STATES, Edge, Failure, Graph, Limit, Route, Search, StateId, Step,
};

/// Of a route that made the search too large.
const SHOWN_CHOICES: usize = 40;
/// In all the endings of an incomplete search.
/// Routes get longer as it goes, so their sum is quadratic.
const LISTED_CHOICES: usize = 20 * DEFAULT_STATES;

pub fn report(search: &Search, has_goal: bool) -> Report {
    let (sources, complete) = (&search.runner.compiled.sources, search.limits.is_empty());
    let (unreached, partly_reached) = if complete {
        unreached(search)
    } else {
        Default::default()
    };
    let errors = search
        .errors
        .values()
        .map(|(error, step)| Failure::new(error, route(search, step), sources));
    let stuck = stuck(search).into_iter().map(|(stuck, step)| Trap {
        message: stuck.describe(sources),
        place: Place::of(stuck.span(), sources),
        route: route(search, step),
    });
    Report {
        complete,
        states: search.states.len(),
        endings: listed_endings(search),
        errors: errors.collect(),
        stuck: stuck.collect(),
        unreached,
        chance: has_goal.then(|| chance(search)),
        limits: search.described_limits(),
        long_path: long_route(search),
        partly_reached,
        skipped_inputs: search.skipped_inputs,
        misses_goal: has_goal && search.wins[0].is_none(),
        was_interrupted: search.limits.contains(&Limit::Interrupted),
        warnings: search.runner.log.warnings.values().cloned().collect(),
    }
}

fn route(search: &Search, last: &Step) -> Route {
    Route::new(&search.choices(last), search.runner.compiled)
}

/// Of a trap, only the states by which it is entered.
fn stuck<'s>(search: &'s Search) -> IndexMap<Stuck, &'s Step> {
    let mut stuck: IndexMap<_, _> = search
        .loops
        .iter()
        .map(|(span, step)| (Stuck::Loop(*span), step))
        .collect();
    let traps = traps(&search.graph);
    for state in traps.keys().filter(|&state| traps[state]) {
        let (step, span) = &search.states[state];
        if step.as_ref().is_none_or(|(before, _)| !traps[*before]) {
            stuck.entry(Stuck::Trap(*span)).or_insert(step);
        }
    }
    stuck
}

/// For each state, whether every way from it stays among explored states for ever.
fn traps(graph: &Graph) -> TiVec<StateId, bool> {
    let (sources, mut is_trap) = (graph.sources(), graph.for_each_state(true));
    let may_leave = |&state: &StateId| {
        graph.edges(state).is_empty()
            || graph.choices(state).any(|edge| graph.known(edge).is_none())
    };
    let mut pending: Vec<StateId> = graph.states().filter(may_leave).collect();
    while let Some(state) = pending.pop() {
        if std::mem::replace(&mut is_trap[state], false) {
            pending.extend(sources.of(state));
        }
    }
    is_trap
}

fn listed_endings(search: &Search) -> Vec<Ending> {
    let mut room = LISTED_CHOICES;
    let endings = search.endings.iter().map(|(line, step)| Ending {
        line: line.clone(),
        route: route(search, step),
    });
    let fits = |Ending { route, .. }: &Ending| {
        room = room.saturating_sub(route.inputs.len() + route.draws.len());
        room > 0 || search.limits.is_empty()
    };
    endings.take_while(fits).collect()
}

fn chance(search: &Search) -> Chance {
    let chance = match search.start {
        Edge::State(_) => super::chance::of_goal(&search.graph),
        Edge::Won(_) => Chance::Exact(1.0),
        Edge::OtherEnd | Edge::Refused | Edge::Unknown => Chance::Exact(0.0),
    };
    match chance {
        Chance::Exact(value) if !search.limits.is_empty() => Chance::AtLeast(value),
        other => other,
    }
}

fn long_route(search: &Search) -> Option<LongRoute> {
    let last = search.long_route()?;
    let mut choices = search.choices(last);
    if search.overlong.is_empty() {
        choices.truncate(SHOWN_CHOICES);
    }
    Some(LongRoute {
        growing: search.growing(last),
        route: Route::new(&choices, search.runner.compiled),
    })
}

/// The lines on which nothing ran, and those on which something did not.
fn unreached(search: &Search) -> (Vec<usize>, Vec<usize>) {
    let Compiled {
        program, sources, ..
    } = search.runner.compiled;
    let (mut reached, mut missed) = (BTreeSet::new(), BTreeSet::new());
    let mut note = |span: Span, has_run: bool, body: &Block| {
        // A function that gives its result by its name returns at its closer.
        if sources.main().holds(span) && span != body.end {
            if has_run { &mut reached } else { &mut missed }.insert(sources.line(span));
        }
    };
    for (_, body) in program.bodies() {
        body.walk(&mut |statement| {
            note(
                statement.span,
                search.runner.log.ran[statement.ids.start],
                body,
            );
            if matches!(
                statement.kind,
                StmtKind::If { .. } | StmtKind::Repeat { .. }
            ) {
                for condition in statement.expressions() {
                    note(
                        condition.span,
                        search.runner.log.tested.contains(&condition.span),
                        body,
                    );
                }
            }
        });
    }
    missed.into_iter().partition(|line| !reached.contains(line))
}
