//! How fast this machine can play `finkel` on one core: 32 games side by side in 16-bit lanes, with
//! the rules fixed at compile time. It shares no code with urlab, whose speed is given against it.
//!
//! `cargo bench` builds it as a program of its own, for this processor. Run it as
//! `yardstick random|greedy GAMES`. Any change to its loops changes every published ratio.

const LANES: usize = 32;
/// A value for each game. In a set of steps, bit 0 is the hand and bit 15 is off the board.
type Vector = [u16; LANES];
const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;
const SHARED: u16 = 0x1fe0;

#[inline(always)]
fn mask(c: bool) -> u16 {
    (c as u16).wrapping_neg()
}

#[inline(always)]
fn pick(m: u16, a: u16, b: u16) -> u16 {
    b ^ (a ^ b) & m
}

#[inline(always)]
fn highest_bit(mut x: u16) -> u16 {
    x |= x >> 1;
    x |= x >> 2;
    x |= x >> 4;
    x |= x >> 8;
    x ^ x >> 1
}

/// The finaliser of SplitMix64.
fn mix(mut z: u64) -> u64 {
    z = (z ^ z >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d049bb133111eb);
    z ^ z >> 31
}

#[derive(Default)]
struct Lanes {
    me: Vector,
    them: Vector,
    hand: Vector,
    their_hand: Vector,
    seat: Vector,
    live: Vector,
    rolls: Vector,
    moves: Vector,
    turns: Vector,
    hits: Vector,
    rng: [[u32; LANES]; 4],
}

impl Lanes {
    /// 32 bits from each game's own xoshiro128++ stream.
    #[inline(always)]
    fn draw(&mut self) -> [Vector; 2] {
        let (mut out, [a, b, c, d]) = ([[0; LANES]; 2], &mut self.rng);
        for i in 0..LANES {
            let r = a[i].wrapping_add(d[i]).rotate_left(7).wrapping_add(a[i]);
            let t = b[i] << 9;
            c[i] ^= a[i];
            d[i] ^= b[i];
            b[i] ^= c[i];
            a[i] ^= d[i];
            c[i] ^= t;
            d[i] = d[i].rotate_left(11);
            out[0][i] = r as u16;
            out[1][i] = (r >> 16) as u16;
        }
        out
    }

    /// Plays one roll of every game, with the lowest four bits of `dice`.
    #[inline(never)]
    fn step<const RANDOM: bool>(&mut self, dice: &mut Vector, luck: &Vector) {
        for i in 0..LANES {
            let (me, them, hand, their_hand, live, d) =
                (self.me[i], self.them[i], self.hand[i], self.their_hand[i], self.live[i], dice[i]);
            dice[i] = d >> 4;
            let stride = ((d & 1) + 1)
                .wrapping_mul((d >> 1 & 1) + 1)
                .wrapping_mul((d >> 2 & 1) + 1)
                .wrapping_mul((d >> 3 & 1) + 1);
            let prey = them & SHARED;
            let legal = (me | (hand != 0) as u16).wrapping_mul(stride)
                & !me
                & !(prey & ROSETTES)
                & !1
                & live;
            let to = if RANDOM {
                let (mut x, k) = (legal, ((luck[i] as u32 * legal.count_ones()) >> 16) as u16);
                for j in 0..6 {
                    x &= x.wrapping_add(mask(k > j))
                }
                x & x.wrapping_neg()
            } else {
                let (a, b) = (legal & prey, legal & ROSETTES);
                highest_bit(pick(mask(a != 0), a, pick(mask(b != 0), b, legal)))
            };
            let mut from = to;
            for j in 0..4 {
                from = pick(mask(d >> j & 1 != 0), from >> 1, from)
            }
            let (me, hand) = ((me ^ from ^ to) & 0x7ffe, hand - (from & 1));
            let hit = (to & prey != 0) as u16;
            let (them, their_hand) = (them ^ to & prey, their_hand + hit);
            self.rolls[i] += live & 1;
            self.moves[i] += (to != 0) as u16;
            self.hits[i] += hit;
            let live = live & mask(me | hand != 0);
            let swap = mask(to & ROSETTES == 0) & live;
            self.turns[i] += swap & 1;
            self.seat[i] ^= swap;
            self.live[i] = live;
            self.me[i] = pick(swap, them, me);
            self.them[i] = pick(swap, me, them);
            self.hand[i] = pick(swap, their_hand, hand);
            self.their_hand[i] = pick(swap, hand, their_hand);
        }
    }
}

fn run<const RANDOM: bool>(games: u64) {
    let (mut lanes, start) = (Lanes::default(), std::time::Instant::now());
    let (mut begun, mut done, mut wins, mut sum) = (0u64, 0, 0u64, [0u64; 4]);
    while done < games {
        for i in 0..LANES {
            if lanes.live[i] != 0 {
                continue;
            }
            if lanes.rolls[i] != 0 {
                done += 1;
                wins += (lanes.seat[i] == 0) as u64;
                for (s, c) in sum.iter_mut().zip([
                    lanes.rolls[i],
                    lanes.moves[i],
                    lanes.turns[i],
                    lanes.hits[i],
                ]) {
                    *s += c as u64
                }
                lanes.rolls[i] = 0;
            }
            if begun == games {
                continue;
            }
            begun += 1;
            let a = mix(begun.wrapping_mul(0x9e3779b97f4a7c15));
            let b = mix(a);
            for (k, w) in [a, a >> 32, b, b >> 32].into_iter().enumerate() {
                lanes.rng[k][i] = w as u32
            }
            (
                lanes.me[i],
                lanes.them[i],
                lanes.hand[i],
                lanes.their_hand[i],
                lanes.seat[i],
                lanes.live[i],
            ) = (0, 0, 7, 7, 0, !0);
            (lanes.moves[i], lanes.turns[i], lanes.hits[i]) = (0, 1, 0);
        }
        for _ in 0..2 {
            for mut dice in lanes.draw() {
                for _ in 0..2 {
                    for luck in &if RANDOM { lanes.draw() } else { [[0; LANES]; 2] } {
                        lanes.step::<RANDOM>(&mut dice, luck)
                    }
                }
            }
        }
    }
    let n = games as f64;
    println!(
        "first_player {:.5} rolls,moves,turns,captures {:.3?} games_per_second {:.0}",
        wins as f64 / n,
        sum.map(|s| s as f64 / n),
        n / start.elapsed().as_secs_f64()
    );
}

fn main() {
    let a: Vec<String> = std::env::args().collect();
    if a[1] == "random" {
        run::<true>(a[2].parse().unwrap())
    } else {
        run::<false>(a[2].parse().unwrap())
    }
}
