//! What the name of a column says about it.

/// What a column's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Roll,
    /// The roll, if no column has a better claim.
    Sum,
    Count,
    Player,
    /// A running number or a time.
    Order,
    /// One of several dice: `die 1`, `d2`.
    Die,
}

const NAMES: [(Role, &str); 5] = [
    (Role::Roll, "roll throw value result outcome dice die face rolled thrown"),
    (Role::Sum, "total sum score mark pip point step"),
    (Role::Count, "count frequency freq tally times n occurrence observed"),
    (Role::Player, "player name student pupil who side colour color team group user person roller"),
    (Role::Order, "game turn move round trial index id no nr number line row date time timestamp"),
];

pub fn role(name: &str) -> Option<Role> {
    let name = name.to_lowercase().replace('#', " no ");
    // A remark in brackets, as in `roll (0-4)`, does not change the meaning.
    let name = name.split(['(', '[']).next().unwrap_or_default();
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let of_word = |word: &str| {
        let is_it = |known: &str| known == word || Some(known) == word.strip_suffix('s');
        NAMES.iter().find(|(_, names)| names.split(' ').any(is_it)).map(|named| named.0)
    };
    let joined = words.concat();
    let stem = joined.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match words[..] {
        _ if stem != joined => (matches!(stem, "d" | "t" | "die" | "dice")
            || stem.starts_with("tetra"))
        .then_some(Role::Die),
        [word] => of_word(word),
        ["number" | "no", "of", "rolls" | "throws" | "times"] | ["how", "many" | "often"] => {
            Some(Role::Count)
        }
        ["number" | "no", "of", word] => of_word(word).filter(|&role| role == Role::Sum),
        // `player id` is a player, but `roll number` is no roll, and `game result` is none either.
        [first, second] => match (of_word(first)?, of_word(second)?) {
            (Role::Player, Role::Player | Role::Order) => Some(Role::Player),
            (Role::Roll | Role::Sum, last @ (Role::Roll | Role::Sum)) => Some(last),
            (Role::Roll, last @ Role::Count) | (_, last @ Role::Order) => Some(last),
            _ => None,
        },
        _ => None,
    }
}

/// The place of a column in a series: 2 for `Roll 2` or `2nd throw`, and 1 for a plain `Roll`.
pub fn place_in_series(name: &str) -> Option<u64> {
    let name = name.to_lowercase();
    let letters: String = name.chars().filter(|letter| letter.is_alphabetic()).collect();
    let ordinal = letters.strip_suffix("roll").or(letters.strip_suffix("throw"))?;
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    match (ordinal, numbers.next(), numbers.next()) {
        ("", None, _) => Some(1),
        ("" | "st" | "nd" | "rd" | "th", Some(number), None) => number.parse().ok(),
        _ => None,
    }
}

/// A name such as `second roll` or `ThrowB`, whatever else it says.
pub fn mentions_rolls(name: &str) -> bool {
    ["roll", "throw"].iter().any(|word| name.to_lowercase().contains(word))
}
