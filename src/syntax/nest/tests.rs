use crate::syntax::tests::{assert_reads, read};

#[test]
fn a_block_ends_at_its_closer_or_else_by_its_indentation() {
    let rows = "
        si a alors⏎x ← 1⏎y ← 2⏎fsi ⇒ si a alors ; x ← 1 ; y ← 2 ; fsi
        si a :⏎  x ← 1⏎y ← 2 ⇒ si a alors ; x ← 1 ; fsi ; y ← 2
        si a alors x ← 1 sinon si b alors x ← 2 fsi fsi ⇒ si a alors ; x ← 1 ; sinon si b alors ; x ← 2 ; fsi
        si a alors x ← 1 fpour ⇒ wrong_closer
        x ← 1 fsi ⇒ closes_nothing";
    assert_reads(rows, read);
}
