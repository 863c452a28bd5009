//! `écrire`, and the built-ins that ask a person or use a file.

use super::Site;
use crate::eval::data::{Address, Value};
use crate::eval::input::Request;
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::types::Type;
use crate::source::Span;

impl Machine<'_> {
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
            None => self.output(&line, span)?,
        }
        self.keep_line(line);
        Ok(())
    }

    pub(super) fn ask(&mut self, site: &Site, prompt: &[Value]) -> Run<Value> {
        self.step_of(site.keeps_steps, |m| {
            m.write(prompt, &site.arguments, None, false, site.span)
                .map(|()| Value::Unset)
        })?;
        self.read(Request {
            ty: Type::ANY,
            span: site.span,
            is_last: true,
            file: None,
            slot: None,
        })
    }

    pub(super) fn open_file(
        &mut self,
        site: &Site,
        places: &[Address],
        values: &[Value],
    ) -> Run<()> {
        let [channel @ .., path, mode] = values else {
            return Ok(());
        };
        let (path, mode) = (
            self.string(path, site.arguments[1])?,
            self.string(mode, site.arguments[2])?,
        );
        let number = channel
            .first()
            .map(|number| self.small_integer(number, site.arguments[0]))
            .transpose()?;
        let file = self.open(number, &path, &mode, site.span)?;
        places.first().map_or(Ok(()), |place| {
            self.store(place, file, site.arguments[0], site.span)
        })
    }

    /// The open file that the first argument names.
    pub(super) fn file_of(&self, site: &Site, values: &[Value]) -> Run<i64> {
        self.file_number(&values[0], site.arguments[0])
    }

    pub(super) fn read_file(
        &mut self,
        site: &Site,
        places: &[Address],
        values: &[Value],
    ) -> Run<()> {
        let file = self.file_of(site, values)?;
        for (index, place) in places.iter().enumerate() {
            let is_last = index + 1 == places.len();
            self.read_into(place, Some(file), is_last, site.arguments[index + 1])?;
        }
        Ok(())
    }

    pub(super) fn write_file(&mut self, site: &Site, values: &[Value]) -> Run<()> {
        let file = self.file_of(site, values)?;
        self.write(
            &values[1..],
            &site.arguments[1..],
            Some(file),
            true,
            site.span,
        )
    }
}
