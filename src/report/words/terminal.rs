//! The summary that a terminal shows: the opening, and as many tables as a screen holds.

use super::Narrator;
use super::layout::{Sheet, name, wrap};
use super::sheets::Sheets;
use crate::options::value::join_with;

const MOST_LINES: usize = 76;
/// The rows of a table, until the first one fits.
const MOST_ROWS: [usize; 4] = [30, 16, 8, 3];
const MOST_NAMES: usize = 8;

impl Narrator {
    pub fn summary(&self) -> String {
        let mut head = vec![wrap(&self.manifest.title), wrap(&join_with(" ", self.opening()))];
        head.extend(self.cautions().iter().map(|caution| wrap(caution)));
        let key = self
            .key
            .iter()
            .take(MOST_NAMES)
            .map(|(short, long)| format!("{} is {}", name(short), name(long)));
        let foot = [join_with("\n", key), wrap(&self.method())];
        let lines =
            |blocks: &[String]| blocks.iter().map(|block| block.lines().count() + 1).sum::<usize>();
        let room = MOST_LINES.saturating_sub(lines(&head) + lines(&foot));
        let titled = |sheet: &Sheet| format!("{}\n{}", sheet.heading, sheet.terminal());
        let tables =
            |most| Vec::from_iter(Sheets { analysis: self, most }.main().iter().map(titled));
        let mut fitting =
            MOST_ROWS.into_iter().map(tables).filter(|it| lines(&it[..it.len().min(1)]) <= room);
        let mut tables = fitting.next().unwrap_or_default();
        let fit = (1..=tables.len()).take_while(|&count| lines(&tables[..count]) <= room).count();
        if !tables.split_off(fit).is_empty() {
            tables.push("The report has more tables.".to_owned());
        }
        let blocks = head.into_iter().chain(tables).chain(self.dice_blocks()).chain(foot);
        join_with("\n\n", blocks.filter(|block| !block.is_empty()))
    }
}
