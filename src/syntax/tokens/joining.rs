//! Makes one token of a keyword that is written as several.

use super::{EQUALS, LOOKED_BACK, Token, last_line, starts_with_arrow};
use crate::syntax::ast::Compare;
use crate::syntax::keywords::{self, BlockKind, Class, Keyword};
use crate::syntax::lexer::Lexeme;

pub fn join_keywords(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = tokens.into_iter();
    while let Some(mut token) = rest.next() {
        let before = if token.starts_line { &[] } else { &joined[..] };
        if let Some((keyword, length)) = longest_keyword(&token, rest.as_slice(), before) {
            token = token.joined(&rest.nth(length - 1).expect("counted in the rest"), keyword);
        }
        match rest.as_slice().first() {
            // `AFFICHER* x`
            Some(star) if token.is(Keyword::Write) && star.is_glued(Lexeme::Star) => {
                token = token.joined(star, Keyword::WriteLine);
                rest.next();
            }
            // `si a /= b`
            Some(equals)
                if token.lexeme == Lexeme::Slash
                    && equals.is_glued(EQUALS)
                    && is_in_condition(&joined) =>
            {
                token.lexeme = Lexeme::Compare(Compare::Ne);
                token.span = token.span.to(equals.span);
                rest.next();
            }
            // `si trouvé est vrai`, `si p n'est pas NIL`
            Some(next)
                if token.is_any(&[Keyword::Is, Keyword::IsNot]) && is_compared(&joined, next) =>
            {
                let op = if token.is(Keyword::Is) {
                    Compare::Eq
                } else {
                    Compare::Ne
                };
                token.keyword = Some(Keyword::Compare(op));
                token.name = None;
            }
            // `module carré(n)`
            Some(_)
                if token.key() == Some("module")
                    && token.starts_line
                    && names_a_routine(rest.as_slice()) =>
            {
                (token.keyword, token.name) = (Some(Keyword::Procedure), None);
            }
            Some(second) if let Some(keyword) = split_keyword(&token, rest.as_slice()) => {
                token = token.joined(second, keyword);
                rest.next();
            }
            _ => {}
        }
        joined.push(token);
    }
    joined
}

fn names_a_routine(rest: &[Token]) -> bool {
    let [name, bracket, ..] = rest else {
        return false;
    };
    !name.starts_line && name.may_be_name() && bracket.lexeme == Lexeme::OpenParen
}

/// Whether an `est` between these compares: before `vrai` or `NIL`, or in a condition before a text.
fn is_compared(before: &[Token], next: &Token) -> bool {
    let has_subject = || is_in_condition(before) && before.last().is_some_and(Token::may_end_value);
    next.has(Class::Literal) || next.lexeme == Lexeme::Text && !next.starts_line && has_subject()
}

/// A keyword that starts a line, and that a stray space splits: `Si non`, `F pour`.
fn split_keyword(first: &Token, rest: &[Token]) -> Option<Keyword> {
    let (second, after) = rest
        .split_first()
        .filter(|(second, _)| first.starts_line && !second.starts_line)?;
    let (start, end) = (first.key()?, second.key()?);
    let next = after.first().filter(|next| !next.is_boundary());
    let starts_a_body = |next: &Token| {
        next.lexeme == Lexeme::Colon
            || next.is(Keyword::Then)
            || next.has(Class::StartsClause) && !next.has(Class::Callable)
            || after
                .get(1)
                .is_some_and(|arrow| arrow.lexeme == Lexeme::Assign)
    };
    let is_alone = match first.keyword {
        // `si non trouvé` is a condition.
        Some(Keyword::If) => next.is_none_or(starts_a_body),
        Some(_) => false,
        None => !starts_with_arrow(after),
    };
    is_alone
        .then(|| keywords::lookup(&format!("{start}{end}")))
        .flatten()
        .filter(|keyword| keyword.has(Class::Reserved))
}

/// Whether these end in the condition of a `si` or a loop. There `/=` is Ada's `≠`.
pub fn is_in_condition(before: &[Token]) -> bool {
    use Keyword::{Do, Else, End, Then};
    for token in before.iter().rev().take(LOOKED_BACK) {
        if token.has(Class::BeforeCondition) {
            return true;
        }
        let ends_condition = matches!(token.keyword, Some(Then | Do | Else | End(_)));
        if ends_condition || token.starts_line {
            break;
        }
    }
    false
}

