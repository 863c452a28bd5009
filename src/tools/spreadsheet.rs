//! Tables as CSV, for a French spreadsheet: a byte order mark, semicolons and decimal commas.

use super::table::{Cell, Table};
use crate::diagnostic::visible;
use crate::source::fold;

/// A spreadsheet keeps no more digits of a number.
const KEPT_DIGITS: usize = 15;
const MONTHS: &str =
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre";

pub fn csv(table: &Table) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{FEFF}"));
    for row in table.all_rows() {
        writer
            .write_record(row.iter().map(field))
            .expect("rows of one length, written to memory");
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// An apostrophe keeps a text from being taken for anything else.
fn field(cell: &Cell) -> String {
    let text = visible(&cell.text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t');
    if cell.is_number || is_number(&text) {
        text.replace('.', ",")
    } else if is_formula || may_be_converted(text.trim()) {
        format!("'{text}")
    } else {
        text
    }
}

/// As a program prints one, or a person types one: `-5`, `2.5`, `2,5` and `1e-07`, but not `007`.
fn is_number(text: &str) -> bool {
    let size = text.strip_prefix('-').unwrap_or(text).replace(',', ".");
    let whole = size.split(['.', 'e']).next().unwrap_or_default();
    let is_plain =
        (1..=KEPT_DIGITS).contains(&whole.len()) && whole.bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    is_plain && !is_padded && !size.ends_with('.') && size.parse::<f64>().is_ok()
}

/// Into a date, a time or a number: `1/2`, `3 mars`, `12:30`, `007`.
fn may_be_converted(text: &str) -> bool {
    let text = fold(text);
    let is_month =
        |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = text
        .split(|c: char| " /-:.,".contains(c))
        .filter(|word| !word.is_empty());
    text.contains(|c: char| c.is_ascii_digit())
        && words.all(|word| word.bytes().all(|byte| byte.is_ascii_digit()) || is_month(word))
}
