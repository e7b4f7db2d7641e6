//! What the name of a column, or the label of a row, says about it.

use unicode_normalization::UnicodeNormalization;

pub const MAX_NAME_BYTES: usize = 200;

/// What a name says that its column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Roll,
    /// The roll, if no column has a better claim.
    Sum,
    Count,
    Player,
    /// A running number, a time, or another number that is not thrown.
    Order,
    /// One of several dice: `die 1`, `d2`.
    Die,
    /// Worked out, and not observed: `expected count`, `share`.
    Derived,
}

const WORDS: [(Role, &str); 6] = [
    (Role::Roll, "roll throw value result outcome dice die face rolled thrown toss flip augenzahl"),
    (Role::Sum, "total sum score mark pip point step"),
    (Role::Count, "count frequency frequencies freq tally times n occurrence observed anzahl"),
    (Role::Player, "player name student pupil who side colour color team group user person roller"),
    (
        Role::Order,
        "game turn move round trial index id no nr number line row date time timestamp \
         bonus modifier mod",
    ),
    (
        Role::Derived,
        "expected expect exp expectation theoretical theory predicted prediction ideal guess \
         probability prob chance percent percentage pct share proportion fraction relative rel \
         cumulative cum deviation difference diff residual chi ratio average mean erwartet",
    ),
];

/// A name as its lower-case words and numbers.
#[derive(Clone, Debug, Default)]
pub struct Name {
    words: Vec<String>,
    pub role: Option<Role>,
}

/// Equal for names that differ only in letter case, spacing, a stray stop, or Unicode's spelling.
pub fn key(name: &str) -> String {
    let name: String = name.to_lowercase().nfkc().collect();
    let bare = name.trim_matches(|letter: char| letter.is_whitespace() || ".,;:".contains(letter));
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn role_of_word(word: &str) -> Option<Role> {
    let is_it = |known: &str| known == word || Some(known) == word.strip_suffix('s');
    WORDS.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|known| known.0)
}

fn words(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.to_lowercase().replace('#', " no ").chars().take(200).collect();
    let class = |letter: &char| (letter.is_alphabetic(), letter.is_ascii_digit());
    let parts = letters.chunk_by(|a, b| class(a) == class(b));
    parts.filter(|part| part[0].is_alphanumeric()).map(String::from_iter).collect()
}

impl Name {
    pub fn new(text: &str) -> Self {
        let is_derived = (text.contains('%') && !text.eq_ignore_ascii_case("d%"))
            || words(text).iter().any(|word| role_of_word(word) == Some(Role::Derived));
        // A remark in brackets, as in `roll (0-4)`, does not change the meaning.
        let words = words(text.split(['(', '[']).next().unwrap_or_default());
        let role = if is_derived { Some(Role::Derived) } else { role(&words) };
        Self { words, role }
    }

    pub fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }

    pub fn is_blank(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_only(&self, word: &str) -> bool {
        self.words == [word]
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.contains(&word.as_str()))
    }

    /// One of its words has this role, as in `red count` or `Group A`.
    pub fn mentions(&self, role: Role) -> bool {
        self.words.iter().any(|word| role_of_word(word) == Some(role))
    }

    /// `second roll` or `ThrowB`, whatever else it says.
    pub fn mentions_rolls(&self) -> bool {
        self.words.iter().any(|word| word.contains("roll") || word.contains("throw"))
    }

    /// `Roll` or `Result`. In the plural it could also mean how many there were.
    pub fn is_plainly_rolls(&self) -> bool {
        self.is(Role::Roll) && !self.words.iter().any(|word| word.ends_with('s'))
    }

    /// It could head a tally's counts.
    pub fn suggests_counts(&self) -> bool {
        let is_so =
            self.mentions(Role::Count) || self.has(&["actual", "obs", "amount", "quantity"]);
        self.is(Role::Count) || (is_so && !self.is(Role::Derived))
    }

    /// `Number` and `Side` can head a tally's values, though they have other meanings too.
    pub fn could_mean_faces(&self) -> bool {
        self.words.len() <= 2 && self.has(&["number", "numbers", "no", "nr", "side", "sides"])
    }

    /// The number in `Die 2`, `Roll 2`, `2nd throw` or `2`.
    pub fn number(&self) -> Option<u64> {
        let mut numbers = self.words.iter().filter_map(|word| word.parse().ok());
        numbers.next().filter(|_| numbers.next().is_none())
    }

    /// The place of a column in a series of rolls: 2 for `Roll 2`, and 1 for a plain `Roll`.
    pub fn place_in_series(&self) -> Option<u64> {
        let is_filler = |word: &&str| {
            word.parse::<u64>().is_ok() || matches!(*word, "st" | "nd" | "rd" | "th" | "no")
        };
        let words: Vec<_> =
            self.words.iter().map(String::as_str).filter(|w| !is_filler(w)).collect();
        match words[..] {
            ["roll" | "throw"] if self.words.len() == 1 => Some(1),
            ["roll" | "throw" | "toss" | "flip"] => self.number(),
            _ => None,
        }
    }
}

fn role(words: &[String]) -> Option<Role> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    match words[..] {
        [stem, number] if number.parse::<u64>().is_ok() => {
            let is_die = matches!(stem, "d" | "t" | "die" | "dice" | "coin");
            (is_die || stem.starts_with("tetra")).then_some(Role::Die)
        }
        [word] => role_of_word(word),
        ["number" | "no", "of", "rolls" | "throws" | "times"] | ["how", "many" | "often"] => {
            Some(Role::Count)
        }
        ["number" | "no", "of", word] => role_of_word(word).filter(|&role| role == Role::Sum),
        ["your" | "first" | "full", "name"] | [.., "your", "name"] => Some(Role::Player),
        // `# player` starts a header that is written as a comment.
        ["no", word] if !word.ends_with('s') => role_of_word(word),
        // `player id` is a player, but `roll number` is no roll, and `game result` is none either.
        [first, second] => match (role_of_word(first)?, role_of_word(second)?) {
            (Role::Player, Role::Player | Role::Order) => Some(Role::Player),
            (Role::Sum, Role::Roll) if first == "total" => Some(Role::Sum),
            (Role::Roll | Role::Sum, last @ (Role::Roll | Role::Sum)) => Some(last),
            (Role::Roll, last @ Role::Count) | (_, last @ Role::Order) => Some(last),
            _ => None,
        },
        _ => None,
    }
}
