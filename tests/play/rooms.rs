use std::fs;

use serde_json::{Value, json};

use crate::support::{Server, Ticket, fresh_server};

#[test]
fn undo_needs_the_opponents_consent_to_that_very_request() {
    let (server, _folder) = fresh_server();
    let (red, black) = server.pair(Value::Null);
    let ask = |kind: &str| server.post(&red, "act", json!({ "type": kind })).body["proposal"]["id"].clone();
    let agree = |seat, id: &Value| server.post(seat, "act", json!({ "type": "reply", "proposal": id, "agrees": true }));
    server.play(&red, 0, "h2e2");
    let overtaken = ask("undo");
    assert_eq!(agree(&red, &overtaken).body["table"]["ply"], 1);
    server.play(&black, 1, "h9g7");
    assert_eq!(agree(&black, &overtaken).refusal(), (409, "stale"));
    let (draw, undo) = (ask("draw"), ask("undo"));
    assert_ne!(draw, undo);
    let after = agree(&black, &undo).body["table"].take();
    assert_eq!([&after["ply"], &after["phase"]], [&json!(0), &json!("playing")]);
}

#[test]
fn a_flag_falls_by_itself() {
    let (server, _folder) = fresh_server();
    let (red, black) = server.pair(json!({ "seconds": 1, "increment": 0 }));
    server.play(&red, 0, "h2e2");
    server.play(&black, 1, "h9g7");
    let result = server.wait_for(&black, |table| table["phase"] == "over")["result"].take();
    assert_eq!([&result["outcome"], &result["reason"]["code"]], [&json!(1), &json!("time")]);
}

#[test]
fn a_long_thought_in_one_room_does_not_hold_up_another() {
    let (server, _folder) = fresh_server();
    let against = |engine| server.create(&json!({ "players": [engine, { "kind": "host" }], "handicap": "horse" }));
    let slow = against(json!({ "kind": "milliseconds", "value": 60_000 }));
    server.wait_for(&slow, |table| table["isThinking"] == true);
    server.wait_for(&against(json!({ "kind": "level", "value": 1 })), |table| table["ply"] == 1);
    assert_eq!(server.view(&slow).body["table"]["ply"], 0);
}

#[test]
fn idle_games_with_no_moves_make_way_first() {
    let (server, folder) = fresh_server();
    let terms = json!({ "players": [{ "kind": "host" }, { "kind": "host" }] });
    let played = server.create(&terms);
    server.play(&played, 0, "h2e2");
    // A restart leaves every game idle.
    drop(server);
    let server = Server::start(folder.path(), &[]);
    let blank: Vec<Ticket> = (0..256).map(|_| server.create(&terms)).collect();
    assert_eq!(server.view(&blank[0]).refusal(), (404, "noRoom"));
    assert_eq!([server.view(&played).status, server.view(&blank[1]).status], [200, 200]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 256);
}

#[test]
fn a_stored_game_of_version_1_goes_on_and_damaged_ones_are_named_and_kept() {
    let (folder, stored) = (tempfile::tempdir().unwrap(), include_str!("../fixtures/formats/v1.room"));
    let files = [("good", stored), ("cut", &stored[..99]), ("later", &stored.replacen('1', "2", 1)), ("other", "{}")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(format!("{name}.room")), text).unwrap());
    let server = Server::start(folder.path(), &[]);
    let black = Ticket { room: "good".into(), token: "b".repeat(32) };
    let table = server.play(&black, 1, "h9g7").body["table"].take();
    assert_eq!([&table["ply"], &table["line"][1]["comment"]], [&json!(2), &json!("中炮")]);
    assert_eq!(table["clocks"]["left"][1], 605_000);
    let complaints = server.kill();
    for cause in ["cut.room: it is damaged", "later.room: it is from a later version", "other.room: it is not a stored"]
    {
        assert!(complaints.contains(cause), "{complaints}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let (server, folder) = fresh_server();
    let mut second = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    second.args(["play", "--no-open", "--port", server.address.split(':').nth(1).unwrap(), "--state-dir"]);
    let run = second.arg(folder.path()).assert().code(1);
    assert!(
        String::from_utf8_lossy(&run.get_output().stderr).contains(&format!("cannot listen on {}", server.address))
    );
}
