//! Each kind of ambiguity and each piece of evidence, in the words that an author reads.

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub subject: &'static str,
    pub plain: &'static str,
    pub other: &'static str,
    /// It stands in for the two rewrites, where they are too long to show.
    pub hint: Option<&'static str>,
}

macro_rules! kinds {
    ($($name:ident: $subject:literal, $plain:literal, $other:literal $(, $hint:literal)?;)*) => {
        $(pub const $name: Kind = Kind {
            subject: $subject,
            plain: $plain,
            other: $other,
            hint: [$(Some($hint),)? None][0],
        };)*

        #[cfg(test)]
        pub const ALL: &[&Kind] = &[$(&$name),*];
    };
}

// What is in doubt, its plain reading and its other one.
kinds! {
    COMMA: "cette virgule", "des valeurs séparées", "un nombre décimal";
    PAIR: "cette virgule entre parenthèses", "un nombre décimal", "un couple";
    AMPERSAND: "ce signe « & »", "des textes mis bout à bout", "le mot « et »";
    CONNECTIVES: "cette suite de « & » entre deux comparaisons", "un « et » à la place du premier", "un « et » à la place du dernier";
    BAR: "ce signe « | »", "une valeur absolue", "le mot « ou »";
    INTERVAL: "ce qui est entre ces crochets", "deux valeurs seulement", "un intervalle";
    LIST: "ce point-virgule", "un intervalle", "des valeurs séparées";
    DASH: "ce tiret", "une soustraction", "un intervalle";
    DIVISOR: "cette division suivie d'un produit", "un quotient que l'on multiplie", "une division par tout le produit";
    EXPONENT: "cette puissance suivie d'un produit", "une puissance que l'on multiplie", "un produit en exposant";
    PERCENT: "ce signe « % »", "le reste d'une division", "un pourcentage";
    CUBE: "ce signe « ³ »", "le signe « ≥ » du livre", "un cube";
    INCREMENT: "ce double signe", "la valeur telle quelle", "la valeur voisine",
        "« ++ » et « -- » ne changent une variable que dans une instruction à part, comme « n++ » ; dans un calcul, écrivez « n + 1 » ou « n - 1 »";
    ARROW_IN_TEST: "ce « <- » dans une condition", "une comparaison à un nombre négatif", "une égalité";
    LONG_ARROW: "ce « <-- »", "une longue flèche", "une valeur négative";
    TWO_EQUALS: "cette suite de « = »", "garder le résultat d'une comparaison", "donner la même valeur à chaque variable";
    THREE_BOUNDS: "cette suite de trois nombres", "un départ décimal", "deux bornes et un pas";
    ELSE_ASSIGNS: "ce « = » après « sinon »", "une affectation", "une condition";
    ELSE_OF: "ce « sinon », aligné sur un autre « si » que le sien,", "le « si » le plus proche", "le « si » sous lequel il est placé",
        "pour le « si » sous lequel il est placé, remontez devant lui le « fsi » de l'autre ; pour le « si » le plus proche, alignez-le sur lui";
    CLOSER_OF: "cette fin de boucle, qui nomme le compteur d'une autre,", "fermer la boucle la plus proche", "fermer les deux boucles";
    SLASHES: "ce « // »", "un commentaire", "une division entière";
    HASH: "ce « # »", "un commentaire", "le signe « différent »";
    BRACES: "ce qui est entre ces accolades", "un commentaire", "des instructions",
        "pour exécuter ces instructions, enlevez les accolades ; pour un commentaire, mettez-le entre « /* » et « */ »";
}

/// Why a reading was taken.
pub mod because {
    pub const ARITY: &str = "le nombre d'arguments le veut";
    pub const POINTLESS: &str = "l'autre lecture ne servirait à rien";
    pub const DECIMAL_COMMAS: &str =
        "le programme a d'autres virgules décimales, et sépare ici ses valeurs autrement";
    pub const SEMICOLONS: &str = "ce sont les points-virgules qui séparent";
    pub const SAME_SPACING: &str = "rien d'autre ne sépare ici les valeurs";
    pub const AMONG_ITEMS: &str = "c'est un élément ou une clé";
    pub const BESIDE_TUPLE: &str = "un autre couple est à côté";
    pub const IN_CALCULATION: &str = "c'est dans un calcul";
    pub const BETWEEN_COMPARISONS: &str = "il relie deux conditions";
    pub const IN_CONDITION: &str = "il faut ici une comparaison";
    pub const NO_SYMBOL_FONT: &str = "le programme n'a aucun autre signe du livre";
    pub const MEMBERSHIP: &str = "ce sont les bornes de ce que l'on cherche ou parcourt";
    pub const NO_MEMBERSHIP: &str = "ce ne sont pas des bornes après « dans » ou « ∈ »";
    pub const NOT_BOUNDS: &str = "ce ne sont pas les bornes d'un intervalle de nombres";
    pub const NO_SIGN: &str = "seul « ∈ » en ferait un intervalle";
    pub const NOTATION: &str = "sa notation le veut";
    pub const IN_MATHS: &str = "c'est l'usage en mathématiques";
    pub const LONG_ARROWS: &str = "les autres flèches du programme sont longues";
    pub const ASSIGNS_WITH_EQUALS: &str = "le programme affecte ailleurs avec « = »";
    pub const OTHER_COMMENTS: &str = "le programme a d'autres commentaires de cette sorte";
    pub const BODY_AND_CLOSER: &str = "ses instructions et sa fin sont alignées sur lui";
    pub const ONLY_BODY: &str = "ce bloc n'a pas d'autre instruction";
    pub const NO_OTHER_COMMENT: &str = "le programme n'a aucun commentaire de cette sorte";
}
