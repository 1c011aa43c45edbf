use serde_json::{Value, json};

use crate::support::{Server, fresh_server};

#[test]
fn a_wrong_token_is_refused_and_no_token_only_watches() {
    let (server, _folder) = fresh_server();
    let ((red, _), (other, _)) = (server.pair(Value::Null), server.pair(Value::Null));
    for token in [&other.token, &red.token[..31], &red.room] {
        assert_eq!(server.play(&red.with(token), 0, "h2e2").refusal(), (403, "wrongToken"));
    }
    assert_eq!(server.play(&red.with(""), 0, "h2e2").refusal(), (403, "spectator"));
    let watched = server.view(&red.with("")).body;
    assert_eq!(watched["table"]["ply"], 0);
    assert_eq!(watched["seats"][1]["invitation"], Value::Null);
    assert!(!watched.to_string().contains(&red.token));
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let (server, _folder) = fresh_server();
    let (red, black) = server.pair(Value::Null);
    assert_eq!(server.play(&black, 0, "h9g7").refusal(), (409, "notYourTurn"));
    assert_eq!(server.play(&black, 0, "h2e2").refusal(), (409, "notYourTurn"));
    assert_eq!(server.play(&red, 0, "h9g7").refusal(), (409, "wrongSide"));
    assert_eq!(server.play(&red, 0, "h2e2").status, 200);
    assert_eq!(server.play(&red, 1, "h9g7").refusal(), (409, "notYourTurn"));
    assert_eq!(server.play(&red, 0, "b2e2").refusal(), (409, "stale"));
    assert_eq!(server.view(&black).body["table"]["ply"], 1);
}

#[test]
fn nobody_gets_the_engines_help_during_a_game_between_two() {
    let (server, _folder) = fresh_server();
    let (red, black) = server.pair(Value::Null);
    let question = json!({ "type": "analyse", "ply": 0, "lines": 1, "milliseconds": 1 });
    for asker in [&red, &red.with("")] {
        assert_eq!(server.post(asker, "ask", question.clone()).refusal(), (409, "noHelp"));
    }
    assert_eq!(server.post(&black, "act", json!({ "type": "resign" })).body["table"]["result"]["outcome"], 0);
    assert_eq!(server.post(&red, "ask", question).status, 200);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--allow-host", "Board.example"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let get = |headers: &str| server.send(&format!("GET / HTTP/1.1\r\n{headers}\r\n"), b"");
    for host in ["other.example", "localhost.other.example", "other.example@localhost", "192.0.2.1", ""] {
        assert_eq!(get(&format!("Host: {host}")).refusal(), (403, "foreignHost"), "{host}");
    }
    for origin in ["http://other.example", "null", "http://localhost:2", "http://localhost:1.other.example"] {
        assert_eq!(
            get(&format!("Host: localhost:1\r\nOrigin: {origin}")).refusal(),
            (403, "foreignOrigin"),
            "{origin}"
        );
    }
    for host in [&server.address, "localhost:1", "[::1]:1", "board.example"] {
        assert_eq!(get(&format!("Host: {host}\r\nOrigin: http://{host}")).status, 200, "{host}");
    }
}

#[test]
fn an_oversized_request_is_refused_with_its_limit() {
    let (server, _folder) = fresh_server();
    let head = |route: &str, header: &str| {
        format!("POST /api/games/xiangqi/{route} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n")
    };
    for (route, mebibytes) in [("create", 1), ("list", 16), ("open/0", 16)] {
        let reply = server.send(&head(route, &format!("Content-Length: {}", (mebibytes << 20) + 1)), b"");
        assert_eq!(reply.refusal(), (413, "tooLarge"));
        assert_eq!(reply.body["error"]["text"], format!("the request is larger than the limit of {mebibytes} MiB"));
    }
    let undeclared = format!("100001\r\n{}", " ".repeat(0x100001));
    let reply = server.send(&head("create", "Transfer-Encoding: chunked"), undeclared.as_bytes());
    assert_eq!(reply.refusal(), (413, "tooLarge"));
    let record = format!("1. h2e2 {{{}}} *", "a long comment\n".repeat(100_000));
    assert_eq!(server.request("POST", "/api/games/xiangqi/open/0", "", record.as_bytes()).status, 200);
}

#[test]
fn no_route_reaches_a_file() {
    let (server, _folder) = fresh_server();
    for path in ["/Cargo.toml", "/../Cargo.toml", "/xiangqi/../main.js", "/api/rooms/..%2FCargo.toml"] {
        assert_eq!(server.request("GET", path, "", b"").status, 404, "{path}");
    }
}

#[test]
fn bad_terms_are_refused_by_their_cause() {
    let (server, _folder) = fresh_server();
    let host = json!({ "kind": "host" });
    for (terms, cause) in [
        (json!({ "players": [host, { "kind": "level", "value": 9 }] }), "a level is from 1 to 8"),
        (json!({ "players": [host, { "kind": "milliseconds", "value": u64::MAX }] }), "60 seconds"),
        (json!({ "players": [host, host], "clock": { "seconds": 0, "increment": 0 } }), "a clock has"),
        (json!({ "players": [host, host], "fen": "4k4/9/9/9/9/9/9/9/9/4K4 w" }), "the kings face"),
        (json!({}), "missing field `players`"),
    ] {
        let reply = server.try_create(&terms);
        assert!(reply.body["error"]["text"].as_str().unwrap().contains(cause), "{}", reply.body);
    }
}
