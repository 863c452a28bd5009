//! `algo lsp`: the Language Server Protocol, over `tools::ide`.
//!
//! It only translates. A `textDocument/hover` at a line and a column becomes a byte offset for the
//! `Analysis`, whose answer goes back in the protocol's terms.

mod changes;
mod client;
mod colours;
mod completion;
mod diagnostics;
mod documents;
mod editing;
mod hover;
mod navigation;
mod places;
mod server;
mod transport;
mod uri;

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use allumette::tools::files::Disk;

use super::{CommandResult, Refusal, screen};
use server::{Server, Stage};

/// An editor often follows a change with a request, which should not wait for the diagnostics.
const QUIET: Duration = Duration::from_millis(2);
/// Between two looks at the disk. Not every editor tells when a file changes there.
const IDLE: Duration = Duration::from_millis(500);

pub fn serve(disk: &Disk) -> CommandResult {
    if io::stdin().is_terminal() {
        return Err(
            Refusal::new("« algo lsp » est lancé par un éditeur, et non au clavier")
                .hint("pour chercher les erreurs d'un programme : algo check FICHIER"),
        );
    }
    let (inbox, mut server) = (transport::listen()?, Server::new(disk.clone()));
    loop {
        let patience = if server.documents.is_any_unchecked() {
            QUIET
        } else {
            IDLE
        };
        match inbox.next(patience) {
            Ok(Ok(message)) => server.receive(message),
            Ok(Err(cause)) => transport::refuse(&cause)?,
            Err(RecvTimeoutError::Timeout) => server.check_until(&|| inbox.has_more()),
            Err(RecvTimeoutError::Disconnected) => server.leave(),
        }
        for message in server.outbox.drain(..) {
            screen::print_bytes(&transport::framed(&message))?;
        }
        if let Stage::Over(exit) = server.stage {
            return Ok(exit);
        }
    }
}
