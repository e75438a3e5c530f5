//! The signature moments that a Markdown design document lists.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::words::Words;

const ANNOUNCES: &str = "signature set+piece setpiece key+moment memorable+moment big+moment";
const LONGEST_TITLE: usize = 48;

/// A moment that a design document lists.
#[derive(Clone, Debug, Default)]
pub(super) struct Moment {
    pub title: String,
    /// All that is written about it.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Heading(HeadingLevel),
    Paragraph,
    /// An item of a list that is inside no other, or a row of a table.
    Item,
}

struct Block {
    kind: Kind,
    text: String,
    /// How much of the text is in the bold run or the table cell that it opens with.
    lead: Option<usize>,
}

fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut depth, mut skipping) = (Vec::<Block>::new(), 0, false);
    let mut leads = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS) {
        let kind = match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => Some(Kind::Heading(*level)),
            Event::Start(Tag::Paragraph) if depth == 0 => Some(Kind::Paragraph),
            Event::Start(Tag::Item | Tag::TableRow) if depth == 0 => Some(Kind::Item),
            _ => None,
        };
        blocks.extend(kind.map(|kind| Block {
            kind,
            text: String::new(),
            lead: None,
        }));
        let Some(block) = blocks.last_mut() else {
            continue;
        };
        match event {
            Event::Start(Tag::Item) => {
                depth += 1;
                block.text += if depth > 1 { ": " } else { "" };
            }
            Event::End(TagEnd::Item) => depth -= 1,
            Event::Start(Tag::TableHead | Tag::CodeBlock(_)) => skipping = true,
            Event::End(TagEnd::TableHead | TagEnd::CodeBlock) => skipping = false,
            _ if skipping => {}
            Event::Start(Tag::Strong | Tag::TableCell) => {
                leads = block.lead.is_none() && !block.text.contains(char::is_alphabetic);
            }
            Event::End(end @ (TagEnd::Strong | TagEnd::TableCell)) => {
                if leads && block.text.contains(char::is_alphabetic) {
                    block.lead.get_or_insert(block.text.len());
                }
                block.text += if end == TagEnd::TableCell { " " } else { "" };
            }
            Event::Text(text) | Event::Code(text) => block.text += &text,
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => {
                block.text += " "
            }
            _ => {}
        }
    }
    blocks
}

fn moment(block: &Block) -> Moment {
    let text = block
        .text
        .trim_start_matches(|it: char| it.is_ascii_digit() || ".) ".contains(it));
    let lead = block
        .lead
        .and_then(|end| text.get(..end.checked_sub(block.text.len() - text.len())?));
    let ends = [": ", " — ", " – ", " - ", ". ", " (", "; ", "—"].map(|mark| text.find(mark));
    let title = lead.unwrap_or(&text[..ends.into_iter().flatten().min().unwrap_or(text.len())]);
    let title = match title.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => title[..end]
            .rsplit_once(' ')
            .map_or(&title[..end], |(words, _)| words),
        None => title,
    };
    Moment {
        title: title
            .trim_matches(|it: char| it.is_whitespace() || ".:,".contains(it))
            .into(),
        text: text.trim().into(),
    }
}

/// The sub-headings, list items or table rows under each heading or lead-in that announces them.
pub(super) fn moments(markdown: &str) -> Vec<Moment> {
    // A word processor puts a no-break space after a bullet, where Markdown needs a plain one.
    let blocks = blocks(&markdown.replace('\u{a0}', " "));
    let (mut moments, mut rest) = (Vec::<Moment>::new(), &blocks[..]);
    while let [first, after @ ..] = rest {
        let is_lead_in = first.text.trim_end().ends_with(':') || first.lead.is_some();
        let announces = Words::of(&first.text).has(ANNOUNCES);
        let belongs = |block: &&Block| match (first.kind, block.kind) {
            (Kind::Heading(level), Kind::Heading(other)) => other > level,
            (Kind::Heading(_), _) => true,
            (Kind::Paragraph, kind) => is_lead_in && kind == Kind::Item,
            (Kind::Item, _) => false,
        };
        let count = if announces {
            after.iter().take_while(belongs).count()
        } else {
            0
        };
        let section;
        (section, rest) = after.split_at(count);
        // "Signature moment: the dam breaks" is one by itself.
        let own = first.text.split_once(": ").filter(|(label, title)| {
            let words = Words::of(label);
            words.has(ANNOUNCES)
                && words.iter().count() <= 3
                && !words.iter().any(|it| it.ends_with('s'))
                && !title.trim().is_empty()
        });
        if let Some((_, title)) = own {
            let mut own = moment(&Block {
                text: title.into(),
                lead: None,
                kind: first.kind,
            });
            own.text.extend(
                section
                    .iter()
                    .map(|block| format!(" {}", block.text.trim())),
            );
            moments.push(own);
            continue;
        }
        let levels = section.iter().filter_map(|block| match block.kind {
            Kind::Heading(level) => Some(level),
            _ => None,
        });
        let has_items = section.iter().any(|block| block.kind == Kind::Item);
        let top = levels.min().map(Kind::Heading);
        let opens = |block: &Block| match top {
            Some(top) => block.kind == top,
            None if has_items => block.kind == Kind::Item,
            None => block.lead.is_some(),
        };
        for block in section.iter().skip_while(|block| !opens(block)) {
            match moments.last_mut() {
                _ if opens(block) => moments.push(moment(block)),
                Some(last) if top.is_some() => last.text += &format!(" {}", block.text.trim()),
                _ => {}
            }
        }
    }
    moments.retain(|moment| !moment.title.is_empty());
    moments
}
