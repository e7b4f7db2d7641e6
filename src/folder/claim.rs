//! The output folder: checked and locked before long work, and changed only once that succeeds.
//!
//! Unless forced, results take the place only of an earlier form of the same [`Work`].

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::tables;
use crate::analysis::{GAMES_TABLE, TABLES};
use crate::api::Work;
use crate::error::{Error, Result};
use crate::experiment::shard::Shard;
use crate::find::{Found, SEARCH_FILE};
use crate::host::Store;
use crate::monitor::Monitor;
use crate::report::SEARCH_TABLES;
use crate::results::{
    CHARTS_FOLDER, HIDDEN, LATEX_FILE, MANIFEST_FILE, MARKDOWN_FILE, Manifest, NETS_FOLDER,
    PAGE_FILE, REVIEW_FILE, REVIEW_TABLES,
};
use crate::system::{Disk, FileLock};

const LOCK: &str = "lock";
const GITIGNORE: &str = ".gitignore";
const STAGING: &str = "staging";
/// With a number, the name of a folder in [`HIDDEN`] for results that an edit has replaced.
const REPLACED: &str = "replaced";
/// The names of the files that urlab wrote here, one a line. No other file is ever deleted.
const LISTING: &str = ".urlab-files";
const LISTING_HEADER: &str = "# Written by urlab, which may replace these files (format 1).";
/// Follows the header, before the command as JSON, where the results have no manifest to name it.
const LISTING_COMMAND: &str = " They are from ";
/// The subfolder for partial results that must not take the place of complete ones.
const PARTIAL_FOLDER: &str = "partial";
const PARTIAL_NOTICE: &str = "PARTIAL.txt";
/// What file managers leave wherever they have been.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
const CHART_EXTENSIONS: [&str; 3] = ["svg", "png", "pdf"];
/// The tables of `exact` and `analyse`.
const OTHER_TABLES: [&str; 5] =
    ["exact", "exact_lengths", "positions", "position_moves", "openings"];

/// Whether some run could write to this path within its folder. Many file systems ignore case.
fn is_named_like_a_result(file: &Path) -> bool {
    let file = PathBuf::from(file.to_string_lossy().to_lowercase());
    let file = file.strip_prefix(PARTIAL_FOLDER).unwrap_or(&file);
    let is = |name: &str| file.as_os_str().eq_ignore_ascii_case(name);
    let is_table = |name| tables::paths(Path::new(""), name).iter().any(|path| path == file);
    let is_chart = CHART_EXTENSIONS.iter().any(|end| file.extension() == Some(end.as_ref()));
    [MANIFEST_FILE, PAGE_FILE, MARKDOWN_FILE, LATEX_FILE, PARTIAL_NOTICE, LISTING]
        .into_iter()
        .chain(Shard::FILES)
        .any(is)
        || is(REVIEW_FILE)
        || is(SEARCH_FILE)
        || REVIEW_TABLES.into_iter().chain(SEARCH_TABLES).chain(OTHER_TABLES).any(is_table)
        || TABLES.iter().map(|table| table.name).chain([GAMES_TABLE]).any(is_table)
        || file.parent() == Some(CHARTS_FOLDER.as_ref()) && is_chart
        || file.parent() == Some(NETS_FOLDER.as_ref())
            && file.file_stem().is_some_and(|stem| stem.len() == 16)
}

/// A folder that this process alone may write results to.
pub struct Folder {
    path: PathBuf,
    /// The folders that had to be made, innermost first.
    made: Vec<PathBuf>,
    lock: Option<FileLock>,
    work: Work,
    force: bool,
    monitor: Monitor,
}

/// What a folder holds, as relative paths.
struct Contents {
    results: Vec<PathBuf>,
    foreign: Vec<PathBuf>,
    listing: String,
}

impl Contents {
    fn of(path: &Path) -> Result<Self> {
        let listing = fs::read_to_string(path.join(LISTING)).unwrap_or_default();
        let listed: BTreeSet<&Path> = listing.lines().skip(1).map(Path::new).collect();
        let may_have_results = |folder: &Path| {
            let ours = [
                Path::new(PARTIAL_FOLDER).join(CHARTS_FOLDER),
                CHARTS_FOLDER.into(),
                NETS_FOLDER.into(),
            ];
            ours.iter().any(|ours| ours.starts_with(folder))
                || listed.iter().any(|file| file.starts_with(folder))
        };
        let mut entries = Vec::new();
        list(path, Path::new(""), &may_have_results, &mut entries)?;
        entries.sort();
        entries.retain(|entry| {
            ![HIDDEN, LISTING].iter().chain(&LITTER).any(|name| entry.ends_with(name))
                && !Shard::is_folder(&path.join(entry), &Disk::default())
        });
        let (results, foreign) = entries.into_iter().partition(|e| listed.contains(e.as_path()));
        Ok(Self { results, foreign, listing })
    }

