//! How one author writes the keywords, so that what is shown to them reads like their own text.

use super::keywords::{BlockKind, Class, Keyword};
use super::lexer::Lexeme;
use super::tokens::Token;
use super::words::starts_with_arrow;
use crate::diagnostic::excerpt;
use crate::source::{SourceFile, fold};

const ARROW: &str = "←";

/// The closers that hints name: the book's word, and the words after `fin`.
const CLOSERS: &[(BlockKind, &str, &str)] = &[
    (BlockKind::If, "fsi", "si"),
    (BlockKind::For, "fpour", "pour"),
    (BlockKind::While, "ftant", "tant que"),
    (BlockKind::Switch, "fselon", "selon"),
    (BlockKind::Routine, "fin fonction", "fonction"),
    (BlockKind::Routine, "fin procédure", "procédure"),
];

/// The default is the book's.
#[derive(Clone, Default)]
pub struct Spellings {
    /// The first that the text has for each.
    words: Vec<(Keyword, String)>,
    arrow: Option<String>,
}

impl Spellings {
    pub fn of(file: &SourceFile, tokens: &[Token]) -> Spellings {
        let mut found = Spellings::default();
        for (at, token) in tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| token.origin.is_none())
        {
            if let Some(keyword) = token.plain_keyword()
                && found.written(keyword).is_none()
            {
                found.words.push((keyword, excerpt(file.slice(token.span))));
            }
            if found.arrow.is_none()
                && starts_with_arrow(&tokens[at..])
                && !has_symbol_font(file.slice(token.span))
            {
                // `<-` and `<--` are several tokens.
                let dashes = tokens[at + 1..]
                    .iter()
                    .take(2)
                    .take_while(|next| next.is_glued(Lexeme::Minus));
                let last = dashes
                    .last()
                    .filter(|_| matches!(token.lexeme, Lexeme::Compare(_)))
                    .unwrap_or(token);
                found.arrow = Some(excerpt(file.slice(token.span.to(last.span))));
            }
        }
        found
    }

    pub fn written(&self, keyword: Keyword) -> Option<&str> {
        let found = self.words.iter().find(|(known, _)| *known == keyword);
        found.map(|(_, word)| word.as_str())
    }

    pub fn word(&self, keyword: Keyword) -> &str {
        self.written(keyword).unwrap_or(keyword.spelling())
    }

    /// The author's own, or else the book's with the capitals of their other words.
    pub fn like_the_others(&self, keyword: Keyword) -> String {
        match (self.written(keyword), keyword) {
            (Some(own), _) => own.to_owned(),
            (None, Keyword::End(_)) => self.closer_like_the_others(keyword.spelling()),
            (None, _) => self.in_usual_case(keyword.spelling()),
        }
    }

    pub fn closer_like_the_others(&self, book: &str) -> String {
        let has_model = CLOSERS
            .iter()
            .any(|(kind, ..)| self.written(Keyword::End(*kind)).is_some());
        if has_model {
            self.apply(book)
        } else {
            self.in_usual_case(book)
        }
    }

    /// That of the first word that starts a statement.
    pub fn in_usual_case(&self, word: &str) -> String {
        let mut models = self
            .words
            .iter()
            .filter(|(known, _)| known.has(Class::StartsClause));
        models
            .next()
            .map_or_else(|| word.to_owned(), |(_, model)| in_case_of(model, word))
    }

    pub fn arrow(&self) -> &str {
        self.arrow.as_deref().unwrap_or(ARROW)
    }

    /// The author's own, or else one that is built like their other closers.
    fn closer(&self, kind: BlockKind, book: &str, block: &str) -> String {
        let own = self.written(Keyword::End(kind));
        // `fin fonction` and `fin procédure` are one keyword.
        let fits = |own: &&str| kind != BlockKind::Routine || fold(own).contains(&block[..3]);
        if let Some(own) = own.filter(fits) {
            return own.to_owned();
        }
        let mut others = CLOSERS
            .iter()
            .filter_map(|(kind, ..)| self.written(Keyword::End(*kind)));
        let Some(model) = others.next() else {
            return book.to_owned();
        };
        if !fold(model).starts_with("fin") {
            return in_case_of(model, book);
        }
        let separator = model
            .chars()
            .nth(3)
            .filter(|c| " _-".contains(*c))
            .map(String::from);
        let second = model
            .get(3..)
            .unwrap_or(model)
            .trim_start_matches([' ', '_', '-']);
        let words = block.split(' ').map(|word| in_case_of(second, word));
        let words: Vec<_> = std::iter::once(in_case_of(model, "fin"))
            .chain(words)
            .collect();
        words.join(&separator.unwrap_or_default())
    }

    /// A hint or an edit, written with the book's words, in the author's.
    pub fn apply(&self, text: &str) -> String {
        let mut text = text.replace(&format!(" {ARROW} "), &format!(" {} ", self.arrow()));
        for (kind, book, block) in CLOSERS {
            text = replace_word(&text, book, &self.closer(*kind, book, block));
        }
        // Elsewhere than at the start of a quotation, these are plain French.
        for keyword in [Keyword::Write, Keyword::Read, Keyword::Return] {
            let quoted = |word: &str| format!("« {word} ");
            text = text.replace(&quoted(keyword.spelling()), &quoted(self.word(keyword)));
        }
        text
    }
}

/// Whether it has what the Symbol font draws as `←`, `≤`, `≥` or `≠`, and any other font does not.
pub fn has_symbol_font(text: &str) -> bool {
    text.contains(|c| matches!(c, 'ß' | '¬' | '£' | '³' | '¹' | '\u{F000}'..='\u{F0FF}'))
}

/// `word`, with the capitals of `model`: all, the first or none.
pub fn in_case_of(model: &str, word: &str) -> String {
    if !model.chars().any(char::is_lowercase) {
        return word.to_uppercase();
    }
    let mut letters = word.chars();
    match letters
        .next()
        .filter(|_| model.starts_with(char::is_uppercase))
    {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => word.to_owned(),
    }
}

fn replace_word(text: &str, word: &str, other: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut out, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(word) {
        let end = at + word.len();
        if !text[..at].ends_with(is_in_word) && !text[end..].starts_with(is_in_word) {
            out = out + &text[done..at] + other;
            done = end;
        }
    }
    out + &text[done..]
}
