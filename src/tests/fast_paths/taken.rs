//! The fast paths are still taken. One that is lost changes no result, so no other test would fail.

use crate::eval::Mode;
use crate::eval::tally::{self, Tier};
use crate::tests::{Script, compiled, with_deep_stack};

const SETTING: &str = "Type P = enregistrement n : entier  r : réel  s : ^P fin\n\
    Type C = (rouge, vert)\n\
    entier i, j  réel x, y  booléen ok  chaîne mot, long  caractère c  k : C\n\
    t : tableau[0..3] de entier  m : tableau[0..2, 0..2] de réel\n\
    p : P  ps : tableau[0..2] de P  q, r : ^P  f : file  d : dictionnaire\n\
    fonction double_de(v : entier) : entier retourner 2 * v fin fonction\n\
    fonction signe(v) si v < 0 alors retourner -1 sinon retourner 1 fsi fin fonction\n\
    procédure augmenter(var v : entier) v ← v + 1 fin procédure\n\
    procédure marquer(var u : tableau[0..3] de entier, n) u[n] ← u[n] + 1 fin procédure\n\
    procédure descendre(var a : ^P, n) si a ≠ NIL et n > 0 alors descendre(a^.s, n - 1) fsi fin procédure\n\
    i ← 1 j ← 2 x ← 0.5 y ← 2.5 a ← 2 b ← 1.5 ok ← vrai mot ← \"abcd\" long ← \"ab\" c ← \"b\"\n\
    k ← rouge l ← [3, 5, 7] remplir(t, 2) remplir(m, 1) d[1] ← 1 d[\"b\"] ← 2\n\
    p.n ← 1 p.r ← 2 p.s ← NIL remplir(ps, p) nouveau(q) q^ ← p  q^.s ← q  enfiler(f, 1)\n\
    d[(1, 2)] ← 0  e ← {1}  libre ← q  lettres : tableau['a'..'z'] de entier\n\
    h ← []  pour n de 0 à 40 faire h[n] ← 0 fpour  répéter 40 fois dépiler(h) fin répéter  indices depuis 0\n";

/// Each is one with its parts, and runs on its fast path alone.
const FUSED: &[&str] = &[
    "i ← j + 1",
    "i += 1",
    "i++",
    "i ← (j * 3 - 1) div 2 mod 4",
    "i ← -j",
    "i ← j xou 5",
    "i ← abs(j) + min(j, 3) + max(j, 3)",
    "i ← ent(y)",
    "a ← a + 1",
    "x ← y * 2 / 3",
    "x ← j",
    "x ← y^2",
    "x ← racine(y) + sin(y) + cos(y) + ln(y) + exp(y) + réel(j)",
    "b ← b + 0.5",
    "t[j] ← t[j - 1] + 1",
    "t[j] += 1",
    "l[j] ← l[0]",
    "m[1, j] ← m[j, 1] * 2",
    "p.n ← ps[j].n + 1",
    "ps[j].r ← p.r",
    "q^.n ← q^.s^.n + 1",
    "d[1] ← d[\"b\"] + 1",
    "i ← longueur(l) + longueur(mot) + ord(c)",
    "c ← mot[j]",
    "c ← car(97 + j)",
    "c ← extraire(mot, j, 1)",
    "h[tour - 1] ← j",
    "long ← long & c & j",
    "échanger(m[i, j], m[j, i])",
    "lettres[c] ← 1",
    "si mot = \"abcd\" alors i ← 1 fsi",
    "k ← vert",
    "ok ← i < j et non (x ≥ y) ou k = vert",
    "ok ← 0 < j ≤ 3",
    "ok ← c dans d",
    "ok ← est_vide(f)",
    "ok ← q^.s = NIL",
    "si mot[j] = \"c\" alors i ← 1 fsi",
    "si j > 2 alors i ← 1 sinon si j > 1 alors i ← 2 sinon i ← 3 fsi",
    "i ← 0  tant que i < 3 faire i++\nftant",
    "i ← 0  répéter i++\njusqu'à i = 3",
    "pour i de 3 à 1 pas -1 faire t[i] ← i fpour",
    "pour chaque a dans l faire i ← 1 fpour",
    "augmenter(i)",
    "descendre(q^.s, 2)",
    "ok ← (i, j) dans d",
    "d[(1, j)] += 1",
    "ok ← j dans e",
    "i ← libre.n",
    "marquer(t, j)",
    "échanger(t[1], t[j])",
];

/// These call the fast paths of their parts.
const UNFUSED: &[&str] = &[
    "r ← q^.s",
    "long ← c & long",
    "i, j ← j, i",
    "i ← double_de(j + 1)",
    "i ← signe(j)",
    "ajouter(l, j)  i ← dépiler(l)",
    "enfiler(f, j)  i ← défiler(f)",
];

/// How many more closures of a tier run when a loop around the statement goes on for longer.
fn growth(statement: &str, mode: Mode, tier: Tier) -> usize {
    let runs = |rounds: usize| {
        let compiled = compiled(&format!(
            "{SETTING}pour tour de 1 à {rounds} faire\n{statement}\nfpour"
        ));
        assert!(
            compiled.first_error().is_none(),
            "{statement}: {:?}",
            compiled.first_error()
        );
        let before = tally::runs(tier);
        let (_, error) = Script::run(&compiled, mode, &[]);
        assert!(error.is_none(), "{statement}: {error:?}");
        tally::runs(tier) - before
    };
    with_deep_stack(|| runs(20) - runs(10))
}

/// Those that run a closure of one of these tiers at each round.
fn needing(statements: &[&'static str], tiers: &[Tier]) -> Vec<&'static str> {
    let needs = |statement: &&str| {
        tiers
            .iter()
            .any(|&tier| growth(statement, Mode::Fast, tier) > 0)
    };
    statements.iter().copied().filter(needs).collect()
}

#[test]
fn common_statements_take_their_fast_paths() {
    let lost = [
        needing(FUSED, &[Tier::Unfused, Tier::General]),
        needing(UNFUSED, &[Tier::General]),
    ];
    assert!(lost.iter().all(Vec::is_empty), "{lost:#?}");
}

#[test]
fn the_tally_sees_each_of_them_without_its_fast_path() {
    for statement in [FUSED, UNFUSED].concat() {
        let adds = |tier| growth(statement, Mode::General, tier) > growth("", Mode::General, tier);
        assert!(adds(Tier::General) || adds(Tier::Unfused), "{statement}");
    }
}
