//! `hanxin train`, and the files that it has ever written.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use hanxin::{Engine, Position};

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats");

/// The status, the output and the errors.
fn train(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    let run = command.current_dir(folder).arg("train").args(arguments.split(' ')).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn self_play_adds_to_a_file_that_a_kill_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, play) = (folder.path(), "selfplay games.bin --nodes 50 --seed 1 --jobs 1 --positions");
    assert_eq!(train(folder, &format!("{play} 400")).0, 0);
    let whole = fs::read(folder.join("games.bin")).unwrap();
    fs::write(folder.join("games.bin"), [&whole[..], &whole[12..40]].concat()).unwrap();
    assert!(train(folder, &format!("{play} 400")).1.starts_with("added 0 positions"));
    assert_eq!(fs::read(folder.join("games.bin")).unwrap(), whole);

    assert_eq!(train(folder, &format!("{play} 1500")).0, 0);
    let longer = fs::read(folder.join("games.bin")).unwrap();
    let added = longer.strip_prefix(&whole[..]).unwrap();
    assert!(!added.is_empty() && !added.starts_with(&whole[12..40]), "the same games were played again");
}

#[test]
fn a_foreign_or_damaged_file_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let good = fs::read(format!("{FORMATS}/v1.selfplay")).unwrap();
    let altered =
        |at: usize| good.iter().enumerate().map(|(index, byte)| byte ^ (64 * u8::from(index == at))).collect();
    for (bytes, cause) in [
        (b"notes".to_vec(), "not a file of Hanxin's self-play games"),
        (altered(8), "self-play games of format version 65, which needs a later Hanxin"),
        (altered(13), "damaged at byte 12"),
        (altered(30), "damaged at byte 12"),
    ] {
        fs::write(folder.path().join("games.bin"), &bytes).unwrap();
        for arguments in ["selfplay games.bin", "fit games.bin --output new.nnue"] {
            assert_eq!(train(folder.path(), arguments), (1, String::new(), format!("hanxin: games.bin: {cause}\n")));
        }
        assert_eq!(fs::read(folder.path().join("games.bin")).unwrap(), bytes);
    }
}

fn errors(passes: &str) -> Vec<f64> {
    passes.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn fitting_lowers_the_error_and_writes_a_network_that_loads() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FORMATS}/v1.selfplay"), folder.path().join("games.bin")).unwrap();
    let (status, output, _) =
        train(folder.path(), "fit games.bin --output new.nnue --from-scratch --epochs 30 --jobs 2");
    assert!(status == 0 && errors(&output).len() == 30 && errors(&output)[29] < errors(&output)[0] / 2.0, "{output}");
    let (status, _, notes) =
        train(folder.path(), "fit games.bin --output new.nnue --from-scratch --epochs 0 --guide-epochs 20");
    assert!(status == 0 && errors(&notes).len() == 20 && errors(&notes)[19] < errors(&notes)[0] - 0.5, "{notes}");
    Engine::new().load_network(folder.path().join("new.nnue")).unwrap();
    assert!(train(folder.path(), "fit games.bin --output games.bin").2.contains("both an input and the output"));
}

#[test]
fn fitting_gives_the_same_network_on_any_jobs() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(train(folder.path(), "selfplay games.bin --recipe --nodes 5 --positions 12000 --seed 1").0, 0);
    let [one, three] = [1, 3].map(|jobs| {
        let command = format!("fit games.bin --output new.nnue --from-scratch --width 64 --epochs 1 --jobs {jobs}");
        assert_eq!(train(folder.path(), &command).0, 0);
        fs::read(folder.path().join("new.nnue")).unwrap()
    });
    assert!(one == three);
}

#[test]
fn fitting_starts_from_the_built_in_network() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FORMATS}/v1.selfplay"), folder.path().join("games.bin")).unwrap();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/src/nnue/hanxin.nnue"), folder.path().join("built-in.nnue"))
        .unwrap();
    let [unnamed, named] = ["", " --network built-in.nnue"].map(|start| {
        assert_eq!(train(folder.path(), &format!("fit games.bin --output new.nnue --epochs 1{start}")).0, 0);
        fs::read(folder.path().join("new.nnue")).unwrap()
    });
    assert!(unnamed == named);
}

#[test]
fn games_of_each_format_are_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (file, positions) in [("v1.selfplay", 568), ("v2.selfplay", 571), ("v3.selfplay", 166)] {
        fs::copy(format!("{FORMATS}/{file}"), folder.path().join(file)).unwrap();
        let output = train(folder.path(), &format!("selfplay {file} --positions 1")).1;
        assert_eq!(output, format!("added 0 positions in 0 games; {file} holds {positions}\n"));
    }
}

#[test]
fn a_network_of_each_format_keeps_its_scores() {
    let (mut engine, positions) =
        (Engine::new(), [Position::start(), "3aka3/9/4b4/9/2n6/9/9/R8/9/5K3 b".parse().unwrap()]);
    let scores = [[8, -72], [16, -33], [16, -33], [1, -14], [5, -12]];
    for (version, scores) in (1..).zip(scores) {
        engine.load_network(format!("{FORMATS}/v{version}.nnue")).unwrap();
        assert_eq!(positions.each_ref().map(|position| engine.evaluate(position)), scores);
    }
}
