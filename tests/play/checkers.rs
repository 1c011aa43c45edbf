use std::fs;

use serde_json::{Value, json};

use crate::support::{Reply, Server, Ticket, fresh_server};

fn send(server: &Server, route: &str, body: impl ToString) -> Reply {
    server.request("POST", &format!("/api/games/checkers/{route}"), "", body.to_string().as_bytes())
}

fn create(server: &Server, terms: Value) -> Ticket {
    Ticket::of(&send(server, "create", terms).body)
}

fn invited(server: &Server, host: &Ticket, seat: usize) -> Ticket {
    host.with(server.view(host).body["seats"][seat]["invitation"].as_str().unwrap())
}

#[test]
fn only_the_seat_to_move_may_move_and_nobody_has_help() {
    let (server, _folder) = fresh_server();
    let red = create(&server, json!({ "players": ["host", "guest", "guest"] }));
    let yellow = invited(&server, &red, 1);
    assert_eq!(server.view(&yellow).body["seats"][2]["invitation"], Value::Null);
    assert_eq!(server.play(&yellow, 0, "n1-m5").refusal(), (409, "notYourTurn"));
    assert_eq!(server.play(&red, 1, "n1-m5").refusal(), (409, "stale"));
    assert_eq!(server.play(&red, 0, "n1-i5").refusal(), (409, "checkers.unreachable"));
    assert_eq!(server.play(&red, 0, "n1").refusal(), (400, "malformed"));
    assert_eq!(server.post(&red, "ask", json!({ "type": "hint", "ply": 0 })).refusal(), (409, "noHelp"));
    assert_eq!(
        server.post(&yellow, "act", json!({ "type": "name", "seat": 0, "name": "x" })).refusal(),
        (409, "notNow")
    );
    for players in [json!([]), json!(["host", "level4"]), json!(["host", "host", "host", "host", "host"])] {
        assert_eq!(send(&server, "create", json!({ "players": players })).refusal(), (400, "malformed"));
    }
    assert_eq!(send(&server, "create", json!({ "players": ["guest", "guest"] })).refusal(), (409, "checkers.noHost"));
}

#[test]
fn a_request_to_undo_outlasts_a_computers_move() {
    let (server, _folder) = fresh_server();
    let red = create(&server, json!({ "players": ["host", "level1", "guest"] }));
    let purple = invited(&server, &red, 2);
    server.play(&red, 0, "n1-m5");
    let id = server.post(&red, "act", json!({ "type": "undo" })).body["proposal"]["id"].take();
    server.wait_for(&red, |table| table["ply"] == 2);
    let reply = server.post(&purple, "act", json!({ "type": "reply", "proposal": id, "agrees": true }));
    assert_eq!([&reply.body["table"]["ply"], &reply.body["table"]["may"]["redo"]], [&json!(0), &json!(true)]);
}

#[test]
fn the_server_passes_for_a_player_with_no_move() {
    let (server, _folder) = fresh_server();
    let position = "1/2/3/4/13/12/11/YYYYYYYYY1/9/10/11/3PPPPPP3/4PPPPY4/RRRR/RRR/RR/R R";
    let host = create(&server, json!({ "players": ["host", "host", "host"], "position": position }));
    let table = server.view(&host).body["table"].take();
    assert_eq!([&table["line"], &table["may"]["undo"]], [&json!([[0, "pass"]]), &json!(false)]);
}

#[test]
fn a_stored_room_and_a_game_file_of_version_1_go_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.room"), include_str!("../fixtures/checkers/v1.room")).unwrap();
    let server = Server::start(folder.path(), &[]);
    let blue = Ticket { room: "good".into(), token: "b".repeat(32) };
    let table = server.play(&blue, 1, "d4-e9").body["table"].take();
    assert_eq!(table["line"], json!([[0, "n1-m5"], [1, "d4-e9"]]));
    assert_eq!(table["players"][0]["name"], "小明");

    let file = include_str!("../fixtures/checkers/v1.checkers");
    let opened = Ticket::of(&send(&server, "open/0", file).body);
    assert_eq!(server.post(&opened, "ask", json!({ "type": "file" })).body, file);
    assert_eq!(send(&server, "list", file).body["games"][0]["plies"], 4);
    assert_eq!(send(&server, "open/0", &file[..file.len() - 4]).refusal(), (409, "badRecord"));
}
