//! Lexemes to tokens: their place on the line, their keyword, and their brackets.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ast::{Compare, Name};
use super::keywords::{self, BlockKind, Keyword};
use super::lexer::{Flaw, Lexeme, lex};
use super::messages;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{SourceFile, Span, TAB_WIDTH, composed, fold, is_invisible};

pub const EQUALS: Lexeme = Lexeme::Compare(Compare::Eq);

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    pub span: Span,
    pub keyword: Option<Keyword>,
    /// Present on one word, absent on a keyword of several.
    pub name: Option<Name>,
    pub role: Role,
    /// Elsewhere the name of a type may also be a variable's, as in `point : Point`.
    pub defines_type: bool,
    pub line: u32,
    pub column: u32,
    /// First on its line, and not inside brackets.
    pub starts_line: bool,
    /// No space parts it from the token before.
    pub glued: bool,
}

/// What the program makes of a word, as far as that can be seen before parsing.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Role {
    Unknown,
    Variable,
    Function,
    Procedure,
    Type,
}

#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
}

impl Token {
    pub fn is(&self, keyword: Keyword) -> bool {
        self.keyword == Some(keyword)
    }

    /// Whether it can be a name where one is required.
    pub fn may_be_name(&self) -> bool {
        self.name.is_some() && (self.role != Role::Unknown || !self.keyword.is_some_and(Keyword::is_reserved))
    }

    /// Whether it is a name where a keyword could stand as well.
    pub fn is_name(&self) -> bool {
        self.name.is_some() && (self.role != Role::Unknown || self.keyword.is_none())
    }

    pub fn ends_operand(&self) -> bool {
        use Lexeme::*;
        matches!(self.lexeme, Int | Real | Text | CloseParen | CloseBracket) || self.is_name()
    }

    pub fn expects_operand(&self) -> bool {
        use Keyword as K;
        use Lexeme::*;
        match self.lexeme {
            Word => self.keyword.is_some_and(|keyword| {
                matches!(
                    keyword,
                    K::To | K::Of | K::Going | K::Until | K::Step | K::While | K::If | K::Switch
                ) && !self.is_name()
                    || matches!(keyword, K::And | K::Or | K::Not | K::Div | K::Mod | K::In | K::Becomes)
            }),
            Int | Real | Text | CloseParen | CloseBracket | Semicolon | Colon | Caret | Squared => false,
            NoLineEnd | Bad(_) => false,
            _ => true,
        }
    }
}

pub fn tokenize(file: &SourceFile) -> Result<Tokens, Diagnostic> {
    let mut all = place(file)?;
    drop_line_numbers(&mut all.tokens);
    all.tokens = join_keywords(all.tokens);
    mark_block_braces(&mut all, file);
    mark_final_backslashes(&mut all.tokens);
    pair_brackets(&mut all.tokens)?;
    Ok(all)
}

fn place(file: &SourceFile) -> Result<Tokens, Diagnostic> {
    let mut all = Tokens::default();
    let mut words: FxHashMap<&str, _> = FxHashMap::default();
    let (mut line, mut column, mut seen) = (1, 0, 0);
    for (lexeme, range) in lex(&file.text) {
        for c in file.text[seen..range.start].chars() {
            match c {
                '\n' => (line, column) = (line + 1, 0),
                '\t' => column += TAB_WIDTH - column % TAB_WIDTH,
                _ if is_invisible(c) || ('\u{300}'..='\u{36F}').contains(&c) => {}
                _ => column += 1,
            }
        }
        seen = range.start;
        let span = file.span(range.start, range.end);
        if lexeme == Lexeme::Comment {
            all.comments.push(span);
            continue;
        }
        let (mut name, mut keyword) = (None, None);
        if lexeme == Lexeme::Word {
            let (text, key, found) =
                words.entry(&file.text[range]).or_insert_with_key(|word| read_word(word));
            (name, keyword) = (Some(Name { text: text.clone(), key: key.clone(), span }), *found);
        }
        let previous = all.tokens.last();
        let starts_line = previous.is_none_or(|previous| previous.line != line);
        let glued = previous.is_some_and(|previous| previous.span.end == span.start);
        all.tokens.push(Token {
            lexeme,
            span,
            keyword,
            name,
            role: Role::Unknown,
            defines_type: false,
            line,
            column,
            starts_line,
            glued,
        });
        if all.tokens.len() > limits::SOURCE_TOKENS {
            return Err(messages::too_many_tokens(span, limits::SOURCE_TOKENS));
        }
    }
    Ok(all)
}

