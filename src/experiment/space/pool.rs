//! The values that one axis can take.

use crate::agent::feature::{FEATURES, Feature};
use crate::options::value::join;
use crate::rules::route::Route;

/// One value of an axis: the place of a listed value, some steps, or some preferences.
pub type Pick = Vec<u16>;

/// A value takes one item from each of `take` of the `kinds`.
pub struct Pool {
    pub kinds: Vec<Vec<u16>>,
    pub take: usize,
    /// If not, a value's items rise.
    pub is_ordered: bool,
}

impl Pool {
    pub fn of_values(count: usize) -> Self {
        Self { kinds: vec![(0..count as u16).collect()], take: 1, is_ordered: false }
    }

    /// The first step on each square that can be marked.
    pub fn of_steps(route: &Route, take: usize) -> Self {
        let is_first = |&step: &u8| {
            let square = route.square(step);
            (route.steps_on(square) | route.steps_on(square.mirrored())).first() == Some(step)
        };
        let kinds = route.on_board().iter().filter(is_first).map(|step| vec![step.into()]);
        Self { kinds: kinds.collect(), take, is_ordered: false }
    }

    /// Each feature, or its reverse. `front` and `back` are each other's.
    pub fn of_preferences(has_counters: bool, take: usize) -> Self {
        let features = (0..).zip(FEATURES).filter(|(_, it)| has_counters || !it.1.is_tablet_only());
        let kinds = features.map(|(at, (_, feature, _))| match feature {
            Feature::Front | Feature::Back => vec![2 * at],
            _ => vec![2 * at, 2 * at + 1],
        });
        Self { kinds: kinds.collect(), take, is_ordered: true }
    }

    /// Items of [`Self::of_preferences`], as `prefer` spells them.
    pub fn preferences(items: &[u16]) -> String {
        let name = |&item: &u16| {
            ["", "avoid-"][item as usize % 2].to_owned() + FEATURES[item as usize / 2].0
        };
        join(items.iter().map(name))
    }

    /// The number of values.
    pub fn size(&self) -> f64 {
        let mut ways = vec![0.0; self.take + 1];
        ways[0] = 1.0;
        for kind in &self.kinds {
            (1..=self.take)
                .rev()
                .for_each(|taken| ways[taken] += ways[taken - 1] * kind.len() as f64);
        }
        let orders =
            if self.is_ordered { (1..=self.take).map(|n| n as f64).product() } else { 1.0 };
        ways[self.take] * orders
    }

    /// The items that can be added to those `taken`.
    pub fn free(&self, taken: &[u16]) -> Vec<u16> {
        let is_free = |kind: &&Vec<u16>| taken.iter().all(|item| !kind.contains(item));
        self.kinds.iter().filter(is_free).flatten().copied().collect()
    }

    pub fn values(&self) -> Vec<Pick> {
        let longer = |values: Vec<Pick>, left: usize| {
            let each = |taken: &Pick| {
                let mut free = self.free(taken);
                if !self.is_ordered {
                    free.retain(|item| Some(item) > taken.last());
                    free.truncate(free.len().saturating_sub(left));
                }
                Vec::from_iter(free.into_iter().map(|item| [&taken[..], &[item]].concat()))
            };
            values.iter().flat_map(each).collect()
        };
        if self.take > self.kinds.len() {
            Vec::new()
        } else {
            (0..self.take).rev().fold(vec![Vec::new()], longer)
        }
    }
}

#[test]
fn a_pool_has_as_many_values_as_counting_says() {
    let steps =
        |rules: &str, take| Pool::of_steps(rules.parse::<crate::Rules>().unwrap().route(), take);
    // 14 choose 3; 14 squares again, since X7 and X8 mirror O7 and O8; 18 x 17 less the 16 clashes.
    let (masters, pairs) = (steps("masters", 2), Pool::of_preferences(false, 2));
    for (pool, size) in
        [(steps("finkel", 3), 364), (masters, 91), (pairs, 290), (steps("finkel", 15), 0)]
    {
        assert_eq!((pool.size(), pool.values().len()), (size as f64, size));
    }
}
