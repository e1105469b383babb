//! A language server for rule files, over standard input and output.

mod completion;
mod diagnostics;
mod glossary;
mod names;
mod navigation;
mod text;
mod workspace;

use std::io;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request;
use lsp_types::{
    CompletionOptions, DocumentFormattingParams, OneOf, PublishDiagnosticsParams,
    ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit, Uri,
};
use serde_json::{Value, json};

use crate::check::Files;
use text::Lines;
use workspace::Workspace;

/// Answers an editor until it says to exit. `disk` finds the parents that are not open in it.
pub fn serve(disk: &dyn Files) -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    let shut_down = converse(&connection, disk)?;
    drop(connection);
    threads.join()?;
    if shut_down { Ok(()) } else { Err(io::Error::other("The editor left without a shutdown")) }
}

/// Whether the editor asked for a shutdown before it left.
fn converse(connection: &Connection, disk: &dyn Files) -> io::Result<bool> {
    let no_editor = "The input did not begin as an editor's does. `merels lsp --help` says more";
    let (id, _) = connection.initialize_start().map_err(|_| io::Error::other(no_editor))?;
    let about = json!({"name": "merels", "version": env!("CARGO_PKG_VERSION")});
    let mut server = Server { connection, workspace: Workspace::new(disk), shut_down: false };
    server
        .send(Response::new_ok(id, json!({"capabilities": capabilities(), "serverInfo": about})))?;

    let mut next = connection.receiver.recv().ok();
    while let Some(message) = next {
        match message {
            Message::Request(request) => server.answer(request)?,
            Message::Notification(note) if note.method == notification::Exit::METHOD => break,
            Message::Notification(note) => server.take_note(note)?,
            Message::Response(_) => {}
        }
        next = connection.receiver.try_recv().ok();
        // Checking waits for a pause in the typing, so that a slow file builds no backlog.
        if !next.as_ref().is_some_and(|next| server.workspace.only_edited() && is_edit(next)) {
            server.publish()?;
        }
        next = next.or_else(|| connection.receiver.recv().ok());
    }
    Ok(server.shut_down)
}

fn is_edit(message: &Message) -> bool {
    let edit = notification::DidChangeTextDocument::METHOD;
    matches!(message, Message::Notification(note) if note.method == edit)
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["\"".into(), ".".into()]),
            ..Default::default()
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace<'a>,
    shut_down: bool,
}

impl Server<'_> {
    fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        self.connection.sender.send(message.into()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        use request::*;
        let workspace = &self.workspace;
        let response_result = match method.as_str() {
            _ if self.shut_down => Err(refusal(ErrorCode::InvalidRequest, "shut down already")),
            Shutdown::METHOD => {
                self.shut_down = true;
                Ok(Value::Null)
            }
            HoverRequest::METHOD => handle::<HoverRequest>(params, |asked| {
                navigation::hover(workspace, &asked.text_document_position_params)
            }),
            GotoDefinition::METHOD => handle::<GotoDefinition>(params, |asked| {
                navigation::definition(workspace, &asked.text_document_position_params)
            }),
            Completion::METHOD => handle::<Completion>(params, |asked| {
                completion::complete(workspace, &asked.text_document_position).map(Into::into)
            }),
            DocumentSymbolRequest::METHOD => handle::<DocumentSymbolRequest>(params, |asked| {
                navigation::symbols(workspace, &asked.text_document.uri).map(Into::into)
            }),
            Formatting::METHOD => handle::<Formatting>(params, |asked| format(workspace, &asked)),
            _ => Err(refusal(ErrorCode::MethodNotFound, format!("no method {method}"))),
        };
        self.send(Response { id, response_result })
    }

    /// A notification that cannot be read has no way to be refused, so it is passed over.
    fn take_note(&mut self, note: Notification) -> io::Result<()> {
        use notification::*;
        if let Some(opened) = read::<DidOpenTextDocument>(&note) {
            self.workspace.open(opened.text_document);
        } else if let Some(changed) = read::<DidChangeTextDocument>(&note) {
            self.workspace.change(changed);
        } else if let Some(closed) = read::<DidCloseTextDocument>(&note) {
            self.workspace.close(&closed.text_document.uri);
            self.send_diagnostics(closed.text_document.uri, Vec::new(), None)?;
        } else if [DidSaveTextDocument::METHOD, DidChangeWatchedFiles::METHOD]
            .contains(&note.method.as_str())
        {
            self.workspace.disk_changed();
        }
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        for (uri, version, package) in self.workspace.take_stale() {
            let diagnostics = diagnostics::find(&self.workspace, &package);
            self.send_diagnostics(uri, diagnostics, Some(version))?;
        }
        Ok(())
    }

    fn send_diagnostics(
        &self,
        uri: Uri,
        diagnostics: Vec<lsp_types::Diagnostic>,
        version: Option<i32>,
    ) -> io::Result<()> {
        let params = PublishDiagnosticsParams { uri, diagnostics, version };
        self.send(Notification::new(notification::PublishDiagnostics::METHOD.into(), params))
    }
}

fn handle<R: request::Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> R::Result,
) -> Result<Value, ResponseError> {
    let params = serde_json::from_value(params);
    Ok(json!(handler(params.map_err(|error| refusal(ErrorCode::InvalidParams, error))?)))
}

fn read<N: notification::Notification>(note: &Notification) -> Option<N::Params> {
    (note.method == N::METHOD).then(|| serde_json::from_value(note.params.clone()).ok())?
}

fn refusal(code: ErrorCode, cause: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: cause.to_string(), data: None }
}

/// A file with a syntax error is left alone.
fn format(workspace: &Workspace, asked: &DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let text = workspace.text(&asked.text_document.uri)?;
    let new_text = crate::format::format(text).ok()?;
    let range = Lines::new(text).range(0..text.len());
    Some(if new_text == text { Vec::new() } else { vec![TextEdit { range, new_text }] })
}
