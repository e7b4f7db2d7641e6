//! Drawing a stored run again: its report, or one chart for a paper.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::claim::Folder;
use super::draw;
use super::images::{CSS_PIXELS_PER_METRE, Format};
use crate::api::{Answer, ChartFile, Report};
use crate::error::{Error, Result};
use crate::host::Store;
use crate::monitor::Monitor;
use crate::options::{fold_name, unknown, value};
use crate::results::CHARTS_FOLDER;
use crate::system::Disk;

/// In centimetres.
const WIDTHS: std::ops::RangeInclusive<f64> = 7.0..=50.0;
/// A figure's PNG has 384 pixels to the inch.
const PRINT_SCALE: f64 = 4.0;

/// Each field means what the flag of its name does.
pub struct Plot {
    pub folder: PathBuf,
    pub formats: Vec<Format>,
    pub chart: Option<String>,
    pub title: Option<String>,
    pub width: Option<String>,
    pub out: Option<PathBuf>,
    pub force: bool,
}

impl Plot {
    /// Says what was drawn.
    pub fn draw(&self, monitor: &Monitor) -> Result<String> {
        if let Some(out) = &self.out {
            return self.figure(&self.charts(&Report::open(&self.folder)?)?, out, monitor);
        }
        let folder = Folder::reopen(&self.folder, self.force, monitor)?;
        let report = Report::open(&self.folder)?;
        let charts = self.charts(&report)?;
        let files = || if self.chart.is_some() { Ok(Vec::new()) } else { report.documents() };
        folder.swap(|staging| draw(&charts, &files, &self.formats, staging, monitor), |_| false)?;
        let names = value::join_with(", ", charts.iter().map(|chart| &chart.name));
        let drawn = format!("{names} in {}", self.folder.join(CHARTS_FOLDER).display());
        Ok(match self.chart {
            Some(_) => format!("Drew {drawn}"),
            None => format!(
                "Drew report.html, and {drawn}\n--chart draws any of: {}",
                chart_names(&report.all_charts()).join(", ")
            ),
        })
    }

    fn charts(&self, report: &Report) -> Result<Vec<ChartFile>> {
        let Some(name) = self.chart.as_deref().map(fold_name) else { return Ok(report.charts()) };
        let mut charts = report.all_charts();
        let known = chart_names(&charts);
        charts.retain(|chart| [&*chart.name, &chart.chart, "all"].contains(&&*name));
        if charts.is_empty() {
            return Err(unknown("chart of this run", &name, known));
        }
        let centimetres = |text: &String| value::number(text.trim().trim_end_matches("cm"), WIDTHS);
        let width = self
            .width
            .as_ref()
            .map(centimetres)
            .transpose()
            .map_err(|error| error.about("--width"))?;
        for chart in &mut charts {
            self.title.iter().for_each(|title| chart.figure.title.clone_from(title));
            let Some(width) = width else { continue };
            chart.width = (width / 100.0 * CSS_PIXELS_PER_METRE).round();
            let least = chart.picture().width;
            if least > chart.width {
                let least = (100.0 * least / CSS_PIXELS_PER_METRE).ceil();
                return Err(Error::input(format!("`{}` does not fit in {width} cm", chart.name))
                    .with_fix(format!("give it at least {least}")));
            }
        }
        Ok(charts)
    }

    fn figure(&self, charts: &[ChartFile], out: &Path, monitor: &Monitor) -> Result<String> {
        let extension = out.extension().unwrap_or_default().to_string_lossy();
        let format = Format::from_str(&extension, true).map_err(|_| {
            Error::input(format!("{} does not say what kind of file it is", out.display()))
                .with_fix("end its name with .svg, .pdf or .png")
        })?;
        let store: &dyn Store = &Disk::default();
        if store.has(out) && !self.force {
            return Err(Error::input(format!("{} exists already", out.display()))
                .with_fix("add --force to replace it"));
        }
        if let [first, second, ..] = charts {
            monitor.warn(format_args!(
                "only `{}` is drawn; the next is --chart {}",
                first.name, second.name
            ));
        }
        store.put(out, &charts[0].picture().file(format, PRINT_SCALE)?)?;
        Ok(format!("Drew {}", out.display()))
    }
}

fn chart_names(charts: &[ChartFile]) -> Vec<String> {
    charts.iter().filter(|it| it.name == it.chart).map(|it| it.name.clone()).collect()
}
