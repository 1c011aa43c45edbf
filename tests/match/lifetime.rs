//! No engine outlives the runner, nor does anything that an engine has started.

use std::fs::File;
use std::process::Child;

use libtest_mimic::Trial;

use crate::support::{QUICK, Venue, mock, wait_until};

pub fn all() -> Vec<Trial> {
    trials![
        killing_the_runner_ends_its_engines,
        #[cfg(unix)]
        ctrl_c_ends_the_engines_and_reports,
        #[cfg(unix)]
        an_engine_that_a_shutdown_reaches_first_loses_no_game,
    ]
}

/// Leaves an engine stuck in a search, with a child of its own. All of them hold a lock on the file.
fn stuck_match(venue: &Venue) -> (Child, File) {
    venue.write("life", "");
    let runner = venue.start(&[mock("lock=life fault=fork"), mock("lock=life")], &format!("{QUICK} --pgn games.pgn"));
    wait_until(|| venue.path("orphan-started").exists());
    let life = File::open(venue.path("life")).unwrap();
    assert!(life.try_lock().is_err());
    (runner, life)
}

fn killing_the_runner_ends_its_engines() {
    let venue = Venue::new();
    let (mut runner, life) = stuck_match(&venue);
    runner.kill().unwrap();
    runner.wait().unwrap();
    wait_until(|| life.try_lock().is_ok());
}

#[cfg(unix)]
fn ctrl_c_ends_the_engines_and_reports() {
    let venue = Venue::new();
    let (runner, life) = stuck_match(&venue);
    // SAFETY: the call takes no pointer, and the id is that of our own child, which has not been waited for.
    assert_eq!(unsafe { libc::kill(runner.id() as i32, libc::SIGINT) }, 0);
    let ended = crate::support::Ended::wait(runner);
    ended.assert_refused(1, "interrupted; add --resume");
    assert!(ended.stdout.contains("Mock vs Mock #2: +0 =0 -0"), "{}", ended.stdout);
    wait_until(|| life.try_lock().is_ok());
}

#[cfg(unix)]
fn an_engine_that_a_shutdown_reaches_first_loses_no_game() {
    let venue = Venue::new();
    let ended = venue.run(&[mock("fault=shutdown once"), mock("")], &format!("{QUICK} --pgn games.pgn"));
    ended.assert_refused(1, "interrupted; add --resume");
    assert_eq!(venue.read("games.pgn"), "");
}
