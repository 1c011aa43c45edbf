//! The source keeps to its layers, and no files import each other in a circle. `docs/architecture.md` has the layers.
//!
//! An import counts against the file that defines the name, whichever `mod.rs` hands it on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const LAYERS: [&[&str]; 11] = [
    &["platform", "web"],
    &["board"],
    &["rules", "nnue"],
    &["tablebase", "records", "book"],
    &["search"],
    &["engine"],
    &["protocol", "runs"],
    &["analysis", "arena", "train", "checkers"],
    &["play", "merge"],
    &["cli"],
    &["fuzzing"],
];

/// A path such as `crate::board::Move`, or a module's own from the root.
type Name = Vec<String>;
type Imports = BTreeMap<Name, BTreeSet<Name>>;

#[derive(Default)]
struct Module {
    /// What each `use` brings in, by its last word.
    bindings: BTreeMap<String, Name>,
    mentions: Vec<Name>,
}

/// Reads a path from the start of `tokens`, with each branch of its braces.
fn paths(mut tokens: &[TokenTree], mut path: Name, found: &mut Vec<Name>) -> usize {
    let length = tokens.len();
    loop {
        match tokens {
            [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
                let inner = Vec::from_iter(group.stream());
                for branch in inner.split(|token| token.to_string() == ",").filter(|branch| !branch.is_empty()) {
                    paths(branch, path.clone(), found);
                }
                return length - tokens.len() + 1;
            }
            [TokenTree::Ident(word), rest @ ..] => {
                path.extend(Some(word.to_string()).filter(|word| word != "self"));
                tokens = rest;
                if let [TokenTree::Punct(one), TokenTree::Punct(other), rest @ ..] = rest
                    && [one.as_char(), other.as_char()] == [':'; 2]
                {
                    tokens = rest;
                    continue;
                }
            }
            _ => {}
        }
        found.push(path);
        return length - tokens.len();
    }
}

impl Module {
    fn read(&mut self, stream: TokenStream) {
        let (tokens, mut at) = (Vec::from_iter(stream), 0);
        let word = |at: usize| {
            tokens.get(at).filter(|token| !matches!(token, TokenTree::Group(_))).map(|token| token.to_string())
        };
        while let Some(token) = tokens.get(at) {
            at += match (token, word(at).as_deref()) {
                (_, Some("mod")) => 2 + usize::from(word(at + 1).as_deref() == Some("tests")),
                (_, Some("use")) => {
                    let mut used = Vec::new();
                    let length = paths(&tokens[at + 1..], Vec::new(), &mut used);
                    let is_handed_on = (at.saturating_sub(2)..at).any(|at| word(at).as_deref() == Some("pub"));
                    self.mentions.extend(used.iter().filter(|_| !is_handed_on).cloned());
                    self.bindings.extend(used.into_iter().filter_map(|path| Some((path.last()?.clone(), path))));
                    1 + length
                }
                (TokenTree::Ident(_), _) => paths(&tokens[at..], Vec::new(), &mut self.mentions),
                (TokenTree::Group(group), _) => {
                    self.read(group.stream());
                    1
                }
                _ => 1,
            };
        }
    }
}

/// The module that defines what `path` names in `from`. A module itself, which nobody defines, gives `None`.
fn definer(modules: &BTreeMap<Name, Module>, from: &[String], path: &[String]) -> Option<Name> {
    let (word, rest) = path.split_first()?;
    let child = [from, std::slice::from_ref(word)].concat();
    // `use anyhow::anyhow` does not name itself.
    let binding = modules[from].bindings.get(word).filter(|bound| bound[0] != *word || modules.contains_key(&child));
    match (word.as_str(), binding) {
        ("crate", _) => definer(modules, &[], rest),
        ("super", _) => definer(modules, &from[..from.len() - 1], rest),
        _ if modules.contains_key(&child) && (binding.is_none() || !rest.is_empty()) => definer(modules, &child, rest),
        (_, Some(bound)) => definer(modules, from, &[bound, rest].concat()),
        (_, None) => Some(from.to_vec()),
    }
}

fn imports(sources: Vec<(Name, String)>) -> Imports {
    let mut modules: BTreeMap<Name, Module> = BTreeMap::new();
    for (name, text) in sources {
        modules.entry(name).or_default().read(text.parse().unwrap());
    }
    let imported = |(name, module): (&Name, &Module)| {
        let definers = module.mentions.iter().filter_map(|path| definer(&modules, name, path));
        (name.clone(), definers.filter(|other| other != name).collect())
    };
    modules.iter().map(imported).collect()
}

fn sources(folder: &Path, module: &[String]) -> Vec<(Name, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let name = if ["mod", "lib"].contains(&stem) { module.to_vec() } else { [module, &[stem.to_owned()]].concat() };
        if path.is_dir() {
            found.extend(sources(&path, &name));
        } else if path.extension().is_some_and(|found| found == "rs") && !["main", "tests"].contains(&stem) {
            found.push((name, fs::read_to_string(&path).unwrap()));
        }
    }
    found
}

/// Each import that lies on a cycle.
fn cycles(imports: &Imports) -> Vec<String> {
    let reaches = |from: &Name, to: &Name| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![from]);
        while let Some(next) = pending.pop() {
            pending.extend(imports[next].iter().filter(|&other| seen.insert(other)));
        }
        seen.contains(to)
    };
    offenders(imports, |from, to| reaches(to, from))
}

/// Each import of a module that is not in an earlier layer. Chinese checkers stands on `platform` alone.
fn upward(imports: &Imports) -> Vec<String> {
    let layer = |name: &Name| {
        let layer = LAYERS.iter().position(|layer| layer.contains(&name[0].as_str()));
        layer.unwrap_or_else(|| panic!("{} is in no layer", name[0]))
    };
    offenders(imports, |from, to| {
        let limit = |from: &Name| if from[0] == "checkers" { 1 } else { layer(from) };
        !from.is_empty() && from.first() != to.first() && (to.is_empty() || layer(to) >= limit(from))
    })
}

fn offenders(imports: &Imports, offends: impl Fn(&Name, &Name) -> bool) -> Vec<String> {
    let pairs = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    pairs
        .filter(|(from, to)| offends(from, to))
        .map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/")))
        .collect()
}

#[test]
fn the_source_has_no_cycle_and_no_upward_import() {
    let imports = imports(sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]));
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 500);
    let (cycles, upward) = (cycles(&imports), upward(&imports));
    assert!(cycles.is_empty() && upward.is_empty(), "cycles: {cycles:#?}\nupward: {upward:#?}");
}

#[test]
fn both_are_found_through_a_mod_rs() {
    let files = [
        ("", "pub use board::A;"),
        ("board", "mod a; mod b; mod c; pub use a::A; pub(crate) use {b::B, c::C};"),
        ("board/a", "use super::{B, C}; pub struct A;"),
        ("board/b", "pub struct B(crate::board::A);"),
        ("board/c", "use crate::search; pub struct C; fn f() { search::run() } mod tests { use super::super::A; }"),
        ("search", "pub fn run() {}"),
    ];
    let name = |name: &str| name.split_terminator('/').map(str::to_owned).collect();
    let imports = imports(files.map(|(file, text)| (name(file), text.to_owned())).into());
    assert_eq!(cycles(&imports), ["board/a -> board/b", "board/b -> board/a"]);
    assert_eq!(upward(&imports), ["board/c -> search"]);
}
