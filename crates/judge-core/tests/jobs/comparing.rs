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
