//! Programs whose large values grow, move, are copied in and lead to nodes. None frees a node.

use crate::tests::generator::Grammar;

pub const GRAMMAR: Grammar = &[
    (
        "program",
        "<definitions>\n<first values>\n<three>\n<three>\n<last values>|\
         <definitions>\n<first values>\n<three>\n<last values>\n<three>|\
         <definitions>\nprocédure tout()\n<first values>\n<three>\n<three>\n<last values>\n\
         <three>\nfin procédure\ntout()",
    ),
    ("three", "<statement>\n<statement>\n<statement>"),
    (
        "definitions",
        "indices depuis 0\n\
         Type C = enregistrement n : entier  s : ^C fin\n\
         Type R = enregistrement s : chaîne  v : liste de réel  p : ^C  w : liste fin\n\
         G : liste  G ← [[1], [[2], [3]], [4]]\n\
         fonction neuf(n) c ← nouveau C  c^.n ← n  c^.s ← NIL  retourner c fin fonction\n\
         fonction zéro() x ← neuf(0)  x ← neuf(1)  x ← neuf(2)  retourner 0 fin fonction\n\
         fonction avec(p : R, k) : R ajouter(p.v, k)  p.s ← p.s & k  retourner p fin fonction\n\
         fonction plus(x, k) retourner x + [k] fin fonction\n\
         fonction paire(val x, val y) retourner x, y fin fonction\n\
         fonction change(x, k) x[0] ← k  retourner x fin fonction\n\
         fonction copie(val x) ajouter(x, 9)  retourner x fin fonction\n\
         fonction borde(x) y ← \"(\" & x  retourner y & \")\" fin fonction\n\
         fonction avance(x, var k) k ← 1 - k  retourner x + [0] fin fonction\n\
         fonction voit(x) ajouter(x, 5)  écrire G  retourner x fin fonction\n\
         procédure creuse(var x, n)\n\
         si n = 0 alors x ← x + [[n]] sinon x[0] ← [x[0]]  creuse(x[0], n - 1) fsi\n\
         fin procédure\n\
         procédure deux(var x, var y) ajouter(x, [7])  écrire y  y ← y + [[8]] fin procédure\n\
         procédure par_valeur(var x, var y) x ← copie(x)  x ← plus(x, longueur(y))  écrire y fin procédure\n\
         procédure sous_les_yeux(var x) x ← voit(x) fin procédure\n\
         fonction lit(x, k) retourner [x[0], k] fin fonction\n\
         fonction allonge(x) ajouter(x, 0)  x[0] ← 9  retourner 1 fin fonction\n\
         Type T = enregistrement a, b, c, d : entier  fils : tableau[0..1] de ^T fin\n\
         procédure plante(var p : ^T, n)\n\
         si p = NIL alors nouveau(p)  p^.a ← n  remplir(p^.fils, NIL) sinon plante(p^.fils[n mod 2], n div 2 + zéro()) fsi\n\
         fin procédure\n\
         procédure montre(var x) écrire x fin procédure\n\
         procédure en_queue(var l : ^C, n)\n\
         si l = NIL alors l ← neuf(n) sinon en_queue(l^.s, n + zéro()) fsi\n\
         fin procédure",
    ),
    (
        "first values",
        "r : R  f : file de entier  v : tableau de réel  b : tableau[1..3] de entier\n\
         d : dictionnaire  q : ^C  arbre : ^T  arbre ← NIL  tableau z[] en entier\n\
         i ← 0  s ← \"ab\"  l ← [1, 2]  k ← [3]  m ← [[1], [[2], [3]], [4]]  t ← [\"ab\", \"cd\"]\n\
         r.s ← \"rs\"  r.p ← neuf(1)  r.w ← m  r2 ← r  rs ← [r, r]  q ← neuf(2)  o ← [q]\n\
         remplir(b, 1)  enfiler(f, 1)  v ← [1]  d[0] ← [1]  d[1] ← [2]  d[(0, 1)] ← [3]\n\
         redim z[1]  remplir(z, 1)",
    ),
    (
        "last values",
        "écrire s, l, k, m, t, r, r2, rs, q, o, b, f, v, d, G, longueur(z), z[0]|\
         écrire s, k, r2, o, f, d, sommet(f), v[0] * 10^13|écrire l, m, t, r, rs, q, v, G",
    ),
    (
        "statement",
        "<growth>|<growth>|<move>|<move>|<copied>|<nodes>|<other>||<control>|<control>",
    ),
    (
        "growth",
        "s ← s & <piece>|s ← <piece> & s|s ← <piece> & s + <piece> & <piece>|r.s ← r.s & <piece>|\
         t[i] ← t[i] + <piece>|t[1] += <piece>|rs[i].s ← <piece> & rs[i].s|s ← concaténer(s, i)|\
         l ← l + <list>|l ← <list> + l|l ← <list> + l + <list> + [i]|m[i] ← m[i] + <list>|\
         v ← v + [1]|v ← v + [0.5]|f ← f + [2]|r.v ← [0.5] + r.v|d[i] ← d[i] + <list>|\
         d[(i, 1)] ← <list>|k ← k + change(k, 6)|t[i] ← t[i] & avance([], i)|s ← s & s",
    ),
    ("piece", "\"x\"|\"\"|\"yz\"|i|12|s|t[0]|k|borde(s)|zéro()"),
    ("list", "[]|[i]|[4, 5]|k|l|b|v|m[0]|[zéro()]"),
    (
        "move",
        "r ← avec(r, i)|r2 ← avec(r, 1)|rs[i] ← avec(rs[i], i)|l ← plus(l, i)|k ← plus(l, 1)|\
         k ← change(l, 2)|l ← copie(l)|v ← copie(v)|v ← change(v, 3)|b ← plus([], 2)  remplir(b, 2)|\
         s ← borde(s)|t[i] ← borde(t[i])|m[i] ← plus(m[i], 1)|m[i] ← avance(m[i], i)|\
         G ← voit(G)|G[0] ← voit(G[0])|k ← l|l ← k|r2 ← r|l ← [l[0], k]|m ← [m[0], m[1], l]|\
         d[i] ← plus(d[i], 2)|l, k ← k, l|r.w ← plus(r.w, [1])|l, k ← k, l + [i]|\
         l, i ← paire(l, i)|v, k ← paire(v, k)|i, m[i] ← paire(i, m[i])|m[i], k ← paire(k, l)",
    ),
    (
        "copied",
        "creuse(<part>, 3)|creuse(<part>, 0)|deux(<part>, <part>)|montre(<part>)|k ← voit(<part>)|\
         par_valeur(l, k)|par_valeur(l, l)|par_valeur(m, m[0])|par_valeur(<part>, <part>)|sous_les_yeux(G)|sous_les_yeux(l)|\
         écrire lit(l, allonge(l)), lit(<part>, 1)",
    ),
    (
        "part",
        "m[1]|r.w|r.w[1]|rs[i].w[1]|rs[1].w|G[1]|G[1][0]|m[1][0]|d[i]|d[(0, 1)]",
    ),
    (
        "nodes",
        "o ← [neuf(1), neuf(2), neuf(zéro())]|o ← o + [neuf(3)] + [neuf(zéro())]|\
         o[zéro()] ← neuf(4)|écrire neuf(5), zéro()|écrire (neuf(6), zéro())|en_queue(q, 7)|plante(arbre, 2)  plante(arbre, i)  écrire arbre^.fils[i] = NIL|\
         en_queue(neuf(8)^.s, 9)|neuf(1)^.n ← zéro()|q^.s ← neuf(zéro())|q ← neuf(3)|\
         r.p ← nouveau C  r.p^ ← C(zéro(), neuf(2))|écrire [neuf(1)][zéro()]^.n|\
         pour chaque e dans [neuf(1), neuf(2)] faire écrire zéro(), e^.n fpour|\
         o ← liste(1 + zéro(), neuf(5))|échanger(neuf(1)^.n, b[1 + zéro()])|\
         o[0], q ← neuf(1), neuf(zéro())|écrire R(\"\", [], neuf(1), [zéro()])",
    ),
    (
        "other",
        "i ← 1 - i|l[0] ← 7|ajouter(k, 1)|insérer(l, 0, i)|écrire l, s|écrire r, m|\
         supprimer(d, 0)  d[0] ← [6]|redim z[longueur(z) + 1]  z[longueur(z)] ← 2|redim z[1 + i]|\
         écrire (i, 1) dans d, (i, 1.0) dans d",
    ),
    (
        "control",
        "répéter 3 fois\n<statement>\n<statement>\nfin répéter|\
         si i = 0 alors\n<statement>\nsinon\n<statement>\nfsi|\
         pour j de 0 à 2 faire\n<statement>\nsi j = i alors continuer fsi\n<statement>\nfpour|\
         tant que vrai faire\n<statement>\nsi i < 2 alors sortir fsi\n<statement>\nftant",
    ),
];
