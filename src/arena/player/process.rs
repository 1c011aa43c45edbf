//! An engine's process and pipes. Each pipe has a thread, so that nothing an engine does can block the runner.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select_biased};

use super::output::{Listener, Message, printable, refusal};
use super::spec::Spec;
use crate::arena::fault::{Failure, FaultKind};
use crate::arena::stop::Stop;
use crate::platform::clock::Instant;
use crate::platform::code_page::system_code_page;
use crate::platform::kill_on_exit::KillOnExit;

const MIB: usize = 1 << 20;
const LONGEST_LINE: usize = MIB;
/// The most that an engine may write between two commands.
const LONGEST_REPLY: usize = 16 * MIB;
/// How long a process that seems to be ending is given to end.
const EXIT_GRACE: Duration = Duration::from_secs(2);

enum Event {
    /// Stamped as it is read, so that the engine does not pay for the runner's delay.
    Message(Message, Instant),
    Flood(String),
    Closed(&'static str),
}

/// Dropping it kills the engine.
pub(super) struct Process {
    child: Child,
    _kill_on_exit: KillOnExit,
    commands: Sender<String>,
    events: Receiver<Event>,
    reply_bytes: Arc<AtomicUsize>,
    /// The last remarks on its output and the end of its standard error, once each has closed.
    last_words: [Receiver<String>; 2],
    stop: Stop,
}

impl Process {
    pub(super) fn start(spec: &Spec, stop: &Stop) -> Result<Process, Failure> {
        let (program, arguments) = spec.command_line().map_err(Failure::Launch)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = &spec.directory {
            if !directory.is_dir() {
                return Err(Failure::Launch(format!("{} is not a directory", directory.display())));
            }
            command.current_dir(directory);
        }
        Process::spawn(&mut command, stop).map_err(|error| Failure::Launch(error.to_string()))
    }

    fn spawn(command: &mut Command, stop: &Stop) -> io::Result<Process> {
        let (mut child, _kill_on_exit) = KillOnExit::spawn(command)?;
        let (id, pipes) = (child.id(), (child.stdin.take(), child.stdout.take(), child.stderr.take()));
        let (commands, to_write) = crossbeam_channel::unbounded::<String>();
        let (heard, events) = crossbeam_channel::bounded(1024);
        let [(said_last, remarks), (erred_last, complaints)] = [1; 2].map(crossbeam_channel::bounded);
        let (reply_bytes, written, overheard) = (Arc::new(AtomicUsize::new(0)), heard.clone(), heard.clone());
        let process = Process {
            child,
            _kill_on_exit,
            commands,
            events,
            reply_bytes: reply_bytes.clone(),
            last_words: [remarks, complaints],
            stop: stop.clone(),
        };
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            return Err(io::Error::other("its pipes were not opened"));
        };
        thread::Builder::new().spawn(move || {
            if to_write.iter().any(|text| input.write_all(text.as_bytes()).is_err()) {
                let _ = written.send(Event::Closed("input"));
            }
        })?;
        thread::Builder::new().spawn(move || {
            let mut listener = Listener::default();
            let end = listen(id, output, &mut listener, &heard, &reply_bytes);
            let _ = (said_last.send(listener.last_words()), heard.send(end));
        })?;
        thread::Builder::new().spawn(move || erred_last.send(overhear(id, errors, overheard)))?;
        Ok(process)
    }

    /// Sends one or more lines. A failure shows in the next `receive`.
    pub(super) fn send(&self, lines: impl Into<String>) {
        let lines = lines.into() + "\n";
        lines.lines().for_each(|line| log::debug!("{} < {line}", self.child.id()));
        self.reply_bytes.store(0, Ordering::Relaxed);
        let _ = self.commands.send(lines);
    }

