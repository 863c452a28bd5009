use crate::syntax::notation::Notation;
use crate::syntax::tests::{assert_reads, file};

fn scanned(text: &str) -> (Vec<String>, Vec<String>) {
    let file = file(text);
    let all = crate::syntax::scan(&file, &Notation::default()).unwrap();
    let skipped = all
        .skipped
        .iter()
        .map(|each| format!("{:?} {}", each.reason, file.slice(each.span).trim()));
    (
        all.list
            .iter()
            .map(|word| file.slice(word.span).to_owned())
            .collect(),
        skipped.collect(),
    )
}

#[test]
fn a_keyword_or_a_number_of_several_pieces_is_one_word() {
    let rows = "
        fin tant que ⇒ fin tant que
        pour i de 1 à fin faire ⇒ pour·i·de·1·à·fin·faire
        x prend la valeur 2 500 ⇒ x·prend la valeur·2 500
        si a /= b ⇒ si·a·/=·b
        x ← 5 ─ 2 ⇒ x·←·5·─·2";
    assert_reads(rows, |text| scanned(text).0.join("·"));
}

#[test]
fn what_is_set_aside_has_its_reason() {
    let rows = "
        x ← 1 // un ⇒ Comment // un
        x ← 1 { le total } ⇒ Braces { le total }
        si c alors { x ← 1 } fsi ⇒
        • x ← 1 ⇒ Numbering •
        │ x ← 1 ⇒ Margin │
        x ← 1 ── la fin ⇒ Drawing ── la fin
        │ Objet │ Type │⏎│ n │ entier │ ⇒ TableText │ Objet │ Type │ ; Separator │ ; Separator │ ; Separator │";
    assert_reads(rows, |text| scanned(text).1.join(" ; "));
}
