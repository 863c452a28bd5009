//! What the built-in functions do. Their names and signatures are in `resolve::builtins`.

mod collections;
mod numbers;
mod texts;

use super::data::{Address, Value};
use super::input::Request;
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::types::Type;
use crate::source::Span;

/// One call: where it is, and where each argument is.
pub struct Site {
    pub builtin: Builtin,
    pub span: Span,
    pub arguments: Vec<Span>,
}

impl Machine<'_> {
    /// `places` are the arguments that it changes, and `values` the others, each in order.
    pub fn builtin(&mut self, site: &Site, places: &[Address], values: &[Value]) -> Run<Value> {
        use Builtin::*;
        let span = site.span;
        match site.builtin {
            Abs | Sqrt | Floor | Ceil | Round | Sin | Cos | Tan | Asin | Acos | Atan | Ln | Log10 | Exp => {
                return self.mathematical(site, values);
            }
            Pi => return Ok(Value::real(std::f64::consts::PI)),
            Min | Max => return self.extreme(site, values),
            Random => return self.random(site, values),
            ToInteger | ToReal | ToNumber => return self.convert_to_number(site, &values[0]),
            Upper | Lower | Ord | Chr | Extract | Left | Right | Find | Substr | CodeAt => {
                return self.on_text(site, values);
            }
            Concat | ToText | Repeat | PadRight | PadLeft | Split => return self.make_text(site, values),
            Length | IsEmpty | Top | Front | Keys | Filled => return self.look_into(site, values),
            Append | Insert | Remove | Fill | Pop | Dequeue => return self.change(site, places, values),
            Address => return self.pointer_to(places[0].clone(), span),
            InputEnded => return self.input_has_ended(span).map(Value::from),
            FileEnded => {
                return self
                    .file_has_ended(self.file_number(&values[0], site.arguments[0])?, span)
                    .map(Value::from);
            }
            Input => {
                self.write(values, &site.arguments, None, false, span)?;
                return self.read(Request { ty: Type::ANY, span, is_last: true, file: None, slot: None });
            }
            Swap => self.swap(site, &places[0], &places[1])?,
            Allocate => self.store(&places[0], values[0].clone(), site.arguments[0], span)?,
            Free => self.free(&values[0], site.arguments[0])?,
            Open => self.open_file(site, places, values)?,
            Close => self.close(self.file_number(&values[0], site.arguments[0])?)?,
            WriteFile => self.write(
                &values[1..],
                &site.arguments[1..],
                Some(self.file_number(&values[0], site.arguments[0])?),
                true,
                span,
            )?,
            ReadFile => {
                let file = self.file_number(&values[0], site.arguments[0])?;
                for (index, place) in places.iter().enumerate() {
                    self.read_into(place, Some(file), index + 1 == places.len(), site.arguments[index + 1])?;
                }
            }
            // `resolve` turns these into operators and blank values.
            Power | Square | Mod | Div | NewStack | NewQueue | NewDictionary => {}
        }
        Ok(Value::Unset)
    }

    /// `écrire`: nothing between the items, but one space between two numbers.
    pub fn write(
        &mut self,
        values: &[Value],
        spans: &[Span],
        file: Option<i64>,
        ends_line: bool,
        span: Span,
    ) -> Run<()> {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        for (index, value) in values.iter().enumerate() {
            if index > 0 && value.is_number() && values[index - 1].is_number() {
                line.push(' ');
            }
            self.print(value, &mut line, spans[index])?;
        }
        if ends_line {
            line.push('\n');
        }
        match file {
            Some(file) => self.write_to_file(file, &line, span)?,
            None => self.world.write(&line, span)?,
        }
        self.line = line;
        Ok(())
    }

    fn open_file(&mut self, site: &Site, places: &[Address], values: &[Value]) -> Run<()> {
        let [channel @ .., path, mode] = values else { return Ok(()) };
        let (path, mode) = (self.string(path, site.arguments[1])?, self.string(mode, site.arguments[2])?);
        let number =
            channel.first().map(|number| self.small_integer(number, site.arguments[0])).transpose()?;
        let file = self.open(number, &path, &mode, site.span)?;
        places.first().map_or(Ok(()), |place| self.store(place, file, site.arguments[0], site.span))
    }

    fn string(&self, value: &Value, span: Span) -> Run<String> {
        value.string().ok_or_else(|| self.mismatch("un texte", value, span))
    }

    /// A length or a number of times.
    fn count(&mut self, value: &Value, span: Span) -> Run<usize> {
        let count = self.small_integer(value, span)?;
        usize::try_from(count).map_err(|_| self.mismatch("un nombre positif ou nul", value, span))
    }
}
