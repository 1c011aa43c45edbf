//! Connections that say nothing, or stop halfway, do not keep others out for good.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::support::Server;

#[test]
fn stalled_connections_are_closed_and_games_are_stored_meanwhile() {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("sh"));
    command.args(["-c", "ulimit -n 64; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_hanxin")]);
    let server = Server::start_by(command, folder.path(), &[]);
    let head = |request: &str| format!("{request} HTTP/1.1\r\nHost: {}\r\n", server.address);
    let starts = [
        (String::new(), ""),
        (head("GET /api/site"), ""),
        (head("GET /api/site") + "\r\n", "HTTP/1.1 200"),
        (head("POST /api/games/xiangqi/create") + "Content-Length: 9\r\n\r\n{", "HTTP/1.1 408"),
    ];
    let stall = |(start, answer): &(String, &'static str)| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(200))).unwrap();
        (stream, *answer)
    };
    let stalled = Vec::from_iter(starts.iter().cycle().take(60).map(stall));
    let (red, _) = server.pair(Value::Null);
    assert_eq!(server.play(&red, 0, "h2e2").status, 200);
    for (mut stream, answer) in stalled.into_iter().take(starts.len()) {
        let mut heard = String::new();
        stream.read_to_string(&mut heard).unwrap();
        assert!(heard.starts_with(answer), "{heard}");
    }
    assert_eq!(server.kill(), "");
}