    /// What the results in `path` are of, if they say so.
    fn work(&self, path: &Path) -> Option<Work> {
        let listed = || {
            let (_, command) = self.listing.lines().next()?.split_once(LISTING_COMMAND)?;
            serde_json::from_str(command).ok().map(Work::of_command)
        };
        Manifest::read(path, &Disk::default())
            .ok()
            .map(|manifest| Work::of_run(&manifest))
            .or_else(listed)
    }

    /// Names the results in `path`, if they are of other work than `work`.
    fn other_results(&self, path: &Path, work: &Work) -> Option<String> {
        self.results.first()?;
        match self.work(path) {
            Some(earlier) if work.goes_on_from(&earlier) => None,
            Some(earlier) => Some(format!("a run of `{}`", earlier.command)),
            None if self.listing.lines().any(|file| work.is_told_by(file)) => None,
            None => Some("another command".to_owned()),
        }
    }
}

impl Folder {
    /// Makes or checks the folder, and locks it. Without `force` it may hold only earlier results of
    /// the same `work`.
    pub fn claim(path: &Path, work: Work, force: bool, monitor: &Monitor) -> Result<Self> {
        let folder = Self::lock(path, work, force, monitor)?;
        if !force {
            let contents = Contents::of(path)?;
            if let Some(other) = contents.other_results(path, &folder.work) {
                let path = path.display();
                return Err(Error::input(format!(
                    "{path} holds the results of {other}, which would be lost"
                ))
                .with_fix("name another folder with --out, or add --force to replace them"));
            }
            folder.refuse_foreign(&contents.foreign)?;
        }
        Ok(folder)
    }

    /// Locks the folder of a run, to add to its results. Other files may stay beside them.
    pub fn reopen(path: &Path, force: bool, monitor: &Monitor) -> Result<Self> {
        let work = match Found::read(path, &Disk::default())? {
            Some(found) => Work::of_command(found.command),
            None => Work::of_run(&Manifest::read(path, &Disk::default())?),
        };
        // A copy that lacks the hidden files cannot tell its own charts from others.
        Self::lock(path, work, force || !path.join(LISTING).exists(), monitor)
    }

    /// The first of `name`, `name-2` and so on that holds no results of other work.
    pub fn first_for(name: &str, work: &Work) -> PathBuf {
        let is_free = |path: &PathBuf| {
            Contents::of(path).ok().and_then(|held| held.other_results(path, work)).is_none()
        };
        let numbered = (2_u64..).map(|number| format!("{name}-{number}").into());
        std::iter::once(name.into()).chain(numbered).find(is_free).expect("the names never end")
    }

    fn lock(path: &Path, work: Work, force: bool, monitor: &Monitor) -> Result<Self> {
        let unusable = |error| {
            Error::input(format!("cannot write results to {}: {error}", path.display()))
                .with_fix("name a folder that you can write to")
        };
        if path.exists() && !path.is_dir() {
            return Err(unusable(ErrorKind::NotADirectory.into()));
        }
        Manifest::refuse_newer(path, &Disk::default())?;
        let missing = path.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        let made = missing.map(Path::to_owned).collect();
        let hidden = path.join(HIDDEN);
        let lock = FileLock::take(&hidden.join(LOCK)).map_err(unusable)?.ok_or_else(|| {
            Error::input(format!("another urlab is writing to {}", path.display()))
                .with_fix("wait for it to end, or name another folder")
        })?;
        if let Some(error) = &lock.fault {
            monitor.warn(format_args!(
                "cannot lock {} ({error}); do not start another run in it until this one ends",
                path.display()
            ));
        }
        let monitor = monitor.clone();
        let folder = Self { path: path.to_owned(), made, lock: Some(lock), work, force, monitor };
        let ignore = hidden.join(GITIGNORE);
        fs::write(&ignore, "*\n").map_err(Error::io("write", &ignore))?;
        // The hidden subfolder can be writable where the folder itself no longer is.
        Disk::default().make_folder(path).map_err(unusable)?;
        Ok(folder)
    }

