//! All that a sweep and a pairing can make of the listed rule sets and agents.

mod cast;
mod pool;
mod varied;

use std::collections::HashSet;

pub use self::cast::Cast;
pub use self::pool::{Pick, Pool};
pub use self::varied::POSITION;
use self::varied::Varied;
use super::design::{Axis, Design, Entry, Form, MAX_MATCHUPS, tidy};
use crate::agent::weighted::Weighted;
use crate::error::Result;
use crate::game::{Internals, Seat};
use crate::host::Host;
use crate::options::value::join;
use crate::rules::lengths::SHAPE_KEYS;
use crate::rules::tablet::TABLET;
use crate::rules::with_game;

/// The keys that `choose` can fill with steps, and the one that it can fill with preferences.
const OF_STEPS: [&str; 3] = ["rosettes", "safe_squares", "stack"];
pub const PREFER: &str = "prefer";

/// The places of a rule set and of two agents in their lists.
pub type Trio = [usize; 3];

/// A value for each axis. It is empty where the axis has no bearing.
pub type Point = Vec<Pick>;

pub struct Space<'a> {
    pub design: &'a Design,
    rules: Vec<Varied<'a>>,
    agents: Vec<Varied<'a>>,
    /// By rule set, and then by pair of agents.
    pub trios: Vec<Trio>,
}

/// Refuses `count` matchups, or kinds of them, if they are too many to list.
pub fn refuse_too_many(count: f64, design: &Design) -> Result<()> {
    if count <= MAX_MATCHUPS as f64 {
        return Ok(());
    }
    let place = design.sweep.last().map_or(&design.agents[0].place, |axis| &axis.place);
    let search = if design.sweep.is_empty() || design.find.is_some() {
        ""
    } else {
        "; to search them for the best, add [find]"
    };
    Err(place.refuse(
        format!("too many matchups: at least {}, and the limit is {MAX_MATCHUPS}", count as u64),
        format!(
            "list fewer agents, rule sets or swept values, or split the experiment in two{search}"
        ),
    ))
}

impl<'a> Space<'a> {
    pub fn new(design: &'a Design) -> Result<Self> {
        let pairs = design.settings.pairing.pairs(design.agents.len());
        let pairs: Vec<_> = pairs.take(MAX_MATCHUPS + 1).collect();
        refuse_too_many((pairs.len() * design.rules.len()) as f64, design)?;
        let [rules, agents] = varied::all(design)?;
        let (mut space, mut seen) =
            (Self { design, rules, agents, trios: Vec::new() }, HashSet::new());
        let all =
            (0..design.rules.len()).flat_map(|at| pairs.iter().map(move |&[a, b]| [at, a, b]));
        let is_new = |&trio: &Trio| seen.insert(space.parts(trio).map(|one| one.entry.label()));
        space.trios = all.filter(is_new).collect();
        Ok(space)
    }

    fn parts(&self, [rules, a, b]: Trio) -> [&Varied<'a>; 3] {
        [&self.rules[rules], &self.agents[a], &self.agents[b]]
    }

    /// Whether `axis` varies the rules of `trio`, its agent A, and its agent B.
    pub fn varies(&self, trio: Trio, axis: usize) -> [bool; 3] {
        self.parts(trio).map(|one| one.by_axis[axis])
    }

    /// The axes that bear on `trios`. Those that `choose` come last, as they depend on the board.
    pub fn axes(&self, trios: &[Trio]) -> Vec<usize> {
        let bears =
            |&axis: &usize| trios.iter().any(|&trio| self.varies(trio, axis).contains(&true));
        let mut axes = Vec::from_iter((0..self.design.sweep.len()).filter(bears));
        axes.sort_by_key(|&axis| matches!(self.design.sweep[axis].form, Form::Choose(_)));
        axes
    }

    /// The values of `axis` for `trios`, which share their rules, on the board that `point` gives.
    pub fn pool(&self, trios: &[Trio], axis: usize, point: &Point) -> Result<Pool> {
        let (Axis { key, place, values, form, .. }, rules) =
            (&self.design.sweep[axis], &self.rules[trios[0][0]]);
        match *form {
            Form::List | Form::Range => Ok(Pool::of_values(values.len())),
            Form::Choose(take) if key == PREFER => {
                Ok(Pool::of_preferences(rules.entry.spec.name == TABLET.name, take))
            }
            Form::Choose(take) if OF_STEPS.contains(&key.as_str()) => {
                Ok(Pool::of_steps(&self.design.context.route(&self.entry(rules, point))?, take))
            }
            Form::Choose(_) => Err(place.refuse(
                format!("`{key}` has no things to `choose` among"),
                format!("list its values; `choose` is for {} and {PREFER}", OF_STEPS.join(", ")),
            )),
        }
    }

    /// Every point of these `axes`, the last of them fastest.
    fn product(&self, trios: &[Trio], axes: &[usize]) -> Result<Vec<Point>> {
        axes.iter().try_fold(vec![vec![Pick::new(); self.design.sweep.len()]], |points, &axis| {
            let mut longer = Vec::new();
            for point in points {
                for value in self.pool(trios, axis, &point)?.values() {
                    longer.push([&point[..axis], &[value], &point[axis + 1..]].concat());
                }
            }
            Ok(longer)
        })
    }

    pub fn points(&self, trios: &[Trio]) -> Result<Vec<Point>> {
        self.product(trios, &self.axes(trios))
    }

