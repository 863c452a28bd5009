//! The server's life, and which function takes each request.

use std::path::PathBuf;

use allumette::tools::files::Disk;
use allumette::tools::ide::{Analysis, Lines, Workspace};
use gen_lsp_types::*;
use lsp_server::{ErrorCode, Message, Response, ResponseError};
use serde_json::Value;

use super::client::{self, Client};
use super::documents::Documents;
use super::{places, uri};
use crate::cli::{Exit, Refusal};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Starting,
    Serving,
    ShutDown,
    Over(Exit),
}

pub struct Server {
    pub stage: Stage,
    pub client: Client,
    pub workspace: Workspace,
    pub documents: Documents,
    pub outbox: Vec<Message>,
    requests_sent: i32,
}

type Answer = Result<Value, ResponseError>;

impl Server {
    pub fn new(disk: Disk) -> Server {
        Server {
            stage: Stage::Starting,
            client: Client::default(),
            workspace: Workspace::new(disk),
            documents: Documents::default(),
            outbox: vec![],
            requests_sent: 0,
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                let response_result = self.answer(&request.method, request.params);
                self.outbox.push(Message::Response(Response {
                    id: request.id,
                    response_result,
                }));
            }
            Message::Notification(told) if told.method == "exit" => self.leave(),
            Message::Notification(told) if self.stage == Stage::Serving => {
                if self.take_note(&told.method, told.params).is_err() {
                    self.warn(format!("un message « {} » n'est pas compris", told.method));
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }

    pub fn leave(&mut self) {
        self.check();
        let was_told = self.stage == Stage::ShutDown;
        self.stage = Stage::Over(if was_told { Exit::Done } else { Exit::Failed });
    }

    pub fn notify<N: Notification>(&mut self, params: N::Params) {
        let notification = lsp_server::Notification::new(N::METHOD.to_string(), params);
        self.outbox.push(notification.into());
    }

    /// Its answer is not awaited.
    pub fn ask<R: Request>(&mut self, params: R::Params) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        let request = lsp_server::Request::new(self.requests_sent.into(), R::METHOD.into(), params);
        self.outbox.push(request.into());
    }

    pub fn warn(&mut self, message: String) {
        self.notify::<ShowMessageNotification>(ShowMessageParams {
            kind: MessageType::Warning,
            message,
        });
    }

    /// `None` unless it is an open program.
    pub fn path(&self, document: &TextDocumentIdentifier) -> Option<PathBuf> {
        let open = self
            .documents
            .get(&document.uri)
            .filter(|open| open.is_program())?;
        Some(open.path.clone())
    }

    pub fn analysis(&mut self, document: &TextDocumentIdentifier) -> Option<&Analysis> {
        let analysis = self.workspace.analysis(&self.path(document)?).ok()?;
        analysis.is_as_written().then_some(analysis)
    }

    /// With the offset of the cursor.
    pub fn at(
        &mut self,
        cursor: &TextDocumentPositionParams,
    ) -> Option<(&Analysis, Lines<'_>, usize)> {
        let analysis = self.analysis(&cursor.text_document)?;
        let lines = Lines::of(analysis.text());
        let offset = lines.offset(places::position(cursor.position));
        Some((analysis, lines, offset))
    }

    /// As the workspace takes it, for a request that reaches other files.
    pub fn path_and_offset(
        &mut self,
        cursor: &TextDocumentPositionParams,
    ) -> Option<(PathBuf, usize)> {
        let (.., offset) = self.at(cursor)?;
        Some((self.path(&cursor.text_document)?, offset))
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        match (self.stage, method) {
            (Stage::Starting, "initialize") => {
                (self.stage, self.client) = (Stage::Serving, Client::of(&params));
                self.workspace.folders =
                    client::folders(&params).filter_map(uri::to_path).collect();
                Ok(client::welcome())
            }
            (Stage::Starting, _) => Err(failure(
                ErrorCode::ServerNotInitialized,
                "le serveur attend « initialize »",
            )),
            (Stage::Serving, "initialize") | (Stage::ShutDown | Stage::Over(_), _) => Err(failure(
                ErrorCode::InvalidRequest,
                "cette demande vient trop tard",
            )),
            (Stage::Serving, "shutdown") => {
                self.check();
                self.documents.all.clear();
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving, _) => self.route(method, params),
        }
    }

    fn route(&mut self, method: &str, params: Value) -> Answer {
        match method.strip_prefix("textDocument/").unwrap_or_default() {
            "codeAction" => self.reply::<CodeActionRequest>(params, Self::quick_fixes),
            "completion" => self.reply::<CompletionRequest>(params, Self::completions),
            "definition" => self.reply::<DefinitionRequest>(params, Self::definitions),
            "documentHighlight" => {
                self.reply::<DocumentHighlightRequest>(params, Self::occurrences)
            }
            "documentSymbol" => self.reply::<DocumentSymbolRequest>(params, Self::outline),
            "foldingRange" => self.reply::<FoldingRangeRequest>(params, Self::folds),
            "formatting" => self.reply::<DocumentFormattingRequest>(params, Self::format),
            "hover" => self.reply::<HoverRequest>(params, Self::hover),
            "onTypeFormatting" => {
                self.reply::<DocumentOnTypeFormattingRequest>(params, Self::indent)
            }
            "prepareRename" => self.try_reply::<PrepareRenameRequest>(params, Self::renamable),
            "references" => self.reply::<ReferencesRequest>(params, Self::references),
            "rename" => self.try_reply::<RenameRequest>(params, Self::rename),
            "semanticTokens/full" => self.reply::<SemanticTokensRequest>(params, Self::colours),
            "signatureHelp" => self.reply::<SignatureHelpRequest>(params, Self::call_help),
            _ => Err(failure(
                ErrorCode::MethodNotFound,
                "le serveur ne connaît pas cette demande",
            )),
        }
    }

    fn reply<R: Request>(
        &mut self,
        params: Value,
        work: fn(&mut Self, R::Params) -> R::Result,
    ) -> Answer {
        self.try_reply::<R>(params, |server, params| Ok(work(server, params)))
    }

    fn try_reply<R: Request>(
        &mut self,
        params: Value,
        work: impl FnOnce(&mut Self, R::Params) -> Result<R::Result, Refusal>,
    ) -> Answer {
        let params = serde_json::from_value(params).map_err(|error| ResponseError {
            data: Some(error.to_string().into()),
            ..failure(
                ErrorCode::InvalidParams,
                "les paramètres de cette demande ne sont pas compris",
            )
        })?;
        let result = work(self, params)
            .map_err(|refusal| failure(ErrorCode::RequestFailed, &refusal.on_one_line()))?;
        Ok(serde_json::to_value(result).expect("every key of an answer is a text"))
    }
}

fn failure(code: ErrorCode, message: &str) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.to_owned(),
        data: None,
    }
}
