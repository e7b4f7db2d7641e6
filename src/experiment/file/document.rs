//! Reads TOML, forgiving missing quotes, into a tree that records where each part was written.

use std::collections::HashSet;
use std::iter::once;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Result;
use crate::experiment::place::{Place, Source};
use crate::options::{fold_key, is_full_width};

/// How deeply tables and lists may be nested.
const MAX_NESTING: usize = 16;
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

#[derive(Debug)]
pub enum Value {
    /// A string, number or flag. Its key decides which it must be, so quotes never matter.
    Text(String),
    List(Vec<Node>),
    Table(Vec<Field>),
}

#[derive(Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Debug)]
pub struct Field {
    /// The key as it was written.
    pub name: String,
    /// The key in its standard spelling.
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    pub fn text(&self) -> Result<&str> {
        let found = match &self.value {
            Value::Text(text) => return Ok(text),
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
        };
        Err(self.place.refuse(format!("{found} does not belong here"), "give one name or number"))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn texts(&self) -> Result<Vec<&str>> {
        self.items().iter().map(Self::text).collect()
    }

    pub fn fields(&self) -> Option<&[Field]> {
        match &self.value {
            Value::Table(fields) => Some(fields),
            _ => None,
        }
    }
}

/// Reads the top-level fields of `text`, which is from the file `name`.
pub fn parse(name: &str, text: &str) -> Result<Vec<Field>> {
    // Word processors and web pages put in spaces that look ordinary, and that TOML refuses.
    let is_odd_space = |c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200b}';
    parse_as_it_is(name, text).or_else(|_| parse_as_it_is(name, &text.replace(is_odd_space, " ")))
}

fn parse_as_it_is(name: &str, text: &str) -> Result<Vec<Field>> {
    let source = Arc::new(Source { name: name.to_owned(), text: text.to_owned() });
    let mut reader = Reader { source, bare_words: Vec::new(), depth: 0 };
    let fields = reader.fields(DeTable::parse_recoverable(text).0.get_ref());
    reader.check_syntax().and(fields)
}

struct Reader {
    source: Arc<Source>,
    /// Keys and values without quotes. TOML refuses `True` and `1M`, but their meaning is plain.
    bare_words: Vec<Range<usize>>,
    depth: usize,
}

impl Reader {
    fn place(&self, span: Range<usize>) -> Place {
        Place(Some((Arc::clone(&self.source), span)))
    }

    /// The text of `span`, if it is a word without TOML's quotes.
    fn bare(&mut self, span: Range<usize>) -> Option<String> {
        let word = self.source.text.get(span.clone())?.trim();
        if word.is_empty() || word.contains(['"', '\'', '\n']) {
            return None;
        }
        self.bare_words.push(span);
        Some(word.trim_matches(CURLY_QUOTES).to_owned())
    }

    fn fields(&mut self, table: &DeTable) -> Result<Vec<Field>> {
        let mut keys = HashSet::new();
        let mut field = |(name, value): (&Spanned<_>, _)| {
            let (place, written): (_, &str) =
                (self.place(name.span()), AsRef::as_ref(name.get_ref()));
            let name = self.bare(name.span()).unwrap_or_else(|| written.trim().to_owned());
            let (key, node) = (fold_key(&name), self.node(value)?);
            if !keys.insert(key.clone()) {
                return Err(place.refuse(
                    format!("`{name}` is given twice"),
                    "keep one: letter case, `-` and `_` make no difference",
                ));
            }
            Ok(Field { name, key, place, node })
        };
        // Go on after an error: `check_syntax` needs every bare word of the file.
        let fields: Vec<_> = table.iter().map(&mut field).collect();
        fields.into_iter().collect()
    }

    fn node(&mut self, node: &Spanned<DeValue>) -> Result<Node> {
        let place = self.place(node.span());
        if self.depth > MAX_NESTING {
            let fix = format!("nest at most {MAX_NESTING} tables and lists");
            return Err(place.refuse("this is nested too deeply", fix));
        }
        self.depth += 1;
        let value = self.value(node);
        self.depth -= 1;
        Ok(Node { value: value?, place })
    }

