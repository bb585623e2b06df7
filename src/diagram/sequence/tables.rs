//! Makes kubectl's tables fit: the columns move closer, and those that still do not fit go to a second line.

/// kubectl parts its columns with three spaces, and a cell has at most one in a row.
fn cells(line: &str) -> Vec<&str> {
    line.split("  ")
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
        .collect()
}

/// In lines of at most `room` characters, unless one cell is longer. None if the text is no table.
pub fn fitted(table: &[&str], room: usize) -> Option<Vec<String>> {
    let rows: Vec<Vec<&str>> = table.iter().map(|line| cells(line)).collect();
    let columns = rows.first()?.len();
    if columns < 2 || rows.iter().any(|row| row.len() != columns) {
        return None;
    }
    let width_of = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let mut lines = Vec::new();
    for row in &rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let width = width_of(column);
            if column > 0 && line.chars().count() + width > room {
                lines.push(line.trim_end().to_owned());
                line = "  ".into();
            }
            line += &format!("{cell:width$}  ");
        }
        lines.push(line.trim_end().to_owned());
    }
    Some(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PODS: [&str; 2] = [
        "NAME        STATUS    RESTARTS     AGE",
        "web-x7k2q   Running   1 (3s ago)   9s",
    ];

    #[test]
    fn columns_that_do_not_fit_go_to_a_second_line_in_every_row() {
        assert_eq!(
            fitted(&PODS, 20).unwrap(),
            [
                "NAME       STATUS",
                "  RESTARTS    AGE",
                "web-x7k2q  Running",
                "  1 (3s ago)  9s"
            ]
        );
    }

    #[test]
    fn rows_with_different_cells_are_no_table() {
        assert_eq!(fitted(&["Name:  web", "Events:"], 20), None);
    }
}
