//! CPython prints what `algo` prints, on generated programs that share their values in every way.

use std::cell::RefCell;
use std::process::Command;

use super::generator::{Grammar, programs};
use super::script::Script;
use super::{compiled, for_all};
use crate::eval::Mode;
use crate::tools::python::translate;

const GRAMMAR: Grammar = &[
    (
        "program",
        "indices depuis <first>\n\
         type R = enregistrement n : entier  x : réel  v : tableau[1..2] de entier fin\n\
         type C = (rouge, vert)\ntype D = (pique, coeur)\n\
         i, j : entier\nx : réel\nz : nombre\nt, u : tableau[1..3] de entier\nw : tableau[1..3] de <cell type>\n\
         m : tableau[1..2, 1..3] de entier\nr, s : R\nrs : tableau[1..2] de R\nl : liste de entier\nd : dictionnaire\n\
         fonction f(k : entier) : entier\n<effect>\nretourner k + 1\nfin fonction\n\
         procédure nombres(<shared number> a, <number mode> b)\n<on numbers>\n<on numbers>\nécrire a, b\nfin procédure\n\
         procédure rangées(<array mode> p, <array mode> q)\n<on arrays>\n<on arrays>\nécrire p, q\nfin procédure\n\
         procédure fiches(<record mode> e : R, <record mode> g : R)\n<on records>\n<on records>\nécrire e, g\nfin procédure\n\
         i ← 1  j ← 2  x ← 1.5  z ← 4  y ← 7  t ← [1, 2, 3]  u ← [4, 5, 6]  w ← [7, 8, 9]  m ← [t, u]\n\
         r.n ← 1  r.x ← 2  r.v ← [3, 4]  s ← r  s.n ← 5  remplir(rs, r)  l ← [1, 2, 3]  h ← [9, 8, 7]  d[1] ← 1\n\
         <pointer>\nsi faux alors nombres(j, j)  rangées(t, t)  fiches(r, r) fsi\n<statement>\n<statement>\n<statement>\n<statement>\n\
         écrire i, j, x, z, y, t, u, w, m, r, s, rs, l, h, d, x * 10^13, z * 10^13, y * 10^13",
    ),
    ("first", "0|1"),
    ("cell type", "entier|nombre|réel"),
    ("shared number", "var|var|var entier|var réel|var nombre"),
    ("number mode", " |var|val|réel"),
    ("array mode", " | |var|val"),
    ("record mode", " |var|var|val"),
    (
        "pointer",
        "pt ← adresse(j)|pt ← nouveau réel\npt^ ← 2|pt ← adresse(x)|pt ← adresse(z)|pt ← nouveau entier\npt^ ← 2||pt ← adresse(<place>)",
    ),
    (
        "effect",
        "j ← j + 1|écrire k|t[1] ← k|t ← [k, 0, 0]|l ← [k, k, k]|ajouter(l, k)|r.n ← k|r ← s|m[1] ← u|i ← 3 - i|remplir(u, k)",
    ),
    (
        "on numbers",
        "a ← a + b|a ← 2|a ← 4 / 2|a ← 2 * 1.5|b ← a * 2|échanger(a, b)|a += f(1)|écrire a * 10^13|i ← 2|<effect of 2>",
    ),
    (
        "effect of 2",
        "écrire f(2)|t ← [3, 4, 5]|rs[1] ← s|m ← [u, u]|échanger(t, u)|x ← 0.25|y ← 0",
    ),
    (
        "on arrays",
        "p[1] ← q[2] + 1|q[1] ← 0|p ← q|q ← [0, 1, 0]|échanger(p, q)|échanger(p[1], q[2])|remplir(p, 5)|nombres(p[1], q[1])|\
         pour chaque c dans p faire q[2] ← c + 1  écrire c fpour|p[2] += f(3)|<effect of 2>",
    ),
    (
        "on records",
        "e.n ← g.n + 1|e ← g|g.v[1] ← 9|e.v ← g.v|échanger(e, g)|nombres(e.n, g.x)|e.x ← 3|g.n += f(0)|<effect of 2>",
    ),
    (
        "statement",
        "<place> ← <number>|<place> += <integer>|<array> ← <array>|<record> ← <record>|<call>|<call>|<call>|<change>|<change>|\
         écrire <array>, <integer>, <record>, <number>|écrire <test>||\
         si <test> alors <statement>\nsinon\n<statement>\nfsi|pour k de 1 à <index> faire\n<statement>\nfpour|\
         pour chaque o dans <array> faire\n<statement>\nécrire o\nfpour|pour chaque ligne dans m faire\n<statement>\nécrire ligne\nfpour",
    ),
    (
        "call",
        "nombres(<place>, <place>)|rangées(<array>, <array>)|fiches(<record>, <record>)",
    ),
    (
        "change",
        "échanger(<place>, <place>)|échanger(<array>, <array>)|échanger(<record>, <record>)|ajouter(l, <integer>)|\
         insérer(l, <index>, <integer>)|remplir(<array>, <integer>)|ajouter(h, <number>)|y ← dépiler(l)  ajouter(l, 0)|\
         d[<key>] ← <number>|h ← <array> + [<integer>]|rs[<index>].v ← [<integer>, 0]",
    ),
    ("key", "1|2|\"a\"|i|1|2|i|2.0||<odd key>"),
    ("odd key", "1|2|rouge|pique|vrai"),
    ("array", "t|u|t|u|w|l|h||m[<index>]"),
    ("record", "r|s||rs[<index>]"),
    (
        "place",
        "<whole place>|<whole place>|x|z|y|r.x|pt^||w[<index>]|h[<index>]",
    ),
    (
        "whole place",
        "j|r.n|t[1]|u[2]||t[<index>]|u[<index>]|l[<index>]|m[<index>, <index>]|<record>.n|<record>.v[<index>]",
    ),
    ("index", "1|2|i||f(0)|<integer> mod 2 + 1"),
    (
        "integer",
        "1|2|5|(-3)|<whole place>|<whole place>||f(<integer>)|(<integer> + <integer>)|(<integer> * <integer>)|(<integer> mod (-2))|\
         (<integer> div 2)|longueur(<array>)|arrondi(<number>)|entier(<number>)",
    ),
    (
        "number",
        "<integer>|<integer>|<place>|0.5|2.0||(<number> + <number>)|(<number> * <number>)|(<number> / 2)|(<integer> / 4)|\
         max(<number>, <number>)|abs(<number>)|arrondi(<number>, 1)|arrondi(<integer> * 15, -1)|((<number>) ^ 2)|(2 ^ (<integer>))",
    ),
    (
        "test",
        "<number> <sign> <number>|<array> = <array>|<record> = <record>|<integer> dans <array>|<key> dans d|<integer> dans [1..3]",
    ),
    ("sign", "=|≠|<|≥"),
];

