use crate::syntax::tests::{assert_reads, file, parsed};

#[test]
fn a_line_is_cut_into_clauses_and_a_mistake_stays_in_its_own() {
    let rows = "
        si x > 0 alors écrire x sinon y ← 1 fsi ⇒ si x > 0 alors·écrire x·sinon·y ← 1·fsi
        a ← 1, b ← 2 puis lire c ⇒ a ← 1·b ← 2·lire c
        si x > alors écrire x fsi ⇒ si x > alors·écrire x·fsi
        x ← (1⏎écrire x ⇒ x ← (1·écrire x
        n : entier (le total) ⇒ n : entier·(le total)";
    assert_reads(rows, |text| {
        let file = file(text);
        let clauses: Vec<_> = parsed(&file)
            .layout
            .iter()
            .map(|clause| file.slice(clause.span))
            .collect();
        clauses.join("·")
    });
}
