//! Work that grows with a value's size is charged as steps, and no other work is.

use super::compiled;
use super::script::Script;
use crate::eval::{Halt, Interpreter, Limits, Mode, is_step_limit};
use crate::resolve::builtins;
use crate::tests::with_deep_stack;

/// Each value has 50,000 elements or digits.
const VALUES: &str = "indices depuis 0
constante N = 50000
type R = enregistrement t : tableau[1..N] de entier fin
procédure change(val v) v[1] ← 0 fin procédure
procédure en_réels(val v : tableau de réel) fin procédure
procédure garde(v) fin procédure
type Q = enregistrement s : chaîne  l : liste de entier fin
fonction avec(a : Q, k) : Q ajouter(a.l, k)  retourner a fin fonction
fonction plus(a, k) retourner a + [k] fin fonction
fonction borde(a) b ← \"(\" & a  retourner b & \")\" fin fonction
fonction avec_rang(a) retourner a + [1], 1 fin fonction
fonction un() retourner 1 fin fonction
l ← liste(N, 1)  l2 ← liste(N, 1)  m ← [l, l2]
s ← répéter(\"1\", N)  s2 ← répéter(\"1\", N)
g ← 7^(N + 9000)  g2 ← g + 1
d : dictionnaire  pour i de 1 à N faire d[i] ← i fpour
d2 ← d  d2[1] ← 1  k : dictionnaire  k[s] ← 1  k[g] ← 1
seul : dictionnaire  seul[s] ← 1  grand : dictionnaire  grand[g] ← 1
r : R  remplir(r.t, 0)  t : tableau[1..N] de entier  v : tableau de entier
vide : tableau[1, N] de entier
q ← Q(s, l)  qs ← [q, q]  ss ← [s, s]  haut ← N  p : ^R  c : ^entier  x ← 0
ouvrir(f, \"f\", \"w\")  écrire(f, répéter(\" \", N), 1)  fermer(f)  ouvrir(f, \"f\", \"r\")  ouvrir(w, \"w\", \"w\")
";
const STEPS_FOR_THE_VALUES: u64 = 90_000;
const ROUNDS: u64 = 4000;

const GROWING: &[&str] = &[
    // Copying on write.
    "y ← l  y[1] ← 0",
    "y ← m  y[1][1] ← 0",
    "y ← r  y.t[1] ← 0",
    "y ← d  y[1] ← 0",
    "y ← s  y[1] ← \"a\"",
    "y ← s  y ← y & \"a\"",
    "change(l)",
    "y ← l  ajouter(y, 1)",
    "y ← l  x ← dépiler(y)",
    "y ← l  x ← défiler(y)",
    "y ← d  supprimer(y, N)",
    "y ← l  échanger(y[1], y[2])",
    "y ← l  y[1] += 1",
    "y ← l  c ← adresse(y[1])  c^ ← 2",
    "y ← l  retirer(y, 1)",
    "y ← trier(l)",
    "y ← inverser(s)",
    "y ← l[1..N - 1]",
    "y ← s[1..N - 1]",
    "y ← l ∪ l",
    "y ← l ∩ d",
    "y ← l ⊂ d",
    "y ← {s: 1}",
    "y ← position(l, 2)",
    "assigner(z, s)",
    // Keys.
    "x ← k[s]",
    "k[s] ← 2",
    "y ← s dans k",
    "x ← k[g]",
    "x ← seul[s]",
    "y ← s2 dans seul",
    "x ← grand[g]",
    "x ← clés(d)",
    // Statements.
    "pour chaque y dans d faire d[y] ← 0 sortir fpour",
    "pour chaque y dans vide faire sortir fpour",
    "u : tableau[1..N] de entier",
    "redim v[N]  redim v[1]",
    "t ← [1]",
    "en_réels(l)",
    "nouveau(p)  libérer(p)",
    "écrire l",
    "écrire s",
    "écrire g",
    "y ← []  y[N] ← 1",
    "pour y de g à g faire fpour",
    "selon s cas s2 : x ← 1 fselon",
    // Operators.
    "y ← l = l2",
    "y ← s = s2",
    "y ← s < s2",
    "y ← d = d2",
    "y ← g = g2",
    "y ← s = 1",
    "y ← 2 dans l",
    "y ← \"2\" dans s",
    "y ← l + l",
    "y ← s & 1",
    "y ← g + 1",
    "y ← 1 - g",
    "y ← -g",
    "y ← g * 3",
    "y ← g div 3",
    "y ← 1 mod g",
    "y ← 1 / g",
    "y ← g / g2",
    "y ← 0.5 / g",
    "y ← g xou 1",
    "y ← 7^N",
    // Built-ins.
    "y ← abs(g)",
    "y ← min(l)",
    "y ← max(l)",
    "y ← arrondi(g, -2)",
    "y ← ln(g)",
    "y ← log10(g)",
    "y ← puissance(7, N)",
    "y ← carré(g)",
    "y ← mod(g, 3)",
    "y ← div(g, 3)",
    "y ← majuscule(s)",
    "y ← minuscule(s)",
    "y ← extraire(s, 1, N)",
    "y ← gauche(l, N)",
    "y ← droite(s, N)",
    "y ← trouve(s, \"2\")",
    "y ← trouve(\"2\", s)",
    "y ← s.substr(0, N)",
    "y ← concaténer(s, 1)",
    "y ← répéter(\"a\", N)",
    "y ← aligner_gauche(1, N)",
    "y ← aligner_droite(s, 1)",
    "y ← découper(s)",
    "y ← entier(s)",
    "y ← nombre(s)",
    "y ← réel(\"0.\" & s)",
    "y ← chaîne(l)",
    "insérer(l, 1, 1)",
    "supprimer(l, 1)",
    "remplir(t, 1)",
    "y ← liste(N, 0)",
    "y ← au_hasard(l)",
    "mélanger(l)",
    "y ← choix_de(1, l)",
    "y ← 1..N",
    "y ← ensemble(l)",
    "trier(l)",
    "inverser(l)",
    "y ← somme(l)",
    "y ← compter(l, 1)",
    "y ← indice(l, 2)",
    "y ← joindre(l)",
    "y ← pgcd(g, g2)",
    "y ← décimales(1, N)",
    "y ← colorer(s, \"vert\")",
    "y ← l dans k",
    "y ← (l, 1) < (l2, 2)",
    "ouvrir(h, \"f\", \"r\")  lire_fichier(h, x)  fermer(h)",
    "écrire_fichier(w, s)",
];

const CONSTANT: &[&str] = &[
    "y ← fin_fichier(f)",
    "y ← l",
    "garde(l)",
    "l[1] ← 0",
    "m[1][1] ← 0",
    "s[1] ← \"2\"",
    "d[1] ← 0",
    "y ← 1 dans d",
    "r.t[1] += 1",
    "pour chaque y dans l faire sortir fpour",
    "pour chaque y dans s faire sortir fpour",
    "échanger(l, l2)",
    "y ← au_hasard(d)",
    "pour chaque y dans d faire sortir fpour  supprimer(d, y)",
    "y ← longueur(l)",
    "y ← est_vide(d)",
    "y ← sommet(l)",
    "y ← tête(l)",
    "y ← s.charCodeAt(1)",
    "ajouter(l, 1)",
    "insérer(l, 0, 1)",
    // Moves.
    "q ← avec(q, 1)",
    "qs[x] ← avec(qs[x], x)",
    "l ← plus(l, 1)",
    "l, y ← avec_rang(l)",
    "m[1] ← plus(m[1], 1)",
    "s ← borde(s)",
    "y ← l  ajouter(y, 1)  l ← y",
    "x ← défiler(l)",
    "y ← plancher(g)",
    "y ← plafond(g)",
];

/// These take constant time under the tools too.
const IN_PLACE: &[&str] = &[
    "s ← s & \"a\"",
    "s ← s + un()",
    "s ← \"(\" & s & x & \")\"",
    "s ← concaténer(s, x)",
    "q.s ← q.s & \"a\"",
    "ss[x] += \"a\"",
    "qs[1].s ← x & qs[1].s",
    "l ← l + [1]",
    "l ← [un()] + l",
    "q.l ← q.l + [1] + [2]",
    "m[x] ← m[x] + [1]",
    "haut += 1  redim v[haut]",
    "x ← x + 1  supprimer(d, x)",
];

/// None of them takes or gives a large value.
const SMALL: &str = "relire réécrire ouvrir_ajout ALGOBOX_ARRONDIR ALGOBOX_ALEA_ENT racine sin cos tan arcsin arccos arctan exp pi ord car pile file dictionnaire RANDOM lire fin_entrée \
    victoire_de match_nul infini effacer_écran attendre chrono touche";

/// Whether the rounds take more than ten steps each.
fn meets_the_limit(statements: &str, mode: Mode) -> bool {
    let program = compiled(&format!(
        "{VALUES}répéter {ROUNDS} fois\n{statements}\nfin répéter"
    ));
    assert!(
        program.first_error().is_none(),
        "{statements}: {:?}",
        program.first_error()
    );
    let limits = Limits {
        steps: STEPS_FOR_THE_VALUES + 10 * ROUNDS,
        ..Limits::default()
    };
    let interpreter = Interpreter::new(&program.program, &program.sources, mode, limits);
    let mut script = Script::default();
    script.spare_choice = Some(1);
    match script.follow(&interpreter, mode) {
        Ok(()) => false,
        Err(Halt::Error(error)) if is_step_limit(&error) => true,
        Err(other) => panic!("{statements}: {other:?}"),
    }
}

#[test]
fn work_on_a_large_value_is_charged() {
    with_deep_stack(|| {
        let is_free = |each: &&&str| {
            [Mode::Fast, Mode::General]
                .into_iter()
                .any(|mode| !meets_the_limit(each, mode))
        };
        assert_eq!(GROWING.iter().filter(is_free).collect::<Vec<_>>(), [&""; 0]);
    });
}

#[test]
fn work_beside_a_large_value_is_not() {
    with_deep_stack(|| {
        let charged: Vec<_> = CONSTANT
            .iter()
            .filter(|each| meets_the_limit(each, Mode::Fast))
            .collect();
        assert_eq!(charged, [&""; 0]);
    });
}

#[test]
fn a_place_grows_where_it_is_in_every_mode() {
    with_deep_stack(|| {
        for mode in [
            Mode::Fast,
            Mode::General,
            Mode::Watched,
            Mode::Explored,
            Mode::Searched,
        ] {
            let charged = IN_PLACE.iter().filter(|each| meets_the_limit(each, mode));
            assert_eq!(charged.collect::<Vec<_>>(), [&""; 0], "{mode:?}");
        }
    });
}

#[test]
fn a_shared_parameter_costs_the_same_at_any_depth() {
    let program = compiled(
        "indices depuis 0
        procédure descend(var a)
          si longueur(a) > 0 alors descend(a[1]) sinon a ← [1, []] fsi
        fin procédure
        t ← []  répéter 3000 fois t ← [0, t] fin répéter
        descend(t)  copie ← t  descend(t)  écrire longueur(copie)",
    );
    let steps_run_out = |mode| {
        let (_, error) = with_deep_stack(|| Script::run(&program, mode, &[]));
        error.map(|error| is_step_limit(&error))
    };
    // Without copy-restore, each call follows a longer path, which is charged.
    assert_eq!(
        [Mode::Fast, Mode::General].map(steps_run_out),
        [None, Some(true)]
    );
}

#[test]
fn every_built_in_is_tried() {
    let is_tried = |name: &str| {
        GROWING
            .iter()
            .chain(CONSTANT)
            .any(|each| each.contains(&format!("{name}(")))
    };
    let names = builtins::all().map(|row| row.names[0]);
    let left_out: Vec<&str> = names
        .filter(|name| !is_tried(name) && !SMALL.split(' ').any(|small| small == *name))
        .collect();
    assert_eq!(left_out, [""; 0]);
}

#[test]
fn a_very_long_round_or_call_is_several_steps() {
    let long = "x ← x + 1\n".repeat(1000);
    let locals: String = (0..2000).map(|n| format!("v{n} : entier\n")).collect();
    with_deep_stack(|| {
        assert!(meets_the_limit(&long, Mode::Fast));
        assert!(meets_the_limit(
            &format!("tant que x = {}1 faire ftant\n", "x + ".repeat(1000)),
            Mode::Fast
        ));
        let call = format!(
            "longue()\nfin répéter\nprocédure longue()\n{locals}fin procédure\nrépéter 0 fois"
        );
        assert!(meets_the_limit(&call, Mode::Fast));
    });
}

#[test]
fn a_step_is_one_round_or_one_call_and_no_more() {
    let deep = "procédure p(n) si n > 1 alors p(n - 1) fsi fin procédure  p(3000)";
    for (text, steps) in [("pour i de 1 à 3 faire x ← i fpour", 3), (deep, 3000)] {
        let program = compiled(text);
        let ends_within = |steps| {
            let limits = Limits {
                steps,
                ..Limits::default()
            };
            let interpreter =
                Interpreter::new(&program.program, &program.sources, Mode::Fast, limits);
            Script::default().follow(&interpreter, Mode::Fast).is_ok()
        };
        let ends = with_deep_stack(|| [steps - 1, steps].map(ends_within));
        assert_eq!(ends, [false, true], "{text}");
    }
}
