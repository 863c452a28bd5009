//! Tuples, sets, intervals, records that are written out, and the tools on lists.

use super::code::{Code, Precedence};
use super::{Translator, messages};
use crate::diagnostic::listed;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;

impl Translator<'_> {
    /// Without its brackets.
    pub fn parts(&mut self, parts: &[Expr]) -> String {
        listed(
            parts
                .iter()
                .map(|part| self.owned_value(part, &Inferred::Any)),
        )
    }

    pub fn unpack(&mut self, targets: &[Expr], value: &Expr) -> String {
        let whole = self.ty(value);
        if let Some(kept) = targets.iter().find(|target| self.keeps_shape(target)) {
            return self.refuse(kept.span, messages::UNKNOWN_START).text;
        }
        let values = match &value.kind {
            ExprKind::Tuple(parts) => self.parts(parts),
            _ => self.owned_value(value, &Inferred::Any).text,
        };
        let (mut places, mut conversions) = (Vec::new(), String::new());
        for (rank, target) in targets.iter().enumerate() {
            self.check_store(target, value);
            let (place, wanted) = (
                self.target(target),
                self.types.enforced(self.routine, target),
            );
            let converted = self.convert(place.clone(), &whole.part(rank), &wanted);
            if converted.text != place.text {
                conversions += &format!("\n{place} = {converted}");
            }
            places.push(place);
        }
        format!("{} = {values}{conversions}", listed(places))
    }

    pub fn new_record(&mut self, ty: Type, values: &[Expr]) -> Code {
        let types = &self.program.types;
        let mut arguments = Vec::new();
        for (field, value) in types.fields(ty).iter().zip(values) {
            let given =
                self.owned_value(value, &Inferred::declared(types, field.ty, &Inferred::Any));
            arguments.push(
                match field.default_value.as_ref().filter(|_| field.has_bounds()) {
                    Some(default_value) => {
                        let default_value = self.value(default_value);
                        self.helper("recopier", [default_value, given])
                    }
                    None => given,
                },
            );
        }
        Code::call(&self.names.types[&ty], arguments)
    }

    pub fn interval(&mut self, low: &Expr, high: &Expr) -> Code {
        let ty = self.ty(low);
        let mut position = |bound: &Expr| match ty {
            Inferred::Text => Code::call("ord", [self.value(bound)]),
            _ => self.whole(bound),
        };
        let positions = Code::call("range", [position(low), position(high).plus(1)]);
        let values = match ty {
            Inferred::Text => Code::call("map", ["chr", &positions.text]),
            Inferred::Enumeration(ty) => {
                Code::call("map", [&self.names.types[&ty], &positions.text])
            }
            _ => positions,
        };
        self.as_list(Code::call("list", [values]))
    }

    pub fn new_set(&mut self, whole: Option<&Expr>) -> Code {
        let items = whole.map(|whole| self.owned_value(whole, &Inferred::Any));
        self.helper("Ensemble", items)
    }

    pub fn sort(&mut self, array: &Expr) -> Code {
        let by_elements = self
            .ty(array)
            .item()
            .is_container()
            .then(|| "key=list".to_owned());
        self.rearranged(array, |_, array| {
            Code::call("sorted", std::iter::once(array.text).chain(by_elements))
        })
    }

    pub fn shuffle(&mut self, array: &Expr) -> Code {
        self.rearranged(array, |this, array| {
            this.helper(
                "random.sample",
                [format!("list({array})"), format!("len(list({array}))")],
            )
        })
    }

    pub fn reverse(&mut self, array: &Expr) -> Code {
        self.rearranged(array, |_, array| Code::call("list", [array]).then("[::-1]"))
    }

    fn rearranged(&mut self, array: &Expr, arrange: impl FnOnce(&mut Self, Code) -> Code) -> Code {
        if array.has_effects() {
            return self.refuse(array.span, messages::PLACE_MAY_MOVE);
        }
        let array = self.value(array);
        let items = arrange(self, array.clone());
        self.helper("ranger_dans", [array, items])
    }

    pub fn picked(&mut self, whole: &Expr) -> Code {
        let items = Code::call("list", [self.value(whole)]);
        self.helper("random.choice", [items])
    }

    pub fn index_of(&mut self, whole: &Expr, item: &Expr) -> Code {
        let first = self.program.lists_start(self.routine, whole).first;
        let arguments = [
            self.value(whole).text,
            self.value(item).text,
            first.to_string(),
        ];
        self.helper("indice_dans", arguments)
    }

    pub fn joined(&mut self, whole: &Expr, separator: Option<&Expr>) -> Code {
        let is_simple = self.ty(whole).element().is_simple();
        let show = self.need(if is_simple { "en_texte" } else { "en_détail" });
        let separator = separator.map_or(Code::string(""), |separator| {
            self.text_of(&[separator], false)
        });
        separator.then(&format!(
            ".join(map({show}, {}))",
            self.printable(whole).at(Precedence::Or)
        ))
    }
}
