//! The one table of built-in functions: names, signature and French help.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::types::Type;
use crate::source::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Builtin {
    Abs, Min, Max, Sqrt, Floor, Ceil, Round, Power, Square, Mod, Div, Sin, Cos, Tan, Asin, Acos, Atan, Ln, Log10, Exp, Pi,
    Length, Upper, Lower, Ord, Chr, Extract, Left, Right, Find, Substr, CodeAt, Concat, Repeat, PadRight, PadLeft, Split,
    ToInteger, ToReal, ToNumber, ToText,
    Append, Insert, Remove, Fill, Filled, Swap, Pop, Top, Dequeue, Front, IsEmpty, Keys, NewStack, NewQueue, NewDictionary,
    Random, Input, InputEnded, Allocate, Free, Address, Open, Close, FileEnded, ReadFile, WriteFile,
}

pub struct Signature {
    pub builtin: Builtin,
    /// Between `|`. Case, accents and `_` do not matter.
    pub names: &'static str,
    /// A letter each: `n` number, `t` text, `c` text or collection, `v` any value, `P` a place that
    /// it changes, `O` a place that it gives a value. After `?` they are optional; `*` repeats the last.
    parameters: &'static str,
    pub result: Option<Type>,
    pub usage: &'static str,
    pub help: &'static str,
}

const fn row(
    builtin: Builtin,
    names: &'static str,
    parameters: &'static str,
    result: Option<Type>,
    usage: &'static str,
    help: &'static str,
) -> Signature {
    Signature { builtin, names, parameters, result, usage, help }
}

const ANY: Option<Type> = Some(Type::ANY);
const INTEGER: Option<Type> = Some(Type::INTEGER);
const REAL: Option<Type> = Some(Type::REAL);
const NUMBER: Option<Type> = Some(Type::NUMBER);
const BOOLEAN: Option<Type> = Some(Type::BOOLEAN);
const TEXT: Option<Type> = Some(Type::TEXT);
const LIST: Option<Type> = Some(Type::LIST);

use Builtin as B;

