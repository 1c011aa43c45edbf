//! `convert --output-dir`: a file for each file that is read.

use std::collections::HashSet;
use std::fs;
use std::iter::{self, Peekable};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::run::Conversion;
use crate::records::Entry;
use crate::runs::{Entries, Inputs, Output, Own, Source};

struct Folder<'a> {
    path: &'a Path,
    overwrite: bool,
    /// As `canonicalize` gives them. A hard link needs no care, since an output is replaced by renaming.
    inputs: HashSet<PathBuf>,
    /// In lower case, as some systems do not tell cases apart.
    taken: HashSet<String>,
}

impl Conversion<'_> {
    /// An output that cannot be written costs only itself.
    pub(crate) fn run_by_file(&mut self, inputs: &Inputs, path: &Path, overwrite: bool) -> anyhow::Result<()> {
        anyhow::ensure!(path.is_dir() || !path.exists(), "cannot write in {}: it is not a folder", path.display());
        let files = inputs.files().iter().flat_map(|file| file.canonicalize()).collect();
        let mut folder = Folder { path, overwrite, inputs: files, taken: HashSet::new() };
        for source in &inputs.sources {
            let mut entries = self.entries(inputs, source).peekable();
            while let Some(first) = self.next_wanted(&mut entries, None) {
                let (file, name) = (first.file().to_owned(), name_of(source, &first));
                if self.target.is_single() {
                    let has_more = entries.peek().is_some_and(|next| file_of(next) == file);
                    let number = Some(first.number()).filter(|&number| number > 1 || has_more);
                    let output = folder.output(&name, number, self.target.extension());
                    let written = output.and_then(|output| self.fill(&output, |this, sink| this.write(&first, sink)));
                    written.unwrap_or_else(|error| self.observer.problem(&format_args!("{error:#}")));
                    continue;
                }
                let written = folder.output(&name, None, self.target.extension()).and_then(|output| {
                    self.fill(&output, |this, sink| {
                        this.write(&first, sink)?;
                        while let Some(entry) = this.next_wanted(&mut entries, Some(&file)) {
                            this.write(&entry, sink)?;
                        }
                        Ok(())
                    })
                });
                written.unwrap_or_else(|error| self.observer.problem(&format_args!("{error:#}")));
                iter::from_fn(|| entries.next_if(|next| file_of(next) == file)).for_each(drop);
            }
        }
        self.sum_up(inputs)
    }

    fn next_wanted(&mut self, entries: &mut Peekable<Entries>, file: Option<&str>) -> Option<Entry> {
        iter::from_fn(|| entries.next_if(|next| file.is_none_or(|file| file_of(next) == file)))
            .find_map(|entry| self.sift(entry).filter(|entry| self.earlier(entry).is_none()))
    }
}

fn file_of(entry: &Result<Entry, crate::records::ReadError>) -> &str {
    entry.as_ref().map_or_else(|error| error.file(), Entry::file)
}

/// An archive becomes a folder. No name in it can lead out of that.
fn name_of(source: &Source, entry: &Entry) -> PathBuf {
    let name = match source {
        Source::File(path, name) if path != Path::new("-") => name,
        _ => Path::new("games"),
    };
    let inner = entry.file().strip_prefix(&source.name()).unwrap_or_default().replace('\\', "/").replace(':', "_");
    let parts = PathBuf::from_iter(Path::new(&inner).components().filter(|part| matches!(part, Component::Normal(_))));
    if inner.is_empty() { name.to_owned() } else { name.with_extension("").join(parts) }
}

impl Folder<'_> {
    /// Of `a.cbr` and `a.xqf`, the first becomes `a.pgn` and the second `a (2).pgn`.
    fn output(&mut self, name: &Path, number: Option<usize>, extension: &str) -> anyhow::Result<Output> {
        let number = number.map(|number| format!("-{number:04}")).unwrap_or_default();
        let mut paths = (1..).map(|copy| {
            let mut stem = name.file_stem().unwrap_or_default().to_owned();
            stem.push(if copy == 1 {
                format!("{number}.{extension}")
            } else {
                format!("{number} ({copy}).{extension}")
            });
            self.path.join(name.with_file_name(stem))
        });
        let path = paths.find(|path| self.taken.insert(path.to_string_lossy().to_lowercase())).unwrap_or_default();
        let parent = path.parent().unwrap_or(self.path);
        fs::create_dir_all(parent).with_context(|| format!("cannot make {}", parent.display()))?;
        let input = path.canonicalize().ok().filter(|path| self.inputs.contains(path));
        Output::check(Some(&path), input.as_slice(), Own::Nothing, self.overwrite)
    }
}
