//! Compares the value of a call with its answer. Both are written as literals, in the notation of any of the languages.

use judge_problem::{Comparison, Tolerance};
use judge_source::Grammar;

use crate::check::same_number;

const MAX_DEPTH: usize = 100;
/// Without a tolerance, fractions may still differ by rounding: 0.1 + 0.2 is 0.3.
const ROUNDING: Tolerance = Tolerance { absolute: 1e-12, relative: 1e-9 };

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Nothing,
    Truth(bool),
    Number(String),
    Text(String),
    /// Anything else, such as `Point(1, 2)`, or text without quotes.
    Word(String),
    /// With its opening bracket.
    List(char, Vec<Value>),
    /// An entry of a map.
    Pair(Box<(Value, Value)>),
}

pub(crate) fn is_right(grammar: Option<Grammar>, how: Comparison, answer: &str, value: &str) -> bool {
    let [answer, value] = [answer, value].map(str::trim);
    answer == value || Rules { grammar, how }.same(&parse(answer), &parse(value))
}

struct Rules {
    grammar: Option<Grammar>,
    how: Comparison,
}

impl Rules {
    fn same(&self, expected: &Value, actual: &Value) -> bool {
        use Value::*;
        let is_python = self.grammar == Some(Grammar::Python);
        match (expected, actual) {
            (Number(a), Number(b)) => {
                let is_whole = |number: &str| !number.contains(['.', 'e', 'E']);
                let rounding = (!is_whole(a) || !is_whole(b)).then_some(ROUNDING);
                same_number(self.how.tolerance.or(rounding), a.as_bytes(), b.as_bytes())
            }
            (Truth(truth), Number(number)) | (Number(number), Truth(truth)) => {
                let is_number = matches!(self.grammar, Some(Grammar::C | Grammar::Cpp | Grammar::Python));
                is_number && number == if *truth { "1" } else { "0" }
            }
            (Text(a) | Word(a), Text(b)) => a == b || (self.how.ignore_case && a.to_lowercase() == b.to_lowercase()),
            (Word(a), Word(b)) => a.split_whitespace().collect::<String>() == b.split_whitespace().collect::<String>(),
            (Pair(a), Pair(b)) => self.same(&a.0, &b.0) && self.same(&a.1, &b.1),
            // Only in Python do the brackets tell types apart. Elsewhere an array is written in any of them.
            (List(bracket, a), List(actual_bracket, b))
                if a.len() == b.len() && (!is_python || bracket == actual_bracket) =>
            {
                let [mut a, mut b] = [a, b].map(|items| items.iter().collect::<Vec<_>>());
                if *actual_bracket == '{' {
                    [&mut a, &mut b].into_iter().for_each(|items| items.sort_by_cached_key(|item| order(item)));
                }
                a.iter().zip(b).all(|(a, b)| self.same(a, b))
            }
            _ => expected == actual,
        }
    }
}

/// A key that values which may be the same have in common.
fn order(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{:?}", number.parse::<f64>().ok()),
        Value::Text(text) | Value::Word(text) => text.to_lowercase(),
        Value::List(_, items) => items.iter().map(order).collect::<Vec<_>>().join(","),
        Value::Pair(pair) => order(&pair.0),
        other => format!("{other:?}"),
    }
}

fn parse(text: &str) -> Value {
    let mut reader = Reader(text);
    match reader.value(0) {
        Some(value) if reader.0.trim().is_empty() => value,
        _ => Value::Word(text.into()),
    }
}

/// What is still to be read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, signs: &[char]) -> Option<char> {
        self.0 = self.0.trim_start();
        let sign = self.0.chars().next().filter(|c| signs.contains(c))?;
        self.0 = &self.0[1..];
        Some(sign)
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        match self.take(&['"', '\'', '[', '(', '{']) {
            _ if depth > MAX_DEPTH => None,
            Some(quote @ ('"' | '\'')) => self.text(quote),
            Some(bracket) => self.list(bracket, depth),
            None => self.word(),
        }
    }

    fn list(&mut self, bracket: char, depth: usize) -> Option<Value> {
        let mut items = Vec::new();
        while self.take(&[']', ')', '}']).is_none() {
            let mut item = self.value(depth + 1)?;
            if self.take(&[':', '=']).is_some() {
                item = Value::Pair(Box::new((item, self.value(depth + 1)?)));
            }
            items.push(item);
            self.take(&[',']);
        }
        Some(Value::List(bracket, items))
    }

    fn text(&mut self, quote: char) -> Option<Value> {
        let mut text = String::new();
        let mut rest = self.0.chars();
        loop {
            text.push(match rest.next()? {
                c if c == quote => break,
                '\\' => match rest.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    kind @ ('x' | 'u') => {
                        let digits: String = rest.by_ref().take(if kind == 'x' { 2 } else { 4 }).collect();
                        char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                    }
                    other => other,
                },
                c => c,
            });
        }
        self.0 = rest.as_str();
        Some(Value::Text(text))
    }

    fn word(&mut self) -> Option<Value> {
        let mut depth = 0;
        let end = self.0.find(|c| {
            depth += i32::from(matches!(c, '(' | '[' | '{')) - i32::from(matches!(c, ')' | ']' | '}'));
            depth < 0 || (depth == 0 && matches!(c, ',' | ':' | '='))
        });
        let (word, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        Some(match word.trim() {
            "" => return None,
            "None" | "null" | "NULL" | "nullptr" => Value::Nothing,
            "True" | "true" => Value::Truth(true),
            "False" | "false" => Value::Truth(false),
            "set()" => Value::List('{', Vec::new()),
            word if word.parse::<f64>().is_ok() && word.contains(|c: char| c.is_ascii_digit()) => {
                Value::Number(word.into())
            }
            word => Value::Word(word.into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn right(grammar: Grammar, answer: &str, value: &str) -> bool {
        is_right(Some(grammar), Comparison::default(), answer, value)
    }

    #[test]
    fn equal_values_may_be_written_differently() {
        for (answer, value) in [
            ("(1,5)", "(1, 5)"),
            ("\"it's\"", "'it\\'s'"),
            ("{'b': [1], 'a': 2}", "{'a': 2, 'b': [1]}"),
            ("{10, 9}", "{9, 10}"),
            ("0.3", "0.30000000000000004"),
            ("2", "2.0"),
            ("hello, world", "'hello, world'"),
            ("Point(x=1,y=2)", "Point(x=1, y=2)"),
        ] {
            assert!(right(Grammar::Python, answer, value), "{value} for {answer}");
        }
        assert!(right(Grammar::Cpp, "{1, 2}", "[1, 2]") && right(Grammar::Java, "{a=1}", "{\"a\": 1}"));
    }

    #[test]
    fn different_values_are_never_right() {
        for (answer, value) in [
            ("(1, 5)", "[1, 5]"),
            ("[1, 5]", "[5, 1]"),
            ("6", "'6'"),
            ("False", "None"),
            ("None", "'None'"),
            ("'a b'", "'ab'"),
            ("100000000000000000001", "100000000000000000000"),
            ("[1]", "[1, 1]"),
            ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}"),
        ] {
            assert!(!right(Grammar::Python, answer, value), "{value} for {answer}");
        }
        assert!(!right(Grammar::JavaScript, "true", "1") && !right(Grammar::Cpp, "{1, 2}", "[2, 1]"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_text_is_the_same_as_a_number_that_it_does_not_hold(text in r#"[\[\](){},:='"\\ 1aéx.]{0,12}"#) {
            prop_assert!(!right(Grammar::Python, "7", &text) && !right(Grammar::Java, &text, "[7]"));
        }
    }
}
