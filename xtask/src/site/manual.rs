//! The manual as HTML: the README, the pages of `docs/`, and each file or folder that those link to.
//! All of it lies in one folder, so the site works under any path.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::links;
use crate::shell;

const FRONT: &str = "README.md";
const MEDIA: [&str; 10] = [
    "gif", "jpeg", "jpg", "mp4", "ogg", "png", "svg", "wav", "webm", "webp",
];
/// What builds and Godot leave in a folder.
const NOT_SOURCE: [&str; 6] = ["bin", "dist", "import", "out", "target", "uid"];

struct Manual<'a> {
    root: &'a Path,
    /// The paths that have been linked to, in that order.
    wanted: Vec<String>,
}

pub fn write(root: &Path, out: &Path) -> Result<()> {
    std::fs::create_dir_all(out)?;
    let mut manual = Manual {
        root,
        wanted: vec![FRONT.into()],
    };
    // The pages take the order of the README's table, which is their last mention there.
    let front = std::fs::read_to_string(root.join(FRONT))?;
    let mut docs = Vec::new();
    for file in shell::files(&root.join("docs")) {
        let path = file
            .strip_prefix(root)?
            .to_string_lossy()
            .replace('\\', "/");
        docs.extend(path.ends_with(".md").then_some(path));
    }
    docs.sort_by_key(|path| front.rfind(&format!("({path})")).unwrap_or(usize::MAX));
    manual.wanted.extend(docs);

    let (mut pages, mut done) = (Vec::new(), 0);
    while let Some(path) = manual.wanted.get(done).cloned() {
        done += 1;
        if is_media(&path) {
            shell::copy(&root.join(&path), &out.join(address(&path)))?;
        } else {
            let (title, body) = manual.page(&path).with_context(|| format!("in {path}"))?;
            pages.push((path, title, body));
        }
    }
    for (path, title, body) in &pages {
        let items = pages
            .iter()
            .filter(|it| it.0.ends_with(".md"))
            .map(|(other, title, _)| {
                let current = if other == path {
                    " aria-current=\"page\""
                } else {
                    ""
                };
                format!(
                    "<a href=\"{}\"{current}>{}</a>\n",
                    address(other),
                    escaped(title)
                )
            });
        let page = format!(
            include_str!("page.html"),
            title = escaped(title),
            pages = items.collect::<String>(),
            body = body
        );
        std::fs::write(out.join(address(path)), page)?;
    }
    Ok(())
}

fn ending(path: &str) -> &str {
    path.rsplit(['.', '/']).next().unwrap_or_default()
}

fn is_media(path: &str) -> bool {
    MEDIA.contains(&ending(path))
}

/// The name in the manual's folder of a path in the repository.
fn address(path: &str) -> String {
    let flat = path.strip_prefix("docs/").unwrap_or(path).replace('/', "-");
    match flat.strip_suffix(".md") {
        _ if path == FRONT => "index.html".into(),
        Some(page) => format!("{page}.html"),
        None if is_media(path) => flat,
        None => format!("source-{flat}.html"),
    }
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}

/// A heading's anchor, as GitHub makes it.
fn slug(heading: &str) -> String {
    let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    let kept: String = heading.to_lowercase().chars().filter(is_kept).collect();
    kept.replace(' ', "-")
}

