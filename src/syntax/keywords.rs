//! The one table of keywords. `docs/spellings.md` is checked against it.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{Collection, Compare, Scalar};
use crate::source::fold;

/// The kinds of block that a closer or a `début` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// `fin` or `début` alone.
    Unnamed,
    Program,
    Routine,
    Record,
    If,
    Switch,
    For,
    While,
    Repeat,
    /// Any loop.
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Keyword {
    Program, Variables, Var, Constants, Type, Part, Input, Output, Begin(BlockKind), End(BlockKind),
    Import, FirstIndex, Scalar(Scalar), Collection(Collection), Array, Dictionary, Pointer, File, Record,
    IsA, StartsAtZero, As, Of, OfSize, To, On, Is, Resize, New, Becomes, Assign, Put, Initialise, TheValue,
    Write, WriteLine, NoLineEnd, Read, Open, FileCommand, Pause,
    If, Then, Else, ElseIf, Switch, SwitchOnConditions, OrWhen, Case, Among, Default,
    While, Do, Repeat, Until, Times, For, Each, Going, Between, Included, Step, Downwards, Next, Break, Continue, Stop,
    Function, Procedure, Return, Yields, Call, Shared, Copied, InMode, OutMode,
    And, Or, Xor, Not, Div, Mod, In, Compare(Compare), True, False, Nil,
}

use BlockKind as B;
use Keyword as K;

