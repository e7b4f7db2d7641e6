//! Sheets as Markdown and as LaTeX.

mod latex;
mod letters;

pub use self::latex::latex;
use super::sheet::{Cell, Column, Kind, Sheet};
use super::text::name;

fn markdown_text(text: &str) -> String {
    let escaped = |c: char| if "\\`*_[]<>|~&$#".contains(c) { format!("\\{c}") } else { c.into() };
    name(text).chars().map(escaped).collect()
}

/// One document with GitHub's tables. `preface` says what the brackets hold.
pub fn markdown(title: &str, preface: &str, sheets: &[Sheet]) -> String {
    let cell = |cell: &Cell| {
        let [text, remark] = [&cell.text, &cell.remark].map(|text| markdown_text(text));
        let text = if cell.is_marked { format!("**{text}**\\*") } else { text };
        format!("{text} {remark}").trim_end().to_owned()
    };
    let mut blocks = vec![format!("# {}", markdown_text(title)), markdown_text(preface)];
    for sheet in sheets {
        let line = |cell: &dyn Fn(&Column) -> String| {
            format!("| {} |", Vec::from_iter(sheet.columns.iter().map(cell)).join(" | "))
        };
        let mut lines = vec![
            line(&|column| markdown_text(&column.heading)),
            line(&|column| if column.kind == Kind::Text { ":--" } else { "--:" }.to_owned()),
        ];
        lines.extend((0..sheet.rows()).map(|row| line(&|column| cell(&column.cells[row]))));
        blocks.push(format!("## {}", markdown_text(&sheet.heading)));
        blocks.push(lines.join("\n"));
        blocks.push(markdown_text(&sheet.note()));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

#[test]
fn names_stay_text_in_both_formats() {
    let rows = [r"[a|b_c] \input{x} <i> 5% & $"];
    let grid = super::Grid::new(&rows, 1).text("#", |row| row.to_string());
    let sheet = grid.estimate("gap", |_| "-1.5 (-2.0 to -1.0)".into()).marked("Clear.", |_| true);
    let sheets = [sheet.sheet("Gaps", "")];
    let row = r"| \[a\|b\_c\] \\input{x} \<i\> 5% \& \$ | **-1.5**\* (-2.0 to -1.0) |";
    assert!(markdown("", "", &sheets).contains(&format!("| \\# | gap |\n| :-- | --: |\n{row}\n")));
    let row =
        r"{[}a\textbar{}b\_c] \textbackslash{}input\{x\} \textless{}i\textgreater{} 5\% \& \$";
    let figures = r" & \textbf{$-$1.5}* ($-$2.0 to $-$1.0) \\";
    assert!(latex("", "", &sheets).contains(&format!("\n{row}{figures}\n")));
}
