//! The tablet game against a second implementation, written rule by rule from docs/tablet.md with
//! no thought of speed. Both play the same random games, and must agree at every step.

use urlab::{Game, Node, Seat, Stream, Tablet, TabletState};

const OFF: u8 = 17;
const ROSETTES: [u8; 4] = [4, 8, 12, 16];
const ENTRY_THROWS: [u8; 5] = [2, 5, 6, 7, 10];
const CONVERT: usize = 5;

#[derive(Debug)]
struct Keys {
    counters: u16,
    stake: u16,
    values: [u16; 5],
    swallow_entry: u8,
    entry_order: &'static str,
    sharing: bool,
    fine: &'static str,
    rosette_rolls_again: bool,
    penalty: Option<u16>,
    pool_to: &'static str,
    debt: bool,
}

impl Keys {
    const DEFAULT: Self = Self {
        counters: 25,
        stake: 10,
        values: [3, 4, 4, 4, 5],
        swallow_entry: 4,
        entry_order: "first-entry",
        sharing: false,
        fine: "always",
        rosette_rolls_again: false,
        penalty: None,
        pool_to: "nobody",
        debt: false,
    };

    fn random(stream: &mut Stream) -> Self {
        let mut below = |count: u16| stream.below(count.into()) as u16;
        let counters = below(60);
        Self {
            counters,
            stake: below(counters + 1),
            values: [(); 5].map(|()| below(9)),
            swallow_entry: 1 + below(16) as u8,
            entry_order: ["first-entry", "always", "free"][usize::from(below(3))],
            sharing: below(2) == 1,
            fine: ["always", "when-forced"][usize::from(below(2))],
            rosette_rolls_again: below(2) == 1,
            penalty: (below(2) == 1).then(|| below(7)),
            pool_to: ["nobody", "winner"][usize::from(below(2))],
            debt: below(2) == 1,
        }
    }

    fn spec(&self) -> String {
        let Self {
            counters, stake, swallow_entry, entry_order, sharing, fine, pool_to, debt, ..
        } = self;
        let [swallow, storm_bird, raven, rooster, eagle] = self.values;
        format!(
            "tablet:counters={counters},stake={stake},swallow_value={swallow},\
             storm_bird_value={storm_bird},raven_value={raven},rooster_value={rooster},\
             eagle_value={eagle},swallow_entry={swallow_entry},entry_order={entry_order},\
             pool_to={pool_to},debt={debt},sharing={sharing},fine={fine},rosette_rolls_again={},penalty={}",
            self.rosette_rolls_again,
            self.penalty.map_or("value".to_owned(), |amount| amount.to_string())
        )
    }
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Roll,
    Rolled(u8),
    YesOrNo(u8),
    Converted(u8),
    Over,
}

#[derive(Debug)]
struct Naive<'a> {
    keys: &'a Keys,
    steps: [[u8; 5]; 2],
    has_entered: [[bool; 5]; 2],
    purses: [i32; 2],
    pool: i32,
    mover: usize,
    phase: Phase,
}

fn converted(roll: u8) -> u8 {
    [5, 6, 7, 10][usize::from(roll) - 1]
}

fn pay(keys: &Keys, from: &mut i32, to: &mut i32, owed: u16) -> u16 {
    let paid = if keys.debt { owed } else { owed.min(*from as u16) };
    *from -= i32::from(paid);
    *to += i32::from(paid);
    paid
}

fn rosettes_passed(from: u8, to: u8) -> u16 {
    ROSETTES.iter().filter(|&&step| from > 0 && from < step && step < to).count() as u16
}

