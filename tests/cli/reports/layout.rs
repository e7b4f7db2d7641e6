//! Measures the text in a finished SVG, without the code that laid it out.

use roxmltree::{Document, Node};
use ttf_parser::Face;

fn lines<'a>(svg: &'a Document) -> impl Iterator<Item = (Node<'a, 'a>, &'a str)> {
    let lines = svg.descendants().filter(|node| node.tag_name().name() == "text");
    lines.map(|node| (node, node.text().unwrap().trim()))
}

pub fn texts(svg: &str) -> Vec<String> {
    lines(&Document::parse(svg).unwrap()).map(|line| line.1.to_owned()).collect()
}

/// Left, top, right and bottom of a line in DejaVu Sans. A letter that it lacks is one em wide.
fn bounds(fonts: &[Face; 2], line: Node, text: &str) -> [f32; 4] {
    let [x, y, size] =
        ["x", "y", "font-size"].map(|name| line.attribute(name).unwrap().parse::<f32>().unwrap());
    let font = &fonts[usize::from(line.has_attribute("font-weight"))];
    let ems = |letter| match font.glyph_index(letter).and_then(|id| font.glyph_hor_advance(id)) {
        Some(advance) => f32::from(advance) / f32::from(font.units_per_em()),
        None => 1.0,
    };
    let width = text.chars().map(ems).sum::<f32>() * size;
    let before = match line.attribute("text-anchor").unwrap() {
        "start" => 0.0,
        "middle" => width / 2.0,
        _ => width,
    };
    if line.has_attribute("transform") {
        [x, y + before - width, x + size, y + before]
    } else {
        [x - before, y, x - before + width, y + size]
    }
}

fn faults(svg: &str) -> Vec<String> {
    let fonts =
        [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| Face::parse(bytes, 0).unwrap());
    let svg = Document::parse(svg).unwrap();
    let canvas = svg.root_element().attribute("viewBox").unwrap().split(' ');
    let canvas: Vec<f32> = canvas.map(|number| number.parse().unwrap()).collect();
    let boxes: Vec<_> =
        lines(&svg).map(|(line, text)| (text, bounds(&fonts, line, text))).collect();
    let mut faults = Vec::new();
    for (index, (text, a)) in boxes.iter().enumerate() {
        if a[0] < 0.0 || a[1] < 0.0 || a[2] > canvas[2] || a[3] > canvas[3] {
            faults.push(format!("{text:?} leaves the canvas"));
        }
        let meets = |b: &[f32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        let met = boxes[..index].iter().filter(|other| meets(&other.1));
        faults.extend(met.map(|other| format!("{text:?} overlaps {:?}", other.0)));
    }
    faults
}

/// Checks that `svg` is well formed, and that no text overlaps another or leaves the canvas.
pub fn assert_tidy(name: &str, svg: &str) {
    let faults = faults(svg);
    assert!(faults.is_empty(), "{name}, {}: {faults:#?}", svg.lines().take(2).collect::<String>());
}

#[test]
fn the_check_sees_overlaps_and_clipping() {
    let line = |x| format!("<text x='{x}' y='0' font-size='10' text-anchor='start'>Ur</text>");
    let svg = format!("<svg viewBox='0 0 100 20'>{}</svg>", [0, 5, 50, 95].map(line).concat());
    assert_eq!(faults(&svg), ["\"Ur\" overlaps \"Ur\"", "\"Ur\" leaves the canvas"]);
}
