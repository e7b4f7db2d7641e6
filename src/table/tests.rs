use super::*;

rows! {
    struct Purse {
        seat: Option<Seat>,
        agent: String,
        gain: i64,
        share: Option<f64> = None,
    }
}

fn purse(agent: &str, gain: i64) -> Purse {
    Purse { seat: Some(Seat::A), agent: agent.into(), gain, share: Some(0.1) }
}

fn read(text: &str) -> crate::Result<Vec<Purse>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.csv"), text).unwrap();
    file::read_rows(&folder.path().join("t.csv"))
}

#[test]
fn names_cannot_act_as_formulas_and_come_back_as_they_were() {
    let names = ["=1+1", "'quoted", "-x", "@y", " +z", "a,\"b\"\n烏", "007", "", "null"];
    let rows = names.map(|name| purse(name, -3));
    let folder = tempfile::tempdir().unwrap();
    file::write(folder.path(), "t", &frame(&rows)).unwrap();
    let [csv, parquet] = file::paths(folder.path(), "t");
    let text = std::fs::read_to_string(&csv).unwrap();
    assert!(text.contains("a,'=1+1,-3,0.1\na,''quoted,-3,0.1\na,'-x,-3,0.1\na,'@y,"), "{text}");
    assert_eq!(file::read_rows::<Purse>(&csv).unwrap(), rows);
    assert!(file::read_parquet(&parquet).unwrap().equals_missing(&frame(&rows)));
}

#[test]
fn a_streamed_table_has_the_bytes_of_one_written_whole() {
    let rows: Vec<_> = (0..140_000).map(|gain| purse("x", gain)).collect();
    let folder = tempfile::tempdir().unwrap();
    file::write(folder.path(), "whole", &frame(&rows)).unwrap();
    let mut stream = file::Stream::create(folder.path(), "streamed").unwrap();
    rows.into_iter().try_for_each(|row| stream.push(row)).and_then(|()| stream.finish()).unwrap();
    let bytes = |name| file::paths(folder.path(), name).map(|path| std::fs::read(path).unwrap());
    assert!(bytes("whole")[0].ends_with(b"\na,x,139999,0.1\n"));
    assert!(bytes("whole") == bytes("streamed"));
}

#[test]
fn only_a_column_added_later_may_be_missing() {
    let rows = read("\u{feff}gain,other,agent,seat\r\n2,?,x,\r\n").unwrap();
    assert_eq!(rows, [Purse { seat: None, share: None, ..purse("x", 2) }]);
    for (text, cause) in [
        ("gain,agent\n2,x\n", "no column `seat`"),
        ("gain,agent,seat\n2,x,a\nmany,x,a\n", "on line 3, `many` is not a valid `gain`"),
        ("gain,agent,seat,share\n2,x,a,NaN\n", "`NaN` is not a valid `share`"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