    /// The number of points, which may be far too many to list. Refuses a `choose` that leaves none.
    pub fn size(&self, trios: &[Trio]) -> Result<f64> {
        let (sweep, axes) = (&self.design.sweep, self.axes(trios));
        let chooser = axes.last().map(|&axis| &sweep[axis]).filter(|axis| axis.values.is_empty());
        let shapes = |&axis: &usize| chooser.is_some() && SHAPE_KEYS.contains(&&*sweep[axis].key);
        let (of_shape, others): (Vec<_>, Vec<_>) = axes.into_iter().partition(shapes);
        let boards = of_shape.iter().map(|&axis| sweep[axis].values.len() as f64).product();
        refuse_too_many(boards, self.design)?;
        let on_board = |point: &Point| -> Result<f64> {
            others.iter().map(|&axis| Ok(self.pool(trios, axis, point)?.size())).product()
        };
        let size = self.product(trios, &of_shape)?.iter().map(on_board).sum::<Result<f64>>()?;
        match chooser.filter(|_| size == 0.0) {
            Some(axis) => {
                Err(axis.place.refuse("there are not so many to `choose` from", "choose fewer"))
            }
            None => Ok(size),
        }
    }

    /// A value of `axis` as it was written. `None` where the axis has no bearing.
    fn text(&self, axis: usize, pick: &[u16]) -> Option<String> {
        let (Axis { key, values, form, .. }, &first) = (&self.design.sweep[axis], pick.first()?);
        Some(match form {
            Form::Choose(_) if key == PREFER => Pool::preferences(pick),
            Form::Choose(_) => join(pick),
            _ => values[usize::from(first)].0.clone(),
        })
    }

    /// The same, as labels and columns show it.
    pub fn shown(&self, axis: usize, pick: &[u16]) -> Option<String> {
        self.text(axis, pick).map(|text| tidy(&self.design.sweep[axis].key, &text))
    }

    /// An entry with its swept values set.
    fn entry(&self, varied: &Varied, point: &Point) -> Entry {
        let mut entry = varied.entry.clone();
        let axes = self.design.sweep.iter().enumerate().filter(|(at, _)| varied.by_axis[*at]);
        if Weighted::would_lose_defaults(
            &entry.spec,
            axes.clone().map(|(_, axis)| axis.key.as_str()),
        ) {
            // The label says so too, so that it names the same agent wherever it is pasted.
            entry.spec.set("defaults", true);
            entry.written.set("defaults", true);
        }
        for (at, axis) in axes {
            let Some(text) = self.text(at, &point[at]) else { continue };
            let place = axis.values.get(usize::from(point[at][0])).map_or(&axis.place, |it| &it.1);
            if axis.key != POSITION {
                entry.set(&axis.key, &text, [&axis.place, place]);
            }
            entry.written.set(&axis.key, tidy(&axis.key, &text));
        }
        entry
    }

    /// Refuses a name or a value that is wrong in itself, and not only beside some others.
    pub fn check_values(&self) -> Result<()> {
        let Design { sweep, context, .. } = self.design;
        let check = |varied: &Varied, is_rules: bool| {
            let first = |(axis, &varies): (&Axis, &bool)| match axis.form {
                Form::Choose(_) if axis.key != PREFER => Pick::new(),
                _ => Vec::from_iter(varies.then_some(0)),
            };
            let start: Point = sweep.iter().zip(&varied.by_axis).map(first).collect();
            let axes = (0..sweep.len()).filter(|&axis| varied.by_axis[axis]);
            let others =
                axes.flat_map(|axis| (1..sweep[axis].values.len()).map(move |at| (axis, at)));
            let others = others.map(|(axis, at)| {
                [&start[..axis], &[vec![at as u16]], &start[axis + 1..]].concat()
            });
            let mut entries =
                [start.clone()].into_iter().chain(others).map(|at| self.entry(varied, &at));
            entries.try_for_each(|entry| match is_rules {
                true => context.check_values(&entry),
                false => context.agent(&entry).map(drop),
            })
        };
        for varied in &self.rules {
            check(varied, true)?;
            let mut axes = sweep.iter().zip(&varied.by_axis).filter(|it| *it.1).map(|it| it.0);
            if let (Some(axis), None) = (axes.next(), axes.next())
                && axis.key == POSITION
            {
                let rules = context.rules(varied.entry)?;
                for (text, place) in &axis.values {
                    let read =
                        with_game!(&rules, game => game.read_position(text, Seat::A).map(drop));
                    // It may suit another of the listed rule sets.
                    read.or_else(|error| {
                        if self.rules.len() > 1 { Ok(()) } else { Err(place.blame(error)) }
                    })?;
                }
            }
        }
        self.agents.iter().try_for_each(|agent| check(agent, false))
    }

    /// The checked rules and agents of `trio` at `point`.
    pub fn cast(&self, trio: Trio, point: &Point, host: &Host) -> Result<Cast> {
        let axes = 0..point.len();
        let bears = |axis: usize| self.varies(trio, axis).contains(&true);
        let swept =
            axes.map(|axis| self.shown(axis, &point[axis]).filter(|_| bears(axis))).collect();
        let position =
            self.design.sweep.iter().zip(point).enumerate().find_map(|(at, (axis, pick))| {
                let value = axis.values.get(usize::from(*pick.first()?))?;
                (axis.key == POSITION && bears(at)).then(|| value.clone())
            });
        let entries = self.parts(trio).map(|one| self.entry(one, point));
        Cast::new(self.design, self.parts(trio), entries, swept, position, host)
    }
}
