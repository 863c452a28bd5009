//! `lire`, `écrire`, files, and values as text.

use super::code::{Code, Precedence, escape};
use super::{Translator, messages};
use crate::resolve::infer::{Inferred, Wanted};
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::source::Span;
use crate::syntax::ast::Arith;

const REAL_FORMAT: &str = ".12g";

enum FormatPart {
    Literal(String),
    /// `is_text` is false for an integer, which needs `str` outside an f-string.
    Computed {
        code: Code,
        is_text: bool,
    },
    /// A finite real, which an f-string can show.
    Real(Code),
}

impl Translator<'_> {
    /// With `spaces_numbers`, as `écrire` puts its items together.
    pub fn text_of(&mut self, items: &[&Expr], spaces_numbers: bool) -> Code {
        let types: Vec<Inferred> = items.iter().map(|item| self.ty(item)).collect();
        let may_be_number =
            |ty: &Inferred| ty.is_number() || ty.is_unknown() || *ty == Inferred::Simple;
        if spaces_numbers
            && types
                .windows(2)
                .any(|pair| pair.iter().all(may_be_number) && !pair.iter().all(Inferred::is_number))
        {
            let show = self.need(if types.iter().all(Inferred::is_simple) {
                "en_texte"
            } else {
                "en_détail"
            });
            let mut values = Vec::new();
            for (index, item) in items.iter().enumerate() {
                values.extend(self.space_before(items, index));
                values.push(self.printable(item));
            }
            return self.helper(
                "bout_à_bout",
                std::iter::once(Code::atom(show)).chain(values),
            );
        }
        let mut pieces = Vec::new();
        for (index, item) in items.iter().enumerate() {
            if spaces_numbers
                && index > 0
                && types[index].is_number()
                && types[index - 1].is_number()
            {
                pieces.push(FormatPart::Literal(" ".to_owned()));
            } else if spaces_numbers && let Some(code) = self.space_before(items, index) {
                pieces.push(FormatPart::Computed {
                    code,
                    is_text: true,
                });
            }
            self.add_pieces(item, &mut pieces);
        }
        assemble(pieces)
    }

    /// The space between two items that may be numbers, if one of them is kept as a text.
    fn space_before(&mut self, items: &[&Expr], index: usize) -> Option<Code> {
        let pair = [*items.get(index.checked_sub(1)?)?, items[index]];
        let is_spelled = pair.map(|item| self.types.inputs.may_spell_number(item));
        let is_word = |side: usize| !is_spelled[side] && self.ty(pair[side]) == Inferred::Text;
        if is_spelled == [false; 2] || is_word(0) || is_word(1) {
            return None;
        }
        let sides = [0, 1].map(|side| match self.ty(pair[side]) {
            ty if ty.is_number() => Code::atom("0"),
            _ if pair[side].has_effects() => {
                self.refuse(pair[side].span, messages::NUMBERS_OR_TEXTS)
            }
            _ if is_spelled[side] => {
                let text = self.text_of(&[pair[side]], false);
                self.helper("nombre_ou_texte", [text])
            }
            _ => self.value(pair[side]),
        });
        Some(self.helper("espace_entre", sides))
    }

    fn add_pieces(&mut self, item: &Expr, pieces: &mut Vec<FormatPart>) {
        let ty = self.ty(item);
        let code = match &item.kind {
            _ if self.is_early(item) => self.printable(item),
            ExprKind::Text(text) => return pieces.push(FormatPart::Literal(text.to_string())),
            ExprKind::Join(left, right) | ExprKind::Arith(Arith::Add, left, right)
                if ty == Inferred::Text =>
            {
                self.add_pieces(left, pieces);
                return self.add_pieces(right, pieces);
            }
            _ => self.printable(item),
        };
        let code = match ty {
            Inferred::Text | Inferred::Int => code,
            Inferred::Enumeration(_) => self.helper("nom_de", [code]),
            Inferred::Real if !self.style.has_infinity => {
                return pieces.push(FormatPart::Real(code));
            }
            Inferred::Number if !self.style.has_infinity => self.helper("nombre_écrit", [code]),
            Inferred::Bool => Code::atom(format!(
                "('vrai' if {} else 'faux')",
                code.at(Precedence::Or)
            )),
            // Python shows a list of integers as we do.
            Inferred::Array(..) if ty.item() == Inferred::Int && self.lists_are_full() => {
                Code::call("str", [code])
            }
            Inferred::Array(..) if ty.item().is_number() && self.lists_are_full() => {
                let show = self.need(if self.style.has_infinity {
                    "en_texte"
                } else {
                    "nombre_écrit"
                });
                let items = Code::atom(format!("', '.join(map({show}, {code}))"));
                let listed = FormatPart::Computed {
                    code: items,
                    is_text: true,
                };
                return pieces.extend([
                    FormatPart::Literal("[".into()),
                    listed,
                    FormatPart::Literal("]".into()),
                ]);
            }
            _ => self.helper(
                if ty.is_simple() || ty.is_unknown() && self.is_sketch() {
                    "en_texte"
                } else {
                    "en_détail"
                },
                [code],
            ),
        };
        pieces.push(FormatPart::Computed {
            code,
            is_text: ty != Inferred::Int,
        });
    }

    /// Whether each array is a Python list, with a value in each element.
    fn lists_are_full(&self) -> bool {
        self.style.has_only_lists() && !self.style.has_empty_elements
    }

    pub fn printable(&mut self, item: &Expr) -> Code {
        match self.may_hold_a_pointer(&self.ty(item), 0) {
            true => self.refuse(item.span, messages::POINTER_SHOWN),
            false => self.value(item),
        }
    }

    fn may_hold_a_pointer(&self, ty: &Inferred, depth: usize) -> bool {
        match ty {
            Inferred::Pointer(_) | Inferred::File => true,
            Inferred::Any => self.style.has_pointers,
            Inferred::Record(record) if depth < 4 => {
                let count = self.program.types.fields(*record).len();
                (0..count).any(|index| {
                    self.may_hold_a_pointer(&self.types.field(*record, index), depth + 1)
                })
            }
            Inferred::Record(_) => self.style.has_pointers,
            Inferred::Tuple(parts) => parts
                .iter()
                .any(|part| self.may_hold_a_pointer(part, depth)),
            _ => ty
                .inner()
                .is_some_and(|inner| self.may_hold_a_pointer(inner, depth)),
        }
    }

    pub fn write(&mut self, items: &[Expr], ends_line: bool) -> String {
        match items
            .split_first()
            .filter(|(first, _)| self.ty(first) == Inferred::File)
        {
            Some((file, items)) => self.print(items, ends_line, Some(file)).text,
            None => self.print(items, ends_line, None).text,
        }
    }

    pub fn print(&mut self, items: &[Expr], ends_line: bool, file: Option<&Expr>) -> Code {
        if let Some(file) = file {
            let (file, text) = (
                self.file(file),
                self.text_of(&items.iter().collect::<Vec<_>>(), true),
            );
            return file.then(&format!(
                ".écrire({text}{})",
                if ends_line { "" } else { ", fin=\"\"" }
            ));
        }
        let mut arguments = match items {
            _ if items.iter().all(|item| self.ty(item) == Inferred::Int) => {
                items.iter().map(|item| self.value(item).text).collect()
            }
            _ => vec![self.text_of(&items.iter().collect::<Vec<_>>(), true).text],
        };
        arguments.extend((!ends_line).then(|| "end=\"\"".to_owned()));
        Code::call("print", arguments)
    }

    pub fn read(&mut self, targets: &[Expr]) -> String {
        match targets
            .split_first()
            .filter(|(first, _)| self.ty(first) == Inferred::File)
        {
            Some((file, targets)) => self.read_from(Some(file), targets),
            None => self.read_from(None, targets),
        }
    }

    pub fn read_from(&mut self, file: Option<&Expr>, targets: &[Expr]) -> String {
        let lines = targets.iter().enumerate().map(|(index, target)| {
            let (ty, is_last) = (
                self.types.read_into(self.routine, target),
                index + 1 == targets.len(),
            );
            let value = match (file.map(|file| self.file(file)), &ty) {
                (Some(file), Inferred::Text)
                    if is_last
                        || target.ty != Type::CHARACTER
                            && self.types.enforced(self.routine, target) != Inferred::Any =>
                {
                    file.then(".ligne()")
                }
                (Some(file), Inferred::Simple) if is_last && self.is_code(target.span) => {
                    self.parsed(file.then(".ligne()"), &ty, target.span)
                }
                (Some(file), Inferred::Simple) if is_last => file.then(".valeur()"),
                (Some(file), _) => self.parsed(file.then(".mot()"), &ty, target.span),
                (None, _) => {
                    let line = self.next_line();
                    self.parsed(line, &ty, target.span)
                }
            };
            self.store(target, value)
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn next_line(&mut self) -> Code {
        if self.style.peeks_at_input {
            self.helper("ligne_suivante", [""; 0])
        } else {
            Code::atom("input()")
        }
    }

    fn is_code(&self, input: Span) -> bool {
        self.types.inputs.wanted(input) == Wanted::Code
    }

    fn parsed(&mut self, line: Code, ty: &Inferred, input: Span) -> Code {
        match ty {
            Inferred::Int => Code::call("int", [line]),
            Inferred::Real => Code::call("float", [line]),
            Inferred::Text => line.then(".strip()"),
            Inferred::Number => self.helper("nombre_lu", [line]),
            Inferred::Bool => self.helper("en_booléen", [line]),
            Inferred::Enumeration(ty) => {
                self.helper("valeur_nommée", [self.names.types[ty].clone(), line.text])
            }
            _ if self.is_code(input) => self.helper("nombre_ou_code", [line]),
            _ => self.helper("nombre_ou_texte", [line]),
        }
    }

    /// `lire("invite")` inside an expression.
    pub fn input_call(&mut self, prompt: &[Expr], span: Span) -> Code {
        let line = match prompt {
            [] => self.next_line(),
            [prompt, ..] if self.style.peeks_at_input => {
                self.refuse(prompt.span, messages::PROMPT_WITH_LOOKAHEAD)
            }
            [prompt, ..] => Code::call("input", [self.text_of(&[prompt], false)]),
        };
        self.parsed(line, &self.types.input_at(span), span)
    }

    /// A file's variable, or its number.
    pub fn file(&mut self, file: &Expr) -> Code {
        let value = self.value(file);
        if self.ty(file).is_number() {
            Code::atom(format!("{}[{value}]", self.need("fichiers_ouverts")))
        } else {
            value
        }
    }

    pub fn open(&mut self, file: &Expr, path: &Expr, mode: &Expr) -> String {
        let arguments = [self.value(path), self.value(mode)];
        format!(
            "{} = {}",
            self.file(file),
            self.helper("FichierTexte", arguments)
        )
    }
}

/// An f-string if it can be: before Python 3.12, its expressions cannot hold its
/// quote or a backslash.
fn assemble(pieces: Vec<FormatPart>) -> Code {
    let has_literal = pieces
        .iter()
        .any(|piece| matches!(piece, FormatPart::Literal(_) | FormatPart::Real(_)));
    let codes = || {
        pieces.iter().filter_map(|piece| {
            if let FormatPart::Computed { code, .. } | FormatPart::Real(code) = piece {
                Some(code)
            } else {
                None
            }
        })
    };
    if (has_literal || pieces.is_empty())
        && codes()
            .all(|code| !code.text.contains(['"', '\\', '{', '#']) && !code.text.contains("lambda"))
    {
        let is_plain = codes().next().is_none();
        let inside = pieces.iter().map(|piece| match piece {
            FormatPart::Literal(text) if is_plain => escape(text),
            FormatPart::Literal(text) => escape(text).replace('{', "{{").replace('}', "}}"),
            FormatPart::Computed { code, .. } => format!("{{{code}}}"),
            FormatPart::Real(code) => format!("{{{}:{REAL_FORMAT}}}", without_negative_zero(code)),
        });
        return Code::atom(format!(
            "{}\"{}\"",
            if is_plain { "" } else { "f" },
            inside.collect::<String>()
        ));
    }
    let texts = pieces.into_iter().map(|piece| match piece {
        FormatPart::Literal(text) => Code::string(&text),
        FormatPart::Computed {
            code,
            is_text: true,
        } => code,
        FormatPart::Computed { code, .. } => Code::call("str", [code]),
        FormatPart::Real(code) => Code::call(
            "format",
            [without_negative_zero(&code), Code::string(REAL_FORMAT)],
        ),
    });
    texts
        .reduce(|all, next| all.binary(Precedence::Sum, "+", &next))
        .expect("at least one piece")
}

fn without_negative_zero(real: &Code) -> Code {
    real.binary(Precedence::Sum, "+", &Code::atom("0"))
}
