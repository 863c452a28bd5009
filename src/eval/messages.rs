//! Everything that a run can say.

use super::data::Value;
use crate::diagnostic::{Diagnostic, excerpt};

crate::diagnostic::messages! {
    unset_variable(name) => Error
        "« {name} » n'a pas encore de valeur",
        "donnez-lui une valeur avant cette ligne, par exemple « {name} ← 0 » ou « lire {name} »";
    unset_own_variable(name) => Error
        "« {name} » n'a pas encore de valeur ici : ce n'est pas la variable du programme principal",
        "pour la partager, déclarez « {name} » dans le programme principal, ou passez-la en paramètre";
    unset_bound(name) => Error
        "« {name} » n'a pas encore de valeur quand ce tableau est déclaré",
        "déclarez le tableau après avoir donné sa valeur à « {name} », ou sans taille pour qu'il grandisse tout seul";
    unset_element(text) => Error
        "« {text} » n'a pas encore de valeur",
        "une case ou un champ ne vaut rien tant qu'on n'y a rien rangé ; remplir(t, 0) remplit tout un tableau";
    partly_unset(text, value) => Error
        "« {text} » a des cases sans valeur : {value}",
        "donnez une valeur à chaque case, ou n'utilisez que celles qui en ont une";
    unset_compared() => Error
        "cette comparaison rencontre une case sans valeur",
        "donnez une valeur à chaque case, ou comparez-les une par une";
    wrong_value(wanted, given) => Error
        "il faut ici {wanted}, pas {given}",
        "vérifiez d'où vient cette valeur ; entier(…), réel(…) et chaîne(…) convertissent";
    not_a_condition(given) => Error
        "il faut ici une condition, vraie ou fausse, pas {given}",
        "écrivez une comparaison, par exemple « x ≠ 0 »";
    no_order(left, right) => Error
        "on ne peut pas ordonner {left} et {right}",
        "comparez deux nombres, ou deux textes";
    no_return(name) => Error
        "la fonction « {name} » se termine sans retourner de résultat",
        "ajoutez un « retourner » pour ce cas";

    division_by_zero() => Error
        "division par zéro",
        "vérifiez le diviseur avant de diviser : si d ≠ 0 alors …";
    no_real_result() => Error
        "ce calcul n'a pas de résultat réel",
        "un nombre négatif n'a pas de puissance fractionnaire";
    undetermined() => Error
        "ce calcul avec ∞ n'a pas de résultat",
        "∞ - ∞, 0 × ∞ et ∞ / ∞ sont indéterminés";
    infinity_as_integer() => Error
        "il faut ici un entier, et ∞ n'en est pas un",
        "déclarez « réel » ou « nombre » une variable qui peut valoir ∞";
    real_overflow() => Error
        "ce résultat est trop grand pour un réel",
        "un réel va jusqu'à 1e308 ; les calculs sur des entiers restent exacts bien au-delà";
    integer_beyond_reals(value) => Error "l'entier {value} est trop grand pour devenir ici un réel",
        "un réel va jusqu'à 1e308, et ne garde qu'une quinzaine de chiffres";
    outside_domain(name, value, domain) => Error
        "« {name} » ne peut pas s'appliquer à {value}",
        "il lui faut {domain}";
    not_a_number(text) => Error
        "le texte {text} n'est pas un nombre",
        "seul un texte comme \"12\" ou \"2,5\" peut être converti";
    too_large_here(value) => Error
        "le nombre {value} est trop grand pour servir d'indice, de taille ou de borne",
        "vérifiez le calcul qui le donne";
    empty_draw(low, high) => Error
        "il n'y a aucun entier à tirer de {low} à {high}",
        "RANDOM(n) demande n ≥ 1, et aléa(a, b) demande a ≤ b";
    zero_step() => Error
        "le pas de cette boucle est nul : elle ne finirait jamais",
        "donnez un pas positif ou négatif";

    out_of_bounds(index, text, low, high) => Error
        "l'indice {index} est hors des bornes dans « {text} » : elles vont de {low} à {high}",
        "vérifiez les bornes de la boucle, ou la taille du tableau";
    index_in_empty(index, text) => Error
        "l'indice {index} n'existe pas dans « {text} » : il n'y a encore aucune case",
        "rangez-y des valeurs avant de les lire";
    negative_index(index) => Error
        "l'indice {index} est avant le début du tableau",
        "un tableau sans taille commence à 0 ou à 1";
    outside_text(position, low, high) => Error
        "la position {position} n'existe pas : elles vont ici de {low} à {high}",
        "vérifiez la position avec longueur(…)";
    negative_size(low, high) => Error
        "un tableau ne peut pas aller de {low} à {high}",
        "vérifiez sa taille";
    too_many_elements(given, room) => Error
        "on ne peut pas ranger {given} dans un tableau de {room}",
        "agrandissez le tableau, ou déclarez-le sans taille";
    fixed_size(text) => Error
        "« {text} » a une taille fixe",
        "déclarez-le sans taille, ou comme liste, pour y ajouter ou en retirer des cases";
    empty(text) => Error
        "il n'y a rien à prendre : « {text} » est vide",
        "vérifiez d'abord avec est_vide({text})";
    missing_key(key) => Error
        "la clé {key} n'est pas dans ce dictionnaire",
        "vérifiez d'abord avec « si clé dans d alors … »";
    key_without_dictionary() => Error
        "un texte ne peut servir d'indice que dans un dictionnaire",
        "créez-le d'abord : d ← dictionnaire()";
    set_indexed() => Error "les éléments d'un ensemble n'ont pas d'indice",
        "utilisez « dans » ou « pour chaque », ou faites-en une liste, entre crochets";
    missing_element(element) => Error "{element} n'est pas dans cet ensemble",
        "vérifiez d'abord avec « si x dans e alors … »";
    missing_item(item, whole) => Error "{item} n'est pas dans « {whole} »",
        "« retirer » cherche une valeur ; pour ôter une case d'après son indice, écrivez supprimer(t, i)";
    outside_interval(value, low, high) => Error "{value} sort des bornes de ce type, qui vont de {low} à {high}",
        "vérifiez la valeur avant de la ranger, ou élargissez le type";
    tuple_changed() => Error "un couple ou un n-uplet ne se modifie pas",
        "remplacez-le en entier, ou utilisez une liste, entre crochets";
    part_count(places, value, values) => Error "il y a {places} à remplir, mais {value} a {values}",
        "mettez autant de noms qu'il y a de valeurs";
    unknown_colour(name, colours) => Error "la couleur « {name} » n'existe pas",
        "les couleurs sont : {colours}";
    no_move(player) => Error "le joueur {player} n'a aucun coup à jouer",
        "dites d'abord ce qui arrive alors : si est_vide(coups) alors victoire_de(…) fsi, ou match_nul()";
    wrong_move(problem) => Error "{problem}", "corrigez l'entrée";
    no_move_typed(player) => Error "l'entrée est terminée : il manque un coup du joueur {player}",
        "fournissez un coup de plus, ou laissez jouer l'ordinateur : algo run --pc {player}";
    no_such_field(name, record) => Error
        "un enregistrement « {record} » n'a pas de champ « {name} »",
        "vérifiez la définition de « {record} »";

    nil_followed(text) => Error
        "« {text} » vaut NIL : il ne pointe sur aucune cellule",
        "vérifiez d'abord « {text} ≠ NIL », ou créez la cellule avec nouveau({text})";
    freed_used(text) => Error
        "« {text} » mène à une cellule qui a été libérée",
        "n'utilisez plus une cellule après « libérer », par aucun pointeur";
    freed_twice(text) => Error
        "la cellule de « {text} » a déjà été libérée",
        "chaque cellule ne se libère qu'une fois";
    variable_freed(text) => Error
        "« {text} » est l'adresse d'une variable : on ne peut pas la libérer",
        "seules les cellules créées par « nouveau » se libèrent";
    variable_gone() => Error
        "ce pointeur mène à une variable locale qui n'existe plus",
        "pour qu'une valeur survive à un appel, créez-la avec « nouveau »";
    place_gone() => Error
        "l'endroit désigné ici n'existe plus",
        "le tableau ou la cellule qui le contenait a changé entre-temps";

    end_of_input(text) => Error
        "l'entrée est terminée : il n'y a plus rien à lire pour « {text} »",
        "fournissez une valeur de plus, ou testez fin_entrée() avant de lire";
    wrong_input(problem, text) => Error
        "{problem}",
        "c'est la valeur lue pour « {text} » : corrigez l'entrée, ou la déclaration";
    end_of_file() => Error
        "le fichier est terminé : il n'y a plus rien à y lire",
        "testez fin_fichier(f) avant de lire, et retirez les lignes vides qui finissent un fichier de nombres";
    cannot_open(path, cause) => Error
        "impossible d'ouvrir « {path} » : {cause}",
        "un chemin part du dossier du programme";
    cannot_write(path, cause) => Error
        "impossible d'écrire dans « {path} » : {cause}",
        "vérifiez la place disponible et les droits sur ce fichier";
    unknown_mode(mode) => Error
        "le mode « {mode} » n'existe pas",
        "les modes sont lecture (r), écriture (w) et ajout (a)";
    wrong_mode(mode) => Error
        "ce fichier n'est pas ouvert en {mode}",
        "fermez-le, puis ouvrez-le en {mode}";
    not_open(text) => Error
        "le fichier « {text} » n'est pas ouvert",
        "ouvrez-le d'abord, et ne l'utilisez plus après l'avoir fermé";
    channel_busy(number) => Error
        "le numéro {number} sert déjà à un fichier ouvert",
        "fermez-le d'abord, ou prenez un autre numéro";
    too_many_files(limit) => Error
        "trop de fichiers ouverts : la limite est de {limit}",
        "fermez chaque fichier quand vous en avez fini";

    too_many_steps(limit) => Error
        "le programme dépasse la limite de {limit} pas",
        "une boucle ne s'arrête peut-être jamais ; --max-steps règle cette limite";
    too_many_calls(name, depth) => Error
        "« {name} » ne s'arrête pas : {depth} appels sont en cours",
        "une fonction récursive a besoin d'un cas qui ne l'appelle plus, et doit s'en rapprocher";
    out_of_memory(limit) => Error
        "le programme dépasse la limite de mémoire de {limit} Mo",
        "un tableau est trop grand, ou quelque chose grandit sans fin ; --max-memory règle cette limite";
    integer_overflow(limit) => Error
        "cet entier dépasserait {limit} chiffres",
        "vérifiez le calcul, ou ne gardez que son reste avec « mod »";
    value_too_deep(limit) => Error
        "cette valeur est imbriquée sur plus de {limit} niveaux",
        "pour une longue chaîne de valeurs, utilisez des pointeurs";

    fraction_cut(value, whole) => Warning
        "il faut ici un entier : {value} devient {whole}",
        "pour une division entière, écrivez « div » ; sinon utilisez ent(…) ou arrondi(…), ou déclarez un réel";
    made_up_digits(value) => Warning "un réel ne garde qu'une quinzaine de chiffres : les derniers de {value} ne veulent rien dire",
        "restez en entiers, qui sont exacts : « div » plutôt que « / »";
    rounding(left, right) => Warning
        "ces deux réels ne diffèrent que par un arrondi : {left} et {right}",
        "comparez plutôt leur écart : abs(a - b) < 0.000001";
    rounded_by_error(real, shown, whole) => Warning
        "à cause d'un arrondi, ce réel vaut {real} et non {shown} : le résultat est {whole}",
        "un réel n'est pas exact : calculez sur des entiers, ou passez d'abord par arrondi(x, 9)";
}

