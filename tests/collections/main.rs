//! Work on whole collections: inputs, search, other formats, books, puzzles and other engines.
#![cfg(feature = "cli")]

mod books;
mod inputs;
mod other_engine;
mod puzzles;
mod recipes;
mod reviews;
mod search;
mod writing;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

const HANXIN: &str = env!("CARGO_BIN_EXE_hanxin");
const BLUNDER: &str = include_str!("../fixtures/analysis/blunder.pgn");
/// g6f8 and g8g9 both mate in two.
const TWO_MATES: &str = "3k5/6R1C/3c5/6N2/6b2/9/9/9/2r1p1p2/5K3 w";

struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// All the files beneath one of its folders.
    fn files(&self, name: &str) -> Vec<String> {
        let found = walkdir::WalkDir::new(self.path(name)).sort_by_file_name().into_iter().flatten();
        let relative = |path: PathBuf| path.strip_prefix(self.path(name)).unwrap().to_str().unwrap().replace('\\', "/");
        found.filter(|entry| entry.file_type().is_file()).map(|entry| relative(entry.into_path())).collect()
    }

    /// The line is quoted as for a shell.
    fn run(&self, line: &str) -> Run {
        let mut command = assert_cmd::Command::new(HANXIN);
        let output =
            command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("HANXIN_TABLEBASE", "").output();
        let output = output.unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "{line}: {run:?}");
        run.out
    }
}

impl Run {
    #[track_caller]
    fn says(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.err.contains(message), "{self:?}");
        self.out
    }
}

/// These fields of each row, with spaces between them.
fn fields(jsonl: &str, names: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.replace('\\', "/"));
    let row = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        Vec::from_iter(names.split(' ').map(|name| text(&row[name]))).join(" ")
    };
    jsonl.lines().map(row).collect()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