    /// Refuses to write results to `path` if they could take the place of the run's own `input`.
    pub fn refuse_to_replace(path: &Path, input: &Path) -> Result<()> {
        // Where the system has this name, it leads to the file that the shell redirected.
        let input = if input == "-" { Path::new("/dev/stdin") } else { input };
        let (Ok(folder), Ok(file)) = (path.canonicalize(), input.canonicalize()) else {
            return Ok(());
        };
        if !file.strip_prefix(folder).is_ok_and(is_named_like_a_result) {
            return Ok(());
        }
        let (path, input) = (path.display(), input.display());
        Err(Error::input(format!(
            "results in {path} could overwrite {input}, which they come from"
        ))
        .with_fix("rename that file, or name another folder with --out"))
    }

    /// Where checkpoints go. Git ignores it.
    fn hidden(&self) -> PathBuf {
        self.path.join(HIDDEN)
    }

    /// Lets `write` fill an empty folder, which then takes the place of all earlier results.
    /// If `write` fails, nothing changes.
    pub fn publish(&self, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        self.swap(|staging| write(staging).and_then(|()| self.keep_unrepeated(staging)), |_| true)
    }

    /// Saves the earlier results, unless those in `staging` give all that they did. An edit may
    /// have left no other record of them, and a checkpoint serves only the version that wrote it.
    fn keep_unrepeated(&self, staging: &Path) -> Result<()> {
        let contents = Contents::of(&self.path)?;
        let is_csv = |file: &&PathBuf| file.extension() == Some("csv".as_ref());
        let is_unchanged = |file| are_equal(&self.path.join(file), &staging.join(file));
        let staged =
            Manifest::read(staging, &Disk::default()).ok().map(|manifest| Work::of_run(&manifest));
        if self.force
            || staged.zip(contents.work(&self.path)).is_some_and(|(new, old)| new.reproduces(&old))
            || contents.results.iter().filter(is_csv).all(is_unchanged)
        {
            return Ok(());
        }
        let mut numbered = (1_u64..).map(|n| self.hidden().join(format!("{REPLACED}-{n}")));
        let kept = numbered.find(|path| !path.exists()).expect("the names never end");
        for file in contents.results.iter().chain([&LISTING.into()]) {
            let (from, to) = (self.path.join(file), kept.join(file));
            fs::create_dir_all(to.parent().unwrap_or(&kept))
                .and_then(|()| {
                    fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))
                })
                .map_err(Error::io("write", &to))?;
        }
        self.monitor.note(format_args!("the earlier results are kept in {}", kept.display()));
        Ok(())
    }

    /// Like [`Self::publish`], but an earlier file stays unless `write` replaces it or `outdated`
    /// picks its relative path.
    pub fn swap(
        &self,
        write: impl FnOnce(&Path) -> Result<()>,
        outdated: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        let staging = self.hidden().join(STAGING);
        // A killed run may have left one.
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).map_err(Error::io("create", &staging))?;
        let done = write(&staging).and_then(|()| self.move_in(&staging, outdated));
        let _ = fs::remove_dir_all(&staging);
        done
    }

    /// Publishes results with a `notice` that they are partial, beside any complete ones.
    /// Returns where they went.
    pub fn publish_partial(
        &self,
        notice: &str,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let aside =
            Manifest::read(&self.path, &Disk::default()).is_ok_and(|earlier| !earlier.partial);
        let within = |root: &Path| if aside { root.join(PARTIAL_FOLDER) } else { root.to_owned() };
        let write = |staging: &Path| {
            let target = within(staging);
            fs::create_dir_all(&target)
                .and_then(|()| fs::write(target.join(PARTIAL_NOTICE), notice))
                .map_err(Error::io("write to", &target))?;
            write(&target)
        };
        self.swap(write, |file| !aside || file.starts_with(PARTIAL_FOLDER))?;
        Ok(within(&self.path))
    }

    /// The old manifest is deleted first and the new one moved in last, so that a folder that holds
    /// parts of two runs has no manifest.
    fn move_in(&self, staging: &Path, outdated: impl Fn(&Path) -> bool) -> Result<()> {
        let Contents { results, foreign, .. } = Contents::of(&self.path)?;
        let (mut old, kept): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|file| outdated(file));
        old.sort_by_key(|file| !file.ends_with(MANIFEST_FILE));
        let mut new = Vec::new();
        list(staging, Path::new(""), &|_| true, &mut new)?;
        new.sort_by_key(|file| file.ends_with(MANIFEST_FILE));
        if let Some(file) = foreign.iter().find(|file| !self.force && new.contains(file)) {
            let file = self.path.join(file);
            return Err(Error::input(format!("urlab did not write {}", file.display()))
                .with_fix("move it away, or add --force to overwrite it"));
        }

        self.write_listing(old.iter().chain(&kept).chain(&new))?;
        for file in &old {
            let path = self.path.join(file);
            fs::remove_file(&path).map_err(Error::io("replace", &path))?;
            for parent in file.ancestors().skip(1).filter(|parent| parent.parent().is_some()) {
                // This fails, as it should, while anything is left inside.
                let _ = fs::remove_dir(self.path.join(parent));
            }
        }
        for file in &new {
            let path = self.path.join(file);
            fs::create_dir_all(path.parent().unwrap_or(&self.path))
                .and_then(|()| fs::rename(staging.join(file), &path))
                .map_err(Error::io("write", &path))?;
        }
        self.write_listing(kept.iter().chain(&new))
    }

    fn write_listing<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        let line = |file: &PathBuf| file.to_string_lossy().replace(MAIN_SEPARATOR, "/") + "\n";
        let lines: BTreeSet<String> = files.map(line).collect();
        let (draft, path) = (self.hidden().join(STAGING).join(LISTING), self.path.join(LISTING));
        let command = match lines.contains(&format!("{MANIFEST_FILE}\n")) {
            true => String::new(),
            false => format!("{LISTING_COMMAND}{}", serde_json::json!(self.work.command)),
        };
        fs::write(&draft, format!("{LISTING_HEADER}{command}\n{}", String::from_iter(lines)))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(Error::io("write", &path))
    }

    fn refuse_foreign(&self, foreign: &[PathBuf]) -> Result<()> {
        let Some(first) = foreign.first() else { return Ok(()) };
        let more = match foreign.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let at_risk = foreign.iter().filter(|file| is_named_like_a_result(file));
        let at_risk: Vec<_> = at_risk.map(|file| file.to_string_lossy()).collect();
        let effect = if at_risk.is_empty() {
            "that overwrites none of them".to_owned()
        } else {
            format!("that can overwrite {}, so move away what you need", at_risk.join(", "))
        };
        Err(Error::input(format!(
            "{} holds files that urlab did not write: {}{more}",
            self.path.display(),
            first.display()
        ))
        .with_fix(format!(
            "name another folder with --out, or add --force to write beside them; {effect}"
        )))
    }
}