impl Manual<'_> {
    /// Its title and its body.
    fn page(&mut self, path: &str) -> Result<(String, String)> {
        let file = self.root.join(path);
        let body = if file.is_dir() {
            let names = file
                .read_dir()?
                .flatten()
                .flat_map(|it| it.file_name().into_string());
            let is_source = |it: &String| !it.starts_with('.') && !NOT_SOURCE.contains(&ending(it));
            let mut items = String::new();
            for name in BTreeSet::from_iter(names.filter(is_source)) {
                let to = self.link(&format!("{path}/"), &name)?;
                items += &format!(
                    "<li><a href=\"{}\">{}</a></li>\n",
                    escaped(&to),
                    escaped(&name)
                );
            }
            format!("<ul>\n{items}</ul>")
        } else {
            match String::from_utf8(std::fs::read(file)?) {
                Ok(text) if path.ends_with(".md") => return self.markdown(path, &text),
                Ok(text) => format!("<pre><code>{}</code></pre>", escaped(&text)),
                Err(_) => "<p>This file is not text. It is in the repository.</p>".into(),
            }
        };
        Ok((path.into(), format!("<h1>{}</h1>\n{body}", escaped(path))))
    }

    fn markdown(&mut self, path: &str, text: &str) -> Result<(String, String)> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        let mut events = Vec::from_iter(Parser::new_ext(text, options));
        let (mut title, mut heading, mut start) = (None, String::new(), 0);
        let mut seen = HashMap::<String, usize>::new();
        for at in 0..events.len() {
            match &mut events[at] {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    *dest_url = self.link(path, dest_url)?.into();
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    let before = html.clone();
                    for written in links::written(&before) {
                        let to = self.link(path, written)?;
                        *html =
                            (html.replace(&format!("\"{written}\""), &format!("\"{to}\""))).into();
                    }
                }
                Event::Start(Tag::Heading { .. }) => (start, heading) = (at, String::new()),
                Event::Text(text) | Event::Code(text) => heading += text,
                Event::End(TagEnd::Heading(_)) => {
                    let mut anchor = slug(&heading);
                    let times = *seen
                        .entry(anchor.clone())
                        .and_modify(|it| *it += 1)
                        .or_default();
                    if times > 0 {
                        anchor += &format!("-{times}");
                    }
                    title.get_or_insert(heading.clone());
                    if let Event::Start(Tag::Heading { id, .. }) = &mut events[start] {
                        *id = Some(anchor.into());
                    }
                }
                _ => {}
            }
        }
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, events.into_iter());
        Ok((title.unwrap_or(path.into()), body))
    }

    /// Where a link that is written in the file `from` leads in the site.
    fn link(&mut self, from: &str, written: &str) -> Result<String> {
        if links::is_external(written) || written.starts_with('#') {
            return Ok(written.into());
        }
        let (relative, anchor) = written.split_at(written.find('#').unwrap_or(written.len()));
        let mut parts = Vec::from_iter(from.split('/'));
        parts.pop();
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => ensure!(parts.pop().is_some(), "`{written}` leaves the repository"),
                _ => parts.push(part),
            }
        }
        let path = parts.join("/");
        ensure!(self.root.join(&path).exists(), "`{written}` leads nowhere");
        let address = address(&path);
        match self.wanted.iter().find(|it| self::address(it) == address) {
            Some(other) => ensure!(*other == path, "{path} and {other} would both be {address}"),
            None => self.wanted.push(path),
        }
        Ok(address + anchor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site_of(root: &Path) -> Result<tempfile::TempDir> {
        let site = tempfile::tempdir()?;
        shell::copy_folder(&shell::root().join("site"), site.path())?;
        std::fs::write(site.path().join("icon.svg"), "")?;
        write(root, &site.path().join("manual"))?;
        links::check(site.path())?;
        Ok(site)
    }

    /// The front page of a manual with this README.
    fn front_page(readme: &str) -> Result<String> {
        let root = tempfile::tempdir()?;
        std::fs::create_dir(root.path().join("docs"))?;
        let files = [
            (FRONT, readme),
            ("docs/playground.md", "# One\n## `Two`, too\n## `Two`, too"),
            ("docs/clip.webp", ""),
            ("a.rs", "<b href=\"x\">"),
        ];
        for (name, text) in files {
            std::fs::write(root.path().join(name), text)?;
        }
        let site = site_of(root.path())?;
        Ok(std::fs::read_to_string(
            site.path().join("manual/index.html"),
        )?)
    }

    #[test]
    fn the_manual_has_no_dead_link_or_anchor() {
        let site = site_of(&shell::root()).unwrap();
        assert!(site.path().join("manual/reference.html").exists());
    }

    #[test]
    fn pages_clips_and_other_files_are_linked() {
        let readme =
            "[a](docs/playground.md#two-too-1) [b](a.rs) [c](docs) <img src=\"docs/clip.webp\">";
        let page = front_page(readme).unwrap();
        for link in [
            "playground.html#two-too-1",
            "source-a.rs.html",
            "source-docs.html",
            "clip.webp",
        ] {
            assert!(page.contains(&format!("\"{link}\"")), "{page}");
        }
    }

    #[test]
    fn a_dead_link_or_anchor_fails_the_build() {
        for link in [
            "docs/gone.md",
            "docs/playground.md#three",
            "#gone",
            "../outside",
        ] {
            let error = front_page(&format!("[a]({link})")).unwrap_err();
            assert!(format!("{error:#}").contains(link.rsplit(['/', '#']).next().unwrap()));
        }
    }
}
