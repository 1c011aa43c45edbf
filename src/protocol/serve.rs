//! The loop for a program's own input and output: one thread reads, one searches, and the one between them prints.

use std::io::{self, BufRead, Write};
use std::thread;

use crossbeam_channel::{never, select_biased, unbounded};

use super::input::read_commands;
use super::server::{Job, Server};
use crate::search::STACK_BYTES;

/// Speaks UCI and UCCI until `quit`, or until the input has ended and every search is answered.
///
/// This is all that the binary does for a GUI. It starts two threads, and the one that reads may outlive the call.
///
/// ```
/// let mut output = Vec::new();
/// hanxin::serve("uci\nposition startpos moves h2e2\ngo depth 4\n".as_bytes(), &mut output)?;
/// assert!(String::from_utf8_lossy(&output).contains("bestmove"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[doc(alias = "uci", alias = "ucci")]
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<()> {
    let (command_sender, mut commands) = unbounded();
    let ((jobs, job_receiver), (event_sender, events)) = (unbounded::<Job>(), unbounded());
    // Neither is joined: the reader may be waiting for input that never comes.
    thread::Builder::new().spawn(move || {
        read_commands(input, |received| command_sender.send(received).map_err(|_| io::ErrorKind::BrokenPipe.into()))
    })?;
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || job_receiver.iter().for_each(|job| job.run(|event| drop(event_sender.send(event)))))?;
    let (mut server, mut has_input) = (Server::new(output)?, true);
    let failed = || io::Error::other("the search thread has failed");
    while server.is_busy() || (has_input && !server.is_quitting) {
        select_biased! {
            recv(commands) -> received => match received {
                Ok(received) => server.receive(received)?,
                Err(_) => {
                    (commands, has_input) = (never(), false);
                    server.end_input();
                }
            },
            recv(events) -> event => server.hear(event.map_err(|_| failed())?)?,
        }
        server.advance()?;
        server.job.take().map_or(Ok(()), |job| jobs.send(job).map_err(|_| failed()))?;
    }
    if server.is_quitting {
        server.say_goodbye()?;
    }
    Ok(())
}