/// The keyword of several words that starts at `first`, and how many more tokens it takes.
fn longest_keyword(first: &Token, rest: &[Token], before: &[Token]) -> Option<(Keyword, usize)> {
    let key = first.key()?;
    let goes_on = rest
        .first()
        .is_some_and(|next| matches!(next.lexeme, Lexeme::Word | Lexeme::Minus));
    // `c est un réel` declares `c`.
    let is_variable = first.starts_line && key == "c";
    if !goes_on || is_variable || !keywords::may_go_on(key) {
        return None;
    }
    let on_this_line = |at: usize| rest.get(at).filter(|next| !next.starts_line);
    let (mut words, mut taken, mut best) = (key.to_owned(), 0, None);
    for _ in 1..keywords::LONGEST {
        taken += usize::from(starts_with_hyphen(&rest[taken..]));
        let Some(last_word) = on_this_line(taken).and_then(Token::key) else {
            break;
        };
        taken += 1;
        words = format!("{words} {last_word}");
        let around = Around {
            before,
            last_word,
            next: on_this_line(taken),
        };
        if let Some(keyword) = keywords::lookup(&words).filter(|&keyword| around.allows(keyword)) {
            best = Some((keyword, taken));
        }
        if !keywords::may_go_on(&words) {
            break;
        }
    }
    best
}

/// Whether a value must follow these tokens. Nothing is known of names yet, so `a`, `de` and `pas`
/// ask for one only in the header of a `pour`, and where they are not a value themselves.
fn expects_operand(before: &[Token]) -> bool {
    let is_small_word =
        |token: &Token| token.has(Class::BeforeValue) && !token.has(Class::Reserved);
    let line = last_line(before);
    let (start, words) = line.split_at(
        line.iter()
            .rposition(|token| !is_small_word(token))
            .map_or(0, |at| at + 1),
    );
    let comes_before_value = match start {
        [] => false,
        // `i++`
        [.., first, second]
            if second.is_glued(first.lexeme)
                && matches!(first.lexeme, Lexeme::Plus | Lexeme::Minus)
                && !ends_in_long_arrow(start) =>
        {
            false
        }
        [.., last] => {
            last.expects_operand()
                || !words.is_empty() && (last.is(Keyword::For) || last.has(Class::Command))
        }
    };
    if words.is_empty() {
        return comes_before_value;
    }
    let starts_a_body =
        |token: &&Token| token.is_any(&[Keyword::For, Keyword::Do]) || token.has(Class::Command);
    let is_in_header = start
        .iter()
        .rfind(starts_a_body)
        .is_some_and(|token| token.is(Keyword::For));
    // They are a value and a keyword by turns.
    is_in_header && comes_before_value == words.len().is_multiple_of(2)
}

/// `<--`
fn ends_in_long_arrow(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .rfind(|token| token.lexeme != Lexeme::Minus)
        .is_some_and(|token| token.lexeme == Lexeme::Compare(Compare::Lt))
}

/// As in `fin-si`.
fn starts_with_hyphen(tokens: &[Token]) -> bool {
    matches!(tokens, [dash, word, ..] if dash.is_glued(Lexeme::Minus) && word.glued)
}

/// What stands on the line beside words that spell a keyword.
struct Around<'a> {
    /// Empty at the start of a line.
    before: &'a [Token],
    last_word: &'a str,
    next: Option<&'a Token>,
}