pub fn is_step_limit(error: &Diagnostic) -> bool {
    error.code == "too_many_steps"
}

pub fn is_memory_limit(error: &Diagnostic) -> bool {
    error.code == "out_of_memory"
}

pub fn choose_first_index(current: i64) -> String {
    format!(
        "les textes et les listes commencent ici à {current} ; la ligne « indices depuis {} » change cela",
        1 - current
    )
}

pub fn counted_by_parameter(first: i64) -> String {
    format!("cette liste commence ici à {first}, comme le déclare le paramètre qui la reçoit")
}

pub const ADDRESS_TAKEN_HERE: &str = "l'adresse a été prise ici";
pub const VARIABLE_ENDED_HERE: &str = "la variable a disparu à la fin de cet appel";
pub const NODE_MADE_HERE: &str = "la cellule a été créée ici";
pub const NODE_FREED_HERE: &str = "elle a été libérée ici";
pub const FIRST_INDEX_STATED_HERE: &str = "cette ligne fixe le premier indice";
pub const READING: &str = "lecture";
pub const WRITING: &str = "écriture";

/// What may follow « il faut ici ».
pub mod wanted {
    pub const A_NUMBER: &str = "un nombre";
    pub const FINITE: &str = "un nombre fini";
    pub const AN_INTEGER: &str = "un entier";
    pub const A_BOOLEAN: &str = "un booléen";
    pub const A_TEXT: &str = "un texte";
    pub const ONE_CHARACTER: &str = "un seul caractère";
    pub const A_CHARACTER_CODE: &str = "le code d'un caractère";
    pub const A_NUMBER_OR_TEXT: &str = "un nombre ou un texte";
    pub const NOT_NEGATIVE: &str = "un nombre positif ou nul";
    pub const POSITIVE: &str = "un nombre strictement positif";
    pub const WITHIN_ONE: &str = "un nombre entre -1 et 1";
    pub const AN_ARRAY_OR_TEXT: &str = "un tableau ou un texte";
    pub const A_DICTIONARY: &str = "un dictionnaire";
    pub const A_STACK_OR_QUEUE: &str = "une pile, une file ou une liste";
    pub const A_LIST: &str = "une liste, une pile ou une file";
    pub const A_SEQUENCE: &str = "un tableau, un texte ou un dictionnaire";
    pub const A_RECORD: &str = "un enregistrement";
    pub const A_POINTER: &str = "un pointeur";
    pub const A_KEY: &str = "un indice, ou une clé sans pointeur ni case vide";
    pub const AN_ELEMENT: &str = "un élément sans pointeur ni case vide";
    pub const A_TUPLE: &str = "un couple, un n-uplet ou une liste";
    pub const AN_ARRAY: &str = "un tableau ou une liste";
    pub const A_BOUND: &str = "un entier, un caractère ou une valeur énumérée, comme l'autre borne";
    pub const A_PLAYER: &str = "le numéro d'un joueur, à partir de 1";
    pub const A_NAMED_FILE: &str = "une variable de fichier, à laquelle « Assigner » donne un nom";
    pub const AN_OPEN_FILE: &str = "un fichier ouvert";
}

