//! The analyses of the IR, on programs that show one rule each.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{compiled, for_all};
use crate::resolve::ir::{Expr, ExprSet, Reach, Slots};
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
    let of = |slots: &[usize]| Slots::from_iter(slots.iter().map(|&slot| slot.into()));
    let some = || vec(prop_oneof![0..200usize, 0..40_000usize], 0..80);
    for_all(100, (some(), some()), |(a, b)| {
        let mut both = of(&a).union(&of(&b));
        prop_assert!(both == of(&[&a[..], &b].concat()));
        prop_assert!(
            b.iter()
                .all(|&slot| of(&a).may_hold(slot.into()) == a.contains(&slot))
        );
        b.iter().for_each(|&slot| both.set(slot.into(), false));
        prop_assert!(
            both == of(&Vec::from_iter(
                a.into_iter().filter(|slot| !b.contains(slot))
            ))
        );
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
