//! The report in a real browser.

use std::process::Command;

use super::run;
use crate::support::Lab;

/// Shows the report in frames as wide as a phone and a desktop, and writes down what it finds.
/// The second pair has the font that a reader without DejaVu gets.
const PROBE: &str = r#"<!DOCTYPE html><meta charset="utf-8">
<iframe src="out/report.html" width="360"></iframe><iframe src="out/report.html" width="1200"></iframe>
<iframe src="out/report.html" width="360"></iframe><iframe src="out/report.html" width="1200"></iframe>
<script>
onload = () => {
  const probe = (frame, index) => {
    const page = frame.contentDocument, root = page.documentElement;
    page.querySelectorAll("details").forEach(folded => folded.open = true);
    const charts = [...page.querySelectorAll("figure > svg")].filter(svg => svg.getClientRects().length);
    if (index > 1) charts.forEach(svg => svg.setAttribute("font-family", "Helvetica,Arial,sans-serif"));
    const clipped = charts.flatMap(svg => [...svg.querySelectorAll("text")].filter(text => {
      const [inner, outer] = [text, svg].map(node => node.getBoundingClientRect());
      return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
    }));
    return {
      title: page.querySelector("h1").textContent,
      charts: charts.length,
      least_scale: Math.min(...charts.map(svg => svg.getBoundingClientRect().width / svg.getAttribute("width"))),
      clipped: clipped.map(text => text.textContent),
      overflow: root.scrollWidth - root.clientWidth,
      scripts: page.scripts.length,
      requests: frame.contentWindow.performance.getEntriesByType("resource").length,
    };
  };
  const found = JSON.stringify([...document.querySelectorAll("iframe")].map(probe));
  document.body.textContent = found.replace(/[<>&]/g, sign => "\\u00" + sign.charCodeAt(0).toString(16));
};
</script>"#;

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

fn chromium(lab: &Lab, page: &str) -> String {
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                 --disable-background-networking --disable-component-update --hide-scrollbars \
                 --allow-file-access-from-files --dump-dom";
    let done = Command::new("chromium")
        .args(flags.split(' '))
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", lab.path("profile").display()))
        .arg(lab.path(page))
        .output()
        .expect("chromium is on PATH");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_report_fits_a_phone_and_a_desktop_needs_chromium() {
    let lab = run(include_str!("names.toml"));
    lab.write("probe.html", PROBE);
    let dom = chromium(&lab, "probe.html");
    let found = dom.split(['>', '<']).find(|part| part.starts_with("[{")).expect(&dom);
    let frames: Vec<serde_json::Value> = serde_json::from_str(found).unwrap();
    assert_eq!(frames.len(), 4);
    for frame in frames {
        assert!(
            frame["title"].as_str().unwrap().starts_with("</title><script>alert(1)</script> &")
        );
        assert_eq!(
            frame["charts"],
            lab.read("out/report.html").matches("role=\"img\"").count() / 2
        );
        assert!(frame["least_scale"].as_f64().unwrap() > 0.9, "{frame}");
        assert_eq!(frame["clipped"], serde_json::json!([]));
        assert_eq!([&frame["overflow"], &frame["scripts"], &frame["requests"]], [0, 0, 0]);
    }
}
