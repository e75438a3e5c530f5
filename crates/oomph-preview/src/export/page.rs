//! The one page that holds it all.

use serde_json::{Value, json};

use super::film;
use crate::flashes::DISCLAIMER;
use crate::{FPS, paint};

pub const PAGE: &str = "index.html";
/// The script that a watched page loads again and again.
pub const NEWS: &str = "watch.js";

const FRAME: &str = include_str!("../../page/index.html");
const STYLE: &str = include_str!("../../page/page.css");
const SCRIPTS: [&str; 8] = [
    include_str!("../../page/pack.js"),
    include_str!("../../page/film.js"),
    include_str!("../../page/sound.js"),
    include_str!("../../page/timeline.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/input.js"),
    include_str!("../../page/watch.js"),
    include_str!("../../page/page.js"),
];

/// The user's text reaches the page only through this, and the scripts only ever show it as text.
fn literal(data: &Value) -> String {
    // With no `<` in it, nothing can end the element that holds it.
    data.to_string().replace('<', "\\u003c")
}

/// A clip on the page.
#[derive(Clone)]
pub struct Entry {
    name: String,
    stem: String,
    /// Empty until it is rendered.
    data: String,
    version: Option<u32>,
    is_changed: bool,
}

impl Entry {
    pub fn new(name: &str, stem: &str) -> Self {
        Self {
            name: name.into(),
            stem: stem.into(),
            data: String::new(),
            version: None,
            is_changed: false,
        }
    }

    pub fn filled(self, data: &Value, is_changed: bool) -> Self {
        let data = literal(data);
        Self {
            version: Some(crc32fast::hash(data.as_bytes())),
            data,
            is_changed,
            ..self
        }
    }

    pub fn version(&self) -> Option<u32> {
        self.version
    }

    pub fn script_name(&self) -> String {
        format!("{}.clip.js", self.stem)
    }

    pub fn script(&self) -> String {
        let about = literal(&json!({ "stem": self.stem, "version": self.version }));
        format!("receiveClip({about},{});\n", self.data)
    }
}

/// How a watch is going.
#[derive(Default)]
pub struct News {
    /// The clips whose rules the last save changed.
    pub edited: Vec<usize>,
    /// How many clips are still to render.
    pub left: usize,
    pub errors: String,
}

pub struct Page {
    title: String,
    against: Option<String>,
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
    /// Only under a watch.
    pub news: Option<News>,
    /// Counts the saves under a watch.
    save: usize,
}

impl Page {
    pub fn new(title: String, against: Option<String>, entries: Vec<Entry>) -> Self {
        Self {
            title,
            against,
            entries,
            warnings: Vec::new(),
            news: None,
            save: 0,
        }
    }

    /// Shows the clips of the page before, until each is rendered again.
    pub fn inherit(&mut self, old: &Self) {
        for entry in &mut self.entries {
            let is_same = |it: &&Entry| (&it.name, &it.stem) == (&entry.name, &entry.stem);
            if let Some(same) = old.entries.iter().find(is_same) {
                *entry = same.clone();
            }
        }
        (self.warnings, self.save) = (old.warnings.clone(), old.save + 1);
    }

    /// All but the clips themselves.
    fn outline(&self) -> String {
        let clips = self.entries.iter().map(|it| {
            json!({ "name": it.name, "stem": it.stem, "version": it.version, "isChanged": it.is_changed })
        });
        let news = self.news.as_ref().map(|it| {
            json!({ "save": self.save, "edited": it.edited, "left": it.left, "errors": it.errors })
        });
        literal(&json!({
            "title": self.title, "against": self.against, "warnings": self.warnings,
            "clips": Vec::from_iter(clips), "news": news,
        }))
    }

    /// Chromium takes a file's length before it opens it, and so would cut off a longer one that has just
    /// taken its place. Blanks keep the length the same.
    pub fn news_script(&self) -> String {
        const BLOCK: usize = 1 << 16;
        let script = format!("receiveOutline({});\n", self.outline());
        let blanks = script.len().next_multiple_of(BLOCK) - script.len();
        script + &" ".repeat(blanks)
    }

    /// Each clip is a script of its own, so that the first plays while the rest still load.
    pub fn html(&self) -> Result<String, String> {
        let shared = literal(&json!({
            "fps": FPS, "size": [paint::WIDTH, paint::HEIGHT], "disclaimer": DISCLAIMER,
            "film": film::shared().map_err(|it| it.to_string())?,
        }));
        let mut data = format!(
            "<script>begin({shared});\n{}</script>\n",
            self.news_script()
        );
        for entry in self.entries.iter().filter(|it| it.version.is_some()) {
            data += &format!("<script>{}</script>\n", entry.script());
        }
        // Only a watched page may load the files beside it.
        let beside = if self.news.is_some() {
            " 'self' file:"
        } else {
            ""
        };
        let page = FRAME
            .replace("/*BESIDE*/", beside)
            .replace("/*STYLE*/", STYLE);
        let page = page.replace("/*SCRIPTS*/", &SCRIPTS.join("\n"));
        Ok(page.replace("<!--DATA-->", &data))
    }
}
