//! Texts of a fixed width, and records of them, which are one line of a file.

use super::Resolver;
use super::builtins::Builtin;
use super::ir::{Expr, ExprKind, Stmt, StmtKind};
use super::types::Type;
use crate::source::Span;

impl Resolver<'_> {
    /// That of the text which a place holds.
    pub fn width_of(&self, place: &Expr) -> Option<u32> {
        let mut holder = Some(place).filter(|place| place.ty == Type::TEXT)?;
        while let ExprKind::Index(array, _) = &holder.kind {
            holder = array;
        }
        match &holder.kind {
            ExprKind::Var(var) => self.variable(*var).width,
            ExprKind::Field(base, name) => {
                let record = self.program.types.record(base.ty)?;
                record.fields[record.position(name)?].width
            }
            _ => None,
        }
    }

    pub fn at_width(&mut self, text: Expr, width: u32) -> Expr {
        let (span, width) = (text.span, Expr::int(width.into(), text.span));
        let padded = self.built(Builtin::PadRight, vec![text, width.clone()], span);
        self.built(Builtin::Left, vec![padded, width], span)
    }

    /// None, unless it is known to be a record.
    pub fn fields_of(&self, whole: &Expr) -> Vec<Expr> {
        let fields = self.program.types.fields(whole.ty).iter();
        fields
            .map(|field| {
                Expr::new(
                    ExprKind::Field(whole.clone().into(), field.name.clone()),
                    field.ty,
                    whole.span,
                )
            })
            .collect()
    }

    fn fixed_fields(&self, whole: &Expr) -> Option<Vec<(Expr, u32)>> {
        let fields = Some(self.fields_of(whole))
            .filter(|fields| !fields.is_empty() && !whole.has_effects())?;
        fields
            .into_iter()
            .map(|field| self.width_of(&field).map(|width| (field, width)))
            .collect()
    }

    /// A call. `EcrireFichier` joins the fields of such a record, and `LireFichier` parts them.
    pub fn call_with_widths(&mut self, mut call: Expr, span: Span, out: &mut Vec<Stmt>) {
        let mut stores = Vec::new();
        match &mut call.kind {
            ExprKind::Builtin(Builtin::WriteFile, items) => {
                let pieces = |item: Expr| match self.fixed_fields(&item) {
                    Some(fields) => fields.into_iter().map(|(field, _)| field).collect(),
                    None => vec![item],
                };
                *items = std::mem::take(items).into_iter().flat_map(pieces).collect();
            }
            ExprKind::Builtin(Builtin::ReadFile, places) => {
                for place in places.iter_mut().skip(1) {
                    stores.extend(self.parted_line(place));
                }
            }
            ExprKind::Builtin(Builtin::Swap, places) => {
                stores = self.check_swap(places, span, out);
            }
            _ => {}
        }
        self.emit(out, span, |_| StmtKind::Evaluate(call));
        for (place, value) in stores {
            self.store(place, value, span, out);
        }
    }

    /// What to store once a place has been read. A record is read through a hidden line.
    fn parted_line(&mut self, place: &mut Expr) -> Vec<(Expr, Expr)> {
        let Some(fields) = self.fixed_fields(place) else {
            return self
                .width_of(place)
                .map(|_| (place.clone(), place.clone()))
                .into_iter()
                .collect();
        };
        let (span, var) = (place.span, self.hidden("ligne", place.span));
        self.scope_mut().variables[var.slot].ty = Type::TEXT;
        *place = self.var(var, span);
        let mut start = 0;
        let piece = |(field, width): (Expr, u32)| {
            let end = start + i64::from(width);
            let line = self.built(
                Builtin::PadRight,
                vec![place.clone(), Expr::int(end, span)],
                span,
            );
            let bounds =
                [std::mem::replace(&mut start, end), end].map(|bound| Expr::int(bound, span));
            (
                field,
                self.built(
                    Builtin::Slice,
                    [line].into_iter().chain(bounds).collect(),
                    span,
                ),
            )
        };
        fields.into_iter().map(piece).collect()
    }
}
