//! The analyses of the IR, on programs that show one rule each.

use std::collections::BTreeSet;

use proptest::collection::btree_set;
use proptest::prelude::*;

use super::{compiled, for_all};
use crate::resolve::ir::{Expr, ExprSet, Reach, Slots, last_reads};
use crate::worklist::Worklist;

#[test]
fn no_expression_is_taken_for_another() {
    let text = "type T = tableau[1..2] de entier\ntype R = enregistrement a, b : T fin\n\
        fonction f(t) t[1] += 1 retourner [x + 1 pour x dans t] fin fonction\nu : T\nu[1] ← f([1])[1]";
    let (program, mut seen) = (compiled(text).program, ExprSet::default());
    let mut see = |part: &Expr| {
        assert!(!seen.has(part) && !seen.has(&Expr::int(1, part.span)));
        seen.insert(part);
    };
    (program.types.field_defaults()).for_each(|value| value.walk(&mut see));
    (program.bodies()).for_each(|(_, body)| body.walk_expressions(&mut see));
}

#[test]
fn sets_of_slots_are_exact() {
    let of = |slots: &BTreeSet<usize>| Slots::from_iter(slots.iter().map(|&slot| slot.into()));
    let some = || btree_set(prop_oneof![0..200usize, 0..40_000usize], 0..80);
    for_all(100, (some(), some()), |(a, b)| {
        let mut left = of(&a);
        prop_assert!(left.union(&of(&b)) == of(&(&a | &b)));
        prop_assert!(left.intersection(&of(&b)) == of(&(&a & &b)));
        for &slot in &b {
            prop_assert_eq!(left.may_hold(slot.into()), a.contains(&slot));
            left.set(slot.into(), false);
        }
        prop_assert!(left == of(&(&a - &b)));
        Ok(())
    });
}

#[test]
fn routines_that_call_each_other_touch_the_same_globals() {
    let text = "a ← 1 b ← 2 c ← 3\nfonction f() retourner g() + a fin fonction\n\
        fonction g() retourner f() + h() fin fonction\nfonction h() retourner b fin fonction\nécrire f()";
    let reach = Reach::new(&compiled(text).program, []);
    let touched = |id: usize| [0, 1, 2].map(|slot| reach.globals(id.into()).may_hold(slot.into()));
    let (both, b) = ([true, true, false], [false, true, false]);
    assert_eq!([0, 1, 2].map(touched), [both, both, b]);
    assert!(reach.is_recursive && reach.callees_first[0] == 2.into());
}

#[test]
fn a_fact_goes_up_a_chain_in_one_more_step_a_link() {
    let (mut work, mut known, mut steps) = (Worklist::new(Vec::from_iter(0..100)), 100, 0);
    while let Some(link) = work.next_step() {
        work.reads(link + 1);
        if known == link + 1 {
            known = link;
            work.changes(link);
        }
        steps += 1;
    }
    assert_eq!((known, steps, work.pass), (0, 199, 100));
}

/// A last read has `¹` before it, or `²` if it is of a parameter that its statement assigns.
#[test]
fn last_reads_are_where_they_are_marked() {
    let many = String::from_iter((0..200).map(|rank| format!("v{rank} ← 0\n")));
    for marked in [
        "t ← f(¹t, i) écrire t, i",
        "t, k ← f(¹t, ¹i) écrire t",
        "t, v ← ²v, ¹t + [¹i] écrire t, v",
        "v, u ← u, ²v + [u] écrire v, u",
        "t[i] ← f(¹t[i], i) écrire t",
        "v[i] ← f(²v[i], i)",
        "i, t[i] ← f(t[i], i) écrire t",
        "d : tableau[1..2] de entier d, k ← f(d, 1)",
        "tant que i < 3 faire k ← f(t, 1) u ← f(¹u, 1) ftant",
        "tant que i < 3 faire si i = 1 alors k ← f(¹t, 1) sortir fsi k ← t ftant",
        "répéter k ← f(t, 1) si i = 1 alors continuer fsi t ← [] jusqu'à i = 2",
        "k ← f(t, 1) lire t",
        "v, w ← f(²v, ¹w)",
    ] {
        let text = format!(
            "fonction f(x, y) écrire x, y retourner 0, 0 fin fonction\n\
            fonction p(var v, w)\n{many}t ← [1] u ← [2] i ← 1\n{marked}\nretourner 0 fin fonction\nz ← 1 écrire p(z, 1)"
        );
        let mut found = text.replace(['¹', '²'], "");
        let (program, mut marks) = (compiled(&found).program, BTreeSet::new());
        let reads = last_reads::find(&program, &Reach::new(&program, []), program.bodies());
        let body = &program.routines.raw[1].body;
        body.walk_expressions(&mut |part| {
            let mark = if reads.reassigned.contains_key(&part.id()) {
                '²'
            } else {
                '¹'
            };
            marks.extend(reads.all.has(part).then_some((part.span.start, mark)));
        });
        for &(at, mark) in marks.iter().rev() {
            found.insert(at as usize, mark);
        }
        assert_eq!(found.lines().nth_back(2), Some(marked));
    }
}
