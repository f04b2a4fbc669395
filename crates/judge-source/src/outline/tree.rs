//! Fills in an outline from a syntax tree. Each language has one function, which is shown every node with its
//! ancestors and says whether the node's children are of interest.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::facts::{Import, ImportKind, Outline, Start};
use crate::grammar::{Grammar, children, text_of, walk};

pub(super) fn read(grammar: Grammar, tree: &Tree, text: &str) -> Outline {
    let mut reader = Reader { text, outline: Outline::default(), function_ends_at: 0 };
    if grammar.entry_pattern().is_none() {
        reader.outline.start = Start::Maybe;
    }
    let visit = match grammar {
        Grammar::C | Grammar::Cpp => Reader::c,
        Grammar::CSharp => Reader::csharp,
        Grammar::Go => Reader::go,
        Grammar::Java => Reader::java,
        Grammar::JavaScript => Reader::javascript,
        Grammar::Pascal => Reader::pascal,
        Grammar::Python => Reader::python,
        Grammar::Rust => Reader::rust,
    };
    walk(tree.root_node(), |node, ancestors| !node.is_named() || visit(&mut reader, node, ancestors));
    reader.outline
}

struct Reader<'a> {
    text: &'a str,
    outline: Outline,
    /// The end of the outermost function that the walk has entered.
    function_ends_at: usize,
}

impl<'a> Reader<'a> {
    fn field(&self, node: Node<'a>, name: &str) -> &'a str {
        text_of(self.text, node.child_by_field_name(name))
    }

    fn has_modifier(&self, node: Node<'a>, word: &str) -> bool {
        let holders = children(node).into_iter();
        let holders =
            holders.filter(|child| matches!(child.kind(), "modifiers" | "modifier" | "storage_class_specifier"));
        holders.flat_map(children).any(|modifier| modifier.kind() == word)
    }

    fn import(&mut self, range: Range<usize>, kind: ImportKind) {
        self.outline.imports.extend(Import::at(self.text, range, kind));
    }

    fn import_quoted(&mut self, literal: Node, kind: ImportKind) {
        self.import(literal.start_byte() + 1..literal.end_byte().saturating_sub(1), kind);
    }

    fn define(&mut self, name: &str) {
        if !name.is_empty() {
            self.outline.definitions.push(name.split_whitespace().collect());
        }
    }

    fn starts(&mut self, start: Start) {
        self.outline.start = self.outline.start.max(start);
    }

    fn c(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> bool {
        let is_global = node.start_byte() >= self.function_ends_at;
        match node.kind() {
            "preproc_include" => match node.child_by_field_name("path") {
                Some(path) if path.kind() == "string_literal" => self.import_quoted(path, ImportKind::Path),
                Some(path) if path.kind() == "system_lib_string" => self.import_quoted(path, ImportKind::SystemPath),
                _ => {}
            },
            // A macro may spell out the `main`.
            "preproc_arg" if text_of(self.text, node).replace(' ', "").contains("main(") => self.starts(Start::Maybe),
            "function_definition" if is_global => {
                self.function_ends_at = node.end_byte();
                let name = text_of(self.text, declared_name(node));
                let is_member = ancestors.last().is_some_and(|parent| parent.kind() == "field_declaration_list");
                if name == "main" && !is_member {
                    let is_optional = ancestors.last().is_some_and(|&parent| self.is_off_by_default(parent));
                    self.starts(if is_optional { Start::Maybe } else { Start::Yes });
                } else if !self.has_modifier(node, "static") {
                    self.define(name);
                }
            }
            "declaration" if is_global && !self.has_modifier(node, "static") && !self.has_modifier(node, "extern") => {
                for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
                    let is_prototype =
                        declarator.kind() != "init_declarator" && text_of(self.text, declarator).contains('(');
                    if !is_prototype {
                        self.define(text_of(self.text, declared_name(declarator)));
                    }
                }
            }
            _ => {}
        }
        true
    }

    /// `#ifdef X`, `#if defined(X)` or `#if 0`.
    fn is_off_by_default(&self, node: Node<'a>) -> bool {
        match node.kind() {
            "preproc_ifdef" => node.child(0).is_some_and(|directive| directive.kind() == "#ifdef"),
            "preproc_if" => !self.field(node, "condition").starts_with(['!', '1']),
            _ => false,
        }
    }

    fn csharp(&mut self, node: Node<'a>, _: &[Node<'a>]) -> bool {
        match node.kind() {
            "global_statement" => {
                self.starts(Start::Yes);
                self.outline.top_level_statements.get_or_insert(node.byte_range()).end = node.end_byte();
                return false;
            }
            "method_declaration" => {
                if self.field(node, "name") == "Main" && self.has_modifier(node, "static") {
                    self.starts(Start::Yes);
                }
                return false;
            }
            kind if is_type_declaration(kind) => self.define(self.field(node, "name")),
            _ => {}
        }
        true
    }

