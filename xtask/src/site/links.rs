//! Following every link of the written site.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell;

pub fn is_external(link: &str) -> bool {
    link.contains("://") || link.starts_with("mailto:")
}

/// What the tags of this HTML link to or embed.
pub fn written(html: &str) -> impl Iterator<Item = &str> {
    let tags = html
        .split('<')
        .skip(1)
        .filter_map(|it| it.split('>').next());
    tags.flat_map(|tag| {
        let value = move |key| tag.split_once(key)?.1.split('"').next();
        [" href=\"", " src=\""].into_iter().filter_map(value)
    })
}

pub fn check(site: &Path) -> Result<()> {
    let mut dead = Vec::new();
    for page in shell::files(site).filter(|it| it.extension().is_some_and(|it| it == "html")) {
        let html = std::fs::read_to_string(&page)?;
        for link in written(&html).filter(|it| !is_external(it)) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if path.is_empty() {
                page.clone()
            } else {
                page.with_file_name(path)
            };
            let has_anchor = || {
                std::fs::read_to_string(&file)
                    .is_ok_and(|it| it.contains(&format!(" id=\"{anchor}\"")))
            };
            if !file.is_file() || !(anchor.is_empty() || has_anchor()) {
                dead.push(format!("{}: {link}", page.strip_prefix(site)?.display()));
            }
        }
    }
    ensure!(
        dead.is_empty(),
        "these links are dead:\n{}",
        dead.join("\n")
    );
    Ok(())
}