/// Arrays that are filled, indexed and measured, and inputs without a type.
const PLAIN_GRAMMAR: Grammar = &[
    (
        "program",
        "<first>\n<declaration>\nprocédure voir(<mode> p, k) <on parameter> fin procédure\n\
         lire a, b\ns ← 0\npour i de <start> à 3 faire <filling> fpour\n<statement>\n<statement>\n<statement>\nécrire s, \" \", a",
    ),
    ("first", " | |indices depuis 0|indices depuis 1"),
    (
        "declaration",
        " | | |t ← []|t : tableau[1..3] de entier|t : tableau[0..3] de réel|t : tableau[3] de nombre|\
         Tableau t() en entier\nredim t(3)|g : tableau[1..2, 1..2] de entier\ng[1, 2] ← 1",
    ),
    ("mode", " |var|val"),
    (
        "on parameter",
        "écrire p[k]|p[k] ← 7|écrire longueur(p)|p[k + 2] ← 1|écrire p",
    ),
    ("start", "0|1|1|2"),
    (
        "filling",
        "t[i] ← i * 2|lire t[i]|t[i] ← a|t[i] ← i / 2  s ← s + t[i]|si i > 1 alors t[i] ← 1 fsi|t[i] ← longueur(t)",
    ),
    (
        "statement",
        "écrire t[<index>]|écrire t[<index>]|t[<index>] ← b|écrire longueur(t)|écrire t|voir(t, <index>)|u ← t  écrire u[<index>]|\
         pour chaque c dans t faire écrire c fpour|s ← s + t[<index>]|écrire a <sign> b|écrire t[<index>] <sign> a|a ← <value>|b ← <value>|\
         t ← [5, 6]|t ← [s, 6, 7]|t ← [5, 6, 7, t[2]]|échanger(t[2], t[3])|m[1][2] ← 3  écrire m[1][2]|pour d de 1 à 2 faire écrire -7 div d fpour",
    ),
    ("index", "1|2|3|3|0|4"),
    ("sign", "=|<|≠"),
    ("value", "\"mot\"|\"4\"|4|b & \"\"|t[2]|a + b|vrai"),
];

