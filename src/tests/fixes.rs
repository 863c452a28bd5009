//! Right programs are damaged as learners damage them. Whatever `check --fix` then changes must
//! bring back the original's output.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::script::Script;
use super::{compiled, for_all};
use crate::eval::{Interpreter, Limits, Mode};
use crate::files::NoFiles;
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::tokens::Token;
use crate::tools::fix::fix;

/// Blocks of every kind in each other, with something to write after each of them.
const NESTED: &str = "pour i de 1 à 4 faire
  selon i
    cas 1 :
      écrire \"un\"
    cas 2 :
      k ← 0
      tant que vrai faire
        k ← k + 1
        si k = 2 alors
          sortir
        fsi
        écrire k
      ftant
      écrire \"deux\"
    cas 3 :
      si i > 2 alors
        continuer
      sinon
        écrire \"non\"
      fsi
      écrire \"trois\"
    sinon
      écrire \"autre\"
  fselon
  écrire i
fpour
écrire \"fin\"
";

fn english(keyword: Keyword) -> &'static [&'static str] {
    let table: &[(Keyword, &'static [&'static str])] = &[
        (Keyword::If, &["if"]),
        (Keyword::Then, &["then"]),
        (Keyword::Else, &["else"]),
        (Keyword::While, &["while"]),
        (Keyword::Do, &["do"]),
        (Keyword::For, &["for"]),
        (Keyword::Until, &["until"]),
        (Keyword::Switch, &["switch"]),
        (Keyword::Case, &["case"]),
        (Keyword::Write, &["print"]),
        (Keyword::Return, &["return"]),
        (Keyword::Break, &["break", "exit"]),
        (Keyword::Continue, &["continue"]),
        (Keyword::End(BlockKind::If), &["endif", "end"]),
        (Keyword::End(BlockKind::For), &["endfor", "done", "end"]),
        (Keyword::End(BlockKind::While), &["endwhile", "done", "end"]),
    ];
    let row = table.iter().find(|(known, _)| *known == keyword);
    row.map_or(&[], |(_, words)| words)
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    LetterDropped,
    LetterDoubled,
    LettersSwapped,
    English,
    CloserDropped,
    /// The closer of a block is dropped, and the next moves under that block.
    CloserTaken,
    /// As in C, at the end of a `cas`.
    BreakAdded,
}

impl Damage {
    fn suits(self, keyword: Keyword, token: &Token) -> bool {
        match self {
            Damage::LetterDropped | Damage::LetterDoubled | Damage::LettersSwapped => true,
            Damage::English => !english(keyword).is_empty(),
            Damage::CloserDropped | Damage::CloserTaken => {
                token.starts_line && matches!(keyword, Keyword::End(_))
            }
            Damage::BreakAdded => token.starts_line && keyword == Keyword::End(BlockKind::Switch),
        }
    }

    fn done_to(self, text: &str, place: Index, detail: Index) -> Option<String> {
        let program = compiled(text);
        let tokens = program.parsed.tokens.list.iter();
        let suited: Vec<_> = tokens
            .filter_map(|token| {
                Some((
                    token
                        .plain_keyword()
                        .filter(|&keyword| self.suits(keyword, token))?,
                    token.span,
                ))
            })
            .collect();
        let &(keyword, span) = suited.get(place.index(suited.len().max(1)))?;
        let range = program.sources.main().range(span);
        let (before, mut after) = (&text[..range.start], &text[range.end..]);
        let mut letters: Vec<char> = text[range].chars().collect();
        let at = detail.index(letters.len());
        match self {
            Damage::LetterDropped => _ = letters.remove(at),
            Damage::LetterDoubled => letters.insert(at, letters[at]),
            Damage::LettersSwapped => letters.swap(at, at.checked_sub(1)?),
            Damage::English => letters = detail.get(english(keyword)).chars().collect(),
            Damage::CloserDropped => letters.clear(),
            Damage::CloserTaken => (letters, after) = (vec![], after.trim_start()),
            Damage::BreakAdded => drop(letters.splice(0..0, "    break\n  ".chars())),
        }
        Some(format!("{before}{}{after}", String::from_iter(letters)))
    }
}

/// `None` if it is refused.
fn output(text: &str) -> Option<(String, bool)> {
    let program = Some(compiled(text)).filter(|program| program.first_error().is_none())?;
    let limits = Limits {
        steps: 20_000,
        ..Limits::default()
    };
    let interpreter = Interpreter::new(&program.program, &program.sources, Mode::Fast, limits);
    let mut script = Script::default();
    script.spare_choice = Some(1);
    let has_ended = script.follow(&interpreter, Mode::Fast).is_ok();
    Some((script.output, has_ended))
}

fn right_programs() -> Vec<String> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let folders = [
        "tests/language/core",
        "tests/language/data",
        "tests/language/dialects",
        "programs",
        "programs/cours",
        "programs/jeux",
    ];
    let files = folders
        .iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap());
    let mut texts: Vec<String> = files
        .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok())
        .collect();
    super::with_deep_stack(|| texts.retain(|text| !text.contains('\r') && output(text).is_some()));
    texts.sort();
    texts
}

#[test]
fn a_sure_fix_brings_back_the_original_s_output() {
    use Damage::*;
    let programs = prop_oneof![4 => select(right_programs()), 1 => Just(NESTED.to_owned())];
    let damages = select(vec![
        LetterDropped,
        LetterDoubled,
        LettersSwapped,
        English,
        CloserDropped,
        CloserTaken,
        BreakAdded,
    ]);
    let mended = Cell::new(0);
    for_all(
        1500,
        (programs, damages, any::<Index>(), any::<Index>()),
        |(original, damage, place, detail)| {
            let Some(damaged) = damage.done_to(&original, place, detail) else {
                return Ok(());
            };
            let fixed = fix("essai", None, &damaged, Rc::new(NoFiles));
            let changes = fixed
                .changes
                .iter()
                .map(|change| format!("{}: {} → {}", change.line, change.old, change.new));
            let changes = Vec::from_iter(changes);
            if !changes.is_empty() {
                mended.set(mended.get() + 1);
                prop_assert!(
                    output(&fixed.text) == output(&original),
                    "{changes:?} in\n{damaged}"
                );
            }
            Ok(())
        },
    );
    assert!(
        mended.get() > 300,
        "only {} programs were changed",
        mended.get()
    );
}
