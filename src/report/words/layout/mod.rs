//! Laying text and tables out for a terminal, and tables for Markdown and LaTeX.

mod export;
mod sheet;
mod terminal;
mod text;

pub use self::export::{latex, markdown};
pub use self::sheet::{Grid, Sheet};
pub use self::text::{LINE_WIDTH, lines, name, printable, wrap};
