//! The one page that holds it all.

use base64::Engine;
use serde_json::Value;

const PAGE: &str = include_str!("../../page/index.html");
const STYLE: &str = include_str!("../../page/page.css");
const SCRIPTS: [&str; 3] = [
    include_str!("../../page/film.js"),
    include_str!("../../page/timeline.js"),
    include_str!("../../page/page.js"),
];

pub fn base64(bytes: &[u8]) -> String {
    base64::prelude::BASE64_STANDARD.encode(bytes)
}

/// The user's text is all in `data`, which the scripts only ever show as text.
pub fn html(data: &Value) -> String {
    // With no `<` in it, nothing can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let page = PAGE.replace("/*STYLE*/", STYLE);
    let page = page.replace("/*SCRIPTS*/", &SCRIPTS.join("\n"));
    page.replace("/*DATA*/", &data)
}
