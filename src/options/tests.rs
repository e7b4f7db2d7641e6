use proptest::prelude::*;

use super::Spec;
use super::value::{Fraction, whole};
use crate::testing::seeded;
use crate::{AgentSpec, Dice, Rules};

#[test]
fn counts_are_read_as_people_write_them() {
    for text in ["1000000", "1_000_000", "1e6", "1M", " 1m ", "1000k", "0.001B", "1000000.0"] {
        assert_eq!(whole(text, 0..=u64::MAX).unwrap(), 1_000_000, "{text}");
    }
    assert_eq!(whole("18446744073709551615", 0..=u64::MAX).unwrap(), u64::MAX);
}

#[test]
fn counts_that_could_be_misread_are_refused() {
    for text in
        ["1.000", "10.000", "1,000", "1.5", "-1", "", "M", "1e", "1e99", "18446744073709551616"]
    {
        assert!(whole(text, 0..=u64::MAX).is_err(), "{text}");
    }
}

#[test]
fn chances_are_exact() {
    for text in ["0.51", "51%", "51/100", "5.1e-1", ".510"] {
        assert_eq!(Fraction::chance(text).unwrap(), Fraction::new(51, 100), "{text}");
    }
}

#[test]
fn brackets_protect_a_nested_spec() {
    let spec = Spec::parse(" Finkel : Dice=(binary:count=3,no_marks=4), exact-exit = no").unwrap();
    assert_eq!(spec.to_string(), "finkel:dice=(binary:count=3,no_marks=4),exact_exit=no");
}

#[test]
fn dice_have_the_tables_of_their_definitions() {
    type Ways = [(u8, f64)];
    let tables: [(&str, f64, &Ways); 6] = [
        ("four-binary", 16.0, &[(0, 1.0), (1, 4.0), (2, 6.0), (3, 4.0), (4, 1.0)]),
        ("three-binary", 8.0, &[(1, 3.0), (2, 3.0), (3, 1.0), (4, 1.0)]),
        ("stick", 4.0, &[(1, 1.0), (2, 1.0), (3, 1.0), (4, 1.0)]),
        ("tablet", 8.0, &[(0, 4.0), (5, 1.0), (6, 1.0), (7, 1.0), (10, 1.0)]),
        ("knucklebone", 10.0, &[(1, 1.0), (3, 4.0), (4, 4.0), (6, 1.0)]),
        ("faces:values=2+1+2,weights=0.25+1/3+0.25", 5.0, &[(1, 2.0), (2, 3.0)]),
    ];
    for (name, total, table) in tables {
        let dice: Dice = name.parse().unwrap();
        let expected: Vec<_> = table.iter().map(|&(value, ways)| (value, ways / total)).collect();
        assert_eq!(
            dice.outcomes().iter().map(|o| (o.value, o.chance)).collect::<Vec<_>>(),
            expected
        );
    }
}

/// Specs made of real words and awkward values, so that most get past the first check.
fn likely_spec() -> impl Strategy<Value = String> {
    let name = "finkel|masters|tablet|binary|faces|d4|priority|weighted|greedy|expectimax|mcts|perfect|external";
    let key = "pieces|route|rosettes|dice|exact_exit|count|mark_chance|no_marks|values|weights|prefer|noise|\
               capture|objective|stake|counters|penalty|swallow_entry|eagle_value|depth|playouts|command";
    let item = "[0-9]{1,3}|[01]\\.[0-9]{0,12}|[0-9]e-?[0-9]{1,3}|[0-9]{1,10}/[0-9]{1,10}|[OMX][0-9]{1,2}(-[OMX][0-9]{1,2})?|\
                none|bell|nan|inf|front|avoid-|\\(faces:values=[0-9]\\+[0-9]{2}\\)|[-+,:=()%é ]{0,3}";
    let pattern = format!("({name}):(({key})=({item})(\\+({item})){{0,2}},){{0,3}}");
    proptest::string::string_regex(&pattern).unwrap()
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_spec_is_refused_with_a_fix_or_parses_back(text in prop_oneof![9 => likely_spec(), 1 => ".{0,40}"]) {
        let stored = [
            text.parse::<Rules>().map(|rules| (rules.identity(), rules.resolved().to_string().parse::<Rules>().unwrap().identity())),
            text.parse::<Dice>().map(|dice| (format!("{dice:?}"), format!("{:?}", dice.to_string().parse::<Dice>().unwrap()))),
            text.parse::<AgentSpec>().map(|agent| (agent.identity(), agent.resolved().to_string().parse::<AgentSpec>().unwrap().identity())),
        ];
        for outcome in stored {
            match outcome {
                Ok((first, again)) => prop_assert_eq!(first, again),
                Err(error) => prop_assert!(error.to_string().contains("help: "), "{}", error),
            }
        }
    }
}
