//! Sheets as Markdown and as LaTeX.

use super::sheet::{Cell, Kind, Sheet};
use super::text::name;

impl Sheet {
    fn each_row(&self, cell: impl Fn(&Cell, Kind) -> String, joint: &str) -> Vec<String> {
        let cells = |row: usize| self.columns.iter().map(move |c| (&c.cells[row], c.kind));
        let row = |row| Vec::from_iter(cells(row).map(|(one, kind)| cell(one, kind))).join(joint);
        (0..self.rows()).map(row).collect()
    }

    fn headings(&self, escape: fn(&str) -> String, joint: &str) -> String {
        Vec::from_iter(self.columns.iter().map(|column| escape(&column.heading))).join(joint)
    }

    fn alignments<'a>(&self, [left, right]: [&'a str; 2]) -> Vec<&'a str> {
        self.columns.iter().map(|c| if c.kind == Kind::Text { left } else { right }).collect()
    }
}

fn markdown_text(text: &str) -> String {
    let escaped = |c: char| if "\\`*_[]<>|~&$#".contains(c) { format!("\\{c}") } else { c.into() };
    name(text).chars().map(escaped).collect()
}

/// One document with GitHub's tables. `preface` says what the brackets hold.
pub fn markdown(title: &str, preface: &str, sheets: &[Sheet]) -> String {
    let cell = |cell: &Cell, _| {
        let [text, remark] = [&cell.text, &cell.remark].map(|text| markdown_text(text));
        let text = if cell.is_marked { format!("**{text}**\\*") } else { text };
        format!("{text} {remark}").trim_end().to_owned()
    };
    let mut blocks = vec![format!("# {}", markdown_text(title)), markdown_text(preface)];
    for sheet in sheets {
        let head =
            [sheet.headings(markdown_text, " | "), sheet.alignments([":--", "--:"]).join(" | ")];
        let rows = head.into_iter().chain(sheet.each_row(cell, " | "));
        blocks.push(format!("## {}", markdown_text(&sheet.heading)));
        blocks.push(Vec::from_iter(rows.map(|row| format!("| {row} |"))).join("\n"));
        blocks.push(markdown_text(&sheet.note()));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '`' => r"\textasciigrave{}".to_owned(),
        // At the start of a row, the line break before it would take these for its own arguments.
        '[' | '*' => format!("{{{c}}}"),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        _ => c.into(),
    };
    name(text).chars().map(escaped).collect()
}

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{booktabs,longtable}
\begin{document}
\small";

/// One document, from which each table can be copied by itself.
pub fn latex(title: &str, preface: &str, sheets: &[Sheet]) -> String {
    let cell = |cell: &Cell, kind| {
        let [text, remark] = [&cell.text, &cell.remark].map(|text| match kind {
            Kind::Text => latex_text(text),
            _ => latex_text(text).replace('-', "$-$"),
        });
        let text = if cell.is_marked { format!(r"\textbf{{{text}}}*") } else { text };
        format!("{text} {remark}").trim_end().to_owned()
    };
    let (title, preface) = (latex_text(title), latex_text(preface));
    let mut text = format!("{PREAMBLE}\n\\section*{{{title}}}\n{preface}\n");
    for sheet in sheets {
        let rows: String =
            sheet.each_row(cell, " & ").iter().map(|row| format!("{row} \\\\\n")).collect();
        text += &format!(
            "\n\\begin{{longtable}}{{{}}}\n\\caption{{{}}} \\\\\n\\toprule\n{} \\\\\n\\midrule\n\
             \\endhead\n{rows}\\bottomrule\n\\end{{longtable}}\n",
            sheet.alignments(["l", "r"]).concat(),
            latex_text(format!("{}. {}", sheet.heading, sheet.note()).trim_end()),
            sheet.headings(latex_text, " & "),
        );
    }
    text + "\n\\end{document}\n"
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
