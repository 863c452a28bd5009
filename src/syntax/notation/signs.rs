//! What only one notation has.

use super::{Base, Evidence};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::{Role, Token, Tokens};

struct Signs<'a> {
    file: &'a SourceFile,
    all: &'a Tokens,
    /// The calls to what the program does not define: a folded name without its `_`, and the
    /// tokens from that name on.
    calls: Vec<(String, &'a [Token])>,
}

pub fn find(file: &SourceFile, all: &Tokens) -> Option<(Base, Evidence)> {
    let call_at = |at: usize| {
        let [name, bracket, ..] = &all.list[at..] else {
            return None;
        };
        let is_method = at > 0 && all.list[at - 1].lexeme == Lexeme::Dot;
        let is_call =
            bracket.lexeme == Lexeme::OpenParen && name.role == Role::Unknown && !is_method;
        Some((
            name.key().filter(|_| is_call)?.replace('_', ""),
            &all.list[at..],
        ))
    };
    let signs = Signs {
        file,
        all,
        calls: (0..all.list.len()).filter_map(call_at).collect(),
    };
    let sure = [
        (Base::Algobox, Signs::algobox as fn(&_) -> _),
        (Base::Larp, Signs::larp),
        (Base::OldTunisia, Signs::old_tunisia),
        (Base::Tunisia, Signs::tunisia),
    ];
    sure.into_iter()
        .find_map(|(base, sign)| Some((base, Evidence::Sign(sign(&signs)?))))
        .or_else(|| signs.either_tunisia())
}