fn read_word(word: &str) -> (Rc<str>, Rc<str>, Option<Keyword>) {
    let text = composed(&word.replace(['’', '‘', '´', '`'], "'").replace(is_invisible, ""));
    let key = fold(&text);
    let keyword = keywords::lookup(&key);
    (text.into(), key.into(), keyword)
}

/// Drops the numbers of a listing whose lines are numbered one after the other.
fn drop_line_numbers(tokens: &mut Vec<Token>) {
    let is_number = |token: &Token| token.starts_line && token.lexeme == Lexeme::Int;
    let Some(first) = tokens.iter().position(is_number) else { return };
    let lines = tokens[first..].iter().filter(|token| token.starts_line).count();
    let labels_a_word =
        |pair: &&[Token]| is_number(&pair[0]) && pair[1].lexeme == Lexeme::Word && !pair[1].starts_line;
    let numbered = tokens[first..].windows(2).filter(labels_a_word).count();
    let is_prose = tokens[first..].iter().filter(|token| is_number(token)).count() < lines;
    let is_algobox = || tokens.iter().any(|token| token.is(Keyword::Begin(BlockKind::Program)));
    if numbered < 3 || numbered * 2 < lines || (is_prose && !is_algobox()) {
        return;
    }
    let mut after_number = false;
    tokens.retain_mut(|token| {
        let dropped = is_number(token);

        token.starts_line |= std::mem::replace(&mut after_number, dropped);
        !dropped
    });
}

fn join_keywords(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = tokens.into_iter();
    while let Some(mut token) = rest.next() {
        let previous = joined.last().filter(|_| !token.starts_line);
        if let Some((keyword, length)) = longest_keyword(&token, rest.as_slice(), previous) {
            let last = rest.nth(length - 1).expect("counted in the rest");
            token = Token { keyword: Some(keyword), name: None, span: token.span.to(last.span), ..token };
        }
        let starred = rest.as_slice().first().is_some_and(|next| next.glued && next.lexeme == Lexeme::Star);
        if starred && token.is(Keyword::Write) {
            let star = rest.next().expect("just seen");
            token = Token {
                keyword: Some(Keyword::WriteLine),
                name: None,
                span: token.span.to(star.span),
                ..token
            };
        }
        let next = rest.as_slice().first();
        if token.lexeme == Lexeme::Slash
            && next.is_some_and(|next| next.glued && next.lexeme == EQUALS)
            && is_in_condition(&joined)
        {
            let span = token.span.to(rest.next().expect("just seen").span);
            token = Token { lexeme: Lexeme::Compare(Compare::Ne), span, ..token };
        } else if token.is(Keyword::Is)
            && next.is_some_and(|next| next.is(Keyword::True) || next.is(Keyword::False))
        {
            token = Token { keyword: Some(Keyword::Compare(Compare::Eq)), name: None, ..token };
        }
        joined.push(token);
    }
    joined
}

/// There `/=` is Ada's `≠`. As a statement it divides.
fn is_in_condition(before: &[Token]) -> bool {
    use Keyword::*;
    let line = before
        .iter()
        .rev()
        .take(100)
        .scan(false, |is_past, token| (!std::mem::replace(is_past, token.starts_line)).then_some(token));
    let marker = line
        .filter_map(|token| token.keyword)
        .find(|keyword| matches!(keyword, If | ElseIf | While | Until | Then | Do | Else | End(_)));
    matches!(marker, Some(If | ElseIf | While | Until))
}

/// The keyword of several words that starts at `first`, and how many more tokens it takes.
fn longest_keyword(first: &Token, rest: &[Token], previous: Option<&Token>) -> Option<(Keyword, usize)> {
    let key = &first.name.as_ref()?.key;
    let goes_on = rest.first().is_some_and(|next| matches!(next.lexeme, Lexeme::Word | Lexeme::Minus));
    if !goes_on || !keywords::may_go_on(key) {
        return None;
    }
    let (mut words, mut taken, mut best) = (key.to_string(), 0, None);
    for _ in 1..keywords::LONGEST {
        let hyphen = matches!(&rest[taken..], [dash, word, ..] if dash.lexeme == Lexeme::Minus && dash.glued && word.glued);
        taken += usize::from(hyphen);
        let Some(name) = rest.get(taken).filter(|next| !next.starts_line).and_then(|next| next.name.as_ref())
        else {
            break;
        };
        taken += 1;
        words = format!("{words} {}", name.key);
        let after = rest.get(taken).filter(|next| !next.starts_line);
        if let Some(keyword) =
            keywords::lookup(&words).filter(|&keyword| stands_here(keyword, &name.key, previous, after))
        {
            best = Some((keyword, taken));
        }
        if !keywords::may_go_on(&words) {
            break;
        }
    }
    best
}

