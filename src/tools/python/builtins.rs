//! Built-in functions.

use super::Translator;
use super::code::{Code, Level};
use super::ty::Ty;
use crate::resolve::builtins::Builtin as B;
use crate::resolve::ir::Expr;
use crate::source::Span;

impl Translator<'_> {
    pub fn builtin(&mut self, builtin: B, arguments: &[Expr], span: Span) -> Code {
        let in_math = match builtin {
            B::Sqrt => "math.sqrt",
            B::Floor => "math.floor",
            B::Ceil => "math.ceil",
            B::Sin => "math.sin",
            B::Cos => "math.cos",
            B::Tan => "math.tan",
            B::Asin => "math.asin",
            B::Acos => "math.acos",
            B::Atan => "math.atan",
            B::Ln => "math.log",
            B::Log10 => "math.log10",
            B::Exp => "math.exp",
            _ => return self.other_builtin(builtin, arguments, span),
        };
        let operand = if matches!(builtin, B::Floor | B::Ceil) {
            self.value(&arguments[0])
        } else {
            self.real_operand(&arguments[0])
        };
        self.helper(in_math, [operand])
    }

    fn other_builtin(&mut self, builtin: B, arguments: &[Expr], span: Span) -> Code {
        let ty = arguments.first().map_or(Ty::Never, |first| self.ty(first));
        match (builtin, arguments) {
            (B::Pi, _) => Code::atom(self.need("math.pi")),
            (B::Random, []) => self.helper("random.random", [""; 0]),
            (B::Random, _) => {
                let bounds: Vec<Code> = arguments.iter().map(|bound| self.whole(bound)).collect();
                self.helper(if bounds.len() == 1 { "random.randrange" } else { "random.randint" }, bounds)
            }
            (B::Round, [value, places @ ..]) => {
                let arguments: Vec<Code> = [self.value(value)]
                    .into_iter()
                    .chain(places.iter().map(|places| self.whole(places)))
                    .collect();
                self.helper("arrondi_usuel", arguments)
            }
            (B::Min | B::Max, [only]) if ty.is_simple() => self.value(only),
            (B::Abs | B::Min | B::Max, _) => {
                let values: Vec<Code> = arguments.iter().map(|argument| self.value(argument)).collect();
                Code::call(builtin.name(), values)
            }
            (B::ToInteger, [value]) if !matches!(ty, Ty::Text | Ty::Simple | Ty::Any) => {
                Code::call("int", [self.value(value)])
            }
            (B::ToReal, [value]) if ty.is_number() => Code::call("float", [self.real_operand(value)]),
            (B::ToInteger | B::ToReal | B::ToNumber, [value]) => {
                let value = self.value(value);
                let number = self.helper("en_nombre", [value]);
                if builtin == B::ToNumber {
                    number
                } else {
                    Code::call(if builtin == B::ToReal { "float" } else { "int" }, [number])
                }
            }
            (B::Extract | B::Left | B::Right, _) if !ty.is_simple() => {
                self.piece_of_list(builtin, arguments, &ty, span)
            }
            (B::Address, [place]) => self.reference(place),
            (B::Input, prompt) => self.input_call(prompt),
            (B::InputEnded, _) => self.helper("entrée_terminée", [""; 0]),
            (B::FileEnded, [file]) => self.file(file).then(".est_fini()"),
            _ => (self.on_text(builtin, arguments).or_else(|| self.on_collection(builtin, arguments, &ty)))
                .unwrap_or_else(|| {
                    self.refuse(span, &format!("« {} » n'a pas d'équivalent ici", builtin.name()))
                }),
        }
    }

    fn piece_of_list(&mut self, builtin: B, arguments: &[Expr], ty: &Ty, span: Span) -> Code {
        let are_python_lists = !(self.style.has_bounds || self.style.has_growth);
        if ty.is_unknown() && !are_python_lists {
            return self.refuse(span, "on ne sait pas si c'est un texte ou un tableau");
        }
        let whole = self.value(&arguments[0]);
        let piece = self.piece(
            builtin,
            if are_python_lists { whole } else { Code::call("list", [whole]) },
            &arguments[1..],
        );
        let piece = if ty.item().may_be_mutable() { self.helper("copie_de", [piece]) } else { piece };
        self.as_list(piece)
    }

    fn piece(&mut self, builtin: B, whole: Code, arguments: &[Expr]) -> Code {
        match arguments {
            [start, count] => {
                let (first, length) =
                    (self.whole(start).plus(-i64::from(builtin == B::Extract)), self.whole(count));
                let end = count
                    .as_small_int()
                    .map_or_else(|| first.binary(Level::Sum, "+", &length), |count| first.plus(count));
                whole.then(&if start.has_effects() {
                    format!("[{first}:][:{length}]")
                } else {
                    format!("[{first}:{end}]")
                })
            }
            _ if builtin == B::Left => whole.then(&format!("[:{}]", self.whole(&arguments[0]))),
            _ => {
                let count = self.whole(&arguments[0]);
                self.helper("fin_de", [whole, count])
            }
        }
    }

    fn on_text(&mut self, builtin: B, arguments: &[Expr]) -> Option<Code> {
        Some(match (builtin, arguments) {
            (B::Upper, [text]) => self.value(text).then(".upper()"),
            (B::Lower, [text]) => self.value(text).then(".lower()"),
            (B::Ord, [value]) => Code::call(
                if matches!(self.ty(value), Ty::Enumeration(_)) { "int" } else { "ord" },
                [self.value(value)],
            ),
            (B::Chr, [code]) => Code::call("chr", [self.whole(code)]),
            (B::Extract | B::Substr | B::Left | B::Right, [text, rest @ ..]) => {
                let text = self.value(text);
                self.piece(builtin, text, rest)
            }
            (B::Find, [text, part]) => self.value(text).then(&format!(".find({})", self.value(part))).plus(1),
            (B::CodeAt, [text, at]) => {
                Code::call("ord", [self.value(text).then(&format!("[{}]", self.whole(at)))])
            }
            (B::Concat | B::ToText, _) => self.text_of(&arguments.iter().collect::<Vec<_>>(), false),
            (B::Repeat, [text, count]) => {
                self.text_of(&[text], false).binary(Level::Product, "*", &self.whole(count))
            }
            (B::PadRight, [value, width]) => {
                self.text_of(&[value], false).then(&format!(".ljust({})", self.whole(width)))
            }
            (B::PadLeft, [value, width]) => {
                self.text_of(&[value], false).then(&format!(".rjust({})", self.whole(width)))
            }
            (B::Split, [text, separator @ ..]) => {
                let (text, separator) =
                    (self.value(text), separator.first().map(|separator| self.value(separator)));
                let pieces = match separator {
                    None => text.then(".split()"),
                    Some(literal)
                        if literal.text.starts_with('"')
                            && arguments[1].children().is_empty()
                            && literal.text != "\"\"" =>
                    {
                        text.then(&format!(".split({literal})"))
                    }
                    Some(separator) => self.helper("morceaux_de", [text, separator]),
                };
                self.as_list(pieces)
            }
            _ => return None,
        })
    }

    fn on_collection(&mut self, builtin: B, arguments: &[Expr], ty: &Ty) -> Option<Code> {
        let traits = ty.traits();
        let is_python_list = !(traits.has_bounds
            || self.style.has_growth
            || self.style.wraps_lists
            || ty.is_unknown() && self.style.has_bounds);
        Some(match (builtin, arguments) {
            (B::Length, [whole]) => Code::call("len", [self.value(whole)]),
            (B::IsEmpty, [whole]) => Code::new(Level::Comparison, format!("len({}) == 0", self.value(whole))),
            (B::Keys, [dictionary]) => {
                let keys = Code::call("list", [self.value(dictionary)]);
                self.as_list(keys)
            }
            (B::Filled, [count, value @ ..]) => {
                let (count, item) = (
                    self.whole(count),
                    value.first().map_or(Code::atom("None"), |value| self.owned_value(value, &Ty::Any)),
                );
                let list = Code::atom(format!("[{item}]")).binary(Level::Product, "*", &count);
                let list = if value.first().is_some_and(|value| self.ty(value).may_be_mutable()) {
                    self.helper("copie_de", [list])
                } else {
                    list
                };
                self.as_list(list)
            }
            (B::Pop, [stack]) => self.value(stack).then(".pop()"),
            (B::Dequeue, [queue]) => self.value(queue).then(".pop(0)"),
            (B::Top, _) if traits.is_queue && traits.is_other_than_queue || *ty == Ty::Any => return None,
            (B::Top | B::Front, [whole]) => {
                let list =
                    if is_python_list { self.value(whole) } else { Code::call("list", [self.value(whole)]) };
                list.then(if builtin == B::Front || traits.is_queue { "[0]" } else { "[-1]" })
            }
            _ => return None,
        })
    }

    pub fn builtin_statement(&mut self, builtin: B, arguments: &[Expr], call: &Expr) -> String {
        let item = |this: &mut Self, whole: &Expr, value: &Expr| {
            let ty = this.ty(whole);
            this.owned_value(value, &if ty.traits().is_typed { ty.item() } else { Ty::Any })
        };
        match (builtin, arguments) {
            (B::Append, [list, value]) => format!("{}.append({})", self.value(list), item(self, list, value)),
            (B::Insert, [list, at, value]) => {
                format!("{}.insert({}, {})", self.value(list), self.index(list, at), item(self, list, value))
            }
            (B::Remove, [whole, at]) => format!("del {}[{}]", self.value(whole), self.index(whole, at)),
            (B::Fill, [array, value]) => {
                let ty = self.ty(array);
                let cell = std::iter::successors(Some(&ty), |ty| ty.inner().filter(|_| ty.traits().is_typed))
                    .last()
                    .filter(|cell| cell.is_number());
                let arguments = [self.value(array), self.converted(value, cell.unwrap_or(&Ty::Any))];
                self.helper("remplir_cases", arguments).text
            }
            (B::Swap, [first, second]) => self.swap(first, second, call),
            (B::Pop | B::Dequeue, [whole, output]) => {
                let taken = self.builtin(builtin, &arguments[..1], call.span);
                let taken = self.convert(
                    taken,
                    &self.ty(whole).item(),
                    &self.types.enforced(self.routine, output),
                    call.span,
                );
                self.store(output, taken)
            }
            (B::Allocate, [pointer, cell]) => {
                let cell = self.value(cell);
                self.store(pointer, cell)
            }
            (B::Free, [pointer]) if !pointer.has_effects() => {
                "pass  # Python libère lui-même les cellules".to_owned()
            }
            (B::Open | B::Close | B::ReadFile | B::WriteFile, _) => self.on_file(builtin, arguments),
            _ => self.value(call).text,
        }
    }

    fn swap(&mut self, first: &Expr, second: &Expr, call: &Expr) -> String {
        // Python works out the second place only once the first has changed.
        let leads_to = |changed: &Expr, other: &Expr| {
            let steers = |part: &Expr| match &part.kind {
                crate::resolve::ir::ExprKind::Index(_, index) => {
                    index.any(&|inner| inner.as_var().is_some() && inner.as_var() == changed.root())
                }
                crate::resolve::ir::ExprKind::Deref(pointer) => {
                    matches!(self.ty(changed), Ty::Pointer(_))
                        && (pointer.as_var().is_none() || pointer.as_var() == changed.as_var())
                }
                _ => false,
            };
            other.any(&steers)
        };
        let (first, second) = if leads_to(first, second) { (second, first) } else { (first, second) };
        if leads_to(first, second) || first.has_effects() || second.has_effects() {
            return self.refuse(call.span, "chacun de ces deux endroits dépend de l'autre").text;
        }
        let (to_first, to_second) =
            (self.types.enforced(self.routine, first), self.types.enforced(self.routine, second));
        let values = [self.converted(second, &to_first), self.converted(first, &to_second)];
        format!("{}, {} = {}, {}", self.target(first), self.target(second), values[0], values[1])
    }
}
