use super::Role;
use crate::syntax::tests::{assert_reads, file, parsed};

#[test]
fn a_word_has_the_role_that_its_uses_show() {
    let rows = "
        fin ← 9 ⇒ fin Variable
        lire pas ⇒ pas Variable
        continuer, b : booléen ⇒ continuer Variable, b Variable
        booléen b, continuer ⇒ b Variable, continuer Variable
        type Liste = ^entier ⇒ Liste Type
        procédure afficher(t)⏎fin procédure ⇒ afficher Procedure, t Variable
        pour i de 1 à 2 faire continuer fpour ⇒ i Variable";
    assert_reads(rows, |text| {
        let file = file(text);
        let tokens = parsed(&file).tokens.list;
        let named = tokens.iter().filter(|token| token.role != Role::Unknown);
        crate::diagnostic::listed(
            named.map(|token| format!("{} {:?}", token.text(&file), token.role)),
        )
    });
}
