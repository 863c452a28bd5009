//! Values as text.

use std::fmt::Write;

use dashu_int::ops::BitTest;

use super::{Frame, Pointer, State, Value, fuel};
use crate::limits;
use crate::resolve::ir::{Program, Var};
use crate::syntax::lexer::quote;

/// How many nodes are shown behind a pointer. A list may be very long, or circular.
const FOLLOWED_POINTERS: usize = 10;

/// What printing one real is worth, beside its characters.
const REAL_ELEMENTS: usize = 40;

pub struct Printer<'a> {
    program: &'a Program,
    state: &'a State,
    pub text: String,
    /// The length past which it gives up.
    room: usize,
    followed: usize,
    /// In elements, what it has done beside copying characters.
    pub cost: usize,
    /// It met an element without a value, and wrote `?`.
    pub met_unset: bool,
}

impl<'a> Printer<'a> {
    pub fn new(program: &'a Program, state: &'a State, text: String, room: usize) -> Self {
        Printer {
            program,
            state,
            text,
            room,
            followed: 0,
            cost: 0,
            met_unset: false,
        }
    }

    /// A value as a tool or a message shows it: texts in quotes, and cut if long.
    pub fn brief(program: &Program, state: &State, value: &Value, room: usize) -> String {
        let mut printer = Printer::new(program, state, String::new(), room);
        printer.nested(value, 0);
        fuel::charge(printer.cost);
        let cut = printer.text.chars().nth(room).is_some() || printer.is_full();
        printer
            .text
            .chars()
            .take(room)
            .chain(cut.then_some('…'))
            .collect()
    }

    /// A variable of the main program or of the call at `base`, if it has a value.
    pub fn variable(
        program: &Program,
        state: &State,
        base: usize,
        var: Var,
        room: usize,
    ) -> Option<String> {
        let value = state.variable_of_call(base, var)?;
        Some(Printer::brief(program, state, value, room))
    }

    /// The parameters of a call in progress.
    pub fn arguments(program: &Program, state: &State, call: &Frame) -> Vec<String> {
        const ROOM: usize = 40;
        let shown = |slot| {
            Printer::variable(
                program,
                state,
                call.base,
                Var {
                    global: false,
                    slot,
                },
                ROOM,
            )
        };
        program.routines[call.routine]
            .parameters
            .keys()
            .map(|slot| shown(slot).unwrap_or_else(|| "?".to_owned()))
            .collect()
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > self.room
    }

    /// As `écrire` shows it.
    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Char(letter) => self.text.push(letter.get()),
            Value::Text(text) => self.text.extend(text.chars()),
            other => self.nested(other, 0),
        }
    }

    fn nested(&mut self, value: &Value, depth: usize) {
        let types = &self.program.types;
        match value {
            _ if depth > limits::VALUE_NESTING => self.text.push('…'),
            Value::Unset => {
                self.met_unset |= self.followed == 0;
                self.text.push('?');
            }
            Value::False => self.text.push_str("faux"),
            Value::True => self.text.push_str("vrai"),
            Value::Nil => self.text.push_str("NIL"),
            Value::Int(value) => drop(write!(self.text, "{value}")),
            Value::Big(big) => {
                self.cost += fuel::of_product(big.read().bit_len());
                let _ = write!(self.text, "{}", big.read());
            }
            Value::Real(real) => {
                self.cost += REAL_ELEMENTS;
                self.text.push_str(&show_real(real.get()))
            }
            Value::Char(_) | Value::Text(_) => {
                let shown: String = value
                    .chars()
                    .unwrap_or_default()
                    .iter()
                    .take(self.room.saturating_add(1))
                    .collect();
                self.text.push_str(&quote(&shown));
            }
            Value::Enumerated(member) => self.text.extend(
                types
                    .enumeration(member.ty())
                    .map(|each| &*each.values[member.rank() as usize]),
            ),
            Value::File(_) => self.text.push_str("fichier"),
            Value::Pointer(pointer) => self.pointed(*pointer, depth),
            Value::Array(array) => {
                self.between("[", array.used_elements(), "]", |this, element| {
                    this.nested(element, depth + 1)
                })
            }
            Value::Tuple(parts) => self.between("(", parts.used_elements(), ")", |this, part| {
                this.nested(part, depth + 1)
            }),
            Value::Set(set) => self.between("{", set.keys(), "}", |this, key| {
                this.nested(key, depth + 1)
            }),
            Value::Dictionary(dictionary) => {
                self.between("{", dictionary.iter(), "}", |this, (key, value)| {
                    this.nested(&key.0, depth + 1);
                    this.text.push_str(": ");
                    this.nested(value, depth + 1);
                })
            }
            Value::Record(record) => {
                let Some(shape) = types.record(record.ty) else {
                    return;
                };
                self.text.push_str(&shape.name.text);
                self.between(
                    "(",
                    shape.fields.iter().zip(&record.fields[..]),
                    ")",
                    |this, (field, value)| {
                        let _ = write!(this.text, "{}: ", field.name.text);
                        this.nested(value, depth + 1);
                    },
                );
            }
        }
    }

    fn between<T>(
        &mut self,
        opener: &str,
        items: impl IntoIterator<Item = T>,
        closer: &str,
        mut show: impl FnMut(&mut Self, T),
    ) {
        self.text.push_str(opener);
        for (index, item) in items.into_iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.cost += 2;
            self.text.push_str(if index > 0 { ", " } else { "" });
            show(self, item);
        }
        self.text.push_str(closer);
    }

    fn pointed(&mut self, pointer: Pointer, depth: usize) {
        self.followed += 1;
        self.text.push_str("→ ");
        match self.state.heap.get(pointer) {
            None => self.text.push_str("(libéré)"),
            Some(_) if self.followed > FOLLOWED_POINTERS => self.text.push('…'),
            Some(node) => {
                let value = self.state.follow(&node.content);
                self.nested(value.unwrap_or(&Value::Unset), depth + 1)
            }
        }
    }
}

/// As C's `%.12g`, but a negative zero is `0`.
pub fn show_real(value: f64) -> String {
    const DIGITS: i32 = 12;
    if value.is_infinite() {
        return if value < 0.0 { "-∞" } else { "∞" }.to_owned();
    }
    let value = value + 0.0;
    let scientific = format!("{value:.*e}", DIGITS as usize - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let trimmed = |digits: &str| {
        if digits.contains('.') {
            digits
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned()
        } else {
            digits.to_owned()
        }
    };
    if (-4..DIGITS).contains(&exponent) {
        trimmed(&format!("{value:.*}", (DIGITS - 1 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trimmed(mantissa))
    }
}
