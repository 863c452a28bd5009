//! The built-in wordings. `docs/wordings.md` lists them, and a test runs every form of every row.

/// What is written, and what it stands for. `template.rs` describes the notation.
#[rustfmt::skip]
pub const BUILT_IN: &[(&str, &str)] = &[
    // Assignments.
    ("{affecter à|affecte à|on affecte à|donner à|on donne à|attribuer à|assigner à} {la variable?} {x:variable} {la valeur|la valeur de|la variable|le message} {…}", "{x} ←"),
    ("{affecter|on affecte} {la valeur|la valeur de|la variable|le message?} {v} à {la variable?} {x:variable}", "{x} ← {v}"),
    ("{initialiser|mettre} {la variable|la valeur de?} {x:variable} à {la valeur|la valeur de?} {…}", "{x} ←"),
    ("{mettre|stocker|ranger|placer} {la valeur|la valeur de|la variable|le message?} {v} dans {x:variable}", "{x} ← {v}"),
    ("{incrémenter|incrémente} {x:variable}", "{x}++"),
    ("{décrémenter|décrémente} {x:variable}", "{x}--"),
    ("{incrémenter|incrémente} {x:variable} {de|d'} {…}", "{x} +="),
    ("{décrémenter|décrémente} {x:variable} {de|d'} {…}", "{x} -="),
    ("ajouter {v} à {x:variable}", "{x} += {v}"),
    ("échanger {x:variable} {et|avec|,} {y:variable}", "échanger({x}, {y})"),
    ("permuter {x:variable} {et|avec|,} {y:variable}", "permuter({x}, {y})"),
    // Commands whose words are likely names.
    ("{dire|écris|écrit} {…}", "écrire"),
    ("{écrire écran|afficher calcul} {…?}", "écrire"),
    ("{écrire ligne|afficher ligne} {…?}", "écrireln"),
    ("{requête|lis|saisie|lire clavier} {…}", "lire"),
    ("sélectionner {…}", "selon"),
    ("{proc|fn} {f:nom}", "{f}"),
    // Conditions. Alone, `positif` counts 0 in France and not elsewhere, so it has no row.
    ("{…} and {…}", "et"),
    ("{…} or {…}", "ou"),
    ("{v} {est|est un|est une} {pair|paire}", "{v} mod 2 = 0"),
    ("{v} {n'est pas|n'est pas un|est non} {pair|paire}", "non ({v} mod 2 = 0)"),
    ("{v} {est|est un|est une} {impair|impaire}", "{v} mod 2 ≠ 0"),
    ("{v} {n'est pas|n'est pas un|est non} {impair|impaire}", "non ({v} mod 2 ≠ 0)"),
    ("{v} {est|est un?} {divisible par|multiple de|dp} {n}", "{v} mod {n} = 0"),
    ("{v} {n'est pas|n'est pas un|est non} {divisible par|multiple de|dp} {n}", "non ({v} mod {n} = 0)"),
    ("{v} est {nul|nulle}", "{v} = 0"),
    ("{v} {n'est pas|est non} {nul|nulle}", "non ({v} = 0)"),
    ("{v} est strictement {positif|positive}", "{v} > 0"),
    ("{v} {n'est pas|est non} strictement {positif|positive}", "non ({v} > 0)"),
    ("{v} est strictement {négatif|négative}", "{v} < 0"),
    ("{v} {n'est pas|est non} strictement {négatif|négative}", "non ({v} < 0)"),
    ("{v} est {positif ou nul|positive ou nulle}", "{v} ≥ 0"),
    ("{v} n'est pas {positif ou nul|positive ou nulle}", "non ({v} ≥ 0)"),
    ("{v} est {négatif ou nul|négative ou nulle}", "{v} ≤ 0"),
    ("{v} n'est pas {négatif ou nul|négative ou nulle}", "non ({v} ≤ 0)"),
    ("{t} est vide", "est_vide({t})"),
    ("{t} {n'est pas|est non} vide", "non est_vide({t})"),
    ("{v} est {compris|comprise?} entre {a} et {b}", "{v} dans [{a}..{b}]"),
    ("{v} {n'est pas|est non} {compris|comprise?} entre {a} et {b}", "non ({v} dans [{a}..{b}])"),
];
