//! Writing replies, and logging both sides of the conversation.

use std::fs::File;
use std::io::{self, Write};

use super::dialect::Dialect;
use super::reply::Reply;
use crate::board::Ranks;
use crate::platform::append::append_whole;
use crate::platform::clock::Instant;

pub(super) struct Output<W> {
    writer: W,
    pub(super) dialect: Dialect,
    pub(super) ranks: Ranks,
    pub(super) log: Option<File>,
    opened: Instant,
}

impl<W: Write> Output<W> {
    pub(super) fn new(writer: W) -> Output<W> {
        Output { writer, dialect: Dialect::default(), ranks: Ranks::default(), log: None, opened: Instant::now() }
    }

    pub(super) fn say(&mut self, reply: Reply) -> io::Result<()> {
        let mut text = String::new();
        for line in reply.lines(self.dialect, self.ranks) {
            self.record("<", &line);
            text.extend([&line, "\n"]);
        }
        self.writer.write_all(text.as_bytes())?;
        self.writer.flush()
    }

    pub(super) fn heard(&mut self, line: &str) {
        self.record(">", line);
    }

    fn record(&mut self, direction: &str, line: &str) {
        log::debug!("{direction} {line}");
        if let Some(file) = &mut self.log {
            // A full disk must not cost the game.
            let seconds = self.opened.elapsed().as_secs_f64();
            let _ = append_whole(file, format!("{seconds:10.3} {direction} {line}\n").as_bytes());
        }
    }
}
