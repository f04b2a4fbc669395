use judge_kit::Strict;

/// A count, then that many numbers on one line.
fn read_list(text: impl Into<Vec<u8>>) -> Result<Vec<i64>, String> {
    let mut input = Strict::new(text);
    let count = input.int("n", 1..=3)?;
    input.newline()?;
    let mut items = Vec::new();
    for index in 1..=count {
        items.push(input.int("an item", -9..=9)?);
        input.separator(index == count)?;
    }
    input.end().map(|()| items)
}

#[test]
fn a_clean_input_is_read_up_to_its_bounds() {
    assert_eq!(read_list("3\n-9 0 9\n"), Ok(vec![-9, 0, 9]));
}

#[test]
fn every_stray_or_missing_byte_is_refused_with_its_line() {
    for (text, message) in [
        ("", "line 1: expected n, found the end of the input"),
        (" 1\n5\n", "line 1: expected n, found ` `"),
        ("\u{feff}1\n5\n", r"line 1: expected n, found `\xef`"),
        ("1\r\n5\r\n", r"line 1: expected a line break, found `\r`"),
        ("1\n\n5\n", r"line 2: expected an item, found `\n`"),
        ("2\n5  6\n", "line 2: expected an item, found ` `"),
        ("2\n5\t6\n", r"line 2: expected a space, found `\t`"),
        ("2\n5\n6\n", r"line 2: expected a space, found `\n`"),
        ("1\n5 \n", "line 2: expected a line break, found ` `"),
        ("1\n5\0\n", r"line 2: expected a line break, found `\x00`"),
        ("1\n5", "line 2: expected a line break, found the end of the input"),
        ("1\n5\n\n", r"line 3: expected the end of the input, found `\n`"),
    ] {
        assert_eq!(read_list(text), Err(message.into()), "{text:?}");
    }
}

#[test]
fn an_integer_has_one_spelling() {
    for token in ["+1", "01", "00", "-0", "-", "1.0", "1e0", "0x1", "1_0", "9223372036854775808"] {
        assert_eq!(read_list(format!("{token}\n")), Err(format!("line 1: n is `{token}`, not an integer")));
    }
}

#[test]
fn an_integer_just_past_a_bound_is_refused() {
    assert_eq!(read_list("0\n"), Err("line 1: n is 0, outside 1..=3".into()));
    assert_eq!(read_list("1\n10\n"), Err("line 2: an item is 10, outside -9..=9".into()));
}

#[test]
fn integers_span_all_64_bits() {
    for value in [i64::MIN, i64::MAX] {
        assert_eq!(Strict::new(value.to_string()).int("x", i64::MIN..=i64::MAX), Ok(value));
    }
}

#[test]
fn a_long_token_is_cut_short_in_the_message() {
    assert_eq!(read_list("x".repeat(41)), Err(format!("line 1: n is `{}…`, not an integer", "x".repeat(40))));
}

#[test]
fn a_word_keeps_to_its_alphabet_and_length() {
    let word = |text: &str| Strict::new(text).word("the board", "HT", 2..=3);
    assert_eq!(word("HT 1"), Ok("HT".into()));
    assert_eq!(word("HTT"), Ok("HTT".into()));
    assert_eq!(word("Ht"), Err("line 1: the board holds 't', which is not one of HT".into()));
    assert_eq!(word("H"), Err("line 1: the length of the board is 1, outside 2..=3".into()));
    assert_eq!(word("HTHT"), Err("line 1: the length of the board is 4, outside 2..=3".into()));
}

#[test]
fn a_token_is_printable_ascii() {
    let mut input = Strict::new("!a~é");
    assert_eq!(input.token("a name"), Ok("!a~".into()));
    assert_eq!(input.token("a name"), Err(r"line 1: expected a name, found `\xc3`".into()));
}

#[test]
fn conditions_of_the_validator_name_the_current_line() {
    let mut input = Strict::new("\n");
    input.newline().unwrap();
    assert_eq!(input.require(true, "the graph has a cycle"), Ok(()));
    assert_eq!(input.require(false, "the graph has a cycle"), Err("line 2: the graph has a cycle".into()));
    assert_eq!(input.bounded("the area", 25, 4..=25), Ok(25));
    assert_eq!(input.bounded("the area", 26, 4..=25), Err("line 2: the area is 26, outside 4..=25".into()));
}