impl Signs<'_> {
    fn token(&self, test: impl Fn(&Token) -> bool) -> Option<Span> {
        self.all
            .list
            .iter()
            .find(|token| test(token))
            .map(|token| token.span)
    }

    /// `test` is given the tokens from the name on.
    fn call_if(&self, names: &[&str], test: impl Fn(&[Token]) -> bool) -> Option<Span> {
        let mut calls = self.calls.iter();
        calls
            .find(|(name, call)| names.contains(&&**name) && test(call))
            .map(|(_, call)| call[0].span)
    }

    fn call(&self, names: &[&str]) -> Option<Span> {
        self.call_if(names, |_| true)
    }

    fn is_spelled(&self, token: &Token, start: &str) -> bool {
        fold(token.text(self.file)).starts_with(start)
    }

    /// Schoolbooks have the same words, but with spaces between them.
    fn algobox(&self) -> Option<Span> {
        let is_joined =
            |token: &Token, keyword| token.is(keyword) && token.text(self.file).contains('_');
        self.token(|token| is_joined(token, Keyword::StartsAtZero))
            .or_else(|| {
                self.token(|token| is_joined(token, Keyword::Begin(BlockKind::Program)))?;
                self.token(|token| {
                    is_joined(token, Keyword::Becomes)
                        || token.is(Keyword::WriteLine) && token.text(self.file).ends_with('*')
                })
            })
    }

    fn larp(&self) -> Option<Span> {
        let remark = |comment: &Span| self.file.slice(*comment).strip_prefix("\\\\");
        let heading = self.all.comments().next().filter(|first| {
            remark(first).is_some_and(|text| fold(text.trim()) == "module principal")
        });
        let is_own_word = |token: &Token| {
            token.is(Keyword::Read) && self.is_spelled(token, "requete")
                || token.is(Keyword::Switch) && self.is_spelled(token, "selectionner")
        };
        heading
            .or_else(|| self.token(is_own_word))
            .or_else(|| self.call(&["sousensemble"]))
            .or_else(|| {
                self.all.comments().find_map(|comment| remark(&comment))?;
                self.call(&["compter", "capacite", "position", "absolu"])
            })
    }

    fn old_tunisia(&self) -> Option<Span> {
        let defines = |token: &Token| {
            token.is(Keyword::Procedure) && self.is_spelled(token, "def proc")
                || token.is(Keyword::Function) && self.is_spelled(token, "def fn")
        };
        let is_step_zero = |token: &Token| {
            token.starts_line
                && token.is(Keyword::Begin(BlockKind::Unnamed))
                && self
                    .file
                    .slice(self.file.line_span(token.line as usize))
                    .trim_start()
                    .starts_with("0)")
        };
        self.token(|token| defines(token) || is_step_zero(token))
            .or_else(|| {
                self.call_if(
                    &["convch", "val", "valeur", "efface", "effacer", "insere"],
                    |call| call[0].starts_line && has_comma(call),
                )
            })
    }

    fn tunisia(&self) -> Option<Span> {
        let is_from_zero = |call: &[Token]| {
            let start = arguments(call)
                .skip_while(|token| token.lexeme != Lexeme::Comma)
                .nth(1);
            start.is_some_and(|start| start.text(self.file) == "0")
                && arguments(call)
                    .filter(|token| token.lexeme == Lexeme::Comma)
                    .count()
                    == 2
        };
        let has_path_first = |call: &[Token]| {
            let is_binary_mode = |token: &Token| {
                token.lexeme == Lexeme::Text
                    && ["rb", "wb", "ab"].contains(
                        &token
                            .text(self.file)
                            .trim_matches(|c: char| !c.is_alphabetic()),
                    )
            };
            call.get(2)
                .is_some_and(|first| first.lexeme == Lexeme::Text)
                || arguments(call).any(is_binary_mode)
        };
        self.call(&["ecrirenl", "lireligne"])
            .or_else(|| self.call_if(&["effacer"], has_comma))
            .or_else(|| self.call_if(&["souschaine"], is_from_zero))
            .or_else(|| self.call_if(&["ouvrir"], has_path_first))
    }

    /// Both Tunisian notations have these. A loop over a text's length tells which it is.
    fn either_tunisia(&self) -> Option<(Base, Evidence)> {
        let doubtful = self.call(&["pos"]).or_else(|| self.call(&["estnum"]));
        // Only the newer conventions mark a shared parameter so.
        let is_marked =
            |three: &[Token]| three[0].lexeme == Lexeme::At && three[2].lexeme == Lexeme::Colon;
        let has_mark = self.all.list.windows(3).any(is_marked);
        let table = self.all.tables.iter().find_map(|table| table.title);
        let sign = doubtful
            .or(table)
            .or(self.call(&["souschaine"]).filter(|_| has_mark))?;
        let start_of_loop = self.all.list.windows(3).find_map(|three| {
            let measures = matches!(three[2].key(), Some("long" | "longueur"));
            (three[1].is(Keyword::To) && measures).then(|| three[0].text(self.file))
        });
        Some(match start_of_loop {
            Some("0") if doubtful.or(table).is_some() => (Base::Tunisia, Evidence::Sign(sign)),
            _ if has_mark && doubtful.is_some() => (Base::Tunisia, Evidence::Sign(sign)),
            Some("1") => (Base::OldTunisia, Evidence::Doubtful(sign)),
            _ if let Some(word) = self.call(&["pos", "souschaine"]) => {
                (Base::Tunisia, Evidence::Doubtful(word))
            }
            _ => (Base::Tunisia, Evidence::Sign(sign)),
        })
    }
}

/// The tokens that stand directly in the brackets of a call.
fn arguments(call: &[Token]) -> impl Iterator<Item = &Token> {
    const LOOKED_AT: usize = 100;
    let with_depth = call[2..].iter().take(LOOKED_AT).scan(0, |depth, token| {
        *depth += i32::from(matches!(
            token.lexeme,
            Lexeme::OpenParen | Lexeme::OpenBracket
        ));
        *depth -= i32::from(matches!(
            token.lexeme,
            Lexeme::CloseParen | Lexeme::CloseBracket
        ));
        (*depth >= 0).then_some((*depth, token))
    });
    with_depth
        .filter(|(depth, _)| *depth == 0)
        .map(|(_, token)| token)
}

fn has_comma(call: &[Token]) -> bool {
    arguments(call).any(|token| token.lexeme == Lexeme::Comma)
}