/// Removes the folders that the claim made, if nothing was stored in them.
impl Drop for Folder {
    fn drop(&mut self) {
        let hidden = self.hidden();
        let Ok(mut entries) = fs::read_dir(&hidden) else { return };
        if entries.all(|e| e.is_ok_and(|e| e.file_name() == LOCK || e.file_name() == GITIGNORE)) {
            let _ = fs::remove_file(hidden.join(GITIGNORE));
            self.lock = None;
            let _ = [&hidden].into_iter().chain(&self.made).try_for_each(fs::remove_dir);
        }
    }
}

fn are_equal(one: &Path, other: &Path) -> bool {
    let bytes =
        |path| File::open(path).map(|file| BufReader::new(file).bytes().map_while(Result::ok));
    bytes(one).and_then(|one| Ok(one.eq(bytes(other)?))).unwrap_or(false)
}

/// Adds the entries of `root/within` to `found`, going into the folders that `enter` picks.
fn list(
    root: &Path,
    within: &Path,
    enter: &dyn Fn(&Path) -> bool,
    found: &mut Vec<PathBuf>,
) -> Result<()> {
    let folder = root.join(within);
    for entry in fs::read_dir(&folder).map_err(Error::io("list", &folder))? {
        let entry = entry.map_err(Error::io("list", &folder))?;
        let relative = within.join(entry.file_name());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && enter(&relative) {
            list(root, &relative, enter, found)?;
        } else {
            found.push(relative);
        }
    }
    Ok(())
}
