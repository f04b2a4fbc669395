//! `judge run`: verdicts, scores, and what it shows.

use crate::support::Site;

#[test]
fn a_right_program_is_accepted() {
    let result = Site::new().with_sum().submit("sum", "a.py", "print(3)");
    assert_eq!((&result["verdict"], &result["score"]), (&"AC".into(), &100.into()));
}
