//! Messages on the standard streams.
//!
//! `lsp_server`'s own reader is not used: it gives up at the first message that it cannot decode,
//! and allocates whatever length a header claims.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use allumette::tools::limits::OutOfMemory;
use lsp_server::{ErrorCode, Message};
use serde::Serialize;
use serde_json::json;

use crate::cli::{Refusal, screen};

const LENGTH: &str = "content-length:";

/// A message, or why it is not understood.
type Received = Result<Message, String>;

pub struct Inbox {
    receiver: Receiver<Received>,
    peeked: Cell<Option<Received>>,
}

impl Inbox {
    pub fn next(&self, patience: Duration) -> Result<Received, RecvTimeoutError> {
        self.peeked
            .take()
            .map_or_else(|| self.receiver.recv_timeout(patience), Ok)
    }

    pub fn has_more(&self) -> bool {
        let next = self.next(Duration::ZERO).ok();
        let has_more = next.is_some();
        self.peeked.set(next);
        has_more
    }
}

pub fn listen() -> Result<Inbox, Refusal> {
    let (sender, receiver) = channel();
    let relay = move || {
        let mut input = io::stdin().lock();
        while let Some(body) = next_body(&mut input) {
            let text = without_lone_surrogates(String::from_utf8_lossy(&body).into_owned());
            let message = serde_json::from_str(&text).map_err(|error| error.to_string());
            if sender.send(message).is_err() {
                return;
            }
        }
    };
    let spawned = std::thread::Builder::new().spawn(relay);
    spawned
        .map(|_| Inbox {
            receiver,
            peeked: Cell::default(),
        })
        .map_err(|_| Refusal::new(OutOfMemory::MESSAGE))
}

pub fn framed(message: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Versioned<T> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        message: T,
    }
    let body = serde_json::to_string(&Versioned {
        jsonrpc: "2.0",
        message,
    });
    let body = body.expect("every key of a message is a text");
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

pub fn refuse(cause: &str) -> Result<(), Refusal> {
    let error = json!({
        "code": ErrorCode::ParseError as i32,
        "message": "ce message n'est pas compris",
        "data": cause,
    });
    screen::print_bytes(&framed(&json!({ "id": null, "error": error })))
}

/// What comes before a header is skipped, so a wrong length loses one message only.
fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    for line in input.by_ref().split(b'\n') {
        let line = String::from_utf8_lossy(&line.ok()?).to_ascii_lowercase();
        match line.rsplit_once(LENGTH) {
            Some((_, digits)) => length = digits.trim().parse().ok(),
            None if line.trim().is_empty() && length.is_some() => break,
            None => {}
        }
    }
    let mut body = Vec::new();
    input.take(length?).read_to_end(&mut body).ok()?;
    Some(body)
}

/// An editor's text may hold half an emoji, which serde refuses. To lose that change would shift
/// every later one, so it becomes a character of the same width.
fn without_lone_surrogates(mut json: String) -> String {
    const ESCAPE: usize = r"\u0000".len();
    let mut from = 0;
    while let Some(at) = json.as_bytes()[from..]
        .iter()
        .position(|&byte| byte == b'\\')
    {
        let at = from + at;
        let unit =
            |at| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
        let length = match (unit(at), unit(at + ESCAPE)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 2 * ESCAPE,
            (Some(0xD800..0xE000), _) => {
                json.replace_range(at..at + ESCAPE, r"\ufffd");
                ESCAPE
            }
            _ => 2,
        };
        from = json.len().min(at + length);
    }
    json
}
