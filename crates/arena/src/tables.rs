//! Rows of text as aligned columns or as CSV, and lists of what went wrong.

use std::fmt;

use crate::Absentee;

/// Writes rows in columns: the second, which holds the names, to the left and the others to the right.
pub(crate) fn write_table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    rows.iter().try_for_each(|row| {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == 1 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        writeln!(
            f,
            "{}",
            row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end()
        )
    })
}

/// Writes `items` under a heading, if there are any. The later lines of each, such as a traceback, are indented.
pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    items: impl IntoIterator<Item = String>,
) -> fmt::Result {
    let mut heading = Some(heading);
    items.into_iter().try_for_each(|item| {
        heading.take().map_or(Ok(()), |heading| writeln!(f, "\n{heading}"))?;
        writeln!(f, "  {}", item.replace('\n', "\n      "))
    })
}

pub(crate) fn write_absent(f: &mut fmt::Formatter<'_>, absent: &[Absentee]) -> fmt::Result {
    write_list(f, "Skipped", absent.iter().map(|Absentee { name, error }| format!("{name}: {error}")))
}

/// A user's text as a cell. A spreadsheet would run one that starts like a formula.
pub(crate) fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// The rows, under a header that has `name` and `error`, and then a row of those two for each absentee.
pub(crate) fn csv(
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    absent: &[Absentee],
) -> String {
    let absent_row = |absentee: &Absentee| {
        let cell = |column: &String| match column.as_str() {
            "name" => inert(&absentee.name),
            "error" => inert(&absentee.error),
            _ => String::new(),
        };
        header.iter().map(cell).collect()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header.clone()].into_iter().chain(rows).chain(absent.iter().map(absent_row)) {
        writer.write_record(row).expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

/// A number with no more decimals than it needs, and two at most.
pub(crate) fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}
