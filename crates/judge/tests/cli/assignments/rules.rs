//! Rules on the code. What syntax counts as what is tested in judge-source.

use super::{assignment, judged};

#[test]
fn a_broken_rule_costs_its_points_and_says_where() {
    let rules = "[[rules]]\nforbid = ['call sorted', 'import numpy']\nmessage = 'Sort by hand.'\npoints = 30
        [[rules]]\nrequire = 'recursion'\npoints = 5";
    let site = assignment(rules, &[("", "3\n")]);
    let recursive = "def f(n): return n and f(n - 1) + 1\n";
    let clean = judged(&site, "a.py", &format!("{recursive}# sorted(x)\ns = 'import numpy; sorted(x)'\nprint(f(3))"));
    assert_eq!((&clean["verdict"], &clean["score"]), (&"AC".into(), &100.into()));
    let own = judged(&site, "a.py", &format!("{recursive}def sorted(x): return x\nprint(sorted(3))"));
    assert_eq!(own["score"], 100);
    site.write("class/ana.py", "\nprint(f'{sorted([3])[0]}')");
    let shown = site.judge(&["run", "p", "class/ana.py"]).exits(1);
    shown
        .says("rule: line 2 of ana.py has a call of `sorted`: Sort by hand. (−30)")
        .says("lacks recursion (−5)")
        .says("PA 65/100");
    site.judge(&["grade", "class", "--problem", "p"]).exits(0).says("Rules on the code");
    assert!(site.read("grades/feedback/ana.html").contains("Sort by hand."));
    assert_eq!(judged(&site, "a.py", "print(sorted([4]))")["score"], 0);
}

#[test]
fn a_rule_that_cannot_be_checked_costs_nothing_and_is_noted() {
    let site = assignment("[[rules]]\nforbid = 'recursion'", &[("", "3\n")]);
    let result = judged(&site, "a.py", "def pop(items): return items.pop()\nprint(pop([3]))");
    assert_eq!((&result["score"], &result["observations"][0]["topic"]), (&100.into(), &"rule".into()));
    assert_eq!(judged(&site, "a.py", "def f(n): return n if n == 3 else f(3)\nprint(f(1))")["score"], 0);
}