/// In the order of `Builtin`.
#[rustfmt::skip]
pub const TABLE: &[Signature] = &[
    row(B::Abs, "abs|valeur_absolue", "n", NUMBER, "abs(x)", "la valeur absolue de x"),
    row(B::Min, "min|minimum", "v*", ANY, "min(a, b…)", "la plus petite des valeurs, ou des cases d'un tableau"),
    row(B::Max, "max|maximum", "v*", ANY, "max(a, b…)", "la plus grande des valeurs, ou des cases d'un tableau"),
    row(B::Sqrt, "racine|racine_carrée|sqrt|rac", "n", REAL, "racine(x)", "la racine carrée de x"),
    row(B::Floor, "plancher|ent|partie_entière|E|floor", "n", INTEGER, "plancher(x)", "le plus grand entier qui ne dépasse pas x"),
    row(B::Ceil, "plafond|ceil", "n", INTEGER, "plafond(x)", "le plus petit entier qui atteint x"),
    row(B::Round, "arrondi|arrondir|round|algobox_arrondir", "n?n", NUMBER, "arrondi(x, n)", "x arrondi à n décimales, ou à l'entier le plus proche sans n"),
    row(B::Power, "puissance|pow", "nn", NUMBER, "puissance(x, n)", "x ^ n"),
    row(B::Square, "carré", "n", NUMBER, "carré(x)", "x ^ 2"),
    row(B::Mod, "mod|modulo|reste", "nn", INTEGER, "mod(a, b)", "a mod b"),
    row(B::Div, "div|quotient", "nn", INTEGER, "div(a, b)", "a div b"),
    row(B::Sin, "sin|sinus", "n", REAL, "sin(x)", "le sinus de x, en radians"),
    row(B::Cos, "cos|cosinus", "n", REAL, "cos(x)", "le cosinus de x, en radians"),
    row(B::Tan, "tan|tangente", "n", REAL, "tan(x)", "la tangente de x, en radians"),
    row(B::Asin, "arcsin|asin", "n", REAL, "arcsin(x)", "l'angle dont le sinus est x"),
    row(B::Acos, "arccos|acos", "n", REAL, "arccos(x)", "l'angle dont le cosinus est x"),
    row(B::Atan, "arctan|atan", "n", REAL, "arctan(x)", "l'angle dont la tangente est x"),
    row(B::Ln, "ln|log", "n", REAL, "ln(x)", "le logarithme népérien de x"),
    row(B::Log10, "log10", "n", REAL, "log10(x)", "le logarithme décimal de x"),
    row(B::Exp, "exp", "n", REAL, "exp(x)", "l'exponentielle de x"),
    row(B::Pi, "pi|π", "", REAL, "pi", "le nombre 3.14159…"),
    row(B::Length, "longueur|len|long|taille|length", "c", INTEGER, "longueur(x)", "le nombre de caractères d'un texte, ou de cases d'un tableau"),
    row(B::Upper, "majuscule|majuscules|majus|en_majuscule|upper|toUpperCase", "t", TEXT, "majuscule(s)", "s en majuscules"),
    row(B::Lower, "minuscule|minuscules|minus|en_minuscule|lower|toLowerCase", "t", TEXT, "minuscule(s)", "s en minuscules"),
    row(B::Ord, "ord|asc|ascii", "v", INTEGER, "ord(c)", "le code d'un caractère, ou le rang d'une valeur énumérée depuis 0"),
    row(B::Chr, "car|chr|caractère|fromCharCode", "n", Some(Type::CHARACTER), "car(n)", "le caractère dont le code est n"),
    row(B::Extract, "extraire|mid|sous_chaîne|ss_chaîne", "cnn", TEXT, "extraire(s, début, nombre)", "un morceau d'un texte ou d'une liste ; le premier élément est le numéro 1"),
    row(B::Left, "gauche|left", "cn", TEXT, "gauche(s, n)", "les n premiers éléments d'un texte ou d'une liste"),
    row(B::Right, "droite|right", "cn", TEXT, "droite(s, n)", "les n derniers éléments d'un texte ou d'une liste"),
    row(B::Find, "trouve|trouver", "tt", INTEGER, "trouve(s, morceau)", "la position du morceau dans s, depuis 1, ou 0 s'il n'y est pas"),
    row(B::Substr, "substr", "tnn", TEXT, "s.substr(début, nombre)", "comme extraire, mais depuis 0, comme dans AlgoBox"),
    row(B::CodeAt, "charCodeAt", "tn", INTEGER, "s.charCodeAt(i)", "le code du caractère i, depuis 0, comme dans AlgoBox"),
    row(B::Concat, "concaténer|concat", "v*", TEXT, "concaténer(a, b…)", "a & b"),
    row(B::Repeat, "répéter|dupliquer", "tn", TEXT, "répéter(s, n)", "n fois le texte s"),
    row(B::PadRight, "aligner_gauche", "vn", TEXT, "aligner_gauche(x, largeur)", "x suivi d'espaces jusqu'à cette largeur"),
    row(B::PadLeft, "aligner_droite", "vn", TEXT, "aligner_droite(x, largeur)", "x précédé d'espaces jusqu'à cette largeur"),
    row(B::Split, "découper", "t?t", LIST, "découper(s, séparateur)", "la liste des morceaux de s, ou de ses mots sans séparateur"),
    row(B::ToInteger, "entier|en_entier|int|tronquer|trunc", "v", INTEGER, "entier(x)", "un nombre sans ses décimales, ou l'entier écrit dans un texte"),
    row(B::ToReal, "réel|en_réel|flottant|float", "v", REAL, "réel(x)", "un nombre ou un texte, converti en réel"),
    row(B::ToNumber, "nombre|numérique|valeur|cnum", "v", NUMBER, "nombre(s)", "le nombre écrit dans un texte"),
    row(B::ToText, "chaîne|en_chaîne|texte|convch|str|toString", "v", TEXT, "chaîne(x)", "le texte que « écrire x » afficherait"),
    row(B::Append, "ajouter|empiler|enfiler|append", "Pv", None, "ajouter(t, x)", "ajoute x au bout d'une liste, d'une pile ou d'une file"),
    row(B::Insert, "insérer", "Pnv", None, "insérer(t, i, x)", "insère x à l'indice i d'une liste"),
    row(B::Remove, "supprimer", "Pv", None, "supprimer(t, i)", "retire la case i d'une liste, ou la clé i d'un dictionnaire"),
    row(B::Fill, "remplir", "Pv", None, "remplir(t, x)", "met x dans toutes les cases de t"),
    row(B::Filled, "liste|créer", "?nv", LIST, "liste(n, x)", "une liste de n cases qui valent x"),
    row(B::Swap, "échanger|permuter", "PP", None, "échanger(a, b)", "échange les valeurs de a et de b"),
    row(B::Pop, "dépiler", "P?O", ANY, "dépiler(p)", "retire et donne le dernier élément ajouté"),
    row(B::Top, "sommet|dernier", "c", ANY, "sommet(p)", "le dernier élément ajouté ; pour une file, le prochain à sortir"),
    row(B::Dequeue, "défiler", "P?O", ANY, "défiler(f)", "retire et donne le premier élément ajouté"),
    row(B::Front, "tête|premier", "c", ANY, "tête(f)", "le premier élément ajouté"),
    row(B::IsEmpty, "est_vide|vide", "c", BOOLEAN, "est_vide(x)", "vrai si x ne contient rien"),
    row(B::Keys, "clés|clefs", "c", LIST, "clés(d)", "la liste des clés d'un dictionnaire, dans l'ordre d'insertion"),
    row(B::NewStack, "pile|pile_vide|créer_pile|nouvelle_pile", "", ANY, "pile()", "une pile vide"),
    row(B::NewQueue, "file|file_vide|créer_file|nouvelle_file", "", ANY, "file()", "une file vide"),
    row(B::NewDictionary, "dictionnaire|dictionnaire_vide", "", ANY, "dictionnaire()", "un dictionnaire vide"),
    row(B::Random, "RANDOM|aléa|hasard|aléatoire|aléatoire_entier|entier_aléatoire|nombre_aléatoire|algobox_alea_ent|randint|rand", "?nn", NUMBER, "RANDOM(n), aléa(a, b), aléa()", "un entier de 0 à n-1, un entier de a à b, ou un réel de 0 à 1 exclu"),
    row(B::Input, "lire|saisir|saisie|entrer|demander", "?v", ANY, "lire(\"invite\")", "la valeur tapée par l'utilisateur"),
    row(B::InputEnded, "fin_entrée", "", BOOLEAN, "fin_entrée()", "vrai s'il n'y a plus rien à lire"),
    row(B::Allocate, "nouveau|allouer", "O", None, "nouveau(p)", "crée une cellule et fait pointer p sur elle"),
    row(B::Free, "libérer|désallouer", "v", None, "libérer(p)", "détruit la cellule sur laquelle pointe p"),
    row(B::Address, "adresse", "O", Some(Type::POINTER), "adresse(x)", "un pointeur sur x"),
    row(B::Open, "ouvrir", "Ott", None, "ouvrir(f, \"nom\", \"r\")", "ouvre un fichier en lecture (r), en écriture (w) ou en ajout (a)"),
    row(B::Close, "fermer|fermer_fichier", "v", None, "fermer(f)", "ferme un fichier"),
    row(B::FileEnded, "fin_fichier|fin_de_fichier|FDF|EOF", "v", BOOLEAN, "fin_fichier(f)", "vrai s'il n'y a plus rien à lire dans le fichier"),
    row(B::ReadFile, "lire_fichier", "vO*", None, "LireFichier 1, x", "lit x dans un fichier, comme lire(f, x)"),
    row(B::WriteFile, "écrire_fichier", "v*", None, "EcrireFichier 1, x", "écrit une ligne dans un fichier, comme écrire(f, x)"),
];

