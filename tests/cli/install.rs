//! The binary by itself, in a folder with nothing else.

use std::process::{Command, Stdio};

use crate::{Folder, HANXIN, positions};

#[test]
fn the_version_names_the_network_and_the_vector_path_that_the_benchmark_uses() {
    let folder = Folder::new();
    let (version, bench) = (folder.ok("--version"), folder.ok("bench 1"));
    let [name, network, path] = version.lines().collect::<Vec<_>>()[..] else { panic!("{version}") };
    assert_eq!(name, concat!("hanxin ", env!("CARGO_PKG_VERSION")));
    assert!(network.starts_with("network: ") && path.starts_with("vector path: "), "{version}");
    assert!(bench.contains(network) && bench.contains(path), "{bench}");
    assert_eq!(folder.ok("-V"), version);
}

#[test]
fn every_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().ok(&format!("completions {shell}"));
        assert!(script.contains("selfplay") && script.contains("adjudicate-win"), "{shell}");
    }
}

#[test]
fn convert_writes_a_file_and_destroys_none() {
    let folder = Folder::new();
    folder.write("good", "startpos moves h2e2\n");
    folder.write("bad", "startpos moves h2h9 h2h9\n");
    let pgn = folder.ok("convert good");
    assert_eq!(folder.ok("convert good --output out.pgn"), "");
    folder.run("convert good --output out.pgn").assert_refused(1, "out.pgn exists");
    folder.run("convert bad --output out.pgn --overwrite").assert_refused(1, "nothing was converted");
    folder.run("convert out.pgn --output out.pgn --overwrite").assert_refused(1, "both an input and the output");
    assert_eq!(folder.read("out.pgn"), pgn.as_bytes());
}

#[test]
fn the_null_device_takes_any_output_and_gets_no_file_beside_it() {
    let (folder, null) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    folder.write("in", "startpos moves h2e2\n");
    for command in
        ["analyze in --depth 1", "solve in --nodes 1 --shard 1/2", "convert in", "review in --depth 1", "book build in"]
    {
        folder.ok(&format!("{command} --output {null}"));
    }
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.write("in", positions());
    for arguments in [&["convert", "in"][..], &["completions", "zsh"], &["--version"]] {
        let writer = Stdio::from(std::io::pipe().unwrap().1);
        let run = folder.finish(Command::new(HANXIN).args(arguments).stdout(writer));
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{arguments:?}");
    }
}
