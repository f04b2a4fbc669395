//! Global variables. Constants are none.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::grammar::{Grammar, children, text_of, walk};

const SCRIPT_FUNCTIONS: [&str; 5] =
    ["function_definition", "function_declaration", "function_expression", "arrow_function", "method_definition"];

/// Where each is declared or, in a script, where a function uses one.
pub(super) fn find(grammar: Grammar, root: Node, text: &str) -> Vec<usize> {
    if matches!(grammar, Grammar::Python | Grammar::JavaScript) {
        return in_script(root, text);
    }
    let mut found = Vec::new();
    walk(root, |node, _| {
        let parts = children(node);
        let modifiers =
            parts.iter().flat_map(|part| if part.kind() == "modifiers" { children(*part) } else { vec![*part] });
        let says = |words: &[&str]| modifiers.clone().any(|part| words.contains(&text_of(text, part)));
        let is_variable = match (grammar, node.kind()) {
            (Grammar::C | Grammar::Cpp, "declaration") => {
                let mut cursor = node.walk();
                let mut declarators = node.children_by_field_name("declarator", &mut cursor);
                !says(&["const", "constexpr", "extern"]) && declarators.any(|declarator| !is_prototype(declarator))
            }
            (Grammar::Java | Grammar::CSharp, "field_declaration") => {
                says(&["static"]) && !says(&["final", "readonly"])
            }
            (Grammar::Rust, "static_item") => says(&["mut"]),
            (Grammar::Go, "var_declaration") => true,
            _ => false,
        };
        found.extend(is_variable.then(|| node.start_byte()));
        let is_local =
            node.kind().contains("function") || ["method_declaration", "lambda_expression"].contains(&node.kind());
        !is_variable && !is_local
    });
    found
}

fn is_prototype(declarator: Node) -> bool {
    let mut inner = std::iter::successors(Some(declarator), |node| {
        let is_reference = node.kind() == "reference_declarator";
        if is_reference { node.named_child(0) } else { node.child_by_field_name("declarator") }
    });
    inner.any(|node| node.kind() == "function_declarator")
}

/// Every script has variables at its top. One is global only if a function uses it, and is not named in capitals.
fn in_script(root: Node, text: &str) -> Vec<usize> {
    let mut at_top = HashSet::new();
    let mut functions = Vec::new();
    walk(root, |node, ancestors| {
        let is_constant = ancestors.last().is_some_and(|parent| text_of(text, *parent).starts_with("const "));
        if matches!(node.kind(), "assignment" | "variable_declarator") && !is_constant {
            let name = node.child_by_field_name("left").or_else(|| node.child_by_field_name("name"));
            let value = node.child_by_field_name("right").or_else(|| node.child_by_field_name("value"));
            let is_function =
                value.is_some_and(|value| value.kind() == "lambda" || SCRIPT_FUNCTIONS.contains(&value.kind()));
            let is_module = text_of(text, value).starts_with("require(");
            let is_in_class = ancestors.iter().any(|above| above.kind() == "class_definition");
            if !is_function && !is_module && !is_in_class {
                at_top.insert(text_of(text, name));
            }
        }
        let is_function = SCRIPT_FUNCTIONS.contains(&node.kind());
        functions.extend(is_function.then_some(node));
        !is_function
    });
    at_top.retain(|name| name.chars().any(char::is_lowercase));
    functions.into_iter().filter_map(|function| first_use(function, &at_top, text)).collect()
}

fn first_use(function: Node, at_top: &HashSet<&str>, text: &str) -> Option<usize> {
    let mut declared = None;
    let mut locals = HashSet::new();
    let mut uses = Vec::new();
    walk(function, |node, ancestors| {
        if node.kind() == "global_statement" {
            declared.get_or_insert(node.start_byte());
        }
        if node.kind() == "identifier" && at_top.contains(text_of(text, node)) {
            match role(node, ancestors) {
                Role::Binding => drop(locals.insert(text_of(text, node))),
                Role::Use => uses.push(node),
                Role::Label => {}
            }
        }
        true
    });
    declared.or_else(|| uses.iter().find(|node| !locals.contains(text_of(text, **node))).map(Node::start_byte))
}

enum Role {
    /// It makes a local variable.
    Binding,
    Use,
    /// The `b` of `a.b`, or of `f(b=1)`.
    Label,
}

fn role(name: Node, ancestors: &[Node]) -> Role {
    let is_grouping = |node: &Node| node.kind().ends_with("_pattern") || node.kind() == "pattern_list";
    let mut above = ancestors.iter().rev();
    let mut node = name;
    let parent = loop {
        match above.next() {
            Some(parent) if is_grouping(parent) && parent.kind() != "as_pattern" => node = *parent,
            Some(parent) => break parent,
            None => return Role::Use,
        }
    };
    let is = |field: &str| parent.child_by_field_name(field) == Some(node);
    match parent.kind() {
        "attribute" if is("attribute") => Role::Label,
        "keyword_argument" if is("name") => Role::Label,
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_statement" | "for_in_clause"
            if is("left") =>
        {
            Role::Binding
        }
        kind if kind.ends_with("parameters") || kind.contains("import") => Role::Binding,
        "typed_parameter" | "as_pattern_target" | "dotted_name" | "catch_clause" => Role::Binding,
        _ if is("name") || is("parameter") => Role::Binding,
        _ => Role::Use,
    }
}
