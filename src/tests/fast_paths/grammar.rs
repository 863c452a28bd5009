//! Programs that use every statement and built-in, on values that fast paths must not mistake.

use crate::tests::generator::Grammar;

pub const GRAMMAR: Grammar = &[
    (
        "program",
        "<definitions>\n<first values>\n<three>\n<three>\n<last values>",
    ),
    ("three", "<statement>\n<statement>\n<statement>"),
    (
        "definitions",
        "DEUX ← 2\nType P = enregistrement n : entier  r : réel  s : ^P fin\n\
         Type C = (rouge, vert)\n\
         entier i, j  réel x  nombre z  booléen ok  chaîne mot\n\
         t : tableau[-1..3] de entier  m : tableau[0..2, 0..2] de réel\n\
         u : tableau[C] de entier  tableau vv[] en entier\n\
         p : P  ps : tableau[0..2] de P  q : ^P  f : file  d : dictionnaire  fi : fichier\n\
         procédure changer(var v, w) v ← v + w  écrire v fin procédure\n\
         procédure en_réel(var v : réel) v ← 3  écrire v * 4000000000000 fin procédure\n\
         procédure dedans(l, var e : P) l[1] ← e.n  e.r ← l[0]  changer(l[2], 1) fin procédure\n\
         procédure regarde(var l, var v) écrire l[1], v + DEUX fin procédure\n\
         procédure tôt(v) si v > 1 alors retourner fsi  écrire v fin procédure\n\
         fonction g(v, w : entier) : entier\n\
         si v > w alors retourner w sinon si v = 2 alors retourner v fsi\n\
         retourner (v + w) div 2 fin fonction\n\
         fonction suivant_de_j() j ← (j + 1) mod 3  retourner j fin fonction",
    ),
    (
        "first values",
        "i ← 1 j ← 2 x ← 0.5 z ← 3 a ← 2 b ← 1.5 ok ← vrai mot ← \"abcd\" c ← \"b\" k ← rouge\n\
         l ← [3, 0.5, 7] remplir(t, 2) remplir(m, 1) remplir(u, 1) redim vv[2] remplir(vv, 4)\n\
         p.n ← 1 p.r ← 2 p.s ← NIL remplir(ps, p) nouveau(q) q^ ← p pa ← @a\n\
         enfiler(f, 1) enfiler(f, 2) enfiler(f, 3) d[1] ← 1 d[\"b\"] ← 2 d[\"bb\"] ← 3\n\
         h ← [] h[0] ← 1 h[1] ← 2",
    ),
    (
        "last values",
        "écrire i, j, x, z, a, b, ok, mot, c, l, t, m, u, vv, p, ps, q^, f, d, h\n\
         écrire x * 10^13, a * 10^13, l[0] * 10^13\n\
         écrire 1 + <number>",
    ),
    (
        "statement",
        "<assignment>|<assignment>|<call>|<change>|<outside>|<game>||<control>|<loop>",
    ),
    (
        "game",
        "<place>, <place> ← <number>, <number>|trier(l)|mélanger(t)|inverser(l)|\
         p ← P(<number>, 2, NIL)|d[(i, <number>)] ← 1|d[(i, 1, j)] ← 4  écrire (i, <number>, j) dans d, d[(i, 1.0, j)]|écrire {<number>, 1..2}|\
         <place> ← choix_de(1, 0..9)|effacer_écran()  attendre(1)|écrire chrono(), touche()|\
         écrire colorer(joindre(l, \"-\"), \"vert\"), décimales(<number>, 2), infini|\
         écrire somme(t), compter(l, 3), indice(t, 2), au_hasard(l), pgcd(i, j)|\
         <place> ← si <test> alors <number> sinon <number> ;|retirer(l, <number>)|\
         écrire [n + <number> pour n dans l si <test>], trier(l), t[0..<index>], d = {1: <number>}|\
         écrire {1, i} ∪ {j}, {1, i} ∩ {j}, {1, i} - {j}, {i} ⊂ {1, j}|\
         assigner(fi, \"a\")  réécrire(fi)  écrire(fi, i)  relire(fi)  lire(fi, j)  fermer(fi)|\
         si <test> alors victoire_de(1) fsi|si <test> alors match_nul() fsi",
    ),
    (
        "assignment",
        "<place> ← <number>|<place> ← <number>|<place> ← <number>|<place> ← <number>|\
         <place> += <number>|<place> *= <number>|<place>++ ;|t[suivant_de_j()] -= <number>|\
         ok ← <test>|c ← <letter>|k ← vert|mot ← mot & <letter>|mot ← mot & <number> & mot|mot ← <text>|l ← <list>|\
         ps[<index>] ← p|p ← ps[<index>]|q^.s ← q|f[<index>] ← 5|d[<letter>] ← <number>",
    ),
    (
        "call",
        "changer(<place>, <number>)|en_réel(<place>)|dedans(t, ps[<index>])|dedans(l, q^)|\
         dedans(m[<index>], p)|tôt(<number>)|regarde(l, <place>)|regarde(m[<index>], <place>)|échanger(t[<index>], t[<index>])|\
         échanger(<place>, <place>)|échanger(m[i, j], m[j, i])|échanger(ps[i], ps[j])",
    ),
    (
        "change",
        "ajouter(l, <number>)|enfiler(f, <number>)|a ← défiler(f)|b ← dépiler(l)|\
         insérer(l, <index>, <number>)|supprimer(h, <index>)|supprimer(d, <letter>)|\
         remplir(t, <number>)|redim vv[<index>]  remplir(vv, 5)|pa ← adresse(<place>)|\
         q^.s ← nouveau P  libérer(q^.s)  q^.s ← NIL|f ← file()  enfiler(f, <number>)",
    ),
    (
        "outside",
        "écrire <number>|écrire <text> sans retour|écrire <list>, <test>|lire <place>\n|\
         <place> ← 1 + lire(\"?\")|ok ← fin_entrée()|\
         ouvrir(fi, \"a\", \"w\")  écrire(fi, <number>)  fermer(fi)\n\
         ouvrir(fi, \"a\", \"r\")  lire(fi, <place>)  ok ← fin_fichier(fi)  fermer(fi)|\
         ouvrir(1, \"b\", \"w\")\nEcrireFichier 1, <text>\nfermer(1)\n\
         ouvrir(1, \"b\", \"r\")\nLireFichier 1, mot\nfermer(1)",
    ),
    (
        "control",
        "si <test> alors <statement> fsi|si <test> alors <statement>\nsinon <statement> fsi|\
         si <test> alors <last values>\narrêter\nfsi|\
         selon que <test> faire <statement>\noq <test> faire <statement>\n\
         sinon\n<statement> fselon\n|\
         selon <number>\ncas 1, 2 : <statement>\ncas 3..7 : <statement>\n\
         autrement : <statement>\nfselon",
    ),
    (
        "loop",
        "pour j de <index> à <index> faire <body> fpour|pour a de 2 à 0 pas -1 faire <body> fpour|\
         pour (i ← 0 ; i < 2 ; i++)\n<body>\nfpour|pour chaque b dans l faire <body> fpour|\
         pour chaque c dans mot faire <body> fpour|répéter <index> fois\n<body>\nfin répéter|\
         tant que <test> faire <statement>\nsi <test> alors sortir fsi ftant|\
         répéter\n<body>\njusqu'à <test>\n",
    ),
    (
        "body",
        "<statement>|<statement>|si <test> alors continuer fsi\n<statement>|\
         <statement>\nsi <test> alors sortir fsi",
    ),
    (
        "place",
        "i|j|x|z|a|b|p.n|p.r|q^.n|q^.r|u[k]|d[1]|d[c]|d[\"bb\"]|pa^||h[<index>]|t[<index>]|\
         l[<index>]|m[<index>, <index>]|ps[<index>].n|ps[i].r",
    ),
    ("index", "0|1|2|DEUX|i|j|i + 1|j - 1|a|1|0||<number> mod 3"),
    (
        "number",
        "<place>|<place>|<place>|<literal>|<literal>||(<number> + <number>)|(<number> - <number>)|\
         (<number> * <number>)|(<number> / <number>)|(<number> div <number>)|\
         (<number> mod <number>)|(<number> mod 4)|(<number> div 2)|(-<number>)|(<place>)^2|\
         abs(<number>)|min(<number>, <number>)|max(<number>, <number>)|ent(<number>)|\
         racine(abs(<number>))|longueur(l)|longueur(mot)|ord(<letter>)|g(<number>, <number>)|\
         (i xou <number>)|f[<index>]|<function>|<function>",
    ),
    (
        "function",
        "pi|sin(<number>)|cos(<number>)|tan(<number>)|arcsin(sin(<number>))|arccos(x)|\
         arctan(<number>)|ln(<number>)|log10(<number>)|exp(<number>)|plafond(<number>)|\
         arrondi(<number>)|arrondi(<number>, 1)|entier(<number>)|réel(<number>)|\
         nombre(chaîne(<number>))|carré(<number>)|puissance(<number>, 3)|reste(<number>, 3)|\
         quotient(<number>, 2)|trouve(mot, <letter>)|mot.charCodeAt(<index>)|sommet(l)|tête(f)|\
         max(l)|aléa(1, 6)|aléa()|ALGOBOX_ALEA_ENT(6, 1)|ALGOBOX_ARRONDIR(<number>, 1)",
    ),
    (
        "literal",
        "1|2|3|7|(-5)|0|0.1|2.0|1e308|infini|(-infini)|9223372036854775807|9007199254740993|\
         (-9223372036854775807 - 1)",
    ),
    (
        "letter",
        "c|\"b\"|car(97)||mot[<index>]|extraire(mot, <index> + 1, 1)",
    ),
    (
        "text",
        "mot|\"dcba\"||majuscule(<text>)|minuscule(<text>)|gauche(<text>, 3)|droite(<text>, 3)|\
         mot.substr(<index>, 2)|concaténer(<text>, <letter>)|répéter(<text>, 2)|\
         aligner_gauche(<number>, 5)|aligner_droite(<text>, 6)|chaîne(<number>)|(<text> + <text>)",
    ),
    (
        "list",
        "[1, 2, 3]||[<number>, 2, <number>]|liste(3, <number>)|clés(d)|découper(\"a b c\")",
    ),
    (
        "test",
        "ok|<number> <sign> <number>|<number> <sign> <number>|<letter> <sign> <letter>|\
         q^.s = NIL|k <sign> vert|mot <sign> \"abcd\"|mot <sign> c|<letter> dans d|<index> dans d|\
         est_vide(f)||non (<test>)|(<test> et <test>)|(<test> ou <test>)|<number> dans l|<letter> dans [1..5]|\
         <number> <sign> <number> <sign> <number>",
    ),
    ("sign", "=|≠|<|≤|>|≥"),
];
