//! The report as text.

use std::fmt;

use super::{Data, Entry, Schedule};
use crate::directive::{Device, DirectiveKind};

/// A longer cell pushes the rest of its row aside, rather than widening the whole column.
const WIDEST_COLUMN: usize = 40;

type Row = [String; 5];

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.kind == DirectiveKind::Routine { "for" } else { "in" };
        let function = self.function.as_ref().map(|name| format!(" {relation} {name}"));
        writeln!(f, "{}: {}{}", self.location, self.kind, function.unwrap_or_default())?;
        if !self.data.is_empty() {
            let heading = ["variable", "clause", "moves", "bytes", "why"].map(str::to_owned);
            write_rows(
                f,
                &std::iter::once(heading).chain(self.data.iter().map(row)).collect::<Vec<_>>(),
            )?;
        }
        if self.data.iter().any(|data| data.copies_in || data.copies_out) {
            writeln!(f, "  bytes in: {}; bytes out: {}", self.copied_in(), self.copied_out())?;
        }
        for schedule in &self.schedules {
            let devices = match schedule.device {
                Device::General | Device::Star if self.schedules.len() > 1 => {
                    " on other devices".to_owned()
                }
                Device::General | Device::Star => String::new(),
                device => format!(" on {}", device.spelling()),
            };
            writeln!(f, "  schedule{devices}: {schedule}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mode = self.mode.map(|mode| match self.mode_reason {
            Some(reason) => format!("{} ({reason})", mode.name()),
            None => mode.name().to_string(),
        });
        f.write_str(&[mode.as_slice(), &self.clauses].concat().join(", "))
    }
}

fn row(data: &Data) -> Row {
    let moves = match (data.copies_in, data.copies_out) {
        (true, true) => "in, out",
        (true, false) => "in",
        (false, true) => "out",
        (false, false) => "-",
    };
    let operator = data.operator.map(|operator| format!("({operator})")).unwrap_or_default();
    let prefix = if data.is_implicit { "implicit: " } else { "" };
    [
        data.name.clone(),
        format!("{}{operator}", data.clause),
        moves.to_owned(),
        data.size.as_ref().map_or("-".to_owned(), ToString::to_string),
        format!("{prefix}{}", data.reason.as_deref().unwrap_or_default()),
    ]
}

fn write_rows(f: &mut fmt::Formatter<'_>, rows: &[Row]) -> fmt::Result {
    let widest =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; 5] = std::array::from_fn(|column| widest(column).min(WIDEST_COLUMN));
    rows.iter().try_for_each(|row| {
        let line: String =
            row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        writeln!(f, "{}", line.trim_end())
    })
}
