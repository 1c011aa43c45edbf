//! What the server keeps for the person at its machine, and shows to nobody else.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Server, fresh_server};

fn post(server: &Server, path: &str, header: &str, body: Value) -> Value {
    let (host, body) = (&server.address, body.to_string());
    let head = format!("POST /api/{path} HTTP/1.1\r\nHost: {host}\r\n{header}Content-Length: {}\r\n", body.len());
    server.send(&head, body.as_bytes()).body
}

#[test]
fn games_and_their_tokens_are_listed_only_where_no_proxy_can_be_asking() {
    let (server, folder) = fresh_server();
    let (red, _) = server.pair(Value::Null);
    server.play(&red, 0, "h2e2");
    drop(server);
    let server = Server::start(folder.path(), &[]);
    let own = post(&server, "rooms", "", json!([]));
    assert_eq!([&own[0]["token"], &own[0]["summary"]["plies"]], [&json!(red.token), &json!(1)]);
    let proxied = Server::start(folder.path(), &["--allow-host", "board.example"]);
    for (server, header) in [(&server, "X-Forwarded-For: 192.0.2.1\r\n"), (&proxied, "")] {
        assert_eq!(post(server, "rooms", header, json!([])), json!([]));
        let named = post(server, "rooms", header, json!([red.room, "../other"]));
        assert_eq!([&named[0]["room"], &named[0]["token"], &named[1]], [&json!(red.room), &Value::Null, &Value::Null]);
    }
}

#[test]
fn progress_of_version_1_is_added_to_and_a_later_one_is_left_alone() {
    let (server, folder) = fresh_server();
    let (path, stored) = (folder.path().join("puzzles.progress"), include_str!("../fixtures/formats/v1.progress"));
    fs::write(&path, stored).unwrap();
    assert_eq!(post(&server, "progress", "", json!({ "abc": 0, "new": 1 })), json!({ "abc": 1, "new": 1 }));
    assert_eq!(post(&server, "progress", "Forwarded: for=192.0.2.1\r\n", json!({ "x": 1 })), json!({ "x": 1 }));
    assert_eq!(post(&server, "progress", "", json!({})), json!({ "abc": 1, "new": 1 }));
    let later = stored.replacen('1', "2", 1);
    fs::write(&path, &later).unwrap();
    assert!(post(&server, "progress", "", json!({ "x": 1 })).to_string().contains("a later version"));
    assert_eq!(fs::read_to_string(&path).unwrap(), later);
}
