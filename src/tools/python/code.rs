//! A Python expression, with how tightly it binds.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Xor,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    level: Precedence,
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Code {
    pub fn new(level: Precedence, text: impl Into<String>) -> Code {
        Code {
            text: text.into(),
            level,
        }
    }

    pub fn atom(text: impl Into<String>) -> Code {
        Code::new(Precedence::Atom, text)
    }

    pub fn number(text: String) -> Code {
        Code::new(
            if text.starts_with('-') {
                Precedence::Sign
            } else {
                Precedence::Atom
            },
            text,
        )
    }

    pub fn string(text: &str) -> Code {
        Code::atom(format!("\"{}\"", escape(text)))
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = impl ToString>) -> Code {
        Code::atom(format!(
            "{function}({})",
            crate::diagnostic::listed(arguments)
        ))
    }

    /// In brackets, unless it binds at least so tightly.
    pub fn at(&self, level: Precedence) -> String {
        if self.level >= level {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// An attribute, a method or an index.
    pub fn then(&self, suffix: &str) -> Code {
        Code::atom(self.at(Precedence::Atom) + suffix)
    }

    /// For an operator that groups to the left.
    pub fn binary(&self, level: Precedence, sign: &str, right: &Code) -> Code {
        let right = if right.level > level {
            right.text.clone()
        } else {
            format!("({right})")
        };
        Code::new(level, format!("{} {sign} {right}", self.at(level)))
    }

    /// For an integer: `n - 1` plus one is `n`.
    pub fn plus(&self, amount: i64) -> Code {
        let (sign, opposite) = if amount < 0 {
            ("-", " + ")
        } else {
            ("+", " - ")
        };
        let undone = self
            .text
            .strip_suffix(&format!("{opposite}{}", amount.abs()))
            .filter(|_| self.level == Precedence::Sum);
        match (self.text.parse::<i32>(), undone) {
            _ if amount == 0 => self.clone(),
            (Ok(value), _) => Code::number((i64::from(value) + amount).to_string()),
            (_, Some(rest)) => Code::new(Precedence::Sum, rest),
            _ => self.binary(Precedence::Sum, sign, &Code::atom(amount.abs().to_string())),
        }
    }
}

/// The inside of a string literal.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ if crate::diagnostic::is_command(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
