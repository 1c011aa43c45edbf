//! Telling one program from another by what it is, wherever it has been moved.

use std::env;
use std::path::{Path, PathBuf};

use super::spec::Spec;
use crate::runs::measure;

const SCRIPTS: [&str; 12] = ["py", "js", "mjs", "sh", "rb", "pl", "lua", "jar", "exe", "bat", "cmd", "ps1"];
/// Parts of the names of options that choose a network.
const NETWORKS: [&str; 4] = ["eval", "nnue", "network", "weights"];

/// The name that the engine gives itself, and a checksum of its program, its arguments and its network files.
///
/// Another file that it is given counts only by its name, since it may be a log or a book that learns.
pub(super) fn fingerprint(spec: &Spec, own_name: Option<&str>) -> String {
    let (program, arguments) = spec.command_line().unwrap_or_default();
    let here = |name: &str| spec.directory.as_deref().unwrap_or(Path::new("")).join(name);
    let content = |file: PathBuf| Some(format!("{:?}", measure(Some(&file).filter(|file| file.is_file())?).ok()?));
    let mut parts = vec![on_path(&program).and_then(content).unwrap_or_else(|| program.display().to_string())];
    for argument in arguments {
        parts.push(Some(here(&argument)).filter(|file| is_program(file)).and_then(content).unwrap_or(argument));
    }
    let is_network = |name: &str| NETWORKS.iter().any(|part| name.to_ascii_lowercase().contains(part));
    parts.extend(spec.options.iter().filter(|(name, _)| is_network(name)).filter_map(|(_, file)| content(here(file))));
    format!("{} with checksum {:08x}", own_name.unwrap_or("a program"), crc32fast::hash(parts.join("\0").as_bytes()))
}

fn on_path(program: &Path) -> Option<PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let names = [program.to_owned(), format!("{}{}", program.display(), env::consts::EXE_SUFFIX).into()];
    // Joining leaves an absolute path as it is.
    folders.iter().flat_map(|folder| names.each_ref().map(|name| folder.join(name))).find(|file| file.is_file())
}

fn is_program(file: &Path) -> bool {
    #[cfg(unix)]
    if file.extension().is_none() {
        return file.metadata().is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0);
    }
    file.extension().is_some_and(|extension| SCRIPTS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
