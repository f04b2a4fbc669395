//! Output against the answer, where there is no checker.

use judge_core::TestResult;

use crate::support::Lab;

async fn compared(settings: &str, answer: &str, output: &str) -> TestResult {
    let lab = Lab::new(1);
    lab.write_problem(&format!("[compare]\n{settings}"), &[("g", "", "1")]).write("testdata/p/g/1.ans", answer);
    lab.judge(&format!("print {}", output.replace('\n', "\\n").replace('\r', "\\r"))).await.tests.remove(0)
}

#[tokio::test]
async fn space_case_and_floats_are_compared_as_the_problem_says() {
    for (settings, answer, output, verdict) in [
        ("", "1 2\n", "1 2 \r\n", "AC"),
        ("", "1 2\n", "12\n", "WA"),
        ("mode = 'exact'", "1 2\n", "1 2\n", "AC"),
        ("", "Yes\n", "YES", "WA"),
        ("mode = 'case-insensitive'", "Yes\n", "YES", "AC"),
        ("mode = 'float'\nabsolute = 1e-3", "x 0.5\n", "x +.5004", "AC"),
        ("mode = 'float'\nabsolute = 1e-3", "x 0.5\n", "x 0.502", "WA"),
    ] {
        assert_eq!(compared(settings, answer, output).await.verdict.code(), verdict, "{settings}: {output:?}");
    }
}

#[tokio::test]
async fn a_difference_in_whitespace_alone_is_called_that_and_made_visible() {
    let result = compared("mode = 'exact'", "1 2\n", "1 2 \r\n").await;
    assert_eq!(result.message, "line 1: only whitespace differs");
    assert_eq!(result.detail.unwrap().diff.unwrap().lines[1].text, "1 2·\\r");
}

#[tokio::test]
async fn output_that_is_short_or_long_is_called_that() {
    for (output, message) in [
        ("", "line 1: the output is empty"),
        ("1\n", "line 2: the output ends too soon"),
        ("1\n2\n3\n", "line 3: there is extra output"),
    ] {
        assert_eq!(compared("", "1\n2\n", output).await.message, message);
    }
}

/// The verdict on the first of two tests.
async fn verdict_among(settings: &str, answers: [&str; 2], output: &str) -> &'static str {
    let lab = Lab::new(1);
    lab.write_problem(&format!("[compare]\n{settings}"), &[("g", "", "1 2")]);
    lab.write("testdata/p/g/1.ans", answers[0]).write("testdata/p/g/2.ans", answers[1]);
    lab.judge(&format!("print {}", output.replace('\n', "\\n"))).await.tests[0].verdict.code()
}

#[tokio::test]
async fn a_pattern_or_the_numbers_pick_what_is_compared() {
    let median = r"pattern = '(-?\d+) is the median|median is (\d+)'";
    for (settings, answer, output, verdict) in [
        (median, "Enter 3 > 6 is the median\n", "Give me 4. The median is 6!", "AC"),
        (median, "6 is the median\n", "-6 is the median", "WA"),
        (median, "6 is the median\n", "6 is the median\n7 is the median", "WA"),
        (median, "6 is the median\n", "6", "WA"),
        (median, "6 is the median\n", "6 is the median\n6 is the median", "AC"),
        (median, "6 is the median\n6 is the median\n", "6 is the median", "WA"),
        ("mode = 'numbers'", "Mean: 2.5 of 4\n", "mean=2.50, n=4.", "AC"),
        ("mode = 'numbers'", "2.5 4\n", "4 2.5", "WA"),
        ("mode = 'numbers'", "2.5\n", "2.5 2.5", "WA"),
        ("mode = 'numbers'", "impossible\n", "", "WA"),
        ("mode = 'numbers'\nabsolute = 0.1", "2.5\n", "about 2.54", "AC"),
    ] {
        assert_eq!(verdict_among(settings, [answer, answer], output).await, verdict, "{settings}: {output:?}");
    }
}

#[tokio::test]
async fn prompts_are_ignored_on_both_sides_and_results_never_are() {
    let prompted = ["Enter n: 120\n", "Enter n: 6\n"];
    let labelled = ["a = b = Min: 1\nMax: 2\n", "a = b = Min: 3\nMax: 4\n"];
    for (answers, output, verdict) in [
        (prompted, "120", "AC"),
        (prompted, "Please type a number (n > 0)\nn? 120\nAgain? ", "AC"),
        (prompted, "Въведи n: 120", "AC"),
        (prompted, "Enter n: 121", "WA"),
        (prompted, "Enter n: 6\n120", "WA"),
        (prompted, "Enter: 120\nEnter: 6", "WA"),
        (prompted, "6: 120", "WA"),
        (prompted, "Enter 120", "WA"),
        (labelled, "First: Second: Min: 1\nMax: 2", "AC"),
        (labelled, "Min:1\nMax:2", "AC"),
        (labelled, "Max: 1\nMin: 2", "WA"),
        (["Even: 4\n", "Odd: 3\n"], "Odd: 4", "WA"),
        (["Please enter a positive number\n", "5\n"], "", "WA"),
    ] {
        assert_eq!(verdict_among("mode = 'ignore-prompts'", answers, output).await, verdict, "{output:?}");
    }
}

#[tokio::test]
async fn a_prompt_with_no_mark_ends_where_its_string_in_the_source_does() {
    let lab = Lab::new(1);
    lab.write_problem("compare.mode = 'ignore-prompts'", &[("g", "", "5")]);
    assert_eq!(lab.judge("print Enter a number 5\ninput('Enter a number ')").await.verdict.code(), "AC");
    assert_eq!(lab.judge("print Enter number 1 5\ninput(f'Enter number {k} ')").await.verdict.code(), "AC");
    assert_eq!(lab.judge("print Enter a number 5").await.verdict.code(), "WA");
}