/// Tells `fin faire` from `… à fin faire`, and `lire fichier 1, x` from `lire fichier`.
fn stands_here(keyword: Keyword, last: &str, previous: Option<&Token>, after: Option<&Token>) -> bool {
    let is_operand = previous.is_some_and(Token::expects_operand);
    let before = |lexemes: &[Lexeme]| after.is_some_and(|after| lexemes.contains(&after.lexeme));
    let last_word_is_a_name = before(&[Lexeme::Assign, Lexeme::OpenBracket, Lexeme::Comma]);
    match keyword {
        Keyword::Begin(_) => !is_operand && (after.is_none() || before(&[Lexeme::Colon])),
        Keyword::End(BlockKind::Switch) if after.is_some_and(|after| after.lexeme == Lexeme::Int) => false,
        // In `Fin Sinon Début`, `sinon` starts the other branch.
        Keyword::End(BlockKind::If)
            if last == "sinon" && after.is_some_and(|after| after.lexeme == Lexeme::Word) =>
        {
            false
        }
        Keyword::End(_) => !is_operand && !last_word_is_a_name,
        Keyword::FileCommand => before(&[Lexeme::Int, Lexeme::Word, Lexeme::OpenParen]),
        // `afficher calcul` shows a variable: these are keywords only when joined.
        Keyword::Write | Keyword::WriteLine | Keyword::Read | Keyword::Call => false,
        // The last word may be the step, the size or the counter itself.
        Keyword::Step => after.is_some_and(|after| {
            !after.is(Keyword::Do) && after.lexeme != Lexeme::Colon && !after.is(Keyword::To)
        }),
        Keyword::OfSize => {
            before(&[Lexeme::Int, Lexeme::Word])
                && previous.is_some_and(|previous| previous.keyword.is_some_and(Keyword::starts_type))
        }
        Keyword::Each => after
            .is_some_and(|after| after.name.is_some() && !after.is(Keyword::In) && !after.is(Keyword::Of)),
        Keyword::Scalar(_) | Keyword::File | Keyword::Variables => {
            let is_type_first = previous.is_none() && after.is_none();
            !last_word_is_a_name && !is_type_first
                || keyword == Keyword::Variables && after.is_none()
                || previous.is_some_and(|previous| previous.lexeme != Lexeme::OpenParen)
        }
        _ => true,
    }
}

/// Turns `{ … }` from a comment into an error where skipping it would silently lose code.
fn mark_block_braces(all: &mut Tokens, file: &SourceFile) {
    let mut marked = Vec::new();
    all.comments.retain(|&span| {
        let Some(inside) = file.slice(span).strip_prefix('{') else { return true };
        let before = &all.tokens[..all.tokens.partition_point(|token| token.span.start < span.start)];
        let Some(previous) = before.last() else { return true };
        let line = file.line(span.start) as u32;
        let is_value = previous.line == line
            && matches!(previous.lexeme, Lexeme::Assign | Lexeme::Minus | Lexeme::Compare(_))
            || previous.is(Keyword::In);
        let header =
            before.iter().rev().take(100).find(|token| token.starts_line).and_then(|token| token.keyword);
        let is_code = is_value || header.is_some_and(opens_block) && looks_like_statements(inside);
        if is_code {
            let lexeme = Lexeme::Bad(Flaw::Braces);
            marked.push(Token {
                lexeme,
                span,
                keyword: None,
                name: None,
                line,
                starts_line: false,
                ..*previous
            });
        }
        !is_code
    });
    if !marked.is_empty() {
        all.tokens.append(&mut marked);
        all.tokens.sort_by_key(|token| token.span.start);
    }
}

fn opens_block(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(
        keyword,
        If | Else | ElseIf | For | While | Do | Repeat | Switch | Function | Procedure | Record | Type
    )
}

fn looks_like_statements(text: &str) -> bool {
    text.lines().any(|line| {
        let lexemes: Vec<_> = lex(line).take(50).collect();
        let kinds: Vec<_> = lexemes.iter().map(|(lexeme, _)| *lexeme).collect();
        let [Lexeme::Word, second, ..] = kinds[..] else { return false };
        let keyword = keywords::lookup(&fold(&line[lexemes[0].1.clone()]));
        let is_command = matches!(keyword, Some(Keyword::Write | Keyword::Read | Keyword::Return));
        let assigns = kinds.contains(&Lexeme::Assign) || line.contains("<-") || line.contains("++");
        is_command && (second != Lexeme::Word || kinds.get(2) != Some(&Lexeme::Word))
            || second != Lexeme::Word && assigns
            || second == EQUALS && (line.contains(';') || text.contains('\n'))
    })
}