pub fn too_many_values(line: &str) -> String {
    format!("« {} » contient trop de valeurs", excerpt(line.trim()))
}

pub fn not_of_type(line: &str, ty: &str) -> String {
    format!("« {} » n'est pas {ty}", excerpt(line.trim()))
}

pub fn not_a_move(line: &str, moves: &str) -> String {
    format!(
        "« {} » n'est pas un coup possible ({moves})",
        excerpt(line.trim())
    )
}

pub fn has_won(player: u32) -> String {
    format!("Le joueur {player} a gagné\n")
}

pub const TIE: &str = "Match nul\n";

/// What goes before a value in a message.
pub fn noun(value: &Value) -> &'static str {
    match value {
        Value::Int(_) | Value::Big(_) => "l'entier",
        Value::Real(_) => "le réel",
        Value::Char(_) | Value::Text(_) => "le texte",
        Value::True | Value::False => "le booléen",
        Value::Array(_) => "le tableau",
        Value::Record(_) => "l'enregistrement",
        Value::Dictionary(_) => "le dictionnaire",
        Value::Set(_) => "l'ensemble",
        Value::Tuple(parts) if parts.len() == 2 => "le couple",
        Value::Tuple(_) => "le n-uplet",
        Value::Pointer(_) | Value::Nil => "le pointeur",
        Value::File(_) => "un",
        Value::Unset | Value::Enumerated(_) => "la valeur",
    }
}
