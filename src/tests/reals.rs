//! Quotients, powers, roundings, conversions and comparisons, against exact fractions.
//! These come from another crate than the interpreter's.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::sample::select;

use super::script::Script;
use super::{compiled, for_all};
use crate::eval::Mode;

#[derive(Clone, Debug)]
enum Number {
    Integer(BigInt),
    Real(f64),
}

impl Number {
    fn exact(&self) -> BigRational {
        match self {
            Number::Integer(value) => value.clone().into(),
            Number::Real(value) => BigRational::from_float(*value).unwrap(),
        }
    }

    fn literal(&self) -> String {
        match self {
            Number::Integer(value) => format!("({value})"),
            Number::Real(value) => format!("({value:e})"),
        }
    }

    /// Beside a real, an integer becomes the nearest real if there is one.
    fn beside_a_real(&self) -> BigRational {
        nearest(&self.exact()).map_or(self.exact(), |real| real.exact())
    }
}

fn nearest(value: &BigRational) -> Option<Number> {
    value
        .to_f64()
        .filter(|real| real.is_finite())
        .map(Number::Real)
}

fn integers() -> impl Strategy<Value = BigInt> {
    let bits = select(vec![
        0u32, 0, 20, 52, 53, 62, 63, 64, 200, 999, 1010, 1023, 1024, 1074, 1500,
    ]);
    let factor = prop_oneof![-3i64..=3, -2_000_000i64..2_000_000, any::<i64>()];
    (factor, bits, -2..=2)
        .prop_map(|(factor, bits, offset)| (BigInt::from(factor) << bits) + offset)
}

fn numbers() -> impl Strategy<Value = Number> {
    use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL};
    let near_an_integer = integers().prop_filter_map("too large", |each| nearest(&each.into()));
    prop_oneof![
        4 => integers().prop_map(Number::Integer),
        1 => near_an_integer,
        1 => (POSITIVE | NEGATIVE | NORMAL | SUBNORMAL).prop_map(Number::Real),
        1 => (-100_000..100_000).prop_map(|count| Number::Real(f64::from(count) / 1000.0)),
    ]
}

/// What the statements print, or `None` after an error.
fn printed(a: &Number, b: &Number, statements: &str) -> Option<String> {
    let program = compiled(&format!(
        "a ← {}\nb ← {}\n{statements}",
        a.literal(),
        b.literal()
    ));
    assert!(program.first_error().is_none(), "{statements}");
    let [fast, general] = [Mode::Fast, Mode::General].map(|mode| {
        let (script, error) = Script::run(&program, mode, &[]);
        error.is_none().then_some(script.output)
    });
    assert_eq!(fast, general, "{statements}");
    fast
}

/// `None` stands for an error. `<` and `>` are exact, where printing keeps 12 digits.
fn gives(
    a: &Number,
    b: &Number,
    expression: &str,
    expected: Option<Number>,
) -> Result<(), TestCaseError> {
    let wanted = expected.as_ref().map_or("0".to_owned(), Number::literal);
    let said = printed(
        a,
        b,
        &format!("r ← {expression}\nécrire r < {wanted} ou r > {wanted}"),
    );
    prop_assert_eq!(
        said.as_deref(),
        expected.map(|_| "faux\n"),
        "{} should be {}",
        expression,
        wanted
    );
    Ok(())
}

#[test]
fn the_four_operations_round_once() {
    for_all(1500, (numbers(), numbers()), |(a, b)| {
        if let (Number::Integer(_), Number::Integer(_)) = (&a, &b) {
            let quotient = (!b.exact().is_zero()).then(|| a.exact() / b.exact());
            let as_number = |quotient: BigRational| match quotient.is_integer() {
                true => Some(Number::Integer(quotient.to_integer())),
                false => nearest(&quotient),
            };
            return gives(&a, &b, "a / b", quotient.and_then(as_number));
        }
        let (x, y) = (a.beside_a_real(), b.beside_a_real());
        gives(&a, &b, "a + b", nearest(&(&x + &y)))?;
        gives(&a, &b, "a - b", nearest(&(&x - &y)))?;
        gives(&a, &b, "a * b", nearest(&(&x * &y)))?;
        gives(
            &a,
            &b,
            "a / b",
            (!y.is_zero()).then(|| nearest(&(&x / &y))).flatten(),
        )
    });
}

