use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub struct Server {
    child: Child,
    pub address: String,
}

pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    pub fn refusal(&self) -> (u16, &str) {
        (self.status, self.body["error"]["code"].as_str().unwrap_or_default())
    }
}

/// A seat in a room, or with an empty token a place to watch from.
#[derive(Clone)]
pub struct Ticket {
    pub room: String,
    pub token: String,
}

impl Ticket {
    pub fn of(answer: &Value) -> Ticket {
        let text = |name| answer[name].as_str().unwrap().to_owned();
        Ticket { room: text("room"), token: text("token") }
    }

    pub fn with(&self, token: &str) -> Ticket {
        Ticket { room: self.room.clone(), token: token.to_owned() }
    }
}

impl Server {
    pub fn start(folder: &Path, flags: &[&str]) -> Server {
        Server::start_by(Command::new(env!("CARGO_BIN_EXE_hanxin")), folder, flags)
    }

    pub fn start_by(mut command: Command, folder: &Path, flags: &[&str]) -> Server {
        command.env("HANXIN_TABLEBASE", "");
        command.args(["play", "--port", "0", "--no-open", "--state-dir"]).arg(folder).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { child, address: url.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned() }
    }

    /// Kills it, and returns what it complained of.
    pub fn kill(mut self) -> String {
        self.child.kill().unwrap();
        std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap()
    }

    /// `head` is the request line and the headers, each ended.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(&[head.as_bytes(), b"Connection: close\r\n\r\n", body].concat()).unwrap();
        let mut bytes = Vec::new();
        // A server that refuses a body unread may reset the connection after its answer.
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let body = text.split_once("\r\n\r\n").unwrap().1;
        Reply { status: text[9..12].parse().unwrap(), body: serde_json::from_str(body).unwrap_or_else(|_| body.into()) }
    }

    pub fn request(&self, method: &str, path: &str, token: &str, body: &[u8]) -> Reply {
        let key = if token.is_empty() { String::new() } else { format!("Authorization: Bearer {token}\r\n") };
        let (host, length) = (&self.address, body.len());
        self.send(&format!("{method} {path} HTTP/1.1\r\nHost: {host}\r\n{key}Content-Length: {length}\r\n"), body)
    }

    pub fn try_create(&self, terms: &Value) -> Reply {
        self.request("POST", "/api/games/xiangqi/create", "", terms.to_string().as_bytes())
    }

    pub fn create(&self, terms: &Value) -> Ticket {
        Ticket::of(&self.try_create(terms).body)
    }

    /// The seats of Red and Black in a game over the network.
    pub fn pair(&self, clock: Value) -> (Ticket, Ticket) {
        let host = self.create(&json!({ "players": [{ "kind": "host" }, { "kind": "guest" }], "clock": clock }));
        let guest = host.with(self.view(&host).body["seats"][1]["invitation"].as_str().unwrap());
        (host, guest)
    }

    pub fn view(&self, ticket: &Ticket) -> Reply {
        self.request("GET", &format!("/api/rooms/{}", ticket.room), &ticket.token, b"")
    }

    pub fn post(&self, ticket: &Ticket, verb: &str, body: Value) -> Reply {
        self.request("POST", &format!("/api/rooms/{}/{verb}", ticket.room), &ticket.token, body.to_string().as_bytes())
    }

    pub fn play(&self, ticket: &Ticket, ply: usize, mv: &str) -> Reply {
        self.post(ticket, "act", json!({ "type": "move", "ply": ply, "move": mv }))
    }

    /// The game, once it passes a test.
    pub fn wait_for(&self, ticket: &Ticket, test: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let table = self.view(ticket).body["table"].take();
            if test(&table) {
                return table;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "{table}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A server with a folder of its own, which lasts as long as the second value.
pub fn fresh_server() -> (Server, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Server::start(folder.path(), &[]), folder)
}
