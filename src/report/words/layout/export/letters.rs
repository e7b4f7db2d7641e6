//! Any text in LaTeX: its special signs, and the letters that its fonts lack.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

/// `\spell{letter}{code}{way}` sets a letter in that way, unless the engine has it.
pub const FONTS: &str = r##"\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \DeclareFontEncoding{T5}{}{}
  \DeclareFontSubstitution{T5}{lmr}{m}{n}
  \newcommand\spell[3]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi}
\else
  \usepackage{fontspec}
  % A letter that the font lacks is shown as its code in a box. To see it, name a font that has it:
  % \setmainfont{DejaVu Serif}
  \newcommand\spell[3]{\AtBeginDocument{\iffontchar\font"#2 \else\catcode"#2=\active
    \begingroup\lccode`\~="#2 \lowercase{\endgroup\protected\def~}{#3}\fi}}
\fi
"##;

/// The upper half of Latin Modern's Vietnamese font, and its four further letters from slot 26.
const VIETNAMESE: [(usize, &str); 2] = [
    (
        128,
        "ÀÁÃẢẠÂẦẤẪẨẬĂẰẮẴẲẶÈÉẼẺẸÊỀẾỄỂỆÌÍĨỈàáãảạâầấẫẩậăằắẵẳặèéẽẻẹêềếễểệìíĩỉ\
         ỊÒÓÕỎỌÔỒỐỖỔỘƠỜỚỠỞỢÙÚŨỦỤƯỪỨỮỬỰỲÝỸịòóõỏọôồốỗổộơờớỡởợùúũủụưừứữửựỳýỹ",
    ),
    (26, "ỶỷỴỵ"),
];

/// Unicode's combining marks, and the commands that set them.
const MARKS: &str =
    "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30c}\u{323}\u{331}";
const ACCENTS: &[u8] = b"`'^~=u.\"rvdb";

pub fn escaped(letter: char) -> String {
    match letter {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '`' => r"\textasciigrave{}".to_owned(),
        '"' => r"\textquotedbl{}".to_owned(),
        // At the start of a row, the line break before it would take these for its own arguments.
        '[' | '*' => format!("{{{letter}}}"),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        _ => letter.into(),
    }
}

/// A letter made from what every installation has, or else its code in a box.
fn way_to_set(letter: char) -> String {
    let slot = |(first, letters): (usize, &str)| {
        Some(first + letters.chars().position(|one| one == letter)?)
    };
    if let Some(slot) = VIETNAMESE.into_iter().find_map(slot) {
        return format!(r"{{\fontencoding{{T5}}\selectfont\symbol{{{slot}}}}}");
    }
    let accent = |mark| Some(char::from(ACCENTS[MARKS.chars().position(|one| one == mark)?]));
    match Vec::from_iter(letter.nfkd())[..] {
        // Assyriologists write ḫ, ʾ, ʿ and indices such as ₂.
        [base @ ('h' | 'H'), '\u{32e}'] => {
            format!(
                r"{{\ooalign{{{base}\cr\hidewidth\smash{{\lower1.7ex\hbox{{\u{{}}}}}}\hidewidth}}}}"
            )
        }
        ['ʾ' | 'ʼ'] => r"\textquoteright{}".to_owned(),
        ['ʿ' | 'ʻ'] => r"\textquoteleft{}".to_owned(),
        [digit] if ('₀'..='₉').contains(&letter) => format!(r"\textsubscript{{{digit}}}"),
        [base, mark]
            if base.is_ascii_alphabetic()
                && let Some(accent) = accent(mark) =>
        {
            format!(r"\{accent}{{{base}}}")
        }
        _ => {
            let code = format!("{:04X}", u32::from(letter));
            let (top, bottom) = code.split_at(code.len() / 2);
            format!(
                r"{{\fboxsep=.5pt\fbox{{\normalfont\tiny\shortstack{{{top}\\[-2pt]{bottom}}}}}}}"
            )
        }
    }
}

/// The lines of a preamble that provide for every letter of `text`.
pub fn spellings(text: &str) -> String {
    let letters = BTreeSet::from_iter(text.chars().filter(|letter| !letter.is_ascii()));
    let line = |letter: char| {
        format!("\\spell{{{letter}}}{{{:04X}}}{{{}}}\n", u32::from(letter), way_to_set(letter))
    };
    letters.into_iter().map(line).collect()
}

/// No less than the width of a letter in Latin Modern, in ems.
pub fn width(letter: char) -> f64 {
    match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' => 0.34,
        '(' | ')' | 'f' | 'r' | 's' | 't' => 0.4,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' => 0.5,
        'm' | 'w' | '%' => 0.84,
        'a'..='z' => 0.56,
        'M' | 'W' | '#' => 1.03,
        ..='~' => 0.8,
        'À'..='ſ' | 'Ḁ'..='ỹ' => 1.05,
        _ => 1.5,
    }
}
