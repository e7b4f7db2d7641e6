use super::column::Values;
use super::*;
use crate::game::Seat;
use crate::sim::tally::GameRecord;

#[test]
fn names_cannot_act_as_formulas_and_come_back_as_they_were() {
    let row = |agent: &str| CounterRow {
        matchup: 1,
        seat: Seat::A,
        agent: agent.into(),
        net_counters: -3,
        games: 2,
    };
    let rows = ["=1+1", "'quoted", "-x", "@y", " +z", "a,\"b\"\n烏"].map(row);
    let folder = tempfile::tempdir().unwrap();
    file::write(folder.path(), "counters", &rows).unwrap();
    let text = std::fs::read_to_string(folder.path().join("counters.csv")).unwrap();
    assert!(
        text.contains("1,a,'=1+1,-3,2\n1,a,''quoted,-3,2\n1,a,'-x,-3,2\n1,a,'@y,-3,2\n"),
        "{text}"
    );
    assert_eq!(file::read::<CounterRow>(folder.path(), "counters", true).unwrap(), rows);
}

#[test]
fn the_games_table_is_the_same_however_the_appends_are_cut() {
    let record = |rolls| GameRecord {
        first: Seat::A,
        winner: (rolls > 0).then_some(Seat::B),
        rolls,
        moves: 2,
        turns: 3,
        captures: 4,
    };
    let games: Vec<_> = (0..140_000).map(|game| record(game % 300)).collect();
    let written = |cut: usize| {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = GamesWriter::create(folder.path()).unwrap();
        for (first, part) in (1..).step_by(cut).zip(games.chunks(cut)) {
            writer.append(1, first, part).unwrap();
        }
        writer.finish().unwrap();
        ["games.csv", "games.parquet"].map(|name| std::fs::read(folder.path().join(name)).unwrap())
    };
    let whole = written(games.len());
    assert!(whole[0].ends_with(b"\n1,140000,a,b,199,2,3,4\n"));
    assert!(whole == written(777));
}

#[test]
fn a_swept_column_takes_the_narrowest_type() {
    assert_eq!(Values::infer(&[Some("3"), None]), Values::Whole(vec![Some(3), None]));
    assert_eq!(Values::infer(&[Some("0"), Some("0.5")]), Values::Real(vec![Some(0.0), Some(0.5)]));
    assert_eq!(Values::infer(&[Some("true")]), Values::Flag(vec![Some(true)]));
    assert!(matches!(Values::infer(&[Some("3"), Some("nan")]), Values::Text(_)));
}
