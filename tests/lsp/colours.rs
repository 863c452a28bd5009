//! Semantic tokens.

use serde_json::json;

use crate::editor::{Editor, MAIN};
use crate::support::Workspace;
use crate::text::{list, slice};

/// Each token, as `text:type`.
fn coloured(folder: Workspace, text: &str) -> String {
    let mut editor = Editor::launch(folder);
    let welcome = editor.call("initialize", json!({})).unwrap();
    let legend = &welcome["capabilities"]["semanticTokensProvider"]["legend"];
    editor.open(MAIN, text);
    let (tokens, mut line, mut column) = (editor.ask("semanticTokens/full"), 0, 0);
    let shown = list(&tokens["data"]).chunks(5).map(|token| {
        let [down, right, length, kind, modifiers] =
            [0, 1, 2, 3, 4].map(|at| token[at].as_u64().unwrap());
        (line, column) = (line + down, if down == 0 { column + right } else { right });
        let at = |character| json!({ "line": line, "character": character });
        let word = slice(
            text,
            &json!({ "start": at(column), "end": at(column + length) }),
        );
        let kind = legend["tokenTypes"][kind as usize].as_str().unwrap();
        format!("{word}:{kind}{}", if modifiers > 0 { "*" } else { "" })
    });
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_name_has_the_colour_of_what_it_is() {
    let text = "constante N = 2\ntype C = (rouge, noir)\ntype P = enregistrement x : C fin\n\
        fonction f(p : P)\nretourner p.x = rouge fin\nécrire \"😀\", abs(N), f(q) /* a\n\nb */";
    assert_eq!(
        coloured(Workspace::new(), text),
        "constante:keyword N:variable* 2:number type:keyword C:type rouge:enumMember noir:enumMember \
        type:keyword P:type enregistrement:keyword x:property C:type fin:keyword \
        fonction:keyword f:function p:parameter P:type retourner:keyword p:parameter x:property rouge:enumMember fin:keyword \
        écrire:keyword \"😀\":string abs:function* N:variable* f:function /* a:comment b */:comment"
    );
}

#[test]
fn one_word_may_be_a_name_here_and_a_keyword_there() {
    assert_eq!(
        coloured(Workspace::new(), "Début\nfin ← 3\nécrire fin\nFin"),
        "Début:keyword fin:variable 3:number écrire:keyword fin:variable Fin:keyword"
    );
}

#[test]
fn each_notation_has_its_own_words_and_comments() {
    let course = Workspace::new().and(
        "notation.toml",
        "version = 1\n[mots]\nproclamer = \"écrire\"",
    );
    assert_eq!(
        coloured(course, "proclamer 1"),
        "proclamer:keyword 1:number"
    );
    assert_eq!(
        coloured(
            Workspace::new(),
            "notation larp\nÉCRIRE 7 // 2 \\\\ la moitié"
        ),
        "ÉCRIRE:keyword 7:number //:operator 2:number \\\\ la moitié:comment"
    );
}
