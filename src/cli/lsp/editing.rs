//! The requests that change a text: formatting, indenting and renaming.

use std::collections::HashMap;

use allumette::tools::ide;
use gen_lsp_types::*;

use super::places;
use super::server::Server;
use crate::cli::Refusal;

impl Server {
    /// A refusal is a message and no error, since many editors format at each save.
    pub fn format(&mut self, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let path = self.path(&params.text_document)?;
        match self.workspace.formatted(&path) {
            Ok(edit) => Some(text_edits(edit)),
            Err(refusal) => {
                self.warn(format!(
                    "mise en forme impossible : {}",
                    refusal.on_one_line()
                ));
                None
            }
        }
    }

    /// Once a line has ended: its own margin, and that of the next.
    pub fn indent(&mut self, params: DocumentOnTypeFormattingParams) -> Option<Vec<TextEdit>> {
        let path = self.path(&params.text_document)?;
        Some(text_edits(
            self.workspace.margins_around(&path, params.position.line),
        ))
    }

    pub fn renamable(
        &mut self,
        params: PrepareRenameParams,
    ) -> Result<Option<PrepareRenameResult>, Refusal> {
        let Some((analysis, lines, offset)) = self.at(&params.text_document_position_params) else {
            return Ok(None);
        };
        Ok(Some(
            places::range_in(&lines, &analysis.renamable(offset)?).into(),
        ))
    }

    pub fn rename(&mut self, params: RenameParams) -> Result<Option<WorkspaceEdit>, Refusal> {
        let (cursor, new) = (
            &params.text_document_position_params,
            params.new_name.trim(),
        );
        let Some((path, offset)) = self.path_and_offset(cursor) else {
            return Ok(None);
        };
        let found = self.workspace.rename(&path, offset, new)?;
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for Location { uri, range } in self.locations(found) {
            changes
                .entry(uri)
                .or_default()
                .push(TextEdit::new(range, new.to_owned()));
        }
        Ok(Some(WorkspaceEdit::new(Some(changes), None, None)))
    }
}

fn text_edits(edits: impl IntoIterator<Item = ide::Edit>) -> Vec<TextEdit> {
    let edit = |(range, text)| TextEdit::new(places::range(range), text);
    edits.into_iter().map(edit).collect()
}
