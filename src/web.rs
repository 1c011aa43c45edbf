//! The pages' files, which are built in from `web/src`.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/src");
/// What would end or spoil a `data:` URL in JSON or in an attribute.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'&').add(b'<').add(b'\\');

pub(crate) fn file(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
}

/// A JavaScript module and all that it imports, for a page that must be one file. Each stays a module of its own.
pub(crate) struct InlinedModules {
    /// JSON that maps each imported module's name to its `data:` URL.
    pub(crate) import_map: String,
    /// The first module's URL.
    pub(crate) entry: String,
}

impl InlinedModules {
    pub(crate) fn new(entry: &str) -> InlinedModules {
        let (mut imports, mut pending) = (BTreeMap::new(), Vec::new());
        let entry = data_url(entry, &mut pending);
        while let Some(name) = pending.pop() {
            imports.entry(name).or_insert_with_key(|name| data_url(name, &mut pending));
        }
        InlinedModules { import_map: serde_json::json!({ "imports": imports }).to_string(), entry }
    }
}

/// Nothing can be relative to a `data:` URL, so each import is given its full name, which is also added to `imported`.
fn data_url(name: &str, imported: &mut Vec<String>) -> String {
    let mut code = String::new();
    for line in file(name).unwrap_or_default().lines() {
        let import = line.strip_suffix("\";").and_then(|line| line.split_once(" from \""));
        code += &import.map_or(format!("{line}\n"), |(names, relative)| {
            let mut path = Vec::from_iter(name.split('/'));
            path.pop();
            for step in relative.split('/').filter(|&step| step != ".") {
                if step == ".." { path.truncate(path.len().saturating_sub(1)) } else { path.push(step) }
            }
            imported.push(path.join("/"));
            format!("{names} from \"{}\";\n", path.join("/"))
        });
    }
    format!("data:text/javascript;charset=utf-8,{}", utf8_percent_encode(&code, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_review_gets_the_board_of_the_play_page_and_nothing_that_needs_a_server() {
        let map: serde_json::Value = serde_json::from_str(&InlinedModules::new("review/main.js").import_map).unwrap();
        let names = Vec::from_iter(map["imports"].as_object().unwrap().keys().map(String::as_str));
        assert!(names.contains(&"xiangqi/board.js") && !names.contains(&"connection.js"), "{names:?}");
        assert!(names.iter().all(|name| file(name).is_some()), "{names:?}");
    }
}