/// Each keyword, what it means in English, and its spellings between `|`. The first is the book's.
#[rustfmt::skip]
pub const TABLE: &[(Keyword, &str, &str)] = &[
    (K::Program, "program header", "algorithme|algo|programme|action|exercice|algorythme"),
    (K::Variables, "variables section", "variables|variable|lexique|déclarations|déclaration|glossaire|variables locales|variable locale|variables globales|variable globale|déclaration des variables|variables fonction|soit|soient|déclarer"),
    (K::Var, "variables section, or shared parameter", "var"),
    (K::Constants, "constants", "constante|constantes|const"),
    (K::Type, "type definition", "type|types"),
    (K::Part, "part of a program", "instructions|traitement|traitements|initialisation|initialisations|affichage|fonctions utilisées"),
    (K::Input, "input part, or copied parameter", "entrée|entrées|données|donnée"),
    (K::Output, "output part, or shared parameter", "sortie|sorties"),
    (K::Begin(B::Unnamed), "start of a body", "début"),
    (K::Begin(B::Program), "start of the program", "début du programme|début programme|début algorithme|début algo|début de l'algorithme"),
    (K::Begin(B::Routine), "start of a routine's body", "début fonction|début procédure"),
    (K::Begin(B::If), "start of a branch", "début si|début sinon"),
    (K::Begin(B::Loop), "start of a loop's body", "début pour|début tant que|début boucle|début boucle pour"),
    (K::End(B::Unnamed), "end of a body", "fin"),
    (K::End(B::Program), "end of the program", "fin du programme|fin programme|fin algorithme|fin algo|fin de l'algorithme|fin action"),
    (K::End(B::Routine), "end of a routine", "fin fonction|fin procédure|fin fct|fin proc|ffonction|fprocédure|fin de fonction|fin de procédure|fin de la fonction|fin de la procédure"),
    (K::End(B::Record), "end of a record", "fin enregistrement|fin structure|fin struct|fin type|fin enreg"),
    (K::End(B::If), "end of `si`", "fsi|fin si|fin sinon|fin de si|fin du si"),
    (K::End(B::Switch), "end of `selon`", "fselon|fin selon|fin selon que|fin cas|fcas|fin suivant"),
    (K::End(B::For), "end of `pour`", "fpour|fin pour|fin pour chaque|fin de pour|fin du pour|fin boucle pour"),
    (K::End(B::While), "end of `tant que`", "ftant|ftq|fin tant que|fin tq|fin tant|ftant que|fin de tant que|fin du tant que"),
    (K::End(B::Repeat), "end of `répéter n fois`", "fin répéter|frépéter"),
    (K::End(B::Loop), "end of any loop", "fin faire|ffaire|fin boucle|fait"),
    (K::Import, "import", "importer"),
    (K::FirstIndex, "first index", "indices depuis"),
    (K::Scalar(Scalar::Integer), "integer", "entier|entiers|entier relatif|entier naturel|entiers naturels|entiers relatifs|entier long|entier positif|entiers positifs|nombre entier|nombres entiers|int|integer"),
    (K::Scalar(Scalar::Real), "real", "réel|réels|nombre réel|nombres réels|flottant|flottants|décimal|décimaux|float|double|real"),
    (K::Scalar(Scalar::Number), "integer or real", "nombre|nombres|numérique|numériques"),
    (K::Scalar(Scalar::Boolean), "boolean", "booléen|booléens|booléenne|bool|boolean|logique"),
    (K::Scalar(Scalar::Character), "character", "caractère|caractères|car|char"),
    (K::Scalar(Scalar::Text), "string", "chaîne|chaînes|chaîne de caractères|chaîne de caractère|chaînes de caractères|chaîne caractères|texte|textes|string|str|alphanumérique"),
    (K::Collection(Collection::List), "list", "liste|listes"),
    (K::Collection(Collection::Stack), "stack", "pile|piles"),
    (K::Collection(Collection::Queue), "queue", "file|files"),
    (K::Array, "array", "tableau|tableaux|array|matrice|vecteur"),
    (K::Dictionary, "dictionary", "dictionnaire"),
    (K::Pointer, "pointer", "pointeur"),
    (K::File, "text file", "fichier|fichier texte"),
    (K::Record, "record", "enregistrement|structure|struct"),
    (K::IsA, "before a type", "est un|est une|sont des|de type|du type|est de type|sont de type|sont du type"),
    (K::StartsAtZero, "before a type, in AlgoBox", "est du type"),
    (K::As, "before a type or a file mode", "en"),
    (K::Of, "of, from", "de|d'|des|depuis|of"),
    (K::OfSize, "before an array's size", "de taille"),
    (K::To, "to", "à"),
    (K::On, "pointer to, file number", "sur|vers"),
    (K::Is, "after a header or a name", "est|c'est"),
    (K::Resize, "resize an array", "redim|redimensionner"),
    (K::New, "new cell", "nouveau|nouvelle|allouer"),
    (K::Becomes, "assignment", "prend la valeur|devient|prend pour valeur|reçoit|reçoit la valeur"),
    (K::Assign, "`affecter à x la valeur v`", "affecter à|donner à"),
    (K::Put, "`affecter v à x`", "affecter"),
    (K::Initialise, "`initialiser x à v`", "initialiser"),
    (K::TheValue, "after `affecter à`, `lire` or `afficher`", "la valeur|la valeur de|la variable|le message"),
    (K::Write, "write", "écrire|afficher|affiche|imprimer|écrire écran|afficher calcul"),
    (K::WriteLine, "write and end the line", "afficherln|écrireln|écrire ligne|afficher ligne"),
    (K::NoLineEnd, "do not end the line", "sans retour|sans retour à la ligne"),
    (K::Read, "read", "lire|saisir|entrer|demander|lire clavier"),
    (K::Open, "open a file", "ouvrir"),
    (K::FileCommand, "built-ins that need no brackets", "lire fichier|écrire fichier|fermer|libérer"),
    (K::Pause, "ignored, from AlgoBox", "pause"),
    (K::If, "if", "si"),
    (K::Then, "then", "alors"),
    (K::Else, "else", "sinon"),
    (K::ElseIf, "else if", "sinonsi|sinsi"),
    (K::Switch, "choose by value", "selon|selon le cas|selon cas|au cas où"),
    (K::SwitchOnConditions, "choose by condition", "selon que"),
    (K::OrWhen, "next condition", "oq|ou que"),
    (K::Case, "branch", "cas|cas où"),
    (K::Among, "after the value to choose by", "vaut|parmi"),
    (K::Default, "other values", "autrement|autre|autres|défaut|par défaut|autre cas|autres cas|cas autre|cas autres|cas défaut|cas par défaut|cas sinon"),
    (K::While, "while", "tant que|tq|tant qu'"),
    (K::Do, "do", "faire"),
    (K::Repeat, "repeat", "répéter|répète"),
    (K::Until, "until, up to", "jusqu'à|jusqu'à ce que|jusque|jqa"),
    (K::Times, "times", "fois"),
    (K::For, "for", "pour"),
    (K::Each, "each", "chaque|tout|chaque élément"),
    (K::Going, "before the first bound", "allant de|variant de|allant|variant"),
    (K::Between, "before the two bounds", "entre"),
    (K::Included, "after the last bound", "inclus"),
    (K::Step, "step", "pas|par pas|par|avec pas|avec un pas|de pas|au pas|incrément"),
    (K::Downwards, "count down", "en descendant|en décroissant|décroissant"),
    (K::Next, "end of `pour`, beside the counter", "suivant"),
    (K::Break, "leave a loop", "sortir|quitter la boucle|sortir de la boucle"),
    (K::Continue, "next round", "continuer"),
    (K::Stop, "end the run", "arrêter"),
    (K::Function, "function", "fonction"),
    (K::Procedure, "procedure", "procédure"),
    (K::Return, "return", "retourner|renvoyer|retourne|renvoie|retour|rendre"),
    (K::Yields, "before a result type", "délivre"),
    (K::Call, "call", "appel|appeler|appeler fonction"),
    (K::Shared, "shared parameter", "ref|référence|par référence|par adresse|in out|es|entrée sortie|donnée résultat|sortf|sorte"),
    (K::Copied, "copied parameter", "par valeur|val|in|entf|ente"),
    (K::InMode, "copied parameter, or `E/S`", "e|d"),
    (K::OutMode, "shared parameter", "s|r|out|résultat"),
    (K::And, "and", "et"),
    (K::Or, "or", "ou"),
    (K::Xor, "exclusive or", "xou|xor|ouex"),
    (K::Not, "not", "non|not"),
    (K::Div, "whole division", "div"),
    (K::Mod, "remainder", "mod|modulo"),
    (K::In, "membership", "dans|est dans|appartient à"),
    (K::Compare(Compare::Eq), "`=`", "est égal à|est égale à|égal à|égale à|égale|égal"),
    (K::Compare(Compare::Ne), "`≠`", "est différent de|est différente de|différent de|différente de"),
    (K::Compare(Compare::Lt), "`<`", "est inférieur à|est inférieure à|inférieur à|inférieure à|inférieur strict à"),
    (K::Compare(Compare::Le), "`≤`", "est inférieur ou égal à|inférieur ou égal à|inférieure ou égale à"),
    (K::Compare(Compare::Gt), "`>`", "est supérieur à|est supérieure à|supérieur à|supérieure à|supérieur strict à"),
    (K::Compare(Compare::Ge), "`≥`", "est supérieur ou égal à|supérieur ou égal à|supérieure ou égale à"),
    (K::True, "true", "vrai|true|vraie"),
    (K::False, "false", "faux|false|fausse"),
    (K::Nil, "no cell", "NIL|NULL"),
];