    fn value(&mut self, node: &Spanned<DeValue>) -> Result<Value> {
        Ok(match node.get_ref() {
            DeValue::Table(table) => Value::Table(self.fields(table)?),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item)).collect::<Result<_>>()?)
            }
            DeValue::Integer(number) if number.radix() != 10 => Value::Text(
                u64::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |number| number.to_string()),
            ),
            other => Value::Text(
                self.bare(node.span()).unwrap_or_else(|| other.as_str().unwrap_or("").to_owned()),
            ),
        })
    }

    /// Refuses the text unless it is valid TOML once its bare words are put in quotes.
    fn check_syntax(&self) -> Result<()> {
        let text = &self.source.text;
        let mut cuts: Vec<_> = self.bare_words.iter().flat_map(|w| [w.start, w.end]).collect();
        cuts.sort_unstable();
        let (starts, ends) = (once(&0).chain(&cuts), cuts.iter().copied().chain([text.len()]));
        let pieces: Vec<_> = starts.zip(ends).map(|(&start, end)| &text[start..end]).collect();
        let quoted = pieces.join("'");
        let Some(error) = first_error(&quoted) else { return Ok(()) };

        let span = error.span().unwrap_or_default();
        let in_text = |at| at - (0..).zip(&cuts).take_while(|&(n, cut)| cut + n < at).count();
        let line_start = quoted[..quoted.floor_char_boundary(span.start)].rfind('\n');
        let (before, rest) = quoted.split_at(line_start.map_or(0, |end| end + 1));
        // If the text above and the text from this line on are each right up to the error, they
        // can only disagree by defining the same key.
        let is_later = |error: Range<usize>| before.len() + error.start > span.start;
        let is_repeat = first_error(before).is_none()
            && first_error(rest).is_none_or(|error| error.span().is_some_and(is_later));
        let line = text.split('\n').nth(before.matches('\n').count()).unwrap_or("");
        let fix = syntax_fix(&line.trim().to_lowercase(), is_repeat);
        let place = self.place(in_text(span.start)..in_text(span.end));
        Err(place.refuse(format!("this is not valid TOML: {}", error.message()), fix))
    }
}

fn first_error(text: &str) -> Option<toml::de::Error> {
    let (_, errors) = DeTable::parse_recoverable(text);
    errors.into_iter().min_by_key(|error| error.span().map(|span| span.start))
}

/// Advice for a `line` that is not valid TOML, or that repeats a key.
fn syntax_fix(line: &str, is_repeat: bool) -> &'static str {
    let splits_digits = |w: &[u8]| w[1] == b',' && w[0].is_ascii_digit() && w[2].is_ascii_digit();
    if line.starts_with("[rules.") || line.starts_with("[agents.") {
        "a definition's heading is singular: [rule.NAME] or [agent.NAME]"
    } else if is_repeat {
        "this key is also set higher up; keep one of them"
    } else if line.matches(['[', '{', '.']).count() > 4 * MAX_NESTING {
        "nest fewer tables and lists within one another"
    } else if line.starts_with("```") {
        "take out the ``` lines that came with the copied text"
    } else if line.contains(|letter| is_full_width(letter) && !letter.is_alphanumeric()) {
        "this line has full-width signs; type = , [ ] and quotes in their ordinary forms"
    } else if line.ends_with('=') {
        "give the key a value, or take the line out"
    } else if !line.contains(['=', '[', ']', '"', ':']) {
        "put # before a remark; a title is written as title = \"...\""
    } else if line.contains('\\') {
        "put a path with backslashes in single quotes, or write it with /"
    } else if !line.contains('[') && line.as_bytes().windows(3).any(splits_digits) {
        "write numbers without commas, as in 1_000_000 or 0.5, and lists as [1, 2]"
    } else {
        "write `key = value`, with text in \"quotes\", lists in [brackets] and # before a remark"
    }
}
