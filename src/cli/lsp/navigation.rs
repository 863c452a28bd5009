//! Definitions, references, the outline and folds.

use allumette::tools::ide::{Fold, Heading, Kind, Lines, References};
use gen_lsp_types::*;

use super::places;
use super::server::Server;

impl Server {
    pub fn definitions(&mut self, params: DefinitionParams) -> Option<DefinitionResponse> {
        let (path, offset) = self.path_and_offset(&params.text_document_position_params)?;
        let places = self.workspace.definitions(&path, offset).into_iter();
        let locations = places.map(|place| self.documents.location(place));
        Some(Definition::LocationList(locations.collect()).into())
    }

    pub fn references(&mut self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (path, offset) = self.path_and_offset(&params.text_document_position_params)?;
        let found = self
            .workspace
            .references(&path, offset, params.context.include_declaration);
        Some(self.locations(found))
    }

    pub fn locations(&mut self, References { places, warning }: References) -> Vec<Location> {
        warning.into_iter().for_each(|warning| self.warn(warning));
        places
            .into_iter()
            .map(|place| self.documents.location(place))
            .collect()
    }

    pub fn occurrences(
        &mut self,
        params: DocumentHighlightParams,
    ) -> Option<Vec<DocumentHighlight>> {
        let (analysis, lines, offset) = self.at(&params.text_document_position_params)?;
        let highlight = |bytes| DocumentHighlight::new(places::range_in(&lines, bytes), None);
        Some(analysis.occurrences(offset).iter().map(highlight).collect())
    }

    pub fn outline(&mut self, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        let analysis = self.analysis(&params.text_document)?;
        Some(symbols(analysis.outline(), &Lines::of(analysis.text())).into())
    }

    pub fn folds(&mut self, params: FoldingRangeParams) -> Option<Vec<FoldingRange>> {
        let range = |fold: Fold| FoldingRange {
            start_line: fold.first_line as u32,
            end_line: fold.last_line as u32,
            kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
            ..FoldingRange::default()
        };
        Some(
            self.analysis(&params.text_document)?
                .folds()
                .into_iter()
                .map(range)
                .collect(),
        )
    }
}

fn symbols(headings: Vec<Heading>, lines: &Lines) -> Vec<DocumentSymbol> {
    let symbol = |heading: Heading| {
        let kind = match heading.kind {
            Kind::Variable | Kind::Parameter => SymbolKind::Variable,
            Kind::Constant => SymbolKind::Constant,
            Kind::Routine | Kind::Builtin => SymbolKind::Function,
            Kind::Type => SymbolKind::Struct,
            Kind::Field => SymbolKind::Field,
            Kind::Value => SymbolKind::EnumMember,
        };
        let [whole, name] =
            [&heading.whole, &heading.name_range].map(|bytes| places::range_in(lines, bytes));
        let children = Some(symbols(heading.children, lines));
        DocumentSymbol::new(
            heading.name,
            heading.detail,
            kind,
            None,
            None,
            whole,
            name,
            children,
        )
    };
    headings.into_iter().map(symbol).collect()
}
