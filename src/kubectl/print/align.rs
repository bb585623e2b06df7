//! Lines up cells that end in a tab.

/// One very long cell should not pad every other row to its length.
const MAX_WIDTH: usize = 400;

/// A column reaches over consecutive lines only: a line with fewer cells ends it.
pub fn align(text: &str, min_width: usize, padding: usize) -> String {
    let mut widths: Vec<usize> = Vec::new();
    let mut open_columns: Vec<usize> = Vec::new();
    let mut column_of_cell = Vec::new();
    for line in text.lines() {
        let count = line.matches('\t').count();
        open_columns.truncate(count);
        for (index, cell) in line.split('\t').take(count).enumerate() {
            if index == open_columns.len() {
                open_columns.push(widths.len());
                widths.push(min_width);
            }
            let column = open_columns[index];
            widths[column] = widths[column].max(cell.chars().count().min(MAX_WIDTH) + padding);
            column_of_cell.push(column);
        }
    }
    let mut columns = column_of_cell.into_iter();
    let mut aligned = String::new();
    for line in text.lines() {
        for cell in line.split_inclusive('\t') {
            let content = cell.trim_end_matches('\t');
            aligned.push_str(content);
            if cell.ends_with('\t')
                && let Some(column) = columns.next()
            {
                let gap = widths[column]
                    .saturating_sub(content.chars().count())
                    .max(padding);
                aligned.extend(std::iter::repeat_n(' ', gap));
            }
        }
        aligned.push('\n');
    }
    aligned
}

/// A cell is cut at its first line break.
fn on_one_line(cell: &str) -> String {
    match cell.split_once('\n') {
        Some((first, _)) => format!("{first}...").replace('\t', " "),
        None => cell.replace('\t', " "),
    }
}

/// With the spacing of `kubectl get`.
pub fn as_table(rows: &[Vec<String>]) -> String {
    let cell = |text: &String| on_one_line(text);
    let text: String = rows
        .iter()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n")
        .collect();
    align(&text, 6, 3)
}

/// A table that is printed a few rows at a time. Its columns widen, and never narrow again.
#[derive(Default)]
pub struct GrowingTable {
    widest: Vec<String>,
}

impl GrowingTable {
    pub fn continued(&mut self, mut rows: Vec<Vec<String>>) -> String {
        for row in &rows {
            self.widest
                .resize(self.widest.len().max(row.len()), String::new());
            for (widest, cell) in self.widest.iter_mut().zip(row) {
                let cell = on_one_line(cell);
                if cell.chars().count() > widest.chars().count() {
                    *widest = cell;
                }
            }
        }
        // A row of the widest cells holds the columns open, and is then left out.
        rows.insert(0, self.widest.clone());
        as_table(&rows).split_inclusive('\n').skip(1).collect()
    }
}
