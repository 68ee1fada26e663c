//! Writes a record, with everything in it, as UTF-8.

use std::fmt::Write;

use crate::{Node, Record};

/// A line is broken between nodes once it is this long.
const LINE_LENGTH: usize = 80;

pub(crate) fn write(record: &Record) -> String {
    let mut root = record.root().clone();
    root.set("CA", "UTF-8");
    let mut text = String::new();
    // The variations still to write; `None` closes one.
    let mut pending = vec![Some(&root)];
    while let Some(next) = pending.pop() {
        let Some(mut node) = next else {
            text.push(')');
            continue;
        };
        text.push_str(if text.is_empty() { "(" } else { "\n(" });
        let mut line_start = text.len();
        write_node(&mut text, node);
        while let [only] = node.children[..] {
            if text.len() - line_start > LINE_LENGTH {
                text.push('\n');
                line_start = text.len();
            }
            node = &record.nodes[only];
            write_node(&mut text, node);
        }
        pending.push(None);
        pending.extend(node.children.iter().rev().map(|&child| Some(&record.nodes[child])));
    }
    text + "\n"
}

fn write_node(text: &mut String, node: &Node) {
    text.push(';');
    for property in node.properties.chunk_by(|a, b| a.0 == b.0) {
        text.push_str(&property[0].0);
        for (_, value) in property {
            write!(text, "[{value}]").expect("a string takes any text");
        }
    }
}
