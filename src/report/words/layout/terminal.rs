//! A sheet as aligned text that fits a terminal.

use unicode_width::UnicodeWidthStr;

use super::sheet::{Column, Kind, Sheet};
use super::text::{LINE_WIDTH, lines, wrap};

const GAP: &str = "  ";
/// A heading longer than this, and than its cells, takes more than one line.
const NARROW_HEADING: usize = 12;
/// The most room that the column which names the rows may take.
const WIDEST_KEY: usize = 44;
const NARROWEST_KEY: usize = 24;
/// The same for all such columns together.
const WIDEST_KEYS: usize = 70;

/// A column whose heading and cells are broken into lines of one width.
struct Strip {
    width: usize,
    /// The heading, then each cell.
    rows: Vec<Vec<String>>,
}

impl Strip {
    fn new(column: &Column, room: usize) -> Self {
        let widest_value = column.cells.iter().map(|cell| cell.text.width()).max().unwrap_or(0);
        let texts = column.cells.iter().map(|cell| {
            let lead =
                if column.kind == Kind::Estimate { widest_value - cell.text.width() } else { 0 };
            let star = if cell.is_marked { "*" } else { "" };
            format!("{:lead$}{} {}{star}", "", cell.text, cell.remark).trim_end().to_owned()
        });
        let fitted =
            |text: String| if text.width() <= room { vec![text] } else { lines(&text, room) };
        let mut rows: Vec<_> = texts.map(fitted).collect();
        let widest = |rows: &[Vec<String>]| rows.iter().flatten().map(|line| line.width()).max();
        let longest_word = column.heading.split(' ').map(str::width).max();
        let heading_room = widest(&rows).max(longest_word).unwrap_or(0).max(NARROW_HEADING);
        rows.insert(0, lines(&column.heading, heading_room.min(room)));
        let width = widest(&rows).unwrap_or(0);
        for line in rows.iter_mut().flatten() {
            let at = if column.kind == Kind::Number { 0 } else { line.len() };
            line.insert_str(at, &" ".repeat(width - line.width()));
        }
        Self { width, rows }
    }
}

fn side_by_side(strips: &[&Strip]) -> String {
    let mut text = Vec::new();
    for row in 0..strips[0].rows.len() {
        let height = strips.iter().map(|strip| strip.rows[row].len()).max().unwrap_or(0);
        for line in 0..height {
            let part = |strip: &&Strip| {
                let cell = &strip.rows[row];
                // Headings stand on the bottom line of their row.
                let at = line.checked_sub(if row == 0 { height - cell.len() } else { 0 });
                at.and_then(|at| cell.get(at)).cloned().unwrap_or_else(|| " ".repeat(strip.width))
            };
            text.push(Vec::from_iter(strips.iter().map(part)).join(GAP).trim_end().to_owned());
        }
    }
    text.join("\n")
}

impl Sheet {
    /// Columns that do not fit go on in further blocks, which each repeat those that name the rows:
    /// the first, and as many text columns after it as leave room for figures.
    pub fn terminal(&self) -> String {
        let Some((first, others)) = self.columns.split_first() else { return String::new() };
        let mut keys =
            vec![Strip::new(first, if others.is_empty() { LINE_WIDTH } else { WIDEST_KEY })];
        let mut key_width = keys[0].width;
        for column in others.iter().take_while(|column| column.kind == Kind::Text) {
            let room =
                WIDEST_KEYS.saturating_sub(key_width + GAP.len()).clamp(NARROWEST_KEY, WIDEST_KEY);
            let strip = Strip::new(column, room);
            if key_width + GAP.len() + strip.width > WIDEST_KEYS {
                break;
            }
            key_width += GAP.len() + strip.width;
            keys.push(strip);
        }
        let room = LINE_WIDTH.saturating_sub(key_width + GAP.len());
        let others = self.columns[keys.len()..].iter().map(|column| Strip::new(column, room));
        let (others, keys): (Vec<_>, Vec<_>) = (others.collect(), keys.iter().collect());
        let (mut blocks, mut block, mut used) = (Vec::new(), keys.clone(), key_width);
        for strip in &others {
            if used + GAP.len() + strip.width > LINE_WIDTH {
                blocks.push(side_by_side(&block));
                (block, used) = (keys.clone(), key_width);
            }
            block.push(strip);
            used += GAP.len() + strip.width;
        }
        blocks.push(side_by_side(&block));
        format!("{}\n{}", blocks.join("\n\n"), wrap(&self.note())).trim_end().to_owned()
    }
}

#[test]
fn wide_tables_fit_the_terminal_and_lose_no_letter() {
    let rows = ["王".repeat(70), "x".repeat(230), "a b".to_owned()];
    let grid = super::Grid::new(&rows, 3).text("name", Clone::clone).text("again", Clone::clone);
    let text = grid.estimate("a heading of many words", |_| "1.5 (1 to 2)".into()).finish("");
    assert!(text.lines().all(|line| line.width() <= 100), "{text}");
    // Each name stands in two columns.
    assert_eq!([text.matches('王').count(), text.matches('x').count()], [2 * 70, 2 * 230]);
    assert_eq!(text.matches("1.5 (1 to 2)").count(), 3);
}

#[test]
fn every_block_says_what_its_rows_are_about() {
    let grid =
        super::Grid::new(&["one", "two"], 2).text("measure", |row| format!("length of {row}"));
    let wide = |row: &&str| format!("{} ({row} to 2)", "1".repeat(40));
    let grid = grid.text("rules", |row| format!("rules-{row}")).estimate("estimate", wide);
    let text = grid.estimate("difference", wide).finish("");
    assert_eq!(text.matches("rules-two").count(), 2, "{text}");
}
