//! Stands for an editor.

use std::collections::HashMap;
use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{ALGO, Workspace, spawn_piped};
use crate::text::{CURSOR, position};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
pub const MAIN: &str = "essai.algo";

pub struct Editor {
    pub folder: Workspace,
    /// The last document to be opened or changed, and its cursor.
    pub name: String,
    pub text: String,
    pub cursor: Value,
    /// What the server has sent unasked, but for diagnostics.
    pub told: Vec<Value>,
    /// The last for each address.
    published: HashMap<String, Value>,
    server: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
    count: u32,
}

/// With this text as `essai.algo`, which is not saved.
pub fn editing(text: &str) -> Editor {
    editing_in(Workspace::new(), text)
}

pub fn editing_in(folder: Workspace, text: &str) -> Editor {
    let mut editor = Editor::start(folder, json!({}));
    editor.open(MAIN, text);
    editor
}

impl Editor {
    pub fn launch(folder: Workspace) -> Editor {
        let mut server = spawn_piped(folder.command(ALGO).args(["lsp", "--stdio"]));
        let (sender, messages) = channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while let Some(message) = next_message(&mut output) {
                let _ = sender.send(message);
            }
        });
        Editor {
            folder,
            name: String::new(),
            text: String::new(),
            cursor: Value::Null,
            told: vec![],
            published: HashMap::new(),
            input: server.stdin.take().unwrap(),
            server,
            messages,
            count: 0,
        }
    }

    pub fn start(folder: Workspace, capabilities: Value) -> Editor {
        let mut editor = Editor::launch(folder);
        let params = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.call("initialize", params).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/");
        let path = path.replace(' ', "%20").replace('é', "%C3%A9");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn open(&mut self, name: &str, marked: &str) {
        self.place_cursor(name, marked);
        let document = json!({
            "uri": self.uri(name), "languageId": "algo", "version": self.count, "text": self.text,
        });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn retype(&mut self, name: &str, marked: &str) {
        self.place_cursor(name, marked);
        self.change(json!([{ "text": self.text }]));
    }

    pub fn change(&mut self, changes: Value) {
        self.count += 1;
        let document = json!({ "uri": self.uri(&self.name), "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    /// About the cursor.
    #[track_caller]
    pub fn ask(&mut self, request: &str) -> Value {
        self.ask_with(request, json!({})).unwrap()
    }

    /// It gives the parameters of every request at once.
    pub fn ask_with(&mut self, request: &str, others: Value) -> Result<Value, Value> {
        let mut params = json!({
            "textDocument": { "uri": self.uri(&self.name) },
            "position": self.cursor,
            "range": { "start": self.cursor, "end": self.cursor },
            "context": {
                "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false,
            },
            "options": { "tabSize": 4, "insertSpaces": true },
            "ch": "\n",
            "newName": "tout_autre_nom",
        });
        params
            .as_object_mut()
            .unwrap()
            .extend(others.as_object().unwrap().clone());
        self.call(&format!("textDocument/{request}"), params)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.count += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.count, "method": method, "params": params })
                .to_string(),
        );
        loop {
            match self.receive() {
                Some(answer) if answer.get("error").is_some() => {
                    return Err(answer["error"].clone());
                }
                Some(answer) => return Ok(answer["result"].clone()),
                None => {}
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn send(&mut self, body: &str) {
        self.send_raw(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn send_raw(&mut self, text: &str) {
        self.input.write_all(text.as_bytes()).unwrap();
    }

    /// Those of the document's last version.
    pub fn diagnostics(&mut self) -> Value {
        self.diagnostics_of(&self.uri(&self.name))
    }

    /// It waits for some that it has not given yet.
    pub fn diagnostics_of(&mut self, uri: &str) -> Value {
        loop {
            match self.published.remove(uri) {
                Some(params) => return params["diagnostics"].clone(),
                None => _ = self.receive(),
            }
        }
    }

    pub fn exit_code(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn place_cursor(&mut self, name: &str, marked: &str) {
        (self.name, self.text) = (name.to_owned(), marked.replace(CURSOR, ""));
        self.cursor = position(&self.text, marked.find(CURSOR).unwrap_or(0));
        self.published.remove(&self.uri(name));
    }

    /// The answer to the last request, if that is what comes.
    fn receive(&mut self) -> Option<Value> {
        let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
            let (_, mut said) = (self.server.kill(), String::new());
            let _ = self.server.stderr.take().unwrap().read_to_string(&mut said);
            panic!(
                "the server is silent: {said}\nat {} in:\n{}",
                self.cursor, self.text
            );
        };
        if message["id"] == self.count && message.get("method").is_none() {
            return Some(message);
        } else if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.published
                .insert(params["uri"].as_str()?.to_owned(), params.clone());
        } else {
            self.told.push(message);
        }
        None
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn next_message(output: &mut impl std::io::BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output
            .read_line(&mut header)
            .ok()
            .filter(|read| *read > 0)?;
    }
    let length = header.trim().strip_prefix("Content-Length: ").unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}