    /// The next message and when it came, or `None` if there is none by the deadline.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Option<(Message, Instant)>, Failure> {
        let event = select_biased! {
            recv(self.stop.channel()) -> _ => return Err(Failure::Stopped),
            recv(self.events) -> event => event.unwrap_or(Event::Closed("output")),
            default(deadline.saturating_duration_since(Instant::now())) => return Ok(None),
        };
        match event {
            Event::Message(message, at) => Ok(Some((message, at))),
            Event::Flood(deed) => Err(FaultKind::Flood.because(deed)),
            Event::Closed(pipe) => Err(self
                .crash(EXIT_GRACE)
                .unwrap_or_else(|| FaultKind::ClosedPipe.because(format!("closed its {pipe}")))),
        }
    }

    /// Waits for a message that `pick` wants, and passes over the others.
    pub(super) fn expect<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        mut pick: impl FnMut(Message) -> Option<T>,
    ) -> Result<T, Failure> {
        let deadline = Instant::now() + patience;
        while let Some((message, at)) = self.receive(deadline)? {
            match pick(message) {
                Some(picked) => return Ok(picked),
                None if at > deadline => break,
                None => {}
            }
        }
        Err(self.silence(FaultKind::Hang.because(format!("sent no {awaited} in {} s", patience.as_secs_f64()))))
    }

    /// Names a silence as a crash if it is one: the engine's own children may be holding its pipes open.
    pub(super) fn silence(&mut self, otherwise: Failure) -> Failure {
        self.crash(Duration::ZERO).unwrap_or(otherwise)
    }

    /// Lets the engine end by itself, as one that saves a profile or a table must.
    pub(super) fn quit(mut self) {
        self.send("quit");
        self.exit_status(EXIT_GRACE);
    }

    fn crash(&mut self, grace: Duration) -> Option<Failure> {
        let status = self.exit_status(grace)?;
        let deadline = Instant::now() + grace;
        let words = self.last_words.iter().filter_map(|words| words.recv_deadline(deadline).ok());
        let words = Vec::from_iter(words.filter(|words| !words.is_empty())).join(" ");
        let words = if words.is_empty() { words } else { format!(", saying: {words}") };
        Some(FaultKind::Crash.because(format!("ended with {status}{words}")))
    }

    fn exit_status(&mut self, grace: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + grace;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Many engines for Windows give their names in its code page.
fn decode(line: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(line) {
        Err(_) if cfg!(windows) => system_code_page().decode_without_bom_handling(line).0,
        _ => String::from_utf8_lossy(line),
    }
}

/// Passes on messages, and returns why there will be no more.
fn listen(
    id: u32,
    output: impl Read,
    listener: &mut Listener,
    events: &Sender<Event>,
    reply_bytes: &AtomicUsize,
) -> Event {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    loop {
        line.clear();
        let Ok(length @ 1..) = output.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line) else {
            return Event::Closed("output");
        };
        if length > LONGEST_LINE {
            return Event::Flood(format!("wrote a line of over {} MiB", LONGEST_LINE / MIB));
        }
        if reply_bytes.fetch_add(length, Ordering::Relaxed) > LONGEST_REPLY {
            return Event::Flood(format!("wrote over {} MiB in reply to one command", LONGEST_REPLY / MIB));
        }
        let text = decode(&line);
        log::debug!("{id} > {}", text.trim_end());
        if listener.hear(&text).is_some_and(|message| events.send(Event::Message(message, Instant::now())).is_err()) {
            return Event::Closed("output");
        }
    }
}

/// Drains standard error, passes on the first refusal of a position, and returns the last of what came.
fn overhear(id: u32, errors: impl Read, events: Sender<Event>) -> String {
    const KEPT: usize = 300;
    let (mut errors, mut events) = (BufReader::new(errors), Some(events));
    let (mut line, mut kept) = (Vec::new(), Vec::new());
    while let Ok(1..) = errors.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line) {
        let text = decode(&line);
        log::debug!("{id} ! {}", text.trim_end());
        if let Some(message) = refusal(&text)
            && let Some(events) = events.take()
        {
            let _ = events.try_send(Event::Message(message, Instant::now()));
        }
        kept.append(&mut line);
        kept.drain(..kept.len().saturating_sub(KEPT));
    }
    printable(String::from_utf8_lossy(&kept).split_whitespace())
}
