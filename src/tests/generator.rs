//! Random programs, grown from a small grammar. `<x>` is replaced by one of the forms of rule `x`.

use proptest::prelude::*;

/// Each rule's forms are between `|`. Those before `||` do not recurse, and end a deep branch.
pub type Grammar = &'static [(&'static str, &'static str)];

pub fn programs(grammar: Grammar, depth: usize) -> impl Strategy<Value = String> {
    proptest::collection::vec(any::<u16>(), 50..400).prop_map(move |picks| {
        let mut text = String::new();
        expand(
            grammar,
            "<program>",
            depth,
            &mut picks.into_iter(),
            &mut text,
        );
        text
    })
}

fn expand(
    grammar: Grammar,
    form: &str,
    depth: usize,
    picks: &mut dyn Iterator<Item = u16>,
    text: &mut String,
) {
    let mut rest = form;
    while let Some((before, after)) = rest.split_once('<') {
        *text += before;
        let rule = after
            .split_once('>')
            .and_then(|(name, after)| Some((grammar.iter().find(|rule| rule.0 == name)?.1, after)));
        let Some((forms, after)) = rule else {
            *text += "<";
            rest = after;
            continue;
        };
        let forms = if depth == 0 {
            forms.split("||").next().unwrap_or_default()
        } else {
            forms
        };
        let forms: Vec<&str> = forms.split('|').filter(|form| !form.is_empty()).collect();
        let pick = usize::from(picks.next().unwrap_or(0)) % forms.len();
        expand(grammar, forms[pick], depth.saturating_sub(1), picks, text);
        rest = after;
    }
    *text += rest;
}
