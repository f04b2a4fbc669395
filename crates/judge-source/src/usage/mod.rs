//! What code uses: functions, calls, loops and globals. It goes by syntax, so a comment or a string is never one.

mod globals;
mod recursion;

use std::ops::Range;

use tree_sitter::Node;

use crate::grammar::{Grammar, children, text_of, walk};
use crate::parsed::Parsed;
use crate::token::TokenKind;

/// Each place is an offset into the text.
#[derive(Debug, Default)]
pub struct Usage {
    pub functions: Vec<Function>,
    pub calls: Vec<Call>,
    pub loops: Vec<(LoopKind, usize)>,
    pub gotos: Vec<usize>,
    pub globals: Vec<usize>,
    /// In Python, `len(x)` in a method `len` is not a call of that method. In Java it is.
    methods_need_no_receiver: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    /// The class that it is a method of.
    pub class: Option<String>,
    pub is_static: bool,
    /// Where the word `private` stands before it.
    pub private: Option<Range<usize>>,
    pub range: Range<usize>,
    parameters: usize,
}

#[derive(Debug)]
pub struct Call {
    /// With dots between its parts, as in `std.sort` or `names.sort`.
    pub path: String,
    pub at: usize,
    arguments: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    For,
    While,
}

impl Call {
    /// What it is called on, which may be empty, and its own name.
    fn parts(&self) -> (&str, &str) {
        self.path.rsplit_once('.').unwrap_or(("", &self.path))
    }

    /// Whether its path ends in `name`, which may have dots or `::` in it.
    pub fn is_of(&self, name: &str) -> bool {
        let name = dotted(name);
        self.path.strip_suffix(&name).is_some_and(|before| before.is_empty() || before.ends_with('.'))
    }

    /// Whether it surely calls this function of the same program, and not a library's of the same name.
    pub fn reaches(&self, function: &Function) -> bool {
        let (receiver, name) = self.parts();
        let is_own =
            ["", "self", "this", "cls", "Self"].contains(&receiver) || Some(receiver) == function.class.as_deref();
        name == function.name && is_own
    }
}

impl Parsed<'_> {
    /// `None` without a syntax tree. Around an error in the code, something may be missed.
    pub fn usage(&self) -> Option<Usage> {
        let (tree, grammar, text) = (self.tree.as_ref()?, self.grammar()?, self.text);
        let mut usage = Usage {
            globals: globals::find(grammar, tree.root_node(), text),
            methods_need_no_receiver: matches!(
                grammar,
                Grammar::Cpp | Grammar::CSharp | Grammar::Java | Grammar::Pascal
            ),
            ..Usage::default()
        };
        let mut macros = Vec::new();
        walk(tree.root_node(), |node, ancestors| {
            if !node.is_named() {
                return false;
            }
            usage.loops.extend(loop_kind(node.kind()).map(|kind| (kind, node.start_byte())));
            usage.calls.extend(call(node, text));
            usage.functions.extend(function(grammar, node, ancestors, text));
            match node.kind() {
                "goto_statement" | "goto" => usage.gotos.push(node.start_byte()),
                "preproc_arg" | "token_tree" => macros.push(node.byte_range()),
                _ => {}
            }
            node.kind() != "token_tree"
        });
        self.read_macros(&macros, &mut usage);
        usage.loops.sort_by_key(|&(_, at)| at);
        usage.calls.sort_by_key(|call| call.at);
        Some(usage)
    }

    /// A macro's body has no tree, so its words have to do.
    fn read_macros(&self, macros: &[Range<usize>], usage: &mut Usage) {
        if macros.is_empty() {
            return;
        }
        let tokens = self.tokens();
        for range in macros {
            let inside = &tokens[tokens.partition_point(|token| token.range.start < range.start)..];
            for token in inside.iter().take_while(|token| token.range.start < range.end) {
                let at = token.range.start;
                let rest: String =
                    self.text[token.range.end..].chars().filter(|c| !c.is_whitespace()).take(3).collect();
                match &self.text[token.range.clone()] {
                    _ if token.kind != TokenKind::Word => {}
                    "for" => usage.loops.push((LoopKind::For, at)),
                    // `do { … } while (0)` only wraps statements.
                    "while" if rest == "(0)" => {}
                    "while" => usage.loops.push((LoopKind::While, at)),
                    "goto" => usage.gotos.push(at),
                    name if rest.starts_with('(') => usage.calls.push(Call { path: name.into(), at, arguments: None }),
                    _ => {}
                }
            }
        }
    }
}