const INPUT: [i64; 6] = [4, 2, 9, -1, 4, 0];

/// Runs each `N.py` of a folder in one process, and leaves what it prints in `N.out`.
const DRIVER: &str = "
import io, pathlib, runpy, sys
for path in pathlib.Path(sys.argv[1]).glob('*.py'):
    with open(path.with_suffix('.out'), 'w', encoding='utf-8') as sys.stdout:
        sys.stdin = io.StringIO(sys.argv[2])
        try:
            runpy.run_path(str(path))
        except Exception as error:
            print(repr(error))
";

#[test]
fn an_export_prints_the_same_or_is_refused() {
    let (count, refused) = compare(GRAMMAR);
    assert!(
        count > 2000 && refused < count / 4,
        "{count} exported, {refused} refused"
    );
}

#[test]
fn plain_lists_and_inputs_print_the_same() {
    let (count, refused) = compare(PLAIN_GRAMMAR);
    assert!(
        count > 700 && refused < count / 4,
        "{count} exported, {refused} refused"
    );
}

/// Returns how many programs were exported, and how many refused.
fn compare(grammar: Grammar) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let (exported, refused) = (RefCell::new(Vec::new()), RefCell::new(0));
    for_all(3000, programs(grammar, 5), |text| {
        let program = compiled(&text);
        assert!(program.first_error().is_none(), "{text}");
        let (script, error) = Script::run(&program, Mode::Fast, &INPUT);
        match translate(&program) {
            _ if error.is_some() || !script.warnings.is_empty() => {}
            Ok(python) => {
                let mut exported = exported.borrow_mut();
                std::fs::write(folder.path().join(format!("{}.py", exported.len())), python)
                    .unwrap();
                exported.push((text, script.output));
            }
            Err(_) => *refused.borrow_mut() += 1,
        }
        Ok(())
    });
    assert!(
        Command::new("python3")
            .args(["-X", "utf8", "-c", DRIVER])
            .arg(folder.path())
            .arg(INPUT.map(|number| number.to_string()).join("\n"))
            .status()
            .unwrap()
            .success()
    );
    let (exported, refused) = (exported.into_inner(), refused.into_inner());
    let theirs = |number: usize| {
        std::fs::read_to_string(folder.path().join(format!("{number}.out"))).unwrap()
    };
    let differing = (0..exported.len()).filter(|&number| theirs(number) != exported[number].1);
    if let Some(shortest) = differing.min_by_key(|&number| exported[number].0.len()) {
        let (text, ours) = &exported[shortest];
        assert_eq!(&theirs(shortest), ours, "{text}");
    }
    (exported.len(), refused)
}
