//! Programs at the edges of what the fast paths assume, with what each must print.

use crate::eval::data::State;
use crate::eval::{Interpreter, Limits, Mode, is_step_limit};
use crate::tests::{Script, compiled, with_deep_stack};

/// What it prints, then the code of its error if it meets one. Every mode must agree.
fn printed(text: &str) -> String {
    let program = compiled(text);
    assert!(
        program.first_error().is_none(),
        "{text}: {:?}",
        program.first_error()
    );
    let outcome = |mode| {
        let (script, error) = with_deep_stack(|| Script::run(&program, mode, &[]));
        script.output + error.map_or("", |error| error.code)
    };
    let general = outcome(Mode::General);
    for mode in [Mode::Fast, Mode::Watched, Mode::Explored, Mode::Searched] {
        assert_eq!(outcome(mode), general, "{mode:?}: {text}");
    }
    general
}

#[test]
fn a_variable_is_taken_for_its_literal_only_while_it_holds_it() {
    for (text, expected) in [
        (
            "n ← 3\nprocédure p(var v) v ← 5 fin procédure\np(n)  écrire n + 1",
            "6\n",
        ),
        (
            "n ← 3\nprocédure p() n ← n + 2 fin procédure\np()  écrire n + 1",
            "6\n",
        ),
        ("n ← 3  q ← adresse(n)  q^ ← 5  écrire n + 1", "6\n"),
        ("n ← 3  m ← 5  échanger(n, m)  écrire n + 1", "6\n"),
        ("n ← 3  a ← n + 1  n ← 5  écrire a, n + 1", "4 6\n"),
        ("n ← 3  pour n de 4 à 5 faire écrire n + 1 fpour", "5\n6\n"),
        ("x : réel  x ← 3  écrire x * 10^13", "3e+13\n"),
        (
            "entier n\nfonction f() retourner n + 1 fin fonction\nécrire f()  n ← 3",
            "unset_variable",
        ),
    ] {
        assert_eq!(printed(text), expected, "{text}");
    }
}

#[test]
fn variables_and_arguments_go_on_past_the_window() {
    let list =
        |each: fn(usize) -> String, between| Vec::from_iter((0..300).map(each)).join(between);
    let (names, values) = (
        list(|n| format!("v{n}"), ", "),
        list(|n| n.to_string(), ", "),
    );
    let text = format!(
        "{}\nfonction f({names})\n\
           t ← [0, 0]  pour i de 0 à 1 faire t[i] ← v299 + i fpour\n\
           si v0 = 2 alors retourner t[1] + g299 fsi\n\
           retourner f(v0 + 1, {})\n\
         fin fonction\n\
         g299 ← g299 + 1  écrire f({values})",
        list(|n| format!("g{n} ← {n}"), "\n"),
        Vec::from_iter((1..300).map(|n| format!("v{n}"))).join(", "),
    );
    assert_eq!(printed(&text), "600\n");
}

#[test]
fn a_reference_that_does_not_fit_in_a_word_still_leads_to_its_place() {
    let text = "type N = enregistrement t : tableau[-1..5000] de entier fin\n\
        procédure pose(var v : entier, n) v ← n fin procédure\n\
        p ← nouveau N\n\
        u : tableau[3000000000..3000000001] de entier\n\
        pour chaque i dans [-1, 0, 4094, 4095, 5000] faire pose(p^.t[i], i) écrire p^.t[i] fpour\n\
        pose(u[3000000001], 7)  écrire u[3000000001]";
    assert_eq!(printed(text), "-1\n0\n4094\n4095\n5000\n7\n");
}

#[test]
fn a_position_is_one_key_however_it_is_written() {
    let text = "d ← dictionnaire()\n\
        pour chaque x dans [0, -1, 536870911, 536870912, -536870912, -536870913] faire\n\
          d[(x, 1)] ← 1  d[(x, 1)] += 1  d[(x * 1.0, 1)] += 1  d[(0, x, 1)] ← 0  p ← (x, 1)\n\
          écrire d[p], (1, x) dans d\n\
        fpour\n\
        écrire longueur(d)";
    assert_eq!(printed(text), "3faux\n".repeat(6) + "12\n");
}

#[test]
fn a_set_keeps_its_order_among_its_gaps() {
    let text = "s ← ensemble(1..40)  l ← 1..40  fautes ← 0\n\
        pour i de 1 à 200 faire\n\
          x ← i * i * 37 mod 47\n\
          si x dans s alors supprimer(s, x)  retirer(l, x) sinon ajouter(s, x)  ajouter(l, x) fsi\n\
          t ← \"\"  pour chaque e dans s faire t ← t & e & \" \" fpour\n\
          si t ≠ joindre(l, \" \") & \" \" alors fautes ← fautes + 1 fsi\n\
        fpour\n\
        écrire fautes";
    assert_eq!(printed(text), "0\n");
}

#[test]
fn a_value_moves_out_of_a_shared_parameter() {
    let program = compiled(
        "fonction avec(val l, x) ajouter(l, x) retourner l fin fonction\n\
         procédure p(var t) pour i de 1 à 20000 faire t ← avec(t, i) fpour fin procédure\n\
         u ← []  p(u)  écrire longueur(u)",
    );
    let limits = Limits {
        steps: 100_000,
        ..Limits::default()
    };
    let interpreter = Interpreter::new(&program.program, &program.sources, Mode::Fast, limits);
    let mut script = Script::default();
    with_deep_stack(|| interpreter.run_once(&mut State::default(), &mut script)).unwrap();
    assert_eq!(script.output, "20000\n");

    // A session would see the empty variable after an error, so there each round copies it.
    let halt = with_deep_stack(|| interpreter.run(&mut State::default(), &mut script));
    assert!(matches!(halt, Err(crate::eval::Halt::Error(error)) if is_step_limit(&error)));
}
