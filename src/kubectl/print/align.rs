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

/// With the spacing of `kubectl get`. A cell is cut at its first line break.
pub fn as_table(rows: &[Vec<String>]) -> String {
    let cell = |text: &String| match text.split_once('\n') {
        Some((first, _)) => format!("{first}...").replace('\t', " "),
        None => text.replace('\t', " "),
    };
    let text: String = rows
        .iter()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n")
        .collect();
    align(&text, 6, 3)
}
