//! The hunks of `diff -u`.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag};

const CONTEXT_LINES: usize = 3;
/// The shortest diff takes quadratic time, so a longer stretch between the first and the last change is replaced whole.
const MOST_COMPARED_LINES: usize = 5000;

pub fn unified_diff(old: &str, new: &str) -> String {
    let old: Vec<&str> = old.lines().collect();
    let new: Vec<&str> = new.lines().collect();
    let mut text = String::new();
    for hunk in similar::group_diff_ops(operations(&old, &new), CONTEXT_LINES) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else {
            continue;
        };
        text += &format!(
            "@@ -{} +{} @@\n",
            spelled(first.old_range().start..last.old_range().end),
            spelled(first.new_range().start..last.new_range().end)
        );
        for operation in &hunk {
            let (removed, added) = (&old[operation.old_range()], &new[operation.new_range()]);
            if operation.tag() == DiffTag::Equal {
                text.extend(removed.iter().flat_map(|line| [" ", line, "\n"]));
            } else {
                text.extend(removed.iter().flat_map(|line| ["-", line, "\n"]));
                text.extend(added.iter().flat_map(|line| ["+", line, "\n"]));
            }
        }
    }
    text
}

fn operations(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_the_end.take_while(is_same).count();
    let (old_len, new_len) = (old.len() - head - tail, new.len() - head - tail);
    if old_len.min(new_len) <= MOST_COMPARED_LINES {
        return similar::capture_diff_slices(Algorithm::Myers, old, new);
    }
    vec![
        DiffOp::Equal {
            old_index: 0,
            new_index: 0,
            len: head,
        },
        DiffOp::Replace {
            old_index: head,
            old_len,
            new_index: head,
            new_len,
        },
        DiffOp::Equal {
            old_index: head + old_len,
            new_index: head + new_len,
            len: tail,
        },
    ]
}

/// Lines count from 1, and an empty range names the line before it.
fn spelled(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => format!("{}", lines.start + 1),
        count => format!("{},{count}", lines.start + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_long_change_is_replaced_whole() {
        let text = |word: &str| {
            let lines = (0..=MOST_COMPARED_LINES).map(|number| format!("{word}{number}\n"));
            format!("a\nb\nc\nd\n{}z\n", lines.collect::<String>())
        };
        let diff = unified_diff(&text("old"), &text("new"));
        assert!(diff.starts_with("@@ -2,5005 +2,5005 @@\n b\n c\n d\n-old0\n"));
        assert!(diff.ends_with("+new5000\n z\n"));
    }
}