impl Around<'_> {
    /// Whether the words are that keyword here, rather than a shorter one and a name.
    fn allows(&self, keyword: Keyword) -> bool {
        use Lexeme::{Colon, Int, OpenParen, Word};
        match keyword {
            // `début pour` alone, and not `début pour i de 1 à 3`.
            Keyword::Begin(_) => {
                !self.is_operand() && (self.next.is_none() || self.is_before(&[Colon]))
            }
            // In `fin cas 2 :` and `Fin Sinon Début`, the last word starts the next branch.
            Keyword::End(BlockKind::Switch) if self.is_before(&[Int]) => false,
            Keyword::End(BlockKind::If) if self.last_word == "sinon" && self.is_before(&[Word]) => {
                false
            }
            // `x ← autre`, then `cas 2 :`.
            Keyword::Default | Keyword::Case => !self.is_operand() && !self.follows(Class::Command),
            Keyword::End(_) => !self.is_operand() && !self.ends_in_a_name(),
            // `lire fichier 1, x`, and not `lire fichier` alone.
            Keyword::FileCommand => {
                self.is_before(&[Int, Word, OpenParen]) && !self.is_before_a_clause()
            }
            // `afficher calcul` may show a variable: `roles` decides, since it knows the names.
            Keyword::Write | Keyword::WriteLine | Keyword::Read | Keyword::Call => false,

            Keyword::Step => self.is_before_the_step(),
            // `x ← en`, then `tant que …`.
            Keyword::IsA if self.last_word.starts_with("qu") => {
                self.next.is_some_and(|next| next.has(Class::StartsType)) && !self.is_operand()
            }
            // `quitter`, then `pour i de …`.
            Keyword::Break if matches!(self.last_word, "pour" | "que") => {
                self.next.is_none_or(|next| {
                    next.is_boundary()
                        || matches!(next.keyword, Some(Keyword::End(_) | Keyword::Else))
                })
            }
            // `x prend la valeur de`, where `de` is a variable.
            Keyword::Becomes if self.last_word == "de" => {
                self.is_before(&[Int, Lexeme::Real, OpenParen, Word]) && !self.is_before_a_clause()
            }
            // `x ← sous-programme` subtracts.
            Keyword::Procedure | Keyword::Function => {
                !self.is_operand() && !self.follows(Class::Command)
            }
            // `tableau de taille 5`, and not `de 1 à n de taille`.
            Keyword::OfSize => self.is_before(&[Int, Word]) && self.follows(Class::StartsType),
            Keyword::Each => self.is_before_the_counter(),
            Keyword::Variables if self.next.is_none() => true,
            Keyword::Scalar(_) | Keyword::File | Keyword::Variables => {
                !self.declares_its_last_word()
            }
            _ => true,
        }
    }

    fn is_before(&self, lexemes: &[Lexeme]) -> bool {
        self.next.is_some_and(|next| lexemes.contains(&next.lexeme))
    }

    /// The next word is not yet joined to those after it.
    fn is_before_a_clause(&self) -> bool {
        self.next.is_some_and(|next| {
            next.has(Class::Reserved)
                || matches!(next.keyword, Some(Keyword::End(_) | Keyword::Case))
                || matches!(next.key(), Some("tant" | "jusqu'"))
        })
    }

    fn follows(&self, class: Class) -> bool {
        self.before
            .last()
            .is_some_and(|previous| previous.has(class))
    }

    /// The `fin` of `pour i de 1 à fin faire`.
    fn is_operand(&self) -> bool {
        expects_operand(self.before)
    }

    /// The `cas` of `fin cas ← 2`.
    fn ends_in_a_name(&self) -> bool {
        self.is_before(&[Lexeme::Assign, Lexeme::OpenBracket, Lexeme::Comma])
    }

    /// `par pas 2`. In `par pas faire`, `pas` is itself the step.
    fn is_before_the_step(&self) -> bool {
        let ends_the_value =
            |next: &Token| next.is_any(&[Keyword::Do, Keyword::To]) || next.lexeme == Lexeme::Colon;
        self.next.is_some_and(|next| !ends_the_value(next))
    }

    /// `chaque élément x`. In `chaque élément dans t`, `élément` is itself the counter.
    fn is_before_the_counter(&self) -> bool {
        self.next
            .is_some_and(|next| next.name.is_some() && !next.is_any(&[Keyword::In, Keyword::Of]))
    }

    /// `entier long` alone on a line, or `f(entier long, entier large)`.
    fn declares_its_last_word(&self) -> bool {
        match self.before.last() {
            None => self.next.is_none() || self.ends_in_a_name(),
            Some(previous) => previous.lexeme == Lexeme::OpenParen && self.ends_in_a_name(),
        }
    }
}