    fn go(&mut self, node: Node<'a>, _: &[Node<'a>]) -> bool {
        match node.kind() {
            "package_clause" => {
                self.outline.package = Some((text_of(self.text, node.named_child(0)).to_owned(), node.byte_range()));
            }
            "import_spec" => {
                if let Some(path) = node.child_by_field_name("path") {
                    self.import_quoted(path, ImportKind::Path);
                }
            }
            "function_declaration" if self.field(node, "name") == "main" => self.starts(Start::Yes),
            "function_declaration" | "method_declaration" | "type_spec" | "var_spec" | "const_spec" => {
                self.define(self.field(node, "name"));
            }
            _ => return true,
        }
        false
    }

    fn java(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> bool {
        match node.kind() {
            "package_declaration" => {
                let name = children(node).into_iter().find(|child| child.kind().ends_with("identifier"));
                self.outline.package = Some((text_of(self.text, name).split_whitespace().collect(), node.byte_range()));
            }
            "method_declaration" if self.is_java_main(node) => {
                let classes = ancestors.iter().filter(|ancestor| is_type_declaration(ancestor.kind()));
                let class = classes.map(|&class| self.field(class, "name")).collect::<Vec<_>>().join("$");
                if !self.outline.main_classes.contains(&class) {
                    self.outline.main_classes.push(class);
                }
                self.starts(Start::Yes);
            }
            // No program starts in a local or an anonymous class.
            "method_declaration" | "block" | "constructor_body" | "field_declaration" | "enum_constant" => {}
            kind if is_type_declaration(kind) && ancestors.len() == 1 => {
                let name = self.field(node, "name");
                self.define(name);
                if self.has_modifier(node, "public") {
                    self.outline.public_class.get_or_insert_with(|| name.to_owned());
                }
                return true;
            }
            _ => return true,
        }
        false
    }

    fn is_java_main(&self, method: Node<'a>) -> bool {
        if self.field(method, "name") != "main" || self.field(method, "type") != "void" {
            return false;
        }
        let parameters = method.child_by_field_name("parameters").map(children).unwrap_or_default();
        match parameters.into_iter().filter(|child| child.kind().ends_with("parameter")).collect::<Vec<_>>()[..] {
            [] => true,
            [only] => {
                let only = text_of(self.text, only);
                only.contains("String") && (only.contains('[') || only.contains("..."))
            }
            _ => false,
        }
    }

    fn javascript(&mut self, node: Node<'a>, _: &[Node<'a>]) -> bool {
        let path = match node.kind() {
            "import_statement" | "export_statement" => node.child_by_field_name("source"),
            "call_expression" if matches!(self.field(node, "function"), "require" | "import") => {
                node.child_by_field_name("arguments").and_then(|arguments| arguments.named_child(0))
            }
            kind => {
                let is_function =
                    matches!(kind, "function_declaration" | "function_expression" | "arrow_function" | "class_body");
                self.script(node, is_function, matches!(kind, "call_expression" | "new_expression"));
                None
            }
        };
        // Any other name is a package's.
        if let Some(path) = path.filter(|&path| text_of(self.text, path).get(1..2) == Some(".")) {
            self.import_quoted(path, ImportKind::Path);
        }
        true
    }

    fn python(&mut self, node: Node<'a>, _: &[Node<'a>]) -> bool {
        let kind = node.kind();
        if !matches!(kind, "import_statement" | "import_from_statement") {
            self.script(
                node,
                matches!(kind, "function_definition" | "lambda"),
                matches!(kind, "call" | "print_statement" | "decorator"),
            );
            return true;
        }
        let module = node.child_by_field_name("module_name");
        let package = text_of(self.text, module).trim_start_matches('.');
        if let Some(module) = module {
            self.import(module.end_byte() - package.len()..module.end_byte(), ImportKind::Module);
        }
        for name in node.children_by_field_name("name", &mut node.walk()) {
            let range = name.child_by_field_name("name").unwrap_or(name).byte_range();
            let Some(mut import) = Import::at(self.text, range, ImportKind::Module) else { continue };
            if !package.is_empty() {
                import.name = format!("{package}.{}", import.name);
                import.kind = ImportKind::Member;
            }
            self.outline.imports.push(import);
        }
        false
    }

    /// A script does something only if it makes a call outside its functions.
    fn script(&mut self, node: Node, is_function: bool, is_call: bool) {
        if node.start_byte() < self.function_ends_at {
            return;
        }
        if is_function {
            self.function_ends_at = node.end_byte();
        } else if is_call {
            self.starts(Start::Yes);
        }
    }

    fn pascal(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> bool {
        let parent = ancestors.last().map_or("", Node::kind);
        match node.kind() {
            "program" => self.starts(Start::Yes),
            // The line with `program` may be left out.
            "block" | "blockTr" if parent == "root" => self.starts(Start::Yes),
            "moduleName" if parent == "declUses" => self.import(node.byte_range(), ImportKind::Module),
            "pp" => {
                let directive = text_of(self.text, node).trim_end_matches(['}', '\'', ' ']);
                if let Some((word, name)) = directive.split_once(' ')
                    && ["{$i", "{$include"].contains(&word.to_lowercase().as_str())
                {
                    let end = node.start_byte() + directive.len();
                    self.import(end - name.trim_start_matches(['\'', ' ']).len()..end, ImportKind::Path);
                }
            }
            _ => {}
        }
        true
    }

    fn rust(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> bool {
        match (node.kind(), node.child_by_field_name("name")) {
            ("function_item", name) if text_of(self.text, name) == "main" && ancestors.len() == 1 => {
                self.starts(Start::Yes)
            }
            ("mod_item", Some(name)) if node.child_by_field_name("body").is_none() => {
                self.import(name.byte_range(), ImportKind::Module);
            }
            // `#[path = "a.rs"]` and `include!("a.rs")`.
            ("string_literal", _) if text_of(self.text, node).ends_with(".rs\"") => {
                self.import_quoted(node, ImportKind::Path)
            }
            // A macro may spell out the `main`.
            ("token_tree", _) if ancestors.len() <= 3 && text_of(self.text, node).contains("fn main") => {
                self.starts(Start::Maybe)
            }
            _ => {}
        }
        true
    }
}

fn is_type_declaration(kind: &str) -> bool {
    kind.strip_suffix("_declaration").is_some_and(|kind| {
        matches!(kind, "class" | "interface" | "enum" | "record" | "struct" | "annotation_type" | "delegate")
    })
}

/// The name inside a C declarator such as `*(*name)(int)`.
fn declared_name(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            "reference_declarator" | "parenthesized_declarator" => node.named_child(0),
            _ => node.child_by_field_name("declarator"),
        };
        match inner {
            Some(inner) => node = inner,
            None => return node,
        }
    }
}