impl Naive<'_> {
    fn may_enter(&self, bird: usize) -> bool {
        (0..bird).all(|earlier| match self.keys.entry_order {
            "first-entry" => self.has_entered[self.mover][earlier],
            "always" => self.steps[self.mover][earlier] != 0,
            _ => true,
        })
    }

    /// The opponent's birds on the square of the mover's `step`.
    fn opponents_on(&self, step: u8) -> Vec<usize> {
        let is_shared = (5..OFF).contains(&step);
        (0..5).filter(|&bird| is_shared && self.steps[1 - self.mover][bird] == step).collect()
    }

    fn landing(&self, bird: usize, throw: u8) -> Option<u8> {
        let to = match self.steps[self.mover][bird] {
            0 if throw != ENTRY_THROWS[bird] || !self.may_enter(bird) => return None,
            0 if bird == 0 => self.keys.swallow_entry,
            from => from + throw,
        };
        let own = self.steps[self.mover].iter().filter(|&&step| step == to).count();
        let has_room = own == 0 || (own == 1 && self.keys.sharing);
        let opponents = self.opponents_on(to).len();
        let is_guarded = opponents == 2 || (opponents == 1 && ROSETTES.contains(&to));
        (to == OFF || (to < OFF && has_room && !is_guarded)).then_some(to)
    }

    fn movable(&self, throw: u8) -> Vec<usize> {
        (0..5).filter(|&bird| self.landing(bird, throw).is_some()).collect()
    }

    fn actions(&self) -> Vec<usize> {
        match self.phase {
            Phase::Rolled(roll) if !self.movable(converted(roll)).is_empty() => {
                [self.movable(roll), vec![CONVERT]].concat()
            }
            Phase::Rolled(throw) | Phase::Converted(throw) => self.movable(throw),
            _ => Vec::new(),
        }
    }

    fn throw(&mut self, value: u8) {
        self.phase = match self.phase {
            Phase::Roll => Phase::Rolled(value),
            Phase::YesOrNo(roll) if value == 1 => Phase::Converted(converted(roll)),
            _ => Phase::Roll,
        };
        if self.actions().is_empty() {
            (self.mover, self.phase) = (1 - self.mover, Phase::Roll);
        }
    }

    /// Returns the move's start and end, whether it captures, its fine and its prize.
    fn act(&mut self, action: usize, throw: u8) -> Option<(u8, u8, bool, u16, u16)> {
        if action == CONVERT {
            self.phase = Phase::YesOrNo(throw);
            return None;
        }
        let (me, you, value) = (self.mover, 1 - self.mover, self.keys.values[action]);
        let passes =
            |bird| rosettes_passed(self.steps[me][bird], self.landing(bird, throw).unwrap());
        let is_forced = self.movable(throw).into_iter().all(|bird| passes(bird) > 0);
        let owed = if self.keys.fine == "always" || is_forced { passes(action) * value } else { 0 };
        let (from, to) = (self.steps[me][action], self.landing(action, throw).unwrap());
        let (victims, rosette) = (self.opponents_on(to), ROSETTES.contains(&to));

        victims.iter().for_each(|&bird| self.steps[you][bird] = 0);
        (self.steps[me][action], self.has_entered[me][action]) = (to, true);
        let fine = pay(self.keys, &mut self.purses[me], &mut self.pool, owed);
        let prize =
            pay(self.keys, &mut self.pool, &mut self.purses[me], if rosette { value } else { 0 });

        self.phase = Phase::Roll;
        if self.steps[me] == [OFF; 5] {
            let on_board = (0..5).filter(|&bird| (1..OFF).contains(&self.steps[you][bird]));
            let penalty = on_board.map(|bird| self.keys.penalty.unwrap_or(self.keys.values[bird]));
            let penalty = penalty.sum();
            let [winner, loser] = self.purses.get_disjoint_mut([me, you]).unwrap();
            pay(self.keys, loser, winner, penalty);
            if self.keys.pool_to == "winner" {
                *winner += std::mem::take(&mut self.pool);
            }
            self.phase = Phase::Over;
        } else if !(rosette && self.keys.rosette_rolls_again) {
            self.mover = you;
        }
        Some((from, to, !victims.is_empty(), fine, prize))
    }

    fn check(&self, game: &Tablet, state: &TabletState) {
        let mover = Seat::BOTH[self.mover];
        let node = match self.phase {
            Phase::Roll => Node::Chance(0),
            Phase::YesOrNo(_) => Node::Chance(1),
            Phase::Rolled(_) | Phase::Converted(_) => Node::Decision,
            Phase::Over => Node::End(mover),
        };
        let steps = Seat::BOTH.map(|seat| game.pieces(state, seat)[..].try_into().unwrap());
        let purses = Seat::BOTH.map(|seat| game.balance(state, seat));
        assert_eq!(
            (game.node(state), game.mover(state), steps, purses, state.pool_balance()),
            (node, mover, self.steps, self.purses, self.pool),
            "{self:?}"
        );
    }
}

/// Returns whether the game ended within 5,000 throws and actions.
fn play_side_by_side(game: &Tablet, keys: &Keys, stream: &mut Stream) -> bool {
    let first = stream.below(2) as usize;
    let mut state = game.start(Seat::BOTH[first]);
    let mut naive = Naive {
        keys,
        steps: [[0; 5]; 2],
        has_entered: [[false; 5]; 2],
        purses: [(keys.counters - keys.stake).into(); 2],
        pool: 2 * i32::from(keys.stake),
        mover: first,
        phase: Phase::Roll,
    };
    for _ in 0..5000 {
        naive.check(game, &state);
        match naive.phase {
            Phase::Over => return true,
            Phase::Roll | Phase::YesOrNo(_) => {
                let is_roll = matches!(naive.phase, Phase::Roll);
                let value = if is_roll { 1 + stream.below(4) } else { stream.below(2) } as u8;
                naive.throw(value);
                state = game.after_throw(&state, value);
            }
            Phase::Rolled(throw) | Phase::Converted(throw) => {
                let actions: Vec<_> = game.actions(&state).collect();
                let offered: Vec<_> = actions.iter().map(|action| action.index()).collect();
                assert_eq!((game.throw(&state), offered), (throw, naive.actions()), "{naive:?}");
                let action = actions[stream.below(actions.len() as u32) as usize];
                let made = game.preview(&state, action);
                let made = made.map(|m| (m.from, m.to, m.captures, m.fine, m.prize));
                assert_eq!(made, naive.act(action.index(), throw), "{naive:?}");
                state = game.after_action(&state, action);
            }
        }
    }
    false
}

#[test]
fn the_default_tablet_game_equals_a_naive_one() {
    let (game, mut stream) = ("tablet".parse().unwrap(), Stream::new(1));
    assert!((0..500).all(|_| play_side_by_side(&game, &Keys::DEFAULT, &mut stream)));
}

#[test]
fn every_reading_of_the_tablet_game_equals_a_naive_one() {
    let mut stream = Stream::new(2);
    for _ in 0..3000 {
        let keys = Keys::random(&mut stream);
        let game = keys.spec().parse().unwrap();
        assert!(play_side_by_side(&game, &keys, &mut stream), "{keys:?}");
    }
}
