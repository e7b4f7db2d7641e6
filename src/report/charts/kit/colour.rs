//! Colours that readers with any common colour blindness can tell apart.

pub use plotters::style::RGBColor as Colour;

pub const PAPER: Colour = Colour(255, 255, 255);
pub const INK: Colour = Colour(29, 35, 43);
pub const MUTED: Colour = Colour(92, 101, 112);
pub const RULE: Colour = Colour(160, 167, 176);
pub const FAINT: Colour = Colour(229, 232, 236);
pub const STRIPE: Colour = Colour(246, 247, 249);
pub const WARNING: Colour = Colour(166, 61, 0);

/// Okabe and Ito's palette, without the yellow that fades on white.
pub const SERIES: [Colour; 7] = [
    Colour(0, 114, 178),
    Colour(213, 94, 0),
    Colour(0, 158, 115),
    Colour(204, 121, 167),
    Colour(230, 159, 0),
    Colour(86, 180, 233),
    Colour(0, 0, 0),
];

pub fn of_series(series: usize) -> Colour {
    SERIES[series % SERIES.len()]
}

/// A series' colour for large areas.
pub fn pale(series: usize) -> Colour {
    blend(of_series(series), PAPER, 0.55)
}

/// The colour `share` of the way from `from` to `to`.
pub fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Ink or paper, whichever reads better on `background`.
pub fn legible_on(background: Colour) -> Colour {
    let [red, green, blue] = [background.0, background.1, background.2].map(f64::from);
    if 0.299 * red + 0.587 * green + 0.114 * blue < 135.0 { PAPER } else { INK }
}

/// Turns values into colours.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub low: f64,
    pub high: f64,
    /// The values that the first and the last stop stand for.
    ends: [f64; 2],
    stops: &'static [Colour],
}

impl Ramp {
    const BLUES: [Colour; 3] = [Colour(244, 249, 252), Colour(110, 175, 216), Colour(7, 60, 112)];
    const ORANGE_TO_BLUE: [Colour; 5] = [
        Colour(160, 66, 0),
        Colour(244, 172, 98),
        Colour(248, 248, 246),
        Colour(120, 182, 220),
        Colour(7, 76, 136),
    ];

    /// Pale to dark blue over the values.
    pub fn rising(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = super::span(values);
        Self { low, high, ends: [low, high], stops: &Self::BLUES }
    }

    /// Orange below `middle` and blue above it, over the range of the values.
    ///
    /// If they lie on both sides, equal distances from `middle` are equally dark.
    pub fn around(middle: f64, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = super::span(values);
        let reach = (middle - low).max(high - middle);
        let (ends, stops) = if low >= middle {
            ([low, high], &Self::ORANGE_TO_BLUE[2..])
        } else if high <= middle {
            ([low, high], &Self::ORANGE_TO_BLUE[..3])
        } else {
            ([middle - reach, middle + reach], &Self::ORANGE_TO_BLUE[..])
        };
        Self { low, high, ends, stops }
    }

    pub fn colour(&self, value: f64) -> Colour {
        let (last, [first_value, last_value]) = (self.stops.len() - 1, self.ends);
        let share = (value - first_value) / (last_value - first_value);
        let place = share.clamp(0.0, 1.0) * last as f64;
        let stop = (place as usize).min(last - 1);
        blend(self.stops[stop], self.stops[stop + 1], place - stop as f64)
    }
}