static BY_NAME: LazyLock<FxHashMap<String, Builtin>> = LazyLock::new(|| {
    let names = TABLE
        .iter()
        .flat_map(|row| row.names.split('|').map(|name| (fold(name).replace('_', ""), row.builtin)));
    names.collect()
});

pub fn lookup(key: &str) -> Option<Builtin> {
    BY_NAME.get(&key.replace('_', "")).copied()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    TABLE.iter().flat_map(|row| row.names.split('|'))
}

impl Builtin {
    pub fn signature(self) -> &'static Signature {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.signature().names.split('|').next().unwrap_or_default()
    }

    /// The letter of a parameter.
    pub fn parameter(self, index: usize) -> char {
        let letters = self.signature().parameters.chars().filter(char::is_ascii_alphabetic);
        letters.take(index + 1).last().unwrap_or('v')
    }

    pub fn changes(self, index: usize) -> bool {
        self.parameter(index).is_ascii_uppercase()
    }

    pub fn accepts(self, count: usize) -> bool {
        let parameters = self.signature().parameters;
        let required = parameters.chars().take_while(char::is_ascii_alphabetic).count();
        count >= required && (parameters.ends_with('*') || count <= parameters.replace('?', "").len())
    }

    pub fn has_effects(self) -> bool {
        let signature = self.signature();
        signature.result.is_none() || self.changes(0) || self.is_choice() || self == B::FileEnded
    }

    /// Whether its value comes from outside the program.
    pub fn is_choice(self) -> bool {
        matches!(self, B::Random | B::Input | B::InputEnded)
    }
}
