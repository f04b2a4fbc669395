//! The cases that JUnit finds in a set of Java files.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::grammar::{children, text_of, walk};
use crate::parsed::Parsed;

const TEST_MARKS: [&str; 6] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"];
const OFF_MARKS: [&str; 2] = ["Disabled", "Ignore"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JunitCase {
    /// The place of its file among those that were given.
    pub file: usize,
    /// As the JVM names it: `shop.CartTest$Empty`.
    pub class: String,
    pub method: String,
}

struct Class {
    file: usize,
    name: String,
    parent: String,
    is_run: bool,
    /// Each with whether it is marked as a test.
    methods: Vec<(String, bool)>,
}

/// In the order of the files. A case that is switched off is none.
pub fn junit_cases(files: &[&str]) -> Vec<JunitCase> {
    let classes: Vec<Class> = files.iter().enumerate().flat_map(|(file, text)| classes(file, text)).collect();
    let by_name: HashMap<&str, &Class> =
        classes.iter().map(|class| (class.name.rsplit(['.', '$']).next().unwrap_or_default(), class)).collect();
    let mut cases: Vec<JunitCase> = Vec::new();
    for class in classes.iter().filter(|class| class.is_run) {
        let line = std::iter::successors(Some(class), |class| by_name.get(class.parent.as_str()).copied());
        let line: Vec<&Class> = line.take(classes.len()).collect();
        let is_junit_3 = line.iter().any(|class| class.parent == "TestCase");
        for (method, is_marked) in line.iter().flat_map(|class| &class.methods) {
            let case = JunitCase { file: class.file, class: class.name.clone(), method: method.clone() };
            if (*is_marked || (is_junit_3 && method.starts_with("test"))) && !cases.contains(&case) {
                cases.push(case);
            }
        }
    }
    cases
}

fn classes(file: usize, text: &str) -> Vec<Class> {
    let parsed = Parsed::new("a.java", text);
    let Some(tree) = &parsed.tree else { return Vec::new() };
    let name_of = |node: &Node| text_of(text, node.child_by_field_name("name")).to_owned();
    let mut package = String::new();
    let mut classes = Vec::new();
    walk(tree.root_node(), |node, ancestors| {
        if node.kind() == "package_declaration" {
            package = format!("{}.", text_of(text, node.named_child(0)));
        }
        if node.kind() == "class_declaration" {
            let nesting: Vec<&Node> =
                ancestors.iter().chain([&node]).filter(|node| node.kind() == "class_declaration").collect();
            let members = node.child_by_field_name("body").map(children).unwrap_or_default();
            let methods =
                members.iter().filter(|node| node.kind() == "method_declaration" && !has(node, &OFF_MARKS, text));
            let parent = text_of(text, node.child_by_field_name("superclass").and_then(|clause| clause.named_child(0)));
            classes.push(Class {
                file,
                name: package.clone() + &nesting.iter().map(|node| name_of(node)).collect::<Vec<_>>().join("$"),
                parent: last_name(parent).into(),
                is_run: !has(&node, &["abstract"], text) && !nesting.iter().any(|node| has(node, &OFF_MARKS, text)),
                methods: methods.map(|node| (name_of(node), has(node, &TEST_MARKS, text))).collect(),
            });
        }
        node.kind() != "method_declaration"
    });
    classes
}

/// Whether a declaration has one of these modifiers or annotations.
fn has(declaration: &Node, marks: &[&str], text: &str) -> bool {
    let mut modifiers =
        children(*declaration).into_iter().filter(|child| child.kind() == "modifiers").flat_map(children);
    modifiers.any(|node| marks.contains(&last_name(text_of(text, node.child_by_field_name("name").or(Some(node))))))
}

/// `a.List<b.C>` is `List`.
fn last_name(name: &str) -> &str {
    name.split('<').next().unwrap_or_default().rsplit('.').next().unwrap_or_default().trim()
}