fn loop_kind(node: &str) -> Option<LoopKind> {
    match node {
        "for_statement"
        | "for_in_statement"
        | "for_in_clause"
        | "for_range_loop"
        | "enhanced_for_statement"
        | "foreach_statement"
        | "for_expression"
        | "for"
        | "foreach" => Some(LoopKind::For),
        "while_statement" | "do_statement" | "while_expression" | "loop_expression" | "while" | "repeat" => {
            Some(LoopKind::While)
        }
        _ => None,
    }
}

fn field<'t>(node: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

fn count_items(list: Node, text: &str) -> usize {
    let is_item =
        |item: &&Node| item.is_named() && !item.is_extra() && !["void", "self"].contains(&text_of(text, **item));
    children(list).iter().filter(is_item).count()
}

fn call(node: Node, text: &str) -> Option<Call> {
    let callee = match node.kind() {
        "call" | "call_expression" | "invocation_expression" | "macro_invocation" | "exprCall" => {
            field(node, &["function", "macro", "entity"])?.byte_range()
        }
        "method_invocation" => node.start_byte()..node.child_by_field_name("name")?.end_byte(),
        "object_creation_expression" | "new_expression" => field(node, &["type", "constructor"])?.byte_range(),
        _ => return None,
    };
    // A chain of calls can be as long as the file, and only its end has a name.
    const MAX_PATH: usize = 200;
    let start = text.floor_char_boundary(callee.start.max(callee.end.saturating_sub(MAX_PATH)));
    let arguments = node.child_by_field_name("arguments").map(|list| count_items(list, text));
    Some(Call { path: dotted(text.get(start..callee.end)?), at: callee.end - 1, arguments })
}

/// `std::sort<int>` is `std.sort`.
fn dotted(callee: &str) -> String {
    let path: String = callee.replace("::", ".").replace("->", ".").replace("?.", ".").split_whitespace().collect();
    let name = if path.ends_with('>') { path.split('<').next().unwrap_or_default() } else { &path };
    name.trim_matches('.').into()
}

fn function(grammar: Grammar, node: Node, ancestors: &[Node], text: &str) -> Option<Function> {
    let (name, parameters) = match node.kind() {
        "function_definition" if grammar != Grammar::Python => {
            let mut declarators = std::iter::successors(node.child_by_field_name("declarator"), |node| {
                node.child_by_field_name("declarator").or_else(|| node.named_child(0))
            });
            let declarator = declarators.find(|node| node.kind() == "function_declarator")?;
            (declarator.child_by_field_name("declarator")?, declarator.child_by_field_name("parameters"))
        }
        "function_definition"
        | "function_declaration"
        | "generator_function_declaration"
        | "function_item"
        | "method_declaration"
        | "method_definition"
        | "local_function_statement" => (node.child_by_field_name("name")?, node.child_by_field_name("parameters")),
        "defProc" => (node.child_by_field_name("header")?.child_by_field_name("name")?, None),
        // A function with no name goes by that of its variable.
        "lambda" | "lambda_expression" | "arrow_function" | "function_expression" | "func_literal" => {
            let parent = ancestors.last()?;
            let is_named = matches!(
                parent.kind(),
                "assignment" | "variable_declarator" | "init_declarator" | "assignment_expression"
            );
            (
                is_named.then(|| field(*parent, &["left", "name", "declarator"]))??,
                node.child_by_field_name("parameters"),
            )
        }
        _ => return None,
    };
    let path = dotted(text_of(text, name));
    let is_class = |node: &&Node| {
        let kinds = ["class_definition", "class_declaration", "class_specifier", "struct_specifier", "impl_item"];
        kinds.contains(&node.kind())
            || ["enum_declaration", "record_declaration", "interface_declaration"].contains(&node.kind())
    };
    let around = ancestors.iter().rev().find(is_class).map(|class| text_of(text, field(*class, &["name", "type"])));
    let (class, name) = path.rsplit_once('.').map_or((around, path.as_str()), |(class, name)| (Some(class), name));
    let modifiers = children(node).into_iter().filter(|child| child.kind() == "modifiers").flat_map(children);
    let modifiers: Vec<Node> = modifiers.collect();
    let modifier = |word: &str| modifiers.iter().find(|node| node.kind() == word).map(Node::byte_range);
    Some(Function {
        name: name.into(),
        class: class.map(str::to_owned),
        is_static: modifier("static").is_some(),
        private: modifier("private"),
        range: node.byte_range(),
        parameters: parameters.map_or(0, |list| count_items(list, text)),
    })
}
