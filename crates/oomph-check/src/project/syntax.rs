//! Walking the trees that tree-sitter gives.

use oomph::Name;
use tree_sitter::{Language, Node, Parser, Tree};

/// A longer string is no signal's name.
pub(super) const LONGEST_NAME: usize = 100;

pub(super) fn parse(language: impl Into<Language>, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language.into()).ok()?;
    parser.parse(text, None)
}

/// A node's named children, without comments.
pub(super) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let children = node.named_children(&mut cursor);
    children.filter(|child| !child.is_extra()).collect()
}

/// Every named node, in the order written. It does not recurse, so no nesting is too deep.
pub(super) fn descendants(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let mut waiting = vec![tree.root_node()];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        let first = waiting.len();
        waiting.extend(node.named_children(&mut node.walk()));
        waiting[first..].reverse();
        Some(node)
    })
}

/// Where the grammar first lost its way.
pub(super) fn first_error(tree: &Tree) -> Option<Node<'_>> {
    let root = Some(tree.root_node()).filter(Node::has_error);
    std::iter::successors(root, |node| {
        let inner = node.children(&mut node.walk()).find(Node::has_error);
        inner.filter(|_| !node.is_error())
    })
    .last()
}

pub(super) fn text<'a>(node: Node<'_>, source: &'a str) -> &'a str {
    source.get(node.byte_range()).unwrap_or_default()
}

/// What a string or a `&"name"` holds.
pub(super) fn unquoted(written: &str) -> Option<Name> {
    let quoted = written.trim_start().trim_start_matches(['&', 'r', '@']);
    let quote = quoted
        .chars()
        .next()
        .filter(|it| matches!(it, '"' | '\''))?;
    let escaped = serde_json::from_str::<String>(
        &quoted
            .replace('\n', "\\n")
            .replace('\t', "\\t")
            .replace('\r', ""),
    );
    Some(escaped.map_or_else(|_| quoted.trim_matches(quote).into(), Name::from))
}
