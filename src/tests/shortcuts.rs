//! The shortcuts change nothing: not the output, not a warning, not an error.

use std::cell::Cell;

use proptest::prelude::*;

use super::generator::{Grammar, programs};
use super::{Script, compiled, for_all};
use crate::eval::{Mode, is_step_limit};

const GRAMMAR: Grammar = &[
    (
        "program",
        "Type P = enregistrement n : entier  r : réel  s : ^P fin\nType C = (rouge, vert)\n\
         entier i, j  réel x  nombre z  booléen ok  chaîne mot\n\
         t : tableau[-1..3] de entier  m : tableau[0..2, 0..2] de réel  u : tableau[C] de entier\n\
         p : P  ps : tableau[0..2] de P  q : ^P  f : file  d : dictionnaire\n\
         procédure changer(var v, w) v ← v + w  écrire v fin procédure\n\
         procédure en_réel(var v : réel) v ← 3  écrire v * 4000000000000 fin procédure\n\
         procédure dedans(l, var e : P) l[1] ← e.n  e.r ← l[0]  changer(l[2], 1) fin procédure\n\
         fonction g(v, w : entier) : entier si v > w alors retourner w sinon si v = 2 alors retourner v fsi\n\
         retourner (v + w) div 2 fin fonction\n\
         i ← 1 j ← 2 x ← 0.5 z ← 3 a ← 2 b ← 1.5 ok ← vrai mot ← \"abcd\" c ← \"b\" l ← [3, 0.5, 7] k ← rouge\n\
         remplir(t, 2) remplir(m, 1) remplir(u, 1) p.n ← 1 p.r ← 2 p.s ← NIL remplir(ps, p) nouveau(q) q^ ← p\n\
         enfiler(f, 1) enfiler(f, 2) enfiler(f, 3) d[1] ← 1 d[\"b\"] ← 2 d[\"bb\"] ← 3 h ← [] h[0] ← 1 h[1] ← 2\n\
         <statement>\n<statement>\n<statement>\n<statement>\n<statement>\n<statement>\n\
         écrire i, j, x, z, a, b, ok, mot, c, l, t, m, u, p, ps, q^, f, d, h, x * 10^13, a * 10^13, l[0] * 10^13",
    ),
    (
        "statement",
        "<place> ← <number>|<place> ← <number>|<place> ← <number>|ok ← <test>|c ← <letter>|k ← vert|écrire <number>|\
         changer(<place>, <number>)|en_réel(<place>)|dedans(t, ps[<index>])|dedans(l, q^)|dedans(m[<index>], p)|\
         échanger(t[<index>], t[<index>])|échanger(<place>, <place>)|ajouter(l, <number>)|enfiler(f, <number>)|\
         a ← défiler(f)|b ← dépiler(l)|ps[<index>] ← p|p ← ps[<index>]|q^.s ← q|mot ← mot & <letter>|f[<index>] ← 5|\
         d[<letter>] ← <number>||\
         si <test> alors <statement> fsi|selon que <test> faire <statement>\noq <test> faire <statement>\nsinon\n<statement> fselon\n|\
         pour j de <index> à <index> faire <statement> fpour|pour a de 2 à 0 pas -1 faire <statement> fpour|\
         pour chaque b dans l faire <statement> fpour|tant que <test> faire <statement>\nsi <test> alors sortir fsi ftant",
    ),
    (
        "place",
        "i|j|x|z|a|b|p.n|p.r|q^.n|q^.r|u[k]|d[1]|d[c]|d[\"bb\"]||h[<index>]|t[<index>]|l[<index>]|m[<index>, <index>]|ps[<index>].n|ps[i].r",
    ),
    ("index", "0|1|2|i|j|i + 1|j - 1|a|1|0||<number> mod 3"),
    (
        "number",
        "<place>|<place>|<place>|<literal>|<literal>||(<number> + <number>)|(<number> - <number>)|(<number> * <number>)|\
         (<number> / <number>)|(<number> div <number>)|(<number> mod <number>)|(<number> mod 4)|(<number> div 2)|(-<number>)|\
         <place>^2|abs(<number>)|min(<number>, <number>)|max(<number>, <number>)|ent(<number>)|racine(abs(<number>))|\
         longueur(l)|longueur(mot)|ord(<letter>)|g(<number>, <number>)|(i xou <number>)|f[<index>]",
    ),
    (
        "literal",
        "1|2|3|7|(-5)|0|0.1|2.0|1e308|9223372036854775807|9007199254740993|(-9223372036854775807 - 1)",
    ),
    ("letter", "c|\"b\"|car(97)||mot[<index>]|extraire(mot, <index> + 1, 1)"),
    (
        "test",
        "ok|<number> <sign> <number>|<number> <sign> <number>|<letter> <sign> <letter>|q^.s = NIL|k <sign> vert|mot <sign> \"abcd\"|mot <sign> c|<letter> dans d|<index> dans d|est_vide(f)||\
         non (<test>)|(<test> et <test>)|(<test> ou <test>)|<number> <sign> <number> <sign> <number>",
    ),
    ("sign", "=|≠|<|≤|>|≥"),
];

#[test]
fn every_mode_gives_the_same_result() {
    let ended = Cell::new(0);
    for_all(1500, programs(GRAMMAR, 5), |text| {
        let compiled = compiled(&text);
        prop_assert!(compiled.first_error().is_none(), "{:?}", compiled.first_error());
        let outcome = |mode| {
            let (script, error) = Script::run(&compiled, mode, &[]);
            let is_cut = error.as_deref().is_some_and(is_step_limit);
            (!is_cut).then(|| {
                (script.output, script.warnings, error.map(|error| (error.span.start, error.message)))
            })
        };
        let Some(general) = outcome(Mode::General) else { return Ok(()) };
        ended.set(ended.get() + usize::from(general.2.is_none()));
        for mode in [Mode::Fast, Mode::Watched, Mode::Explored] {
            if let Some(other) = outcome(mode) {
                prop_assert_eq!(&other, &general, "{:?}", mode);
            }
        }
        Ok(())
    });
    assert!(ended.get() > 300, "only {} programs ran to their end", ended.get());
}
