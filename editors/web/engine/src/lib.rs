//! The page's side of the tools: it takes requests and gives events, both in JSON.
//! `../../src/engine/protocol.ts` has the same shapes, as the page sees them.

mod console;
mod debugging;
mod editing;
mod exports;
mod glue;
mod inbox;
mod marking;
mod noting;
mod output;
mod problem;
mod program;
mod protocol;
mod running;
mod searching;
mod tabs;

use serde::Serialize;

use problem::Answer;
use protocol::{Event, Message, Request};
use running::Runner;

/// One request at a time, for as long as the worker lives.
fn serve() -> ! {
    let mut runner = Runner::default();
    loop {
        // An order that comes now was meant for work that has ended.
        if let Some(Message::Request(request)) = protocol::receive(f64::INFINITY) {
            answer(*request, &mut runner);
        }
    }
}

fn answer(request: Request, runner: &mut Runner) {
    match request {
        Request::Analyse { program } => reply(Ok(editing::analyse(&program))),
        Request::Complete { before, names } => reply(Ok(editing::complete(&before, &names))),
        Request::Indent { program, lines } => reply(Ok(editing::indent(&program, lines))),
        Request::Format { program } => reply(editing::format(&program)),
        Request::Help { word } => reply(editing::help(&word)),
        Request::Topics => reply(Ok(allumette::tools::help::topics())),
        Request::Decode { bytes } => reply(editing::decode(&bytes)),
        Request::Chart { program } => reply(exports::chart(&program)),
        Request::Python { program } => reply(exports::python(&program)),
        Request::Run(run) => reply(runner.run(&run)),
        Request::Enter { run, text } => reply(runner.enter(&run, &text)),
        Request::Debug { run, start } => reply(debugging::debug(&run, start)),
        Request::Trace { run, only_changes } => reply(exports::trace(&run, only_changes)),
        Request::Solve { program, search } => reply(searching::solve(&program, &search)),
        Request::Explore { program, search } => reply(searching::explore(&program, &search)),
        Request::Statement { exercise } => reply(marking::statement(&exercise)),
        Request::Mark { program, exercise } => reply(marking::mark(&program, &exercise)),
    }
}

fn reply(answer: Answer<impl Serialize>) {
    match answer {
        Ok(answer) => Event::Done {
            answer: serde_json::to_value(answer).expect("every key of an answer is a text"),
        },
        Err(refused) => Event::Refused {
            problems: refused.0,
        },
    }
    .send();
}
