//! `urlab plot`

use std::path::PathBuf;

use super::ask::print;
use super::console;
use crate::error::Result;
use crate::folder::{Format, Plot};

/// Draw a stored run's report again, or any one chart of it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab plot output/overview
  urlab plot output/overview --chart lengths --title 'How long is a game?' --width 12 --out length.pdf
  urlab plot output/overview --chart all --format pdf")]
pub struct Args {
    /// A folder of results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Draw only this chart, or `all` that the run has; without it, `plot` lists their names
    #[arg(long, value_name = "NAME")]
    chart: Option<String>,

    /// A title in place of the chart's own
    #[arg(long, value_name = "TEXT", requires = "chart")]
    title: Option<String>,

    /// The chart's width in centimetres; its letters keep their size [default: 20.1]
    #[arg(long, value_name = "CM", requires = "chart")]
    width: Option<String>,

    /// The chart's file, which ends in .svg, .pdf or .png [default: in DIR/charts]
    #[arg(long, value_name = "FILE", requires = "chart", conflicts_with = "format")]
    out: Option<PathBuf>,

    /// The formats to draw, joined by commas; charts in other formats stay as they are
    #[arg(long, ignore_case = true, value_delimiter = ',', default_value = "svg,png")]
    format: Vec<Format>,

    /// Overwrite the file of --out, or a file of your own that has the name of a chart
    #[arg(long)]
    force: bool,
}

pub fn run(Args { folder, chart, title, width, out, mut format, force }: Args) -> Result<()> {
    format.sort();
    format.dedup();
    print(
        Plot { folder, formats: format, chart, title, width, out, force }
            .draw(console::monitor())?,
    )
}
