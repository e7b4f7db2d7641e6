//! Presents answers: tables, sentences, charts and one page with all of them.

mod answer;
pub mod charts;
mod exact;
mod html;
mod review;
mod run;
pub mod words;

pub use self::answer::{Answer, unprinted};
pub use self::exact::ExactReport;
pub use self::review::ReviewReport;
pub use self::run::Report;

/// The most rows of a table on the page, and in Markdown and LaTeX.
const MOST_ROWS: usize = 500;
