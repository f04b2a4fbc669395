//! A Markdown statement as LaTeX, which is all that the legacy format and BAPCtools take.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES)
}

pub(super) fn pictures(markdown: &str) -> Vec<String> {
    let picture =
        |event| if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url.into_string()) } else { None };
    parse(markdown).filter_map(picture).collect()
}

pub(super) fn statement(title: &str, markdown: &str) -> String {
    let mut latex = format!("\\problemname{{{}}}\n\n", escape(title));
    let (mut verbatim, mut in_picture, mut first_cell) = (false, false, false);
    for event in parse(markdown) {
        let piece: String = match event {
            Event::End(TagEnd::Image) => {
                in_picture = false;
                continue;
            }
            _ if in_picture => continue,
            Event::Text(text) if verbatim => text.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escape(&text),
            Event::Code(text) => format!("\\texttt{{{}}}", escape(&text)),
            Event::InlineMath(math) => format!("${math}$"),
            Event::DisplayMath(math) => format!("\\[{math}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\\n".into(),
            Event::Start(tag) => {
                verbatim = matches!(tag, Tag::CodeBlock(_));
                in_picture = matches!(tag, Tag::Image { .. });
                let follows_a_cell = tag == Tag::TableCell && !std::mem::take(&mut first_cell);
                first_cell |= matches!(tag, Tag::TableHead | Tag::TableRow);
                if follows_a_cell { " & ".into() } else { opening(tag) }
            }
            Event::End(tag) => {
                verbatim = false;
                closing(tag).into()
            }
            _ => continue,
        };
        latex += &piece;
    }
    latex
}

fn opening(tag: Tag) -> String {
    match tag {
        Tag::Heading { .. } => "\\section*{",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::Item => "\\item ",
        Tag::Table(columns) => return format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
        Tag::Image { dest_url, .. } => return format!("\\includegraphics[width=0.6\\textwidth]{{{dest_url}}}"),
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::TableHead => " \\\\\n\\hline\n",
        TagEnd::TableRow => " \\\\\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' => format!("${c}$"),
        _ => c.into(),
    });
    escaped.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_escaped_and_mathematics_is_not() {
        let latex =
            super::statement("A & B", "## Input\n\n100% of $a_i$ in `x_1`\n\n| a | b |\n|---|---|\n| 1 | *2* |\n");
        let expected = "\\problemname{A \\& B}\n\n\\section*{Input}\n\n100\\% of $a_i$ in \\texttt{x\\_1}\n\n\
            \\begin{tabular}{ll}\na & b \\\\\n\\hline\n1 & \\emph{2} \\\\\n\\end{tabular}\n\n";
        assert_eq!(latex, expected);
    }
}
