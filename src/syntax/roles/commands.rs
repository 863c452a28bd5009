//! Commands of two words whose second could be a variable: `écrire ligne "a"`, `lire clavier n`.
//!
//! The program's own names come first. So the words are one keyword only where the program has no
//! other use for the second, and goes on with what the command works on.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::scopes::{ScopedWords, Scopes};
use crate::syntax::keywords::{self, Class, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::{Token, drop_absorbed};

/// The commands whose words `tokens` leaves apart.
const COMMANDS: &[Keyword] = &[
    Keyword::Write,
    Keyword::WriteLine,
    Keyword::Read,
    Keyword::Call,
];

/// Tokens that spell such a command.
struct Spelled {
    keyword: Keyword,
    first: usize,
    last: usize,
    last_word: Rc<str>,
    has_operand: bool,
}

/// `own_words` gathers, from one file to the next, the second words that a main program has other uses for.
pub fn join_commands(tokens: &mut Vec<Token>, scopes: &Scopes, own_words: &mut FxHashSet<Rc<str>>) {
    let mut found: Vec<Spelled> = (0..tokens.len())
        .filter_map(|at| spelled_at(tokens, at))
        .collect();
    let used = other_uses(tokens, scopes, &found);
    own_words.extend(
        used.words()
            .filter(|(_, is_global)| *is_global)
            .map(|(word, _)| word.clone()),
    );
    // `écrire ligne` alone may be a forgotten variable, unless `écrire ligne "a"` shows the habit.
    let habits: FxHashSet<Rc<str>> = found
        .iter()
        .filter(|each| each.has_operand)
        .map(|each| each.last_word.clone())
        .collect();
    found.retain(|each| match each.keyword {
        // `fonction` has another use in every program that has one to call.
        Keyword::Call => each.has_operand,
        _ => {
            habits.contains(&each.last_word)
                && !own_words.contains(&each.last_word)
                && !used.has_beside(scopes, &tokens[each.last])
        }
    });
    join(tokens, &found);
}

fn spelled_at(tokens: &[Token], first: usize) -> Option<Spelled> {
    let first_word = tokens[first]
        .key()
        .filter(|_| tokens[first].is_any(COMMANDS))?;
    let has_hyphen = tokens.get(first + 1)?.is_glued(Lexeme::Minus);
    let last = first + 1 + usize::from(has_hyphen);
    let last_word = &tokens
        .get(last)
        .filter(|last| !last.starts_line)?
        .name
        .as_ref()?
        .key;
    let keyword = keywords::lookup(&format!("{first_word} {last_word}"))?;
    let rest = &tokens[last + 1..];
    let has_operand = match keyword {
        Keyword::Write | Keyword::WriteLine => starts_with_value(rest) && !looks_like_call(rest),
        Keyword::Read => starts_with_places(rest),
        Keyword::Call => starts_statement(tokens, first) && starts_with_value(rest),
        _ => return None,
    };
    Some(Spelled {
        keyword,
        first,
        last,
        last_word: last_word.clone(),
        has_operand,
    })
}

fn other_uses(tokens: &[Token], scopes: &Scopes, found: &[Spelled]) -> ScopedWords {
    let mut used = ScopedWords::default();
    let spellings = COMMANDS.iter().flat_map(|command| command.row().spellings);
    let second_words: Vec<String> = spellings
        .filter_map(|spelling| Some(crate::source::fold(spelling.split_once(' ')?.1)))
        .collect();
    // `lire ligne` spells nothing, but `lire clavier` alone does, and reads into a variable.
    let is_command = |each: &&Spelled| each.has_operand || each.keyword != Keyword::Read;
    let in_commands: FxHashSet<usize> = found
        .iter()
        .filter(is_command)
        .map(|each| each.last)
        .collect();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(name) = &token.name
            && second_words.iter().any(|word| **word == *name.key)
            && !in_commands.contains(&at)
        {
            used.note(scopes, token);
        }
    }
    used
}

/// The `"a"` of `écrire ligne "a"`, and not the `+ 1` of `écrire ligne + 1`.
fn starts_with_value(rest: &[Token]) -> bool {
    rest.first().is_some_and(|next| match next.lexeme {
        _ if next.starts_line => false,
        Lexeme::Text | Lexeme::Int | Lexeme::Real | Lexeme::OpenParen => true,
        Lexeme::Word => next.may_be_name() || next.has(Class::Literal),
        _ => false,
    })
}

/// In `afficher calcul(3)` a function is more likely missing, and that error must show.
fn looks_like_call(rest: &[Token]) -> bool {
    let [bracket, first, ..] = rest else {
        return false;
    };
    bracket.is_glued(Lexeme::OpenParen) && first.lexeme != Lexeme::Text
}

/// `(n)`, or `a, t[i].x` and no more. In `lire clavier n ← 1`, another statement follows instead.
fn starts_with_places(rest: &[Token]) -> bool {
    if !starts_with_value(rest) {
        return false;
    }
    let is_over = |token: &Token| token.is_boundary() || token.has(Class::Reserved);
    let (mut depth, mut follows_word) = (0, false);
    for token in rest.iter().take_while(|token| !is_over(token)) {
        match token.lexeme {
            // A call, or a declaration such as `entier n`.
            Lexeme::OpenParen | Lexeme::Word if depth == 0 && follows_word => return false,
            Lexeme::OpenParen | Lexeme::OpenBracket => depth += 1,
            Lexeme::CloseParen | Lexeme::CloseBracket => depth -= 1,
            Lexeme::Word
            | Lexeme::Text
            | Lexeme::Comma
            | Lexeme::Dot
            | Lexeme::Caret
            | Lexeme::Arrow => {}
            _ if depth == 0 => return false,
            _ => {}
        }
        follows_word = token.lexeme == Lexeme::Word;
    }
    true
}

/// `appeler fonction f()`, and not `écrire appel fonction f() … fin fonction`.
fn starts_statement(tokens: &[Token], at: usize) -> bool {
    let takes_a_value =
        |previous: &Token| previous.expects_operand() || previous.has(Class::Command);
    tokens[at].starts_line || !takes_a_value(&tokens[at - 1])
}

fn join(tokens: &mut Vec<Token>, commands: &[Spelled]) {
    if commands.is_empty() {
        return;
    }
    let mut is_absorbed = vec![false; tokens.len()];
    for &Spelled {
        keyword,
        first,
        last,
        ..
    } in commands
    {
        tokens[first] = tokens[first].clone().joined(&tokens[last], keyword);
        tokens[first].is_split_command = true;
        is_absorbed[first + 1..=last].fill(true);
    }
    drop_absorbed(tokens, is_absorbed);
}
