//! Drops what stands before the lines of a pasted listing: numbers in any style, and bullets.

use super::Token;
use crate::source::SourceFile;
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::lexer::Lexeme;

/// The number of a line, as in `3`, `3:`, `3)`, `(3)` or `Étape 3 :`.
struct LineNumber {
    at: usize,
    /// In tokens.
    length: usize,
    value: Option<u32>,
    /// Its last token.
    end: Lexeme,
    /// A word follows it on its line.
    is_before_word: bool,
}

pub fn drop_numbers_and_bullets(file: &SourceFile, tokens: &mut Vec<Token>) {
    let mut labels: Vec<LineNumber> = (0..tokens.len())
        .filter_map(|at| label_at(file, tokens, at))
        .collect();
    if !is_numbered_listing(tokens, &labels) {
        labels.clear();
    }
    let is_bullet = |token: &Token| token.starts_line && token.lexeme == Lexeme::Bullet;
    let mut is_dropped: Vec<bool> = tokens.iter().map(is_bullet).collect();
    for label in labels {
        is_dropped[label.at..label.at + label.length].fill(true);
    }
    let (mut is_dropped, mut follows_dropped) = (is_dropped.into_iter(), false);
    tokens.retain_mut(|token| {
        token.starts_line |= follows_dropped;
        token.glued &= !follows_dropped;
        follows_dropped = is_dropped.next() == Some(true);
        !follows_dropped
    });
}

fn label_at(file: &SourceFile, tokens: &[Token], at: usize) -> Option<LineNumber> {
    use Lexeme::{CloseBracket, CloseParen, Colon, Dot, Int, Minus, OpenBracket, OpenParen, Slash};
    let first = Some(&tokens[at]).filter(|first| first.starts_line)?;
    let on_line = |offset: usize| {
        tokens
            .get(at + offset)
            .filter(|token| token.line == first.line)
    };
    let is_led = matches!(first.lexeme, OpenParen | OpenBracket) || first.key() == Some("etape");
    let number = on_line(usize::from(is_led)).filter(|number| number.lexeme == Int)?;
    let is_sign = |token: &&Token| {
        matches!(
            token.lexeme,
            Colon | CloseParen | CloseBracket | Dot | Minus | Slash
        )
    };
    let sign = on_line(usize::from(is_led) + 1).filter(is_sign);
    let length = usize::from(is_led) + 1 + usize::from(sign.is_some());
    // `f(a,` then `1) écrire x` closes a call.
    let ends_a_value = sign.is_some() && at > 0 && tokens[at - 1].lexeme == Lexeme::Comma;
    (!ends_a_value && (sign.is_some() || !is_led)).then(|| LineNumber {
        at,
        length,
        value: file.slice(number.span).parse().ok(),
        end: sign.unwrap_or(number).lexeme,
        is_before_word: on_line(length).is_some_and(|next| next.lexeme == Lexeme::Word),
    })
}

fn is_numbered_listing(tokens: &[Token], labels: &[LineNumber]) -> bool {
    const FEWEST_BARE_NUMBERS: usize = 3;
    let Some(first) = labels.first() else {
        return false;
    };
    let (above, listing) = tokens.split_at(first.at);
    let lines = listing.iter().filter(|token| token.starts_line).count();
    let before_words = labels.iter().filter(|label| label.is_before_word).count();
    // Each routine may be numbered afresh.
    let counts_up = labels.windows(2).all(|pair| {
        pair[0].end == pair[1].end
            && pair[1]
                .value
                .is_some_and(|next| next <= 1 || Some(next - 1) == pair[0].value)
    });
    let is_all_numbered = labels.len() == lines && 2 * before_words >= lines;
    match first.end {
        // AlgoBox's printouts wrap long lines, and leave the rest without a number.
        Lexeme::Int if before_words >= FEWEST_BARE_NUMBERS => {
            let is_algobox = || {
                tokens
                    .iter()
                    .any(|token| token.is(Keyword::Begin(BlockKind::Program)))
            };
            is_all_numbered || 2 * before_words >= lines && is_algobox()
        }
        Lexeme::Int => is_all_numbered && counts_up && before_words == 2 && above.is_empty(),
        // `1 : écrire x` is also a branch of `selon`.
        Lexeme::Colon if first.length == 2 => {
            let may_choose =
                |token: &Token| token.is_any(&[Keyword::Switch, Keyword::Case, Keyword::Next]);
            counts_up
                && labels.len() > 1
                && before_words > 0
                && (above.is_empty() || is_all_numbered && !above.iter().any(may_choose))
        }
        // A step may take several lines.
        // After a bracket, which starts no statement, a number may be skipped.
        Lexeme::CloseParen if first.length == 2 => {
            labels.iter().all(|label| label.end == first.end)
                && labels.len() > 1
                && 2 * before_words >= labels.len()
        }
        _ => counts_up && labels.len() > 1 && 2 * before_words >= labels.len(),
    }
}
