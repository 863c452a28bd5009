use super::{Wording, Wordings};
use crate::syntax::notation::Notation;
use crate::syntax::notation::course::Course;
use crate::syntax::tests::{assert_reads, read, read_in};
use crate::syntax::words::Layer;

#[test]
fn the_grammar_says_how_far_a_hole_reaches() {
    let rows = "
        mettre x > 0 et y > 0 dans z ⇒ z ← x > 0 et y > 0
        mettre x dans t dans z ⇒ z ← x dans t
        mettre 0,5 dans t[i].x ⇒ t[i].x ← 0.5
        ajouter a + a à a ⇒ a += a + a
        ok ← a + 1 est pair et b n'est pas nul ⇒ ok ← (a + 1) mod 2 = 0 et non (b = 0)
        ok ← x est compris entre 0,5 et n - 1 ⇒ ok ← x dans [0.5..n - 1]
        mettre n est pair and p dans z ⇒ z ← n mod 2 = 0 et p
        On-affecte_à k la_valeur 9 ⇒ k ← 9
        échanger a et b incrémenter x ⇒ échanger(a, b) ; x++
        lire a⏎initialiser x à -1 est pair ⇒ lire a ; x ← (-1) mod 2 = 0
        affecter à x ⇒ unfinished";
    assert_reads(rows, read);
}

#[test]
fn a_built_in_wording_yields_where_the_text_reads_with_a_name() {
    let rows = r#"
        écrire ligne "a" ⇒ écrire "a"
        lire ligne⏎écrire ligne "a" ⇒ lire ligne ; écrire ligne, "a"
        écrire ligne ⇒ écrire ligne
        lire pair⏎pair ← n est pair ⇒ lire pair ; pair ← n mod 2 = 0
        ajouter(t, x) a ← 1 ⇒ ajouter(t, x) ; a ← 1
        procédure dire(x) fin⏎dire (1) ⇒ procédure dire(x) ; fin procédure ; dire(1)
        procédure incrémenter(var x) fin⏎incrémenter n ⇒ call_without_brackets
        procédure initialiser(t) fin⏎initialiser n à 0 ⇒ procédure initialiser(t) ; fin procédure ; n ← 0"#;
    assert_reads(rows, read);
}

#[test]
fn a_course_has_typed_holes_alternatives_and_optional_words() {
    let phrases = [
        (
            "{remettre|remets} {la variable?} {x:variable} à zéro",
            "{x} ← 0",
        ),
        ("prévoir {n:nom} comme {t:type}", "{n} : {t}"),
        ("le plus grand de {a} et {b}", "max({a}, {b})"),
        ("{le?} double de {x}", "2 * {x}"),
        ("{a} mesure {b}", "{b} est multiple de {a}"),
        ("clamer {…}", "écrire"),
        ("{x} au carré", "{x} * {x}"),
    ];
    let rows = phrases
        .map(|(template, meaning)| Wording::new(template, meaning, Layer::CoursePhrase).unwrap());
    let course = Course {
        wordings: Wordings::new(rows.into()),
        ..Course::default()
    };
    let notation = Notation {
        course: Some(course.into()),
        ..Notation::default()
    };
    let rows = "
        remets la variable t[1] à zéro ⇒ t[1] ← 0
        remettre n à zéro ⇒ n ← 0
        prévoir t comme tableau[3] de réels ⇒ t : tableau[3] de réel
        x ← double de double de a + 1 ⇒ x ← (2 * (2 * a)) + 1
        x ← n + 1 mesure m ⇒ x ← m mod (n + 1) = 0
        clamer le plus grand de 1,5 et le double de 3 ⇒ écrire max(1.5, (2 * 3))
        lire de⏎x ← le double de -1 au carré ⇒ lire de ; x ← (2 * ((-1) * (-1)))
        remettre 3 ⇒ unfinished
        clamer a, b ⇒ écrire a, b";
    assert_reads(rows, |text| read_in(text, &notation));
}

#[test]
fn a_built_in_row_may_start_a_value() {
    let row = Wording::new("la moitié de {x}", "{x} / 2", Layer::BuiltIn).unwrap();
    let course = Course {
        wordings: Wordings::new(vec![row]),
        ..Course::default()
    };
    let notation = Notation {
        course: Some(course.into()),
        ..Notation::default()
    };
    assert_reads("y ← 1 + la moitié de n ⇒ y ← 1 + n / 2", |text| {
        read_in(text, &notation)
    });
}

#[test]
fn a_faulty_template_is_refused_with_its_cause() {
    for (template, cause) in [
        ("a {x} {de?} {y}", "deux trous"),
        ("{a|b?} {x}", "au moins un mot"),
        ("a {x:lieu}", "lieu"),
        ("a {…} b {x}", "à sa fin"),
        (
            "{a|b} {c|d} {e|f} {g|h} {i|j} {k|l} {m|n} {o|p} {x}",
            "trop longue",
        ),
    ] {
        let error = Wording::new(template, "{x}", Layer::CoursePhrase).unwrap_err();
        assert!(error.contains(cause), "{template}: {error}");
    }
}
