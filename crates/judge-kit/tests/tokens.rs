use std::io::{self, BufReader, Cursor, Read};

use judge_kit::{Reply, Tokens};

fn output(bytes: impl Into<Vec<u8>>) -> Tokens {
    Tokens::of_solution(Cursor::new(bytes.into()))
}

/// A wrong answer of which the student is told only what was expected.
fn wrong<T>(expected: &str, found: &str) -> Result<T, Reply> {
    Err(Reply::wrong(format!("expected {expected}, found {found}")).tell_student(format!("expected {expected}")))
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "the disk is gone"))
    }
}

#[test]
fn any_whitespace_separates_tokens_wherever_the_buffer_ends() {
    let text = b" \t one\r\ntwo\x0b\x0cthree\n\n  four";
    for capacity in 1..=text.len() {
        let mut tokens = Tokens::of_solution(BufReader::with_capacity(capacity, &text[..]));
        for word in ["one", "two", "three", "four"] {
            assert_eq!(tokens.token("a word"), Ok(word.into()), "a buffer of {capacity}");
        }
        assert_eq!(tokens.end(), Ok(()));
    }
}

#[test]
fn nothing_is_read_past_the_space_that_ends_a_token() {
    let mut tokens = Tokens::of_solution(BufReader::new(Cursor::new("7\n").chain(Failing)));
    assert_eq!(tokens.int("x", 0..=9), Ok(7));
}

#[test]
fn a_failed_read_is_not_the_students_fault() {
    let mut tokens = Tokens::of_solution(BufReader::new(Failing));
    assert_eq!(tokens.token("x"), Err(Reply::broken("cannot read: the disk is gone")));
}

#[test]
fn missing_and_extra_output_are_wrong_answers() {
    assert_eq!(output("").token("a key"), wrong("a key", "the end of the output"));
    assert_eq!(output(" \n").int("a key", 0..=9), wrong("a key", "the end of the output"));
    assert_eq!(output("\n5\n").end(), wrong("the end of the output", "`5`"));
    assert_eq!(output(" \r\n\n").end(), Ok(()));
}

#[test]
fn an_integer_may_be_padded_or_signed() {
    for (token, value) in [("-9", -9), ("9", 9), ("+7", 7), ("007", 7), ("-0", 0)] {
        assert_eq!(output(token).int("x", -9..=9), Ok(value));
    }
}

#[test]
fn a_bad_integer_is_wrong_and_its_range_is_kept_from_the_student() {
    for token in ["10", "-10", "1.0", "1x", "-", "18446744073709551617"] {
        let expected = wrong("x, an integer in its range", &format!("`{token}` (allowed: -9..=9)"));
        assert_eq!(output(token).int("x", -9..=9), expected);
    }
}

#[test]
fn a_float_must_be_a_finite_number() {
    for (token, value) in [("3", 3.0), ("-0.25", -0.25), (".5", 0.5), ("1E3", 1000.0)] {
        assert_eq!(output(token).float("x"), Ok(value));
    }
    for token in ["nan", "NaN", "inf", "-infinity", "1e999", "1,5", "0x10"] {
        assert_eq!(output(token).float("x"), wrong("x, a number", &format!("`{token}`")));
    }
}

#[test]
fn one_of_matches_whole_words_in_their_case() {
    assert_eq!(output("no").one_of(&["yes", "no"]), Ok("no"));
    for token in ["YES", "ye", "none"] {
        assert_eq!(output(token).one_of(&["yes", "no"]), wrong("yes or no", &format!("`{token}`")));
    }
}

#[test]
fn binary_output_is_escaped_in_messages() {
    assert_eq!(output(*b"\x1b[2J\0\xff").end(), wrong("the end of the output", r"`\x1b[2J\x00\xff`"));
    assert_eq!(output(*b"a\xff").token("x"), Ok("a\u{fffd}".into()));
}

#[test]
fn a_long_token_is_read_whole_and_quoted_in_part() {
    let long = "7".repeat(100_000);
    assert_eq!(output(long.clone()).token("x"), Ok(long.clone()));
    assert_eq!(output(long.clone()).end(), wrong("the end of the output", &format!("`{}…`", &long[..40])));
}

#[test]
fn a_fault_in_the_problems_own_file_is_a_judge_error() {
    let mut answer = Tokens::of_problem("answer", Cursor::new("oops"));
    let broken = Reply::broken("in the answer: expected x, a number, found `oops`");
    assert_eq!(answer.float("x"), Err(broken.tell_student("expected x, a number")));
}

#[test]
fn blame_falls_on_whoever_wrote_the_stream() {
    assert_eq!(output("").blame("not a path"), Reply::wrong("not a path"));
    let answer = Tokens::of_problem("answer", io::empty());
    assert_eq!(answer.blame("not a path"), Reply::broken("in the answer: not a path"));
}
