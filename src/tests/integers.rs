//! Integers stay exact where they stop fitting in 64 bits.

use dashu_int::IBig;
use dashu_int::ops::DivRemEuclid;
use proptest::prelude::*;

use super::{Script, compiled, for_all};
use crate::eval::Mode;

fn near_an_edge() -> impl Strategy<Value = IBig> {
    let edges = proptest::sample::select(vec![0, 1, 31, 32, 53, 62, 63, 64, 65]);
    (edges, -2..=2, any::<bool>()).prop_map(|(power, offset, is_negative)| {
        ((IBig::ONE << power) + offset) * if is_negative { -1 } else { 1 }
    })
}

#[test]
fn arithmetic_agrees_with_the_big_integer_crate() {
    for_all(2000, (near_an_edge(), near_an_edge()), |(a, b)| {
        let mut text = format!(
            "a ← {a}  b ← {b}\nécrire a + b, a - b, a * b, -a, abs(a), a^2, a xou b, a div 8, a mod 8, a < b\n"
        );
        let (eighth, rest) = (&a).div_rem_euclid(IBig::from(8));
        let values = [
            &a + &b,
            &a - &b,
            &a * &b,
            -&a,
            (-&a).max(a.clone()),
            a.pow(2),
            &a ^ &b,
            eighth,
            rest.into(),
        ];
        let mut expected = format!(
            "{}{}\n",
            values.map(|value| value.to_string()).join(" "),
            if a < b { "vrai" } else { "faux" }
        );
        if !b.is_zero() {
            let (quotient, rest) = (&a).div_rem_euclid(&b);
            text += "écrire a div b, a mod b, a * b / b";
            expected += &format!("{quotient} {rest} {a}\n");
        }
        for mode in [Mode::Fast, Mode::General] {
            prop_assert_eq!(
                &Script::run(&compiled(&text), mode, &[]).0.output,
                &expected
            );
        }
        Ok(())
    });
}
