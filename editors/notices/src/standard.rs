//! Rust's standard library, whose notices come with the compiler as a web page.

use std::path::Path;

use crate::notice::{Notice, Part, standard_texts};
use crate::{Result, ask, read};

const PAGE: &str = "share/doc/rust/COPYRIGHT-library.html";
const DEPENDENCIES: &str = "<h2 id=\"out-of-tree-dependencies\"";
const ENTITIES: [(&str, &str); 9] = [
    ("&#34;", "\""),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#60;", "<"),
    ("&lt;", "<"),
    ("&#62;", ">"),
    ("&gt;", ">"),
    ("&#38;", "&"),
    ("&amp;", "&"),
];

pub fn library() -> Result<Notice> {
    let sysroot = ask("rustc", &["--print", "sysroot"])?;
    let page = read(&Path::new(sysroot.trim()).join(PAGE))
        .map_err(|error| format!("{error}\nA toolchain from rustup has this file."))?;
    let body = page.split_once("<body>").map_or(&*page, |(_, body)| body);
    let (own, dependencies) = body.split_at(body.find(DEPENDENCIES).unwrap_or(body.len()));
    let mut parts = parts_of(own);
    // The page quotes the licences of its dependencies, and only names those of its own files.
    let lines = without_markup(own);
    let named = lines
        .lines()
        .filter_map(|line| line.trim().strip_prefix("License: "));
    let named: Vec<_> = named.map(|licence| format!("({licence})")).collect();
    parts.extend(standard_texts(&named.join(" AND "))?);
    parts.extend(parts_of(dependencies));
    let version = ask("rustc", &["--version"])?;
    let version = version.split(' ').nth(1).unwrap_or_default();
    Ok(Notice {
        title: format!("Rust standard library {version}"),
        parts,
    })
}

fn parts_of(html: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    for piece in html.split("</pre>") {
        let (prose, text) = piece.split_once("<pre>").unwrap_or((piece, ""));
        let prose = without_markup(prose);
        let lines = prose.lines().map(str::trim).filter(|line| !line.is_empty());
        parts.extend(lines.map(|line| Part::Line(line.to_owned())));
        parts.extend((!text.is_empty()).then(|| Part::Text(without_markup(text))));
    }
    parts
}

fn without_markup(html: &str) -> String {
    let after_tag = |piece| str::split_once(piece, '>').map_or(piece, |(_, text)| text);
    let text: String = html.split('<').map(after_tag).collect();
    ENTITIES
        .iter()
        .fold(text, |text, (entity, sign)| text.replace(entity, sign))
}
