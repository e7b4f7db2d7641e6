//! What a person sees while work goes on: notes, warnings and progress, all on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::api::{Host, printable};
use crate::monitor::{Event, Monitor};

static NOTES: AtomicBool = AtomicBool::new(false);

/// Unless `quiet`, notes and progress are shown. Warnings always are.
pub fn enable(quiet: bool) {
    NOTES.store(!quiet, Ordering::Relaxed);
}

fn say(label: &str, colour: AnsiColor, text: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With standard error closed there is nobody left to tell.
    let _ =
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text.to_string()));
}

pub fn note(text: impl Display) {
    if NOTES.load(Ordering::Relaxed) {
        say("note", AnsiColor::Cyan, text);
    }
}

fn warn(text: impl Display) {
    say("warning", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    say("error", AnsiColor::Red, text);
}

/// A bar with rate and time left. It shows on a terminal only, and clears itself when dropped.
fn progress(total: u64, unit: &str) -> ProgressBar {
    if !NOTES.load(Ordering::Relaxed) {
        return ProgressBar::hidden();
    }
    let unit = unit.to_owned();
    let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{} {unit}/s", indicatif::HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {rate}  {eta} left {msg}")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style.with_key("rate", rate))
}

/// The monitor that shows events on standard error, and that Ctrl-C cancels.
pub fn monitor() -> &'static Monitor {
    static MONITOR: LazyLock<Monitor> = LazyLock::new(|| {
        let bar = Mutex::new(None);
        Monitor::new(move |event| {
            show(event, &mut bar.lock().unwrap_or_else(PoisonError::into_inner));
        })
    });
    &MONITOR
}

/// This machine's host, with that monitor.
pub fn host() -> &'static Host {
    static HOST: LazyLock<Host> = LazyLock::new(|| crate::library::host(monitor()));
    &HOST
}

fn show(event: Event, bar: &mut Option<ProgressBar>) {
    let above_bar = |say: &dyn Fn()| bar.as_ref().map_or_else(say, |bar| bar.suspend(say));
    match event {
        Event::Note(text) => above_bar(&|| note(text)),
        Event::Warning(text) => above_bar(&|| warn(text)),
        Event::Progress { done, total, unit, stage } => {
            let bar = bar.get_or_insert_with(|| progress(total, unit));
            if bar.length() != Some(total) || bar.message() != stage {
                bar.set_length(total);
                bar.set_message(stage.to_owned());
            }
            bar.set_position(done);
        }
        Event::Finished => *bar = None,
    }
}
