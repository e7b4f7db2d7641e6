//! Presents answers: tables, sentences, charts and one page with all of them.

mod answer;
mod any;
pub mod charts;
mod exact;
mod html;
mod review;
mod run;
mod search;
pub mod words;

pub use self::answer::{Answer, unprinted};
pub use self::any::Report;
pub use self::exact::ExactReport;
pub use self::review::ReviewReport;
pub use self::run::RunReport;
pub use self::search::{SEARCH_TABLES, SearchReport};

/// The most rows of a table on the page, and in Markdown and LaTeX.
const MOST_ROWS: usize = 200;