#[test]
fn comparisons_and_keys_are_exact() {
    let alike = integers().prop_filter_map("too large", |each| {
        Some((nearest(&each.clone().into())?, Number::Integer(each)))
    });
    for_all(
        1500,
        prop_oneof![(numbers(), numbers()), alike],
        |(a, b)| {
            let (x, y) = (a.exact(), b.exact());
            let truths =
                [x < y, x == y, x >= y, x == y].map(|holds| if holds { "vrai" } else { "faux" });
            let statements = "d : dictionnaire  d[a] ← 1\nécrire a < b, a = b, a ≥ b, b dans d";
            prop_assert_eq!(printed(&a, &b, statements), Some(truths.concat() + "\n"));
            gives(
                &a,
                &b,
                "max(a, b)",
                Some(if x < y { b.clone() } else { a.clone() }),
            )
        },
    );
}

#[test]
fn conversions_are_exact() {
    for_all(1000, numbers(), |a| {
        let x = a.exact();
        let wholes = [
            ("ent", x.floor()),
            ("plafond", x.ceil()),
            ("arrondi", x.round()),
            ("entier", x.trunc()),
        ];
        for (function, whole) in wholes {
            gives(
                &a,
                &a,
                &format!("{function}(a)"),
                Some(Number::Integer(whole.to_integer())),
            )?;
        }
        gives(&a, &a, "réel(a)", nearest(&x))
    });
}

#[test]
fn rounding_goes_by_the_decimal_digits() {
    let places = prop_oneof![-4..=4, -470..=330];
    for_all(1500, (numbers(), places), |(a, places): (Number, i32)| {
        let ten_to = |power: i32| BigRational::from(BigInt::from(10)).pow(power);
        let round = |value: BigRational| (value * ten_to(places)).round() / ten_to(places);
        let expected = match &a {
            Number::Integer(_) => Some(Number::Integer(round(a.exact()).to_integer())),
            Number::Real(real) => {
                let spelled = real.to_string();
                let decimals = spelled
                    .split_once('.')
                    .map_or(0, |(_, decimals)| decimals.len());
                let digits: BigInt = spelled.replace('.', "").parse().unwrap();
                nearest(&round(ten_to(-(decimals as i32)) * digits))
            }
        };
        gives(
            &a,
            &Number::Integer(places.into()),
            "arrondi(a, b)",
            expected,
        )
    });
}

#[test]
fn powers_of_integers_are_exact_or_rounded_once() {
    for_all(
        600,
        (integers(), -12..=6),
        |(base, exponent): (BigInt, i32)| {
            let (a, b) = (
                Number::Integer(base.clone()),
                Number::Integer(exponent.into()),
            );
            let expected = match exponent {
                0.. => Some(Number::Integer(Pow::pow(base, exponent as u32))),
                _ if base.is_zero() => None,
                _ => nearest(&a.exact().pow(exponent)),
            };
            gives(&a, &b, "a ^ b", expected)
        },
    );
}

#[test]
fn a_power_of_minus_one_follows_the_parity_of_any_exponent() {
    for_all(300, integers(), |exponent| {
        let sign = if exponent.bit(0) { -1 } else { 1 };
        let b = Number::Integer(exponent);
        gives(
            &Number::Integer((-1).into()),
            &b,
            "a ^ b",
            Some(Number::Integer(sign.into())),
        )?;
        gives(
            &Number::Real(-1.0),
            &b,
            "a ^ b",
            Some(Number::Integer(sign.into())),
        )
    });
}

#[test]
fn roots_and_logarithms_take_integers_of_any_size() {
    let fits = integers().prop_filter_map("no real", |each| {
        Some((nearest(&each.abs().into())?, each.abs()))
    });
    for_all(
        300,
        fits.prop_filter("small", |(_, root)| root.bits() > 1),
        |(b, root)| {
            let square = Number::Integer(&root * &root);
            let ratios = "racine(a) / b, a ^ 0.5 / b, ln(a) / ln(b), log10(a) / log10(b)";
            prop_assert_eq!(
                printed(&square, &b, &format!("écrire {ratios}")),
                Some("1 1 2 2\n".to_owned())
            );
            Ok(())
        },
    );
}