/// The most words in a spelling.
pub const LONGEST: usize = 5;

impl Keyword {
    pub fn spelling(self) -> &'static str {
        let row = TABLE.iter().find(|row| row.0 == self).expect("every keyword has a row");
        row.2.split('|').next().unwrap_or_default()
    }

    /// A reserved word is a name only in a program that assigns or declares it.
    #[rustfmt::skip]
    pub fn is_reserved(self) -> bool {
        match self {
            K::Begin(kind) | K::End(kind) => kind != B::Unnamed,
            _ => matches!(self,
                K::Write | K::WriteLine | K::Read | K::If | K::Then | K::Else | K::ElseIf | K::Switch
                | K::While | K::Do | K::Repeat | K::Until | K::For | K::Function | K::Procedure | K::Return
                | K::And | K::Or | K::Xor | K::Not | K::Div | K::Mod | K::In | K::True | K::False | K::Nil
                | K::OrWhen | K::Becomes | K::Break | K::Continue | K::Stop),
        }
    }

    pub fn starts_type(self) -> bool {
        matches!(self, K::Scalar(_) | K::Collection(_) | K::Array | K::Dictionary | K::Pointer | K::File)
    }
}

pub fn spellings() -> impl Iterator<Item = (Keyword, &'static str)> {
    TABLE.iter().flat_map(|(keyword, _, all)| all.split('|').map(|spelling| (*keyword, spelling)))
}

struct Index {
    /// By letters alone, with the places where the words part.
    keywords: FxHashMap<String, (Keyword, u64)>,
    /// The first words of each spelling of several.
    openings: FxHashSet<String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index { keywords: FxHashMap::default(), openings: FxHashSet::default() };
    index.keywords.reserve(500);
    for (keyword, spelling) in spellings() {
        let (letters, gaps) = squeeze(&fold(spelling));
        for at in (0..letters.len()).filter(|at| gaps >> at & 1 == 1) {
            index.openings.insert(letters[..at].to_owned());
        }
        index.keywords.insert(letters, (keyword, gaps));
    }
    index
});

/// The letters of folded words, and a bit for each place where two words part.
fn squeeze(words: &str) -> (String, u64) {
    let (mut letters, mut gaps) = (String::with_capacity(words.len()), 0);
    for (at, c) in words.char_indices() {
        if matches!(c, ' ' | '_') || (c == '\'' && at + 1 < words.len()) {
            gaps |= 1 << letters.len().min(63);
        } else {
            letters.push(c);
        }
    }
    (letters, gaps)
}

/// The keyword that folded words spell. They may be joined, but only split where the table splits them.
pub fn lookup(words: &str) -> Option<Keyword> {
    let (letters, gaps) = squeeze(words);
    let (keyword, allowed) = INDEX.keywords.get(&letters)?;
    (gaps & !allowed == 0).then_some(*keyword)
}

/// Whether more words could make these a keyword.
pub fn may_go_on(words: &str) -> bool {
    INDEX.openings.contains(squeeze(words).0.trim_end_matches('\''))
}