fn mark_final_backslashes(tokens: &mut [Token]) {
    let mut line_writes = false;
    for at in 0..tokens.len() {
        line_writes = line_writes && !tokens[at].starts_line || tokens[at].is(Keyword::Write);
        let ends_line =
            tokens.get(at + 1).is_none_or(|next| next.starts_line || next.lexeme == Lexeme::Semicolon);
        if line_writes && ends_line && tokens[at].lexeme == Lexeme::Backslash {
            tokens[at].lexeme = Lexeme::NoLineEnd;
        }
    }
}

/// Marks brackets without a partner, and lets lines go on between those that have one.
fn pair_brackets(tokens: &mut [Token]) -> Result<(), Diagnostic> {
    let mut open: Vec<usize> = Vec::new();
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    let give_up = |tokens: &mut [Token], open: &mut Vec<usize>| {
        open.drain(..).for_each(|at| tokens[at].lexeme = Lexeme::Bad(Flaw::Unclosed));
    };
    for at in 0..tokens.len() {
        if tokens[at].starts_line && !open.is_empty() && starts_statement(&tokens[at..]) {
            give_up(tokens, &mut open);
        }
        let opener = match tokens[at].lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket if open.len() == limits::NESTING => {
                return Err(messages::too_deep(tokens[at].span, limits::NESTING));
            }
            Lexeme::OpenParen | Lexeme::OpenBracket => {
                open.push(at);
                continue;
            }
            Lexeme::CloseParen => Lexeme::OpenParen,
            Lexeme::CloseBracket => Lexeme::OpenBracket,
            _ => continue,
        };
        match open.iter().rposition(|&start| tokens[start].lexeme == opener) {
            Some(depth) => {
                give_up(tokens, &mut open.split_off(depth + 1));
                let start = open.pop().expect("found at this depth");
                pairs.truncate(pairs.partition_point(|inner| inner.0 < start));
                pairs.push((start, at));
            }
            None => tokens[at].lexeme = Lexeme::Bad(Flaw::Unopened),
        }
    }
    give_up(tokens, &mut open);
    for (start, end) in pairs {
        tokens[start + 1..=end].iter_mut().for_each(|token| token.starts_line = false);
    }
    Ok(())
}

fn starts_statement(line: &[Token]) -> bool {
    use Keyword::*;
    let by_keyword =
        |keyword| opens_block(keyword) && keyword != Type || matches!(keyword, Write | Read | Return | Until);
    line[0].keyword.is_some_and(by_keyword) || line.get(1).is_some_and(|next| next.lexeme == Lexeme::Assign)
}

/// Refuses an expression whose tree would be too deep to walk.
pub fn check_chains(tokens: &[Token]) -> Result<(), Diagnostic> {
    // For each open bracket: the links before it, and the longest finished item inside it.
    let mut outer: Vec<(usize, usize)> = Vec::new();
    let (mut links, mut longest) = (0, 0);
    for (at, token) in tokens.iter().enumerate() {
        let previous = &tokens[at.saturating_sub(1)];
        let is_word_operator = token.keyword.is_some_and(|keyword| {
            use Keyword::*;
            matches!(keyword, And | Or | Xor | Not | Div | Mod | In | Compare(_) | Of | On)
                || keyword.starts_type()
        });
        let starts_anew = token.lexeme == Lexeme::Word && !is_word_operator && previous.ends_operand();
        let in_type = previous.keyword.is_some_and(|keyword| matches!(keyword, Keyword::Of | Keyword::On));
        let new_line = token.starts_line && !previous.expects_operand() && previous.lexeme != Lexeme::Caret;
        if (starts_anew || new_line) && !in_type && !previous.keyword.is_some_and(Keyword::is_reserved) {
            (longest, links) = (longest.max(links), 0);
        }
        match token.lexeme {
            Lexeme::OpenParen | Lexeme::OpenBracket => {
                outer.push((std::mem::take(&mut links), std::mem::take(&mut longest)))
            }
            Lexeme::CloseParen | Lexeme::CloseBracket => {
                let (before, outer_longest) = outer.pop().unwrap_or_default();
                (links, longest) = (before.max(links.max(longest)) + 1, outer_longest);
            }
            Lexeme::Comma | Lexeme::Semicolon | Lexeme::Assign => (longest, links) = (longest.max(links), 0),
            Lexeme::Int | Lexeme::Real | Lexeme::Text | Lexeme::Bad(_) | Lexeme::Colon => {}
            Lexeme::Word if !is_word_operator => {}
            _ => links += 1,
        }
        if links > limits::CHAIN {
            return Err(messages::too_long(token.span, limits::CHAIN));
        }
    }
    Ok(())
}
